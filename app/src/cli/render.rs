use std::fmt;
use std::path::PathBuf;

use glam::UVec2;
use serde::Serialize;
use timewright_sim::time::{Duration, Flicks};

use super::{Input, Output, play_until, replay, tick_at};
use crate::export::Still;
use crate::failure::Failure;
use crate::files;
use crate::stage::{CameraMode, Moment, View};

/// By then the walls have risen.
const DEFAULT_SECONDS: f64 = 4.0;

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    input: Input,
    /// The picture to write
    #[arg(short = 'o', long = "output", value_name = "X.png")]
    path: PathBuf,
    /// The moment to draw [default: 4s, or the end of a shorter take]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    at: Option<Duration>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: UVec2,
    /// Leave out the HUD and overlays
    #[arg(long)]
    clean: bool,
    /// Where to look from
    #[arg(long, value_enum, default_value = "follow", ignore_case = true)]
    camera: CameraMode,
    #[command(flatten)]
    output: Output,
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?)));
    sides.map(UVec2::from).ok_or("write a width and a height, for example 1920x1080")
}

impl Render {
    pub fn run(self) -> Result<(), Failure> {
        if !files::has_extension(&self.path, "png") {
            return Err(Failure::Other(format!(
                "cannot write {}: a picture's name ends in .png",
                self.path.display()
            )));
        }
        let files::Opened { mut timeline, origin } = self.input.open()?;
        let usual = timeline.tick_rate().tick_at(Flicks::from_seconds(DEFAULT_SECONDS));
        let tick = self.at.map_or(usual, |time| tick_at(&timeline, time));
        replay(&mut timeline, tick);
        if self.at.is_some() || !origin.is_take {
            play_until(&mut timeline, tick);
        }
        let world = timeline.history().world_at(tick);
        let moment = Moment { overlays: !self.clean, ..Moment::still(&world, timeline.history()) };
        let mut view = View::default();
        view.set_mode(self.camera, &moment);
        files::save(&self.path, &Still { size: self.size, view, hud: !self.clean }.png(&moment)?)?;
        let (path, real) = (self.path.display().to_string(), world.real_time().seconds());
        self.output.print(&Report { path, width: self.size.x, height: self.size.y, real })
    }
}

#[derive(Serialize)]
struct Report {
    path: String,
    width: u32,
    height: u32,
    real: f64,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Wrote {}: {}×{}, at {:.3} s", self.path, self.width, self.height, self.real)
    }
}
