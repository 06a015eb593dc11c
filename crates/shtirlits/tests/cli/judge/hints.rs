//! The hints of `judge`, which are given only on evidence.

use super::{build_c, judge, run_judge, text, write_executable};
use crate::{Desk, SHTIRLITS};

#[test]
fn a_program_that_never_reads_is_told_so() {
    let reason = |script| {
        let report = judge(&Desk::new(), &[], &["sh", "-c", script]);
        text(&report["reason"]).to_owned()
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
fn a_sanitizers_name_as_mere_text_is_no_evidence() {
    let desk = Desk::new();
    build_c(&desk, "quotes", "const char *name = \"__asan_init\"; int main() { return !name[0]; }");
    for program in ["./quotes", SHTIRLITS] {
        let reply = run_judge(&desk, &["--memory-limit=1"], &[program]);
        assert!(reply.out.starts_with("MLE") && !reply.err.contains("sanitizer"), "{reply:?}");
    }
}
