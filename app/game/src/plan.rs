//! What a game is told before a pass: its seed, values and inputs, and what to report.

use std::ops::Range;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use serde_json::{Value, json};
use timewright_base::failure::Failure;
use timewright_export::game_data;
use timewright_sim::take::{Feed, Passes, Performance, Timeline, Values};
use timewright_sim::time::{Duration, Flicks, Tick};
use timewright_sim::trace::About;
use timewright_sim::tuning::{Name, Tuning};

const FRAME_RATE: u32 = 60;
/// How often the other nodes' places are reported, to tell where a replay parts.
const SURVEY: Flicks = Flicks::from_frames(15);
/// The same, where frame rates are compared.
pub(crate) const FINE_SURVEY: Flicks = Flicks::from_frames(2);
/// Up to this long, every frame is a picture. Past it, every other one.
pub(crate) const LONGEST_AT_FULL_RATE: Flicks = Flicks::from_frames(600);
/// Drawn before the first picture that counts, so that particles and shaders have begun.
const WARM_UP: Flicks = Flicks::from_frames(10);

/// Before and after a ghost's stretch, so that a press just before it counts and a longer jump is seen to land.
const RUN_UP: Flicks = Flicks::from_frames(60);
const RUN_OUT: Flicks = Flicks::from_frames(120);

/// One of the game's input actions, held for a while.
#[derive(Clone, Debug, PartialEq)]
pub struct Press {
    pub action: String,
    pub held: Range<Flicks>,
}

