//! Paints the move editor's lanes, and turns drags of their edges into edits.

use egui::{
    Align2, Color32, CursorIcon, LayerId, Order, Painter, Rangef, Rect, Response, ScrollArea, Sense, Shape,
    Stroke, Ui, pos2, vec2,
};
use timewright_base::{palette, words};
use timewright_present::icons::Icon;
use timewright_present::text::{caption, fitted_text, text_width};
use timewright_present::theme;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Tuning;
use timewright_studio::{MoveRoom, MoveRoomCommand, NoteCommand};

use super::Selection;
use super::lanes::{Bar, Dial, Lane, Look};
use crate::PanelContext;
use crate::widgets::{named, shading};

const TITLES: f32 = 156.0;
const RULER: f32 = 20.0;
const LANE: f32 = 21.0;
/// Half the width of what can be grabbed at an edge.
const GRIP: f32 = 5.0;
const FEWEST_FRAMES: f64 = 40.0;

#[derive(Default)]
pub struct Ruler {
    pub shows_built_in: bool,
    drag: Option<Drag>,
    /// The selection that has been scrolled into view.
    seen: Option<Selection>,
}

/// The scale stays as it was when a drag began, so that the edge stays under the pointer.
struct Drag {
    dial: Dial,
    from_x: f32,
    frames: f64,
}

#[derive(Clone, Copy)]
struct Axis {
    span: Rangef,
    frames: f64,
}

impl Axis {
    fn x(self, time: Flicks) -> f32 {
        self.span.min + self.span.span() * (time.over(Flicks::FRAME) / self.frames) as f32
    }

    fn frames_in(self, width: f32) -> f64 {
        f64::from(width / self.span.span().max(1.0)) * self.frames
    }
}

