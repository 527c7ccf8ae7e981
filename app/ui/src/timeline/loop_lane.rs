//! The lane in which the loop is marked, and where a retune's misfit shows.

use egui::{Align2, Color32, CursorIcon, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use timewright_base::palette::{BAD, GOOD};
use timewright_base::words;
use timewright_present::icons::Icon;
use timewright_present::text::{caption, text_width};
use timewright_present::theme;
use timewright_sim::time::Tick;
use timewright_sim::world::EventKind;
use timewright_studio::{LoopCommand, Studio};

use super::Track;
use crate::PanelContext;
use crate::actions::Action;
use crate::widgets::named;

/// How near to an end a drag must start to move that end.
const GRIP: f32 = 7.0;
const PADDING: f32 = 5.0;

/// `anchor` is the end that stays put during a drag. `bottom` is where the timeline ends.
pub fn show(ui: &Ui, track: &Track<'_>, cx: &mut PanelContext<'_>, anchor: &mut Option<Tick>, bottom: f32) {
    let studio = track.studio;
    let painter = track.painter;
    let rect = track.rect;
    let response =
        named(ui.interact(rect, ui.scope_id().with("loop"), Sense::CLICK | Sense::DRAG), "Loop lane");
    let marked = studio.marked_loop();
    let other_end = |x: f32| {
        let ticks = &marked.as_ref()?.0;
        [(ticks.start, ticks.end), (ticks.end, ticks.start)]
            .into_iter()
            .find(|ends| (track.x_of(ends.0) - x).abs() < GRIP)
            .map(|ends| ends.1)
    };
    if let Some(pointer) =
        response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped())
    {
        let from = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer).x;
        let anchor = *anchor.get_or_insert_with(|| other_end(from).unwrap_or(track.tick_at(from)));
        cx.send(LoopCommand::Mark(anchor, track.tick_at(pointer.x)));
    } else {
        *anchor = None;
    }
    if response.double_clicked() {
        cx.send(LoopCommand::Clear);
    }
    if response.hover_pos().is_some_and(|pointer| other_end(pointer.x).is_some()) {
        ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
    }

    let misfit = studio.misfit().map(|(tick, kind)| Misfit::new(track, tick, kind));
    let mut help = "Drag to mark a loop, or to move one of its ends. Double-click to clear it.".to_owned();
    match &marked {
        Some((ticks, is_on)) => {
            let bar = Rect::from_x_y_ranges(track.x_of(ticks.start)..=track.x_of(ticks.end), rect.y_range())
                .shrink2(vec2(0.0, 2.0));
            let (fill, ink) = if *is_on { (GOOD, theme::BACKDROP) } else { (Color32::TRANSPARENT, GOOD) };
            painter.rect(bar, 3, fill, Stroke::new(1.0, GOOD), StrokeKind::Inside);
            let length = studio.tick_rate().time_of(ticks.end) - studio.tick_rate().time_of(ticks.start);
            let text = format!("{}{:.2} s", if *is_on { "" } else { "off, " }, length.seconds());
            let font = theme::bold(10.0);
            let width = text_width(painter, &text, &font);
            let mut left = bar.left().max(rect.left()) + PADDING;
            if let Some(Misfit { flag, .. }) = &misfit
                && flag.x_range().intersects((left..=left + width).into())
            {
                left = flag.right() + PADDING;
            }
            if left + width < bar.right() {
                painter.text(pos2(left, bar.center().y), Align2::LEFT_CENTER, text, font, ink);
            }
            painter.rect_filled(
                bar.with_min_y(rect.bottom()).with_max_y(bottom),
                0,
                GOOD.gamma_multiply(0.05 * f32::from(*is_on)),
            );
        }
        None => {
            caption(
                painter,
                rect.left_center() + vec2(12.0, 0.0),
                Align2::LEFT_CENTER,
                "drag here to loop",
                10.0,
            );
        }
    }
    if let Some(misfit) = misfit {
        misfit.paint(track, bottom);
        help = format!("{}\n\n{help}", misfit.explanation(studio));
    }
    response.on_hover_text_at_pointer(help);
}

/// The flag at the first recorded success that the replay does not repeat.
struct Misfit {
    tick: Tick,
    what: &'static str,
    flag: Rect,
}

impl Misfit {
    fn new(track: &Track<'_>, tick: Tick, kind: EventKind) -> Self {
        let (x, lane) = (track.x_of(tick), track.rect);
        let what = if kind == EventKind::Hit { "a recorded hit misses" } else { "a QTE that was won is not" };
        let size = vec2(text_width(track.painter, what, &theme::bold(10.0)) + 20.0, lane.height() - 2.0);
        let hangs_left = x + size.x > lane.right() && x <= lane.right();
        let corner = pos2(x - size.x * f32::from(hangs_left), lane.top() + 1.0);
        Self { tick, what, flag: Rect::from_min_size(corner, size) }
    }

    fn paint(&self, track: &Track<'_>, bottom: f32) {
        let (painter, start) = (track.painter, self.flag.left_center());
        let ink = theme::BACKDROP;
        painter.rect_filled(self.flag, 3, BAD);
        Icon::Cross.paint(painter, start + vec2(8.0, 0.0), 7.0, ink);
        painter.text(start + vec2(15.0, 0.0), Align2::LEFT_CENTER, self.what, theme::bold(10.0), ink);
        painter.vline(track.x_of(self.tick), track.rect.top()..=bottom, Stroke::new(1.0, BAD));
    }

    fn explanation(&self, studio: &Studio) -> String {
        let at = words::number((studio.tick_rate().time_of(self.tick).seconds() * 100.0).round() / 100.0);
        let by_hand = Action::Loop(LoopCommand::PlayByHand).cap(studio);
        format!(
            "The recorded inputs stop fitting at {at} s: {}. {by_hand} plays the loop by hand.",
            self.what
        )
    }
}
