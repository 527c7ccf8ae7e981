//! Coarser meshes, for figures that are small in the picture.

use glam::{Affine3A, Vec3};
use timewright_render::Skin;

use super::draft::Patch;

/// The indices for each of [`Skin::ERRORS`]. `pivots` are where the joints are at rest, and `size` is the model's.
#[cfg(feature = "meshopt")]
pub fn levels(
    patch: &Patch,
    (at_rest, pivots): (&[Affine3A], &[Vec3]),
    size: f32,
) -> [Vec<u32>; Skin::ERRORS.len()] {
    use meshopt::SimplifyOptions;
    /// How much a change of each counts, beside a change of shape. Without the joints', a straight arm would lose
    /// its elbow.
    const JOINTS: f32 = 0.15;
    const NORMALS: f32 = 0.03;
    const PAINT: f32 = 0.3;
    const WEIGHTS: [f32; 11] =
        [JOINTS, JOINTS, JOINTS, NORMALS, NORMALS, NORMALS, PAINT, PAINT, PAINT, PAINT, PAINT];
    /// From this error on a figure is so small that seams may go, and specks.
    const SMALL: f32 = 0.01;
    let count = patch.vertices.len();
    let positions: Vec<[f32; 3]> = patch.vertices.iter().map(|vertex| vertex.posed(at_rest).into()).collect();
    let traits = patch.vertices.iter().flat_map(|vertex| {
        let pivot = vertex.influences().map(|(joint, weight)| weight * pivots[joint]).sum::<Vec3>();
        let uv = if vertex.uv().is_finite() { vertex.uv() } else { glam::Vec2::ZERO };
        let vectors = [pivot / size.max(f32::MIN_POSITIVE), vertex.normal(), vertex.color().truncate()];
        vectors.into_iter().flat_map(|own| own.to_array()).chain(uv.to_array())
    });
    let traits: Vec<f32> = traits.collect();
    let stride = size_of::<[f32; 3]>();
    let vertices = meshopt::VertexDataAdapter::new(bytemuck::cast_slice(&positions), stride, 0);
    let mut indices = patch.indices.clone();
    Skin::ERRORS.map(|error| {
        if let Some(vertices) = vertices.as_ref().ok().filter(|_| error > 0.0) {
            indices = meshopt::simplify_with_attributes_and_locks(
                &indices,
                vertices,
                &traits,
                &WEIGHTS,
                size_of_val(&WEIGHTS),
                &vec![false; count],
                0,
                error * size,
                SimplifyOptions::ErrorAbsolute
                    | if error > SMALL {
                        SimplifyOptions::Permissive | SimplifyOptions::Prune
                    } else {
                        SimplifyOptions::None
                    },
                None,
            );
        }
        meshopt::optimize_vertex_cache(&indices, count)
    })
}

#[cfg(not(feature = "meshopt"))]
pub fn levels(patch: &Patch, _: (&[Affine3A], &[Vec3]), _: f32) -> [Vec<u32>; Skin::ERRORS.len()] {
    Skin::ERRORS.map(|_| patch.indices.clone())
}
