//! What outlasts a document: the user's preferences, and the copy against a crash.

use std::path::{Path, PathBuf};
use std::time::Duration;

use timewright_base::failure::Failure;
use timewright_base::preferences::{Folders, Preferences};
use timewright_base::progress::Progress;
use timewright_files::{Opened, settings};

use super::recovery::{Leftover, Recovery};
use crate::{Job, Studio};

const PREFERENCES_FILE: &str = "preferences.json";

#[derive(Default)]
pub(crate) struct Home {
    preferences: Preferences,
    preferences_path: Option<PathBuf>,
    recovery: Option<Recovery>,
}

impl Home {
    pub fn prefer(&mut self, preferences: Preferences) -> Result<(), Failure> {
        self.preferences = preferences;
        match &self.preferences_path {
            Some(path) => settings::save(path, &self.preferences),
            None => Ok(()),
        }
    }

    /// There is work that the copy against a crash lacks.
    pub fn note_change(&mut self) {
        if let Some(recovery) = &mut self.recovery {
            recovery.note_change();
        }
    }

    pub fn open_leftover(&mut self) -> Result<Opened, Failure> {
        let opened = self.recovery.as_mut().and_then(Recovery::open_leftover);
        opened.unwrap_or(Err(Failure::other("there is nothing to recover")))
    }

    pub fn discard_leftovers(&mut self) {
        if let Some(recovery) = &mut self.recovery {
            recovery.discard_leftovers();
        }
    }
}

impl Studio {
    /// Until this is called, the studio reads and writes nothing of its own.
    pub fn settle_in(&mut self, folders: &Folders) {
        if let Err(failure) = self.controls.keep_bindings_in(folders.settings.join("controls.json")) {
            self.complain(&failure);
        }
        let path = folders.settings.join(PREFERENCES_FILE);
        self.home.preferences =
            settings::load(&path).inspect_err(|failure| self.complain(failure)).unwrap_or_default();
        self.home.preferences_path = Some(path);
        self.home.recovery =
            Recovery::start(&folders.recovery).inspect_err(|failure| self.complain(failure)).ok();
        if let Some(path) = self.document.origin().path.clone() {
            self.note_recent(&path);
        }
    }

    /// For their name, before there is a window to settle in.
    pub fn read_preferences(&mut self) {
        let read = Folders::usual()
            .and_then(|folders| settings::load(&folders.settings.join(PREFERENCES_FILE)).ok());
        self.home.preferences = read.unwrap_or_default();
    }

    pub fn preferences(&self) -> &Preferences {
        &self.home.preferences
    }

    pub(crate) fn note_recent(&mut self, path: &Path) {
        let mut preferences = self.preferences().clone();
        preferences.note_recent(path);
        if let Err(failure) = self.home.prefer(preferences) {
            self.complain(&failure);
        }
    }

    /// Newest last.
    pub fn leftovers(&self) -> &[Leftover] {
        self.home.recovery.as_ref().map_or(&[], Recovery::leftovers)
    }

    /// How soon time must pass again for the last change to reach the disk.
    pub fn keeping_due_in(&self) -> Option<Duration> {
        self.home.recovery.as_ref()?.due_in()
    }

    pub fn keep_work(&mut self, elapsed: Duration) {
        if let Some(recovery) = &mut self.home.recovery
            && let Err(failure) = recovery.keep(&self.session.document, self.session.outlook(), elapsed)
        {
            self.complain(&Failure::Other(format!("Work is not being kept against a crash: {failure}")));
        }
    }

    /// Keeps the work as it is now, for the next run to offer.
    pub fn leave_work_behind(&mut self) {
        if let Some(recovery) = &mut self.home.recovery {
            recovery.leave_behind(&self.session.document, self.session.outlook());
        }
    }

    pub fn export_progress(&self) -> Option<&Progress> {
        self.export.as_ref().map(Job::progress)
    }
}
