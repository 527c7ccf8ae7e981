//! Mixes to a buffer through kira, and measures it.

use timewright_files::Opened;
use timewright_files::sounds::samples;
use timewright_files::sounds::samples::wav;
use timewright_present::sound::{Mixer, Offline, synth};
use timewright_sim::time::Tick;
use timewright_sim::tuning::Synth;
use timewright_sim::world::{Act, Button, GameCommand};

use crate::testing::{set, studio};
use crate::{PlayCommand, Playback, Studio};

const RATE: u32 = Offline::RATE;
const FRAME: f64 = 0.02;

struct Booth {
    studio: Studio,
    mixer: Mixer<Offline>,
}

impl Booth {
    /// With no rain unless the settings bring it back, and strikes that fall at once.
    fn new(settings: &[&str]) -> Self {
        let mut studio = studio();
        studio.apply(Playback::PlayOrStop);
        ["look.rain=0", "lightning.warning=0", "sounds.warning.enabled=false"]
            .iter()
            .chain(settings)
            .for_each(|setting| studio.apply(set(setting)));
        assert_eq!(studio.notice(), None);
        studio.apply(Playback::PlayOrStop);
        Self { studio, mixer: Mixer::new(()).unwrap() }
    }

    /// Left and right samples.
    fn listen(&mut self, seconds: f64) -> Vec<[f32; 2]> {
        let mut samples = vec![[0.0; 2]; (seconds * f64::from(RATE)) as usize];
        for chunk in samples.chunks_mut((FRAME * f64::from(RATE)) as usize) {
            self.studio.run_for(FRAME);
            self.studio.be_heard(|scene| self.mixer.follow(scene));
            self.mixer.mix(chunk);
        }
        samples
    }
}

fn loudness(samples: &[[f32; 2]], channel: usize) -> f32 {
    (samples.iter().map(|sample| sample[channel].powi(2)).sum::<f32>() / samples.len() as f32).sqrt()
}

/// Zero crossings, which rise and fall with the pitch.
fn crossings(samples: &[[f32; 2]]) -> f32 {
    samples.windows(2).filter(|pair| (pair[0][0] < 0.0) != (pair[1][0] < 0.0)).count() as f32
}

fn first_sound(samples: &[[f32; 2]]) -> Option<f64> {
    samples.iter().position(|sample| sample[0].abs() > 1e-3).map(|index| index as f64 / f64::from(RATE))
}

#[test]
fn every_built_in_sound_is_audible_and_does_not_clip() {
    for &synth in Synth::ALL {
        let samples: Vec<_> =
            synth::make(synth).frames.iter().map(|frame| [frame.left, frame.right]).collect();
        assert!(
            loudness(&samples, 0) > 0.02 && samples.iter().all(|sample| sample[0].abs() <= 1.0),
            "{synth:?}"
        );
    }
}

#[test]
fn a_sound_starts_within_a_frame_of_its_event_and_comes_from_its_side_and_distance() {
    let strike = |x: u8| Booth::new(&[&format!("cue=[{{at=0.5, strike=[{x},12]}}]")]).listen(1.0);
    let (west, near, east) = (strike(2), strike(13), strike(22));
    assert!((first_sound(&near).unwrap() - 0.5).abs() <= FRAME + 1e-3);
    assert!(loudness(&west, 0) > 2.0 * loudness(&west, 1) && loudness(&east, 1) > 2.0 * loudness(&east, 0));
    assert!(loudness(&near, 0) + loudness(&near, 1) > 1.5 * (loudness(&east, 0) + loudness(&east, 1)));
}

#[test]
fn rain_bends_with_the_time_scale_and_a_shot_does_not() {
    let slowed_over_normal = |settings: &[&str]| {
        let [slow, normal] = ["time.max=0.25", "time.max=1"]
            .map(|scale| Booth::new(&[settings, &[scale]].concat()).listen(1.0));
        crossings(&slow) / crossings(&normal)
    };
    assert!(slowed_over_normal(&["look.rain=1"]) < 0.7);
    assert!(
        (slowed_over_normal(&["sounds.shot.variety=0", "cue=[{at=0.1, tap='shoot'}]"]) - 1.0).abs() < 0.01
    );
}

