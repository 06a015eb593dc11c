//! What `tiled` promises.
//!
//! Most of it is there for speed alone, and no answer would show its loss. So each mechanism has a small
//! puzzle that it saves, with a ceiling on the nodes that is well above those that it takes.

use rayon::ThreadPoolBuilder;
use shtirlits_puzzles::{Family, Generator};
use solver_tiled::{Armies, Budget, Outcome, Puzzle, Shape, Solver, Tiled, check};

fn seeded(family: Family, rows: usize, columns: usize, seed: u64) -> Puzzle {
    Generator::new(family, Shape::new(rows, columns).unwrap(), seed).puzzle()
}

fn outcome_within(nodes_per_cell: f64, puzzle: &Puzzle) -> Outcome {
    let nodes = nodes_per_cell * puzzle.shape().cells() as f64;
    let budget = Budget::default().with_nodes(nodes as u64);
    on_threads(1, || Tiled::default().solve_within(puzzle, &budget).outcome)
}

#[track_caller]
fn assert_solves_within(nodes_per_cell: f64, puzzle: &Puzzle) {
    match outcome_within(nodes_per_cell, puzzle) {
        Outcome::Solved(armies) => check(puzzle, &armies).unwrap(),
        other => panic!("{other:?}"),
    }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn the_answer_and_the_nodes_are_the_same_on_any_number_of_threads() {
    for family in [Family::Uniform, Family::Terraces, Family::Smooth, Family::Patchwork] {
        let puzzle = seeded(family, 90, 90, 1);
        let solve = || Tiled::with_tiny_tiles(20, 3).solve_within(&puzzle, &Budget::default());
        let alone = on_threads(1, solve);
        for threads in [2, 5] {
            assert!(on_threads(threads, solve) == alone, "{family:?} on {threads} threads");
        }
    }
}

#[test]
fn passes_in_bulk_save_a_third_of_the_nodes_of_noise() {
    assert_solves_within(3.3, &seeded(Family::Uniform, 100, 100, 0));
}

#[test]
fn the_block_rule_saves_blurred_ground() {
    assert_solves_within(100.0, &seeded(Family::Blur, 40, 40, 2));
}

#[test]
fn the_rank_rule_saves_a_steep_slope() {
    assert_solves_within(70.0, &seeded(Family::Steep, 30, 30, 6));
}

#[test]
fn taking_back_all_guesses_of_a_clause_saves_a_steep_slope() {
    assert_solves_within(110.0, &seeded(Family::Steep, 30, 30, 1));
}

#[test]
fn beliefs_save_peaks() {
    assert_solves_within(150.0, &seeded(Family::Peaks, 40, 40, 2));
}

#[test]
fn fitting_the_beliefs_anew_saves_an_egg_box() {
    const SIDE: usize = 64;
    let wave = |place: usize| (place as f64 / 3.0).sin();
    let army = |cell: usize| ((5.0 + 5.0 * wave(cell % SIDE) * wave(cell / SIDE)) as u8).min(9);
    let armies: Vec<u8> = (0..SIDE * SIDE).map(army).collect();
    assert_solves_within(500.0, &Puzzle::from(&Armies::new(SIDE, SIDE, armies).unwrap()));
}

#[test]
fn the_top_mode_saves_a_lattice_of_three_levels() {
    assert_solves_within(240.0, &seeded(Family::SpoiltLattice, 40, 1000, 52));
}

#[test]
fn the_textbook_mode_saves_a_small_hard_board() {
    assert_solves_within(260.0, &seeded(Family::Steep, 24, 24, 9));
}

#[test]
fn hollow_boards_save_terraces() {
    assert_solves_within(3.5, &seeded(Family::Terraces, 260, 260, 4));
}

#[test]
fn preferences_save_the_seams_of_a_slope() {
    assert_solves_within(50.0, &seeded(Family::Steep, 130, 130, 3));
}

#[test]
fn giving_up_the_preferences_saves_a_lattice_in_smooth_ground() {
    assert_solves_within(320.0, &seeded(Family::Patchwork, 40, 1000, 54));
}

#[test]
fn the_look_ahead_saves_the_seams_of_terraces() {
    assert_solves_within(14.0, &seeded(Family::Terraces, 12, 1500, 75));
}

#[test]
fn the_wavefront_saves_a_strip_of_terraces() {
    assert_solves_within(22.0, &seeded(Family::Terraces, 12, 1500, 80));
}

#[test]
fn shared_plateaus_save_a_strip_of_terraces() {
    assert_solves_within(9.0, &seeded(Family::Terraces, 12, 1500, 16));
}

#[test]
fn loosening_a_chain_saves_its_repair() {
    assert_solves_within(11.0, &seeded(Family::Terraces, 24, 2000, 28));
}

#[test]
fn a_repair_along_its_chain_saves_peaks() {
    assert_solves_within(150.0, &seeded(Family::Peaks, 180, 180, 11));
}

#[test]
fn a_wallpaper_takes_hardly_any_nodes() {
    assert_solves_within(0.5, &seeded(Family::Lattice, 130, 130, 0));
}

#[test]
fn one_window_saves_a_texture() {
    assert_solves_within(30.0, &seeded(Family::SpoiltLattice, 16, 500, 8));
}

#[test]
fn the_vote_on_its_dots_saves_a_lattice_among_other_ground() {
    assert_solves_within(25.0, &seeded(Family::Patchwork, 100, 100, 11));
}

#[test]
fn a_slope_is_not_taken_for_a_lattice_if_it_has_a_ridge_or_gives_no_sign() {
    assert_solves_within(13.0, &seeded(Family::Steep, 180, 180, 75));
    assert_solves_within(60.0, &seeded(Family::Steep, 180, 180, 83));
}

#[test]
fn thin_lattices_with_defects_finish() {
    for (rows, columns, seed) in [(8, 5000, 476), (8, 5000, 116), (16, 2500, 438)] {
        assert_solves_within(120.0, &seeded(Family::SpoiltLattice, rows, columns, seed));
    }
}

/// To solve these grids takes about 20 nodes a cell.
#[test]
fn screening_finds_a_plain_contradiction_in_the_last_tile() {
    const SIDE: usize = 400;
    for family in [Family::Blur, Family::Smooth] {
        let mut clues = seeded(family, SIDE, SIDE, 0).clues().to_vec();
        clues[(SIDE - 10) * (SIDE + 1)..][..2].fill(4);
        let spoilt = Puzzle::new(SIDE, SIDE, clues).unwrap();
        assert_eq!(outcome_within(5.0, &spoilt), Outcome::NoSolution);
    }
}
