//! What a replay needs to know of the fight, to keep a recorded swing on its victim.

use std::hash::Hasher;

use fnv::FnvHasher;
use glam::{DVec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::time::{ActorId, Flicks};
use crate::world::fight::angles::{heading, wrapped};
use crate::world::fight::player::{actions, melee};
use crate::world::{Act, Action, Button, Enemy, Event, EventKind, Fight, Mood, Stick};

/// A swing that has not hit by then counts as a miss.
const LONGEST_REHEARSAL: Flicks = Flicks(3 * Flicks::SECOND.0);

/// A fingerprint of what decides whether a swing lands: where everyone is, and the attacks' shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scene(u32);

impl Fight {
    pub(crate) fn scene(&self) -> Scene {
        let player = &self.player;
        let own = [
            player.position.x,
            player.position.z,
            player.action_age().seconds(),
            self.tuning.player.aim_assist,
        ];
        let enemies =
            self.enemies().iter().flat_map(|enemy| [enemy.position.x, enemy.position.y, enemy.health]);
        let attacks = self.tuning.attacks.values().flat_map(|attack| {
            let [startup, active, recovery] =
                [attack.startup, attack.active, attack.recovery].map(|length| length.flicks().seconds());
            [startup, active, recovery, attack.reach, attack.arc, attack.lunge]
        });
        let mut hasher = FnvHasher::default();
        for number in own.into_iter().chain(enemies).chain(attacks) {
            hasher.write(&number.to_le_bytes());
        }
        Scene(hasher.finish() as u32)
    }

    /// Whether these acts, made now, end in a swing that hits the victim.
    pub(crate) fn would_land(&self, acts: &[Act], victim: ActorId) -> bool {
        let mut trial = self.clone();
        let pressed = self.player.stamp.clock;
        trial.time.dilation = Default::default();
        acts.iter().for_each(|act| trial.act(act));
        while trial.player.stamp.clock - pressed < LONGEST_REHEARSAL && !trial.is_in_qte() {
            match trial.swing_outcome(pressed, victim) {
                Some(has_landed) => return has_landed,
                None => trial.take_bare_step(),
            }
        }
        false
    }

    /// Whether the swing of that press has hit the victim. `None` while it still may.
    pub(crate) fn swing_outcome(&self, pressed: Flicks, victim: ActorId) -> Option<bool> {
        match &self.player.action {
            Action::Attack(swing) if swing.pressed == Some(pressed) => {
                let has_landed = swing.struck.contains(&victim);
                (has_landed || swing.is_spent).then_some(has_landed)
            }
            _ => self.player.buffered.is_none_or(|(_, at)| at != pressed).then_some(false),
        }
    }

    /// Whether a press of the button is meant as a swing. One of the parry button is a guard, unless it is a link.
    pub(crate) fn is_swing(&self, button: Button) -> bool {
        (button.is_for_moves() && button != Button::Parry) || actions::awaits_link(self, button)
    }

    /// The attack, the shot or the dodge that the button would start at once.
    pub fn answer_to(&self, button: Button) -> Option<Event> {
        let mut trial = self.clone();
        trial.act(&Act::Down(button));
        let starts =
            |event: &Event| matches!(event.kind, EventKind::Attack | EventKind::Shot | EventKind::Dodge);
        trial.time.events.split_off(self.time.events.len()).into_iter().find(starts)
    }

    /// Whether the button would start an attack at once.
    pub(crate) fn can_attack(&self, button: Button) -> bool {
        !self.is_in_qte() && actions::attack_for(self, button).is_some()
    }

    /// How far the victim's skin is beyond the reach of the button's attack, lunge included.
    pub(crate) fn shortfall(&self, button: Button, victim: &Enemy) -> f64 {
        let name = actions::attack_for(self, button).or_else(|| self.tuning.move_on(button).cloned());
        let attack = name.and_then(|name| self.tuning.attacks.get(&name));
        let gap = victim.position.distance(self.player.position.xz()) - victim.radius(&self.tuning);
        gap - attack.map_or(0.0, |attack| attack.reach + attack.lunge)
    }

    pub(crate) fn nearest_living_enemy(&self) -> Option<ActorId> {
        let distance = |enemy: &&Enemy| enemy.position.distance(self.player.position.xz());
        let living = self.enemies().iter().filter(|enemy| enemy.mood != Mood::Dying);
        living.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|enemy| enemy.id)
    }

    pub(crate) fn sees(&self, enemy: &Enemy) -> bool {
        self.walls.grid.is_clear(self.player.position.xz(), enemy.position)
    }

    /// The aim at a victim, and how many degrees that is from where an attack would go now.
    pub(crate) fn aim_at(&self, victim: &Enemy) -> (Stick, f64) {
        let way = (victim.position - self.player.position.xz()).normalize_or(DVec2::Y);
        (Stick::new(way), wrapped(heading(way) - melee::meant_heading(self)).abs().to_degrees())
    }
}
