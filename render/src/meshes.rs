//! The few meshes that solids are made of, in one pair of buffers.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::Mesh;

#[derive(Default)]
pub(crate) struct Meshes {
    /// Position and normal.
    pub(crate) vertices: Vec<[[f32; 3]; 2]>,
    pub(crate) indices: Vec<u16>,
    /// Each mesh's fine form, then each one's coarse form.
    ranges: Vec<Range<u32>>,
}

impl Meshes {
    pub(crate) const ALL: [Mesh; 6] =
        [Mesh::Block, Mesh::Ball, Mesh::Rod, Mesh::Cone, Mesh::Terrain, Mesh::Hull];

    pub(crate) fn new() -> Self {
        let mut meshes = Self::default();
        for (mesh, is_coarse) in
            [false, true].into_iter().flat_map(|is_coarse| Self::ALL.map(|mesh| (mesh, is_coarse)))
        {
            let (segments, rings) = if is_coarse { (8, 4) } else { (12, 7) };
            let first = meshes.indices.len() as u32;
            let (rim, slope) = (Vec2::new(0.5, -0.5), Vec2::new(1.0, 0.5).normalize());
            let base = [(Vec2::new(0.0, -0.5), Vec2::NEG_Y), (rim, Vec2::NEG_Y)];
            match mesh {
                Mesh::Block if is_coarse => meshes.cube(),
                Mesh::Block => meshes.block(),
                Mesh::Terrain => meshes.facets(5, 56, |ring, step, around| {
                    let rough =
                        |salt: u16| (f32::from(step * 7 + ring * 131 + salt).sin() * 437.5).rem_euclid(1.0);
                    // Between a circle and a square, so that a shore runs straight along most of its length.
                    let square = (around.x.powi(4) + around.y.powi(4)).powf(-0.25);
                    let (reach, height) = [(0.5, -0.5), (0.475, 0.0), (0.462, 0.42), (0.44, 0.5), (0.0, 0.5)]
                        [usize::from(ring)];
                    let flat = around * square * reach * (1.0 - 0.035 * rough(0));
                    Vec3::new(
                        flat.x,
                        height + if ring == 1 || ring == 2 { 0.2 * (rough(9) - 0.7) } else { 0.0 },
                        flat.y,
                    )
                }),
                Mesh::Hull => meshes.facets(6, 16, |ring, _, around| {
                    let (reach, height) =
                        [(0.0, -0.5), (0.36, -0.5), (0.5, 0.2), (0.45, 0.2), (0.38, -0.1), (0.0, -0.1)]
                            [usize::from(ring)];
                    let sheer = if ring == 2 || ring == 3 { 0.3 * around.x.powi(4) } else { 0.0 };
                    Vec3::new(
                        reach * around.x,
                        height + sheer,
                        reach * around.y * (1.0 - 0.3 * around.x.powi(2)),
                    )
                }),
                Mesh::Ball => meshes.lathe(
                    segments,
                    (0..=rings).map(|ring| {
                        let outward = Vec2::from_angle(PI * (ring as f32 / rings as f32 - 0.5));
                        (0.5 * outward, outward)
                    }),
                ),
                Mesh::Rod => meshes.lathe(
                    segments,
                    base.into_iter().chain([
                        (rim, Vec2::X),
                        (Vec2::splat(0.5), Vec2::X),
                        (Vec2::splat(0.5), Vec2::Y),
                        (Vec2::new(0.0, 0.5), Vec2::Y),
                    ]),
                ),
                Mesh::Cone => meshes
                    .lathe(segments, base.into_iter().chain([(rim, slope), (Vec2::new(0.0, 0.5), slope)])),
            }
            meshes.ranges.push(first..meshes.indices.len() as u32);
        }
        meshes
    }

    pub(crate) fn range(&self, mesh: Mesh, is_coarse: bool) -> Range<u32> {
        self.ranges[mesh as usize + Self::ALL.len() * usize::from(is_coarse)].clone()
    }

