//! What only the take shows: requests that clash, and presses and cues that come to nothing.

use std::collections::BTreeMap;

use timewright_sim::time::{Flicks, Source, Standing, Subject, Tick};
use timewright_sim::trace::Bar;
use timewright_sim::tuning::{Combine, Cue, Family, Key, Name};
use timewright_sim::world::EventKind;

use super::{Audit, FindingKind};
use crate::outcomes::{FROZEN, stretches_below};

fn key_of(bar: &Bar) -> Key {
    if bar.source == Source::Qte { Family::Qte } else { Family::Effect }.key().join(&bar.name)
}

impl Audit<'_> {
    pub(super) fn losing_requests(&mut self) {
        let has_won = |bar: &Bar| bar.stretches(self.history.end_time()).any(|stretch| stretch.1);
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for bar in self.bars().filter(|bar| bar.end.is_some_and(|end| end > bar.start)) {
            by_name.entry(&bar.name).or_default().push(bar);
        }
        for (name, bars) in by_name {
            // Victims of one swing are meant to overrule each other.
            let some_hit_won = bars.iter().any(|bar| bar.source == Source::Hit && has_won(bar));
            let lost: Vec<_> = bars
                .iter()
                .filter(|bar| !(has_won(bar) || (some_hit_won && bar.source == Source::Hit)))
                .collect();
            let is_explained = self.tuning.effects.get(name).is_some_and(|effect| self.is_capped(effect));
            if let Some(first) = lost.iter().min_by_key(|bar| bar.start).filter(|_| !is_explained) {
                let message = format!(
                    "{} of {name}'s {} requests never won: something else on its layer always overruled it.",
                    lost.len(),
                    bars.len()
                );
                self.note(FindingKind::NeverWon, key_of(first).join("priority"), Some(first.start), message);
            }
        }
    }

    pub(super) fn stacked_freezes(&mut self) {
        let mut freezes: Vec<_> =
            self.bars().filter(|bar| bar.scale.get() as f32 <= FROZEN && bar.end.is_some()).collect();
        freezes.sort_by_key(|bar| bar.start);
        let tick = self.tuning.tick_rate.period();
        let stacks = stretches_below(self.history, &(Tick(0)..self.history.end()), FROZEN)
            .into_iter()
            .filter_map(|stretch| {
                let before = |time: Flicks| freezes.partition_point(|bar| bar.start <= time - tick);
                let inside = &freezes[before(stretch.start)..before(stretch.end)];
                let longest = inside.iter().filter_map(|bar| Some(bar.end? - bar.start)).max()?;
                (stretch.end - stretch.start > longest + tick && inside.len() > 1).then_some((
                    stretch.end - stretch.start,
                    longest,
                    inside,
                ))
            });
        if let Some((length, longest, bars)) = stacks.max_by_key(|stack| stack.0) {
            let message = format!(
                "{} freezes run together for {} f, where the longest alone is {} f.",
                bars.len(),
                length.frames(),
                longest.frames()
            );
            self.note(
                FindingKind::StackedFreezes,
                key_of(bars[0]).join("scale"),
                Some(bars[0].start),
                message,
            );
        }
    }

    pub(super) fn interruptions(&mut self) {
        for start in self.events(EventKind::QteStart) {
            let time = self.history.world_at(
                self.tuning.tick_rate.tick_at(start.real + self.tuning.tick_rate.period() - Flicks::SMALLEST),
            );
            let explanation = time.explain(Subject::World);
            let verdicts = || explanation.layers.iter().flat_map(|layer| &layer.requests);
            let Some(qte) = verdicts()
                .find(|verdict| verdict.request.source == Source::Qte && verdict.standing == Standing::Wins)
            else {
                continue;
            };
            let is_rival = |layer| time.tuning().time.combine == Combine::Queue || layer == qte.request.layer;
            if let Some(slower) = verdicts().find(|other| {
                other.standing == Standing::Overruled
                    && is_rival(other.request.layer)
                    && other.value < qte.value
            }) {
                let name = &qte.request.name;
                let other = &slower.request.name;
                let message = format!(
                    "{name} overrules {other}, so time speeds up from {:.2}× to {:.2}× as its prompt opens.",
                    slower.value.get(),
                    qte.value.get()
                );
                self.note(
                    FindingKind::QteSpeedsUp,
                    Family::Qte.key().join(name).join("priority"),
                    Some(start.real),
                    message,
                );
            }
        }
    }

    pub(super) fn dropped_presses(&mut self) {
        if let Some(first) = self.events(EventKind::Dropped).next() {
            let count = self.events(EventKind::Dropped).count();
            let button = first.name.as_ref().map_or("", Name::as_str);
            let message = format!(
                "Presses ran out in the input buffer before they could act: {count} in all, the first of \
                 {button}."
            );
            self.note(
                FindingKind::DroppedPress,
                Key::of(&["player", "input_buffer"]),
                Some(first.real),
                message,
            );
        }
    }

    /// A person's own presses show on the timeline, and are no fault of the tuning.
    pub(super) fn ignored_cues(&mut self) {
        let period = self.tuning.tick_rate.period();
        let events = self.history.events();
        for event in self.events(EventKind::Ignored) {
            let (Some(name), Some(obstacle)) = (&event.name, event.obstacle) else { continue };
            let was_due = |cue: &Cue| {
                // A cue runs on the first tick at or after its time, or the next if it has run on that one.
                let latest = event.real - cue.at.flicks();
                let earliest = latest - period;
                let Some(after) = &cue.after else {
                    return earliest < Flicks::ZERO && Flicks::ZERO <= latest;
                };
                let since = &events[events.partition_point(|cause| cause.real < earliest)..];
                since.iter().take_while(|cause| cause.real <= latest).any(|cause| after.matches(cause))
            };
            let asked_for = |cue: &Cue| cue.subject() == Some(name.as_str()) && was_due(cue);
            if let Some(index) = self.tuning.cue.iter().position(asked_for) {
                let message = format!("A cue asks for {name}, and nothing happens: {}.", obstacle.word());
                self.note(
                    FindingKind::IgnoredCue,
                    Key::of(&["cue"]).join(index).join("at"),
                    Some(event.real),
                    message,
                );
            }
        }
    }

    pub(super) fn scale_gap(&mut self) {
        let (covers, rate) = (self.covers(), self.history.tick_rate());
        let mut ticks = (0..self.history.end().0).map(Tick).filter(|&tick| covers(rate.time_of(tick)));
        let Some((tick, reported)) = ticks.find_map(|tick| Some((tick, self.history.scale_gap(tick)?)))
        else {
            return;
        };
        let message = format!(
            "The game ran at {reported:.2}×, where its requests give {:.2}×. Either it sets its own time scale too, or it \
             was recorded under other values.",
            self.history.world_scale().at(tick)
        );
        self.note(
            FindingKind::ScaleGap,
            Key::of(&["time"]),
            Some(self.history.tick_rate().time_of(tick)),
            message,
        );
    }
}
