use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use timewright_analysis::{Outcomes, first_differing_event};
use timewright_base::changes::{Change, changes};
use timewright_base::failure::Failure;
use timewright_base::words::{event_gist, outcome_caveat, outcome_rows};
use timewright_files::Opened;
use timewright_playback::{Lineup, Sweep, performed_under};
use timewright_sim::take::Timeline;
use timewright_sim::time::{Duration, Tick};
use timewright_sim::tuning::{Setting, Value, differences};

use super::run::EventLine;
use super::{Output, play_until, replay, tick_at};

#[derive(clap::Args)]
pub struct Compare {
    /// A tuning, a take or a preset's name
    a: PathBuf,
    /// The other. A tuning replays the inputs of the other side
    #[arg(required_unless_present = "vary")]
    b: Option<PathBuf>,
    /// In place of B: replay A's inputs with one value at from 2 to 6 settings
    #[arg(long, value_name = "KEY=A,B,C", conflicts_with = "b")]
    vary: Option<Sweep>,
    /// Change a value of B, or with --vary of all (repeatable)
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
        let edits: Vec<_> = self.settings.iter().map(|setting| setting.0.clone()).collect();
        match (&self.vary, &self.b) {
            (Some(sweep), _) => self.sweep(Opened::named(&self.a)?.with(&edits)?, sweep),
            (None, b) => self
                .pair(Opened::named(&self.a)?, Opened::named(b.as_ref().unwrap_or(&self.a))?.with(&edits)?),
        }
    }

    fn sweep(&self, Opened { mut timeline, origin, .. }: Opened, sweep: &Sweep) -> Result<(), Failure> {
        // A bad setting is refused before the pilot plays.
        Lineup::varied(&timeline, sweep, &origin.folder)?;
        if !origin.is_take {
            let until = tick_at(&timeline, self.until);
            play_until(&mut timeline, until);
        }
        let line = |(mut side, name): (Timeline, &str)| {
            replay(&mut side, Tick(u32::MAX));
            VariantLine {
                name: name.into(),
                outcomes: Outcomes::of(side.history(), Tick(0)..side.history().end()),
            }
        };
        let sides = Lineup::varied(&timeline, sweep, &origin.folder)?.sides;
        let variants = sides.into_iter().zip(sweep.names()).map(line).collect();
        self.output.print(&SweepReport { key: sweep.key.to_string(), variants })
    }

    fn pair(&self, mut a: Opened, mut b: Opened) -> Result<(), Failure> {
        let [old, new] = [a.timeline.values().last()?, b.timeline.values().last()?];
        if !a.origin.is_take && !b.origin.is_take {
            let until = tick_at(&a.timeline, self.until);
            play_until(&mut a.timeline, until);
        }
        match (a.origin.is_take, b.origin.is_take) {
            (true, true) => {}
            (false, true) => a.timeline = performed_under(&b.timeline, a.timeline.values())?,
            (_, false) => b.timeline = performed_under(&a.timeline, b.timeline.values())?,
        }
        for side in [&mut a, &mut b] {
            replay(&mut side.timeline, Tick(u32::MAX));
        }
        let [a, b] = [a.timeline.history(), b.timeline.history()];
        self.output.print(&Report {
            changes: changes(&old, &new),
            values: differences(&old, &new)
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
    #[serde(skip)]
    changes: Vec<Change>,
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
        writeln!(f, "Changes from A to B: {}", self.changes.len())?;
        for change in &self.changes {
            writeln!(f, "  {change}  [{}]", change.key)?;
            change.detail.iter().try_for_each(|detail| writeln!(f, "    {detail}"))?;
        }
        writeln!(f)?;
        write_outcomes(f, "Outcomes", &["A", "B"], &[self.outcomes.a.clone(), self.outcomes.b.clone()])?;
        match &self.in_words {
            Some([a, b]) => writeln!(f, "\nThe first event that differs:\n  A: {a}\n  B: {b}"),
            None => writeln!(f, "\nEvery event is the same."),
        }
    }
}

#[derive(Serialize)]
struct SweepReport {
    key: String,
    variants: Vec<VariantLine>,
}

#[derive(Serialize)]
struct VariantLine {
    name: String,
    outcomes: Outcomes,
}

impl fmt::Display for SweepReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (names, outcomes): (Vec<_>, Vec<_>) =
            self.variants.iter().map(|line| (line.name.as_str(), line.outcomes.clone())).unzip();
        write_outcomes(f, &self.key, &names, &outcomes)
    }
}

fn write_outcomes(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    names: &[&str],
    sides: &[Outcomes],
) -> fmt::Result {
    let width = names.iter().map(|name| name.chars().count() + 2).fold(10, usize::max);
    let heads = (heading.to_owned(), names.iter().map(|&name| name.to_owned()).collect());
    let rows = outcome_rows(sides).into_iter().map(|(label, cells)| (format!("  {label}"), cells));
    [heads].into_iter().chain(rows).try_for_each(|(label, cells)| {
        write!(f, "{label:32}")?;
        cells.iter().try_for_each(|cell| write!(f, "{cell:>width$}"))?;
        writeln!(f)
    })?;
    outcome_caveat(sides).iter().try_for_each(|caveat| writeln!(f, "{caveat}"))
}
