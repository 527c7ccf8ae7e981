//! Tiles that start a QTE when they are stepped on.

use glam::{DVec2, Vec3Swizzles};

use super::World;
use super::qte::Cause;
use crate::arena::Tile;
use crate::tuning::{Name, Qte};

impl World {
    /// Each enabled QTE that has a pad, and the open tile that the pad lies on.
    pub fn pads(&self) -> impl Iterator<Item = (&Name, &Qte, Tile)> {
        let grid = &self.walls.grid;
        let enabled = self.time.tuning.qte.iter().filter(|(_, qte)| qte.enabled);
        enabled.filter_map(|(name, qte)| Some((name, qte, grid.nearest_open(grid.centre_of(qte.pad?)))))
    }

    pub(super) fn pad_at(&self, point: DVec2) -> Option<&Name> {
        let tile = self.walls.grid.tile_at(point);
        self.pads().find(|pad| pad.2 == tile).map(|pad| pad.0)
    }

    pub(super) fn start_pad_qte(&mut self) {
        if self.player.flight.is_some() {
            return;
        }
        let pad = self.pad_at(self.player.position.xz()).cloned();
        // Being carried onto one by a lunge, a dodge or a blow would only interrupt the fight.
        let walked = self.player.action == super::Action::Free;
        if std::mem::replace(&mut self.on_pad, pad.clone()) != pad
            && let Some(name) = pad.filter(|_| walked)
        {
            self.start_qte(&name, Cause::Script);
        }
    }
}
