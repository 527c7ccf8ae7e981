use proptest::prelude::*;

use super::samples::wav;
use super::*;

const TONE: &str = "0.5*sin(2*PI*440*t)";
const TONE_LOUDNESS: f32 = 0.354;
const DATA_LENGTH: std::ops::Range<usize> = 40..44;

/// What ffmpeg writes to a pipe, or to a file in which it can go back.
fn written(source: &str, options: &str, is_piped: bool) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let output = std::process::Command::new("ffmpeg")
        .current_dir(&folder)
        .args(["-v", "error", "-f", "lavfi", "-i", source])
        .args(options.split(' '))
        .arg(if is_piped { "-" } else { "sound" })
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    if is_piped { output.stdout } else { std::fs::read(folder.path().join("sound")).unwrap() }
}

fn loudness(sound: &StaticSoundData) -> [f32; 2] {
    let power = sound.frames.iter().map(|frame| Frame::new(frame.left.powi(2), frame.right.powi(2)));
    let mean = power.fold(Frame::ZERO, |sum, power| sum + power) / sound.frames.len() as f32;
    [mean.left.sqrt(), mean.right.sqrt()]
}

#[test]
fn one_tone_reads_the_same_however_it_is_written() {
    for (options, is_piped) in [
        ("-f wav", true),
        ("-f wav -rf64 always", false),
        ("-f wav -rf64 always", true),
        ("-f wav -c:a pcm_u8", false),
        ("-f wav -c:a pcm_s24le -write_bext 1", false),
        ("-f wav -c:a pcm_s32le", true),
        ("-f wav -c:a pcm_f64le", false),
        ("-f wav -c:a pcm_mulaw", false),
        ("-f ogg -c:a libvorbis", true),
        ("-f ogg -c:a flac", true),
        ("-f mp3", false),
        ("-f mp3 -id3v2_version 0", false),
        ("-f flac", false),
        ("-f flac", true),
        ("-f aiff", false),
        ("-f aiff -c:a pcm_s24be -write_id3v2 1", false),
        ("-f aiff -c:a pcm_s16le", false),
    ] {
        let sound = decode(&written(&format!("aevalsrc={TONE}:d=0.5"), options, is_piped)).expect(options);
        assert!((sound.duration().as_secs_f32() - 0.5).abs() < 0.01, "{options}: {:?}", sound.duration());
        assert!(loudness(&sound).iter().all(|side| (side - TONE_LOUDNESS).abs() < 0.02), "{options}");
    }
}

#[test]
fn padding_before_a_sound_and_a_tag_after_it_are_passed_over() {
    let [mp3, flac] = ["-f mp3 -id3v2_version 0", "-f flac"]
        .map(|format| written(&format!("aevalsrc={TONE}:d=0.5"), format, false));
    for file in [[&[0; 300][..], &mp3].concat(), [&flac[..], b"TAG", &[b' '; 125]].concat()] {
        assert!((decode(&file).unwrap().duration().as_secs_f32() - 0.5).abs() < 0.01);
    }
}

#[test]
fn surround_keeps_its_centre_and_its_sides() {
    for options in ["-f wav", "-f ogg -c:a libvorbis"] {
        for (channel, gains) in [(1, [0.0, 1.0]), (2, [0.707, 0.707]), (4, [0.707, 0.0])] {
            let mut channels = ["0"; 6];
            channels[channel] = TONE;
            let source = format!("aevalsrc={}:c=5.1:d=0.5", channels.join("|"));
            let heard = loudness(&decode(&written(&source, options, false)).unwrap());
            let is_right =
                heard.iter().zip(gains).all(|(side, gain)| (side - gain * TONE_LOUDNESS).abs() < 0.02);
            assert!(is_right, "{options}, channel {channel}: {heard:?}");
        }
    }
}

#[test]
fn a_length_left_unstated_means_all_that_follows() {
    for length in [0, 0x7fff_f000, u32::MAX] {
        let mut file = wav(8000, &[0.5; 100]);
        file[4..8].copy_from_slice(&length.to_le_bytes());
        file[DATA_LENGTH].copy_from_slice(&length.to_le_bytes());
        assert_eq!(decode(&file).unwrap().frames.len(), 100);
    }
}

#[test]
fn samples_that_are_not_numbers_are_silent() {
    let sound = decode(&wav(8000, &[f32::NAN, f32::INFINITY, 1e30, 0.5])).unwrap();
    assert_eq!(*sound.frames, [0.0, 0.0, 8.0, 0.5].map(Frame::from_mono));
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    for (file, naming) in [
        (wav(0, &[0.0]), "0 Hz"),
        (wav(u32::MAX, &[0.0]), "768000"),
        (wav(8000, &[0.0; 100])[..200].to_vec(), "cut short"),
        (written("anullsrc=cl=mono:d=0.1", "-f ogg -c:a libopus", true), "Vorbis"),
        (written("anullsrc=cl=mono:d=230", "-f ogg -c:a libvorbis", true), "10 million"),
    ] {
        let refusal = decode(&file).unwrap_err();
        assert!(refusal.contains(naming), "{refusal}");
    }
}

#[test]
fn a_mangled_header_is_refused_or_gives_numbers() {
    let surround = written("anullsrc=cl=5.1:d=0.001", "-f wav -rf64 always -bitexact", false);
    let others = ["-f aiff", "-f flac", "-f mp3 -id3v2_version 0"]
        .map(|format| written("anullsrc=cl=mono:d=0.01", format, false));
    let files = prop::sample::select([&[wav(8000, &[0.5; 30]), surround][..], &others].concat());
    let changes = prop::collection::vec((0..110_usize, prop_oneof![0..20_u8, any::<u8>(), Just(255)]), 1..5);
    let config = ProptestConfig {
        cases: 4000,
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    };
    proptest!(config, |(mut file in files, changes in changes)| {
        changes.into_iter().for_each(|(place, byte)| file[place] = byte);
        if let Ok(sound) = decode(&file) {
            prop_assert!(sound.frames.iter().all(|frame| frame.left.is_finite() && frame.right.is_finite()));
        }
    });
}

#[test]
fn leading_silence_is_skipped_with_its_hiss_unless_a_start_is_given() {
    let samples: Vec<_> = (0..1600).map(|nth| if nth < 848 { 0.002 } else { 0.5 }).collect();
    let sound = decode(&wav(8000, &samples)).unwrap();
    let left =
        |start: Option<&str>| started(sound.clone(), start.map(|own| own.parse().unwrap())).frames.len();
    assert_eq!([None, Some("0s"), Some("150ms"), Some("9s")].map(left), [760, 1600, 400, 0]);
}
