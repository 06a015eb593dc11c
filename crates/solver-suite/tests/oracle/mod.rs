//! The truth about small grids, by working out the clues of every grid of armies.
//! It shares no code with the workspace.

/// How many grids of armies up to `max_army` give each grid of clues, by [`index`].
pub(crate) fn solution_counts(rows: usize, columns: usize, max_army: u8) -> Vec<u32> {
    let mut counts = vec![0; 5usize.pow((rows * columns) as u32)];
    let weights: Vec<usize> = (0..rows * columns).map(|cell| 5usize.pow(cell as u32)).collect();
    place(&mut Vec::new(), 0, &mut counts, &weights, columns, max_army);
    counts
}

/// Clues as a number in base 5.
pub(crate) fn index(clues: &[u8]) -> usize {
    clues.iter().rev().fold(0, |index, &clue| 5 * index + usize::from(clue))
}

pub(crate) fn fits(columns: usize, max_army: u8, clues: &[u8], armies: &[u8]) -> bool {
    let is_next_to = |a: usize, b: usize| {
        (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns) == 1
    };
    let larger = |a: usize| {
        (0..armies.len()).filter(|&b| is_next_to(a, b) && armies[b] > armies[a]).count() as u8
    };
    armies.iter().all(|&army| army <= max_army)
        && (0..armies.len()).map(larger).eq(clues.iter().copied())
}

fn place(
    armies: &mut Vec<u8>,
    index: usize,
    counts: &mut [u32],
    weights: &[usize],
    columns: usize,
    max_army: u8,
) {
    let cell = armies.len();
    let earlier = [cell.checked_sub(columns), (!cell.is_multiple_of(columns)).then(|| cell - 1)];
    for army in 0..=max_army {
        let mut index = index;
        for other in earlier.into_iter().flatten() {
            index += usize::from(armies[other] > army) * weights[cell];
            index += usize::from(army > armies[other]) * weights[other];
        }
        if cell + 1 == weights.len() {
            counts[index] += 1;
        } else {
            armies.push(army);
            place(armies, index, counts, weights, columns, max_army);
            armies.pop();
        }
    }
}
