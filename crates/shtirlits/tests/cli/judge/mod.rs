//! `judge`, and the ways in which its tests make and judge a program.

mod hints;
mod own_tests;
mod processes;
mod reports;
mod several;
mod verdicts;

use serde_json::Value;

use crate::{Desk, Reply, SHTIRLITS};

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
