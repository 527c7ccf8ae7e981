//! From what an actor is doing to where its bones are. It keeps no state, so any moment can be posed.

use std::borrow::Cow;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, Quat, Vec3};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Attack, Name};
use timewright_sim::world::Phase;

use super::guess::brace_clip;
use super::skeleton::{PerBone, Pose};
use super::{Blade, Character, ClipId, Role};

/// In heights, for a clip whose feet cannot be measured.
const USUAL_STRIDE: f32 = 1.3;
/// It is in full stride from this share of its top speed.
const FULL_STRIDE_AT: f32 = 0.6;
/// The share of a hurt clip that is skipped. A hit-stop holds its first pose, which must show the blow.
const HURT_FROM: f64 = 0.18;
/// Radians that a blow of ordinary strength bends the waist, and tips the whole body.
const RECOIL_BEND: f32 = 0.5;
const RECOIL_TIP: f32 = 0.16;
/// How long a body takes to turn so that it falls away from the blow.
const TURN_TO_FALL: Flicks = Flicks::from_frames(10);
const FALL: Flicks = Flicks::from_frames(26);

#[derive(Clone, Debug)]
pub struct Strike<'a> {
    pub name: Option<&'a Name>,
    /// The attack as it was when it began, and as it is now. An edit of its clip shows at once.
    pub frames: Cow<'a, Attack>,
    pub look: Cow<'a, Attack>,
    pub age: Flicks,
}

#[derive(Clone, Debug)]
pub enum Act<'a> {
    Attack(Box<Strike<'a>>),
    /// These three have the share of them that has passed.
    Dodge(f64),
    Hurt(f64),
    Flight(f64),
    Death(Flicks),
    /// Straining in a QTE, from 0 to 1.
    Brace(f32),
}

/// Lengths are in tiles, for a figure of the character's own size that faces +z.
#[derive(Clone, Debug, Default)]
pub struct Performance<'a> {
    pub clock: Flicks,
    /// How far it has walked, how fast it walks now, and how fast it can.
    pub walked: f64,
    pub pace: f32,
    pub top_speed: f32,
    /// With none it stands or walks.
    pub act: Option<Act<'a>>,
    /// How long that has gone on, and how long it has left if it must blend out by itself.
    pub age: Flicks,
    pub left: Option<Flicks>,
    /// What it blends out of.
    pub previous: Option<Act<'a>>,
    pub is_firing: bool,
    /// The way that the last blow went, and how far that still bends it: 1 for an ordinary blow that has just landed.
    pub blow: Vec3,
    pub recoil: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub clip: ClipId,
    pub time: Flicks,
}

pub struct Posed {
    pub places: PerBone<Affine3A>,
}

/// A pose, and what is done to the whole figure in it.
struct Layer {
    pose: Pose,
    shift: Vec3,
    /// Radians forward, about the feet.
    tip: f32,
}

impl Layer {
    fn blend(&mut self, other: &Self, weight: f32) {
        self.pose.blend(&other.pose, |_| weight);
        self.shift = self.shift.lerp(other.shift, weight);
        self.tip += (other.tip - self.tip) * weight;
    }
}

fn smooth(share: f64) -> f32 {
    (share * share * (3.0 - 2.0 * share)) as f32
}

impl Performance<'_> {
    fn stride_weight(&self) -> f32 {
        (self.pace / (FULL_STRIDE_AT * self.top_speed).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
    }
}

impl Character {
    /// The clip that counts most in the pose.
    pub fn cue(&self, performance: &Performance<'_>) -> Option<Cue> {
        let gait = self.gait(performance).filter(|_| performance.stride_weight() >= 0.5);
        performance.act.as_ref().and_then(|act| self.cue_of(act)).or(gait).or(self.idle(performance))
    }

