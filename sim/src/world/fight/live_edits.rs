//! What a live edit does to the swings, moods and bullets that are under way.

use std::sync::Arc;

use crate::tuning::Tuning;
use crate::world::{Action, Fight};

/// The tuning that something began under, if that has been edited since.
#[derive(Clone, Debug, Default)]
pub(crate) struct BegunUnder(Option<Arc<Tuning>>);

/// Only the fight's values are ever read from it.
impl PartialEq for BegunUnder {
    fn eq(&self, other: &Self) -> bool {
        match (self.kept(), other.kept()) {
            (Some(own), Some(theirs)) => own.plays_like(theirs),
            (own, theirs) => own.is_none() && theirs.is_none(),
        }
    }
}

impl BegunUnder {
    pub(super) fn or<'a>(&'a self, current: &'a Arc<Tuning>) -> &'a Arc<Tuning> {
        self.0.as_ref().unwrap_or(current)
    }

    pub(super) fn kept(&self) -> Option<&Tuning> {
        self.0.as_deref()
    }

    fn keep(&mut self, tuning: &Arc<Tuning>) {
        self.0.get_or_insert_with(|| tuning.clone());
    }
}

pub(super) fn keep_running_values(fight: &mut Fight) {
    if fight.player.action != Action::Free {
        fight.player.begun_under.keep(&fight.time.tuning);
    }
    for enemy in &mut fight.horde.enemies {
        if enemy.mood_length(&fight.time.tuning).is_some() {
            enemy.begun_under.keep(&fight.time.tuning);
        }
    }
    for bullet in &mut fight.gun.bullets {
        bullet.begun_under.keep(&fight.time.tuning);
    }
}
