//! `trace`, held against the searches that it shows.

use serde_json::{Value, json};
use solver_suite::{Armies, Budget, Family, Generator, Outcome, Puzzle, Shape, strategy};

use crate::Desk;

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn numbers(rows: &Value) -> Vec<Option<u64>> {
    list(rows).iter().flat_map(list).map(Value::as_u64).collect()
}

#[test]
fn row_lag_spends_its_work_on_the_last_cell() {
    let runs = Desk::new().run("trace 030/303/012 --format json", "").json();
    let [naive, row_lag, pruned, peel] = list(&runs) else { panic!("{runs}") };
    let tries =
        json!([[10, 100, 1000], [10_000, 38_500, 135_960], [924_660, 4_203_540, 27_562_590]]);
    assert_eq!((&row_lag["nodes"], &row_lag["tries"]), (&json!(32_876_360), &tries));
    assert!(pruned["nodes"] == 19_850 && pruned["finished"] == true);
    assert!(naive["finished"] == false && naive["nodes"] == 50_000_000, "{naive}");
    assert!(peel["nodes"] == 0 && peel["verdict"] == "no-solution", "{peel}");
}

#[test]
fn the_steps_are_the_nodes_of_the_real_search_and_replay_to_its_answer() {
    const MOST_NODES: u64 = 3000;
    let (desk, mut replayed) = (Desk::new(), 0);
    for (side, cap, family) in [
        (2, 9, Family::NearMiss),
        (2, 2, Family::Random),
        (3, 9, Family::NearMiss),
        (3, 3, Family::Ties),
        (4, 9, Family::Ties),
    ] {
        let generator = Generator::new(family, Shape::new(side, side).unwrap(), 1);
        for puzzle in generator.with_max_army(cap).unwrap().take(12) {
            for name in ["naive", "row-lag", "pruned", "peel"] {
                let budget = Budget::default().with_nodes(MOST_NODES);
                let report = strategy(name).unwrap().solve_within(&puzzle, &budget);
                if matches!(report.outcome, Outcome::Unknown(_)) {
                    continue;
                }
                let options = format!("--strategy {name} --max-army {cap} --steps {MOST_NODES}");
                let runs = desk.run(&format!("trace --format json {options}"), &puzzle.to_string());
                let run = &runs.json()[0];
                assert!(
                    run["nodes"] == report.nodes
                        && list(&run["steps"]).len() as u64 == report.nodes
                );
                let last_grid = replay(name, run, puzzle.shape());
                if let Some(armies) = report.outcome.armies() {
                    assert!(
                        armies.values().iter().map(|&army| Some(army.into())).eq(last_grid),
                        "{name}: {puzzle}"
                    );
                    replayed += 1;
                }
            }
        }
    }
    assert!(replayed > 80, "{replayed}");
}

/// Checks that each grid follows from the one before by its move, and that the steps add up to the
/// tries and the cuts. It returns the last grid.
fn replay(name: &str, run: &Value, shape: Shape) -> Vec<Option<u64>> {
    let (mut grid, mut tries, mut cuts) = (vec![None; shape.cells()], vec![0; shape.cells()], 0);
    for step in list(&run["steps"]) {
        let next = numbers(&step["grid"]);
        for cell in 0..shape.cells() {
            let is_moved = list(&step["cells"]).contains(&cell.into());
            let is_changed = next[cell].is_some() && next[cell] != grid[cell];
            let is_put = if name == "naive" { is_changed } else { is_moved };
            assert!(is_put || !is_changed, "{name}: {step}");
            tries[cell] += u64::from(is_put);
        }
        (grid, cuts) = (next, cuts + u64::from(step["reason"].is_string()));
    }
    assert!(tries.into_iter().map(Some).eq(numbers(&run["tries"])), "{name}");
    let fired: u64 =
        run["cuts"].as_object().unwrap().values().map(|times| times.as_u64().unwrap()).sum();
    assert_eq!(fired, if run["nodes"] == 0 { 1 } else { cuts }, "{name}");
    grid
}

#[test]
fn each_cut_names_its_cell_and_its_reason() {
    for (arguments, reason) in [
        (
            "01/21 --strategy pruned",
            "the top left corner has clue 0, and now has one larger neighbour",
        ),
        (
            "01/21 --strategy pruned",
            "the bottom left corner has clue 2, but has no larger neighbour and only 1 still empty",
        ),
        (
            "01/21 --strategy row-lag",
            "the top right corner has clue 1, but has no larger neighbour\n",
        ),
        (
            "10/00 --strategy pruned --max-army 0",
            "the top left corner has clue 1, but no army can be larger than its 0",
        ),
        (
            "01/21 --strategy pruned",
            "the top left corner would compare the same with every neighbour if it held less than 2",
        ),
        (
            "01/10 --strategy peel",
            "the top right corner has clue 1, and now has 2 larger neighbours",
        ),
        ("01/21 --strategy peel --max-army 1", "no army is smaller than 0"),
        ("11/11 --strategy peel", "the next army has nowhere to go"),
        ("22/21 --strategy peel", "the clues add up to more than"),
        ("30/00 --strategy pruned", "a clue is above its cell's number of neighbours"),
        (
            "000/000/003 --strategy peel",
            "the bottom right corner has clue 3, but not that many of its 2 neighbours can be larger",
        ),
        (
            "020/202/032 --strategy peel",
            "the bottom middle cell has clue 3, but not that many of its 3 neighbours can be larger",
        ),
    ] {
        let reply = Desk::new().run(&format!("trace {arguments} --steps 300"), "");
        assert!(reply.out.contains(reason), "{arguments}: {reason}");
    }
}

