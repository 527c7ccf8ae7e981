//! glTF 2, as `.gltf`, `.glb` or VRM. The library gives its structure; every index in that is checked here.

mod clips;
mod data;
mod draco;
mod materials;
mod meshes;
#[cfg(feature = "meshopt")]
mod packing;
mod vrm;

use std::collections::{BTreeMap, BTreeSet};

use glam::{Mat4, Quat, Vec3};
use gltf::json::{Index, Node, Root};
use serde_json::Value;
use timewright_figures::{BoneId, Transform};

use self::data::Data;
use super::Cause;
use super::beside::Beside;
use super::draft::Draft;

/// Extensions that a file may insist on, and that are read.
const UNDERSTOOD: [&str; 7] = [
    "KHR_materials_emissive_strength",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "EXT_texture_webp",
    draco::EXTENSION,
];
const PACKINGS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
const GLB_HEADER_BYTES: u32 = 12;

/// By their nodes' places in the file.
type Bones = BTreeMap<usize, BoneId>;

fn damaged(cause: impl std::fmt::Display) -> Cause {
    format!("it is cut short or damaged: {cause}")
}

fn item<'a, T>(list: &'a [T], index: Index<T>, noun: &str) -> Result<&'a T, Cause> {
    list.get(index.value()).ok_or_else(|| damaged(format!("it has no {noun} {}", index.value())))
}

pub(super) fn read(bytes: &[u8], beside: &mut Beside<'_>, draft: &mut Draft<'_>) -> Result<(), Cause> {
    let glb = match bytes.strip_prefix(b"glTF") {
        // The library takes the header's size from the length without looking.
        Some(&[_, _, _, _, a, b, c, d, ..]) if u32::from_le_bytes([a, b, c, d]) >= GLB_HEADER_BYTES => {
            Some(gltf::Glb::from_slice(bytes).map_err(damaged)?)
        }
        Some(_) => return Err(damaged("its header is not whole")),
        None => None,
    };
    let root = parse(glb.as_ref().map_or(bytes, |glb| &glb.json), draft)?;
    let nodes = add_bones(&root, draft)?;
    draft.joints = vrm::joints(&root, &nodes);
    let worn = || nodes.keys().filter_map(|&node| root.meshes.get(root.nodes[node].mesh?.value()));
    let joints: BTreeSet<_> = root.skins.iter().flat_map(|skin| &skin.joints).map(Index::value).collect();
    let triangles = worn().flat_map(|mesh| &mesh.primitives).map(|own| meshes::triangles_in(&root, own));
    let pieces = worn().count() + root.images.len() + root.animations.len();
    draft.expect(joints.len(), triangles.fold(0, usize::saturating_add), pieces)?;
    let data = Data::new(&root, glb.as_ref().and_then(|glb| glb.bin.as_deref()), beside)?;
    let shown = shown_nodes(&root, &nodes);
    let drawn = shown.iter().filter_map(|&node| root.meshes.get(root.nodes[node].mesh?.value()));
    let drawn = drawn.flat_map(|mesh| &mesh.primitives).filter(|own| meshes::triangles_in(&root, own) > 0);
    let palette = materials::palette(drawn.map(|own| own.material).collect(), &data, beside, draft)?;
    for node in shown {
        meshes::add_part(&root.nodes[node], nodes[&node], &nodes, &data, &palette, draft)?;
    }
    clips::add_all(&data, &nodes, draft)?;
    data.used_files().iter().for_each(|file| beside.mark_used(file));
    Ok(())
}

