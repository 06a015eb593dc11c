//! `judge --program`, which gives each of several programs a row.

use super::{ANSWER, READ, ROOMY, SMALL};
use crate::{Desk, Reply, SHTIRLITS};

fn judge_all(programs: &[&str], options: &[&str]) -> Reply {
    let desk = Desk::new();
    desk.write("small", SMALL);
    desk.write("right.sh", format!("{READ}; {ANSWER}"));
    let programs = programs.iter().flat_map(|program| ["--program", program]);
    let mut arguments = vec!["judge", "--tests=small"];
    arguments.extend(ROOMY.into_iter().chain(programs).chain(options.iter().copied()));
    desk.exec(SHTIRLITS, &arguments, "")
}

const CLASS: [&str; 4] = ["zero=echo 0", "absent=./absent", "+right=sh right.sh", "silent=true"];

#[test]
fn each_gets_a_row_in_its_order_and_one_that_cannot_start_stops_nobody() {
    let reply = judge_all(&CLASS, &[]);
    let rows: Vec<Vec<&str>> =
        reply.out.lines().skip(1).map(|row| row.split_whitespace().take(4).collect()).collect();
    let expected = [
        ["zero", "WA", "1/2", "1"],
        ["absent", "NOT-RUN", "0/0", "-"],
        ["+right", "AC", "6/6", "-"],
        ["silent", "PE", "0/1", "0"],
    ];
    assert!(reply.status == 1 && rows == expected, "{reply:?}");
    assert!(reply.err.contains("absent: cannot start ./absent"), "{reply:?}");
}

#[test]
fn the_rows_come_as_json_and_as_csv_too() {
    let rows = judge_all(&CLASS, &["--format=json", "--keep-going"]).json();
    assert!(rows[0]["passed"] == 3 && rows[0]["tests"] == 6 && rows[0]["puzzle"] == "1", "{rows}");
    assert!(rows[2]["program"] == "+right" && rows[2]["max_kb"].as_u64() > Some(0), "{rows}");
    let csv = judge_all(&CLASS, &["--format=csv"]).out;
    assert!(csv.starts_with(
        "program,verdict,passed,tests,puzzle,max_seconds,max_kb,reason\nzero,WA,1,2,1,"
    ));
    assert!(csv.contains("\n'+right,AC,6,6,,"), "{csv}");
    assert!(judge_all(&[], &["--format=csv", "sh", "right.sh"]).out.contains("\nsh right.sh,AC,"));
}

#[test]
fn the_status_is_0_only_if_all_pass() {
    assert_eq!(judge_all(&["a=sh right.sh", "b=sh right.sh"], &[]).status, 0);
    assert_eq!(judge_all(&["a=sh right.sh", "b=./absent"], &[]).status, 1);
    assert_eq!(judge_all(&["a=true", "a=true"], &[]).status, 2);
    assert_eq!(judge_all(&["a=true"], &["true"]).status, 2);
}
