//! Tests of the built binary, as a person or a script uses it.
#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail the test")]

#[cfg(target_os = "linux")]
mod clips;
mod command_line;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod engines;
mod files;
#[cfg(target_os = "linux")]
mod footage;
#[cfg(target_os = "linux")]
mod game;
#[cfg(target_os = "linux")]
mod host;
mod install;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod pipes;
mod samples;
#[cfg(all(target_os = "linux", feature = "devices"))]
mod sound;
#[cfg(target_os = "linux")]
mod unattended;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod wine;

const BINARY: &str = env!("CARGO_BIN_EXE_timewright");

/// How far the pixels are from gray, from 0 to 255.
fn mean_chroma(pixels: impl IntoIterator<Item = [u8; 3]>) -> f64 {
    let chroma = |pixel: [u8; 3]| f64::from(pixel.iter().max().unwrap() - pixel.iter().min().unwrap());
    let chromas: Vec<_> = pixels.into_iter().map(chroma).collect();
    chromas.iter().sum::<f64>() / chromas.len() as f64
}
