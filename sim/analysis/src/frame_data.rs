//! A move's frames, and who can act first after it lands.

use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Attack, Name, Tuning};
use timewright_sim::world::duel::{self, Opening};

#[derive(Clone, Debug, PartialEq)]
pub struct FrameData {
    pub name: Name,
    pub startup: Flicks,
    pub active: Flicks,
    pub recovery: Flicks,
    /// How much sooner, in real time, the attacker can act than the victim, after a hit on the first active frame.
    pub advantage: Flicks,
}

/// For each attack, against a victim of mass and resistance 1.
pub fn frame_data(tuning: &Tuning) -> Vec<FrameData> {
    tuning.attacks.keys().filter_map(|name| FrameData::of(tuning, name)).collect()
}

impl FrameData {
    /// It plays the move through, so keep the result rather than ask on every frame.
    pub fn of(tuning: &Tuning, name: &Name) -> Option<Self> {
        let mut attack = tuning.attacks.get(name)?.clone();
        let opening = opening(tuning, name, &attack);
        let next = attack.next.as_ref().and_then(|next| tuning.attacks.get(next));
        if matches!(opening, Opening::ByZombie(_)) && next.is_some_and(|next| next.enabled) {
            // A zombie always goes on with its combo.
            attack.recovery = attack.combo_from;
        }
        let [startup, active, recovery] = match opening {
            Opening::Shot => [Flicks::ZERO; 3],
            _ => [attack.startup, attack.active, attack.recovery].map(|length| length.flicks()),
        };
        let advantage = duel::advantage(tuning, name, &attack, opening);
        Some(Self { name: name.clone(), startup, active, recovery, advantage })
    }
}

fn opening<'a>(tuning: &'a Tuning, name: &Name, attack: &Attack) -> Opening<'a> {
    match tuning.user_of_move(name) {
        _ if *name == tuning.gun.attack => Opening::Shot,
        Some(kind) => Opening::ByZombie(kind),
        None if attack.hits == 0 && attack.parry.flicks() > Flicks::ZERO => Opening::Parry,
        None => Opening::Swing,
    }
}
