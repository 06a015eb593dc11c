//! The strategies that the program was given.

use anyhow::{Result, ensure};
use solver_suite::{Auto, Solver};

/// There is one at least, and each has a name of its own that an option can hold.
pub(crate) struct Strategies(Vec<Box<dyn Solver>>);

impl Strategies {
    pub(crate) fn new(solvers: Vec<Box<dyn Solver>>) -> Result<Self> {
        ensure!(!solvers.is_empty(), "the program was given no strategy");
        for (place, solver) in solvers.iter().enumerate() {
            let name = solver.name();
            ensure!(
                !name.is_empty() && !name.starts_with('-') && !name.contains(','),
                "a strategy is named {name:?}, but a name must not be empty, start with - or hold a comma"
            );
            let is_new = solvers[..place].iter().all(|earlier| earlier.name() != name);
            ensure!(is_new, "two strategies are named {name:?}; give yours another name");
        }
        Ok(Self(solvers))
    }

    pub(crate) fn all(&self) -> &[Box<dyn Solver>] {
        &self.0
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|solver| solver.name())
    }

    /// `auto`, or the last in a list that does not have it.
    pub(crate) fn default_name(&self) -> &'static str {
        let auto = self.names().find(|&name| name == Auto::default().name());
        auto.or(self.names().last()).expect("there is a strategy")
    }

    /// The name has to be one that the grammar has accepted.
    pub(crate) fn named(&self, name: &str) -> &dyn Solver {
        self.0
            .iter()
            .find(|solver| solver.name() == name)
            .expect("the name is in the list")
            .as_ref()
    }
}
