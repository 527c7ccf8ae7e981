//! What the clocks of tracks read along a trace, without replaying it.

use timewright_sim::feedback::Readings;
use timewright_sim::take::History;
use timewright_sim::time::Flicks;
use timewright_sim::world::EventKind;

/// Each event holds exact readings. Between events, the world's scale is summed.
#[derive(Default)]
pub(super) struct TrackClocks<'a> {
    history: Option<&'a History>,
    events_passed: usize,
    is_paused: bool,
    real: Flicks,
    estimate: Readings,
    /// The latest world time given out. An event may correct the estimate downward, but a track never runs back.
    latest_world: Flicks,
}

impl<'a> TrackClocks<'a> {
    pub(super) fn new(history: Option<&'a History>) -> Self {
        Self { history, ..Self::default() }
    }

    /// `real` must not be before that of the last call.
    pub(super) fn advance_to(&mut self, real: Flicks) -> Readings {
        let Some(history) = self.history else { return Readings::new(real, real) };
        for event in history.events()[self.events_passed..].iter().take_while(|event| event.real <= real) {
            self.events_passed += 1;
            (self.real, self.estimate) = (event.real, Readings::at(event));
            if matches!(event.kind, EventKind::Pause | EventKind::Resume) {
                self.is_paused = event.kind == EventKind::Pause;
            }
        }
        let rate = history.tick_rate();
        while self.real < real {
            let tick = rate.tick_at(self.real);
            let is_recorded = tick < history.end();
            let next_change = history.world_scale().run_around(tick).1.unwrap_or(history.end());
            let until = if is_recorded { rate.time_of(next_change).min(real) } else { real };
            let passed = until - self.real;
            if !(is_recorded && self.is_paused) {
                let scale = if is_recorded { history.world_scale().at(tick).into() } else { 1.0 };
                self.estimate.real += passed;
                self.estimate.world += passed.times(scale);
            }
            self.real = until;
        }
        self.latest_world = self.latest_world.max(self.estimate.world);
        Readings::new(self.estimate.real, self.latest_world)
    }
}
