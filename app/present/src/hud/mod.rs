//! What is painted over the picture, in the window and in exports alike. It is a function of the moment.

mod combo;
mod fight;
pub mod ghosts;
mod label;
mod linked;
mod prompt;
mod review;
pub mod stills;

use std::f32::consts::TAU;
use std::ops::Range;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::Vec3;
use timewright_base::bindings::Bindings;
use timewright_base::{palette, words};
use timewright_playback::{FightMoment, Moment};
use timewright_render::Camera;
use timewright_sim::time::{Scale, Standing, Subject};
use timewright_sim::world::{Ending, Puzzle};

use super::icons::Icon;
use super::theme;
use crate::text::{fitted_text, text_width};

pub use self::combo::paint as combo;
pub use self::label::Label;
pub use self::linked::picture as games_picture;
pub use self::review::Overlays;

const MOST_REQUESTS: usize = 5;

pub fn paint(painter: &Painter, rect: Rect, moment: &Moment<'_>, camera: &Camera, bindings: &Bindings) {
    game(painter, rect, moment, camera, bindings);
    scale(painter, rect.left_top() + vec2(12.0, 12.0), moment);
}

/// What the player of a game would see.
pub fn game(painter: &Painter, rect: Rect, moment: &Moment<'_>, camera: &Camera, bindings: &Bindings) {
    let Some(moment) = &moment.fight() else { return linked::watched(painter, rect, moment) };
    if moment.practice.is_some() {
        return fight::numbers(painter, rect, moment, camera);
    }
    pad_names(painter, rect, moment, camera);
    fight::over_enemies(painter, rect, moment, camera, bindings);
    match moment.now.puzzle() {
        Some(puzzle) => crossing(painter, rect, puzzle),
        None => fight::vitals(painter, rect, moment),
    }
    fight::boss(painter, rect, moment);
    prompt::paint(painter, rect, moment, bindings);
    if moment.drain > 0.0 {
        banner(painter, rect, Icon::Rewind, "REWIND", moment.drain);
    } else if moment.now.is_paused() {
        banner(painter, rect, Icon::Pause, "GAME PAUSED", 1.0);
    }
}

/// Part of a circle, in turns clockwise from the top.
pub fn arc(painter: &Painter, centre: Pos2, radius: f32, turns: Range<f32>, stroke: Stroke) {
    let steps = ((turns.end - turns.start) * 72.0).ceil();
    let point = |step: u8| {
        let (sin, cos) = (TAU * egui::lerp(turns.start..=turns.end, f32::from(step) / steps)).sin_cos();
        centre + radius * vec2(sin, -cos)
    };
    if steps >= 1.0 {
        painter.add(Shape::line((0..=steps as u8).map(point).collect(), stroke));
    }
}

/// Where a point of the world shows; `None` behind the camera.
pub fn project(camera: &Camera, rect: Rect, point: Vec3) -> Option<Pos2> {
    let clip = camera.view_projection(rect.aspect_ratio()) * point.extend(1.0);
    (clip.w > 0.1).then(|| rect.center() + vec2(clip.x, -clip.y) / clip.w * 0.5 * rect.size())
}

