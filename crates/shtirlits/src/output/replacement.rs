//! Replaces a file in one step, by a rename, once its new content is complete.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The new content of a file. It is written to a temporary file with no name, so a run that is killed
/// leaves nothing behind.
pub(super) struct Draft {
    target: PathBuf,
    pub(super) content: File,
}

impl Draft {
    /// It fails now, before any work is spent, if the file could not be replaced later.
    pub(super) fn new(target: PathBuf) -> io::Result<Self> {
        match rehearse(&target) {
            Ok(()) => Ok(Self { content: tempfile::tempfile_in(directory(&target))?, target }),
            Err(error) if target.exists() => Err(io::Error::other(format!(
                "it cannot be replaced in one step: {error}; to write into it, use > in place of -o"
            ))),
            Err(error) => Err(error),
        }
    }

    pub(super) fn commit(mut self) -> io::Result<()> {
        let mut successor = successor(&self.target)?;
        self.content.rewind()?;
        io::copy(&mut self.content, successor.as_file_mut())?;
        successor.as_file().sync_data()?;
        successor.persist(&self.target)?;
        Ok(())
    }
}

fn rehearse(target: &Path) -> io::Result<()> {
    successor(target)?;
    if is_mount_point(target) {
        return Err(io::Error::other("it is a mount point"));
    }
    Ok(())
}

/// An empty file beside `target`, to which the same people have the same access. Its name is short,
/// since the target's may be as long as a name can be.
fn successor(target: &Path) -> io::Result<NamedTempFile> {
    let has_predecessor = target.exists();
    let create = |path: &Path| {
        let mut options = File::options();
        options.write(true).create_new(true);
        // Until it has the old file's permissions, nobody else may open it.
        #[cfg(unix)]
        if has_predecessor {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        options.open(path)
    };
    let successor = tempfile::Builder::new().make_in(directory(target), create)?;
    if has_predecessor {
        copy_access(target, successor.as_file())?;
    }
    Ok(successor)
}

/// Copies the owner, the attributes and the mode. If the owner cannot be set, a rename in a sticky directory
/// would fail too.
#[cfg(unix)]
fn copy_access(old: &Path, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let metadata = old.metadata()?;
    fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    match copy_attributes(old, new) {
        // This file system has no extended attributes.
        Err(error) if error.kind() == io::ErrorKind::Unsupported && xattr::list(old).is_err() => {}
        copied => copied?,
    }
    new.set_permissions(metadata.permissions())
}

#[cfg(not(unix))]
fn copy_access(old: &Path, new: &File) -> io::Result<()> {
    new.set_permissions(old.metadata()?.permissions())
}

/// Linux keeps access control lists and security labels in a file's extended attributes.
#[cfg(unix)]
fn copy_attributes(old: &Path, new: &File) -> io::Result<()> {
    use xattr::FileExt;

    const ACCESS_LIST: &str = "system.posix_acl_access";
    /// These vouch for the old content.
    const LEFT_BEHIND: [&str; 3] = ["security.capability", "security.evm", "security.ima"];

    // The new file may have got a list from its directory that the old one does not have.
    if new.list_xattr()?.any(|name| name == ACCESS_LIST) {
        new.remove_xattr(ACCESS_LIST)?;
    }
    for name in xattr::list(old)? {
        if LEFT_BEHIND.iter().any(|&left| name == left) {
            continue;
        }
        let Some(value) = xattr::get(old, &name)? else { continue };
        // To set a label takes a privilege, even if it is the same.
        if new.get_xattr(&name)?.as_ref() != Some(&value) {
            new.set_xattr(&name, &value)?;
        }
    }
    Ok(())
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
