//! Opening and saving, and the questions that come with them.

use std::path::{Path, PathBuf};

use timewright_sim::take::Take;
use timewright_sim::tuning::MOST_BYTES;

use super::{FileCommand, FilePurpose, Leaving, Playback, Studio};
use crate::base::bindings::{Control, Device};
use crate::base::failure::Failure;
use crate::files;
use crate::files::Opened;

const MARK: &str = "\u{feff}";

/// Something that the studio waits for an answer to. The game stands still meanwhile.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    SaveFirst(Leaving),
    /// Quitting would cancel an export.
    StopExport,
    /// Another program has saved the tuning, which has unsaved changes here.
    Reload,
    /// In the system's file dialog.
    PickPath(FilePurpose),
    TypePath(FilePurpose),
    Bind(Control, Device),
}

impl Studio {
    #[cfg(test)]
    pub fn origin(&self) -> &files::Origin {
        &self.origin
    }

    pub fn title(&self) -> &str {
        &self.origin.title
    }

    pub fn has_unsaved_changes(&self) -> bool {
        *self.last_tuning != self.origin.tuning
    }

    /// Whether there is play by hand, a note, or the values of another side or branch, that no file holds.
    pub fn has_unsaved_take(&self) -> bool {
        self.has_unsaved_take
    }

    /// For a tuning that is about to be set aside, where Save will not see it.
    pub(super) fn note_setting_aside(&mut self) {
        self.has_unsaved_take |= self.has_unsaved_changes();
    }

    /// Whether Save writes the take, and not the tuning.
    pub fn is_take(&self) -> bool {
        self.origin.is_take
    }

    /// What the next answer of Save to the question about unsaved work writes.
    pub fn saves_first(&self) -> FilePurpose {
        if self.has_unsaved_changes() && !self.is_take() {
            FilePurpose::SaveTuning
        } else {
            FilePurpose::SaveTake
        }
    }

    /// With all that a reviewer needs.
    pub fn to_take(&self) -> Take {
        let mut take = self.timeline.to_take();
        let review = &mut take.review;
        (review.notes, review.marked_loop, review.camera) =
            (self.plain_notes(), self.stored_loop(), self.view.into());
        (review.aside, review.pinned) = (self.comparison.aside.clone(), self.pinned().into());
        (review.branch, review.branches) =
            (self.branch_number() - 1, self.branches().rev().cloned().collect());
        take
    }

    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    /// Where a file dialog starts: beside the open tuning, or in the working folder.
    pub fn suggested_path(&self, purpose: FilePurpose) -> PathBuf {
        let path =
            self.origin.path.clone().unwrap_or_else(|| self.title().to_lowercase().replace(' ', "_").into());
        std::path::absolute(&path).unwrap_or(path).with_extension(purpose.extensions().first().unwrap_or(&""))
    }

    pub(super) fn file_command(&mut self, command: FileCommand) -> Result<(), Failure> {
        let done = match (command, self.question.take()) {
            (FileCommand::Leave(leaving), _) => self.ask_to_leave(leaving),
            (FileCommand::Chose(FilePurpose::Open, path), _) => self.ask_to_leave(Leaving::Open(path)),
            (FileCommand::Chose(purpose @ FilePurpose::SaveTuning, path), _) => {
                completed(purpose, path).and_then(|path| self.save_tuning(&path))
            }
            (FileCommand::Chose(purpose @ FilePurpose::SaveTake, path), _) => {
                completed(purpose, path).and_then(|path| self.save_take(&path))
            }
            (FileCommand::Chose(purpose @ FilePurpose::Export(order), path), _) => {
                completed(purpose, path).and_then(|path| self.start_export(order, path))
            }
            (FileCommand::Chose(FilePurpose::Engine(engine), folder), _) => self.hand_over(engine, &folder),
            (FileCommand::Save, _) => {
                self.save(if self.is_take() { FilePurpose::SaveTake } else { FilePurpose::SaveTuning })
            }
            (FileCommand::DiscardLeftovers, _) => {
                self.discard_leftovers();
                Ok(())
            }
            (FileCommand::LookAtDisk, question) => {
                self.question = question;
                self.look_at_disk()
            }
            (FileCommand::TakeTheirs, Some(Question::Reload)) => self.read_again(true),
            (FileCommand::KeepMine, Some(Question::Reload)) => self.read_again(false),
            (FileCommand::AskForPath(purpose), _) => self.ask(Question::PickPath(purpose)),
            (FileCommand::TypePath, Some(Question::PickPath(purpose))) => {
                self.ask(Question::TypePath(purpose))
            }
            (FileCommand::SaveAndLeave, Some(Question::SaveFirst(leaving))) => {
                self.after_save = Some(leaving);
                self.save(self.saves_first())
            }
            (FileCommand::Discard, Some(Question::SaveFirst(leaving))) => self.leave(leaving),
            (FileCommand::Discard, Some(Question::StopExport)) => {
                self.home.export = None;
                self.ask_to_leave(Leaving::Quit)
            }
            _ => Ok(()),
        };
        if self.question.is_none() {
            self.after_save = None;
        }
        done
    }

    fn ask(&mut self, question: Question) -> Result<(), Failure> {
        self.question = Some(question);
        Ok(())
    }

