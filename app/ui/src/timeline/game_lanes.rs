//! A linked game's inputs and watched numbers, and where it ran at a scale of its own.

use egui::{Align2, Rangef, Rect, Shape, Stroke, pos2};
use timewright_base::{palette, words};
use timewright_present::icons::Icon;
use timewright_present::text::text_width;
use timewright_present::theme;
use timewright_sim::time::{Flicks, Tick};

use super::Track;
use super::curve::outline;

/// In points: the width of the stretches that are asked about.
const COLUMN: f32 = 2.0;
const INPUT_ROWS: usize = 2;

impl Track<'_> {
    /// From far out, a lane is only a summary.
    fn column(&self) -> f32 {
        if self.axis.is_far() { 3.0 * COLUMN } else { COLUMN }
    }

    fn drawn(&self) -> Rangef {
        Rangef::new(self.axis.x(Flicks::ZERO), self.axis.x(self.history.end_time()))
            .intersection(self.axis.pixels)
    }

    /// The stretches of the lane in which something holds, given each column's first and last tick.
    fn stretches(&self, holds: impl Fn(Tick, Tick) -> bool) -> Vec<Rangef> {
        let (drawn, width) = (self.drawn(), self.column());
        let mut found: Vec<Rangef> = Vec::new();
        for x in (0..(drawn.span() / width).ceil() as i32).map(|column| drawn.min + width * column as f32) {
            if holds(self.tick_at(x), self.tick_at(x + width).min(self.history.end())) {
                let start = found.pop_if(|last| last.max >= x - 0.1).map_or(x, |last| last.min);
                found.push(Rangef::new(start, x + width));
            }
        }
        found
    }
}

pub fn inputs(track: &Track<'_>) -> Option<String> {
    let Track { history, painter, rect, .. } = *track;
    let inputs = history.capture()?.inputs();
    let height = (rect.height() - 2.0) / INPUT_ROWS as f32;
    let font = theme::bold(9.5);
    let mut presses: Vec<_> = inputs
        .iter()
        .flat_map(|(name, series)| {
            let is_held = |first, last| <[f32; 2]>::from(series.range(first, last)) != [0.0; 2];
            track.stretches(is_held).into_iter().map(move |stretch| (stretch, name.as_str()))
        })
        .collect();
    presses.sort_by(|a, b| a.0.min.total_cmp(&b.0.min).then(a.0.max.total_cmp(&b.0.max)));
    // One key is often bound to several actions, which would fill the rows. Pointing at it names them all.
    presses.dedup_by_key(|press| press.0);
    let mut labels = Vec::new();
    let mut free_from = [f32::MIN; INPUT_ROWS];
    for (stretch, name) in presses {
        let free = free_from.iter().position(|free| *free <= stretch.min);
        let row = free.unwrap_or(INPUT_ROWS - 1);
        let top = rect.top() + 1.5 + height * row as f32;
        let bar = Rect::from_x_y_ranges(stretch, top..=top + height - 1.0);
        painter.rect_filled(bar, 2, theme::FAINT.gamma_multiply(0.6));
        free_from[row] = free_from[row].max(stretch.max);
        if free.is_some() && height >= 10.0 && !track.axis.is_far() {
            let width = text_width(painter, name, &font) + 6.0;
            let left = if width < stretch.span() { stretch.min } else { stretch.max };
            labels.push((pos2(left + 3.0, bar.center().y), name));
            free_from[row] = free_from[row].max(left + width);
        }
    }
    for (at, name) in labels {
        painter.text(at, Align2::LEFT_CENTER, name, font.clone(), theme::TEXT);
    }
    let edit = |x, _| Icon::Diamond.paint(painter, pos2(x, rect.center().y), 8.0, palette::ACCENT);
    track.each_mark(|from| history.edits_from(from).next(), edit);
    let tick = track.tick_at(track.pointer?.x);
    let held: Vec<_> =
        inputs.iter().filter(|(_, series)| series.at(tick) != 0.0).map(|(name, _)| name.as_str()).collect();
    (!held.is_empty()).then(|| held.join(", "))
}

/// It fills the lane with whatever range is in view.
pub fn watched(track: &Track<'_>, index: usize) -> Option<String> {
    let (name, series) = track.history.capture()?.watched().get_index(index)?;
    let tick_at = |x| track.tick_at(x).min(track.history.end());
    let drawn = track.drawn();
    let (low, high) = series.range(tick_at(drawn.min), tick_at(drawn.max));
    let share =
        |number: f32| (f64::from(number) - f64::from(low)) / (f64::from(high) - f64::from(low)).max(1e-6);
    let y =
        |number: f32| egui::lerp(track.rect.bottom() - 3.0..=track.rect.top() + 3.0, share(number) as f32);
    track.painter.add(Shape::line(
        outline(series, drawn, track.column(), tick_at, y),
        Stroke::new(1.2, palette::PLAYER),
    ));
    Some(format!("{name} {}", words::number(series.at(tick_at(track.pointer?.x)).into())))
}

/// Shades the scale's lane where the game ran at another. Gives what it ran at under the pointer.
pub fn scale_gaps(track: &Track<'_>) -> Option<String> {
    track.history.capture()?;
    let differs = |first: Tick, last: Tick| {
        [first, Tick(first.0.midpoint(last.0))].iter().any(|&tick| track.history.scale_gap(tick).is_some())
    };
    for stretch in track.stretches(differs) {
        track.painter.rect_filled(
            Rect::from_x_y_ranges(stretch, track.rect.y_range()),
            0,
            palette::BAD.gamma_multiply(0.22),
        );
    }
    let reported = track.history.scale_gap(track.tick_at(track.pointer?.x))?;
    Some(format!("\nThe game ran at {reported:.3}× here"))
}
