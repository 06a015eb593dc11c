//! `compare`.

use crate::{Desk, SAMPLE, UNSOLVABLE};

#[test]
fn naive_is_over_the_limit_where_the_fast_strategies_finish() {
    let reply = Desk::new().run(
        "compare - --format json --strategy naive --strategy peel --strategy tiled",
        UNSOLVABLE,
    );
    let runs = reply.json();
    assert_eq!(reply.status, 0);
    assert_eq!(
        [0, 1, 2].map(|run| &runs[run]["verdict"]),
        ["time-limit", "no-solution", "no-solution"]
    );
    assert!(
        (0.25..2.0).contains(&runs[0]["seconds"].as_f64().unwrap())
            && runs[0]["nodes"].as_u64() > Some(0)
    );
}

#[test]
fn with_no_files_it_generates_puzzles() {
    let reply = Desk::new()
        .run("compare --size 9 --count 3 --time-limit 60 --strategy peel --strategy auto", "");
    let row = |line: usize| {
        reply.out.lines().nth(line).unwrap().split_whitespace().take(4).collect::<Vec<_>>()
    };
    assert_eq!(row(1), ["peel", "0/3", "too", "large"]);
    assert_eq!(row(2)[..2], ["auto", "3/3"]);
}

#[test]
#[cfg(unix)]
fn file_names_stay_plain_text() {
    let (desk, name) = (Desk::new(), "=a,\"b\"|*c");
    desk.write(name, SAMPLE.repeat(2));
    let report =
        |format| desk.run(&format!("compare {name} --strategy peel --format {format}"), "");
    assert_eq!(report("json").json()[1]["puzzle"], format!("{name}#2"));
    assert!(
        report("csv").out.starts_with(
            "puzzle,strategy,verdict,seconds,nodes\n\"'=a,\"\"b\"\"|*c#1\",peel,solved,"
        )
    );
    assert!(report("markdown").out.contains("| =a,\"b\"\\|\\*c#"));
}

#[test]
fn a_hunt_repeats_and_beats_the_puzzles_of_a_family() {
    let desk = Desk::new();
    let hunt = || desk.run("hunt --size 4 --strategy peel --steps 3000", "");
    let (first, second) = (hunt(), hunt());
    assert_eq!((first.status, &first.out), (0, &second.out));
    let most_nodes = |options: &str, input: &str| {
        let runs =
            desk.run(&format!("compare --strategy peel --format json {options}"), input).json();
        runs.as_array().unwrap().iter().filter_map(|run| run["nodes"].as_u64()).max().unwrap()
    };
    assert!(
        most_nodes("-", &first.out) > 2 * most_nodes("--size 4 --family near-miss --count 300", "")
    );

    let refused = desk.run("hunt --size 9 --strategy peel", "");
    assert!(refused.status == 2 && refused.err.contains("too large"), "{refused:?}");
}
