//! Where a game's player, camera and other nodes went. Points are in the game's own units, with y up.

use glam::{Vec2, Vec3, Vec4};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::time::Flicks;
use crate::tuning::Name;

keywords! {
    #[derive(Default)]
    LengthUnit {
        #[default]
        Metre = "m",
        Pixel = "px",
        Tile = "tiles",
    }
}

impl LengthUnit {
    /// A distance that a player would barely see.
    pub fn smallest(self) -> f32 {
        if self == Self::Pixel { 1.0 } else { 0.02 }
    }
}

/// The player at the end of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub real: Flicks,
    /// The game's own time, which pauses and time scales change.
    pub clock: Flicks,
    pub at: [f32; 3],
    pub camera: Option<[f32; 3]>,
    pub grounded: Option<bool>,
    /// It is another node than in the frame before, as after a death.
    pub is_new: bool,
}

/// Of several nodes, at one time.
pub type Places = Vec<(Name, [f32; 3])>;

/// Each place holds from its time, which counts physics ticks, until the next.
pub type NodePath = Vec<(Flicks, [f32; 3])>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Paths {
    pub player: Option<Name>,
    pub unit: LengthUnit,
    /// In time order.
    pub poses: Vec<Pose>,
    pub nodes: IndexMap<Name, NodePath>,
}

impl Paths {
    pub const MOST_POSES: usize = 1 << 20;
    pub const MOST_NODES: usize = 1024;
    pub const MOST_PLACES: usize = 1 << 16;

    pub fn is_empty(&self) -> bool {
        self.poses.is_empty() && self.nodes.is_empty()
    }

    pub fn poses_within(&self, span: std::ops::RangeInclusive<Flicks>) -> &[Pose] {
        let first = self.poses.partition_point(|pose| pose.real < *span.start());
        &self.poses[first..self.poses.partition_point(|pose| pose.real <= *span.end()).max(first)]
    }

    pub(super) fn note_node(&mut self, name: Name, time: Flicks, place: [f32; 3]) {
        if self.nodes.len() < Self::MOST_NODES || self.nodes.contains_key(&name) {
            let path = self.nodes.entry(name).or_default();
            let fits = path.len() < Self::MOST_PLACES && path.last().is_none_or(|last| last.0 < time);
            path.extend(fits.then_some((time, place)));
        }
    }
}

/// From the game's world to a picture of it: the rows that give x, y and w.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PictureView(pub [f32; 12]);

impl PictureView {
    /// From 0 to 1 each way, with y down. `None` behind the camera.
    pub fn project(&self, point: [f32; 3]) -> Option<Vec2> {
        let [x, y, w] =
            [0, 4, 8].map(|row| Vec4::from_slice(&self.0[row..]).dot(Vec3::from(point).extend(1.0)));
        Some(Vec2::new(x, y) / w).filter(|seen| w > 0.05 && seen.is_finite())
    }
}
