//! Meshes that bend with a skeleton, and the figures that wear them.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, UVec2, Vec2, Vec3, Vec4};

use crate::Opacity;

#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct SkinVertex {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
    color: [u16; 4],
    joints: [u16; 4],
    weights: [u16; 4],
}

fn fixed(shares: Vec4) -> [u16; 4] {
    shares.to_array().map(|share| (share * f32::from(u16::MAX)).round() as u16)
}

impl SkinVertex {
    /// Its position comes first in its bytes. The weights add up to 1, and the strongest comes first.
    pub fn new(
        position: Vec3,
        normal: Vec3,
        uv: Vec2,
        color: Vec4,
        (joints, weights): ([u16; 4], Vec4),
    ) -> Self {
        let (color, weights) = (fixed(color), fixed(weights));
        Self { position: position.into(), normal: normal.into(), uv: uv.into(), color, joints, weights }
    }

    pub fn position(&self) -> Vec3 {
        self.position.into()
    }

    pub fn normal(&self) -> Vec3 {
        self.normal.into()
    }

    pub fn uv(&self) -> Vec2 {
        self.uv.into()
    }

    pub fn color(&self) -> Vec4 {
        Vec4::from(self.color.map(f32::from)) / f32::from(u16::MAX)
    }

    /// Each joint that moves it, with its weight.
    pub fn influences(&self) -> impl Iterator<Item = (usize, f32)> + use<> {
        let whole = self.weights.iter().copied().map(f32::from).sum::<f32>();
        let moving = self.joints.into_iter().zip(self.weights).filter(|(_, weight)| *weight > 0);
        moving.map(move |(joint, weight)| (joint.into(), f32::from(weight) / whole))
    }

    /// Where the shader puts it.
    pub fn posed(&self, joints: &[Affine3A]) -> Vec3 {
        let moved =
            |(joint, weight): (usize, f32)| weight * joints[joint].transform_point3(self.position.into());
        self.influences().map(moved).sum()
    }
}

/// With straight alpha, and its mipmaps. It is uploaded once, for as long as its `Arc` lives.
pub struct Texture {
    pub(crate) size: UVec2,
    pub(crate) levels: Vec<u8>,
    has_holes: bool,
}

impl Texture {
    /// `level` gives the RGBA bytes of each level in turn, from `size` down to one texel.
    pub fn new(size: UVec2, mut level: impl FnMut(UVec2) -> Vec<u8>) -> Self {
        let mut levels = level(size);
        let has_holes = levels.chunks_exact(4).any(|texel| texel[3] < 250);
        (1..=size.max_element().ilog2())
            .for_each(|halvings| levels.extend(level((size >> halvings).max(UVec2::ONE))));
        Self { size, levels, has_holes }
    }

    pub fn has_holes(&self) -> bool {
        self.has_holes
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a texture of {}", self.size)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

/// What a material's alpha does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    Ignored,
    /// What is less opaque than this is not drawn.
    CutOut(f32),
    Blended,
}

/// What a texture is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Color,
    /// In tangent space, with green up.
    Normal,
    Emission,
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Color, Self::Normal, Self::Emission];
}

/// Colours are linear, and multiply their textures.
#[derive(Clone, Debug)]
pub struct Material {
    pub color: Vec4,
    pub emission: Vec3,
    pub normal_scale: f32,
    /// For each [`Slot`].
    pub textures: [Option<Arc<Texture>>; 3],
    pub wrap: [Wrap; 2],
    /// Texels are not blended, as for pixel art.
    pub is_crisp: bool,
    pub is_two_sided: bool,
    pub uses_vertex_colors: bool,
    pub alpha: Alpha,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: Vec4::ONE,
            emission: Vec3::ZERO,
            normal_scale: 1.0,
            textures: Default::default(),
            wrap: Default::default(),
            is_crisp: false,
            is_two_sided: false,
            uses_vertex_colors: true,
            alpha: Alpha::Ignored,
        }
    }
}

impl Material {
    pub fn texture(&self, slot: Slot) -> Option<&Arc<Texture>> {
        self.textures[slot as usize].as_ref()
    }

    /// Exporters mark many a solid material as see-through, which is slower to draw.
    pub(crate) fn alpha_in_use(&self) -> Alpha {
        let is_solid = self.color.w >= 1.0 && self.texture(Slot::Color).is_none_or(|own| !own.has_holes);
        if is_solid { Alpha::Ignored } else { self.alpha }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Surface {
    /// What [`Wearer::shown`] is asked about.
    pub part: usize,
    /// A place in [`Wearer::materials`].
    pub material: usize,
    /// Its stretch of the indices at each of [`Skin::ERRORS`].
    pub levels: [Range<u32>; Skin::ERRORS.len()],
}

/// Uploaded once, for as long as its `Arc` lives.
#[derive(Default)]
pub struct Skin {
    pub vertices: Vec<SkinVertex>,
    pub indices: Vec<u32>,
    /// Neighbours that share a material, and whose indices adjoin, are drawn together.
    pub surfaces: Vec<Surface>,
}

impl Skin {
    /// How far each level of detail may stray, as a share of the model's size.
    pub const ERRORS: [f32; 5] = [0.0, 0.0015, 0.005, 0.012, 0.03];
}

impl std::fmt::Debug for Skin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a skin of {} vertices", self.vertices.len())
    }
}

#[derive(Clone, Debug)]
pub struct Wearer {
    pub skin: Arc<Skin>,
    /// Wearers are drawn together if these two are the same `Arc`s.
    pub materials: Arc<[Material]>,
    /// For each part.
    pub shown: Arc<[bool]>,
    /// From the skin's space to the world's, for each joint.
    pub joints: Vec<Affine3A>,
    /// The middle and the width of a ball round it, which choose its level of detail.
    pub centre: Vec3,
    pub size: f32,
    /// Multiplies its colours.
    pub tint: Vec3,
    /// Light of its own.
    pub glow: Vec3,
    /// The colour in which it shows through walls.
    pub through_walls: Option<Vec3>,
    /// See-through, in its `glow`, and with no shadow.
    pub is_ghost: bool,
    pub opacity: Opacity,
}

impl Wearer {
    pub fn new(
        skin: Arc<Skin>,
        materials: Arc<[Material]>,
        shown: Arc<[bool]>,
        joints: Vec<Affine3A>,
        centre: Vec3,
        size: f32,
    ) -> Self {
        let (tint, glow) = (Vec3::ONE, Vec3::ZERO);
        Self {
            skin,
            materials,
            shown,
            joints,
            centre,
            size,
            tint,
            glow,
            through_walls: None,
            is_ghost: false,
            opacity: Opacity::FULL,
        }
    }
}
