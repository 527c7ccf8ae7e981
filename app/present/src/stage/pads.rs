//! QTE pads, and the arcs that their launches would fly.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use timewright_base::palette;
use timewright_playback::FightMoment;
use timewright_render::{Decal, Figure, Frame, Glow, Light};
use timewright_sim::world::Flight;

use super::on_floor;
use super::view::sight::clear_of_lens;

const ARC_DOTS: u8 = 18;

pub fn draw(frame: &mut Frame, moment: &FightMoment<'_>) {
    let world = moment.now;
    let seconds = moment.world_time().seconds();
    let mut lights = Vec::new();
    for (name, qte, tile) in world.pads() {
        let centre = on_floor(world.walls().grid.centre_of(tile));
        let color = palette::linear(palette::layer_named(world.tuning(), &qte.layer));
        let mark = |figure, radius, heading, color| Decal { figure, centre, radius, heading, color };
        let pulse = 1.0 + 0.15 * (4.0 * seconds).sin() as f32;
        frame.decals.push(mark(Figure::Tile { fill: 0.16 }, 0.47, 0.0, (1.5 * pulse * color).extend(1.0)));
        lights.push(Light { position: centre + 0.5 * Vec3::Y, reach: 1.9, color: 1.1 * pulse * color });
        let Some(launch) = &qte.launch else {
            frame.decals.push(mark(Figure::Ring { width: 0.3 }, 0.24, 0.0, (1.6 * color).extend(0.8)));
            continue;
        };
        let heading = Vec3::Z.xz().angle_to(DVec3::from(launch.offset).as_vec3().xz().normalize_or(Vec2::Y));
        let arrows = Figure::Chevrons { phase: (1.2 * seconds).fract() as f32 };
        frame.decals.push(mark(arrows, 0.44, -heading, (2.0 * color).extend(0.8)));
        if moment.aids.is_some() && world.prompt().is_none() && world.player().flight.is_none() {
            arc(
                frame,
                &Flight::plan(&world.walls().grid, name.clone(), launch, centre.as_dvec3()),
                0.55 * color,
                seconds,
            );
        }
    }
    let focus = frame.camera.focus;
    lights.sort_by(|a, b| a.position.distance(focus).total_cmp(&b.position.distance(focus)));
    frame.lights.extend(lights);

    if let Some(prompt) = world.prompt().filter(|_| moment.aids.is_some())
        && let Some(launch) = &prompt.qte.launch
    {
        let color = palette::linear(palette::layer_named(world.tuning(), &prompt.qte.layer));
        arc(
            frame,
            &Flight::plan(&world.walls().grid, prompt.name.clone(), launch, world.player().position),
            2.2 * color,
            seconds,
        );
    }
    if let Some(flight) = &world.player().flight {
        trail(frame, flight);
    }
}

fn arc(frame: &mut Frame, flight: &Flight, color: Vec3, seconds: f64) {
    for dot in 0..ARC_DOTS {
        let progress = (f64::from(dot) + seconds.fract()) / f64::from(ARC_DOTS);
        let point = flight.position_at(progress).as_vec3() + 0.1 * Vec3::Y;
        frame.glows.push(Glow::dot(point, 0.07, 2.5 * color * clear_of_lens(frame, point)));
    }
    let centre = flight.position_at(1.0).as_vec3().with_y(0.0);
    let figure = Figure::Ring { width: 0.14 };
    frame.decals.push(Decal { figure, centre, radius: 0.36, heading: 0.0, color: color.extend(0.3) });
}

fn trail(frame: &mut Frame, flight: &Flight) {
    let at = |back: u8| {
        flight.position_at((flight.progress() - 0.025 * f64::from(back)).max(0.0)).as_vec3() + 0.4 * Vec3::Y
    };
    for back in 1..16 {
        let fade = 1.0 - f32::from(back) / 16.0;
        let color = palette::linear(palette::PLAYER) * 0.5 * fade;
        frame.glows.push(Glow { tail: at(back + 1), head: at(back), radius: 0.04 + 0.14 * fade, color });
    }
}