fn parse(json: &[u8], draft: &mut Draft<'_>) -> Result<Root, Cause> {
    let text = encoding_rs::UTF_8.decode(json).0;
    let mut tree: Value = serde_json::from_str(text.trim_end_matches('\0'))
        .map_err(|cause| format!("it is not glTF, or it is cut short or damaged: {cause}"))?;
    match tree["asset"]["version"].as_str() {
        Some(version) if version.starts_with('2') => {}
        Some(version) => return Err(format!("it is glTF {version}: export it as glTF 2")),
        None => return Err("it is not glTF: it has no version".into()),
    }
    remove_extras(&mut tree);
    // The library insists on two things that the format leaves optional.
    for scene in list(&mut tree, "scenes").into_iter().flatten().filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for channels in
        list(&mut tree, "animations").into_iter().flatten().filter_map(|clip| list(clip, "channels"))
    {
        if channels.extract_if(.., |channel| channel["target"]["node"].is_null()).count() > 0 {
            draft.remark("its clips of materials, lights and cameras are not played");
        }
    }
    let root: Root = serde_json::from_value(tree).map_err(damaged)?;
    for extension in &root.extensions_required {
        if !UNDERSTOOD.contains(&extension.as_str()) && !PACKINGS.contains(&extension.as_str()) {
            draft.remark(format!("what it has in {extension} is not shown"));
        }
    }
    Ok(root)
}

/// The format lets `extras` be any value, and the library takes only a table. Nothing here reads them.
fn remove_extras(tree: &mut Value) {
    match tree {
        Value::Object(table) => {
            table.remove("extras");
            table.values_mut().for_each(remove_extras);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_extras),
        _ => {}
    }
}

fn list<'a>(table: &'a mut Value, key: &str) -> Option<&'a mut Vec<Value>> {
    table.get_mut(key)?.as_array_mut()
}

/// Every node, parents first.
fn add_bones(root: &Root, draft: &mut Draft<'_>) -> Result<Bones, Cause> {
    let children = |node: &Node| node.children.clone().unwrap_or_default();
    let owned: BTreeSet<_> = root.nodes.iter().flat_map(children).map(|child| child.value()).collect();
    let tops = (0..root.nodes.len()).filter(|node| !owned.contains(node));
    let mut waiting: Vec<_> = tops.rev().map(|node| (Index::new(node as u32), None)).collect();
    let mut bones = Bones::new();
    while let Some((index, parent)) = waiting.pop() {
        let node = item(&root.nodes, index, "node")?;
        let bone = draft.add_bone(node.name.as_deref().unwrap_or_default(), parent, rest_of(node))?;
        if bones.insert(index.value(), bone).is_some() {
            return Err(damaged(format!("node {} has two parents", index.value())));
        }
        waiting.extend(children(node).into_iter().rev().map(|child| (child, Some(bone))));
    }
    if bones.len() < root.nodes.len() {
        return Err(damaged("one of its nodes is its own ancestor"));
    }
    Ok(bones)
}

/// Those of its scene, or all if it has none, in the skeleton's order. [`add_bones`] has checked the tree.
fn shown_nodes(root: &Root, bones: &Bones) -> Vec<usize> {
    let mut shown: Vec<_> = match root.scenes.get(root.scene.map_or(0, |scene| scene.value())) {
        None => bones.keys().copied().collect(),
        Some(scene) => {
            let mut waiting = scene.nodes.clone();
            let mut seen = BTreeSet::new();
            while let Some(index) = waiting.pop() {
                if let Some(node) = root.nodes.get(index.value()).filter(|_| seen.insert(index.value())) {
                    waiting.extend(node.children.iter().flatten());
                }
            }
            seen.into_iter().collect()
        }
    };
    shown.sort_by_key(|node| bones[node]);
    shown
}

fn rest_of(node: &Node) -> Transform {
    match node.matrix {
        Some(matrix) => {
            let (scale, rotation, translation) =
                Mat4::from_cols_array(&matrix).to_scale_rotation_translation();
            Transform { translation, rotation, scale }
        }
        None => Transform {
            translation: node.translation.unwrap_or_default().into(),
            rotation: Quat::from_array(node.rotation.unwrap_or_default().0),
            scale: node.scale.map_or(Vec3::ONE, Into::into),
        },
    }
}
