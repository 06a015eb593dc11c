//! The strategies agree past the oracle's reach, and the check that says so can fail.

mod agree;

use agree::agree;
use solver_suite::{
    Armies, Auto, Budget, Family, Generator, Outcome, Parallel, Puzzle, Report, Shape, Solver,
    Tiled, strategies,
};

struct Faulty(fn(&Puzzle) -> Option<Vec<u8>>);

impl Solver for Faulty {
    fn name(&self) -> &'static str {
        "faulty"
    }

    fn solve_within(&self, puzzle: &Puzzle, _: &Budget) -> Report {
        let armies =
            |values| Armies::new(puzzle.shape().rows(), puzzle.shape().columns(), values).unwrap();
        Report::new(self.0(puzzle).map(armies).map_or(Outcome::NoSolution, Outcome::Solved), 0)
    }
}

/// Brute force with each army capped at `max_army − clue`.
fn with_unsound_cap(puzzle: &Puzzle) -> Option<Vec<u8>> {
    puzzle.max_army().checked_sub(*puzzle.clues().iter().max()?)?;
    let (shape, mut values) = (puzzle.shape(), vec![0; puzzle.shape().cells()]);
    while solver_suite::check(
        puzzle,
        &Armies::new(shape.rows(), shape.columns(), values.clone()).unwrap(),
    )
    .is_err()
    {
        let cell = (0..values.len())
            .find(|&cell| values[cell] + puzzle.clues()[cell] < puzzle.max_army())?;
        values[cell] += 1;
        values[..cell].fill(0);
    }
    Some(values)
}

/// Lifts every zero at once, with no going back.
fn peeling_greedily(puzzle: &Puzzle) -> Option<Vec<u8>> {
    let mut armies = vec![None; puzzle.shape().cells()];
    for army in (0..=puzzle.max_army()).rev() {
        let before = armies.clone();
        for (cell, &clue) in puzzle.clues().iter().enumerate() {
            let lifted = puzzle.shape().neighbours(cell).filter(|&other| before[other].is_some());
            armies[cell] = before[cell].or((lifted.count() as u8 == clue).then_some(army));
        }
    }
    armies.into_iter().collect()
}

#[test]
fn faulty_solvers_are_caught() {
    let wrong_armies = |puzzle: &Puzzle| Some(vec![0; puzzle.shape().cells()]);
    for faulty in [with_unsound_cap, peeling_greedily, wrong_armies] {
        let solvers: [Box<dyn Solver>; 2] = [Box::new(Faulty(faulty)), Box::new(Auto::default())];
        let puzzles =
            Generator::new(Family::Uniform, Shape::new(2, 2).unwrap(), 1).with_max_army(1).unwrap();
        let results: Vec<_> =
            puzzles.take(50).map(|puzzle| agree(&puzzle, &solvers, &Budget::default())).collect();
        assert!(results.iter().any(Result::is_ok), "each is right on some puzzle");
        let caught: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
        assert!(!caught.is_empty() && caught.iter().all(|error| error.starts_with("faulty ")));
    }
}

#[test]
fn all_strategies_agree_on_every_family_shape_and_cap() {
    let mut solvers = strategies();
    solvers.extend(
        [(1, 0), (2, 1), (4, 0)]
            .map(|(side, ahead)| Box::new(Tiled::with_tiny_tiles(side, ahead)) as _),
    );
    solvers.push(Box::new(Parallel::with_short_try(100)));
    let budget = Budget::default().with_nodes(20_000);
    let shapes = [
        (1, 9),
        (9, 1),
        (1, 64),
        (64, 1),
        (2, 32),
        (3, 4),
        (4, 4),
        (7, 4),
        (5, 5),
        (8, 8),
        (9, 13),
    ];
    for (seed, (rows, columns)) in (0..).step_by(10).zip(shapes) {
        for (&family, max_army) in
            Family::ALL.iter().flat_map(|family| (0..=9).map(move |cap| (family, cap)))
        {
            let shape = Shape::new(rows, columns).unwrap();
            let generator = Generator::new(family, shape, seed + u64::from(max_army));
            let puzzle = generator.with_max_army(max_army).unwrap().puzzle();
            let outcome =
                agree(&puzzle, &solvers, &budget).unwrap_or_else(|error| panic!("{error}"));
            assert!(
                (matches!(outcome, Outcome::Solved(_)) && family != Family::Impossible)
                    || (outcome == Outcome::NoSolution && !family.has_planted_answer())
            );
        }
    }
}
