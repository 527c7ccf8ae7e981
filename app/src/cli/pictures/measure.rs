use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use timewright_base::failure::Failure;
use timewright_footage::{FlashFailure, FlashKind, Hints, Measurement, Reading, Region, Screening, Video};
use timewright_sim::take::{Hit, Sureness};
use timewright_sim::time::{Duration, Flicks};
use timewright_sim::tuning::Color;

use super::filming::with_progress;
use crate::cli::Output;

#[derive(clap::Args)]
pub struct Measure {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Source {
    /// A video or a GIF: any that ffmpeg reads
    video: PathBuf,
    /// Where to start [default: 0]
    #[arg(long, value_name = "T")]
    from: Option<Duration>,
    /// Where to stop [default: its end]
    #[arg(long, value_name = "T")]
    to: Option<Duration>,
    /// A hit's contact that was not found (repeatable)
    #[arg(long = "mark", value_name = "T")]
    marks: Vec<Duration>,
    /// Look for the action only there, in shares of the picture
    #[arg(long, value_name = "LEFT,TOP,RIGHT,BOTTOM")]
    region: Option<Region>,
}

impl Source {
    pub fn measure(&self) -> Result<(Video, Measurement), Failure> {
        let span = self.from.map_or(Flicks::ZERO, Duration::flicks)
            ..self.to.map_or(Video::LONGEST, Duration::flicks);
        if span.is_empty() {
            return Err(Failure::other("--to must come after --from, within the first 10 minutes"));
        }
        let video = Video::open(&self.video)?;
        let hints =
            Hints { region: self.region, contacts: self.marks.iter().map(|mark| mark.flicks()).collect() };
        with_progress(move |progress| video.measure(span, hints, progress).map(|found| (video, found)))
    }
}

impl Measure {
    pub fn run(self) -> Result<(), Failure> {
        let (_, Measurement { fps, hits, flashing, remarks, .. }) = self.source.measure()?;
        let flashing = Flashing {
            passes: flashing.is_empty(),
            failures: flashing.into_iter().map(FailureLine::of).collect(),
        };
        self.output.print(&Report {
            fps,
            hits: hits.into_iter().map(HitLine::of).collect(),
            flashing,
            remarks,
        })
    }
}

#[derive(Serialize)]
struct Report {
    fps: f64,
    hits: Vec<HitLine>,
    flashing: Flashing,
    remarks: Vec<String>,
}

/// Times are in seconds.
#[derive(Serialize)]
pub struct HitLine {
    real: f64,
    freeze: f64,
    ease_out: f64,
    shake: f32,
    shake_direction: Option<f32>,
    shake_frequency: f32,
    zoom: f32,
    flash: f32,
    flash_color: Option<Color>,
    sound: Option<f64>,
    sureness: SurenessLine,
    #[serde(skip)]
    pub hit: Hit,
}

#[derive(Serialize)]
struct SurenessLine {
    freeze: Sureness,
    shake: Sureness,
    zoom: Sureness,
    flash: Sureness,
}

impl HitLine {
    pub fn of(hit: Hit) -> Self {
        let Hit { freeze, shake, zoom, flash, .. } = hit;
        Self {
            real: hit.real.seconds(),
            freeze: freeze.length.seconds(),
            ease_out: freeze.ease_out.seconds(),
            shake: shake.peak,
            shake_direction: hit.shake_direction.filter(|_| shake.peak > 0.0),
            shake_frequency: hit.shake_frequency,
            zoom: zoom.peak,
            flash: flash.peak,
            flash_color: (flash.peak > 0.0).then_some(hit.flash_color),
            sound: hit.sound.map(Flicks::seconds),
            sureness: SurenessLine {
                freeze: freeze.sureness,
                shake: shake.sureness,
                zoom: zoom.sureness,
                flash: flash.sureness,
            },
            hit,
        }
    }
}

#[derive(Serialize)]
struct Flashing {
    passes: bool,
    failures: Vec<FailureLine>,
}

#[derive(Serialize)]
struct FailureLine {
    kind: FlashKind,
    from: f64,
    to: f64,
    /// Left, top, right and bottom.
    region: [f32; 4],
    message: String,
}

impl FailureLine {
    fn of(failure: FlashFailure) -> Self {
        let Region { min, max } = failure.region;
        let (from, to) = (failure.from.seconds(), failure.to.seconds());
        Self {
            kind: failure.kind,
            from,
            to,
            region: [min.x, min.y, max.x, max.y],
            message: failure.to_string(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, HitLine { real, hit, .. }) in self.hits.iter().enumerate() {
            writeln!(f, "Hit {}, at {real:.3} s", index + 1)?;
            Reading::ALL
                .iter()
                .try_for_each(|reading| writeln!(f, "  {:<7}{}", reading.word(), reading.in_full(hit)))?;
        }
        writeln!(f, "Hits: {}, at {} pictures a second.", self.hits.len(), self.fps)?;
        self.remarks
            .iter()
            .chain(self.flashing.failures.iter().map(|own| &own.message))
            .try_for_each(|line| writeln!(f, "{line}"))?;
        if self.flashing.passes {
            writeln!(f, "It does not flash too fast. {}", Screening::CAVEAT)
        } else {
            writeln!(f, "Its flashing is a risk to photosensitive viewers.")
        }
    }
}
