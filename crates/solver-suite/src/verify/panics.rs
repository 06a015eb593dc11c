//! Catches a strategy's panic, so that the puzzle can be cut down and printed.
//!
//! A fuzzer sets a panic hook that aborts the process before anything can be caught. So in a fuzzer's
//! build, and only there, a strategy's panics are kept from the hook. All others still reach it.

#![allow(unexpected_cfgs, reason = "cargo-fuzz sets `fuzzing`")]

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// How many calls of [`catch`] are running. It is not kept by thread, since a strategy may panic on a
/// thread of its own.
static CATCHING: AtomicUsize = AtomicUsize::new(0);

/// The file and line of the latest panic that was kept from the hook, which would have printed them.
fn latest_place() -> MutexGuard<'static, Option<String>> {
    static PLACE: Mutex<Option<String>> = Mutex::new(None);
    PLACE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`. The error is the message of its panic.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static SHIELD: Once = Once::new();
    if cfg!(fuzzing) {
        SHIELD.call_once(shield_from_hook);
    }
    CATCHING.fetch_add(1, Relaxed);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.fetch_sub(1, Relaxed);
    result.map_err(|payload| match latest_place().take() {
        Some(place) => format!("{} (at {place})", message(&*payload)),
        None => message(&*payload).to_string(),
    })
}

fn shield_from_hook() {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if CATCHING.load(Relaxed) == 0 {
            hook(info);
        } else {
            *latest_place() = info.location().map(ToString::to_string);
        }
    }));
}

fn message(payload: &(dyn Any + Send)) -> &str {
    if let Some(formatted) = payload.downcast_ref::<String>() {
        return formatted;
    }
    payload.downcast_ref::<&str>().copied().unwrap_or("no message")
}

#[cfg(test)]
mod tests {
    use std::env;
    use std::process::Command;

    use super::*;

    /// The hook belongs to the whole process, so the test goes on in a copy of itself.
    #[test]
    fn only_a_strategys_panic_is_kept_from_the_hook_and_only_behind_the_shield() {
        if env::var_os("OWN_PROCESS").is_none() {
            let mut copy = Command::new(env::current_exe().unwrap());
            copy.arg("only_a_strategys_panic").env("OWN_PROCESS", "yes");
            let output = copy.output().unwrap();
            assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
            return;
        }
        static HOOK_CALLS: AtomicUsize = AtomicUsize::new(0);
        panic::set_hook(Box::new(|_| {
            HOOK_CALLS.fetch_add(1, Relaxed);
        }));
        let fail = || panic!("planted");

        assert_eq!(catch(fail), Err("planted".to_string()));
        assert_eq!(HOOK_CALLS.load(Relaxed), 1);

        shield_from_hook();
        let message = catch(fail).unwrap_err();
        assert!(message.starts_with(&format!("planted (at {}:", file!())));
        assert_eq!(HOOK_CALLS.load(Relaxed), 1);

        assert!(panic::catch_unwind(fail).is_err());
        assert_eq!(HOOK_CALLS.load(Relaxed), 2);
    }
}
