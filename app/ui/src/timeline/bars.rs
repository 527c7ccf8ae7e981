//! A layer's requests: solid while they win, and faint and hollow while they are overruled.

use egui::{Color32, CursorIcon, Painter, PointerButton, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use timewright_base::{palette, words};
use timewright_present::text::fitted_text;
use timewright_present::theme;
use timewright_sim::time::{Flicks, LayerId, Lifetime, Source};
use timewright_sim::trace::Bar;
use timewright_sim::tuning::{Edit, Family};

use super::{Track, summary};
use crate::PanelContext;
use crate::widgets::named;

/// More overlapping requests than this share rows.
const MOST_ROWS: usize = 4;
const NARROWEST: f32 = 2.0;
/// From far out, more bars than this are summarised.
const MOST_APART: usize = 150;

pub fn show(ui: &Ui, track: &Track<'_>, cx: &mut PanelContext<'_>, layer: LayerId) -> Option<String> {
    let history = track.history;
    let axis = track.axis;
    let until = history.end_time();
    let (from, to) = (axis.time(axis.pixels.min), axis.time(axis.pixels.max));
    let ending_after =
        |bars: &'_ [Bar], time: Flicks| bars.partition_point(|bar| bar.end.unwrap_or(until) < time);
    let rows = history.lanes().get(layer.0)?.rows();
    let in_view = rows
        .iter()
        .map(|row| &row[ending_after(row, from)..])
        .map(|row| &row[..row.partition_point(|bar| bar.start <= to)]);
    let in_view: Vec<_> = in_view.filter(|row| !row.is_empty()).collect();
    let inner = track.rect.shrink2(vec2(0.0, 0.12 * track.rect.height()));
    if axis.is_far() && in_view.iter().map(|row| row.len()).sum::<usize>() > MOST_APART {
        let time = |tick| track.history.tick_rate().time_of(tick);
        let is_busy = |first, last| {
            in_view
                .iter()
                .any(|row| row.get(ending_after(row, time(first))).is_some_and(|bar| bar.start <= time(last)))
        };
        summary::fill_runs(
            track,
            summary::COLUMN,
            inner.y_range(),
            palette::layer(layer).gamma_multiply(0.7),
            is_busy,
        );
        return track.pointer.map(|_| "Zoom in to see each request.".into());
    }
    let mut tooltip = None;
    let mut ends = Vec::new();
    for (index, mut row) in in_view.iter().copied().enumerate() {
        while let Some((bar, rest)) = row.split_first() {
            // A bar shares the lane's height only with the rows that have something beside it.
            let overlaps = |row: &&[Bar]| {
                row.get(ending_after(row, bar.start + Flicks::FRAME.times(0.01)))
                    .is_some_and(|other| other.start < bar.end.unwrap_or(until))
            };
            let depth =
                in_view.iter().take(MOST_ROWS).rposition(overlaps).unwrap_or(0).max(index % MOST_ROWS) + 1;
            let height = inner.height() / depth as f32;
            let left = axis.x(bar.start);
            let top = inner.top() + height * (index % MOST_ROWS) as f32;
            let rect = Rect::from_x_y_ranges(
                left..=axis.x(bar.end.unwrap_or(until)).max(left + NARROWEST),
                top..=top + height - 0.8,
            );
            paint(track, bar, rect, palette::layer(layer));
            ends.extend(
                (bar.source != Source::Qte && bar.end.is_some() && rect.width() >= 4.0)
                    .then_some((bar, rect)),
            );
            if track.pointer.is_some_and(|pointer| rect.expand2(vec2(2.0, 0.0)).contains(pointer)) {
                tooltip = Some(describe(bar, until));
                if ui.input(|input| input.pointer.button_double_clicked(PointerButton::Primary)) {
                    let family = if bar.source == Source::Qte { Family::Qte } else { Family::Effect };
                    cx.reveal(family.key().join(&bar.name).join("scale"));
                }
            }
            // Zoomed out, this skips the bars that would fall on the same pixels.
            row = &rest[ending_after(rest, axis.time(rect.right()))..];
        }
    }
    stretch(ui, track, cx, layer, &ends);
    tooltip
}

/// Dragging a request's end changes its effect's duration in proportion. One grip serves the whole lane,
/// since the bars are made anew under it while it is dragged.
fn stretch(ui: &Ui, track: &Track<'_>, cx: &mut PanelContext<'_>, layer: LayerId, bars: &[(&Bar, Rect)]) {
    let id = ui.scope_id().with(("stretch", layer.0));
    let effects = &track.studio.tuning().effects;
    let grips = bars.iter().filter_map(|&(bar, rect)| {
        let (index, _, effect) = effects.get_full(&bar.name)?;
        let Lifetime::For(duration) = effect.duration else { return None };
        Some((
            rect.with_min_x(rect.right() - 3.0).with_max_x(rect.right() + 4.0),
            (index, duration, bar.end? - bar.start),
        ))
    });
    let pointer =
        ui.input(|input| input.pointer.press_origin().or(input.pointer.hover_pos())).unwrap_or_default();
    let nearest =
        grips.min_by(|a, b| a.0.distance_sq_to_pos(pointer).total_cmp(&b.0.distance_sq_to_pos(pointer)));
    let last = || ui.data(|data| data.get_temp(id.with("last"))).filter(|_| ui.ctx().is_being_dragged(id));
    let Some((rect, grip)) = nearest.or_else(last) else { return };
    ui.data_mut(|data| data.insert_temp(id.with("last"), (rect, grip)));
    let response =
        named(ui.interact(rect.intersect(track.rect), id, Sense::DRAG), format!("End on layer {}", layer.0));
    if let Some(((index, duration, length), moved)) = track.drag(&response, cx, grip)
        && let Some((name, _)) = effects.get_index(index)
    {
        let wanted =
            duration.flicks().times((length + moved).over(length)).clamp(Flicks::FRAME, Flicks::LIMIT);
        let key = Family::Effect.key().join(name).join("duration");
        cx.send(Edit { key, value: words::snapped(wanted, Some(duration)).into() });
    }
    response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
}

fn paint(track: &Track<'_>, bar: &Bar, rect: Rect, color: Color32) {
    let name = |painter: &Painter, ink| {
        let left = rect.left().max(track.rect.left()) + 4.0;
        if rect.right() - left > 22.0 && rect.height() > 7.5 {
            let font = theme::bold((rect.height() + 0.5).min(10.5));
            fitted_text(
                painter,
                egui::pos2(left, rect.center().y),
                rect.right() - left - 2.0,
                bar.name.as_str(),
                font,
                ink,
            );
        }
    };
    track.painter.rect(
        rect,
        3,
        color.gamma_multiply(0.14),
        Stroke::new(1.0, color.gamma_multiply(0.5)),
        StrokeKind::Inside,
    );
    name(track.painter, color.gamma_multiply(0.85));
    for (stretch, _) in bar.stretches(track.history.end_time()).filter(|stretch| stretch.1) {
        let left = track.axis.x(stretch.start);
        let winning = track.painter.with_clip_rect(
            rect.with_min_x(left).with_max_x(track.axis.x(stretch.end).max(left + NARROWEST)),
        );
        winning.rect_filled(rect, 3, color);
        name(&winning, theme::BACKDROP);
    }
}

fn describe(bar: &Bar, until: Flicks) -> String {
    let length = bar.end.unwrap_or(until) - bar.start;
    let lost = bar
        .stretches(until)
        .filter(|stretch| !stretch.1)
        .fold(Flicks::ZERO, |sum, (span, _)| sum + (span.end - span.start));
    let standing = match lost {
        Flicks::ZERO => "It counts throughout.".into(),
        _ if lost == length => "It never counts.".into(),
        _ => format!("Overruled for {}.", words::seconds_and_frames(lost)),
    };
    let kind = if bar.source == Source::Qte { " (QTE)" } else { "" };
    let length = if bar.end.is_some() {
        format!("for {}", words::seconds_and_frames(length))
    } else {
        "and still running".into()
    };
    format!(
        "{}{kind} asks for {}×\nFrom {:.2} s, {length}.\n{standing}\nDouble-click for its values.",
        bar.name,
        words::scale(bar.scale),
        bar.start.seconds()
    )
}
