//! Where the follow camera looks. It is part of the world so that it rewinds with it.

use glam::{DVec3, Vec3Swizzles};

use super::{GAME_STEP, World};
use crate::time::Flicks;

/// The share of the player's height that the camera rises by, so that a throw reads as one.
const LIFT: f64 = 0.45;

impl World {
    pub fn camera_focus(&self) -> DVec3 {
        self.camera_focus
    }

    pub(super) fn follow_player(&mut self, elapsed: Flicks) {
        if elapsed > Flicks::ZERO {
            // Between two steps it follows where the player is drawn, or slow motion would pulse.
            let ahead = self.player.last_move
                * self.player.spare.over(GAME_STEP)
                * f64::from(self.player.flight.is_none());
            let goal = (self.player.position + DVec3::ZERO.with_xz(ahead)) * DVec3::new(1.0, LIFT, 1.0);
            let kept = libm::exp(-elapsed.over(self.time.tuning.camera.lag.flicks()));
            self.camera_focus = goal + (self.camera_focus - goal) * kept;
        }
    }
}
