//! One file and one shader for each thing that is drawn.

pub(crate) mod decals;
pub(crate) mod deferred_walls;
pub(crate) mod floor;
pub(crate) mod glows;
mod materials;
pub(crate) mod post;
pub(crate) mod ribbons;
pub(crate) mod skins;
pub(crate) mod sky;
pub(crate) mod solids;
pub(crate) mod walls;
pub(crate) mod water;

/// The three faces of `box.wgsl`.
const BOX_INDICES: [u16; 18] = [0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7, 8, 9, 10, 10, 9, 11];
