//! The rules that a take was recorded under.

use serde::{Deserialize, Serialize};

use crate::time::Flicks;
use crate::world::GAME_STEP;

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

    /// How much of what a clock has gathered the fight steps through now.
    pub(crate) fn due(self, spare: Flicks) -> Flicks {
        match self {
            Self::Format1 => spare,
            _ if spare < GAME_STEP => Flicks::ZERO,
            _ => Flicks(spare.0 - spare.0 % GAME_STEP.0),
        }
    }
}
