use std::fmt;

use serde::Serialize;
use timewright_analysis::{FindingKind, findings};
use timewright_base::failure::Failure;
use timewright_playback::replay_warning;
use timewright_sim::time::{Duration, Tick};

use super::{Input, Output, play_until, tick_at};

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// How long the pilot plays a tuning. A take is checked as it is
    #[arg(long, value_name = "T", default_value = "30s")]
    until: Duration,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let timewright_files::Opened { mut timeline, origin, cast, .. } = self.input.open()?;
        timeline.catch_up(Tick(u32::MAX));
        if let Some(warning) = replay_warning(&timeline) {
            return Err(Failure::Other(format!("{}: {warning}", origin.title)));
        }
        if !origin.is_take {
            let until = tick_at(&timeline, self.until);
            play_until(&mut timeline, until);
        }
        let tuning = timeline.values().last()?;
        let found = findings(timeline.history(), &tuning)
            .into_iter()
            .chain(cast.findings(timeline.history(), &tuning));
        let findings = found.map(|found| Line {
            kind: found.kind,
            message: found.message,
            key: found.key.to_string(),
            real: found.at.map(|at| at.seconds()),
        });
        self.output.print(&Report { replays: origin.is_take.then_some(true), findings: findings.collect() })
    }
}

#[derive(Serialize)]
struct Report {
    /// Null for a tuning.
    replays: Option<bool>,
    findings: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    kind: FindingKind,
    message: String,
    key: String,
    real: Option<f64>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Line { message, key, real, .. } in &self.findings {
            writeln!(
                f,
                "{message}\n    {key}{}",
                real.map(|real| format!(", at {real:.2} s")).unwrap_or_default()
            )?;
        }
        let replays = if self.replays.is_some() { ", and the take replays" } else { "" };
        writeln!(f, "No errors{replays}. Findings: {}.", self.findings.len())
    }
}
