//! The rules that a take was recorded under, and what they say of a live edit.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Action, World};
use crate::tuning::{Edit, Role, Tuning};

/// A take keeps the rules of its format for good, so that it replays bit for bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rules {
    /// The fight steps by whatever time a tick lets pass. A live edit reaches whatever is under way, but for requests, prompts and flights.
    Format1,
    /// The fight runs in game steps. Whatever is under way keeps the values that it began with.
    Format2,
    /// There is no fight: a linked game's reports are arbitrated. Its takes are of format 3.
    Linked,
}

impl Rules {
    pub const NEWEST: Self = Self::Format2;

    /// What a take means by not naming any.
    pub(crate) fn unnamed() -> Self {
        Self::Format1
    }

    pub(crate) fn format(self) -> u32 {
        self as u32 + 1
    }
}

/// The tuning that something began under, if that has been edited since.
#[derive(Clone, Debug, Default)]
pub(super) struct BegunUnder(Option<Arc<Tuning>>);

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

impl World {
    /// An edit that no longer fits, because an earlier value was changed under it, is passed over.
    pub(crate) fn apply_edit(&mut self, edit: &Edit) {
        if self.rules != Rules::Format1 && Tuning::role_of(&edit.key) == Role::Fight {
            self.keep_running_values();
        }
        Arc::make_mut(&mut self.time.tuning).apply(edit).ok();
    }

    fn keep_running_values(&mut self) {
        if self.player.action != Action::Free {
            self.player.begun_under.keep(&self.time.tuning);
        }
        for enemy in &mut self.horde.enemies {
            if enemy.mood_length(&self.time.tuning).is_some() {
                enemy.begun_under.keep(&self.time.tuning);
            }
        }
        for bullet in &mut self.gun.bullets {
            bullet.begun_under.keep(&self.time.tuning);
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The tuning of the player's swing, dodge or stun.
    pub fn action_tuning(&self) -> &Arc<Tuning> {
        self.player.begun_under.or(&self.time.tuning)
    }
}
