//! What outlasts a document: the user's preferences, the copy against a crash, and a running export.

use std::path::{Path, PathBuf};

use super::Studio;
use super::exporting::Export;
use super::recovery::Recovery;
use crate::base::preferences::{Folders, Preferences};

#[derive(Default)]
pub(super) struct Home {
    preferences: Preferences,
    preferences_path: Option<PathBuf>,
    pub(super) recovery: Option<Recovery>,
    pub(super) export: Option<Export>,
}

impl Studio {
    /// Until this is called, the studio reads and writes nothing of its own.
    pub fn settle_in(&mut self, folders: &Folders) {
        self.keep_bindings_in(folders.settings.join("controls.json"));
        let path = folders.settings.join("preferences.json");
        self.home.preferences = crate::files::settings::load(&path)
            .inspect_err(|failure| self.complain(failure))
            .unwrap_or_default();
        self.home.preferences_path = Some(path);
        self.home.recovery =
            Recovery::start(&folders.recovery).inspect_err(|failure| self.complain(failure)).ok();
        self.origin.path.clone().into_iter().for_each(|path| self.note_recent(&path));
    }

    pub fn preferences(&self) -> &Preferences {
        &self.home.preferences
    }

    pub(super) fn prefer(&mut self, preferences: Preferences) {
        self.home.preferences = preferences;
        if let Some(Err(failure)) = self
            .home
            .preferences_path
            .as_ref()
            .map(|path| crate::files::settings::save(path, &self.home.preferences))
        {
            self.complain(&failure);
        }
    }

    pub(super) fn note_recent(&mut self, path: &Path) {
        let mut preferences = self.preferences().clone();
        preferences.note_recent(path);
        self.prefer(preferences);
    }
}
