//! `cargo figures [NAME]...` measures again, and rewrites the tables and plots in the docs.
//!
//! A table stands in a page between `<!-- NAME -->` and `<!-- /NAME -->`.

mod hunt;
mod judge;
mod large;
mod picture;
mod plots;
mod process;
mod stalls;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Measures something, and returns it as Markdown.
type Figure = fn() -> Result<String>;

const FIGURES: [(&str, Figure); 16] = [
    ("machine", process::machine),
    ("ratios", || Ok(shtirlits_benches::ratios::growth().markdown())),
    ("sweep", judge::sweep),
    ("process", process::table),
    ("cost", process::cost),
    ("picture", picture::recovered),
    ("stalls", stalls::table),
    ("large", large::against_sat),
    ("scaling", large::scaling),
    ("steep", large::steep_scaling),
    ("contradiction", large::contradiction),
    ("count", large::counting),
    ("tails", large::tails),
    ("hunt", hunt::table),
    ("solved-plot", plots::solved_in_time),
    ("size-plot", plots::time_by_size),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names = FIGURES.map(|(name, _)| name);
    ensure!(
        wanted.iter().all(|name| names.contains(&name.as_str())),
        "the figures are: {}",
        names.join(", ")
    );
    for (name, figure) in FIGURES {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            let markdown = figure()?;
            println!("{name}\n\n{markdown}");
            replace(&root().join("docs/results.md"), name, &markdown)?;
        }
    }
    Ok(())
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn replace(page: &Path, name: &str, markdown: &str) -> Result<()> {
    let text = fs::read_to_string(page)?;
    let (open, close) = (format!("<!-- {name} -->"), format!("<!-- /{name} -->"));
    let missing = || format!("{} has no place for {name}", page.display());
    let (before, rest) = text.split_once(&open).with_context(missing)?;
    let (_, after) = rest.split_once(&close).with_context(missing)?;
    Ok(fs::write(page, format!("{before}{open}\n{markdown}\n{close}{after}"))?)
}
