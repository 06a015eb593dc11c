//! `tiled` against `sat`, the only independent witness for `NO SOLUTION` on larger grids.
#![cfg(feature = "sat")]

mod agree;

use agree::agree;
use rayon::prelude::*;
use solver_suite::{Budget, Family, Generator, Outcome, Puzzle, Shape, Solver, Tiled, strategy};

/// Puzzles from 4×4 to 60×60 over these families and all caps. A third get a cap one below the one that
/// they were made with, which makes for the hardest proofs. Returns how many are unsolvable.
fn agree_on(puzzles: u64, families: &[Family], budget: &Budget) -> u64 {
    let is_unsolvable = |&seed: &u64| {
        let family = families[seed as usize % families.len()];
        let max_army = (seed as usize / families.len() % 10) as u8;
        let longest = if seed % 7 == 0 { 57 } else { 21 };
        let [rows, columns] = [11, 13].map(|step| 4 + (seed / 7 * step % longest) as usize);
        let shape = if seed == 0 { Shape::new(60, 60) } else { Shape::new(rows, columns) };
        let puzzle =
            Generator::new(family, shape.unwrap(), seed).with_max_army(max_army).unwrap().puzzle();
        let puzzle =
            puzzle.with_max_army(max_army.saturating_sub(u8::from(seed % 3 == 0))).unwrap();
        let tiny = Tiled::with_tiny_tiles(2 + seed as usize / 3 % 7, seed as usize / 11 % 3);
        let solvers: [Box<dyn Solver>; 3] =
            [strategy("sat").unwrap(), Box::new(Tiled::default()), Box::new(tiny)];
        agree(&puzzle, &solvers, budget).unwrap_or_else(|error| panic!("{error}"))
            == Outcome::NoSolution
    };
    let unsolvable = (0..puzzles).into_par_iter().filter(is_unsolvable).count() as u64;
    println!("{unsolvable} of {puzzles} puzzles are unsolvable");
    unsolvable
}

/// With no budget, so that every verdict has its witness. Only the first eight families take part,
/// because a few puzzles of the others would take longer than all the rest.
fn agree_to_the_end(puzzles: u64) {
    let unsolvable = agree_on(puzzles, &Family::ALL[..8], &Budget::default());
    assert!((puzzles / 4..puzzles * 3 / 4).contains(&unsolvable));
}

#[test]
fn tiled_and_sat_agree() {
    agree_to_the_end(400);
}

#[test]
fn tiled_and_sat_agree_on_every_family_as_far_as_they_finish() {
    let unsolvable = agree_on(400, Family::ALL, &Budget::default().with_nodes(1_000_000));
    assert!((80..300).contains(&unsolvable));
}

#[test]
#[ignore = "takes a minute; CI runs it"]
fn tiled_and_sat_agree_at_length() {
    agree_to_the_end(5000);
}

/// Armies prove themselves, so `sat` is asked only about the verdict that is nearest to wrong: the
/// highest cap under which `tiled` finds none.
#[test]
fn sat_confirms_the_lowest_cap_on_grids_of_several_real_tiles() {
    let is_confirmed = |&seed: &usize| {
        let families = [Family::Terraces, Family::Steep, Family::Blur, Family::Patchwork];
        let [rows, columns] = [[130, 130], [12, 1400], [300, 56]][seed % 3];
        let shape = Shape::new(rows, columns).unwrap();
        let generator = Generator::new(families[seed % 4], shape, seed as u64);
        let made_with = 2 + (seed % 5) as u8;
        let puzzle = generator.with_max_army(made_with).unwrap().puzzle();
        let under = |cap| puzzle.clone().with_max_army(cap).unwrap();
        let tiled: [Box<dyn Solver>; 1] = [Box::new(Tiled::default())];
        let budget = Budget::default().with_nodes(5_000_000);
        let is_refuted =
            |&cap: &u8| agree(&under(cap), &tiled, &budget).unwrap() == Outcome::NoSolution;
        let Some(cap) = (0..=made_with).rev().find(is_refuted) else { return false };
        assert!(cap < made_with, "seed {seed} has a solution");
        assert_eq!(strategy("sat").unwrap().solve(&under(cap)), Outcome::NoSolution, "seed {seed}");
        true
    };
    assert!((0..24).into_par_iter().filter(is_confirmed).count() >= 20);
}

#[test]
fn sat_finds_no_solution_to_any_impossible_puzzle() {
    let sides = [1, 2, 3, 4, 7, 20];
    let shapes = sides.into_iter().flat_map(|rows| sides.map(|columns| Shape::new(rows, columns)));
    for (seed, shape) in (0..).zip(shapes) {
        for cap in [0, 1, 4, 9] {
            let generator = Generator::new(Family::Impossible, shape.clone().unwrap(), seed);
            for puzzle in generator.with_max_army(cap).unwrap().take(10) {
                // The text holds no cap, so the puzzle has to be unsolvable under the highest.
                let outcome = strategy("sat").unwrap().solve(&puzzle.with_max_army(9).unwrap());
                assert_eq!(outcome, Outcome::NoSolution);
            }
        }
    }
}

/// Square terraces of this many levels, one inside another. Their corners say which side is higher.
fn pyramid(side: usize, levels: usize) -> Puzzle {
    let shape = Shape::new(side, side).unwrap();
    let height = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        let from_edge = row.min(column).min(side - 1 - row).min(side - 1 - column);
        from_edge * levels / side.div_ceil(2)
    };
    let clue =
        |cell| shape.neighbours(cell).filter(|&other| height(other) > height(cell)).count() as u8;
    Puzzle::new(side, side, (0..shape.cells()).map(clue).collect::<Vec<_>>()).unwrap()
}

#[test]
fn a_staircase_across_many_tiles_may_need_one_level_too_many() {
    let tiny = [(3, 0), (8, 2)].map(|(side, ahead)| Tiled::with_tiny_tiles(side, ahead));
    let mut solvers: Vec<Box<dyn Solver>> = vec![Box::new(Tiled::default())];
    solvers.extend(tiny.map(|tiled| Box::new(tiled) as _));
    solvers.extend(strategy("sat"));
    // At the largest size `sat` and tiny tiles would be slow.
    for (side, solvers) in [(88, &solvers[..]), (132, &solvers[..]), (1000, &solvers[..1])] {
        for (levels, max_army) in [(10, 9), (11, 9), (5, 4), (5, 3)] {
            let puzzle = pyramid(side, levels).with_max_army(max_army).unwrap();
            let outcome = agree(&puzzle, solvers, &Budget::default()).unwrap();
            assert_eq!(outcome == Outcome::NoSolution, levels > usize::from(max_army) + 1);
        }
    }
}
