//! Gives a command a last word when it is told to stop.

/// On a signal to stop, runs `last_word` and then ends the process by that signal. Call it before
/// any other thread starts, since each thread takes its mask of signals from its parent.
#[cfg(unix)]
pub(crate) fn before_ending(last_word: impl FnOnce() + Send + 'static) {
    use nix::sys::signal::raise;

    let signals = shtirlits_judge::stop_signals();
    let watch = move || {
        let Ok(signal) = signals.wait() else { return };
        // A second signal ends the process at once, in case the last word is stuck on a pipe.
        let _ = signals.thread_unblock();
        crate::progress::clear();
        last_word();
        let _ = raise(signal);
        std::process::exit(128 + signal as i32);
    };
    if signals.thread_block().is_err() {
        return;
    }
    // With nobody to wait for the signals, they must have their usual effect.
    if std::thread::Builder::new().spawn(watch).is_err() {
        let _ = signals.thread_unblock();
    }
}

#[cfg(not(unix))]
pub(crate) fn before_ending(_: impl FnOnce() + Send + 'static) {}
