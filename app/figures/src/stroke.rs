//! The path of one blade through a clip, and where in that it strikes. Lengths are in tiles, in the figure's space.

use glam::Vec3;
use timewright_sim::time::Flicks;

/// A clip is sampled at this many even steps.
pub const STEPS: usize = 120;
/// Shares of the blade's top speed: above the first it strikes, and below the second it has stopped.
const STRIKING: f32 = 0.45;
const STOPPED: f32 = 0.18;

pub struct Stroke {
    pub(crate) length: Flicks,
    /// The blade's tip at each step, with the root motion taken out.
    pub(crate) tips: Vec<Vec3>,
}

impl Stroke {
    fn between(&self, [from, to]: [Flicks; 2]) -> &[Vec3] {
        let [first, last] =
            [from, to].map(|time| (time.share_of(self.length) * STEPS as f64).round() as usize);
        self.tips.get(first..=last).unwrap_or_default()
    }

    /// How fast it goes, and how far in front, at its best between two times.
    pub(crate) fn threat(&self, [from, to]: [Flicks; 2]) -> f32 {
        // A contact may be marked where the blade has already stopped.
        let tips = self.between([from - self.length.times(0.06), to]);
        let farthest = tips.iter().map(|tip| tip.z).fold(0.0, f32::max);
        farthest * tips.array_windows().map(|[a, b]| a.distance(*b) * b.z).fold(0.0, f32::max)
    }

    /// How far above its start it gets.
    pub(crate) fn rise(&self) -> f32 {
        self.tips.iter().map(|tip| tip.y - self.tips[0].y).fold(0.0, f32::max)
    }

    /// The blade's in each step, as a share of the fastest.
    pub fn speeds(&self) -> Vec<f32> {
        let lengths: Vec<_> = self.tips.array_windows().map(|[a, b]| a.distance(*b)).collect();
        let fastest = lengths.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        lengths.iter().map(|length| length / fastest).collect()
    }

    /// A sweep has the moment at which its blade is straight ahead in its middle. Any other blow starts there.
    pub(crate) fn contact(&self, is_sweep: bool) -> [Flicks; 2] {
        let speeds = self.speeds();
        // The draw back can be as fast as the blow, but it is not in front.
        let farthest = self.tips.iter().map(|tip| tip.z).fold(f32::MIN_POSITIVE, f32::max);
        let threat = |step: &usize| speeds[*step] * (0.2 + (self.tips[step + 1].z / farthest).max(0.0));
        let fastest = (0..speeds.len()).max_by(|a, b| threat(a).total_cmp(&threat(b)));
        let Some(fastest) = fastest.filter(|&step| speeds[step] > 0.0) else {
            return [0.4, 0.55].map(|share| self.length.times(share));
        };
        let lasts = |share: f32, step: usize| speeds[step] > share * speeds[fastest];
        let from = (0..=fastest).rev().take_while(|&step| lasts(STRIKING, step)).last().unwrap_or(fastest);
        let until =
            |share| (fastest..STEPS).take_while(|&step| lasts(share, step)).last().unwrap_or(fastest) + 1;
        let ahead = (from..=until(STRIKING)).max_by(|&a, &b| self.tips[a].z.total_cmp(&self.tips[b].z));
        let ahead = ahead.unwrap_or(fastest);
        let half = (ahead - from).min(until(STOPPED) - ahead).max(2);
        let steps = if is_sweep {
            [ahead.saturating_sub(half), ahead + half]
        } else {
            [ahead, until(STOPPED).max(ahead + 2)]
        };
        steps.map(|step| time_of(step.min(STEPS), self.length))
    }

    /// When the run of the blade that passes through this time sets off, and when it stops.
    pub fn run(&self, [from, to]: [Flicks; 2]) -> [Flicks; 2] {
        let speeds = self.speeds();
        let [first, last] = [from, to].map(|time| (time.share_of(self.length) * STEPS as f64) as usize);
        let moves = |step: &usize| speeds.get(*step).is_some_and(|speed| *speed > STOPPED);
        let early = (0..first).rev().take_while(moves).last().map_or(from, |step| time_of(step, self.length));
        [early, (last..).take_while(moves).last().map_or(to, |step| time_of(step + 1, self.length))]
    }

    /// How far ahead the blade's tip gets between two times, from the figure's centre.
    pub fn reach(&self, times: [Flicks; 2]) -> Option<f32> {
        self.between(times).iter().map(|tip| tip.with_y(0.0).length()).reduce(f32::max)
    }
}

pub fn time_of(step: usize, length: Flicks) -> Flicks {
    length.times(step as f64 / STEPS as f64)
}
