//! Following a tuning, and its map, as other programs save them.

use std::path::Path;

use timewright_base::failure::Failure;
use timewright_files as files;
use timewright_sim::tuning::{MOST_BYTES, Tuning};

use crate::document::Change;
use crate::{Question, Studio};

fn text_and_tuning(path: &Path) -> Result<(String, Tuning), Failure> {
    let text = files::read_text(path, MOST_BYTES, "tuning")?;
    let tuning = files::read_tuning(&text, path.display())?;
    Ok((text, tuning))
}

impl Studio {
    /// A broken or missing file is reported, and its last good values stay. The other is still read.
    pub(crate) fn look_at_disk(&mut self) -> Result<(), Failure> {
        let tuning = self.look_at_tuning();
        let map = self.look_at_map();
        if let (Ok(()), Some(path)) = (&map, self.document.map_path()) {
            self.dialog.dismiss_problem_with(&path);
        }
        tuning.and(map)?;
        let cause = "this file is gone. The studio keeps what it held, and reloads it when it is back";
        let gone = self.document.watched_files().into_iter().find(|path| !path.exists());
        gone.map_or(Ok(()), |path| Err(Failure::Contents { path, cause: cause.into() }))
    }

    pub(crate) fn look_at_tuning(&mut self) -> Result<(), Failure> {
        // An editor may take the file away for an instant as it saves.
        let Some(path) = self.document.tuning_path().filter(|path| path.exists()) else { return Ok(()) };
        let (text, theirs) = text_and_tuning(&path)?;
        self.dialog.dismiss_problem_with(&path);
        if text == self.document.origin().text {
            return Ok(());
        }
        // The file is the chosen variant's, since that is what a save writes.
        let chosen = self.chosen_aside().map(|(_, chosen)| &chosen.tuning);
        let ours = chosen.unwrap_or(self.document.last_tuning());
        let is_new = theirs != self.document.origin().tuning && theirs != **ours;
        if !is_new || (chosen.is_none() && !self.document.has_unsaved_changes()) {
            self.adopt(text, theirs, is_new)?;
        } else if self.question().is_none() {
            self.dialog.ask(Question::Reload);
        }
        Ok(())
    }

    fn look_at_map(&mut self) -> Result<(), Failure> {
        let Some(path) = self.document.map_path().filter(|path| path.exists()) else { return Ok(()) };
        let grid = files::read_map(&path, &self.document.last_tuning().arena)?.grid;
        let mut values = self.document.timeline().values().clone();
        if grid != **values.grid() {
            values.set_map(grid);
            let title = files::title_of(&path);
            self.change(|document| document.replace_values(Change::Reload(title.clone()), values))?;
            self.tell(format!("Reloaded {title}"));
        }
        Ok(())
    }

    pub(crate) fn read_again(&mut self, takes_theirs: bool) -> Result<(), Failure> {
        let Some(path) = self.document.tuning_path() else { return Ok(()) };
        let (text, theirs) = text_and_tuning(&path)?;
        self.adopt(text, theirs, takes_theirs)
    }

    /// Unless `takes_theirs`, the values stay, and the next save writes them into the other program's text.
    fn adopt(&mut self, text: String, theirs: Tuning, takes_theirs: bool) -> Result<(), Failure> {
        if takes_theirs {
            self.play_the_chosen()?;
            let is_live = self.game().is_some() && self.document.timeline().is_caught_up();
            self.change(|document| {
                if is_live {
                    document.reload_from_now(theirs.clone())
                } else {
                    document.reload(theirs.clone())
                }
            })?;
            self.tell(format!("Reloaded {}", self.document.title()));
        }
        self.document.note_file(text, theirs);
        Ok(())
    }
}
