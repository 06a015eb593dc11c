//! The search of one board, with its invariants checked as it goes.

use fearless_simd::{Level, dispatch};
use shtirlits_puzzles::{Dice, Family, Specimen};
use solver_core::{Budget, Meter, Puzzle, Shape};

use super::analysis::{Analysis, Derived};
use super::beliefs;
use super::knowledge::Knowledge;
use super::{Assumption, Hints, Search, Status, Turn};
use crate::board::{Board, NO_CLUE};
use crate::facts::{Facts, Literal, Side, between, low};
use crate::tuning::{Fitting, Tuning};

struct Setting {
    board: Board,
    /// The board's cells, row by row.
    cells: Vec<usize>,
}

impl Setting {
    fn new(puzzle: &Puzzle) -> Self {
        let (rows, columns) = (puzzle.shape().rows(), puzzle.shape().columns());
        let mut board = Board::new(rows, columns);
        let cells: Vec<usize> =
            (0..rows * columns).map(|cell| board.cell(cell / columns, cell % columns)).collect();
        for (&cell, &clue) in cells.iter().zip(puzzle.clues()) {
            board.clues[cell] = clue;
            board.facts[cell] = between(0, puzzle.max_army());
        }
        Self { board, cells }
    }

    fn search(
        &self,
        assumptions: &[Assumption],
        preferences: &[Assumption],
        tuning: Tuning,
    ) -> Search<'_> {
        let preferred = vec![0; self.board.len()];
        let mut hints = Hints { assumptions: assumptions.into(), preferred, ..Hints::default() };
        for &Assumption { cell, army } in preferences {
            hints.preferred[cell] = between(army, army);
        }
        Search::new(&self.board, hints, tuning)
    }

    /// All that holds of these armies, for each cell of the board.
    fn truth(&self, armies: &[u8]) -> Vec<Facts> {
        let mut placed = vec![None; self.board.len()];
        for (&cell, &army) in self.cells.iter().zip(armies) {
            placed[cell] = Some(army);
        }
        let mut facts = self.board.facts.clone();
        for (&cell, &army) in self.cells.iter().zip(armies) {
            facts[cell] = between(army, army);
            for side in Side::ALL {
                let is_larger = placed[self.board.neighbour(cell, side)] > Some(army);
                facts[cell] |= if is_larger { side.larger() } else { side.not_larger() };
            }
        }
        facts
    }

    fn armies(&self, search: &Search) -> Vec<u8> {
        self.cells.iter().map(|&cell| low(search.facts()[cell])).collect()
    }
}

fn metered<T>(work: impl FnOnce(&mut Meter) -> T) -> T {
    Meter::run(&Budget::default(), &mut 0, |meter| Ok(work(meter))).unwrap()
}

fn is_solved(search: &mut Search) -> bool {
    metered(|meter| search.run(Turn::USUAL, meter).unwrap() == Status::Solved)
}

fn usual_or_tiny(round: usize) -> Tuning {
    [Tuning::default(), Tuning::tiny(1, 0)][round % 2]
}

fn all_solutions(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let levels = usize::from(puzzle.max_army()) + 1;
    let cells = puzzle.shape().cells() as u32;
    let grid =
        |number: usize| (0..cells).map(|cell| (number / levels.pow(cell) % levels) as u8).collect();
    let fits =
        |armies: &Vec<u8>| solver_core::check(puzzle, &puzzle.answer(armies.clone())).is_ok();
    (0..levels.pow(cells)).map(grid).filter(fits).collect()
}

#[test]
fn the_worked_conflict() {
    let setting = Setting::new(&Puzzle::new(2, 2, [1, 1, 1, 0]).unwrap());
    let mut knowledge = Knowledge::new(&setting.board);
    knowledge.start();
    let b_below_a = Literal::new(setting.cells[1], Side::Left.larger());
    metered(|meter| {
        assert!(knowledge.propagate(meter).unwrap().is_none());
        knowledge.decide(b_below_a);
        assert!(knowledge.propagate(meter).unwrap().is_some());
    });
    let mut analysis = Analysis::default();
    assert_eq!(analysis.run(&knowledge, |_| ()), Derived::Clause);
    assert_eq!(analysis.clause, [!b_below_a]);
}

/// All that the rules give with no decision, or `None` if they refute the board.
fn root_facts(board: &Board, uses_rank: bool, tuning: Tuning) -> Option<Vec<Facts>> {
    let mut search = Search::new(board, Hints::default(), tuning);
    search.knowledge.uses_rank = uses_rank;
    metered(|meter| {
        let is_open = search.start(meter).unwrap() == Status::Open
            && search.knowledge.propagate(meter).unwrap().is_none();
        is_open.then(|| search.facts().to_vec())
    })
}

