use egui::{Rect, Sense, Ui, vec2};
use timewright_base::palette::NOTE;
use timewright_present::icons::Icon;
use timewright_present::text::fitted_text;
use timewright_present::theme;
use timewright_studio::NoteCommand;

use super::Track;
use crate::PanelContext;
use crate::widgets::named;

pub fn show(ui: &Ui, track: &Track<'_>, cx: &mut PanelContext<'_>) {
    let notes = track.studio.review.notes();
    let rect = track.rect;
    for (index, pinned) in track.studio.review.notes_on_the_take() {
        let left = track.x_of(pinned.start);
        let next = notes.get(index + 1).map_or(rect.right(), |next| track.x_of(next.start));
        if left > rect.right() || pinned.end.map_or(left + 200.0, |end| track.x_of(end)) < rect.left() {
            continue;
        }
        if let Some(end) = pinned.end {
            track.painter.rect_filled(
                Rect::from_x_y_ranges(left..=track.x_of(end), rect.y_range().shrink(1.5)),
                3,
                NOTE.gamma_multiply(0.16),
            );
        }
        let flag = Rect::from_x_y_ranges(left - 2.0..=left + 12.0, rect.y_range());
        Icon::Flag.paint(track.painter, flag.center() - vec2(1.5, 0.0), 10.0, NOTE);
        let room = (next - left - 18.0).min(260.0);
        let first_line = pinned.note.text.lines().next().unwrap_or_default();
        let text = (room > 14.0).then(|| {
            fitted_text(track.painter, flag.right_center(), room, first_line, theme::plain(10.5), NOTE)
        });
        let area = flag.union(text.unwrap_or(flag)).intersect(rect);
        let response = named(
            ui.interact(area, ui.scope_id().with(("note", index)), Sense::CLICK),
            format!("Flag of note {}", index + 1),
        );
        if response.on_hover_text(&pinned.note.text).clicked() {
            cx.send(NoteCommand::Visit(index));
        }
    }
}
