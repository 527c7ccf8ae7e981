//! What a stretch of a take came to, in the numbers that feel is argued with.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use crate::take::History;
use crate::time::{Flicks, Tick};
use crate::tuning::Name;
use crate::world::{Event, EventKind, Phase};

/// At this scale or below, time reads as frozen and not as slow.
pub(super) const FROZEN: f32 = 0.1;

/// Times are real seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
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
    pub attacks: BTreeMap<Name, AttackTimes>,
}

/// Means over the swings that hit, in real seconds from the press.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AttackTimes {
    pub swings: u32,
    pub press_to_hit: f64,
    /// Until the player is free, or has cut in with something else.
    pub press_to_control: f64,
}

/// The unbroken stretches in which the world's clock or the player's is at most `ceiling`.
pub(super) fn stretches_below(history: &History, ticks: &Range<Tick>, ceiling: f32) -> Vec<Range<Flicks>> {
    let (curves, rate) =
        ([history.world_scale(), history.player_scale()], history.last_world().tuning().tick_rate);
    let (mut stretches, mut tick) = (Vec::<Range<Flicks>>::new(), ticks.start);
    while tick < ticks.end {
        let next = curves.iter().filter_map(|curve| curve.run_around(tick).1).fold(ticks.end, Tick::min);
        if curves.iter().any(|curve| curve.at(tick) <= ceiling) {
            let joined = stretches.pop_if(|last| last.end == rate.time_of(tick));
            stretches.push(joined.map_or(rate.time_of(tick), |last| last.start)..rate.time_of(next));
        }
        tick = next;
    }
    stretches
}

impl Outcomes {
    pub fn of(history: &History, ticks: Range<Tick>) -> Self {
        let (rate, all) = (history.last_world().tuning().tick_rate, history.events());
        let (from, to) = (rate.time_of(ticks.start), rate.time_of(ticks.end.max(ticks.start)));
        let events = &all
            [all.partition_point(|event| event.real < from)..all.partition_point(|event| event.real <= to)];
        let of = |kind, on_enemy| {
            events.iter().filter(move |event| event.kind == kind && event.breed.is_some() == on_enemy)
        };
        let lengths = |ceiling| {
            stretches_below(history, &ticks, ceiling)
                .into_iter()
                .map(|stretch| (stretch.end - stretch.start).seconds())
        };
        let total = |amounts: &mut dyn Iterator<Item = f64>| amounts.fold(0.0, |sum, amount| sum + amount);
        let length = (to - from).seconds();
        let share = |ceiling| if length > 0.0 { total(&mut lengths(ceiling)) / length } else { 0.0 };
        Self {
            length,
            hits: of(EventKind::Hit, true).count(),
            kills: of(EventKind::Death, true).count(),
            damage_dealt: total(&mut of(EventKind::Hit, true).map(|event| event.amount)),
            damage_taken: total(&mut of(EventKind::Hurt, false).map(|event| event.amount)),
            qte_successes: of(EventKind::QteSuccess, false).count(),
            qte_failures: of(EventKind::QteFail, false).count(),
            share_slowed: share(1.0_f32.next_down()),
            share_frozen: share(FROZEN),
            longest_freeze: lengths(FROZEN).fold(0.0, f64::max),
            attacks: attack_times(history, events),
        }
    }
}

fn attack_times(history: &History, events: &[Event]) -> BTreeMap<Name, AttackTimes> {
    let rate = history.last_world().tuning().tick_rate;
    let mut times = BTreeMap::<Name, AttackTimes>::new();
    for swing in events
        .chunk_by(|_, next| next.kind != EventKind::Attack)
        .filter(|swing| swing[0].kind == EventKind::Attack)
    {
        let start = &swing[0];
        let (Some(name), Some(hit)) = (
            &start.name,
            swing.iter().find(|event| event.kind == EventKind::Hit && event.name == start.name),
        ) else {
            continue;
        };
        let mut tick = rate.tick_at(hit.real).next();
        while tick < history.end()
            && matches!(history.phase_at(tick).0, Phase::Active | Phase::Recovery | Phase::HitStop)
        {
            tick = history.phase_at(tick).1.end;
        }
        let (means, pressed) = (times.entry(name.clone()).or_default(), start.real.seconds() - start.amount);
        means.swings += 1;
        means.press_to_hit += (hit.real.seconds() - pressed - means.press_to_hit) / f64::from(means.swings);
        means.press_to_control +=
            (rate.time_of(tick).seconds() - pressed - means.press_to_control) / f64::from(means.swings);
    }
    times
}
