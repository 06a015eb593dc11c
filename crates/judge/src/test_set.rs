//! The tests, derived by kind from the judge's whole input space. They rest on facts of the puzzles
//! alone, never on how some solver does.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::time::Duration;

use shtirlits_puzzles::{all_puzzles, plausible_puzzles, symmetries};
use solver_suite::{Auto, Budget, Dp, MAX_ARMY, Outcome, Puzzle, Solver, strategy};

/// Why a test is in the set. Within a size they run in this order: most programs take far longer
/// where there is no solution, and should hear of a wrong answer before that. It displays as a word
/// that is fit for a file name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs, reason = "the manual has a table of them")]
pub enum Kind {
    Small,
    Ties,
    Sizes,
    NearMiss,
    Oversized,
    Hard,
    Exhaustive,
    Own,
}

/// One input.
#[derive(Clone, Debug)]
pub struct Test {
    /// Why it is in the set.
    pub kind: Kind,
    /// The input.
    pub puzzle: Puzzle,
    /// Where a test of the user's own comes from.
    pub source: Option<String>,
}

/// Each of these shows a mistake that published solutions make. The commonest mistakes come first.
const TELLING: [&str; 14] = [
    "112/202/121", // Too few sizes of army, or never the largest in the centre.
    "030/303/012", // Too slow where there is no solution.
    "01/10",       // All zeros taken for the largest army at once.
    "00/00",       // No ties.
    "00/01",       // Borders oriented with no check for cycles.
    "00/11",       // Cuts that look at cells which are not filled yet.
    "1",           // Small grids sent through the code for 3×3.
    // The same mistakes in other forms.
    "011/221/122",
    "444/444/444",
    "00/02",
    "20/20",
    "030/303/002",
    "202/040/030",
    "0",
];

impl Test {
    /// Its clues, as in `030/303/012`, or only its size if they would not fit on a line.
    pub(crate) fn in_brief(&self) -> String {
        if self.puzzle.shape().cells() > 36 {
            return self.puzzle.shape().to_string();
        }
        let digits = |row: &[u8]| row.iter().map(u8::to_string).collect();
        let rows: Vec<String> = self.puzzle.rows().map(digits).collect();
        rows.join("/")
    }

    /// A right output. Up to the judge's 3×3 it is the first in dictionary order, which no tuning of
    /// a solver can change. On a larger grid it is `Unknown` if it takes over a second to find.
    pub fn answer(&self) -> Outcome {
        if self.puzzle.shape().cells() <= 9 {
            return strategy("pruned").expect("it is in the list").solve(&self.puzzle);
        }
        let budget = Budget::default().with_time(Duration::from_secs(1));
        Auto::default().solve_within(&self.puzzle, &budget).outcome
    }
}

/// Each kind of test in all its rotations and mirror images, smallest first.
pub fn default_set() -> Vec<Test> {
    let mut seen = HashSet::new();
    let mut tests = Vec::new();
    for (kind, puzzles) in puzzles_by_kind() {
        for puzzle in &puzzles {
            for (turn, image) in symmetries(puzzle).enumerate() {
                if seen.insert(image.clone()) {
                    tests.push((turn, Test { kind, puzzle: image, source: None }));
                }
            }
        }
    }
    // `Ties` and `Sizes` are sorted as one kind. Within a kind, all puzzles come before their images.
    tests.sort_by_key(|(turn, Test { kind, puzzle, .. })| {
        (puzzle.shape().cells(), Kind::Sizes.max(*kind), *turn, clue_sum(puzzle))
    });
    tests.into_iter().map(|(_, test)| test).collect()
}

/// The puzzles behind the default set. One that is listed twice counts as of its first kind.
fn puzzles_by_kind() -> [(Kind, Vec<Puzzle>); 8] {
    // One puzzle stands for all its images: the first in dictionary order.
    let is_first =
        |puzzle: &Puzzle| symmetries(puzzle).all(|image| image.clues() >= puzzle.clues());
    let (solvable, unsolvable): (Vec<_>, Vec<_>) =
        plausible_puzzles(3).filter(is_first).partition(is_solvable);
    let is_near_miss = |puzzle: &&Puzzle| one_clue_off(puzzle).any(|other| is_solvable(&other));
    let near_misses: Vec<Puzzle> = unsolvable.iter().filter(is_near_miss).cloned().collect();
    // Too few sizes is the commonest mistake, and the puzzles that need all nine are few.
    let with_nine_sizes = solvable.iter().filter(|puzzle| sizes_needed(puzzle) == 9);
    let by_sizes_and_centre = |puzzle: &Puzzle| (sizes_needed(puzzle), puzzle.clues()[4]);
    let by_ties_and_zeros = |puzzle: &Puzzle| (clue_sum(puzzle), zeros(puzzle));
    [
        (Kind::Small, (1..=2).flat_map(plausible_puzzles).collect()),
        (Kind::Oversized, oversized()),
        (Kind::Sizes, with_nine_sizes.cloned().collect()),
        (Kind::Sizes, sample(&solvable, 2, by_sizes_and_centre)),
        (Kind::Ties, sample(&solvable, 1, by_ties_and_zeros)),
        (Kind::NearMiss, sample(&near_misses, 1, by_ties_and_zeros)),
        (Kind::Hard, late_failures(&solvable)),
        (Kind::Hard, [most_choices(&solvable), most_choices(&unsolvable)].concat()),
    ]
}

