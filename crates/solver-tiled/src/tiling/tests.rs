//! The parts of the tiling, each against a plain way to work out the same.

use shtirlits_patch::Patch;
use shtirlits_puzzles::{Dice, Family, Specimen};
use solver_core::{Budget, Meter, Puzzle, Shape};

use super::chains::{Chain, Tracer};
use super::dots::Dots;
use super::groups::Groups;
use super::hollow::hollow;
use super::ledger::{Entry, Ledger};
use super::levels::{Agreement, PlateauLevel};
use super::order::{Order, Stage};
use super::periods::repeating_armies;
use super::plateaus::{PlateauId, Plateaus};
use super::rect::{Margins, Rect};
use super::sheet::Sheet;
use super::textures::{Texture, is_texture};
use super::tiles::Tiles;
use super::window::{AgreedPlateaus, Window};
use super::{Task, all_fit, is_broken};
use crate::board::{Board, NO_CLUE};
use crate::facts::{ABSENT, Literal, Side, between};
use crate::search::{Odometer, Status, Turn};
use crate::tuning::Tuning;

fn metered<T>(work: impl FnOnce(&mut Meter) -> T) -> T {
    Meter::run(&Budget::default(), &mut 0, |meter| Ok(work(meter))).unwrap()
}

fn any_shape(dice: &mut Dice) -> Shape {
    Shape::new(1 + dice.below(30), 1 + dice.below(30)).unwrap()
}

fn any_rect(grid: Shape, dice: &mut Dice) -> Rect {
    let [top, left, bottom, right] = [(); 4].map(|()| dice.below(7));
    let spot = Rect::of_cell(dice.below(grid.cells()), grid);
    spot.with_margins(Margins { top, left, bottom, right }, grid)
}

fn contains(rect: Rect, cell: usize, grid: Shape) -> bool {
    rect.rows(grid).any(|row| row.contains(&cell))
}

fn cells(rect: Rect, grid: Shape) -> Vec<usize> {
    rect.rows(grid).flatten().collect()
}

fn task<'a>(patch: &'a Patch) -> Task<'a> {
    Task { patch, tuning: Tuning { shared_plateau: 2, ..Tuning::default() } }
}

fn planted(grid: Shape, mut army: impl FnMut(usize, usize) -> usize) -> Specimen {
    let armies =
        (0..grid.cells()).map(|cell| army(cell / grid.columns(), cell % grid.columns()) as u8);
    Specimen::from_armies(grid, armies.collect(), 9)
}

/// Puzzles with plateaus of all sizes and shapes.
fn with_plateaus(count: usize) -> impl Iterator<Item = Specimen> {
    let mut dice = Dice::new(0);
    (0..count).map(move |_| {
        let family = dice.pick(&[Family::Terraces, Family::Coins, Family::Blur, Family::Lattice]);
        Specimen::of_family(family, any_shape(&mut dice), dice.pick(&[2, 4, 9]), &mut dice)
    })
}

/// For each chosen cell, the first that a walk through chosen cells can reach.
fn components(grid: Shape, is_chosen: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
    let mut firsts = vec![None; grid.cells()];
    for first in 0..grid.cells() {
        let mut pending = vec![first];
        while let Some(cell) = pending.pop() {
            if is_chosen(cell) && firsts[cell].is_none() {
                firsts[cell] = Some(first);
                pending.extend(grid.neighbours(cell));
            }
        }
    }
    firsts
}

