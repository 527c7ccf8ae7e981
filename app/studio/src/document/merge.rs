//! Keeping both: this document, and what another studio saved in its file.

use timewright_files::Opened;
use timewright_sim::take::{Branch, Decision, Note, NoteId, Review};
use timewright_sim::time::Tick;

use super::undo::Undo;
use super::{Change, Document};

impl Document {
    /// Their letter may mean another tuning here.
    fn could_adopt(&self, theirs: &Decision) -> bool {
        self.evidence().decision.is_none()
            && self.variants().letters().any(|letter| letter == theirs.letter)
            && theirs.is_for(&self.variant(theirs.letter).tuning)
    }

    /// Their notes join these if both are of one recording. Their branches are added, and so is
    /// their open one if it has other inputs, values or variants.
    pub(crate) fn merge(&mut self, Opened { mut timeline, origin, mut review, .. }: Opened) {
        let Review { variants, notes, .. } = review;
        let is_same_recording = timeline.has_inputs_of(self.timeline());
        if is_same_recording {
            let is_new = |theirs: &&Note| {
                self.notes()
                    .iter()
                    .all(|own| own.in_place_of(theirs) != **theirs || own.replies != theirs.replies)
            };
            let mut added: Vec<_> = notes.iter().filter(is_new).cloned().collect();
            added.iter_mut().for_each(|own| own.id = NoteId(timewright_net::review::random()));
            if !added.is_empty() {
                self.set_notes(Change::AddNote, [self.notes(), &added].concat());
            }
        }
        match review.evidence.decision.take() {
            Some(theirs) if self.evidence().decision.as_ref() == Some(&theirs) => {}
            Some(theirs) if self.could_adopt(&theirs) => {
                self.content.change().evidence.decision = Some(theirs)
            }
            Some(theirs) => self.set_notes(Change::AddNote, [self.notes(), &[as_note(&theirs)]].concat()),
            None => {}
        }
        self.add_evidence(review.evidence);
        // A take has one, and this one's stays.
        if review.reference.is_some() && self.reference().is_none() {
            self.set_reference(review.reference);
        }
        for key in review.pinned {
            if !self.sliders().contains(&key) {
                self.toggle_slider(key);
            }
        }
        for branch in review.branches {
            self.add_branch(branch, Undo::default());
        }
        let has_own_variants = variants.played().is_some() && variants != *self.variants();
        if !is_same_recording || has_own_variants || timeline.values() != self.timeline().values() {
            let mut take = timeline.to_take();
            (take.review.notes, take.review.variants) = (notes, variants);
            timeline.catch_up(Tick(u32::MAX));
            let length = timeline.history().end_time();
            let branch = Branch { number: review.branch + 1, left_at: length, length, take: take.into() };
            self.add_branch(branch, Undo::default());
        }
        self.origin.version = origin.version;
        self.note_held_by_no_file();
    }
}

/// A take has one decision, so the other studio's is kept in words.
fn as_note(Decision { chosen, who, why, .. }: &Decision) -> Note {
    let text = format!("Chose {} ({}). {why}", chosen.title, chosen.values.join(", "));
    let (text, id) =
        (text.trim().chars().take(Note::LONGEST).collect(), NoteId(timewright_net::review::random()));
    Note { text, speed: 1.0, id, author: who.clone(), ..Note::default() }
}
