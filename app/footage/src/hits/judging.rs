//! Whether a frame is a hit, and which frame near it is the contact.

use std::ops::Range;

use timewright_sim::take::{Hit, Sureness};
use timewright_sim::time::Flicks;

use super::freeze::{self, Found};
use super::window::Window;
use super::{SNAP, feedback, onset};

/// Feedback this near to a contact is part of that hit.
const SAME_HIT: Flicks = Flicks::from_millis(70);
/// In heights of the picture. With no freeze to bear it out, a slighter jolt is a camera that follows unevenly.
const LEAST_LONE_SHAKE: f32 = 0.007;

pub(super) fn hit_at(window: &Window, index: usize, is_marked: bool) -> Option<Hit> {
    let is_near = |&later: &usize| later < index + 2 || window.span(index, later) <= SAME_HIT;
    let near = index..index + (index..window.frames.len()).take_while(is_near).count();
    let first_feedback = near.clone().find(|&later| onset::begins(window, later));
    // It is judged from the frame before its feedback, with the frames after that in view.
    if !is_marked && first_feedback.is_some_and(|first| first > index + 1) {
        return None;
    }
    let has_cause = is_marked || first_feedback.is_some();
    let freeze_after =
        |contact| freeze::after(window, contact, has_cause).filter(|own| has_cause || own.stands_alone);
    let own = freeze_after(index);
    if !is_marked && first_feedback != Some(index) && own.is_none() {
        return None;
    }
    let others = near.skip(1).filter(|&later| !is_marked || window.span(index, later) <= SNAP);
    let freeze =
        likeliest(window, own.into_iter().chain(others.filter_map(freeze_after)).collect(), first_feedback);
    let contact = freeze.as_ref().map(|own| own.contact).or(first_feedback).unwrap_or(index);
    let hit =
        feedback::measure(window, contact, first_feedback.unwrap_or(contact).min(contact), freeze.as_ref());
    let has_stood = hit.freeze.length > hit.frame.times(1.5) && hit.freeze.sureness > Sureness::Unsure;
    let is_certain = has_stood && hit.freeze.sureness == Sureness::Sure;
    let is_hit = is_felt(&hit, has_stood)
        || (has_stood && window.frames[contact].is_burst)
        || freeze.is_some_and(|own| own.stands_alone);
    (is_marked || (is_hit && (is_certain || !is_outdone(window, index..contact + 3, &hit)))).then_some(hit)
}

/// Of the freezes after frames that could be the contact.
fn likeliest(window: &Window, mut all: Vec<Found>, first_feedback: Option<usize>) -> Option<Found> {
    let end = |found: &Found| window.frames[found.contact].time + found.freeze.length;
    // Once cells that stood for a while have gone on, a longer freeze is some other lull.
    let soonest = all.iter().filter(|found| found.is_witnessed).map(end).min();
    all.retain(|found| soonest.is_none_or(|soonest| end(found) - soonest < SAME_HIT));
    // The blow itself does not end a freeze.
    all.retain(|found| {
        first_feedback.is_none_or(|first| {
            found.contact >= first || window.span(found.contact, first).times(2.5) < found.freeze.length
        })
    });
    // A game may draw its bodies a frame behind its feedback, but a burst shows the blow itself.
    let penalty = if first_feedback.is_some_and(|first| window.frames[first].is_burst) { 1.5 } else { 0.35 };
    let worth = |found: &Found| {
        found.evidence
            / (1.0 + penalty * first_feedback.map_or(0, |first| first.abs_diff(found.contact).pow(2)) as f32)
    };
    let best = (0..all.len()).max_by(|&a, &b| worth(&all[a]).total_cmp(&worth(&all[b])))?;
    let agrees = |found: &Found| {
        let apart = (end(found) - end(&all[best])).over(window.cadence(found.contact)).abs();
        Some(found.contact) == first_feedback
            && apart < 0.5
            && found.freeze.sureness >= all[best].freeze.sureness.min(Sureness::Likely)
    };
    let chosen = all.iter().position(agrees).unwrap_or(best);
    Some(all.swap_remove(chosen))
}

/// A zoom that stays is a walk, unless a freeze bears it out.
fn is_felt(hit: &Hit, has_stood: bool) -> bool {
    [(hit.shake, LEAST_LONE_SHAKE), (hit.zoom, 0.0), (hit.flash, 0.0)].iter().any(|(own, least)| {
        let has_fallen = own.sureness > Sureness::Unsure;
        if has_stood {
            own.peak > 0.0 && (has_fallen || hit.freeze.sureness == Sureness::Sure)
        } else {
            own.peak > *least && has_fallen
        }
    })
}

/// A tremor must not take the credit for a blow that follows it. `own` are the frames round its contact.
fn is_outdone(window: &Window, own: Range<usize>, hit: &Hit) -> bool {
    let strongest =
        |frames: Range<usize>| frames.map(|index| onset::strength(window, index)).fold(0.0, f32::max);
    let end = window.shot_from(own.start, hit.freeze.length.max(Flicks::from_millis(250))).end;
    strongest(own.end..end) > 1.5 * strongest(own.start..own.end.min(window.frames.len()))
}