#[test]
fn tiles_cover_each_cell_once_and_are_found_from_any_rectangle() {
    let mut dice = Dice::new(0);
    for _ in 0..300 {
        let grid = any_shape(&mut dice);
        let side = 1 + dice.below(12);
        let tiles = Tiles::new(grid, side);
        let all = 0..tiles.count();
        let mut covered: Vec<usize> =
            all.clone().flat_map(|tile| cells(tiles.rect(tile), grid)).collect();
        covered.sort_unstable();
        assert!(covered.into_iter().eq(0..grid.cells()));
        assert!(all.clone().all(|tile| tiles.rect(tile).cells() <= 3 * side * side));
        for tile in all.clone() {
            let is_alike = |&other: &usize| tiles.colour(other) == tiles.colour(tile);
            assert!(tiles.around(tile).filter(is_alike).eq([tile]));
        }

        let area = any_rect(grid, &mut dice);
        let overlaps = |&tile: &usize| {
            cells(area, grid).iter().any(|&cell| contains(tiles.rect(tile), cell, grid))
        };
        assert!(tiles.touching(area).eq(all.filter(overlaps)));
    }
}

#[test]
fn a_rectangle_without_its_inside_is_its_rim() {
    let mut dice = Dice::new(0);
    for _ in 0..300 {
        let grid = any_shape(&mut dice);
        let outer = any_rect(grid, &mut dice);
        let inner = outer.shrunk(dice.below(4), grid);
        let mut rim: Vec<_> = outer.without(inner, grid).collect();
        rim.sort_unstable();
        assert!(
            cells(outer, grid).into_iter().filter(|&cell| !contains(inner, cell, grid)).eq(rim)
        );
    }
}

#[test]
fn groups_are_the_connected_zeros_that_lie_in_several_tiles() {
    for specimen in with_plateaus(100) {
        let (puzzle, grid) = (specimen.puzzle(), specimen.puzzle().shape());
        let tiles = Tiles::new(grid, 5);
        let groups = metered(|meter| Groups::find(&puzzle.into(), tiles, meter).unwrap());
        let firsts = components(grid, |cell| puzzle.clues()[cell] == 0);
        let tile_of = |cell| tiles.touching(Rect::of_cell(cell, grid)).next();
        for cell in 0..grid.cells() {
            let members = (0..grid.cells()).filter(|&other| firsts[other] == firsts[cell]);
            let is_shared = firsts[cell].is_some()
                && members.clone().any(|other| tile_of(other) != tile_of(cell));
            let size = groups.at(cell).map(|group| groups.sizes[group]);
            assert_eq!(size, is_shared.then(|| members.count()));
            assert_eq!(groups.at(cell), firsts[cell].and_then(|first| groups.at(first)));
        }
    }
}

#[test]
fn hollowing_takes_only_inner_zeros_and_parts_no_plateau() {
    let mut taken = 0;
    for specimen in with_plateaus(300) {
        let clues = specimen.puzzle().clues();
        let grid = specimen.puzzle().shape();
        let mut board = Board::new(grid.rows(), grid.columns());
        let places: Vec<usize> = (0..grid.cells())
            .map(|cell| board.cell(cell / grid.columns(), cell % grid.columns()))
            .collect();
        for (&place, &clue) in places.iter().zip(clues) {
            board.clues[place] = clue;
            board.facts[place] = between(0, 9);
        }
        hollow(&mut board);

        let before = components(grid, |cell| clues[cell] == 0);
        let after = components(grid, |cell| board.clues[places[cell]] == 0);
        for cell in 0..grid.cells() {
            if board.facts[places[cell]] == ABSENT {
                let around = cells(Rect::of_cell(cell, grid).grown(1, grid), grid);
                assert!(around.len() == 9 && around.iter().all(|&other| clues[other] == 0));
                assert_eq!(board.clues[places[cell]], NO_CLUE);
                taken += 1;
            } else {
                // The first cell of a plateau has no zero above it, so it stays.
                assert_eq!(after[cell], before[cell]);
            }
        }
    }
    assert!(taken > 5000, "{taken}");
}

fn plateaus_of(puzzle: &Puzzle, side: usize) -> Plateaus {
    let tiles = Tiles::new(puzzle.shape(), side);
    metered(|meter| Plateaus::find(task(&puzzle.into()), tiles, meter).unwrap())
}