    /// For a figure that stands at `origin`.
    pub fn pose(&self, performance: &Performance<'_>, origin: Affine3A) -> Posed {
        let weight = self.act_weight(performance);
        let mut layer = self.layer_of(performance.act.as_ref(), performance);
        if weight < 1.0 {
            layer.blend(&self.layer_of(performance.previous.as_ref(), performance), 1.0 - weight);
        }
        let stand = self.turn_to_fall(performance) * Quat::from_rotation_x(layer.tip);
        let axis = Vec3::Y.cross(performance.blow) * performance.recoil;
        let body = origin
            * Affine3A::from_quat(Quat::from_scaled_axis(RECOIL_TIP * axis) * stand)
            * Affine3A::from_translation(layer.shift);
        let mut places = self.model.skeleton.places(&layer.pose, body * self.stand);
        if let Some(waist) = self.frame.waist.filter(|_| axis != Vec3::ZERO) {
            let pivot = Vec3::from(places[waist].translation);
            let axis = origin.transform_vector3(axis).normalize_or_zero() * axis.length();
            let turn = Quat::from_scaled_axis(RECOIL_BEND * axis);
            let bend = Affine3A::from_rotation_translation(turn, pivot - turn * pivot);
            places
                .iter_mut()
                .filter(|(bone, _)| self.upper_body[*bone])
                .for_each(|(_, own)| *own = bend * *own);
        }
        Posed { places }
    }

    /// One frame of one clip, with nothing blended in.
    pub fn pose_at(&self, cue: Option<Cue>, origin: Affine3A) -> Posed {
        let Layer { pose, shift, .. } = self.layer_at(cue);
        Posed {
            places: self
                .model
                .skeleton
                .places(&pose, origin * Affine3A::from_translation(shift) * self.stand),
        }
    }

