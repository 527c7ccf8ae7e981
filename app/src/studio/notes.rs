//! Notes. They are pinned to moments of the action, so they move with a retune.

use timewright_sim::take::Note;

use super::{Noting, Playback, Studio};
use crate::playback::PlacedNote;

impl Studio {
    /// In time order.
    pub fn notes(&self) -> &[PlacedNote] {
        &self.notes
    }

    pub fn captions(&self) -> Vec<&str> {
        PlacedNote::captions(&self.notes, self.playhead.tick(), self.tick_rate())
    }

    pub(super) fn plain_notes(&self) -> Vec<Note> {
        self.notes.iter().map(|pinned| pinned.note.clone()).collect()
    }

    pub(super) fn set_notes(&mut self, mut notes: Vec<Note>) {
        notes.sort_by_key(|note| note.start);
        self.notes = notes.into_iter().map(|note| PlacedNote::find(note, self.timeline.history())).collect();
    }

    /// With the loop on it covers the loop, and otherwise the playhead's moment.
    fn note_here(&self, text: String) -> Note {
        let (start, end) = self
            .loop_moments()
            .map_or((self.world().player().stamp, None), |(start, end)| (start, Some(end)));
        Note {
            text,
            start,
            end,
            marked_loop: self.stored_loop().filter(|marks| marks.is_on),
            camera: self.view.into(),
            speed: self.speed(),
        }
    }

    /// Where a note that is added now will stand among the others.
    pub fn next_note_index(&self) -> usize {
        let start = self.note_here(String::new()).start;
        self.notes.partition_point(|pinned| pinned.note.start <= start)
    }

    pub(super) fn noting(&mut self, noting: Noting) {
        let mut notes = self.plain_notes();
        let label = match noting {
            Noting::Add => {
                notes.push(self.note_here(String::new()));
                "adding a note".into()
            }
            Noting::Write(index, text) if let Some(note) = notes.get_mut(index) => {
                note.text = text.chars().take(Note::LONGEST).collect();
                format!("writing note {}", index + 1)
            }
            Noting::Repin(index) if let Some(note) = notes.get_mut(index) => {
                *note = self.note_here(note.text.clone());
                "moving a note".into()
            }
            Noting::Remove(index) if index < notes.len() => {
                notes.remove(index);
                "removing a note".into()
            }
            Noting::Visit(index) => return self.visit(index),
            Noting::Step { forward } => return self.step_through_notes(forward),
            Noting::Write(..) | Noting::Repin(_) | Noting::Remove(_) => return,
        };
        self.undo.note_notes(label, self.plain_notes());
        self.set_notes(notes);
        self.has_unsaved_take = true;
    }

    fn step_through_notes(&mut self, forward: bool) {
        let now = self.playhead.tick();
        // Playback has moved on from the note that was visited, so the count goes from that one.
        let visited = self.visited_note.filter(|&index| {
            self.notes.get(index).is_some_and(|note| note.start == now || self.loop_moments().is_some())
        });
        let next = match (visited, forward) {
            (Some(index), true) => Some(index + 1),
            (Some(index), false) => index.checked_sub(1),
            (None, true) => self.notes.iter().position(|note| note.start >= now),
            (None, false) => self.notes.iter().rposition(|note| note.start < now),
        };
        match next.filter(|&index| index < self.notes.len()) {
            Some(index) => self.visit(index),
            None => self.tell(format!("There is no {} note.", if forward { "later" } else { "earlier" })),
        }
    }

    /// Shows it as it was being watched: a range loops, and a moment stands still.
    fn visit(&mut self, index: usize) {
        let Some(PlacedNote { note, start, .. }) = self.notes.get(index).cloned() else { return };
        (self.view, self.visited_note) = (note.camera.into(), Some(index));
        self.playback(Playback::Speed(note.speed));
        self.playback(Playback::StopAt(start));
        self.suspend_loop();
        if let Some(marks) = note.marked_loop {
            self.restore_loop(marks);
            self.resume();
        }
    }
}