#[test]
fn the_largest_plateau_keeps_its_level_and_the_others_move_as_little_as_they_must() {
    let clues = [&[0; 7][..], &[1], &[0; 9]].concat();
    let puzzle = Puzzle::new(1, 17, clues).unwrap();
    let plateaus = plateaus_of(&puzzle, 2);
    let mut agreement = Agreement::new(&plateaus);
    let [small, large] = [0, 16].map(|cell| plateaus.at(cell).unwrap());
    let levels = |armies: [u8; 2]| {
        let both = [large, small].into_iter().zip(armies);
        both.map(|(plateau, army)| PlateauLevel { plateau, army }).collect::<Vec<_>>()
    };
    let at_least = |PlateauId(number), army| Literal::at_least(number, army);
    let hear = |agreement: &mut Agreement, nogood: &[Literal]| {
        assert!(agreement.hear(&levels([7, 7]), &[nogood.into()]));
        metered(|meter| agreement.choose_again(task(&Patch::from(&puzzle)), meter).unwrap())
    };
    hear(&mut agreement, &[at_least(large, 5), at_least(small, 4)]);
    assert!(
        agreement.levels.include(&levels([7, 3])) && !agreement.levels.include(&levels([7, 7]))
    );
    hear(&mut agreement, &[!at_least(small, 6)]);
    assert!(agreement.levels.include(&levels([4, 6])));
    assert_eq!(hear(&mut agreement, &[!at_least(large, 5)]), Status::Refuted);
}

#[test]
fn a_window_objects_only_where_it_moves_a_plateau_and_never_to_the_planted_levels() {
    let mut dice = Dice::new(0);
    let mut nogoods = 0;
    for specimen in with_plateaus(300) {
        let (puzzle, grid) = (specimen.puzzle(), specimen.puzzle().shape());
        let plateaus = plateaus_of(puzzle, 4);
        let mut agreement = Agreement::new(&plateaus);
        let mut planted = vec![0; grid.cells()];
        for (cell, &army) in specimen.solution().unwrap().values().iter().enumerate() {
            if let Some(plateau) = plateaus.at(cell) {
                planted[plateau.0] = between(army, army);
                let levels = vec![PlateauLevel { plateau, army: dice.up_to(puzzle.max_army()) }];
                agreement.hear(&levels, &[]);
            }
        }
        let free = Rect::of_cell(grid.cells() / 2, grid).grown(9, grid);
        let patch = puzzle.into();
        let dots = Dots::default();
        let mut window = Window::new(task(&patch), &dots, free, Turn::USUAL);
        window.plateaus =
            Some(AgreedPlateaus { plateaus: &plateaus, levels: agreement.levels.clone() });
        let solution = metered(|meter| window.solve(&Odometer::default(), meter)).unwrap().unwrap();

        assert_eq!(agreement.levels.include(&solution.levels), solution.nogoods.is_empty());
        for nogood in &solution.nogoods {
            assert!(!nogood.iter().all(|fact| fact.holds(&planted)));
        }
        nogoods += solution.nogoods.len();
    }
    assert!(nogoods > 50, "{nogoods}");
}

/// For each side of a cell that has a neighbour, whether that is larger.
fn comparisons(armies: &[u8], cell: usize, grid: Shape) -> u32 {
    let compared = |other: usize| {
        let side = match (other / grid.columns() == cell / grid.columns(), other < cell) {
            (false, true) => Side::Up,
            (true, true) => Side::Left,
            (true, false) => Side::Right,
            (false, false) => Side::Down,
        };
        if armies[other] > armies[cell] { side.larger() } else { side.not_larger() }
    };
    grid.neighbours(cell).map(compared).sum()
}

