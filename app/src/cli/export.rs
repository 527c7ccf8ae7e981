use std::path::PathBuf;

use timewright_sim::take::Variant;
use timewright_sim::time::{Duration, Tick};
use timewright_sim::tuning::Tuning;

use super::{Input, Output, Written, play_until, replay, tick_at};
use crate::base::failure::Failure;
use crate::export::{Engine, Handover};
use crate::files::Opened;
use crate::playback::Side;

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    input: Input,
    /// Whom it is for
    #[arg(long, value_enum, ignore_case = true)]
    engine: Engine,
    /// The folder to write
    #[arg(short = 'o', long = "output", value_name = "DIR")]
    folder: PathBuf,
    /// For a take that has an A and a B [default: the one that was being played]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Side>,
    /// What the page of changes starts from [default: the other side, else FILE before --set, else the defaults]
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
    /// How long the pilot plays a tuning for frames.csv. A take is written as it is
    #[arg(long, value_name = "T", default_value = "10s")]
    until: Duration,
    #[command(flatten)]
    output: Output,
}

#[derive(serde::Serialize)]
struct Report {
    /// Null where there is no A and B.
    side: Option<Side>,
    #[serde(flatten)]
    written: Written,
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.written)?;
        writeln!(
            f,
            "{}",
            self.side.map_or("There is one tuning, with no A and B.".into(), |side| format!(
                "This is side {side}."
            ))
        )
    }
}

impl Export {
    pub fn run(self) -> Result<(), Failure> {
        let Opened { mut timeline, origin, mut review, .. } = self.input.open()?;
        let mut own_tuning = None;
        match (self.side, &mut review.aside) {
            (Some(_), None) => return Err(Failure::Other(format!("{} has no A and B", origin.title))),
            (Some(side), Some(aside)) if Side::of(aside) == side => {
                let other = crate::playback::other_side(&timeline, aside, None, &origin.folder)?;
                // A replay cannot gain or lose entries, so the values come from the side itself.
                own_tuning = Some(Tuning::clone(&aside.tuning));
                *aside = Variant::new(std::mem::replace(&mut timeline, other).values(), !aside.is_a)?;
            }
            _ => {}
        }
        if self.engine == Engine::Json {
            replay(&mut timeline, Tick(u32::MAX));
            let until = if origin.is_take { Tick(0) } else { tick_at(&timeline, self.until) };
            play_until(&mut timeline, until);
        }
        let mut handover = Handover::new(&timeline, &origin, review.aside.as_ref())?;
        handover.tuning = own_tuning.unwrap_or(handover.tuning);
        if let Some(path) = &self.against {
            handover.old = (path.display().to_string(), Opened::named(path)?.timeline.values().last()?);
        }
        self.output.print(&Report {
            side: handover.side,
            written: Written::of(handover.write(self.engine, &self.folder)?),
        })
    }
}