impl Ruler {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        open: &MoveRoom,
        (lanes, height): (&[Lane], f32),
        selection: &mut Selection,
    ) {
        let whole =
            Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), height.max(RULER + LANE)));
        let fitted = (open.practice().length.over(Flicks::FRAME) + 2.0).max(FEWEST_FRAMES);
        let span = Rangef::new(whole.left() + TITLES + 10.0, whole.right() - 14.0);
        let axis = Axis { span, frames: self.drag.as_ref().map_or(fitted, |drag| drag.frames) };
        ui.painter().rect_filled(whole.with_min_x(whole.left() + TITLES), 0, theme::WELL);
        let (rect, response) = ui.allocate_exact_size(vec2(whole.width(), RULER), Sense::click_and_drag());
        if let Some(pointer) = named(response, "Move ruler").interact_pointer_pos() {
            cx.send(MoveRoomCommand::StopAt(
                Flicks::FRAME.times(axis.frames_in(pointer.x - span.min).round().max(0.0)),
            ));
        }
        marks(&ui.painter_at(whole), rect, whole.bottom(), axis, open.position());
        notes(ui, cx, rect, axis, open);
        let rows = whole.height() - RULER;
        ScrollArea::vertical()
            .id_salt("lanes")
            .max_height(rows)
            .min_scrolled_height(rows)
            .auto_shrink(false)
            .show(ui, |ui| {
                for (index, lane) in lanes.iter().enumerate() {
                    let is_touched = ui.push_id(index, |ui| self.lane(ui, lane, axis, selection)).inner;
                    if let Some(attack) =
                        lane.attack.as_ref().filter(|own| is_touched && **own != open.drill().attack)
                    {
                        cx.send(cx.studio.edit_move(attack.clone()));
                    }
                }
            });
        if open.position() >= Flicks::ZERO {
            ui.painter_at(whole).vline(
                axis.x(open.position()),
                whole.y_range(),
                Stroke::new(1.5, palette::ACCENT),
            );
        }
        self.follow_drag(ui, cx, axis);
    }

    fn follow_drag(&mut self, ui: &Ui, cx: &mut PanelContext<'_>, axis: Axis) {
        self.drag.take_if(|_| !ui.input(|input| input.pointer.primary_down()));
        let (Some(Drag { dial, from_x, .. }), Some(pointer)) =
            (&self.drag, ui.input(|input| input.pointer.latest_pos()))
        else {
            return;
        };
        let moved = (axis.frames_in(pointer.x - from_x) * dial.gearing).round();
        let frames = (dial.value.over(Flicks::FRAME) + moved).round().max(0.0) + 0.0;
        let (edit, frames) = dial.turned_to(frames);
        // A click on an edge must not round the value.
        if moved != 0.0 || cx.studio.document.dragged_key() == Some(&dial.key) {
            cx.send(edit);
        }
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.scope_id()));
        let label =
            painter.layout_no_wrap(format!("{} {frames} f", title(dial)), theme::bold(11.5), palette::ACCENT);
        let plate = Align2::CENTER_BOTTOM.anchor_size(pointer - vec2(0.0, 16.0), label.size());
        painter.rect_filled(plate.expand2(vec2(6.0, 3.0)), 5, theme::BACKDROP);
        painter.galley(plate.min, label, palette::ACCENT);
    }

    /// True if it was touched.
    fn lane(&mut self, ui: &mut Ui, lane: &Lane, axis: Axis, selection: &mut Selection) -> bool {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LANE), Sense::click());
        let response = named(response, format!("Lane {} {}", lane.title, lane.note));
        let response =
            if lane.help.is_empty() { response } else { response.on_hover_text_at_pointer(&lane.help) };
        let is_track =
            !matches!(lane.selection, Some(Selection::Move | Selection::Clip | Selection::Windows));
        let is_selected = is_track && lane.selection.as_ref() == Some(selection);
        if is_selected && self.seen.replace(selection.clone()).as_ref() != Some(selection) {
            response.scroll_to_me(None);
        }
        let painter = ui.painter_at(rect);
        if is_selected || response.hovered() {
            painter.rect_filled(
                rect,
                0,
                Color32::WHITE.gamma_multiply(if is_selected { 0.07 } else { 0.03 }),
            );
        }
        let strength: f32 = if lane.is_dim { 0.35 } else { 1.0 };
        let mut left = rect.left_center() + vec2(10.0, 0.0);
        if lane.selection.is_none() {
            if self.shows_built_in { Icon::Opened } else { Icon::Closed }.paint(
                &painter,
                left + vec2(3.0, 0.0),
                8.0,
                theme::FAINT,
            );
            left.x += 12.0;
        }
        let note = caption(
            &painter,
            rect.left_center() + vec2(TITLES - 6.0, 0.5),
            Align2::RIGHT_CENTER,
            &lane.note,
            10.5,
        );
        let color = lane.color.gamma_multiply(strength.max(0.55));
        fitted_text(&painter, left, note.left() - left.x - 4.0, &lane.title, theme::plain(11.5), color);
        let mut is_touched = response.clicked();
        let painter = painter.with_clip_rect(painter.clip_rect().with_min_x(rect.left() + TITLES));
        let places: Vec<_> = lane
            .bars
            .iter()
            .map(|bar| Rect::from_x_y_ranges(axis.x(bar.from)..=axis.x(bar.to), rect.y_range().shrink(3.0)))
            .collect();
        for (bar, &place) in lane.bars.iter().zip(&places) {
            paint(&painter, bar, (place, axis), strength);
            if let Some(dial) = &bar.body {
                is_touched |= self.grip(ui, place, dial, axis, CursorIcon::Grab).0;
            }
        }
        // Edges come after all bodies, so that a neighbour does not cover one.
        for (bar, &place) in lane.bars.iter().zip(&places) {
            for (x, dial) in [(place.left(), &bar.start), (place.right(), &bar.end)] {
                let Some(dial) = dial else { continue };
                let edge = Rect::from_x_y_ranges(x - GRIP..=x + GRIP, rect.y_range());
                let (is_held, response) = self.grip(ui, edge, dial, axis, CursorIcon::ResizeHorizontal);
                let lively = response.hovered() || response.dragged();
                painter.vline(
                    x,
                    place.y_range(),
                    Stroke::new(
                        2.0,
                        if lively { Color32::WHITE } else { bar.color.gamma_multiply(0.8 * strength) },
                    ),
                );
                is_touched |= is_held;
            }
            for (at, dial) in &bar.knobs {
                let centre = pos2(axis.x(*at), place.top() + 1.0);
                let (is_held, response) = self.grip(
                    ui,
                    Rect::from_center_size(centre, vec2(2.0 * GRIP, 8.0)),
                    dial,
                    axis,
                    CursorIcon::ResizeHorizontal,
                );
                painter.circle_filled(
                    centre,
                    if response.hovered() { 3.8 } else { 2.8 },
                    theme::TEXT.gamma_multiply(strength),
                );
                is_touched |= is_held;
            }
        }
        match &lane.selection {
            Some(own) if is_touched => selection.clone_from(own),
            None => self.shows_built_in ^= is_touched,
            _ => {}
        }
        is_touched
    }

    /// True while the pointer is down on it, or has clicked it.
    fn grip(&mut self, ui: &Ui, rect: Rect, dial: &Dial, axis: Axis, cursor: CursorIcon) -> (bool, Response) {
        let name = match dial.span.map(|span| span.moves) {
            Some([true, false]) => format!("Drag the start of {}", dial.key),
            Some([false, true]) => format!("Drag the end of {}", dial.key),
            _ => format!("Drag {}", dial.key),
        };
        let response = named(ui.interact(rect, ui.scope_id().with(&name), Sense::CLICK | Sense::DRAG), name)
            .on_hover_cursor(cursor);
        let is_held = response.is_pointer_button_down_on();
        if let Some(origin) =
            ui.input(|input| input.pointer.press_origin()).filter(|_| is_held && self.drag.is_none())
        {
            self.drag = Some(Drag { dial: dial.clone(), from_x: origin.x, frames: axis.frames });
        }
        (
            is_held || response.clicked(),
            response.on_hover_text(format!("{} {} f", title(dial), words::frames(dial.value))),
        )
    }
}

