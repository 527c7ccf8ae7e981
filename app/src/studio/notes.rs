//! The commands for notes. A note belongs to a moment of the action, so it moves with a retune.

use timewright_sim::take::Note;

use super::document::Change;
use super::transport::Motion;
use super::{Noting, Playback, Studio};
use crate::playback::PlacedNote;

impl Studio {
    pub fn captions(&self) -> Vec<&str> {
        PlacedNote::captions(self.review.notes(), self.world().tick(), self.tick_rate())
    }

    /// With the loop on it covers the loop, and otherwise the playhead's moment.
    fn note_here(&self, text: String) -> Note {
        let marked_loop = self.document.active_loop();
        Note {
            text,
            start: marked_loop.map_or(self.stamp(), |marks| marks.start),
            end: marked_loop.map(|marks| marks.end),
            marked_loop,
            camera: (*self.review.view()).into(),
            speed: self.speed(),
        }
    }

    /// Where a note that is added now will stand among the others.
    pub fn next_note_index(&self) -> usize {
        let start = self.note_here(String::new()).start;
        self.document.notes().partition_point(|note| note.start <= start)
    }

    pub(super) fn noting(&mut self, noting: Noting) {
        let mut notes = self.document.notes().to_vec();
        let change = match noting {
            Noting::Add => {
                notes.push(self.note_here(String::new()));
                Change::AddNote
            }
            Noting::Write(index, text) if let Some(note) = notes.get_mut(index) => {
                note.text = text.chars().take(Note::LONGEST).collect();
                Change::WriteNote(index)
            }
            Noting::Repin(index) if let Some(note) = notes.get_mut(index) => {
                *note = self.note_here(note.text.clone());
                Change::MoveNote
            }
            Noting::Remove(index) if index < notes.len() => {
                notes.remove(index);
                Change::RemoveNote
            }
            Noting::Visit(index) => return self.visit(index),
            Noting::Step { forward } => return self.step_through_notes(forward),
            Noting::Write(..) | Noting::Repin(_) | Noting::Remove(_) => return,
        };
        self.change(|document| document.set_notes(change, notes));
    }

    fn step_through_notes(&mut self, forward: bool) {
        let is_looping = self.document.active_loop().is_some();
        match self.review.neighbouring_note(self.world().tick(), is_looping, forward) {
            Some(index) => self.visit(index),
            None => self.tell(format!("There is no {} note.", if forward { "later" } else { "earlier" })),
        }
    }

    /// Shows it as it was being watched: a range loops, and a moment stands still.
    fn visit(&mut self, index: usize) {
        let Some(PlacedNote { note, start, .. }) = self.review.visit_note(index) else { return };
        self.playback(Playback::Speed(note.speed));
        self.playback(Playback::StopAt(start));
        match note.marked_loop {
            Some(marks) => {
                self.change(|document| document.set_loop(Some(marks)));
                self.transport.set_motion(Motion::Forward);
            }
            None => self.change(|document| document.suspend_loop()),
        }
    }
}
