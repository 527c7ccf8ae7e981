//! The scale over time. Each column of pixels shows the lowest and highest value in it, so a
//! two-frame freeze stays visible however far out the view is zoomed.

use egui::{Align2, Pos2, Rangef, Shape, Stroke, pos2};
use timewright_base::{palette, words};
use timewright_present::theme;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::trace::Series;

use super::Track;
use crate::widgets::shading;

pub fn draw(track: &Track<'_>) -> Option<String> {
    let Track { studio, history, painter, axis, rect, .. } = *track;
    let rate = history.tick_rate();
    let tick_at = |x| track.tick_at(x).min(history.end());
    let drawn = Rangef::new(axis.x(Flicks::ZERO), axis.x(history.end_time())).intersection(axis.pixels);
    let [world, player] = [history.world_scale(), history.player_scale()];
    let top = [world, player]
        .map(|series| series.range(tick_at(drawn.min), tick_at(drawn.max)).1)
        .into_iter()
        .fold(1.0, f32::max);
    // Above 1 the axis is logarithmic, or one burst of speed would flatten every slow motion.
    let height = |scale: f32| if scale <= 1.0 { scale } else { 1.0 + 0.4 * scale.ln() };
    let y = |scale: f32| egui::lerp(rect.bottom() - 4.0..=rect.top() + 8.0, height(scale) / height(top));

    let gap = super::game_lanes::scale_gaps(track).unwrap_or_default();
    painter.hline(axis.pixels, y(1.0), Stroke::new(1.0, theme::LINE));
    let width = if axis.is_far() { super::summary::COLUMN } else { 1.0 };
    let [world_line, player_line] = [world, player].map(|series| outline(series, drawn, width, tick_at, y));
    painter.add(shading(&world_line, y(1.0), palette::ACCENT.gamma_multiply(0.2)));
    if let Some(ghost) = studio.moment().ghost {
        let drawn = Rangef::new(drawn.min, axis.x(ghost.end_time()).min(axis.pixels.max));
        let line = outline(
            ghost.world_scale(),
            drawn,
            width,
            |x| track.tick_at(x).min(ghost.end()),
            |scale| y(scale.min(top)),
        );
        painter.extend(Shape::dashed_line(&line, Stroke::new(1.2, palette::ACCENT), 3.0, 2.0));
    }
    if player_line != world_line {
        painter.add(Shape::line(player_line, Stroke::new(1.2, palette::PLAYER)));
    }
    painter.add(Shape::line(world_line, Stroke::new(1.4, theme::TEXT)));
    for scale in [0.0, 1.0, top].into_iter().filter(|&scale| scale <= 1.0 || y(1.0) - y(scale) > 9.0) {
        let at = pos2(rect.left() - 5.0, y(scale).min(rect.bottom() - 6.0));
        let text = words::number((f64::from(scale) * 10.0).round() / 10.0);
        let mut gutter = painter.clone();
        gutter.set_clip_rect(rect.with_min_x(rect.left() - 40.0));
        gutter.text(at, Align2::RIGHT_CENTER, text, theme::plain(9.5), theme::FAINT);
    }

    let tick = tick_at(track.pointer.filter(|pointer| drawn.contains(pointer.x))?.x);
    Some(format!(
        "At {:.2} s: world {:.3}×, player {:.3}×{gap}",
        rate.time_of(tick).seconds(),
        world.at(tick),
        player.at(tick)
    ))
}

pub(super) fn outline(
    series: &Series,
    drawn: Rangef,
    width: f32,
    tick_at: impl Fn(f32) -> Tick,
    y: impl Fn(f32) -> f32,
) -> Vec<Pos2> {
    let mut line: Vec<Pos2> = Vec::new();
    let mut extend = |point: Pos2| match line[..] {
        [.., last] if last == point => {}
        // A level stretch needs only its ends.
        [.., before, ref mut last] if before.y == last.y && last.y == point.y => *last = point,
        _ => line.push(point),
    };
    for column in (0..=(drawn.span() / width).floor() as i32).filter(|_| drawn.span() >= 0.0) {
        let x = drawn.min + width * column as f32;
        let (first, last) = (tick_at(x), tick_at(x + width));
        let (low, high) = series.range(first, last);
        let from = series.at(first);
        let to = series.at(last);
        // A blend is drawn as a slope, and anything steeper as a step.
        if y(low) - y(high) < 3.0 {
            extend(pos2(x, y(from)));
        } else {
            let through = if from > to { [from, high, low, to] } else { [from, low, high, to] };
            for scale in through {
                extend(pos2(x, y(scale)));
            }
        }
    }
    line
}