    /// What strikes in its attack, or else its usual blade.
    pub fn blade_in<'a>(&'a self, performance: &'a Performance<'_>) -> Option<&'a Blade> {
        let Some(Act::Attack(strike)) = &performance.act else { return self.blade() };
        self.retiming(strike.name, &strike.look).and_then(|retiming| retiming.blade).or(self.blade())
    }

    pub fn hips_in(&self, posed: &Posed) -> Option<Vec3> {
        Some(posed.places[self.frame.hips?].translation.into())
    }

    fn act_weight(&self, performance: &Performance<'_>) -> f32 {
        let blend = self.settings.blend.flicks();
        let blend_in = match &performance.act {
            // The blend must be over by the contact, and a blow must show in its first frame.
            Some(Act::Attack(strike)) => blend.min(strike.frames.startup.flicks().times(0.6)),
            Some(Act::Hurt(_) | Act::Death(_)) => Flicks::ZERO,
            _ => blend,
        };
        let share =
            |time: Flicks, of: Flicks| if of > Flicks::ZERO { smooth(time.share_of(of)) } else { 1.0 };
        share(performance.age, blend_in).min(performance.left.map_or(1.0, |left| share(left, blend)))
    }

    fn idle(&self, performance: &Performance<'_>) -> Option<Cue> {
        let clip = self.role(Role::Idle)?;
        Some(Cue { clip, time: self.clip(clip).looped(performance.clock.over(self.clip(clip).length)) })
    }

    /// How far one cycle of a walk or a run takes it.
    pub fn stride_of(&self, clip: ClipId) -> f32 {
        let given = self.settings.stride.map(|stride| stride as f32);
        given.or(self.movement(clip).stride).unwrap_or(USUAL_STRIDE * self.height)
    }

    /// Its time follows the distance, so the feet keep to the floor at any speed.
    fn gait(&self, performance: &Performance<'_>) -> Option<Cue> {
        let misfit = |clip: &ClipId| {
            let own_speed = self.stride_of(*clip) / self.clip(*clip).length.seconds() as f32;
            (performance.top_speed / own_speed).ln().abs()
        };
        let gaits = [Role::Run, Role::Walk].into_iter().filter_map(|role| self.role(role));
        let clip = gaits.min_by(|a, b| misfit(a).total_cmp(&misfit(b)))?;
        Some(Cue { clip, time: self.clip(clip).looped(performance.walked / f64::from(self.stride_of(clip))) })
    }

    fn cue_of(&self, act: &Act<'_>) -> Option<Cue> {
        let through = |role, share: f64| {
            self.role(role)
                .map(|clip| Cue { clip, time: self.clip(clip).length.times(share.clamp(0.0, 1.0)) })
        };
        match act {
            Act::Attack(strike) => {
                let retiming = self.retiming(strike.name, &strike.look)?;
                Some(Cue { clip: retiming.id, time: retiming.time_at(&strike.frames, strike.age) })
            }
            Act::Dodge(share) => through(Role::Dodge, *share),
            Act::Flight(share) => through(Role::Jump, *share),
            Act::Hurt(share) => through(Role::Hurt, HURT_FROM + (1.0 - HURT_FROM) * share),
            Act::Death(age) => {
                self.role(Role::Death).map(|clip| Cue { clip, time: self.clip(clip).length.min(*age) })
            }
            Act::Brace(strain) => {
                let clip = self
                    .repertoire
                    .among_own(brace_clip)
                    .or_else(|| self.repertoire.among_stand_ins(brace_clip))?;
                Some(Cue { clip, time: self.clip(clip).length.times(0.5 * f64::from(*strain)) })
            }
        }
    }

    fn layer_at(&self, cue: Option<Cue>) -> Layer {
        let skeleton = &self.model.skeleton;
        let Some(Cue { clip, time }) = cue else {
            return Layer { pose: skeleton.rest(), shift: Vec3::ZERO, tip: 0.0 };
        };
        let pose = self.clip(clip).pose(skeleton, time);
        // The game moves the figure, but not a body that falls.
        let stays = Some(clip) == self.role(Role::Death) || self.is_built_in();
        let shift = if stays { Vec3::ZERO } else { -self.movement(clip).drift(self, &pose) };
        Layer { pose, shift, tip: 0.0 }
    }

    fn layer_of(&self, act: Option<&Act<'_>>, performance: &Performance<'_>) -> Layer {
        let Some(act) = act else { return self.on_foot(performance) };
        match self.cue_of(act) {
            Some(cue) => self.layer_at(Some(cue)),
            None => self.mimed(act, performance),
        }
    }

    fn on_foot(&self, performance: &Performance<'_>) -> Layer {
        let mut layer = self.layer_at(self.idle(performance));
        let weight = performance.stride_weight();
        match self.gait(performance) {
            Some(cue) if weight > 0.0 => layer.blend(&self.layer_at(Some(cue)), weight),
            Some(_) => {}
            None => {
                let phase = (performance.walked / f64::from(USUAL_STRIDE * self.height)).fract() as f32;
                layer.shift.y += 0.05 * self.height * weight * (TAU * phase).sin().abs();
                layer.tip += 0.12 * weight;
            }
        }
        if let Some(clip) = self.role(Role::Shoot).filter(|_| performance.is_firing) {
            let aimed = self.layer_at(Some(Cue { clip, time: self.clip(clip).length.times(0.3) }));
            layer.pose.blend(&aimed.pose, |bone| f32::from(self.upper_body[bone]));
        }
        layer
    }

    /// With no clip for the act, the whole body leans and shifts, so that its timing still reads.
    fn mimed(&self, act: &Act<'_>, performance: &Performance<'_>) -> Layer {
        let (tip, forward) = match act {
            Act::Attack(strike) => match strike.frames.phase_at(strike.age) {
                (Phase::Startup, share) if share < 0.8 => {
                    (-0.3 * smooth(share / 0.8), -0.1 * smooth(share / 0.8))
                }
                (Phase::Startup, share) => {
                    (-0.3 + 3.0 * (share as f32 - 0.8), -0.1 + 1.5 * (share as f32 - 0.8))
                }
                (Phase::Active, _) => (0.3, 0.2),
                (_, share) => (0.3 * smooth(1.0 - share), 0.2 * smooth(1.0 - share)),
            },
            Act::Dodge(share) | Act::Flight(share) => (0.5 * (PI * *share as f32).sin(), 0.0),
            Act::Death(age) => (-FRAC_PI_2 * age.share_of(FALL).powi(2) as f32, 0.0),
            Act::Hurt(_) => (0.0, 0.0),
            Act::Brace(strain) => (0.2 * strain, 0.0),
        };
        let still = Performance { clock: performance.clock - performance.age, ..Performance::default() };
        let standing = self.layer_at(self.idle(&still));
        // What is long, and not tall, would drive its nose into the floor.
        let upright =
            if matches!(act, Act::Death(_)) { 1.0 } else { (self.height / self.bounds.size().z).min(1.0) };
        Layer { shift: standing.shift + Vec3::Z * forward * self.height, tip: tip * upright, ..standing }
    }

    fn turn_to_fall(&self, performance: &Performance<'_>) -> Quat {
        let Some(Act::Death(age)) = performance.act.as_ref().filter(|_| performance.blow != Vec3::ZERO)
        else {
            return Quat::IDENTITY;
        };
        let fall = self.role(Role::Death).map_or(Vec3::NEG_Z, |clip| self.movement(clip).fall);
        let angle = fall.cross(performance.blow).y.atan2(fall.dot(performance.blow));
        Quat::from_rotation_y(angle * smooth(age.share_of(TURN_TO_FALL)))
    }
}
