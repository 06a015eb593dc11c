//! Puzzles and answers to text.

use std::fmt;

use crate::{Armies, Puzzle};

/// Cells written at a time: a call to the formatter for each would cost more than solving does.
const CHUNK: usize = 256;

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = (self.shape().rows(), self.shape().columns());
        if rows == columns {
            writeln!(f, "{rows}")?
        } else {
            writeln!(f, "{rows} {columns}")?
        }
        write_digits(f, self.clues(), columns)
    }
}

impl fmt::Display for Armies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_digits(f, self.values(), self.shape().columns())
    }
}

fn write_digits(f: &mut fmt::Formatter<'_>, digits: &[u8], columns: usize) -> fmt::Result {
    let mut text = [[0; 2]; CHUNK];
    // How many cells of the chunk come before the next that ends a row.
    let mut row_end = columns - 1;
    for chunk in digits.chunks(CHUNK) {
        let text = &mut text[..chunk.len()];
        for (pair, digit) in text.iter_mut().zip(chunk) {
            *pair = [b'0' + digit, b' '];
        }
        while row_end < chunk.len() {
            text[row_end][1] = b'\n';
            row_end += columns;
        }
        row_end -= chunk.len();
        f.write_str(str::from_utf8(text.as_flattened()).map_err(|_| fmt::Error)?)?;
    }
    Ok(())
}
