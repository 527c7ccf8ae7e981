//! The figures of `docs/performance.md`.

use std::fmt;
use std::time::Instant;

use glam::UVec2;
use serde::Serialize;
use timewright_render::{Gpu, Quality, Renderer};
use timewright_sim::take::Timeline;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::{Edit, Key};

use super::{Input, Output, play_until};
use crate::failure::Failure;
use crate::stage::{CameraMode, Moment, Stage, View};

const REPEATS: usize = 21;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Frame,
    Retune,
}

#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    input: Input,
    /// Measure just this
    #[arg(long, value_enum)]
    only: Option<Part>,
    #[command(flatten)]
    output: Output,
}

impl Bench {
    pub fn run(self) -> Result<(), Failure> {
        let mut timeline = self.input.open()?.timeline;
        let rate = timeline.tick_rate();
        let [start, end] = [5.0, 15.0].map(|seconds| rate.tick_at(Flicks::from_seconds(seconds)));
        timeline.catch_up(end);
        play_until(&mut timeline, end);
        let wanted = |part| self.only.is_none_or(|only| only == part);
        self.output.print(&Report {
            frame_ms: wanted(Part::Frame).then(|| frame(&timeline, start)).transpose()?,
            retune_ms: wanted(Part::Retune).then(|| retune(&mut timeline, start, end)).transpose()?,
        })
    }
}

fn median_ms(mut work: impl FnMut(usize) -> Result<(), Failure>) -> Result<f64, Failure> {
    let time = |round| {
        let began = Instant::now();
        work(round).map(|()| began.elapsed())
    };
    let mut times = (0..REPEATS).map(time).collect::<Result<Vec<_>, _>>()?;
    times.sort();
    Ok(1e3 * times[REPEATS / 2].as_secs_f64())
}

fn frame(timeline: &Timeline, tick: Tick) -> Result<f64, Failure> {
    let (gpu, world) = (Gpu::headless()?, timeline.history().world_at(tick));
    let (picture, moment) = (gpu.picture(UVec2::new(1280, 720))?, Moment::still(&world, timeline.history()));
    let (mut renderer, mut stage, mut view) =
        (Renderer::new(&gpu, Quality::suited_to(&gpu)), Stage::default(), View::default());
    view.set_mode(CameraMode::Overview, &moment);
    median_ms(|_| {
        renderer.draw(&stage.frame(&moment, &view, 16.0 / 9.0), &picture);
        Ok(gpu.wait()?)
    })
}

/// What one step of a slider's drag costs: the edit, and playing the loop again under it.
fn retune(timeline: &mut Timeline, start: Tick, end: Tick) -> Result<f64, Failure> {
    let [start, end] = [start, end].map(|tick| timeline.history().world_at(tick).player().stamp);
    median_ms(|round| {
        let edit = Edit {
            key: Key::of(&["effects", "hit_heavy", "duration"]),
            value: format!("{}f", 4 + round).into(),
        };
        timeline.retune(timeline.values().edited_at(start, &[edit])?);
        while timeline.history().last_world().player().stamp < end && !timeline.is_caught_up() {
            timeline.catch_up(timeline.history().end().next());
        }
        Ok(())
    })
}

#[derive(Serialize)]
struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    frame_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retune_ms: Option<f64>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = [
            ("A 1280×720 frame of the whole arena", self.frame_ms),
            ("Retuning a 10-second loop", self.retune_ms),
        ];
        lines
            .iter()
            .filter_map(|(what, ms)| Some((what, (*ms)?)))
            .try_for_each(|(what, ms)| writeln!(f, "{what}: {ms:.1} ms"))
    }
}
