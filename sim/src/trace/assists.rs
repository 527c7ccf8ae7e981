//! What following did for a replay. It is on record, so that it cannot hide what an edit costs.

use crate::time::{ActorId, Flicks};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assist {
    /// When the help began, and when it ended.
    pub since: Flicks,
    pub real: Flicks,
    /// The swing's victim, the zombie that held back, or the player in a QTE.
    pub actor: ActorId,
    pub help: Help,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Help {
    /// Before a swing. `waited` is on the player's clock, `closed_in` in tiles, and `turned` in degrees.
    /// `instead` says why it went for the nearest enemy, and not for the recorded one.
    Followed {
        waited: Flicks,
        closed_in: f64,
        turned: f64,
        instead: Option<Miss>,
    },
    Missed(Miss),
    /// A zombie's blow, which the recording does not have.
    HeldBack,
    /// A QTE asked for more than was recorded. With no further presses, its button was held for longer.
    Continued {
        presses: u32,
        is_won: bool,
    },
}

/// Why a recorded swing could not be made to land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miss {
    /// By so many tiles.
    OutOfReach(f64),
    VictimDead,
    /// The victim has not appeared.
    VictimAbsent,
    Interrupted,
}

impl Assist {
    pub(crate) fn at(real: Flicks, actor: ActorId, help: Help) -> Self {
        Self { since: real, real, actor, help }
    }
}
