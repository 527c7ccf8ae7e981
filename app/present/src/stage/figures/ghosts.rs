//! Where the player is about to go, on foot and in the air: under the values as they are, and as they were.

use glam::Vec3;
use timewright_base::palette;
use timewright_playback::FightMoment;
use timewright_render::{Frame, Glow};

use crate::stage::view::sight::clear_of_lens;

/// About four seconds.
const POINTS_AHEAD: usize = 40;

pub fn draw(frame: &mut Frame, moment: &FightMoment<'_>) {
    let Some(ghost) = moment.ghost.filter(|_| moment.aids.is_some()) else { return };
    // The old path is dotted and the new one solid, so that they differ in more than colour.
    for (history, color, is_dotted) in
        [(ghost, Vec3::splat(2.2), true), (moment.history, 1.6 * palette::linear(palette::PLAYER), false)]
    {
        let path: Vec<_> = history
            .path_from(history.stamp_of(moment.history.moment_of(moment.now.player().stamp)))
            .take(POINTS_AHEAD)
            .map(|point| point + 0.08 * Vec3::Y)
            .collect();
        for (index, pair) in
            path.windows(2).enumerate().filter(|(_, pair)| pair[0].distance_squared(pair[1]) > 1e-4)
        {
            let nearness = (1.0 - index as f32 / POINTS_AHEAD as f32).sqrt();
            let color = color * nearness * clear_of_lens(frame, pair[1]);
            frame.glows.push(if is_dotted {
                Glow::dot(pair[1], 0.075, color)
            } else {
                Glow { tail: pair[0], head: pair[1], radius: 0.035, color }
            });
        }
    }
}
