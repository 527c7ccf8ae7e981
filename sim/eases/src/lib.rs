//! Eases, with DOTween's names and formulas.

mod curve;

use std::f64::consts::{FRAC_PI_2, TAU};
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use self::curve::{Curve, CurveKey};

const OVERSHOOT: f64 = 1.70158;

/// A named ease or a keyframed curve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Ease {
    Named(NamedEase),
    Curve(Curve),
}

impl Ease {
    pub const LINEAR: Self = Self::Named(NamedEase::Linear);
    pub const OUT_QUAD: Self = Self::Named(NamedEase::Shaped(Side::Out, Form::Quad));
    pub const OUT_CUBIC: Self = Self::Named(NamedEase::Shaped(Side::Out, Form::Cubic));

    /// The value at `u`, which runs from 0 to 1.
    pub fn at(&self, u: f64) -> f64 {
        match self {
            Self::Named(ease) => ease.at(u),
            Self::Curve(curve) => curve.at(u),
        }
    }

    /// A curve as it is; a named ease as keys that follow it to within `tolerance`.
    pub fn to_curve(&self, tolerance: f64) -> Curve {
        match self {
            Self::Named(ease) => Curve::following(|u| ease.at(u), tolerance),
            Self::Curve(curve) => curve.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    In,
    Out,
    InOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum NamedEase {
    Linear,
    Shaped(Side, Form),
}

impl NamedEase {
    pub fn all() -> impl Iterator<Item = Self> {
        use Form::{Back, Bounce, Circ, Cubic, Elastic, Expo, Quad, Quart, Quint, Sine};
        let forms = [Sine, Quad, Cubic, Quart, Quint, Expo, Circ, Back, Elastic, Bounce].into_iter();
        let shaped =
            forms.flat_map(|form| [Side::In, Side::Out, Side::InOut].map(|side| Self::Shaped(side, form)));
        std::iter::once(Self::Linear).chain(shaped)
    }

    pub fn at(self, u: f64) -> f64 {
        match self {
            _ if u <= 0.0 => 0.0,
            _ if u >= 1.0 => 1.0,
            Self::Linear => u,
            Self::Shaped(side @ Side::In, form) => form.ease_in(u, side),
            Self::Shaped(side @ Side::Out, form) => form.ease_out(u, side),
            Self::Shaped(side, form) if u < 0.5 => 0.5 * form.ease_in(2.0 * u, side),
            Self::Shaped(side, form) => 0.5 + 0.5 * form.ease_out(2.0 * u - 1.0, side),
        }
    }
}

impl Form {
    fn ease_in(self, u: f64, side: Side) -> f64 {
        match self {
            Self::Sine => 1.0 - libm::cos(u * FRAC_PI_2),
            Self::Quad => u * u,
            Self::Cubic => u * u * u,
            Self::Quart => u * u * u * u,
            Self::Quint => u * u * u * u * u,
            Self::Expo => libm::exp2(10.0 * (u - 1.0)),
            Self::Circ => 1.0 - libm::sqrt(1.0 - u * u),
            Self::Back => {
                let overshoot = if side == Side::InOut { OVERSHOOT * 1.525 } else { OVERSHOOT };
                u * u * ((overshoot + 1.0) * u - overshoot)
            }
            Self::Elastic => -libm::exp2(10.0 * (u - 1.0)) * elastic_wave(u - 1.0, side),
            Self::Bounce => 1.0 - bounce(1.0 - u),
        }
    }

    fn ease_out(self, u: f64, side: Side) -> f64 {
        match self {
            // With an amplitude above 1, the elastic halves are not mirror images.
            Self::Elastic => 1.0 + libm::exp2(-10.0 * u) * elastic_wave(u, side),
            _ => 1.0 - self.ease_in(1.0 - u, side),
        }
    }
}

fn elastic_wave(u: f64, side: Side) -> f64 {
    let period = if side == Side::InOut { 0.45 } else { 0.3 };
    OVERSHOOT * libm::sin(u * TAU / period - libm::asin(1.0 / OVERSHOOT))
}

/// A fall and three rebounds, each a quarter as high as the one before.
fn bounce(u: f64) -> f64 {
    let x = 2.75 * u;
    let (apex, depth) = match x {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.25),
        ..2.5 => (2.25, 0.0625),
        _ => (2.625, 0.015625),
    };
    (x - apex) * (x - apex) + 1.0 - depth
}

impl fmt::Display for NamedEase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Linear => f.write_str("Linear"),
            Self::Shaped(side, form) => write!(f, "{side:?}{form:?}"),
        }
    }
}

impl FromStr for NamedEase {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::all()
            .find(|ease| ease.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| format!("`{text}` is not an ease"))
    }
}

impl TryFrom<String> for NamedEase {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<NamedEase> for String {
    fn from(ease: NamedEase) -> Self {
        ease.to_string()
    }
}
