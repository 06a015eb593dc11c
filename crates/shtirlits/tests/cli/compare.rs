//! `compare`.

use crate::{Desk, SAMPLE, UNSOLVABLE};

/// Only a strategy that hangs reaches this limit, however busy the machine is.
const AMPLE: &str = "--time-limit 60";

#[test]
fn the_default_limit_cuts_off_a_search_that_would_take_years() {
    let reply = Desk::new().run("compare --size 6 --count 1 --strategy naive --format json", "");
    let run = &reply.json()[0];
    assert!(reply.status == 0 && run["verdict"] == "time-limit", "{reply:?}");
    assert!(run["seconds"].as_f64() >= Some(0.25) && run["nodes"].is_u64(), "{run}");
    let table = Desk::new().run("compare --size 1 --count 1 --strategy peel", "").out;
    assert!(table.contains("Limit: 250 ms each"), "{table}");
}

#[test]
fn no_solution_is_a_finished_run() {
    let line = format!("compare - --format json --strategy pruned --strategy tiled {AMPLE}");
    let reply = Desk::new().run(&line, UNSOLVABLE);
    let runs = reply.json();
    assert_eq!(reply.status, 0);
    assert_eq!([0, 1].map(|run| &runs[run]["verdict"]), ["no-solution"; 2]);
    assert!(runs[0]["nodes"].as_u64() > Some(0));
}

#[test]
fn with_no_files_it_generates_puzzles() {
    let reply = Desk::new()
        .run(&format!("compare --size 9 --count 3 --strategy peel --strategy auto {AMPLE}"), "");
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
        |format| desk.run(&format!("compare {name} --strategy peel --format {format} {AMPLE}"), "");
    assert_eq!(report("json").json()[1]["puzzle"], format!("{name}#2"));
    assert!(
        report("csv").out.starts_with(
            "puzzle,strategy,verdict,seconds,nodes\n\"'=a,\"\"b\"\"|*c#1\",peel,solved,"
        )
    );
    assert!(report("markdown").out.contains("| =a,\"b\"\\|\\*c#"));
}

#[test]
#[cfg(unix)]
fn no_part_of_a_name_is_a_formula_to_a_spreadsheet_that_splits_on_semicolons() {
    let (desk, name) = (Desk::new(), "x;=1+1;y\t@z");
    desk.write(name, SAMPLE);
    let csv = desk.run(&format!("compare {name} --strategy peel --format csv"), "").out;
    assert!(csv.contains("\nx;'=1+1;y\t'@z,peel,"), "{csv}");
}

#[test]
fn a_hunt_repeats_and_beats_the_puzzles_of_a_family() {
    let desk = Desk::new();
    let hunt = || desk.run("hunt --size 4 --strategy peel --steps 3000", "");
    let (first, second) = (hunt(), hunt());
    assert_eq!((first.status, &first.out), (0, &second.out));
    let most_nodes = |options: &str, input: &str| {
        let line = format!("compare --strategy peel --format json {AMPLE} {options}");
        let runs = desk.run(&line, input).json();
        runs.as_array().unwrap().iter().filter_map(|run| run["nodes"].as_u64()).max().unwrap()
    };
    assert!(
        most_nodes("-", &first.out) > 2 * most_nodes("--size 4 --family near-miss --count 300", "")
    );

    let refused = desk.run("hunt --size 9 --strategy peel", "");
    assert!(refused.status == 2 && refused.err.contains("too large"), "{refused:?}");
}

#[test]
fn a_sweep_races_every_size_in_every_family_once() {
    let options = "compare --size 2,1x3 --size 2 --family ties,random --count 1 --strategy peel";
    let csv = Desk::new().run(&format!("{options} --format csv"), "").out;
    let names = Vec::from_iter(csv.lines().map(|line| line.split(',').next().unwrap()));
    let sets = ["ties-2x2-seed0", "random-2x2-seed0", "ties-1x3-seed0", "random-1x3-seed0"];
    assert_eq!(names[1..], sets);
    let table = Desk::new().run(options, "").out;
    assert!(sets.iter().all(|set| table.contains(&format!("\n{set} "))), "{table}");
}

#[test]
fn bad_input_is_found_before_the_race() {
    let desk = Desk::new();
    desk.write("first", SAMPLE);
    desk.write("second", format!("{SAMPLE}3\n1 2"));
    let reply = desk.run("compare first second --program marks=mkdir\tran --format csv", "");
    assert!(reply.status == 2 && reply.err.contains("second: line 6"), "{reply:?}");
    assert!(reply.out.is_empty() && !desk.0.path().join("ran").exists());
}

#[test]
fn a_baseline_goes_by_the_nodes_of_puzzles_that_it_has_finished() {
    let desk = Desk::new();
    let race = format!("compare --count 3 --strategy pruned,parallel {AMPLE}");
    let saved = desk.run(&format!("{race} --format json"), "").json();
    let against = |options: &str, edit: &dyn Fn(&mut serde_json::Value)| {
        let mut records = saved.clone();
        records.as_array_mut().unwrap().iter_mut().for_each(edit);
        desk.write("old.json", records.to_string());
        desk.run(format!("{race} --baseline old.json {options}").trim(), "")
    };
    let halve_pruned = |record: &mut serde_json::Value| {
        if record["strategy"] == "pruned" {
            record["nodes"] = (record["nodes"].as_u64().unwrap() / 2).into();
        }
    };
    assert_eq!(against("--tolerance 0", &|record| record["seconds"] = 1e-9.into()).status, 0);
    let risen = against("--format json", &halve_pruned);
    assert_eq!((risen.status, risen.json().as_array().unwrap().len()), (1, 6));
    assert!(risen.err.contains("pruned takes more") && !risen.err.contains("parallel takes"));
    assert_eq!(against("--tolerance 150%", &halve_pruned).status, 0);
    let unfinished = |record: &mut serde_json::Value| {
        halve_pruned(record);
        record["verdict"] = "time-limit".into();
    };
    assert_eq!(against("", &unfinished).status, 0);
    for options in ["--seed 1", "--max-army 8"] {
        let reply = against(options, &|_| ());
        assert!(reply.status == 2 && reply.err.contains("has no record"), "{reply:?}");
    }
}

