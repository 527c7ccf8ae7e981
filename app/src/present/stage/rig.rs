//! Builds jointed figures out of solids.

use glam::{Affine3A, Quat, Vec3};
use timewright_render::{Mesh, Solid};

/// A frame of reference that parts are added in.
pub struct Limb<'a> {
    solids: &'a mut Vec<Solid>,
    place: Affine3A,
    /// Given to every part: the colour in which it shows through walls.
    pub through_walls: Option<Vec3>,
    /// Given to every part, as in a hit flash.
    pub glow: Vec3,
}

impl<'a> Limb<'a> {
    pub fn new(solids: &'a mut Vec<Solid>, place: Affine3A) -> Self {
        Self { solids, place, through_walls: None, glow: Vec3::ZERO }
    }

    /// A limb that hangs from this one.
    pub fn joint(&mut self, at: Vec3, turn: Quat) -> Limb<'_> {
        let place = self.place * Affine3A::from_rotation_translation(turn, at);
        Limb { solids: self.solids, place, through_walls: self.through_walls, glow: self.glow }
    }

    /// Turns about the sideways axis: a positive angle tips what is above the joint forward.
    pub fn hinge(&mut self, at: Vec3, angle: f32) -> Limb<'_> {
        self.joint(at, Quat::from_rotation_x(angle))
    }

    pub fn add(&mut self, mesh: Mesh, at: Vec3, size: Vec3, color: Vec3) -> &mut Solid {
        let place = self.place * Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, at);
        self.solids.push_mut(Solid { mesh, place, color, glow: self.glow, through_walls: self.through_walls })
    }
}
