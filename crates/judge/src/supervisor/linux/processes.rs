//! The processes below this one, from `/proc`.
//!
//! In a container, `/proc` may belong to an outer PID namespace, which numbers processes differently.
//! So the descendants are found by the numbers of `/proc`, and then translated to our own.

use std::fs::DirEntry;
use std::time::Duration;

use nix::sys::signal::Signal;
use nix::unistd::{Pid, getpid};
use procfs::process::{self, Stat, Task};

/// CPU time adds up over processes; memory is that of the largest.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) time: Duration,
    pub(super) kb: u64,
}

impl Usage {
    pub(super) fn plus(self, other: Self) -> Self {
        Self { time: self.time + other.time, kb: self.kb.max(other.kb) }
    }

    /// The better of two accounts, each of which may have missed something.
    pub(super) fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), kb: self.kb.max(other.kb) }
    }
}

/// A process as `/proc` numbers it.
type Entry = i32;

/// Tells a process from any other, although numbers are used again.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Identity {
    entry: Entry,
    start_time: u64,
}

/// What one look shows of a process.
pub(super) struct Process {
    pub(super) identity: Identity,
    /// Its number in our namespace, if that can be told.
    pub(super) pid: Option<Pid>,
    /// The CPU time of its own threads, and its peak.
    pub(super) usage: Usage,
    /// The CPU time of the children that it has waited for.
    pub(super) time_of_children: Duration,
    /// Whether any of its threads runs, or would on a machine with a core to spare.
    pub(super) is_running: bool,
    /// Whether its parent ignores `SIGCHLD`. The kernel then keeps no account of it once it ends.
    pub(super) is_unaccounted: bool,
}

impl Process {
    fn of(stat: &Stat, parent: &Stat, own_namespace: Option<usize>) -> Self {
        // Any live thread can tell the peak. The main one cannot once it has ended.
        let kb = threads(stat.pid).find_map(|thread| thread.status().ok()?.vmhwm).unwrap_or(0);
        let own_number = own_namespace.and_then(|depth| numbers(stat.pid).get(depth).copied());
        let runs = |thread: Task| thread.stat().is_ok_and(|stat| stat.state == 'R');
        // In the mask of ignored signals, the lowest bit is signal 1.
        let sigchld_bit = 1 << (Signal::SIGCHLD as u32 - 1);
        Self {
            identity: Identity { entry: stat.pid, start_time: stat.starttime },
            pid: own_number.map(Pid::from_raw),
            usage: Usage { time: in_time(stat.utime + stat.stime), kb },
            time_of_children: in_time((stat.cutime + stat.cstime) as u64),
            is_running: stat.state == 'R' || threads(stat.pid).any(runs),
            is_unaccounted: parent.sigignore & sigchld_bit != 0,
        }
    }
}

/// Those threads of a process that can be read. Any of them may end meanwhile.
fn threads(entry: Entry) -> impl Iterator<Item = Task> {
    let tasks = process::Process::new(entry).and_then(|process| process.tasks());
    tasks.into_iter().flatten().filter_map(Result::ok)
}

/// The list is empty if `/proc` does not show this process.
pub(super) fn descendants() -> Vec<Process> {
    let Ok(own) = process::Process::myself().and_then(|own| own.stat()) else { return Vec::new() };
    let own_namespace = numbers(own.pid).iter().rposition(|&number| number == getpid().as_raw());
    let mut others = everyone();
    let mut found = Vec::new();
    let mut parents = vec![own];
    while let Some(parent) = parents.pop() {
        for stat in others.extract_if(.., |process| process.ppid == parent.pid) {
            found.push(Process::of(&stat, &parent, own_namespace));
            parents.push(stat);
        }
    }
    found
}

/// The newest are read first, since one that lives for a millisecond would not outlast the others' turns.
fn everyone() -> Vec<Stat> {
    let Ok(files) = std::fs::read_dir("/proc") else { return Vec::new() };
    let as_entry = |file: DirEntry| file.file_name().to_str()?.parse().ok();
    let entries: Vec<Entry> = files.flatten().filter_map(as_entry).collect();
    let stat = |entry| process::Process::new(entry).ok()?.stat().ok();
    entries.into_iter().rev().filter_map(stat).collect()
}

/// A process's number in each namespace, from that of `/proc` inwards.
fn numbers(entry: Entry) -> Vec<i32> {
    let status = process::Process::new(entry).and_then(|process| process.status());
    status.ok().and_then(|status| status.nspid).unwrap_or(vec![entry])
}

fn in_time(ticks: u64) -> Duration {
    Duration::from_millis(ticks * 1000 / procfs::ticks_per_second())
}
