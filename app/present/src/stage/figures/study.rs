//! The move editor's aids: onion skins of the key poses, and the arc of the blade.

use timewright_base::palette;
use timewright_playback::FightMoment;
use timewright_render::{Frame, Glow};

use super::bodies;

const SKIN_LIGHT: f32 = 0.1;

pub fn draw(frame: &mut Frame, moment: &FightMoment<'_>) {
    let Some(study) = moment.study else { return };
    let color = |phase| palette::linear(palette::phase(phase));
    for (phase, world) in study.skins.iter().filter(|_| study.aids.onion_skins) {
        bodies::ghost(frame, study.performer, &moment.at(world), SKIN_LIGHT * color(*phase));
    }
    if study.aids.arc {
        let tip = |world| {
            let actor = bodies::actor(study.performer, &moment.at(world))?;
            Some(actor.character.blade_in(&actor.posed())?[1])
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
