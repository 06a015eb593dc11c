//! `explain`: its words, its budget, and its cost on a large grid.

use shtirlits_puzzles::{Family, Generator};
use solver_tiled::{Budget, Core, Explanation, GiveUp, Puzzle, Shape, Solver, Tiled, explain};

fn core(puzzle: &Puzzle, budget: &Budget) -> Core {
    match explain(puzzle, budget) {
        Explanation::NoSolution(core) => core,
        other => panic!("{other:?}"),
    }
}

fn generated(family: Family, side: usize) -> Puzzle {
    Generator::new(family, Shape::new(side, side).unwrap(), 0).puzzle()
}

#[test]
fn a_core_is_drawn_with_its_neighbours_under_one_sentence() {
    let drawn = |puzzle: Puzzle| core(&puzzle, &Budget::default()).to_string();
    assert_eq!(
        drawn(Puzzle::from_rows([[0, 0, 2, 1], [0, 0, 0, 3]]).unwrap()),
        "No armies from 0 to 9 fit this clue, whatever the other clues are.\n\n    \
         3 4\n1 | . .\n2 | . 3\n"
    );
    let mut strip = vec![0; 12];
    strip[8..].copy_from_slice(&[1, 1, 1, 0]);
    strip[7] = 2;
    assert_eq!(
        drawn(Puzzle::new(1, 12, strip).unwrap().with_max_army(2).unwrap()),
        "No armies from 0 to 2 fit these 3 clues, whatever the other clues are; \
         the lowest cap that solves the puzzle is 4.\n\n     \
         7  8  9 10 11\n1 |  .  2  1  1  .\n"
    );
}

#[test]
fn a_budget_that_ends_after_the_verdict_leaves_the_core_so_far() {
    let puzzle = generated(Family::Smooth, 14).with_max_army(5).unwrap();
    let verdict = Tiled::default().solve_within(&puzzle, &Budget::default()).nodes;
    let within = |nodes| Budget::default().with_nodes(nodes);
    assert_eq!(explain(&puzzle, &within(verdict - 1)), Explanation::Unknown(GiveUp::NodeLimit));
    let [rough, better, minimal] =
        [verdict, 10 * verdict, u64::MAX].map(|nodes| core(&puzzle, &within(nodes)));
    assert!(!rough.is_minimal() && rough.to_string().contains("not minimal"));
    assert!(!better.is_minimal() && minimal.is_minimal());
    assert!(
        [&minimal, &better, &rough].map(|core| core.cells().count()).is_sorted_by(|a, b| a < b)
    );
    assert!(minimal.cells().all(|needed| better.cells().any(|cell| cell == needed)));
}

#[test]
fn a_small_contradiction_in_a_large_grid_costs_little_more_than_a_solution() {
    let puzzle = generated(Family::Uniform, 1000);
    let solving = Tiled::default().solve_within(&puzzle, &Budget::default()).nodes;
    // Tiles meet at multiples of 91.
    for (row, column) in [(1, 1), (90, 90), (454, 700), (998, 997)] {
        let mut clues = puzzle.clues().to_vec();
        clues[1000 * row + column..][..2].fill(4);
        let budget = Budget::default().with_nodes(solving * 11 / 10);
        let core = core(&Puzzle::new(1000, 1000, clues).unwrap(), &budget);
        assert!(core.is_minimal() && core.cells().count() < 10, "{core}");
        assert!(core.cells().all(|cell| cell.row.abs_diff(row) + cell.column.abs_diff(column) < 6));
    }
}

/// Halving alone needs many times the nodes.
#[test]
fn a_core_that_winds_across_the_grid_takes_few_solves() {
    let side = 154;
    let bands = 11;
    let shape = Shape::new(side, side).unwrap();
    let band = |cell: usize| (cell / side + cell % side) * bands / (2 * side);
    let clue =
        |cell| shape.neighbours(cell).filter(|&other| band(other) > band(cell)).count() as u8;
    let puzzle = Puzzle::new(side, side, (0..side * side).map(clue).collect::<Vec<_>>()).unwrap();
    let core = core(&puzzle, &Budget::default().with_nodes(4_000_000));
    assert!(core.is_minimal() && core.cells().count() > side);
}

#[test]
fn threads_do_not_change_a_core() {
    for (cap, side) in [(2, 30), (3, 40), (4, 60)] {
        let puzzle = generated(Family::Uniform, side).with_max_army(cap).unwrap();
        let [one, others @ ..] = [1, 2, 7, 7].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Tiled::with_tiny_tiles(6, 1).explain(&puzzle, &Budget::default()))
        });
        assert!(matches!(one, Explanation::NoSolution(_)));
        assert!(others.iter().all(|other| *other == one));
    }
}
