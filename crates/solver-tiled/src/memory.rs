//! The largest blocks of a solve are reserved first, so that it can give up where the system refuses
//! them. Any other allocation that fails ends the process, as it does everywhere in Rust.

use solver_core::GiveUp;

/// As `vec![value; count]`.
pub(crate) fn filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>, GiveUp> {
    let mut values = Vec::new();
    values.try_reserve_exact(count).map_err(|_| GiveUp::OutOfMemory)?;
    values.resize(count, value);
    Ok(values)
}
