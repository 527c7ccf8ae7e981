//! Keyframed curves, evaluated as Unity evaluates an `AnimationCurve`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

const UNITY_PREFIX: &str = "UnityEditor.AnimationCurveWrapperJSON:";
const LARGEST: f64 = 1e9;

/// Keys in time order. An ease's 0 to 1 is stretched over 0 to the last key's time, as in DOTween.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<CurveKey>")]
pub struct Curve(Arc<[CurveKey]>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CurveKey {
    pub time: f64,
    pub value: f64,
    /// An infinite slope makes a step.
    #[serde(default, with = "slope")]
    pub in_slope: f64,
    #[serde(default, with = "slope")]
    pub out_slope: f64,
    /// A handle's length, as a share of its segment. Without one the segment is Hermite.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_weight: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out_weight: Option<f64>,
}

impl CurveKey {
    /// The handle length at which a Bézier segment is the Hermite one.
    pub const UNWEIGHTED: f64 = 1.0 / 3.0;

    pub fn smooth(time: f64, value: f64, slope: f64) -> Self {
        Self { time, value, in_slope: slope, out_slope: slope, in_weight: None, out_weight: None }
    }
}

/// The tree of values has no infinity, so a step's slope is stored as text.
mod slope {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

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

    pub fn serialize<S: Serializer>(slope: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        if slope.is_finite() { Slope::Finite(*slope) } else { Slope::Step(Infinite::Infinite) }
            .serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        Ok(match Slope::deserialize(deserializer)? {
            Slope::Finite(slope) if slope.is_finite() => slope,
            _ => f64::INFINITY,
        })
    }
}

impl TryFrom<Vec<CurveKey>> for Curve {
    type Error = String;

    fn try_from(keys: Vec<CurveKey>) -> Result<Self, String> {
        let too_steep = |slope: f64| slope.is_finite() && slope.abs() > LARGEST;
        let too_large = |key: &CurveKey| {
            ![key.time, key.value].iter().all(|number| number.abs() <= LARGEST)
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
    pub fn keys(&self) -> &[CurveKey] {
        &self.0
    }

    /// Hermite keys from 0 to 1 that follow `shape` to within `tolerance`, as far as 200 of them can.
    pub fn following(shape: impl Fn(f64) -> f64, tolerance: f64) -> Self {
        const PROBES: u32 = 64;
        const NEAR: f64 = 1e-6;
        let key = |time: f64| {
            // Measured a little way off, since some eases jump at their very ends.
            let slope = |from: f64| ((shape(from + NEAR) - shape(from)) / NEAR).clamp(-1e3, 1e3);
            let [in_slope, out_slope] = [time - 2.0 * NEAR, time + NEAR]
                .map(|from| (slope(from.clamp(NEAR, 1.0 - 2.0 * NEAR)) * 1e4).round() / 1e4);
            CurveKey { out_slope, ..CurveKey::smooth(time, (shape(time) * 1e6).round() / 1e6, in_slope) }
        };
        let mut keys = vec![key(0.0), key(1.0)];
        let mut index = 0;
        while index + 1 < keys.len() && keys.len() < 200 {
            let (from, to) = (keys[index], keys[index + 1]);
            let times = (1..PROBES)
                .map(|probe| from.time + (to.time - from.time) * f64::from(probe) / f64::from(PROBES));
            let errors = times.map(|time| ((between(from, to, time) - shape(time)).abs(), time));
            match errors.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((error, time)) if error > tolerance && to.time - from.time > 1e-4 => {
                    keys.insert(index + 1, key((time * 1e6).round() / 1e6))
                }
                _ => index += 1,
            }
        }
        Self(keys.into())
    }

    /// The text that Unity pastes into a curve field.
    pub fn to_unity(&self) -> String {
        let number = |number: f64| if number.is_finite() { format!("{number:?}") } else { "Infinity".into() };
        let keys = self.0.iter().map(|key| {
            let mode = u8::from(key.in_weight.is_some()) + 2 * u8::from(key.out_weight.is_some());
            let [time, value, in_slope, out_slope] =
                [key.time, key.value, key.in_slope, key.out_slope].map(number);
            let [in_weight, out_weight] =
                [key.in_weight, key.out_weight].map(|weight| number(weight.unwrap_or(CurveKey::UNWEIGHTED)));
            format!(
                r#"{{"serializedVersion":"3","time":{time},"value":{value},"inSlope":{in_slope},"outSlope":{out_slope},"tangentMode":0,"weightedMode":{mode},"inWeight":{in_weight},"outWeight":{out_weight}}}"#
            )
        });
        let keys = keys.collect::<Vec<_>>().join(",");
        format!(
            r#"{UNITY_PREFIX}{{"curve":{{"serializedVersion":"2","m_Curve":[{keys}],"m_PreInfinity":2,"m_PostInfinity":2,"m_RotationOrder":4}}}}"#
        )
    }

    pub fn at(&self, u: f64) -> f64 {
        let last = self.0[self.0.len() - 1];
        let time = u * last.time;
        match self.0.partition_point(|key| key.time <= time) {
            0 => self.0[0].value,
            next if next == self.0.len() => last.value,
            next => between(self.0[next - 1], self.0[next], time),
        }
    }

    /// Reads the text that Unity copies for a curve. `None` if `text` is something else.
    pub fn from_unity(text: &str) -> Option<Result<Self, String>> {
        let json = quote_infinities(text.trim().strip_prefix(UNITY_PREFIX)?);
        let copied = serde_json::from_str::<UnityClipboard>(&json);
        Some(copied.map_err(|error| format!("the Unity curve cannot be read: {error}")).and_then(|copied| {
            copied.curve.keys.into_iter().map(CurveKey::from).collect::<Vec<_>>().try_into()
        }))
    }
}

fn between(from: CurveKey, to: CurveKey, time: f64) -> f64 {
    let leaving = from.out_slope;
    let arriving = to.in_slope;
    if leaving.is_infinite() || arriving.is_infinite() {
        return from.value;
    }
    let span = to.time - from.time;
    let share = (time - from.time) / span;
    let out_weight = from.out_weight.unwrap_or(CurveKey::UNWEIGHTED);
    let in_weight = to.in_weight.unwrap_or(CurveKey::UNWEIGHTED);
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
    #[serde(default, with = "slope")]
    in_slope: f64,
    #[serde(default, with = "slope")]
    out_slope: f64,
    /// Bit 0: the in weight counts. Bit 1: the out weight does.
    #[serde(default)]
    weighted_mode: u8,
    #[serde(default)]
    in_weight: f64,
    #[serde(default)]
    out_weight: f64,
}

impl From<UnityKey> for CurveKey {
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
