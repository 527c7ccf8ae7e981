//! Plays a take's events as the playhead passes over them.

mod offline;
mod rate;
mod rest;
pub mod synth;
mod waveform;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use glam::Vec3;
use kira::backend::Backend;
use kira::effect::compressor::CompressorBuilder;
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};
use timewright_files::sounds::{decode, started};
use timewright_playback::Moment;
use timewright_render::Camera;
use timewright_sim::feedback::{Firing, Readings, TrackKind};
use timewright_sim::take::Values;
use timewright_sim::time::{Flicks, Subject};
use timewright_sim::tuning::{Clock, Name, Sound, Synth};

use self::rate::{OutputRate, resampled};
use self::rest::Rest;
use crate::stage::Scatter;
use crate::tracks::Tracks;

pub use self::offline::Offline;
pub use self::waveform::Waveforms;

/// Long enough not to click, and too short to hear as a fade.
const QUICKLY: Tween = Tween {
    start_time: kira::StartTime::Immediate,
    duration: Duration::from_millis(25),
    easing: kira::Easing::Linear,
};
/// Leaves room for several sounds at once.
const HEADROOM: f32 = 0.55;

/// What there is to hear, and from where.
pub struct Scene<'a> {
    pub moment: Moment<'a>,
    pub values: &'a Values,
    pub camera: Camera,
    /// The real time that playback ran forward from, without a jump, to reach the moment; and its speed.
    pub playing_since: Option<(Flicks, f64)>,
}

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    made: BTreeMap<Synth, StaticSoundData>,
    /// By its path, and the start that is given.
    decoded: BTreeMap<(Name, Option<Flicks>), Decoded>,
    rate: OutputRate,
    /// Oldest first.
    voices: VecDeque<Voice>,
    rain: Option<(Sound, StaticSoundHandle)>,
    rest: Rest,
    /// The real time that was last played up to, and the world time then.
    heard_until: (Flicks, Flicks),
}

/// A file made ready to play, with what it was made from.
struct Decoded {
    bytes: Vec<u8>,
    rate: u32,
    data: Option<StaticSoundData>,
}

struct Voice {
    handle: StaticSoundHandle,
    /// Its pitch at normal speed, if it bends with time.
    bending_pitch: Option<f64>,
}

impl<B: Backend> Mixer<B> {
    pub fn new(backend_settings: B::Settings) -> Result<Self, B::Error> {
        let limiter =
            CompressorBuilder::new().threshold(-8.0).ratio(6.0).attack_duration(Duration::from_millis(1));
        let rate = OutputRate::default();
        let main_track_builder =
            MainTrackBuilder::new().sound_capacity(256).with_effect(limiter).with_effect(rate.clone());
        let settings = AudioManagerSettings {
            capacities: Default::default(),
            main_track_builder,
            internal_buffer_size: 128,
            backend_settings,
        };
        let mut manager = AudioManager::new(settings)?;
        // Made now, since making thunder in the middle of a fight would drop a frame.
        let made = Synth::ALL.iter().map(|&synth| (synth, synth::make(synth))).collect();
        Ok(Self {
            rest: Rest::new(&mut manager),
            heard_until: Default::default(),
            manager,
            made,
            decoded: BTreeMap::new(),
            rate,
            voices: VecDeque::new(),
            rain: None,
        })
    }

    #[cfg(any(feature = "devices", not(target_os = "linux")))]
    pub fn sample_rate(&self) -> u32 {
        self.rate.get()
    }

    /// Whether the output has taken any sound since the last call.
    #[cfg(any(feature = "devices", not(target_os = "linux")))]
    pub fn has_mixed_since_asked(&self) -> bool {
        self.rate.has_mixed.swap(false, std::sync::atomic::Ordering::Relaxed)
    }

