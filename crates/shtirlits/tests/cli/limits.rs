//! Endless inputs, closed pipes, full disks and odd output files.

use std::time::{Duration, Instant};

use crate::{Desk, Reply, SAMPLE};

fn shell(desk: &Desk, script: &str) -> Reply {
    desk.exec("bash", &["-c", script], SAMPLE)
}

#[test]
fn oversized_and_endless_inputs_are_refused_in_little_memory() {
    let inputs = [
        ("echo 4294967297", "expected 1 to 16777216 cells"),
        ("yes 1 | tr -d '\\n'", "a number of over 18 digits"),
        ("yes Title", "over 16777216 characters"),
        ("yes Title | tr -d '\\n'", "over 16777216 characters"),
        ("echo 1; echo 0; yes '#'", "over 16777216 characters"),
        ("yes ''", "over 16777216 characters"),
        ("echo 4096; yes 0", "more numbers"),
        ("echo 4096 4096; yes 0 | tr '\\n' ' '", "too many clues"),
        ("yes '[' | tr -d '\\n'", "column 3: found \"[\""),
        ("echo '['; yes '[0,0,0,0],'", "expected 1 to 16777216 cells"),
        ("echo '[['; yes 0,", "expected 1 to 16777216 cells"),
        ("yes 0 0 0", "expected 1 to 16777216 cells"),
        ("yes 0 | tr '\\n' ' '", "expected 1 to 16777216 cells"),
        ("yes 00 | tr '\\n' /", "expected 1 to 16777216 cells"),
        ("cat /dev/zero", "a NUL byte"),
    ];
    for (input, cause) in inputs {
        let start = Instant::now();
        let reply = shell(&Desk::new(), &format!("ulimit -v 200000; ({input}) | $SHTIRLITS solve"));
        assert!(
            reply.status == 2 && reply.out.is_empty() && reply.err.contains(cause),
            "{input}: {reply:?}"
        );
        assert!(start.elapsed() < Duration::from_secs(20), "{input}");
    }
    assert_eq!(shell(&Desk::new(), "ulimit -v 200000; $SHTIRLITS check - /dev/zero").status, 2);
}

#[test]
fn a_batch_streams_in_constant_memory() {
    // The puzzles would take over 40 MB if they were kept.
    let script = "ulimit -d 20000; $SHTIRLITS gen --size 3 --count 600000 | $SHTIRLITS solve --batch | wc -l";
    assert_eq!(shell(&Desk::new(), script).out.trim(), "2400000");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let script = "set -o pipefail; $SHTIRLITS gen --size 3 --count 999999999999 | $SHTIRLITS solve --batch | head -1";
    let reply = shell(&Desk::new(), script);
    assert_eq!((reply.status, &*reply.err, reply.out.lines().count()), (0, "", 1));
}

#[test]
fn a_full_disk_is_an_error() {
    let commands = [
        "solve",
        "count",
        "explain",
        "cnf",
        "gen --size 3",
        "compare - --strategy peel",
        "completions zsh",
        "--help",
    ];
    for command in commands
        .map(|command| format!("{command} > /dev/full"))
        .into_iter()
        .chain(["solve -o /dev/full".into()])
    {
        let reply = shell(&Desk::new(), &format!("$SHTIRLITS {command}"));
        assert!(reply.status == 2 && reply.err.contains("No space left"), "{command}: {reply:?}");
    }
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("out", "precious");
    let reply = shell(
        &desk,
        "trap '' XFSZ; $SHTIRLITS gen --size 99 | (ulimit -f 1; $SHTIRLITS solve -o out)",
    );
    assert_eq!((reply.status, &*desk.read("out")), (2, "precious"));
}

#[test]
fn an_output_file_keeps_its_links_and_permissions() {
    let script = "touch real; chmod 640 real; ln -s real link; $SHTIRLITS solve -o link; stat -c '%a %s' real; readlink link";
    assert_eq!(shell(&Desk::new(), script).out, "640 18\nreal\n");
}

#[test]
fn an_output_name_leads_to_the_right_file() {
    let desk = Desk::new();
    desk.write("log", "precious\n");
    for output in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        shell(&desk, &format!("echo 1 0 | $SHTIRLITS solve -o {output}"));
    }
    assert_eq!(desk.read("log"), "precious\n9\n9\n9\n");

    shell(&desk, "ln -s two one; ln -s three two; echo 1 0 | $SHTIRLITS solve -o one");
    assert_eq!(desk.read("three"), "9\n");
    for output in ["absent/", "absent/file", "."] {
        assert_eq!(shell(&desk, &format!("$SHTIRLITS solve -o {output}")).status, 2);
    }
}

#[test]
fn an_answer_does_not_wait_behind_a_long_search() {
    let script = "(echo 1; echo 0; $SHTIRLITS gen --size 9) > in; timeout 2 $SHTIRLITS solve in --batch --strategy naive";
    assert_eq!(shell(&Desk::new(), script).out, "0\n\n");
}
