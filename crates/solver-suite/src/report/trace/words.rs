//! What a search does, in the puzzle's words.

use std::collections::BTreeSet;

use solver_core::{Cut, Event, GiveUp, Outcome, Puzzle, Report, Shape};

use super::steps::Grid;
use crate::mistake::mistake;
use crate::report::numbers::grouped;

/// What a strategy has shown of one node.
#[derive(Default)]
pub(super) struct Moves {
    put: BTreeSet<usize>,
    visited: BTreeSet<usize>,
    checked: BTreeSet<usize>,
    own_words: Option<&'static str>,
}

impl Moves {
    pub(super) fn add(&mut self, event: Event) {
        match event {
            Event::Put { cell, .. } => self.put.extend([cell]),
            Event::Visit(cell) => self.visited.extend([cell]),
            Event::Check(cell) => self.checked.extend([cell]),
            Event::Say(words) => self.own_words = Some(words),
            _ => {}
        }
    }

    /// The cells that the node is about: those that it checks, or else those that it works on.
    pub(super) fn cells(&self) -> Vec<usize> {
        if self.checked.is_empty() {
            self.put.union(&self.visited).copied().collect()
        } else {
            self.checked.iter().copied().collect()
        }
    }

    pub(super) fn in_words(&self, shape: Shape, grid: &Grid) -> String {
        if let Some(words) = self.own_words {
            return words.into();
        }
        let mut parts = Vec::new();
        if !self.put.is_empty() {
            parts.push(self.puts_in_words(shape, grid));
        }
        if !self.visited.is_empty() {
            parts.push(format!("work on {}", places(&self.visited, shape)));
        }
        if !self.checked.is_empty() {
            parts.push(format!("check {}", places(&self.checked, shape)));
        }
        if parts.is_empty() { "place no army".into() } else { parts.join(", and ") }
    }

    fn puts_in_words(&self, shape: Shape, grid: &Grid) -> String {
        let armies: BTreeSet<u8> = self.put.iter().filter_map(|&cell| grid[cell]).collect();
        match armies.first() {
            Some(army) if armies.len() == 1 => {
                format!("put {army} on {}", places(&self.put, shape))
            }
            _ => format!("put a new army on {}", places(&self.put, shape)),
        }
    }
}

/// How a search ended. `refutation` is the reason of any cut that came before its first node.
pub(super) fn summary(puzzle: &Puzzle, report: &Report, refutation: Option<&str>) -> String {
    let nodes = grouped(report.nodes) + if report.nodes == 1 { " node" } else { " nodes" };
    if let Some(what) = mistake(&puzzle.clone().into(), &report.outcome) {
        return format!("It ends after {nodes}, and is wrong: {what}.");
    }
    match &report.outcome {
        Outcome::Solved(_) => format!("It finds a solution after {nodes}."),
        Outcome::NoSolution => match refutation {
            Some(why) if report.nodes == 0 => {
                format!("It needs no search to see that there is no solution: {why}.")
            }
            _ => format!("It proves in {nodes} that there is no solution."),
        },
        Outcome::Unknown(GiveUp::TooLarge) => "It does not take a grid of this size.".into(),
        Outcome::Unknown(_) => {
            format!(
                "It is stopped after {nodes}, with no answer. The figures show only what it did until then."
            )
        }
    }
}

/// A cut's own sentence, with its gaps filled in.
pub(super) fn reason(cut: Cut, puzzle: &Puzzle, grid: &Grid) -> String {
    let Some(cell) = cut.cell else { return cut.reason.unwrap_or(cut.name).into() };
    let shape = puzzle.shape();
    let Some(sentence) = cut.reason else {
        return format!("{}, at {}", cut.name, place(cell, shape));
    };
    // An empty cell counts as smaller than any army.
    let larger = shape.neighbours(cell).filter(|&other| grid[other] > grid[cell]).count();
    let empty = shape.neighbours(cell).filter(|&other| grid[other].is_none()).count();
    sentence
        .replace("{cell}", &place(cell, shape))
        .replace("{clue}", &puzzle.clues()[cell].to_string())
        .replace("{army}", &grid[cell].map_or("no army".into(), |army| army.to_string()))
        .replace("{neighbours}", &shape.neighbours(cell).count().to_string())
        .replace("{empty}", &empty.to_string())
        .replace("{larger}", &larger_neighbours(larger))
}

fn larger_neighbours(count: usize) -> String {
    match count {
        0 => "no larger neighbour".into(),
        1 => "one larger neighbour".into(),
        _ => format!("{count} larger neighbours"),
    }
}

fn places(cells: &BTreeSet<usize>, shape: Shape) -> String {
    let cells: Vec<usize> = cells.iter().copied().collect();
    match cells[..] {
        [only] => place(only, shape),
        [one, other] => format!("each of {} and {}", place(one, shape), place(other, shape)),
        _ => format!("each of {} cells", cells.len()),
    }
}

fn place(cell: usize, shape: Shape) -> String {
    let (row, column) = shape.place(cell);
    let down = position(row, shape.rows(), "top", "bottom");
    let across = position(column, shape.columns(), "left", "right");
    let (Some(down), Some(across)) = (down, across) else {
        return format!("the cell in row {}, column {}", row + 1, column + 1);
    };
    match (down, across) {
        ("middle", "middle") => "the centre".into(),
        _ if shape.rows() == 1 => format!("the {across} cell"),
        _ if shape.columns() == 1 => format!("the {down} cell"),
        ("middle", _) | (_, "middle") => format!("the {down} {across} cell"),
        _ => format!("the {down} {across} corner"),
    }
}

/// The word for a place along one side, if there is one.
fn position(
    index: usize,
    length: usize,
    first: &'static str,
    last: &'static str,
) -> Option<&'static str> {
    if 2 * index + 1 == length {
        Some("middle")
    } else if index == 0 {
        Some(first)
    } else if index + 1 == length {
        Some(last)
    } else {
        None
    }
}
