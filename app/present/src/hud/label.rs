//! A variant's letter, name and values, in the corner of its picture.

use egui::{Align2, Color32, Painter, Rect, vec2};
use timewright_base::distinctions::{Distinction, Side, Title};
use timewright_base::palette::ACCENT;
use timewright_base::words;

use super::review::PLATE;
use crate::text::{fitted_text, text_width};
use crate::theme;

const BADGE: f32 = 50.0;
const LINE: f32 = 27.0;
const MARGIN: f32 = 12.0;

pub struct Label<'a> {
    pub title: &'a Title,
    /// The values in which the sides differ, and this one's place among them.
    pub distinctions: &'a [Distinction],
    pub index: usize,
    pub is_lit: bool,
    /// More than two are on show, so its picture is small.
    pub is_one_of_many: bool,
}

impl Label<'_> {
    /// Gives the room that it took.
    pub fn paint(&self, painter: &Painter, rect: Rect, unit: f32) -> Rect {
        let name = Some(self.title.name.trim()).filter(|name| !name.is_empty());
        let values = words::at_most(
            if self.is_one_of_many { 3 } else { 5 },
            Distinction::lines(self.distinctions, self.index),
        );
        let values = values.iter().map(|line| (line.as_str(), Color32::WHITE));
        let lines: Vec<_> = name.map(|name| (name, ACCENT)).into_iter().chain(values).collect();
        let font = theme::bold(21.0 * unit);
        let widest = lines.iter().map(|line| text_width(painter, line.0, &font) + 2.0 * MARGIN * unit + 2.0);
        let is_letter = matches!(self.title.side, Side::Variant(_));
        let (mark, mark_font) =
            (self.title.side.to_string(), theme::bold(unit * if is_letter { 34.0 } else { 21.0 }));
        let badge = (text_width(painter, &mark, &mark_font) + 2.0 * MARGIN * unit).max(BADGE * unit);
        let width = widest.fold(0.0, f32::max).min(rect.width() - badge).max(0.0);
        let height = unit * (LINE * lines.len() as f32 + MARGIN).max(BADGE);
        let plate = Align2::RIGHT_BOTTOM.anchor_size(rect.right_bottom(), vec2(width + badge, height));
        painter.rect_filled(plate, 10.0 * unit, PLATE);
        for (row, (line, ink)) in lines.iter().enumerate() {
            let from_middle = row as f32 + 0.5 - 0.5 * lines.len() as f32;
            let left = plate.left_center() + unit * vec2(MARGIN, LINE * from_middle);
            fitted_text(painter, left, width - MARGIN * unit, line, font.clone(), *ink);
        }
        let badge = plate.with_min_x(plate.right() - badge);
        let (fill, ink) = if self.is_lit { (ACCENT, theme::BACKDROP) } else { (theme::HOVERED, theme::TEXT) };
        painter.rect_filled(badge, 10.0 * unit, fill);
        painter.text(badge.center(), Align2::CENTER_CENTER, mark, mark_font, ink);
        plate
    }
}
