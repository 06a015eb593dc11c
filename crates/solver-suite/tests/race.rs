//! What a race makes of its entrants, and what the gate makes of a race.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use solver_suite::{
    Baseline, Budget, Family, Generator, GiveUp, Meter, Outcome, Puzzle, Race, Report, Scoreboard,
    Sets, Shape, Solver, compare, entrants, strategy,
};

const AMPLE: Duration = Duration::from_secs(60);

/// `auto`, whose report goes through a change.
struct Planted<F>(&'static str, F);

impl<F: Fn(&Puzzle, Report) -> Report + Send + Sync> Solver for Planted<F> {
    fn name(&self) -> &'static str {
        self.0
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        self.1(puzzle, strategy("auto").unwrap().solve_within(puzzle, budget))
    }
}

fn planted(change: impl Fn(&Puzzle, Report) -> Report + Send + Sync + 'static) -> Box<dyn Solver> {
    Box::new(Planted("auto", change))
}

fn puzzles(side: usize, count: usize) -> impl Iterator<Item = Puzzle> {
    Generator::new(Family::Uniform, Shape::new(side, side).unwrap(), 0).take(count)
}

/// A small set and a large one.
fn scores(solver: Box<dyn Solver>) -> Scoreboard {
    compare(puzzles(3, 3).chain(puzzles(30, 3)), &[solver], AMPLE)
}

fn saved(scoreboard: &Scoreboard) -> Baseline {
    Baseline::read(scoreboard.json().as_bytes()).unwrap()
}

fn regresses(solver: Box<dyn Solver>) -> bool {
    let baseline = saved(&scores(strategy("auto").unwrap()));
    let scoreboard = baseline.compare(puzzles(3, 3).chain(puzzles(30, 3)), &[solver], AMPLE);
    !scoreboard.changes(&baseline).unwrap().regressions(2.0).is_empty()
}

fn giving_up(why: GiveUp, nodes: u64) -> Report {
    Report::new(Outcome::Unknown(why), nodes)
}

#[test]
fn a_denial_is_wrong_or_confirmed_or_wins_nothing() {
    struct Defeatist;
    impl Solver for Defeatist {
        fn name(&self) -> &'static str {
            "auto"
        }
        fn solve_within(&self, _: &Puzzle, _: &Budget) -> Report {
            Report::new(Outcome::NoSolution, 0)
        }
    }
    let solvers: [Box<dyn Solver>; 1] = [Box::new(Defeatist)];
    let small = [[1, 0], [1, 1]].map(|clues| Puzzle::new(1, 2, clues).unwrap());
    let verdicts = compare(small, &solvers, AMPLE);
    assert!(verdicts.trials().map(|own| own.verdict.name()).eq(["wrong", "no-solution"]));

    // It takes `auto` a minute to solve this.
    let hard = Generator::new(Family::Blur, Shape::new(2000, 2000).unwrap(), 1).specimen();
    let limit = Duration::from_millis(500);
    let mut race = Race::new(entrants(&solvers), limit);
    assert_eq!(race.run("hard", &hard).unwrap()[0].verdict.name(), "wrong");
    let table = compare([hard.into_puzzle()], &solvers, limit).to_string();
    assert!(
        table.contains("0/1") && table.contains("unconfirmed") && !table.contains('*'),
        "{table}"
    );
}

#[test]
fn entrants_take_turns_and_keep_their_samples() {
    static ORDER: Mutex<String> = Mutex::new(String::new());
    let slow = |name: &'static str| -> Box<dyn Solver> {
        Box::new(Planted(name, move |_: &Puzzle, report| {
            ORDER.lock().unwrap().push_str(name);
            std::thread::sleep(Duration::from_millis(1));
            report
        }))
    };
    let scoreboard = compare(puzzles(2, 1), &[slow("a"), slow("b")], AMPLE);
    assert!(ORDER.lock().unwrap().starts_with("ababba"));
    for trial in scoreboard.trials() {
        let mut samples = trial.samples.clone();
        samples.sort();
        assert!(samples.len() >= 3 && trial.time == samples[samples.len() / 2]);
    }
}

#[test]
fn one_that_finishes_only_the_easy_puzzles_is_not_ranked_first() {
    let solvers = ["peel", "auto"].map(|name| strategy(name).unwrap());
    let table = compare(puzzles(4, 1).chain(puzzles(16, 2)), &solvers, AMPLE).to_string();
    let [_, peel, auto] = table.lines().collect::<Vec<_>>()[..] else { panic!("{table}") };
    assert!(
        peel.contains("too large") && peel.contains(" on 1 ") && auto.contains(" 1 * "),
        "{table}"
    );
}

#[test]
fn the_nodes_of_a_run_that_was_cut_off_are_a_lower_bound() {
    let table = scores(planted(|_, _| giving_up(GiveUp::TimeLimit, 1234))).to_string();
    assert!(table.contains("≥ 1,234"), "{table}");
}

#[test]
fn threads_do_not_move_the_nodes() {
    let calls = AtomicUsize::new(1);
    let jittery = planted(move |_, report| {
        let jitter = (rayon::current_num_threads() - 1) * calls.fetch_add(1, Relaxed);
        Report::new(report.outcome, report.nodes + jitter as u64)
    });
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    assert!(!pool.install(|| regresses(jittery)));
}

#[test]
fn an_answer_that_is_wrong_only_where_nodes_are_counted_is_wrong() {
    let zeros = |puzzle: &Puzzle| Outcome::Solved(puzzle.answer(vec![0; puzzle.clues().len()]));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for mistake in [zeros, |_: &Puzzle| Outcome::NoSolution] {
        let wrong_alone = planted(move |puzzle, report| match rayon::current_num_threads() {
            1 => Report::new(mistake(puzzle), report.nodes),
            _ => report,
        });
        let scoreboard = pool.install(|| scores(wrong_alone));
        assert!(scoreboard.trials().map(|trial| trial.verdict.name()).eq(["wrong"; 6]));
    }
}

