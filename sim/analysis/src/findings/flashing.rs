//! Flashes that come fast enough to be a risk to photosensitive players.

use std::collections::BTreeSet;

use timewright_sim::feedback::{Feedback, Firing, Readings};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Family, Key, PlacedTrack};
use timewright_sim::world::{Event, EventKind};

use super::{Audit, FindingKind};
use crate::flashes::{Burst, MOST_FLASHES, can_flash, find_bursts};

/// A warning flashes twice in a second of world time.
const FASTEST_SAFE_WARNING: f32 = MOST_FLASHES as f32 / 2.0;

impl Audit<'_> {
    pub(super) fn flashing_tracks(&mut self) {
        let (history, tuning) = (self.history, self.tuning);
        let events = history.events();
        let feedback = Feedback::new(tuning, events, Readings::new(Flicks::ZERO, Flicks::ZERO));
        let firings: Vec<_> =
            (0..events.len()).flat_map(|index| feedback.stacked(index)).filter(can_flash).collect();
        find_bursts(&firings, Some(history), |burst| {
            self.note_burst(burst, &firings, Some(burst.start.min(history.end_time())));
        });
        // A strobe is a risk even if this take happens not to start it.
        let played: BTreeSet<_> = firings.iter().filter_map(|firing| Some(firing.source?.0)).collect();
        for (name, stack) in tuning.enabled_stacks().filter(|(name, _)| !played.contains(name)) {
            let mut event = Event::imagined(stack.on.kind, stack.on.name.clone(), 0.0);
            event.amount = event.attack(tuning).map_or(0.0, |attack| attack.damage);
            let alone: Vec<_> = feedback.of_stack(name, &event).filter(can_flash).collect();
            find_bursts(&alone, None, |burst| self.note_burst(burst, &alone, None));
        }
    }

    /// It blames the shape of a track that makes most of the burst, or else one event's tracks, or else the trigger.
    fn note_burst(&mut self, burst: &Burst, firings: &[Firing<'_>], at: Option<Flicks>) {
        let causes: Vec<_> = burst.causes.iter().map(|&cause| &firings[cause]).collect();
        let is_of_event = |one: &Firing<'_>, other: &Firing<'_>| one.event.real == other.event.real;
        let makes_most = |one: &&&Firing<'_>| {
            let own = causes.iter().filter(|other| is_of_event(one, other) && one.source == other.source);
            2 * own.count() > causes.len()
        };
        let main = causes.iter().find(makes_most);
        let Some((stack, PlacedTrack { owner, index, track })) = main.unwrap_or(&causes[0]).source else {
            return;
        };
        let tracks = Family::Stack.key().join(owner).join("tracks");
        let (key, remedy) = match main {
            Some(_) if track.envelope.is_some() => {
                (tracks.join(index).join("envelope"), "draw fewer peaks, or fainter ones")
            }
            Some(_) => (tracks.join(index).join("ease"), "choose a fall that does not oscillate"),
            None if causes.iter().all(|cause| is_of_event(cause, causes[0])) => {
                (tracks, "use fewer tracks, or space them out")
            }
            None => (Family::Stack.key().join(stack).join("when"), "a cooldown thins it out"),
        };
        let message = format!(
            "Feedback flashes more than {MOST_FLASHES} times in a second, with the {} of {owner}. That is a \
             risk to photosensitive players; {remedy}.",
            track.kind.word(),
        );
        self.note(FindingKind::FastFlashing, key, at, message);
    }

    pub(super) fn flashing(&mut self) {
        let rate = self.tuning.tick_rate;
        // They are paired by their order in the whole take.
        let events = self.history.events();
        let all = |kind| events.iter().filter(move |event| event.kind == kind);
        let strikes = all(EventKind::Strike).collect::<Vec<_>>();
        for (index, warning) in all(EventKind::Warning).enumerate() {
            let until =
                strikes.get(index).map_or(self.history.end(), |strike| rate.tick_at(strike.real).previous());
            let fastest = self.history.world_scale().range(rate.tick_at(warning.real), until).1;
            if fastest > FASTEST_SAFE_WARNING && until >= rate.tick_at(warning.real) {
                let message = format!(
                    "At {fastest:.1}× a warning flashes {:.1} times a second. Over {MOST_FLASHES} is a risk \
                     to photosensitive players.",
                    2.0 * fastest
                );
                self.note(FindingKind::FastFlashing, Key::of(&["time", "max"]), Some(warning.real), message);
            }
        }
        let mut flashes: Vec<_> = strikes.iter().map(|strike| strike.real).collect();
        flashes.dedup();
        if let Some(burst) =
            flashes.windows(MOST_FLASHES + 1).find(|burst| burst[MOST_FLASHES] - burst[0] < Flicks::SECOND)
        {
            let message = format!(
                "Lightning strikes more than {MOST_FLASHES} times in a second, which is a risk to \
                 photosensitive players."
            );
            self.note(
                FindingKind::FastFlashing,
                Key::of(&["lightning", "interval"]),
                Some(burst[0]),
                message,
            );
        }
    }
}
