//! A video's file: what it holds, and whether that is within the limits.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use glam::{DVec2, UVec2};
use serde::Deserialize;
use timewright_base::failure::Failure;
use timewright_sim::time::Flicks;

use crate::ffmpeg::{self, not_run};

/// What a file dialog offers, and a drop takes for a video. The command line reads whatever ffmpeg does.
pub const EXTENSIONS: [&str; 16] = [
    "mp4", "m4v", "mov", "mkv", "webm", "avi", "gif", "apng", "wmv", "flv", "mpg", "mpeg", "ts", "m2ts",
    "ogv", "3gp",
];
/// These name other files, or are text that ffmpeg would draw.
const NOT_VIDEO: [&str; 7] = ["hls", "concat", "dash", "imf", "tty", "bin", "image2"];

pub fn is_video(path: &Path) -> bool {
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

#[derive(Clone, Debug)]
pub struct Video {
    pub(crate) path: PathBuf,
    /// As it is shown: upright, and with square pixels.
    pub size: UVec2,
    /// `None` where the file does not say, as in a capture that was never closed.
    pub length: Option<Flicks>,
    pub has_sound: bool,
    /// Its pixels are luma and chroma, and not a palette or red, green and blue.
    pub(crate) is_yuv: bool,
}

#[derive(Deserialize)]
struct Probed {
    streams: Vec<Stream>,
    format: Format,
}

#[derive(Deserialize)]
struct Format {
    format_name: String,
    duration: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Stream {
    codec_type: String,
    pix_fmt: String,
    width: u32,
    height: u32,
    sample_aspect_ratio: String,
    disposition: Disposition,
    side_data_list: Vec<SideData>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Disposition {
    attached_pic: u8,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SideData {
    rotation: f64,
}

impl Video {
    pub const LONGEST: Flicks = Flicks::from_millis(600_000);
    pub const LONGEST_SIDE: u32 = 4096;

    pub fn open(path: &Path) -> Result<Self, Failure> {
        let unreadable = |source| Failure::File { verb: "read", path: path.into(), source };
        let is_a_file = std::fs::metadata(path).map_err(unreadable)?.is_file();
        let path = std::path::absolute(path).map_err(unreadable)?;
        let mut video = Self { path, size: UVec2::ZERO, length: None, has_sound: false, is_yuv: true };
        if !is_a_file {
            return Err(video.refusal("it is not a file"));
        }
        let mut probe = ffmpeg::command("ffprobe");
        probe.args(["-v", "error", "-of", "json", "-show_format", "-show_streams"]);
        let output = video
            .as_input(&mut probe)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .output()
            .map_err(not_run)?;
        let Ok(Probed { streams, format }) = serde_json::from_slice(&output.stdout) else {
            return Err(video.damaged(&String::from_utf8_lossy(&output.stderr)));
        };
        let is_picture = |own: &&Stream| own.codec_type == "video" && own.disposition.attached_pic == 0;
        let is_one =
            !NOT_VIDEO.contains(&format.format_name.as_str()) && !format.format_name.ends_with("_pipe");
        let stream = streams.iter().find(is_picture).filter(|own| is_one && own.width.min(own.height) > 0);
        let stream = stream.ok_or_else(|| video.refusal("it holds no video"))?;
        if stream.width.max(stream.height) > Self::LONGEST_SIDE {
            let (width, height, most) = (stream.width, stream.height, Self::LONGEST_SIDE);
            return Err(video.refusal(&format!("{width}×{height} is past the limit of {most} pixels a side")));
        }
        let seconds =
            format.duration.and_then(|text| text.parse::<f64>().ok()).filter(|&seconds| seconds > 0.0);
        // A sound's last packet may outlast the pictures a little.
        if seconds.is_some_and(|seconds| seconds > Self::LONGEST.seconds() + 0.5) {
            return Err(video.too_long());
        }
        video.is_yuv = stream.pix_fmt.starts_with("yuv");
        video.size = stream.shown_size();
        video.length = seconds.map(Flicks::from_seconds);
        video.has_sound = streams.iter().any(|own| own.codec_type == "audio");
        Ok(video)
    }

    /// Its file's, with no folder.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Its shape at the most that fits in `bounds`, either way up. It is never enlarged.
    pub(crate) fn size_within(&self, bounds: UVec2) -> UVec2 {
        let bounds = if self.size.y > self.size.x { UVec2::new(bounds.y, bounds.x) } else { bounds };
        let scale = (bounds.as_dvec2() / self.size.as_dvec2()).min_element().min(1.0);
        (self.size.as_dvec2() * scale).round().as_uvec2().max(UVec2::splat(2))
    }

    /// Its name is never taken for an option or an address, and nothing in it can reach the network.
    pub(crate) fn as_input<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let mut input = OsString::from("file:");
        input.push(&self.path);
        command.args(["-protocol_whitelist", "file", "-i"]).arg(input)
    }

    pub(crate) fn refusal(&self, cause: &str) -> Failure {
        Failure::Other(format!("cannot read {}: {cause}", self.name()))
    }

    pub(crate) fn too_long(&self) -> Failure {
        self.refusal("it is past the limit of 10 minutes. Cut out the stretch that you need")
    }

    /// `said` is ffmpeg's complaint.
    pub(crate) fn damaged(&self, said: &str) -> Failure {
        let last = said
            .lines()
            .rfind(|line| !line.trim().is_empty())
            .and_then(|line| line.rsplit([':', ']']).next());
        self.refusal(&format!(
            "it is damaged, or is no video ({})",
            last.unwrap_or("it has no picture").trim()
        ))
    }
}

impl Stream {
    fn shown_size(&self) -> UVec2 {
        let ratio = self.sample_aspect_ratio.split_once(':');
        let stretch =
            ratio.and_then(|(wide, high)| Some(wide.parse::<f64>().ok()? / high.parse::<f64>().ok()?));
        let stretch = stretch.filter(|stretch| (0.1..10.0).contains(stretch)).unwrap_or(1.0);
        let size = DVec2::new(f64::from(self.width) * stretch, self.height.into()).ceil().as_uvec2();
        let is_on_its_side =
            self.side_data_list.iter().any(|own| (own.rotation.rem_euclid(180.0) - 90.0).abs() < 1.0);
        if is_on_its_side { UVec2::new(size.y, size.x) } else { size }
    }
}
