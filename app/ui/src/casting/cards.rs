//! A moving preview for each thing that the character does.

use egui::{
    Color32, CornerRadius, Rect, Role, Sense, Stroke, StrokeKind, TextureId, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use timewright_base::palette::ACCENT;
use timewright_playback::{Audition, Card};
use timewright_present::stage::previews::{CELL, CELLS};
use timewright_present::text::fitted_text;
use timewright_present::theme;

const CAPTION: f32 = 36.0;
const GAP: f32 = 6.0;
const PITCH: Vec2 = vec2(CELL + GAP, CELL + CAPTION + GAP);
pub const SIZE: Vec2 = vec2(CELLS.x as f32 * PITCH.x - GAP, CELLS.y as f32 * PITCH.y - GAP);

/// Gives the one that was clicked.
pub fn show<'a>(
    ui: &mut Ui,
    audition: &'a Audition,
    selected: usize,
    previews: TextureId,
) -> Option<&'a Card> {
    let (whole, _) = ui.allocate_exact_size(SIZE, Sense::hover());
    let cells = vec2(CELLS.x as f32, CELLS.y as f32);
    let mut clicked = None;
    for (index, card) in (0..CELLS.element_product()).zip(&audition.cards) {
        let cell = vec2((index % CELLS.x) as f32, (index / CELLS.x) as f32);
        let rect = Rect::from_min_size(whole.min + cell * PITCH, PITCH - Vec2::splat(GAP));
        let is_selected = index as usize == selected;
        let clip = card.cue.map_or("no clip", |cue| &audition.character.clip(cue.clip).name);
        let response = ui.interact(rect, ui.scope_id().with(&card.key), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, is_selected, format!("{}: {clip}", card.title))
        });
        let painter = ui.painter();
        painter.rect_filled(rect, 6, if response.hovered() { theme::HOVERED } else { theme::CONTROL });
        let uv = Rect::from_min_size((cell / cells).to_pos2(), Vec2::splat(1.0) / cells);
        let top = CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 };
        let tint = if card.cue.is_some() { Color32::WHITE } else { Color32::from_gray(110) };
        painter.add(
            egui::epaint::RectShape::filled(rect.with_max_y(rect.top() + CELL), top, tint)
                .with_texture(previews, uv),
        );
        let line = |down: f32| pos2(rect.left() + 6.0, rect.top() + CELL + down);
        fitted_text(painter, line(11.0), CELL - 12.0, &card.title, theme::bold(11.5), theme::TEXT);
        let color = if card.is_guess { theme::SOFT } else { ACCENT };
        fitted_text(painter, line(26.0), CELL - 12.0, &shortened(ui, clip), theme::plain(10.5), color);
        if is_selected || response.has_focus() {
            painter.rect_stroke(rect, 6, Stroke::new(2.0, ACCENT), StrokeKind::Inside);
        }
        let origin = if card.is_guess && card.cue.is_some() { ", guessed from its name" } else { "" };
        if response.on_hover_text(format!("{clip}{origin}")).clicked() {
            clicked = Some(card);
        }
    }
    clicked
}

/// A pack's clips differ at their ends, as in `1H_Melee_Chop` and `2H_Melee_Chop`, so it is the middle that is cut.
fn shortened(ui: &Ui, name: &str) -> String {
    const HEAD: usize = 3;
    let fits = |text: &String| {
        timewright_present::text::text_width(ui.painter(), text, &theme::plain(10.5)) <= CELL - 12.0
    };
    let (head, rest) = name.split_at(name.char_indices().nth(HEAD).map_or(name.len(), |(index, _)| index));
    let tails = rest.char_indices().rev().take(32);
    let texts =
        tails.map(|(index, _)| format!("{head}{}{}", if index > 0 { "…" } else { "" }, &rest[index..]));
    texts.take_while(fits).last().unwrap_or_else(|| head.into())
}
