//! Which bone is which joint.

use glam::{Quat, Vec3};
use timewright_sim::tuning::{Joint, JointBone};

use super::limbs::Half;
use super::survey::Survey;
use super::{BoneMap, Side, axes, trunk};
use crate::Model;
use crate::skeleton::PerBone;

/// No character has as many nodes, and a scene that does would be slow to search.
const MOST_NODES: usize = 2048;
/// The least cosine between a biped's back and its legs. A quadruped's is near 0.
const UPRIGHT: f32 = 0.4;

#[derive(Clone, Default)]
pub struct Mapping {
    pub bones: BoneMap,
    pub is_humanoid: bool,
    /// No name says which side is its left.
    pub are_sides_guessed: bool,
}

impl Mapping {
    /// What is `given` overrules what the file states, and that overrules the guess. `facing` is the designer's.
    pub fn of<'a>(model: &Model, given: impl Iterator<Item = &'a JointBone>, facing: Option<f64>) -> Self {
        let survey = Survey::of(model);
        let mut mapping = if !model.joints.is_empty() {
            Self { bones: model.joints.clone(), is_humanoid: true, are_sides_guessed: false }
        } else if model.skeleton.ids().len() <= MOST_NODES {
            Self::guess(&survey, model.up, facing)
        } else {
            Self::default()
        };
        let bone_of = |own: &JointBone| {
            own.bone.as_ref().map_or(Some(None), |name| model.skeleton.named(name.as_str()).map(Some))
        };
        let given: Vec<_> = given.filter_map(|own| Some((own.joint, bone_of(own)?))).collect();
        let overrule = |bones: &mut BoneMap| {
            for &(joint, bone) in &given {
                bones.retain(|&own, old| own != joint && Some(*old) != bone);
                bones.extend(bone.map(|bone| (joint, bone)));
            }
        };
        overrule(&mut mapping.bones);
        trunk::add(&survey, &mut mapping.bones);
        overrule(&mut mapping.bones);
        mapping.is_humanoid = (mapping.is_humanoid || !given.is_empty()) && mapping.lacking().is_none();
        mapping
    }

    /// A joint that it cannot do without.
    pub fn lacking(&self) -> Option<Joint> {
        let limbs = Side::BOTH.into_iter().flat_map(|side| [side.arm()[0], side.leg()[0]]);
        limbs.chain([Joint::Hips]).find(|joint| !self.bones.contains_key(joint))
    }

    /// If nothing makes a biped of it, this has what the names alone gave.
    fn guess(survey: &Survey<'_>, stated_up: Vec3, facing: Option<f64>) -> Self {
        let ups = survey.named_up().into_iter().chain([stated_up]).chain(axes());
        let named = survey.named_sides();
        let has_sides = Side::BOTH
            .iter()
            .all(|&side| survey.joints().filter(|&bone| named[bone] == Some(side)).count() >= 2);
        let with_up = |up: Vec3| {
            if has_sides {
                return Self::of_limbs(survey, &named, up);
            }
            let turned = |facing: f64| {
                Quat::from_rotation_arc(Vec3::Y, up)
                    * Quat::from_rotation_y(-facing.to_radians() as f32)
                    * Vec3::Z
            };
            let by_shape = survey.ahead_by_shape(up);
            let ahead = if facing.is_some_and(|facing| turned(facing).dot(by_shape) < -0.5) {
                -by_shape
            } else {
                by_shape
            };
            Self { are_sides_guessed: true, ..Self::of_limbs(survey, &survey.sides(up, ahead), up) }
        };
        ups.map(with_up)
            .find(|own| own.is_humanoid)
            .unwrap_or_else(|| Self::of_limbs(survey, &named, stated_up))
    }

    fn of_limbs(survey: &Survey<'_>, sides: &PerBone<Option<Side>>, up: Vec3) -> Self {
        let (mut bones, mut is_named) = (BoneMap::new(), true);
        for side in Side::BOTH {
            let (limbs, are_named) = Half { survey, sides, side, up }.limbs();
            is_named &= are_named;
            for (joint, bone) in [side.arm(), side.leg()].concat().into_iter().zip(limbs.concat()) {
                bones.extend(
                    bone.filter(|bone| !bones.values().any(|own| own == bone)).map(|bone| (joint, bone)),
                );
            }
        }
        let is_humanoid = is_biped(survey, &bones, up, is_named).unwrap_or(false);
        Self { bones, is_humanoid, are_sides_guessed: false }
    }
}

fn is_biped(survey: &Survey<'_>, bones: &BoneMap, up: Vec3, is_named: bool) -> Option<bool> {
    let middle = |joint: fn(Side) -> Joint| {
        let [left, right] = Side::BOTH.map(|side| bones.get(&joint(side)).map(|&bone| survey.at[bone]));
        Some(left?.midpoint(right?))
    };
    let pelvis = middle(|side| side.leg()[0])?;
    let back = (middle(|side| side.arm()[0])? - pelvis).try_normalize()?;
    let feet = middle(|side| side.leg()[2]).or(middle(|side| side.leg()[1]));
    let legs = feet.and_then(|feet| (pelvis - feet).try_normalize());
    // A shape alone must be plainly that of a person who stands.
    let stands = || {
        back.dot(up) > 0.85
            && legs.is_some_and(|legs| legs.dot(up) > 0.85)
            && middle(|side| side.arm()[1]).is_some()
    };
    Some(back.dot(legs.unwrap_or(up)) > UPRIGHT && (is_named || stands()))
}
