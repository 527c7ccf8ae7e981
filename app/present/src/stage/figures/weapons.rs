//! Bullets and hitboxes, and the colours of weapons.

use glam::{Vec3, vec3};
use timewright_playback::FightMoment;
use timewright_render::{Decal, Figure, Frame, Glow, Light};
use timewright_sim::world::{Action, EventKind, Phase, Player};

use crate::stage::on_floor;

pub const BLADE_LIGHT: Vec3 = vec3(0.45, 1.5, 2.0);
/// The light of a figure that cannot be interrupted.
pub const ARMOURED: Vec3 = vec3(0.45, 0.28, 0.03);
pub const CHEST: Vec3 = vec3(0.0, 0.58, 0.0);
const TRACER: Vec3 = vec3(5.0, 2.9, 0.9);

pub fn draw(frame: &mut Frame, moment: &FightMoment<'_>) {
    let (world, feet) = (moment.now, moment.point(|world| world.player().position));
    let unflown = world.tuning().gun.bullet_speed * (world.world_time() - moment.world_time()).seconds();
    for bullet in world.bullets() {
        let at = |back: f64| {
            on_floor(bullet.position - bullet.direction * (unflown + back).min(bullet.flown - 0.45).max(0.0))
                + CHEST
        };
        frame.glows.push(Glow { tail: at(0.7), head: at(0.0), radius: 0.06, color: TRACER });
    }
    if let Some(shot) =
        moment.recent_events().find(|event| event.kind == EventKind::Shot && moment.impact_age(event) < 0.05)
    {
        let muzzle = feet + CHEST + 0.62 * on_floor(shot.direction);
        frame.glows.push(Glow {
            tail: muzzle,
            head: muzzle + 0.2 * on_floor(shot.direction),
            radius: 0.2,
            color: TRACER,
        });
        // Any brighter, and holding the trigger would make the floor a strobe.
        frame.lights.insert(0, Light { position: muzzle, reach: 1.8, color: 0.2 * TRACER });
    }
    if (world.tuning().impact.hitboxes && moment.overlays) || moment.aids.is_some_and(|aids| aids.hitboxes) {
        hitboxes(frame, moment, feet);
    }
}

fn hitboxes(frame: &mut Frame, moment: &FightMoment<'_>, feet: Vec3) {
    let world = moment.now;
    let heading = moment.now.player().facing as f32;
    let mut mark = |figure, centre: Vec3, radius: f64, color: Vec3| {
        frame.decals.push(Decal {
            figure,
            centre: centre.with_y(0.0),
            radius: radius as f32,
            heading,
            color: color.extend(1.0),
        });
    };
    let body = Figure::Ring { width: 0.16 };
    let open = vec3(0.2, 1.6, 0.3);
    mark(body, feet, Player::RADIUS, if world.is_player_exposed() { open } else { Vec3::splat(1.5) });
    for enemy in world.enemies().iter().filter(|enemy| enemy.is_solid()) {
        mark(body, moment.place_of(enemy), enemy.radius(world.tuning()), open);
    }
    if let Action::Attack(swing) = &world.player().action {
        let (attack, age) = (swing.attack(world.action_tuning()), moment.action_age());
        let half_angle = 0.5 * attack.arc.to_radians() as f32;
        let is_active = attack.phase_at(age).0 == Phase::Active;
        mark(
            Figure::Sector { half_angle, fill: f32::from(is_active) },
            feet,
            attack.reach,
            vec3(1.8, 0.1, 0.15),
        );
    }
}