#[test]
fn a_start_in_bulk_comes_to_the_same_facts_as_visits() {
    let in_bulk = Tuning { fewest_bulk_cells: 1, ..Tuning::default() };
    let by_visits = Tuning { fewest_bulk_cells: usize::MAX, ..Tuning::default() };
    let mut dice = Dice::new(0);
    let mut refuted = 0;
    for &family in Family::ALL.iter().cycle().take(640) {
        let shape = Shape::new(1 + dice.below(24), 1 + dice.below(24)).unwrap();
        let specimen = Specimen::of_family(family, shape, 9, &mut dice);
        let cap = dice.pick(&[3, 6, 9, 9]);
        let mut setting = Setting::new(specimen.with_max_army(cap).puzzle());
        setting.board.clues[dice.pick(&setting.cells)] = NO_CLUE;
        for uses_rank in [false, true] {
            let facts = root_facts(&setting.board, uses_rank, in_bulk);
            assert!(
                facts == root_facts(&setting.board, uses_rank, by_visits),
                "{family:?} {shape}"
            );
            refuted += usize::from(facts.is_none());
        }
    }
    assert!((100..1000).contains(&refuted), "{refuted}");
}

#[test]
fn assumptions_are_met_in_order_and_their_nogoods_rule_out_no_solution() {
    let mut dice = Dice::new(0);
    let mut nogoods = 0;
    for round in 0..400 {
        let family = dice.pick(&[Family::Uniform, Family::NearMiss]);
        let puzzle =
            Specimen::of_family(family, Shape::new(2, 4).unwrap(), 3, &mut dice).into_puzzle();
        let setting = Setting::new(&puzzle);
        let solutions = all_solutions(&puzzle);
        let wanted = [5, 0, 3].map(|cell| (cell, dice.up_to(3)));
        let assumptions = wanted.map(|(cell, army)| Assumption { cell: setting.cells[cell], army });
        let mut search = setting.search(&assumptions, &[], usual_or_tiny(round));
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
        for nogood in metered(|meter| search.nogoods(meter).unwrap()) {
            for solution in &solutions {
                let facts = setting.truth(solution);
                assert!(!nogood.iter().all(|fact| fact.holds(&facts)));
            }
            nogoods += 1;
        }
    }
    assert!(nogoods > 200);
}

#[test]
fn preferences_that_can_be_met_are() {
    let specimen =
        Specimen::of_family(Family::Smooth, Shape::new(12, 12).unwrap(), 9, &mut Dice::new(1));
    let setting = Setting::new(specimen.puzzle());
    let planted = specimen.solution().unwrap().values();
    let preferences =
        (0..24).map(|cell| Assumption { cell: setting.cells[cell], army: planted[cell] });
    let mut search = setting.search(&[], &preferences.collect::<Vec<_>>(), Tuning::default());
    assert!(is_solved(&mut search));
    assert_eq!(setting.armies(&search)[..24], planted[..24]);
}

#[test]
fn preferences_that_cannot_all_be_met_give_way_to_the_earlier_ones() {
    let setting = Setting::new(&Puzzle::new(1, 3, [1, 1, 0]).unwrap());
    let preferences =
        [(0, 6), (2, 3)].map(|(cell, army)| Assumption { cell: setting.cells[cell], army });
    let mut search = setting.search(&[], &preferences, Tuning::default());
    assert!(is_solved(&mut search));
    assert_eq!(setting.armies(&search), [6, 7, 8]);
}

/// A clause follows from the clues alone, so assumptions and preferences at odds with the planted
/// armies must not make it false of them.
#[test]
fn no_learnt_clause_rules_out_the_planted_armies() {
    let mut dice = Dice::new(0);
    let mut clauses = 0;
    let mut budget = Budget::default();
    let counters = budget.counters();
    let families = Family::ALL.iter().filter(|family| family.has_planted_answer());
    for (round, &family) in families.cycle().take(650).enumerate() {
        let shape = Shape::new(4 + dice.below(14), 4 + dice.below(14)).unwrap();
        let cap = dice.pick(&[2, 4, 6, 9, 9]);
        let specimen = Specimen::of_family(family, shape, cap, &mut dice);
        let setting = Setting::new(specimen.puzzle());
        let truth = setting.truth(specimen.solution().unwrap().values());

        let mut any_army = || Assumption { cell: dice.pick(&setting.cells), army: dice.up_to(cap) };
        let assumptions: Vec<_> = (0..round % 3).map(|_| any_army()).collect();
        let preferences: Vec<_> = (0..round % 5 * 3).map(|_| any_army()).collect();
        let mut search = setting.search(&assumptions, &preferences, usual_or_tiny(round));
        let turns = [Turn::Quick, Turn::Depth, Turn::Laps(2)];
        let status = Meter::run(&budget, &mut 0, |meter| search.run(&turns, meter));
        assert_ne!(status, Ok(Status::Refuted), "in round {round}");
        for clause in &search.lemmas {
            assert!(clause.iter().any(|fact| fact.holds(&truth)), "in round {round}");
        }
        clauses += search.lemmas.len();
    }
    let in_textbook_mode = counters.named()["textbook conflicts"];
    assert!(clauses > 10_000 && in_textbook_mode > 2000, "{clauses}, {in_textbook_mode}");
}