    fn ask_to_leave(&mut self, leaving: Leaving) -> Result<(), Failure> {
        if leaving == Leaving::Quit && self.export_progress().is_some() {
            self.ask(Question::StopExport)
        } else if self.has_unsaved_changes() || self.has_unsaved_take {
            self.ask(Question::SaveFirst(leaving))
        } else {
            self.leave(leaving)
        }
    }

    fn leave(&mut self, leaving: Leaving) -> Result<(), Failure> {
        let is_recovered = leaving == Leaving::Recover;
        let opened = match leaving {
            Leaving::Open(path) => Opened::file(&path).inspect(|_| self.note_recent(&path))?,
            Leaving::Preset(preset) => Opened::preset(preset)?,
            Leaving::Defaults => Opened::defaults(),
            Leaving::Recover => self.open_leftover()?,
            Leaving::Quit => {
                self.quitting = true;
                return Ok(());
            }
        };
        self.controls.person_plays = false;
        let (controls, home) = (std::mem::take(&mut self.controls), std::mem::take(&mut self.home));
        *self = Self {
            revision: self.revision + 1,
            controls,
            home,
            has_unsaved_take: is_recovered,
            ..Self::new(opened)
        };
        if is_recovered {
            self.playback(Playback::StopAt(Default::default()));
            self.playhead.set_adrift(true);
        }
        Ok(())
    }

    fn save(&mut self, purpose: FilePurpose) -> Result<(), Failure> {
        match self.origin.path.clone().filter(|_| self.is_take() == (purpose == FilePurpose::SaveTake)) {
            Some(path) if self.is_take() => self.save_take(&path),
            Some(path) => {
                // What another program saved is never written over unasked.
                self.look_at_tuning()?;
                if self.question.is_some() { Ok(()) } else { self.save_tuning(&path) }
            }
            None => self.ask(Question::PickPath(purpose)),
        }
    }

    fn saved(&mut self, path: &Path) -> Result<(), Failure> {
        self.tell(format!("Saved {}", path.display()));
        self.note_recent(path);
        self.after_save.take().map_or(Ok(()), |leaving| self.ask_to_leave(leaving))
    }

    fn save_tuning(&mut self, path: &Path) -> Result<(), Failure> {
        refuse_extension(path, "take", "tuning")?;
        let folder = files::folder_of(path);
        self.refuse_to_strand_files(&folder)?;
        let is_own_file = self.origin.path.as_deref() == Some(path);
        // Another tuning that is saved over keeps its own comments and order.
        let text = if !is_own_file
            && let Ok(theirs) = files::read_text(path, MOST_BYTES, "tuning")
            && let Ok(patched) = self.last_tuning.to_toml(&theirs)
        {
            patched
        } else {
            self.last_tuning.to_toml(&self.origin.text)?
        };
        // A byte-order mark that went missing would show as a changed first line.
        let is_marked = std::fs::read(path).is_ok_and(|old| old.starts_with(MARK.as_bytes()));
        files::save(path, [if is_marked { MARK } else { "" }, &text].concat().as_bytes())?;
        // The file may have been the only one to hold the other side.
        let held_aside =
            self.comparison.aside.as_ref().is_some_and(|aside| *aside.tuning == self.origin.tuning);
        self.has_unsaved_take |= is_own_file && held_aside && self.has_unsaved_changes();
        self.origin = files::Origin {
            title: files::title_of(path),
            path: Some(path.into()),
            text,
            tuning: (*self.last_tuning).clone(),
            folder,
            is_take: false,
        };
        self.saved(path)
    }

    /// A tuning names its files relative to itself, so it would not open from a folder that lacks them.
    fn refuse_to_strand_files(&self, folder: &Path) -> Result<(), Failure> {
        let tuning = &self.last_tuning;
        let mut named =
            tuning.sounds.values().filter_map(|sound| sound.file.as_ref()).chain(&tuning.arena.map);
        named.find(|file| !files::beside(folder, file).is_file()).map_or(Ok(()), |file| {
            Err(Failure::Other(format!(
                "the tuning names {file}, which is not in {}: copy it there first",
                folder.display()
            )))
        })
    }

    fn save_take(&mut self, path: &Path) -> Result<(), Failure> {
        refuse_extension(path, "toml", "take")?;
        files::save_take(path, &self.to_take())?;
        self.has_unsaved_take = false;
        // A tuning's file stays the document, and still lacks its changes. Anything else becomes this take.
        if self.is_take() || self.origin.path.is_none() {
            (self.origin.title, self.origin.path, self.origin.is_take) =
                (files::title_of(path), Some(path.into()), true);
            self.origin.tuning = (*self.last_tuning).clone();
        }
        self.saved(path)
    }
}

/// The system's dialog asks before replacing only the very name that it was given.
fn completed(purpose: FilePurpose, chosen: PathBuf) -> Result<PathBuf, Failure> {
    let path = purpose.complete(chosen.clone());
    if path != chosen && path.exists() {
        return Err(Failure::Other(format!(
            "{} exists already: to replace it, give its whole name",
            path.display()
        )));
    }
    Ok(path)
}

/// A tuning saved over a take, or a take over a tuning, would destroy it and then not open.
fn refuse_extension(path: &Path, wrong: &str, noun: &str) -> Result<(), Failure> {
    if files::has_extension(path, wrong) {
        return Err(Failure::Other(format!(
            "cannot write {}: a {noun}'s name must not end in .{wrong}",
            path.display()
        )));
    }
    Ok(())
}
