use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use timewright_sim::analysis::{Outcomes, differences, first_differing_event};
use timewright_sim::time::{Duration, Tick};
use timewright_sim::tuning::{Setting, Value};

use super::run::EventLine;
use super::{Output, play_until, replay, tick_at};
use crate::base::failure::Failure;
use crate::base::words::{event_gist, list_changes, outcome_rows, value};
use crate::files::Opened;
use crate::playback::performed_under;

#[derive(clap::Args)]
pub struct Compare {
    /// A tuning, a take or a preset's name
    a: PathBuf,
    /// The other. A tuning replays the inputs of the other side
    b: PathBuf,
    /// Change a value of B (repeatable)
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<Setting>,
    /// How long the pilot plays A, when neither is a take
    #[arg(long, value_name = "T", default_value = "20s")]
    until: Duration,
    #[command(flatten)]
    output: Output,
}

impl Compare {
    pub fn run(self) -> Result<(), Failure> {
        let edits: Vec<_> = self.settings.into_iter().map(|setting| setting.0).collect();
        let (mut a, mut b) = (Opened::named(&self.a)?, Opened::named(&self.b)?.with(&edits)?);
        let values = differences(&a.timeline.values().last()?, &b.timeline.values().last()?);
        if !a.origin.is_take && !b.origin.is_take {
            let until = tick_at(&a.timeline, self.until);
            play_until(&mut a.timeline, until);
        }
        match (a.origin.is_take, b.origin.is_take) {
            (true, true) => {}
            (false, true) => {
                a.timeline = performed_under(&b.timeline, &a.timeline.values().last()?, &a.origin.folder)?
            }
            (_, false) => {
                b.timeline = performed_under(&a.timeline, &b.timeline.values().last()?, &b.origin.folder)?
            }
        }
        for side in [&mut a, &mut b] {
            replay(&mut side.timeline, Tick(u32::MAX));
        }
        let [a, b] = [a.timeline.history(), b.timeline.history()];
        self.output.print(&Report {
            values: values
                .into_iter()
                .map(|found| ValueLine { key: found.key.to_string(), a: found.a, b: found.b })
                .collect(),
            outcomes: [a, b].map(|side| Outcomes::of(side, Tick(0)..side.end())).into(),
            first_difference: first_differing_event(a, b)
                .map(|events| events.map(|event| event.map(Into::into)).into()),
            in_words: first_differing_event(a, b).map(|events| events.map(event_gist)),
        })
    }
}

#[derive(Serialize)]
struct Report {
    values: Vec<ValueLine>,
    outcomes: Sides<Outcomes>,
    first_difference: Option<Sides<Option<EventLine>>>,
    #[serde(skip)]
    in_words: Option<[String; 2]>,
}

#[derive(Serialize)]
struct ValueLine {
    key: String,
    a: Value,
    b: Value,
}

#[derive(Serialize)]
struct Sides<T> {
    a: T,
    b: T,
}

impl<T> From<[T; 2]> for Sides<T> {
    fn from([a, b]: [T; 2]) -> Self {
        Self { a, b }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Values that differ: {}", self.values.len())?;
        self.values.iter().try_for_each(|ValueLine { key, a, b }| {
            writeln!(f, "  {key}: {} → {}", value(a), value(b))?;
            list_changes(a, b).iter().try_for_each(|line| writeln!(f, "    {line}"))
        })?;
        writeln!(f, "\n{:32}{:>10}{:>10}", "Outcomes", "A", "B")?;
        outcome_rows([&self.outcomes.a, &self.outcomes.b])
            .iter()
            .try_for_each(|(label, [a, b])| writeln!(f, "  {label:30}{a:>10}{b:>10}"))?;
        match &self.in_words {
            Some([a, b]) => writeln!(f, "\nThe first event that differs:\n  A: {a}\n  B: {b}"),
            None => writeln!(f, "\nEvery event is the same."),
        }
    }
}
