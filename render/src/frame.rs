//! Everything in one picture. Lengths are in tiles, y is up, and colours are linear light.

use std::sync::Arc;

use glam::{Affine3A, Mat4, UVec2, Vec2, Vec3, Vec4};

use crate::Wearer;

#[derive(Clone, Debug)]
pub struct Frame {
    pub camera: Camera,
    /// Uploaded again only when it is another `Arc` than in the frame before.
    pub ground: Arc<Ground>,
    /// How far the standing maze has risen, as a share of its height.
    pub risen: f32,
    /// How much of the sinking maze is left.
    pub remains: f32,
    /// The walls' colours in the first and the last column.
    pub wall_colors: [Vec3; 2],
    pub cloud_drift: f32,
    /// The floor is water, and its ripples are this many seconds along.
    pub water: Option<f32>,
    /// Light from the whole sky, as in a lightning strike.
    pub flash: f32,
    pub solids: Vec<Solid>,
    /// Drawn in order, with the splats under the rest.
    pub decals: Vec<Decal>,
    pub glows: Vec<Glow>,
    /// Only the first four shine.
    pub lights: Vec<Light>,
    pub grade: Grade,
    /// See-through copies of solids, drawn in their `glow`. They cast no shadow.
    pub ghosts: Vec<Solid>,
    pub wearers: Vec<Wearer>,
    /// Bands of light, each through its rungs.
    pub ribbons: Vec<Vec<Rung>>,
    /// Drawn in order, so the farthest comes first.
    pub faded_walls: Vec<FadedWall>,
    /// Gray, in plain daylight, in place of the dusk.
    pub is_neutral: bool,
}

