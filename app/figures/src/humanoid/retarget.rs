//! Playing one humanoid's clips on another.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Joint;

use super::links::{Limb, Link, Links, Placed, Source};
use super::{Humanoid, Side, aimed};
use crate::skeleton::Pose;
use crate::{Blade, BoneId, Channel, Clip, Curve, Interpolation, Keys};

/// A blade can turn a quarter in a frame, so there are keys between the frames.
const KEYS_A_SECOND: f64 = 120.0;
const MOST_KEYS: usize = 3600;
/// Below this share of its standing height, a trunk is getting down onto the floor.
const LOW: f32 = 0.5;
/// The furthest that a wrist is bent to point a weapon, in radians.
const WRIST: f32 = 1.1;

pub struct Retarget {
    from: Arc<Humanoid>,
    /// Its links, with the figure's own axes if the two are one rig.
    source: Links,
    to: Arc<Humanoid>,
    /// The ratio of their legs.
    scale: f32,
    /// Bones such as a tail's, which are no links, and which both have.
    shared: Vec<(BoneId, BoneId)>,
    /// For each hand, the turn that points its weapon as the clips do. With none, it goes with its forearm.
    wrists: [Option<Quat>; 2],
}

impl Humanoid {
    fn side_holding(&self, blade: &Blade) -> Option<(Side, Vec3)> {
        let skeleton = &self.model.skeleton;
        let way =
            skeleton.place_of(blade.bone, &skeleton.rest()).transform_vector3(blade.tip).try_normalize()?;
        Side::BOTH.into_iter().find_map(|side| {
            let hand = &self.links.all[self.links.arms[side as usize].end?];
            skeleton.carries(hand.bone, blade.bone).then(|| (side, hand.rest.turn.inverse() * way))
        })
    }
}

impl Retarget {
    /// `made_for` is the weapon that the clips were made for, if that is known, and `held` the figure's own.
    pub fn new(
        from: &Arc<Humanoid>,
        to: &Arc<Humanoid>,
        made_for: Option<&Blade>,
        held: Option<&Blade>,
    ) -> Arc<Self> {
        let (mut source, mut shared) = (from.links.clone(), Vec::new());
        if to.has_the_rig_of(from) {
            for link in source
                .all
                .iter_mut()
                .filter(|link| link.source != Source::Parent && from.links.neutral.is_none())
            {
                link.axes = to.links.find(link.source).map_or(link.axes, |own| to.links.all[own].axes);
            }
            let is_loose = |bone: BoneId| {
                to.model.skeleton.carries(to.links.all[0].bone, bone)
                    && to.links.all.iter().all(|link| link.bone != bone)
            };
            shared.extend(to.model.matches(&from.model).into_iter().filter(|&(_, own)| is_loose(own)));
        }
        let mut wrists = [Some(Quat::IDENTITY); 2];
        if let Some((side, wanted)) = made_for.and_then(|blade| from.side_holding(blade)) {
            let own = held.and_then(|blade| to.side_holding(blade)).filter(|own| own.0 == side);
            wrists[side as usize] = own
                .map(|(_, own)| Quat::IDENTITY.rotate_towards(Quat::from_rotation_arc(own, wanted), WRIST));
        }
        let scale = to.links.leg_length() / from.links.leg_length();
        Arc::new(Self { from: from.clone(), source, to: to.clone(), scale, shared, wrists })
    }

    pub fn clip(self: &Arc<Self>, name: String, clip: &Arc<Clip>) -> Clip {
        let (own, source) = (self.clone(), clip.clone());
        Clip::new(name, clip.length, clip.frame, move || own.bake(&source))
    }

    fn bake(&self, clip: &Clip) -> Vec<Channel> {
        let (from, skeleton) = (&self.from, &self.to.model.skeleton);
        let steps = ((clip.length.seconds() * KEYS_A_SECOND).round() as usize).clamp(1, MOST_KEYS);
        let time = |step: usize| clip.length.times(step as f64 / steps as f64);
        let first =
            self.source.read(&from.model, &clip.pose(&from.model.skeleton, Flicks::ZERO), from.bearing.turn);
        // A capture may begin anywhere in its room.
        let strayed = (self.source.pelvis(&first) - from.bearing.origin).with_y(0.0);
        let origin =
            from.bearing.origin + strayed * f32::from(strayed.length() > 1.5 * self.source.leg_length());
        let links = self.to.links.all.iter().map(|link| link.bone);
        let mut tracks: Vec<_> =
            links.chain(self.shared.iter().map(|pair| pair.1)).map(|bone| (bone, Vec::new())).collect();
        for step in 0..=steps {
            let pose = self.pose(&clip.pose(&from.model.skeleton, time(step)), origin);
            tracks.iter_mut().for_each(|(bone, keys)| keys.push(pose[*bone]));
        }
        let times: Arc<[f32]> = (0..=steps).map(|step| time(step).seconds() as f32).collect();
        let mut channels = Vec::new();
        for (bone, keys) in tracks {
            let rest = skeleton[bone].rest.translation;
            let shifts = keys.iter().any(|key| key.translation.distance(rest) > 1e-3 * rest.length());
            let turns = Keys::new(
                times.clone(),
                keys.iter().map(|key| key.rotation).collect(),
                Interpolation::Linear,
            );
            let places = Keys::new(
                times.clone(),
                keys.iter().map(|key| key.translation).collect(),
                Interpolation::Linear,
            );
            let curves = [turns.map(Curve::Rotation), places.filter(|_| shifts).map(Curve::Translation)];
            channels.extend(curves.into_iter().flatten().map(|curve| Channel { bone, curve }));
        }
        channels
    }

