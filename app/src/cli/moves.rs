use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use timewright_analysis::{FrameData, frame_data};
use timewright_base::failure::Failure;
use timewright_base::words;
use timewright_playback::{Practice, Step};
use timewright_sim::room::{Combo, Drill};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Name;

use super::{Input, Output};

#[derive(clap::Args)]
pub struct Moves {
    #[command(flatten)]
    input: Input,
    /// Also play these buttons on a zombie, each as early as it can act, and say whether that is a true combo
    #[arg(long, value_name = "light,light,heavy")]
    combo: Option<Combo>,
    #[command(flatten)]
    output: Output,
}

impl Moves {
    pub fn run(self) -> Result<(), Failure> {
        let tuning = Arc::new(self.input.open()?.timeline.values().last()?);
        let practice = self.combo.and_then(|combo| Practice::new(&Drill::of_combo(combo, &tuning), &tuning));
        practice.iter().try_for_each(Practice::check)?;
        let moves = frame_data(&tuning).into_iter().map(Line::from).collect();
        self.output.print(&Report { moves, combo: practice.as_ref().map(ComboReport::from) })
    }
}

#[derive(Serialize)]
struct Report {
    moves: Vec<Line>,
    #[serde(skip_serializing_if = "Option::is_none")]
    combo: Option<ComboReport>,
}

#[derive(Serialize)]
struct ComboReport {
    steps: Vec<StepLine>,
    is_true: bool,
    #[serde(skip)]
    verdict: Option<String>,
}

/// In seconds of real time.
#[derive(Serialize)]
struct StepLine {
    name: String,
    hit: Option<f64>,
    gap: f64,
    #[serde(skip)]
    frames: [String; 2],
}

impl From<&Practice> for ComboReport {
    fn from(practice: &Practice) -> Self {
        let line = |step: &Step| StepLine {
            name: step.name().into(),
            hit: step.hit.map(Flicks::seconds),
            gap: step.gap().seconds(),
            frames: [step.hit.map_or("-".into(), words::frames), words::frames(step.gap())],
        };
        Self {
            steps: practice.steps.iter().map(line).collect(),
            is_true: practice.is_a_true_combo(),
            verdict: practice.verdict(),
        }
    }
}

/// In seconds.
#[derive(Serialize)]
struct Line {
    name: Name,
    startup: f64,
    active: f64,
    recovery: f64,
    advantage: f64,
    #[serde(skip)]
    frames: [String; 4],
}

impl From<FrameData> for Line {
    fn from(data: FrameData) -> Self {
        Self {
            frames: words::frame_data(&data),
            startup: data.startup.seconds(),
            active: data.active.seconds(),
            recovery: data.recovery.seconds(),
            advantage: data.advantage.seconds(),
            name: data.name,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, " start-up    active  recovery    on hit  move (in frames)")?;
        self.moves.iter().try_for_each(
            |Line { name, frames: [startup, active, recovery, advantage], .. }| {
                writeln!(f, "{startup:>9} {active:>9} {recovery:>9} {advantage:>9}  {name}")
            },
        )?;
        let Some(combo) = &self.combo else { return Ok(()) };
        writeln!(f, "\n  hits at       gap  step (in frames)")?;
        for StepLine { name, frames: [hit, gap], .. } in &combo.steps {
            writeln!(f, "{hit:>9} {gap:>9}  {name}")?;
        }
        let Some(verdict) = &combo.verdict else { return Ok(()) };
        writeln!(f, "{}{verdict}.", if combo.is_true { "It is " } else { "Not a true combo: " })
    }
}
