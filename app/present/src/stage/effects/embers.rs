//! Embers on the wind. They move on world time, so the eye can read its speed anywhere in the arena.

use glam::{DVec3, Vec3};
use timewright_playback::FightMoment;
use timewright_render::{Frame, Glow};

use crate::stage::scatter::Scatter;
use crate::stage::view::sight::clear_of_lens;

const MOST: f64 = 300.0;
/// They wrap around in a box that is centred on the camera's focus.
const BOX: DVec3 = DVec3::new(22.0, 4.5, 18.0);
const COLOR: Vec3 = Vec3::new(3.0, 1.15, 0.3);

pub fn draw(frame: &mut Frame, moment: &FightMoment<'_>) {
    let seconds = moment.world_time().seconds();
    let corner = (frame.camera.focus.as_dvec3() - 0.5 * BOX).with_y(0.0);
    for index in 0..(MOST * moment.now.tuning().look.embers) as i64 {
        let mut scatter = Scatter::new(0, index);
        let start = Vec3::new(scatter.unit(), scatter.unit(), scatter.unit()).as_dvec3() * BOX;
        let velocity =
            Vec3::new(scatter.between(1.2, 2.6), scatter.between(0.15, 0.6), scatter.between(0.1, 0.7));
        let sway =
            (seconds * f64::from(scatter.between(1.0, 3.0)) + f64::from(scatter.between(0.0, 6.0))).sin();
        let inside = (start + velocity.as_dvec3() * seconds + DVec3::new(0.0, 0.12, 0.2) * sway - corner)
            .rem_euclid(BOX);
        let fade = (inside.min(BOX - inside).min_element() as f32).min(1.0);
        let head = (corner + inside).as_vec3();
        let color = COLOR * fade * clear_of_lens(frame, head) * (0.7 + 0.3 * sway as f32);
        frame.glows.push(Glow {
            tail: head - velocity * 0.03,
            head,
            radius: scatter.between(0.014, 0.03),
            color,
        });
    }
}
