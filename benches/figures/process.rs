//! The whole `shtirlits solve` process, as a judge or a shell sees it. It takes GNU time.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use shtirlits_benches::cases::generator;
use shtirlits_tables::{Seconds, Table, grouped, median};
use solver_suite::{Auto, Family, Puzzle, Solver};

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
    // A directory of its own keeps the feature `sat` out of the command.
    let target = root().join("target/figures");
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--release", "--package", "shtirlits", "--target-dir"]).arg(&target);
    ensure!(build.current_dir(root()).status()?.success(), "the command does not build");

    let run = |puzzle: &Puzzle, options: &[&str]| -> Result<Usage> {
        let scratch = tempfile::tempdir()?;
        let [input, output] = ["in", "out"].map(|name| scratch.path().join(name));
        fs::write(&input, puzzle.to_string())?;
        let mut command = Command::new("time");
        command
            .arg("--format=%M")
            .arg(target.join("release/shtirlits"))
            .arg("solve")
            .arg(input)
            .args(options);
        command.stdout(fs::File::create(&output)?);
        let start = Instant::now();
        let report = command.output().context("cannot run GNU time")?;
        let time = start.elapsed();
        ensure!(
            fs::read_to_string(output)? == Auto::default().solve(puzzle).to_string(),
            "a different answer"
        );
        Ok(Usage { time, kb: String::from_utf8(report.stderr)?.trim().parse()? })
    };

    let mut table = Table::new(["input", "median time", "worst time", "peak resident memory"]);
    let mut row = |input: &str, runs: Result<Vec<Usage>>| {
        let runs = runs?;
        let times = runs.iter().map(|usage| usage.time);
        let [median, worst] = [median(times.clone()), times.max()]
            .map(|time| Seconds(time.unwrap_or_default()).to_string());
        let kb = runs.iter().map(|usage| usage.kb).max().unwrap_or(0);
        table.push([input.into(), median, worst, format!("{} KB", grouped(kb))]);
        anyhow::Ok(())
    };
    let inputs = judge::every_input();
    let slowest = judge::slowest(&Auto::default(), &inputs, 1000);
    row(
        "the 100 slowest judge inputs",
        slowest[..100].iter().map(|(puzzle, _)| run(puzzle, &[])).collect(),
    )?;
    for threads in ["2", "1"] {
        let runs = generator(Family::Uniform, 1000, 1000, 0)
            .take(9)
            .map(|puzzle| run(&puzzle, &["--threads", threads]));
        row(&format!("9 `uniform` 1000x1000, `--threads {threads}`"), runs.collect())?;
    }
    Ok(table.markdown())
}

struct Usage {
    time: Duration,
    kb: u64,
}