/// The speed of time, and under it the requests that ask for a say.
fn scale(painter: &Painter, corner: Pos2, moment: &Moment<'_>) {
    let world = moment.now;
    let explanation = world.explain(Subject::World);
    let player = world.scale(world.player_subject());
    let mut reading = format!("{}×", words::scale(explanation.scale));
    if player != explanation.scale {
        reading += &format!("  player {}×", words::scale(player));
    }
    let font = theme::figures(15.0);
    let plate = Rect::from_min_size(corner, vec2(text_width(painter, &reading, &font) + 42.0, 28.0));
    let ink = if explanation.scale == Scale::NORMAL { theme::TEXT } else { palette::ACCENT };
    painter.rect_filled(plate, 8, theme::GLASS);
    // A clock whose hand turns once in a second of world time.
    let dial = plate.left_center() + vec2(16.0, 0.0);
    let hand = TAU * moment.world_time().seconds().fract() as f32;
    painter.circle_stroke(dial, 7.5, Stroke::new(1.4, ink));
    painter.line_segment([dial, dial + 5.5 * vec2(hand.sin(), -hand.cos())], Stroke::new(1.6, ink));
    painter.text(dial + vec2(16.0, 0.0), Align2::LEFT_CENTER, reading, font, ink);

    let verdicts = explanation.layers.iter().flat_map(|layer| &layer.requests);
    for (row, verdict) in verdicts.take(MOST_REQUESTS).enumerate() {
        let request = verdict.request;
        let strength =
            if matches!(verdict.standing, Standing::Wins | Standing::OutOfReach) { 1.0 } else { 0.45 };
        let color = palette::layer(request.layer).gamma_multiply(strength);
        let plate =
            Rect::from_min_size(plate.left_bottom() + vec2(0.0, 4.0 + 26.0 * row as f32), vec2(150.0, 23.0));
        painter.rect_filled(plate, 6, theme::GLASS);
        let (left, right) = (plate.left_center() + vec2(8.0, -1.5), plate.right_center() - vec2(8.0, 1.5));
        let value = painter.text(
            right,
            Align2::RIGHT_CENTER,
            words::scale(verdict.value),
            theme::figures(11.0),
            color,
        );
        let room = value.left() - left.x - 4.0;
        fitted_text(painter, left, room, request.name.as_str(), theme::bold(11.5), color);
        let spent = request.effect.duration.flicks().map_or(0.0, |whole| request.age.share_of(whole)) as f32;
        painter.hline(
            left.x..=egui::lerp(right.x..=left.x, spent),
            plate.bottom() - 3.5,
            Stroke::new(1.5, color),
        );
    }
}

fn crossing(painter: &Painter, rect: Rect, puzzle: &Puzzle) {
    let (text, color) = match puzzle.ending {
        None => (format!("Crossings: {}", puzzle.crossings), theme::TEXT),
        Some(Ending::Solved) => {
            (format!("Everyone is across, in {} crossings", puzzle.crossings), palette::GOOD)
        }
        Some(Ending::Lost) => {
            ("Devils outnumber the priests. Rewind, or click the boat to start again".into(), palette::BAD)
        }
    };
    let galley = painter.layout_no_wrap(text, theme::bold(13.0), color);
    let top = if puzzle.ending.is_some() { 100.0 } else { 18.0 };
    let plate = Align2::CENTER_TOP.anchor_size(rect.center_top() + vec2(0.0, top), galley.size());
    painter.rect_filled(plate.expand2(vec2(12.0, 6.0)), 8, theme::GLASS);
    painter.galley(plate.min, galley, color);
}

fn pad_names(painter: &Painter, rect: Rect, moment: &FightMoment<'_>, camera: &Camera) {
    let world = moment.now;
    for (name, qte, tile) in world.pads() {
        let centre = world.walls().grid.centre_of(tile).as_vec2();
        let centre = Vec3::new(centre.x, 0.0, centre.y);
        // It fades as the player comes near, so that it never covers the figure.
        let opacity = (centre.distance(moment.point(|world| world.player().position)) - 0.9).clamp(0.0, 1.0);
        if let Some(at) =
            project(camera, rect, centre + 0.55 * Vec3::Z).filter(|_| world.player().flight.is_none())
        {
            let color = palette::layer_named(world.tuning(), &qte.layer).gamma_multiply(opacity);
            let galley = painter.layout_no_wrap(name.to_string(), theme::bold(11.0), color);
            let plate = Align2::CENTER_TOP.anchor_size(at + vec2(0.0, 4.0), galley.size());
            if rect.contains_rect(plate) {
                painter.rect_filled(plate.expand2(vec2(6.0, 2.0)), 6, theme::GLASS.gamma_multiply(opacity));
                painter.galley(plate.min, galley, color);
            }
        }
    }
}

pub fn banner(painter: &Painter, rect: Rect, icon: Icon, text: &str, opacity: f32) {
    let font = theme::bold(14.0);
    let ink = Color32::WHITE.gamma_multiply(opacity);
    let size = vec2(text_width(painter, text, &font) + 48.0, 28.0);
    let plate = Align2::CENTER_TOP.anchor_size(rect.center_top() + vec2(0.0, 56.0), size);
    painter.rect_filled(plate, 14, theme::GLASS.gamma_multiply(opacity));
    icon.paint(painter, plate.left_center() + vec2(19.0, 0.0), 12.0, ink);
    painter.text(plate.left_center() + vec2(33.0, 0.0), Align2::LEFT_CENTER, text, font, ink);
}
