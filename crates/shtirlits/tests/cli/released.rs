//! What users saved with each release still opens, and the commands of its manual still run.
//!
//! A build of each release wrote the files in its folder of `tests/saved`. Change these tests only for a
//! break that `CHANGELOG.md` lists.

use std::fs;

use serde_json::{Value, from_value, json};
use solver_suite::{Armies, GiveUp, Outcome, Puzzle, Report, check};

use crate::{Desk, SAMPLE};

/// A desk with the files of a release on it.
fn saved(release: &str) -> Desk {
    let desk = Desk::new();
    for file in
        fs::read_dir(format!("{}/tests/saved/{release}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    {
        let file = file.unwrap();
        desk.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    desk
}

/// Asserts the exit status, and returns what it printed.
fn run(desk: &Desk, arguments: &str, status: i32) -> String {
    let reply = desk.run(arguments, "");
    assert_eq!(reply.status, status, "{arguments}: {}", reply.err);
    reply.out
}

#[test]
fn seeds_give_the_saved_puzzles() {
    let families_at_45302e2 = "uniform ties smooth near-miss random steep terraces impossible lattice spoilt-lattice coins dither bayer blur peaks patchwork";
    for (release, families, options) in [
        ("588d77b", "uniform ties smooth near-miss random", &["--size 1,1x2,2,3x5"][..]),
        (
            "28de86f",
            "steep terraces impossible",
            &["--size 1x2,3,6x11 --count 2", "--size 6x11 --count 2 --max-army 3"],
        ),
        ("45302e2", families_at_45302e2, &["--size 3,6x11"]),
        ("407d23d", "uniform steep patchwork", &["--size 2,4x9"]),
    ] {
        let (desk, mut made) = (saved(release), String::new());
        for family in families.split(' ') {
            made.extend(
                options
                    .iter()
                    .map(|own| run(&desk, &format!("gen --family {family} --seed 7 {own}"), 0)),
            );
        }
        assert_eq!(made, desk.read("seeds.txt"), "{release}");
        run(&desk, "solve --batch seeds.txt", 0);
    }
}

#[test]
fn saved_answers_still_fit() {
    run(&saved("588d77b"), "check puzzle.txt answer.txt answer.txt --max-army 4 --time-limit 9", 0);
    for desk in ["45302e2", "407d23d"].map(saved) {
        run(&desk, "check puzzle.txt answer.txt", 0);
    }
    for desk in ["28de86f", "45302e2", "407d23d"].map(saved) {
        assert_eq!(run(&desk, "gen --picture answer.png", 0), desk.read("puzzle.txt"));
    }
}

#[test]
fn saved_records_are_baselines() {
    let family =
        "--size 4 --family terraces --count 3 --strategy dp --baseline records-of-family.json";
    for (release, race) in [
        ("588d77b", "--size 2 --count 2 --baseline records.json"),
        ("28de86f", "seeds.txt --strategy peel --strategy tiled --baseline records-of-file.json"),
        ("28de86f", family),
        ("45302e2", "puzzle.txt --strategy dp --strategy tiled --baseline records-of-file.json"),
        ("45302e2", family),
        ("407d23d", "puzzle.txt --strategy dp,tiled --baseline records-of-file.json"),
        ("407d23d", family),
    ] {
        // Nodes may change between releases.
        let race = format!("compare {race} --time-limit 60 --tolerance inf");
        let desk = saved(release);
        let changes = run(&desk, &race, 0);
        assert!(changes.contains("and 0 in the baseline"), "{release}: {changes}");

        let file = race.split(' ').find(|word| word.ends_with(".json")).unwrap();
        let count_records = || serde_json::from_str::<Vec<Value>>(&desk.read(file)).unwrap().len();
        let records_before = count_records();
        run(&desk, &format!("{race} -o {file}"), 0);
        assert!(count_records() >= records_before, "{release}");
        assert!(
            run(&desk, &race, 0).contains("0 in this race, and 0 in the baseline"),
            "{release}"
        );
    }
}

#[test]
fn json_keeps_the_fields_that_were_saved() {
    for desk in ["28de86f", "45302e2", "407d23d"].map(saved) {
        let mut commands = vec![
            ("solve puzzle.txt --format json", "solved.json"),
            ("explain puzzle.txt --max-army 1 --format json", "explained.json"),
            ("compare --size 4 --strategy dp --count 3 --format json", "records-of-family.json"),
        ];
        commands.extend(cfg!(target_os = "linux").then_some((
            "judge --time-limit 60 --memory-limit 65536 --format json -- echo 0",
            "judged.json",
        )));
        for (arguments, file) in commands {
            let (now, before) =
                (desk.run(arguments, "").json(), serde_json::from_str(&desk.read(file)).unwrap());
            assert!(has_fields_of(&now, &before), "{arguments} prints {now}, and printed {before}");
        }
    }
}

#[test]
fn the_json_of_trace_keeps_its_fields_and_the_moves_of_its_searches() {
    let desk = saved("407d23d");
    let before: Value = serde_json::from_str(&desk.read("traced.json")).unwrap();
    let now = desk.run("trace 01/21 --strategy pruned,peel --steps 3 --format json", "").json();
    assert!(has_fields_of(&now, &before), "{now}");
    for field in ["steps", "tries", "cuts"] {
        assert_eq!([&now[0][field], &now[1][field]], [&before[0][field], &before[1][field]]);
    }
}

#[test]
fn stored_reports_open_and_are_stored_alike() {
    let stored: Value = serde_json::from_str(&saved("407d23d").read("reports.json")).unwrap();
    let reports: Vec<Report> = from_value(stored.clone()).unwrap();
    assert_eq!(reports[1], Report::new(Outcome::Unknown(GiveUp::NodeLimit), 1));
    assert_eq!(json!(reports), stored);
}

/// The changelog tells what to do without these.
const DROPPED_FIELDS: [&str; 2] = ["fails_side_by_side", "late_tests"];

/// Whether `now` has each field of `before`, at any depth, with a value of the same kind.
fn has_fields_of(now: &Value, before: &Value) -> bool {
    match (now, before) {
        (Value::Object(now), Value::Object(before)) => before
            .iter()
            .filter(|(name, _)| !DROPPED_FIELDS.contains(&name.as_str()))
            .all(|(name, before)| now.get(name).is_some_and(|now| has_fields_of(now, before))),
        (Value::Array(now), Value::Array(before)) => {
            !now.is_empty()
                && now.iter().zip(before).all(|(now, before)| has_fields_of(now, before))
        }
        _ => std::mem::discriminant(now) == std::mem::discriminant(before),
    }
}

#[test]
fn stored_values_open_and_are_stored_alike() {
    let stored: Value = serde_json::from_str(&saved("28de86f").read("stored.json")).unwrap();
    let puzzle: Puzzle = from_value(stored["puzzle"].clone()).unwrap();
    let armies: Armies = from_value(stored["armies"].clone()).unwrap();
    let outcomes: Vec<Outcome> = from_value(stored["outcomes"].clone()).unwrap();
    assert_eq!(puzzle, Puzzle::new(1, 3, [0, 2, 0]).unwrap().with_max_army(1).unwrap());
    check(&puzzle, &armies).unwrap();
    assert_eq!(outcomes[..2], [Outcome::Solved(armies.clone()), Outcome::NoSolution]);
    let reasons = [GiveUp::TimeLimit, GiveUp::NodeLimit, GiveUp::Cancelled, GiveUp::TooLarge];
    assert_eq!(outcomes[2..], reasons.map(Outcome::Unknown));
    assert_eq!(json!({"puzzle": puzzle, "armies": armies, "outcomes": outcomes}), stored);
    assert_eq!(from_value::<Puzzle>(json!({"clues": [[0]]})).unwrap().max_army(), 9);
}

#[test]
fn each_release_s_forms_of_text_are_the_same_puzzle() {
    for text in [
        // 588d77b
        "3 1 2 1 1 2 1 1 1 0",
        "Title [1]\n3,,\r\n1,2,1\r\n\"1\";2;1\n1 1 0 # end\x1a",
        // 28de86f
        "1 2 1\n1 2 1\n1 1 0\n",
        "3x3\n1 2 1\n1 2 1\n1 1 0\n",
        "3x3 1 2 1 1 2 1 1 1 0",
        "3\n121\n121\n110\n",
        "121/121/110",
        "[[1, 2, 1], [1, 2, 1], [1, 1, 0]]",
        "((1, 2, 1), (1, 2, 1), (1, 1, 0))",
        "{{1, 2, 1},\n {1, 2, 1},\n {1, 1, 0}}",
        "grid = [[1, 2, 1], [1, 2, 1], [1, 1, 0]]",
        "np.array([[1, 2, 1], [1, 2, 1], [1, 1, 0]], dtype=int)",
        "3\n1.0 2.000e+00 1\n1 2 1\n1 1 0.0\n",
        "３\n１ ２ １\n１ ２ １\n１ １ ０\n",
        "sep=|\n3\n1|2|1\n1|2|1\n1|1|0\n",
        "```\n3\n1 2 1\n1 2 1\n1 1 0\n```\n",
        "`121/121/110`",
        // 45302e2
        ",0,1,2\n0,1,2,1\n1,1,2,1\n2,1,1,0\n",
        "     [,1] [,2] [,3]\n[1,]    1    2    1\n[2,]    1    2    1\n[3,]    1    1    0\n",
        "B = [1 2 1; 1 2 1; 1 1 0];",
        "B =\n\n  1  2  1\n  1  2  1\n  1  1  0\n",
        "3×3 Matrix{Int64}:\n 1  2  1\n 1  2  1\n 1  1  0\n",
        "[1, 2, 1]\n[1, 2, 1]\n[1, 1, 0]\n",
        // 407d23d
        r#"{"clues":[[1,2,1],[1,2,1],[1,1,0]],"max_army":9}"#,
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap().to_string(), SAMPLE, "{text}");
    }
}

#[test]
fn the_commands_of_the_manuals_keep_their_options_and_statuses() {
    let desk = saved("588d77b");
    for (arguments, status) in [
        ("solve puzzle.txt --strategy tiled --threads 2 --stats --max-army 4 -o -", 0),
        ("solve puzzle.txt --strategy naive --time-limit 0.01", 3),
        ("solve puzzle.txt --format png --max-army 0", 1),
        ("solve seeds.txt", 2),
        ("count --batch seeds.txt", 0),
        ("check puzzle.txt answer.txt --max-army 1", 1),
        ("check puzzle.txt puzzle.txt", 2),
        ("check absent answer.txt", 3),
        ("explain puzzle.txt --max-army 1 --time-limit 60 --format dimacs", 0),
        ("cnf puzzle.txt --max-army 1", 0),
        ("hunt --size 3 --strategy peel --seed 1 --steps 50 --nodes 100000 --max-army 4", 0),
        ("trace 030/303/012 --strategy pruned,peel --steps 0 --time-limit 60 -o why.html", 0),
        ("tests twenty --count 20", 0),
        ("completions bash", 0),
    ] {
        run(&desk, arguments, status);
    }
}
