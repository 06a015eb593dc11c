//! How `judge` runs, measures and ends the processes of a program.

use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::Value;

use super::{ANSWER, READ, SMALL, build_c, judge, judge_script, text, write_executable};
use crate::waiting::{eventually, have_ended};
use crate::{Desk, SHTIRLITS};

#[test]
fn memory_is_the_peak_of_the_program_itself() {
    let desk = Desk::new();
    let source = "#include <stdio.h>\nvolatile char block[1 << 30];\n\
                  int main(int count, char **words) { for (int i = 0; count > 1 && i < 8 << 20; i += 512) block[i] = 1; puts(\"0\"); }";
    build_c(&desk, "touch", source);

    // The code that starts a program counts too. In an unoptimised build that can be 3 MB.
    let is_small = |report: &Value| report["max_kb"].as_u64().unwrap() < 6144;

    // The judge holds over 10 MB of tests, and the program a gigabyte of address space.
    let small = judge(&desk, &["--exhaustive"], &["./touch"]);
    assert!(small["verdict"] == "WA" && is_small(&small), "{small}");
    desk.write("8 MB", "2000\n".to_owned() + &"4 ".repeat(2000 * 2000));
    let unread = judge(&desk, &["--tests=8 MB"], &["./touch"]);
    assert!(is_small(&unread), "{}", unread["max_kb"]);
    let large = judge(&desk, &["--memory-limit=4096"], &["./touch", "8 MB"]);
    assert!(large["verdict"] == "MLE" && large["max_kb"].as_u64() > Some(8192), "{large}");
    assert!(text(&large["hint"]).contains("--memory-limit"));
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
    assert_eq!(desk.exec("sh", &["-c", text(&report["replay"])], "").out, "4\n");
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
fn a_right_program_may_keep_a_file_of_its_own() {
    // It holds the file for so long that any two runs at once would meet there.
    let keep = "echo $$ > scratch; sleep 0.05; [ \"$(cat scratch)\" = $$ ] || echo >> met";
    let desk = Desk::new();
    desk.write("small", SMALL);
    let script = format!("{READ}; {keep}; {ANSWER}");
    assert_eq!(judge(&desk, &["--tests=small"], &["sh", "-c", &script])["verdict"], "AC");
    assert!(!desk.0.path().join("met").exists());
}
