//! What of a humanoid can touch the floor: its soles and its trunk.

use glam::{Quat, Vec3};
use timewright_sim::tuning::Joint;

use super::Side;
use super::links::{Links, Placed, Source};
use crate::Model;

pub struct Hull {
    /// The outermost points of the trunk and the head, each in the axes of its link.
    trunk: Vec<(usize, Vec3)>,
    /// How far the ball of a foot is ahead of its ankle.
    foot: f32,
    /// How high the lowest of the trunk is above the pelvis, as it stands.
    pub seat: f32,
}

impl Hull {
    pub fn of(model: &Model, links: &Links) -> Self {
        let (points, leg) = (model.points_at_rest(), links.leg_length());
        let (rest, up) = (links.at_rest(), links.all[0].rest.turn * Vec3::Y);
        let height = |point: Vec3| (point - links.pelvis(&rest)).dot(up);
        let ways = (0..27)
            .map(|nth| Vec3::from([1, 3, 9].map(|step| (nth / step % 3) as f32 - 1.0)))
            .filter_map(Vec3::try_normalize);
        // With no skin, it is as thick as a person, or as the built-in figure.
        let thickness = if model.skinned().is_some() { 0.13 } else { 0.3 } * leg;
        let mut trunk = Vec::new();
        for (index, link) in links.all.iter().enumerate() {
            if matches!(link.source, Source::Joint(joint) | Source::Between(joint, ..) if joint <= Joint::Head)
            {
                // A robe may hang to the floor, and must not keep it from crouching.
                let own = points.iter().filter(|own| own.0 == link.bone && height(own.1) > -0.25 * leg);
                let own: Vec<_> = own.map(|own| link.rest.turn.inverse() * (own.1 - link.rest.at)).collect();
                let outermost =
                    |way: Vec3| own.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
                let point = |way: Vec3| outermost(way).or(points.is_empty().then_some(way * thickness));
                trunk.extend(ways.clone().filter_map(point).map(|point| (index, point)));
            }
        }
        let seat = trunk
            .iter()
            .map(|&(link, point)| height(rest[link].at + rest[link].turn * point))
            .fold(0.0, f32::min);
        let toes = links.find(Source::Joint(Side::Left.toes())).zip(links.legs[0].end);
        let foot = toes.map_or(0.14 * leg, |(toes, foot)| {
            (rest[foot].turn.inverse() * (rest[toes].at - rest[foot].at)).z
        });
        Self { trunk, foot, seat }
    }

    /// The height of the lowest point of the trunk.
    pub fn clearance(&self, placed: &[Placed]) -> Option<f32> {
        self.trunk
            .iter()
            .map(|&(link, point)| (placed[link].at + placed[link].turn * point).y)
            .reduce(f32::min)
    }

    /// How far the lowest point of a foot that is turned so lies under its ankle.
    pub fn under_ankle(&self, turn: Quat, sole: f32) -> f32 {
        let depth = |ahead: f32| -(turn * Vec3::new(0.0, -sole, ahead)).y;
        depth(0.0).max(depth(self.foot)).max(0.5 * sole)
    }
}