#[test]
fn scrubbing_stepping_rewinding_and_jumping_over_events_are_silent_and_a_replay_is_not() {
    let mut booth = Booth::new(&["cue=[{at=0.3, down='shoot'}, {at=1.5, up='shoot'}]"]);
    assert!(loudness(&booth.listen(2.5), 0) > 0.01);
    let drag = (0..25).map(|step| Playback::Scrub(Tick(10 * step)));
    let others = [
        Playback::Seek(Tick(0)),
        Playback::EndScrub,
        Playback::Seek(Tick(280)),
        Playback::ReverseOrStop,
        Playback::Seek(Tick(34)),
    ];
    for playback in drag.chain(others).chain([Playback::Step { forward: true }; 8]) {
        booth.studio.apply(playback);
        assert_eq!(first_sound(&booth.listen(0.1)), None, "{playback:?}");
    }
    booth.studio.apply(Playback::PlayOrStop);
    assert!(loudness(&booth.listen(0.5), 0) > 0.01);
}

#[test]
fn pausing_the_game_stops_what_is_sounding() {
    let mut booth = Booth::new(&["look.rain=1", "cue=[{at=0.1, strike=[13,12]}]"]);
    assert!(loudness(&booth.listen(0.3), 0) > 0.01);
    booth.studio.apply(PlayCommand::Act(Act::Command(GameCommand::Pause)));
    booth.listen(0.1);
    assert_eq!(first_sound(&booth.listen(0.3)), None);
}

#[test]
fn past_the_voice_limit_the_oldest_sound_makes_way() {
    let after_the_shot = |voices: &str| {
        let samples =
            Booth::new(&[voices, "cue=[{at=0.1, strike=[13,12]}, {at=0.2, tap='shoot'}]"]).listen(1.0);
        first_sound(&samples[RATE as usize / 2..])
    };
    assert_eq!([after_the_shot("audio.voices=2"), after_the_shot("audio.voices=1")], [Some(0.0), None]);
}

#[test]
fn a_tunings_own_wav_is_played_and_travels_in_its_take() {
    let wav =
        samples::wav(8000, &Vec::from_iter((0..8000).map(|nth| if nth % 16 < 8 { 0.275 } else { -0.275 })));
    let folder = tempfile::tempdir().unwrap();
    let tuning = "pilot = 'none'\nlook.rain = 0\nsounds.shot = { file = 'beep.wav', variety = 0 }\n\
        cue = [{ at = 0.1, tap = 'shoot' }]";
    std::fs::write(folder.path().join("own.toml"), tuning).unwrap();
    for (bytes, cause) in [(None, "cannot read"), (Some(&b"no sound"[..]), "not a WAV")] {
        bytes.inspect(|bytes| std::fs::write(folder.path().join("beep.wav"), bytes).unwrap());
        let refusal = Opened::file(&folder.path().join("own.toml")).err().unwrap().to_string();
        assert!(refusal.contains("beep.wav") && refusal.contains(cause), "{refusal}");
    }
    std::fs::write(folder.path().join("beep.wav"), wav).unwrap();
    let take = Opened::file(&folder.path().join("own.toml")).unwrap().timeline.to_take().to_bytes().unwrap();
    std::fs::remove_file(folder.path().join("beep.wav")).unwrap();
    std::fs::write(folder.path().join("own.take"), take).unwrap();
    let studio = Studio::new(Opened::file(&folder.path().join("own.take")).unwrap());
    let heard = Booth { studio, mixer: Mixer::new(()).unwrap() }.listen(1.0);
    assert!((crossings(&heard[RATE as usize / 2..]) - 500.0).abs() < 5.0, "half a second of 500 Hz");
}

