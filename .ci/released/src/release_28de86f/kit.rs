//! The kit for a strategy of one's own, with `solver-suite` as the only dependency.

use std::time::Duration;

use solver_suite::{
    Allowance, Auto, Budget, Disagreement, Dp, Fuzzer, Hardest, Hunt, JUDGE_TIME_LIMIT, Meter,
    Puzzle, Report, Scoreboard, Shape, Solver, Tiled, Trial, Verdict, Verified, all_puzzles,
    compare, fuzz, plausible_puzzles, race, strategies_with, verify, verify_on,
};

/// Only a strategy that hangs reaches this limit.
const AMPLE: Duration = Duration::from_secs(60);

/// Says `NO SOLUTION` to everything, and counts its node as a second thread would.
struct Defeatist;

impl Solver for Defeatist {
    fn name(&self) -> &'static str {
        "defeatist"
    }

    fn solve_within(&self, _: &Puzzle, budget: &Budget) -> Report {
        Meter::report(budget, |meter| {
            let allowance: &Allowance = meter.share();
            allowance.meter().tick()?;
            Ok(None)
        })
    }
}

pub fn finds_a_fault_and_passes_a_right_strategy() {
    let passed = |Verified { solved, unsolvable, gave_up, too_large, .. }| {
        solved + unsolvable + gave_up + too_large
    };
    let found: Disagreement = verify(&Defeatist).map(passed).unwrap_err();
    assert_eq!(found.strategy(), "defeatist");
    assert!(verify_on(&Defeatist, found.puzzle()).is_err());
    verify_on(&Auto::default(), found.puzzle()).unwrap();

    assert!((0..20).any(|seed| fuzz(&Defeatist, &[seed]).is_err()));
    let fuzzer = Fuzzer::default().with_longest_side(4).with_nodes(1000);
    fuzzer.run(&[&Tiled::default(), &Dp::default()], b"any bytes").unwrap();
    assert_eq!([all_puzzles(2).count(), plausible_puzzles(2).count()], [625, 81]);
}

pub fn races_and_hunts() {
    let (puzzle, solvers) = (Puzzle::new(1, 2, [1, 0]).unwrap(), strategies_with(Defeatist));
    let last: Trial = race(&puzzle, &solvers, AMPLE).pop().unwrap();
    assert!(matches!(last, Trial { strategy: "defeatist", verdict: Verdict::Wrong(_), .. }));
    assert!(last.verdict.name() == "wrong" && !last.verdict.is_finished());
    assert!(last.nodes == 1 && last.time < AMPLE);

    let scoreboard: Scoreboard = compare([puzzle], &solvers, AMPLE);
    assert_eq!(scoreboard.trials().count(), solvers.len());
    assert!(scoreboard.to_string().contains("peel"));
    assert_eq!(scoreboard.standing("peel").times().len(), 1);
    assert_eq!(JUDGE_TIME_LIMIT, Duration::from_millis(250));

    let hunt = Hunt::new(Shape::new(3, 3).unwrap(), 0).with_max_army(4).unwrap();
    let hunt = hunt.with_steps(Hunt::STEPS / 100).with_nodes(Hunt::NODES);
    let Hardest { puzzle, report, .. } = hunt.run(&Auto::default());
    assert!(puzzle.max_army() == 4 && report.nodes > 0);
}

#[cfg(feature = "bench")]
#[allow(dead_code, reason = "it only has to compile")]
fn benches() {
    let solvers = strategies_with(Defeatist);
    solver_suite::bench(&solvers);
    let shape = Shape::new(2, 2).unwrap();
    let bench = solver_suite::Bench::default().with_case("own", shape, || all_puzzles(2).collect());
    bench.run(&solvers);
}
