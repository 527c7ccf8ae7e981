//! Which tracks of feedback play at a moment, and how strongly. It is a function of the tuning and of the
//! events so far, so it rewinds for free. What a track looks or sounds like is the caller's business.

mod built_in;
mod envelope;
mod kinds;
mod trigger;

use std::borrow::Cow;

pub use self::built_in::{TrackKeys, built_in_tracks};
pub use self::kinds::{Presenter, TrackKind, Trait};
pub(crate) use self::trigger::{Cooldown, Listener};
use crate::time::{ActorId, Flicks};
use crate::tuning::{Clock, Name, Party, PlacedTrack, Solos, Track, Tuning};
use crate::world::{Event, TimeCore};

/// Built-in tracks look back no further than this many events, and stacks than the second figure.
const MOST_RECENT: usize = 256;
const MOST_RECENT_FOR_STACKS: usize = 4096;
/// Past this many at once, the oldest are left out.
const MOST_PLAYING: usize = 1024;

/// The two clocks that a track can count on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Readings {
    /// Outside pauses.
    pub real: Flicks,
    pub world: Flicks,
}

impl Readings {
    pub fn new(real: Flicks, world: Flicks) -> Self {
        Self { real, world }
    }

    pub fn of(world: &TimeCore) -> Self {
        Self::new(world.unpaused_time(), world.world_time())
    }

    pub fn at(event: &Event) -> Self {
        Self::new(event.unpaused, event.world)
    }

    pub fn on(self, clock: Clock) -> Flicks {
        match clock {
            Clock::Real => self.real,
            Clock::World => self.world,
        }
    }
}

/// A track that an event has started.
#[derive(Clone, Debug)]
pub struct Firing<'a> {
    pub event: &'a Event,
    /// The stack that plays it, and where it is written. `None` for a built-in track.
    pub source: Option<(&'a Name, PlacedTrack<'a>)>,
    pub track: Cow<'a, Track>,
    /// The track's own, times the move's weight and whatever it follows.
    pub amount: f64,
    pub length: Flicks,
    /// It is muted, or another is soloed.
    pub is_silent: bool,
    /// On its clock. It is below zero until its offset has passed.
    pub age: Flicks,
}

impl Firing<'_> {
    pub fn kind(&self) -> TrackKind {
        self.track.kind
    }

    /// On its clock.
    pub fn start(&self) -> Flicks {
        Readings::at(self.event).on(self.track.clock) + self.track.at.flicks()
    }

    /// The share of its length that has passed.
    pub fn progress(&self) -> f64 {
        self.age.share_of(self.length)
    }

    pub fn value(&self) -> f64 {
        self.value_at(self.age)
    }

    pub fn value_at(&self, age: Flicks) -> f64 {
        self.amount * self.track.level(age.share_of(self.length))
    }

    /// Its place in its stack from 1, or 0 if it is built in: two tracks of one event must not draw the same luck.
    pub fn salt(&self) -> i64 {
        self.source.map_or(0, |(_, placed)| placed.index as i64 + 1)
    }

    /// Tells its track from the others that the event starts.
    pub fn track_id(&self) -> (Option<&Name>, i64) {
        (self.source.map(|(stack, _)| stack), self.salt())
    }

    /// Of the tracks of one kind that are about one thing, only those of the highest rank show.
    pub fn rank(&self) -> u8 {
        u8::from(self.source.is_some() && self.kind().has(Trait::Replaces))
    }

    /// Whether Reduced flash dims it. The built-in glows are small.
    pub fn is_bright(&self) -> bool {
        self.kind().has(Trait::Flashes) || (self.kind().has(Trait::Glows) && self.source.is_some())
    }

    /// Whether another event's ducking and low-pass reach it.
    pub fn can_be_hushed(&self) -> bool {
        self.source.is_none()
    }

    /// Whose body it is about.
    pub fn actor(&self) -> ActorId {
        match self.track.who {
            Party::Victim => self.event.victim(),
            Party::Attacker => self.event.attacker,
        }
    }
}

/// A tuning's tracks, seen from one moment.
pub struct Feedback<'a> {
    tuning: &'a Tuning,
    /// In time order, up to the moment.
    events: &'a [Event],
    now: Readings,
    solos: Solos,
}

impl<'a> Feedback<'a> {
    /// `events` are in time order, and may run on past the world.
    pub fn at(world: &'a TimeCore, events: &'a [Event]) -> Self {
        let events = &events[..events.partition_point(|event| event.real <= world.real_time())];
        Self::new(world.tuning(), events, Readings::of(world))
    }

    pub fn new(tuning: &'a Tuning, events: &'a [Event], now: Readings) -> Self {
        Self { tuning, events, now, solos: Solos::of(tuning) }
    }

    /// For a picture that lies between two ticks.
    pub fn seen_at(self, now: Readings) -> Self {
        Self { now, ..self }
    }

