//! `gen --picture` and `solve --format png`.

use crate::{Desk, SAMPLE, UNSOLVABLE};

#[test]
fn an_answer_as_a_picture_gives_its_puzzle_back() {
    let desk = Desk::new();
    for cap in [0, 3, 9] {
        let puzzle = desk.run(&format!("gen --size 5x8 --max-army {cap}"), "").out;
        assert_eq!(
            desk.run(&format!("solve --format png -o a.png --max-army {cap}"), &puzzle).status,
            0
        );
        assert_eq!(desk.run(&format!("gen --picture a.png --max-army {cap}"), "").out, puzzle);
    }
}

#[test]
fn without_armies_no_picture_is_written() {
    let desk = Desk::new();
    desk.write("a.png", "precious");
    let none = desk.run("solve --format png -o a.png", UNSOLVABLE);
    assert!(none.status == 1 && none.err.contains("no solution"), "{none:?}");
    let late =
        desk.run("solve --format png -o a.png --strategy naive --time-limit 0.01", UNSOLVABLE);
    assert_eq!((late.status, &*desk.read("a.png")), (3, "precious"));
    assert_eq!(desk.run("solve --format png", UNSOLVABLE).out, "");
}

#[test]
fn bad_usage_and_bad_files_name_their_cause() {
    let desk = Desk::new();
    desk.write("text", SAMPLE);
    for (arguments, cause) in [
        ("gen --picture text", "text: not a PNG or JPEG"),
        ("gen --picture absent", "cannot open absent"),
        ("gen --picture text --size 3", "cannot be used with"),
        ("gen", "required"),
        ("solve --format png --batch", "one puzzle"),
    ] {
        let reply = desk.run(arguments, SAMPLE);
        assert!(
            reply.status == 2 && reply.out.is_empty() && reply.err.contains(cause),
            "{reply:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_picture_is_never_written_to_a_terminal() {
    // Opening this device makes a new pseudo-terminal.
    for output in ["-o /dev/ptmx", "> /dev/ptmx"] {
        let script = format!("$SHTIRLITS solve --format png {output}");
        let reply = Desk::new().exec("bash", &["-c", &script], SAMPLE);
        assert!(reply.status == 2 && reply.err.contains("terminal"), "{reply:?}");
    }
}

#[test]
fn a_picture_that_falls_into_one_level_is_refused_unless_it_is_flat() {
    let desk = Desk::new();
    let generate = |puzzle, cap| {
        desk.run("solve -o a.png", puzzle);
        desk.run(&format!("gen --picture a.png --max-army {cap}"), "")
    };
    // The answer to `1 0` is `8 9`, and both are bright.
    let lost = generate("1x2 1 0", 1);
    assert!(lost.status == 2 && lost.out.is_empty(), "{lost:?}");
    assert!(lost.err.contains("one level") && lost.err.contains("-auto-level"), "{lost:?}");
    for fine in [generate("00/00", 9), generate("01/10", 0)] {
        assert_eq!((fine.status, &*fine.out, &*fine.err), (0, "2\n0 0\n0 0\n", ""));
    }
}

#[test]
fn the_extension_of_the_output_chooses_the_format_unless_one_is_given() {
    let desk = Desk::new();
    for (options, start) in [
        ("-o a.PNG", &b"\x89PNG"[..]),
        ("-o a.json", b"{"),
        ("-o a.dat", b"5 6 7"),
        ("--format text -o a.png", b"5 6 7"),
    ] {
        assert_eq!(desk.run(&format!("solve {options}"), SAMPLE).status, 0);
        let file = desk.0.path().join(options.rsplit(' ').next().unwrap());
        assert!(std::fs::read(file).unwrap().starts_with(start), "{options}");
    }
}
