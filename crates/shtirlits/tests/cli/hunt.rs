//! `hunt`.

use crate::{AMPLE, Desk};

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
fn it_starts_from_a_puzzle_and_tells_how_the_rival_did() {
    let desk = Desk::new();
    let reply = desk.run("hunt --from 030/303/012 --strategy pruned --against peel --steps 1", "");
    assert_eq!(reply.out, crate::UNSOLVABLE);
    let told =
        "pruned finds no solution after 19,850 nodes\npeel finds no solution after 0 nodes\n";
    assert_eq!((reply.status, &*reply.err), (0, told));
    for options in ["--from 01/10 --size 2", "--against peel", "--size 9 --against peel"] {
        assert_eq!(desk.run(&format!("hunt {options}"), "").status, 2, "{options}");
    }
}
