//! The few meshes that solids are made of, in one pair of buffers.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::Mesh;

const SEGMENTS: u16 = 12;

#[derive(Default)]
pub(crate) struct Meshes {
    /// Position and normal.
    pub(crate) vertices: Vec<[[f32; 3]; 2]>,
    pub(crate) indices: Vec<u16>,
    ranges: Vec<Range<u32>>,
}

impl Meshes {
    pub(crate) const ALL: [Mesh; 6] =
        [Mesh::Block, Mesh::Ball, Mesh::Rod, Mesh::Cone, Mesh::Terrain, Mesh::Hull];

    pub(crate) fn new() -> Self {
        let mut meshes = Self::default();
        for mesh in Self::ALL {
            let first = meshes.indices.len() as u32;
            let (rim, slope) = (Vec2::new(0.5, -0.5), Vec2::new(1.0, 0.5).normalize());
            let base = [(Vec2::new(0.0, -0.5), Vec2::NEG_Y), (rim, Vec2::NEG_Y)];
            match mesh {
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
                Mesh::Ball => meshes.lathe((0..=7).map(|ring| {
                    let outward = Vec2::from_angle(PI * (ring as f32 / 7.0 - 0.5));
                    (0.5 * outward, outward)
                })),
                Mesh::Rod => meshes.lathe(base.into_iter().chain([
                    (rim, Vec2::X),
                    (Vec2::splat(0.5), Vec2::X),
                    (Vec2::splat(0.5), Vec2::Y),
                    (Vec2::new(0.0, 0.5), Vec2::Y),
                ])),
                Mesh::Cone => {
                    meshes.lathe(base.into_iter().chain([(rim, slope), (Vec2::new(0.0, 0.5), slope)]))
                }
            }
            meshes.ranges.push(first..meshes.indices.len() as u32);
        }
        meshes
    }

    pub(crate) fn range(&self, mesh: Mesh) -> Range<u32> {
        self.ranges[mesh as usize].clone()
    }

    /// Turns a profile of (point, normal) about the y axis.
    fn lathe(&mut self, profile: impl Iterator<Item = (Vec2, Vec2)>) {
        for (ring, (point, normal)) in profile.enumerate() {
            let first = self.vertices.len() as u16;
            for segment in 0..SEGMENTS {
                let around = Vec2::from_angle(TAU * f32::from(segment) / f32::from(SEGMENTS));
                self.vertices
                    .push([point, normal].map(|flat| [flat.x * around.x, flat.y, flat.x * around.y]));
            }
            for segment in (0..SEGMENTS).filter(|_| ring > 0) {
                let (here, next) = (first + segment, first + (segment + 1) % SEGMENTS);
                self.face(&[here, next, next - SEGMENTS, here - SEGMENTS]);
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
