//! A program with all its descendants: started, measured and ended as one.
//!
//! The kernel gives an exact account of each process that someone waits for, and none of any other.
//! So the processes are also sampled while they run, and the larger of the two accounts counts.

use std::collections::BTreeMap;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use nix::libc;
use nix::sys::prctl;
use nix::sys::resource::{Resource, setrlimit};
use nix::sys::signal::{SigHandler, SigSet, Signal, kill, killpg, signal};
use nix::time::ClockId;
use nix::unistd::Pid;

use super::processes::{Identity, Process, Usage, descendants};

/// The pause between two looks at a program that is still running.
pub(super) const SAMPLE_PAUSE: Duration = Duration::from_millis(10);

/// Some processes cannot be ended: those of another user, and those that `/proc` does not show.
/// So the attempt stops after this long.
const TIME_TO_END: Duration = Duration::from_secs(1);

pub(super) struct Sample {
    pub(super) usage: Usage,
    /// Whether some process runs, or would on a machine with a core to spare.
    pub(super) wants_a_core: bool,
}

/// Dropping it ends every process in it.
pub(super) struct ProcessTree {
    head: Pid,
    /// How the program itself ended, once it has.
    pub(super) status: Option<ExitStatus>,
    /// The kernel's account of the processes that have ended.
    ended: Usage,
    /// What each process had used by itself when it was last seen.
    seen: BTreeMap<Identity, Usage>,
    /// When to stop trying to end the processes. The first try sets it.
    deadline: Option<Instant>,
}

impl ProcessTree {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        // Orphans then become our children, even those that leave the process group.
        prctl::set_child_subreaper(true)?;
        // If SIGCHLD came to us ignored, the kernel would reap them and keep no account.
        // SAFETY: the default action runs no code of ours.
        #[allow(unsafe_code)]
        unsafe { signal(Signal::SIGCHLD, SigHandler::SigDfl) }?;
        let prepare = || {
            SigSet::empty().thread_set_mask()?;
            prctl::set_pdeathsig(Signal::SIGKILL)?;
            Ok(setrlimit(Resource::RLIMIT_CORE, 0, 0)?)
        };
        // SAFETY: `prepare` makes only system calls, which are safe between fork and exec. It also
        // forces a true fork: after `vfork` the child's peak would start at our whole size.
        #[allow(unsafe_code)]
        let child = unsafe { command.process_group(0).pre_exec(prepare) }.spawn()?;
        Ok(Self {
            head: Pid::from_raw(child.id() as i32),
            status: None,
            ended: Usage::default(),
            seen: BTreeMap::new(),
            deadline: None,
        })
    }

    /// Collects the processes that have ended, and says whether any are left.
    pub(super) fn reap(&mut self) -> bool {
        loop {
            let mut status = 0;
            // SAFETY: `rusage` is plain numbers, and `wait4` writes only through the two pointers.
            // It is the one call that gives a single child's own peak.
            #[allow(unsafe_code)]
            let (pid, usage) = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (libc::wait4(-1, &mut status, libc::WNOHANG | libc::__WALL, &mut usage), usage)
            };
            if pid <= 0 {
                return pid == 0;
            }
            let time = duration(usage.ru_utime) + duration(usage.ru_stime);
            self.ended = self.ended.plus(Usage { time, kb: usage.ru_maxrss as u64 });
            if pid == self.head.as_raw() {
                self.status = Some(ExitStatus::from_raw(status));
            }
        }
    }

    /// Looks at what has been used so far.
    pub(super) fn sample(&mut self) -> Sample {
        let mut accounted = self.ended;
        let mut wants_a_core = false;
        for process in descendants() {
            let Process { usage, time_of_children, is_running, .. } = process;
            accounted = accounted.plus(Usage { time: usage.time + time_of_children, ..usage });
            wants_a_core |= is_running;
            // This may be the last that is known of it, and it may run until the next look.
            let may_run_unseen = process.is_unaccounted && is_running;
            let may_add = if may_run_unseen { SAMPLE_PAUSE } else { Duration::ZERO };
            let seen = self.seen.entry(process.identity).or_default();
            *seen = seen.max(Usage { time: usage.time + may_add, ..usage });
        }
        // The program's own clock works even where `/proc` shows nothing.
        if let Ok(own_time) = ClockId::pid_cpu_clock_id(self.head).and_then(ClockId::now) {
            accounted.time = accounted.time.max(own_time.into());
        }
        Sample { usage: accounted.max(self.sampled()), wants_a_core }
    }

    fn sampled(&self) -> Usage {
        self.seen.values().copied().fold(Usage::default(), Usage::plus)
    }

    /// Ends every process that it can in time, and returns what they used.
    pub(super) fn end(&mut self) -> Usage {
        let deadline = *self.deadline.get_or_insert_with(|| Instant::now() + TIME_TO_END);
        while self.reap() && Instant::now() < deadline {
            let _ = killpg(self.head, Signal::SIGKILL);
            for pid in descendants().iter().filter_map(|process| process.pid) {
                let _ = kill(pid, Signal::SIGKILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        self.ended.max(self.sampled())
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.end();
    }
}
