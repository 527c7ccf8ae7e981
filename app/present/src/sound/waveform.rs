//! The outline of a sound, to draw on its track.

use std::collections::BTreeMap;
use std::sync::Arc;

use timewright_files::sounds::{decode, leading_silence, level};
use timewright_sim::take::Values;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Name, Sound, Synth};

use super::synth;

/// A level is kept for about each millisecond.
const LEVELS_A_SECOND: usize = 1000;
const PEAKS: usize = 96;

/// Times are at a pitch of 1.
#[derive(Clone, Default)]
pub struct Waveform {
    pub length: Flicks,
    pub silence: Flicks,
    levels: Arc<[f32]>,
}

impl Waveform {
    /// Where that sound starts in it.
    pub fn start_of(&self, sound: &Sound) -> Flicks {
        let start = sound.start.map_or(self.silence, |start| start.flicks().min(self.length));
        if sound.file.is_some() { start } else { Flicks::ZERO }
    }

    /// The loudest sample of each equal part of a stretch, from 0 to 1.
    pub fn peaks(&self, from: Flicks, to: Flicks) -> Vec<f32> {
        let place = |part: usize| {
            let time = from + (to - from).times(part as f64 / PEAKS as f64);
            (time.share_of(self.length) * self.levels.len() as f64) as usize
        };
        let peak = |part: usize| {
            let levels = self.levels.iter().skip(place(part)).take((place(part + 1) - place(part)).max(1));
            levels.copied().fold(0.0, f32::max)
        };
        (0..PEAKS).map(peak).collect()
    }
}

/// A file is known by its name and its size, so that one which is saved again is read again.
#[derive(Clone, Default)]
pub struct Waveforms(BTreeMap<(Synth, Option<Name>, usize), Waveform>);

impl Waveforms {
    pub fn of(&mut self, sound: &Sound, values: &Values) -> &Waveform {
        let bytes = sound.file.as_ref().and_then(|path| values.sound(path));
        self.0.entry((sound.synth, sound.file.clone(), bytes.map_or(0, <[u8]>::len))).or_insert_with(|| {
            let Ok(data) = bytes.map_or_else(|| Ok(synth::make(sound.synth)), decode) else {
                return Waveform::default();
            };
            let peak = |part: &[kira::Frame]| part.iter().map(level).fold(0.0, f32::max).min(1.0);
            Waveform {
                length: Flicks::from_seconds(data.duration().as_secs_f64()),
                silence: leading_silence(&data),
                levels: data.frames.chunks(data.sample_rate as usize / LEVELS_A_SECOND).map(peak).collect(),
            }
        })
    }
}
