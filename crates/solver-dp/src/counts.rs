//! How many fillings lead to each frontier of a layer.
//!
//! The counts of a long grid take most of the memory. They lie in one block, so that a refusal of
//! that memory is a reason to give up, and so that no count needs an allocation of its own.

use num_bigint::BigUint;
use solver_core::GiveUp;

/// A count is a sum of at most 32 others, so a top digit below this leaves room for the carry.
const ROOMY_DIGIT: u64 = u64::MAX / 32;

/// Numbers of equally many 64-bit digits, each with its lowest digit first.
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
        let is_tight = self.numbers().any(|number| number[self.width - 1] >= ROOMY_DIGIT);
        let (width, mut digits) = (self.width + usize::from(is_tight), Vec::new());
        digits.try_reserve_exact(width * lists.len()).or(Err(GiveUp::OutOfMemory))?;
        for places in lists {
            let start = digits.len();
            digits.resize(start + width, 0);
            for place in places {
                add(&mut digits[start..], &self.digits[place * self.width..][..self.width]);
            }
        }
        Ok(Self { width, digits })
    }

    pub(crate) fn total(&self) -> BigUint {
        let bytes =
            |number: &[u64]| Vec::from_iter(number.iter().flat_map(|own| own.to_le_bytes()));
        self.numbers().map(|number| BigUint::from_bytes_le(&bytes(number))).sum()
    }

    fn numbers(&self) -> impl Iterator<Item = &[u64]> {
        self.digits.chunks(self.width)
    }
}

/// `sum` is as wide as `term`, or one digit wider.
fn add(sum: &mut [u64], term: &[u64]) {
    let mut carry = 0;
    for (digit, &more) in sum.iter_mut().zip(term) {
        let wide = u128::from(*digit) + u128::from(more) + u128::from(carry);
        (*digit, carry) = (wide as u64, (wide >> u64::BITS) as u64);
    }
    if let Some(top) = sum.get_mut(term.len()) {
        *top += carry;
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
            assert_eq!(counts.width, 1 + (power + 4) / 64, "{power}");
            assert_eq!(counts.digits.capacity(), counts.digits.len());
        }
    }
}
