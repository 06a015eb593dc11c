//! The processes below this one, from `/proc`. Linux only.
//!
//! In a container, `/proc` may belong to an outer PID namespace, which numbers processes differently.
//! So the descendants are found by the numbers of `/proc`, and then translated to our own.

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
    pub(super) fn add(&mut self, other: Self) {
        *self = Self { time: self.time + other.time, kb: self.kb.max(other.kb) };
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

pub(super) struct Process {
    stat: Stat,
    /// Its number in our namespace, if that can be told.
    pub(super) pid: Option<Pid>,
    /// Whether its parent ignores `SIGCHLD`. The kernel then keeps no account of it once it ends.
    pub(super) is_unaccounted: bool,
}

impl Process {
    pub(super) fn identity(&self) -> Identity {
        Identity { entry: self.stat.pid, start_time: self.stat.starttime }
    }

    /// The CPU time of its own threads.
    pub(super) fn time(&self) -> Duration {
        in_time(self.stat.utime + self.stat.stime)
    }

    /// The CPU time of the children that it has waited for.
    pub(super) fn time_of_children(&self) -> Duration {
        in_time((self.stat.cutime + self.stat.cstime) as u64)
    }

    /// Any live thread can tell this. The main one cannot once it has ended.
    pub(super) fn peak_kb(&self) -> u64 {
        self.threads().find_map(|thread| thread.status().ok()?.vmhwm).unwrap_or(0)
    }

    /// Whether any of its threads runs, or would on a machine with a core to spare.
    pub(super) fn wants_a_core(&self) -> bool {
        let is_running = |stat: &Stat| stat.state == 'R';
        is_running(&self.stat)
            || self.threads().flat_map(|own| own.stat()).any(|own| is_running(&own))
    }

    fn threads(&self) -> impl Iterator<Item = Task> {
        let threads = process::Process::new(self.stat.pid).and_then(|process| process.tasks());
        threads.into_iter().flatten().flatten()
    }
}

/// The list is empty if `/proc` does not show this process.
pub(super) fn descendants() -> Vec<Process> {
    let Ok(own) = process::Process::myself().and_then(|own| own.stat()) else { return Vec::new() };
    let own_namespace = numbers(own.pid).iter().rposition(|&number| number == getpid().as_raw());
    let mut others = everyone();
    let (mut found, mut parents) = (Vec::new(), vec![own]);
    while let Some(parent) = parents.pop() {
        let is_unaccounted = parent.sigignore & 1 << (Signal::SIGCHLD as u32 - 1) != 0;
        for stat in others.extract_if(.., |process| process.ppid == parent.pid) {
            let number = own_namespace.and_then(|place| numbers(stat.pid).get(place).copied());
            parents.push(stat.clone());
            found.push(Process { stat, pid: number.map(Pid::from_raw), is_unaccounted });
        }
    }
    found
}

/// The newest are read first, since one that lives for a millisecond would not outlast the others' turns.
fn everyone() -> Vec<Stat> {
    let names = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let entries = Vec::from_iter(names.filter_map(|own| own.file_name().to_str()?.parse().ok()));
    entries.into_iter().rev().flat_map(|entry| process::Process::new(entry)?.stat()).collect()
}

/// A process's number in each namespace, from that of `/proc` inwards.
fn numbers(entry: Entry) -> Vec<i32> {
    let status = process::Process::new(entry).and_then(|process| process.status());
    status.ok().and_then(|status| status.nspid).unwrap_or(vec![entry])
}

fn in_time(ticks: u64) -> Duration {
    Duration::from_millis(ticks * 1000 / procfs::ticks_per_second())
}
