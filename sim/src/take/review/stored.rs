//! A review as a file holds it. The older ways of holding variants and notes end here.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Branch, Loop, Review, Viewpoint};
use crate::room::Drill;
use crate::take::{Evidence, Letter, Lineage, Note, NoteId, Reference, Reply, Variant, Variants};
use crate::tuning::Key;
use crate::world::Stamp;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct StoredReview {
    notes: Vec<Note>,
    /// Each with the start of its note. The first release wrote none.
    threads: Vec<(Stamp, Thread)>,
    marked_loop: Option<Loop>,
    camera: Viewpoint,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<Drill>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<Arc<Reference>>,
    /// Of an older take's A and B, the one that is not being played.
    #[serde(skip_serializing)]
    aside: Option<Variant>,
    lineup: Option<Variants>,
    baseline: Option<Variant>,
    pinned: Vec<Key>,
    branch: u32,
    branches: Vec<Branch>,
    evidence: Evidence,
    lineage: Option<Lineage>,
    is_derived: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Thread {
    id: NoteId,
    author: String,
    replies: Vec<Reply>,
    is_resolved: bool,
}

impl From<StoredReview> for Review {
    fn from(stored: StoredReview) -> Self {
        let chosen = stored.evidence.decision.as_ref().map(|own| own.letter).unwrap_or_default();
        Self {
            notes: with_threads(stored.notes, stored.threads),
            variants: stored.aside.map(a_and_b).or(stored.lineup).unwrap_or_else(|| Variants::alone(chosen)),
            marked_loop: stored.marked_loop,
            camera: stored.camera,
            room: stored.room,
            reference: stored.reference,
            baseline: stored.baseline,
            pinned: stored.pinned,
            branch: stored.branch,
            branches: stored.branches,
            evidence: stored.evidence,
            lineage: stored.lineage,
            is_derived: stored.is_derived,
        }
    }
}

impl From<Review> for StoredReview {
    fn from(review: Review) -> Self {
        let thread = |Note { start, id, author, replies, is_resolved, .. }| {
            (start, Thread { id, author, replies, is_resolved })
        };
        Self {
            threads: review.notes.iter().cloned().map(thread).collect(),
            aside: None,
            lineup: review.variants.played().map(|_| review.variants),
            notes: review.notes,
            marked_loop: review.marked_loop,
            camera: review.camera,
            room: review.room,
            reference: review.reference,
            baseline: review.baseline,
            pinned: review.pinned,
            branch: review.branch,
            branches: review.branches,
            evidence: review.evidence,
            lineage: review.lineage,
            is_derived: review.is_derived,
        }
    }
}

fn a_and_b(aside: Variant) -> Variants {
    let (played, other) = if aside.is_a { (Letter::B, Letter::A) } else { (Letter::A, Letter::B) };
    Variants { played, others: [(other, aside)].into(), ..Variants::default() }
}

/// Each thread goes with the first free note that starts where it does, since the first release may have added or
/// removed notes.
fn with_threads(mut notes: Vec<Note>, threads: Vec<(Stamp, Thread)>) -> Vec<Note> {
    let taken: BTreeSet<_> = threads.iter().map(|(_, thread)| thread.id.0).collect();
    let mut unused = (0..).filter(|id| !taken.contains(id)).map(NoteId);
    let mut free = BTreeMap::<_, VecDeque<_>>::new();
    threads.into_iter().for_each(|(start, thread)| free.entry(start).or_default().push_back(thread));
    for note in &mut notes {
        let fresh = || Thread { id: unused.next().unwrap_or_default(), ..Thread::default() };
        Thread { id: note.id, author: note.author, replies: note.replies, is_resolved: note.is_resolved } =
            free.get_mut(&note.start).and_then(VecDeque::pop_front).unwrap_or_else(fresh);
    }
    notes.sort_by_key(|note| note.start);
    notes
}
