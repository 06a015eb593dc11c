//! Shares work with the threads of the current rayon pool that are free.
//!
//! A thread that waits in rayon's `join` or `scope` runs other jobs meanwhile, and one outside the
//! pool waits until its job's turn has come. Either way, someone else's puzzle could run on this
//! call's clock. So here the calling thread works itself and only *invites* the pool. At the end it
//! waits for the threads that have joined in, and those that come later find the invitation
//! withdrawn.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use crate::pool::available;

/// The results of `task`, in the order of `items`. Threads take the items in that order, one at a
/// time, so an iterator that ends early stops them all. A panic in a task is passed on to the
/// caller.
///
/// ```
/// assert_eq!(shtirlits_threads::map(1..=4, |number| number * number), [1, 4, 9, 16]);
/// ```
pub fn map<I: Iterator + Send, T: Send>(items: I, task: impl Fn(I::Item) -> T + Sync) -> Vec<T> {
    // A single item starts no threads.
    let most_items = items.size_hint().1.unwrap_or(usize::MAX);
    let threads = if most_items > 1 && available() { rayon::current_num_threads() } else { 1 };
    if threads == 1 {
        return items.map(task).collect();
    }
    let (items, results) = (Mutex::new(items.fuse().enumerate()), Mutex::new(Vec::new()));
    let take = || lock(&items).next();
    with_guests(threads.min(most_items) - 1, &|| {
        while let Some((place, item)) = take() {
            let result = task(item);
            lock(&results).push((place, result));
        }
    });
    let mut results = std::mem::take(&mut *lock(&results));
    results.sort_unstable_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}

type Work<'a> = &'a (dyn Fn() + Sync);

struct Invitation {
    /// A guest holds the read lock for as long as it works. `None` once it is withdrawn.
    work: RwLock<Option<Work<'static>>>,
    /// What a guest panicked with.
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Invitation {
    fn accept(&self) {
        if let Ok(work) = self.work.try_read()
            && let Some(work) = *work
            && let Err(payload) = panic::catch_unwind(AssertUnwindSafe(work))
        {
            *lock(&self.panic) = Some(payload);
        }
    }
}

/// Withdraws an invitation when it is dropped, which waits for the guests that are at work.
struct Host<'a>(&'a Invitation);

impl Drop for Host<'_> {
    fn drop(&mut self) {
        *self.0.work.write().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

/// Runs `work` here, and on up to so many threads of the pool if they come before it ends.
#[expect(unsafe_code, reason = "a call takes 0.5 µs, against 55 µs with a scoped thread")]
fn with_guests(guests: usize, work: Work) {
    // SAFETY: Only the lifetime changes. Guests use the reference only under the read lock, and
    // `host` takes it away under the write lock before this function returns or unwinds.
    let lent = unsafe { std::mem::transmute::<Work, Work<'static>>(work) };
    let invitation = Arc::new(Invitation { work: Some(lent).into(), panic: None.into() });
    let host = Host(&invitation);
    invite(guests, &invitation);
    work();
    drop(host);
    if let Some(payload) = lock(&invitation.panic).take() {
        panic::resume_unwind(payload);
    }
}

fn invite(guests: usize, invitation: &Arc<Invitation>) {
    if rayon::current_thread_index().is_some() {
        for _ in 0..guests {
            let invitation = invitation.clone();
            rayon::spawn(move || invitation.accept());
        }
    } else {
        // A caller from outside takes the place of one of the pool's threads. It has to be the same
        // one each time, since the allocator keeps memory for every thread that has worked.
        let invitation = invitation.clone();
        rayon::spawn_broadcast(move |thread| {
            if thread.index() < guests {
                invitation.accept();
            }
        });
    }
}

/// A panic is passed on in any case, so a poisoned lock has nothing to add.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
