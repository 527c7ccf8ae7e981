//! Which moment of a variant is shown beside the lead's.

use std::ops::Range;
use std::str::FromStr;

use timewright_sim::take::{History, Timeline};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::Trigger;
use timewright_sim::world::{Event, Stamp};

use super::{Moment, Playhead};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Alignment {
    /// From the start of the loop, which each may have reached at another time.
    #[default]
    Real,
    World,
    /// Real time, shifted so that one such event falls on the same frame in all.
    Event(Trigger),
}

impl FromStr for Alignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "real" => Ok(Self::Real),
            "world" => Ok(Self::World),
            _ => text
                .parse()
                .map(Self::Event)
                .map_err(|problem| format!("write real, world or an event: {problem}")),
        }
    }
}

impl Alignment {
    /// As it reads back.
    pub fn typed(&self) -> String {
        match self {
            Self::Real => "real".into(),
            Self::World => "world".into(),
            Self::Event(trigger) => trigger.to_string(),
        }
    }
}

impl std::fmt::Display for Alignment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Real => f.write_str("real time"),
            Self::World => f.write_str("world time"),
            Self::Event(trigger) => trigger.fmt(f),
        }
    }
}

impl Alignment {
    /// The lead's event that the others are aligned on: the first `within` a loop or a clip, else the nearest.
    pub fn anchor<'a>(&self, lead: &'a History, within: Range<Flicks>, now: Flicks) -> Option<&'a Event> {
        let Self::Event(trigger) = self else { return None };
        let events = lead.events();
        let from_start = events[events.partition_point(|event| event.real < within.start)..].iter();
        let first =
            from_start.take_while(|event| event.real < within.end).find(|event| trigger.matches(event));
        first.or_else(|| nearest(lead, trigger, now))
    }
}

fn nearest<'a>(history: &'a History, trigger: &Trigger, time: Flicks) -> Option<&'a Event> {
    let events = history.events();
    let (before, after) = events.split_at(events.partition_point(|event| event.real < time));
    let matches = |event: &&Event| trigger.matches(event);
    let sides = before.iter().rfind(matches).into_iter().chain(after.iter().find(matches));
    sides.min_by_key(|event| (event.real - time).max(time - event.real))
}

/// The first tick that shows the event.
fn tick_of(history: &History, event: &Event) -> Tick {
    let rate = history.tick_rate();
    let tick = rate.tick_at(event.real);
    if rate.time_of(tick) < event.real { tick.next() } else { tick }
}

/// How much later the lead's event is seen in another replay of the same inputs.
fn lateness(lead: &History, anchor: &Event, other: &History) -> Option<Flicks> {
    let tick = tick_of(lead, anchor);
    let expected = other.tick_rate().time_of(other.tick_of_moment(lead.moment_at(tick)));
    let own = nearest(other, &anchor.into(), expected)?;
    Some(other.tick_rate().time_of(tick_of(other, own)) - lead.tick_rate().time_of(tick))
}

/// An alignment, with the stretch that is being watched.
#[derive(Clone, Debug, Default)]
pub struct Aligned {
    pub on: Alignment,
    /// The loop or the clip, in the lead's real time. It may be empty.
    pub within: Range<Flicks>,
    /// The start of the loop, while that is on, or of a review page's clip.
    pub loop_start: Option<Stamp>,
}

impl Aligned {
    /// How far the other's real time is ahead of the lead's, at the lead's `now`. World time has no such offset.
    pub fn offset(&self, lead: &History, other: &History, now: Flicks) -> Flicks {
        let time_of = |history: &History, moment| history.tick_rate().time_of(history.tick_of_moment(moment));
        let offset = match self.on {
            Alignment::Real => {
                // A clip that begins before the loop counts from the take's start.
                let start = self
                    .loop_start
                    .filter(|&start| time_of(lead, start) <= self.within.start + Flicks::FRAME);
                start.map(|start| time_of(other, start) - time_of(lead, start))
            }
            Alignment::World => None,
            Alignment::Event(_) => self.anchor(lead, now).and_then(|anchor| lateness(lead, anchor, other)),
        };
        offset.unwrap_or_default()
    }

    fn anchor<'a>(&self, lead: &'a History, now: Flicks) -> Option<&'a Event> {
        self.on.anchor(lead, self.within.clone(), now)
    }
}

/// What an offset depends on: the anchor's time or the loop's start, and how far both histories have got.
type Basis = (Option<Flicks>, Option<Stamp>, [Tick; 2]);

/// A variant's playhead, which keeps up with the lead's.
pub struct Companion {
    pub playhead: Playhead,
    offset: Option<(Basis, Flicks)>,
}

impl Companion {
    pub fn new(history: &History) -> Self {
        Self { playhead: Playhead::at(history, Tick(0)), offset: None }
    }

    pub fn follow(&mut self, own: &Timeline, lead: &Moment<'_>, aligned: &Aligned) {
        let (history, now) = (own.history(), lead.real_time());
        if aligned.on == Alignment::World {
            return self.playhead.seek(history, history.tick_of_world_time(lead.now.world_time()));
        }
        let anchor = aligned.anchor(lead.history, now).map(|anchor| anchor.real);
        let loop_start = aligned.loop_start.filter(|_| aligned.on == Alignment::Real);
        let basis = (anchor, loop_start, [history.end(), lead.history.end()]);
        self.offset.take_if(|known| known.0 != basis);
        let (_, offset) =
            *self.offset.get_or_insert_with(|| (basis, aligned.offset(lead.history, history, now)));
        self.playhead.glide_to(own, now + offset);
    }
}
