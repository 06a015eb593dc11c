//! `compare --program` and `--sat-solver`, with shell scripts for rivals.

use crate::waiting::{eventually, have_ended};
use crate::{Desk, Reply, SAMPLE, SHTIRLITS};

/// Races the script alone with `peel`, and returns its verdict too.
fn race(desk: &Desk, option: &str, script: &str, puzzle: &str, limit: &str) -> (String, Reply) {
    desk.write("rival.sh", script);
    let arguments = ["compare", "-", "--strategy=peel", "--format=json", "--time-limit", limit];
    let reply =
        desk.exec(SHTIRLITS, &[&arguments[..], &[option, "it=sh 'rival.sh'"]].concat(), puzzle);
    let record = &reply.json()[1];
    assert!(record["strategy"] == "it" && record["nodes"].is_null(), "{reply:?}");
    (record["verdict"].as_str().unwrap().into(), reply)
}

#[test]
fn a_program_is_checked_on_every_run() {
    for (script, verdict, message) in [
        ("$SHTIRLITS solve", "solved", ""),
        ("echo NO SOLUTION", "wrong", "but armies fit"),
        ("echo 0 0 0 0 0 0 0 0 0", "wrong", "row 1, column 1"),
        ("echo hello", "wrong", "no answer"),
        ("yes", "wrong", "too long"),
        (
            "mkdir once 2> /dev/null && $SHTIRLITS solve || echo NO SOLUTION",
            "wrong",
            "but armies fit",
        ),
        (
            "$SHTIRLITS solve; echo the cause >&2; echo more >&2; exit 10",
            "crashed",
            "status: 10, and said:\n    the cause\n    more",
        ),
        ("kill -SEGV $$", "crashed", "SIGSEGV"),
    ] {
        let (found, reply) = race(&Desk::new(), "--program", script, SAMPLE, "60");
        assert_eq!((&*found, reply.status), (verdict, i32::from(verdict != "solved")), "{script}");
        assert!(reply.err.contains(message), "{script}: {reply:?}");
    }
}

#[test]
fn a_sat_solver_gets_the_clauses_and_its_model_is_checked() {
    // In the puzzle `1 0`, variable 15 puts the right army above 0.
    let has_clauses = "grep -q '^p cnf 27 ' \"$1\" && echo \"$1\" > path";
    for (answer, verdict) in [
        ("echo s SATISFIABLE; echo v 1 15 0; exit 10", "solved"),
        ("echo s SATISFIABLE; echo v 1 0; exit 10", "wrong"),
        ("echo s UNSATISFIABLE; exit 20", "wrong"),
        ("echo s NONSENSE", "wrong"),
        ("echo \"s SATISFIABLE: $1\"; echo s SATISFIABLE; echo v 1 15 0", "solved"),
        ("echo c UNKNOWN", "no-answer"),
        ("true", "no-answer"),
        ("echo s INDETERMINATE", "no-answer"),
        ("echo s INDETERMINATE; exit 15", "no-answer"),
        ("echo SATISFIABLE; exit 10", "unconfirmed"),
        ("echo s UNKNOWN", "no-answer"),
        ("exit 1", "crashed"),
    ] {
        let (desk, script) = (Desk::new(), format!("{has_clauses}; {answer}"));
        assert_eq!(race(&desk, "--sat-solver", &script, "1 2\n1 0", "60").0, verdict, "{answer}");
        assert!(!std::path::Path::new(desk.read("path").trim()).exists());
    }
}

#[test]
fn a_sat_solver_that_ends_early_is_not_out_of_time_and_is_quoted() {
    let script = "echo c banner; echo sat; echo 1 15 0";
    let (verdict, reply) = race(&Desk::new(), "--sat-solver", script, "1 2\n1 0", "60");
    assert_eq!(verdict, "no-answer");
    assert!(reply.err.ends_with("and printed:\n    sat\n    1 15 0\n"), "{reply:?}");
}

#[test]
fn a_signal_that_is_ignored_does_not_stop_the_race() {
    // It signals the race, and its own parent, which is the race's supervisor.
    let rival = "kill -INT $(cat pid) $PPID; kill -HUP $(cat pid) $PPID; sleep 0.05; echo 0";
    let script = "echo $$ > pid; trap '' INT HUP
        exec $SHTIRLITS compare 0 --strategy peel --time-limit 60 --program 'it=sh rival.sh' --format json";
    let desk = Desk::new();
    desk.write("rival.sh", rival);
    let reply = desk.exec("sh", &["-c", script], "");
    assert!(reply.status == 0 && reply.json()[1]["verdict"] == "solved", "{reply:?}");
}

#[test]
fn one_that_hangs_is_cut_off_and_leaves_no_process() {
    for option in ["--program", "--sat-solver"] {
        let desk = Desk::new();
        let script = "setsid sleep 600 & echo $! > child; sleep 600";
        desk.write("child", "");
        // On a busy machine it may be cut off before it has started its child. Then it gets longer.
        let has_started_its_child = |limit| {
            let (verdict, reply) = race(&desk, option, script, SAMPLE, limit);
            assert_eq!((&*verdict, reply.status), ("time-limit", 0));
            !desk.read("child").is_empty()
        };
        assert!(["1", "8", "64"].into_iter().any(has_started_its_child));
        assert!(eventually(|| have_ended(&desk.read("child"))));
    }
}

