//! The puzzle's own clauses, applied by code and never stored. Each rule takes facts and returns
//! the facts that follow; a broken rule returns a fact whose negation is already known.

use std::array::from_fn;

use crate::facts::{AT_LEAST, BELOW, Facts, LARGER, Side};

/// Four sets of facts, so that a rule works on four borders or blocks at once.
pub(crate) type Lanes = wide::u32x4;

/// The clue of a cell whose neighbours are not all in the window.
pub(crate) const NO_CLUE: u8 = 7;

/// By clue, then by the sides known not larger and larger: what follows for each side from the
/// other three.
static BY_CLUE: [[Facts; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut index = 0u32;
    while index < 5 * 256 * 4 {
        let (clue, known, side) = (index / 1024, index / 4 % 256, 1 << (index % 4));
        let entry = &mut table[clue as usize][known as usize];
        if (known & LARGER & !side).count_ones() >= clue {
            *entry |= side << 16;
        }
        if (known >> 4 & !side).count_ones() >= 4 - clue {
            *entry |= side;
        }
        index += 1;
    }
    table
};

/// A cell has exactly as many larger neighbours as its clue says.
#[inline]
pub(crate) fn by_clue(clue: u8, cell: Facts) -> Facts {
    BY_CLUE[usize::from(clue & 7)][((cell & LARGER) | (cell >> 12 & 0xf0)) as usize]
}

/// A comparison holds between two armies. Returns what follows for `cell` from `other`, the
/// neighbour on its side `towards`, for which the cell is on the side `back`.
#[inline(always)]
pub(crate) fn by_border(cell: Lanes, towards: Lanes, other: Lanes, back: Lanes) -> Lanes {
    let when = |condition: Lanes, facts: Lanes| !condition.simd_eq(Lanes::ZERO) & facts;
    let (lower_half, upper_half) = (Lanes::splat(AT_LEAST), Lanes::splat(BELOW));
    let (at_least, below) = (other & lower_half, other & upper_half);
    when(other & back, (at_least << 1 & lower_half) | towards << 16)
        | when(cell & towards << 16, at_least)
        | when(cell & towards, below >> 1 & upper_half)
        | when(other & back << 16, below)
        | when(at_least & cell >> 16, towards)
        | when(below >> 17 & cell & lower_half, towards << 16)
}

/// The two ways round a 2×2 block: the side by which each of its cells, in reading order, leaves.
pub(crate) const ROUNDS: [[Side; 4]; 2] = [
    [Side::Right, Side::Down, Side::Up, Side::Left],
    [Side::Down, Side::Left, Side::Right, Side::Up],
];

/// A walk round a 2×2 block that goes down must also go up. Bounds would find this out too, but
/// only by counting to ten, and would teach a clause for just one army. Takes the corners in
/// reading order, and returns what follows for each.
#[inline(always)]
pub(crate) fn by_block(block: [Lanes; 4]) -> [Lanes; 4] {
    // Bit 0 of a step says that it goes up, bit 16 that it does not.
    let steps =
        ROUNDS.map(|sides| from_fn::<_, 4, _>(|corner| block[corner] >> sides[corner] as u32));
    let goes_up = steps.map(|[a, b, c, d]| a | b | c | d);
    let is_last = steps.map(|[a, b, c, d]| {
        [b & c & d, a & c & d, a & b & d, a & b & c].map(|others| others & Lanes::splat(1 << 16))
    });
    // If no other step goes up, this one has to make up for any fall, and cannot fall itself: the
    // step back, which starts from the next corner, does not go up.
    let follows = |way: usize, corner: usize| {
        let side = ROUNDS[way][corner];
        let next = corner ^ if matches!(side, Side::Left | Side::Right) { 1 } else { 2 };
        ((is_last[way][corner] >> 16 & goes_up[1 - way]) | is_last[1 - way][next]) << side as u32
    };
    from_fn(|corner| follows(0, corner) | follows(1, corner))
}

/// One bit for each lane that holds any facts.
#[inline(always)]
pub(crate) fn occupied(lanes: Lanes) -> u32 {
    lanes.simd_eq(Lanes::ZERO).to_bitmask() ^ 0xf
}
