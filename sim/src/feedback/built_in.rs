//! The tracks that every tuning has. Their values are the keys of `attacks`, `impact` and a few others.

use crate::feedback::TrackKind as K;
use crate::time::{ActorId, Duration, Ease, Flicks};
use crate::tuning::{Attack, Bearing, Clock, Family, Impact, Key, Motion, Name, Synth, Track, Tuning};
use crate::world::{Breed, Event, EventKind};

const SPARK_SECONDS: f64 = 0.3;
const FLARE_SECONDS: f64 = 0.13;
const RING_SECONDS: f64 = 0.45;
const NUMBER_SECONDS: f64 = 0.7;
/// How long the trail outlasts the active frames.
const TRAIL_SECONDS: f64 = 0.16;

/// How long after its event one can still be playing, on either clock.
pub(super) fn longest(impact: &Impact) -> Flicks {
    impact.shake_time.flicks().max(impact.flash_time.flicks()).max(Flicks::from_seconds(NUMBER_SECONDS))
}

fn track(kind: K, is_on: bool, seconds: f64, clock: Clock) -> Track {
    Track { kind, mute: !is_on, duration: Duration::seconds(seconds), clock, ..Track::default() }
}

/// On the clock of `impact`, and as long as its shakes.
fn jolt(kind: K, is_on: bool, amount: f64, impact: &Impact) -> Track {
    Track {
        amount,
        duration: impact.shake_time,
        ease: Ease::OUT_QUAD,
        frequency: impact.shake_rate,
        direction: Bearing::Any,
        ..track(kind, is_on, 0.0, impact.clock)
    }
}

pub(super) fn tracks(event: &Event, tuning: &Tuning) -> Vec<Track> {
    let impact = &tuning.impact;
    let attack = event.attack(tuning);
    let mut tracks = Vec::new();
    let jolts = match (event.kind, attack) {
        (EventKind::Hit | EventKind::Hurt | EventKind::Parry, Some(attack)) => {
            Some((attack.shake, attack.kick, attack.rumble))
        }
        (EventKind::Shot, Some(attack)) => Some((attack.shake, -attack.kick, attack.rumble)),
        (EventKind::Swing | EventKind::FoeSwing, Some(attack)) if attack.motion == Motion::Slam => {
            let ring = track(K::Ring, impact.trail, RING_SECONDS, Clock::Real);
            tracks.push(Track { size: attack.reach, ease: Ease::OUT_QUAD, ..ring });
            Some((attack.shake, attack.kick, attack.rumble))
        }
        (EventKind::Hurt, None) if event.is_players_wound() => {
            Some((tuning.player.hurt_shake, 0.0, tuning.player.hurt_shake))
        }
        (EventKind::Strike, _) => Some((tuning.lightning.shake, 0.0, tuning.lightning.shake)),
        _ => None,
    };
    if let Some((shake, kick, rumble)) = jolts {
        tracks.push(jolt(K::Shake, impact.camera_shake, shake, impact));
        tracks.extend(attack.map(|_| jolt(K::Kick, impact.camera_kick, kick, impact)));
        tracks.push(jolt(K::Rumble, impact.rumble, rumble, impact));
    }
    if matches!(event.kind, EventKind::Hit | EventKind::Hurt | EventKind::WallHit) {
        let hold = Duration::seconds(0.5 * impact.flash_time.flicks().seconds());
        tracks.push(Track {
            duration: impact.flash_time,
            hold,
            ..track(K::BodyFlash, impact.flash, 0.0, impact.clock)
        });
        let tremble = jolt(K::BodyShake, impact.victim_shake, impact.victim_travel, impact);
        tracks.push(Track { ease: Ease::LINEAR, direction: Bearing::Along, ..tremble });
        tracks.push(track(K::Number, impact.numbers, NUMBER_SECONDS, Clock::Real));
    }
    let size = if event.kind == EventKind::Parry {
        1.2
    } else {
        (0.45 + 0.12 * libm::sqrt(event.damage())).min(1.4)
    };
    if matches!(event.kind, EventKind::Hit | EventKind::Ricochet | EventKind::Parry) {
        tracks.push(Track { size, ..track(K::Sparks, impact.sparks, SPARK_SECONDS, Clock::World) });
    }
    if matches!(event.kind, EventKind::Hit | EventKind::Parry) {
        tracks.push(Track { size, ..track(K::Light, impact.sparks, FLARE_SECONDS, impact.clock) });
    }
    if event.draws_blood() {
        tracks.push(track(K::Blood, impact.blood, SPARK_SECONDS, Clock::World));
    }
    if event.kind == EventKind::Swing {
        tracks.push(track(K::Trail, impact.trail, TRAIL_SECONDS, Clock::World));
    }
    tracks.extend(sound(event, attack).map(|name| Track {
        kind: K::Sound,
        sound: Some(name),
        ..Track::default()
    }));
    tracks
}

