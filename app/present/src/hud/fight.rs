//! Health, the wave, damage numbers, and what stands over an enemy's head.

use egui::{Align2, Color32, Painter, Pos2, Rect, StrokeKind, vec2};
use glam::Vec3;
use timewright_base::bindings::{Bindings, Control};
use timewright_base::{palette, words};
use timewright_playback::FightMoment;
use timewright_render::Camera;
use timewright_sim::feedback::TrackKind;
use timewright_sim::time::Flicks;
use timewright_sim::world::{Breed, Button, Enemy, EventKind};

use super::project;
use crate::stage::Scatter;
use crate::text::key_cap;
use crate::theme;
use crate::tracks::Tracks;

const MOST_BARS: usize = 40;

pub fn over_enemies(
    painter: &Painter,
    rect: Rect,
    moment: &FightMoment<'_>,
    camera: &Camera,
    bindings: &Bindings,
) {
    let world = moment.now;
    let tuning = moment.now.tuning();
    let over = |enemy: &Enemy| {
        project(camera, rect, moment.place_of(enemy) + Vec3::Y * 4.3 * enemy.radius(tuning) as f32)
    };
    let wounded = world.enemies().iter().filter(|enemy| enemy.is_solid()).filter_map(|enemy| {
        let share = Some(enemy.health / enemy.kind(tuning).filter(|kind| !kind.boss)?.health)
            .filter(|&share| share < 1.0)?;
        Some((over(enemy)?, share))
    });
    for (at, share) in wounded.take(MOST_BARS) {
        let bar = Rect::from_center_size(at, vec2(28.0, 3.0));
        painter.rect_filled(bar.expand(1.0), 2, theme::GLASS);
        meter(painter, bar, share as f32, palette::BAD);
    }
    for dummy in world.enemies().iter().filter(|enemy| matches!(enemy.breed, Breed::Dummy(_))) {
        if let (Some(at), Some(name)) = (over(dummy), dummy.name(tuning)) {
            outlined(
                painter,
                at - vec2(0.0, 6.0),
                &format!("{name}  {}", words::number(dummy.resistance(tuning))),
                11.0,
                theme::TEXT,
            );
        }
    }
    if let Some(at) = world.finishable().and_then(|(enemy, _)| over(enemy)) {
        let cap =
            key_cap(painter, at - vec2(30.0, 16.0), &bindings.cap(Control::Button(Button::Interact)), true);
        outlined(painter, cap.right_center() + vec2(23.0, 0.0), "Finish", 12.0, palette::ACCENT);
    }
    numbers(painter, rect, moment, camera);
}

pub(super) fn numbers(painter: &Painter, rect: Rect, moment: &FightMoment<'_>, camera: &Camera) {
    let tracks = Tracks::in_fight(moment);
    let mut numbered = Vec::new();
    for felt in tracks.all(TrackKind::Number).take(MOST_BARS) {
        // One for each blow. Those of the highest rank come first.
        if numbered.contains(&std::ptr::from_ref(felt.firing.event)) {
            continue;
        }
        numbered.push(std::ptr::from_ref(felt.firing.event));
        let blow = felt.firing.event;
        let age = felt.progress();
        let aside = Scatter::of(blow, 2).between(-22.0, 22.0);
        if let Some(at) = project(camera, rect, blow.place.as_vec3() + 1.35 * Vec3::Y) {
            let color = if let Some(color) = felt.firing.track.color {
                palette::tuned(color)
            } else if blow.breed.is_none() {
                palette::BAD
            } else if blow.amount >= 30.0 {
                palette::ACCENT
            } else {
                Color32::WHITE
            };
            let size = ((10.0 + (blow.amount as f32).sqrt() * 1.4).min(20.0) * felt.firing.track.size as f32)
                .clamp(6.0, 96.0)
                .round();
            let text = format!("{:.0}", blow.amount);
            outlined(
                painter,
                at + vec2(aside, -16.0 - 26.0 * age.sqrt()),
                &text,
                size,
                color.gamma_multiply(((3.0 - 3.0 * age) * felt.firing.amount as f32).clamp(0.0, 1.0)),
            );
        }
    }
}