/// The `count` tests of the default set that matter most, in its order. Those that are known to show a
/// mistake are chosen first. Then the kinds take turns, each giving its last test, since that is its
/// largest.
pub fn short_set(count: usize) -> Vec<Test> {
    let mut tests: Vec<(usize, Test)> = default_set().into_iter().enumerate().rev().collect();
    let mut turns_taken = BTreeMap::<Kind, usize>::new();
    tests.sort_by_cached_key(|(_, test)| {
        let brief = test.in_brief();
        if let Some(rank) = TELLING.iter().position(|&telling| telling == brief) {
            return rank;
        }
        let turns = turns_taken.entry(test.kind).or_default();
        *turns += 1;
        TELLING.len() + *turns
    });
    tests.truncate(count);
    tests.sort_by_key(|&(place, _)| place);
    tests.into_iter().map(|(_, test)| test).collect()
}

/// The default set, then every input up to 2×2, then every 3×3 within the neighbour counts.
pub fn exhaustive_set() -> Vec<Test> {
    let puzzles = (1..=2).flat_map(all_puzzles).chain(plausible_puzzles(3));
    let tests = puzzles.map(|puzzle| Test { kind: Kind::Exhaustive, puzzle, source: None });
    default_set().into_iter().chain(tests).collect()
}

/// Clues above their cell's number of neighbours: one among zeros, or all alike.
fn oversized() -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for zeros in (1..=3).filter_map(|side| all_puzzles(side).next()) {
        let cells = 0..zeros.shape().cells();
        for cell in cells.clone() {
            let neighbours = zeros.shape().neighbours(cell).count() as u8;
            for clue in neighbours + 1..=4 {
                puzzles.push(with_clue(&zeros, cell..cell + 1, clue));
                puzzles.push(with_clue(&zeros, cells.clone(), clue));
            }
        }
    }
    puzzles
}

/// A search over armies suffers most where countless fillings fit until the very end. So take the
/// puzzles with the most solutions, and spoil their last clues in every way.
fn late_failures(solvable: &[Puzzle]) -> Vec<Puzzle> {
    // Each tie divides the solutions by about ten, and each size needed by more than that.
    let is_roomy = |puzzle: &&Puzzle| clue_sum(puzzle) >= 10 && sizes_needed(puzzle) <= 3;
    let solutions = |puzzle: &Puzzle| Dp::default().count(puzzle, &Budget::default()).ok();
    let mut roomy: Vec<&Puzzle> = solvable.iter().filter(is_roomy).collect();
    roomy.sort_by_cached_key(|puzzle| Reverse(solutions(puzzle)));
    let mut puzzles = Vec::new();
    for (rank, puzzle) in roomy.into_iter().take(10).enumerate() {
        // The two roomiest have their whole last row spoilt, and the others their last cell.
        let last_cells = if rank < 2 { 6..9 } else { 8..9 };
        let mut spoilt: Vec<Puzzle> = symmetries(puzzle).collect();
        for cell in last_cells {
            spoilt = with_every_clue(&spoilt, cell);
        }
        puzzles.extend(spoilt.into_iter().filter(|puzzle| !is_solvable(puzzle)));
        puzzles.push(with_clue(puzzle, 8..9, 4));
    }
    puzzles
}

/// These 3×3 puzzles with each clue that the cell could meet.
fn with_every_clue(puzzles: &[Puzzle], cell: usize) -> Vec<Puzzle> {
    let mut changed = Vec::new();
    for clue in 0..=4 {
        for puzzle in puzzles {
            if usize::from(clue) <= puzzle.shape().neighbours(cell).count() {
                changed.push(with_clue(puzzle, cell..cell + 1, clue));
            }
        }
    }
    changed
}

/// The puzzles that are hardest for a search over levels or borders. They have many zeros that stand
/// apart, each of which may be on the top level or not, and many ties to place.
fn most_choices(puzzles: &[Puzzle]) -> Vec<Puzzle> {
    let lone_zeros = |puzzle: &Puzzle| {
        let is_zero = |cell: usize| puzzle.clues()[cell] == 0;
        let is_lone = |cell: usize| !puzzle.shape().neighbours(cell).any(is_zero);
        (0..9).filter(|&cell| is_zero(cell) && is_lone(cell)).count()
    };
    let mut puzzles: Vec<&Puzzle> = puzzles.iter().collect();
    puzzles.sort_by_cached_key(|puzzle| (Reverse(lone_zeros(puzzle).min(4)), clue_sum(puzzle)));
    puzzles.into_iter().take(10).cloned().collect()
}