/// A flag for each note on this loop.
fn notes(ui: &Ui, cx: &mut PanelContext<'_>, ruler: Rect, axis: Axis, open: &MoveRoom) {
    let practice = open.practice();
    for (index, placed) in cx.studio.notes_in_the_room() {
        let x = axis.x(practice.timeline.tick_rate().time_of(placed.start) - practice.began);
        let flag = Rect::from_x_y_ranges(x - 2.0..=x + 10.0, ruler.y_range());
        Icon::Flag.paint(ui.painter(), flag.center(), 11.0, palette::NOTE);
        let response = named(
            ui.interact(flag, ui.scope_id().with(("note", index)), Sense::CLICK),
            format!("Flag of note {}", index + 1),
        );
        if response.on_hover_text(placed.note.text).clicked() {
            cx.send(NoteCommand::Visit(index));
        }
    }
}

fn title(dial: &Dial) -> String {
    Tuning::field_at(&dial.key).map(words::title).unwrap_or_default()
}

fn marks(painter: &Painter, rect: Rect, bottom: f32, axis: Axis, position: Flicks) {
    let step = [5, 10, 20, 30, 60, 120]
        .into_iter()
        .find(|&step| f64::from(step) >= axis.frames_in(44.0))
        .unwrap_or(300);
    for frame in (0..=axis.frames as i32).step_by(step as usize) {
        let x = axis.x(Flicks::FRAME.times(frame.into()));
        painter.vline(x, rect.top() + 4.0..=bottom, Stroke::new(1.0, theme::LINE));
        caption(painter, pos2(x + 4.0, rect.center().y), Align2::LEFT_CENTER, frame.to_string(), 10.5);
    }
    let frame = position.max(Flicks::ZERO).over(Flicks::FRAME).round();
    painter.text(
        rect.left_center() + vec2(10.0, 0.0),
        Align2::LEFT_CENTER,
        format!("frame {frame}"),
        theme::figures(11.0),
        theme::FAINT,
    );
}

fn paint(painter: &Painter, bar: &Bar, (place, axis): (Rect, Axis), strength: f32) {
    let color = bar.color.gamma_multiply(strength);
    let along =
        |index: usize, count: usize| egui::lerp(place.x_range(), index as f32 / (count.max(2) - 1) as f32);
    match &bar.look {
        Look::Solid if bar.text.is_empty() => {
            painter.rect_filled(place.shrink2(vec2(0.0, 3.0)), 3, color.gamma_multiply(0.55));
        }
        Look::Solid => {
            painter.rect_filled(place, 3, color.gamma_multiply(0.85));
            let font = theme::bold(10.5);
            if text_width(painter, &bar.text, &font) + 4.0 < place.width() {
                painter.text(place.center(), Align2::CENTER_CENTER, &bar.text, font, theme::BACKDROP);
            }
        }
        Look::Curve(levels) => {
            let point = |(index, level): (usize, &f32)| {
                pos2(
                    along(index, levels.len()),
                    place.bottom() - (place.height() - 1.0) * level.clamp(-0.2, 1.15),
                )
            };
            let line: Vec<_> = levels.iter().enumerate().map(point).collect();
            painter.rect_filled(place, 3, color.gamma_multiply(0.1));
            painter.add(shading(&line, place.bottom(), color.gamma_multiply(0.35)));
            painter.add(Shape::line(line, Stroke::new(1.3, color)));
        }
        Look::Measured(curves) => curves.paint(painter, |at| axis.x(bar.from + at), place.y_range(), color),
        Look::Wave(peaks) => {
            painter.rect_filled(place, 3, color.gamma_multiply(0.1));
            for (index, peak) in peaks.iter().enumerate() {
                let half = (0.5 * place.height() * peak).max(0.4);
                painter.vline(
                    along(index, peaks.len()),
                    place.center().y - half..=place.center().y + half,
                    Stroke::new(1.2, color),
                );
            }
        }
    }
}
