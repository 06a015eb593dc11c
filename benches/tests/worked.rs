//! The worked examples in `docs/strategies.md` and `docs/tiled.md` are true.

use solver_pruned::Branch;
use solver_suite::{Budget, Meter, Puzzle, grouped, strategy};

const STRATEGIES: &str = include_str!("../../docs/strategies.md");
const TILED: &str = include_str!("../../docs/tiled.md");

const SMALL: &str = "01/21";
const HARD: &str = "020/202/032";

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

#[test]
fn the_drawn_answers_are_those_that_the_strategies_give() {
    let drawings = [
        (STRATEGIES, "naive", SMALL),
        (STRATEGIES, "peel", SMALL),
        (STRATEGIES, "peel", "01/10"),
        (TILED, "tiled", SMALL),
    ];
    for (page, name, text) in drawings {
        let lines: Vec<_> = page.lines().collect();
        let answer = strategy(name).unwrap().solve(&puzzle(text)).to_string();
        let (top, bottom) = answer.trim().split_once('\n').unwrap();
        let is_drawn = |pair: &[&str]| pair[0].ends_with(top) && pair[1].ends_with(bottom);
        assert!(lines.windows(2).any(is_drawn), "{name} answers {text} with\n{answer}");
    }
}

#[test]
fn pruned_fills_seven_cells_of_the_hard_puzzle_in_as_many_ways_as_told() {
    let hard = puzzle(HARD);
    let mut prefixes = vec![Branch::default()];
    Meter::report(&Budget::default(), |meter| {
        for _ in 0..7 {
            for shorter in std::mem::take(&mut prefixes) {
                prefixes.extend(shorter.split(&hard, meter)?);
            }
        }
        Ok(None)
    });
    let ways = format!("in {} ways", grouped(prefixes.len() as u64));
    assert!(STRATEGIES.contains(&ways), "{ways}");
}
