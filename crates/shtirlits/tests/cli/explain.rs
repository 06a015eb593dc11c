//! `explain` and `cnf`, and the cores that `check` shows.

use serde_json::json;

use crate::{Desk, SAMPLE, UNSOLVABLE};

const CORE: &str = "No armies from 0 to 9 fit these 2 clues, whatever the other clues are.\n\n    \
                    2 3\n1 | . .\n2 | . 3\n3 | . 2\n";

#[test]
fn a_core_comes_as_text_json_or_clauses() {
    let desk = Desk::new();
    let reply = desk.run("explain", UNSOLVABLE);
    assert_eq!((reply.status, &*reply.out, &*reply.err), (0, CORE, ""));
    let cells = json!([{"row": 2, "column": 3, "clue": 3}, {"row": 3, "column": 3, "clue": 2}]);
    assert_eq!(
        desk.run("explain --format json", UNSOLVABLE).json(),
        json!({"verdict": "no-solution", "cells": cells, "minimal": true})
    );
    assert_eq!(desk.run("explain --format json --max-army 2", SAMPLE).json()["lowest_max_army"], 4);

    let [core, whole] =
        ["explain --format dimacs", "cnf"].map(|line| desk.run(line, UNSOLVABLE).out);
    assert!(core.contains("rows 1 to 3, columns 2 to 3") && core.contains("\np cnf 79 "), "{core}");
    assert!(whole.contains("\np cnf 118 ") && whole.len() > 3 * core.len());
}

#[test]
fn a_solvable_puzzle_has_no_core_and_an_undecided_one_has_status_3() {
    let desk = Desk::new();
    let large = desk.run("gen --size 300 --family smooth", "").out;
    for (format, solved, undecided) in [
        ("text", "The puzzle has a solution.\n", "UNKNOWN\n"),
        ("json", r#"{"verdict":"solved""#, "{\"verdict\":\"unknown\"}\n"),
        ("dimacs", "c The puzzle has a solution, so it has no core.\np cnf 0 0\n", ""),
    ] {
        let reply = desk.run(&format!("explain --format {format}"), SAMPLE);
        assert!(reply.status == 0 && reply.out.starts_with(solved), "{reply:?}");
        let reply = desk.run(&format!("explain --format {format} --time-limit 0.0001"), &large);
        assert_eq!((reply.status, &*reply.out), (3, undecided));
    }
}

#[test]
fn check_shows_the_core_only_where_there_is_no_solution() {
    let desk = Desk::new();
    desk.write("out", "0 0 0 0 0 0 0 0 0");
    let reply = desk.run("check - out", UNSOLVABLE);
    assert!(reply.status == 1 && reply.err.ends_with(CORE), "{reply:?}");
    assert_eq!(desk.run("check - out", SAMPLE).err.lines().count(), 1);
}
