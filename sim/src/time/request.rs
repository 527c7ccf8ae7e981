//! One firing of an effect: whom it reaches, and its value as it ages.

use super::{Flicks, Scale, Step};
use crate::tuning::{Clock, Effect, Name, Reach};

/// Counts up through a take, so a higher id is a newer request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RequestId(pub(crate) u32);

/// A layer's place in `time.layers`, which is the same throughout a take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LayerId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct ActorId(pub(crate) u32);

impl ActorId {
    pub const PLAYER: Self = Self(0);

    pub fn number(self) -> u32 {
        self.0
    }
}

/// The owner of a clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    World,
    Camera,
    Actor { id: ActorId, immune: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Effect,
    /// An attack's effect, made for one victim.
    Hit,
    Qte,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub id: RequestId,
    pub name: Name,
    pub source: Source,
    pub layer: LayerId,
    /// The values it was fired with; later edits do not reach it.
    pub effect: Effect,
    pub age: Flicks,
    /// Attacker and victim.
    pub(crate) pair: [ActorId; 2],
}

impl Request {
    pub(crate) fn reaches(&self, subject: Subject) -> bool {
        match (subject, self.effect.reach) {
            (Subject::World, reach) => matches!(reach, Reach::All | Reach::AllButPlayer),
            (Subject::Camera, _) => self.effect.camera,
            (Subject::Actor { immune: true, .. }, _) if !self.effect.strong => false,
            (Subject::Actor { .. }, Reach::All) => true,
            (Subject::Actor { id, .. }, Reach::AllButPlayer) => id != ActorId::PLAYER,
            (Subject::Actor { id, .. }, Reach::Player) => id == ActorId::PLAYER,
            (Subject::Actor { id, .. }, Reach::Pair) => self.pair.contains(&id),
            (Subject::Actor { id, .. }, Reach::Victim) => id == self.pair[1],
        }
    }

    /// Time left on its own clock; `None` if it lasts until released.
    pub fn remaining(&self) -> Option<Flicks> {
        Some(self.effect.duration.flicks()? - self.age)
    }

    pub(crate) fn value_after(&self, ahead: Step) -> Scale {
        self.effect.value_at(self.age + ahead.on(self.effect.clock))
    }

    pub(crate) fn remaining_on(&self, clock: Clock) -> Option<Flicks> {
        self.remaining().filter(|_| self.effect.clock == clock)
    }
}

impl Effect {
    /// The blends as they run: shrunk in proportion if together they outlast the duration.
    pub fn fitted_blends(&self) -> (Flicks, Flicks) {
        let blend_in = self.blend_in.flicks();
        let blend_out = self.blend_out.flicks();
        match self.duration.flicks() {
            None => (blend_in, Flicks::ZERO),
            Some(duration) if blend_in + blend_out > duration => {
                let blend_in = duration.times(blend_in.over(blend_in + blend_out));
                (blend_in, duration - blend_in)
            }
            Some(_) => (blend_in, blend_out),
        }
    }

    /// What a request of this effect asks for at the given age.
    #[inline]
    pub fn value_at(&self, age: Flicks) -> Scale {
        let scale = Scale::saturating(self.scale.get());
        let blend_out_begins = self.duration.flicks().map(|duration| duration - self.blend_out.flicks());
        if age >= self.blend_in.flicks() && blend_out_begins.is_none_or(|begins| age <= begins) {
            return scale;
        }
        self.blended_at(age, scale.get())
    }

    fn blended_at(&self, age: Flicks, scale: f64) -> Scale {
        let (blend_in, blend_out) = self.fitted_blends();
        let into_blend_out = self.duration.flicks().map(|duration| age - (duration - blend_out));
        Scale::saturating(match into_blend_out {
            _ if age < blend_in => 1.0 + (scale - 1.0) * self.ease_in.at(age.over(blend_in)),
            Some(into) if into > Flicks::ZERO => {
                scale + (1.0 - scale) * self.ease_out.at(into.share_of(blend_out))
            }
            _ => scale,
        })
    }
}