    /// Turns a profile of (point, normal) about the y axis.
    fn lathe(&mut self, segments: u16, profile: impl Iterator<Item = (Vec2, Vec2)>) {
        for (ring, (point, normal)) in profile.enumerate() {
            let first = self.vertices.len() as u16;
            for segment in 0..segments {
                let around = Vec2::from_angle(TAU * f32::from(segment) / f32::from(segments));
                self.vertices
                    .push([point, normal].map(|flat| [flat.x * around.x, flat.y, flat.x * around.y]));
            }
            for segment in (0..segments).filter(|_| ring > 0) {
                let (here, next) = (first + segment, first + (segment + 1) % segments);
                self.face(&[here, next, next - segments, here - segments]);
            }
        }
    }

    /// Rings of points from the bottom up, joined by flat triangles.
    fn facets(&mut self, rings: u16, steps: u16, point: impl Fn(u16, u16, Vec2) -> Vec3) {
        let at = |ring, step: u16| {
            point(ring, step % steps, Vec2::from_angle(TAU * f32::from(step % steps) / f32::from(steps)))
        };
        for (ring, step) in (1..rings).flat_map(|ring| (0..steps).map(move |step| (ring, step))) {
            let [a, b, c, d] =
                [at(ring - 1, step), at(ring, step), at(ring, step + 1), at(ring - 1, step + 1)];
            for triangle in [[a, b, c], [a, c, d]] {
                let Some(normal) =
                    (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).try_normalize()
                else {
                    continue;
                };
                self.indices.extend((0..3).map(|corner| self.vertices.len() as u16 + corner));
                self.vertices.extend(triangle.map(|corner| [corner.into(), normal.into()]));
            }
        }
    }

    fn cube(&mut self) {
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let (first, [normal, u, v]) =
                (self.vertices.len() as u16, [0, 1, 2].map(|turn| side * Vec3::AXES[(axis + turn) % 3]));
            // A little smaller, as the rounded block looks.
            self.vertices.extend(
                [u + v, u - v, -u - v, v - u]
                    .map(|corner| [(0.485 * (normal + corner)).into(), normal.into()]),
            );
            self.face(&[0, 1, 2, 3].map(|corner| first + corner));
        }
    }

    /// Each corner has a vertex on each of its three faces, set in from the edges. The strips between
    /// them blend the faces' normals, and so look round.
    fn block(&mut self) {
        let first = self.vertices.len() as u16;
        for corner in 0..8 {
            let signs =
                Vec3::from_array([0, 1, 2].map(|axis| if corner >> axis & 1 == 1 { 1.0 } else { -1.0 }));
            self.vertices
                .extend(Vec3::AXES.map(|axis| [signs * (0.4 + 0.1 * axis), signs * axis].map(Into::into)));
        }
        let vertex = |corner: u16, axis: u16| first + 3 * corner + axis;
        for corner in 0..8 {
            self.face(&[0, 1, 2].map(|axis| vertex(corner, axis)));
            for (axis, u, v) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
                let [along, across, up] = [axis, u, v].map(|axis| 1_u16 << axis);
                if corner & (across | up) == 0 {
                    self.face(&[0, across, across | up, up].map(|step| vertex(corner | step, axis)));
                }
                if corner & along == 0 {
                    self.face(&[
                        vertex(corner, u),
                        vertex(corner, v),
                        vertex(corner | along, v),
                        vertex(corner | along, u),
                    ]);
                }
            }
        }
    }

    /// Adds a convex polygon, wound to face away from the origin.
    fn face(&mut self, corners: &[u16]) {
        for pair in corners[1..].windows(2) {
            let triangle = [corners[0], pair[0], pair[1]];
            let [a, b, c] = triangle.map(|index| Vec3::from(self.vertices[usize::from(index)][0]));
            match (b - a).cross(c - a).dot(a) {
                1e-7.. => self.indices.extend(triangle),
                ..-1e-7 => self.indices.extend(triangle.iter().rev()),
                _ => {}
            }
        }
    }
}