    pub fn events(&self) -> &'a [Event] {
        self.events
    }

    /// Every track that the event at `index` starts, the silent ones too.
    pub fn started_by(&self, index: usize) -> impl Iterator<Item = Firing<'a>> {
        self.built_in(index).chain(self.stacked(index))
    }

    fn built_in(&self, index: usize) -> impl Iterator<Item = Firing<'a>> {
        let event = &self.events[index];
        built_in::tracks(event, self.tuning).map(move |track| self.fire(event, None, Cow::Owned(track)))
    }

    pub fn stacked(&self, index: usize) -> impl Iterator<Item = Firing<'a>> {
        let tuning = self.tuning;
        let so_far = &self.events[..=index];
        let started = tuning.enabled_stacks().filter(move |(name, stack)| {
            let listener =
                Listener { on: &stack.on, when: stack.when.as_ref(), identity: name.as_str().as_bytes() };
            listener.is_started_by(so_far, tuning)
        });
        started.flat_map(move |(name, _)| self.of_stack(name, &so_far[index]))
    }

    /// The stack's tracks, as `event` would start them.
    pub fn of_stack(&self, name: &'a Name, event: &'a Event) -> impl Iterator<Item = Firing<'a>> {
        let tracks = self.tuning.tracks_of(name);
        tracks.map(move |placed| self.fire(event, Some((name, placed)), Cow::Borrowed(placed.track)))
    }

    fn fire(
        &self,
        event: &'a Event,
        source: Option<(&'a Name, PlacedTrack<'a>)>,
        track: Cow<'a, Track>,
    ) -> Firing<'a> {
        let factors = track.factors(event, self.tuning);
        let length = if track.kind == TrackKind::Time {
            let length = track.effect_for(event, self.tuning).and_then(|effect| effect.duration.flicks());
            length.unwrap_or(track.duration.flicks())
        } else {
            envelope::stretch(track.duration.flicks(), factors.length)
        };
        // A picture between two ticks may be a little before an event of the later one.
        let since_event = (self.now.on(track.clock) - Readings::at(event).on(track.clock)).max(Flicks::ZERO);
        Firing {
            event,
            source,
            amount: track.amount * factors.amount,
            length,
            is_silent: self.solos.silence(&track),
            age: since_event - track.at.flicks(),
            track,
        }
    }

    /// Those that are running: the stacks' and then the built-in ones, each newest first.
    pub fn playing(&self) -> Vec<Firing<'a>> {
        let is_running = |firing: &Firing<'_>| (Flicks::ZERO..firing.length).contains(&firing.age);
        self.since(self.now).filter(is_running).take(MOST_PLAYING).collect()
    }

    /// All that can have been running at `then` or after, and some more.
    pub fn since(&self, then: Readings) -> impl Iterator<Item = Firing<'a>> {
        let built_in = built_in::longest(&self.tuning.impact);
        let [real, world] = [Clock::Real, Clock::World].map(|clock| self.longest_stack_on(clock));
        let is_within = move |index: usize, real: Flicks, world: Flicks| {
            let event = Readings::at(&self.events[index]);
            then.real - event.real <= real || then.world - event.world <= world
        };
        let newest_first = (0..self.events.len()).rev();
        let built_in = newest_first
            .clone()
            .take(MOST_RECENT)
            .take_while(move |&index| is_within(index, built_in, built_in));
        let stacked =
            newest_first.take(MOST_RECENT_FOR_STACKS).take_while(move |&index| is_within(index, real, world));
        let stacked =
            stacked.take_while(|_| !self.tuning.feedback.is_empty()).flat_map(|index| self.stacked(index));
        stacked.chain(built_in.flat_map(|index| self.built_in(index))).filter(|firing| !firing.is_silent)
    }

    /// How long after its event a stack's track on that clock can still be playing.
    fn longest_stack_on(&self, clock: Clock) -> Flicks {
        let heaviest = self.tuning.attacks.values().map(|attack| attack.weight).fold(1.0, f64::max);
        let end = |track: &Track| {
            let effect = track.effect.as_ref().filter(|_| track.kind == TrackKind::Time);
            let effect = effect.and_then(|name| self.tuning.effects.get(name)?.duration.flicks());
            let length = effect.map_or(track.duration.flicks(), |length| envelope::stretch(length, heaviest));
            // Twice the larger factor, for a curve that overshoots.
            let factor = track.follows.as_ref().map_or(1.0, |follows| 2.0 * follows.least.max(follows.most));
            track.at.flicks() + envelope::stretch(length, factor.max(1.0))
        };
        let tracks = self.tuning.feedback.values().flat_map(|stack| &stack.tracks);
        tracks.filter(|track| track.clock == clock).map(end).max().unwrap_or_default()
    }
}
