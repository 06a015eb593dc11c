//! The parts of the tiling, each against a plain way to work out the same.

use shtirlits_patch::Patch;
use shtirlits_puzzles::{Dice, Family, Specimen};
use solver_core::{Budget, Meter, Puzzle, Shape};

use super::groups::Groups;
use super::hollow::hollow;
use super::plateaus::{Level, PlateauId, Plateaus};
use super::rect::Rect;
use super::repairs::{Repairs, is_broken};
use super::textures::{has_few_levels, has_texture, region_of};
use super::tiles::{Claims, Tiles};
use super::window::{Solution, Surroundings, Task, UNSET, Window};
use crate::board::{Board, NO_CLUE};
use crate::facts::{ABSENT, Literal, between};
use crate::tuning::{SearchTuning, Tuning};

fn metered<T>(work: impl FnOnce(&mut Meter) -> T) -> T {
    Meter::run(&Budget::default(), &mut 0, |meter| Ok(work(meter))).unwrap()
}

fn any_shape(dice: &mut Dice) -> Shape {
    Shape::new(1 + dice.below(30), 1 + dice.below(30)).unwrap()
}

fn any_rect(grid: Shape, dice: &mut Dice) -> Rect {
    let margins = [(); 4].map(|()| dice.below(5));
    Rect::of_cell(dice.below(grid.cells()), grid).grown_by_side(margins, grid)
}

fn cells(rect: Rect, grid: Shape) -> Vec<usize> {
    rect.rows(grid).flatten().collect()
}

fn overlap(one: Rect, other: Rect, grid: Shape) -> bool {
    cells(one, grid).into_iter().any(|cell| other.contains(cell, grid))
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
        let (grid, side) = (any_shape(&mut dice), 1 + dice.below(12));
        let tiles = Tiles::new(grid, side);
        let all = 0..tiles.count();
        let mut covered: Vec<usize> =
            all.clone().flat_map(|tile| cells(tiles.rect(tile), grid)).collect();
        covered.sort_unstable();
        assert!(covered.into_iter().eq(0..grid.cells()));
        assert!(all.clone().all(|tile| tiles.rect(tile).cells() <= side * side));

        let area = any_rect(grid, &mut dice);
        assert!(tiles.touching(area).eq(all.filter(|&tile| overlap(tiles.rect(tile), area, grid))));
    }
}

#[test]
fn claims_that_are_granted_share_no_cell() {
    let (mut dice, grid) = (Dice::new(0), Shape::new(70, 90).unwrap());
    let mut claims = Claims::new(grid);
    let asked = (0..200).map(|_| any_rect(grid, &mut dice));
    let granted: Vec<Rect> = asked.filter(|&area| claims.claim(area)).collect();
    assert!(granted.len() > 10);
    for (place, &one) in granted.iter().enumerate() {
        assert!(granted[..place].iter().all(|&other| !overlap(one, other, grid)));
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
            let size = groups.at(cell).map(|group| groups.sizes()[group]);
            assert_eq!(size, is_shared.then(|| members.count()));
            assert_eq!(groups.at(cell), firsts[cell].and_then(|first| groups.at(first)));
        }
    }
}

