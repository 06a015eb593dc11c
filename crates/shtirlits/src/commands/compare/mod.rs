//! `compare`: every strategy and rival on every puzzle, under the time limit.

mod entrants;
mod formats;
mod puzzles;
mod results;

use std::io::BufRead;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use solver_suite::{Baseline, Race, strategies};

use crate::args::Compare;
use crate::input::Input;
use crate::status::Status;
use crate::{interruption, progress};
use puzzles::{Named, Puzzles};
use results::Results;

pub(crate) fn run(args: Compare) -> Result<Status> {
    let baseline = args.baseline.as_deref().map(read_baseline).transpose()?;
    let (Puzzles { sets, count, each }, strategies) = (Puzzles::of(&args)?, strategies());
    let entrants = entrants::chosen(&args, &strategies)?;
    let limit = args.time_limit;
    let mut race = Race { entrants, limit, sampling_time: limit, retries: baseline.is_some() };

    let results = Results::new(args, sets, baseline)?;
    // Records that appear on the terminal as they come are progress enough.
    let shows_progress = !results.are_shown_live();
    let results = Arc::new(Mutex::new(results));
    let lock = || results.lock().expect("nothing panics while it writes");
    let shared = Arc::clone(&results);
    interruption::before_ending(move || {
        shared.lock().map(|mut own| own.tell_partial()).unwrap_or(())
    });

    let race_all = |done: &AtomicU64| {
        for puzzle in each {
            let Named { name, specimen } = puzzle?;
            let trials = race.run(&specimen)?;
            done.fetch_add(1, Relaxed);
            if lock().add(&name, trials)?.is_break() {
                break;
            }
        }
        anyhow::Ok(())
    };
    let ended = match shows_progress {
        true => progress::count(count, "puzzles", "", race_all),
        false => race_all(&AtomicU64::default()),
    };
    ended.inspect_err(|_| lock().tell_partial())?;
    lock().finish()
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    let Input { name, bytes } = Input::open(path)?;
    let mut bytes = std::io::BufReader::new(bytes);
    ensure!(
        !bytes.fill_buf().is_ok_and(<[u8]>::is_empty),
        "{name} is empty; a shell empties the file after > before the command starts, so use -o to \
         replace a baseline"
    );
    Baseline::read(bytes)
        .with_context(|| format!("{name} does not hold the records of compare --format json"))
}
