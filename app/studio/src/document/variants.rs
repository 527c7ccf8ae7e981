//! Changes to the variants and the baseline. Each is one undo step.

use timewright_base::failure::Failure;
use timewright_figures::Cast;
use timewright_playback::Sweep;
use timewright_sim::take::{Letter, Variant, Variants};
use timewright_sim::tuning::{Difference, Edit, Key, Tuning, differences, is_alike};

use super::undo::Snapshot;
use super::{Change, Document, EditsApply};

impl Document {
    pub fn played_variant(&self) -> Variant {
        Variant::holding(self.last_tuning().clone(), self.timeline().values())
    }

    /// One that is not set aside is the played one.
    pub(super) fn variant(&self, letter: Letter) -> Variant {
        self.variants().get(letter).cloned().unwrap_or_else(|| self.played_variant())
    }

    pub fn chosen_letter(&self) -> Option<Letter> {
        let letter = self.evidence().decision.as_ref()?.letter;
        self.variants().letters().find(|&own| own == letter)
    }

    /// Dropping the chosen variant takes the decision back, or its letter would come to mean another.
    fn set_variants(&mut self, change: Change, mut variants: Variants, mut before: Snapshot) {
        if self.chosen_letter().is_some_and(|chosen| variants.letters().all(|own| own != chosen)) {
            before.decision = Some(self.content.change().evidence.decision.take());
        }
        if variants.played().is_none() && self.evidence().decision.is_none() {
            variants = Variants::default();
        }
        if variants != *self.variants() || before.values.is_some() {
            before.variants = Some(std::mem::replace(&mut self.content.change().variants, variants));
            self.push_step(change, before);
        }
    }

    /// Takes on the variants, and `incoming` as the played one. It holds from the start of the take; but live play
    /// goes on under it from now, unless it has other entries.
    fn go_on_with(
        &mut self,
        change: Change,
        variants: Variants,
        incoming: &Variant,
        when: EditsApply,
    ) -> Result<(), Failure> {
        let values = self.timeline().values().under(incoming)?;
        let mut before = Snapshot::default();
        match self.live_edits(&incoming.tuning).filter(|_| values.names_like(self.timeline().values())) {
            Some(edits) if when == EditsApply::Now && edits.is_empty() => {}
            Some(edits) if when == EditsApply::Now => {
                before = self.values_snapshot(when);
                self.make_edits(&change, &edits, when)?;
            }
            _ if values == *self.timeline().values() && values.plays_like(self.timeline().values()) => {}
            _ => {
                before = self.values_snapshot(EditsApply::Throughout);
                self.retune_with_ghost(&change, values, when)?;
            }
        }
        self.set_variants(change, variants, before);
        Ok(())
    }

    /// The edits that lead to that tuning, if all can be made in the middle of a take.
    pub(super) fn live_edits(&self, tuning: &Tuning) -> Option<Vec<Edit>> {
        let edit = |found: Difference| {
            (!Tuning::applies_from_start(&found.key)).then_some(Edit { key: found.key, value: found.b })
        };
        let edits = differences(self.last_tuning(), tuning).into_iter().map(edit).collect();
        Option::filter(edits, |_| self.last_tuning().has_ids_of(tuning))
    }

    /// Of two, B is played from here on.
    pub(crate) fn pin_as_a(&mut self, when: EditsApply) -> Result<(), Failure> {
        let (mut variants, played) = (self.variants().clone(), self.played_variant());
        if variants.letters().all(|letter| letter <= Letter::B) {
            variants.play(Letter::B, played.clone());
        }
        variants.insert(Letter::A, played.clone());
        let is_replaced = |&chosen: &Letter| {
            !is_alike(&variants.get(chosen).unwrap_or(&played).tuning, &self.variant(chosen).tuning)
        };
        if let Some(chosen) = self.chosen_letter().filter(is_replaced) {
            return Err(Failure::Other(format!(
                "pinning would replace {chosen}, which is chosen: add a variant instead"
            )));
        }
        self.go_on_with(Change::Pin, variants, &played, when)
    }

    /// Sets the played tuning aside, and goes on with a copy of `incoming`, under that name.
    pub(crate) fn add_variant(
        &mut self,
        incoming: &Variant,
        name: &str,
        when: EditsApply,
    ) -> Result<(), Failure> {
        let mut variants = self.variants().clone();
        let letter = free_letter(&variants)?;
        variants.play(letter, self.played_variant());
        variants.rename(letter, name);
        self.go_on_with(Change::AddVariant, variants, incoming, when)
    }

