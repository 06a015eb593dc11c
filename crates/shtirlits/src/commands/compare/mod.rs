//! `compare`: every strategy and rival on every puzzle, under the time limit.

mod entrants;
mod formats;
mod results;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Context, Result, ensure};
use solver_suite::{Baseline, MAX_ARMY, Race, Sets};

use crate::args::Compare;
use crate::input::Input;
use crate::interruption;
use crate::progress::Tally;
use crate::puzzle_files::{NO_CAP, PuzzleFiles};
use crate::status::Status;
use crate::strategies::Strategies;
use results::Results;

pub(crate) fn run(args: Compare, strategies: &Strategies) -> Result<Status> {
    let baseline = args.baseline.as_deref().map(read_baseline).transpose()?.map(Arc::new);
    let sets = sets(&args)?;
    let entrants = entrants::chosen(&args, strategies.all())?;
    let race = Race { baseline: baseline.as_deref(), ..Race::new(entrants, args.time_limit) };

    let results = Arc::new(Mutex::new(Results::new(args, baseline.clone())?));
    let if_interrupted = Arc::clone(&results);
    interruption::before_ending(move || lock(&if_interrupted).tell_partial());
    if let Err(error) = race_all(race, sets, &results) {
        lock(&results).tell_partial();
        return Err(error);
    }
    lock(&results).finish()
}

fn lock(results: &Mutex<Results>) -> MutexGuard<'_, Results> {
    results.lock().expect("nothing panics while it writes")
}

/// The puzzles of the files, or with no file the generated ones.
fn sets(args: &Compare) -> Result<Sets> {
    let files = PuzzleFiles::read(&args.files, &args.cap)?;
    let has_cap = files.has_cap || args.cap.max_army < MAX_ARMY;
    ensure!(args.programs.is_empty() || !has_cap, "--program: {NO_CAP}");
    if args.files.is_empty() { Ok(args.seeded.sets(&args.cap)?) } else { files.into_sets() }
}

fn race_all(mut race: Race, sets: Sets, results: &Mutex<Results>) -> Result<()> {
    // Records that appear on the terminal as they come are progress enough.
    let needs_progress = !lock(results).are_shown_live();
    let tally = needs_progress.then(|| Tally::new(sets.count(), "puzzles", ""));
    for trials in race.run_each(sets) {
        lock(results).add(trials?)?;
        if !lock(results).are_wanted() {
            break;
        }
        if let Some(tally) = &tally {
            tally.add_one();
        }
    }
    Ok(())
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    let Input { name, bytes, .. } = Input::open(path)?;
    let mut bytes = BufReader::new(bytes);
    ensure!(
        !bytes.fill_buf().is_ok_and(<[u8]>::is_empty),
        "{name} is empty; a shell empties the file after > before the command starts, so use -o to \
         replace a baseline"
    );
    Baseline::read(bytes)
        .context(format!("{name} does not hold the records of compare --format json"))
}
