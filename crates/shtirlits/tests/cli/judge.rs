//! `judge`, on programs that earn each verdict.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use crate::{Desk, SHTIRLITS};

fn judge(desk: &Desk, options: &[&str], command: &[&str]) -> Value {
    let reply = desk.exec(
        SHTIRLITS,
        &[&["judge", "--format=json"], options, &["--"], command].concat(),
        "",
    );
    assert_eq!(reply.status, i32::from(reply.json()["verdict"] != "AC"));
    reply.json()
}

/// Builds one of the judge's examples as a user would. They are linked here, so the package has them.
fn build_example(desk: &Desk, name: &str, edition: &str) {
    let source = format!("{}/tests/programs/{name}.rs", env!("CARGO_MANIFEST_DIR"));
    let reply = desk.exec("rustc", &["-O", "--edition", edition, &source], "");
    assert_eq!(reply.status, 0, "{reply:?}");
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..500).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}

fn have_ended(pids: &str) -> bool {
    pids.lines().count() > 0 && pids.lines().all(|pid| !Path::new("/proc").join(pid).exists())
}

#[test]
fn the_submission_is_accepted() {
    let desk = Desk::new();
    build_example(&desk, "sgu125", "2015");
    let report = judge(&desk, &[], &["./sgu125"]);
    assert_eq!(report["verdict"], "AC");
    assert_eq!(report["tests"], shtirlits_judge::default_set().len());
}

