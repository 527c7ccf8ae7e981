//! Several files that are written together, or not at all.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::Read;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Kind, cannot_write, folder_of, make_folder};
use crate::base::failure::Failure;

/// Nothing shows until [`FileSet::commit`]. Dropped before that, it leaves nothing behind.
#[derive(Default)]
pub struct FileSet {
    files: Vec<Staged>,
    /// One in each folder, since a file can be renamed only within its file system.
    scratch: BTreeMap<PathBuf, TempDir>,
    /// Outermost first.
    made_folders: Vec<PathBuf>,
}

struct Staged {
    path: PathBuf,
    /// Through a link, the file to replace is the one that it points to.
    target: PathBuf,
    new: PathBuf,
    /// Where the file that it replaces waits, in case a later one fails.
    old: PathBuf,
}

impl FileSet {
    /// With the folders above it.
    pub fn make_folder(&mut self, folder: &Path) -> Result<(), Failure> {
        let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
        let missing: Vec<_> = folder.ancestors().take_while(is_missing).collect();
        self.made_folders.extend(missing.into_iter().rev().map(Into::into));
        make_folder(folder)
    }

    pub fn add(&mut self, path: &Path, kind: Kind<'_>, mut contents: impl Read) -> Result<(), Failure> {
        kind.check_replaceable(path)?;
        let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let scratch = match self.scratch.entry(Path::new(".").join(folder_of(&target))) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(place) => {
                let made = tempfile::Builder::new().prefix(".timewright-").tempdir_in(place.key());
                place.insert(made.map_err(cannot_write(path))?)
            }
        };
        let [new, old] = ["new", "old"].map(|age| scratch.path().join(format!("{}.{age}", self.files.len())));
        let mut write = || {
            let mut file = std::fs::File::create(&new)?;
            std::io::copy(&mut contents, &mut file)?;
            if let Ok(replaced) = std::fs::metadata(&target) {
                file.set_permissions(replaced.permissions())?;
            }
            file.sync_all()
        };
        write().map_err(cannot_write(path))?;
        self.files.push(Staged { path: path.into(), target, new, old });
        Ok(())
    }

    /// Gives the files, in the order in which they were added.
    pub fn commit(mut self) -> Result<Vec<PathBuf>, Failure> {
        for (index, file) in self.files.iter().enumerate() {
            if let Err(error) = file.put_in_place() {
                let restored = self.files[..=index].iter().filter(|file| file.put_back().is_ok()).count();
                if restored <= index {
                    // An old file is still in there.
                    self.scratch.values_mut().for_each(|scratch| scratch.disable_cleanup(true));
                }
                return Err(cannot_write(&file.path)(error));
            }
        }
        self.made_folders.clear();
        Ok(self.files.drain(..).map(|file| file.path).collect())
    }
}

impl Staged {
    fn put_in_place(&self) -> std::io::Result<()> {
        if self.target.is_file() {
            std::fs::rename(&self.target, &self.old)?;
        }
        std::fs::rename(&self.new, &self.target)
    }

    fn put_back(&self) -> std::io::Result<()> {
        if self.old.exists() {
            std::fs::rename(&self.old, &self.target)
        } else if self.new.exists() {
            Ok(())
        } else {
            std::fs::remove_file(&self.target)
        }
    }
}

impl Drop for FileSet {
    fn drop(&mut self) {
        self.scratch.clear();
        for folder in self.made_folders.iter().rev() {
            // One that something else has been put in stays.
            std::fs::remove_dir(folder).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_fails_at_the_last_moment_takes_the_others_back() {
        let folder = tempfile::tempdir().unwrap();
        let [replaced, added, blocked] =
            ["replaced", "inner/added", "blocked"].map(|name| folder.path().join(name));
        std::fs::write(&replaced, "ours, old").unwrap();
        let mut set = FileSet::default();
        set.make_folder(&folder_of(&added)).unwrap();
        for path in [&replaced, &added, &blocked] {
            set.add(path, Kind::Marked("ours"), &b"ours, new"[..]).unwrap();
        }
        std::fs::create_dir(&blocked).unwrap();
        assert!(set.commit().unwrap_err().to_string().contains("blocked"));
        assert_eq!(std::fs::read_to_string(&replaced).unwrap(), "ours, old");
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
    }
}
