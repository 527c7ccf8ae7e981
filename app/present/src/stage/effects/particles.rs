//! What tracks put in the world: sparks, a shock ring, dust and a light.

use glam::{Vec3, vec3};
use timewright_playback::FightMoment;
use timewright_render::{Frame, Glow, Light};
use timewright_sim::feedback::TrackKind;

use super::bursts;
use super::trails::contact;
use crate::stage::Scatter;
use crate::stage::figures::bodies::feet_of;
use crate::stage::figures::weapons::BLADE_LIGHT;
use crate::tracks::{Felt, Tracks};

const HOT: Vec3 = vec3(4.2, 1.15, 0.12);
const DUST: Vec3 = vec3(0.5, 0.44, 0.4);
/// For one track.
const MOST_PARTICLES: f32 = 120.0;
/// A spark's path is written for a track of this many seconds, and stretches with it.
const SPARK_LIFE: f32 = 0.3;

pub fn draw(frame: &mut Frame, tracks: &Tracks<'_>, moment: &FightMoment<'_>) {
    for felt in tracks.all(TrackKind::Light) {
        // A swing through a crowd shares its light, or it would burn the picture white.
        let blow = (felt.firing.event.real, felt.firing.track_id());
        let sharers = tracks
            .all(TrackKind::Light)
            .filter(|other| (other.firing.event.real, other.firing.track_id()) == blow)
            .count();
        light(frame, &felt, contact(felt.firing.event, moment), felt.value.max(0.0) / sharers as f32);
    }
    for felt in tracks.all(TrackKind::Sparks) {
        sparks(frame, &felt, contact(felt.firing.event, moment), tracks.calm(felt.firing));
    }
    for felt in tracks.all(TrackKind::Ring) {
        let color = felt.color().map_or(2.0 * BLADE_LIGHT, |color| 3.0 * color) * felt.value.max(0.0);
        frame.decals.push(bursts::ring(
            ground_under(&felt, moment),
            felt.progress(),
            felt.firing.track.size as f32,
            color,
        ));
    }
    for felt in tracks.all(TrackKind::Dust) {
        dust(frame, &felt, ground_under(&felt, moment));
    }
}

/// It stays where it started, though its victim is thrown.
fn ground_under(felt: &Felt<'_>, moment: &FightMoment<'_>) -> Vec3 {
    let event = felt.firing.event;
    let is_the_events = felt.firing.actor() == event.victim();
    if is_the_events { event.place.as_vec3() } else { feet_of(felt.firing.actor(), event, moment) }
        .with_y(0.0)
}

fn light(frame: &mut Frame, felt: &Felt<'_>, contact: Vec3, strength: f32) {
    let size = felt.firing.track.size as f32;
    let color = strength * felt.color().map_or(HOT, |color| 5.0 * color);
    frame.glows.push(Glow::dot(contact, 0.2 * size.min(2.0), 0.7 * color));
    // From beyond the victim, so that it edges the attacker and does not bleach it.
    let position = contact + 0.45 * Vec3::Y + 0.2 * felt.way();
    frame.lights.insert(0, Light { position, reach: 2.0 * size, color: 0.22 * color });
}

/// So that two tracks of one event do not throw the same particles.
pub fn scatter(felt: &Felt<'_>, index: i64) -> Scatter {
    Scatter::of(felt.firing.event, index + 1000 * felt.firing.salt())
}

/// Most fly on with the blow, away from the attacker, so that one frame shows which way it went.
fn sparks(frame: &mut Frame, felt: &Felt<'_>, contact: Vec3, brightness: f32) {
    let size = felt.firing.track.size as f32;
    let way = crate::stage::on_floor(felt.firing.event.direction);
    let age = SPARK_LIFE * felt.progress();
    let color = brightness * felt.color().map_or(HOT, |color| 5.0 * color);
    for index in 0..(14.0 * size * felt.firing.amount as f32).min(MOST_PARTICLES) as i64 {
        let mut scatter = scatter(felt, index);
        let aside = scatter.around();
        let aside = aside - way * aside.dot(way).min(0.0);
        let velocity = (way * 0.45 + 0.8 * aside + Vec3::Y * scatter.between(-0.7, 1.2))
            * scatter.between(2.5, 6.5)
            * size;
        let left = 1.0 - age / scatter.between(0.12, SPARK_LIFE);
        let at = |age: f32| contact + velocity * age * (1.0 - 1.4 * age) + Vec3::NEG_Y * 3.0 * age * age;
        frame.glows.extend((left > 0.0).then(|| Glow {
            tail: at(age + 0.012),
            head: at(age + 0.075),
            radius: 0.02,
            color: left * color,
        }));
    }
}

/// Puffs that roll outward along the floor, swell, and thin away.
fn dust(frame: &mut Frame, felt: &Felt<'_>, centre: Vec3) {
    let reach = felt.firing.track.size as f32;
    let color = felt.color().unwrap_or(DUST);
    for index in 0..(22.0 * felt.firing.amount as f32).min(MOST_PARTICLES) as i64 {
        let mut scatter = scatter(felt, index);
        let progress = (felt.progress() / scatter.between(0.6, 1.0)).min(1.0);
        let out = (scatter.around() + 0.3 * felt.way()) * reach * scatter.between(0.5, 1.0);
        let size = scatter.between(0.2, 0.38) * reach.sqrt() * (0.5 + progress.sqrt());
        let at = centre
            + out * (0.25 + 0.75 * (1.0 - (1.0 - progress).powi(3)))
            + Vec3::Y * (0.5 * size + scatter.between(0.0, 0.35) * progress);
        let color = color * scatter.between(0.2, 0.4) * (1.0 - progress).powi(2);
        frame.glows.push(Glow::dot(at, size, color));
    }
}