/// Saves the records of a race as `old.json`, with a tenth of their nodes.
fn save_a_better_past(desk: &Desk, race: &str) {
    let mut records = desk.run(&format!("{race} --format json"), "").json();
    for record in records.as_array_mut().unwrap() {
        record["nodes"] = (record["nodes"].as_u64().unwrap() / 10).into();
    }
    desk.write("old.json", records.to_string());
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_does_not_pass_a_failing_gate() {
    let (desk, race) = (Desk::new(), "compare --count 50 --strategy pruned");
    save_a_better_past(&desk, race);
    let script =
        format!("exec 3> >(:); wait $!; $SHTIRLITS {race} --baseline old.json --format csv >&3");
    assert_eq!(desk.exec("bash", &["-c", &script], "").status, 1);
}

#[test]
fn the_output_replaces_the_baseline_only_if_the_gate_is_passed() {
    let (desk, race) = (Desk::new(), "compare --count 2 --strategy pruned");
    save_a_better_past(&desk, race);
    let old = desk.read("old.json");
    let against =
        |options| desk.run(&format!("{race} --baseline old.json -o ./old.json{options}"), "");
    assert_eq!([against("").status, against(" --format table").status], [1, 2]);
    assert!(desk.read("old.json") == old && desk.read("old.new.json").contains("samples"));
    assert_eq!([against(" --tolerance inf").status, against("").status], [0, 0]);
    assert_ne!(desk.read("old.json"), old);

    desk.write("old.json", "");
    assert!(against("").err.contains("use -o"));
}

#[test]
fn a_file_matches_its_baseline_under_any_name() {
    let desk = Desk::new();
    desk.write("b.txt", SAMPLE);
    desk.run("compare b.txt --strategy peel -o old.json", "");
    desk.write("b.txt", format!("{UNSOLVABLE}{SAMPLE}"));
    let reply = desk.run("compare ./b.txt --strategy peel --baseline old.json", "");
    assert!(
        reply.status == 0 && reply.out.contains("1 in this race, and 0 in the baseline"),
        "{reply:?}"
    );
}

#[test]
fn a_page_of_easy_puzzles_gives_no_verdict_for_the_judge() {
    let page = Desk::new().run("compare --count 3 --strategy row-lag --format html", "").out;
    assert!(page.contains("On the puzzles raced") && !page.contains(">pass<"), "{page}");
}

#[test]
fn a_baseline_is_read_as_any_release_or_shell_saved_it() {
    let desk = Desk::new();
    let old = r#"[{"puzzle": "uniform-3x3-seed0", "strategy": "pruned", "verdict": "solved",
        "seconds": 1e-6, "nodes": 1}]"#;
    let utf16 = format!("\u{feff}{old}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let against = |bytes: Vec<u8>| {
        desk.write("old.json", bytes);
        desk.run(&format!("compare --count 2 --strategy pruned --baseline old.json {AMPLE}"), "")
    };
    for bytes in [old.into(), format!("\u{feff}{old}").into(), utf16] {
        assert_eq!(against(bytes).status, 1);
    }
    let broken =
        [old.replace("1e-6", "-1"), old.replace("nodes", "n"), old.replace("solved", "ok")];
    for text in broken.into_iter().chain(["puzzle,strategy\n".into()]) {
        let reply = against(text.into());
        assert!(reply.status == 2 && reply.out.is_empty(), "{reply:?}");
        assert!(reply.err.contains("old.json does not hold the records"), "{reply:?}");
    }
}

#[test]
fn gen_prints_the_puzzles_that_compare_makes_of_the_same_lists() {
    let (desk, lists) = (Desk::new(), "--size 2,3x4,2 --family ties --family steep --count 2");
    let checksums = |options: &str, input: &str| {
        let records = desk.run(&format!("compare {options} --strategy peel --format json"), input);
        Vec::from_iter(records.json().as_array().unwrap().iter().map(|own| own["checksum"].clone()))
    };
    let printed = checksums("-", &desk.run(&format!("gen {lists}"), "").out);
    assert!(printed.len() == 8 && printed == checksums(lists, ""));
}

#[test]
fn nodes_stand_beside_times_in_the_tables_and_on_the_page() {
    let race = "compare --size 1,2 --count 1 --max-army 0 --strategy pruned --time-limit 60";
    let tables = Desk::new().run(&format!("{race} --format markdown"), "").out;
    assert!(tables.contains("| uniform-1x1-seed0 | 1 |\n| uniform-2x2-seed0 | 4 |"), "{tables}");
    let page = Desk::new().run(&format!("{race} --format html"), "").out;
    let (_, plot) = page.split_once("<h2>Nodes</h2>").unwrap();
    // The scale runs from 1 to 10, so the bar of 4 takes 60.2% of it.
    assert!(plot.contains(r#"<div class="bar" style="width:60.2%">"#), "{plot}");
}
