//! The move editor's aids: onion skins of the key poses, the arc of the blade, and how far that falls short.

use glam::Vec3;
use timewright_base::palette;
use timewright_figures::Act;
use timewright_playback::{FightMoment, Practice, Study};
use timewright_render::{Frame, Glow};
use timewright_sim::world::Phase;

use super::bodies;

const SKIN_LIGHT: f32 = 0.1;

pub fn draw(frame: &mut Frame, moment: &FightMoment<'_>) {
    let (Some(Practice { study, .. }), Some(aids)) = (moment.practice, moment.aids) else { return };
    let color = |phase| palette::linear(palette::phase(phase));
    for (phase, world) in study.skins.iter().filter(|_| aids.onion_skins) {
        bodies::ghost(frame, study.performer, &moment.at(world), SKIN_LIGHT * color(*phase));
    }
    frame.glows.extend(gap(study, moment).into_iter().flatten());
    if aids.arc {
        let tip = |world| {
            let actor = bodies::actor(study.performer, &moment.at(world))?;
            Some(actor.character.blade_in(&actor.performance)?.ends(&actor.posed())[1])
        };
        let tips: Vec<_> =
            study.steps.iter().filter_map(|(phase, world)| Some((*phase, tip(world)?))).collect();
        for pair in tips.windows(2) {
            frame.glows.push(Glow {
                tail: pair[0].1,
                head: pair[1].1,
                radius: 0.012,
                color: color(pair[1].0),
            });
        }
    }
}

/// A bracket from where the blade stops to where the attack still hits, at the blow.
fn gap(study: &Study, moment: &FightMoment<'_>) -> Option<[Glow; 3]> {
    const HEIGHT: f32 = 0.5;
    let (_, world) = study.steps.iter().find(|(phase, _)| *phase != Phase::Startup)?;
    let actor = bodies::actor(study.performer, &moment.at(world))?;
    let Some(Act::Attack(strike)) = &actor.performance.act else { return None };
    let ahead = actor.origin.transform_vector3(Vec3::Z);
    let gap = actor.character.gap(strike.name?, &strike.look, ahead.length().into())?;
    let feet = Vec3::from(actor.origin.translation);
    let [near, far] = [gap.blade, gap.blade + gap.tiles]
        .map(|tiles| feet + ahead.normalize() * tiles as f32 + HEIGHT * Vec3::Y);
    let line = |tail, head| Glow { tail, head, radius: 0.02, color: 2.0 * palette::linear(palette::BAD) };
    let end = |at: Vec3| line(at - 0.08 * Vec3::Y, at + 0.08 * Vec3::Y);
    Some([line(near, far), end(near), end(far)])
}
