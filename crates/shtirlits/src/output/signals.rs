//! Keeps a signal from ending the process halfway through a step.

/// Runs `step`, and then lets any signal that came meanwhile take its course.
///
/// A mask would hold for one thread only, and the solver's threads are still there.
#[cfg(unix)]
#[allow(unsafe_code)]
pub(super) fn held_back<T>(step: impl FnOnce() -> T) -> T {
    use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

    use nix::sys::signal::Signal::{self, *};
    use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, raise, sigaction};

    static PENDING: AtomicI32 = AtomicI32::new(0);
    extern "C" fn remember(signal: i32) {
        PENDING.store(signal, SeqCst);
    }

    let hold = SigAction::new(SigHandler::Handler(remember), SaFlags::SA_RESTART, SigSet::empty());
    let signals = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ];
    // SAFETY: the handler only stores to an atomic.
    let earlier = signals.map(|signal| unsafe { sigaction(signal, &hold) });
    let result = step();
    for (signal, action) in signals.into_iter().zip(earlier) {
        // SAFETY: it puts back the action that was there.
        let _ = action.and_then(|action| unsafe { sigaction(signal, &action) });
    }
    let _ = Signal::try_from(PENDING.swap(0, SeqCst)).and_then(raise);
    result
}

#[cfg(not(unix))]
pub(super) fn held_back<T>(step: impl FnOnce() -> T) -> T {
    step()
}
