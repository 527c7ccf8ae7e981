//! Following a tuning, and its map, as other programs save them.

use std::path::{Path, PathBuf};

use timewright_sim::tuning::{MOST_BYTES, Tuning};

use super::{Question, Studio};
use crate::base::failure::Failure;
use crate::files;

fn text_and_tuning(path: &Path) -> Result<(String, Tuning), Failure> {
    let text = files::read_text(path, MOST_BYTES, "tuning")?;
    let tuning = files::read_tuning(&text, path.display())?;
    Ok((text, tuning))
}

impl Studio {
    fn tuning_path(&self) -> Option<PathBuf> {
        self.origin.path.clone().filter(|_| !self.is_take())
    }

    /// A take holds its map, and opens no other file.
    fn map_path(&self) -> Option<PathBuf> {
        Some(files::beside(
            &self.origin.folder,
            self.last_tuning.arena.map.as_ref().filter(|_| !self.is_take())?,
        ))
    }

    pub fn watched_files(&self) -> Vec<PathBuf> {
        self.tuning_path().into_iter().chain(self.map_path()).collect()
    }

    /// A broken save is reported, and the last good values stay.
    pub(super) fn look_at_disk(&mut self) -> Result<(), Failure> {
        self.look_at_tuning()?;
        self.look_at_map()
    }

    pub(super) fn look_at_tuning(&mut self) -> Result<(), Failure> {
        // An editor may take the file away for an instant as it saves.
        if let Some(path) = self.tuning_path().filter(|path| path.exists()) {
            let (text, theirs) = text_and_tuning(&path)?;
            self.notice
                .take_if(|notice| notice.is_problem && notice.text.starts_with(&path.display().to_string()));
            let is_new = theirs != self.origin.tuning && theirs != *self.last_tuning;
            if is_new && self.has_unsaved_changes() {
                self.question.get_or_insert(Question::Reload);
            } else {
                self.adopt(&path, (text, theirs), is_new)?;
            }
        }
        Ok(())
    }

    fn look_at_map(&mut self) -> Result<(), Failure> {
        if let Some(path) = self.map_path().filter(|path| path.exists()) {
            let (grid, mut values) =
                (files::read_map(&path, &self.last_tuning.arena)?.grid, self.timeline.values().clone());
            if grid != **values.grid() {
                values.set_map(grid);
                self.replace_values(values, &path)?;
            }
        }
        Ok(())
    }

    pub(super) fn read_again(&mut self, takes_theirs: bool) -> Result<(), Failure> {
        let Some(path) = self.tuning_path() else { return Ok(()) };
        self.adopt(&path, text_and_tuning(&path)?, takes_theirs)
    }

    /// Unless `takes_theirs`, the values stay, and the next save writes them into the other program's text.
    fn adopt(
        &mut self,
        path: &Path,
        (text, theirs): (String, Tuning),
        takes_theirs: bool,
    ) -> Result<(), Failure> {
        if takes_theirs {
            self.replace_values(self.timeline.values().replaced(theirs.clone()), path)?;
        }
        (self.origin.text, self.origin.tuning) = (text, theirs);
        Ok(())
    }
}
