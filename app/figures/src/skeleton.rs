use std::ops::{Index, IndexMut};

use glam::{Affine3A, Quat, Vec3};

/// A place in a skeleton. A parent's comes before its children's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoneId(pub usize);

/// From a bone's space to its parent's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    pub fn at(translation: Vec3) -> Self {
        Self { translation, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    pub fn affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    fn blend(&mut self, other: &Self, weight: f32) {
        self.translation = self.translation.lerp(other.translation, weight);
        self.rotation = self.rotation.lerp(other.rotation, weight);
        self.scale = self.scale.lerp(other.scale, weight);
    }
}

/// Any node of a model: a joint, a part's holder, or a group.
pub struct Bone {
    pub name: String,
    pub parent: Option<BoneId>,
    pub rest: Transform,
}

#[derive(Default)]
pub struct Skeleton(Vec<Bone>);

/// A value for each bone.
#[derive(Clone, Debug)]
pub struct PerBone<T>(Vec<T>);

pub type Pose = PerBone<Transform>;

impl<T> Index<BoneId> for PerBone<T> {
    type Output = T;

    fn index(&self, bone: BoneId) -> &T {
        &self.0[bone.0]
    }
}

impl<T> IndexMut<BoneId> for PerBone<T> {
    fn index_mut(&mut self, bone: BoneId) -> &mut T {
        &mut self.0[bone.0]
    }
}

impl<T> PerBone<T> {
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (BoneId, &mut T)> {
        self.0.iter_mut().enumerate().map(|(index, value)| (BoneId(index), value))
    }
}

impl Pose {
    pub fn blend(&mut self, other: &Self, weight: impl Fn(BoneId) -> f32) {
        self.iter_mut().for_each(|(bone, own)| own.blend(&other[bone], weight(bone)));
    }
}

impl Index<BoneId> for Skeleton {
    type Output = Bone;

    fn index(&self, bone: BoneId) -> &Bone {
        &self.0[bone.0]
    }
}

impl Skeleton {
    pub fn add(&mut self, name: impl Into<String>, parent: Option<BoneId>, rest: Transform) -> BoneId {
        self.0.push(Bone { name: name.into(), parent, rest });
        BoneId(self.0.len() - 1)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = BoneId> + ExactSizeIterator + Clone + use<> {
        (0..self.0.len()).map(BoneId)
    }

    pub fn named(&self, name: &str) -> Option<BoneId> {
        self.ids().find(|&bone| self[bone].name.trim() == name)
    }

    /// The bone, its parent, and so on.
    pub fn lineage(&self, bone: BoneId) -> impl Iterator<Item = BoneId> {
        std::iter::successors(Some(bone), |&bone| self[bone].parent)
    }

    /// Which bones are `top`, or hang from it.
    pub fn below(&self, top: Option<BoneId>) -> PerBone<bool> {
        self.inherit(false, |bone, is_below| is_below || Some(bone) == top)
    }

    pub fn each<T>(&self, value: impl FnMut(BoneId) -> T) -> PerBone<T> {
        PerBone(self.ids().map(value).collect())
    }

    /// Whether `bone` is `top`, or hangs from it.
    pub fn carries(&self, top: BoneId, bone: BoneId) -> bool {
        self.lineage(bone).any(|own| own == top)
    }

    /// The lowest bone that carries them all.
    pub fn fork_of(&self, bones: &[BoneId]) -> Option<BoneId> {
        self.lineage(*bones.first()?).find(|&top| bones.iter().all(|&bone| self.carries(top, bone)))
    }

    /// How each bone is turned, in the model's space.
    pub fn turns(&self, pose: &Pose) -> PerBone<Quat> {
        self.inherit(Quat::IDENTITY, |bone, parent| parent * pose[bone].rotation)
    }

    pub fn rest(&self) -> Pose {
        PerBone(self.0.iter().map(|bone| bone.rest).collect())
    }

    /// Where each bone is, for a model that stands at `origin`.
    pub fn places(&self, pose: &Pose, origin: Affine3A) -> PerBone<Affine3A> {
        self.inherit(origin, |bone, parent| parent * pose[bone].affine())
    }

    /// Where one bone is, in the model's space.
    pub fn place_of(&self, bone: BoneId, pose: &Pose) -> Affine3A {
        self.lineage(bone).fold(Affine3A::IDENTITY, |below, bone| pose[bone].affine() * below)
    }

    fn inherit<T: Copy>(&self, top: T, own: impl Fn(BoneId, T) -> T) -> PerBone<T> {
        let mut values = PerBone(Vec::with_capacity(self.0.len()));
        for bone in self.ids() {
            values.0.push(own(bone, self[bone].parent.map_or(top, |parent| values[parent])));
        }
        values
    }
}
