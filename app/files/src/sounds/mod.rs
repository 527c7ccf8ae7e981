//! Sound files, decoded to stereo.

mod downmix;
#[cfg(any(test, feature = "testing"))]
pub mod samples;
mod start;
#[cfg(test)]
mod tests;
mod wav;

use std::borrow::Cow;
use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

pub use self::start::{leading_silence, level, muted, started};

/// 80 MB once decoded. Any WAV within the limit on a file's size has fewer, but a packed file can have far more.
pub const MOST_FRAMES: usize = 10_000_000;
const RATES: RangeInclusive<u32> = 1_000..=768_000;
/// As many as WAV has speakers for.
const MOST_CHANNELS: usize = 18;
const FORMATS: &str = "WAV, Ogg Vorbis, MP3, FLAC or AIFF";
const NO_SOUND: &str = "this file holds no sound that can be read";

/// A file with no samples gives a sound with no frames.
pub fn decode(bytes: &[u8]) -> Result<StaticSoundData, String> {
    let unpadded = bytes.iter().position(|&byte| byte != 0).map(|first| &bytes[first..]);
    let file = match bytes {
        [b'O', b'g', b'g', b'S', ..] | [b'f', b'L', b'a', b'C', ..] => Cow::Borrowed(untagged(bytes)),
        [b'F', b'O', b'R', b'M', ..] => Cow::Borrowed(checked_aiff(bytes)?),
        _ if let Some(file) = wav::find(bytes) => Cow::Owned(wav::plain(file)?),
        // Tags, or an MP3's first frame.
        _ if let Some(file @ ([b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..])) = unpadded => {
            Cow::Borrowed(untagged(file))
        }
        _ => return Err(format!("this is not a {FORMATS} file")),
    };
    let stream = MediaSourceStream::new(Box::new(Cursor::new(file.as_ref())), Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(cause)?;
    let track = reader.default_track(TrackType::Audio).ok_or(NO_SOUND)?;
    let track_id = track.id;
    let Some(CodecParameters::Audio(format)) = &track.codec_params else {
        return Err(NO_SOUND.into());
    };
    let sample_rate = format.sample_rate.unwrap_or_default();
    let channels = format.channels.as_ref().map_or(0, |channels| channels.count());
    check_format(sample_rate, channels)?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(format, &Default::default()).map_err(cause)?;
    let mut frames = Vec::<Frame>::new();
    let mut samples = Vec::<f32>::new();
    while let Some(packet) = reader.next_packet().map_err(cause)? {
        if packet.track_id != track_id {
            continue;
        }
        let decoded = decoder.decode(&packet).map_err(cause)?;
        if frames.len() + decoded.frames() > MOST_FRAMES {
            return Err(format!(
                "this sound is past the limit of {} million samples a channel, which is {} s at its rate",
                MOST_FRAMES / 1_000_000,
                MOST_FRAMES / sample_rate as usize
            ));
        }
        decoded.copy_to_vec_interleaved(&mut samples);
        downmix::append(&samples, decoded.spec().channels(), &mut frames);
    }
    if channels > 2 {
        downmix::keep_from_clipping(&mut frames);
    }
    Ok(StaticSoundData { sample_rate, frames: frames.into(), settings: Default::default(), slice: None })
}

/// Without the tag that some programs put at the end of any file.
fn untagged(bytes: &[u8]) -> &[u8] {
    bytes
        .split_last_chunk::<128>()
        .filter(|(_, tag)| tag.starts_with(b"TAG"))
        .map_or(bytes, |(sound, _)| sound)
}

/// The decoder does sums with its channels and its sample's size before it checks them.
fn checked_aiff(bytes: &[u8]) -> Result<&[u8], String> {
    let common =
        bytes.windows(16).find(|own| own.starts_with(b"COMM")).ok_or("this AIFF file states no format")?;
    let [channels, bits] =
        [8, 14].map(|place| usize::from(u16::from_be_bytes([common[place], common[place + 1]])));
    check_format(*RATES.start(), channels)?;
    if bits > 64 { Err(format!("this sound is damaged (a sample has {bits} bits)")) } else { Ok(bytes) }
}

fn check_format(rate: u32, channels: usize) -> Result<(), String> {
    if !RATES.contains(&rate) {
        let (lowest, highest) = RATES.into_inner();
        return Err(format!("a sample rate of {rate} Hz is outside the limits of {lowest} to {highest}"));
    }
    if !(1..=MOST_CHANNELS).contains(&channels) {
        return Err(format!("{channels} channels are outside the limits of 1 to {MOST_CHANNELS}"));
    }
    Ok(())
}

fn cause(error: Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => "this sound is cut short".into(),
        Error::ResetRequired => "this Ogg file is several sounds in a chain: export it as one".into(),
        Error::Unsupported(what) => {
            format!("this sound's format is not read ({what}): export it as {FORMATS}")
        }
        other => format!("this sound is damaged ({other})"),
    }
}
