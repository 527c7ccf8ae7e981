//! Which way a file's humanoid stands and faces, and where its floor is. Its clips may say otherwise than its rest pose.

use glam::{Quat, Vec3};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Joint;

use super::links::{Links, Placed, Source};
use super::{axis_along, basis};
use crate::{Clip, Model};

/// So many of its clips are looked at, in so many frames each.
const SAMPLES: usize = 12;
/// A clip is taken to start here, since a capture often has a T pose for its first frame.
const START: Flicks = Flicks::from_frames(6);
/// Below this cosine with its rest pose, its clips face another way, and do not just stand side-on.
const TURNED: f32 = 0.35;
/// In leg lengths: a usual ankle's height, and the most that one has.
const ANKLE: [f32; 2] = [0.1, 0.45];

pub struct Bearing {
    /// From the model's space to one in which it stands along y, and faces +z.
    pub turn: Quat,
    /// After that turn, the floor under it.
    pub origin: Vec3,
    /// The height of its ankles as it stands.
    pub sole: f32,
}

fn some_clips(model: &Model) -> impl Iterator<Item = &Clip> {
    model.clips.iter().step_by(1 + model.clips.len() / SAMPLES).map(|clip| &**clip)
}

impl Bearing {
    pub fn of(model: &Model, links: &Links) -> Self {
        let turn = turn(model, links);
        let rest = links.read(model, &model.skeleton.rest(), turn);
        let level = |placed: &[Placed]| {
            links.ankles(placed).into_iter().fold(f32::MAX, |low, ankle| low.min(ankle.y))
        };
        let lowest = |clip: &Clip| {
            let poses = (0..SAMPLES)
                .map(|nth| clip.pose(&model.skeleton, clip.length.times(nth as f64 / SAMPLES as f64)));
            poses.fold(f32::MAX, |low, pose| low.min(level(&links.read(model, &pose, turn))))
        };
        let mut levels: Vec<_> = some_clips(model).map(lowest).collect();
        levels.sort_by(f32::total_cmp);
        let (leg, at_rest) = (links.leg_length(), level(&rest));
        let stands = links.neutral.is_some_and(|own| (turn * own * Vec3::Y).y > 0.9);
        let is_on_the_floor = stands && (0.0..ANKLE[1] * leg).contains(&at_rest);
        // Motion capture often rests with its hips at the origin, and a clip that never lands says nothing.
        let disagrees = |usual: &&f32| match (**usual - at_rest) / leg {
            _ if !stands => true,
            ..-0.12 => true,
            0.12.. => !is_on_the_floor,
            // A whole library may stand a little off the floor.
            above => above > 0.0 && levels.len() > 2,
        };
        let level = levels.get(levels.len() / 2).filter(disagrees).copied().unwrap_or(at_rest);
        let leg_bones: Vec<_> =
            links.legs.iter().map(|own| links.all[own.end.or(own.lower).unwrap_or(own.upper)].bone).collect();
        let soles = model
            .points_at_rest()
            .into_iter()
            .filter(|own| leg_bones.iter().any(|&leg| model.skeleton.carries(leg, own.0)));
        let by_skin = soles.map(|own| at_rest - (turn * own.1).y).reduce(f32::max).filter(|_| stands);
        let sole = by_skin
            .or(is_on_the_floor.then_some(at_rest))
            .unwrap_or(ANKLE[0] * leg)
            .min(ANKLE[1] * leg)
            .max(0.0);
        let is_its_place = stands || !model.parts().is_empty();
        Self {
            turn,
            origin: if is_its_place { links.pelvis(&rest) } else { Vec3::ZERO }.with_y(level - sole),
            sole,
        }
    }
}

fn turn(model: &Model, links: &Links) -> Quat {
    let trunk = [Joint::Hips, Joint::Chest, Joint::Head].map(|joint| links.find(Source::Joint(joint)));
    let starts = some_clips(model).map(|clip| {
        links.read(model, &clip.pose(&model.skeleton, START.min(clip.length.times(0.25))), Quat::IDENTITY)
    });
    let turns: Vec<_> =
        starts.flat_map(|placed| trunk.into_iter().flatten().map(move |link| placed[link].turn)).collect();
    let mean = |axis: Vec3| turns.iter().map(|turn| *turn * axis).sum::<Vec3>() / turns.len().max(1) as f32;
    let rest = links.neutral.or((!model.parts().is_empty()).then_some(links.all[0].rest.turn));
    let rest_up = rest.and_then(|rest| axis_along(rest * Vec3::Y, 0.7)).unwrap_or(model.up);
    let up = axis_along(mean(Vec3::Y), 0.6).filter(|up| *up == model.up).unwrap_or(rest_up);
    let usual = Quat::from_rotation_arc(Vec3::Y, up) * Vec3::Z;
    let level = |way: Vec3| way.reject_from_normalized(up);
    let at_rest = rest
        .filter(|_| up == rest_up)
        .and_then(|rest| axis_along(level(rest * Vec3::Z), 0.0))
        .unwrap_or(usual);
    let heading = Some(level(mean(Vec3::Z))).filter(|own| own.length() > 0.5).map(Vec3::normalize);
    let ahead = heading
        .filter(|own| own.dot(at_rest) < TURNED)
        .map_or(at_rest, |own| axis_along(own, 0.9).unwrap_or(own));
    basis(up, up.cross(ahead)).unwrap_or_default().inverse()
}
