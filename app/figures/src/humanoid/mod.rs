//! Humanoids, which play each other's clips.
//!
//! 1. A skeleton's bones are mapped to joints, by their names and by its shape.
//! 2. Each joint gets axes in its bone's own space: those that it would have in a T pose that faces +z.
//! 3. A clip is read as those axes, and the other figure's are turned to match. So names, bone axes, lengths and
//!    rest poses drop out.
//! 4. The hips and the feet are placed in proportion to the legs, and the body is kept on the floor.

mod bearing;
mod contact;
mod kinship;
mod limbs;
mod links;
mod mapping;
mod retarget;
mod survey;
mod t_pose;
#[cfg(test)]
mod tests;
mod trunk;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Quat, Vec3};
use timewright_sim::tuning::Joint;

use self::bearing::Bearing;
use self::contact::Hull;
use self::links::Links;
pub use self::mapping::Mapping;
pub(crate) use self::retarget::Retarget;
use crate::{BoneId, Model};

pub type BoneMap = BTreeMap<Joint, BoneId>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Of a figure that faces +z.
    fn outward(self) -> Vec3 {
        [Vec3::X, Vec3::NEG_X][self as usize]
    }

    pub fn arm(self) -> [Joint; 3] {
        use Joint::*;
        [[LeftUpperArm, LeftLowerArm, LeftHand], [RightUpperArm, RightLowerArm, RightHand]][self as usize]
    }

    pub fn leg(self) -> [Joint; 3] {
        use Joint::*;
        [[LeftUpperLeg, LeftLowerLeg, LeftFoot], [RightUpperLeg, RightLowerLeg, RightFoot]][self as usize]
    }

    fn shoulder(self) -> Joint {
        [Joint::LeftShoulder, Joint::RightShoulder][self as usize]
    }

    fn toes(self) -> Joint {
        [Joint::LeftToes, Joint::RightToes][self as usize]
    }
}

pub struct Humanoid {
    model: Arc<Model>,
    pub bones: BoneMap,
    links: Links,
    bearing: Bearing,
    hull: Hull,
}

impl Humanoid {
    /// `None` unless the mapping has the hips and four limbs.
    pub fn new(model: &Arc<Model>, mapping: &Mapping) -> Option<Arc<Self>> {
        let links = mapping.is_humanoid.then(|| Links::new(model, &mapping.bones))??;
        let (bearing, hull) = (Bearing::of(model, &links), Hull::of(model, &links));
        Some(Arc::new(Self { model: model.clone(), bones: mapping.bones.clone(), links, bearing, hull }))
    }

    /// In the model's space.
    pub fn up(&self) -> Vec3 {
        (self.bearing.turn.inverse() * Vec3::Y).round()
    }

    /// Along that, where it stands.
    pub fn floor(&self) -> f32 {
        self.bearing.origin.y
    }

    pub fn ahead(&self) -> Vec3 {
        self.bearing.turn.inverse() * Vec3::Z
    }
}

/// The turn that takes y to `up`, and x as near to `left` as it can.
fn basis(up: Vec3, left: Vec3) -> Option<Quat> {
    let up = up.try_normalize()?;
    let ahead = left.cross(up).try_normalize()?;
    Some(Quat::from_mat3(&glam::Mat3::from_cols(up.cross(ahead), up, ahead)).normalize())
}

/// `turn`, swung by the shortest way until it takes `axis` to `way`.
fn aimed(turn: Quat, axis: Vec3, way: Vec3) -> Quat {
    way.try_normalize()
        .map_or(turn, |way| (Quat::from_rotation_arc((turn * axis).normalize(), way) * turn).normalize())
}

fn axes() -> impl Iterator<Item = Vec3> {
    Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis])
}

/// The axis whose cosine with it is above `least`, if any.
pub(crate) fn axis_along(way: Vec3, least: f32) -> Option<Vec3> {
    let way = way.try_normalize()?;
    axes().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).filter(|axis| axis.dot(way) > least)
}
