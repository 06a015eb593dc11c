//! `judge`, on programs that earn each verdict.

use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::Value;

use crate::waiting::{eventually, have_ended};
use crate::{Desk, Reply, SAMPLE, SHTIRLITS, UNSOLVABLE};

/// Limits that no busy machine can reach. A test of a limit gives its own instead.
const ROOMY: [&str; 2] = ["--time-limit=60", "--memory-limit=65536"];

/// `READ` and then `ANSWER` make a script that is right on the six 1×1 puzzles of `SMALL`.
const READ: &str = "read size; read clue";
const ANSWER: &str = "if [ \"$clue\" = 0 ]; then echo 0; else echo NO SOLUTION; fi";
const SMALL: &str = "1\n0\n1\n1\n1\n0\n1\n2\n1\n0\n1\n3\n";

fn run_judge(desk: &Desk, options: &[&str], command: &[&str]) -> Reply {
    let is_given = |limit: &&str| options.iter().any(|option| option[..6] == limit[..6]);
    let roomy: Vec<_> = ROOMY.into_iter().filter(|limit| !is_given(limit)).collect();
    desk.exec(SHTIRLITS, &[&["judge"], &roomy[..], options, &["--"], command].concat(), "")
}

fn judge(desk: &Desk, options: &[&str], command: &[&str]) -> Value {
    let reply = run_judge(desk, &[&["--format=json"], options].concat(), command);
    assert_eq!(reply.status, i32::from(reply.json()["verdict"] != "AC"));
    reply.json()
}

