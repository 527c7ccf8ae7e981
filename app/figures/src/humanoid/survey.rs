//! What is known of a skeleton's bones before any is mapped: their names, their places, and what they carry.

use glam::{Affine3A, Vec3};

use super::{Side, axis_along};
use crate::guess::{Words, bone_words};
use crate::skeleton::PerBone;
use crate::{BoneId, Bounds, Model, Skeleton};

/// Bones that steer, twist or end a limb have its name, and are not it.
const HELPERS: &[&str] = &[
    "ik", "pole", "target", "pt", "control", "ctrl", "mch", "tweak", "roll", "twist", "end", "nub", "leaf",
    "tip", "top", "site", "slot", "handslot", "socket", "share", "helper",
];

pub struct Survey<'a> {
    pub skeleton: &'a Skeleton,
    pub words: PerBone<Words>,
    pub at: PerBone<Vec3>,
    /// Some of the vertices at rest, each with the bone that moves it most.
    pub points: Vec<(BoneId, Vec3)>,
    pub is_joint: PerBone<bool>,
    /// It moves vertices itself.
    pub deforms: PerBone<bool>,
}

impl<'a> Survey<'a> {
    pub fn of(model: &'a Model) -> Self {
        let skeleton = &model.skeleton;
        let places = skeleton.places(&skeleton.rest(), Affine3A::IDENTITY);
        let words = bone_words(skeleton);
        let mut is_joint = skeleton.each(|bone| !words[bone].iter().any(|word| HELPERS.contains(&word)));
        let mut points = model.points_at_rest();
        let [mut deforms, mut is_part] = [(); 2].map(|()| skeleton.each(|_| false));
        points.iter().for_each(|&(bone, _)| deforms[bone] = true);
        model.parts().iter().for_each(|part| is_part[part.bone] = true);
        // A node that only holds a mesh is no joint, and what hangs from a limb's bone belongs to that bone.
        let mut owner = skeleton.each(|bone| bone);
        for bone in model.parts().iter().map(|part| part.bone) {
            let limb = skeleton[bone]
                .parent
                .filter(|&parent| !is_part[parent] && named_side(&words[parent]).is_some());
            is_joint[bone] &= deforms[bone] && limb.is_none();
            owner[bone] = limb.unwrap_or(bone);
        }
        for (bone, _) in &mut points {
            *bone = owner[*bone];
            deforms[*bone] = true;
        }
        Self {
            skeleton,
            words,
            at: skeleton.each(|bone| places[bone].translation.into()),
            points,
            is_joint,
            deforms,
        }
    }

    pub fn joints(&self) -> impl Iterator<Item = BoneId> + Clone {
        self.skeleton.ids().filter(|&bone| self.is_joint[bone])
    }

    /// Of those that fit, the topmost that moves the skin. A rig may have several sets with the same names.
    pub fn best(&self, fits: impl Fn(BoneId) -> bool) -> Option<BoneId> {
        self.joints()
            .filter(|&bone| fits(bone))
            .min_by_key(|&bone| (!self.deforms[bone], !self.words[bone].is("def")))
    }

    pub fn named_sides(&self) -> PerBone<Option<Side>> {
        self.skeleton.each(|bone| named_side(&self.words[bone]))
    }

    /// By where each bone lies, for a figure that stands that way.
    pub fn sides(&self, up: Vec3, ahead: Vec3) -> PerBone<Option<Side>> {
        let bounds = self.bounds(up, ahead);
        self.skeleton.each(|bone| {
            let out = (self.at[bone].dot(up.cross(ahead)) - bounds.centre().x) / bounds.size().y;
            (out.abs() > 0.015).then_some(if out > 0.0 { Side::Left } else { Side::Right })
        })
    }

    /// Of its joints, with x to the left, y up and z ahead.
    fn bounds(&self, up: Vec3, ahead: Vec3) -> Bounds {
        let seen = self.joints().map(|bone| seen(self.at[bone], up, ahead));
        Bounds::of(seen).unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ONE })
    }

    /// The way that its feet, or else its nose, stick out across its wider side.
    pub fn ahead_by_shape(&self, up: Vec3) -> Vec3 {
        let level = [Vec3::Z, Vec3::NEG_Y, Vec3::X].into_iter().filter(|axis| axis.dot(up) == 0.0);
        let depth = |ahead: &Vec3| self.bounds(up, *ahead).size().z;
        let ahead = level.min_by(|a, b| depth(a).total_cmp(&depth(b))).unwrap_or(Vec3::Z);
        let bones = self
            .skeleton
            .ids()
            .filter(|&bone| self.skeleton[bone].parent.is_some() && self.points.is_empty());
        let points = self.points.iter().map(|point| point.1).chain(bones.map(|bone| self.at[bone]));
        let points: Vec<_> = points.map(|point| seen(point, up, ahead)).collect();
        let Some(whole) = Bounds::of(points.iter().copied()) else { return ahead };
        let middle = |from: f32, to: f32| {
            let within = |point: &Vec3| (from..=to).contains(&((point.y - whole.min.y) / whole.size().y));
            Bounds::of(points.iter().copied().filter(within)).map(|slice| slice.centre().z / whole.size().y)
        };
        let shins = middle(0.07, 0.3).or(middle(0.07, 0.6));
        let jut = |slice: Option<f32>| Some(slice? - shins?).filter(|jut| jut.abs() > 0.005);
        if jut(middle(0.0, 0.04)).or(jut(middle(0.85, 1.0))).is_some_and(|jut| jut < 0.0) {
            -ahead
        } else {
            ahead
        }
    }

    /// From the bones named as feet to the one named as a head.
    pub fn named_up(&self) -> Option<Vec3> {
        let head = self.best(|bone| self.words[bone].is("head"))?;
        axis_along(crate::guess::feet(self.skeleton).map(|foot| self.at[head] - self.at[foot]).sum(), 0.8)
    }

    /// The joints from `top`, which is left out, down the longest way to a leaf.
    pub fn longest_below(&self, top: BoneId) -> Vec<BoneId> {
        let mut length = self.skeleton.each(|bone| (bone == top).then_some(0.0_f32));
        for bone in self.skeleton.ids().filter(|&bone| bone > top) {
            length[bone] =
                self.skeleton[bone].parent.and_then(|own| Some(length[own]? + self.distance(own, bone)));
        }
        let leaf =
            self.joints().filter_map(|bone| Some((bone, length[bone]?))).max_by(|a, b| a.1.total_cmp(&b.1));
        leaf.map(|(leaf, _)| self.between(top, leaf)).unwrap_or_default()
    }

    /// The joints from `top`, which is left out, down to `bone`.
    pub fn between(&self, top: BoneId, bone: BoneId) -> Vec<BoneId> {
        let mut line: Vec<_> = self
            .skeleton
            .lineage(bone)
            .take_while(|&own| own != top)
            .filter(|&own| self.is_joint[own])
            .collect();
        line.reverse();
        line
    }

    pub fn distance(&self, a: BoneId, b: BoneId) -> f32 {
        self.at[a].distance(self.at[b])
    }
}

fn seen(point: Vec3, up: Vec3, ahead: Vec3) -> Vec3 {
    Vec3::new(point.dot(up.cross(ahead)), point.dot(up), point.dot(ahead))
}

fn named_side(words: &Words) -> Option<Side> {
    (words.is_left() != words.is_right()).then(|| if words.is_left() { Side::Left } else { Side::Right })
}
