//! A model as an importer builds it up, within the limits. Nothing here is particular to a format.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec4};
use timewright_base::progress::Progress;
use timewright_base::words;
use timewright_figures::{
    Binding, Body, BoneId, BoneMap, Bounds, Channel, Clip, Model, Paint, Part, Skeleton, Skinned, Transform,
    bare_name,
};
use timewright_render::{Skin, SkinVertex, Surface};
use timewright_sim::time::Flicks;

use super::{Cause, detail};

const MOST_JOINTS: usize = 1024;
const MOST_TRIANGLES: usize = 2_000_000;
const MOST_NODES: usize = 8192;
const MOST_BINDINGS: usize = 2 * MOST_NODES;
const MOST_REMARKS: usize = 12;
/// What exporters call a clip that has no name of its own.
const NAMELESS: [&str; 7] = ["", "mixamo.com", "Take 001", "Layer0", "Animation", "Scene", "Unreal Take"];

/// The triangles of one part that share a material.
pub(super) struct Patch {
    pub paint: usize,
    /// Places in [`Draft::vertices`].
    pub indices: Vec<u32>,
}

pub(super) struct Draft<'a> {
    /// The file's name, without its extension.
    pub title: String,
    pub up: Vec3,
    pub joints: BoneMap,
    /// A part's lie side by side.
    pub vertices: Vec<SkinVertex>,
    /// See [`detail::DENSE`].
    pub is_dense: bool,
    paints: Vec<Paint>,
    progress: &'a Progress,
    skeleton: Skeleton,
    bindings: Vec<Binding>,
    known_bindings: HashMap<(BoneId, [u32; 12]), u16>,
    parts: Vec<(Part, Vec<Patch>)>,
    clips: Vec<Clip>,
    remarks: Vec<String>,
}

impl<'a> Draft<'a> {
    pub fn new(title: &str, progress: &'a Progress) -> Self {
        Self {
            title: title.into(),
            up: Vec3::Y,
            joints: BoneMap::new(),
            vertices: Vec::new(),
            is_dense: false,
            paints: Vec::new(),
            progress,
            skeleton: Skeleton::default(),
            bindings: Vec::new(),
            known_bindings: HashMap::new(),
            parts: Vec::new(),
            clips: Vec::new(),
            remarks: Vec::new(),
        }
    }

    /// Checks the limits, before any of the work is done. `pieces` counts the textures, meshes and clips.
    pub fn expect(&mut self, joints: usize, triangles: usize, pieces: usize) -> Result<(), Cause> {
        if joints > MOST_JOINTS {
            return Err(format!("it has {joints} joints, past the limit of {MOST_JOINTS}"));
        } else if triangles > MOST_TRIANGLES {
            return Err(format!("it has {triangles} triangles, past the limit of 2 million"));
        }
        self.is_dense = triangles > detail::DENSE;
        self.progress.reach(0, pieces as u32).map_err(|failure| failure.to_string())
    }

    pub fn progress_on(&self) -> Result<(), Cause> {
        let (done, total) = self.progress.steps();
        self.progress.reach((done + 1).min(total), total).map_err(|failure| failure.to_string())
    }

