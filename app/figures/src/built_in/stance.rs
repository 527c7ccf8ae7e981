//! Key poses of a two-legged figure, and their baking into clips. It faces +z, so its right is −x.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Quat, Vec3, vec3};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Joint;

use crate::humanoid::Side;
use crate::skeleton::Pose;
use crate::{BoneId, BoneMap, Channel, Clip, Curve, Interpolation, Keys, Skeleton, Transform};

/// Right, then left.
pub const SIDES: [f32; 2] = [-1.0, 1.0];
pub const LEG: f32 = 0.2;
const ANKLE: f32 = 0.05;
const HIP_HEIGHT: f32 = 0.44;
pub const SCARF_LINK: f32 = 0.125;
/// A blade can turn a quarter in a frame, so there are keys between the frames.
const KEYS_A_SECOND: f32 = 120.0;

/// In degrees.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Arm {
    /// 0 hangs, 90 points ahead, and 180 up.
    pub swing: f32,
    /// Out from the body. For an arm that points ahead, it rolls the plane that the elbow bends in.
    pub spread: f32,
    /// Toward the left.
    pub across: f32,
    pub elbow: f32,
    /// 0 holds the blade in line with the arm.
    pub wrist: f32,
}

pub const fn arm(swing: f32, spread: f32, across: f32, elbow: f32, wrist: f32) -> Arm {
    Arm { swing, spread, across, elbow, wrist }
}

/// Angles are in degrees, and lengths in tiles.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Stance {
    /// The whole body, feet and all: up, ahead, head over heels, and round to the left.
    pub lift: f32,
    pub advance: f32,
    pub tumble: f32,
    pub whirl: f32,
    /// The hips alone, over the feet: down, ahead, and round to the left.
    pub crouch: f32,
    pub thrust: f32,
    pub turn: f32,
    /// The chest, on the hips: forward, and round to the left.
    pub lean: f32,
    pub twist: f32,
    /// The head keeps facing ahead, but for this.
    pub nod: f32,
    /// How far the scarf streams out.
    pub wind: f32,
    /// Each is out to its side, up, and ahead.
    pub feet: [[f32; 3]; 2],
    pub arms: [Arm; 2],
}

impl Stance {
    pub fn toward(self, other: Self, share: f32) -> Self {
        type Numbers = [f32; size_of::<Stance>() / size_of::<f32>()];
        let [from, to] = [self, other].map(bytemuck::cast::<_, Numbers>);
        bytemuck::cast::<Numbers, _>(std::array::from_fn(|index| {
            from[index] + (to[index] - from[index]) * share
        }))
    }

    /// With its feet at this phase of a cycle that covers `stride`. Each is planted while it slides back by `step`.
    pub fn stepping(self, phase: f32, stride: f32, step: f32, raise: f32) -> Self {
        let planted = step / stride;
        let foot = |phase: f32| match phase.fract() {
            own if own < planted => [0.0, 0.0, step * (0.5 - own / planted)],
            own => {
                let swung = (own - planted) / (1.0 - planted);
                let overshoot = 0.25 * step * (TAU * swung).sin();
                [0.0, raise * (PI * swung).sin(), -0.5 * step * (PI * swung).cos() - overshoot]
            }
        };
        Self { feet: [foot(phase), foot(phase + 0.5)], ..self }
    }
}

/// How a key pose is reached from the one before.
#[derive(Clone, Copy)]
pub enum Pace {
    Even,
    Smooth,
    Gathering,
    Settling,
}

pub struct Script {
    name: &'static str,
    seconds: f32,
    stance_at: Box<dyn Fn(f32) -> Stance>,
    pub contact: Option<[Flicks; 2]>,
}

impl Script {
    /// `stance_at` is given the share of the clip that has passed.
    pub fn of(name: &'static str, seconds: f32, stance_at: impl Fn(f32) -> Stance + 'static) -> Self {
        Self { name, seconds, stance_at: Box::new(stance_at), contact: None }
    }

