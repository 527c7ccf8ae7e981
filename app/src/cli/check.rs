use std::fmt;

use serde::Serialize;
use timewright_analysis::{FindingKind, estimated_flashing, findings};
use timewright_base::failure::Failure;
use timewright_export::screen;
use timewright_footage::Screening;
use timewright_playback::replay_warning;
use timewright_sim::time::{Duration, Tick};

use super::filming::{plain_reel, with_progress};
use super::{Input, Output, play_until, tick_at};

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// How long the pilot plays a tuning. A take is checked as it is
    #[arg(long, value_name = "T", default_value = "30s")]
    until: Duration,
    /// Draw every frame, and measure its flashing. Otherwise that is estimated, with no GPU
    #[arg(long)]
    pictures: bool,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let mut opened = self.input.open()?;
        let timewright_files::Opened { timeline, origin, cast, .. } = &mut opened;
        timeline.catch_up(Tick(u32::MAX));
        if let Some(warning) = replay_warning(timeline) {
            return Err(Failure::Other(format!("{}: {warning}", origin.title)));
        }
        if !origin.is_take {
            let until = tick_at(timeline, self.until);
            play_until(timeline, until);
        }
        let tuning = timeline.values().last()?;
        let mut found = findings(timeline.history(), &tuning);
        found.extend(cast.findings(timeline.history(), &tuning));
        let replays = origin.is_take.then_some(true);
        if self.pictures {
            let flashes = with_progress(move |progress| screen(&plain_reel(opened), progress))?;
            found.extend(flashes.into_iter().map(|flash| flash.finding));
        } else {
            found.extend(estimated_flashing(timeline.history(), &tuning));
        }
        found.sort_by_key(|finding| finding.kind);
        let findings = found.into_iter().map(|found| Line {
            fix: found.fix.iter().map(|edit| format!("{}={}", edit.key, edit.value)).collect(),
            kind: found.kind,
            message: found.message,
            key: found.key.to_string(),
            real: found.at.map(|at| at.seconds()),
        });
        self.output.print(&Report { replays, is_screened: self.pictures, findings: findings.collect() })
    }
}

#[derive(Serialize)]
struct Report {
    /// Null for a tuning.
    replays: Option<bool>,
    findings: Vec<Line>,
    #[serde(skip)]
    is_screened: bool,
}

#[derive(Serialize)]
struct Line {
    kind: FindingKind,
    message: String,
    key: String,
    real: Option<f64>,
    /// What mends it, as for `--set`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fix: Vec<String>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Line { message, key, real, fix, .. } in &self.findings {
            writeln!(
                f,
                "{message}\n    {key}{}",
                real.map(|real| format!(", at {real:.2} s")).unwrap_or_default()
            )?;
            fix.iter().try_for_each(|setting| writeln!(f, "    --set {setting}"))?;
        }
        if self.is_screened && self.findings.iter().all(|line| line.kind != FindingKind::FastFlashing) {
            writeln!(f, "Its pictures do not flash too fast. {}", Screening::CAVEAT)?;
        }
        let replays = if self.replays.is_some() { ", and the take replays" } else { "" };
        writeln!(f, "No errors{replays}. Findings: {}.", self.findings.len())
    }
}
