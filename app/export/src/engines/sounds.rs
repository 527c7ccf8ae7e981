//! The tuning's sounds, as WAV files that every engine imports.

use std::collections::BTreeMap;

use kira::sound::static_sound::StaticSoundData;
use timewright_base::failure::Failure;
use timewright_files::sounds::{decode, started};
use timewright_present::sound::synth;
use timewright_sim::take::{Content, Values};
use timewright_sim::tuning::{Name, Sound, Synth, Tuning, Value};

use super::{File, file_stem};

/// By its source, so that a linked game finds it whatever the sound is called.
fn file_name(sound: &Sound, tuning: &Tuning) -> Option<String> {
    match &sound.file {
        Some(path) => {
            // Two paths may differ only in their folders, or in letters that a stem leaves out.
            let start = sound.start.filter(|_| is_cut_two_ways(path, tuning));
            let source = start.map_or(path.to_string(), |start| format!("{path}\n{start}"));
            let digest = Content::new(source.into()).digest().to_string();
            Some(format!("{}_{digest:.6}.wav", file_stem(timewright_sim::tuning::file_name(path.as_str()))))
        }
        None => (sound.synth != Synth::Rain).then(|| format!("{}.wav", sound.synth.word())),
    }
}

fn is_cut_two_ways(path: &Name, tuning: &Tuning) -> bool {
    let mut starts =
        tuning.sounds.values().filter(|own| own.file.as_ref() == Some(path)).map(|own| own.start);
    starts.next().is_some_and(|first| starts.any(|other| other != first))
}

/// The file of each sound that is enabled.
pub(super) fn index(tuning: &Tuning) -> Value {
    let enabled = tuning.sounds.iter().filter(|(_, sound)| sound.enabled);
    enabled.filter_map(|(name, sound)| Some((name.as_str(), file_name(sound, tuning)?))).collect()
}

/// Every built-in recipe too, so that a linked game can change to any of them.
pub(super) fn files(folder: &str, tuning: &Tuning, values: &Values) -> Result<Vec<File>, Failure> {
    let defaults = Tuning::default();
    let sounds = defaults.sounds.values().chain(tuning.sounds.values());
    let by_name: BTreeMap<_, _> =
        sounds.filter_map(|sound| Some((file_name(sound, tuning)?, sound))).collect();
    let file = |(name, sound): (String, &Sound)| {
        let data = match &sound.file {
            Some(path) => {
                let bytes = values.sound(path).ok_or_else(|| "the take does not hold it".to_owned());
                let cannot = |cause| Failure::Other(format!("cannot export the sound {path}: {cause}"));
                started(bytes.and_then(decode).map_err(cannot)?, sound.start)
            }
            None => synth::make(sound.synth),
        };
        let bytes =
            wav(&data).map_err(|error| Failure::Other(format!("cannot export the sound {name}: {error}")))?;
        Ok(File::new(format!("{folder}/{name}"), bytes))
    };
    by_name.into_iter().map(file).collect()
}

/// By their files' names, for a game that the studio starts.
pub fn game_sounds(values: &Values) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    Ok(files(".", values.first(), values)?.into_iter().map(|file| (file.name, file.bytes)).collect())
}

/// In 16 bits.
fn wav(sound: &StaticSoundData) -> hound::Result<Vec<u8>> {
    let channels: u16 = if sound.frames.iter().all(|frame| frame.left == frame.right) { 1 } else { 2 };
    let (sample_rate, sample_format) = (sound.sample_rate, hound::SampleFormat::Int);
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(
        &mut bytes,
        hound::WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format },
    )?;
    for sample in
        sound.frames.iter().flat_map(|frame| [frame.left, frame.right].into_iter().take(channels.into()))
    {
        writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}
