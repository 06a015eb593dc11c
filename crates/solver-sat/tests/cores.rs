//! CaDiCaL's word on the cores of `explain`, and on the DIMACS text.

use rayon::prelude::*;
use shtirlits_cnf::{Encoding, write_dimacs};
use shtirlits_patch::Patch;
use shtirlits_puzzles::{Dice, Family, Generator};
use solver_core::{Armies, Budget, Outcome, Puzzle, Shape, Solver, check};
use solver_sat::Sat;
use solver_tiled::{Core, Explanation, Tiled};

fn is_solvable(puzzle: &Puzzle, cells: impl Iterator<Item = usize> + Clone) -> bool {
    if cells.clone().next().is_none() {
        return true;
    }
    let patch = Patch::from(puzzle).only(cells);
    let (encoding, mut cadical) = (Encoding::new(&patch), <cadical::Solver>::new());
    for cell in 0..patch.shape.cells() {
        encoding.clauses(cell, |clause| cadical.add_clause(clause.iter().copied()));
    }
    cadical.solve().unwrap()
}

fn confirm(puzzle: &Puzzle, core: &Core) {
    let columns = puzzle.shape().columns();
    let cells: Vec<usize> = core.cells().map(|cell| cell.row * columns + cell.column).collect();
    assert!(core.cells().zip(&cells).all(|(cell, &number)| cell.clue == puzzle.clues()[number]));
    assert!(core.is_minimal() && !is_solvable(puzzle, cells.iter().copied()), "{puzzle:?}");
    for &spare in &cells {
        let rest = cells.iter().copied().filter(|&cell| cell != spare);
        assert!(is_solvable(puzzle, rest), "{spare} is spare in {puzzle:?}");
    }
    let is_enough = |&cap: &u8| {
        Sat::default().solve(&puzzle.clone().with_max_army(cap).unwrap()) != Outcome::NoSolution
    };
    let lowest = is_enough(&9).then(|| (puzzle.max_army() + 1..=9).find(is_enough).unwrap());
    assert_eq!(core.lowest_max_army(), lowest, "{puzzle:?}");
}

/// A family that always has a solution loses it to a lower cap, or to some changed clues.
fn unsolvable(seed: u64) -> Puzzle {
    let (family, mut dice) = (Family::ALL[seed as usize % 8], Dice::new(seed));
    let max_army = (seed / 8 % 10) as u8;
    loop {
        let [rows, columns] = match dice.below(8) {
            0 => [1 + dice.below(2), 1 + dice.below(90)],
            1 => [1 + dice.below(90), 1 + dice.below(2)],
            _ => [1 + dice.below(16), 1 + dice.below(16)],
        };
        let generator = Generator::new(family, Shape::new(rows, columns).unwrap(), seed);
        let made_with = 9.min(max_army + dice.below(4) as u8);
        let mut clues = generator.with_max_army(made_with).unwrap().puzzle().clues().to_vec();
        for _ in 0..dice.pick(&[0, 0, 0, 1, 3]) {
            clues[dice.below(rows * columns)] = dice.pick(&[0, 1, 1, 2, 2, 3]);
        }
        let puzzle = Puzzle::new(rows, columns, clues).unwrap().with_max_army(max_army).unwrap();
        if Tiled::default().solve(&puzzle) == Outcome::NoSolution {
            return puzzle;
        }
    }
}

/// A third of them go through tiny tiles, where a core is narrowed down by windows.
fn confirm_cores(puzzles: u64) {
    let size = |seed: u64| {
        let (puzzle, tiny) = (unsolvable(seed), Tiled::with_tiny_tiles(2 + seed as usize % 5, 1));
        let tiled = if seed.is_multiple_of(3) { tiny } else { Tiled::default() };
        let Explanation::NoSolution(core) = tiled.explain(&puzzle, &Budget::default()) else {
            panic!("{puzzle:?} has no core")
        };
        confirm(&puzzle, &core);
        core.cells().count()
    };
    let mut sizes: Vec<usize> = (0..puzzles).into_par_iter().map(size).collect();
    sizes.sort_unstable();
    let (median, largest) = (sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
    println!("the median core has {median} clues, and the largest {largest}");
    assert!(largest > 20);
}

#[test]
fn cores_have_no_solution_and_no_clue_to_spare() {
    confirm_cores(1000);
}

/// It reads the text as any solver would, and the armies as its comments say.
#[test]
fn a_model_of_the_dimacs_text_is_an_answer() {
    for (rows, columns, max_army) in [(1, 1, 0), (1, 4, 1), (5, 3, 4), (6, 7, 9)] {
        let generator = Generator::new(Family::Uniform, Shape::new(rows, columns).unwrap(), 1);
        let puzzle = generator.with_max_army(max_army).unwrap().puzzle();
        let mut text = Vec::new();
        write_dimacs(&Patch::from(&puzzle), &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();

        let mut lines = text.lines().skip_while(|line| line.starts_with("c "));
        let (header, mut cadical) = (lines.next().unwrap(), <cadical::Solver>::new());
        for line in lines.clone() {
            let literals = line.strip_suffix(" 0").unwrap().split(' ');
            cadical.add_clause(literals.map(|literal| literal.parse().unwrap()));
        }
        let step = usize::from(max_army) + 4;
        let variables = 1 + rows * columns * step;
        assert_eq!(header, format!("p cnf {variables} {}", lines.count()));
        assert!(cadical.max_variable() as usize <= variables && cadical.solve() == Some(true));

        assert!(text.contains(&format!("v = 2 + {step} * ({columns} * (r - 1) + (c - 1))")));
        let is_true = |&variable: &usize| cadical.value(variable as i32) == Some(true);
        let army = |cell| (2 + step * cell..).take(max_army.into()).filter(is_true).count() as u8;
        let armies: Vec<u8> = (0..rows * columns).map(army).collect();
        check(&puzzle, &Armies::new(rows, columns, armies).unwrap()).unwrap();
    }
}