#[test]
fn one_that_hangs_on_every_third_run_does_not_pass() {
    let script = "echo >> runs; [ $(($(wc -l < runs) % 3)) = 0 ] && sleep 600; $SHTIRLITS solve";
    assert_eq!(race(&Desk::new(), "--program", script, SAMPLE, "1").0, "time-limit");
}

#[test]
fn one_that_has_begun_to_hang_fails_the_gate() {
    let desk = Desk::new();
    let race = "compare --count 1 --strategy peel --program it=sh\trival.sh";
    desk.write("rival.sh", "$SHTIRLITS solve");
    let mut records = desk.run(&format!("{race} --time-limit 60 --format json"), "").json();
    records[1]["samples"] = serde_json::json!([0.08]);
    desk.write("old.json", records.to_string());
    desk.write("rival.sh", "sleep 600");
    let reply = desk.run(&format!("{race} --baseline old.json"), "");
    let reason = "it took 80.0 ms before, and now does not finish even in 800 ms";
    assert!(reply.status == 1 && reply.err.contains(reason), "{reply:?}");
}

#[test]
fn a_denial_of_a_generated_puzzle_is_wrong_however_hard_that_is() {
    let line = "compare --size 1000 --family peaks --count 1 --strategy peel --time-limit 1";
    let reply = Desk::new().run(&format!("{line} --program no=echo\tNO\tSOLUTION"), "");
    assert!(reply.status == 1 && reply.err.contains("no is wrong"), "{reply:?}");
}

#[test]
fn ctrl_c_prints_what_is_done_and_replaces_no_file() {
    // It interrupts the race at the first puzzle of the second size.
    let rival = "read size; [ $size = 2 ] && kill -INT $(cat pid) && sleep 600; echo 0";
    let script = "echo $$ > pid; exec env --default-signal=INT $SHTIRLITS compare --size 1,2 --count 1 \
        --strategy peel --time-limit 100 --program 'it=sh rival.sh' \"$@\"";
    let desk = Desk::new();
    desk.write("rival.sh", rival);
    let interrupted = |options: &[&str]| {
        let reply = desk.exec("sh", &[&["-c", script, "sh"], options].concat(), "");
        assert!(reply.status == -1 && reply.err.contains("partial"), "{reply:?}");
        reply
    };
    assert!(
        interrupted(&[]).out.contains("PARTIAL")
            && interrupted(&["--format=html"]).out.contains("PARTIAL")
    );
    let records = interrupted(&["--format=json"]).json();
    assert!(records.as_array().unwrap().len() == 2 && records[0]["partial"] == true, "{records}");
    desk.write("race.csv", "precious");
    interrupted(&["-o", "race.csv"]);
    assert_eq!(
        (&*desk.read("race.csv"), desk.read("race.partial.csv").lines().count()),
        ("precious", 3)
    );
}

#[test]
fn wide_characters_keep_the_columns() {
    let line = "compare --count 1 --strategy peel --program 解く解く解く=false";
    let table = Desk::new().run(line, "").out;
    assert!(
        table.contains("\npeel          1/1") && table.contains("\n解く解く解く  0/1"),
        "{table}"
    );
}

#[test]
fn names_stay_text_and_process_times_are_marked() {
    let desk = Desk::new();
    desk.write("<b>x", SAMPLE);
    let rival = "<i>y|=sh -c '\"$SHTIRLITS\" solve'";
    let report = |format| {
        let arguments = ["<b>x", "--strategy=peel", "--time-limit=60", "--program", rival];
        desk.exec(SHTIRLITS, &[&["compare", "--format", format], &arguments[..]].concat(), "").out
    };
    let page = report("html");
    assert!(page.contains("&lt;b&gt;x") && page.contains("&lt;i&gt;y"));
    assert!(!page.contains("<b>") && !page.contains("<i>") && !page.contains("src="));
    assert!(report("markdown").contains("| \\<i\\>y\\| | 1/1 |"));
    assert!(report("csv").ends_with(",\n"));
    let table = report("table");
    assert!(table.lines().map(|line| line.matches('†').count()).take(3).eq([0, 0, 2]), "{table}");
}

#[test]
fn a_rival_that_cannot_race_is_refused_with_the_cause() {
    for (options, cause) in [
        ("--program a=true --max-army 8", "holds no cap"),
        ("--program ./solution", "NAME=COMMAND"),
        ("--sat-solver a=", "NAME=COMMAND"),
        ("--program a='b", "inside a quote"),
        ("--program peel=true", "two entrants"),
        ("--program a=true --sat-solver a=true", "two entrants"),
        ("--program a=./absent", "cannot start ./absent"),
    ] {
        let reply = Desk::new().run(&format!("compare --strategy peel {options}"), "");
        assert!(
            reply.status == 2 && reply.out.is_empty() && reply.err.contains(cause),
            "{reply:?}"
        );
    }
}
