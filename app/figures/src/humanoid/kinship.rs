//! How much two humanoids' skeletons have in common.

use glam::{Affine3A, Vec3};
use timewright_sim::tuning::Joint;

use super::Humanoid;
use super::links::{Link, Source};
use crate::{BoneId, bare_name};

impl Humanoid {
    /// Whether each joint has the other's name, and lies in its parent as `fits` wants.
    fn is_like(&self, other: &Self, fits: impl Fn(Vec3, Vec3) -> bool) -> bool {
        let is_alike = |(&joint, &bone): (&Joint, &BoneId)| {
            let (own, other) =
                (&self.model.skeleton[bone], other.bones.get(&joint).map(|&own| &other.model.skeleton[own]));
            other.is_some_and(|other| {
                bare_name(&own.name) == bare_name(&other.name)
                    && (joint == Joint::Hips || fits(own.rest.translation, other.rest.translation))
            })
        };
        self.bones.len() == other.bones.len() && self.bones.iter().all(is_alike)
    }

    /// Their bones have the same names and axes, and may differ in length.
    pub(super) fn has_the_rig_of(&self, other: &Self) -> bool {
        let agrees = |link: &Link| {
            let theirs = other.links.find(link.source).filter(|_| matches!(link.source, Source::Joint(_)));
            theirs.is_none_or(|theirs| other.links.all[theirs].axes.angle_between(link.axes) < 0.5)
        };
        let are_bound = self.links.neutral.is_some() && other.links.neutral.is_some();
        self.is_like(other, |a, b| a.dot(b) >= 0.9 * a.length() * b.length())
            && (!are_bound || self.links.all.iter().all(agrees))
    }

    /// Then the other's keys can be played as they are.
    pub fn is_the_twin_of(&self, other: &Self) -> bool {
        let space = |own: &Self| {
            let (skeleton, hips) = (&own.model.skeleton, own.links.all[0].bone);
            skeleton[hips].parent.map_or(Affine3A::IDENTITY, |root| skeleton.place_of(root, &skeleton.rest()))
        };
        self.has_the_rig_of(other)
            && self.is_like(other, |a, b| a.distance(b) <= 0.01 * a.length())
            && space(self).abs_diff_eq(space(other), 1e-3)
            && self.bearing.turn.angle_between(other.bearing.turn) < 0.01
    }
}
