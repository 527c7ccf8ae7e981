//! What a model's file holds, in the file's own space and unit.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use timewright_render::{Material, Skin, SkinVertex, Slot, Texture};

use super::built_in::Piece;
use super::clip::{Channel, Clip, Curve};
use super::guess::bare_name;
use super::humanoid::BoneMap;
use super::skeleton::{BoneId, PerBone, Pose, Skeleton};

/// Guesses look at no more than about this many vertices of a part.
const MOST_SAMPLED: usize = 2000;

pub struct Model {
    pub skeleton: Skeleton,
    pub clips: Vec<Arc<Clip>>,
    pub body: Body,
    /// What its file says is up.
    pub up: Vec3,
    /// The joints that its file states, if it says that it is a humanoid.
    pub joints: BoneMap,
    /// What it has that is not shown.
    pub remarks: Vec<String>,
}

pub enum Body {
    Skinned(Skinned),
    Pieces(Vec<Piece>),
}

pub struct Skinned {
    pub skin: Arc<Skin>,
    /// For each joint that the vertices name.
    pub bindings: Vec<Binding>,
    pub parts: Vec<Part>,
    /// For each material that its surfaces name.
    pub paints: Vec<Paint>,
}

/// A material as its file has it. Where that names a texture which cannot be had, it has its plain colour.
#[derive(Clone, Default)]
pub struct Paint {
    pub name: String,
    pub material: Material,
    pub lacks: Vec<Lack>,
}

impl Paint {
    /// Puts a texture in place of its plain colour, and of its vertices', which are then mostly masks for a shader.
    pub fn replace(&mut self, slot: Slot, texture: Arc<Texture>) {
        let material = &mut self.material;
        material.textures[slot as usize] = Some(texture);
        match slot {
            Slot::Color => {
                (material.color, material.uses_vertex_colors) = (Vec3::ONE.extend(material.color.w), false)
            }
            Slot::Emission => material.emission = Vec3::ONE,
            Slot::Normal => {}
        }
        self.lacks.retain(|lack| lack.slot != slot);
    }
}

#[derive(Clone)]
pub struct Lack {
    pub slot: Slot,
    /// The texture's name.
    pub file: String,
    pub remark: String,
}

#[derive(Clone, Copy)]
pub struct Binding {
    pub bone: BoneId,
    /// From the vertices' space to the bone's.
    pub to_bone: Affine3A,
}

pub struct Part {
    pub name: String,
    /// What it hangs from.
    pub bone: BoneId,
    pub vertices: Range<usize>,
    /// Its file does not hide it.
    pub is_visible: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let each = points.into_iter().map(|point| Self { min: point, max: point });
        each.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    pub fn centre(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }
}

impl Skinned {
    pub fn joints(&self, places: &PerBone<Affine3A>) -> Vec<Affine3A> {
        self.bindings.iter().map(|binding| places[binding.bone] * binding.to_bone).collect()
    }

    /// Enough of the part's vertices to measure it by.
    pub(super) fn sample(&self, part: &Part) -> impl Iterator<Item = &SkinVertex> + use<'_> {
        self.skin.vertices[part.vertices.clone()].iter().step_by(1 + part.vertices.len() / MOST_SAMPLED)
    }

    /// The bone that moves it most.
    pub(super) fn carrier(&self, vertex: &SkinVertex) -> BoneId {
        let strongest = vertex.influences().max_by(|a, b| a.1.total_cmp(&b.1));
        self.bindings[strongest.map_or(0, |(joint, _)| joint)].bone
    }
}

impl Model {
    pub fn new(skeleton: Skeleton, body: Body) -> Self {
        Self { skeleton, clips: Vec::new(), body, up: Vec3::Y, joints: BoneMap::new(), remarks: Vec::new() }
    }

    /// What it holds, if its file is a picture.
    pub fn texture(&self) -> Option<&Arc<Texture>> {
        self.paints().first().filter(|_| self.skeleton.ids().len() == 0)?.material.texture(Slot::Color)
    }

    pub fn skinned(&self) -> Option<&Skinned> {
        if let Body::Skinned(skinned) = &self.body { Some(skinned) } else { None }
    }

    pub fn parts(&self) -> &[Part] {
        self.skinned().map_or(&[], |skinned| &skinned.parts)
    }

    pub fn paints(&self) -> &[Paint] {
        self.skinned().map_or(&[], |skinned| &skinned.paints)
    }

    /// Enough of its vertices to measure it by, each with the bone that moves it most.
    pub(super) fn points_at_rest(&self) -> Vec<(BoneId, Vec3)> {
        let Some(skinned) = self.skinned() else { return Vec::new() };
        let joints = skinned.joints(&self.skeleton.places(&self.skeleton.rest(), Affine3A::IDENTITY));
        let vertices = skinned.parts.iter().flat_map(|part| skinned.sample(part));
        vertices.map(|vertex| (skinned.carrier(vertex), vertex.posed(&joints))).collect()
    }

    /// Of every vertex. `None` for a file of clips alone.
    pub fn bounds(&self, pose: &Pose) -> Option<Bounds> {
        let skinned = self.skinned()?;
        let joints = skinned.joints(&self.skeleton.places(pose, Affine3A::IDENTITY));
        Bounds::of(skinned.skin.vertices.iter().map(|vertex| vertex.posed(&joints)))
    }

    /// For each of the other's bones, the one here that has its name.
    pub(super) fn matches(&self, other: &Self) -> BTreeMap<BoneId, BoneId> {
        let name = |model: &Self, bone: BoneId| bare_name(&model.skeleton[bone].name).to_owned();
        let own: BTreeMap<_, _> = self.skeleton.ids().rev().map(|bone| (name(self, bone), bone)).collect();
        other.skeleton.ids().filter_map(|bone| Some((bone, *own.get(&name(other, bone))?))).collect()
    }

    /// Whether most of what the other's clips move is here too.
    pub fn has_the_bones_of(&self, other: &Self) -> bool {
        let matches = self.matches(other);
        let moved = || other.clips.iter().flat_map(|clip| clip.channels());
        2 * moved().filter(|channel| matches.contains_key(&channel.bone)).count() > moved().count()
    }

    /// The other's clips, with their keys on the bones here that have the same names.
    pub(super) fn clips_by_name(&self, other: &Self) -> Vec<Arc<Clip>> {
        let matches = self.matches(other);
        // One file may be in metres, and the other in centimetres.
        let length = |model: &Self, bone: BoneId| model.skeleton[bone].rest.translation.length();
        let ratios = matches.iter().map(|(&theirs, &own)| length(self, own) / length(other, theirs));
        let mut ratios: Vec<_> = ratios.filter(|ratio| ratio.is_normal()).collect();
        ratios.sort_by(f32::total_cmp);
        let unit = ratios.get(ratios.len() / 2).copied().unwrap_or(1.0);
        let moved = |channel: &Channel| {
            let curve = match &channel.curve {
                Curve::Translation(keys) if unit != 1.0 => Curve::Translation(keys.scaled(unit)),
                curve => curve.clone(),
            };
            Some(Channel { bone: *matches.get(&channel.bone)?, curve })
        };
        let borrowed = |clip: &Arc<Clip>| {
            let channels: Vec<_> = clip.channels().iter().filter_map(moved).collect();
            (!channels.is_empty())
                .then(|| Arc::new(Clip::new(clip.name.clone(), clip.length, clip.frame, || channels)))
        };
        other.clips.iter().filter_map(borrowed).collect()
    }
}
