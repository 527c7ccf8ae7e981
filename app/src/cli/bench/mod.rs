//! The figures of `docs/performance.md`.

mod edits;
mod footage;
mod game;
mod link;
pub(super) mod pictures;
mod share;
mod takes;

use std::fmt;
use std::time::Instant;

use serde::ser::SerializeMap;
use timewright_base::failure::Failure;
use timewright_sim::take::Timeline;
use timewright_sim::time::Flicks;

use super::{Input, Output, play_until};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// A long take: memory, disk, opening, seeking and the timeline
    Takes,
    /// Ten minutes of a linked game: memory, seeking and the timeline
    Link,
    Simulation,
    Retune,
    /// Live edits, and edits that replay nothing
    Edits,
    /// The frame of FILE's own arena
    Frame,
    /// The frame of a 255×255 maze
    LargeFrame,
    /// A frame with every screen track running, and with tracks at rest
    Tracks,
    /// A shared review through a slow relay: joining, the host's frame, and traffic
    Share,
    /// Measuring a 1080p60 video, and matching a move to it
    Footage,
}

#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    input: Input,
    /// Measure just this
    #[arg(long, value_enum, ignore_case = true)]
    only: Option<Part>,
    /// The size of the frames
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = super::filming::size)]
    size: glam::UVec2,
    #[command(flatten)]
    output: Output,
}

/// Its key in the JSON, what it is, and its value.
struct Figure(&'static str, String, f64);

fn figure(key: &'static str, what: impl Into<String>, value: f64) -> Figure {
    Figure(key, what.into(), value)
}

impl Bench {
    pub fn run(self) -> Result<(), Failure> {
        if let Some(folder) = self.input.game_folder()? {
            return self.output.print(&Report(game::ghosts(folder)?));
        }
        let timewright_files::Opened { timeline, cast, .. } = self.input.open()?;
        if timeline.history().last_world().fight().is_none() && self.only != Some(Part::Link) {
            return Err(Failure::other(
                "this is a linked game's take, with no fight to measure: give a tuning",
            ));
        }
        let mut figures = Vec::new();
        // Memory comes first, while the process has none to reuse.
        for part in <Part as clap::ValueEnum>::value_variants()
            .iter()
            .filter(|&&part| self.only.is_none_or(|only| only == part))
        {
            figures.extend(match part {
                Part::Takes => takes::long_take(&timeline)?,
                Part::Link => link::ten_minutes(&timeline)?,
                Part::Simulation => takes::simulation(&timeline)?,
                Part::Retune => takes::retune(&timeline)?,
                Part::Edits => edits::all(&timeline)?,
                Part::Frame => pictures::frame((&timeline, &cast), self.size, ["frame_ms", "draw_calls"])?,
                Part::Share => share::all(&timeline, self.size)?,
                Part::Footage => footage::all(&timeline, &cast)?,
                Part::Tracks => pictures::tracks(&timeline, self.size)?,
                Part::LargeFrame => {
                    let large = with(&timeline, &["arena.map=none", "arena.width=255", "arena.height=255"])?;
                    pictures::frame((&large, &cast), self.size, ["large_frame_ms", "large_draw_calls"])?
                }
            });
        }
        self.output.print(&Report(figures))
    }
}

fn with(timeline: &Timeline, settings: &[&str]) -> Result<Timeline, Failure> {
    let edits = settings.iter().map(|setting| {
        setting.parse().map(|timewright_sim::tuning::Setting(edit)| edit).map_err(Failure::Other)
    });
    let mut timeline = timeline.clone();
    timeline.retune(timeline.values().edited_from_start(&edits.collect::<Result<Vec<_>, _>>()?)?);
    Ok(timeline)
}

/// The pilot plays whatever the take does not hold.
fn played(timeline: &Timeline, seconds: f64) -> Timeline {
    let (mut timeline, end) = (timeline.clone(), timeline.tick_rate().tick_at(Flicks::from_seconds(seconds)));
    timeline.catch_up(end);
    play_until(&mut timeline, end);
    timeline
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    (1e3 * began.elapsed().as_secs_f64(), result)
}

/// The time that this share of the rounds stays within.
fn percentile_ms(
    share: f64,
    rounds: usize,
    mut work: impl FnMut(usize) -> Result<(), Failure>,
) -> Result<f64, Failure> {
    let time = |round| {
        let (time, result) = milliseconds(|| work(round));
        result.map(|()| time)
    };
    Ok(percentile(share, (0..rounds).map(time).collect::<Result<_, _>>()?))
}

fn percentile(share: f64, mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(share * times.len() as f64) as usize]
}

fn median_ms(work: impl FnMut(usize) -> Result<(), Failure>) -> Result<f64, Failure> {
    percentile_ms(0.5, 31, work)
}

struct Report(Vec<Figure>);

impl serde::Serialize for Report {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.iter().try_for_each(|Figure(key, _, value)| map.serialize_entry(key, value))?;
        map.end()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|Figure(_, what, value)| {
            let decimals = if value.fract() == 0.0 {
                0
            } else {
                (2.0 - value.abs().log10().floor()).clamp(0.0, 4.0) as usize
            };
            writeln!(f, "{value:>9.decimals$}  {what}")
        })
    }
}