    fn pose(&self, pose: &Pose, origin: Vec3) -> Pose {
        let mut theirs = self.source.read(&self.from.model, pose, self.from.bearing.turn);
        shift(&mut theirs, -origin);
        let mut own = self.turned_like(&theirs);
        let pelvis = self.source.pelvis(&theirs);
        let wanted =
            self.scale * (pelvis - Vec3::Y * self.from.bearing.sole) + Vec3::Y * self.to.bearing.sole;
        let way = wanted - self.to.links.pelvis(&own);
        shift(&mut own, way);
        let lift = self.settling(&theirs, &own);
        shift(&mut own, Vec3::Y * lift);
        self.plant_feet(&theirs, &mut own);
        self.on_bones(&own, pose)
    }

    /// The turn of one of their joints, or what it would be if they had it.
    fn turn_of(&self, joint: Joint, theirs: &[Placed]) -> Quat {
        let turn = |joint| self.turn_of(joint, theirs);
        let own = |joint| self.source.find(Source::Joint(joint)).map(|link| theirs[link].turn);
        own(joint).unwrap_or_else(|| match joint {
            Joint::Spine => turn(Joint::Hips).slerp(turn(Joint::Chest), 0.5),
            Joint::Chest => own(Joint::Spine).unwrap_or(theirs[0].turn),
            Joint::Neck => turn(Joint::Chest).slerp(turn(Joint::Head), 0.5),
            Joint::Hips | Joint::Head | Joint::LeftShoulder | Joint::RightShoulder => turn(Joint::Chest),
            // The rest follow their parents in the list.
            limb => turn(Joint::ALL[limb as usize - 1]),
        })
    }

    /// With the hips at the origin.
    fn turned_like(&self, theirs: &[Placed]) -> Vec<Placed> {
        let links = &self.to.links;
        let has_a_back = links.find(Source::Joint(Joint::Chest)).is_some();
        let mut own: Vec<Placed> = Vec::with_capacity(links.all.len());
        for (index, link) in links.all.iter().enumerate() {
            let of = |joint| self.turn_of(joint, theirs);
            let carried = link.parent.map_or(Placed { turn: Quat::IDENTITY, at: Vec3::ZERO }, |parent| {
                carried(links, link, parent, &own)
            });
            let mut turn = match link.source {
                Source::Joint(Joint::Hips) if !has_a_back => of(Joint::Hips).slerp(of(Joint::Chest), 0.7),
                Source::Joint(joint) => of(joint),
                Source::Between(from, to, share) => of(from).slerp(of(to), share),
                Source::Finger(..) => {
                    self.source.find(link.source).map_or(carried.turn, |link| theirs[link].turn)
                }
                Source::Parent => carried.turn,
            };
            for side in Side::BOTH {
                let (arm, their_arm, way) =
                    (links.arms[side as usize], self.source.arms[side as usize], side.outward());
                if arm.upper == index && arm.lower.is_none() {
                    // An arm of one piece points to their hand.
                    turn = aimed(turn, way, their_arm.tip(theirs, way) - theirs[their_arm.upper].at);
                } else if arm.end == Some(index) {
                    turn = self.wrists[side as usize].map_or(carried.turn, |wrist| turn * wrist);
                }
            }
            own.push(Placed { turn, at: carried.at });
        }
        own
    }

    /// How far it must rise, or sink, for its trunk to meet the floor when theirs does, however thick each is.
    fn settling(&self, theirs: &[Placed], own: &[Placed]) -> f32 {
        let Some((their_gap, gap)) = self.from.hull.clearance(theirs).zip(self.to.hull.clearance(own)) else {
            return 0.0;
        };
        let standing = self.source.leg_length() + self.from.bearing.sole + self.from.hull.seat;
        let lowness = (1.0 - their_gap.max(0.0) / (LOW * standing)).clamp(0.0, 1.0);
        (lowness * (self.scale * their_gap.max(0.0) - gap)).max(-gap)
    }

