//! The signals that tell a process to stop.

use nix::libc;
use nix::sys::signal::{SigSet, Signal};

/// A hang-up, Ctrl-C and `SIGTERM`, but for those that this process was started to ignore, as under
/// `nohup` or in the background of a script. To block and wait for one of those would undo that.
pub fn stop_signals() -> SigSet {
    let all = [Signal::SIGHUP, Signal::SIGINT, Signal::SIGTERM];
    all.into_iter().filter(|&signal| !is_ignored(signal)).collect()
}

#[allow(unsafe_code, reason = "nix cannot read a signal's action without setting it")]
fn is_ignored(signal: Signal) -> bool {
    // SAFETY: the action is plain numbers, and with no new action the call only writes the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        let status = libc::sigaction(signal as i32, std::ptr::null(), &mut action);
        status == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
