//! The processes below this one, from `/proc`. Linux only.
//!
//! That may belong to an outer PID namespace, whose numbers mean other processes here. So the tree is
//! walked by its numbers, and each is translated before it is used.

use std::fs;
use std::time::Duration;

use nix::unistd::{Pid, SysconfVar, getpid, sysconf};

use super::family::Usage;

/// A process as `/proc` numbers it.
type Entry = i32;

pub(super) struct Process {
    entry: Entry,
    parent: Entry,
    /// Its number in our namespace, if that can be told.
    pub(super) pid: Option<Pid>,
    pub(super) usage: Usage,
    pub(super) wants_a_core: bool,
}

/// None if `/proc` does not show this process.
pub(super) fn descendants() -> Vec<Process> {
    let link = fs::read_link("/proc/self").ok();
    let Some(own) = link.and_then(|link| link.to_str()?.parse().ok()) else { return Vec::new() };
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut others: Vec<Process> =
        entries.filter_map(|entry| process(entry.file_name().to_str()?.parse().ok()?)).collect();
    let mut found = Vec::new();
    let mut parents = vec![own];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent == parent) {
            parents.push(child.entry);
            found.push(child);
        }
    }

    let own_numbers = numbers(own);
    if let Some(depth) = own_numbers.iter().rposition(|&number| number == getpid()) {
        found
            .iter_mut()
            .for_each(|process| process.pid = numbers(process.entry).get(depth).copied());
    }
    found
}

/// A process's number in each namespace, from that of `/proc` inwards.
fn numbers(entry: Entry) -> Vec<Pid> {
    let status = fs::read(format!("/proc/{entry}/status")).unwrap_or_default();
    match String::from_utf8_lossy(&status).lines().find_map(|line| line.strip_prefix("NSpid:")) {
        Some(list) => list.split_whitespace().flat_map(str::parse).map(Pid::from_raw).collect(),
        None => vec![Pid::from_raw(entry)],
    }
}

fn process(entry: Entry) -> Option<Process> {
    let stat = fs::read(format!("/proc/{entry}/stat")).ok()?;
    // Fields are numbered as in proc(5). The second is a name, which may hold anything.
    let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    let field = |number: usize| after_name.split_whitespace().nth(number - 3);
    let count = |number: usize| field(number)?.parse::<u64>().ok();
    let setting = |name| sysconf(name).ok().flatten().map(|value| value as u64);
    let ticks = count(14)? + count(15)? + count(16)? + count(17)?;
    let usage = Usage {
        time: Duration::from_millis(ticks * 1000 / setting(SysconfVar::CLK_TCK)?),
        kb: count(24)? * setting(SysconfVar::PAGE_SIZE)? / 1024,
    };
    let (parent, wants_a_core) = (count(4)? as Entry, field(3)? == "R");
    Some(Process { entry, parent, pid: None, usage, wants_a_core })
}
