//! What `cargo bench` and `shtirlits compare` print, as they print it.

use std::fs;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::pages::root;
use crate::process;

/// The files as which the page offers its plots.
const PLOTS: [&str; 3] = ["time-by-size.svg", "nodes-by-size.svg", "solved-in-time.svg"];

/// Each set gets a table of its own, as its options for `compare`.
const RIVAL_RACES: [&str; 3] = [
    "--size 3 --family uniform,near-miss,random --count 30 --program solution.cpp=target/solution",
    "--size 10,30 --family uniform,smooth,steep,impossible --count 3 --time-limit 60",
    "--size 100 --family uniform,lattice,spoilt-lattice,coins,dither,bayer,blur,peaks --count 3 --time-limit 3",
];

/// The last screen of `cargo bench`. It also copies the plots of its page into the docs.
pub(crate) fn verdicts() -> Result<String> {
    let home = root().join("target/figures/criterion");
    let screen = output_of(Command::new(env!("CARGO")).arg("bench").env("CRITERION_HOME", &home))?;
    let page = fs::read_to_string(home.join("race.html"))?;
    for file in PLOTS {
        fs::write(root().join("docs").join(file), saved_plot(&page, file)?)?;
    }
    let start = screen.rfind("Against the judge").context("there are no verdicts")?;
    Ok(format!("```text\n{}```\n", &screen[start..]))
}

/// What the page's link "Save this plot" would save under this name.
fn saved_plot(page: &str, file: &str) -> Result<Vec<u8>> {
    let link = format!(r#"download="{file}" href="data:image/svg+xml;base64,"#);
    let (_, rest) = page.split_once(&link).with_context(|| format!("the page has no {file}"))?;
    let (encoded, _) = rest.split_once('"').context("a link has no end")?;
    Ok(BASE64_STANDARD.decode(encoded)?)
}

/// `auto` and the command against a C++ solution, and against CaDiCaL and Kissat from the path.
pub(crate) fn rivals() -> Result<String> {
    let shtirlits = process::build()?;
    let example = "crates/judge/examples/solution.cpp";
    output_of(Command::new("c++").args(["-O2", example, "-o", "target/solution"]))?;
    let version = |solver| output_of(Command::new(solver).arg("--version"));
    let cadical = version("cadical")?;
    let kissat = version("kissat")?;
    let mut text =
        format!("CaDiCaL is version {}, and Kissat {}.\n", cadical.trim(), kissat.trim());
    for options in RIVAL_RACES {
        let mut compare = Command::new(&shtirlits);
        compare.args(["compare", "--format=markdown", "--strategy=auto"]).args(options.split(' '));
        compare.arg("--program=solve=target/figures/release/shtirlits solve");
        compare.args(["--sat-solver=cadical=cadical -q", "--sat-solver=kissat=kissat -q"]);
        let report = output_of(&mut compare)?;
        let by_set = report.split("\n\n").find(|part| part.starts_with("| puzzles |"));
        text +=
            &format!("\nWith `{options}`:\n\n{}\n", by_set.context("there is no table")?.trim());
    }
    Ok(text)
}

fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.current_dir(root()).stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name} ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
