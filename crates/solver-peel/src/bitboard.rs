//! Sets of cells as bits, and a small number for each cell as three such sets.

use solver_core::Shape;

/// A set of cells: bit `row * columns + column`.
pub(crate) type Cells = u64;

/// The shape of the grid, as what it takes to step to a neighbour without leaving a row.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) all: Cells,
    not_first_column: Cells,
    columns: u32,
}

impl Frame {
    /// `None` past 64 cells.
    #[inline]
    pub(crate) fn new(shape: Shape) -> Option<Self> {
        let all = Cells::MAX >> 64usize.checked_sub(shape.cells())?;
        // A single row has the bits of a single column, and 64 would be too far to shift.
        let columns = if shape.rows() == 1 { 1 } else { shape.columns() as u32 };
        let first_column = all / ((1 << columns) - 1);
        Some(Self { all, not_first_column: all & !first_column, columns })
    }

    /// `cells` moved one step in each direction. Bits past the last row are left to the caller.
    #[inline]
    pub(crate) fn steps(self, cells: Cells) -> [Cells; 4] {
        let inner = self.not_first_column;
        [cells >> self.columns, (cells & inner) >> 1, (cells << 1) & inner, cells << self.columns]
    }

    /// The cells of `within` that are connected to `seeds`.
    #[inline]
    pub(crate) fn flood(self, mut seeds: Cells, within: Cells) -> Cells {
        loop {
            let [up, left, right, down] = self.steps(seeds);
            let grown = (seeds | up | left | right | down) & within;
            if grown == seeds {
                return seeds;
            }
            seeds = grown;
        }
    }
}

/// A number from 0 to 7 for each cell, so that one operation works on the whole grid.
///
/// ```text
/// cells    0 3 4 1
/// ones     0 1 0 1
/// twos     0 1 0 0
/// fours    0 0 1 0
/// ```
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    ones: Cells,
    twos: Cells,
    fours: Cells,
}

impl Counts {
    #[inline]
    pub(crate) fn new(counts: &[u8]) -> Self {
        // The product moves the lowest bit of each of eight bytes into the top byte.
        let gather =
            |bytes: u64| (bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let (words, tail) = counts.as_chunks::<8>();
        let tail = tail.iter().rev().fold(0, |bytes, &count| bytes << 8 | u64::from(count));
        let words = words.iter().rev().map(|&word| u64::from_le_bytes(word));
        std::iter::once(tail).chain(words).fold(Self::default(), |high, bytes| Self {
            ones: high.ones << 8 | gather(bytes),
            twos: high.twos << 8 | gather(bytes >> 1),
            fours: high.fours << 8 | gather(bytes >> 2),
        })
    }

    #[inline]
    pub(crate) fn nonzero(self) -> Cells {
        self.ones | self.twos | self.fours
    }

    /// Takes one from each cell for each of the sets that it is in. `None` if any goes below 0.
    #[inline]
    pub(crate) fn minus(mut self, sets: [Cells; 4]) -> Option<Self> {
        let mut negative = 0;
        for mut borrow in sets {
            for digit in [&mut self.ones, &mut self.twos, &mut self.fours] {
                *digit ^= borrow;
                borrow &= *digit;
            }
            negative |= borrow;
        }
        (negative == 0).then_some(self)
    }
}
