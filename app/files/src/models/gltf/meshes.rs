use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Node, Root};
use timewright_figures::BoneId;
use timewright_render::SkinVertex;

use super::data::{Data, Table};
use super::draco::Unpacked;
use super::materials::{Painting, Palette};
use super::{Bones, damaged, item};
use crate::models::Cause;
use crate::models::draft::{Draft, Patch};

pub fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

pub fn triangles_in(root: &Root, primitive: &Primitive) -> usize {
    let corners = primitive.indices.or(attribute(primitive, Semantic::Positions));
    let corners =
        corners.and_then(|index| root.accessors.get(index.value())).map_or(0, |own| own.count.0 as usize);
    match primitive.mode {
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    }
}

/// What a part's vertices follow.
struct Joints {
    /// For each of its skin's joints.
    skin: Vec<u16>,
    /// For a vertex that has no weights.
    own: u16,
}

pub fn add_part(
    node: &Node,
    bone: BoneId,
    bones: &Bones,
    data: &Data<'_>,
    palette: &Palette,
    draft: &mut Draft<'_>,
) -> Result<(), Cause> {
    let Some(mesh) = node.mesh.map(|mesh| item(&data.root.meshes, mesh, "mesh")).transpose()? else {
        return Ok(());
    };
    let joints =
        Joints { skin: bind_skin(node, bones, data, draft)?, own: draft.bind(bone, Affine3A::IDENTITY)? };
    let mut patches = Vec::new();
    for primitive in &mesh.primitives {
        if primitive.targets.as_ref().is_some_and(|targets| !targets.is_empty()) {
            draft.remark("its morph targets (shape keys) are not shown");
        }
        if triangles_in(data.root, primitive) == 0 {
            draft.remark("its points and lines are not shown");
        } else {
            patches.push(patch(primitive, &palette[&primitive.material], &joints, data, draft)?);
        }
    }
    draft.add_part(node.name.as_ref().or(mesh.name.as_ref()).map_or("", String::as_str), bone, true, patches);
    draft.progress_on()
}

fn bind_skin(node: &Node, bones: &Bones, data: &Data<'_>, draft: &mut Draft<'_>) -> Result<Vec<u16>, Cause> {
    let Some(index) = node.skin else { return Ok(Vec::new()) };
    let skin = item(&data.root.skins, index, "skin")?;
    let matrices = skin.inverse_bind_matrices.map(|matrices| data.floats(matrices, &[16])).transpose()?;
    if matrices.as_ref().is_some_and(|matrices| matrices.rows().len() < skin.joints.len()) {
        return Err(damaged("a skin has fewer bind poses than joints"));
    }
    let bind = |(index, joint): (usize, &Index<Node>)| {
        let bone =
            bones.get(&joint.value()).ok_or_else(|| damaged(format!("it has no node {}", joint.value())))?;
        let to_bone = matrices.as_ref().map_or(Mat4::IDENTITY, |all| Mat4::from_cols_slice(all.row(index)));
        draft.bind(*bone, Affine3A::from_mat4(to_bone))
    };
    skin.joints.iter().enumerate().map(bind).collect()
}

