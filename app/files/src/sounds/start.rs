//! Where in its file a sound starts.

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use timewright_sim::take::Values;
use timewright_sim::time::{Duration, Flicks};

/// A sound has begun at this share of its peak, which is 40 dB down.
const HEARD: f32 = 0.01;
/// Seconds that are kept before that, so that its attack does not click.
const LEAD: f64 = 0.001;

pub fn level(frame: &Frame) -> f32 {
    frame.left.abs().max(frame.right.abs())
}

/// In whole milliseconds.
pub fn leading_silence(sound: &StaticSoundData) -> Flicks {
    let peak = sound.frames.iter().map(level).fold(0.0, f32::max);
    let silent = sound.frames.iter().position(|frame| level(frame) > HEARD * peak).unwrap_or_default();
    let seconds = (silent as f64 / f64::from(sound.sample_rate) - LEAD).max(0.0);
    Flicks::from_seconds((1e3 * seconds).floor() / 1e3)
}

/// From `start` on, or else without its leading silence.
pub fn started(sound: StaticSoundData, start: Option<Duration>) -> StaticSoundData {
    let start = start.map_or_else(|| leading_silence(&sound), Duration::flicks);
    let skipped = (start.seconds() * f64::from(sound.sample_rate)).round() as usize;
    StaticSoundData { frames: sound.frames.get(skipped..).unwrap_or_default().into(), ..sound }
}

/// A sentence for each sound that starts after its file has ended.
pub fn muted(values: &Values) -> impl Iterator<Item = String> {
    values.first().sounds.iter().filter_map(|(name, sound)| {
        let start = sound.start.filter(|start| start.flicks() > Flicks::ZERO)?;
        let length = super::decode(values.sound(sound.file.as_ref()?)?).ok()?.duration().as_secs_f64();
        (start.flicks().seconds() >= length)
            .then(|| format!("sounds.{name}.start: its file ends at {length:.2} s, so it is silent"))
    })
}
