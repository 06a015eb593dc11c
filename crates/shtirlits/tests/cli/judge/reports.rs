//! What `judge` reports of a failure.

use super::{build_example, judge, judge_script, run_judge, text};
use crate::Desk;

#[test]
fn keep_going_lists_every_failed_test() {
    let script = "read size; read clue; case $clue in 1) echo ten;; 3) exit 1;; *) echo 0;; esac";
    let failed = |test, verdict, puzzle| serde_json::json!({"test": test, "verdict": verdict, "kind": "own", "file": "small", "puzzle": puzzle});
    assert_eq!(
        judge_script(&["--keep-going", "--jobs=3"], script)["failed_tests"],
        serde_json::json!([failed(2, "PE", "1"), failed(4, "WA", "2"), failed(6, "RE", "3")])
    );
    let text = run_judge(&Desk::new(), &["--keep-going", "--tests=01/21"], &["true"]).out;
    assert!(text.contains("\n    1     PE       01/21  01/21\n"), "{text}");
}

#[test]
fn the_replay_line_runs_the_failing_test() {
    let desk = Desk::new();
    let report = judge(&desk, &[], &["sh", "-c", "cat; echo \"$0\"", "it's $HOME; *"]);
    let replayed = desk.exec("sh", &["-c", text(&report["replay"])], "");
    assert_eq!(replayed.out, "1\n0\nit's $HOME; *\n");
    assert_eq!(report["output"], replayed.out);
}

#[test]
fn the_end_of_standard_error_is_shown() {
    let (chatter, frames) = ("seq 100000", "seq -f '\tat frame %g' 1024");
    for script in [
        format!("{chatter}; echo the cause"),
        format!("{chatter}; echo the cause; {frames}"),
        format!("{chatter}; echo the cause; yes '' | head -50"),
        format!("{chatter} | tr -d '\\n'; echo the cause"),
    ] {
        let command = ["sh", "-c", "eval \"$(cat script)\" >&2; exit 1"];
        let desk = Desk::new();
        desk.write("script", &script);
        let (shown, report) = (run_judge(&desk, &[], &command).out, judge(&desk, &[], &command));
        assert!(shown.contains("the cause") && shown.len() < 2000, "{shown}");
        assert!(text(&report["stderr"]).contains("the cause"), "{report}");
    }
    assert_eq!(judge_script(&[], "echo a >&2; echo '  b' >&2")["stderr"], "a\n  b\n");
}

#[test]
fn a_report_tells_how_to_judge_the_failing_test_alone() {
    let desk = Desk::new();
    let shown = run_judge(&desk, &[], &["echo", "0"]).out;
    let line = shown.split_once("to judge this test alone:\n").unwrap().1.lines().next().unwrap();
    let again = desk.exec("sh", &["-c", &line.replace("shtirlits judge", "$SHTIRLITS judge")], "");
    assert!(
        shown.starts_with("WA on test 2 ") && again.out.starts_with("WA on test 1 "),
        "{again:?}"
    );
    assert!(again.out.contains(line), "{again:?}");
}

#[test]
fn keep_going_counts_every_failure_and_shows_the_same_first() {
    let desk = Desk::new();
    build_example(&desk, "mistakes", "2024");
    let [first, all] = [&[][..], &["--keep-going"]]
        .map(|options| judge(&desk, options, &["./mistakes", "sizes-8"]));
    let tests = shtirlits_judge::default_set().len();
    assert_eq!((&all["input"], &all["tests"]), (&first["input"], &tests.into()));
    // Forty puzzles need all nine sizes.
    assert_eq!(
        all["failures"],
        serde_json::json!([{"kind": "sizes", "verdict": "WA", "tests": 40}])
    );
    assert!(
        run_judge(&desk, &["--keep-going"], &["./mistakes", "sizes-8"])
            .out
            .contains("failed 40 of")
    );
}

#[test]
fn armies_for_a_puzzle_with_no_solution_bring_its_core() {
    let reply = run_judge(&Desk::new(), &[], &["echo", "0"]);
    assert!(reply.out.contains("because:\n    No armies from 0 to 9 fit this clue"), "{reply:?}");
}