fn outlined(painter: &Painter, at: Pos2, text: &str, size: f32, color: Color32) {
    let shadow = Color32::from_black_alpha(color.a());
    painter.text(at + vec2(1.0, 1.0), Align2::CENTER_CENTER, text, theme::bold(size), shadow);
    painter.text(at, Align2::CENTER_CENTER, text, theme::bold(size), color);
}

fn meter(painter: &Painter, bar: Rect, share: f32, color: Color32) {
    painter.rect_filled(bar, 2, theme::HOVERED);
    painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share.clamp(0.0, 1.0)), 2, color);
}

/// The health of the first boss that is alive.
pub fn boss(painter: &Painter, rect: Rect, moment: &FightMoment<'_>) {
    let tuning = moment.now.tuning();
    let mut alive = moment.now.enemies().iter().filter(|enemy| enemy.is_solid());
    let Some((enemy, kind)) =
        alive.find_map(|enemy| Some((enemy, enemy.kind(tuning).filter(|kind| kind.boss)?)))
    else {
        return;
    };
    // Above the hints of the keys.
    let bar = Rect::from_center_size(rect.center_bottom() - vec2(0.0, 78.0), vec2(0.45 * rect.width(), 6.0));
    painter.rect_filled(bar.expand(2.0), 4, theme::GLASS);
    meter(painter, bar, (enemy.health / kind.health) as f32, palette::BAD);
    outlined(
        painter,
        bar.center_top() - vec2(0.0, 11.0),
        enemy.name(tuning).map_or("", |name| name.as_str()),
        12.5,
        theme::TEXT,
    );
}

/// Health with bullet time's cooldown under it, and the wave.
pub fn vitals(painter: &Painter, rect: Rect, moment: &FightMoment<'_>) {
    let world = moment.now;
    let player = moment.now.player();
    let feel = &moment.now.tuning().player;
    // In a narrow picture the middle would collide with the scale.
    let left = (rect.center().x - 105.0).max(rect.left() + 200.0).min(rect.right() - 222.0);
    let plate = Rect::from_min_size(egui::pos2(left, rect.top() + 12.0), vec2(210.0, 38.0));
    let inner = plate.shrink2(vec2(10.0, 5.0));
    let share = (player.health / feel.health) as f32;
    painter.rect_filled(plate, 8, theme::GLASS);
    let health = if player.is_dead() { "Down".into() } else { format!("{:.0} hp", player.health.ceil()) };
    painter.text(inner.left_top(), Align2::LEFT_TOP, health, theme::bold(11.5), theme::TEXT);
    if world.wave() > 0 {
        let slain = if player.kills < 100 { format!("  ·  {} slain", player.kills) } else { String::new() };
        let text = format!("Wave {}  ·  {} left{slain}", world.wave(), world.zombies_alive());
        painter.text(
            inner.right_top() + vec2(0.0, 0.5),
            Align2::RIGHT_TOP,
            text,
            theme::plain(10.5),
            theme::SOFT,
        );
    }
    let row = |top: f32, height: f32| {
        Rect::from_min_size(inner.left_top() + vec2(0.0, top), vec2(inner.width(), height))
    };
    meter(painter, row(17.0, 6.0), share, if share < 0.3 { palette::BAD } else { palette::GOOD });
    let cooling = (player.bullet_time_ready_at - player.stamp.clock()).max(Flicks::ZERO);
    let ready = (feel.cooldown.flicks() - cooling).share_of(feel.cooldown.flicks()) as f32;
    let layer = world
        .tuning()
        .effects
        .get(&feel.bullet_time)
        .map_or(theme::SOFT, |effect| palette::layer_named(world.tuning(), &effect.layer));
    meter(painter, row(25.5, 2.5), ready, if ready < 1.0 { layer.gamma_multiply(0.5) } else { layer });

    let hurt = moment.blows().find(|blow| blow.kind == EventKind::Hurt && blow.breed.is_none());
    let alarm = hurt.map_or(0.0, |blow| 1.0 - moment.real_age(blow) / 0.4).max(0.0)
        * f32::from(world.tuning().impact.flash)
        * moment.flash_strength();
    painter.rect_stroke(rect, 0, (5.0, palette::BAD.gamma_multiply(0.7 * alarm)), StrokeKind::Inside);
}
