//! A fingerprint of what a viewer can observe. Takes store it, so once a take format is released, what
//! goes into it is frozen. Stride and camera stay out.

use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use super::{PlayerStatus, World};
use crate::time::Subject;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(u64);

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl World {
    pub fn checksum(&self) -> Checksum {
        let PlayerStatus { place, health, .. } = self.player_status();
        let fight = self.fight();
        let times = [self.real, self.world, self.stamp().clock()].map(|time| time.0);
        let prompt = self.prompt().map_or([-1; 2], |prompt| [prompt.presses.into(), prompt.remaining.0]);
        let (round, wave, facing) =
            fight.map_or((0, 0, 0.0), |fight| (fight.walls().round, fight.wave(), fight.player().facing));
        let state = [self.is_paused().into(), round.into(), wave.into(), self.phase() as i64];
        let (warnings, enemies, bullets, props) = match self {
            Self::Fight(fight) => (fight.warnings(), fight.enemies(), fight.bullets(), &fight.props),
            Self::Linked(game) => (&[][..], &[][..], &[][..], &game.start.1),
        };
        let warnings = warnings
            .iter()
            .flat_map(|warning| [warning.tile.x.into(), warning.tile.y.into(), warning.strikes_at.0]);
        // Nobody left the floor in format 1.
        let heights = enemies.iter().map(|enemy| enemy.height()).filter(|&height| height > 0.0);
        let enemies =
            enemies.iter().flat_map(|enemy| [enemy.position.x, enemy.position.y, enemy.facing, enemy.health]);
        let bullets = bullets.iter().flat_map(|bullet| bullet.position.to_array());
        let props = props.placed(&self.tuning, self.world).flat_map(|prop| {
            let ([x, y, z], [red, green, blue]) = (prop.position.to_array(), prop.color.0);
            [x, y, z, u32::from_be_bytes([prop.visible.into(), red, green, blue]).into()]
        });
        let measures = [self.scale(Subject::World).get(), facing, health].into_iter().chain(place.to_array());
        let measures = measures.chain(enemies).chain(heights).chain(bullets).chain(props);
        // Adding zero turns -0 into 0, which looks the same.
        let measures = measures.map(|measure| (measure + 0.0).to_bits().cast_signed());

        let mut hasher = FnvHasher::default();
        for number in times.into_iter().chain(prompt).chain(state).chain(warnings).chain(measures) {
            hasher.write(&number.to_le_bytes());
        }
        Checksum(hasher.finish())
    }
}
