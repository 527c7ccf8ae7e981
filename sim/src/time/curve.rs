//! Keyframed curves, evaluated as Unity evaluates an `AnimationCurve`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

const UNITY_PREFIX: &str = "UnityEditor.AnimationCurveWrapperJSON:";
/// The handle length at which a Bézier segment is the Hermite one.
const UNWEIGHTED: f64 = 1.0 / 3.0;
const LARGEST: f64 = 1e9;

/// Keys in time order. An ease's 0 to 1 is stretched over 0 to the last key's time, as in DOTween.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Key>")]
pub struct Curve(Arc<[Key]>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Key {
    time: f64,
    value: f64,
    #[serde(default)]
    in_slope: Slope,
    #[serde(default)]
    out_slope: Slope,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    in_weight: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    out_weight: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a slope: a number, or inf for a step")]
enum Slope {
    Finite(f64),
    Step(Infinite),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Infinite {
    #[serde(rename = "inf", alias = "-inf", alias = "Infinity", alias = "-Infinity")]
    Infinite,
}

impl Default for Slope {
    fn default() -> Self {
        Self::Finite(0.0)
    }
}

impl TryFrom<Vec<Key>> for Curve {
    type Error = String;

    fn try_from(keys: Vec<Key>) -> Result<Self, String> {
        let too_steep = |slope| matches!(slope, Slope::Finite(slope) if f64::abs(slope) > LARGEST);
        let too_large = |key: &Key| {
            key.time.abs().max(key.value.abs()) > LARGEST
                || too_steep(key.in_slope)
                || too_steep(key.out_slope)
        };
        let mut weights = keys.iter().flat_map(|key| [key.in_weight, key.out_weight]).flatten();
        if keys.is_empty() {
            Err("a curve needs at least one key".into())
        } else if !keys.is_sorted_by(|a, b| a.time <= b.time) {
            Err("a curve's keys must be in time order".into())
        } else if keys.iter().any(too_large) {
            Err("a curve's times, values and slopes must lie within ±1e9".into())
        } else if weights.any(|weight| !(0.0..=1.0).contains(&weight)) {
            Err("a curve's weights must be from 0 to 1".into())
        } else {
            Ok(Self(keys.into()))
        }
    }
}

impl Curve {
    pub fn key_count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn at(&self, u: f64) -> f64 {
        let last = self.0[self.0.len() - 1];
        let time = u * last.time;
        match self.0.partition_point(|key| key.time <= time) {
            0 => self.0[0].value,
            next if next == self.0.len() => last.value,
            next => between(self.0[next - 1], self.0[next], time),
        }
    }

    /// Reads the text that Unity copies for a curve. `None` if `text` is something else.
    pub(crate) fn from_unity(text: &str) -> Option<Result<Self, String>> {
        let json = quote_infinities(text.trim().strip_prefix(UNITY_PREFIX)?);
        let copied = serde_json::from_str::<UnityClipboard>(&json);
        Some(
            copied.map_err(|error| format!("the Unity curve cannot be read: {error}")).and_then(|copied| {
                copied.curve.keys.into_iter().map(Key::from).collect::<Vec<_>>().try_into()
            }),
        )
    }
}

fn between(from: Key, to: Key, time: f64) -> f64 {
    let (Slope::Finite(leaving), Slope::Finite(arriving)) = (from.out_slope, to.in_slope) else {
        return from.value;
    };
    let span = to.time - from.time;
    let share = (time - from.time) / span;
    let (out_weight, in_weight) = (from.out_weight.unwrap_or(UNWEIGHTED), to.in_weight.unwrap_or(UNWEIGHTED));
    let weighted = from.out_weight.is_some() || to.in_weight.is_some();
    let along = if weighted { solve([0.0, out_weight, 1.0 - in_weight, 1.0], share) } else { share };
    let handles = [from.value + leaving * out_weight * span, to.value - arriving * in_weight * span];
    bezier([from.value, handles[0], handles[1], to.value], along)
}

fn bezier([a, b, c, d]: [f64; 4], t: f64) -> f64 {
    let s = 1.0 - t;
    a * s * s * s + 3.0 * b * s * s * t + 3.0 * c * s * t * t + d * t * t * t
}

/// Where a rising Bézier reaches `target`. Bisection, because Newton stalls on flat handles.
fn solve(points: [f64; 4], target: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..48 {
        let middle = 0.5 * (low + high);
        if bezier(points, middle) < target { low = middle } else { high = middle }
    }
    low
}

/// Unity writes a bare `Infinity`, which is not JSON.
fn quote_infinities(json: &str) -> String {
    let compact: String = json.split_whitespace().collect();
    compact.replace(":Infinity", ":\"inf\"").replace(":-Infinity", ":\"inf\"")
}

#[derive(Deserialize)]
struct UnityClipboard {
    curve: UnityCurve,
}

#[derive(Deserialize)]
struct UnityCurve {
    #[serde(rename = "m_Curve")]
    keys: Vec<UnityKey>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct UnityKey {
    time: f64,
    value: f64,
    #[serde(default)]
    in_slope: Slope,
    #[serde(default)]
    out_slope: Slope,
    /// Bit 0: the in weight counts. Bit 1: the out weight does.
    #[serde(default)]
    weighted_mode: u8,
    #[serde(default)]
    in_weight: f64,
    #[serde(default)]
    out_weight: f64,
}

impl From<UnityKey> for Key {
    fn from(key: UnityKey) -> Self {
        Self {
            time: key.time,
            value: key.value,
            in_slope: key.in_slope,
            out_slope: key.out_slope,
            in_weight: (key.weighted_mode & 1 != 0).then_some(key.in_weight),
            out_weight: (key.weighted_mode & 2 != 0).then_some(key.out_weight),
        }
    }
}
