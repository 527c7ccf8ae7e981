//! A fingerprint of what a viewer can observe. Takes store it, so once a take format is released, what
//! goes into it is frozen. Stride and camera stay out.

use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use crate::time::Subject;
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(u64);

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl World {
    pub fn checksum(&self) -> Checksum {
        let player = &self.player;
        let times = [self.time.real, self.time.world, player.stamp.clock()].map(|time| time.0);
        let prompt = self.prompt().map_or([-1; 2], |prompt| [prompt.presses.into(), prompt.remaining.0]);
        let state =
            [self.is_paused().into(), self.walls.round.into(), self.wave().into(), self.phase() as i64];
        let warnings = self
            .warnings()
            .iter()
            .flat_map(|warning| [warning.tile.x.into(), warning.tile.y.into(), warning.strikes_at.0]);
        let enemies = self
            .enemies()
            .iter()
            .flat_map(|enemy| [enemy.position.x, enemy.position.y, enemy.facing, enemy.health]);
        // Nobody left the floor in format 1.
        let enemies =
            enemies.chain(self.enemies().iter().map(|enemy| enemy.height()).filter(|&height| height > 0.0));
        let bullets = self.bullets().iter().flat_map(|bullet| bullet.position.to_array());
        let props = self.props_at(self.time.world).flat_map(|prop| {
            let [red, green, blue] = prop.color.0;
            [
                prop.position.x,
                prop.position.y,
                prop.position.z,
                u32::from_be_bytes([prop.visible.into(), red, green, blue]).into(),
            ]
        });
        let measures = [self.scale(Subject::World).get(), player.facing, player.health];
        let measures =
            measures.into_iter().chain(player.position.to_array()).chain(enemies).chain(bullets).chain(props);
        // Adding zero turns -0 into 0, which looks the same.
        let measures = measures.map(|measure| (measure + 0.0).to_bits().cast_signed());

        let mut hasher = FnvHasher::default();
        for number in times.into_iter().chain(prompt).chain(state).chain(warnings).chain(measures) {
            hasher.write(&number.to_le_bytes());
        }
        Checksum(hasher.finish())
    }
}
