//! Keeping the paths of the map, sounds and models true when the document is saved in another folder.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use timewright_base::failure::Failure;
use timewright_files as files;
use timewright_sim::tuning::{Moves, Name, Tuning, file_name};

use super::Document;

impl Document {
    /// Names every file from `folder`, so that the project opens on another machine. `there` is the tuning that is
    /// about to be saved over.
    pub(super) fn move_to(&mut self, folder: &Path, there: Option<&Tuning>) -> Result<(), Failure> {
        let tunings = self.set_aside().map(|other| &other.tuning).chain([self.last_tuning()]);
        let tunings: Vec<_> = tunings.cloned().collect();
        let moved = |path: &Name| {
            Some((path.clone(), self.path_from(folder, path, there).filter(|new| new != path)?))
        };
        let moves: Moves = tunings.iter().flat_map(|tuning| tuning.files()).filter_map(moved).collect();
        self.origin.folder = folder.into();
        if moves.is_empty() {
            return Ok(());
        }
        self.note_replaced();
        self.undo.move_files(&moves);
        let content = self.content.change();
        content.evidence.move_files(&moves, tunings.iter().map(Arc::as_ref));
        content
            .variants
            .others_mut()
            .chain([&mut content.baseline])
            .for_each(|other| other.move_files(&moves));
        for (branch, undo) in &mut content.branches {
            Arc::make_mut(&mut branch.take).move_files(&moves);
            undo.move_files(&moves);
        }
        let mut values = self.timeline().values().clone();
        values.move_files(&moves);
        self.retune(values)
    }

    /// `None` for a path that is to stay as it is.
    pub(super) fn path_from(&self, folder: &Path, path: &Name, there: Option<&Tuning>) -> Option<Name> {
        let found = files::beside(&self.origin.folder, path);
        let stays = if Path::new(path.as_str()).is_absolute() {
            // Its author typed it so.
            self.tuning_path().is_some() && self.origin.tuning.files().any(|own| own == path)
        } else {
            // A take's paths lead from its tuning's folder, which it does not know.
            self.is_take() || files::beside(folder, path).is_file()
        };
        (!stays && self.timeline().values().may_read(path) && found.is_file())
            .then(|| files::name_from(Some(folder), &found))
            .or_else(|| namesake(path, there?).filter(|_| !files::beside(folder, path).is_file()))
    }
}

/// A review's take knows its files by name alone. The project's own tuning knows where they are.
fn namesake(path: &Name, project: &Tuning) -> Option<Name> {
    let found: BTreeSet<_> = project.files().filter(|own| file_name(own.as_str()) == path.as_str()).collect();
    found.first().filter(|_| found.len() == 1).map(|&own| own.clone())
}
