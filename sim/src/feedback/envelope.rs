//! How strong a track is: through its length, and for the blow that started it.

use crate::feedback::TrackKind;
use crate::time::{Duration, Flicks, Lifetime, Scale};
use crate::tuning::{Attack, Effect, Family, Measure, Scaled, Track, Tuning};
use crate::world::{Breed, Event, EventKind};

/// What multiplies a track's amount and its length.
#[derive(Clone, Copy)]
pub(super) struct Factors {
    pub(super) amount: f64,
    pub(super) length: f64,
}

impl Event {
    /// The attack that it is part of.
    pub fn attack<'a>(&self, tuning: &'a Tuning) -> Option<&'a Attack> {
        let names_one = self.kind.names_a() == Some(Family::Attack)
            || (self.kind == EventKind::Hurt && self.facts.is_by_move);
        tuning.attacks.get(self.name.as_ref().filter(|_| names_one)?)
    }

    fn flesh(&self, tuning: &Tuning) -> Option<f64> {
        Some(match self.breed? {
            Breed::Zombie(kind) => tuning.zombies.kinds.get_index(kind.into())?.1.resistance,
            Breed::Dummy(dummy) => tuning.dummies.get_index(dummy.into())?.1.resistance,
        })
    }
}

impl Track {
    /// The shares of its length at which the rise ends and the fall starts. If rise and hold together outlast
    /// the duration, they shrink in proportion.
    pub fn plateau(&self) -> (f64, f64) {
        let rise = self.rise.flicks();
        let held = rise + self.hold.flicks();
        let whole = self.duration.flicks().max(held).max(Flicks(1));
        (rise.over(whole), held.over(whole))
    }

    /// The share of its amount, at a share `u` of its length.
    pub fn level(&self, u: f64) -> f64 {
        let (risen, falls) = self.plateau();
        match &self.envelope {
            Some(envelope) => envelope.at(u),
            // It slows into its peak, so that a camera does not jerk there.
            None if u < risen => 1.0 - (1.0 - u / risen) * (1.0 - u / risen),
            None if u <= falls => 1.0,
            None => 1.0 - self.ease.at((u - falls) / (1.0 - falls)),
        }
    }

    pub(super) fn factors(&self, event: &Event, tuning: &Tuning) -> Factors {
        let weight = event.attack(tuning).map_or(1.0, |attack| attack.weight);
        let mut factors = match self.kind {
            TrackKind::Time => Factors { amount: 1.0, length: weight },
            TrackKind::Number => Factors { amount: 1.0, length: 1.0 },
            _ => Factors { amount: weight, length: 1.0 },
        };
        if let Some(follows) = &self.follows {
            let figure = match follows.by {
                Measure::Damage => event.damage(),
                Measure::Flesh => event.flesh(tuning).unwrap_or(1.0),
            };
            let u = match figure {
                _ if figure >= follows.to => 1.0,
                _ if figure <= follows.from => 0.0,
                _ => (figure - follows.from) / (follows.to - follows.from),
            };
            let factor = (follows.least + (follows.most - follows.least) * follows.ease.at(u)).max(0.0);
            factors.amount *= if follows.scales == Scaled::Length { 1.0 } else { factor };
            factors.length *= if follows.scales == Scaled::Amount { 1.0 } else { factor };
        }
        factors
    }

    /// What a `time` track fires for the event.
    pub fn effect_for(&self, event: &Event, tuning: &Tuning) -> Option<Effect> {
        let Factors { amount, length } = self.factors(event, tuning);
        Some(tuning.effects.get(self.effect.as_ref()?)?.sized(length, amount))
    }
}

impl Effect {
    /// So many times as long, and as far from normal speed.
    pub(crate) fn sized(&self, length: f64, depth: f64) -> Self {
        let mut effect = self.stretched(length);
        if depth != 1.0 {
            effect.scale = Scale((1.0 + (effect.scale.get() - 1.0) * depth).max(0.0));
        }
        effect
    }

    pub(crate) fn stretched(&self, factor: f64) -> Self {
        let mut effect = self.clone();
        if factor != 1.0 {
            let stretched = |old: Duration| Duration::seconds(stretch(old.flicks(), factor).seconds());
            effect.blend_in = stretched(effect.blend_in);
            effect.blend_out = stretched(effect.blend_out);
            if let Lifetime::For(duration) = &mut effect.duration {
                *duration = stretched(*duration);
            }
        }
        effect
    }

    /// One victim's hit-stop: `share` times as long but within `budget`, and deeper for tougher flesh. Gives its
    /// length, and the request unless that is nothing.
    pub(crate) fn as_hit_stop(
        &self,
        share: f64,
        budget: Option<Flicks>,
        resistance: f64,
    ) -> (Option<Flicks>, Option<Self>) {
        let whole = self.duration.flicks();
        let length = whole.map(|whole| whole.times(share)).into_iter().chain(budget).min();
        let duration = match length {
            Some(own) if own <= Flicks::ZERO => return (length, None),
            Some(own) if length != whole => {
                Lifetime::For(Duration::seconds(own.min(Flicks::LIMIT).seconds()))
            }
            _ => self.duration,
        };
        (
            length,
            Some(Self { scale: Scale((self.scale.get() / resistance).min(1.0)), duration, ..self.clone() }),
        )
    }
}

pub(super) fn stretch(length: Flicks, factor: f64) -> Flicks {
    length.times(factor).min(Flicks::LIMIT)
}
