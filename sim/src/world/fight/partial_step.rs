//! What is drawn between two game steps. Without it, deep slow motion would move in jerks.

use crate::time::Flicks;
use crate::world::fight::enemies::zombies;
use crate::world::fight::player::{actions, gun};
use crate::world::{Fight, Rules, SUPPRESS_NONE};

impl Fight {
    /// This moment as it is seen: figures and bullets have gone on by the part of a step that has
    /// passed. Only their motion is taken from that step, so nobody is hit early. It cannot be played on.
    pub(crate) fn between_steps(&self) -> Option<Self> {
        let spares =
            [self.spare, self.player.spare].into_iter().chain(self.enemies().iter().map(|enemy| enemy.spare));
        if spares.max() == Some(Flicks::ZERO) {
            return None;
        }
        let mut ahead = self.clone();
        gun::move_bullets(&mut ahead, self.spare);
        actions::step(&mut ahead, self.player.spare);
        // Format 1 steps by whatever time has passed.
        zombies::step(&mut ahead, Rules::Format1, SUPPRESS_NONE);

        let mut shown = self.clone();

        // A respawn is no motion.
        if !self.player.is_dead() {
            shown.player.position = ahead.player.position;
            shown.player.facing = ahead.player.facing;
            shown.player.velocity = ahead.player.velocity;
            shown.player.stride = ahead.player.stride;
        }
        for enemy in &mut shown.horde.enemies {
            if let Some(moved) = ahead.enemy(enemy.id) {
                enemy.position = moved.position;
                enemy.facing = moved.facing;
                enemy.stride = moved.stride;
                enemy.throw.clone_from(&moved.throw);
            }
        }
        shown.gun.bullets = ahead.gun.bullets;
        Some(shown)
    }
}
