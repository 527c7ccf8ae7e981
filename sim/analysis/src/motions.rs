//! Jumps, starts and stops, found in a player's path. Lengths of time are on the game's own clock, so a pause
//! or a hit-stop is no part of them.

use std::ops::Range;

use glam::Vec3;
use serde::Serialize;
use timewright_sim::time::Flicks;
use timewright_sim::trace::{LengthUnit, Pose};

/// Poses nearer in time than this are of a freeze, in which a speed is only rounding.
const SHORTEST_STEP: Flicks = Flicks::from_millis(2);
/// A press or a release further back than this is not what caused a motion.
const LONGEST_DELAY: Flicks = Flicks::from_frames(30);
/// A speed within this share of the top one is full, and one within it of nothing has stopped.
const NEAR: f32 = 0.05;
/// For this many steps, a full speed must hold.
const STEADY: usize = 4;
/// Nothing that falls stands in the air for this many poses.
const HOVER: usize = 20;

/// Times are seconds. `real` is when it begins in the take, and `delay` is from the press before it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Motion {
    Jump(Jump),
    /// A second one, before the landing.
    AirJump(Jump),
    Start {
        real: f64,
        delay: Option<f64>,
        speed: f64,
        time: f64,
        camera_lag: Option<f64>,
    },
    Stop {
        real: f64,
        speed: f64,
        time: f64,
        length: f64,
    },
}

/// The last three are `None` for one that does not land.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Jump {
    pub real: f64,
    pub delay: Option<f64>,
    pub height: f64,
    pub rise: f64,
    pub fall: Option<f64>,
    pub air: Option<f64>,
    pub length: Option<f64>,
}

impl Motion {
    pub fn real(&self) -> f64 {
        match *self {
            Self::Jump(Jump { real, .. }) | Self::AirJump(Jump { real, .. }) => real,
            Self::Start { real, .. } | Self::Stop { real, .. } => real,
        }
    }
}

/// A player's path, and the real times at which its inputs went down and up, in order.
pub struct Movement<'a> {
    pub poses: &'a [Pose],
    pub unit: LengthUnit,
    pub presses: Vec<Flicks>,
    pub releases: Vec<Flicks>,
}

impl Movement<'_> {
    /// In time order.
    pub fn motions(&self) -> Vec<Motion> {
        let mut poses = self.poses.to_vec();
        poses.dedup_by(|later, earlier| !later.is_new && later.clock - earlier.clock < SHORTEST_STEP);
        // Seen from above, Godot takes a wall for the ground.
        let has_ground = poses.iter().any(|pose| pose.grounded == Some(true))
            && !(self.unit == LengthUnit::Pixel && poses.windows(HOVER).any(goes_up_and_stays));
        let runs = || unbroken(&poses).map(|poses| Run { movement: self, poses, has_ground });
        let mut motions: Vec<_> = runs().flat_map(|run| run.jumps()).collect();
        // Seen from above, a 2D game walks along y too.
        let is_top_down = self.unit == LengthUnit::Pixel && !has_ground && motions.is_empty();
        let level = Vec3::new(1.0, f32::from(is_top_down), 1.0);
        motions.extend(runs().flat_map(|run| run.walks(level)));
        motions.sort_by(|a, b| a.real().total_cmp(&b.real()));
        motions
    }
}

fn goes_up_and_stays(poses: &[Pose]) -> bool {
    let stays = |pose: &Pose| pose.at == poses[1].at && pose.grounded == Some(false);
    step(poses, 0).y > 0.0 && !poses[1].is_new && poses[1..].iter().all(stays)
}

fn step(poses: &[Pose], nth: usize) -> Vec3 {
    Vec3::from(poses[nth + 1].at) - Vec3::from(poses[nth].at)
}

