//! The whole `shtirlits solve` process, as a judge or a shell sees it. It races as a rival, and GNU time
//! tells its memory.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use shtirlits_benches::photos::PHOTOS;
use shtirlits_judge::{Outsider, Protocol};
use shtirlits_puzzles::plausible_puzzles;
use solver_suite::{Entrant, Family, Generator, Puzzle, Seconds, Table, grouped, timed_ratio};

use crate::cases::{EVEN_FAMILIES, generator};
use crate::pages::root;
use crate::races::{NO_LIMIT, nodes, race};

pub(crate) fn machine() -> Result<String> {
    let compiler = String::from_utf8(Command::new("rustc").arg("--version").output()?.stdout)?;
    Ok(format!("{}, {}, default target features.\n", solver_suite::machine(), compiler.trim()))
}

/// The contest entry `sgu125`, on the inputs that take it the most nodes.
pub(crate) fn table() -> Result<String> {
    let entry = [build()?.with_file_name("sgu125").into_os_string()];
    let mut inputs: Vec<Puzzle> = plausible_puzzles(3).collect();
    inputs.sort_by_cached_key(|puzzle| nodes("auto", puzzle));
    let hardest = &inputs[inputs.len() - 100..];
    let scoreboard = race(vec![entrant("sgu125", &entry)?], hardest, NO_LIMIT);
    let standing = scoreboard.standing("sgu125");
    let mut kb = 0;
    for puzzle in hardest {
        kb = kb.max(peak_kb(&entry, puzzle)?);
    }
    let mut table = Table::new(["input", "median time", "worst time", "peak resident memory"]);
    table.push([
        "the 100 hardest judge inputs".into(),
        standing.median().to_string(),
        standing.worst().to_string(),
        format!("{} KB", grouped(kb)),
    ]);
    Ok(table.markdown())
}

/// What a large puzzle of each kind costs.
pub(crate) fn cost() -> Result<String> {
    let command = build()?;
    let families = EVEN_FAMILIES
        .iter()
        .map(|&family| (format!("`{family}`"), generator(family, 1000, 1000, 0).puzzle()));
    let photos = PHOTOS.map(|photo| (photo.name().into(), photo.puzzle()));
    let mut table =
        Table::new(["puzzle", "size", "time", "a cell", "gain of 2 threads", "memory", "a cell"]);
    for (name, puzzle) in families.chain(photos) {
        let on_one = solve(&command, &["--threads", "1"]);
        let on_two = solve(&command, &["--threads", "2"]);
        let entrants = vec![entrant("one", &on_one)?, entrant("two", &on_two)?];
        let scoreboard = race(entrants, std::slice::from_ref(&puzzle), NO_LIMIT);
        let [one, two] =
            ["one", "two"].map(|name| scoreboard.standing(name).finished()[0].timing());
        let cells = puzzle.shape().cells();
        let kb = peak_kb(&on_two, &puzzle)?;
        table.push([
            name,
            puzzle.shape().to_string(),
            two.to_string(),
            Seconds(two.time / cells as u32).to_string(),
            timed_ratio(one, two),
            format!("{:.1} MB", kb as f64 / 1024.0),
            format!("{} B", kb * 1024 / cells as u64),
        ]);
    }
    Ok(table.markdown())
}

/// The kinds whose members differ widely, each against noise of the same size.
pub(crate) fn uneven() -> Result<String> {
    let command = solve(&build()?, &[]);
    let mut table = Table::new(["puzzles", "finished", "median", "worst", "worst over noise"]);
    for &family in Family::ALL.iter().filter(|family| !EVEN_FAMILIES.contains(family)) {
        let puzzles: Vec<Puzzle> =
            (0..10).map(|seed| generator(family, 1000, 1000, seed).puzzle()).collect();
        table.push(uneven_row(format!("`{family}`"), &puzzles, &command)?);
    }
    for levels in [2, 10] {
        let puzzles = PHOTOS.map(|photo| photo.dithered(levels - 1));
        table.push(uneven_row(
            format!("the photographs, dithered to {levels} levels"),
            &puzzles,
            &command,
        )?);
    }
    Ok(table.markdown())
}

fn uneven_row(name: String, puzzles: &[Puzzle], command: &[OsString]) -> Result<[String; 5]> {
    let limit = Duration::from_secs(10);
    let scoreboard = race(vec![entrant("solve", command)?], puzzles, limit);
    let standing = scoreboard.standing("solve");

    let timed = puzzles.iter().zip(scoreboard.trials());
    let (slowest, _) = timed.max_by_key(|(_, trial)| trial.time).context("no puzzle")?;
    let noise = Generator::new(Family::Uniform, slowest.shape(), 0).puzzle();
    let on_noise = race(vec![entrant("solve", command)?], &[noise], limit);
    let over_noise = match (standing.worst().timing, on_noise.standing("solve").worst().timing) {
        (Some(worst), Some(noise)) => timed_ratio(worst, noise),
        _ => "-".into(),
    };
    Ok([
        name,
        format!("{} of {}", standing.finished().len(), puzzles.len()),
        standing.median().to_string(),
        standing.worst().to_string(),
        over_noise,
    ])
}

/// The path of the command. A directory of its own keeps the feature `sat` out of it.
pub(crate) fn build() -> Result<PathBuf> {
    let target = root().join("target/figures");
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--release", "--package", "shtirlits", "--target-dir"]).arg(&target);
    ensure!(build.current_dir(root()).status()?.success(), "the command does not build");
    Ok(target.join("release/shtirlits"))
}

/// The words of `shtirlits solve` with these options.
fn solve(command: &Path, options: &[&str]) -> Vec<OsString> {
    let mut words: Vec<OsString> = vec![command.into(), "solve".into()];
    words.extend(options.iter().map(Into::into));
    words
}

fn entrant(name: &'static str, command: &[OsString]) -> Result<Box<dyn Entrant>> {
    Ok(Box::new(Outsider::new(name, Protocol::Judge, command)?))
}

/// A child's peak starts at its parent's size, so GNU time starts this one.
fn peak_kb(command: &[OsString], puzzle: &Puzzle) -> Result<u64> {
    let input = tempfile::NamedTempFile::new()?;
    fs::write(&input, puzzle.to_string())?;
    let mut time = Command::new("time");
    time.arg("--format=%M").args(command).stdin(input.reopen()?).stdout(Stdio::null());
    let report = time.output().context("cannot run GNU time")?;
    Ok(String::from_utf8(report.stderr)?.trim().parse()?)
}
