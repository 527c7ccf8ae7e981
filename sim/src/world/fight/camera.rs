//! Where the follow camera looks. It is part of the world so that it rewinds with it.

use glam::{DVec3, Vec3Swizzles};

use crate::time::Flicks;
use crate::world::{Fight, GAME_STEP};

/// The share of the player's height that the camera rises by, so that a throw reads as one.
const LIFT: f64 = 0.45;

pub(super) fn follow_player(fight: &mut Fight, elapsed: Flicks) {
    if elapsed > Flicks::ZERO {
        // Between two steps it follows where the player is drawn, or slow motion would pulse.
        let ahead = fight.player.last_move
            * fight.player.spare.over(GAME_STEP)
            * f64::from(fight.player.flight.is_none());
        let goal = (fight.player.position + DVec3::ZERO.with_xz(ahead)) * DVec3::new(1.0, LIFT, 1.0);
        let kept = fight.camera_decay.get().after(elapsed.over(fight.time.tuning.camera.lag.flicks()));
        fight.camera_focus = goal + (fight.camera_focus - goal) * kept;
    }
}