#[test]
fn hollowing_takes_only_inner_zeros_and_parts_no_plateau() {
    let mut taken = 0;
    for specimen in with_plateaus(300) {
        let (clues, grid) = (specimen.puzzle().clues(), specimen.puzzle().shape());
        let mut board = Board::new(grid.rows(), grid.columns());
        let places: Vec<usize> = (0..grid.cells())
            .map(|cell| board.cell(cell / grid.columns(), cell % grid.columns()))
            .collect();
        let mut facts = vec![ABSENT; board.len()];
        for (&place, &clue) in places.iter().zip(clues) {
            (board.clues[place], facts[place]) = (clue, between(0, 9));
        }
        hollow(&mut board, &mut facts);

        let before = components(grid, |cell| clues[cell] == 0);
        let after = components(grid, |cell| board.clues[places[cell]] == 0);
        for cell in 0..grid.cells() {
            if facts[places[cell]] == ABSENT {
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
    let (tiles, tuning) = (Tiles::new(puzzle.shape(), side), Tuning::tiny(side, 0));
    metered(|meter| Plateaus::find(&puzzle.into(), tiles, tuning, meter).unwrap())
}

#[test]
fn the_largest_plateau_keeps_its_level_and_the_others_move_as_little_as_they_must() {
    let clues = [&[0; 7][..], &[1], &[0; 9]].concat();
    let mut plateaus = plateaus_of(&Puzzle::new(1, 17, clues).unwrap(), 2);
    let [small, large] = [0, 16].map(|cell| plateaus.at(cell).unwrap());
    let at_least = |plateau: PlateauId, army| Literal::at_least(plateau.index(), army);
    let mut levels_after = |nogood: &[Literal]| {
        plateaus.hear(&[], vec![nogood.to_vec()]);
        let chosen = metered(|meter| plateaus.choose_levels(SearchTuning::USUAL, meter).unwrap());
        chosen.ok().map(|()| [large, small].map(|plateau| plateaus.level(plateau).unwrap()))
    };
    assert_eq!(levels_after(&[at_least(large, 5), at_least(small, 4)]), Some([7, 3]));
    assert_eq!(levels_after(&[!at_least(small, 6)]), Some([4, 6]));
    assert_eq!(levels_after(&[!at_least(large, 5)]), None);
}

fn solved(window: &Window, patch: &Patch, armies: &[u8], plateaus: &Plateaus) -> Solution {
    let around = Surroundings { patch, armies, plateaus, tuning: Tuning::default() };
    let solution = metered(|meter| window.solve(&around, meter, |_| Ok(())).unwrap());
    solution.ok().expect("the puzzle has a solution")
}

#[test]
fn a_window_objects_only_where_it_moves_a_plateau_and_never_to_the_planted_levels() {
    let mut nogoods = 0;
    for specimen in with_plateaus(300) {
        let (puzzle, grid) = (specimen.puzzle(), specimen.puzzle().shape());
        let plateaus = plateaus_of(puzzle, 4);
        let mut planted = vec![0; grid.cells()];
        for (cell, &army) in specimen.solution().unwrap().values().iter().enumerate() {
            if let Some(plateau) = plateaus.at(cell) {
                planted[plateau.index()] = between(army, army);
            }
        }
        let free = Rect::of_cell(grid.cells() / 2, grid).grown(9, grid);
        let window = Window {
            free,
            with_clues: free.grown(1, grid),
            finished: Vec::new(),
            task: Task::Plain,
        };
        let solution = solved(&window, &puzzle.into(), &vec![UNSET; grid.cells()], &plateaus);

        let is_moved =
            |level: &Level| plateaus.level(level.plateau).is_some_and(|army| army != level.army);
        assert_eq!(solution.levels.iter().any(is_moved), !solution.nogoods.is_empty());
        for nogood in &solution.nogoods {
            assert!(!nogood.iter().all(|fact| fact.holds(&planted)));
        }
        nogoods += solution.nogoods.len();
    }
    assert!(nogoods > 50, "{nogoods}");
}

#[test]
fn a_repair_that_mends_nothing_is_undone_and_comes_back_wider() {
    let grid = Shape::new(40, 40).unwrap();
    let specimen = Specimen::of_family(Family::Uniform, grid, 9, &mut Dice::new(0));
    let (patch, planted) = (specimen.puzzle().into(), specimen.solution().unwrap().values());
    let spoilt_cell = (820..).find(|&cell| specimen.puzzle().clues()[cell] > 0).unwrap();
    let mut spoilt = planted.to_vec();
    spoilt[spoilt_cell] = 9;
    let (mut armies, mut repairs) = (spoilt.clone(), Repairs::new(2));
    repairs.suspect(Rect::of_cell(spoilt_cell, grid));

    let [narrow] = &repairs.next_windows(&patch, &armies)[..] else { panic!("one is needed") };
    repairs.apply(narrow, &mut vec![0; narrow.free.cells()], &patch, &mut armies);
    assert_eq!(armies, spoilt);

    let [wide] = &repairs.next_windows(&patch, &armies)[..] else { panic!("one is needed") };
    assert!(wide.free.width() >= 2 * narrow.free.width());
    let mut solution = solved(wide, &patch, &armies, &plateaus_of(specimen.puzzle(), 40));
    repairs.apply(wide, &mut solution.armies, &patch, &mut armies);
    assert!(!(0..grid.cells()).any(|cell| is_broken(&patch, &armies, cell)));
    assert!(repairs.next_windows(&patch, &armies).is_empty());
}

#[test]
fn a_lattice_in_noise_is_one_region_and_lopsided_coins_are_no_texture() {
    let (grid, mut dice) = (Shape::new(200, 200).unwrap(), Dice::new(0));
    let lattice = Rect { top: 45, left: 85, bottom: 155, right: 160 };
    let army = |cell: usize| match lattice.contains(cell, grid) {
        true => u8::from(cell % 2 == 1 && cell / 200 % 2 == 1),
        false => dice.up_to(9),
    };
    let specimen = Specimen::from_armies(grid, (0..grid.cells()).map(army).collect(), 9);
    let (patch, tiles) = (specimen.puzzle().into(), Tiles::new(grid, 40));
    assert_eq!(region_of(7, &patch, tiles), Rect { top: 40, left: 80, bottom: 160, right: 160 });
    assert!(!has_few_levels(&patch, tiles.rect(0)));

    let coins = (0..grid.cells()).map(|_| u8::from(dice.below(100) < 75)).collect();
    let coins = Specimen::from_armies(grid, coins, 9);
    let (patch, whole) = (coins.puzzle().into(), Rect::whole(grid));
    assert!(has_few_levels(&patch, whole) && !has_texture(&patch, whole));
}
