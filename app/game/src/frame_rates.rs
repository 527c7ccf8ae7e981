//! Whether a game is the same at every frame rate.
//!
//! Inputs are given, and places are read, on the same physics ticks at each rate. A node that moves with the frames is
//! up to a frame early or late at those ticks, so a place counts as the same if the other pass was there within that time.

use std::collections::BTreeSet;
use std::fmt;

use glam::Vec3;
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_base::words;
use timewright_sim::time::Flicks;
use timewright_sim::trace::{LengthUnit, NodePath, Paths};
use timewright_sim::tuning::Name;

use super::parting::place_at;
use super::plan::FINE_SURVEY;
use super::{Plan, Project};

pub const USUAL_RATES: [u32; 3] = [30, 60, 144];
/// A gap counts from this many of the smallest distance that shows.
const TOLERANCE: f32 = 3.0;

/// How a node differs most from itself, between any two rates.
#[derive(Clone, Debug, PartialEq)]
pub struct RateGap {
    pub node: Name,
    rates: [u32; 2],
    /// Where it first counts.
    pub from: Flicks,
    difference: Difference,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Difference {
    Place {
        distance: f32,
        unit: LengthUnit,
        real: Flicks,
    },
    /// When it appears at each rate, if it does.
    Arrival([Option<Flicks>; 2]),
}

impl RateGap {
    fn size(&self) -> f32 {
        if let Difference::Place { distance, .. } = self.difference { distance } else { f32::MAX }
    }
}

impl fmt::Display for RateGap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { node, rates: [slow, quick], .. } = self;
        match self.difference {
            Difference::Place { distance, unit, real } => {
                let (distance, from, real) =
                    (words::length(distance.into(), unit), self.from.seconds(), real.seconds());
                write!(
                    f,
                    "{node} differs between {slow} and {quick} fps from {from:.2} s on, by up to {distance} at {real:.2} s."
                )
            }
            Difference::Arrival(times) => {
                let [first, second] = times.map(|time| {
                    time.map_or("never appears".into(), |time| {
                        format!("appears after {:.2} s", time.seconds())
                    })
                });
                write!(f, "{node} {first} at {slow} fps, and {second} at {quick} fps.")
            }
        }
    }
}

impl Project {
    /// Replays the plan at each rate. The node that parts first comes first, since the others may only follow it.
    pub fn compare_rates(
        &self,
        plan: &Plan,
        rates: &[u32],
        progress: &Progress,
    ) -> Result<Vec<RateGap>, Failure> {
        let mut rates = rates.to_vec();
        rates.sort_unstable();
        let mut passes = Vec::new();
        for (&rate, done) in rates.iter().zip(0..) {
            progress.reach(done, rates.len() as u32)?;
            passes.push((rate, self.replay(&plan.clone().at_rate(rate), progress)?));
        }
        let mut gaps = Vec::<RateGap>::new();
        for (nth, (slow, pass)) in passes.iter().enumerate() {
            let slack = Flicks::from_seconds(1.0 / f64::from(*slow)) + FINE_SURVEY;
            for (quick, other) in &passes[nth + 1..] {
                let end = pass.length().min(other.length()) - slack - FINE_SURVEY;
                let both = [pass, other].map(|own| own.capture().paths());
                for node in BTreeSet::from_iter(both.iter().flat_map(|paths| paths.nodes.keys())) {
                    let found = arrival(both, node, slack, end).or_else(|| {
                        gap([both[0].nodes.get(node)?, both[1].nodes.get(node)?], slack, end, both[0].unit)
                    });
                    let (node, rates) = (node.clone(), [*slow, *quick]);
                    gaps.extend(found.map(|(from, difference)| RateGap { node, rates, from, difference }));
                }
            }
        }
        gaps.sort_by(|a, b| a.node.cmp(&b.node).then(b.size().total_cmp(&a.size())));
        gaps.dedup_by(|later, first| later.node == first.node);
        gaps.sort_by_key(|gap| gap.from);
        Ok(gaps)
    }
}

fn arrival(both: [&Paths; 2], node: &Name, slack: Flicks, end: Flicks) -> Option<(Flicks, Difference)> {
    let times = both.map(|paths| Some(paths.nodes.get(node)?.first()?.0));
    let first = times.into_iter().flatten().min().filter(|&first| first + slack <= end)?;
    // Of several alike, one more may be there only because another was freed a frame later.
    let is_one_more = node.as_str().rsplit_once(' ').is_some_and(|(kind, nth)| {
        let before = |nth: u32| if nth > 2 { format!("{kind} {}", nth - 1) } else { kind.into() };
        let is_in_both = |name: String| both.iter().all(|paths| paths.nodes.contains_key(name.as_str()));
        nth.parse().map(before).is_ok_and(is_in_both)
    });
    let is_late = times.iter().any(|time| time.is_none_or(|time| time - first > slack + slack));
    (is_late && !is_one_more).then_some((first, Difference::Arrival(times)))
}

/// With when it first counts.
fn gap(paths: [&NodePath; 2], slack: Flicks, end: Flicks, unit: LengthUnit) -> Option<(Flicks, Difference)> {
    let least = TOLERANCE * unit.smallest();
    let mut gaps = Vec::new();
    for [own, other] in [paths, [paths[1], paths[0]]] {
        for &(time, place) in own.iter().filter(|(time, _)| *time <= end) {
            let (Some(there), Some(before)) = (place_at(other, time), place_at(other, time - slack)) else {
                continue;
            };
            let later = other[other.partition_point(|step| step.0 <= time - slack)..].iter();
            let near = later.take_while(|step| step.0 <= time + slack).map(|step| step.1);
            let way: Vec<_> = [before, before].into_iter().chain(near).map(Vec3::from).collect();
            // One that is freed ends where it was last seen, which is a frame's way short at most.
            let is_at_its_end = other.last().is_some_and(|last| last.0 < time && time <= last.0 + slack);
            if !is_at_its_end && way.windows(2).all(|leg| distance_to(leg, place.into()) > least) {
                gaps.push((time, Vec3::from(place).distance(there.into())));
            }
        }
    }
    let &(real, distance) = gaps.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some((gaps.iter().map(|gap| gap.0).min()?, Difference::Place { distance, unit, real }))
}

fn distance_to(leg: &[Vec3], point: Vec3) -> f32 {
    let way = leg[1] - leg[0];
    let share = (point - leg[0]).dot(way) / way.length_squared().max(f32::MIN_POSITIVE);
    point.distance(leg[0] + way * share.clamp(0.0, 1.0))
}