#[test]
fn learnt_clauses_are_dropped() {
    let specimen =
        Specimen::of_family(Family::Smooth, Shape::new(50, 50).unwrap(), 9, &mut Dice::new(1));
    let setting = Setting::new(specimen.puzzle());
    let mut search = setting.search(&[], &[], Tuning::tiny(1, 0));
    assert!(is_solved(&mut search));
    let kept = search.knowledge.clauses.len() as u64;
    let conflicts = search.conflicts;
    assert!(2 * kept < conflicts, "{kept} of {conflicts}");
    solver_core::check(specimen.puzzle(), &specimen.puzzle().answer(setting.armies(&search)))
        .unwrap();
}

#[test]
fn the_clues_that_a_refutation_needed_are_few_and_have_no_solution_alone() {
    let mut dice = Dice::new(0);
    let mut refuted = 0;
    let mut needed = 0;
    let mut after_lemmas = 0;
    for _ in 0..300 {
        let family = dice.pick(&[Family::Smooth, Family::Peaks, Family::Blur, Family::Impossible]);
        let specimen = Specimen::of_family(family, Shape::new(12, 12).unwrap(), 9, &mut dice);
        let mut setting = Setting::new(specimen.with_max_army(4 + dice.up_to(3)).puzzle());
        let mut search = setting.search(&[], &[], Tuning::default());
        let has_solution = is_solved(&mut search);
        after_lemmas += usize::from(!has_solution && search.knowledge.clauses.len() > 10);
        if has_solution {
            continue;
        }

        let tuning = Tuning::default();
        let is_needed =
            metered(|meter| setting.search(&[], &[], tuning).needed_clues(meter).unwrap());
        for &cell in setting.cells.iter().filter(|&&cell| !is_needed[cell]) {
            setting.board.clues[cell] = NO_CLUE;
        }
        assert!(!is_solved(&mut setting.search(&[], &[], tuning)));
        refuted += 1;
        needed += is_needed.iter().filter(|&&it| it).count();
    }
    assert!(after_lemmas > 50 && needed < 40 * refuted, "{after_lemmas}, {needed} in {refuted}");
}

#[test]
fn beliefs_are_right_about_most_comparisons_of_smooth_ground() {
    let mut dice = Dice::new(0);
    let mut right = 0;
    // A wide board is transposed.
    let shapes = [(50, 50), (50, 50), (25, 100), (25, 100), (100, 25), (100, 25)];
    for (family, (rows, columns)) in [Family::Blur, Family::Peaks].into_iter().cycle().zip(shapes) {
        let shape = Shape::new(rows, columns).unwrap();
        let specimen = Specimen::of_family(family, shape, 9, &mut dice);
        let setting = Setting::new(specimen.puzzle());
        let truth = setting.truth(specimen.solution().unwrap().values());
        let odds = metered(|meter| {
            beliefs::odds(&setting.board, &setting.board.facts, Fitting::of_lap(1), meter).unwrap()
        });
        assert!(odds.iter().flatten().all(|odds| odds.is_finite()));
        let is_right = |&&cell: &&usize| {
            let is_larger = |side: Side| truth[cell] & side.larger() != 0;
            Side::ALL.into_iter().all(|side| (odds[cell][side as usize] > 1.0) == is_larger(side))
        };
        right += setting.cells.iter().filter(is_right).count();
    }
    assert!(5 * right > 4 * shapes.len() * 2500, "{right}");
}

#[test]
fn beliefs_have_the_same_bits_with_the_narrowest_vectors_and_the_widest() {
    let mut dice = Dice::new(0);
    for family in [Family::Blur, Family::SpoiltLattice, Family::Random] {
        let specimen = Specimen::of_family(family, Shape::new(30, 41).unwrap(), 9, &mut dice);
        let board = Setting::new(specimen.puzzle()).board;
        let bits_at = |level: Level| -> Vec<u32> {
            let fitting = Fitting::of_lap(2);
            let odds = metered(
                |meter| dispatch!(level, simd => beliefs::odds_with(simd, &board, &board.facts, fitting, meter)),
            );
            odds.unwrap().as_flattened().iter().map(|odds| odds.to_bits()).collect()
        };
        assert!(bits_at(Level::baseline()) == bits_at(Level::new()));
    }
}
