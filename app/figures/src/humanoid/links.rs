//! A humanoid as a tree of links, each with the axes that it would have in a T pose: x left, y up and z ahead.

use glam::{Affine3A, Quat, Vec3};
use timewright_sim::tuning::Joint;

use super::Side;
use crate::skeleton::Pose;
use crate::{BoneId, Model};

/// What a link follows in another figure.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Joint(Joint),
    /// A share of the way from one joint to another.
    Between(Joint, Joint, f32),
    /// Its place from the thumb, and from the hand out.
    Finger(Side, usize, usize),
    /// It only goes with its parent.
    Parent,
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub turn: Quat,
    pub at: Vec3,
}

#[derive(Clone)]
pub struct Link {
    pub bone: BoneId,
    pub source: Source,
    /// It comes earlier. The hips have none.
    pub parent: Option<usize>,
    /// From its own axes to its bone's.
    pub axes: Quat,
    /// In the model's space.
    pub rest: Placed,
}

/// An arm or a leg: the links of its halves and its end, and the halves' lengths.
#[derive(Clone, Copy, Default)]
pub struct Limb {
    pub upper: usize,
    pub lower: Option<usize>,
    pub end: Option<usize>,
    pub lengths: [f32; 2],
}

impl Limb {
    /// Where its wrist or its ankle is. `way` is the one that it points in a T pose.
    pub fn tip(&self, placed: &[Placed], way: Vec3) -> Vec3 {
        let last = placed[self.lower.unwrap_or(self.upper)];
        self.end.map_or(last.at + last.turn * way * self.lengths[usize::from(self.lower.is_some())], |end| {
            placed[end].at
        })
    }
}

#[derive(Clone)]
pub struct Links {
    pub all: Vec<Link>,
    /// For each side.
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
    /// How it is turned at rest, if that is a bind pose. Many a file of clips rests in some frame of one.
    pub neutral: Option<Quat>,
}

impl Links {
    pub fn find(&self, source: Source) -> Option<usize> {
        self.all.iter().position(|link| link.source == source)
    }

    pub fn leg_length(&self) -> f32 {
        0.5 * self.legs.iter().flat_map(|leg| leg.lengths).sum::<f32>()
    }

    pub fn at_rest(&self) -> Vec<Placed> {
        self.all.iter().map(|link| link.rest).collect()
    }

    /// Where they are in a pose, after `turn`.
    pub fn read(&self, model: &Model, pose: &Pose, turn: Quat) -> Vec<Placed> {
        let (places, turns) =
            (model.skeleton.places(pose, Affine3A::from_quat(turn)), model.skeleton.turns(pose));
        let placed = |link: &Link| Placed {
            turn: turn * turns[link.bone] * link.axes,
            at: places[link.bone].translation.into(),
        };
        self.all.iter().map(placed).collect()
    }

    /// Between the tops of the legs.
    pub fn pelvis(&self, placed: &[Placed]) -> Vec3 {
        placed[self.legs[0].upper].at.midpoint(placed[self.legs[1].upper].at)
    }

    pub fn ankles(&self, placed: &[Placed]) -> [Vec3; 2] {
        self.legs.map(|leg| leg.tip(placed, Vec3::NEG_Y))
    }
}
