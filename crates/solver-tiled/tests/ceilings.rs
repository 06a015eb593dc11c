//! Ceilings on nodes for fixed seeds. Most of the search is there for speed alone, and no answer
//! would show its loss. Each ceiling is some 8% above the count; lower it after a gain.

use std::sync::Arc;

use shtirlits_puzzles::{Dice, Family, Generator};
use solver_core::Counters;
use solver_tiled::{Armies, Budget, Outcome, Puzzle, Shape, Solver, Tiled, check};

#[track_caller]
fn assert_ceiling(family: Family, side: usize, max_army: u8, puzzles: usize, ceiling: u64) {
    let generator = Generator::new(family, Shape::new(side, side).unwrap(), 0);
    assert_nodes(generator.with_max_army(max_army).unwrap().take(puzzles), ceiling);
}

/// For a square of few levels in the middle of noise, which leaves it free to lie at any height.
#[track_caller]
fn assert_ceiling_in_noise(level: impl Fn(usize, usize, &mut Dice) -> u8, ceiling: u64) {
    const SIDE: usize = 400;
    let middle = SIDE / 5..SIDE * 4 / 5;
    let puzzles = (0..3).map(|seed| {
        let mut dice = Dice::new(seed);
        let army = |cell: usize| match (cell / SIDE, cell % SIDE) {
            (row, column) if middle.contains(&row) && middle.contains(&column) => {
                3 + level(row, column, &mut dice)
            }
            _ => dice.up_to(9),
        };
        Puzzle::from(&Armies::new(SIDE, SIDE, Vec::from_iter((0..SIDE * SIDE).map(army))).unwrap())
    });
    assert_nodes(puzzles, ceiling);
}

#[track_caller]
fn assert_nodes(puzzles: impl Iterator<Item = Puzzle>, ceiling: u64) {
    let mut nodes = 0;
    for puzzle in puzzles {
        let report =
            Tiled::default().solve_within(&puzzle, &Budget::default().with_nodes(2 * ceiling));
        match report.outcome {
            Outcome::Solved(armies) => check(&puzzle, &armies).unwrap(),
            outcome => panic!("{outcome:?}"),
        }
        nodes += report.nodes;
    }
    assert!(nodes <= ceiling, "{nodes} nodes");
}

#[test]
fn noise_needs_a_good_guess_and_little_else() {
    assert_ceiling(Family::Uniform, 300, 9, 1, 417_000);
}

#[test]
fn ties_need_the_block_rule() {
    assert_ceiling(Family::Ties, 200, 9, 1, 246_000);
}

#[test]
fn slopes_need_learning_and_local_retraction() {
    assert_ceiling(Family::Smooth, 100, 9, 8, 1_420_000);
}

#[test]
fn slopes_across_tiles_need_preferences_and_look_ahead() {
    assert_ceiling(Family::Smooth, 400, 9, 1, 3_320_000);
}

#[test]
fn a_tight_cap_needs_the_activity_order() {
    assert_ceiling(Family::Smooth, 60, 6, 8, 1_360_000);
}

#[test]
fn steep_patterns_need_the_rank_rule() {
    assert_ceiling(Family::Steep, 48, 9, 40, 1_840_000);
}

#[test]
fn peaks_that_are_a_level_short_need_the_textbook_mode() {
    let counters = Arc::<Counters>::default();
    let budget = Budget::default().with_nodes(1_000_000).with_counters(counters.clone());
    let puzzles = Generator::new(Family::Peaks, Shape::new(16, 16).unwrap(), 0).take(40);
    let solve =
        |puzzle: Puzzle| Tiled::default().solve_within(&puzzle.with_max_army(8).unwrap(), &budget);
    let nodes: u64 = puzzles.map(|puzzle| solve(puzzle).nodes).sum();
    assert!(nodes <= 490_000, "{nodes} nodes");
    assert!(counters.take("textbook conflicts") > 0);
}

#[test]
fn terraces_need_shared_and_hollow_plateaus() {
    assert_ceiling(Family::Terraces, 600, 9, 3, 431_000);
}

#[test]
fn coin_flips_need_the_floor_mode() {
    assert_ceiling(Family::Coins, 300, 9, 10, 2_550_000);
}

#[test]
fn ordered_dithers_need_backgrounds_first_and_one_window_for_each_texture() {
    assert_ceiling(Family::Bayer, 300, 9, 10, 2_940_000);
}

#[test]
fn coin_flips_in_noise_need_the_conjecture_of_two_levels() {
    assert_ceiling_in_noise(|_, _, dice| u8::from(dice.below(100) < 35), 4_550_000);
}

#[test]
fn dots_in_noise_need_the_conjecture_of_one_background_in_both_readings() {
    assert_ceiling_in_noise(|row, column, _| u8::from(row % 2 == 1 && column % 2 == 0), 7_140_000);
}

#[test]
fn three_levels_in_noise_need_their_own_conjecture() {
    assert_ceiling_in_noise(|_, _, dice| dice.pick(&[0, 0, 0, 0, 1, 1, 2]), 5_290_000);
}

#[test]
fn peaks_need_the_slope_mode() {
    assert_ceiling(Family::Peaks, 80, 9, 10, 4_720_000);
}

#[test]
fn blur_needs_the_recall_mode_and_to_go_by_the_tiles_before() {
    assert_ceiling(Family::Blur, 260, 9, 2, 19_000_000);
}

#[test]
fn patchworks_need_the_floor_mode_on_their_flat_parts() {
    assert_ceiling(Family::Patchwork, 100, 9, 10, 7_900_000);
}

#[test]
fn a_texture_of_many_levels_needs_to_go_back_to_its_tiles() {
    let puzzle = Generator::new(Family::Patchwork, Shape::new(240, 240).unwrap(), 14).puzzle();
    assert_nodes([puzzle].into_iter(), 10_700_000);
}

#[test]
fn a_regular_texture_of_many_levels_needs_to_stay_one_window() {
    let puzzle = Generator::new(Family::Steep, Shape::new(400, 400).unwrap(), 9).puzzle();
    assert_nodes([puzzle].into_iter(), 6_500_000);
}

/// Puts two cells that are each below the other into the last tile.
#[track_caller]
fn assert_refuted_early(family: Family, side: usize, nodes: u64) {
    let puzzle = Generator::new(family, Shape::new(side, side).unwrap(), 0).puzzle();
    let mut clues = puzzle.clues().to_vec();
    clues[(side - 10) * (side + 1)..][..2].fill(4);
    let spoilt = Puzzle::new(side, side, clues).unwrap();
    let budget = Budget::default().with_nodes(nodes);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let report = one_thread.install(|| Tiled::default().solve_within(&spoilt, &budget));
    assert_eq!(report.outcome, Outcome::NoSolution);
}

/// To solve the grid takes over 100 nodes a cell.
#[test]
fn a_plain_contradiction_in_the_last_tile_waits_for_no_hard_one() {
    assert_refuted_early(Family::Blur, 600, 3_000_000);
}

/// No tile gets past its opening here, but together they take over 20 nodes a cell.
#[test]
fn a_plain_contradiction_in_a_large_grid_waits_for_no_costly_opening() {
    assert_refuted_early(Family::Smooth, 760, 2_000_000);
}
