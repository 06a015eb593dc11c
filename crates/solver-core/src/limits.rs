//! What a grid may hold, and the error for one that does not keep to it.

/// The most cells that a grid may have: 16,777,216, or 4096×4096.
pub const MAX_CELLS: usize = 1 << 24;

/// The largest army there is, 9, which is a puzzle's cap unless it sets a lower one.
pub const MAX_ARMY: u8 = 9;

/// No cell has more neighbours.
pub(crate) const MAX_CLUE: u8 = 4;

/// Why some numbers do not make a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum GridError {
    #[error("found a size of {rows}x{columns}, expected 1 to {MAX_CELLS} cells")]
    #[non_exhaustive]
    Size { rows: usize, columns: usize },
    #[error("found {found} numbers, expected {expected}, one for each cell")]
    #[non_exhaustive]
    Length { found: usize, expected: usize },
    #[error("found {found} in row {}, column {}, expected 0 to {max}", row + 1, column + 1)]
    #[non_exhaustive]
    Value { row: usize, column: usize, found: u8, max: u8 },
    #[error("found a largest army of {found}, expected 0 to {MAX_ARMY}")]
    #[non_exhaustive]
    MaxArmy { found: u8 },
    #[error("found {found} numbers in row {}, expected {expected} as in row 1", row + 1)]
    #[non_exhaustive]
    Ragged { row: usize, found: usize, expected: usize },
}
