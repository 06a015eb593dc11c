//! `cargo figures [NAME]...` measures again, and rewrites the tables and plots in the docs.
//!
//! A table stands in a page between `<!-- NAME -->` and `<!-- /NAME -->`.

mod cases;
mod families;
mod hunt;
mod judge;
mod large;
mod pages;
mod patterns;
mod picture;
mod process;
mod race;
mod races;
mod ratios;
mod stalls;

use anyhow::{Result, ensure};

use pages::{replace, root};

/// Measures something, and returns it as Markdown.
type Figure = fn() -> Result<String>;

const FIGURES: [(&str, Figure); 18] = [
    ("machine", process::machine),
    ("race", race::verdicts),
    ("rivals", race::rivals),
    ("ratios", ratios::table),
    ("sweep", judge::sweep),
    ("process", process::table),
    ("cost", process::cost),
    ("picture", picture::recovered),
    ("stalls", stalls::table),
    ("large", large::against_sat),
    ("scaling", large::scaling),
    ("uneven", process::uneven),
    ("patterns", patterns::table),
    ("families", families::table),
    ("contradiction", large::contradiction),
    ("count", large::counting),
    ("tails", large::tails),
    ("hunt", hunt::table),
];

fn main() -> Result<()> {
    shtirlits_judge::supervise_if_asked();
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
            let page = if name == "race" { "README.md" } else { "docs/results.md" };
            replace(&root().join(page), name, &markdown)?;
        }
    }
    Ok(())
}
