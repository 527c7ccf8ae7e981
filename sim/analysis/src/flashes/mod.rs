//! Estimates how fast the picture flashes, from the tracks of stacks as they play together.

mod clocks;
mod picture;
mod transitions;

use timewright_sim::feedback::{Firing, Readings, Trait};
use timewright_sim::take::History;
use timewright_sim::time::Flicks;

use self::clocks::TrackClocks;
use self::picture::Picture;
pub(super) use self::transitions::{Burst, MOST_FLASHES};

/// Finer than any display's frame.
const SAMPLE: Flicks = Flicks::FRAME.fraction(1, 4);
/// How long tracks are followed past the end of a take, at normal speed.
const LONGEST_TAIL: Flicks = Flicks::from_millis(60_000);

/// Whether it can flash, and is not silenced.
pub(super) fn can_flash(firing: &Firing<'_>) -> bool {
    firing.kind().has(Trait::Flashes) && !firing.is_silent
}

/// Calls `found` for each second of too many flashes. `firings` are in the order of their
/// events, and a burst names them by their places. With no trace, they play alone at normal speed.
pub(super) fn find_bursts(firings: &[Firing<'_>], history: Option<&History>, mut found: impl FnMut(&Burst)) {
    let end = history.map_or(Flicks::ZERO, History::end_time) + LONGEST_TAIL;
    let mut clocks = TrackClocks::new(history);
    let mut picture = Picture::default();
    let mut unstarted = (0..firings.len()).peekable();
    let mut running: Vec<usize> = Vec::new();
    let mut real = Flicks::ZERO;
    while real <= end {
        let now = clocks.advance_to(real);
        while let Some(index) = unstarted.next_if(|&index| firings[index].event.real <= real) {
            running.push(index);
        }
        running.retain(|&index| age(&firings[index], now) < firings[index].length);
        let playing = running.iter().rev().filter_map(|&index| {
            let (firing, age) = (&firings[index], age(&firings[index], now));
            (age >= Flicks::ZERO).then(|| (index, firing, firing.value_at(age)))
        });
        picture.show(real, playing).iter().for_each(&mut found);
        real += SAMPLE;
        if running.is_empty() {
            let Some(&next) = unstarted.peek() else { return };
            real = real.max(firings[next].event.real - SAMPLE);
        }
    }
}

fn age(firing: &Firing<'_>, now: Readings) -> Flicks {
    let clock = firing.track.clock;
    now.on(clock).max(Readings::at(firing.event).on(clock)) - firing.start()
}