/// Up to `each` puzzles, evenly spread, from every class.
fn sample<Class: Ord>(puzzles: &[Puzzle], each: usize, class: fn(&Puzzle) -> Class) -> Vec<Puzzle> {
    let mut classes: BTreeMap<Class, Vec<&Puzzle>> = BTreeMap::new();
    for puzzle in puzzles {
        classes.entry(class(puzzle)).or_default().push(puzzle);
    }
    let mut picked = Vec::new();
    for members in classes.values() {
        for part in 0..each {
            let middle_of_part = (2 * part + 1) * members.len() / (2 * each);
            picked.push(members[middle_of_part].clone());
        }
    }
    picked
}

fn one_clue_off(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    puzzle.clues().iter().enumerate().flat_map(move |(cell, &clue)| {
        let others = (0..=4).filter(move |&other| clue.abs_diff(other) == 1);
        others.map(move |other| with_clue(puzzle, cell..cell + 1, other))
    })
}

fn with_clue(puzzle: &Puzzle, cells: Range<usize>, clue: u8) -> Puzzle {
    let shape = puzzle.shape();
    let mut clues = puzzle.clues().to_vec();
    clues[cells].fill(clue);
    Puzzle::new(shape.rows(), shape.columns(), clues).expect("the clue is at most 4")
}

fn is_solvable(puzzle: &Puzzle) -> bool {
    matches!(Auto::default().solve(puzzle), Outcome::Solved(_))
}

/// How many different armies a solvable puzzle takes at the least.
fn sizes_needed(puzzle: &Puzzle) -> usize {
    let is_enough =
        |cap: u8| puzzle.clone().with_max_army(cap).is_ok_and(|capped| is_solvable(&capped));
    let lowest_cap = (0..=MAX_ARMY).find(|&cap| is_enough(cap)).expect("the puzzle is solvable");
    usize::from(lowest_cap) + 1
}

/// Every border that this leaves uncounted is a tie.
fn clue_sum(puzzle: &Puzzle) -> u8 {
    puzzle.clues().iter().sum()
}

fn zeros(puzzle: &Puzzle) -> usize {
    puzzle.clues().iter().filter(|&&clue| clue == 0).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_set_is_closed_under_symmetry_and_covers_its_kinds() {
        let tests = default_set();
        let set: HashSet<&Puzzle> = tests.iter().map(|test| &test.puzzle).collect();
        assert!(set.iter().all(|puzzle| symmetries(puzzle).all(|image| set.contains(&image))));
        assert!(tests.is_sorted_by_key(|test| test.puzzle.shape().cells()));
        assert!(plausible_puzzles(2).all(|puzzle| set.contains(&puzzle)));
        let solvable =
            set.iter().filter(|puzzle| puzzle.shape().rows() == 3 && is_solvable(puzzle));
        assert_eq!(
            solvable.map(|puzzle| sizes_needed(puzzle)).collect::<HashSet<_>>(),
            (1..=9).collect()
        );
        assert_eq!(exhaustive_set().len(), tests.len() + 630 + 103_680);
    }

    #[test]
    fn a_short_set_starts_with_the_telling_tests_and_goes_on_with_every_kind() {
        let briefs = |count| HashSet::from_iter(short_set(count).iter().map(Test::in_brief));
        assert_eq!(briefs(TELLING.len()), HashSet::from(TELLING.map(String::from)));
        let kinds = BTreeMap::from_iter(short_set(20).into_iter().map(|test| (test.kind, ())));
        assert_eq!(kinds.len(), 6);
        let puzzles = |tests: Vec<Test>| Vec::from_iter(tests.into_iter().map(|test| test.puzzle));
        assert_eq!(puzzles(short_set(usize::MAX)), puzzles(default_set()));
    }

    #[test]
    fn the_tests_and_their_answers_are_pinned() {
        let text = |test: &Test| format!("{}{}{}", test.kind, test.puzzle, test.answer());
        let all: String = default_set().iter().map(text).collect();
        let hash =
            all.bytes().fold(0u64, |hash, byte| hash.wrapping_mul(257).wrapping_add(byte.into()));
        assert_eq!(hash, 11_828_808_562_084_611_488);
    }

    #[test]
    fn the_default_set_finds_the_inputs_known_to_be_slow() {
        let tests = default_set();
        for slow in ["030/303/002", "030/303/012", "030/303/031", "202/040/030", "444/444/444"] {
            let puzzle: Puzzle = slow.parse().unwrap();
            assert!(tests.iter().any(|test| test.puzzle == puzzle), "{slow}");
        }
    }
}
