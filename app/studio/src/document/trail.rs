//! What has happened to the recording, in a form that another machine can repeat.

use serde::{Deserialize, Serialize};
use timewright_base::failure::Failure;
use timewright_sim::take::{Digest, Take, Timeline};
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Edit, Tuning};
use timewright_sim::world::{Act, Checksum};

use super::undo::Undo;
use super::{Change, Content, Document, EditsApply};

/// Far past what a person does between two messages.
const MOST_TICKS: u32 = 2048;
const MOST_ACTS: usize = 64;
const LONGEST_NAME: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Play {
    /// Where the take ended, how many ticks were added, and the acts of the first.
    Ticks(Tick, u32, Vec<Act>),
    /// At the end of the take.
    Edit(Edit),
    /// With the digest of the outline, since the branch keeps that.
    BranchOff(Tick, Option<Digest>),
}

/// The plays come first, and then whatever the flags say.
#[derive(Default)]
pub struct Trail {
    pub plays: Vec<Play>,
    pub is_retuned: bool,
    /// Only the whole take can tell the rest.
    pub is_replaced: bool,
}

impl Trail {
    pub(super) fn note_tick(&mut self, end: Tick, acts: &[Act]) {
        match self.plays.last_mut() {
            Some(Play::Ticks(_, count, _)) if acts.is_empty() && *count < MOST_TICKS => *count += 1,
            _ => self.plays.push(Play::Ticks(end, 1, acts.into())),
        }
    }
}

impl Play {
    /// Whether a person could have done it.
    pub fn is_plausible(&self) -> bool {
        let is_plausible = |act: &Act| match act {
            Act::Fire(name) | Act::Release(name) | Act::StartQte(name) | Act::Click(name) => {
                name.as_str().len() <= LONGEST_NAME
            }
            Act::Game(_) => false,
            _ => true,
        };
        match self {
            Self::Ticks(_, count, acts) => {
                (1..=MOST_TICKS).contains(count) && acts.len() <= MOST_ACTS && acts.iter().all(is_plausible)
            }
            Self::Edit(_) | Self::BranchOff(..) => true,
        }
    }
}

impl Document {
    pub(crate) fn leave_a_trail(&mut self, leaves: bool) {
        self.trail = leaves.then(Trail::default);
    }

    pub(crate) fn trail(&self) -> Option<&Trail> {
        self.trail.as_ref()
    }

    /// Gives it, and starts a new one.
    pub(crate) fn take_trail(&mut self) -> Trail {
        self.trail.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(super) fn note(&mut self, note: impl FnOnce(&mut Trail)) {
        if let Some(trail) = &mut self.trail {
            note(trail);
        }
    }

    pub(super) fn note_replaced(&mut self) {
        self.note(|trail| trail.is_replaced = true);
    }

    pub(super) fn outline_digest(&self) -> Option<Digest> {
        self.outline().to_plain().ok().map(|(bytes, _)| timewright_sim::take::Content::new(bytes).digest())
    }

    /// By which two machines see that they agree. `None` during a replay.
    pub(crate) fn mark(&self) -> Option<(Tick, Checksum)> {
        self.timeline().is_caught_up().then(|| (self.history().end(), self.history().last_world().checksum()))
    }

    /// False if it does not go on from where the take ends here.
    pub(crate) fn repeat(&mut self, play: Play) -> bool {
        let (end, can_record) = (self.history().end(), self.timeline().can_record());
        let is_own_fight = self.history().last_world().fight().is_some();
        match play {
            Play::Ticks(from, count, acts) if from == end && can_record && is_own_fight => {
                self.record(acts, true);
                (1..count).for_each(|_| self.record(Vec::new(), true));
                true
            }
            // Only an edit from the start can name a file, and live play makes none.
            Play::Edit(edit) if can_record && !Tuning::applies_from_start(&edit.key) => {
                let change = Change::Value(edit.key.clone());
                let before = self.values_snapshot(EditsApply::Now);
                let is_made = self.make_edits(&change, &[edit], EditsApply::Now).is_ok();
                if is_made {
                    self.push_step(change, before);
                }
                is_made
            }
            Play::BranchOff(tick, outline)
                if tick <= end && is_own_fight && outline == self.outline_digest() =>
            {
                self.branch_off(&self.history().world_at(tick));
                true
            }
            _ => false,
        }
    }

    /// All but the performance, the other branches and how it is being watched.
    pub(crate) fn outline(&self) -> Take {
        let mut take = self.timeline().outline();
        take.review.notes = self.notes().into();
        take.review.variants = self.variants().clone();
        take.review.baseline = Some(self.baseline().clone());
        take.review.pinned = self.sliders().into();
        take.review.evidence = self.evidence().clone();
        take.review.reference = self.reference().cloned();
        take
    }

    pub(crate) fn adopt_values(&mut self, outline: &Take) -> Result<(), Failure> {
        let values = outline.values().sharing_with(self.timeline().values());
        if values == *self.timeline().values() { Ok(()) } else { self.retune(values) }
    }

    pub(crate) fn adopt_review(&mut self, outline: &Take) {
        let review = &outline.review;
        let content = self.content.change();
        content.notes = review.notes.clone();
        content.variants = review.variants.clone();
        content.timeline.bar_files_as(outline.values());
        content.baseline = review.baseline(outline.values()).unwrap_or_else(|_| content.baseline.clone());
        content.sliders = review.pinned.clone();
        content.evidence = review.evidence.clone();
        content.reference = review.reference.clone();
    }

    /// The loop stays, since that is how it is being watched here.
    pub(crate) fn adopt_whole(&mut self, mut take: Take) {
        let mut review = std::mem::take(&mut take.review);
        review.marked_loop = self.marked_loop();
        let baseline = review.baseline(take.values()).unwrap_or_else(|_| self.baseline().clone());
        *self.content.change() = Content::new(Timeline::open(take), &self.origin, review, baseline);
        self.undo = Undo::default();
    }
}
