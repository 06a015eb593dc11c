//! What the race's page says of scripted records. `.ci/pages` checks how it looks.

use std::time::Duration;

use cpu_time::ThreadTime;
use solver_suite::{Baseline, Puzzle, Scoreboard, Trial, Verdict, compare, strategy};

const LIMIT: Duration = Duration::from_secs(60);

fn flat(rows: usize, columns: usize) -> Puzzle {
    Puzzle::new(rows, columns, vec![0; rows * columns]).unwrap()
}

/// A real record of the puzzle, to be filled with other results.
fn record_of(puzzle: Puzzle) -> Trial {
    compare([puzzle], &[strategy("auto").unwrap()], LIMIT).trials.remove(0)
}

/// Writes the records of one puzzle after another.
struct Script {
    scoreboard: Scoreboard,
    record: Trial,
}

impl Script {
    fn new() -> Self {
        Self { scoreboard: Scoreboard::new(LIMIT), record: record_of(flat(3, 3)) }
    }

    /// The next results are on a puzzle of this name, and of the size of the last.
    fn on(&mut self, name: &str) -> &mut Self {
        self.record.puzzle = name.into();
        self
    }

    /// The next results are on a puzzle that is named after its size.
    fn at(&mut self, rows: usize, columns: usize) -> &mut Self {
        self.record = record_of(flat(rows, columns));
        self
    }

    fn solves(&mut self, entrant: &'static str, millis: u64) -> &mut Self {
        self.add(entrant, Verdict::Solved, Duration::from_millis(millis))
    }

    fn misses(&mut self, entrant: &'static str, verdict: Verdict) -> &mut Self {
        self.add(entrant, verdict, LIMIT)
    }

    fn add(&mut self, entrant: &'static str, verdict: Verdict, time: Duration) -> &mut Self {
        let mut trial = self.record.clone();
        trial.strategy = entrant;
        trial.verdict = verdict;
        trial.time = time;
        trial.samples = vec![time; 3];
        self.scoreboard.trials.push(trial);
        self
    }

    fn page(&self) -> String {
        self.scoreboard.html()
    }
}

/// What lies between the first `start` and the next `end`.
fn between<'a>(html: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = html.split_once(start).unwrap_or_else(|| panic!("no {start} in {html}"));
    rest.split_once(end).unwrap().0
}

/// The words outside the tags, with one space between them.
fn text(html: &str) -> String {
    let outside = html.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    let words: Vec<&str> = outside.flat_map(str::split_whitespace).collect();
    words.join(" ")
}

fn section<'a>(page: &'a str, id: &str) -> &'a str {
    between(page, &format!(r#"<section id="{id}">"#), "</section>")
}

/// The markup of each result in the grid's row for this set.
fn cells<'a>(page: &'a str, set: &str) -> Vec<&'a str> {
    let heading = format!(r#"<th scope="row"><bdi>{set}</bdi>"#);
    between(section(page, "grid"), &heading, "</tr>").split("<td").skip(1).collect()
}

fn results(page: &str, set: &str) -> Vec<String> {
    cells(page, set).into_iter().map(text).collect()
}

#[test]
fn the_grid_marks_the_winner_of_each_set_and_shades_the_others() {
    let mut race = Script::new();
    race.on("smooth").solves("peel", 1).solves("dp", 3).solves("tiled", 20);
    race.on("noise").solves("peel", 900).solves("dp", 5).solves("tiled", 5);
    let page = race.page();

    let smooth = ["1.00 ms ±3% ★ winner", "3.00 ms ±3% 3.00×", "20.0 ms ±3% 20×"];
    assert_eq!(results(&page, "smooth"), smooth);
    let noise = ["900 ms ±3% 180×", "5.00 ms ±3% ★ tie", "5.00 ms ±3% ★ tie"];
    assert_eq!(results(&page, "noise"), noise);
    let shade = |cell| between(cell, "result ", "\"");
    let shades: Vec<&str> = cells(&page, "smooth").into_iter().map(shade).collect();
    assert_eq!(shades, ["best", "shade-2", "shade-3"]);
    assert!(text(section(&page, "grid")).contains("peel wins 1 of 2 sets: smooth"));
}

#[test]
fn a_median_hides_no_miss_and_a_miss_hides_no_time() {
    let mut race = Script::new();
    race.on("set#1").solves("peel", 1).solves("dp", 2).solves("tiled", 10);
    race.on("set#2").solves("peel", 1).misses("dp", Verdict::TooLarge).solves("tiled", 10);
    race.on("set#3").misses("peel", Verdict::TimeLimit).solves("tiled", 10);
    let expected = [
        "1.00 ms ±3% 0.10× ✕ 1 of 3 over limit",
        "⊘ 1 of 3 too large – 1 of 3 not run 1 done within 2.00 ms",
        "10.0 ms ±3% ★ winner",
    ];
    assert_eq!(results(&race.page(), "set"), expected);
}

