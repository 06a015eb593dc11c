//! `cargo bench`. Criterion times a few cases, with its own filters, baselines and options. What it
//! lacks is here: a time limit, a check of the answers, and the verdicts.

#[cfg_attr(not(feature = "bench"), allow(dead_code, reason = "only criterion times cases"))]
mod cases;
mod folder;
mod ladder;

use std::path::PathBuf;
use std::{env, fs, io};

use solver_core::{Budget, Puzzle, Shape, Solver};

use cases::Case;
use folder::criterion_folder;

use crate::race::Scoreboard;
use crate::sgu125::JUDGE_TIME_LIMIT;

/// The `main` of a benchmark with `harness = false`.
///
/// With the feature `bench`, criterion first times each strategy on each case that it is quick
/// enough for, under the name `CASE/STRATEGY`. With no arguments, the race for the verdicts follows.
///
/// ```no_run
/// solver_suite::bench(&solver_suite::strategies());
/// ```
///
/// # Panics
///
/// If a strategy gives a wrong answer: no time may rest on one.
pub fn bench(solvers: &[Box<dyn Solver>]) {
    Bench::default().run(solvers);
}

/// [`bench()`], with more than the standard cases.
#[derive(Default)]
pub struct Bench {
    own_cases: Vec<Case>,
}

impl Bench {
    /// Adds a case of puzzles of this shape. A strategy skips the case if any puzzle takes it over 0.25 s.
    #[must_use]
    pub fn with_case(
        mut self,
        name: impl Into<String>,
        shape: Shape,
        puzzles: impl FnOnce() -> Vec<Puzzle>,
    ) -> Self {
        let name = name.into();
        let puzzles = puzzles();
        assert!(puzzles.iter().all(|own| own.shape() == shape), "{name} is not all {shape}");
        let budget = Budget::default().with_time(JUDGE_TIME_LIMIT);
        self.own_cases.push(Case { name, puzzles, budget });
        self
    }

    /// Does as [`bench()`] does.
    pub fn run(&self, solvers: &[Box<dyn Solver>]) {
        #[cfg(feature = "bench")]
        self.run_criterion(solvers);
        // After the program's name comes the `--bench` that Cargo itself passes.
        let is_plain_cargo_bench = env::args_os().skip(1).eq(["--bench"]);
        let has_own_arguments = env::args_os().len() > 2;
        if has_own_arguments && !cfg!(feature = "bench") {
            eprintln!("Arguments are for criterion, which needs solver-suite's feature `bench`.");
        }
        if is_plain_cargo_bench {
            race_and_print_verdicts(solvers);
        }
    }

    #[cfg(feature = "bench")]
    fn run_criterion(&self, solvers: &[Box<dyn Solver>]) {
        use std::hint::black_box;
        use std::time::Duration;

        // These are brief, for a first look. `--measurement-time` and `--sample-size` override them.
        let mut criterion = criterion::Criterion::default()
            .without_plots()
            .sample_size(10)
            .nresamples(2000)
            .warm_up_time(Duration::from_millis(30))
            .measurement_time(Duration::from_millis(150))
            .configure_from_args();
        for case in self.cases() {
            let mut group = criterion.benchmark_group(&case.name);
            for solver in solvers.iter().filter(|solver| case.admits(solver.as_ref())) {
                let solve_all = || {
                    for puzzle in &case.puzzles {
                        black_box(solver.solve(black_box(puzzle)));
                    }
                };
                group.bench_function(solver.name(), |bencher| bencher.iter(solve_all));
            }
        }
        criterion.final_summary();
    }

    #[cfg_attr(not(feature = "bench"), allow(dead_code, reason = "only criterion times cases"))]
    fn cases(&self) -> Vec<Case> {
        [Case::standard(), self.own_cases.clone()].concat()
    }
}

/// Races the strategies against the judge's 0.25 s, and prints a verdict for each. It writes the page
/// `race.html` and the records `race.json` beside criterion's files, which is usually in
/// `target/criterion`.
fn race_and_print_verdicts(solvers: &[Box<dyn Solver>]) {
    eprintln!("Racing each strategy against the judge's limit, on ever larger grids.");
    let scoreboard = ladder::climb(solvers);
    match save(&scoreboard) {
        Ok(page) => println!("\nThe plots and the method are in {}", page.display()),
        Err(error) => eprintln!("Cannot write the page and the records: {error}"),
    }
    print!("\n{}\n\n{}", scoreboard.verdicts_title(), scoreboard.verdicts().plain());
}

/// Returns the path of the page.
fn save(scoreboard: &Scoreboard) -> io::Result<PathBuf> {
    let folder = criterion_folder();
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("race.json"), scoreboard.json())?;
    let page = folder.join("race.html");
    fs::write(&page, scoreboard.html())?;
    Ok(page)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::list::strategy;

    fn with_own_case(shape: Shape, puzzle: &str) -> Bench {
        Bench::default().with_case("own", shape, || vec![puzzle.parse().unwrap()])
    }

    #[test]
    fn a_case_of_ones_own_comes_last_and_a_slow_strategy_sits_it_out() {
        let cases = with_own_case(cases::square(4), "0101/1321/2101/1331").cases();
        let (own, standard) = cases.split_last().unwrap();
        assert!(own.name == "own" && standard.len() == Case::standard().len());
        assert!(own.admits(&*strategy("peel").unwrap()));
        assert!(!own.admits(&*strategy("naive").unwrap()));
    }

    #[test]
    #[should_panic(expected = "own is not all 3x3")]
    fn a_case_holds_only_puzzles_of_its_shape() {
        let _ = with_own_case(cases::square(3), "01/10");
    }
}
