//! What a search does, in the puzzle's words.

use solver_core::{Cut, Fault, Outcome, Puzzle, Report, Shape};
use solver_suite::grouped;

use crate::args::Traceable;

pub(super) fn about(strategy: Traceable) -> &'static str {
    match strategy {
        Traceable::Naive => {
            "It turns the armies like an odometer, and checks only full grids. A node is one clue \
             checked, so its tries do not add up to its nodes."
        }
        Traceable::RowLag => {
            "It fills the cells in reading order. It checks a cell only when the one below is filled, \
             and the last row only at the very last cell. A node is one army placed."
        }
        Traceable::Pruned => {
            "It fills the cells in reading order, and after every army checks that cell and its filled \
             neighbours. It backs up as soon as a clue can no longer be met, or a smaller army would \
             compare the same with every neighbour. A node is one army placed."
        }
        Traceable::Peel => {
            "It first sees whether the clues contradict each other. If not, it hands out the armies from \
             the largest down, to cells whose larger neighbours are all filled. Such a cell may also \
             wait for a smaller army. A node is one army handed out."
        }
    }
}

pub(super) fn summary(report: &Report, refutation: Option<String>) -> String {
    let nodes = grouped(report.nodes) + if report.nodes == 1 { " node" } else { " nodes" };
    match (&report.outcome, refutation) {
        (Outcome::Solved(_), _) => format!("It finds a solution after {nodes}."),
        (Outcome::NoSolution, None) => format!("It proves in {nodes} that there is no solution."),
        (Outcome::NoSolution, Some(why)) => {
            format!("It needs no search to see that there is no solution: {why}.")
        }
        (Outcome::Unknown(_), _) => format!(
            "It is stopped after {nodes}, with no answer. The figures show only what it did until then."
        ),
    }
}

pub(super) fn name_of_cut(fault: Fault) -> &'static str {
    match fault {
        Fault::TooMany => "too many larger neighbours",
        Fault::TooFew => "too few larger neighbours",
        Fault::AtCap => "no room above the largest army",
        Fault::CouldShrink => "a smaller army would do",
        Fault::NoNewZero => "no cell for the next army",
        Fault::NoArmyLeft => "no smaller army left",
        Fault::Oversized | Fault::NoRoom | Fault::TooFewBorders => "impossible clues",
    }
}

pub(super) fn reason(Cut { fault, cell }: Cut, puzzle: &Puzzle, grid: &[Option<u8>]) -> String {
    let (shape, clues, cell) = (puzzle.shape(), puzzle.clues(), cell.unwrap_or_default());
    let count = |holds: &dyn Fn(usize) -> bool| {
        shape.neighbours(cell).filter(|&other| holds(other)).count()
    };
    // An empty cell will get a smaller army than any that `peel` has handed out.
    let (larger, empty) =
        (count(&|other| grid[other] > grid[cell]), count(&|other| grid[other].is_none()));
    let (place, army) = (place(cell, shape), grid[cell].unwrap_or_default());
    let has_clue = format!("{place} has clue {}", clues[cell]);
    match fault {
        Fault::TooMany => format!("{has_clue}, and now has {}", larger_neighbours(larger)),
        Fault::TooFew if empty == 0 => format!("{has_clue}, but has {}", larger_neighbours(larger)),
        Fault::TooFew => format!("{has_clue}, but has {} and only {empty} still empty", larger_neighbours(larger)),
        Fault::AtCap => format!("{has_clue}, but no army can be larger than its {army}"),
        Fault::CouldShrink => format!("{place} would compare the same with every neighbour if it held less than {army}, and that has been tried"),
        Fault::NoNewZero => "no further cell has all its larger neighbours filled, so the next army has nowhere to go".into(),
        Fault::NoArmyLeft => "cells are left, and no army is smaller than 0".into(),
        Fault::Oversized => "a clue is above its cell's number of neighbours".into(),
        Fault::TooFewBorders => "the clues add up to more than there are pairs of neighbours, and each pair counts once at most".into(),
        Fault::NoRoom => no_room(&has_clue, cell, puzzle),
    }
}

fn no_room(has_clue: &str, cell: usize, puzzle: &Puzzle) -> String {
    let (shape, clues) = (puzzle.shape(), puzzle.clues());
    let is_pit = |&other: &usize| usize::from(clues[other]) == shape.neighbours(other).count();
    let neighbours = shape.neighbours(cell).count();
    if usize::from(clues[cell]) > neighbours {
        return format!("{has_clue}, and only {neighbours} neighbours");
    }
    let cannot = |pit| {
        let (pit, clue) = (place(pit, shape), clues[pit]);
        format!(
            "; {pit} cannot, as its clue {clue} says that all its own {clue} neighbours are larger"
        )
    };
    let pits = Vec::from_iter(shape.neighbours(cell).filter(is_pit).map(cannot));
    let (most, pits) = (neighbours - pits.len(), pits.concat());
    format!("{has_clue}, but at most {most} of its {neighbours} neighbours can be larger{pits}")
}

fn larger_neighbours(count: usize) -> String {
    match count {
        0 => "no larger neighbour".into(),
        1 => "one larger neighbour".into(),
        _ => format!("{count} larger neighbours"),
    }
}

pub(super) fn places(cells: &[usize], shape: Shape) -> String {
    match cells {
        [_, _, _, ..] => format!("each of {} cells", cells.len()),
        [one, other] => format!("each of {} and {}", place(*one, shape), place(*other, shape)),
        _ => cells.iter().map(|&cell| place(cell, shape)).collect(),
    }
}

fn place(cell: usize, shape: Shape) -> String {
    let (row, column) = shape.place(cell);
    let word = |index: usize, length: usize, [first, last]: [&'static str; 2]| match index {
        _ if 2 * index + 1 == length => Some("middle"),
        0 => Some(first),
        _ => (index + 1 == length).then_some(last),
    };
    let down = word(row, shape.rows(), ["top", "bottom"]);
    match down.zip(word(column, shape.columns(), ["left", "right"])) {
        Some(("middle", "middle")) => "the centre".into(),
        Some((down @ "middle", across) | (down, across @ "middle")) => {
            format!("the {down} {across} cell")
        }
        Some((down, across)) => format!("the {down} {across} corner"),
        None => format!("the cell in row {}, column {}", row + 1, column + 1),
    }
}
