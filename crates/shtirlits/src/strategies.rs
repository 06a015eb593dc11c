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

#[cfg(test)]
mod tests {
    use clap::FromArgMatches;
    use solver_suite::{Budget, Puzzle, Report, strategies_with};

    use super::*;
    use crate::args::{Cli, Command, grammar};

    struct Named(&'static str);

    impl Solver for Named {
        fn name(&self) -> &'static str {
            self.0
        }

        fn solve_within(&self, puzzle: &Puzzle, budget: &Budget) -> Report {
            Auto::default().solve_within(puzzle, budget)
        }
    }

    fn parse(strategies: &Strategies, line: &str) -> Result<Command, clap::Error> {
        let matches = grammar(strategies).try_get_matches_from(format!("it {line}").split(' '))?;
        Ok(Cli::from_arg_matches(&matches)?.command)
    }

    #[test]
    fn ones_own_is_accepted_and_listed_wherever_a_strategy_is() {
        let strategies = Strategies::new(strategies_with(Named("own"))).unwrap();
        for line in ["solve", "compare", "trace", "hunt --size 3"] {
            assert!(parse(&strategies, &format!("{line} --strategy own")).is_ok(), "{line}");
            assert!(parse(&strategies, &format!("{line} --strategy other")).is_err(), "{line}");
            let help = parse(&strategies, &format!("{line} --help")).err().unwrap();
            assert!(help.to_string().contains("auto, own]"), "{help}");
        }
        assert!(parse(&strategies, "hunt --size 3 --against own").is_ok());
        let Ok(Command::Trace(trace)) = parse(&strategies, "trace") else { panic!() };
        assert_eq!(trace.strategies, ["naive", "row-lag", "pruned", "peel", "own"]);
    }

    #[test]
    fn a_list_without_auto_has_its_last_for_the_default() {
        let strategies = Strategies::new(vec![Box::new(Named("a")), Box::new(Named("b"))]).unwrap();
        let Ok(Command::Solve(solve)) = parse(&strategies, "solve") else { panic!() };
        assert_eq!(solve.strategy, "b");
    }

    #[test]
    fn a_name_that_no_option_could_choose_is_refused() {
        for name in ["peel", "", "a,b", "-x"] {
            assert!(Strategies::new(strategies_with(Named(name))).is_err(), "{name}");
        }
        assert!(Strategies::new(Vec::new()).is_err());
    }
}