/// Judges a shell script on the puzzles of `SMALL`.
fn judge_script(options: &[&str], script: &str) -> Value {
    let desk = Desk::new();
    desk.write("small", SMALL);
    judge(&desk, &[&["--tests=small"], options].concat(), &["sh", "-c", script])
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn build_c(desk: &Desk, name: &str, source: &str) {
    desk.write("source.c", source);
    assert_eq!(desk.exec("cc", &["source.c", "-o", name], "").status, 0);
}

fn write_executable(desk: &Desk, name: &str, content: &str) {
    // If this process held the file open for writing, a child that it forks could make it busy.
    let script = "printf %s \"$1\" > \"$0\" && chmod +x \"$0\"";
    assert_eq!(desk.exec("sh", &["-c", script, name, content], "").status, 0);
}

/// Builds one of the judge's examples as a user would. They are linked here, so the package has them.
fn build_example(desk: &Desk, name: &str, edition: &str) {
    let source = format!("{}/tests/programs/{name}.rs", env!("CARGO_MANIFEST_DIR"));
    let reply = desk.exec("rustc", &["-O", "--edition", edition, &source], "");
    assert_eq!(reply.status, 0, "{reply:?}");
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
fn memory_is_the_peak_of_the_program_itself() {
    let desk = Desk::new();
    let source = "#include <stdio.h>\nvolatile char block[1 << 30];\n\
                  int main(int count, char **words) { for (int i = 0; count > 1 && i < 8 << 20; i += 512) block[i] = 1; puts(\"0\"); }";
    build_c(&desk, "touch", source);

    // The judge holds over 10 MB of tests, and the program a gigabyte of address space.
    let small = judge(&desk, &["--exhaustive"], &["./touch"]);
    assert!(small["verdict"] == "WA" && small["max_kb"].as_u64() < Some(2048), "{small}");
    desk.write("huge", desk.run("gen --size 1000", "").out);
    let unread = judge(&desk, &["--tests=huge"], &["./touch"]);
    assert!(unread["max_kb"].as_u64() < Some(3072), "{}", unread["max_kb"]);
    let large = judge(&desk, &["--memory-limit=4096"], &["./touch", "8 MB"]);
    assert!(large["verdict"] == "MLE" && large["max_kb"].as_u64() > Some(8192), "{large}");
    assert!(text(&large["hint"]).contains("--memory-limit"));
}

#[test]
fn the_replay_line_runs_the_failing_test() {
    let desk = Desk::new();
    let report = judge(&desk, &[], &["sh", "-c", "cat; echo \"$0\"", "it's $HOME; *"]);
    let replayed = desk.exec("sh", &["-c", report["replay"].as_str().unwrap()], "");
    assert_eq!(replayed.out, "1\n0\nit's $HOME; *\n");
    assert_eq!(report["output"], replayed.out);
}

#[test]
fn an_option_of_the_judge_after_the_program_is_refused_unless_the_program_is_set_apart() {
    let stray = Desk::new().run("judge true --tests mine", "");
    assert!(stray.status == 2 && stray.err.contains("--tests follows the program"), "{stray:?}");
    for line in ["judge -- true --tests mine", "judge true --verbose", "judge true tests"] {
        assert_eq!(Desk::new().run(line, "").status, 1, "{line}");
    }
}

#[test]
fn children_end_with_the_program() {
    let desk = Desk::new();
    // The kernel cuts a process's name at 15 bytes, here in the middle of a letter.
    write_executable(&desk, "моёрешение", "#!/bin/sh\necho $$ >> pids; echo; sleep 1000");
    let script = "sleep 1000 & echo $! >> pids; (setsid ./моёрешение &) | read up; echo 0";
    assert_eq!(judge(&desk, &[], &["sh", "-c", script])["tests"], 2);
    assert!(eventually(|| have_ended(&desk.read("pids"))));
}

#[test]
fn children_end_on_ctrl_c() {
    let desk = Desk::new();
    desk.write("pids", "");
    let script = "trap '' INT; setsid sleep 1000 & echo $! >> pids; echo $$ >> pids; wait";
    // Tests that a script runs in the background ignore SIGINT, and the judge would inherit that.
    let mut command = Command::new("env");
    command.args(["--default-signal=INT", SHTIRLITS]);
    command.args(["judge", "--time-limit=500", "--memory-limit=65536", "--", "sh", "-c", script]);
    let mut judge = command.current_dir(desk.0.path()).process_group(0).spawn().unwrap();
    assert!(eventually(|| desk.read("pids").lines().count() == 2));
    desk.exec("bash", &["-c", &format!("kill -INT -- -{}", judge.id())], "");
    assert!(!judge.wait().unwrap().success());
    assert!(eventually(|| have_ended(&desk.read("pids"))));
}

#[test]
fn an_inherited_ignored_sigchld_does_no_harm() {
    let script = "trap '' CHLD; exec $SHTIRLITS judge --time-limit 60 --format json -- echo 0";
    assert_eq!(Desk::new().exec("bash", &["-c", script], "").json()["verdict"], "WA");
}

#[test]
fn standard_input_is_a_file_here_and_in_the_replay() {
    let desk = Desk::new();
    let script = "test -f /dev/stdin && wc -c < /dev/stdin";
    let report = judge(&desk, &[], &["sh", "-c", script]);
    assert_eq!((&report["tests"], &report["output"]), (&2.into(), &"4\n".into()));
    assert_eq!(desk.exec("sh", &["-c", report["replay"].as_str().unwrap()], "").out, "4\n");
}

#[test]
fn a_program_that_never_reads_is_told_so() {
    let reason = |script| {
        let report = judge(&Desk::new(), &[], &["sh", "-c", script]);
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
fn files_are_blamed_only_on_evidence() {
    let desk = Desk::new();
    build_c(
        &desk,
        "deep",
        "int down(int n) { return down(n + 1) + 1; } int main() { return down(0); }",
    );
    build_c(
        &desk,
        "opens",
        "#include <stdio.h>\nint main() { return getc(fopen(\"input.txt\", \"r\")); }",
    );
    let blames_files = |options: &[&str], command: &[&str]| {
        let reply = run_judge(&desk, options, command);
        assert!(reply.out.contains("never read its standard input"), "{reply:?}");
        (reply.out + &reply.err).contains("ONLINE_JUDGE")
    };
    assert!(blames_files(&[], &["./opens"]) && blames_files(&[], &["cat", "input.txt"]));
    assert!(!blames_files(&[], &["./deep"]) && !blames_files(&[], &["sh", "absent.sh"]));
    assert!(!blames_files(&[], &["echo", "ten"]));

    write_executable(&desk, "java", "#!/bin/sh\nwhile :; do :; done # input.txt");
    assert!(!blames_files(&["--time-limit=0.05"], &["./java"]));
    let hint = judge(&desk, &["--time-limit=0.05"], &["./java"])["hint"].clone();
    assert!(text(&hint).contains("just to start") && text(&hint).contains("--time-limit"));
}

#[test]
fn a_command_that_does_not_start_gets_a_hint() {
    let desk = Desk::new();
    for name in ["a.cpp", "a.py", "a.out", "Main.class", "Main.java", "a.jar", "a b;.c"] {
        desk.write(name, "");
    }
    write_executable(&desk, "dos", "#!/bin/sh\r\n");
    for (command, hint) in [
        ("a.cpp", "c++ -O2 a.cpp"),
        ("a b;.c", "cc -O2 'a b;.c'"),
        ("./a.py", "python3 ./a.py"),
        ("a.out", "is named ./a.out"),
        ("./a.out", "chmod +x ./a.out"),
        ("./dos", "ends in CR"),
        ("sh a.sh", "leave out the quotes"),
        ("Main.class", "java -cp . Main"),
        ("./Main", "java -cp . Main"),
        ("Main.java", "javac Main.java"),
        ("a.jar", "java -jar a.jar"),
    ] {
        let reply = desk.exec(SHTIRLITS, &["judge", command], "");
        assert!(
            reply.status == 2 && reply.err.contains(hint) && !reply.err.contains("os error"),
            "{reply:?}"
        );
    }
    assert!(!desk.exec(SHTIRLITS, &["judge", "./absent program"], "").err.contains("hint"));

    write_executable(&desk, "Main.class", "not-a-program");
    write_executable(&desk, "java", "#!/bin/sh\nexit 1");
    for command in [&["./Main.class"][..], &["./java", "Main.class"]] {
        assert!(run_judge(&desk, &[], command).err.contains("java -cp . Main"), "{command:?}");
    }
}

#[test]
fn the_hint_on_memory_fits_its_cause() {
    let desk = Desk::new();
    let fill =
        "volatile char b[5 << 20]; int main() { for (int i = 0; i < 5 << 20; i += 512) b[i] = 1;";
    build_c(&desk, "crashes", &format!("{fill} return *(volatile int *)0; }}"));
    build_c(&desk, "marked", &format!("{fill} }} void __asan_init(void) {{}}"));
    for (name, cause) in [("./crashes", "recursion"), ("./marked", "sanitizer")] {
        let hint = run_judge(&desk, &["--memory-limit=4096"], &[name]).err;
        assert!(hint.contains(cause) && !hint.contains("interpreter"), "{hint}");
    }
    let shell = run_judge(&desk, &["--memory-limit=1"], &["bash", "-c", "true"]);
    assert!(shell.err.contains("interpreter"));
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
fn children_that_nobody_waits_for_are_counted() {
    // Its arguments are how many children work one after another, and for how many milliseconds.
    let source = "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
        #include <unistd.h>\n#include <sys/wait.h>\n\
        int main(int count, char **words) { signal(SIGCHLD, SIG_IGN);\n\
        for (int child = 0; child < atoi(words[1]); child++, wait(0)) if (!fork()) {\n\
        while (clock() < CLOCKS_PER_SEC / 1000 * atoi(words[2])); _exit(0); } puts(\"0\"); }";
    let desk = Desk::new();
    build_c(&desk, "hides", source);
    desk.write("one", "1\n0\n");
    let verdict = |children, millis| {
        judge(&desk, &["--tests=one", "--time-limit=0.25"], &["./hides", children, millis])["verdict"].clone()
    };
    assert_eq!(
        [verdict("1", "600"), verdict("600", "3"), verdict("1", "50")],
        ["TLE", "TLE", "AC"]
    );
}

#[test]
fn memory_is_watched_after_the_main_thread_has_ended() {
    let source = "#include <pthread.h>\n#include <unistd.h>\nvolatile char block[32 << 20];\n\
        void *fill(void *none) { usleep(100000); for (int i = 0; i < 32 << 20; i += 512) block[i] = 1;\n\
        sleep(20); creat(\"unstopped\", 0600); return 0; }\n\
        int main() { pthread_t thread; pthread_create(&thread, 0, fill, 0); pthread_exit(0); }";
    let desk = Desk::new();
    build_c(&desk, "orphan", &format!("#include <fcntl.h>\n{source}"));
    assert_eq!(judge(&desk, &["--memory-limit=8192"], &["./orphan"])["verdict"], "MLE");
    assert!(!desk.0.path().join("unstopped").exists());
}

#[test]
fn a_rust_panic_is_a_runtime_error_whatever_the_environment_asks_for() {
    let desk = Desk::new();
    desk.write("panics.rs", "fn main() { panic!(\"the cause\") }");
    assert_eq!(desk.exec("rustc", &["panics.rs"], "").status, 0);
    let command = ["RUST_BACKTRACE=1", SHTIRLITS, "judge", "--format=json", "./panics"];
    let report = desk.exec("env", &command, "").json();
    assert!(report["verdict"] == "RE" && text(&report["stderr"]).contains("the cause"), "{report}");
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

#[test]
fn jobs_run_at_once_and_every_failure_among_them_counts() {
    // The first two runs wait for each other, and the one that comes second is wrong.
    let meet = "if mkdir first; then until [ -d second ]; do sleep 0.01; done; \
                elif mkdir second; then echo 7; fi";
    let report = judge_script(&["--jobs=2"], &format!("{READ}; {meet}; {ANSWER}"));
    assert!(report["verdict"] == "PE" && report["repeated"] == false, "{report}");
    assert!(text(&report["reason"]).contains("a file that the jobs share"), "{report}");

    let [one, three] = ["--jobs=1", "--jobs=3"].map(|jobs| judge_script(&[jobs], "echo 0"));
    assert!(one["tests"] == 2 && three["tests"] == 2 && one["input"] == three["input"]);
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
fn a_right_program_may_keep_a_file_of_its_own() {
    // It holds the file for so long that any two runs at once would meet there.
    let keep = "echo $$ > scratch; sleep 0.05; [ \"$(cat scratch)\" = $$ ] || echo >> met";
    let desk = Desk::new();
    desk.write("small", SMALL);
    let script = format!("{READ}; {keep}; {ANSWER}");
    assert_eq!(judge(&desk, &["--tests=small"], &["sh", "-c", &script])["verdict"], "AC");
    assert!(!desk.0.path().join("met").exists());
}

#[test]
fn armies_for_a_puzzle_with_no_solution_bring_its_core() {
    let reply = run_judge(&Desk::new(), &[], &["echo", "0"]);
    assert!(reply.out.contains("because:\n    No armies from 0 to 9 fit this clue"), "{reply:?}");
}
