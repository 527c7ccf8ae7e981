//! Text that is measured, cut to fit, or drawn as a key.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};

use super::theme;

pub fn text_width(painter: &Painter, text: &str, font: &FontId) -> f32 {
    painter.layout_no_wrap(text.to_owned(), font.clone(), Color32::PLACEHOLDER).size().x
}

/// Small print, in the faintest colour.
pub fn caption(painter: &Painter, at: Pos2, anchor: Align2, text: impl ToString, size: f32) -> Rect {
    painter.text(at, anchor, text, theme::plain(size), theme::FAINT)
}

/// One line from `left`, cut with an ellipsis at `width`. Gives the space that it took.
pub fn fitted_text(
    painter: &Painter,
    left: Pos2,
    width: f32,
    text: &str,
    font: FontId,
    color: Color32,
) -> Rect {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    let galley = painter.layout_job(job);
    let rect = Align2::LEFT_CENTER.anchor_size(left, galley.size());
    painter.galley(rect.min, galley, color);
    rect
}

/// A key's name in a little box that starts at `left`. Gives the box.
pub fn key_cap(painter: &Painter, left: Pos2, key: &str, pressed: bool) -> Rect {
    let font = theme::bold(10.5);
    let rect =
        Align2::LEFT_CENTER.anchor_size(left, vec2((text_width(painter, key, &font) + 10.0).max(18.0), 18.0));
    let (fill, ink) = if pressed { (theme::TEXT, theme::BACKDROP) } else { (theme::CONTROL, theme::TEXT) };
    painter.rect(rect, 4, fill, Stroke::new(1.0, theme::HOVERED), StrokeKind::Inside);
    painter.text(rect.center(), Align2::CENTER_CENTER, key, font, ink);
    rect
}
