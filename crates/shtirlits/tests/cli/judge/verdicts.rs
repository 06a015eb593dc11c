//! `judge`, on programs that earn each verdict.

use super::{ANSWER, READ, ROOMY, build_c, build_example, judge, judge_script, text};
use crate::Desk;

#[test]
fn the_submission_is_accepted() {
    let desk = Desk::new();
    build_example(&desk, "sgu125", "2015");
    let report = judge(&desk, &[], &["./sgu125"]);
    assert_eq!(report["verdict"], "AC");
    assert_eq!(report["tests"], shtirlits_judge::default_set().len());
}

#[test]
fn the_default_set_and_twenty_of_its_tests_catch_every_known_mistake() {
    let desk = Desk::new();
    build_example(&desk, "mistakes", "2024");
    assert_eq!(desk.run("tests short --count 20", "").err, "wrote 20 tests to short\n");
    let too_few_sizes = (3..=8).map(|sizes| format!("sizes-{sizes}"));
    let others =
        ["greedy", "no-ties", "cycles", "stale", "always-3", "low-centre"].map(String::from);
    let mistakes = Vec::from_iter(too_few_sizes.chain(others));
    for set in ["--jobs=1", "--tests=short"] {
        let verdict = |limit, mistake| {
            judge(&desk, &[set, limit], &["./mistakes", mistake])["verdict"].take()
        };
        for mistake in &mistakes {
            assert_eq!(verdict(ROOMY[0], mistake), "WA", "{set}: {mistake}");
        }
        assert_eq!(verdict("--time-limit=0.25", "slow"), "TLE");
        assert_eq!(verdict(ROOMY[0], "sizes-9"), "AC");
    }
}

#[test]
fn each_misbehaviour_gets_its_verdict() {
    let cases = [
        ("echo NO SOLUTION", "WA", 1),
        ("echo ten", "PE", 1),
        ("echo 0; exit 3", "RE", 1),
        ("kill -SEGV $$", "RE", 1),
        ("while :; do :; done", "TLE", 1),
        ("(while :; do :; done) & wait", "TLE", 1),
        ("exec >&- 2>&-; sleep 1000", "TLE", 1),
        ("yes", "OLE", 1),
        // These are right on the first test, whose answer is any one digit.
        ("exec <&-; echo 0", "WA", 2),
        ("head -c 5000000 /dev/zero >&2; echo 0", "WA", 2),
    ];
    for (script, verdict, tests) in cases {
        let options: &[&str] = if verdict == "TLE" { &["--time-limit=0.05"] } else { &[] };
        let report = judge(&Desk::new(), options, &["sh", "-c", script]);
        assert_eq!(
            (&report["verdict"], &report["tests"]),
            (&verdict.into(), &tests.into()),
            "{script}"
        );
    }
    let reply = Desk::new().run("judge -- ./absent", "");
    assert!(
        reply.status == 2 && reply.err.starts_with("error: cannot start ./absent: "),
        "{reply:?}"
    );
}

#[test]
fn a_right_answer_that_is_late_once_is_a_failure() {
    // The judge stops a program only at twice the limit, and CPU time does not grow with load.
    let source = "#include <stdio.h>\n#include <time.h>\n#include <sys/stat.h>\n\
        int main() { int is_first = mkdir(\"once\", 0700) == 0;\n\
        while (is_first && clock() < CLOCKS_PER_SEC * 0.55); puts(\"0\"); }";
    let desk = Desk::new();
    build_c(&desk, "late", source);
    desk.write("one", "1\n0\n");
    let report = judge(&desk, &["--tests=one", "--time-limit=0.5"], &["./late"]);
    assert!(report["verdict"] == "TLE" && report["repeated"] == false, "{report}");
    assert!(text(&report["reason"]).starts_with("it used "), "{report}");
}

#[test]
fn a_test_that_the_judge_cannot_solve_holds_up_no_verdict_and_passes_no_denial() {
    // It takes `auto` minutes to solve this.
    let script = "$SHTIRLITS gen --size 3000 --family blur --seed 1 > hard
        for program in false 'echo NO SOLUTION'; do
            $SHTIRLITS judge --tests hard -- $program | head -1; echo ${PIPESTATUS[0]}
        done";
    let reply = Desk::new().exec("bash", &["-c", script], "");
    let [crash, "1", denial, "3"] = reply.out.lines().collect::<Vec<_>>()[..] else {
        panic!("{reply:?}")
    };
    assert!(crash.starts_with("RE on test 1") && denial.starts_with("UNCONFIRMED on test 1"));
}

#[test]
fn a_failure_that_does_not_repeat_still_counts() {
    for (clue, fault, verdict) in [
        (0, "echo 7 7", "PE"),
        (2, "echo 7", "WA"),
        (2, "echo why >&2; exit 3", "RE"),
        (2, "while :; do :; done", "TLE"),
    ] {
        let is_the_run = format!("[ $clue = {clue} ] && [ ! -e done ]");
        let script = format!("{READ}; if {is_the_run}; then : > done; {fault}; else {ANSWER}; fi");
        let options: &[&str] = if verdict == "TLE" { &["--time-limit=0.25"] } else { &[] };
        let report = judge_script(options, &script);
        assert!(
            report["verdict"] == verdict && report["input"] == format!("1\n{clue}\n"),
            "{report}"
        );
        assert_eq!(report["repeated"], false);
        assert!(text(&report["reason"]).contains("did not repeat"));
        assert_eq!(
            report["output"],
            fault.strip_prefix("echo 7").map_or("".into(), |rest| format!("7{rest}\n"))
        );
    }
    assert_eq!(judge_script(&[], "echo 0")["repeated"], true);
}
