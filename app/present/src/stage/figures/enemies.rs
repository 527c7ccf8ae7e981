//! What zombies and dummies are doing, each on its own clock, and the marks under them.

use std::borrow::Cow;

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use timewright_base::palette;
use timewright_figures::{Act, Performance, Strike, size_of_kind};
use timewright_playback::FightMoment;
use timewright_render::{Decal, Figure, Frame, Mesh};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Attack, Kind};
use timewright_sim::world::{Breed, Enemy, Mood, Phase};

use super::actors::{Actor, Look};
use super::bodies;
use super::rig::Limb;
use super::weapons::ARMOURED;
use crate::stage::view::sight;
use crate::tracks::Tracks;

const DANGER: Vec3 = vec3(1.6, 0.42, 0.04);
const GRAB: Vec3 = vec3(1.1, 0.25, 1.5);
/// A swipe's area flares for this share of its recovery.
const FLARES_FOR: f32 = 0.15;
/// Past this many, the built-in figures are drawn as plain shapes.
const MOST_DETAILED: usize = 250;
/// Radians a second at which they spring back from a blow.
const ZOMBIE_SPRING: f32 = 5.0;
const DUMMY_SPRING: f32 = 16.0;
const DUMMY_REELS: Flicks = Flicks::from_frames(30);
/// How much of its kind's colour a zombie takes on, when it wears the same model as the player.
const LIVERY: f32 = 0.6;
/// In tiles from its middle: the room that a figure of the usual size takes, with its head and shoulders.
const GIRTH: f32 = 0.36;
/// Closer than this, one is passing through the other, and the way apart would swing round at once.
const PASSING: f32 = 0.2;

/// Where its figure is drawn. A zombie's stays clear of the player's, though their circles in the fight are smaller.
pub fn standing_place(moment: &FightMoment<'_>, enemy: &Enemy) -> Vec3 {
    let place = moment.place_of(enemy);
    let Some(kind) = enemy.kind(moment.now.tuning()) else { return place };
    let offset = place - moment.point(|world| world.player().position);
    let (way, distance) = offset.with_y(0.0).normalize_and_length();
    let overlap = (GIRTH * (1.0 + size_of_kind(kind) as f32) - distance).max(0.0);
    place + way * overlap * (distance / PASSING).min(1.0) * (1.0 - offset.y.abs()).max(0.0)
}

/// How far back the picture is from the enemy's latest tick, on its clock.
fn lag(enemy: &Enemy, moment: &FightMoment<'_>) -> Flicks {
    (enemy.clock - moment.before.enemy(enemy.id).unwrap_or(enemy).clock).times(1.0 - moment.blend)
}

fn progress(enemy: &Enemy, moment: &FightMoment<'_>) -> f32 {
    let age = enemy.mood_age() - lag(enemy, moment);
    enemy.mood_length(moment.now.tuning()).map_or(0.0, |length| age.share_of(length)) as f32
}

pub fn draw(frame: &mut Frame, tracks: &Tracks<'_>, moment: &FightMoment<'_>) {
    let mut enemies: Vec<_> =
        moment.now.enemies().iter().map(|enemy| (moment.place_of(enemy), enemy)).collect();
    let focus = frame.camera.focus;
    enemies.sort_by(|a, b| a.0.distance_squared(focus).total_cmp(&b.0.distance_squared(focus)));
    for (rank, (place, enemy)) in enemies.into_iter().enumerate() {
        let mut actor = actor(moment, enemy);
        bodies::react(&mut actor, enemy.id, tracks, moment);
        let size = actor.origin.transform_vector3(Vec3::Y).length();
        actor.look.opacity =
            sight::figure_opacity(&frame.camera, moment, actor.origin.translation.into(), size);
        if rank < MOST_DETAILED || !actor.character.is_built_in() {
            actor.draw(frame);
        } else {
            let mut feet = Limb::new(&mut frame.solids, actor.origin);
            feet.add(Mesh::Block, 0.48 * Vec3::Y, vec3(0.4, 0.95, 0.3), actor.look.dye).glow =
                actor.look.glow;
        }
        if let Some(kind) = enemy.kind(moment.now.tuning()) {
            floor_marks(frame, moment, enemy, kind, place.with_y(0.0));
        }
    }
}

pub fn actor<'a>(moment: &FightMoment<'a>, enemy: &'a Enemy) -> Actor<'a> {
    let tuning = moment.now.tuning();
    let before = moment.before.enemy(enemy.id).unwrap_or(enemy);
    let [was, is] = [before, enemy].map(|enemy| Quat::from_rotation_y(enemy.facing as f32));
    let facing = was.slerp(is, moment.blend as f32);
    let kind = enemy.kind(tuning);
    let size = kind.map_or(1.0, size_of_kind);
    let character = moment.cast.enemy(enemy, tuning);
    let progress = progress(enemy, moment);
    let sunk = match enemy.mood {
        Mood::Emerging => (1.0 - progress).powi(2),
        Mood::Dying => (1.6 * progress - 1.1).max(0.0),
        _ => 0.0,
    };
    let place = standing_place(moment, enemy);
    // In the air it lies back, along the blow.
    let thrown =
        Vec3::Y.cross(crate::stage::on_floor(enemy.last_blow.way.as_dvec2())) * (2.5 * place.y).min(0.9);
    let origin = Affine3A::from_scale_rotation_translation(
        Vec3::splat(size as f32),
        Quat::from_scaled_axis(thrown) * facing,
        place - Vec3::Y * sunk * character.height * size as f32,
    );
    // So that a crowd is not in step.
    let offset = 0.37 * f64::from(enemy.id.number());
    let performance = Performance {
        clock: enemy.clock - lag(enemy, moment),
        walked: (before.stride + (enemy.stride - before.stride) * moment.blend) / size + offset,
        pace: enemy.pace / size as f32,
        top_speed: kind.map_or(0.0, |kind| (kind.speed / size) as f32),
        ..act_of(enemy, moment)
    };
    let mut actor = Actor { character, performance, origin, look: look_of(enemy, moment, progress) };
    actor.recoil(&enemy.last_blow, facing, if kind.is_some() { ZOMBIE_SPRING } else { DUMMY_SPRING });
    if !matches!(enemy.mood, Mood::Staggered(_)) {
        actor.performance.recoil *= bodies::SHRUGGED_OFF;
    }
    actor.performance.clock += Flicks::from_seconds(offset);
    actor
}

