//! Ends the command with a message and status 3 where the system refuses it memory.
//!
//! Rust answers an allocation that fails with `abort`, and stable Rust has no hook for it. So this notes
//! each refusal, and catches the signal.
#![allow(unsafe_code, reason = "an allocator and a signal handler cannot be safe code")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use nix::libc;
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};

use crate::status::Status;

static WAS_REFUSED: AtomicBool = AtomicBool::new(false);

#[cfg_attr(feature = "allocator", global_allocator)]
#[cfg_attr(not(feature = "allocator"), allow(dead_code))]
static ALLOCATOR: Watched = Watched;

struct Watched;

fn noted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        WAS_REFUSED.store(true, Relaxed);
    }
    block
}

// SAFETY: each call goes to the system's allocator as it is, and so does each result.
#[allow(unsafe_op_in_unsafe_fn, reason = "the caller's promises are passed on")]
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        noted(System.alloc(layout))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        noted(System.alloc_zeroed(layout))
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        noted(System.realloc(block, layout, size))
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        System.dealloc(block, layout);
    }
}

pub(crate) fn was_refused() -> bool {
    WAS_REFUSED.load(Relaxed)
}

/// glibc sets 64 MB of address space aside for each thread. Under `ulimit -v` that can leave none for
/// the work, so there all threads share one arena.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) fn spare_address_space() {
    use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};

    if getrlimit(Resource::RLIMIT_AS).is_ok_and(|(limit, _)| limit != RLIM_INFINITY) {
        // SAFETY: it only sets a number, and no other thread has started.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

pub(crate) fn give_up_when_refused() {
    extern "C" fn on_abort(_: i32) {
        const MESSAGE: &[u8] = b"error: gave up: the system has too little memory\n";
        if was_refused() {
            // SAFETY: a handler may make these two system calls, and the message is static.
            unsafe {
                libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
                libc::_exit(Status::GaveUp as i32);
            }
        }
    }
    let action =
        SigAction::new(SigHandler::Handler(on_abort), SaFlags::SA_RESETHAND, SigSet::empty());
    // SAFETY: the handler only reads an atomic and makes system calls.
    let _ = unsafe { sigaction(Signal::SIGABRT, &action) };
}
