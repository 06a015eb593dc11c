//! The puzzle's own clauses, applied by code and never stored. Each rule takes facts and returns
//! the facts that follow; a broken rule returns a fact whose negation is already known.

use crate::facts::{AT_LEAST, BELOW, Facts, LARGER, Side};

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

/// A comparison holds between two armies. Returns what follows for `cell` from `other`, its
/// neighbour on `side`.
#[inline]
pub(crate) fn by_border(cell: Facts, side: Side, other: Facts) -> Facts {
    let back = side.opposite();
    let when = |condition: Facts, facts: Facts| if condition != 0 { facts } else { 0 };
    let (at_least, below) = (other & AT_LEAST, other & BELOW);
    when(other & back.larger(), (at_least << 1 & AT_LEAST) | side.not_larger())
        | when(cell & side.not_larger(), at_least)
        | when(cell & side.larger(), below >> 1 & BELOW)
        | when(other & back.not_larger(), below)
        | when(at_least & cell >> 16, side.larger())
        | when(below >> 17 & cell & AT_LEAST, side.not_larger())
}

/// The two ways round a 2×2 block: the side by which each of its cells, in reading order, leaves.
pub(crate) const ROUNDS: [[Side; 4]; 2] = [
    [Side::Right, Side::Down, Side::Up, Side::Left],
    [Side::Down, Side::Left, Side::Right, Side::Up],
];

/// The steps of one way round, gathered in one word. The step back over the same border has the
/// opposite side.
#[inline]
pub(crate) fn round(block: [Facts; 4], way: usize) -> Facts {
    (0..4).fold(0, |steps, corner| steps | block[corner] & ROUNDS[way][corner].either())
}

/// A walk round a 2×2 block that goes down must also go up. Bounds would find this out too, but
/// only by counting to ten, and would teach a clause for just one army. Returns what follows for
/// each cell of the block.
#[inline]
pub(crate) fn by_block(block: [Facts; 4]) -> [Facts; 4] {
    // Where three steps do not go up, the fourth is the only one that can, and cannot go down.
    const LAST: [Facts; 16] = [0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 4, 0, 2, 1, 15];
    const LAST_BACK: [Facts; 16] = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 4, 8, 15];
    let follows = |way: usize, corner: usize| {
        let (this, back) = (round(block, way), round(block, 1 - way));
        let up = if back & LARGER != 0 { LAST[(this >> 16 & LARGER) as usize] } else { 0 };
        (up | LAST_BACK[(back >> 16 & LARGER) as usize] << 16) & ROUNDS[way][corner].either()
    };
    std::array::from_fn(|corner| follows(0, corner) | follows(1, corner))
}
