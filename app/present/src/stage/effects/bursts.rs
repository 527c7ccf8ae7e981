//! Rings and sparks with which the studio marks events that are no part of a hit.

use glam::Vec3;
use timewright_base::palette;
use timewright_playback::FightMoment;
use timewright_render::{Decal, Figure, Frame, Glow};
use timewright_sim::world::{Event, EventKind};

use crate::stage::scatter::Scatter;

pub fn draw(frame: &mut Frame, moment: &FightMoment<'_>) {
    let tuning = moment.now.tuning();
    for event in moment.recent_events() {
        let real_age = moment.real_age(event);
        let world_age = moment.world_age(event);
        let layer = |layer| palette::linear(palette::layer_named(tuning, layer));
        match (event.kind, &event.name) {
            (EventKind::Dodge, _) => ripple(frame, event, world_age / 0.3, 0.5, Vec3::splat(0.6)),
            (EventKind::Strike, _) => {
                ripple(frame, event, world_age / 0.5, 2.4, Vec3::new(1.5, 2.0, 4.0));
                sparks(frame, event, world_age, 5.0, Vec3::new(0.5, 0.7, 1.4));
            }
            // Hit-stops have sparks of their own, and would fill the floor with rings.
            (EventKind::EffectStart, Some(name))
                if let Some(effect) = tuning.effects.get(name)
                    && tuning.attacks.values().all(|attack| attack.effect.as_ref() != Some(name)) =>
            {
                ripple(frame, event, real_age / 0.6, 4.0, layer(&effect.layer));
            }
            (EventKind::QtePress, Some(name)) if let Some(qte) = tuning.qte.get(name) => {
                ripple(frame, event, real_age / 0.3, 1.2, 2.0 * layer(&qte.layer));
            }
            (EventKind::QteSuccess, _) => {
                sparks(frame, event, world_age, 5.0, palette::linear(palette::PLAYER))
            }
            (EventKind::Charged, _) => {
                ripple(frame, event, real_age / 0.3, 1.2, 2.0 * crate::stage::figures::weapons::BLADE_LIGHT)
            }
            (EventKind::Land, _) => {
                ripple(frame, event, world_age / 0.4, 1.6, Vec3::splat(1.2));
                sparks(frame, event, world_age, 2.2, palette::linear(palette::ACCENT));
            }
            _ => {}
        }
    }
}

/// `progress` runs from 0 to 1.
fn ripple(frame: &mut Frame, event: &Event, progress: f32, reach: f32, color: Vec3) {
    if progress < 1.0 {
        frame.decals.push(ring(event.place.as_vec3(), progress, reach, color * (1.0 - progress).powi(2)));
    }
}

/// It spreads fast and then slows, and thins as it goes.
pub fn ring(centre: Vec3, progress: f32, reach: f32, color: Vec3) -> Decal {
    let left = 1.0 - progress;
    Decal {
        figure: Figure::Ring { width: 0.02 + 0.1 * left * left },
        centre: centre.with_y(0.0),
        radius: 0.3 + reach * (1.0 - left.powi(3)),
        heading: 0.0,
        color: color.extend(0.0),
    }
}

fn sparks(frame: &mut Frame, event: &Event, age: f32, lift: f32, color: Vec3) {
    const LONGEST_LIFE: f32 = 0.6;
    for index in (0..26).take_while(|_| age < LONGEST_LIFE) {
        let mut scatter = Scatter::of(event, index);
        let velocity =
            scatter.around() * scatter.between(1.0, 3.2) + Vec3::Y * lift * scatter.between(0.4, 1.0);
        let left = 1.0 - age / scatter.between(0.3, LONGEST_LIFE);
        let at = |age: f32| event.place.as_vec3() + velocity * age + Vec3::Y * (0.05 - 4.5 * age * age);
        if left > 0.0 {
            frame.glows.push(Glow {
                tail: at((age - 0.04).max(0.0)),
                head: at(age),
                radius: 0.035,
                color: 5.0 * left * color,
            });
        }
    }
}
