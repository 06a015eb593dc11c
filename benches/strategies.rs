//! `cargo bench`: every strategy on every quick case, then who wins.
//!
//! Criterion takes ten samples however slow a case is. So each case is first raced under the judge's
//! limit, which also checks the answers, and criterion gets only the strategies that finish.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use shtirlits_benches::cases::{self, Case};
use shtirlits_benches::ratios;
use shtirlits_benches::timing::checked_race;
use solver_suite::{JUDGE_TIME_LIMIT, Solver, Standing, Table, Trial, strategies};

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .nresamples(10_000)
        .configure_from_args();
    let has_flag = |flag: &str| std::env::args().any(|argument| argument == flag);
    let is_timing = has_flag("--bench") && !has_flag("--list") && !has_flag("--test");

    let solvers = strategies();
    let mut table =
        Table::new(["case"].into_iter().chain(solvers.iter().map(|solver| solver.name())));
    for case in cases::quick() {
        let standings = race_case(&case);
        let best = standings.iter().filter_map(Standing::worst).min();
        let cells = standings.iter().map(|standing| {
            let mark = if best.is_some() && standing.worst() == best { " *" } else { "" };
            standing.show(standing.worst()) + mark
        });
        table.push([case.name.clone()].into_iter().chain(cells));

        let mut group = criterion.benchmark_group(&case.name);
        group
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements(case.puzzles.len() as u64));
        for (solver, _) in
            solvers.iter().zip(&standings).filter(|(_, standing)| standing.worst().is_some())
        {
            group.bench_function(solver.name(), |bencher| {
                bencher.iter(|| solve_all(&**solver, &case))
            });
        }
        group.finish();
    }
    criterion.final_summary();

    if is_timing {
        println!("\nRatios\n\n{}", ratios::table().plain());
        println!("The slowest puzzle of each case, against the limit of 0.25 s; * is the winner\n");
        print!("{}", table.plain());
    }
}

/// Each strategy's standing. One that fails to finish a puzzle sits out the rest of the case.
fn race_case(case: &Case) -> Vec<Standing> {
    let mut trials: Vec<Trial> = Vec::new();
    let mut running = strategies();
    for puzzle in &case.puzzles {
        let race = checked_race(puzzle, &running, JUDGE_TIME_LIMIT);
        let mut verdicts = race.iter().map(|trial| trial.verdict.is_finished());
        running.retain(|_| verdicts.next() == Some(true));
        trials.extend(race);
    }
    let standing = |name| trials.iter().filter(|trial| trial.strategy == name).collect();
    strategies().iter().map(|solver| standing(solver.name())).collect()
}

fn solve_all(solver: &dyn Solver, case: &Case) {
    for puzzle in &case.puzzles {
        black_box(&solver.solve(black_box(puzzle)));
    }
}
