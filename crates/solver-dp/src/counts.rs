//! How many fillings lead to each frontier of a layer.
//!
//! The counts of a long grid take most of the memory. They lie in one block, so that a refusal of
//! that memory is a reason to give up, and so that no count needs an allocation of its own.

use num_bigint::BigUint;
use solver_core::GiveUp;

/// A count is a sum of at most this many others.
const MOST_TERMS: u64 = 32;

/// The base of the digits. A digit may run a little over it, and still so many fit in one word.
const BASE: u64 = 1 << 58;

/// Numbers of equally many digits, each with its lowest digit first.
///
/// The digits of a sum are added up apart from each other, which vectorises. Each then passes its
/// carry on just one place (*carry-save addition*).
pub(crate) struct Counts {
    width: usize,
    digits: Vec<u64>,
}

impl Counts {
    /// There is one way to fill no cell.
    pub(crate) fn start() -> Self {
        Self { width: 1, digits: vec![1] }
    }

    /// One new count for each list of places: the sum of the counts in those places.
    pub(crate) fn sums(
        &self,
        lists: impl ExactSizeIterator<Item: Iterator<Item = usize>>,
    ) -> Result<Self, GiveUp> {
        let may_carry = self.numbers().any(|number| number[self.width - 1] >= BASE / MOST_TERMS);
        let width = self.width + usize::from(may_carry);
        let mut digits = Vec::new();
        digits.try_reserve_exact(width * lists.len()).or(Err(GiveUp::OutOfMemory))?;
        for places in lists {
            let start = digits.len();
            digits.resize(start + width, 0);
            let sum = &mut digits[start..];
            for place in places {
                let term = &self.digits[place * self.width..][..self.width];
                for (digit, more) in sum.iter_mut().zip(term) {
                    *digit += more;
                }
            }
            let mut carry = 0;
            for digit in sum {
                let carry_out = *digit / BASE;
                *digit = *digit % BASE + carry;
                carry = carry_out;
            }
        }
        Ok(Self { width, digits })
    }

    pub(crate) fn total(&self) -> BigUint {
        let mut total = BigUint::ZERO;
        for place in (0..self.width).rev() {
            let column: u128 = self.numbers().map(|number| u128::from(number[place])).sum();
            total = total * BASE + column;
        }
        total
    }

    fn numbers(&self) -> impl Iterator<Item = &[u64]> {
        self.digits.chunks(self.width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_take_no_more_digits_than_they_need() {
        let mut counts = Counts::start();
        for power in 1..=200 {
            counts = counts.sums([[0, 0]; 3].map(<[usize; 2]>::into_iter).into_iter()).unwrap();
            assert_eq!(counts.total(), BigUint::from(3u8) << power);
            // A digit is added five bits before the last is full.
            assert_eq!(counts.width, 1 + (power + 4) / 58, "{power}");
            assert_eq!(counts.digits.capacity(), counts.digits.len());
        }
    }

    #[test]
    fn the_longest_sums_lose_no_carry() {
        let mut counts = Counts::start();
        for terms in [MOST_TERMS - 1, MOST_TERMS].repeat(200) {
            let expected = counts.total() * terms;
            counts = counts.sums([std::iter::repeat_n(0, terms as usize)].into_iter()).unwrap();
            assert_eq!(counts.total(), expected);
        }
    }
}
