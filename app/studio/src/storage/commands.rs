//! The file commands: opening, saving and leaving, and the questions that come with them.

use std::path::{Path, PathBuf};

use timewright_base::failure::Failure;
use timewright_base::words;
use timewright_files::{Opened, models};
use timewright_footage::is_video;
use timewright_game::GameFolder;
use timewright_sim::time::Tick;

use super::{export, reload};
use crate::dialog::Dialog;
use crate::models::casting;
use crate::review::variants;
use crate::share::broadcast;
use crate::{
    Destination, Document, FileCommand, FilePurpose, Playback, Question, Session, Studio, VariantCommand,
    footage,
};

pub(crate) fn handle(studio: &mut Studio, command: FileCommand) -> Result<(), Failure> {
    if command == FileCommand::LookAtDisk {
        if studio.question().is_none() && studio.document.changed_take_path().is_some() {
            studio.dialog.ask(Question::TakeChanged { saves: false });
        }
        studio.session.models.look_at_disk();
        return reload::look_at_disk(studio);
    }
    // A model or a video joins the document. A model leaves an open question as it is.
    if let FileCommand::Leave(Destination::Open(path)) = &command
        && joins_the_document(path)
    {
        return bring_in(studio, path, is_video(path));
    }
    let question = studio.dialog.take_question();
    let done = answer(studio, command, question);
    if studio.question().is_none() {
        studio.dialog.take_destination();
    }
    done
}

fn answer(studio: &mut Studio, command: FileCommand, question: Option<Question>) -> Result<(), Failure> {
    match (command, question) {
        (FileCommand::Leave(destination), _) => ask_to_leave(studio, destination)?,
        (FileCommand::Chose(purpose, path), _) => use_path(studio, purpose, completed(purpose, path)?)?,
        (FileCommand::Save, _) if studio.document.is_take() => save(studio, FilePurpose::SaveTake)?,
        (FileCommand::Save, _) => save(studio, FilePurpose::SaveTuning)?,
        (FileCommand::DiscardLeftovers, _) => studio.home.discard_leftovers(),
        (FileCommand::TakeTheirs, Some(Question::Reload)) => reload::read_again(studio, true)?,
        (FileCommand::KeepMine, Some(Question::Reload)) => reload::read_again(studio, false)?,
        (FileCommand::TakeTheirs, Some(Question::TakeChanged { .. })) => {
            if let Some(path) = studio.document.changed_take_path() {
                leave(studio, Destination::Open(path))?;
            }
        }
        (answer @ (FileCommand::KeepMine | FileCommand::KeepBoth), Some(Question::TakeChanged { saves })) => {
            match studio.document.changed_take_path() {
                Some(path) if answer == FileCommand::KeepBoth => keep_both(studio, &path)?,
                _ => studio.session.document.overrule_file(),
            }
            if saves {
                save(studio, FilePurpose::SaveTake)?;
            }
        }
        (FileCommand::AskForPath(purpose), _) => studio.dialog.ask(Question::PickPath(purpose)),
        (FileCommand::TypePath, Some(Question::PickPath(purpose))) => {
            studio.dialog.ask(Question::TypePath(purpose))
        }
        (FileCommand::SaveAndLeave, Some(Question::SaveFirst(destination))) => {
            studio.dialog.leave_after_save(destination);
            save(studio, studio.saves_first())?;
        }
        (FileCommand::Discard, Some(Question::SaveFirst(destination))) => leave(studio, destination)?,
        (FileCommand::Discard, Some(Question::StopExport)) => {
            studio.export = None;
            ask_to_leave(studio, Destination::Quit)?;
        }
        _ => {}
    }
    Ok(())
}

fn use_path(studio: &mut Studio, purpose: FilePurpose, path: PathBuf) -> Result<(), Failure> {
    if !purpose.is_read() && purpose != FilePurpose::SaveTuning {
        studio.finish_reading_models();
    }
    match purpose {
        FilePurpose::Open if joins_the_document(&path) => bring_in(studio, &path, is_video(&path)),
        FilePurpose::Footage => bring_in(studio, &path, true),
        FilePurpose::Open | FilePurpose::Game => ask_to_leave(studio, Destination::Open(path)),
        FilePurpose::Godot => studio.choose_godot(&path),
        FilePurpose::Export(order) => export::start(studio, order, path),
        FilePurpose::Engine(engine) => export::hand_over(studio, engine, &path),
        FilePurpose::Answers => {
            let kept = timewright_export::write_answers(&studio.document.evidence().playtests, &path)?;
            tell_written(studio, format!("Wrote {}", path.display()), kept);
            Ok(())
        }
        FilePurpose::SaveTuning => save_tuning(studio, &path),
        FilePurpose::SaveTake
            if studio.document.changed_take_path().is_some_and(|own| is_same_file(&own, &path)) =>
        {
            studio.dialog.ask(Question::TakeChanged { saves: true });
            Ok(())
        }
        FilePurpose::SaveTake => {
            let outlook = studio.outlook();
            let kept = studio.change(|document| document.save_take(&path, outlook))?;
            tell_written(studio, format!("Saved {}", path.display()), kept);
            saved(studio, &path)
        }
    }
}

/// The file for version control gets the same variant as an export, which is then the one on show.
fn save_tuning(studio: &mut Studio, path: &Path) -> Result<(), Failure> {
    let has_swapped = play_the_chosen(studio)?;
    if let Err(failure) = studio.change(|document| document.save_tuning(path)) {
        if has_swapped {
            studio.change(Document::undo)?;
        }
        return Err(failure);
    }
    let what = match studio.document.variants().played() {
        Some(letter) if studio.document.chosen_letter().is_some() => {
            format!("{letter}, the chosen variant, as ")
        }
        Some(letter) => format!("variant {letter} as "),
        None => String::new(),
    };
    studio.tell(format!("Saved {what}{}", path.display()));
    saved(studio, path)
}

