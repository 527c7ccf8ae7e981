//! The take that goes with a review page, to people outside the team.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use crate::take::{Evidence, Review, Take};
use crate::tuning::{Moves, Name, file_name};

impl Take {
    /// The open branch, with its variants, notes and evidence. Testers go by number, and files by their names alone.
    /// Models, sounds and footage go only `with_files`.
    pub fn for_sending(&self, with_files: bool) -> Self {
        let own = &self.review;
        let review = Review {
            notes: own.notes.clone(),
            marked_loop: own.marked_loop,
            camera: own.camera,
            room: own.room.clone(),
            reference: own.reference.clone().filter(|_| with_files),
            variants: own.variants.clone(),
            baseline: own.baseline(&self.values).ok(),
            pinned: own.pinned.clone(),
            evidence: own.evidence.anonymous(),
            lineage: own.lineage,
            ..Review::default()
        };
        let mut take = Self { review, ..self.clone() };
        let set_aside = own.variants.others().map(|(_, other)| other).chain(&take.review.baseline);
        let mut shown: Vec<_> = set_aside.filter_map(|variant| self.values.under(variant).ok()).collect();
        shown.extend(self.values.whole().into_iter().chain([self.values.clone()]));
        take.passes.iter_mut().for_each(|passes| std::sync::Arc::make_mut(passes).keep(&shown, 0));
        let chosen = take.review.evidence.decision.iter().flat_map(|decision| &decision.tuning);
        let mut paths: BTreeSet<_> = chosen.flat_map(|tuning| tuning.files()).cloned().collect();
        take.visit_holders(|holder| {
            paths.extend(holder.tuning.files().cloned());
            holder.sounds.retain(|_, _| with_files);
            holder.models.retain(|_, _| with_files);
        });
        take.move_files(&bare_names(paths));
        take
    }
}

/// Two files of one name stay apart.
fn bare_names(paths: BTreeSet<Name>) -> Moves {
    let mut taken = BTreeSet::new();
    let bare = |path: Name| {
        let name = file_name(path.as_str());
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{number}_{name}")));
        let free = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
        (path, free.as_str().into())
    };
    paths.into_iter().map(bare).collect()
}

impl Evidence {
    fn anonymous(&self) -> Self {
        let mut own = self.clone();
        let mut people = IndexSet::new();
        let answers =
            own.playtests.iter_mut().flat_map(|test| &mut test.answers).map(|answer| &mut answer.who);
        for who in answers.chain(own.attempts.iter_mut().map(|attempt| &mut attempt.who)) {
            *who = format!("Tester {}", people.insert_full(who.clone()).0 + 1);
        }
        // An older take's lines give whole paths.
        for line in own.candidates_mut().flat_map(|candidate| &mut candidate.values) {
            let path =
                [" file ", " map ", " clip_files "].iter().find_map(|key| Some(line.find(key)? + key.len()));
            if let Some(start) = path {
                *line = [&line[..start], file_name(&line[start..])].concat();
            }
        }
        own
    }
}