/// The second half of a second in which only this file is heard, looped.
fn as_rain(file: &[u8]) -> Vec<[f32; 2]> {
    let folder = tempfile::tempdir().unwrap();
    let tuning = "pilot = 'none'\nlook.rain = 1\nsounds.rain.file = 'rain.wav'";
    std::fs::write(folder.path().join("rain.wav"), file).unwrap();
    std::fs::write(folder.path().join("rain.toml"), tuning).unwrap();
    let studio = Studio::new(Opened::file(&folder.path().join("rain.toml")).unwrap());
    Booth { studio, mixer: Mixer::new(()).unwrap() }.listen(1.0).split_off(RATE as usize / 2)
}

#[test]
fn a_looping_sound_with_no_samples_is_silent_and_one_with_a_single_sample_plays() {
    assert_eq!(first_sound(&as_rain(&wav(44_100, &[]))), None);
    assert!(first_sound(&as_rain(&wav(96_000, &[1.0]))).is_some());
}

#[test]
fn a_tone_above_hearing_is_not_heard() {
    let heard = |pitch: f64| {
        let sample = |index| (std::f64::consts::TAU * pitch * f64::from(index) / 96_000.0).sin() as f32;
        loudness(&as_rain(&wav(96_000, &(0..120_000).map(sample).collect::<Vec<_>>())), 0)
    };
    assert!(heard(40_000.0) < 0.001 * heard(1_000.0));
}

/// A second of sound from a dodge on, under a stack with these tracks.
fn after_a_dodge(tracks: &str, more: &str) -> Vec<[f32; 2]> {
    let stack = format!("feedback.mine={{ on = 'dodge', tracks = [{tracks}] }}");
    let mut booth = Booth::new(&["sounds.dodge.enabled=false", "dodge.distance=0", &stack, more]);
    booth.listen(0.2);
    booth.studio.apply(PlayCommand::Act(Act::Down(Button::Dodge)));
    booth.listen(1.0)
}

#[test]
fn a_sound_track_plays_once_at_its_offset_pitch_and_volume() {
    let thump = |values: &str| {
        after_a_dodge(&format!("{{ kind = 'sound', sound = 'thump', {values} }}"), "sounds.thump.variety=0")
    };
    let usual = thump("amount = 0.3");
    for clock in ["real", "world"] {
        let late = thump(&format!("amount = 0.3, at = '0.3s', clock = '{clock}'"));
        assert!(
            (first_sound(&late).unwrap() - first_sound(&usual).unwrap() - 0.3).abs() <= 1.5 * FRAME,
            "{clock}: {:?}",
            [&late, &usual].map(|sound| first_sound(sound))
        );
        assert!((loudness(&late, 0) / loudness(&usual, 0) - 1.0).abs() < 0.05, "{clock}");
    }
    assert!((loudness(&thump("amount = 0.15"), 0) / loudness(&usual, 0) - 0.5).abs() < 0.05);
    let first = ..RATE as usize / 5;
    assert!(crossings(&usual[first]) < 0.2 * 2.0 * 80.0, "it is a bass");
    assert!(crossings(&thump("amount = 0.3, pitch = 2")[first]) > 1.5 * crossings(&usual[first]));
}

#[test]
fn ducking_and_the_low_pass_act_on_the_rest_and_let_go() {
    let rain = |track: &str| after_a_dodge(track, "look.rain=1");
    let (during, after) = (RATE as usize / 10..RATE as usize * 4 / 10, RATE as usize * 7 / 10..);
    let plain = rain("");
    let ducked = rain("{ kind = 'duck', amount = 0.5, duration = '0.5s', hold = '0.5s' }");
    let muffled = rain("{ kind = 'low_pass', duration = '0.5s', hold = '0.5s' }");
    assert!((loudness(&ducked[during.clone()], 0) / loudness(&plain[during.clone()], 0) - 0.25).abs() < 0.02);
    assert!(crossings(&muffled[during.clone()]) < 0.2 * crossings(&plain[during]));
    for hushed in [ducked, muffled] {
        assert!(
            (loudness(&hushed[after.clone()], 0) / loudness(&plain[after.clone()], 0) - 1.0).abs() < 0.01
        );
    }
}