fn patch(
    primitive: &Primitive,
    paint: &Painting,
    joints: &Joints,
    data: &Data<'_>,
    draft: &mut Draft<'_>,
) -> Result<Patch, Cause> {
    let unpacked = Unpacked::of(primitive, data)?;
    let table = |semantic: Semantic, widths: &[usize]| {
        let packed = unpacked.as_ref().map(|own| own.floats((primitive, &semantic), widths, data));
        let read = if semantic == Semantic::Positions { Data::floats } else { Data::floats_or_zeros };
        let plain = || attribute(primitive, semantic).map(|index| read(data, index, widths));
        packed.and_then(Result::transpose).or_else(plain).transpose()
    };
    let positions = table(Semantic::Positions, &[3])?.ok_or_else(|| damaged("a mesh has no positions"))?;
    let count = positions.rows().len();
    let optional =
        |semantic, widths: &[usize]| table(semantic, widths)?.map(|own| of_length(own, count)).transpose();
    let normals = optional(Semantic::Normals, &[3])?;
    let uvs = optional(Semantic::TexCoords(paint.uv_set), &[2])?;
    let colors = optional(Semantic::Colors(0), &[3, 4])?;
    let mut sets = Vec::new();
    for set in (0..).take_while(|_| !joints.skin.is_empty()) {
        let Some(weights) = optional(Semantic::Weights(set), &[4])? else { break };
        let Some(own) = optional(Semantic::Joints(set), &[4])? else { break };
        sets.push((own, weights));
    }
    let corners = corners(primitive, unpacked, count, data)?;
    let position = |index: u32| Vec3::from_slice(positions.row(index as usize));
    let normals = normals.or_else(|| draft.is_dense.then(|| smooth_normals(&positions, &corners)));
    let mut influences = Vec::new();
    let mut add_vertex = |index: u32, normal: Vec3| -> Result<_, Cause> {
        let row = index as usize;
        influences.clear();
        for (joint, weight) in
            sets.iter().flat_map(|(own, weights)| own.row(row).iter().zip(weights.row(row)))
        {
            if *weight > 0.0 {
                let joint = joints
                    .skin
                    .get(*joint as usize)
                    .ok_or_else(|| damaged(format!("a skin has no joint {joint}")))?;
                influences.push((*joint, *weight));
            }
        }
        let uv = paint
            .uv_transform
            .transform_point2(uvs.as_ref().map_or(Vec2::ZERO, |own| Vec2::from_slice(own.row(row))));
        let color = colors.as_ref().map_or(Vec4::ONE, |own| Vec3::from_slice(own.row(row)).extend(1.0));
        let follows = draft.strongest(&mut influences, joints.own);
        draft.vertices.push(SkinVertex::new(
            position(index),
            normal.normalize_or(Vec3::Y),
            uv,
            color,
            follows,
        ));
        Ok(draft.vertices.len() as u32 - 1)
    };
    let mut patch = Patch { paint: paint.paint, indices: Vec::new() };
    // Meshes may share one list of vertices, and those that this one does not use must not count in its bounds.
    let mut places = vec![None; count];
    for triangle in corners.as_chunks::<3>().0 {
        for &index in triangle {
            let normal = normals.as_ref().map(|normals| Vec3::from_slice(normals.row(index as usize)));
            let place = match places[index as usize].filter(|_| normal.is_some()) {
                Some(place) => place,
                None => {
                    let [a, b, c] = triangle.map(position);
                    *places[index as usize]
                        .insert(add_vertex(index, normal.unwrap_or_else(|| (b - a).cross(c - a)))?)
                }
            };
            patch.indices.push(place);
        }
    }
    Ok(patch)
}

/// glTF asks for flat ones, which would take six times the vertices.
fn smooth_normals(positions: &Table<f32>, corners: &[u32]) -> Table<f32> {
    let mut sums = vec![Vec3::ZERO; positions.rows().len()];
    for triangle in corners.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| Vec3::from_slice(positions.row(index as usize)));
        triangle.iter().for_each(|&index| sums[index as usize] += (b - a).cross(c - a));
    }
    Table { numbers: sums.into_iter().flat_map(|sum| sum.normalize_or_zero().to_array()).collect(), width: 3 }
}

fn of_length<T>(table: Table<T>, count: usize) -> Result<Table<T>, Cause> {
    Some(table)
        .filter(|table| table.rows().len() == count)
        .ok_or_else(|| damaged("a mesh's lists differ in length"))
}

/// Three for each triangle.
fn corners(
    primitive: &Primitive,
    unpacked: Option<Unpacked>,
    vertices: usize,
    data: &Data<'_>,
) -> Result<Vec<u32>, Cause> {
    let (listed, mode) = match (unpacked, primitive.indices) {
        (Some(unpacked), _) => (unpacked.indices(), Valid(Mode::Triangles)),
        (None, Some(indices)) => (data.integers(indices, &[1])?.numbers, primitive.mode),
        (None, None) => ((0..vertices as u32).collect(), primitive.mode),
    };
    if let Some(index) = listed.iter().find(|&&index| index as usize >= vertices) {
        return Err(damaged(format!("a mesh has no vertex {index}")));
    }
    let runs = listed.array_windows();
    Ok(match mode {
        Valid(Mode::TriangleStrip) => runs
            .enumerate()
            .flat_map(|(nth, &[a, b, c])| if nth % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        Valid(Mode::TriangleFan) => runs.flat_map(|&[_, b, c]| [b, c, listed[0]]).collect(),
        _ => listed,
    })
}
