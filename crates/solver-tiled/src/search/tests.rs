//! The search of one board, with its invariants checked as it goes.

use shtirlits_puzzles::{Dice, Family, Specimen};
use solver_core::{Budget, Meter, Puzzle, Shape};

use super::analysis::{Analysis, Lesson};
use super::knowledge::Knowledge;
use super::{Brief, Gear, Search, Wish};
use crate::board::Board;
use crate::facts::{ABSENT, Facts, Literal, Side, between, low};
use crate::tuning::SearchTuning;

struct Setting {
    board: Board,
    facts: Vec<Facts>,
    /// The board's cells, row by row.
    cells: Vec<usize>,
}

impl Setting {
    fn new(puzzle: &Puzzle) -> Self {
        let (rows, columns) = (puzzle.shape().rows(), puzzle.shape().columns());
        let mut board = Board::new(rows, columns);
        let cells: Vec<usize> =
            (0..rows * columns).map(|cell| board.cell(cell / columns, cell % columns)).collect();
        let mut facts = vec![ABSENT; board.len()];
        for (&cell, &clue) in cells.iter().zip(puzzle.clues()) {
            (board.clues[cell], facts[cell]) = (clue, between(0, puzzle.max_army()));
        }
        Self { board, facts, cells }
    }

    fn search(&self, pins: Vec<Wish>, wishes: Vec<Wish>, tuning: SearchTuning) -> Search<'_> {
        let brief = Brief {
            facts: self.facts.clone(),
            hints: vec![0; self.board.len()],
            pins,
            wishes,
            first_gear: Gear::Quick,
        };
        Search::new(&self.board, brief, tuning)
    }

    fn armies(&self, search: &Search) -> Vec<u8> {
        self.cells.iter().map(|&cell| low(search.facts()[cell])).collect()
    }
}

fn metered<T>(work: impl FnOnce(&mut Meter) -> T) -> T {
    Meter::run(&Budget::default(), &mut 0, |meter| Ok(work(meter))).unwrap()
}

fn is_solved(search: &mut Search) -> bool {
    metered(|meter| search.run(meter, || Ok(())).unwrap().is_ok())
}

fn all_solutions(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let (levels, cells) = (usize::from(puzzle.max_army()) + 1, puzzle.shape().cells() as u32);
    let grid =
        |number: usize| (0..cells).map(|cell| (number / levels.pow(cell) % levels) as u8).collect();
    let fits =
        |armies: &Vec<u8>| solver_core::check(puzzle, &puzzle.answer(armies.clone())).is_ok();
    (0..levels.pow(cells)).map(grid).filter(fits).collect()
}

#[test]
fn the_worked_conflict() {
    let setting = Setting::new(&Puzzle::new(2, 2, [1, 1, 1, 0]).unwrap());
    let mut knowledge = Knowledge::new(&setting.board, setting.facts.clone());
    let b_below_a = Literal::new(setting.cells[1], Side::Left.larger());
    metered(|meter| {
        assert!(knowledge.propagate(meter).unwrap().is_none());
        knowledge.decide(b_below_a);
        assert!(knowledge.propagate(meter).unwrap().is_some());
    });
    let mut analysis = Analysis::default();
    assert!(matches!(analysis.run(&mut knowledge, |_| ()), Lesson::Clause));
    assert_eq!(analysis.clause(), [!b_below_a]);
}

#[test]
fn pins_are_met_in_order_and_their_nogoods_rule_out_no_solution() {
    let (mut dice, mut nogoods) = (Dice::new(0), 0);
    for round in 0..400 {
        let family = dice.pick(&[Family::Uniform, Family::NearMiss]);
        let puzzle =
            Specimen::of_family(family, Shape::new(2, 4).unwrap(), 3, &mut dice).into_puzzle();
        let (setting, solutions) = (Setting::new(&puzzle), all_solutions(&puzzle));
        let wanted = [5, 0, 3].map(|cell| (cell, dice.up_to(3)));
        let pins = wanted.map(|(cell, army)| Wish { cell: setting.cells[cell], army });
        let tuning = [SearchTuning::USUAL, SearchTuning::TINY][round % 2];
        let mut search = setting.search(pins.into(), Vec::new(), tuning);
        assert_eq!(is_solved(&mut search), !solutions.is_empty());
        if solutions.is_empty() {
            continue;
        }

        let found = setting.armies(&search);
        let mut rivals = solutions.clone();
        for (cell, army) in wanted {
            assert_eq!(found[cell] == army, rivals.iter().any(|rival| rival[cell] == army));
            rivals.retain(|rival| rival[cell] == found[cell]);
        }
        assert!(rivals.contains(&found));
        for nogood in search.explain_unmet_pins() {
            for solution in &solutions {
                let mut facts = setting.facts.clone();
                setting
                    .cells
                    .iter()
                    .zip(solution)
                    .for_each(|(&cell, &army)| facts[cell] = between(army, army));
                assert!(!nogood.iter().all(|fact| fact.holds(&facts)));
            }
            nogoods += 1;
        }
    }
    assert!(nogoods > 200);
}

#[test]
fn wishes_that_can_be_met_are() {
    let specimen =
        Specimen::of_family(Family::Smooth, Shape::new(12, 12).unwrap(), 9, &mut Dice::new(1));
    let (setting, planted) =
        (Setting::new(specimen.puzzle()), specimen.solution().unwrap().values());
    let wishes = (0..24).map(|cell| Wish { cell: setting.cells[cell], army: planted[cell] });
    let mut search = setting.search(Vec::new(), wishes.collect(), SearchTuning::USUAL);
    assert!(is_solved(&mut search));
    assert_eq!(setting.armies(&search)[..24], planted[..24]);
}

#[test]
fn wishes_that_are_put_off_get_what_the_comparisons_leave() {
    let setting = Setting::new(&Puzzle::new(1, 3, [1, 1, 0]).unwrap());
    let wishes = [(0, 6), (2, 3)].map(|(cell, army)| Wish { cell: setting.cells[cell], army });
    let impatient = SearchTuning { most_wish_conflicts: 0, ..SearchTuning::USUAL };
    let mut search = setting.search(Vec::new(), wishes.into(), impatient);
    assert!(is_solved(&mut search));
    assert_eq!(setting.armies(&search), [6, 7, 8]);
}

#[test]
fn learnt_clauses_are_dropped() {
    let specimen =
        Specimen::of_family(Family::Steep, Shape::new(24, 24).unwrap(), 9, &mut Dice::new(1));
    let setting = Setting::new(specimen.puzzle());
    let mut search = setting.search(Vec::new(), Vec::new(), SearchTuning::TINY);
    let conflicts = std::cell::Cell::new(0);
    let count = || {
        conflicts.set(conflicts.get() + 1);
        Ok(())
    };
    assert!(metered(|meter| search.run(meter, count).unwrap().is_ok()));
    let kept = search.knowledge.clauses().len();
    assert!(2 * kept < conflicts.get(), "{kept} of {}", conflicts.get());
    solver_core::check(specimen.puzzle(), &specimen.puzzle().answer(setting.armies(&search)))
        .unwrap();
}
