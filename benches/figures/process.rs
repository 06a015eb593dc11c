//! The whole `shtirlits solve` process, as a judge or a shell sees it. It takes GNU time.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use shtirlits_benches::cases::{PHOTOS, generator};
use shtirlits_benches::timing::named;
use shtirlits_tables::{Seconds, Table, grouped, median, ratio};
use solver_suite::{Auto, Budget, Family, Puzzle, agree};
use tempfile::TempDir;

use crate::{judge, root};

pub(crate) fn machine() -> Result<String> {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split(": ").nth(1));
    let compiler = String::from_utf8(Command::new("rustc").arg("--version").output()?.stdout)?;
    let (model, cores) =
        (model.unwrap_or("Unknown processor"), std::thread::available_parallelism()?);
    let (arch, os) = (std::env::consts::ARCH, std::env::consts::OS);
    Ok(format!(
        "{model}, {cores} cores, {arch} {os}, {}, default target features.\n",
        compiler.trim()
    ))
}

pub(crate) fn table() -> Result<String> {
    let (command, inputs) = (build()?, judge::every_input());
    let slowest = judge::slowest(&Auto::default(), &inputs, 1000);
    let runs = slowest[..100].iter().map(|(puzzle, _)| Job::new(&command, puzzle)?.run(&[]));
    let runs: Vec<Usage> = runs.collect::<Result<_>>()?;
    let times = runs.iter().map(|usage| usage.time);
    let [median, worst] = [median(times.clone()), times.max()]
        .map(|time| Seconds(time.unwrap_or_default()).to_string());
    let kb = runs.iter().map(|usage| usage.kb).max().unwrap_or(0);
    let mut table = Table::new(["input", "median time", "worst time", "peak resident memory"]);
    table.push([
        "the 100 slowest judge inputs".into(),
        median,
        worst,
        format!("{} KB", grouped(kb)),
    ]);
    Ok(table.markdown())
}

/// What a large puzzle of each kind costs.
pub(crate) fn cost() -> Result<String> {
    let command = build()?;
    let families = Family::ALL
        .iter()
        .map(|&family| (format!("`{family}`"), generator(family, 1000, 1000, 0).puzzle()));
    let photos = PHOTOS.map(|photo| (photo.name().into(), photo.puzzle()));
    let mut table =
        Table::new(["puzzle", "size", "time", "a cell", "gain of 2 threads", "memory", "a cell"]);
    for (name, puzzle) in families.chain(photos) {
        let job = Job::new(&command, &puzzle)?;
        let (mut one, mut two) = (Vec::new(), Vec::new());
        for _ in 0..5 {
            one.push(job.run(&["--threads", "1"])?);
            two.push(job.run(&["--threads", "2"])?);
        }
        let typical =
            |runs: &[Usage]| median(runs.iter().map(|usage| usage.time)).unwrap_or_default();
        let (cells, kb) =
            (puzzle.shape().cells(), two.iter().map(|usage| usage.kb).max().unwrap_or(0));
        table.push([
            name,
            puzzle.shape().to_string(),
            Seconds(typical(&two)).to_string(),
            Seconds(typical(&two) / cells as u32).to_string(),
            ratio(typical(&one), typical(&two)),
            format!("{:.1} MB", kb as f64 / 1024.0),
            format!("{} B", kb * 1024 / cells as u64),
        ]);
    }
    Ok(table.markdown())
}

/// The path of the command. A directory of its own keeps the feature `sat` out of it.
fn build() -> Result<PathBuf> {
    let target = root().join("target/figures");
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--release", "--package", "shtirlits", "--target-dir"]).arg(&target);
    ensure!(build.current_dir(root()).status()?.success(), "the command does not build");
    Ok(target.join("release/shtirlits"))
}

/// A puzzle in a file, and the answer that the command has to give.
struct Job<'a> {
    command: &'a Path,
    scratch: TempDir,
    answer: String,
}

struct Usage {
    time: Duration,
    kb: u64,
}

impl<'a> Job<'a> {
    fn new(command: &'a Path, puzzle: &Puzzle) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        fs::write(scratch.path().join("in"), puzzle.to_string())?;
        let answer = agree(puzzle, &[named("auto")], &Budget::default())?.to_string();
        Ok(Self { command, scratch, answer })
    }

    fn run(&self, options: &[&str]) -> Result<Usage> {
        let [input, output] = ["in", "out"].map(|name| self.scratch.path().join(name));
        let mut command = Command::new("time");
        command.arg("--format=%M").arg(self.command).arg("solve").arg(input).args(options);
        command.stdout(fs::File::create(&output)?);
        let start = Instant::now();
        let report = command.output().context("cannot run GNU time")?;
        let time = start.elapsed();
        ensure!(fs::read_to_string(output)? == self.answer, "a different answer");
        Ok(Usage { time, kb: String::from_utf8(report.stderr)?.trim().parse()? })
    }
}
