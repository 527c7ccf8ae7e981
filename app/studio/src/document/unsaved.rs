//! What closing would lose: a comparison of the document with what its files hold.

use std::sync::Arc;

use timewright_sim::take::{Evidence, Note, Reference, Take, Variant, Variants};
use timewright_sim::tuning::{Key, Tuning, is_alike};

use super::{Content, Document};
use crate::Revision;

/// What a take's file holds of the document.
pub(super) enum Saved {
    /// It was opened as a tuning, with this performance.
    OnlyTheTuning(Revision),
    Take(Box<Work>),
    /// It was recovered or sent here, or its file has become someone else's.
    Nothing,
}

/// All that a take keeps, but for its played tuning and how it is being watched.
pub(super) struct Work {
    performance: Revision,
    variants: Variants,
    baseline: Variant,
    notes: Vec<Note>,
    sliders: Vec<Key>,
    branches: Vec<Arc<Take>>,
    evidence: Evidence,
    reference: Option<Arc<Reference>>,
}

impl Saved {
    pub(super) fn take_of(content: &Content) -> Self {
        Self::Take(Box::new(Work {
            performance: content.performance,
            variants: content.variants.clone(),
            baseline: content.baseline.clone(),
            notes: content.notes.clone(),
            sliders: content.sliders.clone(),
            branches: content.branches.iter().map(|(branch, _)| branch.take.clone()).collect(),
            evidence: content.evidence.clone(),
            reference: content.reference.clone(),
        }))
    }
}

impl Work {
    fn is_all_of(&self, content: &Content) -> bool {
        let Self { performance, variants, baseline, notes, sliders, branches, evidence, reference } = self;
        let is_kept = |take: &Arc<Take>| branches.iter().any(|own| Arc::ptr_eq(own, take));
        (performance, variants, baseline) == (&content.performance, &content.variants, &content.baseline)
            && (notes, sliders, evidence) == (&content.notes, &content.sliders, &content.evidence)
            && *reference == content.reference
            && branches.len() == content.branches.len()
            && content.branches.iter().all(|(branch, _)| is_kept(&branch.take))
    }
}

impl Document {
    pub fn has_unsaved_changes(&self) -> bool {
        **self.last_tuning() != self.origin.tuning
    }

    /// Whether there is work that only saving the take would keep. The pilot's play is none.
    pub fn has_unsaved_take(&self) -> bool {
        match &self.saved {
            Saved::Nothing => true,
            Saved::Take(work) => !work.is_all_of(&self.content),
            Saved::OnlyTheTuning(performance) => {
                *performance != self.content.performance
                    || *self.evidence() != Evidence::default()
                    || !self.notes().is_empty()
                    || self.reference().is_some()
                    || self.has_own_work(self.variants())
                    || self.branches().any(|branch| self.is_own_work(&branch.take))
            }
        }
    }

    fn is_own_work(&self, branch: &Take) -> bool {
        !branch.review.notes.is_empty()
            || self.has_own_work(&branch.review.variants)
            || branch.values().last().is_ok_and(|tuning| self.is_stranded(&tuning))
    }

    fn has_own_work(&self, variants: &Variants) -> bool {
        variants.letters().any(|letter| !variants.name(letter).is_empty())
            || variants.others().any(|(_, other)| self.is_stranded(&other.tuning))
    }

    /// Neither the tuning's file has it, nor would saving that.
    fn is_stranded(&self, tuning: &Tuning) -> bool {
        !is_alike(tuning, &self.origin.tuning) && !is_alike(tuning, self.last_tuning())
    }

    pub(crate) fn note_held_by_no_file(&mut self) {
        self.saved = Saved::Nothing;
    }
}
