//! `compare --baseline`.

use serde_json::Value;

use crate::{AMPLE, Desk, SAMPLE, UNSOLVABLE};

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
    assert_eq!(against("", &unfinished).status, 2);
    for options in ["--seed 1", "--max-army 8"] {
        let reply = against(options, &|_| ());
        assert!(reply.status == 2 && reply.err.contains("has no finished record"), "{reply:?}");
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

fn records(desk: &Desk) -> Vec<Value> {
    serde_json::from_str(&desk.read("b.json")).unwrap()
}

#[test]
fn too_short_a_limit_takes_no_finished_record_from_the_baseline() {
    let desk = Desk::new();
    let race = "compare 020/202/032 --strategy pruned -o b.json";
    desk.run(&format!("{race} {AMPLE}"), "");
    // However busy the machine is, the second try then has time enough.
    let mut saved = records(&desk);
    saved[0]["samples"] = serde_json::json!([6.0]);
    desk.write("b.json", Value::from(saved.clone()).to_string());

    let reply = desk.run(&format!("{race} --baseline b.json --time-limit 0.000001"), "");
    assert!(reply.status == 0 && reply.err.contains("1 of 1"), "{reply:?}");
    assert_eq!(records(&desk), saved);
}

#[test]
fn a_smaller_race_moves_only_its_own_records_forward() {
    let desk = Desk::new();
    let race =
        |options: &str| desk.run(&format!("compare --count 3 {AMPLE} -o b.json {options}"), "");
    // The 1x1 puzzles are all the same.
    race("--size 1,3 --strategy peel,dp");
    let mut saved = records(&desk);
    for record in &mut saved {
        record["seconds"] = 99.0.into();
    }
    desk.write("b.json", Value::from(saved.clone()).to_string());

    assert_eq!(race("--size 1,2 --strategy peel --baseline b.json").status, 0);
    let merged = records(&desk);
    assert_eq!((saved.len(), merged.len()), (12, 15));
    for (old, new) in saved.iter().zip(&merged) {
        let was_raced = old["rows"] == 1 && old["strategy"] == "peel";
        assert!(old["puzzle"] == new["puzzle"] && (old == new) != was_raced, "{old} became {new}");
    }
}
