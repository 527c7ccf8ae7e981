//! What a cue does to the fight.

use super::{controls, lightning};
use crate::time::ActorId;
use crate::tuning::Cue;
use crate::world::{Act, Fight};

pub(super) fn run(fight: &mut Fight, cue: &Cue, victim: Option<ActorId>) {
    if let Some(effect) = &cue.effect {
        fight.core().fire_at(effect, victim.unwrap_or(ActorId::PLAYER));
    }
    let acts = [
        cue.release.clone().map(Act::Release),
        cue.qte.clone().map(Act::StartQte),
        cue.command.map(Act::Command),
    ];
    for act in acts.iter().flatten() {
        fight.act(act);
    }
    if let Some(tile) = cue.strike {
        lightning::warn(fight, tile);
    }
    if let Some(prop) = &cue.start {
        let (props, mut core) = fight.props_and_core();
        props.start(&mut core, prop);
    }
    // Holding a held button again is auto-repeat, not a press.
    if let Some(button) = cue.tap.or(cue.down.filter(|&button| !fight.is_held(button))) {
        controls::press(fight, button);
    }
    if let Some(button) = cue.down.or(cue.up) {
        fight.controls.held_by_cue[button as usize] = cue.down.is_some();
    }
}
