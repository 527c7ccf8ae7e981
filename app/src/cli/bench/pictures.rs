use std::time::{Duration, Instant};

use glam::UVec2;
use timewright_base::failure::Failure;
use timewright_figures::Cast;
use timewright_playback::Moment;
use timewright_present::stage::{CameraMode, Stage, View};
use timewright_render::{Gpu, PassTimes, Quality, Renderer};
use timewright_sim::feedback::TrackKind;
use timewright_sim::take::Timeline;

use super::{Figure, figure, median_ms, milliseconds, percentile, played, with};
use crate::cli::play_until;

/// By then the walls are up, and the first wave is in.
const SECONDS: f64 = 7.0;

const TRACK_ROUNDS: usize = 41;
const SCREEN_TRACKS: [TrackKind; 7] = [
    TrackKind::ScreenFlash,
    TrackKind::Vignette,
    TrackKind::Drain,
    TrackKind::Chromatic,
    TrackKind::RadialBlur,
    TrackKind::Letterbox,
    TrackKind::ImpactFrame,
];

/// Draws a fight's frames, and waits for each.
pub struct Canvas {
    gpu: Gpu,
    renderer: Renderer,
    picture: wgpu::Texture,
}

impl Canvas {
    pub(super) fn new(size: UVec2) -> Result<Self, Failure> {
        Self::with_quality(size, None)
    }

    /// With none, the one that suits the adapter.
    pub fn with_quality(size: UVec2, quality: Option<Quality>) -> Result<Self, Failure> {
        let gpu = Gpu::headless()?;
        let quality = quality.unwrap_or(Quality::suited_to(&gpu));
        Ok(Self { picture: gpu.picture(size)?, renderer: Renderer::new(&gpu, quality), gpu })
    }

    pub(super) fn draw(
        &mut self,
        stage: &mut Stage,
        moment: &Moment<'_>,
        view: &View,
    ) -> Result<(), Failure> {
        let aspect = self.picture.width() as f32 / self.picture.height() as f32;
        self.renderer
            .draw(&stage.frame(&moment.fight().expect("it is a fight"), view, aspect), &self.picture);
        Ok(self.gpu.wait()?)
    }
}

/// The median frame from the camera that play has, and the time of its passes.
pub fn passes(mut canvas: Canvas, timeline: &Timeline) -> Result<(Duration, Option<PassTimes>), Failure> {
    const ROUNDS: usize = 101;
    /// A slow adapter gets fewer.
    const PATIENCE: Duration = Duration::from_secs(3);
    let (mut timeline, mut stage, mut frames) = (played(timeline, SECONDS), Stage::default(), Vec::new());
    canvas.renderer.time_passes();
    let began = Instant::now();
    while frames.len() < 3 || (frames.len() < ROUNDS && began.elapsed() < PATIENCE) {
        let next = timeline.history().end().next().next();
        play_until(&mut timeline, next);
        let moment = Moment::still(timeline.history().last_world(), timeline.history());
        let frame_began = Instant::now();
        canvas.draw(&mut stage, &moment, &View::default())?;
        frames.push((frame_began.elapsed(), canvas.renderer.pass_times()?));
    }
    frames.sort_by_key(|frame| frame.0);
    Ok(frames[frames.len() / 2])
}

/// The whole arena, with shadows and the post pass.
pub(super) fn frame(
    (timeline, cast): (&Timeline, &Cast),
    size: UVec2,
    [time_key, calls_key]: [&'static str; 2],
) -> Result<Vec<Figure>, Failure> {
    let (mut canvas, timeline) = (Canvas::new(size)?, played(timeline, SECONDS));
    let moment = Moment { cast, ..Moment::still(timeline.history().last_world(), timeline.history()) };
    let mut stage = Stage::default();
    let mut view = View::default();
    view.set_mode(CameraMode::Overview, &moment);
    let time = median_ms(|_| canvas.draw(&mut stage, &moment, &view))?;
    let grid = &moment.now.expect_fight().walls().grid;
    let adapter = canvas.gpu.adapter.get_info().name;
    let what = format!(
        "ms for a {}×{} frame of a {}×{} arena ({:?}, on {adapter})",
        size.x,
        size.y,
        grid.width(),
        grid.height(),
        canvas.renderer.quality()
    );
    Ok(vec![
        figure(time_key, what, time),
        figure(calls_key, "draw calls in it", canvas.renderer.draw_calls().into()),
    ])
}

/// The three take turns frame by frame, so that a busy machine slows them alike.
pub(super) fn tracks(timeline: &Timeline, size: UVec2) -> Result<Vec<Figure>, Failure> {
    let tracks = SCREEN_TRACKS
        .map(|kind| format!("{{ kind = '{}', amount = 0.5, duration = '50s' }}", kind.word()))
        .join(", ");
    let with_stack =
        |on: &str| with(timeline, &[&format!("feedback.bench={{ on = '{on}', tracks = [{tracks}] }}")]);
    let sides =
        [timeline.clone(), with_stack("wave")?, with_stack("solved")?].map(|side| played(&side, SECONDS));
    let moments = sides.each_ref().map(|side| Moment::still(side.history().last_world(), side.history()));
    // With no wave to start them, there is nothing to measure.
    if !moments[1].feedback().playing().iter().any(|firing| firing.kind() == TrackKind::RadialBlur) {
        return Ok(Vec::new());
    }
    let mut canvas = Canvas::new(size)?;
    let mut stages = <[Stage; 3]>::default();
    let mut times = [Vec::new(), Vec::new(), Vec::new()];
    for side in (0..3).cycle().take(3 * TRACK_ROUNDS) {
        let (time, drawn) = milliseconds(|| canvas.draw(&mut stages[side], &moments[side], &View::default()));
        drawn?;
        times[side].push(time);
    }
    let [none, running, resting] = times.map(|times| percentile(0.5, times));
    Ok(vec![
        figure(
            "screen_tracks_cost",
            "times as long for a frame with every screen track running as with none",
            running / none,
        ),
        figure("resting_tracks_cost", "times as long with them at rest", resting / none),
    ])
}