    /// Each key has its time in seconds.
    pub fn keyed(name: &'static str, first: Stance, keys: &[(f32, Pace, Stance)]) -> Self {
        let keys = keys.to_vec();
        let seconds = keys.last().map_or(0.0, |last| last.0);
        Self::of(name, seconds, move |share| {
            let time = share * seconds;
            let next = keys.partition_point(|key| key.0 < time).min(keys.len() - 1);
            let (since, from) = next.checked_sub(1).map_or((0.0, first), |key| (keys[key].0, keys[key].2));
            let (until, pace, to) = keys[next];
            let u = (time - since) / (until - since);
            let eased = match pace {
                Pace::Even => u,
                Pace::Smooth => u * u * (3.0 - 2.0 * u),
                Pace::Gathering => u * u,
                Pace::Settling => 1.0 - (1.0 - u).powi(3),
            };
            from.toward(to, eased)
        })
    }

    /// A blow: drawn back early and held there, so that it can be read; struck late; and carried through.
    pub fn blow(name: &'static str, rest: Stance, [drawn, met, through, spent]: [Stance; 4]) -> Self {
        let keys = [
            (0.28, Pace::Settling, rest.toward(drawn, 0.92)),
            (0.41, Pace::Smooth, drawn),
            (0.5, Pace::Gathering, met),
            (0.6, Pace::Even, through),
            (0.78, Pace::Settling, spent),
            (1.1, Pace::Smooth, Stance { whirl: 360.0 * (spent.whirl / 360.0).round(), ..rest }),
        ];
        Self { contact: Some([0.5, 0.6].map(Flicks::from_seconds)), ..Self::keyed(name, rest, &keys) }
    }

    pub fn bake(&self, rig: &Rig) -> Clip {
        let steps = (self.seconds * KEYS_A_SECOND).ceil() as usize;
        let shares = (0..=steps).map(|step| step as f32 / steps as f32);
        let flutters = (1.4 * self.seconds).round().max(1.0);
        let poses: Vec<_> =
            shares.clone().map(|share| rig.pose(&(self.stance_at)(share), TAU * flutters * share)).collect();
        let times: Arc<[f32]> = shares.map(|share| share * self.seconds).collect();
        let turns = rig.skeleton.ids().filter_map(|bone| {
            let values = poses.iter().map(|pose| pose[bone].rotation).collect();
            Some(Channel {
                bone,
                curve: Curve::Rotation(Keys::new(times.clone(), values, Interpolation::Linear)?),
            })
        });
        let shifts = [rig.body, rig.hips].into_iter().filter_map(|bone| {
            let values = poses.iter().map(|pose| pose[bone].translation).collect();
            Some(Channel {
                bone,
                curve: Curve::Translation(Keys::new(times.clone(), values, Interpolation::Linear)?),
            })
        });
        let length = Flicks::from_seconds(self.seconds.into());
        let channels = turns.chain(shifts).collect();
        Clip::new(self.name.into(), length, Flicks::FRAME, || channels)
    }
}

#[derive(Clone, Copy)]
pub struct Size {
    /// Its width, height and depth.
    pub chest: Vec3,
    /// The thickness of a limb, and the length of each half of an arm.
    pub limb: f32,
    pub arm: f32,
    pub has_scarf: bool,
}

pub struct Rig {
    pub size: Size,
    pub skeleton: Skeleton,
    body: BoneId,
    pub hips: BoneId,
    pub chest: BoneId,
    pub head: BoneId,
    /// For each side: thigh, shin and foot; upper arm and forearm.
    pub legs: [[BoneId; 3]; 2],
    pub arms: [[BoneId; 2]; 2],
    pub hands: [BoneId; 2],
    pub scarf: Vec<BoneId>,
}

