//! `judge --tests`, on the user's own files and folders.

use super::{judge, run_judge};
use crate::{Desk, SAMPLE, SHTIRLITS, UNSOLVABLE};

#[test]
fn an_option_of_the_judge_after_the_program_is_refused_unless_the_program_is_set_apart() {
    let stray = Desk::new().run("judge true --tests mine", "");
    assert!(stray.status == 2 && stray.err.contains("--tests follows the program"), "{stray:?}");
    for line in ["judge -- true --tests mine", "judge true --verbose", "judge true tests"] {
        assert_eq!(Desk::new().run(line, "").status, 1, "{line}");
    }
}

#[test]
fn tests_are_taken_from_every_subfolder() {
    let desk = Desk::new();
    let script =
        "mkdir -p set/sample set/secret/deep; ln -s .. set/secret/loop; ln -s gone set/.#a.in
        echo 1 0 | tee set/0.in > set/sample/1.in; echo 1 1 > set/secret/deep/2.in";
    desk.exec("sh", &["-c", script], "");
    let report = judge(&desk, &["--tests=set"], &["echo", "0"]);
    assert!(report["tests"] == 3 && report["file"] == "set/secret/deep/2.in", "{report}");
}

#[test]
fn a_file_is_the_same_puzzle_as_it_is_to_solve() {
    let desk = Desk::new();
    for (text, clean) in
        [("1 0", "1\n0\n"), ("2 0 1 1 0\n1 1 1 1 0\n", "2 5\n2 0 1 1 0\n1 1 1 1 0\n")]
    {
        desk.write("one", text);
        assert_eq!(judge(&desk, &["--tests=one"], &["false"])["input"], clean);
        let checksum = |text| {
            let records = desk.run("compare - --strategy auto --format json", text).json();
            assert_eq!(records.as_array().unwrap().len(), 1);
            records[0]["checksum"].clone()
        };
        assert_eq!(checksum(text), checksum(clean));
    }
    desk.write("two", "2 0 0 0 0\n2 0 1 1 0\n");
    assert_eq!(judge(&desk, &["--tests=two"], &[SHTIRLITS, "solve"])["tests"], 2);
}

#[test]
fn own_tests_come_from_a_file_or_a_folder() {
    let desk = Desk::new();
    let large = desk.run("gen --size 200x190", "").out;
    desk.write("batch", format!("{SAMPLE}{UNSOLVABLE}{large}"));
    let right = judge(&desk, &["--tests=batch"], &[SHTIRLITS, "solve"]);
    assert!(right["verdict"] == "AC" && right["tests"] == 3, "{right}");

    std::fs::create_dir(desk.0.path().join("set")).unwrap();
    for (name, text) in [("a.in", UNSOLVABLE), ("b.in", &large), ("a.out", "?"), ("._a.in", "?")] {
        desk.write(&format!("set/{name}"), text);
    }
    let wrong = judge(&desk, &["--tests=set"], &["echo", "NO SOLUTION"]);
    assert!(wrong["tests"] == 2 && wrong["file"] == "set/b.in" && wrong["input"] == large);
    let shown = run_judge(&desk, &["--tests=set"], &["echo", "NO SOLUTION"]).out;
    assert!(shown.starts_with("WA on test 2 (set/b.in): ") && shown.len() < 5000, "{shown}");

    desk.write("set/c.in", "3\n1 2");
    desk.write("empty", "");
    std::fs::create_dir(desk.0.path().join("bare")).unwrap();
    for (options, cause) in [
        (&["--tests=set"][..], "set/c.in: "),
        (&["--tests=bare"], "no *.in file"),
        (&["--tests=empty"], "empty"),
        (&["--tests=absent"], "cannot open absent"),
        (&["--tests=batch", "--exhaustive"], "cannot be used with"),
    ] {
        let reply = run_judge(&desk, options, &["true"]);
        assert!(reply.status == 2 && reply.err.contains(cause), "{reply:?}");
    }
}

#[test]
fn hidden_folders_are_skipped_unless_they_are_named() {
    let desk = Desk::new();
    let script = "mkdir -p .set/.git/deep; echo 1 0 > .set/a.in; echo 1 1 | tee .set/.git/x.in > .set/.git/deep/y.in";
    desk.exec("sh", &["-c", script], "");
    let report = judge(&desk, &["--tests=.set"], &["echo", "0"]);
    assert!(report["verdict"] == "AC" && report["tests"] == 1, "{report}");
}