impl FromStr for Press {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts =
            text.rsplit_once('=').and_then(|(action, span)| Some((action.trim(), span.split_once("..")?)));
        let (action, (from, to)) = parts.ok_or("write it as ACTION=FROM..TO, for example jump=0.5s..0.6s")?;
        let held = from.parse::<Duration>()?.flicks()..to.parse::<Duration>()?.flicks();
        if held.is_empty() {
            return Err(format!("it ends at {to}, which is not after {from}"));
        }
        Ok(Self { action: action.into(), held })
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Inputs {
    /// In real time, by a person, and by these.
    Live(Vec<Press>),
    Scripted(Vec<Press>),
    Replayed(Arc<Performance>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    values: Values,
    inputs: Inputs,
    pub(crate) player: Option<Name>,
    pub(crate) until: Flicks,
    /// Before this it reports no frames, which would take longer than playing them.
    quiet_until: Flicks,
    pub(crate) pictured: Range<Tick>,
    /// It is played at this rate in place of the recording's, to be compared with others.
    other_rate: Option<u32>,
}

impl Plan {
    /// A new recording, under the values as they are after every edit.
    pub fn recording(
        values: &Values,
        is_live: bool,
        presses: Vec<Press>,
        player: Option<Name>,
    ) -> Result<Self, Failure> {
        let inputs = if is_live { Inputs::Live(presses) } else { Inputs::Scripted(presses) };
        let (until, pictured) = (Performance::LONGEST, Range::default());
        Ok(Self {
            values: values.whole()?,
            inputs,
            player,
            until,
            quiet_until: Flicks::ZERO,
            pictured,
            other_rate: None,
        })
    }

    pub fn replay(passes: &Passes, values: &Values) -> Self {
        // Under other values it may run slower, or stand for good.
        let until = passes.recording.length().times(2.0) + Flicks::from_frames(600);
        Self {
            values: values.clone(),
            inputs: Inputs::Replayed(passes.performance.clone()),
            player: passes.chosen_player().cloned(),
            until: until.min(Flicks::LIMIT),
            quiet_until: Flicks::ZERO,
            pictured: Range::default(),
            other_rate: None,
        }
    }

    /// It ends at this real time, if not before.
    pub fn until(self, time: Flicks) -> Self {
        Self { until: time.min(self.until), ..self }
    }

    /// Just enough to measure that stretch, and to draw its path. It cannot stand for the whole take.
    pub fn ghost(self, span: Range<Flicks>) -> Self {
        Self { quiet_until: (span.start - RUN_UP).max(Flicks::ZERO), ..self.until(span.end + RUN_OUT) }
    }

    pub fn drawn(self, pictured: Range<Tick>) -> Self {
        Self { pictured, ..self }
    }

    pub(crate) fn at_rate(self, rate: u32) -> Self {
        Self { other_rate: Some(rate), ..self }
    }

    pub fn values(&self) -> &Values {
        &self.values
    }

    pub(crate) fn is_live(&self) -> bool {
        matches!(self.inputs, Inputs::Live(_))
    }

    pub(crate) fn is_drawn(&self) -> bool {
        !self.pictured.is_empty()
    }

    fn seed(&self) -> u32 {
        if let Inputs::Replayed(own) = &self.inputs { own.seed } else { self.values.first().seed as u32 }
    }

    pub(crate) fn frame_rate(&self) -> u32 {
        self.other_rate.unwrap_or(if let Inputs::Replayed(own) = &self.inputs {
            own.frame_rate
        } else {
            FRAME_RATE
        })
    }

    /// Once the game has joined `timeline`, has a recording keep what a replay needs.
    pub fn prepare(&self, timeline: &mut Timeline) {
        if !matches!(self.inputs, Inputs::Replayed(_)) {
            let start =
                Performance { seed: self.seed(), frame_rate: self.frame_rate(), ..Performance::default() };
            Feed::keep_performance(timeline, start, self.player.clone());
        }
    }

    /// Each has the tables that differ from the one before.
    fn tunings(&self) -> Result<Vec<Value>, Failure> {
        let mut before = Value::Null;
        let entry = |(real, tuning): (Flicks, Tuning)| {
            let data = game_data(&tuning);
            let mut tables = data.as_object().cloned().unwrap_or_default();
            tables.retain(|name, table| before.get(name) != Some(table));
            before = data;
            json!({ "real": real.seconds(), "tuning": tables })
        };
        Ok(self.values.schedule()?.into_iter().map(entry).collect())
    }

    pub(crate) fn to_json(&self, sounds: &Path) -> Result<Value, Failure> {
        let (presses, replayed) = match &self.inputs {
            Inputs::Live(presses) | Inputs::Scripted(presses) => (&presses[..], None),
            Inputs::Replayed(performance) => (&[][..], Some(performance)),
        };
        let press = |Press { action, held }: &Press| json!({ "action": action, "from": held.start.seconds(), "to": held.end.seconds() });
        let input = |(clock, text): &(Flicks, String)| json!([clock.seconds(), text]);
        let [from, to] =
            [self.pictured.start, self.pictured.end].map(|tick| self.values.first().tick_rate.time_of(tick));
        let every = if to.min(self.until) - from <= LONGEST_AT_FULL_RATE { 1 } else { 2 };
        Ok(json!({
            "seed": self.seed(),
            "frame_rate": self.frame_rate(),
            "live": self.is_live(),
            "player": self.player,
            "tunings": self.tunings()?,
            "presses": Vec::from_iter(presses.iter().map(press)),
            "inputs": replayed.map(|own| Vec::from_iter(own.inputs.iter().map(input))),
            "end": replayed.map(|own| own.end.seconds()),
            "quiet_until": self.quiet_until.seconds(),
            "until": self.until.seconds(),
            "pictures": self.is_drawn().then(|| json!({ "from": (from - WARM_UP).seconds(), "to": to.seconds(), "every": every })),
            "survey": if self.other_rate.is_some() { FINE_SURVEY } else { SURVEY }.seconds(),
            "by_ticks": self.other_rate.is_some(),
            "most_values": Tuning::MOST_GAME_VALUES,
            "most_signals": About::MOST_SIGNALS,
            "sounds": sounds.to_string_lossy(),
        }))
    }
}
