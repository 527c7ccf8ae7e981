//! The commands for notes. A note belongs to a moment of the action, so it moves with a retune.

use serde::{Deserialize, Serialize};
use timewright_base::failure::Failure;
use timewright_playback::PlacedNote;
use timewright_sim::take::{Note, NoteId, Reply};
use timewright_sim::time::Tick;

use crate::document::Change;
use crate::transport::Motion;
use crate::workspace::move_room;
use crate::{DocumentCommand, MoveRoomCommand, NoteCommand, Playback, SPEEDS, Studio};

const MOST_NOTES: usize = 1000;
const MOST_REPLIES: usize = 100;

/// A change of the notes that means the same on any machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoteEdit {
    Add(NoteId, Box<Note>),
    Write(NoteId, String),
    /// To where that note is. Its text stays.
    Repin(NoteId, Box<Note>),
    Remove(NoteId),
    Reply(NoteId, String),
    Resolve(NoteId, bool),
}

pub(crate) fn handle(studio: &mut Studio, command: NoteCommand) -> Result<(), Failure> {
    let id = |index: usize| studio.document.notes().get(index).map(|own| own.id);
    let edit = match command {
        NoteCommand::Add => {
            studio.session.move_room_mut().into_iter().for_each(|room| room.stop_at(room.position()));
            Some(NoteEdit::Add(NoteId(timewright_net::review::random()), studio.note_here().into()))
        }
        NoteCommand::Write(index, text) => id(index).map(|id| NoteEdit::Write(id, text)),
        NoteCommand::Repin(index) => id(index).map(|id| NoteEdit::Repin(id, studio.note_here().into())),
        NoteCommand::Remove(index) => id(index).map(NoteEdit::Remove),
        NoteCommand::Visit(index) => {
            visit(studio, index);
            None
        }
        NoteCommand::Step { forward } => {
            step_through_notes(studio, forward);
            None
        }
    };
    edit.map_or(Ok(()), |edit| studio.submit(DocumentCommand::Note(edit)))
}

/// One about a note that someone has just removed does nothing.
pub(crate) fn edit_notes(studio: &mut Studio, edit: NoteEdit) -> Result<(), Failure> {
    use NoteEdit::{Add, Remove, Repin, Resolve, Write};
    let (Add(id, _) | Write(id, _) | Repin(id, _) | Remove(id) | NoteEdit::Reply(id, _) | Resolve(id, _)) =
        edit;
    let mut notes = studio.document.notes().to_vec();
    let count = notes.len();
    let change = match (edit, notes.iter_mut().find(|own| own.id == id)) {
        (Add(_, note) | Repin(_, note), _) if !note.is_possible() => {
            return Err(Failure::other("that note is at no moment of a take"));
        }
        (Add(..), None) if count >= MOST_NOTES => {
            return Err(Failure::Other(format!("a take holds {MOST_NOTES} notes")));
        }
        (Add(_, note), None) => {
            notes.push(Note { id, author: studio.authors_name(), ..*note });
            Change::AddNote
        }
        (Write(_, text), Some(own)) => {
            own.text = text.chars().take(Note::LONGEST).collect();
            Change::WriteNote(id)
        }
        (Repin(_, note), Some(own)) => {
            *own = Note { text: std::mem::take(&mut own.text), ..note.in_place_of(own) };
            Change::MoveNote
        }
        (Remove(_), Some(_)) => {
            notes.retain(|own| own.id != id);
            Change::RemoveNote
        }
        (NoteEdit::Reply(..), Some(own)) if own.replies.len() >= MOST_REPLIES => {
            return Err(Failure::Other(format!("a note holds {MOST_REPLIES} replies")));
        }
        (NoteEdit::Reply(_, text), Some(own)) => {
            own.replies.push(Reply::new(studio.authors_name(), &text));
            Change::Reply
        }
        (Resolve(_, is_resolved), Some(own)) => {
            own.is_resolved = is_resolved;
            Change::Resolve
        }
        (Add(..), Some(_)) | (_, None) => return Ok(()),
    };
    studio.change(|document| document.set_notes(change, notes));
    Ok(())
}

fn step_through_notes(studio: &mut Studio, forward: bool) {
    let is_looping = studio.document.active_loop().is_some() || studio.move_room().is_some();
    // Those of the room come before those of the take.
    let now = if studio.move_room().is_some() { Tick(0) } else { studio.world().tick() };
    match studio.review.neighbouring_note(now, is_looping, forward) {
        Some(index) => visit(studio, index),
        None => studio.tell(format!("There is no {} note.", if forward { "later" } else { "earlier" })),
    }
}

/// Shows it as it was being watched: a range loops, and a moment stands still.
fn visit(studio: &mut Studio, index: usize) {
    let Some(PlacedNote { note, start, .. }) = studio.session.review.visit_note(index) else { return };
    if let Some(moment) = note.room {
        move_room::handle(studio, MoveRoomCommand::Open(moment.drill.clone()));
        let Some(room) = studio.session.move_room_mut() else {
            return studio.tell(format!("That note is on {}, which this tuning lacks.", moment.drill.attack));
        };
        room.speed = note.speed.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]);
        return room.stop_at(room.practice().position_of(&moment));
    }
    studio.session.leave_workspace();
    studio.playback(Playback::Speed(note.speed));
    studio.playback(Playback::StopAt(start));
    match note.marked_loop {
        Some(marks) => {
            studio.change(|document| document.set_loop(Some(marks)));
            studio.session.transport.motion = Motion::Forward;
        }
        None => studio.change(|document| document.suspend_loop()),
    }
}
