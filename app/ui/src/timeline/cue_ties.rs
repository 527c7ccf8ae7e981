//! Tying a cue to an event, or untying it, so that it stays where it is.

use serde_json::json;
use timewright_base::words;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Cue, Family, Value};
use timewright_sim::world::{Event, EventKind};

const MOST_OFFERS: usize = 10;
/// How many events before the cue are looked through.
const LOOK_BACK: usize = 200;

/// The events that a cue at `time` could follow, likeliest first.
pub fn offers<'a>(cue: &Cue, time: Flicks, events: &'a [Event]) -> Vec<&'a Event> {
    let mut offered: Vec<&Event> = Vec::new();
    for event in events[..events.partition_point(|event| event.real < time)].iter().rev().take(LOOK_BACK) {
        let is_new = offered.iter().all(|other| (other.kind, &other.name) != (event.kind, &event.name));
        // Following its own effect, it would run for ever.
        let is_its_own = event.name.is_some() && [&cue.effect, &cue.qte].contains(&&event.name);
        if is_new && !is_its_own && !matches!(event.kind, EventKind::Limit | EventKind::Ignored) {
            offered.push(event);
        }
    }
    // A fight's many small events would crowd out the ones that a scene is built on.
    offered.sort_by_key(|event| {
        matches!(event.kind.names_a(), Some(Family::Attack | Family::Effect | Family::Zombie))
    });
    offered.truncate(MOST_OFFERS);
    offered
}

/// The change that makes a cue at `time` follow an event, or follow none.
pub fn tied(cue: &Cue, time: Flicks, to: Option<&Event>) -> Value {
    let after = to.map(|event| json!({ "kind": event.kind, "name": event.name }));
    let delay = time - to.map_or(Flicks::ZERO, |event| event.real);
    let when = cue.when.as_ref().filter(|_| to.is_some());
    json!({ "after": after, "when": when, "at": words::snapped(delay, Some(cue.at)) })
}

/// The change for the inspector's switch, which has no list to choose from.
pub fn toggled(cue: &Cue, events: &[Event]) -> Value {
    let at = cue.at.flicks();
    match &cue.after {
        Some(after) => {
            let first = events.iter().find(|event| after.matches(event));
            tied(cue, at + first.map_or(Flicks::ZERO, |event| event.real), None)
        }
        None => match offers(cue, at, events).first() {
            Some(event) => tied(cue, at, Some(event)),
            // Nothing comes before it, so it has no place to keep.
            None => json!({ "after": { "kind": EventKind::QteSuccess }, "at": 0 }),
        },
    }
}
