//! The file commands: opening, saving and leaving, and the questions that come with them.

use std::path::{Path, PathBuf};

use timewright_base::failure::Failure;
use timewright_base::words;
use timewright_files::{Opened, models};
use timewright_sim::take::{Letter, Variant};
use timewright_sim::time::Tick;

use crate::{Destination, Document, FileCommand, FilePurpose, Playback, Question, Studio, VariantCommand};

impl Studio {
    /// What the next answer of Save to the question about unsaved work writes.
    pub fn saves_first(&self) -> FilePurpose {
        let is_tuning = self.document.has_unsaved_changes() && !self.document.is_take();
        if is_tuning { FilePurpose::SaveTuning } else { FilePurpose::SaveTake }
    }

    /// Where a file dialog starts: beside the open tuning, or in the working folder.
    pub fn suggested_path(&self, purpose: FilePurpose) -> PathBuf {
        let origin = self.document.origin();
        let path =
            origin.path.clone().unwrap_or_else(|| origin.title.to_lowercase().replace(' ', "_").into());
        std::path::absolute(&path).unwrap_or(path).with_extension(purpose.extensions().first().unwrap_or(&""))
    }

    pub(crate) fn file_command(&mut self, command: FileCommand) -> Result<(), Failure> {
        if command == FileCommand::LookAtDisk {
            if self.question().is_none() && self.document.changed_take_path().is_some() {
                self.dialog.ask(Question::TakeChanged { saves: false });
            }
            self.models.look_at_disk();
            return self.look_at_disk();
        }
        // A model joins the document, and leaves an open question as it is.
        if let FileCommand::Leave(Destination::Open(path)) = &command
            && models::is_model(path)
        {
            return self.bring_in(path);
        }
        let question = self.dialog.take_question();
        let done = self.answer(command, question);
        if self.question().is_none() {
            self.dialog.take_destination();
        }
        done
    }

