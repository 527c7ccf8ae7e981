//! Counts one level's transitions as the TRACE guidelines of 2024 do (doi:10.1145/3694790).

use std::collections::VecDeque;

use timewright_sim::time::Flicks;

use super::SAMPLE;

/// More than this in a second are a risk to photosensitive players. A flash is two opposing transitions.
pub(crate) const MOST_FLASHES: usize = 3;
const MOST_TRANSITIONS: usize = 2 * MOST_FLASHES;
/// A transition is a change of at least this much, within that long.
const LEAST_CHANGE: f64 = 0.1;
const SLOWEST_CHANGE: Flicks = Flicks::from_millis(66);
/// A second, less the error of sampling, so that exactly three flashes a second pass.
const WINDOW: Flicks = SAMPLE.fraction(238, 1);

/// One transition too many for a second.
pub(crate) struct Burst {
    /// In real time.
    pub start: Flicks,
    /// The firing behind each transition.
    pub causes: Vec<usize>,
}

/// The level is 0 until its first sample.
#[derive(Default)]
pub(super) struct TransitionCounter {
    /// Those since the last transition that a new one could start from.
    samples: VecDeque<(Flicks, f64)>,
    /// The sign of the last transition, or 0 before the first.
    last_way: f64,
    /// The latest, each with its cause.
    transitions: VecDeque<(Flicks, usize)>,
}

impl TransitionCounter {
    /// Whether it holds a transition that could still be part of a burst.
    pub(super) fn is_counting(&self, real: Flicks) -> bool {
        self.transitions.back().is_some_and(|&(at, _)| real - at < WINDOW)
    }

    /// `cause` is the firing that a change would be due to.
    pub(super) fn sample(&mut self, real: Flicks, level: f64, cause: usize) -> Option<Burst> {
        if self.samples.is_empty() {
            self.samples.push_back((real, 0.0));
        }
        while self.samples.len() > 1 && real - self.samples[0].0 > SLOWEST_CHANGE {
            self.samples.pop_front();
        }
        let mut changes = self.samples.iter().map(|&(_, earlier)| level - earlier);
        let turn = changes.find(|change| change.abs() >= LEAST_CHANGE && change.signum() != self.last_way);
        if turn.is_some() {
            self.samples.clear();
        }
        self.samples.push_back((real, level));
        self.last_way = turn?.signum();
        self.transitions.retain(|&(at, _)| real - at < WINDOW);
        self.transitions.push_back((real, cause));
        if self.transitions.len() <= MOST_TRANSITIONS {
            return None;
        }
        let causes = self.transitions.iter().map(|&(_, cause)| cause).collect();
        self.transitions.pop_front().map(|(start, _)| Burst { start, causes })
    }
}
