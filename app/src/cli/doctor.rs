//! What this machine has of what the studio uses, and how to get the rest.

use std::fmt;

use serde::Serialize;
use timewright_base::failure::Failure;
use timewright_base::platform::NO_RUMBLE_ON_MACOS;
use timewright_export::ffmpeg_advice;
use timewright_render::{Gpu, Quality, Renderer};

use super::Output;
use crate::window::devices::{self, Gamepads, Speakers};

const REBUILD: &str =
    "Install libasound2-dev and libudev-dev, and build with `--features devices`, as `./dev run` does";

#[derive(clap::Args)]
pub struct Doctor {
    #[command(flatten)]
    output: Output,
}

impl Doctor {
    pub fn run(self) -> Result<(), Failure> {
        self.output.print(&Report::of_this_machine())
    }
}

#[derive(Serialize)]
pub(super) struct Report {
    version: &'static str,
    system: &'static str,
    checks: [Check; 5],
}

impl Report {
    pub(super) fn of_this_machine() -> Self {
        let system = std::env::consts::OS;
        let checks = [adapter(), display(), sound(), pads(Gamepads::names(), system), ffmpeg()];
        Self { version: env!("CARGO_PKG_VERSION"), system, checks }
    }
}

#[derive(Serialize)]
struct Check {
    name: &'static str,
    ok: bool,
    found: String,
    advice: Option<String>,
}

impl Check {
    fn new(name: &'static str, found: Result<String, String>, advice: &str) -> Self {
        let advice = found.is_err().then(|| advice.to_owned());
        Self { name, ok: found.is_ok(), found: found.unwrap_or_else(|cause| cause), advice }
    }

    /// For a failure whose second sentence is its advice.
    fn told_by(name: &'static str, failure: &str) -> Self {
        let (cause, advice) = failure.split_once(". ").unwrap_or((failure, "Mend that, and run this again"));
        Self::new(name, Err(cause.into()), advice)
    }
}

fn adapter() -> Check {
    // A driver can open, and yet fail on the shaders.
    let tried = Gpu::headless().and_then(|gpu| {
        Renderer::new(&gpu, Quality::suited_to(&gpu));
        gpu.wait().map(|()| gpu)
    });
    let gpu = match tried {
        Ok(gpu) => gpu,
        Err(error) => return Check::told_by("adapter", &error.to_string()),
    };
    let info = gpu.adapter.get_info();
    let slow = "It draws in software, which is slow. If there is a GPU, install or update its driver";
    Check {
        name: "adapter",
        ok: true,
        found: format!("{}, through {:?}", info.name, info.backend),
        advice: gpu.is_software().then(|| slow.into()),
    }
}

fn display() -> Check {
    match crate::window::display() {
        Ok(kind) => Check::new("display", Ok(kind.into()), ""),
        Err(failure) => Check::told_by("display", &failure.report()),
    }
}

fn device_advice(on_linux: &'static str, elsewhere: &'static str) -> &'static str {
    match cfg!(target_os = "linux") {
        _ if !devices::ARE_BUILT_IN => REBUILD,
        true => on_linux,
        false => elsewhere,
    }
}

fn sound() -> Check {
    let advice = device_advice(
        "Plug in an output. ALSA reaches PipeWire through `pipewire-alsa`, and PulseAudio through `libasound2-plugins`",
        "Plug in an output, and make it the default in the system's sound settings",
    );
    Check::new("sound", Speakers::try_out(), advice)
}

fn pads(names: Result<Vec<String>, String>, system: &str) -> Check {
    let advice = device_advice(
        "Plug one in, or use the keyboard. If it is not seen, your user must be able to read its file in /dev/input",
        "Plug one in, or use the keyboard",
    );
    let listed =
        |names: Vec<String>| Some(names.join(", ")).filter(|list| !list.is_empty()).ok_or("none".into());
    let mut check = Check::new("pads", names.and_then(listed), advice);
    if system == "macos" {
        let before = check.advice.map_or(String::new(), |advice| advice + ". ");
        check.advice = Some(before + NO_RUMBLE_ON_MACOS);
    }
    check
}

fn ffmpeg() -> Check {
    match timewright_footage::ffmpeg::version() {
        Some(version) if version.contains("--enable-libx264") => {
            let name = version.split(" Copyright").next().and_then(|start| start.lines().next());
            Check::new("ffmpeg", Ok(name.unwrap_or_default().into()), "")
        }
        Some(_) => Check::new(
            "ffmpeg",
            Err("this ffmpeg was built without libx264, which MP4 needs".into()),
            "Install a full build of ffmpeg, or export a GIF",
        ),
        None => Check::told_by("ffmpeg", &ffmpeg_advice()),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Timewright {} on {}", self.version, self.system)?;
        for Check { name, ok, found, advice } in &self.checks {
            writeln!(f, "{name:<9}{:<9}{found}", if *ok { "ok" } else { "missing" })?;
            advice.iter().try_for_each(|advice| writeln!(f, "{:18}{advice}", ""))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn macos_is_told_that_nothing_rumbles_with_a_pad_or_without() {
        for names in [vec![], vec!["DualSense".to_owned()]] {
            let is_told = |system| {
                pads(Ok(names.clone()), system).advice.is_some_and(|advice| advice.contains("do not rumble"))
            };
            assert_eq!(["macos", "linux", "windows"].map(is_told), [true, false, false]);
        }
    }
}
