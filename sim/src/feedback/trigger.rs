//! Whether an event starts a cue or a stack. Both ask the same questions.

use std::hash::Hasher;

use fnv::FnvHasher;

use crate::random::{Random, Stream};
use crate::time::Flicks;
use crate::tuning::{Conditions, Name, Trigger, Tuning, same_word};
use crate::world::{Breed, Event, EventKind, Fate};

impl Trigger {
    pub fn matches(&self, event: &Event) -> bool {
        let is_called = |name: &str| event.name.as_ref().is_some_and(|own| same_word(own.as_str(), name));
        let named = |name: &Name| match name.as_str().split_once(' ') {
            _ if event.own_kind.is_none() => is_called(name.as_str()),
            Some((kind, name)) => same_word(event.word(), kind) && is_called(name),
            None => same_word(event.word(), name.as_str()),
        };
        self.kind == event.kind && self.name.as_ref().is_none_or(named)
    }
}

impl Event {
    pub fn damage(&self) -> f64 {
        if matches!(self.kind, EventKind::Hit | EventKind::Hurt | EventKind::WallHit | EventKind::Game) {
            self.amount
        } else {
            0.0
        }
    }
}

impl Conditions {
    /// The key of one that no event of this kind can meet.
    pub fn impossible_for(&self, kind: EventKind) -> Option<&'static str> {
        use EventKind::{
            Death, FoeAttack, FoeSwing, Hit, Hurt, Knockdown, Launch, Parry, Telegraph, WallHit, WaveCleared,
        };
        if kind == EventKind::Game {
            return None;
        }
        let can_clear = matches!(kind, Hit | WallHit | Death | WaveCleared);
        let is_about_a_zombie =
            can_clear || matches!(kind, Launch | Knockdown | Parry | Telegraph | FoeAttack | FoeSwing);
        let asked = [
            ("kill", self.kill && !can_clear && kind != Hurt),
            ("last_kill", self.last_kill && !can_clear),
            ("victim", self.victim.is_some() && !is_about_a_zombie && kind != Hurt),
            ("damage_above", self.damage_above.is_some() && !matches!(kind, Hit | Hurt | WallHit)),
        ];
        asked.into_iter().find(|(_, is_impossible)| *is_impossible).map(|(word, _)| word)
    }
}

/// A cue or a stack, as far as starting it goes.
#[derive(Clone, Copy)]
pub(crate) struct Listener<'a> {
    pub(crate) on: &'a Trigger,
    pub(crate) when: Option<&'a Conditions>,
    /// Tells it from the others, so that each has luck of its own.
    pub(crate) identity: &'a [u8],
}

/// The world time from which a cue or a stack can start again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cooldown(Flicks);

impl Listener<'_> {
    /// For an event that it hears at `now`. If it starts, so does its cooldown.
    pub(crate) fn starts(&self, cooldown: &mut Cooldown, now: Flicks) -> bool {
        let starts = now >= cooldown.0;
        if starts {
            cooldown.0 = now + self.cooldown();
        }
        starts
    }

    /// Its cooldown aside.
    pub(crate) fn hears(&self, event: &Event, tuning: &Tuning) -> bool {
        self.on.matches(event) && self.when.is_none_or(|when| self.meets(when, event, tuning))
    }

    fn cooldown(&self) -> Flicks {
        self.when.map_or(Flicks::ZERO, |when| when.cooldown.flicks())
    }

    fn meets(&self, when: &Conditions, event: &Event, tuning: &Tuning) -> bool {
        let facts = event.facts;
        let is_of_kind = |kind| matches!(event.breed, Some(Breed::Zombie(own)) if tuning.zombies.kinds.get_index_of(kind) == Some(own.into()));
        (!when.kill || facts.fate != Fate::Lived)
            && (!when.last_kill || facts.fate == Fate::DiedLastOfItsWave)
            && when.victim.as_ref().is_none_or(is_of_kind)
            && when.combo.is_none_or(|nth| facts.combo == nth)
            && when.damage_above.is_none_or(|least| event.damage() > least)
            && when.health_below.is_none_or(|share| f64::from(facts.health_percent) / 100.0 < share)
            && (when.chance >= 1.0 || self.luck(event, tuning) < when.chance)
    }

    /// By world time, which no edit of a hit-stop moves.
    fn luck(&self, event: &Event, tuning: &Tuning) -> f64 {
        let mut hasher = FnvHasher::default();
        hasher.write(self.identity);
        hasher.write(&event.world.0.to_le_bytes());
        hasher.write(&event.victim().number().to_le_bytes());
        Random::new(tuning.seed ^ hasher.finish().cast_signed(), Stream::Chances, 0).unit()
    }

    /// Whether the last of `events` starts it.
    pub(super) fn is_started_by(&self, events: &[Event], tuning: &Tuning) -> bool {
        let Some((event, earlier)) = events.split_last().filter(|(event, _)| self.hears(event, tuning))
        else {
            return false;
        };
        let cooldown = self.cooldown();
        // One that comes after a quiet of a whole cooldown has surely started it.
        let mut unbroken = vec![event.world];
        for other in earlier.iter().rev() {
            if unbroken[unbroken.len() - 1] - other.world >= cooldown {
                break;
            }
            unbroken.extend(self.hears(other, tuning).then_some(other.world));
        }
        let mut cooldown = Cooldown::default();
        unbroken.into_iter().rev().fold(false, |_, time| self.starts(&mut cooldown, time))
    }
}
