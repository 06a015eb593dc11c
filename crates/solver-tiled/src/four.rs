//! Arrays with an item for each side of a cell, or each corner of a block.

pub(crate) const CORNERS: [usize; 4] = [0, 1, 2, 3];

/// As the array's own `map`. Cargo's default settings leave that as a call in the inner loops, which
/// costs noise a fifth of its time.
#[inline(always)]
pub(crate) fn map<A, B>([a, b, c, d]: [A; 4], each: impl Fn(A) -> B) -> [B; 4] {
    [each(a), each(b), each(c), each(d)]
}