fn act_of<'a>(enemy: &'a Enemy, moment: &FightMoment<'a>) -> Performance<'a> {
    let tuning = moment.now.tuning();
    let lag = lag(enemy, moment);
    let mut age = (enemy.mood_age() - lag).max(Flicks::ZERO);
    let mut left = enemy.mood_length(tuning).map(|length| length - age);
    let act = match enemy.mood {
        _ if let Some((frames, attack_age)) = enemy.attack(tuning) => {
            age = (attack_age - lag).max(Flicks::ZERO);
            left =
                left.filter(|_| frames.phase_at(age).0 == Phase::Recovery && age > frames.startup.flicks());
            let name = enemy.move_name(tuning);
            let look =
                name.and_then(|name| tuning.attacks.get(name)).map_or_else(|| frames.clone(), Cow::Borrowed);
            Some(Act::Attack(Box::new(Strike { name, frames, look, age })))
        }
        Mood::Staggered(length) => Some(Act::Hurt(age.share_of(length))),
        Mood::Held => Some(Act::Brace(1.0)),
        Mood::Dying => {
            left = None;
            Some(Act::Death(age))
        }
        _ if matches!(enemy.breed, Breed::Dummy(_)) && enemy.last_blow.way != Vec2::ZERO => {
            age = enemy.clock - lag - enemy.last_blow.at;
            left = Some(DUMMY_REELS - age);
            (age < DUMMY_REELS).then(|| Act::Hurt(age.share_of(DUMMY_REELS)))
        }
        _ => None,
    };
    Performance { act, age, left, ..Performance::default() }
}

fn look_of(enemy: &Enemy, moment: &FightMoment<'_>, progress: f32) -> Look {
    let tuning = moment.now.tuning();
    let (color, model) = match enemy.breed {
        Breed::Zombie(kind) => {
            let kind = &tuning.zombies.kinds[usize::from(kind)];
            (kind.color, &kind.model)
        }
        Breed::Dummy(dummy) => {
            let dummy = &tuning.dummies[usize::from(dummy)];
            (dummy.color, &dummy.model)
        }
    };
    let dye = palette::linear(palette::tuned(color));
    let menace = match enemy.mood {
        Mood::WindingUp { grabs } => 0.5 * progress * progress * if grabs { GRAB } else { DANGER },
        _ => Vec3::ZERO,
    };
    let is_twin = model.is_some() && *model == tuning.player.model;
    let kind = enemy.kind(tuning);
    Look {
        dye,
        tint: Vec3::ONE.lerp(dye / dye.max_element().max(0.01), LIVERY * f32::from(is_twin)),
        glow: 0.6 * menace + ARMOURED * f32::from(enemy.is_armoured(tuning)),
        through_walls: (kind.is_some() && enemy.is_solid()).then_some(0.22 * dye + menace),
        is_alive: enemy.mood != Mood::Dying,
        is_boss: kind.is_some_and(|kind| kind.boss),
        ..Look::default()
    }
}

fn floor_marks(frame: &mut Frame, moment: &FightMoment<'_>, enemy: &Enemy, kind: &Kind, centre: Vec3) {
    let mut mark = |figure, radius: f64, color| {
        frame.decals.push(Decal {
            figure,
            centre,
            radius: radius as f32,
            heading: enemy.facing as f32,
            color,
        })
    };
    let progress = progress(enemy, moment);
    let area =
        |attack: &Attack, fill| Figure::Sector { half_angle: 0.5 * attack.arc.to_radians() as f32, fill };
    match (enemy.mood, enemy.attack(moment.now.tuning())) {
        (Mood::Dying, _) => return,
        (Mood::Emerging, _) => mark(
            Figure::Ring { width: 0.25 },
            2.0 * kind.radius,
            (vec3(0.3, 0.9, 0.1) * (1.0 - progress)).extend(0.0),
        ),
        // The area fills as the blow nears, so the time to dodge can be read off it.
        (Mood::WindingUp { grabs }, Some((attack, _))) => {
            mark(
                area(&attack, progress),
                attack.reach + attack.lunge,
                if grabs { GRAB } else { DANGER }.extend(0.9),
            );
        }
        (_, Some((attack, age))) => {
            let (phase, share) = attack.phase_at(age - lag(enemy, moment));
            let flare = if phase == Phase::Recovery { 1.0 - share as f32 / FLARES_FOR } else { 1.0 };
            if flare > 0.0 {
                mark(area(&attack, 1.0), attack.reach, (2.0 * flare * DANGER).extend(0.0));
            }
        }
        _ => {}
    }
    mark(Figure::Spot, 1.7 * kind.radius, Vec3::ZERO.extend(0.5));
}
