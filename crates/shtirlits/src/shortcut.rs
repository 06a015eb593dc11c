//! Reads `solve` and `solve FILE` without the option parser, which alone takes an eighth of the judge's
//! 4096 KB.

use std::ffi::OsString;

use solver_suite::MAX_ARMY;

use crate::args::{Cap, Destination, Puzzles, Solve, Source, TimeLimit};

/// `None` for any other arguments.
pub(crate) fn plain_solve(arguments: &[OsString]) -> Option<Solve> {
    let file = match arguments {
        [_, command] if command == "solve" => "-".into(),
        [_, command, file] if command == "solve" && *file.as_encoded_bytes().first()? != b'-' => {
            file.into()
        }
        _ => return None,
    };
    let (cap, limit) = (Cap { max_army: MAX_ARMY }, TimeLimit { time_limit: None });
    let puzzles = Puzzles { source: Source { file, cap }, limit, batch: false };
    let to = Destination { format: None, output: None };
    Some(Solve { puzzles, strategy: "auto".into(), threads: None, stats: false, to })
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::args::{Cli, Command};

    #[test]
    fn it_reads_what_the_option_parser_reads() {
        let words = |line: &str| line.split(' ').map(OsString::from).collect::<Vec<_>>();
        for line in ["shtirlits solve", "shtirlits solve a.txt"] {
            let Command::Solve(parsed) = Cli::parse_from(words(line)).command else { panic!() };
            assert!(plain_solve(&words(line)) == Some(parsed));
        }
        for line in
            ["shtirlits count", "shtirlits solve -h", "shtirlits solve a b", "shtirlits solve "]
        {
            assert!(plain_solve(&words(line)).is_none());
        }
    }
}
