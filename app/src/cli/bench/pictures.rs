use glam::UVec2;
use timewright_render::{Gpu, Quality, Renderer};
use timewright_sim::take::Timeline;

use super::{Figure, figure, median_ms, played};
use crate::base::failure::Failure;
use crate::playback::Moment;
use crate::present::stage::{CameraMode, Stage, View};

/// By then the walls are up, and the first wave is in.
const SECONDS: f64 = 7.0;

/// The whole arena, with shadows and the post pass, and the GPU's work waited for.
pub(super) fn frame(
    timeline: &Timeline,
    size: UVec2,
    [time_key, calls_key]: [&'static str; 2],
) -> Result<Vec<Figure>, Failure> {
    let gpu = Gpu::headless()?;
    let timeline = played(timeline, SECONDS);
    let picture = gpu.picture(size)?;
    let moment = Moment::still(timeline.history().last_world(), timeline.history());
    let mut renderer = Renderer::new(&gpu, Quality::suited_to(&gpu));
    let mut stage = Stage::default();
    let mut view = View::default();
    view.set_mode(CameraMode::Overview, &moment);
    let time = median_ms(|_| {
        renderer.draw(&stage.frame(&moment, &view, size.x as f32 / size.y as f32), &picture);
        Ok(gpu.wait()?)
    })?;
    let grid = &moment.now.walls().grid;
    let adapter = gpu.adapter.get_info().name;
    let what = format!(
        "ms for a {}×{} frame of a {}×{} arena ({:?}, on {adapter})",
        size.x,
        size.y,
        grid.width(),
        grid.height(),
        renderer.quality()
    );
    Ok(vec![
        figure(time_key, what, time),
        figure(calls_key, "draw calls in it", renderer.draw_calls().into()),
    ])
}
