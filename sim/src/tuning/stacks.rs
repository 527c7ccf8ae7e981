//! What stacks of feedback must agree on, and the part of them that belongs to the fight.

use super::{Conditions, Family, Name, Problem, Stack, Track, Trigger, Tuning};
use crate::feedback::TrackKind;

/// A track, and where it is written: in the stack that plays it, or in the one that that shares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedTrack<'a> {
    pub owner: &'a Name,
    pub index: usize,
    pub track: &'a Track,
}

/// A stack that can change the fight.
#[derive(PartialEq)]
pub(crate) struct TimedStack<'a> {
    pub(crate) name: &'a Name,
    pub(crate) on: &'a Trigger,
    pub(crate) when: Option<&'a Conditions>,
    /// Its `time` tracks that play.
    pub(crate) tracks: Vec<&'a Track>,
}

#[derive(Clone, Copy)]
pub(crate) struct Solos {
    any: bool,
    of_time: bool,
}

impl Solos {
    pub(crate) fn of(tuning: &Tuning) -> Self {
        let of_time = tuning.soloed_tracks().any(|track| track.kind == TrackKind::Time);
        Self { any: tuning.soloed_tracks().next().is_some(), of_time }
    }

    pub(crate) fn silence(self, track: &Track) -> bool {
        let is_outshone = if track.kind == TrackKind::Time { self.of_time } else { self.any };
        track.mute || (is_outshone && !track.solo)
    }
}

impl Tuning {
    /// The shared ones first.
    pub fn tracks_of(&self, stack: &Name) -> impl Iterator<Item = PlacedTrack<'_>> + use<'_> {
        let own = self.feedback.get_key_value(stack);
        let shared = own.and_then(|(_, stack)| self.feedback.get_key_value(stack.like.as_ref()?));
        shared.into_iter().chain(own).flat_map(|(owner, stack)| {
            stack.tracks.iter().enumerate().map(move |(index, track)| PlacedTrack { owner, index, track })
        })
    }

    pub fn enabled_stacks(&self) -> impl Iterator<Item = (&Name, &Stack)> {
        self.feedback.iter().filter(|(_, stack)| stack.enabled)
    }

    /// Those that would play if they were started.
    fn soloed_tracks(&self) -> impl Iterator<Item = &Track> {
        let tracks = self.enabled_stacks().flat_map(|(name, _)| self.tracks_of(name));
        tracks.map(|placed| placed.track).filter(|track| track.solo && !track.mute)
    }

    /// The fight reads nothing else of `feedback`.
    pub(crate) fn timed_stacks(&self) -> Vec<TimedStack<'_>> {
        let solos = Solos::of(self);
        let plays = |track: &&Track| track.kind == TrackKind::Time && !solos.silence(track);
        let stacks = self.enabled_stacks().map(|(name, stack)| TimedStack {
            name,
            on: &stack.on,
            when: stack.when.as_ref(),
            tracks: self.tracks_of(name).map(|placed| placed.track).filter(plays).collect(),
        });
        stacks.filter(|stack| !stack.tracks.is_empty()).collect()
    }

    pub(super) fn check_stacks(&self) -> Result<(), Problem> {
        for (name, stack) in &self.feedback {
            let key = Family::Stack.key().join(name);
            if let Some(shared) = &stack.like
                && let Some(further) = self.feedback.get(shared).and_then(|shared| shared.like.as_ref())
            {
                let cause = format!("`{shared}` itself shares `{further}`, and sharing goes one stack deep");
                return Err(Problem::new(&key.join("like"), cause));
            }
            let key = key.join("tracks");
            if stack.tracks.len() > Stack::MOST_TRACKS {
                let cause =
                    format!("{} tracks are past the limit of {}", stack.tracks.len(), Stack::MOST_TRACKS);
                return Err(Problem::new(&key, cause).blaming_key());
            }
            for (index, track) in stack.tracks.iter().enumerate() {
                let key = key.join(index);
                let lacks = |what: &str, example: &str| {
                    let cause = format!("a `{}` track needs its `{what}`", track.kind.word());
                    Err(Problem::new(&key, cause).help(format!("add {what} = \"{example}\", for example")))
                };
                match track.kind {
                    TrackKind::Time if track.effect.is_none() => return lacks("effect", "hit_heavy"),
                    TrackKind::Sound if track.sound.is_none() => return lacks("sound", "thump"),
                    _ => {}
                }
                if let Some(follows) = track.follows.as_ref().filter(|follows| follows.from > follows.to) {
                    let cause = format!("{} is above `to`, which is {}", follows.from, follows.to);
                    return Err(Problem::new(&key.join("follows").join("from"), cause));
                }
            }
        }
        Ok(())
    }

    /// Tells whether a track plays, given the mutes and solos.
    pub fn track_filter(&self) -> impl Fn(&Track) -> bool + use<> {
        let solos = Solos::of(self);
        move |track| !solos.silence(track)
    }
}