    /// To the variants that were set aside before their models had been read. It is no step to undo.
    pub(crate) fn hand_in_models(&mut self, cast: &Cast) {
        let content = self.content.change();
        for other in content.variants.others_mut().chain([&mut content.baseline]) {
            other.hand_in_models(|path| cast.loaded(path).map(|loaded| &loaded.file));
        }
    }

    /// To the played tuning.
    pub(crate) fn set_baseline(&mut self) {
        let played = self.played_variant();
        let before = std::mem::replace(&mut self.content.change().baseline, played);
        self.push_step(Change::SetBaseline, Snapshot { baseline: Some(before), ..Snapshot::default() });
    }

    /// In place of the variants that there were, but for the chosen one. The one with today's setting is played, or
    /// else the first.
    pub(crate) fn try_settings(&mut self, sweep: &Sweep, when: EditsApply) -> Result<(), Failure> {
        let chosen = self.chosen_letter();
        let kept = chosen.map(|letter| (letter, self.variant(letter)));
        let mut free = Letter::ALL.iter().copied().filter(|&letter| Some(letter) != chosen);
        let mut trials = Vec::new();
        for values in sweep.values(self.timeline(), &self.origin.folder)? {
            let trial = Variant::new(&values)?;
            let is_kept = |(_, kept): &&(_, Variant)| is_alike(&kept.tuning, &trial.tuning);
            let full = || Failure::other("the chosen variant stays, so there is room for one setting fewer");
            trials.push(match kept.as_ref().filter(is_kept) {
                Some(kept) => kept.clone(),
                None => (free.next().ok_or_else(full)?, trial),
            });
        }
        let todays = self.timeline().as_played(self.last_tuning());
        let is_todays =
            |(_, trial): &&(_, Variant)| is_alike(&self.timeline().as_played(&trial.tuning), &todays);
        let (played, incoming) = trials.iter().find(is_todays).unwrap_or(&trials[0]).clone();
        let mut variants = Variants::alone(played);
        trials.into_iter().chain(kept).for_each(|(letter, variant)| variants.insert(letter, variant));
        chosen.into_iter().for_each(|letter| variants.rename(letter, self.variants().name(letter)));
        self.go_on_with(Change::Try(sweep.key.clone()), variants, &incoming, when)
    }

    pub(crate) fn play_variant(&mut self, letter: Letter, when: EditsApply) -> Result<(), Failure> {
        let mut variants = self.variants().clone();
        let Some(incoming) = variants.play(letter, self.played_variant()) else { return Ok(()) };
        self.go_on_with(Change::Swap, variants, &incoming, when)
    }

    /// Its tuning becomes the take's only one.
    pub(crate) fn keep_variant(&mut self, letter: Letter, when: EditsApply) -> Result<(), Failure> {
        if self.variants().letters().all(|own| own != letter) {
            return Err(Failure::Other(format!("there is no variant {letter}")));
        }
        self.go_on_with(Change::Unpin, Variants::alone(letter), &self.variant(letter), when)
    }

    pub(crate) fn remove_variant(&mut self, letter: Letter, when: EditsApply) -> Result<(), Failure> {
        let mut variants = self.variants().clone();
        let mut incoming = self.played_variant();
        if let Some((next, _)) = self.variants().others().next().filter(|_| variants.played() == Some(letter))
        {
            incoming = variants.play(next, incoming.clone()).unwrap_or(incoming);
        }
        variants.remove(letter);
        self.go_on_with(Change::RemoveVariant(letter), variants, &incoming, when)
    }

    pub(crate) fn name_variant(&mut self, letter: Letter, name: &str) {
        let mut variants = self.variants().clone();
        if variants.played().is_some() && variants.letters().any(|own| own == letter) {
            variants.rename(letter, name);
            self.set_variants(Change::NameVariant(letter), variants, Snapshot::default());
        }
    }

    /// Gives every variant the played one's value.
    pub(crate) fn share_value(&mut self, key: &Key) -> Result<(), Failure> {
        let edit = Edit { key: key.clone(), value: self.last_tuning().value_at(key).unwrap_or_default() };
        let variants = self.variants().edited(&edit, self.timeline().values())?;
        self.set_variants(Change::Share(key.clone()), variants, Snapshot::default());
        Ok(())
    }
}

pub(crate) fn free_letter(variants: &Variants) -> Result<Letter, Failure> {
    let free = Letter::ALL.iter().copied().find(|&letter| variants.letters().all(|taken| taken != letter));
    free.ok_or_else(|| {
        Failure::Other(format!("a take holds {} variants: remove one first", Letter::ALL.len()))
    })
}
