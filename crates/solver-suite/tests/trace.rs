//! What a trace makes of a strategy that is not built in.

use serde_json::{Value, json};
use solver_suite::{Budget, Cut, Event, Meter, Puzzle, Report, Solver, Trace};

/// Shows these events, of which each `Node` is a tick, and then answers with zeros.
struct Scripted(Vec<Event<'static>>);

impl Solver for Scripted {
    fn name(&self) -> &'static str {
        "scripted"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| {
            for &event in &self.0 {
                if event == Event::Node {
                    meter.tick()?
                } else {
                    meter.show(event)
                }
                meter.count("events", 1);
            }
            Ok(Some(puzzle.answer(vec![0; 2])))
        })
    }
}

fn trace(puzzle: &str, events: &[Event<'static>]) -> Trace {
    let mut trace = Trace::new("it".into(), puzzle.parse().unwrap());
    trace.watch(&Scripted(events.into()), &Budget::default(), 10);
    trace
}

fn traced(puzzle: &str, events: &[Event<'static>]) -> Value {
    let mut json = Vec::new();
    trace(puzzle, events).write_json(&mut json).unwrap();
    serde_json::from_slice::<Value>(&json).unwrap()[0].take()
}

const fn put(cell: usize, army: u8) -> Event<'static> {
    Event::Put { cell, army }
}

#[test]
fn one_that_says_nothing_still_shows_its_outcome_and_nodes() {
    let search = traced("[[0, 0]]", &[Event::Node; 3]);
    assert!(search["verdict"] == "solved" && search["nodes"] == 3 && search["steps"] == json!([]));
    assert_eq!(search["counters"], json!({"events": 3}));
}

#[test]
fn a_step_keeps_the_grid_that_failed_and_the_next_one_has_backed_up() {
    use Event::{Clear, Node};
    let search = traced("[[0, 0]]", &[Node, put(0, 1), Node, put(1, 9), Clear(1), Node, put(0, 2)]);
    let grids: Vec<&Value> =
        search["steps"].as_array().unwrap().iter().map(|step| &step["grid"][0]).collect();
    assert_eq!(grids, [&json!([1, null]), &json!([1, 9]), &json!([2, null])]);
    assert_eq!(search["tries"], json!([[2, 1]]));
}

#[test]
fn its_own_cuts_are_counted_and_worded() {
    let bare = Cut::new("too dull");
    let worded =
        bare.because("{cell}: clue {clue}, army {army}, {larger}, {empty} of {neighbours} empty");
    let mut events = Vec::new();
    for cut in [bare, bare.at(1), worded.at(0)] {
        events.extend([Event::Node, put(0, 7), Event::Cut(cut)]);
    }
    let search = traced("[[0, 0]]", &events);
    assert_eq!(search["cuts"], json!({"too dull": 3}));
    let reasons = [0, 1, 2].map(|step| search["steps"][step]["reason"].as_str().unwrap());
    let filled = "the left cell: clue 0, army 7, no larger neighbour, 1 of 1 empty";
    assert_eq!(reasons, ["too dull", "too dull, at the right cell", filled]);
}

#[test]
fn wrong_armies_and_a_cell_outside_the_grid_are_told() {
    let search = traced("[[1, 0]]", &[Event::Node, put(2, 0), Event::Restart(&[1, 2, 3])]);
    let summary = search["summary"].as_str().unwrap();
    assert!(summary.contains("is wrong: its armies") && summary.contains("cell 2"), "{summary}");
}

#[test]
fn its_words_cannot_end_a_script_of_the_page() {
    let mut page = Vec::new();
    let events = [Event::Node, Event::Say("</script><b>"), Event::Cut(Cut::new("<!--<script>"))];
    trace("[[0, 0]]", &events).write_html(&mut page).unwrap();
    let page = String::from_utf8(page).unwrap();
    assert_eq!(["<script", "</script", "<!--"].map(|mark| page.matches(mark).count()), [2, 2, 0]);
}

#[test]
fn a_false_denial_is_no_proof() {
    struct Defeatist;
    impl Solver for Defeatist {
        fn name(&self) -> &'static str {
            "defeatist"
        }
        fn solve_within(&self, _: &Puzzle, budget: &Budget) -> Report {
            Meter::report(budget, |_| Ok(None))
        }
    }
    let mut trace = Trace::new("it".into(), "01/21".parse().unwrap());
    trace.watch(&Defeatist, &Budget::default(), 0);
    let mut text = Vec::new();
    trace.write_text(&mut text).unwrap();
    assert!(
        String::from_utf8(text).unwrap().contains("is wrong: it says NO SOLUTION, but armies fit")
    );
}
