//! Past the judge's size: threads, long strips, planted contradictions and `auto`'s choices.

use solver_suite::{
    Auto, Budget, Dp, Family, Generator, GiveUp, Outcome, Puzzle, Shape, Solver, Tiled, check,
    strategy,
};

fn generator(family: Family, rows: usize, columns: usize) -> Generator {
    Generator::new(family, Shape::new(rows, columns).unwrap(), 3)
}

fn solved(solver: &dyn Solver, puzzle: &Puzzle, threads: usize) -> Outcome {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let outcome = pool.install(|| solver.solve(puzzle));
    if let Outcome::Solved(armies) = &outcome {
        check(puzzle, armies).unwrap();
    }
    outcome
}

#[test]
fn parallel_returns_what_pruned_returns_on_any_number_of_threads() {
    let [pruned, parallel] = ["pruned", "parallel"].map(|name| strategy(name).unwrap());
    for puzzle in generator(Family::NearMiss, 3, 4).take(60) {
        for threads in [1, 2, 7] {
            assert_eq!(solved(&*parallel, &puzzle, threads), pruned.solve(&puzzle));
        }
    }
}

#[test]
fn parallel_stops_the_branches_that_cannot_win() {
    // These take `pruned` a million nodes at most, while some later branch takes billions.
    let [pruned, parallel] = ["pruned", "parallel"].map(|name| strategy(name).unwrap());
    let is_easy = |puzzle: &Puzzle| {
        pruned.solve_within(puzzle, &Budget::default().with_nodes(1_000_000)).nodes < 1_000_000
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
    for puzzle in generator(Family::Uniform, 6, 6).filter(is_easy).take(10) {
        let budget = Budget::default().with_nodes(400_000_000);
        assert!(pool.install(|| parallel.solve_within(&puzzle, &budget)).nodes < 200_000_000);
    }
}

#[test]
fn tiled_gives_one_answer_on_any_number_of_threads() {
    let cases = [
        (Tiled::default(), generator(Family::Uniform, 500, 700)),
        (Tiled::default(), generator(Family::Ties, 3, 40_000)),
        (Tiled::with_tiny_tiles(6, 1), generator(Family::Smooth, 50, 50)),
    ];
    for (tiled, mut generator) in cases {
        let puzzle = generator.puzzle();
        let first = solved(&tiled, &puzzle, 1);
        assert!(matches!(first, Outcome::Solved(_)));
        assert!([2, 5].into_iter().all(|threads| solved(&tiled, &puzzle, threads) == first));
    }
}

#[test]
fn a_small_contradiction_costs_no_more_than_a_solution() {
    let puzzle = generator(Family::Uniform, 1000, 1000).puzzle();
    let solving = Tiled::default().solve_within(&puzzle, &Budget::default()).nodes;
    // Tiles meet at multiples of 91.
    for (row, column) in [(0, 0), (89, 90), (454, 700), (998, 998)] {
        let mut clues = puzzle.clues().to_vec();
        let cell = 1000 * row + column;
        // Two neighbours that are each smaller than all around them.
        for cell in [cell, cell + 1] {
            clues[cell + 1000] = puzzle.shape().neighbours(cell + 1000).count() as u8;
        }
        let budget = Budget::default().with_nodes(solving * 11 / 10);
        let report =
            Tiled::default().solve_within(&Puzzle::new(1000, 1000, clues).unwrap(), &budget);
        assert_eq!(report.outcome, Outcome::NoSolution, "at {row}, {column}");
    }
}

#[test]
fn dp_solves_and_counts_long_strips() {
    for (rows, columns) in [(3, 1000), (4, 200)] {
        let puzzle = generator(Family::Uniform, rows, columns).puzzle();
        assert!(matches!(solved(&Dp::default(), &puzzle, 1), Outcome::Solved(_)));
        assert!(Dp::default().count(&puzzle, &Budget::default()).unwrap().bits() > 1000);
    }
}

#[test]
fn auto_is_quick_where_peel_is_not() {
    let (peel, budget) = (strategy("peel").unwrap(), Budget::default().with_nodes(200_000));
    let mut hard_for_peel = 0;
    for puzzle in
        [7, 8].into_iter().flat_map(|side| generator(Family::NearMiss, side, side).take(100))
    {
        hard_for_peel +=
            usize::from(matches!(peel.solve_within(&puzzle, &budget).outcome, Outcome::Unknown(_)));
        assert!(Auto::default().solve_within(&puzzle, &budget).nodes < 10_000);
    }
    assert!(hard_for_peel > 0);
}

#[test]
fn an_oversized_clue_needs_no_search_in_any_shape() {
    let solvers =
        ["pruned", "parallel", "peel", "dp", "tiled", "auto"].map(|name| strategy(name).unwrap());
    let sides = [1, 2, 3, 4, 8, 21];
    for (rows, columns) in sides.into_iter().flat_map(|rows| sides.map(|columns| (rows, columns))) {
        let puzzle = generator(Family::Uniform, rows, columns).puzzle();
        assert!(!puzzle.has_oversized_clue());
        for cell in 0..rows * columns {
            let mut clues = puzzle.clues().to_vec();
            clues[cell] = puzzle.shape().neighbours(cell).count() as u8 + 1;
            let Ok(spoilt) = Puzzle::new(rows, columns, clues) else { continue };
            for solver in &solvers {
                let report = solver.solve_within(&spoilt, &Budget::default().with_nodes(0));
                let is_refused = report.outcome == Outcome::Unknown(GiveUp::TooLarge);
                assert!(
                    report.outcome == Outcome::NoSolution || is_refused,
                    "{}: {spoilt}",
                    solver.name()
                );
            }
        }
    }
}
