//! FBX, binary or text. ufbx checks the file, and bakes its curves and pivots into plain keys.

mod materials;
mod meshes;

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Affine3A, DAffine3, DQuat, DVec3, Quat, Vec3};
use timewright_figures::{BoneId, Channel, Curve, Interpolation, Keys, Transform};
use timewright_sim::time::Flicks;
use ufbx::{AllocatorOpts, CoordinateAxis, ErrorType};

use super::Cause;
use super::beside::Beside;
use super::draft::Draft;

/// Its arrays are packed, and a small file can claim any size.
const MOST_MEMORY: usize = 2 << 30;
const MOST_KEYS: usize = 50_000_000;

fn bounded() -> AllocatorOpts {
    AllocatorOpts { memory_limit: MOST_MEMORY, ..Default::default() }
}

fn cause(error: &ufbx::Error) -> Cause {
    match error.type_ {
        ErrorType::UnrecognizedFileFormat => "it is not an FBX file".into(),
        ErrorType::MemoryLimit | ErrorType::OutOfMemory => {
            format!("unpacked, it is past the limit of {} MB", MOST_MEMORY >> 20)
        }
        _ => format!("it is cut short or damaged: {}", error.description),
    }
}

fn vector(own: ufbx::Vec3) -> Vec3 {
    DVec3::new(own.x, own.y, own.z).as_vec3()
}

fn turn(own: ufbx::Quat) -> Quat {
    DQuat::from_xyzw(own.x, own.y, own.z, own.w).as_quat()
}

fn affine(m: &ufbx::Matrix) -> Affine3A {
    let columns = [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    DAffine3::from_cols_array(&columns).as_affine3a()
}

/// By their nodes' places in the scene.
struct Bones(Vec<Option<BoneId>>);

impl Bones {
    fn of(&self, node: &ufbx::Node) -> Option<BoneId> {
        self.0[node.element.typed_id as usize]
    }
}

pub(super) fn read(bytes: &[u8], beside: &mut Beside<'_>, draft: &mut Draft<'_>) -> Result<(), Cause> {
    let options = ufbx::LoadOpts {
        temp_allocator: bounded(),
        result_allocator: bounded(),
        file_format: ufbx::FileFormat::Fbx,
        generate_missing_normals: true,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(|error| cause(&error))?;
    draft.up = match scene.settings.axes.up {
        CoordinateAxis::PositiveX => Vec3::X,
        CoordinateAxis::PositiveZ => Vec3::Z,
        _ => Vec3::Y,
    };
    let joints: BTreeSet<_> =
        scene.skin_clusters.iter().filter_map(|own| Some(own.bone_node.as_ref()?.element.typed_id)).collect();
    let worn = || scene.nodes.iter().filter_map(|node| node.mesh.as_ref());
    let pieces = worn().count() + scene.texture_files.len() + scene.anim_stacks.len();
    draft.expect(joints.len(), worn().map(|mesh| mesh.num_triangles).sum(), pieces)?;
    let mut bones = Bones(vec![None; scene.nodes.len()]);
    // They come sorted by depth, so a parent is there before its children.
    for node in &scene.nodes {
        let own = node.local_transform;
        let rest = Transform {
            translation: vector(own.translation),
            rotation: turn(own.rotation),
            scale: vector(own.scale),
        };
        let parent = node.parent.as_ref().and_then(|parent| bones.of(parent));
        bones.0[node.element.typed_id as usize] = Some(draft.add_bone(&node.element.name, parent, rest)?);
    }
    let used = scene.nodes.iter().flat_map(|node| meshes::parts_of(node).map(|(_, material)| material));
    let palette = materials::palette(used, beside, draft)?;
    for node in &scene.nodes {
        meshes::add_part(node, &bones, &palette, draft)?;
    }
    add_clips(&scene, &bones, draft)
}

fn add_clips(scene: &ufbx::Scene, bones: &Bones, draft: &mut Draft<'_>) -> Result<(), Cause> {
    let rate =
        Some(scene.settings.frames_per_second).filter(|rate| (1.0..=1000.0).contains(rate)).unwrap_or(30.0);
    let mut keys_left = MOST_KEYS;
    for stack in &scene.anim_stacks {
        let strayed = keys_outside(stack);
        let since = strayed.map_or(0.0, |[first, _]| first);
        let options = ufbx::BakeOpts {
            temp_allocator: bounded(),
            result_allocator: bounded(),
            trim_start_time: strayed.is_none(),
            resample_rate: rate.max(30.0),
            ..Default::default()
        };
        let baked = ufbx::bake_anim(scene, &stack.anim, options).map_err(|error| cause(&error))?;
        let mut channels = Vec::new();
        for node in &baked.nodes {
            let count = node.translation_keys.len() + node.rotation_keys.len() + node.scale_keys.len();
            keys_left =
                keys_left.checked_sub(count).ok_or("its clips are past the limit of 50 million keys")?;
            let vectors = |own: &[ufbx::BakedVec3]| {
                keys(own.iter().map(|key| (key.time - since, vector(key.value))), |own| own.is_finite())
            };
            let turns =
                keys(node.rotation_keys.iter().map(|key| (key.time - since, turn(key.value))), |own| {
                    own.is_finite()
                });
            let curves = [
                vectors(&node.translation_keys).map(Curve::Translation),
                turns.map(Curve::Rotation),
                vectors(&node.scale_keys).map(Curve::Scale),
            ];
            let bone = bones.0[node.typed_id as usize];
            channels
                .extend(curves.into_iter().filter_map(|curve| Some(Channel { bone: bone?, curve: curve? })));
        }
        if !channels.is_empty() {
            let seconds = if let Some([first, last]) = strayed {
                last - first
            } else if baked.playback_duration > 0.0 {
                baked.playback_duration
            } else {
                baked.key_time_max.max(0.0)
            };
            draft.add_clip(&stack.element.name, seconds, Flicks::from_seconds(rate.recip()), channels)?;
        }
    }
    Ok(())
}

/// The times of its first and last key, if the range that it states has none of what lies between them.
fn keys_outside(stack: &ufbx::AnimStack) -> Option<[f64; 2]> {
    let values = stack.layers.iter().flat_map(|layer| &layer.anim_values);
    let curves = values.flat_map(|value| value.curves.iter().flatten());
    let moving = curves.filter(|curve| curve.keyframes.windows(2).any(|pair| pair[0].value != pair[1].value));
    let spans =
        moving.filter_map(|curve| Some([curve.keyframes.first()?.time, curve.keyframes.last()?.time]));
    let [first, last] = spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
    (first >= stack.time_end || last <= stack.time_begin).then_some([first, last])
}

fn keys<T>(baked: impl Iterator<Item = (f64, T)>, is_finite: fn(T) -> bool) -> Option<Keys<T>>
where
    T: Copy + std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>,
{
    let sound =
        baked.map(|(time, value)| (time as f32, value)).filter(|key| key.0.is_finite() && is_finite(key.1));
    let (times, values): (Vec<_>, Vec<_>) = sound.unzip();
    Keys::new(Arc::from(times), Arc::from(values), Interpolation::Linear)
}
