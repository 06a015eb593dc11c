//! The contest entry `sgu125`.

use crate::{Desk, SAMPLE, UNSOLVABLE};

const SGU125: &str = env!("CARGO_BIN_EXE_sgu125");

#[test]
fn it_says_what_solve_says() {
    let desk = Desk::new();
    let large = desk.run("gen --size 70x90 --family smooth", "").out;
    for input in [SAMPLE, UNSOLVABLE, &large, "1 0", "1 2 1\n1 1 0", "3\n1 2 7", ""] {
        let entry = desk.exec(SGU125, &[], input);
        let command = desk.run("solve", input);
        assert_eq!(format!("{entry:?}"), format!("{command:?}"));
    }
    assert_eq!(desk.exec(SGU125, &[], "3\n1 2 7").status, 2);
}

#[test]
fn it_takes_no_arguments() {
    let reply = Desk::new().exec(SGU125, &["puzzle.txt"], SAMPLE);
    assert!(reply.status == 2 && reply.out.is_empty() && reply.err.contains("standard input"));
}