impl Frame {
    /// The bare arena, fully risen.
    pub fn new(camera: Camera, ground: Arc<Ground>) -> Self {
        Self {
            camera,
            ground,
            risen: 1.0,
            remains: 0.0,
            wall_colors: [Vec3::splat(0.3); 2],
            cloud_drift: 0.0,
            water: None,
            flash: 0.0,
            solids: Vec::new(),
            decals: Vec::new(),
            glows: Vec::new(),
            lights: Vec::new(),
            grade: Grade::default(),
            ghosts: Vec::new(),
            wearers: Vec::new(),
            ribbons: Vec::new(),
            faded_walls: Vec::new(),
            is_neutral: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    /// Shadows are sharpest, and mist begins, here. It must not lie straight below the eye.
    pub focus: Vec3,
    /// Vertical, in radians.
    pub field_of_view: f32,
}

impl Camera {
    /// How many pixels a unit spans one unit ahead, in a picture of that height.
    pub(crate) fn pixels_at_one(&self, picture_height: u32) -> f32 {
        picture_height as f32 / (2.0 * (0.5 * self.field_of_view).tan())
    }

    pub fn view_projection(&self, aspect: f32) -> Mat4 {
        self.projection_with_up(aspect, Vec3::Y)
    }

    pub(crate) fn projection_with_up(&self, aspect: f32, up: Vec3) -> Mat4 {
        let near = (0.02 * self.eye.distance(self.focus)).max(0.1);
        glam::camera::rh::proj::directx::perspective_infinite(self.field_of_view, aspect, near)
            * glam::camera::rh::view::look_at_mat4(self.eye, self.focus, up)
    }
}

#[derive(Clone, Debug)]
pub struct Ground {
    /// Columns and rows.
    pub size: UVec2,
    /// The x and z of the first tile's outer corner.
    pub corner: Vec2,
    /// For each tile in row order, its wall's height in the standing and in the sinking maze; 0 for none.
    pub heights: Vec<[f32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FadedWall {
    /// Its place in [`Ground::heights`].
    pub tile: usize,
    pub opacity: f32,
}

impl FadedWall {
    pub fn new(tile: usize, opacity: f32) -> Self {
        Self { tile, opacity }
    }
}

/// A line across a ribbon, which is brightest toward its outer end.
#[derive(Clone, Copy, Debug)]
pub struct Rung {
    pub inner: Vec3,
    pub outer: Vec3,
    /// Premultiplied.
    pub color: Vec4,
}

impl Rung {
    pub fn new(inner: Vec3, outer: Vec3, color: Vec4) -> Self {
        Self { inner, outer, color }
    }
}

/// Each fills a unit cube around the origin. Round ones turn about y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mesh {
    /// A box with rounded edges.
    Block,
    Ball,
    Rod,
    /// Its point is up.
    Cone,
    /// A plateau with a ragged, faceted edge.
    Terrain,
    /// A boat's, pointed along x.
    Hull,
}

#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub mesh: Mesh,
    pub place: Affine3A,
    pub color: Vec3,
    /// Light of its own.
    pub glow: Vec3,
    /// The colour in which it shows through walls.
    pub through_walls: Option<Vec3>,
    pub opacity: Opacity,
}

/// How much of a figure shows. It has few steps, since each is a draw call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Opacity(u8);

impl Opacity {
    pub const NONE: Self = Self(0);
    pub const FULL: Self = Self(32);

    pub fn new(share: f32) -> Self {
        Self((share.clamp(0.0, 1.0) * f32::from(Self::FULL.0)).round() as u8)
    }

    pub fn share(self) -> f32 {
        f32::from(self.0) / f32::from(Self::FULL.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Decal {
    pub figure: Figure,
    pub centre: Vec3,
    pub radius: f32,
    /// Radians from +z toward +x.
    pub heading: f32,
    /// Premultiplied: with an alpha of 0 it only adds light.
    pub color: Vec4,
}

#[derive(Clone, Copy, Debug)]
pub enum Figure {
    /// Fades out from its centre.
    Spot,
    /// The width is a share of the radius.
    Ring { width: f32 },
    /// An outlined square, filled to the given strength.
    Tile { fill: f32 },
    /// Arrows that travel along the heading as the phase grows.
    Chevrons { phase: f32 },
    /// An outlined slice of a disc around the heading, filled out to a share of its radius.
    Sector { half_angle: f32, fill: f32 },
    /// A crescent around the heading, brightest toward the `leading` end: 1, −1, or 0 for neither.
    Sweep { half_angle: f32, leading: f32 },
    /// A stain, thrown along the heading and lit like the floor. Each seed gives another shape.
    Splat { seed: f32 },
}

/// A soft streak of light, or a dot where its ends meet.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    pub tail: Vec3,
    pub head: Vec3,
    pub radius: f32,
    pub color: Vec3,
}

impl Glow {
    pub fn dot(at: Vec3, radius: f32, color: Vec3) -> Self {
        Self { tail: at, head: at, radius, color }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub position: Vec3,
    pub reach: f32,
    pub color: Vec3,
}

/// What is done to the whole picture. The default does nothing, and costs nothing. Strengths run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// 0 is gray, at the same brightness.
    pub saturation: f32,
    pub exposure: f32,
    /// How much the corners darken.
    pub vignette: f32,
    /// Radians that the camera tips to its right.
    pub roll: f32,
    /// Each is a colour, and its strength in `w`.
    pub flash: Vec4,
    pub colored_vignette: Vec4,
    /// Two tones: black, and this colour.
    pub stark: Vec4,
    pub letterbox: f32,
    /// Red and blue part, away from `centre`.
    pub split: f32,
    /// Streaks toward `centre`.
    pub blur: f32,
    /// A point of the world.
    pub centre: Vec3,
}

impl Default for Grade {
    fn default() -> Self {
        Self {
            saturation: 1.0,
            exposure: 1.0,
            vignette: 0.0,
            roll: 0.0,
            flash: Vec4::ZERO,
            colored_vignette: Vec4::ZERO,
            stark: Vec4::ZERO,
            letterbox: 0.0,
            split: 0.0,
            blur: 0.0,
            centre: Vec3::ZERO,
        }
    }
}

impl Grade {
    pub(crate) fn is_smeared(&self) -> bool {
        self.split > 0.0 || self.blur > 0.0
    }

    pub(crate) fn is_tinted(&self) -> bool {
        [self.flash.w, self.colored_vignette.w, self.stark.w, self.letterbox]
            .iter()
            .any(|&strength| strength > 0.0)
    }
}
