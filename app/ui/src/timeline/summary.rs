//! Lanes seen from far out, at a cost that depends on their width and not on the take.

use egui::{Color32, Rangef, Rect};
use timewright_sim::time::Tick;

use super::Track;

pub const COLUMN: f32 = 4.0;

/// Fills each unbroken run of columns for which `is_busy` holds, given a column's first and last tick.
pub fn fill_runs(
    track: &Track<'_>,
    column: f32,
    height: Rangef,
    color: Color32,
    is_busy: impl Fn(Tick, Tick) -> bool,
) {
    let end = track.x_of(track.history.end()).min(track.rect.right());
    let mut x = track.x_of(Tick(0)).max(track.rect.left());
    let mut start = None;
    while x < end || start.is_some() {
        let busy = x < end && is_busy(track.tick_at(x), track.tick_at(x + column));
        if let Some(start) = start.take_if(|_| !busy) {
            track.painter.rect_filled(Rect::from_x_y_ranges(start..=x.min(end), height), 0, color);
        }
        start = start.or(busy.then_some(x));
        x += column;
    }
}