#[test]
fn the_default_set_catches_every_known_mistake() {
    let desk = Desk::new();
    build_example(&desk, "mistakes", "2024");
    let too_few_sizes = (3..=8).map(|sizes| format!("sizes-{sizes}"));
    let others =
        ["greedy", "no-ties", "cycles", "stale", "always-3", "low-centre"].map(String::from);
    for mistake in too_few_sizes.chain(others) {
        assert_eq!(judge(&desk, &[], &["./mistakes", &mistake])["verdict"], "WA", "{mistake}");
    }
    assert_eq!(judge(&desk, &[], &["./mistakes", "slow"])["verdict"], "TLE");
    assert_eq!(judge(&desk, &[], &["./mistakes", "sizes-9"])["verdict"], "AC");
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
        ("exec >&- 2>&-; sleep 100", "TLE", 1),
        ("yes", "OLE", 1),
        // These are right on the first test, whose answer is any one digit.
        ("exec <&-; echo 0", "WA", 2),
        ("head -c 5000000 /dev/zero >&2; echo 0", "WA", 2),
    ];
    for (script, verdict, tests) in cases {
        let report = judge(&Desk::new(), &["--memory-limit=65536"], &["sh", "-c", script]);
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
fn memory_is_the_peak_of_the_program_itself() {
    let desk = Desk::new();
    let source = "#include <stdio.h>\nvolatile char block[1 << 30];\n\
                  int main(int count, char **words) { for (int i = 0; count > 1 && i < 8 << 20; i += 512) block[i] = 1; puts(\"0\"); }";
    desk.write("touch.c", source);
    assert_eq!(desk.exec("cc", &["touch.c", "-o", "touch"], "").status, 0);

    // The judge holds over 10 MB of tests, and the program a gigabyte of address space.
    let small = judge(&desk, &["--exhaustive"], &["./touch"]);
    assert!(small["verdict"] == "WA" && small["max_kb"].as_u64() < Some(2048), "{small}");
    let large = judge(&desk, &[], &["./touch", "8 MB"]);
    assert!(large["verdict"] == "MLE" && large["max_kb"].as_u64() > Some(8192), "{large}");
    assert!(desk.run("judge -- ./touch 8", "").err.contains("--memory-limit"));
}

#[test]
fn the_replay_line_runs_the_failing_test() {
    let desk = Desk::new();
    let report =
        judge(&desk, &["--memory-limit=65536"], &["sh", "-c", "cat; echo \"$0\"", "it's $HOME; *"]);
    let replayed = desk.exec("sh", &["-c", report["replay"].as_str().unwrap()], "");
    assert_eq!(replayed.out, "1\n0\nit's $HOME; *\n");
    assert_eq!(report["output"], replayed.out);
}

#[test]
fn children_end_with_the_program() {
    let desk = Desk::new();
    let script = "sleep 100 & echo $! >> pids; setsid sleep 100 & echo $! >> pids; echo 0";
    assert_eq!(judge(&desk, &["--memory-limit=65536"], &["sh", "-c", script])["tests"], 2);
    assert!(have_ended(&desk.read("pids")));
}

#[test]
fn children_end_on_ctrl_c() {
    let desk = Desk::new();
    desk.write("pids", "");
    let script = "trap '' INT; setsid sleep 100 & echo $! >> pids; echo $$ >> pids; wait";
    let mut command = Command::new(SHTIRLITS);
    command.args(["judge", "--time-limit=50", "--memory-limit=65536", "--", "sh", "-c", script]);
    let mut judge = command.current_dir(desk.0.path()).process_group(0).spawn().unwrap();
    assert!(eventually(|| desk.read("pids").lines().count() == 2));
    desk.exec("bash", &["-c", &format!("kill -INT -- -{}", judge.id())], "");
    assert!(!judge.wait().unwrap().success());
    assert!(eventually(|| have_ended(&desk.read("pids"))));
}

#[test]
fn an_inherited_ignored_sigchld_does_no_harm() {
    let script = "trap '' CHLD; exec $SHTIRLITS judge --format json -- echo 0";
    assert_eq!(Desk::new().exec("bash", &["-c", script], "").json()["verdict"], "WA");
}

#[test]
fn standard_input_is_a_file_here_and_in_the_replay() {
    let desk = Desk::new();
    let script = "test -f /dev/stdin && wc -c < /dev/stdin";
    let report = judge(&desk, &["--memory-limit=65536"], &["sh", "-c", script]);
    assert_eq!((&report["tests"], &report["output"]), (&2.into(), &"4\n".into()));
    assert_eq!(desk.exec("sh", &["-c", report["replay"].as_str().unwrap()], "").out, "4\n");
}

#[test]
fn a_program_that_never_reads_is_told_so() {
    let reason = |script| {
        let report = judge(&Desk::new(), &["--memory-limit=65536"], &["sh", "-c", script]);
        report["reason"].as_str().unwrap().to_owned()
    };
    let unread = reason("cat input.txt > output.txt; exit 0");
    assert!(
        unread.starts_with("found 0 integers, expected 1 integer or NO SOLUTION; "),
        "{unread}"
    );
    assert!(unread.contains("never read its standard input") && unread.contains("-DONLINE_JUDGE"));
    assert!(["cat", "cat /dev/stdin"].map(reason).iter().all(|reason| !reason.contains("never")));
}

#[test]
fn a_command_that_does_not_start_gets_a_hint() {
    let desk = Desk::new();
    ["a.cpp", "a.py", "a.out"].into_iter().for_each(|name| desk.write(name, ""));
    for (command, hint) in [
        ("a.cpp", "c++ -O2 a.cpp"),
        ("./a.py", "python3 ./a.py"),
        ("a.out", "is named ./a.out"),
        ("./a.out", "chmod +x ./a.out"),
        ("python3 a.py", "leave out the quotes"),
    ] {
        let reply = desk.exec(SHTIRLITS, &["judge", command], "");
        assert!(
            reply.status == 2 && reply.err.contains(hint) && !reply.err.contains("os error"),
            "{reply:?}"
        );
    }
}

#[test]
fn the_hint_on_memory_fits_its_cause() {
    let desk = Desk::new();
    desk.write(
        "deep.c",
        "int down(int n) { return down(n + 1) + 1; } int main() { return down(0); }",
    );
    desk.write(
        "marked.c",
        "volatile char b[9 << 20]; void __asan_init(void) {}\n\
                            int main() { for (int i = 0; i < 9 << 20; i += 512) b[i] = 1; }",
    );
    for (name, cause) in [("deep", "recursion"), ("marked", "sanitizer")] {
        assert_eq!(desk.exec("cc", &[&format!("{name}.c"), "-o", name], "").status, 0);
        let hint = desk.run(&format!("judge ./{name}"), "").err;
        assert!(hint.contains(cause) && !hint.contains("interpreter"), "{hint}");
    }
    assert!(desk.run("judge --memory-limit 1 bash -c true", "").err.contains("interpreter"));
}

#[test]
fn a_near_miss_runs_again_and_a_time_out_shows_its_time() {
    let desk = Desk::new();
    // It spins for as many of its first runs as its argument says, and is right on the first test.
    let source = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
        int main(int count, char **words) { FILE *runs = fopen(\"runs\", \"a\"); fputc('.', runs);\n\
        if (ftell(runs) <= atoi(words[1])) while (clock() < CLOCKS_PER_SEC * 0.3); puts(\"0\"); }";
    desk.write("late.c", source);
    assert_eq!(desk.exec("cc", &["late.c", "-o", "late"], "").status, 0);
    assert_eq!(judge(&desk, &[], &["./late", "2"])["verdict"], "WA");
    desk.write("runs", "");
    let report = judge(&desk, &[], &["./late", "3"]);
    assert!(report["reason"].as_str().unwrap().starts_with("it used 3"), "{report}");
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
    assert!(desk.run("judge --keep-going ./mistakes sizes-8", "").out.contains("failed 40 of"));
}

#[test]
fn a_right_program_may_keep_a_file_of_its_own() {
    let desk = Desk::new();
    build_example(&desk, "sgu125", "2015");
    let script = "cat > scratch; ./sgu125 < scratch";
    assert_eq!(judge(&desk, &["--memory-limit=65536"], &["sh", "-c", script])["verdict"], "AC");
}

#[test]
fn armies_for_a_puzzle_with_no_solution_bring_its_core() {
    let reply = Desk::new().run("judge echo 0", "");
    assert!(reply.out.contains("because:\n    No armies from 0 to 9 fit this clue"), "{reply:?}");
}
