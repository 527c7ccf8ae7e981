//! Whether one take is a later state of another's work, and so may replace it.

use serde::{Deserialize, Serialize};

use crate::take::{Note, Take};
use crate::tuning::Tuning;
use crate::tuning::is_alike;

/// Given to a take once a person has worked on it, and kept by every later save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lineage(pub u64);

impl Take {
    /// False for one that a command made, and can make again. An older take does not say, so it may be.
    pub fn may_be_hand_made(&self) -> bool {
        self.review.lineage.is_some()
            || self.review.baseline.is_none()
            || self.capture.is_some()
            || self.passes.is_some()
    }

    fn with_branches(&self) -> impl Iterator<Item = &Self> + Clone {
        [self].into_iter().chain(self.review.branches.iter().map(|branch| &*branch.take))
    }

    fn has_tuning(&self, wanted: &Tuning) -> bool {
        self.review.baseline(&self.values).is_ok_and(|own| is_alike(&own.tuning, wanted))
            || self.with_branches().any(|own| {
                own.values.last().is_ok_and(|own| is_alike(&own, wanted))
                    || own.review.variants.others().any(|(_, other)| is_alike(&other.tuning, wanted))
            })
    }

    /// Whether it has every note, variant, answer, attempt and decision of `older`.
    pub fn has_review_of(&self, older: &Self) -> bool {
        let notes: Vec<_> = self.with_branches().flat_map(|own| &own.review.notes).collect();
        let has_note = |old: &Note| {
            notes.iter().any(|own| own.text == old.text && own.replies.starts_with(&old.replies))
        };
        let names: Vec<_> = self.with_branches().flat_map(|own| own.review.variants.names.values()).collect();
        let has_branch = |old: &Self| {
            let variants = &old.review.variants;
            old.review.notes.iter().all(has_note)
                && variants.others().all(|(_, other)| self.has_tuning(&other.tuning))
                && variants.names.values().all(|name| names.contains(&name))
        };
        let (own, old) = (&self.review.evidence, &older.review.evidence);
        let mut tests = old.playtests.iter().filter(|test| !test.answers.is_empty());
        older.with_branches().all(has_branch)
            && tests.all(|old| {
                own.playtests.iter().any(|own| own.id == old.id && own.answers.starts_with(&old.answers))
            })
            && old.attempts.iter().all(|attempt| own.attempts.contains(attempt))
            && (old.decision.is_none() || own.decision == old.decision)
    }

    /// Whether it has all that a person played or tuned in `older`.
    pub fn has_play_of(&self, older: &Self) -> bool {
        let has_branch = |old: &Self| {
            let goes_on = |own: &Self| {
                if let Some((own, old)) = own.passes.as_ref().zip(old.passes.as_ref()) {
                    return own.performance == old.performance;
                }
                old.passes.is_none()
                    && own.journal.entries.starts_with(&old.journal.entries)
                    && own.journal.end >= old.journal.end
                    && (old.capture.is_none() || own.capture == old.capture)
            };
            self.with_branches().any(goes_on)
                && old.values.last().is_ok_and(|tuning| self.has_tuning(&tuning))
        };
        !older.may_be_hand_made()
            || (older.review.is_derived && older.review.lineage == self.review.lineage)
            || (older.with_branches().all(has_branch)
                && older.review.baseline(&older.values).is_ok_and(|old| self.has_tuning(&old.tuning)))
    }
}
