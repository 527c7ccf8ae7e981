//! Saving without ever leaving half a file.

use std::io::{Error, Read};
use std::path::Path;

use timewright_base::failure::Failure;

use super::FileSet;

pub fn cannot_write(path: &Path) -> impl Fn(Error) -> Failure {
    move |source| Failure::File { verb: "write", path: path.into(), source }
}

pub fn make_folder(path: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(path).map_err(|source| Failure::File { verb: "make", path: path.into(), source })
}

/// Replaces the file whole, or leaves the old one as it was.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    save_from(path, bytes)
}

pub fn save_from(path: &Path, contents: impl Read) -> Result<(), Failure> {
    let mut set = FileSet::default();
    set.add(path, contents)?;
    set.commit().map(drop)
}

/// So that long work is not done for a file that cannot be written.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    FileSet::default().add(path, std::io::empty())
}

pub(super) fn check_plain(path: &Path) -> Result<(), Failure> {
    if std::fs::metadata(path).is_ok_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(cannot_write(path)(Error::other("it is read-only, or not a plain file")));
    }
    Ok(())
}
