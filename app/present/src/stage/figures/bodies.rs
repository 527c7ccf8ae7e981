//! What tracks do to a figure: flash, shake, squash and stretch, and after-images.

use glam::{Affine3A, Mat3, Vec3, vec3};
use timewright_playback::FightMoment;
use timewright_render::Frame;
use timewright_sim::feedback::TrackKind;
use timewright_sim::time::{ActorId, Flicks};
use timewright_sim::world::Event;

use super::actors::{Actor, Look};
use super::weapons::BLADE_LIGHT;
use super::{enemies, hero};
use crate::stage::view::jolts;
use crate::tracks::{Tracks, strongest};

/// The share of its recoil that is left to a figure that a blow does not make reel.
pub const SHRUGGED_OFF: f32 = 0.5;
/// A flash mostly brightens the figure's own shading, so that its pose can still be read.
const FLASH_GAIN: f32 = 1.3;
const ENEMY_FLASH: Vec3 = vec3(0.2, 0.12, 0.05);
const PLAYER_FLASH: Vec3 = vec3(0.8, 0.05, 0.0);
/// A figure leaves this many after-images, this far apart in real time.
const IMAGES: i64 = 4;
const BETWEEN_IMAGES: Flicks = Flicks::from_frames(3);
/// Each costs a seek, so only the newest tracks get them.
const MOST_TRAILED: usize = 4;

/// Where the actor stands now, or else where the event was.
pub fn feet_of(actor: ActorId, event: &Event, moment: &FightMoment<'_>) -> Vec3 {
    match moment.now.enemy(actor) {
        Some(enemy) => enemies::standing_place(moment, enemy),
        None if actor == ActorId::PLAYER => moment.point(|world| world.player().position),
        None => event.place.as_vec3(),
    }
}

pub fn react(figure: &mut Actor<'_>, actor: ActorId, tracks: &Tracks<'_>, moment: &FightMoment<'_>) {
    let feet = Vec3::from(figure.origin.translation);
    let own = |kind| strongest(tracks.on(actor, kind));
    let shake =
        own(TrackKind::BodyShake).map(|felt| jolts::tremor(&felt, moment, 0.0) * felt.value.clamp(-2.0, 2.0));
    let squash = own(TrackKind::Squash).map(|felt| {
        // Flat and wide, or tall and thin, with its volume kept.
        let height = (1.0 - felt.value).clamp(0.2, 3.0);
        let scale = Mat3::from_diagonal(Vec3::splat(height.sqrt().recip()).with_y(height));
        Affine3A::from_mat3_translation(scale, feet - scale * feet)
    });
    figure.origin =
        Affine3A::from_translation(shake.unwrap_or_default()) * squash.unwrap_or_default() * figure.origin;
    let Some(flash) = own(TrackKind::BodyFlash) else { return };
    let strength = flash.value.clamp(0.0, 1.0);
    let look = &mut figure.look;
    match flash.color() {
        // It takes the place of the figure's own colours, which would muddy it.
        Some(color) => {
            look.tint *= 1.0 - strength;
            look.glow = look.glow.lerp(1.5 * color, strength);
        }
        None if actor == ActorId::PLAYER => {
            look.tint *= Vec3::ONE.lerp(vec3(1.0, 0.5, 0.25), strength);
            look.glow += strength * PLAYER_FLASH;
        }
        None => {
            look.tint *= 1.0 + FLASH_GAIN * strength;
            look.glow += strength * ENEMY_FLASH;
        }
    }
}

pub fn actor<'a>(id: ActorId, moment: &FightMoment<'a>) -> Option<Actor<'a>> {
    match moment.now.enemy(id) {
        Some(enemy) => Some(enemies::actor(moment, enemy)),
        None => (id == ActorId::PLAYER).then(|| hero::actor(moment)),
    }
}

/// The actor's figure at that moment, see-through, in this light.
pub fn ghost(frame: &mut Frame, id: ActorId, moment: &FightMoment<'_>, glow: Vec3) {
    if let Some(actor) = actor(id, moment) {
        Actor { look: Look { glow, is_ghost: true, through_walls: None, ..actor.look }, ..actor }.draw(frame);
    }
}

pub fn after_images(frame: &mut Frame, tracks: &Tracks<'_>, moment: &FightMoment<'_>) {
    let rate = moment.now.tuning().tick_rate;
    for felt in tracks.all(TrackKind::AfterImages).take(MOST_TRAILED) {
        // Each stays where it was left, and fades there.
        let began = felt.firing.event.real;
        let newest = (moment.real_time() - began).over(BETWEEN_IMAGES) as i64;
        let left_at = |nth: i64| began + BETWEEN_IMAGES.times(nth as f64);
        let oldest = (newest + 1 - IMAGES).max(0);
        let mut then = moment.history.world_at(rate.tick_at(left_at(oldest)));
        for nth in oldest..=newest {
            moment.history.step_to(&mut then, rate.tick_at(left_at(nth)));
            let fade = 1.0
                - (moment.real_time() - left_at(nth)).share_of(BETWEEN_IMAGES.times(IMAGES as f64)) as f32;
            let glow = felt.color().unwrap_or(0.5 * BLADE_LIGHT) * 0.6 * fade * felt.value.clamp(0.0, 2.0);
            ghost(frame, felt.firing.actor(), &moment.at(then.expect_fight()), glow);
        }
    }
}
