use timewright_base::failure::Failure;
use timewright_files::Opened;
use timewright_present::stage::Scatter;
use timewright_sim::take::{Letter, Take, Timeline};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::{Edit, Key};
use timewright_studio::Studio;

use super::{Figure, figure, median_ms, milliseconds, percentile_ms, played, with};

const MINUTES: f64 = 60.0;

/// In MB.
pub(super) fn resident() -> Option<f64> {
    memory_stats::memory_stats().map(|memory| memory.physical_mem as f64 / 1e6)
}

pub(super) fn long_take(timeline: &Timeline) -> Result<Vec<Figure>, Failure> {
    let short = played(timeline, 60.0);
    let before = resident();
    let long = played(timeline, 60.0 * MINUTES);
    let memory = resident().zip(before).map(|(after, before)| {
        figure("history_mb_a_minute", "MB of memory for a minute of history", (after - before) / MINUTES)
    });
    let bytes = long.to_take().to_bytes().map_err(|error| Failure::Other(error.to_string()))?;
    let (open, opened) = milliseconds(|| Take::from_bytes(&bytes).map(Timeline::open));
    let mut opened = opened.map_err(|error| Failure::Other(error.to_string()))?;
    let (index, ()) = milliseconds(|| opened.catch_up(Tick(u32::MAX)));
    let figures = [
        figure("take_mb_a_minute", "MB on disk for a minute of take", bytes.len() as f64 / 1e6 / MINUTES),
        figure("open_ms", "ms to open a 60-minute take and have its start", open),
        figure("index_ms", "ms of background work to index it", index),
        figure("seek_short_ms", "ms to seek in a 1-minute take, 99th percentile", seek(&short)?),
        figure("seek_long_ms", "ms to seek in a 60-minute take, 99th percentile", seek(&long)?),
        figure(
            "timeline_short_ms",
            "ms to lay out and tessellate the timeline of a whole 1-minute take",
            draw_timeline(short)?,
        ),
        figure("timeline_long_ms", "ms for that of a whole 60-minute take", draw_timeline(long)?),
    ];
    Ok(memory.into_iter().chain(figures).collect())
}

pub(super) fn seek(timeline: &Timeline) -> Result<f64, Failure> {
    let history = timeline.history();
    let mut scatter = Scatter::new(0, 0);
    percentile_ms(0.99, 3000, |_| {
        std::hint::black_box(history.world_at(Tick((scatter.unit() * history.end().0 as f32) as u32)));
        Ok(())
    })
}

pub(super) fn draw_timeline(timeline: Timeline) -> Result<f64, Failure> {
    let studio = Studio::new(Opened { timeline, ..Opened::defaults() });
    let context = egui::Context::default();
    timewright_present::theme::install(&context);
    median_ms(|_| {
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1200.0, 400.0))),
            ..Default::default()
        };
        let mut output = context.run_ui(input, |ui| timewright_ui::whole_timeline(ui, &studio));
        output.textures_delta.clear();
        std::hint::black_box(context.tessellate(output.shapes, 1.0));
        Ok(())
    })
}

/// Replaying the pilot's first ten minutes, which builds the history too.
pub(super) fn simulation(timeline: &Timeline) -> Result<Vec<Figure>, Failure> {
    const SECONDS: f64 = 600.0;
    let replay_ms = |timeline: &Timeline| {
        let take = played(timeline, SECONDS).to_take();
        percentile_ms(0.5, 3, |_| {
            Timeline::open(take.clone()).catch_up(Tick(u32::MAX));
            Ok(())
        })
    };
    let crowd = format!("zombies.count={}", (10 * timeline.values().first().zombies.count).min(2000));
    let usual = replay_ms(timeline)?;
    let crowded = replay_ms(&with(timeline, &[&crowd])?)?;
    Ok(vec![
        figure("times_real_time", "times real time, simulated on one core", 1e3 * SECONDS / usual),
        figure("crowd_cost", "times as long for a tick with ten times the zombies", crowded / usual),
    ])
}

/// What one step of a slider's drag costs: the edit, and playing the loop again under it.
pub(super) fn retune(timeline: &Timeline) -> Result<Vec<Figure>, Failure> {
    let mut timeline = played(timeline, 15.0);
    let [start, end] = [5.0, 15.0].map(|seconds| {
        timeline.history().world_at(timeline.tick_rate().tick_at(Flicks::from_seconds(seconds))).stamp()
    });
    let mut variants = vec![timeline.clone(); Letter::ALL.len()];
    let replay = |timeline: &mut Timeline, key: [&str; 3], frames: usize| {
        let edit = Edit { key: Key::of(&key), value: format!("{frames}f").into() };
        timeline.retune(timeline.values().edited_at(start, &[edit])?);
        while timeline.history().last_moment() < end && !timeline.is_caught_up() {
            timeline.catch_up(timeline.history().end().next());
        }
        Ok(())
    };
    let hit_stop = ["effects", "hit_heavy", "duration"];
    let time = median_ms(|round| replay(&mut timeline, hit_stop, 4 + round))?;
    let mut all = |key| {
        median_ms(|round| {
            variants
                .iter_mut()
                .zip(4 + round..)
                .try_for_each(|(variant, frames)| replay(variant, key, frames))
        })
    };
    Ok(vec![
        figure("retune_ms", "ms to retune a 10-second loop", time),
        figure("variants_ms", "ms to retune six variants of it", all(hit_stop)?),
        figure(
            "followed_variants_ms",
            "ms to retune six start-ups, which the replays must follow",
            all(["attacks", "light", "startup"])?,
        ),
    ])
}
