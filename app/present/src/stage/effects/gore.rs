//! Blood: the spray of a hit, and the stains that it leaves.

use glam::{Affine3A, DVec2, Quat, Vec3};
use timewright_base::palette;
use timewright_playback::FightMoment;
use timewright_render::{Decal, Figure, Frame, Mesh, Opacity, Solid};
use timewright_sim::feedback::TrackKind;
use timewright_sim::tuning::Tuning;
use timewright_sim::world::{Breed, Event, EventKind};

use super::trails::contact;
use crate::stage::{Scatter, on_floor};
use crate::tracks::{Felt, Tracks};

const PLAYER_BLOOD: Vec3 = Vec3::new(0.4, 0.012, 0.012);
/// How far back stains are looked for.
const MOST_EVENTS: usize = 20_000;
const MOST_SPRAYS: usize = 400;
/// Seconds of world time that drops are in the air.
const FLIGHT: f32 = 0.3;

fn blood_of(event: &Event, tuning: &Tuning) -> Vec3 {
    let kind = match event.breed {
        Some(Breed::Zombie(kind)) => tuning.zombies.kinds.get_index(kind.into()),
        _ => None,
    };
    kind.map_or(PLAYER_BLOOD, |(_, kind)| palette::linear(palette::tuned(kind.blood)))
}

pub fn draw(frame: &mut Frame, tracks: &Tracks<'_>, moment: &FightMoment<'_>) {
    let tuning = moment.now.tuning();
    for felt in tracks.all(TrackKind::Blood).take(MOST_SPRAYS) {
        spray(
            frame,
            &felt,
            contact(felt.firing.event, moment),
            felt.color().unwrap_or_else(|| blood_of(felt.firing.event, tuning)),
        );
    }
    let impact = &tuning.impact;
    let lasts = tuning.impact.stain_time.flicks().seconds() as f32;
    let fresh = moment
        .events_back()
        .take(MOST_EVENTS)
        .take_while(|event| impact.blood && moment.world_age(event) < lasts);
    let mut stains = Vec::new();
    for (rank, event) in (0..impact.stains).zip(fresh.filter(|event| event.draws_blood())) {
        let age = moment.world_age(event);
        // Those that are about to make way fade first, so that none vanishes at once.
        let opacity =
            (5.0 * (1.0 - age / lasts)).min(5.0 * (1.0 - rank as f32 / impact.stains as f32)).min(0.88);
        stains.extend(stain(event, age, blood_of(event, tuning), opacity, moment));
    }
    frame.decals.extend(stains.into_iter().rev());
}

fn stain(event: &Event, age: f32, color: Vec3, opacity: f32, moment: &FightMoment<'_>) -> Option<Decal> {
    let mut scatter = Scatter::of(event, 1);
    let size = if event.kind == EventKind::Death {
        0.75
    } else {
        (0.25 + 0.07 * (event.amount as f32).sqrt()).min(0.9)
    };
    let way = (on_floor(event.direction) + 0.35 * scatter.around()).normalize_or(Vec3::X);
    let centre = event.place.as_vec3().with_y(0.0) + way * scatter.between(0.2, 0.6);
    let grid = &moment.now.walls().grid;
    grid.index(grid.tile_at(DVec2::new(centre.x.into(), centre.z.into())))?;
    let tint = Vec3::new(scatter.between(0.55, 1.0), scatter.between(0.5, 1.3), scatter.between(0.5, 1.3));
    let dried = 1.0 - 0.5 * (age / 12.0).min(1.0);
    Some(Decal {
        figure: Figure::Splat { seed: scatter.between(0.0, 500.0) },
        centre,
        radius: size * scatter.between(0.75, 1.15) * (age / FLIGHT).clamp(0.01, 1.0).sqrt(),
        heading: way.x.atan2(way.z),
        color: (color * tint * dried * opacity).extend(opacity),
    })
}

fn spray(frame: &mut Frame, felt: &Felt<'_>, wound: Vec3, color: Vec3) {
    let event = felt.firing.event;
    let age = FLIGHT * felt.progress();
    for index in 0..((4.0 + 0.3 * event.amount).min(16.0) * felt.firing.amount.min(8.0)) as i64 {
        let mut scatter = super::particles::scatter(felt, 100 + index);
        let velocity = on_floor(event.direction) * scatter.between(1.0, 3.5)
            + scatter.around() * 1.1
            + Vec3::Y * scatter.between(0.0, 2.2);
        let at = wound + velocity * (age + scatter.between(0.04, 0.16)) + Vec3::NEG_Y * 11.0 * age * age;
        let place = Affine3A::from_scale_rotation_translation(
            Vec3::splat(scatter.between(0.03, 0.07)),
            Quat::IDENTITY,
            at,
        );
        frame.solids.push(Solid {
            mesh: Mesh::Block,
            place,
            color: 1.5 * color,
            glow: 0.3 * color,
            through_walls: None,
            opacity: Opacity::FULL,
        });
    }
}
