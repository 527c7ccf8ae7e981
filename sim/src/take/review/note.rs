//! A note on a moment of the take, and what was said about it.

use serde::{Deserialize, Serialize};

use super::{Loop, Viewpoint};
use crate::room::RoomMoment;
use crate::world::Stamp;

/// It stays a note's own while others are added, moved and removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NoteId(pub u64);

/// A file keeps the skipped fields in a list of their own, and no guest can send them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub text: String,
    pub start: Stamp,
    /// `None` for a moment.
    pub end: Option<Stamp>,
    /// How it was being watched when it was written.
    pub marked_loop: Option<Loop>,
    pub camera: Viewpoint,
    pub speed: f64,
    /// Where it is in the move editor's loop. It then has no place in the take, and its `start` is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomMoment>,
    #[serde(skip)]
    pub id: NoteId,
    /// May be empty.
    #[serde(skip)]
    pub author: String,
    #[serde(skip)]
    pub replies: Vec<Reply>,
    #[serde(skip)]
    pub is_resolved: bool,
}

impl Note {
    pub const LONGEST: usize = 2000;

    /// Whether a take could have it.
    pub fn is_possible(&self) -> bool {
        self.can_be_shown()
            && self.start.is_possible()
            && self.end.is_none_or(Stamp::is_possible)
            && self.marked_loop.is_none_or(Loop::is_possible)
    }

    /// This text and place, with the other's id, author and discussion.
    pub fn in_place_of(&self, other: &Self) -> Self {
        let Self { id, author, replies, is_resolved, .. } = other.clone();
        Self { id, author, replies, is_resolved, ..self.clone() }
    }

    pub(super) fn can_be_shown(&self) -> bool {
        self.room.as_ref().is_none_or(RoomMoment::is_possible)
            && self.camera.is_possible()
            && self.speed.is_finite()
            && self.text.chars().count() <= Self::LONGEST
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub author: String,
    pub text: String,
}

impl Reply {
    pub fn new(author: String, text: &str) -> Self {
        Self { author, text: text.chars().take(Note::LONGEST).collect() }
    }
}
