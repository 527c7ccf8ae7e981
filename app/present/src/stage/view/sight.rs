//! What stands between the camera and the fight, and how far it fades.

use std::collections::BTreeMap;

use glam::{DVec3, IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use timewright_playback::FightMoment;
use timewright_render::{Camera, FadedWall, Frame, Opacity};

use crate::stage::figures::weapons::CHEST;

const FAINTEST: f32 = 0.16;
/// In tiles: how far apart a line of sight is tried, and how far from the figure walls are looked for.
const STEP: f32 = 0.12;
const FARTHEST: f32 = 12.0;
/// A zombie is part of the fight within the first distance of the player, and not at all beyond the second.
const NEAR: [f32; 2] = [2.0, 3.0];
const MOST_WATCHED: usize = 8;
/// In tiles from the camera: specks are gone within the first, and whole beyond the second.
const LENS_CLEARANCE: [f32; 2] = [2.2, 3.6];
const FAINTEST_FIGURE: f32 = 0.14;
/// In tiles ahead of the player: as far as a blade and its victim.
const BLOW: f32 = 1.3;
/// In tiles nearer to the camera: a figure begins to be in front, and is wholly so.
const IN_FRONT: [f32; 2] = [0.3, 0.65];
/// In tiles beside the line of sight, for a figure of the usual size: it covers it, and is clear of it.
const IN_LINE: [f32; 2] = [0.5, 0.85];
/// Radians above the floor: a camera looks through the crowd, and over it.
const LOW: [f32; 2] = [0.45, 0.65];

/// From 0 at the first to 1 at the second.
fn ramp([from, to]: [f32; 2], value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// For a figure of this size that may stand between a low camera and the player's blow.
pub fn figure_opacity(camera: &Camera, moment: &FightMoment<'_>, feet: Vec3, size: f32) -> Opacity {
    let player = moment.point(|world| world.player().position).xz();
    let ahead =
        moment.point(|world| DVec3::new(world.player().facing.sin(), 0.0, world.player().facing.cos())).xz();
    let hides = |point: Vec2| {
        let (way, offset) = ((camera.eye.xz() - point).normalize_or_zero(), feet.xz() - point);
        // Seen from behind the player, whoever stands in the blow is its victim.
        let nearer = way.dot(offset).min(way.dot(feet.xz() - player));
        ramp(IN_FRONT, nearer) * (1.0 - ramp(IN_LINE, way.perp_dot(offset).abs() / size.max(1.0)))
    };
    let most =
        [0.0, 0.5, 1.0].map(|share| hides(player + ahead * BLOW * share)).into_iter().fold(0.0, f32::max);
    let pitch = (camera.eye - camera.focus).normalize_or_zero().y.asin();
    Opacity::new(1.0 - (1.0 - FAINTEST_FIGURE) * most * (1.0 - ramp(LOW, pitch)))
}

/// Calls `visit` with each wall that comes within `margin` of the line from the point to the camera, and with how
/// close it comes, from 0 at the margin to 1 on the line.
fn walls_near(frame: &Frame, point: Vec3, margin: f32, mut visit: impl FnMut(usize, f32)) {
    let ground = &frame.ground;
    let length = point.distance(frame.camera.eye).min(FARTHEST);
    let way = (frame.camera.eye - point).normalize_or_zero();
    for distance in (1..).map(|step| step as f32 * STEP).take_while(|distance| *distance < length) {
        let at = point + way * distance;
        let on_grid = at.xz() - ground.corner;
        // It narrows toward the figure, whose neighbours at its side hide nothing.
        let margin = margin.min(0.45 * distance);
        let [low, high] = [-margin, margin].map(|side| (on_grid + side).floor().as_ivec2());
        let (low, high) = (low.max(IVec2::ZERO), high.min(ground.size.as_ivec2() - 1));
        for tile in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
            let index = (tile.y * ground.size.x as i32 + tile.x) as usize;
            let [standing, sinking] = ground.heights[index];
            let height = (standing * frame.risen).max(sinking * frame.remains);
            let beside = ((on_grid - tile.as_vec2() - 0.5).abs() - 0.5).max(Vec2::ZERO);
            let gap = beside.extend((at.y - height).max(0.0)).length();
            if height > 0.0 && gap < margin {
                visit(index, 1.0 - gap / margin);
            }
        }
    }
}

/// Whether a wall may hide some of a figure of this size.
pub fn is_hidden(frame: &Frame, feet: Vec3, size: f32) -> bool {
    let mut is_hidden = false;
    walls_near(frame, feet + 0.15 * size * Vec3::Y, (0.4 * size).min(1.5), |_, _| is_hidden = true);
    is_hidden
}

/// `margin` is how much room the camera wants round each fighter.
pub fn fade_walls(frame: &mut Frame, moment: &FightMoment<'_>, margin: f32) {
    let player = moment.point(|world| world.player().position);
    let enemies =
        moment.now.enemies().iter().filter(|enemy| enemy.is_solid()).map(|enemy| moment.place_of(enemy));
    let part_in_fight = |place: Vec3| ((NEAR[1] - place.distance(player)) / (NEAR[1] - NEAR[0])).min(1.0);
    let mut fighters: Vec<_> = enemies.filter(|&place| part_in_fight(place) > 0.0).chain([player]).collect();
    fighters.sort_by(|a, b| a.distance_squared(player).total_cmp(&b.distance_squared(player)));
    let mut fades = BTreeMap::<usize, f32>::new();
    for &feet in fighters.iter().take(MOST_WATCHED) {
        walls_near(frame, feet + CHEST, margin, |tile, closeness| {
            let fade = fades.entry(tile).or_default();
            *fade = fade.max((1.6 * closeness).min(1.0) * part_in_fight(feet));
        });
    }
    let ground = &frame.ground;
    let distance = |wall: &FadedWall| {
        let tile = UVec2::new(wall.tile as u32 % ground.size.x, wall.tile as u32 / ground.size.x);
        (ground.corner + tile.as_vec2() + 0.5).distance_squared(frame.camera.eye.xz())
    };
    let mut walls: Vec<_> =
        fades.into_iter().map(|(tile, fade)| FadedWall::new(tile, 1.0 - (1.0 - FAINTEST) * fade)).collect();
    walls.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    frame.faded_walls = walls;
}

/// How much of a speck at that point shows. Close to the camera it would be a blur over the fight.
pub fn clear_of_lens(frame: &Frame, point: Vec3) -> f32 {
    ramp(LENS_CLEARANCE, point.distance(frame.camera.eye))
}
