//! The user's ffmpeg, through which video comes in and goes out.

use std::process::{Command, Stdio};

use timewright_base::failure::Failure;
use timewright_base::platform::installed_program;

pub const HOW_TO_GET_IT: &str = cfg_select! {
    target_os = "windows" => { "Get it with `winget install ffmpeg`" }
    target_os = "macos" => { "Get it with `brew install ffmpeg`" }
    _ => { "Get it with `sudo apt install ffmpeg`" }
};

/// `program` is ffmpeg or ffprobe.
pub fn command(program: &str) -> Command {
    let mut command = Command::new(installed_program(program));
    // Without this, a studio that has no console would flash one up.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// What it says of itself, and of how it was built.
pub fn version() -> Option<String> {
    let output = command("ffmpeg").arg("-version").stdout(Stdio::piped()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

pub fn is_installed() -> bool {
    version().is_some()
}

pub fn not_run(error: std::io::Error) -> Failure {
    Failure::Other(match error.kind() {
        std::io::ErrorKind::NotFound => {
            format!("video needs ffmpeg, which was not found. {}", HOW_TO_GET_IT)
        }
        _ => format!("ffmpeg could not be run: {error}"),
    })
}
