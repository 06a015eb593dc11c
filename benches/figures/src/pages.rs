//! The checkout, and the places for tables in its pages.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Puts the Markdown between `<!-- NAME -->` and `<!-- /NAME -->`.
pub(crate) fn replace(page: &Path, name: &str, markdown: &str) -> Result<()> {
    let text = fs::read_to_string(page)?;
    let open = format!("<!-- {name} -->");
    let close = format!("<!-- /{name} -->");
    let missing = || format!("{} has no place for {name}", page.display());
    let (before, rest) = text.split_once(&open).with_context(missing)?;
    let (_, after) = rest.split_once(&close).with_context(missing)?;
    Ok(fs::write(page, format!("{before}{open}\n{markdown}\n{close}{after}"))?)
}
