//! One web page about a race, which needs no other file and no network.

use std::env::consts::{ARCH, OS};
use std::fs;

use html_escape::encode_text;

use super::gate::Changes;
use super::numbers::in_seconds;
use super::svg::Measure;
use crate::race::Scoreboard;

const STYLE: &str = "\
body { font: 16px/1.5 sans-serif; color: #1a1a1a; background: white; max-width: 1100px; margin: 2em auto; padding: 0 1em }
h2 { font-size: 1.25em; margin-top: 1.8em }
svg { max-width: 100%; height: auto }
table { display: block; overflow-x: auto; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: 0.25em 1em 0.25em 0; border-bottom: 1px solid #ddd }
.pass { color: #00694d } .fail { color: #c00000; font-weight: bold }";

const METHOD: &str = "\
Times are wall-clock. The entrants take turns, and each time is the median of three to nine samples. A \
quick solve is repeated within each sample, so it shows warm caches. Armies are checked outside the \
timing, and a NO SOLUTION stands only if the strategy auto confirms it. Nodes are counted on one \
thread. Each strategy counts its own kind, so they compare between runs but not between strategies. \
Where a run was cut off they are a lower bound, marked ≥.";

impl Scoreboard {
    /// A web page with the verdicts, the plots and the method, as `shtirlits compare --format html`
    /// prints it. It needs no other file and no network.
    pub fn html(&self) -> String {
        let verdicts = (self.verdicts().html())
            .replace("</td><td>pass<", "</td><td class='pass'>pass<")
            .replace("</td><td>FAIL<", "</td><td class='fail'>FAIL<");
        // Medians do not compare where some strategies were given only the smaller puzzles.
        let entered = |name| self.records_of(name).count();
        let is_level =
            self.strategies().windows(2).all(|pair| entered(pair[0]) == entered(pair[1]));
        let over_all =
            is_level.then(|| format!("<h2>Over all puzzles</h2>\n{}", self.summary().html()));
        let setting = format!(
            "The limit was {} for each puzzle. {}",
            in_seconds(self.limit),
            self.about_puzzles
        );
        let sections = [
            format!("<h2>{}</h2>\n{verdicts}", self.verdicts_title()),
            self.notes().map(paragraph).collect(),
            format!("<h2>Time against size</h2>\n{}", self.against_size(Measure::Time(self.limit))),
            format!("<h2>Nodes against size</h2>\n{}", self.against_size(Measure::Nodes)),
            format!("<h2>Time against puzzles finished</h2>\n{}", self.time_against_finished()),
            over_all.unwrap_or_default(),
            "<h2>How it was measured</h2>\n".into(),
            paragraph(&format!("The machine: {}.", machine())),
            paragraph(&setting),
            paragraph(METHOD),
        ];
        format!(
            "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n\
             <meta name='viewport' content='width=device-width'>\n\
             <title>Shtirlits: the race</title>\n<style>\n{STYLE}\n</style>\n\
             <h1>Shtirlits: the race</h1>\n{}",
            sections.concat()
        )
    }
}

impl Changes {
    /// A section to add to the end of the page.
    #[doc(hidden)]
    pub fn html(&self) -> String {
        format!(
            "<h2>Since the baseline</h2>\n{}{}",
            self.table().html(),
            paragraph(&self.unmatched())
        )
    }
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>\n", encode_text(text))
}

/// The processor, its cores and the system, as far as they can be told.
pub fn machine() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split(": ").nth(1));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let plural = if cores == 1 { "" } else { "s" };
    format!("{}, {cores} core{plural}, {ARCH} {OS}", model.unwrap_or("an unknown processor"))
}
