//! Replaces a file in one step, by a rename, once its new content is complete.

use std::path::{Path, PathBuf};
use std::{fs, io};

use atomic_write_file::AtomicWriteFile;

/// Makes the draft that will take the place of `target`. Whatever would make the rename fail makes
/// this fail, before any work is spent.
pub(super) fn begin(target: &Path) -> io::Result<AtomicWriteFile> {
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut options = AtomicWriteFile::options();
    // Whoever cannot give the draft to the file's owner may not rename in a sticky directory either.
    #[cfg(unix)]
    atomic_write_file::unix::OpenOptionsExt::preserve_owner(&mut options, true);
    let draft = match options.open(target) {
        Ok(_) if is_mount_point(target) => Err(io::Error::other("it is a mount point")),
        draft => draft,
    };
    draft.map_err(|error| match target.exists() {
        true => io::Error::other(format!(
            "it cannot be replaced in one step: {error}; to write into it, use > in place of -o"
        )),
        false => error,
    })
}

/// No hard link can lead from one mount to another, even within a file system.
fn is_mount_point(file: &Path) -> bool {
    let link = tempfile::Builder::new().make_in(directory(file), |link| fs::hard_link(file, link));
    link.is_err_and(|error| error.kind() == io::ErrorKind::CrossesDevices)
}

/// The path at the end of any symbolic links, whether or not a file is there. `None` if it names a
/// directory or an open descriptor, as `/dev/stderr` does.
pub(super) fn final_name(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    loop {
        let parent = fs::canonicalize(directory(&path))?;
        let is_descriptor = parent.starts_with("/proc") || parent.starts_with("/dev/fd");
        if is_descriptor || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(link) => path = parent.join(link),
            Err(_) => return Ok(Some(path)),
        }
    }
}

fn directory(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