/// Each sheet comes from armies of its own, so they seldom fit each other.
#[test]
fn the_armies_of_a_ledger_meet_every_comparison_but_those_of_its_holes() {
    let mut dice = Dice::new(0);
    let mut all_holes = 0;
    for _ in 0..200 {
        let grid = any_shape(&mut dice);
        let cap = dice.pick(&[1, 4, 9]);
        let mut ledger = Ledger::new(grid, cap).unwrap();
        let mut wanted = vec![0; grid.cells()];
        for _ in 0..8 {
            let armies: Vec<_> = (0..grid.cells()).map(|_| dice.up_to(cap)).collect();
            let part = any_rect(grid, &mut dice);
            let mut entries = Vec::new();
            for cell in cells(part, grid) {
                wanted[cell] = comparisons(&armies, cell, grid);
                entries.push(wanted[cell] | between(armies[cell], armies[cell]));
            }
            let sheet = Sheet { part, entries, is_cramped: dice.one_in(2) };
            ledger.erase(part);
            metered(|meter| ledger.loosen(part.grown(dice.below(3), grid), meter).unwrap());
            for Entry { cell: hole, .. } in metered(|meter| ledger.commit(&sheet, meter).unwrap()) {
                assert!(contains(part, hole, grid) && !contains(part.shrunk(2, grid), hole, grid));
                wanted[hole] = 0;
                all_holes += 1;
            }

            let found = ledger.armies();
            assert!(found.iter().all(|&army| army <= cap));
            assert!(
                (0..grid.cells()).all(|cell| wanted[cell] & !comparisons(&found, cell, grid) == 0)
            );
        }
    }
    assert!(all_holes > 1000, "{all_holes}");
}

/// What keeps the cell in column 6 from having a larger neighbour on its right, in a row with these
/// facts under a cap of 2.
fn chain_in_row(entries: [u32; 12]) -> Option<Chain> {
    let grid = Shape::new(1, entries.len()).unwrap();
    let mut ledger = Ledger::new(grid, 2).unwrap();
    let entries = entries.iter().map(|facts| facts | between(0, 2)).collect();
    let sheet = Sheet { part: Rect::whole(grid), entries, is_cramped: false };
    let hole = Entry { cell: 6, facts: Side::Right.larger() };
    metered(|meter| {
        assert!(ledger.commit(&sheet, meter).unwrap().is_empty());
        ledger.fill(hole, &mut Tracer::new(grid, 2), meter).unwrap()
    })
}

#[test]
fn a_chain_is_followed_to_both_of_its_ends_or_to_a_loose_one() {
    let columns = |left, right| Rect { top: 0, left, bottom: 1, right };
    let mut row = [0; 12];
    // The columns 3 < 4 ≤ 5 ≤ 6.
    row[3] = Side::Right.larger();
    row[4..=6].fill(between(1, 2));
    row[5] |= Side::Left.not_larger();
    row[6] |= Side::Left.not_larger();
    row[3] |= between(0, 1);
    assert_eq!(chain_in_row(row), None);

    // And 7 < 8.
    row[7] = Side::Right.larger() | between(0, 1);
    row[8] = between(1, 2);
    assert_eq!(chain_in_row(row), Some(Chain { span: columns(3, 9), has_loose_end: false }));
    row[3] = 0;
    assert_eq!(chain_in_row(row), Some(Chain { span: columns(4, 8), has_loose_end: true }));
}

#[test]
fn every_tile_gets_its_turn_and_never_beside_a_busy_one() {
    let mut dice = Dice::new(0);
    for round in 0..200 {
        let tiles = Tiles::new(any_shape(&mut dice), 2 + dice.below(6));
        let mut order = Order::new(tiles);
        let mut busy: Vec<usize> = Vec::new();
        while !order.is_round_over() {
            if order.count_done() == round % 20 {
                order.start_wavefront();
            }
            while let Some(tile) = order.next_ready(|_| false) {
                let mut beside =
                    tiles.around(tile).filter(|&other| tiles.share_a_seam(tile, other));
                assert!(!beside.any(|other| busy.contains(&other)));
                order.set(tile, Stage::Busy);
                busy.push(tile);
            }
            order.set(busy.swap_remove(dice.below(busy.len())), Stage::Done);
        }
        assert_eq!(order.count_done(), tiles.count());
    }
}

