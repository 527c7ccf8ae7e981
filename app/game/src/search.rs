//! Finding the setting of a value that gives a jump a height, or meets another measure. Every try is a pass.

use std::ops::Range;
use std::str::FromStr;

use timewright_analysis::{Feel, Measure};
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_base::words;
use timewright_sim::take::Timeline;
use timewright_sim::time::{Duration, Flicks};
use timewright_sim::trace::{GameValue, LengthUnit, ValueKind};
use timewright_sim::tuning::{Edit, Key, Name};
use timewright_sim::world::Stamp;

use super::{Plan, Project};

const MOST_CANDIDATES: usize = 12;
const MOST_TRIES: usize = 12;

/// A time is in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    pub measure: Measure,
    pub wanted: f64,
}

impl Goal {
    /// A time with no unit is in frames, as it is shown.
    pub fn typed(measure: Measure, text: &str) -> Result<Self, String> {
        let number =
            |text: &str| text.trim().parse::<f64>().ok().filter(|own| own.is_finite() && *own >= 0.0);
        let wanted = match measure.is_a_time() {
            true => number(text).map_or_else(
                || text.parse::<Duration>().map(|own| own.flicks().seconds()),
                |frames| Ok(frames / 60.0),
            )?,
            false => {
                number(text.trim().trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '/'))
                    .ok_or_else(|| format!("`{text}` is no number of 0 or more"))?
            }
        };
        Ok(Self { measure, wanted })
    }

    fn tolerance(self) -> f64 {
        if self.measure.is_a_time() { 0.51 / 60.0 } else { 0.002 * self.wanted }
    }

    /// Parts of the names that such a value usually has, the likeliest first.
    fn hints(self) -> &'static [&'static str] {
        match self.measure {
            Measure::Height => &["jump", "gravity"],
            Measure::Rise | Measure::Fall => &["gravity", "jump"],
            Measure::Length | Measure::Speed => &["speed"],
            Measure::ToFullSpeed | Measure::Delay => &["accel"],
            Measure::ToStop => &["fric", "decel", "deacc", "brak", "stop", "accel"],
            Measure::CameraLag => &["lag", "smooth", "follow", "catch"],
        }
    }
}

impl FromStr for Goal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_it = |word: &str| {
            Measure::ALL.iter().copied().find(|own| own.word().eq_ignore_ascii_case(word.trim()))
        };
        let parts = text.split_once('=').and_then(|(word, wanted)| Some((is_it(word)?, wanted)));
        let (measure, wanted) = parts.ok_or_else(|| {
            format!("write it as MEASURE=NUMBER, with one of: {}", Measure::WORDS.join(", "))
        })?;
        Self::typed(measure, wanted)
    }
}

/// The nearest that a value came.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub edit: Edit,
    goal: Goal,
    reached: f64,
    unit: LengthUnit,
}

impl std::fmt::Display for Found {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (name, setting) =
            (words::game_value(&self.edit.key.parts()[1]).1, words::value(&self.edit.value));
        let reached = words::measure(self.goal.measure, self.reached, self.unit);
        let is_met = (self.reached - self.goal.wanted).abs() <= 5.0 * self.goal.tolerance();
        let caveat = if is_met { "" } else { " That is as near as it gets." };
        write!(f, "{}: {reached}, with {name} at {setting}.{caveat}", self.goal.measure.title())
    }
}

struct Search<'a> {
    project: &'a Project,
    timeline: &'a Timeline,
    from: Stamp,
    span: Range<Flicks>,
    goal: Goal,
    progress: &'a Progress,
}

impl Project {
    /// For the first such motion in `span`, with the edit made from the moment `from`. `preferred` is tried first, and then
    /// the player's and the camera's values, until one of them changes the measure.
    pub fn find(
        &self,
        timeline: &Timeline,
        (from, span): (Stamp, Range<Flicks>),
        (goal, preferred): (Goal, Option<&Key>),
        progress: &Progress,
    ) -> Result<Found, Failure> {
        let search = Search { project: self, timeline, from, span, goal, progress };
        let noun = goal.measure.title().to_lowercase();
        let (now, unit) = search.measure(&[])?;
        let now = now.ok_or_else(|| Failure::Other(format!("there is no {noun} to measure here")))?;
        let tuning = timeline.as_played(&timeline.values().last()?).into_owned();
        for (name, declared) in search.candidates(preferred) {
            let key = Key::of(&["game", name.as_str()]);
            let start = (tuning.game.get(name).copied().unwrap_or(declared.default), now);
            if let Some((setting, reached)) = search.solve(&key, declared, start)? {
                return Ok(Found { edit: Edit { key, value: setting.into() }, goal, reached, unit });
            }
        }
        Err(Failure::Other(format!("none of the player's or the camera's values changes the {noun}")))
    }
}

