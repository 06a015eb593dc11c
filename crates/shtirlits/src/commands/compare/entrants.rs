//! Who is in the race: the chosen strategies, and the outside rivals.

use anyhow::{Result, ensure};
use shtirlits_judge::{Outsider, Protocol};
use solver_suite::{Entrants, Solver};

use crate::args::{Compare, NamedCommand};

pub(super) fn chosen<'a>(args: &Compare, all: &'a [Box<dyn Solver>]) -> Result<Entrants<'a>> {
    let mut entrants = solver_suite::entrants(all);
    let is_named = |own: &str| args.strategies.iter().any(|name| name == own);
    entrants.retain(|own| args.strategies.is_empty() || is_named(own.name()));

    let programs = args.programs.iter().map(|command| (command, Protocol::Judge));
    let sat_solvers = args.sat_solvers.iter().map(|command| (command, Protocol::Sat));
    for (NamedCommand { name, words }, protocol) in programs.chain(sat_solvers) {
        let is_new = entrants.iter().all(|own| own.name() != name);
        ensure!(is_new, "two entrants are named {name:?}; give the rival another name");
        // A `Trial` holds its entrant's name as a `&'static str`, so the name is leaked.
        entrants.push(Box::new(Outsider::new(name.clone().leak(), protocol, words)?));
    }
    Ok(entrants)
}
