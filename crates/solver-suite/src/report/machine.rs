//! The machine on which a race runs.

use std::env::consts::{ARCH, OS};
use std::{fs, thread};

use super::numbers::counted;

/// The processor, its cores and the system, as far as they can be told.
pub fn machine() -> String {
    let processor = processor().unwrap_or("an unknown processor".into());
    let cores = thread::available_parallelism().map_or(1, usize::from);
    format!("{processor}, {}, {ARCH} {OS}", counted(cores, "core"))
}

fn processor() -> Option<String> {
    let info = fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    let (_, model) = line.split_once(": ")?;
    Some(model.into())
}
