//! Which way is up, which way is ahead, and how large it is.

use glam::{Affine3A, Quat, Vec3};
use timewright_sim::tuning::{self, UpAxis};

use super::Words;
use super::bones::{Frame, named};
use crate::humanoid::{Humanoid, axis_along};
use crate::skeleton::Pose;
use crate::{BoneId, Bounds, Model};

/// In tiles: the built-in hero's, whom reaches and walls are made for.
const USUAL_HEIGHT: f32 = 1.15;
/// A long creature is sized as if this share of its length were its height.
const LENGTH_AS_HEIGHT: f32 = 0.7;
/// An origin within this share of the height from its soles is where its maker put the floor.
const NEAR_FLOOR: f32 = 0.06;

/// The least cosine of a way that clearly points along an axis.
const CLEARLY: f32 = 0.8;

pub struct Stance {
    pub stand: Affine3A,
    pub bounds: Bounds,
    pub height: f32,
    pub up: Vec3,
    /// In degrees.
    pub facing: f64,
}

pub fn stance(
    model: &Model,
    idle: &Pose,
    (frame, humanoid): (&Frame, Option<&Humanoid>),
    shown: &[bool],
    settings: &tuning::Model,
) -> Stance {
    let skeleton = &model.skeleton;
    let Some(skinned) = model.skinned() else {
        let bounds = Bounds { min: Vec3::new(-0.3, 0.0, -0.3), max: Vec3::new(0.3, USUAL_HEIGHT, 0.3) };
        return Stance { stand: Affine3A::IDENTITY, bounds, height: USUAL_HEIGHT, up: Vec3::Y, facing: 0.0 };
    };
    let at = |bone: BoneId, pose: &Pose| Vec3::from(skeleton.place_of(bone, pose).translation);
    let up = match settings.up {
        Some(UpAxis::Z) => Vec3::Z,
        Some(_) => Vec3::Y,
        None => humanoid.map(Humanoid::up).unwrap_or_else(|| {
            // What it all hangs from may be a root on the floor, so the way on up to the head must agree.
            let from_feet =
                |top: BoneId| frame.feet.iter().map(|&foot| at(top, idle) - at(foot, idle)).sum::<Vec3>();
            let legs = frame.hips.and_then(|hips| axis_along(from_feet(hips), CLEARLY));
            legs.filter(|up| frame.head.is_none_or(|head| from_feet(head).dot(*up) > 0.0)).unwrap_or(model.up)
        }),
    };
    let upright = Quat::from_rotation_arc(up, Vec3::Y);
    let facing = settings.facing.unwrap_or_else(|| {
        // An idle pose may stand half turned, and a rest pose may lie on its back.
        let middle = |side: fn(&Words) -> bool| {
            let rest = skeleton.rest();
            let bones: Vec<_> = named(skeleton, side).collect();
            bones.iter().map(|&bone| at(bone, idle) + at(bone, &rest)).sum::<Vec3>() / bones.len() as f32
        };
        let left = upright * (middle(Words::is_left) - middle(Words::is_right));
        let by_names = || axis_along(left.cross(Vec3::Y), CLEARLY).unwrap_or(Vec3::Z);
        let ahead = humanoid.filter(|own| own.up() == up).map_or_else(by_names, |own| upright * own.ahead());
        // Adding 0 leaves no minus sign on a zero.
        let degrees = f64::from(-ahead.x.atan2(ahead.z).to_degrees()).round() + 0.0;
        if degrees == -180.0 { 180.0 } else { degrees }
    });
    let turned = Affine3A::from_quat(Quat::from_rotation_y(facing.to_radians() as f32) * upright);
    let places = skeleton.places(idle, turned);
    let joints = skinned.joints(&places);
    let parts = || skinned.parts.iter().zip(shown);
    let measure = |is_wanted: &dyn Fn(bool) -> bool| {
        let wanted = parts().filter(|(_, is_shown)| is_wanted(**is_shown));
        Bounds::of(wanted.flat_map(|(part, _)| skinned.sample(part)).map(|vertex| vertex.posed(&joints)))
    };
    let whole = measure(&|is_shown| is_shown).or_else(|| measure(&|_| true));
    let whole = whole.filter(|bounds| bounds.size().max_element().is_normal());
    let whole = whole.unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ONE });
    let size = whole.size().max(Vec3::splat(1e-3 * whole.size().max_element()));
    let fitted = USUAL_HEIGHT * size.y / size.y.max(LENGTH_AS_HEIGHT * size.z).max(0.5 * size.x);
    let height = settings.height.map_or(fitted, |height| height as f32);
    // A humanoid's first pose may be in the air.
    let lowest =
        humanoid.filter(|own| own.up() == up).map_or(whole.min.y, |own| own.floor().min(whole.min.y));
    let floor = if lowest.abs() < NEAR_FLOOR * size.y { 0.0 } else { lowest };
    let is_over_origin = (whole.centre().abs() - 0.3 * size).with_y(-1.0).max_element() < 0.0;
    let middle = frame.hips.map_or(whole.centre(), |hips| places[hips].translation.into());
    let foot = if is_over_origin { Vec3::ZERO } else { middle }.with_y(floor);
    let fit = Affine3A::from_scale(Vec3::splat(height / size.y)) * Affine3A::from_translation(-foot);
    let bounds = Bounds { min: fit.transform_point3(whole.min), max: fit.transform_point3(whole.max) };
    Stance { stand: fit * turned, bounds, height, up, facing }
}
