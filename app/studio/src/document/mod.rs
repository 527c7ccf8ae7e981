//! The open take, with all that is saved in it. Its fields are private, and one revision tells every
//! cache that it has changed.

mod branches;
mod edits;
mod evidence;
mod merge;
mod paths;
mod save;
mod three_way;
mod trail;
mod undo;
mod unsaved;
mod variants;

use std::sync::Arc;

use timewright_base::failure::Failure;
use timewright_game::write_back::Proposal;
use timewright_sim::room::Drill;
use timewright_sim::take::{
    Branch, Evidence, History, Inputs, Lineage, Loop, Note, Passes, Reference, Review, Take, Timeline,
    Variant, Variants, Viewpoint,
};
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Key, Tuning};
use timewright_sim::world::Act;

pub use self::edits::EditsApply;
pub use self::trail::Play;
use self::trail::Trail;
pub use self::undo::{Author, Change};
use self::undo::{Snapshot, Undo};
pub(crate) use self::variants::free_letter;
use timewright_files::Origin;

use self::unsaved::Saved;
use super::Revision;
use super::revision::Revised;

pub struct Document {
    content: Revised<Content>,
    undo: Undo,
    origin: Origin,
    saved: Saved,
    /// Whose steps are being made and taken back.
    author: Author,
    /// Only in a shared review.
    trail: Option<Trail>,
}

/// How a take is being watched. It is saved with the take, and is no work of anyone's.
#[derive(Default)]
pub struct Outlook {
    pub camera: Viewpoint,
    pub room: Option<Drill>,
}

struct Content {
    timeline: Timeline,
    /// It changes whenever a person or a linked game changes the inputs.
    performance: Revision,
    /// The tuning after every edit, which is what a save writes.
    last_tuning: Arc<Tuning>,
    /// The history as it was before the last retune.
    ghost: Option<History>,
    variants: Variants,
    /// One for all branches.
    baseline: Variant,
    /// In time order.
    notes: Vec<Note>,
    marked_loop: Option<Loop>,
    /// The values whose sliders stay on show in a presentation.
    sliders: Vec<Key>,
    /// Counts from 1, the first recording.
    branch_number: u32,
    /// The ones that are not open, oldest first.
    branches: Vec<(Branch, Undo)>,
    evidence: Evidence,
    /// One for all branches.
    reference: Option<Arc<Reference>>,
    lineage: Lineage,
}

impl Content {
    fn new(timeline: Timeline, origin: &Origin, review: Review, baseline: Variant) -> Self {
        Self {
            baseline,
            performance: Revision::fresh(),
            last_tuning: Arc::new(timeline.values().last().unwrap_or_else(|_| origin.tuning.clone())),
            timeline,
            ghost: None,
            variants: review.variants,
            notes: review.notes,
            marked_loop: review.marked_loop,
            sliders: review.pinned,
            branch_number: review.branch + 1,
            branches: review.branches.into_iter().map(|branch| (branch, Undo::default())).collect(),
            evidence: review.evidence,
            reference: review.reference,
            lineage: review.lineage.unwrap_or_else(|| Lineage(timewright_net::review::random())),
        }
    }

    fn set_inputs(&mut self, inputs: Inputs) {
        self.performance = Revision::fresh();
        self.timeline.set_inputs(inputs);
    }

    /// The replay is about to become the recording, with all the waiting that following put into it.
    fn adopt_replay(&mut self) {
        let history = self.timeline.history();
        let moved = |marks: Loop| Loop {
            start: history.stamp_of(marks.start),
            end: history.stamp_of(marks.end),
            ..marks
        };
        self.marked_loop = self.marked_loop.map(moved);
        for note in &mut self.notes {
            note.start = history.stamp_of(note.start);
            note.end = note.end.map(|end| history.stamp_of(end));
            note.marked_loop = note.marked_loop.map(moved);
        }
    }
}

impl Document {
    pub(super) fn new(timeline: Timeline, origin: Origin, review: Review, baseline: Variant) -> Self {
        let content = Revised::new(Content::new(timeline, &origin, review, baseline));
        let saved = match (origin.is_take, &origin.path) {
            (false, _) => Saved::OnlyTheTuning(content.performance),
            (true, Some(_)) => Saved::take_of(&content),
            (true, None) => Saved::Nothing,
        };
        Self { content, undo: Undo::default(), origin, saved, author: Author::HOST, trail: None }
    }

    /// It changes with everything but the take's growth, which the history's end shows.
    pub fn revision(&self) -> Revision {
        self.content.revision()
    }

    /// The revision, and while a replay is under way, how far that has got.
    pub(super) fn replayed(&self) -> (Revision, Option<Tick>) {
        (self.revision(), (!self.timeline().is_caught_up()).then(|| self.history().end()))
    }

    pub fn timeline(&self) -> &Timeline {
        &self.content.timeline
    }

    pub fn history(&self) -> &History {
        self.timeline().history()
    }

    pub fn ghost(&self) -> Option<&History> {
        self.content.ghost.as_ref()
    }

