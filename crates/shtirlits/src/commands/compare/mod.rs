//! `compare`: every strategy on every puzzle, under the time limit.

mod report;

use anyhow::Result;
use solver_suite::{Generator, Puzzle, Solver, Verdict, race, strategies};

use crate::args::Compare;
use crate::input::Input;
use crate::output::finish_with;
use crate::progress::Tally;
use crate::{Status, tell};
use report::{Report, Run};

pub(crate) fn run(args: &Compare) -> Result<Status> {
    let mut solvers = strategies();
    solvers.retain(|solver| {
        args.strategies.is_empty() || args.strategies.iter().any(|name| name == solver.name())
    });
    let report = compare(args, &solvers)?;
    for Run { puzzle, trial } in &report.runs {
        if let Verdict::Wrong(fault) = &trial.verdict {
            tell(format_args!("{} is wrong on {puzzle}: {fault}", trial.strategy));
        }
    }
    finish_with(&report.render(args.format)?, report.status())
}

fn compare(args: &Compare, solvers: &[Box<dyn Solver>]) -> Result<Report> {
    let mut report = Report { limit: args.time_limit, sources: Vec::new(), runs: Vec::new() };
    let tally = Tally::new(args.files.is_empty().then_some(args.count), "puzzles");
    let mut add = |source: String, puzzles: &mut dyn Iterator<Item = Result<Puzzle>>| {
        let mut puzzles = (1u64..).zip(puzzles).peekable();
        while let Some((number, puzzle)) = puzzles.next() {
            let is_alone = number == 1 && puzzles.peek().is_none();
            let name = if is_alone { source.clone() } else { format!("{source}#{number}") };
            for trial in race(&puzzle?, solvers, args.time_limit) {
                report.runs.push(Run { puzzle: name.clone(), trial });
            }
            tally.step();
        }
        report.sources.push(source);
        anyhow::Ok(())
    };

    if args.files.is_empty() {
        let (family, size, seed) = (args.stream.family, args.size, args.stream.seed);
        let generator = Generator::new(family, size, seed).with_max_army(args.cap.max_army)?;
        add(
            format!("{family}-{size}-seed{seed}"),
            &mut (0..args.count).zip(generator).map(|(_, puzzle)| Ok(puzzle)),
        )?;
    }
    for file in &args.files {
        let input = Input::open(file)?;
        add(input.name.clone(), &mut input.batch(args.cap.max_army))?;
    }
    Ok(report)
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use solver_suite::{Auto, Budget, Outcome};

    use super::*;
    use crate::args::{Cli, Command, CompareFormat};

    struct Defeatist;

    impl Solver for Defeatist {
        fn name(&self) -> &'static str {
            "defeatist"
        }

        fn solve_within(&self, _: &Puzzle, _: &Budget) -> solver_suite::Report {
            solver_suite::Report::new(Outcome::NoSolution, 0)
        }
    }

    #[test]
    fn a_wrong_strategy_gets_wrong_and_fails_the_run() {
        let cli = Cli::parse_from(["shtirlits", "compare", "--count=1", "--time-limit=60"]);
        let Command::Compare(args) = cli.command else { panic!("not compare") };
        let report = compare(&args, &[Box::new(Defeatist), Box::new(Auto::default())]).unwrap();
        assert_eq!(report.status(), Status::Wrong);
        let json: serde_json::Value =
            serde_json::from_slice(&report.render(CompareFormat::Json).unwrap()).unwrap();
        assert_eq!([&json[0]["verdict"], &json[1]["verdict"]], ["wrong", "solved"]);
    }
}
