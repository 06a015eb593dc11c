//! A solution to SGU 125 that can be submitted as it is, in any edition of Rust.
//!
//! It hands out armies from the largest down. A cell can be given one once exactly as many of its
//! neighbours have theirs as its clue says. There are only 512 sets of cells, so it tries them all.

use std::io::{self, Read};

struct Search {
    clues: Vec<u32>,
    /// For each cell, its neighbours as a set of bits.
    neighbours: Vec<usize>,
    armies: Vec<u32>,
    /// The sets of served cells from which there is no way on.
    failed: Vec<bool>,
}

impl Search {
    /// Each step serves a cell at least, so nine cells never run out of ten armies.
    fn serve(&mut self, served: usize, army: u32) -> bool {
        let cells = self.clues.len();
        if served == (1 << cells) - 1 {
            return true;
        }
        if std::mem::replace(&mut self.failed[served], true) {
            return false;
        }
        let is_ready =
            |&cell: &usize| (self.neighbours[cell] & served).count_ones() == self.clues[cell];
        let ready = (0..cells).filter(is_ready).fold(0, |set, cell| set | 1 << cell) & !served;
        let mut next = ready;
        while next != 0 {
            if self.serve(served | next, army - 1) {
                for cell in (0..cells).filter(|cell| next >> cell & 1 == 1) {
                    self.armies[cell] = army;
                }
                return true;
            }
            next = (next - 1) & ready;
        }
        false
    }
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let mut clues: Vec<u32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = clues.remove(0) as usize;
    let distance = |a: usize, b: usize| (a / n).abs_diff(b / n) + (a % n).abs_diff(b % n);
    let around = |a| (0..n * n).filter(|&b| distance(a, b) == 1).map(|b| 1 << b).sum();
    let neighbours = (0..n * n).map(around).collect();

    let mut search = Search { clues, neighbours, armies: vec![0; n * n], failed: vec![false; 512] };
    if search.serve(0, 9) {
        for row in search.armies.chunks(n) {
            println!("{}", row.iter().map(u32::to_string).collect::<Vec<_>>().join(" "));
        }
    } else {
        println!("NO SOLUTION");
    }
}
