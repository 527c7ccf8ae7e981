//! Rings and sparks that mark events.

use glam::Vec3;
use timewright_render::{Decal, Figure, Frame, Glow, Light};
use timewright_sim::tuning::Motion;
use timewright_sim::world::{Event, EventKind};

use super::scatter::Scatter;
use crate::base::palette;
use crate::playback::Moment;

pub fn draw(frame: &mut Frame, moment: &Moment<'_>) {
    let tuning = moment.now.tuning();
    for event in moment.recent_events() {
        let real_age = moment.real_age(event);
        let world_age = moment.world_age(event);
        let layer = |layer| palette::linear(palette::layer_named(tuning, layer));
        match (event.kind, &event.name) {
            (EventKind::Hit, _) if tuning.impact.sparks => {
                {
                    // A swing through a crowd shares its flare, or it would burn the picture white.
                    let victims = moment.blows().filter(|blow| blow.real == event.real).count();
                    hit_sparks(
                        frame,
                        event,
                        (1.0 - moment.impact_age(event) / 0.13) / victims as f32,
                        world_age,
                    );
                }
            }
            (EventKind::Ricochet, _) if tuning.impact.sparks => hit_sparks(frame, event, 0.0, world_age),
            (EventKind::Swing, Some(name))
                if let Some(attack) = tuning
                    .attacks
                    .get(name)
                    .filter(|attack| attack.motion == Motion::Slam && tuning.impact.trail) =>
            {
                ripple(frame, event, real_age / 0.45, attack.reach as f32, 2.0 * super::weapons::BLADE_LIGHT);
            }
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
    let left = 1.0 - progress;
    if left > 0.0 {
        frame.decals.push(Decal {
            figure: Figure::Ring { width: 0.02 + 0.1 * left * left },
            centre: event.place.as_vec3().with_y(0.0),
            radius: 0.3 + reach * (1.0 - left.powi(3)),
            heading: 0.0,
            color: (color * left * left).extend(0.0),
        });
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

/// A flare of the given strength, and sparks that fly on world time and so hang in a freeze.
fn hit_sparks(frame: &mut Frame, event: &Event, flare: f32, age: f32) {
    const HOT: Vec3 = Vec3::new(5.0, 3.0, 1.1);
    let way = super::on_floor(event.direction);
    let size = (0.45 + 0.12 * (event.amount as f32).sqrt()).min(1.4);
    let contact = event.place.as_vec3() + super::weapons::CHEST
        - way * if event.target.is_some() { 0.3 } else { -0.05 };
    if flare > 0.0 {
        frame.glows.push(Glow::dot(contact, 0.42 * size, 0.6 * flare * HOT));
        frame.lights.insert(
            0,
            Light { position: contact + 0.3 * Vec3::Y, reach: 2.2 * size, color: 0.45 * flare * HOT },
        );
    }
    for index in (0..(14.0 * size) as i64).take_while(|_| age < 0.3) {
        let mut scatter = Scatter::of(event, index);
        let velocity = (way * 0.7 + scatter.around() + Vec3::Y * scatter.between(-0.2, 1.0))
            * scatter.between(2.5, 6.5)
            * size;
        let left = 1.0 - age / scatter.between(0.12, 0.3);
        let at = |age: f32| contact + velocity * age * (1.0 - 1.4 * age) + Vec3::NEG_Y * 3.0 * age * age;
        frame.glows.extend((left > 0.0).then(|| Glow {
            tail: at(age + 0.02),
            head: at(age + 0.07),
            radius: 0.026,
            color: left * HOT,
        }));
    }
}
