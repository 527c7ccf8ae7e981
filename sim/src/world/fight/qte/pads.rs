//! Tiles that start a QTE when they are stepped on.

use glam::{DVec2, Vec3Swizzles};

use crate::tuning::Name;
use crate::world::fight::qte::{self, Cause};
use crate::world::{Action, Fight};

pub(crate) fn pad_at(fight: &Fight, point: DVec2) -> Option<&Name> {
    let tile = fight.walls.grid.tile_at(point);
    fight.pads().find(|pad| pad.2 == tile).map(|pad| pad.0)
}

pub(crate) fn step(fight: &mut Fight) {
    if fight.player.flight.is_some() {
        return;
    }
    let pad = pad_at(fight, fight.player.position.xz()).cloned();
    // Being carried onto one by a lunge, a dodge or a blow would only interrupt the fight.
    let walked = fight.player.action == Action::Free;
    if std::mem::replace(&mut fight.on_pad, pad.clone()) != pad
        && let Some(name) = pad.filter(|_| walked)
    {
        qte::start(fight, &name, Cause::Script);
    }
}
