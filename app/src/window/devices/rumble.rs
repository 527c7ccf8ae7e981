//! gilrs sets the motors every 50 ms, and sees only the level of that instant. So each peak is held until
//! it must have been seen.

use std::time::{Duration, Instant};

/// gilrs's period, and a margin for a late thread.
const HOLD: Duration = Duration::from_millis(60);

#[derive(Default)]
pub struct Rumble {
    asked: f32,
    /// A level, and the instant until which it is held.
    peak: Option<(f32, Instant)>,
    gain: f32,
}

impl Rumble {
    pub fn ask(&mut self, level: f32, now: Instant) {
        if level > self.level(now) {
            self.peak = Some((level, now + HOLD));
        }
        self.asked = level;
    }

    /// The motors' gain, if it is not what it was at the last call.
    pub fn new_gain(&mut self, now: Instant) -> Option<f32> {
        let level = self.level(now);
        (std::mem::replace(&mut self.gain, level) != level).then_some(level)
    }

    fn level(&self, now: Instant) -> f32 {
        self.peak.filter(|&(_, until)| now < until).map_or(self.asked, |(peak, _)| peak)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rumble_of_one_frame_outlasts_a_period_of_gilrs_and_then_stops() {
        let start = Instant::now();
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        let mut rumble = Rumble::default();
        rumble.ask(0.8, at(0));
        rumble.ask(0.0, at(4));
        assert_eq!(rumble.new_gain(at(5)), Some(0.8));
        assert_eq!(rumble.new_gain(at(55)), None);
        assert_eq!(rumble.new_gain(at(65)), Some(0.0));
    }
}
