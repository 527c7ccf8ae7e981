//! Props, and their particles. Each shape is modelled in a unit cube that stands on its base.

use std::f32::consts::PI;

use glam::{Affine3A, DVec3, Quat, Vec3, vec3};
use timewright_base::palette;
use timewright_figures::Performance;
use timewright_playback::FightMoment;
use timewright_render::{Frame, Glow, Mesh};
use timewright_sim::tuning::{Emitter, PropShape};
use timewright_sim::world::PlacedProp;

use super::Scatter;
use super::figures::actors::{Actor, Look};
use super::figures::rig::Limb;

/// For all emitters together.
const MOST_PARTICLES: usize = 6000;
const SKIN: Vec3 = vec3(0.72, 0.42, 0.28);
const GOLD: Vec3 = vec3(0.85, 0.55, 0.1);
const DARK: Vec3 = vec3(0.03, 0.022, 0.03);
const BARK: Vec3 = vec3(0.12, 0.065, 0.035);
const ROCK: Vec3 = vec3(0.17, 0.13, 0.12);

pub fn draw(frame: &mut Frame, moment: &FightMoment<'_>) {
    let mut particles_left = MOST_PARTICLES;
    for prop in moment.now.props_at(moment.world_time()).filter(|prop| prop.visible) {
        let size = DVec3::from(prop.values.size).as_vec3();
        let color = palette::linear(palette::tuned(prop.color));
        let middle = prop.position.as_vec3() + 0.5 * size.y * Vec3::Y;
        let glow = color * prop.values.glow as f32;
        let place = |size, at| Affine3A::from_scale_rotation_translation(size, prop.rotation.as_quat(), at);
        if let Some(character) = moment.cast.named(prop.values.model, moment.now.tuning()) {
            let origin = place(Vec3::splat(size.y / character.height), middle)
                * Affine3A::from_translation(0.5 * character.height * Vec3::NEG_Y);
            let performance = Performance { clock: prop.clock, ..Performance::default() };
            Actor { character, performance, origin, look: Look { tint: color, glow, ..Look::default() } }
                .draw(frame);
        } else {
            let mut body = Limb::new(&mut frame.solids, place(size, middle));
            body.glow = glow;
            model(&mut body, prop.values.shape, color);
        }
        if let Some(emitter) = prop.values.emitter {
            let particles = particles(&prop, emitter, middle + 0.4 * size.y * Vec3::Y).take(particles_left);
            let before = frame.glows.len();
            frame.glows.extend(particles);
            particles_left -= frame.glows.len() - before;
        }
    }
}

fn model(body: &mut Limb<'_>, shape: PropShape, color: Vec3) {
    let mut whole = |mesh| {
        body.add(mesh, Vec3::ZERO, Vec3::ONE, color);
    };
    match shape {
        PropShape::Block => whole(Mesh::Block),
        PropShape::Ball => whole(Mesh::Ball),
        PropShape::Rod => whole(Mesh::Rod),
        PropShape::Cone => whole(Mesh::Cone),
        PropShape::Boat => {
            whole(Mesh::Hull);
            body.add(Mesh::Block, vec3(0.0, 0.08, 0.0), vec3(0.06, 0.1, 0.85), 0.5 * color);
        }
        PropShape::Terrain => {
            body.add(Mesh::Terrain, vec3(0.0, -0.17, 0.0), vec3(1.0, 0.76, 1.0), ROCK);
            body.add(Mesh::Terrain, vec3(0.0, 0.33, 0.0), vec3(0.955, 0.34, 0.955), color);
        }
        PropShape::Tree => {
            body.add(Mesh::Rod, vec3(0.0, -0.38, 0.0), vec3(0.16, 0.3, 0.16), BARK);
            for (height, width) in [(-0.08, 1.0), (0.12, 0.78), (0.3, 0.52)] {
                body.add(
                    Mesh::Cone,
                    vec3(0.0, height, 0.0),
                    vec3(width, 0.42, width),
                    color * (1.4 - 0.5 * width),
                );
            }
        }
        PropShape::Priest => priest(body, color),
        PropShape::Devil => devil(body, color),
    }
}