    pub fn last_tuning(&self) -> &Arc<Tuning> {
        &self.content.last_tuning
    }

    pub fn variants(&self) -> &Variants {
        &self.content.variants
    }

    pub fn baseline(&self) -> &Variant {
        &self.content.baseline
    }

    /// The variants that are not being played, and the baseline.
    pub(super) fn set_aside(&self) -> impl Iterator<Item = &Variant> {
        self.variants().others().map(|(_, other)| other).chain([self.baseline()])
    }

    pub fn notes(&self) -> &[Note] {
        &self.content.notes
    }

    pub fn marked_loop(&self) -> Option<Loop> {
        self.content.marked_loop
    }

    pub fn active_loop(&self) -> Option<Loop> {
        self.marked_loop().filter(|marks| marks.is_on)
    }

    pub(super) fn set_loop(&mut self, marks: Option<Loop>) {
        if marks != self.marked_loop() {
            self.content.change().marked_loop = marks;
        }
    }

    /// The marks stay, so that the loop can be switched on again.
    pub(super) fn suspend_loop(&mut self) {
        self.set_loop(self.marked_loop().map(|marks| Loop { is_on: false, ..marks }));
    }

    pub fn reference(&self) -> Option<&Arc<Reference>> {
        self.content.reference.as_ref()
    }

    pub(crate) fn set_reference(&mut self, reference: Option<Arc<Reference>>) {
        let change = if reference.is_some() { Change::AddFootage } else { Change::RemoveFootage };
        let before = std::mem::replace(&mut self.content.change().reference, reference);
        self.push_step(change, Snapshot { reference: Some(before), ..Snapshot::default() });
    }

    pub fn sliders(&self) -> &[Key] {
        &self.content.sliders
    }

    pub(super) fn toggle_slider(&mut self, key: Key) {
        let sliders = &mut self.content.change().sliders;
        match sliders.iter().position(|other| *other == key) {
            Some(index) => drop(sliders.remove(index)),
            None => sliders.push(key),
        }
    }

    /// Lets `replay` take the history further along the recording.
    pub(super) fn replay(&mut self, replay: impl FnOnce(&mut Timeline)) {
        let was_whole = self.timeline().is_caught_up();
        replay(&mut self.content.extend().timeline);
        if self.timeline().is_caught_up() && !was_whole {
            // What was worked out from a part of the history is out of date.
            self.content.change();
        }
    }

    /// Adds a tick to the end of the take.
    pub(super) fn record(&mut self, acts: Vec<Act>, is_by_hand: bool) {
        let end = self.history().end();
        self.note(|trail| trail.note_tick(end, &acts));
        let content = self.content.extend();
        if is_by_hand && !acts.is_empty() {
            content.performance = Revision::fresh();
        }
        content.adopt_replay();
        content.timeline.record(acts);
        content.ghost = None;
    }

    /// With all that a reviewer needs.
    pub fn to_take(&self, outlook: Outlook) -> Take {
        let mut take = self.to_branch_take();
        take.review.variants = self.variants().clone();
        take.review.marked_loop = self.marked_loop();
        (take.review.camera, take.review.room) = (outlook.camera, outlook.room);
        take.review.lineage = Some(self.content.lineage);
        take.review.baseline = Some(self.baseline().clone());
        take.review.evidence = self.evidence().clone();
        take.review.reference = self.reference().cloned();
        take.review.pinned = self.sliders().into();
        take.review.branch = self.branch_number() - 1;
        take.review.branches = self.branches().rev().cloned().collect();
        take
    }

    /// With what each branch has for itself.
    fn to_branch_take(&self) -> Take {
        let mut take = self.timeline().to_take();
        take.review.notes = self.notes().into();
        if self.variants().played().is_some() {
            take.review.variants = self.variants().clone();
        }
        take
    }

    /// Lets `feed` add to the end of the take.
    pub(crate) fn feed<T>(&mut self, feed: impl FnOnce(&mut Timeline) -> T) -> T {
        self.note_replaced();
        let content = self.content.extend();
        content.performance = Revision::fresh();
        feed(&mut content.timeline)
    }

    /// Passes can be played again, so they are no unsaved work and no step to undo.
    pub(crate) fn change_passes(&mut self, change: impl FnOnce(&mut Passes)) {
        self.note_replaced();
        self.content.change().timeline.change_passes(change);
    }

    pub(crate) fn note_written_back(&mut self, proposal: &Proposal) -> Result<(), Failure> {
        self.note_replaced();
        let Content { timeline, variants, baseline, last_tuning, .. } = self.content.change();
        proposal.keep_meanings(timeline, variants.others_mut().chain([baseline]))?;
        *last_tuning = timeline.values().last()?.into();
        self.undo.keep_meanings(proposal)
    }

    /// Feeds it something that changes what the panels show, such as a value that the game declares.
    pub(crate) fn declare<T>(&mut self, declare: impl FnOnce(&mut Timeline) -> T) -> T {
        self.content.change();
        self.feed(declare)
    }
}
