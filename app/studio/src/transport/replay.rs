//! Checking a replay as it runs.

use timewright_base::failure::Failure;
use timewright_base::words;
use timewright_playback::replay_warning;
use timewright_sim::time::Tick;
use timewright_sim::world::EventKind;

use crate::{Cached, Revision, Studio};

/// What has been found out about the replay.
#[derive(Default)]
pub(crate) struct Checks {
    pub(super) misfit: Cached<(Revision, Tick), Option<(Tick, EventKind)>>,
    /// How many events have been looked through for limits, and the last warning that was given.
    pub(crate) events_seen: usize,
    warning: Option<String>,
}

pub(crate) fn check(studio: &mut Studio) {
    let timeline = studio.session.document.timeline();
    studio
        .session
        .checks
        .misfit
        .refresh((studio.session.document.revision(), studio.history().end()), || timeline.misfit());
    if !timeline.is_caught_up() {
        studio.session.checks.warning = None;
        return;
    }
    let events = timeline.history().events();
    let unseen =
        &events[std::mem::replace(&mut studio.session.checks.events_seen, events.len()).min(events.len())..];
    if studio.checks.warning.is_none() {
        studio.session.checks.warning = words::limit_met(unseen).or_else(|| replay_warning(timeline));
        if let Some(warning) = studio.checks.warning.clone() {
            studio.complain(&Failure::Other(warning));
        }
    }
}
