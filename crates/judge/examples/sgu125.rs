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
    /// The sets of served cells that the search has reached. To come back to one would fail again.
    tried: Vec<bool>,
}

impl Search {
    /// Each step serves a cell at least, so nine cells never run out of ten armies.
    fn serve(&mut self, served: usize, army: u32) -> bool {
        let cells = self.clues.len();
        if served == (1 << cells) - 1 {
            return true;
        }
        if self.tried[served] {
            return false;
        }
        self.tried[served] = true;

        let mut ready = 0;
        for cell in 0..cells {
            let larger = (self.neighbours[cell] & served).count_ones();
            if !contains(served, cell) && larger == self.clues[cell] {
                ready |= 1 << cell;
            }
        }
        // Any subset of the ready cells may get this army.
        let mut next = ready;
        while next != 0 {
            if self.serve(served | next, army - 1) {
                for cell in (0..cells).filter(|&cell| contains(next, cell)) {
                    self.armies[cell] = army;
                }
                return true;
            }
            next = (next - 1) & ready;
        }
        false
    }
}

fn contains(set: usize, cell: usize) -> bool {
    (set >> cell) & 1 == 1
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let mut clues: Vec<u32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = clues.remove(0) as usize;
    let distance = |a: usize, b: usize| (a / n).abs_diff(b / n) + (a % n).abs_diff(b % n);
    let around = |a| (0..n * n).filter(|&b| distance(a, b) == 1).map(|b| 1 << b).sum();
    let neighbours = (0..n * n).map(around).collect();

    let mut search = Search { clues, neighbours, armies: vec![0; n * n], tried: vec![false; 512] };
    if search.serve(0, 9) {
        for row in search.armies.chunks(n) {
            let words: Vec<String> = row.iter().map(u32::to_string).collect();
            println!("{}", words.join(" "));
        }
    } else {
        println!("NO SOLUTION");
    }
}
