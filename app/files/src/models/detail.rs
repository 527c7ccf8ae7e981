//! Coarser meshes, for figures that are small in the picture.
//!
//! The simplifier needs hundreds of bytes for each vertex, so a large mesh is cut into pieces, which all cores share.

use std::sync::{Mutex, PoisonError};

use glam::{Affine3A, Vec3};
use timewright_base::progress::Progress;
use timewright_render::{Skin, SkinVertex};

/// A model with more triangles has many to a pixel, so their normals and seams do not show.
pub const DENSE: usize = 200_000;
const PIECE: usize = 1 << 16;
const MOST_THREADS: usize = 8;

/// The indices for each of [`Skin::ERRORS`].
pub type Levels = [Vec<u32>; Skin::ERRORS.len()];

/// A model at rest.
#[cfg_attr(not(feature = "meshopt"), allow(dead_code))]
pub struct Shape<'a> {
    pub vertices: &'a [SkinVertex],
    pub joints: &'a [Affine3A],
    /// Where the joints are.
    pub pivots: &'a [Vec3],
    pub size: f32,
    pub is_dense: bool,
}

struct Piece<'a> {
    mesh: usize,
    triangles: &'a mut [[u32; 3]],
    /// It has neighbours, whose edges must go on meeting its own.
    is_cut: bool,
    levels: Levels,
}

impl Shape<'_> {
    /// For each of the meshes, whose triangles it reorders. It stops early if that is cancelled.
    pub fn levels<'a>(
        &self,
        meshes: impl Iterator<Item = &'a mut [u32]>,
        progress: &Progress,
    ) -> Vec<Levels> {
        let (mut pieces, mut all) = (Vec::new(), Vec::new());
        for (mesh, indices) in meshes.enumerate() {
            self.cut(
                Piece {
                    mesh,
                    triangles: indices.as_chunks_mut().0,
                    is_cut: false,
                    levels: Levels::default(),
                },
                &mut pieces,
            );
            all.push(Levels::default());
        }
        let count = pieces.len();
        let waiting = Mutex::new(pieces.iter_mut().enumerate());
        let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while let Some((_, piece)) =
                next().filter(|(nth, _)| progress.reach(*nth as u32, count as u32).is_ok())
            {
                piece.levels = self.simplify(piece.triangles.as_flattened(), piece.is_cut);
            }
        };
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        std::thread::scope(|scope| (0..threads.min(count)).for_each(|_| drop(scope.spawn(work))));
        for piece in pieces {
            all[piece.mesh].iter_mut().zip(piece.levels).for_each(|(whole, own)| whole.extend(own));
        }
        all
    }

    /// In halves across its longest side, until each is small enough.
    fn cut<'a>(&self, piece: Piece<'a>, pieces: &mut Vec<Piece<'a>>) {
        if piece.triangles.len() <= PIECE {
            return pieces.push(piece);
        }
        let place = |triangle: &[u32; 3]| self.vertices[triangle[0] as usize].position();
        let bounds = timewright_figures::Bounds::of(piece.triangles.iter().step_by(64).map(place));
        let axis = bounds.map_or(0, |bounds| bounds.size().max_position());
        let half = piece.triangles.len() / 2;
        piece.triangles.select_nth_unstable_by(half, |a, b| place(a)[axis].total_cmp(&place(b)[axis]));
        for triangles in <[_; 2]>::from(piece.triangles.split_at_mut(half)) {
            self.cut(Piece { mesh: piece.mesh, triangles, is_cut: true, levels: Levels::default() }, pieces);
        }
    }

    #[cfg(not(feature = "meshopt"))]
    fn simplify(&self, indices: &[u32], _: bool) -> Levels {
        Skin::ERRORS.map(|_| indices.to_vec())
    }

    #[cfg(feature = "meshopt")]
    fn simplify(&self, indices: &[u32], is_cut: bool) -> Levels {
        use meshopt::SimplifyOptions as Options;
        /// From this error on a figure is so small that seams may go, and specks.
        const SMALL: f32 = 0.01;
        let mut used = indices.to_vec();
        used.sort_unstable();
        used.dedup();
        let mut indices: Vec<_> =
            indices.iter().map(|index| used.partition_point(|own| own < index) as u32).collect();
        let own = || used.iter().map(|&index| &self.vertices[index as usize]);
        let positions: Vec<[f32; 3]> = own().map(|vertex| vertex.posed(self.joints).into()).collect();
        let traits: Vec<_> = own().map(|vertex| self.traits(vertex)).collect();
        let weights = self.weights(&traits);
        let vertices =
            meshopt::VertexDataAdapter::new(bytemuck::cast_slice(&positions), size_of::<[f32; 3]>(), 0);
        Skin::ERRORS.map(|error| {
            if let Some(vertices) = vertices.as_ref().ok().filter(|_| error > 0.0) {
                let mut options = Options::ErrorAbsolute;
                options.set(Options::Permissive, error > SMALL || self.is_dense);
                options.set(Options::Prune, error > SMALL && !is_cut);
                options.set(Options::LockBorder, is_cut);
                indices = meshopt::simplify_with_attributes_and_locks(
                    &indices,
                    vertices,
                    traits.as_flattened(),
                    &weights,
                    size_of_val(&weights),
                    &vec![false; used.len()],
                    0,
                    error * self.size,
                    options,
                    None,
                );
            }
            let ordered = meshopt::optimize_vertex_cache(&indices, used.len());
            ordered.into_iter().map(|index| used[index as usize]).collect()
        })
    }
}

#[cfg(feature = "meshopt")]
impl Shape<'_> {
    /// Its joints' place, its normal, its colour and its texture coordinates.
    fn traits(&self, vertex: &SkinVertex) -> [f32; 11] {
        let pivot = vertex.influences().map(|(joint, weight)| weight * self.pivots[joint]).sum::<Vec3>();
        let pivot = pivot / self.size.max(f32::MIN_POSITIVE);
        let (normal, color) = (vertex.normal(), vertex.color());
        let uv = Some(vertex.uv()).filter(|uv| uv.is_finite()).unwrap_or_default();
        [pivot.x, pivot.y, pivot.z, normal.x, normal.y, normal.z, color.x, color.y, color.z, uv.x, uv.y]
    }

    /// How much a change of each trait counts, beside a change of shape. One that counts for nothing costs nothing.
    fn weights(&self, traits: &[[f32; 11]]) -> [f32; 11] {
        /// Without these, a straight arm would lose its elbow.
        const JOINTS: f32 = 0.15;
        const PAINT: f32 = 0.3;
        let normals = if self.is_dense { 0.0 } else { 0.03 };
        let all = [JOINTS, JOINTS, JOINTS, normals, normals, normals, PAINT, PAINT, PAINT, PAINT, PAINT];
        std::array::from_fn(|nth| all[nth] * f32::from(traits.iter().any(|own| own[nth] != traits[0][nth])))
    }
}
