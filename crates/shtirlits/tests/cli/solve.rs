//! `solve`, `count`, `gen`, and what all commands share.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::{Desk, Reply, SAMPLE, SHTIRLITS, UNSOLVABLE};

#[test]
fn the_sample_is_solved_and_counted() {
    let desk = Desk::new();
    let reply = desk.run("solve", "3 1 2 1 1 2 1 1 1 0");
    assert_eq!((reply.status, &*reply.out, &*reply.err), (0, "5 6 7\n5 7 8\n5 8 9\n", ""));
    assert_eq!(desk.run("solve - --strategy pruned", SAMPLE).out, "0 0 1\n1 1 2\n2 3 4\n");
    assert_eq!(desk.run("solve --max-army 3", SAMPLE).out, "NO SOLUTION\n");
    assert_eq!(desk.run("count", SAMPLE).out, "10872\n");
    assert!(desk.run("solve --stats --threads 2", SAMPLE).err.starts_with("auto: 3x3 grid, "));
}

#[test]
fn stats_count_the_work_of_tiled_for_each_puzzle() {
    let desk = Desk::new();
    let large = desk.run("gen --size 200 --family smooth", "").out;
    desk.write("in", format!("{large}{SAMPLE}{large}"));
    let told = desk.run("solve in --stats --batch", "").err;
    let [first, counters, small, _, again] = told.lines().collect::<Vec<_>>()[..] else {
        panic!("{told}")
    };
    assert!(first.ends_with(" nodes") && small.starts_with("auto: 3x3 grid, "), "{told}");
    assert_eq!(counters, again);
    for name in ["conflicts", "decisions", "restarts", "rounds", "largest window"] {
        assert!(counters.contains(name) && !counters.contains(&format!("{name} 0")), "{told}");
    }
}

#[test]
fn json_is_one_object_a_line() {
    let reply = Desk::new().run(
        "solve --batch --format json --strategy naive --time-limit 0.2",
        &format!("1 2\n1 0\n1\n1\n{UNSOLVABLE}"),
    );
    let lines = [
        r#"{"verdict":"solved","armies":[[0,1]]}"#,
        r#"{"verdict":"no-solution"}"#,
        r#"{"verdict":"unknown"}"#,
    ];
    assert_eq!((reply.status, reply.out.lines().collect()), (3, lines.to_vec()));
}

#[test]
fn count_names_the_limit_that_a_grid_is_past() {
    let desk = Desk::new();
    let flat = |size| desk.run(&format!("gen --max-army 0 --size {size}"), "").out;
    assert_eq!(desk.run("count --max-army 1", &flat("6")).out, "2\n");
    for (size, limit) in [
        (
            "6",
            "under a cap of 9, count takes a shorter side of at most 5; --max-army 5 would fit\n",
        ),
        ("17", "under a cap of 9, count takes a shorter side of at most 5\n"),
        ("5x2001", "at most 10,000 cells where the shorter side is 5; --max-army 5 would fit\n"),
    ] {
        let reply = desk.run("count", &flat(size));
        assert!(reply.status == 3 && reply.err.ends_with(limit), "{reply:?}");
    }
}

#[test]
fn a_batch_goes_on_past_unknown_and_stops_at_bad_input() {
    let desk = Desk::new();
    let reply = desk.run(
        "solve --batch --strategy naive --time-limit 0.2",
        &format!("{UNSOLVABLE}1\n0\n1\n1\n"),
    );
    assert_eq!((reply.status, &*reply.out), (3, "UNKNOWN\n\n0\n\nNO SOLUTION\n\n"));
    assert_eq!(
        reply.err,
        "standard input: gave up on puzzle 1 (3x3): the time limit was reached\n"
    );

    let wide = desk.run("gen --size 6", "").out;
    let reply = desk.run("count --batch", &format!("{wide}{UNSOLVABLE}1\n0\n"));
    assert_eq!((reply.status, &*reply.out), (3, "UNKNOWN\n0\n10\n"));

    let reply = desk.run("solve --batch", "1\n1\n1\n7\n1\n0\n");
    assert_eq!((reply.status, &*reply.out), (2, "NO SOLUTION\n\n"));
}

