//! One try at a QTE.

use serde::{Deserialize, Serialize};

use crate::tuning::Name;
use crate::world::{Event, EventKind};

/// How somebody really did, to set beside the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub name: Name,
    pub passed: bool,
    /// Seconds to the first press that counted.
    pub reaction: Option<f64>,
    /// Presses a second from then on.
    pub rate: Option<f64>,
}

impl Attempt {
    pub fn is_possible(&self) -> bool {
        [self.reaction, self.rate].into_iter().flatten().all(|figure| (0.0..1e6).contains(&figure))
    }

    /// The one that the events end with.
    pub fn last_of(events: &[Event]) -> Option<Self> {
        let since = &events[events.iter().rposition(|event| event.kind == EventKind::QteStart)?..];
        let presses = since.iter().filter(|event| event.kind == EventKind::QtePress);
        let times: Vec<_> = presses.map(|press| (press.unpaused - since[0].unpaused).seconds()).collect();
        let span =
            times.last().zip(times.first()).map(|(last, first)| last - first).filter(|&span| span > 0.0);
        Some(Self {
            name: since[0].name.clone()?,
            passed: since.iter().any(|event| event.kind == EventKind::QteSuccess),
            reaction: times.first().copied(),
            rate: span.map(|span| (times.len() - 1) as f64 / span),
        })
    }
}
