//! A video's pictures, each with its own time, as ffmpeg decodes them.

use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::process::{Child, ChildStdout, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;

use glam::UVec2;
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_sim::take::{Content, Still};
use timewright_sim::time::Flicks;

use crate::ffmpeg::not_run;
use crate::{Picture, Video, ffmpeg};

/// What a still fits in.
const STILL: UVec2 = UVec2::new(768, 432);
/// Of a video with more, some stills are left out.
const SHORTEST_STILL: Flicks = Flicks::from_millis(13);

/// Dropping it stops ffmpeg.
pub(crate) struct Decoder<'a> {
    video: &'a Video,
    child: Child,
    output: BufReader<ChildStdout>,
    /// In microseconds from `span`'s start.
    times: Receiver<i64>,
    /// It gives ffmpeg's last error.
    listener: Option<JoinHandle<String>>,
    span: Range<Flicks>,
    last: Option<Flicks>,
    pub(crate) size: UVec2,
}

impl<'a> Decoder<'a> {
    fn start(
        video: &'a Video,
        span: Range<Flicks>,
        size: UVec2,
        [pixels, output]: [&str; 2],
    ) -> Result<Self, Failure> {
        // A palette is scaled through 8 bits of YUV, which moves a colour across a threshold of flashing.
        let exact = if video.is_yuv { "" } else { "format=rgb24," };
        // Each picture's time is logged, and then all are numbered evenly, so that none is dropped or repeated.
        let filters = format!(
            "{exact}scale={}:{}:flags=area+accurate_rnd+full_chroma_int+full_chroma_inp,format={pixels},settb=AVTB,showinfo=checksum=0,setpts=N/TB",
            size.x, size.y
        );
        let mut command = ffmpeg::command("ffmpeg");
        command.args(["-nostats", "-hide_banner", "-v", "level+info"]);
        if span.start > Flicks::ZERO {
            command.args(["-ss", &span.start.seconds().to_string()]);
        }
        video
            .as_input(&mut command)
            .args(["-map", "0:V:0", "-vf", &filters, "-r", "1"])
            .args(output.split(' '));
        let mut child =
            command.arg("pipe:1").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(not_run)?;
        let (output, log) = child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        let (sender, times) = channel();
        let listener = std::thread::spawn(move || {
            let mut error = String::new();
            for line in BufReader::new(log).split(b'\n').map_while(Result::ok) {
                let line = String::from_utf8_lossy(&line);
                if let Some(time) = logged_time(&line) {
                    sender.send(time).ok();
                } else if line.contains("[error]") || line.contains("[fatal]") {
                    error = line.into_owned();
                }
            }
            error
        });
        Ok(Self {
            video,
            child,
            output: BufReader::new(output),
            times,
            listener: Some(listener),
            span,
            last: None,
            size,
        })
    }

    pub(crate) fn of_pictures(video: &'a Video, span: Range<Flicks>) -> Result<Self, Failure> {
        Self::start(video, span, video.size_within(Picture::MEASURED), ["rgb24", "-f rawvideo"])
    }

    /// Of the picture that has just been read. `None` past the span.
    fn next_time(&mut self) -> Result<Option<Flicks>, Failure> {
        let micros = self.times.recv().map_err(|_| self.video.damaged("a picture has no time"))?;
        let time = self.span.start + Flicks::from_seconds((micros as f64 / 1e6).clamp(0.0, 1e6));
        let time = self.last.map_or(time, |last| time.max(last + Flicks::from_millis(1)));
        self.last = Some(time);
        if time > Video::LONGEST + Flicks::SECOND {
            return Err(self.video.too_long());
        }
        Ok((time <= self.span.end).then_some(time))
    }

    pub(crate) fn next_picture(&mut self) -> Result<Option<Picture>, Failure> {
        let mut bytes = vec![0; 3 * self.size.element_product() as usize];
        if self.output.read_exact(&mut bytes).is_err() {
            return Ok(None);
        }
        Ok(self.next_time()?.map(|time| Picture { time, size: self.size, bytes }))
    }

    /// Each part of ffmpeg's multipart JPEG has its length in a header.
    fn next_jpeg(&mut self) -> Option<Vec<u8>> {
        let mut lines = self.output.by_ref().lines().map_while(Result::ok);
        let length = lines.find_map(|line| line.strip_prefix("Content-length: ")?.parse().ok())?;
        lines.next()?;
        let mut bytes = vec![0; length];
        self.output.read_exact(&mut bytes).ok().map(|()| bytes)
    }

    /// An error if there was no picture. Otherwise, what is wrong with a file that could be read in part.
    pub(crate) fn finish(mut self) -> Result<Option<String>, Failure> {
        let was_stopped = self.last.is_some_and(|last| last > self.span.end);
        if was_stopped {
            self.child.kill().ok();
        }
        let said = self.listener.take().and_then(|listener| listener.join().ok()).unwrap_or_default();
        match self.last {
            None if said.is_empty() && self.span.start > Flicks::ZERO => {
                Err(self.video.refusal(&format!("it ends before {:.2} s", self.span.start.seconds())))
            }
            None => Err(self.video.damaged(&said)),
            Some(last) => Ok((!said.is_empty()).then(|| {
                format!(
                    "The file is damaged. It was read as far as {:.2} s, and pictures may be missing.",
                    last.seconds()
                )
            })),
        }
    }
}

impl Drop for Decoder<'_> {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn logged_time(line: &str) -> Option<i64> {
    let (_, rest) = line.strip_prefix("[Parsed_showinfo")?.split_once(" pts:")?;
    // A picture with no time follows the last one.
    Some(rest.split_whitespace().next()?.parse().unwrap_or_default())
}

impl Video {
    /// Its pictures over that stretch, to look at.
    pub fn stills(&self, span: Range<Flicks>, progress: &Progress) -> Result<Vec<Still>, Failure> {
        let output = ["yuvj420p", "-c:v mjpeg -q:v 4 -f mpjpeg"];
        let mut decoder = Decoder::start(self, span, self.size_within(STILL), output)?;
        let mut stills: Vec<Still> = Vec::new();
        while let Some(jpeg) = decoder.next_jpeg()
            && let Some(time) = decoder.next_time()?
        {
            progress.check()?;
            if stills.last().is_none_or(|last| time - last.time >= SHORTEST_STILL) {
                stills.push(Still { time, jpeg: Content::new(jpeg) });
            }
        }
        decoder.finish().map(|_| stills)
    }
}
