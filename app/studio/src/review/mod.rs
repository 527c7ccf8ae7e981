//! How the take is being watched: the camera, the notes and the selection on the timeline, and a presentation.

pub mod comparison;
pub mod evidence;
pub mod notes;
pub mod queries;
pub mod variants;

use std::time::Duration;

use timewright_base::describe;
use timewright_playback::PlacedNote;
use timewright_present::stage::View;
use timewright_sim::take::{InputId, Note};
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Key, Tuning, Value};

use super::{Cached, Document, Revision};
use crate::Session;

const TOAST_LASTS: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Review {
    pub view: View,
    notes: Cached<(Revision, Option<Tick>), Vec<PlacedNote>>,
    visited_note: Option<usize>,
    pub selected_inputs: Vec<InputId>,
    pub is_presenting: bool,
    /// The value that the drag under way began with.
    dragged_from: Value,
    /// With how much longer it shows.
    toast: Option<(String, Duration)>,
}

impl Review {
    pub(super) fn new(view: View) -> Self {
        Self { view, ..Self::default() }
    }

    pub(super) fn refresh(&mut self, document: &Document) {
        let place = |note: &_| PlacedNote::find(Clone::clone(note), document.history());
        self.notes.refresh(document.replayed(), || document.notes().iter().map(place).collect());
    }

    /// In time order.
    pub fn notes(&self) -> &[PlacedNote] {
        self.notes.latest().map_or(&[], Vec::as_slice)
    }

    /// Those that have a place in the take, each with its index.
    pub fn notes_on_the_take(&self) -> impl Iterator<Item = (usize, &PlacedNote)> + Clone {
        self.notes().iter().enumerate().filter(|(_, placed)| placed.note.room.is_none())
    }

    /// Looks through the note's camera, and gives the note.
    pub(super) fn visit_note(&mut self, index: usize) -> Option<PlacedNote> {
        let placed = self.notes().get(index)?.clone();
        self.view = if placed.note.room.is_some() { self.view } else { placed.note.camera.into() };
        self.visited_note = Some(index);
        Some(placed)
    }

    /// The index of the next or the previous note.
    pub(super) fn neighbouring_note(&self, now: Tick, is_looping: bool, forward: bool) -> Option<usize> {
        let notes = self.notes();
        // A loop has moved on from the note that was visited, so the count goes from that one.
        let is_current =
            |&index: &usize| notes.get(index).is_some_and(|note| note.start == now || is_looping);
        let next = match (self.visited_note.filter(is_current), forward) {
            (Some(index), true) => Some(index + 1),
            (Some(index), false) => index.checked_sub(1),
            (None, true) => notes.iter().position(|note| note.start >= now),
            (None, false) => notes.iter().rposition(|note| note.start < now),
        };
        next.filter(|&index| index < notes.len())
    }

    pub fn toast(&self) -> Option<&str> {
        self.toast.as_ref().map(|(text, _)| text.as_str())
    }

    /// Only a presentation has toasts.
    pub(super) fn announce(&mut self, text: String) {
        self.toast = self.is_presenting.then_some((text, TOAST_LASTS));
    }

    /// `before` is the value that was on show, if this edit starts a drag.
    pub(super) fn announce_edit(&mut self, key: &Key, before: Option<Value>, now: &Tuning) {
        if let Some(before) = before {
            self.dragged_from = before;
        }
        let after = now.value_at(key).unwrap_or_default();
        let [from, to] = [&self.dragged_from, &after].map(|value| describe::value_at(key, value));
        self.announce(format!("{} {from} → {to}", describe::key(key, now)));
    }

    pub(super) fn age_toast(&mut self, elapsed: Duration) {
        self.toast = self.toast.take().and_then(|(text, left)| Some((text, left.checked_sub(elapsed)?)));
    }
}

impl Session {
    /// Those on the loop that the move editor shows, in its played practice.
    pub fn notes_in_the_room(&self) -> Vec<(usize, PlacedNote)> {
        let values = self.document.timeline().values();
        let place = |(index, note)| {
            Some((index, PlacedNote::in_the_room(note, self.move_room()?.practice(), values)?))
        };
        self.document.notes().iter().enumerate().filter_map(place).collect()
    }

    pub fn captions(&self) -> Vec<String> {
        let in_the_room = self.notes_in_the_room();
        match self.move_room().map(|room| room.moment(room.room.lead)) {
            Some(moment) => PlacedNote::captions(
                in_the_room.iter().map(|own| &own.1),
                moment.now.tick(),
                moment.history.tick_rate(),
            ),
            None => PlacedNote::captions(
                self.review.notes_on_the_take().map(|own| own.1),
                self.world().tick(),
                self.tick_rate(),
            ),
        }
    }

    /// With the loop on it covers the loop, and otherwise the playhead's moment.
    pub(crate) fn note_here(&self) -> Note {
        if let Some(room) = self.move_room() {
            let moment = room.practice().moment_at(room.position());
            return Note { room: Some(moment), speed: room.speed, ..Note::default() };
        }
        let marked_loop = self.document.active_loop();
        Note {
            start: marked_loop.map_or(self.stamp(), |marks| marks.start),
            end: marked_loop.map(|marks| marks.end),
            marked_loop,
            camera: self.review.view.into(),
            speed: self.speed(),
            ..Note::default()
        }
    }

    /// Where a note that is added now will stand among the others.
    pub fn next_note_index(&self) -> usize {
        let start = self.note_here().start;
        self.document.notes().partition_point(|note| note.start <= start)
    }
}
