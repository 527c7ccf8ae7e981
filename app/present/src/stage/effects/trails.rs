//! The path that a blade has just cut, and the place where it meets its victim.

use glam::{Affine3A, Vec3};
use timewright_base::palette;
use timewright_figures::{Act, Cue};
use timewright_playback::FightMoment;
use timewright_render::{Decal, Figure, Frame, Rung};
use timewright_sim::feedback::{Firing, TrackKind};
use timewright_sim::time::{ActorId, Flicks};
use timewright_sim::tuning::Motion;
use timewright_sim::world::{Action, Event, EventKind};

use crate::stage::figures::actors::Actor;
use crate::stage::figures::hero;
use crate::stage::figures::weapons::{BLADE_LIGHT, CHEST};
use crate::stage::on_floor;
use crate::tracks::Tracks;

const RUNGS: u8 = 28;
/// Of a swing's events, only the first so many can start its trail.
const MOST_SWING_EVENTS: usize = 32;
/// From a victim's middle to its skin.
const SKIN: f32 = 0.1;

pub fn draw(frame: &mut Frame, tracks: &Tracks<'_>, moment: &FightMoment<'_>) {
    let Action::Attack(swing) = &moment.now.player().action else { return };
    let (attack, age) = (swing.attack(moment.now.action_tuning()), moment.action_age());
    let is_out = attack.hits > 0 && age >= attack.startup.flicks();
    let Some(firing) = trail_track(moment).filter(|_| is_out) else { return };
    let lingered = (age - attack.startup.flicks() - attack.active.flicks()).share_of(firing.length) as f32;
    if lingered >= 1.0 {
        return;
    }
    let color = firing.track.color.map_or(BLADE_LIGHT, |color| 2.0 * palette::linear(palette::tuned(color)));
    let light = color * (1.0 - lingered) * firing.amount.max(0.0) as f32 * tracks.calm(&firing);
    let actor = hero::actor(moment);
    let ribbon = ribbon(&actor, light, lingered);
    // A blow that hits all round reaches further than its blade, which the floor shows.
    if ribbon.is_none() || matches!(attack.motion, Motion::Overhead | Motion::Slam) {
        frame.decals.push(Decal {
            figure: Figure::Sweep { half_angle: 0.5 * attack.arc.to_radians() as f32, leading: 0.0 },
            centre: actor.origin.translation.into(),
            radius: attack.reach as f32,
            heading: moment.now.player().facing as f32,
            color: (0.18 * light).extend(0.0),
        });
    }
    frame.ribbons.extend(ribbon);
}

/// The trail belongs to the swing, whichever of its events starts it.
fn trail_track<'a>(moment: &FightMoment<'a>) -> Option<Firing<'a>> {
    let feedback = moment.feedback();
    let events = feedback.events();
    let began = events.iter().rposition(|event| event.kind == EventKind::Attack)?;
    let own = (began..events.len())
        .filter(|&index| events[index].attacker == ActorId::PLAYER)
        .take(MOST_SWING_EVENTS);
    let trails = own
        .flat_map(|index| feedback.started_by(index))
        .filter(|firing| firing.kind() == TrackKind::Trail && !firing.is_silent);
    trails.filter(|firing| firing.age >= Flicks::ZERO).max_by_key(Firing::rank)
}

/// Through the clip's own poses, so it is smooth however few frames the swing has. Its tail catches up as it lingers.
fn ribbon(actor: &Actor<'_>, light: Vec3, lingered: f32) -> Option<Vec<Rung>> {
    let Some(Act::Attack(strike)) = &actor.performance.act else { return None };
    let character = &actor.character;
    let retiming = character.retiming(strike.name, &strike.look)?;
    let [start, stop] = retiming.stroke.run(retiming.contact);
    let head = retiming.time_at(&strike.frames, strike.age).min(stop);
    let rung = |index: u8| {
        let along = f32::from(index) / f32::from(RUNGS);
        let time = start + (head - start).times((0.7 * lingered + (1.0 - 0.7 * lingered) * along).into());
        let [hilt, tip] =
            retiming.blade?.ends(&character.pose_at(Some(Cue { clip: retiming.id, time }), actor.origin));
        // It thins to a line at its tail, and hides a little of what is behind it, so it shows on a pale stage too.
        let color = light.extend(0.35 * light.max_element().min(1.0)) * along.powf(1.5);
        Some(Rung::new(tip.lerp(hilt, 0.15 + 0.85 * along), tip.lerp(hilt, -0.08), color))
    };
    (0..=RUNGS).map(rung).collect()
}

/// Where the blow of an event met the body.
pub fn contact(event: &Event, moment: &FightMoment<'_>) -> Vec3 {
    let skin =
        event.place.as_vec3() - on_floor(event.direction) * if event.target.is_some() { SKIN } else { -0.05 };
    skin + Vec3::Y * blade_height(event, moment).unwrap_or(CHEST.y)
}

fn blade_height(event: &Event, moment: &FightMoment<'_>) -> Option<f32> {
    let tuning = moment.now.tuning();
    let name =
        event.name.as_ref().filter(|name| event.kind == EventKind::Hit && **name != tuning.gun.attack)?;
    let attack = tuning.attacks.get(name)?;
    let character = moment.cast.player(tuning);
    let retiming = character.retiming(Some(name), attack)?;
    let [from, to] = retiming.contact;
    let time = if matches!(attack.motion, Motion::Slash | Motion::Backslash) {
        from + (to - from).times(0.5)
    } else {
        from
    };
    let posed = character.pose_at(Some(Cue { clip: retiming.id, time }), Affine3A::IDENTITY);
    let [hilt, tip] = retiming.blade?.ends(&posed);
    Some(hilt.lerp(tip, 0.7).y.clamp(0.2, 0.9 * character.height.max(1.0)))
}