fn priest(body: &mut Limb<'_>, robe: Vec3) {
    body.add(Mesh::Cone, vec3(0.0, -0.06, 0.0), vec3(1.0, 0.88, 0.9), robe);
    body.add(Mesh::Ball, vec3(0.0, 0.02, 0.0), vec3(0.72, 0.3, 0.56), robe);
    body.add(Mesh::Ball, vec3(0.0, 0.24, 0.0), vec3(0.46, 0.23, 0.46), SKIN);
    body.add(Mesh::Cone, vec3(0.0, 0.42, 0.0), vec3(0.44, 0.24, 0.4), robe);
    body.add(Mesh::Rod, vec3(0.0, 0.315, 0.0), vec3(0.47, 0.03, 0.47), GOLD);
    for size in [vec3(0.07, 0.2, 0.1), vec3(0.26, 0.04, 0.1)] {
        body.add(Mesh::Block, vec3(0.0, 0.03 - 0.25 * size.y, 0.29), size, GOLD).glow += 0.3 * GOLD;
    }
    for side in [-1.0, 1.0] {
        body.add(Mesh::Ball, vec3(0.09 * side, 0.255, 0.2), vec3(0.06, 0.03, 0.06), DARK);
    }
}

fn devil(body: &mut Limb<'_>, skin: Vec3) {
    body.add(Mesh::Ball, vec3(0.0, -0.06, 0.0), vec3(0.74, 0.46, 0.6), skin);
    body.add(Mesh::Ball, vec3(0.0, 0.24, 0.02), vec3(0.54, 0.26, 0.52), skin);
    for side in [-1.0, 1.0] {
        body.add(Mesh::Rod, vec3(0.17 * side, -0.36, 0.0), vec3(0.2, 0.28, 0.2), DARK);
        body.add(Mesh::Ball, vec3(0.11 * side, 0.26, 0.25), vec3(0.1, 0.035, 0.06), GOLD).glow += 3.0 * GOLD;
        body.joint(vec3(0.19 * side, 0.4, 0.0), Quat::from_rotation_z(-0.5 * side)).add(
            Mesh::Cone,
            Vec3::ZERO,
            vec3(0.14, 0.2, 0.14),
            Vec3::splat(0.7),
        );
        body.joint(vec3(0.4 * side, 0.04, -0.2), Quat::from_rotation_z(PI + 0.5 * side)).add(
            Mesh::Cone,
            Vec3::ZERO,
            vec3(0.36, 0.34, 0.06),
            0.25 * skin,
        );
    }
}

/// The nth particle leaves at n / rate on the prop's clock, along a path that its seed picks.
fn particles(prop: &PlacedProp<'_>, emitter: &Emitter, mouth: Vec3) -> impl Iterator<Item = Glow> + use<> {
    let now = prop.clock.seconds();
    let life = emitter.life.flicks().seconds();
    let rate = emitter.rate;
    let seed = emitter.seed + 1009 * prop.id.0 as i64;
    let color = 2.5 * palette::linear(palette::tuned(emitter.color));
    let [speed, spread, gravity, radius] =
        [emitter.speed, emitter.spread, emitter.gravity, emitter.size].map(|number| number as f32);
    let alive = ((now - life).max(0.0) * rate).ceil() as i64..(now * rate).ceil() as i64;
    alive.rev().map(move |index| {
        let mut scatter = Scatter::new(seed, index);
        let age = (now - index as f64 / rate) as f32;
        let (aside, up) = (PI * spread * scatter.unit().sqrt()).sin_cos();
        let velocity = (scatter.around() * aside + Vec3::Y * up) * speed * scatter.between(0.75, 1.0);
        let at = |age: f32| mouth + velocity * age - 0.5 * gravity * age * age * Vec3::Y;
        Glow {
            tail: at((age - 0.03).max(0.0)),
            head: at(age),
            radius,
            color: color * (1.0 - age / life as f32).max(0.0).sqrt(),
        }
    })
}
