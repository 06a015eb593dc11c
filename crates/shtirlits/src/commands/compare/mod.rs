//! `compare`: every strategy and rival on every puzzle, under the time limit.

mod entrants;
mod report;

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use solver_suite::{Baseline, Changes, Generator, Puzzle, Scoreboard, Trial, Verdict};

use crate::args::{Compare, CompareFormat};
use crate::input::Input;
use crate::output::{finish_with, is_closed_pipe, printable};
use crate::progress::Tally;
use crate::stock::{Entry, Stock};
use crate::{Status, tell};
use entrants::Entrants;
use report::{CsvStream, Results};

pub(crate) fn run(args: &Compare) -> Result<Status> {
    let baseline = args.baseline.as_deref().map(read_baseline).transpose()?;
    let mut race = Race {
        args,
        entrants: Entrants::new(args)?,
        csv: (args.format == CompareFormat::Csv).then(CsvStream::new),
        results: Results {
            scoreboard: Scoreboard::with_limit(args.time_limit),
            sources: Vec::new(),
        },
        faults: Vec::new(),
    };
    let ended = race.run();
    race.faults.iter().for_each(|fault| tell(printable(fault)));
    let status = if race.faults.is_empty() { Status::Done } else { Status::Wrong };
    match ended {
        Err(error) if is_closed_pipe(&error) => return Ok(status),
        ended => ended?,
    }

    let changes = baseline.as_ref().and_then(|baseline| race.results.scoreboard.changes(baseline));
    finish_with(race.results.render(args, changes.as_ref()).as_bytes(), status)?;
    match (&args.baseline, changes) {
        (None, _) => Ok(status),
        (Some(path), None) => Err(anyhow!(
            "{} has no record of these strategies on these puzzles; race with the options that made it",
            path.display()
        )),
        (Some(_), Some(changes)) => {
            Ok(if has_regressed(args, &changes) { Status::Wrong } else { status })
        }
    }
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    let Input { name, bytes } = Input::open(path)?;
    Baseline::read(bytes)
        .with_context(|| format!("{name} does not hold the records of compare --format json"))
}

/// Whether any strategy's nodes rose by more than the tolerance. Each such strategy is named on
/// standard error. The table of changes goes there too, if standard output is taken up by records.
fn has_regressed(args: &Compare, changes: &Changes) -> bool {
    if matches!(args.format, CompareFormat::Csv | CompareFormat::Json) {
        tell(changes.table().escaped(printable).plain().trim_end());
    }
    let regressions = changes.regressions(args.tolerance);
    for name in &regressions {
        let (change, tolerance) = (changes.of_nodes(name), args.tolerance);
        tell(format_args!(
            "{name} takes more nodes than in the baseline: {change}, where {tolerance}% is allowed"
        ));
    }
    !regressions.is_empty()
}

struct Race<'a> {
    args: &'a Compare,
    entrants: Entrants,
    csv: Option<CsvStream>,
    results: Results,
    /// A sentence for each wrong answer and each crash.
    faults: Vec<String>,
}

impl Race<'_> {
    fn run(&mut self) -> Result<()> {
        let Compare { files, sizes, families, seed, count, cap, .. } = self.args;
        if !files.is_empty() {
            let mut stock = Stock::new(cap.max_army);
            files.iter().try_for_each(|file| stock.add(Input::open(file)?))?;
            let tally = self.tally(Some(stock.len()));
            for entry in stock.into_puzzles()? {
                let Entry { file, number, puzzle } = entry?;
                self.run_one(file, number, &puzzle, &tally)?;
            }
            return Ok(());
        }
        let (sizes, families) = (without_repeats(sizes), without_repeats(families));
        let tally = self.tally(count.checked_mul((sizes.len() * families.len()) as u64));
        for size in sizes {
            for &family in &families {
                let generator = Generator::new(family, size, *seed).with_max_army(cap.max_army)?;
                for (number, puzzle) in (1..=*count).zip(generator) {
                    let set = format!("{family}-{size}-seed{seed}");
                    self.run_one(set, (*count > 1).then_some(number), &puzzle, &tally)?;
                }
            }
        }
        Ok(())
    }

    /// Records that appear on the terminal as they come are progress enough.
    fn tally(&self, total: Option<u64>) -> Option<Tally> {
        let shows_records = self.csv.as_ref().is_some_and(CsvStream::is_terminal);
        (!shows_records).then(|| Tally::new(total, "puzzles", None))
    }

    fn run_one(
        &mut self,
        set: String,
        number: Option<u64>,
        puzzle: &Puzzle,
        tally: &Option<Tally>,
    ) -> Result<()> {
        let name = number.map_or(set.clone(), |number| format!("{set}#{number}"));
        let trials = self.entrants.race(puzzle, self.args.time_limit)?;
        self.faults.extend(trials.iter().filter_map(|trial| fault(&name, trial)));
        self.csv.iter_mut().try_for_each(|csv| csv.print(&name, &trials))?;
        trials.into_iter().for_each(|trial| self.results.scoreboard.add(&name, trial));
        tally.iter().for_each(Tally::step);
        if number.is_none_or(|number| number == 1) {
            self.results.sources.push(set);
        }
        Ok(())
    }
}

fn fault(puzzle: &str, Trial { strategy, verdict, .. }: &Trial) -> Option<String> {
    match verdict {
        Verdict::Wrong(why) => Some(format!("{strategy} is wrong on {puzzle}: {why}")),
        Verdict::Crashed(how) => Some(format!("{strategy} crashed on {puzzle}: {how}")),
        _ => None,
    }
}

fn without_repeats<T: Copy + PartialEq>(list: &[T]) -> Vec<T> {
    let firsts = (0..list.len()).filter(|&place| !list[..place].contains(&list[place]));
    firsts.map(|place| list[place]).collect()
}
