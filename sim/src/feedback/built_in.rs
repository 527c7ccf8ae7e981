//! The stack that every tuning has, as a table. Its values are keys of `attacks`, `impact` and a few others.

use super::TrackKind as K;
use crate::time::{ActorId, Duration, Ease, Flicks};
use crate::tuning::{Attack, Bearing, Clock, Family, Impact, Key, Motion, Name, Synth, Track, Tuning};
use crate::world::EventKind::{FoeSwing, Hit, Hurt, Parry, Ricochet, Shot, Strike, Swing, WallHit};
use crate::world::{Breed, Event, EventKind};

/// A key of `impact`, and how to read it.
struct Shared<T>(&'static str, fn(&Impact) -> T);

macro_rules! impact {
    ($key:ident) => {
        Shared(stringify!($key), |impact| impact.$key)
    };
}

enum Length {
    /// On the clock of `impact`.
    Tuned(Shared<Duration>),
    /// With no clock of its own, on that of `impact`.
    Seconds(f64, Option<Clock>),
}

/// An event, with the attack that it is part of.
struct Cause<'a> {
    event: &'a Event,
    attack: Option<&'a Attack>,
    tuning: &'a Tuning,
}

struct Row {
    kind: K,
    switch: Shared<bool>,
    length: Length,
    /// The attack's key for its amount, and the other keys of `impact` that shape it.
    keys: (Option<&'static str>, &'static [&'static str]),
    /// Its other values, if the event starts it.
    values: fn(&Cause<'_>) -> Option<Track>,
}

const SHAKE_TIME: Length = Length::Tuned(impact!(shake_time));

#[rustfmt::skip]
static STACK: [Row; 11] = [
    Row { kind: K::Ring, switch: impact!(trail), length: Length::Seconds(0.45, Some(Clock::Real)), keys: (None, &[]),
        values: |cause| Some(Track { size: cause.slam()?.reach, ease: Ease::OUT_QUAD, ..Track::default() }) },
    Row { kind: K::Shake, switch: impact!(camera_shake), length: SHAKE_TIME,
        keys: (Some("shake"), &["camera_travel", "shake_rate", "clock"]),
        values: |cause| Some(cause.jolt(cause.blow().map(|attack| attack.shake).or(cause.shock())?)) },
    Row { kind: K::Kick, switch: impact!(camera_kick), length: SHAKE_TIME, keys: (Some("kick"), &["clock"]),
        values: |cause| Some(cause.jolt(cause.blow()?.kick * if cause.is(&[Shot]) { -1.0 } else { 1.0 })) },
    Row { kind: K::Rumble, switch: impact!(rumble), length: SHAKE_TIME, keys: (Some("rumble"), &["clock"]),
        values: |cause| Some(cause.jolt(cause.blow().map(|attack| attack.rumble).or(cause.shock())?)) },
    Row { kind: K::BodyFlash, switch: impact!(flash), length: Length::Tuned(impact!(flash_time)), keys: (None, &["clock"]),
        values: |cause| cause.is(WOUNDS).then(|| cause.flash()) },
    Row { kind: K::BodyShake, switch: impact!(victim_shake), length: SHAKE_TIME,
        keys: (None, &["victim_travel", "shake_rate", "clock"]),
        values: |cause| cause.is(WOUNDS).then(|| cause.tremble()) },
    Row { kind: K::Number, switch: impact!(numbers), length: Length::Seconds(0.7, Some(Clock::Real)), keys: (None, &[]),
        values: |cause| cause.is(WOUNDS).then(Track::default) },
    Row { kind: K::Sparks, switch: impact!(sparks), length: Length::Seconds(0.3, Some(Clock::World)), keys: (None, &[]),
        values: |cause| cause.is(&[Hit, Ricochet, Parry]).then(|| cause.burst()) },
    Row { kind: K::Light, switch: impact!(sparks), length: Length::Seconds(0.13, None), keys: (None, &[]),
        values: |cause| cause.is(&[Hit, Parry]).then(|| cause.burst()) },
    Row { kind: K::Blood, switch: impact!(blood), length: Length::Seconds(0.3, Some(Clock::World)),
        keys: (None, &["stains", "stain_time"]),
        values: |cause| cause.event.draws_blood().then(Track::default) },
    Row { kind: K::Trail, switch: impact!(trail), length: Length::Seconds(0.16, Some(Clock::World)), keys: (None, &[]),
        values: |cause| cause.is(&[Swing]).then(Track::default) },
];

const WOUNDS: &[EventKind] = &[Hit, Hurt, WallHit];

impl Cause<'_> {
    fn is(&self, kinds: &[EventKind]) -> bool {
        kinds.contains(&self.event.kind)
    }

    fn slam(&self) -> Option<&Attack> {
        self.attack.filter(|attack| attack.motion == Motion::Slam && self.is(&[Swing, FoeSwing]))
    }

    /// The attack, if it is felt now.
    fn blow(&self) -> Option<&Attack> {
        self.attack.filter(|_| self.is(&[Hit, Hurt, Parry, Shot])).or(self.slam())
    }

    /// How hard something that is no attack is felt.
    fn shock(&self) -> Option<f64> {
        let wound =
            (self.is(&[Hurt]) && self.event.is_players_wound()).then_some(self.tuning.player.hurt_shake);
        wound.or(self.is(&[Strike]).then_some(self.tuning.lightning.shake))
    }

    fn jolt(&self, amount: f64) -> Track {
        let frequency = self.tuning.impact.shake_rate;
        Track { amount, frequency, ease: Ease::OUT_QUAD, direction: Bearing::Any, ..Track::default() }
    }

    fn tremble(&self) -> Track {
        let Impact { victim_travel: amount, shake_rate: frequency, .. } = self.tuning.impact;
        Track { amount, frequency, ..Track::default() }
    }

    fn flash(&self) -> Track {
        Track {
            hold: Duration::seconds(0.5 * self.tuning.impact.flash_time.flicks().seconds()),
            ..Track::default()
        }
    }

    fn burst(&self) -> Track {
        let size =
            if self.is(&[Parry]) { 1.2 } else { (0.45 + 0.12 * libm::sqrt(self.event.damage())).min(1.4) };
        Track { size, ..Track::default() }
    }
}

impl Length {
    fn under(&self, impact: &Impact) -> (Duration, Clock) {
        match *self {
            Self::Tuned(Shared(_, read)) => (read(impact), impact.clock),
            Self::Seconds(seconds, clock) => (Duration::seconds(seconds), clock.unwrap_or(impact.clock)),
        }
    }
}

/// How long after its event one can still be playing, on either clock.
pub(super) fn longest(impact: &Impact) -> Flicks {
    STACK.iter().map(|row| row.length.under(impact).0.flicks()).max().unwrap_or_default()
}

pub(super) fn tracks<'a>(event: &'a Event, tuning: &'a Tuning) -> impl Iterator<Item = Track> + use<'a> {
    let cause = Cause { event, attack: event.attack(tuning), tuning };
    let sound = sound(event, cause.attack).map(|name| Track {
        kind: K::Sound,
        sound: Some(name),
        ..Track::default()
    });
    let track = move |row: &Row| {
        let values = (row.values)(&cause)?;
        let (duration, clock) = row.length.under(&tuning.impact);
        Some(Track { kind: row.kind, mute: !row.switch.1(&tuning.impact), duration, clock, ..values })
    };
    STACK.iter().filter_map(track).chain(sound)
}

/// Those of an event of this kind, as part of that attack: for a game to play. A `hurt` is the player's, and a
/// `death` is a foe's.
pub fn built_in_tracks(tuning: &Tuning, kind: EventKind, attack: Option<&Name>) -> Vec<Track> {
    let damage = attack.and_then(|name| tuning.attacks.get(name)).map_or(0.0, |attack| attack.damage);
    let mut event = Event::imagined(kind, attack.cloned(), damage);
    event.facts.is_by_move = attack.is_some();
    event.target = (kind == EventKind::Death).then_some(ActorId(1));
    tracks(&event, tuning).filter(|track| !track.mute).collect()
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
pub struct TrackKeys {
    /// The attack's own first, and then those that all attacks share.
    pub all: Vec<Key>,
    pub duration: Option<Key>,
}

impl TrackKeys {
    pub fn of(kind: K, event: EventKind, attack: &Name) -> Self {
        let own = |word| Family::Attack.key().join(attack).join(word);
        let shared = |word: &str| Key::of(&["impact", word]);
        let Some(Row { switch, length, keys, .. }) = STACK.iter().find(|row| row.kind == kind) else {
            let sound = if matches!(event, Swing | Shot | FoeSwing) { "swing_sound" } else { "hit_sound" };
            return Self { all: vec![own(sound)], duration: None };
        };
        let duration = if let Length::Tuned(Shared(key, _)) = length { Some(shared(key)) } else { None };
        let all = keys.0.map(own).into_iter().chain([shared(switch.0)]).chain(duration.clone());
        Self { all: all.chain(keys.1.iter().copied().map(shared)).collect(), duration }
    }
}