/// True if another was being played.
pub(crate) fn play_the_chosen(studio: &mut Studio) -> Result<bool, Failure> {
    let Some((letter, _)) = studio.chosen_aside() else { return Ok(false) };
    if studio.is_guest() {
        return Err(Failure::Other(format!("{letter} is chosen: have it played first, or save the take")));
    }
    variants::handle(studio, VariantCommand::Play(letter)).map(|()| true)
}

fn joins_the_document(path: &Path) -> bool {
    models::is_model(path) || models::is_texture(path) || is_video(path)
}

fn bring_in(studio: &mut Studio, path: &Path, is_footage: bool) -> Result<(), Failure> {
    if studio.is_guest() {
        return Err(Failure::other("only the host can bring in a file"));
    } else if is_footage {
        return footage::open(studio, path);
    }
    casting::drop_model(studio, path);
    Ok(())
}

fn save(studio: &mut Studio, purpose: FilePurpose) -> Result<(), Failure> {
    let is_own_kind = studio.document.is_take() == (purpose == FilePurpose::SaveTake);
    let Some(path) = studio.document.origin().path.clone().filter(|_| is_own_kind) else {
        studio.dialog.ask(Question::PickPath(purpose));
        return Ok(());
    };
    // What another program saved is never written over unasked.
    reload::look_at_tuning(studio)?;
    if studio.question().is_some() { Ok(()) } else { use_path(studio, purpose, path) }
}

fn keep_both(studio: &mut Studio, path: &Path) -> Result<(), Failure> {
    let theirs = Opened::file(path)?;
    studio.change(|document| document.merge(theirs));
    studio.tell("Kept both. What was only theirs is on the Notes and Branches pages.".into());
    Ok(())
}

pub(crate) fn tell_written(
    studio: &mut Studio,
    text: String,
    remarks: impl IntoIterator<Item = impl ToString>,
) {
    let remarks: Vec<_> = remarks.into_iter().map(|remark| remark.to_string()).collect();
    if remarks.is_empty() {
        studio.tell(text)
    } else {
        studio.dialog.warn(text, words::at_most(8, remarks).join("\n"))
    }
}

fn saved(studio: &mut Studio, path: &Path) -> Result<(), Failure> {
    studio.note_recent(path);
    match studio.dialog.take_destination() {
        Some(destination) => ask_to_leave(studio, destination),
        None => Ok(()),
    }
}

fn ask_to_leave(studio: &mut Studio, destination: Destination) -> Result<(), Failure> {
    // A game is played under the tuning's file that is open, and replays its own take.
    if let Destination::Open(path) = &destination
        && GameFolder::is_meant_by(path)
    {
        let folder = GameFolder::at(path)?;
        let has_a_tuning = studio.document.tuning_path().is_some()
            && crate::link::game_of(studio.document.timeline()).is_none_or(|game| game == folder.name);
        if !studio.is_guest() && (has_a_tuning || studio.has_take_of(&folder)) {
            studio.note_recent(path);
            return studio.open_project(folder, None);
        }
    }
    if destination == Destination::Quit && studio.export.is_some() {
        studio.dialog.ask(Question::StopExport);
    } else if studio.document.has_unsaved_changes() || studio.document.has_unsaved_take() {
        studio.dialog.ask(Question::SaveFirst(destination));
    } else {
        leave(studio, destination)?;
    }
    Ok(())
}

fn leave(studio: &mut Studio, destination: Destination) -> Result<(), Failure> {
    match destination {
        Destination::Open(path) if GameFolder::is_meant_by(&path) => {
            let folder = GameFolder::at(&path)?;
            replace_document(studio, folder.tuning()?);
            studio.note_recent(&path);
            studio.open_project(folder, None)?;
        }
        Destination::Open(path) => {
            replace_document(studio, Opened::file(&path)?);
            studio.note_recent(&path);
        }
        Destination::Preset(preset) => replace_document(studio, Opened::preset(preset)?),
        Destination::Defaults => replace_document(studio, Opened::defaults()),
        Destination::Recover => {
            let opened = studio.home.open_leftover()?;
            replace_document(studio, opened);
            studio.session.document.note_held_by_no_file();
            studio.playback(Playback::StopAt(Tick(0)));
            studio.session.transport.playhead.set_adrift(true);
        }
        Destination::CarryOver => {
            let copy = studio.document.carried_over(studio.outlook())?;
            replace_document(studio, copy);
            studio.session.document.note_held_by_no_file();
            studio.tell(
                "This copy runs in game steps, and is not saved yet. The original is as it was.".into(),
            );
        }
        Destination::OtherGame(name) => {
            replace_document(studio, Opened::defaults());
            studio.link = studio.send_game_away(Some(&name));
        }
        Destination::Join(code) => studio.join(code, studio.own_name()),
        Destination::Quit => {
            studio.leave_review();
            studio.is_quitting = true;
        }
    }
    Ok(())
}

/// The user's own things, a running export, the link and a review that is hosted here outlast a document.
pub(crate) fn replace_document(studio: &mut Studio, mut opened: Opened) {
    if studio.is_guest() {
        studio.leave_review();
    }
    studio.close_project();
    studio.link = studio.send_game_away(crate::link::game_of(&opened.timeline));
    studio.dialog = Dialog::remarking(opened.remark.take());
    studio.session = Session::new(opened);
    studio.controls.set_person_plays(false);
    broadcast::carry_over(studio);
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
