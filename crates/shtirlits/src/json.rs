//! The JSON of `solve` and `explain`, one object on a line.

use serde::Serialize;
use solver_suite::{Armies, Core, Explanation, Outcome};

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "kebab-case")]
pub(crate) enum JsonReply<'a> {
    Solved {
        armies: &'a Armies,
    },
    NoSolution,
    #[serde(rename = "no-solution")]
    Core {
        cells: Vec<Cell>,
        minimal: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        lowest_max_army: Option<u8>,
    },
    Unknown,
}

/// Rows and columns count from 1.
#[derive(Serialize)]
pub(crate) struct Cell {
    row: usize,
    column: usize,
    clue: u8,
}

pub(crate) fn cells(core: &Core) -> Vec<Cell> {
    let cells = core.cells();
    cells.map(|cell| Cell { row: cell.row + 1, column: cell.column + 1, clue: cell.clue }).collect()
}

impl<'a> From<&'a Outcome> for JsonReply<'a> {
    fn from(outcome: &'a Outcome) -> Self {
        match outcome {
            Outcome::Solved(armies) => Self::Solved { armies },
            Outcome::NoSolution => Self::NoSolution,
            Outcome::Unknown(_) => Self::Unknown,
        }
    }
}

impl<'a> From<&'a Explanation> for JsonReply<'a> {
    fn from(explanation: &'a Explanation) -> Self {
        match explanation {
            Explanation::Solved(armies) => Self::Solved { armies },
            Explanation::NoSolution(core) => Self::Core {
                cells: cells(core),
                minimal: core.is_minimal(),
                lowest_max_army: core.lowest_max_army(),
            },
            Explanation::Unknown(_) => Self::Unknown,
        }
    }
}
