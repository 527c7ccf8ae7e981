//! What the room is showing: its moves in order with the present one lit, and whether they make a true combo.

use egui::{Align2, Color32, Painter, Rect, vec2};
use timewright_base::palette::{ACCENT, BAD, GOOD};
use timewright_playback::Moment;

use super::review::PLATE;
use crate::text::{fitted_text, text_width};
use crate::theme;

const HEIGHT: f32 = 40.0;
const MARGIN: f32 = 11.0;
const GAP: f32 = 5.0;

/// From the top left of `rect`. A long string shrinks to its width.
pub fn paint(painter: &Painter, rect: Rect, moment: &Moment<'_>, unit: f32) {
    let Some(practice) = moment.practice else { return };
    let position = moment.real_time() - practice.began;
    let lit =
        practice.steps.iter().rposition(|step| step.began() <= position).filter(|_| position < practice.done);
    let width = |name, unit: f32| text_width(painter, name, &theme::bold(22.0 * unit)) + 2.0 * MARGIN * unit;
    let whole: f32 = practice.steps.iter().map(|step| width(step.name(), unit) + GAP * unit).sum();
    let fitted = unit * (rect.width() / whole).min(1.0);
    let mut corner = rect.left_top();
    for (index, step) in practice.steps.iter().enumerate() {
        let plate = Rect::from_min_size(corner, vec2(width(step.name(), fitted), HEIGHT * fitted));
        let (fill, ink) =
            if lit == Some(index) { (ACCENT, theme::BACKDROP) } else { (PLATE, Color32::WHITE) };
        painter.rect_filled(plate, 9.0 * fitted, fill);
        painter.text(plate.center(), Align2::CENTER_CENTER, step.name(), theme::bold(22.0 * fitted), ink);
        corner.x = plate.right() + GAP * fitted;
    }
    let Some(verdict) = practice.verdict() else { return };
    let below = if practice.steps.is_empty() { 0.0 } else { (HEIGHT + GAP) * fitted };
    let size = vec2(width(&verdict, 0.9 * unit).min(rect.width()) + 2.0, 0.85 * HEIGHT * unit);
    let plate = Rect::from_min_size(rect.left_top() + vec2(0.0, below), size);
    let (left, ink) = (
        plate.left_center() + vec2(0.9 * MARGIN * unit, 0.0),
        if practice.is_a_true_combo() { GOOD } else { BAD },
    );
    painter.rect_filled(plate, 9.0 * unit, PLATE);
    fitted_text(painter, left, plate.right() - left.x, &verdict, theme::bold(19.8 * unit), ink);
}
