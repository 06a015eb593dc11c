//! `compare`: every strategy and rival on every puzzle, under the time limit.

mod entrants;
mod formats;
mod results;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use solver_suite::{Baseline, Race, strategies};

use crate::args::Compare;
use crate::input::Input;
use crate::interruption;
use crate::progress::Tally;
use crate::sets::{NO_CAP, Set, Sets};
use crate::status::Status;
use results::Results;

pub(crate) fn run(args: Compare) -> Result<Status> {
    let baseline = args.baseline.as_deref().map(read_baseline).transpose()?;
    let sets = match &args.files[..] {
        [] => Sets::generate(&args.seeded, args.cap.max_army)?,
        files => Sets::read(files.iter().map(|file| Input::of_puzzles(file, &args.cap)))?,
    };
    ensure!(args.programs.is_empty() || !sets.has_cap, "--program: {NO_CAP}");
    let (strategies, limit) = (strategies(), args.time_limit);
    let entrants = entrants::chosen(&args, &strategies)?;
    let mut race = Race { entrants, limit, sampling_time: limit, retries: baseline.is_some() };

    let results = Arc::new(Mutex::new(Results::new(args, baseline)?));
    let lock = || results.lock().expect("nothing panics while it writes");
    let shared = Arc::clone(&results);
    interruption::before_ending(move || drop(shared.lock().map(|mut own| own.tell_partial())));

    // Records that appear on the terminal as they come are progress enough.
    let tally = (!lock().are_shown_live()).then(|| Tally::new(sets.count(), "puzzles", ""));
    let race_all = || {
        for (name, specimen) in sets.labelled(name_of_puzzle) {
            let trials = race.run(&name, &specimen?)?;
            lock().add(trials)?;
            if !lock().are_wanted() {
                break;
            }
            if let Some(tally) = &tally {
                tally.add_one();
            }
        }
        anyhow::Ok(())
    };
    let ended = race_all();
    drop(tally);
    ended.inspect_err(|_| lock().tell_partial())?;
    lock().finish()
}

/// The only puzzle of a set has no number.
fn name_of_puzzle(set: &Set, place: u64) -> String {
    if set.count == 1 { set.name.clone() } else { format!("{}#{place}", set.name) }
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
