//! `parallel` against `pruned`.

use anyhow::Result;
use shtirlits_puzzles::plausible_puzzles;
use solver_suite::{Puzzle, Table, Timing, timed_ratio};

use crate::cases::unsolvable;
use crate::races::{NO_LIMIT, nodes, scores};

/// In nodes of `pruned`: an easy puzzle takes about a microsecond, and a hard one over 10 ms.
const EASY_NODES: u64 = 100;
const HARD_NODES: u64 = 1_200_000;

pub(crate) fn table() -> Result<String> {
    let is_easy = |puzzle: &&Puzzle| nodes("pruned", puzzle) < EASY_NODES;
    let is_hard = |puzzle: &Puzzle| nodes("pruned", puzzle) > HARD_NODES;
    let sample: Vec<Puzzle> = plausible_puzzles(3).step_by(31).collect();
    let sets = [
        ("easy 3x3", sample.iter().filter(is_easy).cloned().collect()),
        ("mean 3x3", sample),
        ("`020/202/032`", vec!["020/202/032".parse()?; 20]),
        ("hard unsolvable 4x4", unsolvable(4).filter(is_hard).take(20).collect()),
    ];
    let mut table = Table::new(["puzzles", "time of `parallel` over that of `pruned`"]);
    for (name, puzzles) in sets {
        let scoreboard = scores(&["pruned", "parallel"], &puzzles, NO_LIMIT);
        let total = |name| {
            Timing::total(scoreboard.standing(name).finished().iter().map(|trial| trial.timing()))
        };
        table.push([name.into(), timed_ratio(total("parallel"), total("pruned"))]);
    }
    Ok(table.markdown())
}
