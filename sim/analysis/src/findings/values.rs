//! What the values alone give away, whether or not the take shows it.

use timewright_sim::time::{Flicks, Lifetime, Scale, Unit};
use timewright_sim::tuning::{Clock, Combine, Effect, Family, Key, QteKind, Reach, Restore, Rule};
use timewright_sim::world::EventKind;

use super::{Audit, FindingKind};
use crate::{Knob, Players, Trial};

/// No hit-stop and no phase of an attack is usually this long.
const SUSPECT_SECONDS: f64 = 2.0;

impl Audit<'_> {
    pub(super) fn is_capped(&self, effect: &Effect) -> bool {
        let is_slowest =
            self.tuning.time.layers.get(&effect.layer).is_some_and(|layer| layer.rule == Rule::Slowest);
        is_slowest && self.tuning.time.combine == Combine::Multiply && effect.scale > Scale::NORMAL
    }

    fn never_ends(&self, effect: &Effect) -> bool {
        let stops_the_world = matches!(effect.reach, Reach::All | Reach::AllButPlayer)
            && [effect.scale, self.tuning.time.min] == [Scale::STOPPED; 2];
        stops_the_world
            && effect.clock == Clock::World
            && effect.duration.flicks().is_some_and(|length| length > Flicks::ZERO)
    }

    pub(super) fn effects(&mut self) {
        for (name, effect) in self.tuning.effects.iter().filter(|(_, effect)| effect.enabled) {
            let key = Family::Effect.key().join(name);
            let at = self.first(EventKind::EffectStart, name);
            if self.is_capped(effect) {
                let message = format!(
                    "{name} asks for {}× on {}, a slowest layer, which never goes above 1.",
                    effect.scale.get(),
                    effect.layer
                );
                self.note(FindingKind::AboveOneOnSlowest, key.join("scale"), at, message);
            }
            if self.never_ends(effect) {
                let message = format!(
                    "{name} stops the world, and counts its duration on the world clock, so it can never \
                     end."
                );
                self.note(FindingKind::EndlessFreeze, key.join("clock"), at, message);
            }
            if effect.duration.flicks().is_some_and(|length| length < Flicks::FRAME.times(2.0)) {
                let message = format!(
                    "{name} lasts {}, less than a frame at 30 fps, so it may not be seen.",
                    effect.duration
                );
                self.note(FindingKind::ShorterThanAFrame, key.join("duration"), at, message);
            }
        }
    }

    pub(super) fn qtes(&mut self) {
        for (name, qte) in self.tuning.qte.iter().filter(|(_, qte)| qte.enabled) {
            let key = Family::Qte.key().join(name);
            let at = self.first(EventKind::QteStart, name);
            if self.never_ends(&qte.slow_motion()) {
                let until =
                    if qte.restore == Restore::FirstPress { "until the first press" } else { "at all" };
                let message = format!(
                    "{name} stops the world, and counts down on the world clock, so its countdown does not \
                     run {until}."
                );
                self.note(FindingKind::EndlessFreeze, key.join("clock"), at, message);
            }
            let moment = self.history.world_at(self.tuning.tick_rate.tick_at(at.unwrap_or_default()));
            let mut trial = Trial::new(&moment, name.clone(), qte.clone());
            trial.players = 100;
            let pass_rate = trial.odds(&Players::TYPICAL).pass_rate;
            if pass_rate < 0.5 {
                let message = format!("Only {:.0}% of typical players would pass {name}.", 100.0 * pass_rate);
                self.note(FindingKind::QteTooHard, key.join(Knob::of(qte.kind)[0].word()), at, message);
            }
            if qte.kind == QteKind::Mash && qte.presses > 1 && qte.hold_rate.is_none() {
                let message = format!(
                    "{name} offers no alternative to mashing, which some players cannot do. A hold rate \
                     lets them hold instead."
                );
                self.note(FindingKind::MashOnly, key.join("hold_rate"), at, message);
            }
        }
    }

    pub(super) fn seconds_for_frames(&mut self) {
        for (name, attack) in &self.tuning.attacks {
            let phases =
                [("startup", attack.startup), ("active", attack.active), ("recovery", attack.recovery)]
                    .map(|(word, length)| (Family::Attack.key().join(name).join(word), length));
            let hit_stop =
                attack.effect.as_ref().and_then(|name| match self.tuning.effects.get(name)?.duration {
                    Lifetime::For(length) => Some((Family::Effect.key().join(name).join("duration"), length)),
                    Lifetime::Forever => None,
                });
            for (key, length) in phases.into_iter().chain(hit_stop) {
                let count = length.amount();
                if length.unit() == Unit::Seconds && count >= SUSPECT_SECONDS && count.fract() == 0.0 {
                    let message = format!(
                        "{key} is {count} seconds, which is very long for an attack. For frames, write {count}f."
                    );
                    self.note(FindingKind::SecondsForFrames, key, None, message);
                }
            }
        }
    }

    pub(super) fn misspelt_names(&mut self) {
        for (family, typed, meant) in self.tuning.likely_slips() {
            let message =
                format!("{typed} is a new {} that nothing names. Was it meant to be {meant}?", family.noun());
            self.note(FindingKind::MisspeltName, family.key().join(typed), None, message);
        }
    }

    /// A condition about something that its kind of event does not have.
    pub(super) fn conditions(&mut self) {
        let tuning = self.tuning;
        let stacks = tuning
            .feedback
            .iter()
            .map(|(name, stack)| (Family::Stack.key().join(name), Some(&stack.on), &stack.when));
        let cues = tuning
            .cue
            .iter()
            .enumerate()
            .map(|(index, cue)| (Key::of(&["cue"]).join(index), cue.after.as_ref(), &cue.when));
        for (key, on, when) in stacks.chain(cues) {
            if let Some((on, word)) =
                on.zip(when.as_ref()).and_then(|(on, when)| Some((on, when.impossible_for(on.kind)?)))
            {
                let message =
                    format!("{key} never starts: `{word}` is never true of the event {}.", on.kind.word());
                self.note(FindingKind::NeverMet, key.join("when").join(word), None, message);
            }
        }
    }
}
