//! `tests`: the default test set, or the part of it that matters most, as files.

use std::fs::{self, File};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::status::{Status, tell};

pub(crate) fn run(dir: &Path, count: Option<NonZeroUsize>) -> Result<Status> {
    let tests = shtirlits_judge::short_set(count.map_or(usize::MAX, NonZeroUsize::get));
    let mut files = Vec::new();
    for (number, test) in (1..).zip(&tests) {
        let name = format!("{number:04}-{}", test.kind);
        files.push((dir.join(format!("{name}.in")), test.puzzle.to_string()));
        files.push((dir.join(format!("{name}.out")), test.answer().to_string()));
    }
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("{} exists already, so nothing was written", path.display());
    }
    fs::create_dir_all(dir).with_context(|| format!("cannot make {}", dir.display()))?;
    for (path, text) in files {
        let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write to {}", path.display()))?;
    }
    tell(format_args!("wrote {} tests to {}", tests.len(), dir.display()));
    Ok(Status::Done)
}