#[test]
fn the_rim_of_a_lattice_in_noise_tells_its_dots_from_its_background() {
    let grid = Shape::new(40, 40).unwrap();
    let mut dice = Dice::new(0);
    for _ in 0..40 {
        let [top, left, down, across] = [(); 4].map(|()| 4 + dice.below(4));
        let specimen = planted(grid, |row, column| {
            let is_lattice = (top..top + 25).contains(&row) && (left..left + 26).contains(&column);
            if is_lattice { 4 + (row + down) * (column + across) % 2 } else { dice.below(10) }
        });
        let dots = metered(|meter| Dots::find(&specimen.puzzle().into(), meter).unwrap());
        let links: Vec<usize> =
            (0..grid.cells()).filter(|&cell| dots.comparisons(cell) != 0).collect();
        assert!(links.len() > 200);
        let armies = specimen.solution().unwrap().values();
        let is_right = |&&link: &&usize| dots.comparisons(link) == comparisons(armies, link, grid);
        assert!(20 * links.iter().filter(is_right).count() > 19 * links.len());
    }
}

#[test]
fn a_lattice_in_noise_is_one_region() {
    let grid = Shape::new(200, 200).unwrap();
    let mut dice = Dice::new(0);
    let specimen = planted(grid, |row, column| {
        let is_lattice = (38..162).contains(&row) && (78..162).contains(&column);
        if is_lattice { row * column % 2 } else { dice.below(10) }
    });
    let patch = specimen.puzzle().into();
    let tiles = Tiles::new(grid, 40);
    let texture = metered(|meter| Texture::round_tile(7, tiles, task(&patch), meter).unwrap());
    assert_eq!(texture.region, Rect { top: 40, left: 80, bottom: 160, right: 160 });
    assert!(!metered(|meter| is_texture(tiles.rect(0), task(&patch), meter).unwrap()));
}

#[test]
fn a_wallpaper_gets_armies_that_repeat_unless_one_cell_is_spoilt() {
    let mut dice = Dice::new(0);
    for _ in 0..100 {
        let [height, width] = [(); 2].map(|()| 2 + dice.below(6));
        let motif: Vec<_> = (0..height * width).map(|_| dice.below(10)).collect();
        let grid = Shape::new(4 * height + dice.below(20), 4 * width + dice.below(20)).unwrap();
        let specimen = planted(grid, |row, column| motif[row % height * width + column % width]);
        let repeating = |puzzle: &Puzzle| {
            metered(|meter| repeating_armies(task(&puzzle.into()), meter).unwrap())
        };
        let armies = repeating(specimen.puzzle()).unwrap();
        solver_core::check(specimen.puzzle(), &specimen.puzzle().answer(armies)).unwrap();

        let mut clues = specimen.puzzle().clues().to_vec();
        clues[grid.columns() + 1] = (clues[grid.columns() + 1] + 1) % 5;
        assert_eq!(repeating(&Puzzle::new(grid.rows(), grid.columns(), clues).unwrap()), None);
    }
}

#[test]
fn the_final_check_agrees_with_the_definition() {
    let mut dice = Dice::new(0);
    let mut wrong = 0;
    for specimen in with_plateaus(300) {
        let puzzle = specimen.puzzle();
        let mut armies = specimen.solution().unwrap().values().to_vec();
        let patch = Patch::from(puzzle);
        let cell = dice.below(armies.len());
        assert!(!is_broken(&patch, &armies, cell));
        armies[cell] = dice.up_to(9);
        let fits = metered(|meter| all_fit(&patch, &armies, meter).unwrap());
        assert_eq!(fits, solver_core::check(puzzle, &puzzle.answer(armies)).is_ok());
        wrong += usize::from(!fits);
    }
    assert!((100..290).contains(&wrong), "{wrong}");
}