    /// Each foot goes where theirs is, to scale, and is as far off the floor.
    fn plant_feet(&self, theirs: &[Placed], own: &mut [Placed]) {
        let (from, to, links) = (&self.from, &self.to, &self.to.links);
        let half_width = |links: &Links| {
            0.5 * links.all[links.legs[0].upper].rest.at.distance(links.all[links.legs[1].upper].rest.at)
        };
        let wider = half_width(links) - self.scale * half_width(&self.source);
        let turns = Side::BOTH.map(|side| self.turn_of(side.leg()[2], theirs));
        let under = turns.map(|turn| to.hull.under_ankle(turn, to.bearing.sole));
        let goals = [0, 1].map(|nth| {
            let ankle = self.source.ankles(theirs)[nth];
            let off_the_floor = (ankle.y - from.hull.under_ankle(turns[nth], from.bearing.sole)).max(0.0);
            let beside = turns[nth] * Side::BOTH[nth].outward() * wider;
            (self.scale * ankle + beside).with_y(self.scale * off_the_floor + under[nth])
        });
        let short = |nth: usize| {
            let (leg, reach) = (links.legs[nth], goals[nth] - own[links.legs[nth].upper].at);
            let is_planted =
                goals[nth].y - under[nth] < 0.03 * links.leg_length() && reach.y < -0.5 * reach.length();
            f32::from(is_planted)
                * (reach.length() - leg.lengths[0] - leg.lengths[1]).max(0.0).min(0.1 * links.leg_length())
        };
        let sink = short(0).max(short(1));
        shift(own, Vec3::NEG_Y * sink);
        for (leg, goal) in links.legs.iter().zip(goals) {
            reach(leg, goal, own);
        }
        for (index, link) in links.all.iter().enumerate() {
            own[index].at = link.parent.map_or(own[index].at, |parent| carried(links, link, parent, own).at);
        }
        // A leg with no knee cannot give way.
        let ankles = links.ankles(own);
        shift(own, Vec3::Y * (under[0] - ankles[0].y).max(under[1] - ankles[1].y).max(0.0));
    }

    /// `theirs` is for the bones that are shared.
    fn on_bones(&self, placed: &[Placed], theirs: &Pose) -> Pose {
        let (skeleton, bearing) = (&self.to.model.skeleton, &self.to.bearing);
        let mut pose = skeleton.rest();
        self.shared.iter().for_each(|&(their, own)| pose[own].rotation = theirs[their].rotation);
        let mut wanted = skeleton.each(|_| None);
        for (link, placed) in self.to.links.all.iter().zip(placed) {
            let back = bearing.turn.inverse();
            wanted[link.bone] =
                Some((back * (placed.at + bearing.origin), back * placed.turn * link.axes.inverse()));
        }
        let mut spaces = skeleton.each(|_| (Affine3A::IDENTITY, Quat::IDENTITY));
        for bone in skeleton.ids() {
            let (space, turn) =
                skeleton[bone].parent.map_or((Affine3A::IDENTITY, Quat::IDENTITY), |parent| spaces[parent]);
            let local = wanted[bone]
                .map(|(at, own)| (space.inverse().transform_point3(at), (turn.inverse() * own).normalize()));
            if let Some(local) = local.filter(|(at, own)| at.is_finite() && own.is_finite()) {
                (pose[bone].translation, pose[bone].rotation) = local;
            }
            spaces[bone] = (space * pose[bone].affine(), turn * pose[bone].rotation);
        }
        pose
    }
}

/// Where a link is if it stays in its parent as it is at rest.
fn carried(links: &Links, link: &Link, parent: usize, placed: &[Placed]) -> Placed {
    let (rest, now) = (links.all[parent].rest, placed[parent]);
    let turn = now.turn * rest.turn.inverse();
    Placed { turn: turn * link.rest.turn, at: now.at + turn * (link.rest.at - rest.at) }
}

fn shift(placed: &mut [Placed], way: Vec3) {
    placed.iter_mut().for_each(|link| link.at += way);
}

/// Turns a leg's halves so that its ankle is at the goal. The knee keeps its hinge.
fn reach(leg: &Limb, goal: Vec3, placed: &mut [Placed]) {
    let Placed { turn, at: hip } = placed[leg.upper];
    let (way, [thigh, shin]) = ((goal - hip).normalize_or(Vec3::NEG_Y), leg.lengths);
    let Some(lower) = leg.lower else { return placed[leg.upper].turn = aimed(turn, Vec3::NEG_Y, way) };
    let distance = hip.distance(goal).min(thigh + shin).max((thigh - shin).abs() + 1e-3 * thigh);
    let along = (thigh * thigh - shin * shin + distance * distance) / (2.0 * distance);
    let ahead = way.cross(turn * Vec3::X).normalize_or_zero();
    let knee = way * along + ahead * (thigh * thigh - along * along).max(0.0).sqrt();
    placed[leg.upper].turn = aimed(turn, Vec3::NEG_Y, knee);
    placed[lower].turn = aimed(placed[lower].turn, Vec3::NEG_Y, way * distance - knee);
}
