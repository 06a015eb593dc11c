//! One web page about a race, which needs no other file and no network.

use std::env::consts::{ARCH, OS};
use std::fs;

use html_escape::encode_text;

use super::gate::Changes;
use super::numbers::in_seconds;
use super::svg::Measure;
use crate::race::Scoreboard;

const HEAD: &str = "\
<!doctype html>
<html lang='en'>
<meta charset='utf-8'><meta name='viewport' content='width=device-width'>
<title>Shtirlits: the race</title><style>
body { font: 16px/1.5 sans-serif; color: #1a1a1a; background: white; max-width: 1100px; margin: 2em auto; padding: 0 1em }
h2 { font-size: 1.25em; margin-top: 1.8em }
svg { max-width: 100%; height: auto }
table { display: block; overflow-x: auto; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: 0.25em 1em 0.25em 0; border-bottom: 1px solid #ddd }
.pass { color: #00694d } .fail { color: #c00000; font-weight: bold }
</style><h1>Shtirlits: the race</h1>\n";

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
        let entered = |name| self.trials_of(name).count();
        let is_level = self.strategies().windows(2).all(|two| entered(two[0]) == entered(two[1]));
        let over_all = is_level.then(|| section("Over all puzzles", self.summary().html()));
        let sets = format!("Puzzles: {}.", self.sets().join(", "));
        let (limit, puzzles) = (in_seconds(self.limit), self.about_puzzles.unwrap_or(&sets));
        let setting = format!("The limit was {limit} for each puzzle. {puzzles}");
        let method = [&format!("The machine: {}.", machine()), &setting, METHOD];
        let notes = String::from_iter(self.notes().map(paragraph));
        let sections = [
            section(&self.verdicts_title(), verdicts + &notes),
            section("Time against size", self.against_size(Measure::Time(self.limit))),
            section("Nodes against size", self.against_size(Measure::Nodes)),
            section("Time against puzzles finished", self.time_against_finished()),
            over_all.unwrap_or_default(),
            section("How it was measured", method.map(paragraph).concat()),
        ];
        HEAD.to_owned() + &sections.concat()
    }
}

impl Changes {
    /// A section to add to the end of the page.
    #[doc(hidden)]
    pub fn html(&self) -> String {
        section("Since the baseline", self.table().html() + &paragraph(&self.unmatched))
    }
}

fn section(title: &str, html: String) -> String {
    format!("<h2>{title}</h2>\n{html}")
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