impl Event {
    /// Of a `hurt`. A game that names no victim reports the attacker as one.
    fn is_players_wound(&self) -> bool {
        [ActorId::PLAYER, self.attacker].contains(&self.victim())
    }

    pub fn draws_blood(&self) -> bool {
        // A game's own victims have no breed.
        let is_flesh = !matches!(self.breed, Some(Breed::Dummy(_)));
        match self.kind {
            EventKind::Hit | EventKind::WallHit => is_flesh,
            EventKind::Hurt => self.is_players_wound(),
            EventKind::Death => is_flesh && self.victim() != ActorId::PLAYER,
            _ => false,
        }
    }
}

fn sound(event: &Event, attack: Option<&Attack>) -> Option<Name> {
    let recipe = match event.kind {
        EventKind::Swing | EventKind::Shot | EventKind::FoeSwing => return attack?.swing_sound.clone(),
        EventKind::Hit | EventKind::Parry | EventKind::Hurt if let Some(attack) = attack => {
            return attack.hit_sound.clone();
        }
        EventKind::Dodge | EventKind::Sail => Synth::Dodge,
        EventKind::Hurt if event.is_players_wound() => Synth::Hurt,
        EventKind::Death => Synth::Death,
        EventKind::Telegraph => Synth::Growl,
        EventKind::Warning => Synth::Warning,
        EventKind::Strike => Synth::Thunder,
        EventKind::WallHit => Synth::HitHeavy,
        EventKind::QteStart => Synth::QteStart,
        EventKind::QtePress | EventKind::Board | EventKind::Leave | EventKind::Charged => Synth::QtePress,
        EventKind::QteSuccess | EventKind::Solved => Synth::QteSuccess,
        EventKind::QteFail | EventKind::Lost => Synth::QteFail,
        _ => return None,
    };
    Some(recipe.word().into())
}

/// The keys that give a built-in track of an attack its values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrackKeys {
    /// The attack's own first, and then those that all attacks share.
    pub all: Vec<Key>,
    pub duration: Option<Key>,
    pub switch: Option<Key>,
}

impl TrackKeys {
    pub fn of(kind: K, event: EventKind, attack: &Name) -> Self {
        let is_swing = matches!(event, EventKind::Swing | EventKind::Shot | EventKind::FoeSwing);
        let (own, switch, duration, more): (_, _, _, &[&str]) = match kind {
            K::Shake => ("shake", "camera_shake", "shake_time", &["camera_travel", "shake_rate", "clock"]),
            K::Kick => ("kick", "camera_kick", "shake_time", &["clock"]),
            K::Rumble => ("rumble", "rumble", "shake_time", &["clock"]),
            K::BodyFlash => ("", "flash", "flash_time", &["clock"]),
            K::BodyShake => ("", "victim_shake", "shake_time", &["victim_travel", "shake_rate", "clock"]),
            K::Sparks | K::Light => ("", "sparks", "", &[]),
            K::Blood => ("", "blood", "", &["stains", "stain_time"]),
            K::Number => ("", "numbers", "", &[]),
            K::Trail | K::Ring => ("", "trail", "", &[]),
            K::Sound => (if is_swing { "swing_sound" } else { "hit_sound" }, "", "", &[]),
            _ => return Self::default(),
        };
        let shared = |word: &str| (!word.is_empty()).then(|| Key::of(&["impact", word]));
        let own = (!own.is_empty()).then(|| Family::Attack.key().join(attack).join(own));
        let all = own
            .into_iter()
            .chain([switch, duration].into_iter().chain(more.iter().copied()).filter_map(shared));
        Self { all: all.collect(), duration: shared(duration), switch: shared(switch) }
    }
}

impl Tuning {
    /// The built-in tracks of an event of this kind, as part of that attack: for a game to play.
    /// A `hurt` is the player's, and a `death` is a foe's.
    pub fn built_in_tracks(&self, kind: EventKind, attack: Option<&Name>) -> Vec<Track> {
        let damage = attack.and_then(|name| self.attacks.get(name)).map_or(0.0, |attack| attack.damage);
        let mut event = Event::imagined(kind, attack.cloned(), damage);
        event.facts.is_by_move = attack.is_some();
        event.target = (kind == EventKind::Death).then_some(ActorId(1));
        tracks(&event, self).into_iter().filter(|track| !track.mute).collect()
    }
}
