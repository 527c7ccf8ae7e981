use glam::{DVec2, DVec3, Vec2, Vec3, Vec4};
use timewright_render::SkinVertex;

use super::materials::{Painting, Palette, id_of};
use super::{Bones, affine, vector};
use crate::models::Cause;
use crate::models::draft::{Draft, Patch};

/// Of the vertices at one point, only the latest are shared.
const MOST_COMPARED: usize = 16;

type Follows = ([u16; 4], Vec4);

pub fn parts_of(node: &ufbx::Node) -> impl Iterator<Item = (&ufbx::MeshPart, Option<&ufbx::Material>)> {
    let parts = node.mesh.iter().flat_map(|mesh| &mesh.material_parts).filter(|part| part.num_triangles > 0);
    parts.map(|part| (part, node.materials.get(part.index as usize).map(|material| &**material)))
}

pub fn add_part(
    node: &ufbx::Node,
    bones: &Bones,
    palette: &Palette,
    draft: &mut Draft<'_>,
) -> Result<(), Cause> {
    let (Some(mesh), Some(bone)) = (&node.mesh, bones.of(node)) else { return Ok(()) };
    if !mesh.blend_deformers.is_empty() {
        draft.remark("its blend shapes are not shown");
    }
    let own = draft.bind(bone, affine(&node.geometry_to_node))?;
    let follows = follows(mesh, own, bones, draft)?;
    let mut patches = Vec::new();
    for (part, material) in parts_of(node) {
        patches.push(patch(mesh, part, &palette[&id_of(material)], &follows, &mut draft.vertices)?);
    }
    draft.add_part(&node.element.name, bone, node.visible, patches);
    draft.progress_on()
}

/// For each of the mesh's points.
fn follows(mesh: &ufbx::Mesh, own: u16, bones: &Bones, draft: &mut Draft<'_>) -> Result<Vec<Follows>, Cause> {
    let Some(skin) = mesh.skin_deformers.first() else {
        return Ok(vec![([own; 4], Vec4::X); mesh.num_vertices]);
    };
    let bind = |cluster: &ufbx::Ref<ufbx::SkinCluster>| match cluster
        .bone_node
        .as_ref()
        .and_then(|node| bones.of(node))
    {
        Some(bone) => draft.bind(bone, affine(&cluster.geometry_to_bone)),
        None => Ok(own),
    };
    let joints = skin.clusters.iter().map(bind).collect::<Result<Vec<_>, _>>()?;
    let mut influences = Vec::new();
    let of_point = |point: usize| {
        let (first, count) =
            skin.vertices.get(point).map_or((0, 0), |own| (own.weight_begin, own.num_weights));
        let weights = skin.weights.iter().skip(first as usize).take(count as usize);
        influences.clear();
        influences
            .extend(weights.map(|own| (joints[own.cluster_index as usize], own.weight.min(1e6) as f32)));
        draft.strongest(&mut influences, own)
    };
    Ok((0..mesh.num_vertices).map(of_point).collect())
}

/// ufbx marks an index that it could not mend as out of range.
fn at<T: Copy>(values: &[T], indices: &[u32], corner: usize) -> Option<T> {
    values.get(*indices.get(corner)? as usize).copied()
}

fn patch(
    mesh: &ufbx::Mesh,
    part: &ufbx::MeshPart,
    paint: &Painting,
    follows: &[Follows],
    vertices: &mut Vec<SkinVertex>,
) -> Result<Patch, Cause> {
    let set = mesh.uv_sets.iter().find(|set| *set.name == *paint.uv_set);
    let uvs = set.map_or(&mesh.vertex_uv, |set| &set.vertex_uv);
    let (positions, normals, colors) = (&mesh.vertex_position, &mesh.vertex_normal, &mesh.vertex_color);
    let vertex = |corner: usize| {
        let position =
            at(&positions.values, &positions.indices, corner).map(vector).filter(|own| own.is_finite())?;
        let normal =
            at(&normals.values, &normals.indices, corner).map_or(Vec3::Y, vector).normalize_or(Vec3::Y);
        let uv = at(&uvs.values, &uvs.indices, corner)
            .map_or(Vec2::ZERO, |own| DVec2::new(own.x, own.y).as_vec2());
        let uv = paint.uv_transform.transform_point3(uv.extend(0.0));
        let color = at(&colors.values, &colors.indices, corner);
        let color = color.map_or(Vec3::ONE, |own| {
            DVec3::new(own.x, own.y, own.z).as_vec3().map(egui::ecolor::linear_from_gamma)
        });
        let follows = at(follows, &mesh.vertex_indices, corner)?;
        Some(SkinVertex::new(position, normal, Vec2::new(uv.x, 1.0 - uv.y), color.extend(1.0), follows))
    };
    let mut patch = Patch { paint: paint.paint, indices: Vec::new() };
    // The vertices that were made at each point, as a list that runs back from the last.
    let (mut last_at, mut earlier) = (vec![None::<u32>; mesh.num_vertices], Vec::new());
    let first = vertices.len();
    let mut corners = Vec::new();
    for &face in &part.face_indices {
        let triangles = ufbx::triangulate_face_vec(&mut corners, mesh, mesh.faces[face as usize]);
        for &corner in &corners[..3 * triangles as usize] {
            let vertex = vertex(corner as usize).ok_or("it is damaged: a vertex is at no real place")?;
            let last = &mut last_at[mesh.vertex_indices[corner as usize] as usize];
            let made = std::iter::successors(*last, |&place| earlier[place as usize - first]);
            let known = made.take(MOST_COMPARED).find(|&place| vertices[place as usize] == vertex);
            patch.indices.push(known.unwrap_or_else(|| {
                vertices.push(vertex);
                earlier.push(last.replace(vertices.len() as u32 - 1));
                vertices.len() as u32 - 1
            }));
        }
    }
    Ok(patch)
}