/// Cut at each new player, and where it is put somewhere else in one step.
fn unbroken(poses: &[Pose]) -> impl Iterator<Item = &[Pose]> {
    let length =
        |nth: usize| if nth < poses.len().saturating_sub(1) { step(poses, nth).length() } else { 0.0 };
    let is_cut = move |at: usize| {
        poses[at].is_new || length(at - 1) > 6.0 * length(at).max(length(at.wrapping_sub(2)))
    };
    let cuts: Vec<_> =
        [0].into_iter().chain((1..poses.len()).filter(|&at| is_cut(at))).chain([poses.len()]).collect();
    (1..cuts.len()).map(move |nth| &poses[cuts[nth - 1]..cuts[nth]]).filter(|run| run.len() > 2)
}

fn delay(edges: &[Flicks], real: Flicks) -> Option<f64> {
    let last = edges[..edges.partition_point(|&edge| edge <= real + SHORTEST_STEP)].last()?;
    (real - *last <= LONGEST_DELAY).then(|| (real - *last).max(Flicks::ZERO).seconds())
}

/// Step `n` goes from pose `n` to the next.
struct Run<'a> {
    movement: &'a Movement<'a>,
    poses: &'a [Pose],
    has_ground: bool,
}

impl Run<'_> {
    fn seconds(&self, poses: Range<usize>) -> f64 {
        (self.poses[poses.end].clock - self.poses[poses.start].clock).seconds()
    }

    fn velocities(&self) -> Vec<Vec3> {
        (0..self.poses.len() - 1)
            .map(|nth| step(self.poses, nth) / self.seconds(nth..nth + 1) as f32)
            .collect()
    }

    fn is_grounded(&self, pose: usize) -> bool {
        self.poses[pose].grounded == Some(true)
    }

    fn jumps(&self) -> Vec<Motion> {
        let up: Vec<_> = self.velocities().iter().map(|velocity| velocity.y).collect();
        let rest = 10.0 * self.movement.unit.smallest();
        let is_push = |nth: usize| nth > 0 && up[nth] > 2.0 * rest && up[nth] - up[nth - 1] > 0.25 * up[nth];
        // A push that begins late in a frame takes two steps.
        let is_take_off = |nth: usize| {
            is_push(nth) && (!is_push(nth - 1) || self.is_grounded(nth)) && !self.is_grounded(nth + 1)
        };
        let (mut jumps, mut in_air_until) = (Vec::new(), 0);
        for start in (1..up.len()).filter(|&nth| is_take_off(nth)) {
            let next = (start + 1..up.len()).find(|&nth| is_take_off(nth));
            let last = next.unwrap_or(up.len());
            let has_stopped_rising = |&pose: &usize| up[pose] <= 0.0 || self.is_grounded(pose);
            let Some(top) = (start + 1..last).find(has_stopped_rising).or(next) else { continue };
            let has_landed = |&pose: &usize| match self.has_ground {
                true => self.is_grounded(pose),
                false => {
                    up[pose - 1] < -rest
                        && up.get(pose).is_none_or(|&speed| speed >= -rest)
                        && pose < up.len()
                }
            };
            let landing = (top..=last).find(has_landed);
            // With no word of the ground, only an arc tells a jump from a walk or a lift.
            let slows = |steps: Range<usize>| up.get(steps).is_some_and(|own| own.is_sorted_by(|a, b| a > b));
            if !(self.has_ground || (slows(top.saturating_sub(3).max(start)..top + 2) && top > start + 3)) {
                continue;
            }
            let [from, peak] = [start, top].map(|pose| Vec3::from(self.poses[pose].at));
            let across =
                |pose: usize| f64::from((Vec3::from(self.poses[pose].at) - from).with_y(0.0).length());
            let real = self.poses[start + 1].real;
            let jump = Jump {
                real: real.seconds(),
                delay: delay(&self.movement.presses, real),
                height: f64::from(peak.y - from.y),
                rise: self.seconds(start..top),
                fall: landing.map(|landing| self.seconds(top..landing)),
                air: landing.map(|landing| self.seconds(start..landing)),
                length: landing.map(across),
            };
            jumps.push(if start < in_air_until { Motion::AirJump(jump) } else { Motion::Jump(jump) });
            in_air_until = landing.unwrap_or(last + 1);
        }
        jumps
    }

    /// `level` keeps the axes of the ground.
    fn walks(&self, level: Vec3) -> Vec<Motion> {
        let velocities: Vec<_> = self.velocities().into_iter().map(|velocity| velocity * level).collect();
        let speeds: Vec<_> = velocities.iter().map(|velocity| velocity.length()).collect();
        let rest = 2.0 * self.movement.unit.smallest();
        let (mut motions, mut first) = (Vec::new(), 0);
        for stretch in speeds.chunk_by(|a, b| (*a > rest) == (*b > rest)) {
            let steps = first..first + stretch.len();
            first = steps.end;
            if stretch[0] > rest {
                motions.extend(self.start(&speeds, &velocities, steps.clone()));
                motions.extend(self.stop(&speeds, steps, level));
            }
        }
        motions
    }

    fn start(&self, speeds: &[f32], velocities: &[Vec3], steps: Range<usize>) -> Option<Motion> {
        let holds = |own: &[f32]| own.iter().all(|speed| (speed / own[0] - 1.0).abs() < 0.01);
        let steady = steps.start + speeds[steps.clone()].windows(STEADY).position(holds)?;
        let until = (steady..steps.end)
            .take_while(|&nth| (speeds[nth] / speeds[steady] - 1.0).abs() < NEAR)
            .last()?;
        // Not the very highest, since a landing or a slope adds to a step or two.
        let mut held = speeds[steady..=until].to_vec();
        held.sort_by(f32::total_cmp);
        let top = held[held.len() * 3 / 4];
        let full = steps.clone().find(|&nth| speeds[nth] >= (1.0 - NEAR) * top)?;
        let real = self.poses[steps.start + 1].real;
        // What moves with no press is carried or pushed.
        let delay = delay(&self.movement.presses, real).filter(|_| steps.start > 0)?;
        Some(Motion::Start {
            real: real.seconds(),
            delay: Some(delay),
            speed: top.into(),
            time: self.seconds(steps.start..full),
            camera_lag: self.camera_lag(steps.start, until, velocities[until]),
        })
    }

    /// How long the camera would take, at its speed, to make up what it has fallen behind since the start.
    fn camera_lag(&self, start: usize, nth: usize, velocity: Vec3) -> Option<f64> {
        let way = velocity.normalize();
        let camera = |pose: usize| Some(Vec3::from(self.poses[pose].camera?).dot(way));
        let gap = |pose: usize| Some(Vec3::from(self.poses[pose].at).dot(way) - camera(pose)?);
        let speed = (camera(nth + 1)? - camera(nth)?) / self.seconds(nth..nth + 1) as f32;
        let behind = gap(nth + 1)? - gap(start)?;
        (speed > 0.25 * velocity.length()).then(|| f64::from(behind / speed))
    }

    fn stop(&self, speeds: &[f32], steps: Range<usize>, level: Vec3) -> Option<Motion> {
        let is_braking = |&nth: &usize| speeds[nth - 1] > 1.01 * speeds[nth];
        let braking = (steps.start + 1..steps.end).rev().take_while(is_braking).last().unwrap_or(steps.end);
        let top = speeds[braking - 1];
        let stopped = (braking..speeds.len()).find(|&nth| speeds[nth] <= NEAR * top)?;
        let real = self.poses[braking + 1].real;
        // With no release, it has run into something.
        delay(&self.movement.releases, real).filter(|&delay| delay < 0.5 * LONGEST_DELAY.seconds())?;
        let length = (Vec3::from(self.poses[stopped].at) - Vec3::from(self.poses[braking].at)) * level;
        Some(Motion::Stop {
            real: real.seconds(),
            speed: top.into(),
            time: self.seconds(braking..stopped),
            length: length.length().into(),
        })
    }
}