    pub fn remark(&mut self, remark: impl Into<String>) {
        let remark = remark.into();
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    pub fn add_bone(
        &mut self,
        name: &str,
        parent: Option<BoneId>,
        mut rest: Transform,
    ) -> Result<BoneId, Cause> {
        let count = self.skeleton.ids().len();
        if count >= MOST_NODES {
            return Err(format!(
                "it is past the limit of {MOST_NODES} nodes, of which {MOST_JOINTS} may be joints"
            ));
        }
        rest.rotation = Vec4::from(rest.rotation).try_normalize().map(Quat::from_vec4).unwrap_or_default();
        if !rest.affine().is_finite() {
            return Err(format!("it is damaged: the node {name} is at no real place"));
        }
        let name =
            Some(name.trim()).filter(|name| !name.is_empty()).map_or(format!("Node {count}"), Into::into);
        Ok(self.skeleton.add(name, parent, rest))
    }

    /// The joint's number, for a vertex.
    pub fn bind(&mut self, bone: BoneId, to_bone: Affine3A) -> Result<u16, Cause> {
        if !to_bone.is_finite() {
            return Err(format!(
                "it is damaged: the joint {} has no real bind pose",
                self.skeleton[bone].name
            ));
        } else if self.bindings.len() >= MOST_BINDINGS {
            return Err(format!(
                "its meshes together are past the limit of {MOST_BINDINGS} bindings to joints"
            ));
        }
        Ok(*self.known_bindings.entry((bone, to_bone.to_cols_array().map(f32::to_bits))).or_insert_with(
            || {
                self.bindings.push(Binding { bone, to_bone });
                self.bindings.len() as u16 - 1
            },
        ))
    }

    /// The four strongest, with weights that add up to 1. With none, the vertex goes with `otherwise`.
    pub fn strongest(&mut self, influences: &mut Vec<(u16, f32)>, otherwise: u16) -> ([u16; 4], Vec4) {
        const FELT: f32 = 0.05;
        influences.retain(|(_, weight)| *weight > 0.0);
        influences.sort_by(|a, b| b.1.total_cmp(&a.1));
        if influences.get(4).is_some_and(|(_, weight)| *weight > FELT) {
            self.remark("some vertices follow more than four joints, and keep their four strongest");
        }
        let first = influences.first().copied().unwrap_or((otherwise, 1.0));
        let kept: [_; 4] = std::array::from_fn(|index| match index {
            0 => first,
            _ => influences.get(index).copied().unwrap_or((first.0, 0.0)),
        });
        let weights = Vec4::from(kept.map(|(_, weight)| weight));
        (kept.map(|(joint, _)| joint), weights / weights.element_sum())
    }

    /// Its number, for a patch.
    pub fn add_paint(&mut self, paint: Paint) -> usize {
        self.paints.push(Paint { name: paint.name.trim().into(), ..paint });
        self.paints.len() - 1
    }

    /// It has the vertices that were added since the last.
    pub fn add_part(&mut self, name: &str, bone: BoneId, is_visible: bool, mut patches: Vec<Patch>) {
        patches.retain(|patch| !patch.indices.is_empty());
        if !patches.is_empty() {
            let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(&self.skeleton[bone].name);
            let vertices = self.parts.last().map_or(0, |(last, _)| last.vertices.end)..self.vertices.len();
            self.parts.push((Part { name: name.into(), bone, vertices, is_visible }, patches));
        }
    }

    pub fn add_clip(
        &mut self,
        name: &str,
        seconds: f64,
        frame: Flicks,
        channels: Vec<Channel>,
    ) -> Result<(), Cause> {
        if !(0.0..Flicks::LIMIT.seconds()).contains(&seconds) {
            return Err(format!("it is damaged: the clip {name} lasts {seconds} s"));
        }
        self.clips.push(Clip::new(name.trim().into(), Flicks::from_seconds(seconds), frame, || channels));
        self.progress_on()
    }

    pub fn finish(mut self) -> Result<Model, Cause> {
        if self.parts.is_empty() && self.clips.is_empty() {
            let why: String = self.remarks.iter().map(|remark| format!("; {remark}")).collect();
            return Err(format!("it has no triangles to show, and no clips{why}"));
        }
        // Mixamo and others write one clip to a file, and leave the naming to the file.
        let named = self.clips.iter().filter(|clip| !NAMELESS.contains(&bare_name(&clip.name))).count();
        if let Some(clip) =
            self.clips.iter_mut().max_by_key(|clip| clip.channels().len()).filter(|_| named == 0)
        {
            clip.name = self.title.rsplit('@').next().unwrap_or_default().trim().into();
        }
        make_distinct(self.clips.iter_mut().map(|clip| &mut clip.name), "Clip");
        make_distinct(self.parts.iter_mut().map(|(part, _)| &mut part.name), "Part");
        make_distinct(self.paints.iter_mut().map(|paint| &mut paint.name), "Material");
        let skinned = self.assemble()?;
        Ok(Model {
            skeleton: self.skeleton,
            clips: self.clips.into_iter().map(Arc::new).collect(),
            body: Body::Skinned(skinned),
            up: self.up,
            joints: self.joints,
            remarks: words::at_most(MOST_REMARKS, self.remarks),
        })
    }

    fn assemble(&mut self) -> Result<Skinned, Cause> {
        let places = self.skeleton.places(&self.skeleton.rest(), Affine3A::IDENTITY);
        let at_rest: Vec<_> = self.bindings.iter().map(|own| places[own.bone] * own.to_bone).collect();
        let pivots: Vec<_> =
            self.bindings.iter().map(|own| Vec3::from(places[own.bone].translation)).collect();
        let size = Bounds::of(self.vertices.iter().map(|vertex| vertex.posed(&at_rest)));
        let size = size.map_or(1.0, |bounds| bounds.size().max_element());
        if !size.is_finite() {
            return Err("it is damaged: some of its vertices are at no real place".into());
        }
        let mut skin = Skin { vertices: std::mem::take(&mut self.vertices), ..Skin::default() };
        skin.vertices.shrink_to_fit();
        let (parts, patches): (Vec<_>, Vec<_>) = std::mem::take(&mut self.parts).into_iter().unzip();
        let of_part = |(part, own): (usize, Vec<Patch>)| own.into_iter().map(move |patch| (part, patch));
        let mut patches: Vec<_> = patches.into_iter().enumerate().flat_map(of_part).collect();
        // So that the parts of one material lie side by side at each level, and are drawn in one call.
        patches.sort_by_key(|(_, patch)| patch.paint);
        for (part, patch) in &mut patches {
            let first = &skin.vertices[patch.indices[0] as usize];
            // A mirror turns triangles inside out.
            if at_rest[first.influences().next().map_or(0, |(joint, _)| joint)].matrix3.determinant() < 0.0 {
                patch.indices.chunks_exact_mut(3).for_each(|corners| corners.swap(1, 2));
            }
            skin.surfaces.push(Surface { part: *part, material: patch.paint, ..Surface::default() });
        }
        let shape = detail::Shape {
            vertices: &skin.vertices,
            joints: &at_rest,
            pivots: &pivots,
            size,
            is_dense: self.is_dense,
        };
        let mut levels =
            shape.levels(patches.iter_mut().map(|(_, patch)| &mut patch.indices[..]), self.progress);
        for level in 0..Skin::ERRORS.len() {
            for (surface, indices) in skin.surfaces.iter_mut().zip(&mut levels) {
                let start = skin.indices.len() as u32;
                skin.indices.extend(std::mem::take(&mut indices[level]));
                surface.levels[level] = start..skin.indices.len() as u32;
            }
        }
        Ok(Skinned {
            skin: Arc::new(skin),
            bindings: std::mem::take(&mut self.bindings),
            parts,
            paints: std::mem::take(&mut self.paints),
        })
    }
}

/// A tuning tells them apart by name alone.
fn make_distinct<'a>(names: impl Iterator<Item = &'a mut String>, noun: &str) {
    let mut taken = BTreeSet::new();
    for (index, name) in names.enumerate() {
        if name.is_empty() {
            *name = format!("{noun} {}", index + 1);
        }
        while !taken.insert(name.clone()) {
            *name = format!("{name} {}", index + 1);
        }
    }
}
