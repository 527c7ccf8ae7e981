//! A freeze: cells that were moving stand still, and then the same cells move again.
//!
//! Something that merely passes leaves its cells for good. Sparks and a trembling victim keep their own cells busy, and
//! so drop out. A figure that holds a pose is too small a part of all that moves.

use std::ops::Range;

use timewright_sim::take::{Freeze, Sureness};
use timewright_sim::time::Flicks;

use super::movers::{Actions, bulk, quantiles};
use super::restart::{CLEAR, GOING_ON, Restart, restart};
use super::window::{Window, median};

const LONGEST: Flicks = Flicks::from_millis(1500);
/// With no other feedback, a longer stop is a rest.
const LONGEST_ALONE: Flicks = Flicks::from_millis(420);
/// As a share of its speed before: a cell that crawls.
const CRAWL: f32 = 0.4;
/// The least that must stand, in cells, and as a share of all that moved.
const FEWEST_CELLS: f32 = 1.5;
const LEAST_SHARE: f32 = 0.12;

pub(super) struct Found {
    pub contact: usize,
    pub freeze: Freeze,
    /// The action's speed on each frame after the contact, as a share of what it goes on at.
    pub speeds: Vec<f32>,
    /// More for more cells, a longer stand and a clearer start.
    pub evidence: f32,
    /// Nearly all that moved stood for several frames, and then went on.
    pub is_witnessed: bool,
    /// It needs no other feedback to be a hit.
    pub stands_alone: bool,
}

/// The action's speed on each frame after a contact, and what that is taken from.
struct Witnesses {
    speeds: Vec<Option<f32>>,
    /// How many cells stood, and their share of those that moved.
    cells: f32,
    share: f32,
}

/// Those that moved before the contact, and stand on the frame `first`.
fn same_cells(window: &Window, shot: Range<usize>, first: usize, is_jolted: bool) -> Option<Witnesses> {
    let actions = Actions::from(window, shot.clone(), is_jolted);
    let mut movers = actions.movers(window.new_before(shot.start, window.cadence(shot.start).times(3.5)))?;
    let moved: f32 = movers.iter().map(|own| own.weight).sum();
    movers.retain(|own| actions.speed(own, first) < CRAWL);
    let cells: f32 = movers.iter().map(|own| own.weight).sum();
    let speed = |index: usize| {
        let speeds = movers.iter().map(|own| (actions.speed(own, index).min(1.0), own.weight));
        window.is_new(index).then(|| 0.5 * quantiles([0.4, 0.7], speeds).iter().sum::<f32>())
    };
    let is_enough = cells >= FEWEST_CELLS.max(LEAST_SHARE * moved);
    is_enough.then(|| Witnesses { speeds: shot.skip(1).map(speed).collect(), cells, share: cells / moved })
}

/// A blade that has crossed the picture in one frame goes on in other cells, so there all the action counts.
fn whole_picture(window: &Window, shot: Range<usize>) -> Witnesses {
    /// It is believed less than the same cells are.
    const SHARE: f32 = 0.7;
    let all = |index: usize| {
        let action = &window.frames[index].step.own_action;
        (bulk(action) * action.iter().sum::<f32>()).sqrt()
    };
    let soon = shot.clone().skip(1).take_while(|&index| window.span(shot.start, index) < LONGEST.times(0.5));
    let before = median(window.new_before(shot.start, window.cadence(shot.start).times(3.5)).map(all));
    let full = quantiles([0.9], soon.map(|index| (all(index), 1.0)))[0].max(before).max(1e-3);
    let speeds =
        shot.skip(1).map(|index| window.is_new(index).then(|| (all(index) / full).min(1.0))).collect();
    Witnesses { speeds, cells: 0.0, share: SHARE }
}

