//! The crates.

use std::error::Error;
use std::fs::File;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use solver_core::Meter;
use solver_core::prelude::*;
use solver_suite::{
    Auto, BigUint, Disagreement, Dp, Family, Generator, agree, strategies, strategy,
};

const SAMPLE: &str = "3\n1 2 1\n1 2 1\n1 1 0\n";

/// Written as that manual said.
struct Flat;

impl Solver for Flat {
    fn name(&self) -> &'static str {
        "flat"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| {
            meter.tick()?;
            meter.poll()?;
            Ok(Some(puzzle.answer(vec![0; puzzle.shape().cells()])))
        })
    }
}

pub fn strategies_solve() {
    let puzzle = Puzzle::new(1, 3, [0, 2, 0]).unwrap().with_max_army(1).unwrap();
    let budget =
        Budget::default().with_nodes(1000).with_time(Duration::MAX).with_cancel(Arc::default());
    let solvers: [&dyn Solver; 8] = [
        &solver_naive::Naive::default(),
        &solver_pruned::RowLag::default(),
        &solver_pruned::Pruned::default(),
        &solver_parallel::Parallel::default(),
        &solver_peel::Peel::default(),
        &solver_dp::Dp::default(),
        &solver_tiled::Tiled::default(),
        &Auto::default(),
    ];
    let names = ["naive", "row-lag", "pruned", "parallel", "peel", "dp", "tiled", "auto"];
    for (solver, name) in solvers.into_iter().zip(names) {
        assert_eq!(solver.name(), strategy(name).unwrap().name());
        match solver.solve_within(&puzzle, &budget).outcome {
            Outcome::Solved(armies) => assert_eq!(armies.values(), [1, 0, 1]),
            Outcome::NoSolution | Outcome::Unknown(_) => panic!("{name}"),
        }
    }
    assert_eq!(
        Dp::default().count(&SAMPLE.parse().unwrap(), &Budget::default()),
        Ok(BigUint::from(10_872u32))
    );
    assert!(agree(&puzzle, &strategies(), &budget).is_ok());
    assert_eq!(agree(&puzzle, &[Box::new(Flat)], &budget).unwrap_err().strategy(), "flat");
    assert_eq!(
        Flat.solve_within(&puzzle, &budget.with_nodes(0)),
        Report::new(Outcome::Unknown(GiveUp::NodeLimit), 0)
    );
}

pub fn types_keep_their_traits_and_fields() {
    fn is_an_error<E: Error + Clone + Send + Sync + UnwindSafe + RefUnwindSafe + 'static>() {}
    is_an_error::<ParseError>();
    is_an_error::<GridError>();
    is_an_error::<Mismatch>();
    is_an_error::<GiveUp>();
    is_an_error::<Disagreement>();

    let error = "2\n0 1\n1 7".parse::<Puzzle>().unwrap_err();
    assert_eq!((error.line(), error.column()), (3, 3));
    assert!(matches!(Shape::new(MAX_CELLS, 2), Err(GridError::Size { columns: 2, .. })));
    let armies = Armies::new(3, 3, [MAX_ARMY; 9]).unwrap();
    assert!(matches!(
        check(&SAMPLE.parse().unwrap(), &armies),
        Err(Mismatch::Clue { row: 0, clue: 1, .. })
    ));
    assert_eq!(Puzzle::from(&armies).clues(), [0; 9]);
    assert!(armies.shape().neighbours(0).eq([1, 3]));
}

pub fn saved_puzzles_are_those_of_their_seeds() {
    let mut saved: Batch<'_> = Batch::new(File::open("seeds.txt").unwrap());
    for family in [Family::Uniform, Family::Ties, Family::Smooth, Family::NearMiss, Family::Random]
    {
        for (rows, columns) in [(1, 1), (1, 2), (2, 2), (3, 5)] {
            let made = Generator::new(family, Shape::new(rows, columns).unwrap(), 7).puzzle();
            assert_eq!(saved.next().unwrap().unwrap(), made, "{}", family.name());
        }
    }
    assert!(saved.next().is_none());
    for text in ["3 1 2 1 1 2 1 1 1 0", "Title [1]\n3,,\r\n1,2,1\r\n\"1\";2;1\n1 1 0 # end\x1a"] {
        assert_eq!(Puzzle::read(text.as_bytes()).unwrap().to_string(), SAMPLE);
    }
    for (text, cells) in [("1 0", 1), ("1 2\n0 1", 2), ("2 0 1\n1 0", 4), ("2 0 1 1 0", 4)] {
        assert_eq!(text.parse::<Puzzle>().unwrap().shape().cells(), cells);
    }
}
