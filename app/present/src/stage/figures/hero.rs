//! What the player's figure is doing, on the player's own clock.

use std::borrow::Cow;

use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};
use timewright_base::palette;
use timewright_figures::{Act, Performance, Strike};
use timewright_playback::FightMoment;
use timewright_render::{Decal, Figure, Frame};
use timewright_sim::time::{ActorId, Flicks};
use timewright_sim::tuning::{Attack, Name};
use timewright_sim::world::{Action, EventKind, Outgoing};

use super::actors::{Actor, Look};
use super::bodies;
use super::weapons::{ARMOURED, BLADE_LIGHT};
use crate::tracks::Tracks;

const CHARGE_LIGHT: Vec3 = vec3(4.0, 2.2, 0.5);
/// Seconds of world time in which it gets up from a landing.
const LANDING: f32 = 0.35;
/// Radians a second at which it springs back from a blow.
const SPRING: f32 = 6.0;

fn attack<'a>(moment: &FightMoment<'a>, (name, frames): (&'a Name, &'a Attack), age: Flicks) -> Act<'a> {
    let look = moment.now.tuning().attacks.get(name).unwrap_or(frames);
    Act::Attack(Box::new(Strike {
        name: Some(name),
        frames: Cow::Borrowed(frames),
        look: Cow::Borrowed(look),
        age,
    }))
}

fn performance<'a>(moment: &FightMoment<'a>) -> Performance<'a> {
    let (player, tuning) = (moment.now.player(), moment.now.action_tuning());
    let age = moment.action_age();
    let dodging = |age: Flicks| Act::Dodge(age.share_of(tuning.dodge.duration.flicks()));
    let reeling = |age: Flicks| Act::Hurt(age.share_of(moment.now.hitstun()));
    let (outgoing, lasted) = player.previous;
    let performance = Performance {
        clock: moment.time(|world| world.player().stamp.clock()),
        walked: moment.number(|world| world.player().stride),
        pace: moment.number(|world| world.player().velocity.length()) as f32,
        top_speed: moment.now.tuning().player.speed as f32,
        act: match &player.action {
            Action::Free => None,
            Action::Attack(swing) => Some(attack(moment, (swing.name(tuning), swing.attack(tuning)), age)),
            Action::Dodge(_) => Some(dodging(age)),
            Action::Hurt => Some(reeling(age)),
            Action::Dead => Some(Act::Death(age)),
        },
        age,
        previous: match outgoing {
            Outgoing::Attack(index) => {
                tuning.attacks.get_index(index.into()).map(|own| attack(moment, own, lasted))
            }
            Outgoing::Dodge => Some(dodging(lasted)),
            Outgoing::Hurt => Some(reeling(lasted)),
            Outgoing::Free => None,
        },
        is_firing: moment.now.is_firing(),
        ..Performance::default()
    };
    if performance.act.is_some() { performance } else { in_a_qte(moment, performance) }
}

/// A prompt, a flight and a landing are no actions, and blend by how far along they are.
fn in_a_qte<'a>(moment: &FightMoment<'a>, on_foot: Performance<'a>) -> Performance<'a> {
    const BLENDS: Flicks = Flicks::from_frames(6);
    let stillness = (1.0 - on_foot.pace / on_foot.top_speed.max(0.1)).max(0.0);
    let landing = || {
        let landing = moment.recent_events().find(|event| event.kind == EventKind::Land)?;
        Some(1.0 - moment.world_age(landing) / LANDING).filter(|left| *left > 0.0)
    };
    let (act, left) = if moment.now.player().flight.is_some() {
        let flown =
            moment.number(|world| world.player().flight.as_ref().map_or(0.0, |flight| flight.progress()));
        (Act::Flight(flown), Flicks::SECOND.times(flown.min(1.0 - flown)))
    } else if let Some(prompt) = moment.now.prompt() {
        // Each press coils the figure tighter.
        (Act::Brace(0.25_f32.lerp(0.9, prompt.progress() as f32)), BLENDS.times(stillness.into()))
    } else if let Some(left) = landing() {
        (Act::Brace(left), BLENDS.times((2.0 * left * stillness).into()))
    } else {
        return on_foot;
    };
    Performance { act: Some(act), age: Flicks::LIMIT, left: Some(left), previous: None, ..on_foot }
}

pub fn actor<'a>(moment: &FightMoment<'a>) -> Actor<'a> {
    let player = moment.now.player();
    let [was, is] =
        [moment.before, moment.now].map(|world| Quat::from_rotation_y(world.player().facing as f32));
    let facing = was.slerp(is, moment.blend as f32);
    let blade = match &player.action {
        Action::Attack(swing) => {
            0.8 * BLADE_LIGHT + swing.charge(moment.now.action_tuning()) as f32 * CHARGE_LIGHT
        }
        _ => 0.2 * BLADE_LIGHT,
    };
    let mut actor = Actor {
        character: moment.cast.player(moment.now.tuning()),
        performance: performance(moment),
        origin: Affine3A::from_rotation_translation(facing, moment.point(|world| world.player().position)),
        look: Look {
            glow: ARMOURED * f32::from(moment.now.is_player_armoured()),
            blade,
            through_walls: Some(0.55 * palette::linear(palette::PLAYER)),
            ..Look::default()
        },
    };
    actor.recoil(&player.last_blow, facing, SPRING);
    if player.action != Action::Hurt {
        actor.performance.recoil *= bodies::SHRUGGED_OFF;
    }
    actor
}

pub fn draw(frame: &mut Frame, tracks: &Tracks<'_>, moment: &FightMoment<'_>) {
    let mut actor = actor(moment);
    let position = Vec3::from(actor.origin.translation);
    bodies::react(&mut actor, ActorId::PLAYER, tracks, moment);
    actor.draw(frame);
    let marker = palette::linear(palette::PLAYER);
    let under =
        |figure, radius, color| Decal { figure, centre: position.with_y(0.0), radius, heading: 0.0, color };
    frame.decals.push(under(Figure::Spot, 0.5, Vec3::ZERO.extend(0.6 / (1.0 + position.y))));
    frame.decals.push(under(Figure::Ring { width: 0.09 }, 0.42, (0.45 * marker).extend(0.2)));
}