/// With no feedback and no mark, only an abrupt stop is looked at. Otherwise the camera `is_jolted`, and moves things at other depths too, and that is no action.
pub(super) fn after(window: &Window, contact: usize, is_jolted: bool) -> Option<Found> {
    let mut shot = window.shot_from(contact, LONGEST + Flicks::from_millis(250));
    let is_another =
        |&index: &usize| window.frames[index].is_burst && window.span(contact, index) > super::SHORTEST_GAP;
    shot.end = shot.clone().find(is_another).unwrap_or(shot.end);
    let cadence = window.cadence(contact);
    if !window.is_new(contact) || shot.len() < 3 {
        return None;
    }
    let first = (contact + 1..shot.end)
        .find(|&index| window.is_new(index) || window.span(contact, index) > cadence.times(1.5))?;
    let bulk_at = |index: usize| bulk(&window.frames[index].step.action);
    let lately = median(window.new_before(contact + 1, cadence.times(7.5)).map(bulk_at)).max(1e-3);
    // What comes to rest by itself slows down first.
    if !is_jolted && (bulk_at(contact) < 0.4 * lately || bulk_at(first) > 0.4 * lately) {
        return None;
    }
    let time_of = |nth: usize| window.span(contact, contact + 1 + nth);
    let latest = (0..shot.len() - 1).take_while(|&nth| time_of(nth) <= LONGEST).count();
    let restarted = |own: Witnesses| Some((restart(&own.speeds, first - contact..latest)?, own));
    let by_cells = same_cells(window, shot.clone(), first, is_jolted).and_then(restarted);
    let is_witnessed = by_cells.as_ref().is_some_and(|(restart, own)| {
        own.cells > 3.0 && own.share > 0.9 && restart.score > 0.2 && restart.frame > GOING_ON
    });
    let in_all = (is_jolted && !is_witnessed).then(|| whole_picture(window, shot)).and_then(restarted);
    let worth = |(restart, own): &(Restart, Witnesses)| restart.score * own.share;
    let (Restart { frame: end, crawl, full, score }, Witnesses { speeds, cells, share }) =
        [by_cells, in_all].into_iter().flatten().max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
    let length = time_of(end) - cadence;
    let rest = median((contact + 1..=contact + end).map(bulk_at)) / lately;
    // After frames that a capture repeated, the action has jumped ahead. One that repeats some repeats others.
    let has_jumped = bulk_at(contact + 1 + end) > 1.15 * lately;
    let is_skip = speeds[..end].iter().all(Option::is_none)
        && length < cadence.times(4.5)
        && (has_jumped || window.stutters(contact));
    if length < cadence.times(0.5) || is_skip {
        return None;
    }
    let known: Vec<_> = speeds.iter().map(|speed| speed.unwrap_or(crawl)).collect();
    let top = known[end..].iter().take(3 * GOING_ON).copied().fold(full, f32::max);
    let is_rising = |&nth: &usize| (crawl + 0.02..known[nth + 1]).contains(&known[nth]);
    let eases_from = (0..end).rev().take_while(is_rising).last().unwrap_or(end);
    let eases_to = (end..known.len() - 1)
        .take_while(|nth| known[*nth] < 0.85 * top && is_rising(nth))
        .last()
        .map_or(end, |nth| nth + 1);
    let is_eased = eases_from < end && eases_to >= eases_from + 3;
    let is_plain = share > 0.5 && crawl < 0.3 * full;
    let sureness = match score {
        CLEAR.. if is_plain && cells > 3.0 => Sureness::Sure,
        0.2.. if share > 0.25 => Sureness::Likely,
        _ => Sureness::Unsure,
    };
    let ease_out = if is_eased { time_of(eases_to) - time_of(eases_from) } else { Flicks::ZERO };
    let is_long = length > cadence.times(2.5).max(longest_hold(window, contact).times(1.3));
    Some(Found {
        contact,
        freeze: Freeze { length, ease_out, sureness },
        speeds: (0..if is_eased { eases_to } else { end }).map(|nth| (known[nth] / top).min(1.0)).collect(),
        evidence: score * share,
        is_witnessed,
        stands_alone: sureness == Sureness::Sure
            && rest < 0.4
            && full > 0.3
            && is_long
            && length < LONGEST_ALONE,
    })
}

/// The longest that everything stood still in the time before, as it does between the drawings of a limited animation.
fn longest_hold(window: &Window, contact: usize) -> Flicks {
    let bulk_of = |index: usize| bulk(&window.frames[index].step.action);
    let least = 0.3
        * bulk_of(contact).min(window.new_before(contact, super::BEHIND).map(bulk_of).fold(0.0, f32::max));
    let moving: Vec<_> = [contact]
        .into_iter()
        .chain(window.new_before(contact, super::BEHIND))
        .filter(|&index| bulk_of(index) >= least)
        .collect();
    let mut holds: Vec<_> = moving.windows(2).map(|pair| window.span(pair[1], pair[0])).collect();
    holds.sort();
    holds.get(holds.len() * 3 / 4).copied().unwrap_or_default()
}
