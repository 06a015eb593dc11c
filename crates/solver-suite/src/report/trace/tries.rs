//! How often a search worked on each cell.

use solver_core::Shape;

/// A count for each cell of a grid, or for each block of its cells.
#[derive(Clone)]
pub(super) struct Tries {
    pub(super) shape: Shape,
    /// Row by row.
    pub(super) counts: Vec<u64>,
}

impl Tries {
    pub(super) fn none(shape: Shape) -> Self {
        Self { shape, counts: vec![0; shape.cells()] }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.counts.chunks(self.shape.columns())
    }

    pub(super) fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub(super) fn most(&self) -> u64 {
        self.counts.iter().copied().max().unwrap_or(0)
    }

    /// The sums in blocks of this shape. Those at the bottom and on the right may be cut short.
    pub(super) fn in_blocks(&self, block: Shape) -> Self {
        let mut sums = Self::none(divided(self.shape, block));
        for (cell, count) in self.counts.iter().enumerate() {
            let (row, column) = self.shape.place(cell);
            sums.counts[row / block.rows() * sums.shape.columns() + column / block.columns()] +=
                count;
        }
        sums
    }
}

/// The smallest block of which a grid has at most so many each way.
pub(super) fn block_for(grid: Shape, most_blocks: usize) -> Shape {
    divided(grid, Shape::new(most_blocks, most_blocks).expect("it is a small number"))
}

/// Each side over that of the divisor, rounded up.
pub(super) fn divided(shape: Shape, divisor: Shape) -> Shape {
    let rows = shape.rows().div_ceil(divisor.rows());
    let columns = shape.columns().div_ceil(divisor.columns());
    Shape::new(rows, columns).expect("it is no larger than the shape")
}
