//! What a stretch of a take came to, in the numbers that feel is argued with.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;
use timewright_sim::take::History;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::trace::{Assist, Help};
use timewright_sim::tuning::Name;
use timewright_sim::world::{Event, EventKind, Phase};

use super::Feel;
use super::score::{Outcome, Score};

/// At this scale or below, time reads as frozen and not as slow.
pub(super) const FROZEN: f32 = 0.1;

/// Times are real seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Outcomes {
    pub length: f64,
    pub hits: usize,
    pub kills: usize,
    pub damage_dealt: f64,
    pub damage_taken: f64,
    pub qte_successes: usize,
    pub qte_failures: usize,
    /// The share of the time in which the world's clock or the player's ran below 1; freezes count too.
    pub share_slowed: f64,
    pub share_frozen: f64,
    pub longest_freeze: f64,
    /// Empty for a linked game, which reports neither presses nor phases.
    pub attacks: BTreeMap<Name, AttackTimes>,
    pub following: FollowingCost,
    /// What a linked game says nothing of in the whole take. Its 0 here is no measurement.
    pub unreported: Vec<Outcome>,
    /// `None` where a game has not played these values.
    pub feel: Option<Feel>,
    /// The counts are those of a game that ran under other values.
    #[serde(skip)]
    pub is_borrowed: bool,
}

/// What it took to keep a replay to its recording.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct FollowingCost {
    pub swings_helped: usize,
    /// In seconds of the player's clock.
    pub waited: f64,
    /// In tiles.
    pub closed_in: f64,
    pub swings_lost: usize,
    pub blows_held_back: usize,
    /// Those that asked for more than was recorded, and the presses that were added to them.
    pub qtes_helped: usize,
    pub presses_added: u32,
}

impl FollowingCost {
    fn of<'a>(assists: impl Iterator<Item = &'a Assist>) -> Self {
        let mut cost = Self::default();
        for assist in assists {
            match assist.help {
                Help::Followed { waited, closed_in, .. } => {
                    cost.swings_helped += 1;
                    cost.waited += waited.seconds();
                    cost.closed_in += closed_in;
                }
                Help::Missed(_) => cost.swings_lost += 1,
                Help::HeldBack => cost.blows_held_back += 1,
                Help::Continued { presses, .. } => {
                    cost.qtes_helped += 1;
                    cost.presses_added += presses;
                }
            }
        }
        cost
    }
}

/// Means over the swings that hit, in real seconds from the press.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct AttackTimes {
    pub swings: u32,
    pub press_to_hit: f64,
    /// Until the player is free, or has cut in with something else.
    pub press_to_control: f64,
}

/// The unbroken stretches in which the world's clock or the player's is at most `ceiling`.
pub(super) fn stretches_below(history: &History, ticks: &Range<Tick>, ceiling: f32) -> Vec<Range<Flicks>> {
    let curves = [history.world_scale(), history.player_scale()];
    let rate = history.tick_rate();
    let mut stretches = Vec::<Range<Flicks>>::new();
    let mut tick = ticks.start;
    while tick < ticks.end {
        let next = curves.iter().filter_map(|curve| curve.run_around(tick).1).fold(ticks.end, Tick::min);
        if curves.iter().any(|curve| curve.at(tick) <= ceiling) {
            match stretches.last_mut() {
                Some(last) if last.end == rate.time_of(tick) => last.end = rate.time_of(next),
                _ => stretches.push(rate.time_of(tick)..rate.time_of(next)),
            }
        }
        tick = next;
    }
    stretches
}

/// Unlike `sum`, it gives 0 and not −0 for nothing.
pub(super) fn total(amounts: impl Iterator<Item = f64>) -> f64 {
    amounts.fold(0.0, |sum, amount| sum + amount)
}

impl Outcomes {
    pub fn of(history: &History, ticks: Range<Tick>) -> Self {
        let from = history.tick_rate().time_of(ticks.start);
        let to = history.tick_rate().time_of(ticks.end.max(ticks.start));
        let all = history.events();
        let events = &all
            [all.partition_point(|event| event.real < from)..all.partition_point(|event| event.real <= to)];
        let is_linked = history.capture().is_some();
        let score = if is_linked { Score::of_linked_game(events) } else { Score::of_arena(events) };
        let lengths = |ceiling| {
            let stretches = stretches_below(history, &ticks, ceiling).into_iter();
            stretches.map(|stretch| (stretch.end - stretch.start).seconds())
        };
        let length = (to - from).seconds();
        let share = |ceiling| if length > 0.0 { total(lengths(ceiling)) / length } else { 0.0 };
        Self {
            length,
            hits: score.hits,
            kills: score.kills,
            damage_dealt: score.damage_dealt,
            damage_taken: score.damage_taken,
            qte_successes: score.qte_successes,
            qte_failures: score.qte_failures,
            share_slowed: share(1.0_f32.next_down()),
            share_frozen: share(FROZEN),
            longest_freeze: lengths(FROZEN).fold(0.0, f64::max),
            attacks: if is_linked { BTreeMap::new() } else { attack_times(history, events) },
            following: FollowingCost::of(
                history.assists().iter().filter(|assist| (from..=to).contains(&assist.real)),
            ),
            feel: Feel::of(history, ticks.clone()),
            is_borrowed: history.capture().is_some_and(|capture| capture.is_own_pass() != Some(true)),
            unreported: if is_linked { Score::of_linked_game(all).blanks() } else { Vec::new() },
        }
    }
}

fn attack_times(history: &History, events: &[Event]) -> BTreeMap<Name, AttackTimes> {
    let mut times = BTreeMap::<Name, AttackTimes>::new();
    for swing in events.chunk_by(|_, next| next.kind != EventKind::Attack) {
        let start = &swing[0];
        let Some(name) = start.name.as_ref().filter(|_| start.kind == EventKind::Attack) else { continue };
        let Some(hit) = swing.iter().find(|event| event.kind == EventKind::Hit && event.name == start.name)
        else {
            continue;
        };
        let pressed = start.real.seconds() - start.amount;
        let to_hit = hit.real.seconds() - pressed;
        let to_control = control_regained(history, hit.real).seconds() - pressed;
        let means = times.entry(name.clone()).or_default();
        means.swings += 1;
        means.press_to_hit += (to_hit - means.press_to_hit) / f64::from(means.swings);
        means.press_to_control += (to_control - means.press_to_control) / f64::from(means.swings);
    }
    times
}

fn control_regained(history: &History, hit: Flicks) -> Flicks {
    let mut tick = history.tick_rate().tick_at(hit).next();
    while tick < history.end()
        && let (Phase::Active | Phase::Recovery | Phase::HitStop, run) = history.phase_at(tick)
    {
        tick = run.end;
    }
    history.tick_rate().time_of(tick)
}

/// The first place at which the events are not the same thing, for the same damage, at the same real time. One side is
/// `None` if it has no more events.
pub fn first_differing_event<'a>(a: &'a History, b: &'a History) -> Option<[Option<&'a Event>; 2]> {
    let gist = |event: Option<&'a Event>| {
        event.map(|event| (event.real, event.kind, &event.name, event.target, event.damage()))
    };
    let mut pairs =
        (0..a.events().len().max(b.events().len())).map(|index| [a, b].map(|side| side.events().get(index)));
    pairs.find(|[a, b]| gist(*a) != gist(*b))
}
