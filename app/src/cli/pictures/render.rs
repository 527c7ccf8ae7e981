use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use timewright_base::failure::Failure;
use timewright_export::{Clip, Format, Reel, flash_warning};
use timewright_files::Opened;
use timewright_sim::time::{Duration, Flicks};

use super::filming::{Filming, with_progress};
use crate::cli::{Input, Output, warn_of};

/// By then the walls have risen.
const USUAL_SECONDS: f64 = 4.0;

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    input: Input,
    /// What to write: X.png, X.mp4 or X.gif. With --from or --to, X.png is a numbered file for each frame
    #[arg(short = 'o', long = "output", value_name = "X")]
    path: PathBuf,
    /// The one moment to draw [default for a PNG: 4s, or the end of a shorter take]
    #[arg(long, value_name = "T", allow_hyphen_values = true, conflicts_with_all = ["from", "to"])]
    at: Option<Duration>,
    #[command(flatten)]
    filming: Filming,
    #[command(flatten)]
    output: Output,
}

impl Render {
    pub fn run(self) -> Result<(), Failure> {
        let format = Format::of(&self.path)?;
        let opened = self.input.open()?;
        let at = self.at.map(Duration::flicks);
        let (reel, clip) = match &self.filming.combo {
            Some(combo) => self.filming.in_the_room(opened, (combo, None), (format, at))?,
            None => of_the_take(&self.filming, opened, (format, at))?,
        };
        let path = self.path.clone();
        warn_of(flash_warning(&with_progress(move |progress| clip.write(&reel, &path, progress))?));
        let [width, height] = clip.size.to_array();
        let path = self.path.display().to_string();
        self.output.print(&Report { path, width, height, real: clip.from.seconds(), frames: clip.frames() })
    }
}

fn of_the_take(
    filming: &Filming,
    mut opened: Opened,
    (format, at): (Format, Option<Flicks>),
) -> Result<(Reel, Clip), Failure> {
    let rate = opened.timeline.tick_rate();
    let usual = (format == Format::Png && filming.from.or(filming.to).is_none()).then(|| {
        let usual = Flicks::from_seconds(USUAL_SECONDS);
        opened.timeline.catch_up(rate.tick_at(usual));
        if opened.origin.is_take { usual.min(opened.timeline.history().end_time()) } else { usual }
    });
    let still = at.map(|at| rate.time_of(rate.tick_at(at))).or(usual);
    let clip = filming.clip(&mut opened, still, format.usual_fps()).suited_to(format);
    filming.play_through(&mut opened, &clip);
    Ok((filming.reel(opened, &clip)?, clip))
}

#[derive(Serialize)]
struct Report {
    path: String,
    width: u32,
    height: u32,
    real: f64,
    frames: u32,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extent = if self.frames == 1 { "at".into() } else { format!("{} frames from", self.frames) };
        writeln!(f, "Wrote {}: {}×{}, {extent} {:.3} s", self.path, self.width, self.height, self.real)
    }
}
