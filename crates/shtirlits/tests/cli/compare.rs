//! `compare`.

use crate::{AMPLE, Desk, SAMPLE, UNSOLVABLE};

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
fn a_page_of_easy_puzzles_gives_no_verdict_for_the_judge() {
    let page = Desk::new().run("compare --count 3 --strategy row-lag --format html", "").out;
    assert!(page.contains("On the puzzles raced") && !page.contains(">pass<"), "{page}");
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

#[test]
fn a_folder_stands_for_its_tests() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.0.path().join("set/deep")).unwrap();
    for (name, text) in [("a.in", SAMPLE), ("a.out", "?"), ("deep/b.in", UNSOLVABLE)] {
        desk.write(&format!("set/{name}"), text);
    }
    let csv = desk.run(&format!("compare set 01/10 --strategy peel --format csv {AMPLE}"), "").out;
    let starts =
        ["puzzle,", "set/a.in,peel,solved", "set/deep/b.in,peel,no-solution", "01/10,peel,solved"];
    assert_eq!(csv.lines().count(), starts.len(), "{csv}");
    assert!(csv.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{csv}");
}
