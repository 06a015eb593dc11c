//! What the search needs of a bitboard. `nibbles` has one for 3×3, `planes` one for any shape.

/// A set of cells, one bit for each. Which bit is the board's own affair.
pub(crate) type Cells = u64;

pub(crate) trait Board {
    /// For each cell, the larger neighbours that are not lifted yet.
    type Owed: Copy;

    /// The number of the cell that has this bit.
    fn cell(bit: u32) -> usize;

    fn all(&self) -> Cells;

    /// The cells that are owed nothing, and perhaps bits that are no cell.
    fn zeros(&self, owed: Self::Owed) -> Cells;

    /// `cells` moved one step in each direction, and perhaps bits that are no cell.
    fn steps(&self, cells: Cells) -> [Cells; 4];

    /// Takes one from each cell of `left` for each neighbour in `lifted`. The error is the cells that
    /// go below 0.
    fn pay(&self, owed: Self::Owed, lifted: Cells, left: Cells) -> Result<Self::Owed, Cells>;

    /// Gives these cells their army.
    fn paint(&mut self, cells: Cells, army: u8);

    /// The painted armies, row by row.
    fn armies(&self) -> Vec<u8>;

    /// The cells of `within` that are connected to `seeds`.
    #[inline]
    fn flood(&self, mut seeds: Cells, within: Cells) -> Cells {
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

/// A board as the search finds it.
pub(crate) struct Start<B: Board> {
    pub(crate) board: B,
    pub(crate) owed: B::Owed,
    /// The borders that no clue counts: each lies between equal armies.
    pub(crate) ties: usize,
}
