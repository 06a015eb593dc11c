//! Endless inputs, closed pipes, full disks and odd output files.

use std::io::Write;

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
        // The second limit is on CPU time, which does not grow on a busy machine.
        let script = format!("ulimit -v 200000 -t 20; ({input}) | $SHTIRLITS solve");
        let reply = shell(&Desk::new(), &script);
        assert!(
            reply.status == 2 && reply.out.is_empty() && reply.err.contains(cause),
            "{input}: {reply:?}"
        );
    }
    assert_eq!(shell(&Desk::new(), "ulimit -v 200000; $SHTIRLITS check - /dev/zero").status, 2);
}

#[test]
fn endless_tests_and_baselines_are_refused_in_little_memory() {
    for (script, limit) in [
        ("yes '1x1 0' | $SHTIRLITS judge --tests - true", "at most 2,000,000 puzzles"),
        ("yes '1x1 0' | $SHTIRLITS compare -", "at most 2,000,000 puzzles"),
        ("yes ' ' | $SHTIRLITS compare --baseline -", "over 256 MB"),
    ] {
        let reply = shell(&Desk::new(), &format!("ulimit -v 100000 -t 60; {script}"));
        assert!(reply.status == 2 && reply.err.contains(limit), "{script}: {reply:?}");
    }
}

#[test]
fn any_command_that_is_refused_memory_gives_up() {
    let desk = Desk::new();
    shell(
        &desk,
        "$SHTIRLITS gen --size 5x2000 > strip; $SHTIRLITS gen --size 2500 --max-army 0 | $SHTIRLITS solve -o flat.png",
    );
    desk.write("huge", "4096\n0 0");
    assert_eq!(shell(&desk, "ulimit -d 8000; $SHTIRLITS solve huge").status, 3);
    for command in ["count strip", "gen --picture flat.png", "gen --size 4096"] {
        let reply = shell(&desk, &format!("ulimit -d 8000; $SHTIRLITS {command}"));
        assert!(
            reply.status == 3 && reply.err.contains("too little memory"),
            "{command}: {reply:?}"
        );
    }
}

#[test]
fn a_batch_streams_in_constant_memory() {
    // The puzzles would take over 40 MB if they were kept.
    let script = "ulimit -d 20000; $SHTIRLITS gen --size 3 --count 600000 | $SHTIRLITS solve --batch | wc -l";
    assert_eq!(shell(&Desk::new(), script).out.trim(), "2400000");
}

#[test]
fn too_little_memory_is_a_reason_to_give_up() {
    let desk = Desk::new();
    shell(&desk, "$SHTIRLITS gen --size 1000 --family terraces > in");
    for (limit, command) in (3500..6000).step_by(250).zip(["solve", "explain"].iter().cycle()) {
        let reply = shell(&desk, &format!("ulimit -d {limit}; $SHTIRLITS {command} in"));
        assert!(
            reply.status == 3 && reply.err.contains("too little memory"),
            "{limit} KB: {reply:?}"
        );
    }
}

#[test]
fn many_threads_need_no_more_memory_than_they_use() {
    let script = "$SHTIRLITS gen --size 400 > in; $SHTIRLITS solve in > out
        for limit in $(seq 200000 25000 500000); do
            (ulimit -v $limit; $SHTIRLITS solve in --threads 16) | cmp - out || exit
        done";
    let reply = shell(&Desk::new(), script);
    assert_eq!(reply.status, 0, "{reply:?}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let script = "set -o pipefail; $SHTIRLITS gen --size 3 --count 999999999999 | $SHTIRLITS solve --batch | head -1";
    let reply = shell(&Desk::new(), script);
    assert_eq!((reply.status, &*reply.err, reply.out.lines().count()), (0, "", 1));
}

#[test]
fn a_report_that_nobody_reads_passes_no_wrong_answer() {
    let script =
        "cat > in; echo NO SOLUTION > out; $SHTIRLITS solve in > answer; exec 3> >(:); wait $!
        $SHTIRLITS check in out answer /dev/stdout >&3";
    assert_eq!(shell(&Desk::new(), script).status, 3);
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
    // The system kills the search after a second of CPU time, so what is not yet written is lost.
    let script = "(echo 1; echo 0; $SHTIRLITS gen --size 9) > in
        ulimit -t 1; $SHTIRLITS solve in --batch --strategy naive";
    assert_eq!(shell(&Desk::new(), script).out, "0\n\n");
}

/// Root is above the limits and permissions that these tests are about, so it runs them as nobody.
fn shell_as_a_user(desk: &Desk, script: &str) -> Reply {
    desk.write("script", script);
    let step_down = "chmod 777 .; cp $SHTIRLITS shtirlits; export SHTIRLITS=./shtirlits
        [ $UID = 0 ] && exec setpriv --reuid 65534 --regid 65534 --clear-groups bash script; bash script";
    shell(desk, step_down)
}

#[test]
fn where_no_thread_starts_the_calling_one_does_the_work() {
    let script = "set -e; $SHTIRLITS gen --size 300 > in; $SHTIRLITS solve in > out
        alone() { prlimit --nproc=1 $SHTIRLITS \"$@\"; }
        for threads in '' --threads=1 --threads=4; do alone solve in $threads | cmp - out; done
        echo NO SOLUTION | alone check in - 2> /dev/null || echo $?
        alone explain in | head -1
        verdict() { alone compare - --time-limit 600 --format csv \"$@\" | tail -1 | cut -d, -f3; }
        verdict --strategy tiled < in
        echo 020/202/032 | verdict --strategy parallel";
    let reply = shell_as_a_user(&Desk::new(), script);
    assert_eq!(reply.out, "1\nThe puzzle has a solution.\nsolved\nno-solution\n", "{reply:?}");
    assert!(reply.err.contains("does not start 4 threads"), "{reply:?}");
}

#[test]
fn a_file_that_cannot_be_replaced_in_one_step_is_left_whole_before_any_work() {
    let desk = Desk::new();
    shell(&desk, "mkdir closed; echo old > closed/out; chmod 666 closed/out; chmod 555 closed");
    // Only for root is this another user's file.
    shell(
        &desk,
        "[ $UID = 0 ] && mkdir -m 1777 sticky && echo old > sticky/out && chmod 666 sticky/out",
    );
    let script =
        "for out in */out; do $SHTIRLITS solve absent -o $out 2>&1; echo $? $(cat $out); done";
    let reply = shell_as_a_user(&desk, script);
    shell(&desk, "chmod 777 closed");
    let lines = Vec::from_iter(reply.out.lines());
    assert!(!lines.is_empty(), "{reply:?}");
    for told in lines.chunks(2) {
        assert!(told[0].ends_with("use > in place of -o") && told[1] == "2 old", "{reply:?}");
    }
}

#[test]
fn an_output_file_keeps_its_owner() {
    let desk = Desk::new();
    if shell(&desk, "touch out; chown 1234:5678 out").status != 0 {
        // The test runner would hide the output of `eprintln!`.
        let notice = "SKIPPED an_output_file_keeps_its_owner: only root can give a file away\n";
        return std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    assert_eq!(shell(&desk, "$SHTIRLITS solve -o out; stat -c %u:%g out").out, "1234:5678\n");
    assert_eq!(desk.read("out").len(), 18);
}
