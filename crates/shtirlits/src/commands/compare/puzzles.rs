//! What is raced: the puzzles of the files, or generated ones.

use anyhow::{Result, ensure};
use solver_suite::{MAX_ARMY, Specimen};

use crate::args::Compare;
use crate::commands::generate::{Stream, streams};
use crate::input::Input;
use crate::stock::{Entry, Stock};

pub(super) struct Puzzles {
    /// The files, or the names of the generated streams.
    pub(super) sets: Vec<String>,
    /// `None` if they are too many to count.
    pub(super) count: Option<u64>,
    pub(super) each: Box<dyn Iterator<Item = Result<Named>>>,
}

pub(super) struct Named {
    pub(super) name: String,
    pub(super) specimen: Specimen,
}

impl Named {
    /// The only puzzle of a set has no number.
    fn new(set: &str, number: Option<u64>, specimen: Specimen) -> Self {
        Self { name: number.map_or(set.into(), |number| format!("{set}#{number}")), specimen }
    }
}

impl Puzzles {
    /// Every file is read to its end here, so that bad input costs no race.
    pub(super) fn of(args: &Compare) -> Result<Self> {
        refuse_cap_for_programs(args, args.cap.max_army < MAX_ARMY)?;
        if args.files.is_empty() {
            return Self::generated(args);
        }
        let (mut stock, mut sets) = (Stock::new(args.cap.max_army), Vec::new());
        for file in &args.files {
            let input = Input::of_puzzles(file)?;
            sets.push(input.name.clone());
            stock.add(input)?;
        }
        refuse_cap_for_programs(args, stock.has_cap)?;
        let count = Some(stock.len());
        let named = |Entry { file, number, puzzle }| Named::new(&file, number, puzzle.into());
        let each = Box::new(stock.into_puzzles()?.map(move |entry| Ok(named(entry?))));
        Ok(Self { sets, count, each })
    }

    fn generated(args: &Compare) -> Result<Self> {
        let streams = streams(&args.sizes, &args.families, args.seed, args.cap.max_army)?;
        let (sets, count) =
            (Vec::from_iter(streams.iter().map(|own| own.name.clone())), args.count);
        let each = streams.into_iter().flat_map(move |Stream { name, mut generator }| {
            let numbers = (1..=count).map(move |number| (count > 1).then_some(number));
            numbers.map(move |number| Ok(Named::new(&name, number, generator.specimen())))
        });
        Ok(Self { count: count.checked_mul(sets.len() as u64), sets, each: Box::new(each) })
    }
}

fn refuse_cap_for_programs(args: &Compare, has_cap: bool) -> Result<()> {
    ensure!(
        args.programs.is_empty() || !has_cap,
        "--program does not go with a largest army below {MAX_ARMY}: the text that it reads holds no cap"
    );
    Ok(())
}
