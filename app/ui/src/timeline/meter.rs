//! The frame meter: what the player is doing on each frame, as a fighting game's training mode shows it.

use egui::{Align2, Color32, Rect, Stroke, vec2};
use timewright_base::{palette, words};
use timewright_present::text::text_width;
use timewright_present::theme;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::world::Phase;

use super::{Track, summary};

/// Its colour, and its share of the lane's height, so that colour is not the only sign.
fn look(phase: Phase) -> Option<(Color32, f32)> {
    let height = match phase {
        Phase::Free => return None,
        Phase::Startup | Phase::Recovery => 0.62,
        Phase::Active | Phase::HitStop => 0.86,
        Phase::Dodge | Phase::Hurt => 0.36,
    };
    Some((palette::phase(phase), height))
}

pub fn draw(track: &Track<'_>) -> Option<String> {
    let history = track.history;
    let rate = track.history.tick_rate();
    let painter = track.painter;
    if track.axis.is_far() {
        let is_busy = |first: Tick, last: Tick| {
            let (phase, run) = history.phase_at(first);
            phase != Phase::Free || run.end < last.min(history.end())
        };
        let height = track.rect.y_range().shrink(0.3 * track.rect.height());
        summary::fill_runs(track, summary::COLUMN, height, palette::PLAYER.gamma_multiply(0.45), is_busy);
        return track.pointer.map(|_| "Zoom in to see each frame.".into());
    }
    let length = |run: &std::ops::Range<Tick>| rate.time_of(run.end) - rate.time_of(run.start);
    let frame_width = (Flicks::FRAME.seconds() / track.axis.seconds_per_point()) as f32;
    let mut tick = track.tick_at(track.rect.left());
    while tick < history.end() && track.x_of(tick) < track.rect.right() {
        let (phase, run) = history.phase_at(tick);
        let left = track.x_of(run.start);
        let right = track.x_of(run.end).max(left + 1.0);
        tick = run.end.max(track.tick_at(track.x_of(tick) + 1.0)).max(tick.next());
        let Some((color, height)) = look(phase) else { continue };
        let bar = Rect::from_x_y_ranges(left..=right, track.rect.y_range())
            .shrink2(vec2(0.0, 0.5 * (1.0 - height) * track.rect.height()));
        painter.rect_filled(bar, 0, color);
        for frame in (1..)
            .map(|frame| left + frame as f32 * frame_width)
            .take_while(|&x| frame_width >= 6.0 && x < right - 1.0)
        {
            painter.vline(frame, bar.bottom() - 3.0..=bar.bottom(), Stroke::new(1.0, theme::BACKDROP));
        }
        let count = format!("{:.0}", length(&run).over(Flicks::FRAME));
        let font = theme::bold(10.0);
        let fits = |text: &String| {
            bar.height() >= 11.0 && bar.width() > 8.0 && text_width(painter, text, &font) + 3.0 < bar.width()
        };
        if let Some(text) = [format!("{} {count}", phase.word()), count].into_iter().find(fits) {
            painter.text(bar.center(), Align2::CENTER_CENTER, text, font, theme::BACKDROP);
        }
    }
    let (phase, run) =
        history.phase_at(Some(track.tick_at(track.pointer?.x)).filter(|&tick| tick < history.end())?);
    Some(format!("{}: {} of real time", words::label(phase.word()), words::seconds_and_frames(length(&run))))
}
