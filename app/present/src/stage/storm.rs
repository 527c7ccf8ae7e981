//! Rain, the flashing tile, and the bolt. All of it runs on world time.

use glam::{DVec3, Vec3, vec3};
use timewright_playback::FightMoment;
use timewright_render::{Decal, Figure, Frame, Glow, Light};
use timewright_sim::world::{Event, EventKind};

use super::{Scatter, on_floor};

const MOST_DROPS: f64 = 1400.0;
/// Drops wrap around in a box that is centred on the camera's focus.
const RAIN_BOX: DVec3 = DVec3::new(20.0, 6.0, 16.0);
const RAIN_VELOCITY: Vec3 = vec3(2.2, -11.0, 0.8);
const WARNING: Vec3 = vec3(1.8, 0.04, 0.03);
const BOLT: Vec3 = vec3(2.6, 3.2, 6.0);
const BOLT_LASTS: f32 = 0.45;
const SCORCH_LASTS: f32 = 8.0;

pub fn draw(frame: &mut Frame, moment: &FightMoment<'_>) {
    let world = moment.now;
    let time = moment.world_time();
    for warning in world.warnings() {
        let centre = on_floor(world.walls().grid.centre_of(warning.tile));
        let flash = if moment.comfort.reduced_flash { 0.6 } else { warning.flash_at(time) as f32 };
        let due = (time - warning.began).share_of(warning.strikes_at - warning.began) as f32;
        let mut mark = |figure, radius| {
            frame.decals.push(Decal { figure, centre, radius, heading: 0.0, color: WARNING.extend(1.0) })
        };
        mark(Figure::Tile { fill: 0.8 * flash }, 0.5);
        // The ring closes on the tile as the bolt nears, which a flash alone cannot tell.
        mark(Figure::Ring { width: 0.04 }, 1.3 - 0.85 * due);
        frame.glows.push(Glow {
            tail: centre + 5.0 * Vec3::Y,
            head: centre,
            radius: 0.03 + 0.05 * due,
            color: 0.45 * due * WARNING,
        });
        frame
            .lights
            .insert(0, Light { position: centre + 0.5 * Vec3::Y, reach: 2.2, color: 1.2 * flash * WARNING });
    }
    for strike in moment.recent_events().filter(|event| event.kind == EventKind::Strike) {
        let age = moment.world_age(strike);
        let centre = strike.place.as_vec3();
        let scorch = Vec3::ZERO.extend(0.8 * (1.0 - age / SCORCH_LASTS));
        frame.decals.extend((age < SCORCH_LASTS).then_some(Decal {
            figure: Figure::Spot,
            centre,
            radius: 0.8,
            heading: 0.0,
            color: scorch,
        }));
        if age < BOLT_LASTS {
            bolt(frame, strike, 1.0 - age / BOLT_LASTS);
        }
    }
    if !frame.is_neutral {
        rain(frame, time.seconds(), world.tuning().look.rain);
    }
}

/// `left` falls from 1 to 0. It only fades, since a flicker would be a strobe.
fn bolt(frame: &mut Frame, strike: &Event, left: f32) {
    let foot = strike.place.as_vec3();
    let mut scatter = Scatter::of(strike, 0);
    let mut draw = |head: Vec3, tail: Vec3, width: f32| {
        frame.glows.push(Glow { tail, head, radius: width * (0.4 + 0.6 * left), color: 2.5 * left * BOLT });
        frame.glows.push(Glow { tail, head, radius: 5.0 * width, color: 0.06 * left * BOLT });
    };
    let mut joint = foot;
    for link in 0..26 {
        let next =
            joint + Vec3::Y * scatter.between(0.3, 0.7) + scatter.around() * scatter.between(0.05, 0.33);
        draw(joint, next, 0.09);
        let mut twig = next;
        let outward = scatter.around();
        for _ in (0..4).filter(|_| link % 3 == 2) {
            let tip = twig + 0.25 * (outward + 0.8 * scatter.around()) - Vec3::Y * scatter.between(0.1, 0.35);
            draw(std::mem::replace(&mut twig, tip), tip, 0.035);
        }
        joint = next;
    }
    frame.flash = frame.flash.max(0.9 * left * left);
    frame.lights.insert(0, Light { position: foot + 1.6 * Vec3::Y, reach: 7.0, color: 0.9 * left * BOLT });
}

fn rain(frame: &mut Frame, seconds: f64, amount: f64) {
    let corner = (frame.camera.focus.as_dvec3() - 0.5 * RAIN_BOX).with_y(0.0);
    for index in 0..(MOST_DROPS * amount) as i64 {
        let mut scatter = Scatter::new(1, index);
        let start = vec3(scatter.unit(), scatter.unit(), scatter.unit()).as_dvec3() * RAIN_BOX;
        let velocity = RAIN_VELOCITY * scatter.between(0.8, 1.2);
        let head = (corner + (start + velocity.as_dvec3() * seconds - corner).rem_euclid(RAIN_BOX)).as_vec3();
        // A drop just in front of the lens would be a bar across the picture.
        let color = vec3(0.2, 0.25, 0.34)
            * (0.4 * head.distance(frame.camera.eye) - 1.2).clamp(0.0, 1.0)
            * (1.0 + 3.0 * frame.flash);
        frame.glows.push(Glow { tail: head - 0.03 * velocity, head, radius: 0.011, color });
    }
}
