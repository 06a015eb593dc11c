//! The clauses as DIMACS CNF, the text that every SAT solver reads.

use std::io::{self, Write};

use shtirlits_patch::Patch;

use crate::Encoding;

/// Streams the clauses. The header has to count them, so they are made twice rather than kept.
pub fn write_dimacs(patch: &Patch, mut out: impl Write) -> io::Result<()> {
    let encoding = Encoding::new(patch);
    let cells = patch.shape.cells();
    write_key(patch, &encoding, &mut out)?;
    let mut clauses = 0u64;
    for cell in 0..cells {
        encoding.clauses(cell, |_| clauses += 1);
    }
    // MiniSat warns unless the last variable occurs in a clause. That one stands for a fourth
    // neighbour of a corner, so it is free, and one more clause sets it to false.
    let last = encoding.variables();
    writeln!(out, "p cnf {last} {}", clauses + 1)?;
    writeln!(out, "-{last} 0")?;

    let mut text = Vec::new();
    let mut digits = itoa::Buffer::new();
    for cell in 0..cells {
        text.clear();
        encoding.clauses(cell, |clause| {
            for &literal in clause {
                text.extend(digits.format(literal).bytes());
                text.push(b' ');
            }
            text.extend(b"0\n");
        });
        out.write_all(&text)?;
    }
    Ok(())
}

/// The comments that tell how to read armies from a model.
fn write_key(patch: &Patch, encoding: &Encoding, mut out: impl Write) -> io::Result<()> {
    let max_army = patch.max_army;
    let (top, left) = (patch.top + 1, patch.left + 1);
    let (rows, columns) = (patch.shape.rows(), patch.shape.columns());
    let (bottom, right) = (top + rows - 1, left + columns - 1);
    let first = encoding.first_variable(0);
    let step = encoding.variables_of_a_cell();
    writeln!(
        out,
        "c Shtirlits: rows {top} to {bottom}, columns {left} to {right}, armies 0 to {max_army}.\n\
         c The cell in row r and column c has {step} variables, which start at\n\
         c     v = {first} + {step} * ({columns} * (r - {top}) + (c - {left}))\n\
         c Its army is the number of true ones among the first {max_army}: v + k means \"above k\".\n\
         c The rest mean \"this neighbour is larger\", for those that it has of up, left, right, down.\n\
         c Variable 1 is always true."
    )
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use solver_core::Puzzle;

    use super::*;

    /// The format of the SAT Competition forbids a literal beside its negation.
    #[test]
    fn no_clause_holds_a_variable_twice() {
        for cap in 0..=9 {
            let puzzle = Puzzle::new(3, 3, [0, 3, 0, 3, 0, 3, 4, 1, 2]).unwrap();
            let mut text = Vec::new();
            write_dimacs(&Patch::from(&puzzle.with_max_army(cap).unwrap()), &mut text).unwrap();
            let text = String::from_utf8(text).unwrap();
            for clause in text.lines().filter(|line| !line.starts_with(['c', 'p'])) {
                let literals: Vec<&str> = clause.split(' ').collect();
                let variables: HashSet<&str> =
                    literals.iter().map(|literal| literal.trim_start_matches('-')).collect();
                assert_eq!(variables.len(), literals.len(), "{clause} under the cap {cap}");
            }
        }
    }

    #[test]
    fn the_header_names_the_highest_variable_and_counts_the_clauses() {
        for (rows, columns, cap) in [(1, 1, 0), (1, 4, 1), (3, 3, 9), (5, 4, 3)] {
            let puzzle = Puzzle::new(rows, columns, vec![1; rows * columns]).unwrap();
            let puzzle = puzzle.with_max_army(cap).unwrap();
            for patch in [Patch::from(&puzzle), Patch::from(&puzzle).only(0..1)] {
                let mut text = Vec::new();
                write_dimacs(&patch, &mut text).unwrap();
                let text = String::from_utf8(text).unwrap();
                let (header, body) =
                    text.split_once("\np cnf ").unwrap().1.split_once('\n').unwrap();
                let variables =
                    body.split_whitespace().map(|word| word.parse::<i32>().unwrap().abs());
                let highest = variables.clone().max().unwrap();
                assert_eq!(header, format!("{highest} {}", body.lines().count()));
                assert_eq!(variables.filter(|&variable| variable == highest).count(), 1);
            }
        }
    }
}
