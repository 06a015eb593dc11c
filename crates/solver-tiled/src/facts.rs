//! What can be known about a cell, as the bits of one word.
//!
//! ```text
//! bit      30 ..... 20    19 .. 16     14 ..... 4     3 .. 0
//! means    army < k       neighbour    army >= k      neighbour
//!          k = 10 .. 0    not larger   k = 10 .. 0    larger
//! ```
//!
//! The upper half negates the lower. Armies are in *order encoding*: a bound always comes with every
//! weaker one. So to add what is known is an `|`, and to pass a bound to a larger neighbour is a shift.

/// A set of facts about one cell.
pub(crate) type Facts = u32;

pub(crate) const LARGER: Facts = 0xf;
pub(crate) const AT_LEAST: Facts = 0x7ff0;
pub(crate) const NOT_LARGER: Facts = negated(LARGER);
pub(crate) const BELOW: Facts = negated(AT_LEAST);
pub(crate) const COMPARISONS: Facts = LARGER | NOT_LARGER;
pub(crate) const BOUNDS: Facts = AT_LEAST | BELOW;

/// A cell that is not there. It acts as an army of −1, so no rule needs a case for edges.
pub(crate) const ABSENT: Facts = LARGER | BELOW;

/// Where a neighbour lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Up,
    Left,
    Right,
    Down,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The sides among some bits of [`LARGER`].
    #[inline]
    pub(crate) fn each(sides: Facts) -> impl Iterator<Item = Self> {
        Literal::each(0, sides).map(|literal| Self::ALL[literal.0 as usize & 3])
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    pub(crate) const fn larger(self) -> Facts {
        1 << self as u32
    }

    pub(crate) const fn not_larger(self) -> Facts {
        negated(self.larger())
    }

    pub(crate) const fn either(self) -> Facts {
        self.larger() | self.not_larger()
    }
}

pub(crate) const fn negated(facts: Facts) -> Facts {
    facts.rotate_left(16)
}

/// The lowest bit.
pub(crate) fn lowest(facts: Facts) -> Facts {
    facts & facts.wrapping_neg()
}

/// The highest bit.
fn highest(facts: Facts) -> Facts {
    facts.checked_ilog2().map_or(0, |bit| 1 << bit)
}

/// The bounds of an army from `low` to `high`.
pub(crate) fn between(low: u8, high: u8) -> Facts {
    let up_to_low = (lowest(AT_LEAST) << (low + 1)) - 1;
    let past_high = BELOW << (high + 1);
    (up_to_low & AT_LEAST) | (past_high & BELOW)
}

/// The smallest army that the facts allow, or 0 for an absent cell.
pub(crate) fn low(facts: Facts) -> u8 {
    let bounds = (facts & AT_LEAST) | lowest(AT_LEAST);
    (bounds.ilog2() - AT_LEAST.trailing_zeros()) as u8
}

/// The largest army that the facts allow, or 0 for an absent cell.
pub(crate) fn high(facts: Facts) -> u8 {
    let below = (facts & BELOW).trailing_zeros() - BELOW.trailing_zeros();
    (below as u8).saturating_sub(1)
}

/// The army in the middle of those that the facts allow.
pub(crate) fn middle(facts: Facts) -> u8 {
    (low(facts) + high(facts)) / 2
}

/// The sides whose comparison is not known yet, as bits of [`LARGER`].
pub(crate) fn undecided(facts: Facts) -> Facts {
    !(facts | negated(facts)) & LARGER
}

/// `facts` less the bounds that a stronger one among them implies.
pub(crate) fn strongest(facts: Facts) -> Facts {
    (facts & COMPARISONS) | highest(facts & AT_LEAST) | lowest(facts & BELOW)
}

/// The strongest of the `wanted` facts that are not `known` either way.
pub(crate) fn open_among(wanted: Facts, known: Facts) -> Facts {
    strongest(wanted & !known & !negated(known))
}

/// One fact about one cell: the number of the cell, and five bits for that of the fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(u32);

impl Literal {
    /// The lowest of `facts`.
    pub(crate) fn new(cell: usize, facts: Facts) -> Self {
        Self((cell as u32) << 5 | facts.trailing_zeros())
    }

    pub(crate) fn at_least(cell: usize, army: u8) -> Self {
        Self::new(cell, lowest(AT_LEAST) << army)
    }

    pub(crate) fn at_most(cell: usize, army: u8) -> Self {
        !Self::at_least(cell, army + 1)
    }

    /// Each of `facts` in turn.
    pub(crate) fn each(cell: usize, mut facts: Facts) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            if facts == 0 {
                return None;
            }
            let literal = Self::new(cell, facts);
            facts &= facts - 1;
            Some(literal)
        })
    }

    pub(crate) fn cell(self) -> usize {
        (self.0 >> 5) as usize
    }

    pub(crate) fn fact(self) -> Facts {
        1 << (self.0 & 31)
    }

    pub(crate) fn holds(self, facts: &[Facts]) -> bool {
        facts[self.cell()] & self.fact() != 0
    }

    /// Whether its negation holds. One that is not known either way is neither.
    pub(crate) fn is_false(self, facts: &[Facts]) -> bool {
        (!self).holds(facts)
    }

    /// The fact with the weaker bounds that it implies.
    pub(crate) fn implied(self) -> Facts {
        match self.fact() {
            fact if fact & AT_LEAST != 0 => (2 * fact - 1) & AT_LEAST,
            fact if fact & BELOW != 0 => fact.wrapping_neg() & BELOW,
            fact => fact,
        }
    }

    pub(crate) fn implies(self, other: Self) -> bool {
        self.cell() == other.cell() && self.implied() & other.fact() != 0
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 16)
    }
}