#[test]
fn a_large_set_hides_no_rise_in_a_small_one() {
    assert!(regresses(planted(|puzzle, report| {
        let waste = if puzzle.shape().cells() == 9 { 2 } else { 1 };
        Report::new(report.outcome, waste * report.nodes)
    })));
}

#[test]
fn a_wrong_answer_and_a_puzzle_that_is_now_too_large_are_regressions() {
    assert!(regresses(planted(|_, report| Report::new(Outcome::NoSolution, report.nodes))));
    assert!(regresses(planted(|_, _| giving_up(GiveUp::TooLarge, 0))));
}

#[test]
fn a_quick_puzzle_that_is_now_cut_off_is_a_regression_only_if_that_repeats() {
    assert!(regresses(planted(|_, _| giving_up(GiveUp::TimeLimit, 0))));
    let calls = AtomicUsize::new(0);
    assert!(!regresses(planted(move |_, report| match calls.fetch_add(1, Relaxed) {
        0 => giving_up(GiveUp::TimeLimit, 0),
        _ => report,
    })));
}

#[test]
fn a_panic_and_an_early_end_with_no_answer_are_regressions_and_no_time_outs() {
    let quitter = || planted(|_, _| giving_up(GiveUp::NodeLimit, 5));
    let panicker = || planted(|_, _| panic!("planted"));
    assert!(scores(quitter()).trials().all(|trial| trial.verdict.name() == "no-answer"));
    assert!(scores(panicker()).trials().all(|trial| trial.verdict.name() == "crashed"));
    assert!(regresses(quitter()) && regresses(panicker()));
}

/// Takes 50 ms and so many nodes, unless its time is up before.
struct Slow {
    nodes: u64,
}

impl Solver for Slow {
    fn name(&self) -> &'static str {
        "auto"
    }

    fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
        let report = Meter::report(budget, |meter| {
            std::thread::sleep(Duration::from_millis(50));
            meter.poll()?;
            Ok(strategy("auto").unwrap().solve(puzzle).into_armies())
        });
        Report::new(report.outcome, self.nodes)
    }
}

#[test]
fn a_puzzle_that_is_now_cut_off_gets_ten_times_its_old_time_and_then_goes_by_its_nodes() {
    let json =
        compare(puzzles(3, 1), &[planted(|_, own| Report::new(own.outcome, 1000))], AMPLE).json();
    let regressions = |old_seconds: f64, nodes| {
        let mut records: serde_json::Value = serde_json::from_str(&json).unwrap();
        records[0]["samples"] = serde_json::json!([old_seconds]);
        let baseline = Baseline::read(records.to_string().as_bytes()).unwrap();
        let scoreboard =
            baseline.compare(puzzles(3, 1), &[Box::new(Slow { nodes })], Duration::from_millis(1));
        assert_eq!(scoreboard.trials().next().unwrap().verdict.name(), "time-limit");
        scoreboard.changes(&baseline).unwrap().regressions(2.0).len()
    };
    assert_eq!([500, 1020, 1021].map(|nodes| regressions(7.0, nodes)), [0, 0, 1]);
    assert_eq!(regressions(0.004, 500), 1);
}

#[test]
fn a_baseline_that_finished_nothing_is_no_yardstick() {
    let baseline = saved(&scores(planted(|_, _| giving_up(GiveUp::TimeLimit, 0))));
    assert!(scores(strategy("auto").unwrap()).changes(&baseline).is_none());
}

#[test]
fn sets_keep_their_names_so_that_a_rise_in_one_family_is_not_diluted() {
    let generator = |family| Generator::new(family, Shape::new(4, 4).unwrap(), 0);
    let sets = || {
        let sets = Sets::default().with_generated(generator(Family::Uniform), 200);
        sets.with_generated(generator(Family::Ties), 1)
    };
    let baseline = saved(&compare(sets(), &[strategy("auto").unwrap()], AMPLE));
    let tied = generator(Family::Ties).puzzle();
    let wasteful = planted(move |puzzle, own| {
        Report::new(own.outcome, own.nodes + u64::from(*puzzle == tied))
    });
    let scoreboard = baseline.compare(sets(), &[wasteful], AMPLE);
    assert_eq!(scoreboard.sets(), ["uniform-4x4-seed0", "ties-4x4-seed0"]);
    assert_eq!(scoreboard.changes(&baseline).unwrap().regressions(2.0), ["auto"]);
}

#[test]
fn records_match_by_their_puzzles_and_the_rest_are_counted() {
    let peel = [strategy("peel").unwrap()];
    let baseline = saved(&compare(puzzles(4, 3), &peel, AMPLE));
    let shifted = compare(puzzles(2, 2).chain(puzzles(4, 2)), &peel, AMPLE);
    let changes = shifted.changes(&baseline).unwrap().to_string();
    assert!(
        changes.contains("2 of 2") && changes.contains("2 in this race, and 1 in the baseline")
    );
    let capped = puzzles(4, 3).map(|puzzle| puzzle.with_max_army(8).unwrap());
    assert!(compare(capped, &peel, AMPLE).changes(&baseline).is_none());
}

#[test]
fn one_that_is_wrong_even_once_wins_nothing() {
    let first = puzzles(3, 1).next().unwrap();
    let wrong_once =
        planted(
            move |puzzle, own| {
                if *puzzle == first { Report::new(Outcome::NoSolution, 1) } else { own }
            },
        );
    let table = compare(puzzles(3, 5), &[wrong_once], AMPLE).to_string();
    assert!(table.contains("4/5") && !table.contains('*'), "{table}");
}