    /// Scrubbing, stepping, rewinding and a paused game are silent.
    pub fn follow(&mut self, scene: &Scene<'_>) {
        let world = scene.moment.now;
        let tuning = scene.moment.now.tuning();
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        let Some((since, speed)) = scene.playing_since.filter(|_| !world.is_paused()) else {
            let handles =
                self.voices.drain(..).map(|voice| voice.handle).chain(self.rain.take().map(|rain| rain.1));
            return handles.for_each(|mut handle| handle.stop(QUICKLY));
        };
        let bend = 1.0 + tuning.audio.bend * ((speed * world.scale(Subject::World).get()).min(2.5) - 1.0);
        for voice in &mut self.voices {
            if let Some(pitch) = &voice.bending_pitch {
                voice.handle.set_playback_rate(pitch * bend, QUICKLY);
            }
        }
        self.keep_raining(scene, bend);
        let tracks = Tracks::at(&scene.moment);
        self.rest.set(tracks.level(TrackKind::Duck), tracks.level(TrackKind::LowPass));
        let started = self.started(scene, since);
        let mut heard = Vec::new();
        for firing in started.iter().filter(|firing| firing.kind() == TrackKind::Sound) {
            // A swing through a crowd is one sound, not the same one five times as loud.
            let layer = (&firing.track.sound, firing.track_id());
            if !heard.contains(&layer) {
                heard.push(layer);
                let hushes = |other: &Firing<'_>| {
                    matches!(other.kind(), TrackKind::Duck | TrackKind::LowPass)
                        && std::ptr::eq(other.event, firing.event)
                };
                self.play(scene, firing, !firing.can_be_hushed() || started.iter().any(hushes), bend);
            }
        }
    }

    /// The tracks whose start playback has passed since the real time `since`.
    fn started<'a>(&mut self, scene: &Scene<'a>, since: Flicks) -> Vec<Firing<'a>> {
        let world = scene.moment.now;
        let now = Readings::of(world);
        let passed = world.real_time() - since;
        let (last_real, last_world) =
            std::mem::replace(&mut self.heard_until, (world.real_time(), now.world));
        // After a jump, the scale of this instant is the best guess of how far the world has come.
        let world_then = if last_real == since {
            last_world
        } else {
            now.world - passed.times(world.scale(Subject::World).get())
        };
        let then = Readings::new(now.real - passed, world_then);
        let is_new = |firing: &Firing<'_>| {
            let clock: Clock = firing.track.clock;
            firing.start() <= now.on(clock) && (firing.event.real > since || firing.start() > then.on(clock))
        };
        scene.moment.feedback().since(then).filter(is_new).collect()
    }

    fn data(&mut self, sound: &Sound, values: &Values) -> Option<StaticSoundData> {
        let held = sound.file.as_ref().and_then(|path| Some((path, values.sound(path)?)));
        let Some((path, bytes)) = held else { return self.made.get(&sound.synth).cloned() };
        let rate = self.rate.get();
        let key = (path.clone(), sound.start.map(|start| start.flicks()));
        if self.decoded.get(&key).is_none_or(|kept| kept.rate != rate || kept.bytes != bytes) {
            // A drag of the start passes through many.
            let is_used = |(path, start): &(Name, Option<Flicks>)| {
                let mut sounds = values.first().sounds.values();
                sounds
                    .any(|own| own.file.as_ref() == Some(path) && own.start.map(|own| own.flicks()) == *start)
            };
            self.decoded.retain(|key, _| is_used(key));
            let data = decode(bytes).ok().map(|data| started(data, sound.start));
            // kira would loop for ever inside a sound with no frames.
            let data = data.filter(|data| !data.frames.is_empty());
            let data = data.and_then(|data| resampled(data, rate));
            self.decoded.insert(key.clone(), Decoded { bytes: bytes.to_vec(), rate, data });
        }
        self.decoded.get(&key)?.data.clone()
    }

    /// One that `stands_out` is spared ducking and the low-pass.
    fn play(&mut self, scene: &Scene<'_>, firing: &Firing<'_>, stands_out: bool, bend: f64) -> Option<()> {
        let Firing { event, track, .. } = firing;
        let audio = &scene.moment.now.tuning().audio;
        let camera = scene.camera;
        let sound =
            scene.moment.now.tuning().sounds.get(track.sound.as_ref()?).filter(|sound| sound.enabled)?;
        let offset = event.place.as_vec3() - camera.focus;
        let half_distance = (audio.half_distance as f32).max(1e-3);
        let nearness = half_distance / (half_distance + offset.with_y(0.0).length());
        let side = offset.dot((camera.focus - camera.eye).cross(Vec3::Y).normalize_or_zero());
        let luck = Scatter::of(event, firing.salt()).between(-1.0, 1.0);
        let pitch = sound.pitch * track.pitch * (1.0 + (sound.variety + track.variety) * f64::from(luck));
        let data = self.data(sound, scene.values)?.volume(decibels(
            (audio.volume * sound.volume * firing.amount.clamp(0.0, 4.0)) as f32 * nearness,
        ));
        let data = data.panning(0.85 * side / side.hypot(3.5)).playback_rate(if sound.bends {
            pitch * bend
        } else {
            pitch
        });
        let surplus = (self.voices.len() + 1).saturating_sub(audio.voices as usize);
        for mut voice in self.voices.drain(..surplus) {
            voice.handle.stop(QUICKLY);
        }
        let handle = if stands_out { self.manager.play(data).ok() } else { self.rest.play(data) }?;
        self.voices.push_back(Voice { handle, bending_pitch: sound.bends.then_some(pitch) });
        Some(())
    }

    fn keep_raining(&mut self, scene: &Scene<'_>, bend: f64) {
        let tuning = scene.moment.now.tuning();
        let wanted = tuning
            .sounds
            .get(Synth::Rain.word())
            .filter(|sound| sound.enabled && tuning.look.rain > 0.0 && scene.moment.now.fight().is_some());
        let is_same = |playing: &Sound| {
            wanted.is_some_and(|wanted| {
                (wanted.synth, &wanted.file, wanted.start) == (playing.synth, &playing.file, playing.start)
            })
        };
        if let Some((_, mut handle)) = self.rain.take_if(|rain| !is_same(&rain.0)) {
            handle.stop(QUICKLY);
        }
        let Some(sound) = wanted else { return };
        if self.rain.is_none() {
            let data =
                self.data(sound, scene.values).map(|data| data.loop_region(..).volume(Decibels::SILENCE));
            self.rain = data.and_then(|data| self.rest.play(data)).map(|handle| (sound.clone(), handle));
        }
        if let Some((_, handle)) = &mut self.rain {
            handle.set_volume(
                decibels((0.3 * tuning.audio.volume * sound.volume * tuning.look.rain.sqrt()) as f32),
                QUICKLY,
            );
            handle.set_playback_rate(if sound.bends { sound.pitch * bend } else { sound.pitch }, QUICKLY);
        }
    }
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * (HEADROOM * amplitude).log10()).max(Decibels::SILENCE.0))
}