impl Search<'_> {
    fn measure(&self, edits: &[Edit]) -> Result<(Option<f64>, LengthUnit), Failure> {
        let passes =
            self.timeline.passes().ok_or_else(|| Failure::other("this take has no inputs to replay"))?;
        let plan = Plan::replay(passes, &self.timeline.values().edited_at(self.from, edits)?);
        let pass = self.project.replay(&plan.ghost(self.span.clone()), self.progress)?;
        let feel = Feel::of_game(pass.capture(), self.timeline.tick_rate(), self.span.clone());
        Ok((feel.measure(self.goal.measure), feel.unit))
    }

    fn candidates(&self, preferred: Option<&Key>) -> Vec<(&Name, &GameValue)> {
        let order = |name: &Name, value: &GameValue| {
            let is_preferred = preferred.is_some_and(|key| *key == Key::of(&["game", name.as_str()]));
            let variable = words::game_value(name.as_str()).1.to_lowercase();
            let hint = self.goal.hints().iter().position(|hint| variable.contains(hint));
            let rank = value.exported.as_ref().map_or(0, |own| own.rank);
            let is_apt = (rank == 1) == (self.goal.measure == Measure::CameraLag);
            let is_a_number = value.exported.as_ref().is_none_or(|own| own.kind != ValueKind::Switch);
            (is_a_number && (is_preferred || rank <= 1 || hint.is_some())).then_some((
                !is_preferred,
                !is_apt,
                rank > 1,
                hint.unwrap_or(usize::MAX),
            ))
        };
        let values = self.timeline.history().capture().into_iter().flat_map(|capture| capture.values());
        let mut all: Vec<_> =
            values.filter_map(|(name, value)| Some((order(name, value)?, (name, value)))).collect();
        all.sort_by_key(|(order, _)| *order);
        all.into_iter().map(|(_, candidate)| candidate).take(MOST_CANDIDATES).collect()
    }

    /// From a setting and what it gives. `None` if the value does not change the measure.
    fn solve(
        &self,
        key: &Key,
        declared: &GameValue,
        start: (f64, f64),
    ) -> Result<Option<(f64, f64)>, Failure> {
        let is_whole = declared.exported.as_ref().is_some_and(|own| own.kind == ValueKind::Whole);
        let (least, most) =
            (declared.min.unwrap_or(f64::MIN).min(start.0), declared.max.unwrap_or(f64::MAX).max(start.0));
        let tidy = |own: f64| {
            if is_whole { own.round() } else { format!("{own:.3e}").parse().unwrap_or(own) }
                .clamp(least, most)
        };
        let nudge = (0.25 * start.0.abs()).max(if is_whole || start.0 == 0.0 { 1.0 } else { 0.0 });
        let miss = |tried: &(f64, f64)| (tried.1 - self.goal.wanted).abs();
        let mut tried = vec![start];
        let mut next =
            Some(tidy(start.0 + nudge)).filter(|&own| own != start.0).unwrap_or(tidy(start.0 - nudge));
        for _ in 0..MOST_TRIES {
            let Some(measured) = self.measure(&[Edit { key: key.clone(), value: next.into() }])?.0 else {
                // The motion is gone, so that was too far.
                next = tidy(next.midpoint(tried[0].0));
                continue;
            };
            if tried.len() == 1 && (measured - start.1).abs() <= 1e-3 * start.1.abs() {
                return Ok(None);
            }
            tried.push((next, measured));
            tried.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
            let best = tried[0];
            next = tidy(next_try(&tried, self.goal.wanted, nudge));
            if miss(&best) <= self.goal.tolerance() || tried.iter().any(|own| own.0 == next) {
                break;
            }
        }
        Ok((tried.len() > 1).then(|| tried[0]))
    }
}

/// Each is a setting and what it gave, the nearest first.
fn next_try(tried: &[(f64, f64)], wanted: f64, nudge: f64) -> f64 {
    let secant = |a: (f64, f64), b: (f64, f64)| (wanted - a.1) * (b.0 - a.0) / (b.1 - a.1);
    let mut in_order = tried.to_vec();
    in_order.sort_by(|a, b| a.0.total_cmp(&b.0));
    if let Some(&[low, high]) = in_order.windows(2).find(|pair| (pair[0].1 < wanted) != (pair[1].1 < wanted))
    {
        // Well inside, or a ceiling that flattens one end would make it creep.
        let width = high.0 - low.0;
        return low.0 + secant(low, high).clamp(0.1 * width, 0.9 * width);
    }
    let best = tried[0];
    let Some(&other) = tried.iter().find(|own| (own.1 - best.1).abs() > 1e-3 * best.1.abs()) else {
        return best.0;
    };
    let (step, reach) = (secant(best, other), if best.0 == 0.0 { nudge } else { best.0.abs() });
    // It keeps its sign, and does not leap out of the level.
    let most = reach * if step * best.0 < 0.0 { 0.8 } else { 2.0 };
    best.0 + step.clamp(-most, most)
}

#[test]
fn a_height_is_found_below_a_ceiling_and_far_above_the_start() {
    for (ceiling, wanted) in [(101.3, 90.0), (f64::MAX, 2000.0)] {
        let jump = |speed: f64| (speed, f64::min(ceiling, speed * speed / 4200.0));
        let mut tried = vec![jump(-725.0), jump(-543.0)];
        for _ in 1..MOST_TRIES {
            tried.push(jump(next_try(&tried, wanted, 181.0)));
            tried.sort_by(|a, b| (a.1 - wanted).abs().total_cmp(&(b.1 - wanted).abs()));
        }
        assert!((tried[0].1 / wanted - 1.0).abs() < 0.002, "{tried:?}");
    }
}
