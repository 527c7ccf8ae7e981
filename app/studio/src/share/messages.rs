//! What the host and its guests say to each other.

use serde::{Deserialize, Serialize};
use timewright_net::review::Key;
use timewright_sim::room::Drill;
use timewright_sim::take::{InputId, Loop, PlaytestId, Viewpoint};
use timewright_sim::time::Tick;
use timewright_sim::tuning::Edit;
use timewright_sim::world::{Checksum, Stamp};

use crate::DocumentCommand;
use crate::document::{Author, Play};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub id: Author,
    pub name: String,
    pub may_edit: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// The host first.
    pub people: Vec<Person>,
    /// Who has the controller, and so presents.
    pub presenter: Author,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pointer {
    /// From the picture's middle, in thousandths of its height, so that windows of any shape agree.
    Picture(i16, i16),
    Timeline(Tick),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pace {
    Live,
    Forward,
    Backward,
    Stopped,
}

/// How the presenter is watching.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PresenterView {
    pub tick: Tick,
    pub pace: Pace,
    pub speed: f64,
    pub camera: Viewpoint,
    pub marks: Option<Loop>,
    /// What the variants are aligned on, as it is typed, while they are side by side.
    pub beside: Option<String>,
    pub shows_baseline: bool,
    /// What their move editor shows, while it is open. The tick is then one of its loop.
    pub room: Option<Drill>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// A guest's count from 1, so that one that is sent again after a break is not obeyed twice.
    pub number: u64,
    pub command: DocumentCommand,
    /// The start of its author's loop.
    pub from: Stamp,
    pub selected: Vec<InputId>,
}

/// With where the take ended after them, and its checksum there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played(pub Vec<Play>, pub Option<(Tick, Checksum)>);

/// Counts the times that the host has changed the recording by other means than play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Edition(pub u64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    Hello(String),
    Order(Box<Order>),
    Played(Edition, Played),
    View(PresenterView),
    Pointer(Option<Pointer>),
    Pass(Author),
    /// It has come to another result, and wants the whole take.
    Lost,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGuest {
    /// `ticket` is its own key, to come back with.
    Welcome {
        you: Author,
        ticket: Key,
    },
    /// It brings the take.
    Whole {
        title: String,
        edition: Edition,
    },
    /// It brings the outline. With an edition, the values are new too.
    Outline(Option<Edition>),
    Played(Played),
    /// To be made at the end of its own play, which is ahead of the host's.
    MakeEdit(Edit),
    Done(Receipt),
    Roster(Roster, Edition),
    View(PresenterView),
    Pointers(Vec<(Author, Option<Pointer>)>),
    Test(PlaytestId),
    /// For good, and why.
    Closed(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    /// The last order that has been obeyed or refused.
    pub number: u64,
    pub undo: Option<String>,
    pub redo: Option<String>,
    /// With whether it is a problem.
    pub notice: Option<(String, bool)>,
}

impl PresenterView {
    pub fn is_possible(&self) -> bool {
        self.speed.is_finite()
            && self.camera.is_possible()
            && self.marks.is_none_or(Loop::is_possible)
            && self.beside.as_ref().is_none_or(|text| text.len() < 400)
    }
}
