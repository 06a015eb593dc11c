//! A program with all its descendants: started, measured and ended as one. Linux only.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use nix::libc;
use nix::sys::prctl;
use nix::sys::resource::{Resource, setrlimit};
use nix::sys::signal::{SigHandler, SigSet, Signal, kill, killpg, signal};
use nix::unistd::{Pid, SysconfVar, getpid, sysconf};

/// CPU time adds up over processes; memory is that of the largest.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) time: Duration,
    pub(super) kb: u64,
}

impl Usage {
    fn add(&mut self, other: Self) {
        *self = Self { time: self.time + other.time, kb: self.kb.max(other.kb) };
    }
}

/// Dropping it ends every process in it.
pub(super) struct Family {
    head: Pid,
    /// How the program itself ended, once it has.
    pub(super) status: Option<ExitStatus>,
    /// Of the processes that have ended.
    ended: Usage,
}

impl Family {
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
        Ok(Self { head: Pid::from_raw(child.id() as i32), status: None, ended: Usage::default() })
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
            let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
            self.ended.add(Usage {
                time: time(usage.ru_utime) + time(usage.ru_stime),
                kb: usage.ru_maxrss as u64,
            });
            if pid == self.head.as_raw() {
                self.status = Some(ExitStatus::from_raw(status));
            }
        }
    }

    /// A rough look at what is in use now, good only for stopping a runaway early.
    pub(super) fn sample(&self) -> Usage {
        let mut usage = self.ended;
        descendants().iter().for_each(|process| usage.add(process.usage));
        usage
    }

    /// Ends every process, and returns the kernel's exact account of them.
    pub(super) fn end(&mut self) -> Usage {
        if self.status.is_none() {
            let _ = killpg(self.head, Signal::SIGKILL);
        }
        while self.reap() {
            // Every process is tried. One that may not be killed, such as `sudo`, is not waited for.
            let refused = descendants()
                .iter()
                .filter(|process| kill(process.pid, Signal::SIGKILL) == Err(nix::Error::EPERM))
                .count();
            if refused > 0 {
                break;
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        self.ended
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.end();
    }
}

struct Process {
    pid: Pid,
    parent: Pid,
    usage: Usage,
}

/// Every process below this one, from `/proc`.
fn descendants() -> Vec<Process> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut others: Vec<Process> =
        entries.filter_map(|entry| process(entry.file_name().to_str()?.parse().ok()?)).collect();
    let mut found = Vec::new();
    let mut parents = vec![getpid()];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent == parent) {
            parents.push(child.pid);
            found.push(child);
        }
    }
    found
}

fn process(pid: i32) -> Option<Process> {
    let stat = std::fs::read(format!("/proc/{pid}/stat")).ok()?;
    // Fields are numbered as in proc(5). The second is a name, which may hold anything.
    let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    let field = |number: usize| after_name.split_whitespace().nth(number - 3)?.parse::<u64>().ok();
    let setting = |name| sysconf(name).ok().flatten().map(|value| value as u64);
    let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
    let usage = Usage {
        time: Duration::from_millis(ticks * 1000 / setting(SysconfVar::CLK_TCK)?),
        kb: field(24)? * setting(SysconfVar::PAGE_SIZE)? / 1024,
    };
    Some(Process { pid: Pid::from_raw(pid), parent: Pid::from_raw(field(4)? as i32), usage })
}
