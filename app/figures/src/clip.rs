use std::ops::{Add, Mul};
use std::sync::{Arc, LazyLock};

use glam::{Quat, Vec3, Vec4};
use timewright_sim::time::Flicks;

use super::skeleton::{BoneId, Pose, Skeleton};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    Linear,
    /// Each key has three values: its tangent in, its own, and its tangent out.
    Cubic,
}

#[derive(Clone)]
pub struct Keys<T> {
    /// In seconds, rising, and never empty.
    times: Arc<[f32]>,
    values: Arc<[T]>,
    interpolation: Interpolation,
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Keys<T> {
    /// `None` unless the times rise, and the values fit them.
    pub fn new(times: Arc<[f32]>, values: Arc<[T]>, interpolation: Interpolation) -> Option<Self> {
        let each = if interpolation == Interpolation::Cubic { 3 } else { 1 };
        let fits = !times.is_empty() && times.is_sorted() && values.len() == each * times.len();
        fits.then_some(Self { times, values, interpolation })
    }

    fn at(&self, time: f32, between: impl Fn(T, T, f32) -> T) -> T {
        let is_cubic = self.interpolation == Interpolation::Cubic;
        let value = |key: usize| self.values[if is_cubic { 3 * key + 1 } else { key }];
        let next = self.times.partition_point(|&own| own <= time);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return value(key);
        }
        let span = self.times[next] - self.times[key];
        let u = (time - self.times[key]) / span;
        if !is_cubic {
            return between(value(key), value(next), u);
        }
        let arrived = u * u * (3.0 - 2.0 * u);
        value(key) * (1.0 - arrived)
            + value(next) * arrived
            + self.values[3 * key + 2] * (span * u * (1.0 - u) * (1.0 - u))
            + self.values[3 * next] * (span * u * u * (u - 1.0))
    }

    pub fn scaled(&self, factor: f32) -> Self {
        Self { values: self.values.iter().map(|&value| value * factor).collect(), ..self.clone() }
    }
}

#[derive(Clone)]
pub enum Curve {
    Translation(Keys<Vec3>),
    Rotation(Keys<Quat>),
    Scale(Keys<Vec3>),
}

#[derive(Clone)]
pub struct Channel {
    pub bone: BoneId,
    pub curve: Curve,
}

type Bake = Box<dyn FnOnce() -> Vec<Channel> + Send>;

pub struct Clip {
    pub name: String,
    pub length: Flicks,
    /// One of the frames that its animator counts in.
    pub frame: Flicks,
    channels: LazyLock<Vec<Channel>, Bake>,
}

impl Clip {
    /// `bake` runs when it is first played, since most of a library's clips never are.
    pub fn new(
        name: String,
        length: Flicks,
        frame: Flicks,
        bake: impl FnOnce() -> Vec<Channel> + Send + 'static,
    ) -> Self {
        Self { name, length, frame, channels: LazyLock::new(Box::new(bake)) }
    }

    pub fn channels(&self) -> &[Channel] {
        &self.channels
    }

    /// Outside the clip, its first or its last pose.
    pub fn pose(&self, skeleton: &Skeleton, time: Flicks) -> Pose {
        let mut pose = skeleton.rest();
        let time = time.seconds() as f32;
        for Channel { bone, curve } in self.channels() {
            let own = &mut pose[*bone];
            match curve {
                Curve::Translation(keys) => own.translation = keys.at(time, Vec3::lerp),
                Curve::Scale(keys) => own.scale = keys.at(time, Vec3::lerp),
                Curve::Rotation(keys) => {
                    let turn = Vec4::from(keys.at(time, Quat::slerp));
                    own.rotation = turn.try_normalize().map_or(own.rotation, Quat::from_vec4);
                }
            }
        }
        pose
    }

    /// The time in it, after it has looped for `cycles`.
    pub fn looped(&self, cycles: f64) -> Flicks {
        if cycles.is_finite() { self.length.times(cycles.rem_euclid(1.0)) } else { Flicks::ZERO }
    }
}
