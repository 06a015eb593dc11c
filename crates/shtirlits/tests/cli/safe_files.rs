//! An output file loses nothing of the user's: no access rule, no answer, and no other file.

use crate::{Desk, Reply, SAMPLE, UNSOLVABLE};

const ACCESS_LIST: &str = "system.posix_acl_access";
const DEFAULT_LIST: &str = "system.posix_acl_default";

/// What `setfacl -m u:1234:rw` adds to a file of mode 600, as Linux stores it.
fn list_with_one_guest() -> Vec<u8> {
    const NOBODY: u32 = u32::MAX;
    // Each entry has a tag, the rights and an id: the owner, a user, the group, the mask and others.
    let entries: [(u16, u16, u32); 5] =
        [(1, 6, NOBODY), (2, 6, 1234), (4, 0, NOBODY), (16, 6, NOBODY), (32, 0, NOBODY)];
    let mut list = 2u32.to_le_bytes().to_vec();
    for (tag, rights, id) in entries {
        list.extend(tag.to_le_bytes());
        list.extend(rights.to_le_bytes());
        list.extend(id.to_le_bytes());
    }
    list
}

#[test]
fn an_output_file_keeps_its_access_list_and_gains_none() {
    let desk = Desk::new();
    let path = |name: &str| desk.0.path().join(name);
    desk.write("shared", "old");
    desk.write("private", "old");
    xattr::set(path("shared"), ACCESS_LIST, &list_with_one_guest())
        .expect("a file system with ACLs");
    // From now on, the directory gives the list to each new file.
    xattr::set(path(""), DEFAULT_LIST, &list_with_one_guest()).unwrap();

    for (name, list) in [("shared", Some(list_with_one_guest())), ("private", None)] {
        let permissions = path(name).metadata().unwrap().permissions();
        assert_eq!(desk.run(&format!("solve -o {name}"), "1 0").status, 0);
        assert_eq!(desk.read(name), "9\n");
        assert_eq!(xattr::get(path(name), ACCESS_LIST).unwrap(), list, "{name}");
        assert_eq!(path(name).metadata().unwrap().permissions(), permissions, "{name}");
    }
}

#[test]
fn the_longest_name_works_and_a_longer_one_fails_before_any_work() {
    let desk = Desk::new();
    let longest = "a".repeat(255);
    for (puzzle, answer) in [("1 0", "9\n"), ("1 1", "NO SOLUTION\n")] {
        assert_eq!(desk.run(&format!("solve -o {longest}"), puzzle).status, 0);
        assert_eq!(desk.read(&longest), answer);
    }
    let reply = desk.run(&format!("solve absent -o {longest}a"), "");
    assert!(reply.status == 2 && reply.err.contains("too long"), "{reply:?}");
}

#[test]
fn the_records_of_a_failed_gate_find_room_beside_the_longest_name() {
    let desk = Desk::new();
    let name = "é".repeat(125) + ".json";
    desk.run(&format!("compare 01/10 --strategy peel -o {name}"), "");
    let reply = desk.run(&format!("compare 00/00 --strategy peel --baseline {name} -o {name}"), "");
    assert!(desk.read(&("é".repeat(100) + ".new.json")).contains("00/00"), "{reply:?}");
}

#[test]
fn a_report_replaces_no_puzzle_and_no_answer() {
    let desk = Desk::new();
    desk.write("a.in", SAMPLE);
    desk.write("a.out", "NO SOLUTION\n");
    let utf16 = "\u{feff}NO SOLUTION\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        UNSOLVABLE,
        "[[0]]",
        "5 6 7\n5 7 8\n",
        "-1 10\n",
        "NO SOLUTION",
        "{\"verdict\":\"solved\"}",
    ];
    for content in texts.map(Vec::from).into_iter().chain([utf16]) {
        desk.write("b.out", &content);
        for (line, status) in [
            ("check a.in a.out a.in b.out", 3),
            ("compare a.in --strategy peel -o b.out", 2),
            ("trace a.in --strategy peel -o b.out", 2),
        ] {
            let reply = desk.run(line, "");
            assert!(reply.status == status && reply.err.contains("would replace"), "{reply:?}");
            assert_eq!(std::fs::read(desk.0.path().join("b.out")).unwrap(), content);
        }
    }
}

#[test]
fn a_report_replaces_an_empty_file_and_any_earlier_report() {
    let desk = Desk::new();
    for (name, text) in
        [("in", SAMPLE), ("none", "NO SOLUTION"), ("hard", UNSOLVABLE), ("report", "")]
    {
        desk.write(name, text);
    }
    desk.write("zeros", "0 ".repeat(9));
    desk.write("low", "1x3 1 1 0");
    let checks = ["in none", "low none", "hard none", "hard zeros", "in in", "none none"];
    let mut lines = checks.map(|files| format!("check {files} /dev/null report")).to_vec();
    lines.push("check in none /dev/null report -appes".into());
    for format in ["table", "markdown", "csv", "json", "html"] {
        lines.push(format!("compare in --strategy peel --format {format} -o report"));
    }
    for format in ["text", "json", "html"] {
        lines.push(format!("trace in --strategy peel --format {format} -o report"));
    }
    for line in lines.iter().chain(&lines[..1]) {
        let earlier = desk.read("report");
        let reply = desk.run(line, "");
        assert_ne!(desk.read("report"), earlier, "{line}: {reply:?}");
    }
}

#[test]
fn a_race_does_not_write_over_its_rivals() {
    let desk = Desk::new();
    desk.exec("sh", &["-c", "cp /bin/true sol; echo 'echo 0' > script"], "");
    let program = std::fs::read(desk.0.path().join("sol")).unwrap();
    for options in [
        "--program m=./sol -o sol",
        "--sat-solver m=./sol -o sol",
        "--program m=sh\tscript -o ./script",
        "--program m=sh\t-c\t'exec\t./sol' -o sol",
    ] {
        let Reply { status, err, .. } = desk.run(&format!("compare --strategy peel {options}"), "");
        assert!(status == 2 && err.contains("would replace"), "{options}: {err}");
    }
    assert_eq!(std::fs::read(desk.0.path().join("sol")).unwrap(), program);
    assert_eq!(desk.read("script"), "echo 0\n");
}
