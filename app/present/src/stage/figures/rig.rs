//! Builds scenery out of solids.

use glam::{Affine3A, Quat, Vec3};
use timewright_render::{Mesh, Opacity, Solid};

/// A frame of reference that parts are added in.
pub struct Limb<'a> {
    solids: &'a mut Vec<Solid>,
    place: Affine3A,
    /// Given to every part.
    pub glow: Vec3,
}

impl<'a> Limb<'a> {
    pub fn new(solids: &'a mut Vec<Solid>, place: Affine3A) -> Self {
        Self { solids, place, glow: Vec3::ZERO }
    }

    /// A limb that hangs from this one.
    pub fn joint(&mut self, at: Vec3, turn: Quat) -> Limb<'_> {
        let place = self.place * Affine3A::from_rotation_translation(turn, at);
        Limb { solids: self.solids, place, glow: self.glow }
    }

    pub fn add(&mut self, mesh: Mesh, at: Vec3, size: Vec3, color: Vec3) -> &mut Solid {
        let place = self.place * Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, at);
        self.solids.push_mut(Solid {
            mesh,
            place,
            color,
            glow: self.glow,
            through_walls: None,
            opacity: Opacity::FULL,
        })
    }
}