#[test]
fn every_node_of_the_other_strategies_is_spent_on_a_cell() {
    let desk = Desk::new();
    let made = |options: &str| desk.run(&format!("gen {options}"), "").out;
    for (strategy, puzzle) in [
        ("parallel", "020/202/032".into()),
        ("dp", made("--size 3x7")),
        ("tiled", made("--size 30x20 --family smooth")),
        ("auto", made("--size 130x90")),
        ("auto", made("--size 40 --family lattice")),
    ] {
        let runs = desk.run(&format!("trace --strategy {strategy} --format json"), &puzzle).json();
        let tries: u64 = numbers(&runs[0]["tries"]).into_iter().flatten().sum();
        assert!(runs[0]["finished"] == true && runs[0]["nodes"] == tries, "{strategy}");
    }
}

#[test]
fn the_work_on_a_large_grid_shows_where_the_grid_is_hard() {
    // Only the bottom right quarter is not flat.
    let shape = Shape::new(200, 200).unwrap();
    let army = |cell: usize| {
        let (row, column) = shape.place(cell);
        if row < 100 || column < 100 { 0 } else { (cell * cell / 7 % 10) as u8 }
    };
    let armies = Armies::new(200, 200, (0..shape.cells()).map(army).collect::<Vec<_>>()).unwrap();
    let desk = Desk::new();
    desk.write("in", Puzzle::from(&armies).to_string());

    let runs = desk.run("trace in --strategy auto --format json", "").json();
    let mut quarters = [0; 4];
    for (cell, tries) in numbers(&runs[0]["tries"]).into_iter().enumerate() {
        let (row, column) = shape.place(cell);
        quarters[row / 100 * 2 + column / 100] += tries.unwrap();
    }
    assert!(quarters[..3].iter().all(|&flat| 3 * flat < quarters[3]), "{quarters:?}");
    assert!(list(&runs[0]["steps"]).is_empty() && runs[0]["counters"]["decisions"].is_u64());
    assert!(desk.run("trace in --strategy auto", "").out.contains("tries in each 50x50 block"));
}

#[test]
fn one_that_is_stopped_or_does_not_take_the_grid_says_so() {
    let desk = Desk::new();
    let reply = desk
        .run("trace --strategy naive,peel --time-limit 0.01", &desk.run("gen --size 9", "").out);
    assert!(reply.status == 0 && reply.out.contains("naive: It is stopped"), "{reply:?}");
    assert!(reply.out.contains("peel: It does not take a grid of this size"), "{reply:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn many_steps_are_streamed_in_little_memory() {
    // A grid for each step would take over 100 MB.
    let script = "ulimit -d 40000; $SHTIRLITS trace 020/202/032 --strategy pruned --steps 1000000 --format $0";
    for format in ["html", "json", "text"] {
        let reply = Desk::new().exec(
            "bash",
            &["-c", &format!("set -o pipefail; {script} | wc -c"), format],
            "",
        );
        let bytes: u64 = reply.out.trim().parse().unwrap();
        assert!(reply.status == 0 && bytes > 2 * 199_910, "{format}: {reply:?}");
    }
}

#[test]
fn a_name_stays_text_on_the_page() {
    let desk = Desk::new();
    desk.write("<!--<script>", "01/21");
    assert_eq!(desk.run("trace <!--<script> -o why.HTML", "").status, 0);
    let page = desk.read("why.HTML");
    assert!(page.contains("Searching &lt;!--&lt;script&gt;") && !page.contains("<!--"));
}

#[test]
fn a_puzzle_may_stand_for_its_file_unless_a_file_has_that_name() {
    let desk = Desk::new();
    desk.write("puzzle", "01/21");
    desk.write("answer", "3 2 0 1");
    for command in ["solve @", "count @ --batch", "explain @", "cnf @", "trace @", "check @ answer"]
    {
        let [inline, file] =
            ["01/21", "puzzle"].map(|name| desk.run(&command.replace('@', name), ""));
        assert!(inline.status == 0 && inline.out == file.out, "{command}: {inline:?}");
    }
    assert_eq!(
        desk.run("compare 01/21 --strategy peel --format json", "").json()[0]["puzzle"],
        "01/21"
    );
    assert!(desk.run("solve 01/25", "").err.contains("found 5, expected a clue"));
    assert!(desk.run("solve tests/01", "").err.contains("cannot open tests/01"));
    std::fs::create_dir(desk.0.path().join("01")).unwrap();
    desk.write("01/21", "1\n1\n");
    assert_eq!(desk.run("solve 01/21", "").out, "NO SOLUTION\n");
}
