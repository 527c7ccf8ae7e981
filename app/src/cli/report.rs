//! All that we need to know of a machine that we have never seen.

use std::fmt;
use std::time::Duration;

use glam::UVec2;
use serde::Serialize;
use timewright_base::failure::Failure;
use timewright_files::Opened;
use timewright_render::{Gpu, PassTimes, PictureCheck, Quality};

use super::bench::pictures::{self, Canvas};
use super::{Output, doctor};

const SIZES: [UVec2; 2] = [UVec2::new(1920, 1080), UVec2::new(3840, 2160)];

#[derive(clap::Args)]
pub struct Report {
    /// Time frames of this size, in place of 1080p and 4K (repeatable)
    #[arg(long = "size", value_name = "WxH", value_parser = super::filming::size)]
    sizes: Vec<UVec2>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Machine {
    #[serde(flatten)]
    parts: doctor::Report,
    driver: Option<String>,
    frames: Vec<Frames>,
    pictures: Vec<Picture>,
}

#[derive(Serialize)]
struct Frames {
    width: u32,
    height: u32,
    quality: &'static str,
    /// From staging the frame until the GPU has finished it.
    frame: Option<f64>,
    passes: Option<Passes>,
    fault: Option<String>,
}

#[derive(Serialize)]
struct Passes {
    shadows: f64,
    scene: f64,
    post: f64,
}

#[derive(Serialize)]
struct Picture {
    check: String,
    fault: Option<String>,
}

impl Report {
    pub fn run(self) -> Result<(), Failure> {
        let mut machine = Machine {
            parts: doctor::Report::of_this_machine(),
            driver: None,
            frames: Vec::new(),
            pictures: Vec::new(),
        };
        // With no adapter, the parts say why.
        if let Ok(gpu) = Gpu::headless() {
            let info = gpu.adapter.get_info();
            machine.driver = Some(format!("{} {}, {:?}", info.driver, info.driver_info, info.device_type));
            let sizes = if self.sizes.is_empty() { &SIZES[..] } else { &self.sizes };
            let qualities = [(Quality::Fast, "fast"), (Quality::Fine, "fine")];
            machine.frames =
                sizes.iter().flat_map(|&size| qualities.map(|quality| frames(size, quality))).collect();
            machine.pictures = PictureCheck::ALL.iter().map(|&check| picture(check, &gpu)).collect();
        }
        self.output.print(&machine)
    }
}

/// On a device of its own, so that one that runs out of memory spoils no other line.
fn frames(size: UVec2, (quality, word): (Quality, &'static str)) -> Frames {
    let timed = Canvas::with_quality(size, Some(quality))
        .and_then(|canvas| pictures::passes(canvas, &Opened::defaults().timeline));
    let seconds = |PassTimes { shadows, scene, post }| Passes {
        shadows: shadows.as_secs_f64(),
        scene: scene.as_secs_f64(),
        post: post.as_secs_f64(),
    };
    Frames {
        width: size.x,
        height: size.y,
        quality: word,
        frame: timed.as_ref().ok().map(|(frame, _)| Duration::as_secs_f64(frame)),
        passes: timed.as_ref().ok().and_then(|(_, passes)| passes.map(seconds)),
        fault: timed.err().map(|failure| failure.report()),
    }
}

fn picture(check: PictureCheck, gpu: &Gpu) -> Picture {
    let fault = check.run(gpu).map_or_else(|error| Some(error.to_string()), |checked| checked.fault);
    Picture { check: check.claim(), fault }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.parts)?;
        let Some(driver) = &self.driver else { return Ok(()) };
        writeln!(f, "{:18}{driver}\n", "driver")?;
        writeln!(f, "{:18}{:>9}{:>9}{:>9}{:>9}", "Milliseconds", "frame", "shadows", "scene", "post")?;
        for Frames { width, height, quality, frame, passes, fault } in &self.frames {
            write!(f, "{:18}", format!("{width}×{height}, {quality}"))?;
            let by_pass = passes.iter().flat_map(|passes| [passes.shadows, passes.scene, passes.post]);
            frame
                .iter()
                .copied()
                .chain(by_pass)
                .try_for_each(|seconds| write!(f, "{:9.2}", 1e3 * seconds))?;
            let remark = if passes.is_none() { "  this adapter does not time its passes" } else { "" };
            writeln!(f, "{}", fault.as_deref().unwrap_or(remark))?;
        }
        let passed = self.pictures.iter().filter(|picture| picture.fault.is_none()).count();
        writeln!(f, "\n{passed} of {} picture checks pass", self.pictures.len())?;
        let mut failed =
            self.pictures.iter().filter_map(|picture| Some((&picture.check, picture.fault.as_ref()?)));
        failed.try_for_each(|(check, fault)| writeln!(f, "failed: {check} ({fault})"))
    }
}
