//! Measuring a video against ffmpeg's decoding of it alone, and matching a move to its hit.

use glam::{Vec2, Vec3};
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_export::Sketcher;
use timewright_figures::Cast;
use timewright_footage::samples::{StagedHit, Staging};
use timewright_footage::{Hints, Video, ffmpeg};
use timewright_sim::room::Drill;
use timewright_sim::take::Timeline;
use timewright_sim::time::Flicks;

use super::{Figure, figure, milliseconds, percentile};

const ROUNDS: usize = 3;
/// What YouTube recommends for 1080p60. The grain stands in for a game's detail, or the encoder would not use it.
const ENCODING: &str =
    "-vf scale=1920:1080,noise=alls=5:allf=t,format=yuv420p -c:v libx264 -preset veryfast -b:v 12M";

pub(super) fn all(timeline: &Timeline, cast: &Cast) -> Result<Vec<Figure>, Failure> {
    if !ffmpeg::is_installed() {
        return Ok(Vec::new());
    }
    let folder = tempfile::tempdir().map_err(timewright_files::cannot_write(&std::env::temp_dir()))?;
    let path = folder.path().join("sample.mp4");
    let hit = |frame| StagedHit {
        frame,
        freeze: 12,
        shake: Vec2::X * 0.02,
        zoom: 0.12,
        flash: 0.4,
        flash_color: Vec3::ONE,
        crawl: 0.0,
    };
    Staging { frames: 360, pan: 0.1, hits: vec![hit(60), hit(180), hit(300)], ..Staging::default() }
        .write(&path, ENCODING)?;
    let progress = Progress::start();
    let (mut ratios, mut hits) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (alone, status) = milliseconds(|| {
            ffmpeg::command("ffmpeg").arg("-i").arg(&path).args(["-f", "null", "-"]).status()
        });
        status.map_err(ffmpeg::not_run)?;
        let (ours, found) = milliseconds(|| {
            Video::open(&path)?.measure(Flicks::ZERO..Video::LONGEST, Hints::default(), &progress)
        });
        hits = found?.hits;
        ratios.push(ours / alone);
    }
    let wanted = hits.first().ok_or_else(|| Failure::other("the sample's hits were not found"))?;
    let tuning = std::sync::Arc::new(timeline.values().last()?);
    let drill = Drill::of(tuning.player.heavy.clone(), &tuning);
    let (time, matched) =
        milliseconds(|| Sketcher::default().match_hit(wanted, (&drill, &tuning, cast), &progress));
    let mut figures = vec![figure(
        "measure_cost",
        "times as long to measure a 1080p60 video as for ffmpeg to decode it",
        percentile(0.5, ratios),
    )];
    // A tuning's heavy may land no blow.
    figures
        .extend(matched.ok().map(|_| figure("match_ms", "ms to match the heavy to one of its hits", time)));
    Ok(figures)
}
