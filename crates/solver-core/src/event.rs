//! What a search tells whoever watches it. `shtirlits trace` is made of these.
//!
//! A search takes its watcher as a closure. Where that does nothing, the compiler removes the events.

/// One thing that a search does. Cells are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Event {
    /// It puts an army on a cell.
    Put { cell: usize, army: u8 },
    /// It leaves this cell empty.
    Clear(usize),
    /// It holds this cell of a full grid against its clue.
    Check(usize),
    /// A node ends. The search goes on from there, unless a cut has fired.
    Node(Result<(), Cut>),
    /// It sees that there is no solution before it starts.
    Refuted(Cut),
}

/// Why a search goes no further.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    /// What is wrong.
    pub fault: Fault,
    /// Where it is wrong, unless it is the grid as a whole.
    pub cell: Option<usize>,
}

/// What can be wrong with a partly filled grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// A cell has more larger neighbours than its clue.
    TooMany,
    /// It has fewer, even if all of its empty neighbours turn out larger.
    TooFew,
    /// It has fewer, and holds the largest army.
    AtCap,
    /// Its army could shrink by one and change no comparison.
    CouldShrink,
    /// No cell has become ready for the next level.
    NoNewZero,
    /// The army 0 is used, and cells are left.
    NoArmyLeft,
    /// A clue is above its cell's number of neighbours.
    Oversized,
    /// A clue is above the number of neighbours that their own clues allow to be larger.
    NoRoom,
    /// The clues add up to more than there are borders.
    TooFewBorders,
}

impl Fault {
    /// The cut for this fault at a cell.
    #[inline]
    pub fn at(self, cell: usize) -> Cut {
        Cut { fault: self, cell: Some(cell) }
    }

    /// The cut for this fault of the whole grid.
    #[inline]
    pub fn in_grid(self) -> Cut {
        Cut { fault: self, cell: None }
    }
}
