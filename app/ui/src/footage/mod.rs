//! Footage in the window: the dialog in which a hit is chosen, its curves, and the screening for flashes.

pub mod bar;
pub mod curves;
pub mod dialog;
pub mod flashes;

use egui::{Pos2, Rect};
use timewright_footage::Region;

/// Where a region lies on a picture.
fn place_of(region: Region, picture: Rect) -> Rect {
    let [min, max]: [Pos2; 2] = [region.min, region.max].map(|share| picture.lerp_inside(share.to_array()));
    Rect::from_min_max(min, max)
}