impl Rig {
    pub fn new(size: Size) -> Self {
        let mut skeleton = Skeleton::default();
        let body = skeleton.add("body", None, Transform::at(HIP_HEIGHT * Vec3::Y));
        let mut add = |name: &str, parent, at| skeleton.add(name, Some(parent), Transform::at(at));
        let hips = add("hips", body, Vec3::ZERO);
        let chest = add("chest", hips, 0.04 * Vec3::Y);
        let neck = size.chest.y + 0.07;
        let head = add("head", chest, neck * Vec3::Y);
        let legs = SIDES.map(|side| {
            let thigh = add("thigh", hips, 0.26 * size.chest.x * side * Vec3::X);
            let shin = add("shin", thigh, LEG * Vec3::NEG_Y);
            [thigh, shin, add("foot", shin, LEG * Vec3::NEG_Y)]
        });
        let arms = SIDES.map(|side| {
            let upper =
                add("arm", chest, vec3(0.5 * (size.chest.x + size.limb) * side, size.chest.y - 0.02, 0.0));
            [upper, add("forearm", upper, size.arm * Vec3::NEG_Y)]
        });
        let hands = arms.map(|[_, forearm]| add("hand", forearm, size.arm * Vec3::NEG_Y));
        let mut scarf = Vec::new();
        for _ in (0..4).filter(|_| size.has_scarf) {
            let hung = scarf
                .last()
                .map_or((chest, vec3(0.04, neck - 0.02, -0.13)), |&last| (last, SCARF_LINK * Vec3::NEG_Y));
            scarf.push(add("scarf", hung.0, hung.1));
        }
        Self { size, skeleton, body, hips, chest, head, legs, arms, hands, scarf }
    }

    pub fn joints(&self) -> BoneMap {
        let mut joints =
            BoneMap::from([(Joint::Hips, self.hips), (Joint::Chest, self.chest), (Joint::Head, self.head)]);
        for (index, side) in [Side::Right, Side::Left].into_iter().enumerate() {
            let [upper, lower] = self.arms[index];
            joints.extend(side.arm().into_iter().zip([upper, lower, self.hands[index]]));
            joints.extend(side.leg().into_iter().zip(self.legs[index]));
        }
        joints
    }

    /// `flutter` is the phase of the wave in the scarf.
    fn pose(&self, stance: &Stance, flutter: f32) -> Pose {
        let x = |degrees: f32| Quat::from_rotation_x(degrees.to_radians());
        let y = |degrees: f32| Quat::from_rotation_y(degrees.to_radians());
        let mut pose = self.skeleton.rest();
        pose[self.body].translation += vec3(0.0, stance.lift, stance.advance);
        pose[self.body].rotation = y(stance.whirl) * x(stance.tumble);
        pose[self.hips].translation = vec3(0.0, -stance.crouch, stance.thrust);
        pose[self.hips].rotation = y(stance.turn);
        pose[self.chest].rotation = y(stance.twist) * x(stance.lean);
        pose[self.head].rotation = y(-0.7 * (stance.turn + stance.twist)) * x(stance.nod - 0.6 * stance.lean);
        for (index, side) in SIDES.into_iter().enumerate() {
            let Arm { swing, spread, across, elbow, wrist } = stance.arms[index];
            let [upper, forearm] = self.arms[index];
            pose[upper].rotation = y(across) * Quat::from_rotation_z(side * spread.to_radians()) * x(-swing);
            pose[forearm].rotation = x(-elbow);
            pose[self.hands[index]].rotation = x(-wrist);
            let [out, up, ahead] = stance.feet[index];
            let under = self.skeleton[self.legs[index][0]].rest.translation.x;
            self.plant(&mut pose, index, vec3(under + side * out, ANKLE - HIP_HEIGHT + up, ahead));
        }
        for (link, &bone) in self.scarf.iter().enumerate() {
            let wave = (6.0 + 0.14 * stance.wind) * (flutter - 1.3 * link as f32).sin();
            let hang = if link == 0 { 16.0 + stance.wind - 0.5 * stance.lean } else { 0.0 };
            pose[bone].rotation = x(hang + wave) * Quat::from_rotation_z(0.06 + 0.4 * wave.to_radians());
        }
        pose
    }

    /// Bends a leg so that its foot lies flat at a point of the body's space.
    fn plant(&self, pose: &mut Pose, side: usize, point: Vec3) {
        let [thigh, shin, foot] = self.legs[side];
        let hips = pose[self.hips];
        let reach = hips.affine().inverse().transform_point3(point) - pose[thigh].translation;
        let bend = (reach.length() / (2.0 * LEG)).min(1.0).acos();
        let aim = Quat::from_rotation_arc(Vec3::NEG_Y, reach.normalize_or(Vec3::NEG_Y));
        pose[thigh].rotation = aim * Quat::from_rotation_x(-bend);
        pose[shin].rotation = Quat::from_rotation_x(2.0 * bend);
        pose[foot].rotation = (pose[thigh].rotation * pose[shin].rotation).inverse();
    }
}
