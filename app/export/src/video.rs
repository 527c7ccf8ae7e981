//! MP4, through the user's ffmpeg. It works in a scratch folder on files of fixed names, so no text of
//! the user's ever reaches its arguments.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_files as files;
use timewright_footage::FlashFailure;
use timewright_footage::ffmpeg::{self, not_run};
use timewright_playback::Playhead;
use timewright_present::sound::{Mixer, Offline, Scene};
use timewright_sim::time::Flicks;

use super::{Clip, Film, Format, Reel};

pub fn ffmpeg_advice() -> String {
    format!("MP4 needs ffmpeg, which was not found. {}, or export a GIF", ffmpeg::HOW_TO_GET_IT)
}

/// Converts with BT.709's matrix, and says so, or players would guess and shift the colours. The pixels
/// keep sRGB's transfer, which ffmpeg calls iec61966-2-1; tagged as BT.709's, they would look washed out.
const ENCODING: &str = "-i pipe:0 -i sound.wav -c:v libx264 -crf 17 -preset veryfast -c:a aac -b:a 192k -movflags +faststart \
    -vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv clip.mp4";

pub(super) fn write(
    clip: &Clip,
    reel: &Reel,
    film: &mut Film<'_>,
    path: &Path,
    progress: &Progress,
) -> Result<Vec<FlashFailure>, Failure> {
    if !ffmpeg::is_installed() {
        return Err(Failure::Other(ffmpeg_advice()));
    }
    let scratch = tempfile::tempdir().map_err(files::cannot_write(&std::env::temp_dir()))?;
    let [sound, log, video] = ["sound.wav", "log", "clip.mp4"].map(|name| scratch.path().join(name));
    mix(clip, reel, &sound, progress)?;
    let size = clip.suited_to(Format::Mp4).size;
    let input = format!(
        "-v error -f rawvideo -pix_fmt rgba -video_size {}x{} -framerate {}",
        size.x, size.y, clip.fps
    );
    let mut command = ffmpeg::command("ffmpeg");
    command
        .args(input.split(' '))
        .args(ENCODING.split_whitespace())
        .current_dir(scratch.path())
        .stdin(Stdio::piped());
    let mut child =
        command.stderr(File::create(&log).map_err(files::cannot_write(&log))?).spawn().map_err(not_run)?;
    let mut pipe = child.stdin.take().expect("it is piped");
    let mut has_hung_up = false;
    let shot = film.shoot(clip, progress, |_, pixels| {
        pipe.write_all(&pixels).inspect_err(|_| has_hung_up = true).map_err(not_run)
    });
    drop(pipe);
    if shot.is_err() && !has_hung_up {
        child.kill().ok();
    }
    let status = child.wait().map_err(not_run)?;
    if has_hung_up || (shot.is_ok() && !status.success()) {
        let said = std::fs::read_to_string(&log).unwrap_or_default();
        return Err(Failure::Other(format!(
            "ffmpeg failed ({status}): {}",
            said.lines().take(3).collect::<Vec<_>>().join(" ")
        )));
    }
    let flashing = shot?;
    files::save_from(path, super::clip::open_staged(&video)?).map(|()| flashing)
}

/// Each sound starts with the first frame that shows its cause. A rewind is silent.
fn mix(clip: &Clip, reel: &Reel, path: &Path, progress: &Progress) -> Result<(), Failure> {
    let failed = |error: hound::Error| files::cannot_write(path)(std::io::Error::other(error));
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: Offline::RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(path, spec).map_err(failed)?;
    let Ok(mut mixer) = Mixer::<Offline>::new(());
    let timeline = reel.lead();
    let aspect = clip.size.x as f32 / clip.size.y as f32;
    let mut playhead = Playhead::at(timeline.history(), Default::default());
    let mut since = clip.from - Flicks::FRAME;
    let first_sample = |frame: u32| (f64::from(frame) / clip.fps * f64::from(Offline::RATE)).round() as usize;
    for index in 0..clip.frames() {
        progress.reach(0, clip.frames())?;
        playhead.glide_to(timeline, clip.time_of(index));
        let moment = playhead.moment(timeline.history());
        let playing_since = (clip.to >= clip.from).then_some((since, clip.speed));
        mixer.follow(&Scene {
            moment,
            values: timeline.values(),
            camera: reel.view.camera(&moment, aspect),
            playing_since,
        });
        since = playhead.now().real_time();
        let mut samples = vec![[0.0; 2]; first_sample(index + 1) - first_sample(index)];
        mixer.mix(&mut samples);
        samples
            .as_flattened()
            .iter()
            .try_for_each(|sample| wav.write_sample((sample * f32::from(i16::MAX)) as i16))
            .map_err(failed)?;
    }
    wav.finalize().map_err(failed)
}