    fn answer(&mut self, command: FileCommand, question: Option<Question>) -> Result<(), Failure> {
        match (command, question) {
            (FileCommand::Leave(destination), _) => self.ask_to_leave(destination)?,
            (FileCommand::Chose(purpose, path), _) => self.use_path(purpose, completed(purpose, path)?)?,
            (FileCommand::Save, _) if self.document.is_take() => self.save(FilePurpose::SaveTake)?,
            (FileCommand::Save, _) => self.save(FilePurpose::SaveTuning)?,
            (FileCommand::DiscardLeftovers, _) => self.home.discard_leftovers(),
            (FileCommand::TakeTheirs, Some(Question::Reload)) => self.read_again(true)?,
            (FileCommand::KeepMine, Some(Question::Reload)) => self.read_again(false)?,
            (FileCommand::TakeTheirs, Some(Question::TakeChanged { .. })) => {
                if let Some(path) = self.document.changed_take_path() {
                    self.leave(Destination::Open(path))?;
                }
            }
            (
                answer @ (FileCommand::KeepMine | FileCommand::KeepBoth),
                Some(Question::TakeChanged { saves }),
            ) => {
                match self.document.changed_take_path() {
                    Some(path) if answer == FileCommand::KeepBoth => self.keep_both(&path)?,
                    _ => self.document.overrule_file(),
                }
                if saves {
                    self.save(FilePurpose::SaveTake)?;
                }
            }
            (FileCommand::AskForPath(purpose), _) => self.dialog.ask(Question::PickPath(purpose)),
            (FileCommand::TypePath, Some(Question::PickPath(purpose))) => {
                self.dialog.ask(Question::TypePath(purpose))
            }
            (FileCommand::SaveAndLeave, Some(Question::SaveFirst(destination))) => {
                self.dialog.leave_after_save(destination);
                self.save(self.saves_first())?;
            }
            (FileCommand::Discard, Some(Question::SaveFirst(destination))) => self.leave(destination)?,
            (FileCommand::Discard, Some(Question::StopExport)) => {
                self.jobs.export = None;
                self.ask_to_leave(Destination::Quit)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn use_path(&mut self, purpose: FilePurpose, path: PathBuf) -> Result<(), Failure> {
        if !matches!(purpose, FilePurpose::Open | FilePurpose::SaveTuning) {
            self.finish_reading_models();
        }
        match purpose {
            FilePurpose::Open if models::is_model(&path) => self.bring_in(&path),
            FilePurpose::Open => self.ask_to_leave(Destination::Open(path)),
            FilePurpose::Export(order) => self.start_export(order, path),
            FilePurpose::Engine(engine) => self.hand_over(engine, &path),
            FilePurpose::Answers => {
                let kept = timewright_export::write_answers(&self.document.evidence().playtests, &path)?;
                self.tell_written(format!("Wrote {}", path.display()), kept);
                Ok(())
            }
            FilePurpose::SaveTuning => self.save_tuning(&path),
            FilePurpose::SaveTake
                if self.document.changed_take_path().is_some_and(|own| is_same_file(&own, &path)) =>
            {
                self.dialog.ask(Question::TakeChanged { saves: true });
                Ok(())
            }
            FilePurpose::SaveTake => {
                let camera = (*self.review.view()).into();
                let kept = self.change(|document| document.save_take(&path, camera))?;
                self.tell_written(format!("Saved {}", path.display()), kept);
                self.saved(&path)
            }
        }
    }

    /// The file for version control gets the same variant as an export, which is then the one on show.
    fn save_tuning(&mut self, path: &Path) -> Result<(), Failure> {
        let has_swapped = self.play_the_chosen()?;
        if let Err(failure) = self.change(|document| document.save_tuning(path)) {
            if has_swapped {
                self.change(Document::undo)?;
            }
            return Err(failure);
        }
        let what = match self.document.variants().played() {
            Some(letter) if self.document.chosen_letter().is_some() => {
                format!("{letter}, the chosen variant, as ")
            }
            Some(letter) => format!("variant {letter} as "),
            None => String::new(),
        };
        self.tell(format!("Saved {what}{}", path.display()));
        self.saved(path)
    }

    /// The chosen variant, while another is being played.
    pub(super) fn chosen_aside(&self) -> Option<(Letter, &Variant)> {
        let letter = self.document.chosen_letter()?;
        Some((letter, self.document.variants().get(letter)?))
    }

    /// True if another was being played.
    pub(super) fn play_the_chosen(&mut self) -> Result<bool, Failure> {
        let Some((letter, _)) = self.chosen_aside() else { return Ok(false) };
        if self.is_guest() {
            return Err(Failure::Other(format!(
                "{letter} is chosen: have it played first, or save the take"
            )));
        }
        self.comparing(VariantCommand::Play(letter)).map(|()| true)
    }

    fn bring_in(&mut self, model: &Path) -> Result<(), Failure> {
        if self.is_guest() {
            return Err(Failure::Other("only the host can bring in a file".into()));
        }
        self.drop_model(model);
        Ok(())
    }

    fn save(&mut self, purpose: FilePurpose) -> Result<(), Failure> {
        let is_own_kind = self.document.is_take() == (purpose == FilePurpose::SaveTake);
        let Some(path) = self.document.origin().path.clone().filter(|_| is_own_kind) else {
            self.dialog.ask(Question::PickPath(purpose));
            return Ok(());
        };
        // What another program saved is never written over unasked.
        self.look_at_tuning()?;
        if self.question().is_some() { Ok(()) } else { self.use_path(purpose, path) }
    }

    fn keep_both(&mut self, path: &Path) -> Result<(), Failure> {
        let theirs = Opened::file(path)?;
        self.change(|document| document.merge(theirs));
        self.tell("Kept both. What was only theirs is on the Notes and Branches pages.".into());
        Ok(())
    }

    pub(crate) fn tell_written(&mut self, text: String, remarks: impl IntoIterator<Item = impl ToString>) {
        let remarks: Vec<_> = remarks.into_iter().map(|remark| remark.to_string()).collect();
        if remarks.is_empty() {
            self.tell(text)
        } else {
            self.dialog.warn(text, words::at_most(8, remarks).join("\n"))
        }
    }

    fn saved(&mut self, path: &Path) -> Result<(), Failure> {
        self.note_recent(path);
        match self.dialog.take_destination() {
            Some(destination) => self.ask_to_leave(destination),
            None => Ok(()),
        }
    }

    fn ask_to_leave(&mut self, destination: Destination) -> Result<(), Failure> {
        if destination == Destination::Quit && self.jobs.export.is_some() {
            self.dialog.ask(Question::StopExport);
        } else if self.document.has_unsaved_changes() || self.document.has_unsaved_take() {
            self.dialog.ask(Question::SaveFirst(destination));
        } else {
            self.leave(destination)?;
        }
        Ok(())
    }

    fn leave(&mut self, destination: Destination) -> Result<(), Failure> {
        match destination {
            Destination::Open(path) => {
                self.replace_document(Opened::file(&path)?);
                self.note_recent(&path);
            }
            Destination::Preset(preset) => self.replace_document(Opened::preset(preset)?),
            Destination::Defaults => self.replace_document(Opened::defaults()),
            Destination::Recover => {
                let opened = self.home.open_leftover()?;
                self.replace_document(opened);
                self.document.note_held_by_no_file();
                self.playback(Playback::StopAt(Tick(0)));
                self.transport.set_adrift(true);
            }
            Destination::CarryOver => {
                let copy = self.document.carried_over((*self.review.view()).into())?;
                self.replace_document(copy);
                self.document.note_held_by_no_file();
                self.tell(
                    "This copy runs in game steps, and is not saved yet. The original is as it was.".into(),
                );
            }
            Destination::OtherGame(name) => {
                self.replace_document(Opened::defaults());
                self.link = self.send_game_away(Some(&name));
            }
            Destination::Join(code) => self.join(code, self.own_name()),
            Destination::Quit => {
                self.leave_review();
                self.is_quitting = true;
            }
        }
        Ok(())
    }

    /// The user's own things, a running export, the link and a review that is hosted here outlast a document.
    pub(crate) fn replace_document(&mut self, opened: Opened) {
        if self.is_guest() {
            self.leave_review();
        }
        let link = self.send_game_away(crate::link::game_of(&opened.timeline));
        let old = std::mem::replace(self, Self::new(opened));
        (self.link, self.waker) = (link, old.waker);
        self.controls = old.controls;
        self.controls.set_person_plays(false);
        self.home = old.home;
        self.jobs.export = old.jobs.export;
        self.carry_over(old.share);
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

fn is_same_file(a: &Path, b: &Path) -> bool {
    std::fs::canonicalize(a).is_ok_and(|a| std::fs::canonicalize(b).is_ok_and(|b| a == b))
}
