//! What a hunt climbs on, and the faults that end it.

use solver_suite::{Auto, Budget, Hunt, Outcome, Puzzle, Report, Shape, Solver, strategy};

/// `auto`, but for the puzzles whose clues add up to 12, on which it says this.
struct Faulty(fn(&Puzzle) -> Outcome);

impl Solver for Faulty {
    fn name(&self) -> &'static str {
        "faulty"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        let report = Auto::default().solve_within(puzzle, budget);
        if sum_of_clues(puzzle) == 12 { Report::new(self.0(puzzle), 1) } else { report }
    }
}

fn sum_of_clues(puzzle: &Puzzle) -> u8 {
    puzzle.clues().iter().sum()
}

fn hunt() -> Hunt {
    Hunt::new(Shape::new(3, 3).unwrap(), 0).with_steps(1000)
}

#[test]
fn a_wrong_answer_or_a_panic_of_either_side_ends_it_with_that_puzzle() {
    for (faulty, words) in [
        (
            Faulty(|puzzle| Outcome::Solved(puzzle.answer(vec![0; 9]))),
            "faulty is wrong: its armies do not fit",
        ),
        (Faulty(|_| Outcome::NoSolution), "faulty is wrong: it says NO SOLUTION"),
        (Faulty(|_| panic!("planted")), "faulty panics"),
    ] {
        for found in [hunt().run(&faulty), hunt().run_against(&Auto::default(), &faulty)] {
            assert!(found.fault.unwrap().starts_with(words), "{words}");
            assert_eq!(sum_of_clues(&found.puzzle), 12);
        }
    }
    assert_eq!(hunt().run(&Auto::default()).fault, None);
}

#[test]
fn a_denial_of_the_users_own_puzzle_is_checked_too() {
    let solvable: Puzzle = "011/221/122".parse().unwrap();
    let found = Hunt::from_puzzle(solvable.clone(), 0).run(&Faulty(|_| Outcome::NoSolution));
    assert!(found.fault.is_some() && found.puzzle == solvable);
}

#[test]
fn it_climbs_from_the_users_puzzle_and_keeps_its_cap() {
    let start = "0000/0000".parse::<Puzzle>().unwrap().with_max_army(3).unwrap();
    let climb = |steps| {
        Hunt::from_puzzle(start.clone(), 0).with_steps(steps).run(&*strategy("pruned").unwrap())
    };
    assert_eq!(climb(1).puzzle, start);
    assert!(climb(300).report.nodes > 10 * climb(1).report.nodes);
    assert_eq!((climb(300).puzzle.shape(), climb(300).puzzle.max_army()), (start.shape(), 3));
}

#[test]
fn against_a_rival_it_climbs_on_the_ratio_and_not_on_the_nodes() {
    let [dp, pruned] = ["dp", "pruned"].map(|name| strategy(name).unwrap());
    let pruned_over_dp = |puzzle: &Puzzle| {
        let nodes =
            |solver: &dyn Solver| solver.solve_within(puzzle, &Budget::default()).nodes as f64;
        nodes(&*pruned) / nodes(&*dp)
    };
    let hunt = hunt();
    let loss = hunt.run_against(&*dp, &*pruned);
    let hardest = hunt.run(&*dp);
    assert!(
        pruned_over_dp(&loss.puzzle) < pruned_over_dp(&hardest.puzzle)
            && loss.report.nodes < hardest.report.nodes
    );
    assert_eq!(loss.rival, Some(pruned.solve_within(&loss.puzzle, &Budget::default())));
}