#[test]
fn shapes_with_equally_many_cells_stay_apart() {
    let mut race = Script::new();
    race.at(8, 8).misses("dp", Verdict::TimeLimit);
    race.at(2, 32).solves("dp", 4);
    race.at(1, 64).solves("dp", 2);
    let page = race.page();

    assert_eq!(results(&page, "8x8"), ["✕ over limit"]);
    assert_eq!(results(&page, "1x64"), ["2.00 ms ±3%"]);
    let bars = text(section(&page, "time"));
    for panel in ["8x8 dp ✕ over limit", "2x32 dp 4.00 ms", "1x64 dp 2.00 ms"] {
        assert!(bars.contains(panel), "{bars}");
    }
    assert!(!page.contains("time-by-size") && !page.contains("in time up to"));
}

#[test]
fn a_curve_goes_on_after_a_miss() {
    let mut race = Script::new();
    race.at(2, 2).solves("dp", 1);
    race.at(4, 4).misses("dp", Verdict::TimeLimit);
    race.at(8, 8).misses("dp", Verdict::TooLarge);
    race.at(16, 16).solves("dp", 10);
    race.at(32, 32).solves("dp", 100);
    let page = race.page();
    let chart = between(&page, r#"<figure id="time-by-size""#, "</figure>");

    // The scale runs from 1 ms at 376 pixels to 100 s at 56, so a power of ten takes 64.
    let lines: Vec<&str> =
        chart.split("<polyline").skip(1).map(|line| between(line, "points=\"", " \"")).collect();
    assert_eq!(lines, ["3.0,376 26.5,70", "73.5,312 97.0,248"]);
    assert_eq!(chart.matches(r#"class="cross""#).count(), 1);
    assert!(between(chart, "too large", "</g>").contains(r#"<svg x="50.0%""#));
}

#[test]
fn each_reason_is_given_once_with_all_its_puzzles() {
    let mut race = Script::new();
    race.on("first").misses("mine", Verdict::Crashed("<it> broke".into()));
    race.on("second").misses("mine", Verdict::Crashed("<it> broke".into()));
    race.on("third").misses("mine", Verdict::Wrong("it lied".into()));
    let misses = text(section(&race.page(), "misses"));
    assert!(misses.contains("On first : &lt;it&gt; broke The same on 1 more puzzle second"));
    assert!(misses.contains("On third : it lied"), "{misses}");
}

#[test]
fn a_colour_goes_by_the_name_alone() {
    let colour_of_last = |entrants: &[&'static str]| {
        let mut race = Script::new();
        for entrant in entrants {
            race.solves(entrant, 1);
        }
        let page = race.page();
        let (_, last) = between(&page, "<thead>", "</thead>").rsplit_once("<th").unwrap();
        between(last, "style=\"", "\"").to_owned()
    };
    assert_eq!(colour_of_last(&["tiled"]), colour_of_last(&["peel", "mine", "tiled"]));
    assert_eq!(colour_of_last(&["mine"]), colour_of_last(&["peel", "yours", "mine"]));
    assert_ne!(colour_of_last(&["mine"]), colour_of_last(&["yours"]));
}

#[test]
fn every_cap_is_stated() {
    let page = |caps: &[u8]| {
        let puzzles = caps.iter().map(|&cap| flat(2, 2).with_max_army(cap).unwrap());
        compare(puzzles, &[strategy("peel").unwrap()], LIMIT).html()
    };
    assert!(page(&[4, 4]).contains("The cap was 4,"));
    assert!(page(&[9, 2]).contains("the caps 2 and 9"));
    assert!(page(&[]).contains("No puzzle was raced."));
}

#[test]
fn the_page_says_why_the_gate_failed() {
    let mut race = Script::new();
    race.on("set").solves("peel", 1);
    race.scoreboard.trials[0].nodes = 100;
    let baseline = Baseline::read(race.scoreboard.json().as_bytes()).unwrap();
    race.scoreboard.trials[0].nodes = 110;
    let changes = race.scoreboard.changes(&baseline).unwrap();

    let failed = race.scoreboard.html_with_changes(&changes, 2.0);
    assert!(section(&failed, "baseline").contains("set: peel takes more nodes"));
    let passed = race.scoreboard.html_with_changes(&changes, 20.0);
    assert!(passed.contains("No regression was found") && !passed.contains("The gate failed"));
}

#[test]
fn the_work_grows_only_as_the_sets_do() {
    let work = |sets: usize| {
        let mut race = Script::new();
        for number in 0..sets {
            race.on(&format!("file-{number}")).solves("peel", 1).solves("dp", 2);
        }
        let start = ThreadTime::now();
        let page = race.page();
        let [times, _] = race.scoreboard.by_set();
        let work = start.elapsed();
        let last = format!("file-{}", sets - 1);
        assert_eq!(results(&page, &last).len(), 2);
        assert!(times.markdown().contains(&last));
        work
    };
    // Work that grew with the square would take 256 times as long.
    assert!(work(16_000) < 80 * work(1000));
}
