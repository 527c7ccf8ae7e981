use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A point or length of time. Milliseconds and every common frame rate divide a second of flicks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Flicks(pub(crate) i64);

impl Flicks {
    pub const ZERO: Self = Self(0);
    pub const SECOND: Self = Self(705_600_000);
    /// The frame that designers count in: 1/60 s.
    pub const FRAME: Self = Self(Self::SECOND.0 / 60);
    /// The longest take.
    pub const LIMIT: Self = Self(4 * 3600 * Self::SECOND.0);

    pub const SMALLEST: Self = Self(1);

    pub const fn from_millis(count: i64) -> Self {
        Self(count * (Self::SECOND.0 / 1000))
    }

    /// `parts` over `whole` of it, for a constant.
    pub const fn fraction(self, parts: i64, whole: i64) -> Self {
        Self(self.0 * parts / whole)
    }

    /// The last multiple of `step` that is not later.
    pub fn rounded_down_to(self, step: Self) -> Self {
        Self(self.0 - self.0.rem_euclid(step.0))
    }

    pub const fn from_frames(count: i64) -> Self {
        Self(count * Self::FRAME.0)
    }

    pub fn from_seconds(seconds: f64) -> Self {
        Self::SECOND.times(seconds)
    }

    pub fn seconds(self) -> f64 {
        self.over(Self::SECOND)
    }

    /// Whole frames, rounded down.
    pub fn frames(self) -> i64 {
        self.0.div_euclid(Self::FRAME.0)
    }

    pub const fn times(self, factor: f64) -> Self {
        Self(crate::rounding::round(self.0 as f64 * factor))
    }

    /// How many times `other` fits.
    pub fn over(self, other: Self) -> f64 {
        self.0 as f64 / other.0 as f64
    }

    /// The share of `whole` that has passed, from 0 to 1. All of an empty span has.
    pub fn share_of(self, whole: Self) -> f64 {
        if self >= whole { 1.0 } else { self.over(whole).max(0.0) }
    }
}

impl Add for Flicks {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Flicks {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Flicks {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Flicks {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

/// A boundary between simulation steps, counted from the start of the take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

/// Ticks in a second of real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TickRate(pub(crate) u32);

impl TickRate {
    pub(crate) const ALLOWED: &[i64] = &[30, 60, 120, 144, 240];

    pub fn per_second(self) -> u32 {
        self.0
    }

    pub fn period(self) -> Flicks {
        Flicks(Flicks::SECOND.0 / i64::from(self.0))
    }

    pub fn time_of(self, tick: Tick) -> Flicks {
        Flicks(self.period().0 * i64::from(tick.0))
    }

    /// The last tick at or before `time`.
    pub fn tick_at(self, time: Flicks) -> Tick {
        Tick((time.0 / self.period().0).clamp(0, i64::from(u32::MAX)) as u32)
    }
}

/// How fast a clock runs against real time: finite, and never negative.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Scale(pub(crate) f64);

impl Scale {
    pub const STOPPED: Self = Self(0.0);
    pub const NORMAL: Self = Self(1.0);
    /// Far above any clamp, and low enough that a product of two stays finite.
    const CEILING: f64 = 1e150;

    pub(crate) fn saturating(value: f64) -> Self {
        Self(value.clamp(0.0, Self::CEILING))
    }

    pub(crate) fn times(self, other: Self) -> Self {
        Self::saturating(self.0 * other.0)
    }

    pub fn get(self) -> f64 {
        self.0
    }
}
