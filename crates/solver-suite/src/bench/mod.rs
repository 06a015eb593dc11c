//! `cargo bench`: criterion on every strategy and case that the filter matches, then who wins.

mod cases;
mod selection;

use std::hint::black_box;
use std::time::Duration;

use criterion::{
    AxisScale, Criterion, PlotConfiguration, PlottingBackend, SamplingMode, Throughput,
};
use shtirlits_tables::Table;
use solver_auto::Auto;
use solver_core::{Puzzle, Shape, Solver};

use crate::race::race_among;
use crate::{JUDGE_TIME_LIMIT, Standing, Trial, Verdict, strategy};
use cases::Case;
use selection::{Mode, Selection};

/// A built-in strategy is entered only where it is quick, so this trips only if it has no stated
/// reach, or has become far slower.
const BUILT_IN_LIMIT: Duration = Duration::from_secs(5);

/// The `main` of a benchmark with `harness = false`: times the strategies on the standard cases.
///
/// It takes criterion's arguments, writes its HTML report, and ends with a table of who wins. A
/// benchmark is named `CASE/STRATEGY`. Your own strategy is entered in every case, and sits out those
/// in which it takes over 0.25 s for a puzzle, since criterion would run it ten times.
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
pub struct Bench {
    cases: Vec<Case>,
    appendix: Option<fn() -> String>,
}

impl Default for Bench {
    fn default() -> Self {
        Self { cases: cases::standard(), appendix: None }
    }
}

impl Bench {
    /// Adds a case of puzzles of this shape. They are made only if one of its benchmarks runs.
    #[must_use]
    pub fn with_case(
        mut self,
        name: impl Into<String>,
        shape: Shape,
        puzzles: impl Fn() -> Vec<Puzzle> + 'static,
    ) -> Self {
        self.cases.push(Case { name: name.into(), shape, puzzles: Box::new(puzzles) });
        self
    }

    /// Adds a text to the end of a run that has no filter.
    #[must_use]
    pub fn with_appendix(self, text: fn() -> String) -> Self {
        Self { appendix: Some(text), ..self }
    }

    /// Does as [`bench()`] does.
    pub fn run(&self, solvers: &[Box<dyn Solver>]) {
        let selection = Selection::new(std::env::args().skip(1));
        let mut criterion = selection.configure(
            Criterion::default()
                .plotting_backend(PlottingBackend::Plotters)
                .sample_size(10)
                .warm_up_time(Duration::from_millis(100))
                .measurement_time(Duration::from_millis(400))
                .nresamples(10_000),
        );
        let is_chosen = |case: &Case, solver: &dyn Solver| {
            case.admits(solver.name())
                && selection.matches(&format!("{}/{}", case.name, solver.name()))
        };
        let solvers: Vec<&dyn Solver> = (solvers.iter().map(|solver| &**solver))
            .filter(|&solver| self.cases.iter().any(|case| is_chosen(case, solver)))
            .collect();
        if solvers.is_empty() {
            return selection.say_nothing_matches();
        }

        let mut table =
            Table::new(["case"].into_iter().chain(solvers.iter().map(|solver| solver.name())));
        for case in &self.cases {
            let chosen: Vec<&dyn Solver> =
                solvers.iter().copied().filter(|&solver| is_chosen(case, solver)).collect();
            if !chosen.is_empty() {
                let trials = run_case(&mut criterion, case, &chosen, selection.mode);
                table.push([case.name.clone()].into_iter().chain(row(&solvers, &trials)));
            }
        }
        criterion.final_summary();

        if selection.mode == Mode::Time {
            if let Some(appendix) = self.appendix.filter(|_| selection.is_everything()) {
                println!("\n{}", appendix());
            }
            println!(
                "\nThe slowest puzzle of each case; * wins, - is not entered\n\n{}",
                table.plain()
            );
            println!(
                "Plots: report/index.html in criterion's directory, by default target/criterion"
            );
        }
    }
}

/// Hands the strategies to criterion, and returns the checked trials that came first.
fn run_case(
    criterion: &mut Criterion,
    case: &Case,
    solvers: &[&dyn Solver],
    mode: Mode,
) -> Vec<Trial> {
    let puzzles = if mode == Mode::List { Vec::new() } else { (case.puzzles)() };
    let mut group = criterion.benchmark_group(&case.name);
    group
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::Elements(puzzles.len() as u64))
        .plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
    let mut all_trials = Vec::new();
    for &solver in solvers {
        let trials = check_answers(solver, &puzzles);
        match trials.last().filter(|trial| !trial.verdict.is_finished()) {
            Some(last) => {
                eprintln!("{}/{} sits out: {}", case.name, last.strategy, last.verdict.name())
            }
            None => {
                let solve_all = || {
                    for puzzle in &puzzles {
                        black_box(&solver.solve(black_box(puzzle)));
                    }
                };
                group.bench_function(solver.name(), |bencher| bencher.iter(solve_all));
            }
        }
        all_trials.extend(trials);
    }
    group.finish();
    all_trials
}

/// A trial on each puzzle, up to the first that is not finished.
fn check_answers(solver: &dyn Solver, puzzles: &[Puzzle]) -> Vec<Trial> {
    let limit = if strategy(solver.name()).is_some() { BUILT_IN_LIMIT } else { JUDGE_TIME_LIMIT };
    let mut trials = Vec::new();
    for puzzle in puzzles {
        let mut trial = race_among(puzzle, [solver], limit).remove(0);
        if trial.verdict == Verdict::NoSolution {
            trial = race_among(puzzle, [solver, &Auto::default()], limit).remove(0);
        }
        if let Verdict::Wrong(fault) = &trial.verdict {
            panic!("{} is wrong: {fault}\n{puzzle}", solver.name());
        }
        let is_finished = trial.verdict.is_finished();
        trials.push(trial);
        if !is_finished {
            break;
        }
    }
    trials
}

/// Each strategy's worst time in a case. `auto` only calls the others, so it gets no star.
fn row(solvers: &[&dyn Solver], trials: &[Trial]) -> Vec<String> {
    let of = |name| trials.iter().filter(move |trial| trial.strategy == name);
    let worst = |name| of(name).collect::<Standing>().worst();
    let names = solvers.iter().map(|solver| solver.name());
    let rivals = names.clone().filter(|&name| name != Auto::default().name());
    let winner = rivals.filter_map(|name| Some((worst(name)?, name))).min().map(|(_, name)| name);
    let cell = |name| match of(name).next() {
        None => "-".into(),
        Some(_) => {
            let star = if winner == Some(name) { " *" } else { "" };
            of(name).collect::<Standing>().show(worst(name)) + star
        }
    };
    names.map(cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn auto_leaves_the_star_to_the_strategy_that_it_calls() {
        let solvers = ["dp", "peel", "tiled", "auto"].map(|name| strategy(name).unwrap());
        let trials = [("peel", 50), ("tiled", 900), ("auto", 49)].map(|(strategy, nanos)| Trial {
            strategy,
            verdict: Verdict::Solved,
            time: Duration::from_nanos(nanos),
            nodes: 1,
        });
        let cells = row(&solvers.each_ref().map(|solver| &**solver), &trials);
        assert_eq!(cells, ["-", "50 ns *", "900 ns", "49 ns"]);
    }
}
