//! The zombies and the dummies.

pub(crate) mod attacks;
pub(crate) mod throws;
pub(crate) mod waves;
pub(crate) mod zombies;

use glam::DVec2;

use crate::time::{ActorId, Flicks, Subject};
use crate::tuning::{Kind, Name, Tuning};
use crate::world::fight::enemies::attacks::FoeSwing;
use crate::world::fight::enemies::throws::Throw;
use crate::world::fight::live_edits::BegunUnder;
use crate::world::{Blow, Fight, LastBlow};

const DUMMY_RADIUS: f64 = 0.3;
/// Seconds in which the pace closes about two thirds of the gap to the speed.
const PACE_LAG: f64 = 0.08;

/// Its place in `zombies.kinds` or in `dummies`, which is the same throughout a take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breed {
    Zombie(u16),
    Dummy(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Emerging,
    /// For a dummy, standing.
    Chasing,
    WindingUp {
        grabs: bool,
    },
    Recovering,
    /// For this long.
    Staggered(Flicks),
    /// In a QTE with the player.
    Held,
    Dying,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Enemy {
    pub id: ActorId,
    pub breed: Breed,
    pub position: DVec2,
    /// Radians from +z toward +x.
    pub facing: f64,
    pub health: f64,
    pub mood: Mood,
    /// Its own clock, which starts when it appears.
    pub clock: Flicks,
    mood_began: Flicks,
    pub(super) begun_under: BegunUnder,
    /// Time on its clock that it has yet to step through.
    pub(super) spare: Flicks,
    /// Knockback that it has yet to travel.
    pub(super) slide: DVec2,
    pub(super) throw: Option<Box<Throw>>,
    /// The move that it is making, or walking up to make. `None` for its kind's own swipe.
    pub(super) swing: Option<FoeSwing>,
    /// Distance walked so far, which sets the phase of the stride.
    pub stride: f64,
    /// Its walking speed, smoothed, which blends its stride in and out.
    pub pace: f32,
    pub last_blow: LastBlow,
}

impl Enemy {
    pub(super) fn new(id: ActorId, breed: Breed, position: DVec2, facing: f64, tuning: &Tuning) -> Self {
        let (health, mood) = match breed {
            Breed::Zombie(kind) => (tuning.zombies.kinds[usize::from(kind)].health, Mood::Emerging),
            Breed::Dummy(_) => (1.0, Mood::Chasing),
        };
        let zero = Flicks::ZERO;
        Self {
            id,
            breed,
            position,
            facing,
            health,
            mood,
            clock: zero,
            mood_began: zero,
            begun_under: BegunUnder::default(),
            spare: zero,
            slide: DVec2::ZERO,
            throw: None,
            swing: None,
            stride: 0.0,
            pace: 0.0,
            last_blow: LastBlow::default(),
        }
    }

    /// `None` for a dummy.
    pub fn kind<'a>(&self, tuning: &'a Tuning) -> Option<&'a Kind> {
        match self.breed {
            Breed::Zombie(kind) => Some(&tuning.zombies.kinds[usize::from(kind)]),
            Breed::Dummy(_) => None,
        }
    }

    pub fn name<'a>(&self, tuning: &'a Tuning) -> Option<&'a Name> {
        match self.breed {
            Breed::Zombie(kind) => tuning.zombies.kinds.get_index(kind.into()).map(|found| found.0),
            Breed::Dummy(dummy) => tuning.dummies.get_index(dummy.into()).map(|found| found.0),
        }
    }

    pub fn radius(&self, tuning: &Tuning) -> f64 {
        self.kind(tuning).map_or(DUMMY_RADIUS, |kind| kind.radius)
    }

    pub fn resistance(&self, tuning: &Tuning) -> f64 {
        match self.breed {
            Breed::Zombie(kind) => tuning.zombies.kinds[usize::from(kind)].resistance,
            Breed::Dummy(dummy) => tuning.dummies[usize::from(dummy)].resistance,
        }
    }

    pub fn subject(&self, tuning: &Tuning) -> Subject {
        let immune = match self.breed {
            Breed::Zombie(kind) => tuning.zombies.kinds[usize::from(kind)].immune,
            Breed::Dummy(dummy) => tuning.dummies[usize::from(dummy)].immune,
        };
        Subject::Actor { id: self.id, immune }
    }

    /// Whether it blocks the way, and can be hit.
    pub fn is_solid(&self) -> bool {
        !matches!(self.mood, Mood::Emerging | Mood::Dying)
    }

    pub fn mood_age(&self) -> Flicks {
        self.clock - self.mood_began
    }

    /// How long the mood lasts; `None` if only something else ends it.
    pub fn mood_length(&self, tuning: &Tuning) -> Option<Flicks> {
        let tuning = self.begun_under.kept().unwrap_or(tuning);
        let kind = self.kind(tuning)?;
        match self.mood {
            Mood::Emerging => Some(tuning.zombies.emerge.flicks()),
            Mood::WindingUp { .. } | Mood::Recovering if let Some(swing) = self.swing => {
                Some(swing.length(self.mood, tuning))
            }
            Mood::WindingUp { .. } => Some(kind.windup.flicks()),
            Mood::Recovering => Some(kind.recovery.flicks()),
            Mood::Staggered(length) => Some(length),
            Mood::Dying => Some(tuning.zombies.corpse_time.flicks()),
            Mood::Chasing | Mood::Held => None,
        }
    }

    pub(super) fn note_walk(&mut self, distance: f64, elapsed: Flicks) {
        self.stride += distance;
        let seconds = elapsed.seconds();
        self.pace += ((distance - f64::from(self.pace) * seconds) / PACE_LAG.max(seconds)) as f32;
    }

    pub(super) fn begin(&mut self, mood: Mood) {
        self.swing.take_if(|_| !matches!(mood, Mood::WindingUp { .. } | Mood::Recovering));
        self.mood = mood;
        self.mood_began = self.clock;
        self.begun_under = BegunUnder::default();
    }
}

impl Fight {
    /// Since the tick before.
    pub(crate) fn fresh_blows(&self) -> &[Blow] {
        &self.blows
    }

    /// Counts from 1; 0 before the first.
    pub fn wave(&self) -> u32 {
        self.waves.number
    }

    pub(crate) fn has_appeared(&self, id: ActorId) -> bool {
        id <= self.waves.last_id
    }

    pub fn zombies_alive(&self) -> u32 {
        self.enemies()
            .iter()
            .filter(|enemy| matches!(enemy.breed, Breed::Zombie(_)) && enemy.mood != Mood::Dying)
            .count() as u32
    }

    pub fn enemies(&self) -> &[Enemy] {
        &self.horde.enemies
    }

    pub fn enemy(&self, id: ActorId) -> Option<&Enemy> {
        self.enemy_index(id).map(|index| &self.enemies()[index])
    }

    pub(super) fn enemy_index(&self, id: ActorId) -> Option<usize> {
        self.enemies().binary_search_by_key(&id, |enemy| enemy.id).ok()
    }
}