#[test]
fn a_batch_answers_each_puzzle_before_the_next_is_sent() {
    let mut command = Command::new(SHTIRLITS);
    let mut child = command
        .args(["count", "--batch"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for (puzzle, count) in [(SAMPLE, "10872"), (UNSOLVABLE, "0")] {
        child.stdin.as_mut().unwrap().write_all(puzzle.as_bytes()).unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), count);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_size_that_may_surprise_is_told() {
    let desk = Desk::new();
    for command in ["solve", "solve --batch", "compare - --strategy peel"] {
        let note = |input| desk.run(command, input).err.replace("note: standard input: ", "");
        assert_eq!(note("1 2 1\n1 1 0"), "no size line, so it is read as a 2x3 grid\n");
        assert!(note("1 2\n0 1").starts_with("the first line is read as the size, 1x2; "));
        assert_eq!(note(SAMPLE) + &note("1x2\n0 1") + &note("01/10"), "");
    }
    assert_eq!(desk.run("solve --batch", "1 2\n0 1\n1 2\n0 0").err, "");
    assert!(desk.run("solve", "2 0 0 0 0\n2 0 0 0 0").err.contains("--batch"));
}

#[test]
fn a_refusal_names_the_file_and_prints_no_result() {
    let desk = Desk::new();
    desk.write("two.txt", "1\n0\n1\n0\n");
    let reply = desk.run("solve two.txt", "");
    assert_eq!((reply.status, &*reply.out), (2, ""));
    assert_eq!(
        reply.err,
        "error: two.txt: line 3, column 1: found more numbers, expected the end of the input after \
         the 1x1 puzzle; to read several puzzles, use --batch\n"
    );
    assert!(desk.run("count missing.txt", "").err.starts_with("error: cannot open missing.txt: "));
}

#[test]
fn a_puzzle_that_serde_wrote_keeps_its_cap() {
    let (desk, json) = (Desk::new(), "{\"clues\":[[0,2,0]],\"max_army\":1}\n");
    assert_eq!(desk.run("solve", json).out, "1 0 1\n");
    assert_eq!(desk.run("solve --max-army 0", json).out, "NO SOLUTION\n");
    assert_eq!(desk.run("count --batch", &json.repeat(2)).out, "1\n1\n");
    let records =
        desk.run("compare - --strategy peel --format json", &json.replace(":1}", ":0}")).json();
    assert_eq!(records[0]["verdict"], "no-solution");
    for line in ["judge --tests - true", "compare - --program a=true"] {
        assert!(desk.run(line, json).err.contains("holds no cap"), "{line}");
    }
}

#[test]
fn a_labelled_table_has_the_answer_of_its_clues() {
    let desk = Desk::new();
    let reply = desk.run("solve", "id,a,b,c\nx,1,2,1\ny,1,2,1\nz,1,1,0\n");
    assert_eq!((reply.status, reply.out), (0, desk.run("solve", SAMPLE).out));
    assert_eq!(reply.err, "note: standard input: without its labels, it is a 3x3 grid\n");
}

#[test]
fn a_file_that_is_no_text_is_named_with_what_to_do() {
    let desk = Desk::new();
    for (start, name, advice) in [
        (&b"\xff\xd8\xff\xe0\0\x10JFIF\0"[..], "a JPEG picture", "gen --picture"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a PNG picture", "gen --picture"),
        (b"PK\x03\x04\x14\0\0\0", "a workbook", "CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "an old Office workbook", "CSV"),
        (b"\x93NUMPY\x01\0v\0{'descr': '<i8'", "a NumPy .npy file", "CSV"),
        (b"MATLAB 5.0 MAT-file, Platform: any\0\0", "a MATLAB .mat file", "CSV"),
    ] {
        desk.write("grid", start);
        for command in ["solve grid", "solve --batch grid"] {
            let Reply { status, out, err } = desk.run(command, "");
            assert_eq!((status, &*out), (2, ""), "{name}");
            assert!(err.starts_with(&format!("error: grid: found {name}")), "{err}");
            assert!(err.contains(advice), "{err}");
        }
    }
}

#[test]
fn an_output_file_is_replaced_only_by_an_answer() {
    let desk = Desk::new();
    desk.write("out", "precious");
    assert_eq!(desk.run("solve --batch -o out", "1\n0\n1\n7").status, 2);
    assert_eq!(desk.run("solve -o new", "7").status, 2);
    assert_eq!(desk.read("out"), "precious");
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 1);

    assert_eq!((desk.run("solve -o out", "1 0").status, &*desk.read("out")), (0, "9\n"));
    let status = desk.run("solve -o out --strategy naive --time-limit 0.01", UNSOLVABLE).status;
    assert_eq!((status, &*desk.read("out")), (3, "9\n"));
    let batch = "solve --batch -o out --strategy naive --time-limit 0.2";
    let status = desk.run(batch, &format!("1\n0\n{UNSOLVABLE}")).status;
    assert_eq!((status, &*desk.read("out")), (3, "0\n\nUNKNOWN\n\n"));

    desk.write("puzzle", SAMPLE);
    assert_eq!(
        (desk.run("solve puzzle -o ./puzzle", "").status, &*desk.read("puzzle")),
        (2, SAMPLE)
    );
}

#[test]
fn generated_puzzles_read_back_as_a_batch() {
    let desk = Desk::new();
    let puzzles =
        desk.run("gen --size 2x5 --family smooth --seed 9 --count 4 --max-army 2", "").out;
    assert!(puzzles.starts_with("2 5\n"));
    let answers = desk.run("solve --batch --max-army 2", &puzzles).out;
    assert_eq!((answers.lines().count(), answers.contains("NO")), (12, false));
}

#[test]
fn nonsense_options_are_usage_errors() {
    let desk = Desk::new();
    let times =
        ["0", "-1", "nan", "inf", "1e99", "soon"].map(|time| format!("solve --time-limit={time}"));
    let sizes = ["0", "3x", "4097", "2x3x4", "99999999999999999999"]
        .map(|size| format!("gen --size={size}"));
    let others = [
        "solve --threads=0",
        "solve --threads=100000",
        "solve --max-army=10",
        "solve --strategy=psychic",
        "gen --size=3 --count=0",
        "gen --size=3 --family=royal",
        "compare - --size=3",
        "judge --memory-limit=0 -- true",
    ];
    for arguments in times.iter().chain(&sizes).map(String::as_str).chain(others) {
        let reply = desk.run(arguments, SAMPLE);
        assert_eq!((reply.status, &*reply.out), (2, ""), "{arguments}");
        assert!(reply.err.contains("--help"), "{reply:?}");
    }
}

#[test]
fn it_describes_itself() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("--version", "").out,
        concat!("shtirlits ", env!("CARGO_PKG_VERSION"), "\n")
    );
    for command in
        "solve count list trace explain cnf gen compare hunt check judge tests completions"
            .split(' ')
    {
        let help = desk.run(&format!("{command} --help"), "");
        assert!(help.status == 0 && help.out.contains("Example"), "{help:?}");
        assert!(desk.run("completions bash", "").out.contains(command));
    }
}

#[test]
fn an_argument_that_is_no_file_is_a_puzzle_or_is_told_why_not() {
    let desk = Desk::new();
    let solve = |argument: &str| desk.exec(SHTIRLITS, &["solve", argument], "");
    for (argument, answer) in
        [("0", "9\n"), ("020", "9 8 9\n"), ("[[1, 0]]", "8 9\n"), ("1/0", "8\n9\n")]
    {
        assert_eq!(solve(argument).out, answer, "{argument}");
    }
    assert_eq!(solve("10").err, "note: 10: no file has this name, so it is read as a 1x2 puzzle\n");
    for (argument, cause) in [("1 2/1 ?", "column 3"), ("01/1", "column 4"), ("7", "7")] {
        let reply = solve(argument);
        let (_, why) = reply.err.split_once("is neither a file nor a puzzle: ").expect(argument);
        assert!(reply.status == 2 && why.contains(cause), "{reply:?}");
    }
    desk.write("0", SAMPLE);
    assert_eq!(solve("0").out, "5 6 7\n5 7 8\n5 8 9\n");
}
