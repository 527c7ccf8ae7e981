//! Selecting, dragging and adding inputs in the input lane.

use egui::{
    CursorIcon, Modifiers, Popup, Rangef, Rect, Response, Sense, Stroke, StrokeKind, Tooltip, Ui, vec2,
};
use glam::DVec2;
use timewright_base::bindings::Control;
use timewright_base::palette::ACCENT;
use timewright_base::words;
use timewright_sim::take::{InputId, PlacedInput};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::world::{Button, Stick};
use timewright_studio::{RepairCommand, ViewCommand};

use super::Track;
use crate::PanelContext;
use crate::actions::Action;
use crate::widgets::named;

/// The strip along the lane's foot in which movement is picked up.
const FOOT: f32 = 7.0;
const GRIP: f32 = 6.0;
/// As the follow camera sees the floor.
const DIRECTIONS: [(&str, f64, f64); 8] = [
    ("Up", 0.0, -1.0),
    ("Up and right", 1.0, -1.0),
    ("Right", 1.0, 0.0),
    ("Down and right", 1.0, 1.0),
    ("Down", 0.0, 1.0),
    ("Down and left", -1.0, 1.0),
    ("Left", -1.0, 0.0),
    ("Up and left", -1.0, -1.0),
];

#[derive(Default)]
pub struct Repairs {
    drag: Option<Drag>,
    /// Where the lane was right-clicked.
    menu_at: Option<Tick>,
}

#[derive(Clone, Copy)]
struct Drag {
    held: InputId,
    by_its_end: bool,
    from: Tick,
    to: Tick,
}

impl Repairs {
    /// `plot` is the whole timeline's response.
    pub fn show(&mut self, ui: &Ui, track: &Track<'_>, cx: &mut PanelContext<'_>, plot: &Response) {
        let selected = &track.studio.review.selected_inputs;
        if plot.clicked() && !selected.is_empty() {
            cx.send(ViewCommand::SelectInputs(Vec::new()));
        }
        if plot.secondary_clicked() {
            let inside = plot.interact_pointer_pos().filter(|&at| track.rect.contains(at));
            self.menu_at = inside.map(|at| track.tick_at(at.x).min(track.history.end()));
        }
        if let Some(tick) = self.menu_at {
            Popup::context_menu(plot).show(|ui| insert_menu(ui, cx, tick));
        }
        // Finding the inputs goes through the whole take, so it waits until they are wanted.
        let is_wanted = ui.rect_contains_pointer(track.rect) || self.drag.is_some() || !selected.is_empty();
        if !is_wanted || track.axis.is_far() {
            return;
        }
        let inputs = track
            .studio
            .placed_inputs(track.tick_at(track.rect.left() - 20.0)..track.tick_at(track.rect.right()));
        for input in &inputs {
            self.input(ui, track, cx, input, &inputs);
        }
        if let Some(Drag { held, by_its_end, from, to }) =
            self.drag.take_if(|_| !ui.input(|input| input.pointer.primary_down()))
        {
            cx.send(if by_its_end {
                RepairCommand::Lengthen(held, from, to)
            } else {
                RepairCommand::Shift(from, to)
            });
        }
    }

    fn input(
        &mut self,
        ui: &Ui,
        track: &Track<'_>,
        cx: &mut PanelContext<'_>,
        input: &PlacedInput,
        all: &[PlacedInput],
    ) {
        let selected = &track.studio.review.selected_inputs;
        let is_selected = selected.contains(&input.id);
        let rect = place(track, input);
        let start = track.history.tick_rate().time_of(input.ticks.start);
        let what = input.id.button.map_or("Movement".into(), |button| words::label(button.word()));
        let name = format!("{what} at frame {}", start.frames());
        let id =
            ui.scope_id().with(("input", &name, input.ticks.end.0 * u32::from(input.id.button.is_none())));
        let response = named(ui.interact(rect.intersect(track.rect), id, Sense::CLICK | Sense::DRAG), &name);
        let is_at_its_end =
            |x: f32| input.id.button.is_none() && x > (rect.right() - GRIP).max(rect.center().x);

        let modifiers = ui.input(|input| input.modifiers);
        if response.clicked() {
            cx.send(ViewCommand::SelectInputs(selection_after_click(input, selected, all, modifiers)));
        } else if !is_selected && (response.drag_started() || response.secondary_clicked()) {
            cx.send(ViewCommand::SelectInputs(vec![input.id]));
        }
        if let Some(origin) =
            ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started())
        {
            let from = if is_at_its_end(origin.x) { input.ticks.end } else { input.ticks.start };
            self.drag = Some(Drag { held: input.id, by_its_end: is_at_its_end(origin.x), from, to: from });
        }
        if let (Some(drag), Some(moved)) = (&mut self.drag, response.total_drag_delta()) {
            let rate = track.history.tick_rate();
            let length = track.axis.time(moved.x) - track.axis.time(0.0);
            let frames = length.over(Flicks::FRAME).round();
            drag.to =
                rate.tick_at(rate.time_of(drag.from) + Flicks::FRAME.times(frames)).min(track.history.end());
            Tooltip::for_widget(&response).at_pointer().show(|ui| ui.label(format!("{:+} f", frames + 0.0)));
        }

        let outline = |rect: Rect, strength: f32| {
            let (fill, stroke) =
                (ACCENT.gamma_multiply(0.3 * strength), Stroke::new(1.5, ACCENT.gamma_multiply(strength)));
            track.painter.rect(rect, 3, fill, stroke, StrokeKind::Middle);
        };
        let offset = self.drag.map_or(0.0, |drag| track.x_of(drag.to) - track.x_of(drag.from));
        match self.drag {
            Some(drag) if drag.by_its_end && drag.held == input.id => {
                outline(rect.with_max_x((rect.right() + offset).max(rect.left())), 1.0)
            }
            Some(drag) if !drag.by_its_end && is_selected => outline(rect.translate(vec2(offset, 0.0)), 1.0),
            _ if is_selected => outline(rect, 1.0),
            None if response.hovered() => outline(rect, 0.45),
            _ => {}
        }
        response.context_menu(|ui| selection_menu(ui, cx));
        let is_over_its_end = response.hover_pos().is_some_and(|at| is_at_its_end(at.x));
        response
            .on_hover_cursor(if is_over_its_end { CursorIcon::ResizeHorizontal } else { CursorIcon::Grab })
            .on_hover_text(format!(
                "{name}\nDrag it, or right-click it. Shift or Ctrl selects more. Right-click the lane to add one."
            ));
    }
}

fn place(track: &Track<'_>, input: &PlacedInput) -> Rect {
    let (lane, left) = (track.rect, track.x_of(input.ticks.start));
    let (right, height) = match input.id.button {
        Some(button) => (
            left + super::marks::cap_width(track, &track.studio.bindings().cap(Control::Button(button))),
            lane.top() + 1.0..=lane.bottom() - FOOT + 2.0,
        ),
        None => (track.x_of(input.ticks.end).max(left + 3.0), lane.bottom() - FOOT + 1.0..=lane.bottom()),
    };
    Rect::from_x_y_ranges(Rangef::new(left, right), height)
}

/// Shift adds all from the last selected to this one, and Ctrl adds or takes out just this one.
fn selection_after_click(
    input: &PlacedInput,
    selected: &[InputId],
    all: &[PlacedInput],
    modifiers: Modifiers,
) -> Vec<InputId> {
    let mut selection = if modifiers.shift || modifiers.command { selected.to_vec() } else { Vec::new() };
    if modifiers.command && selected.contains(&input.id) {
        selection.retain(|id| *id != input.id);
        return selection;
    }
    let last = all.iter().find(|other| modifiers.shift && selected.last() == Some(&other.id));
    if let Some([from, to]) = last.map(|last| [last.ticks.start, input.ticks.start]) {
        let between = all.iter().filter(|other| (from.min(to)..=from.max(to)).contains(&other.ticks.start));
        selection.extend(between.map(|other| other.id).filter(|id| !selected.contains(id)));
    }
    if !selection.contains(&input.id) {
        selection.push(input.id);
    }
    selection
}

fn selection_menu(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    for action in
        [Action::NudgeInputs { forward: false }, Action::NudgeInputs { forward: true }, Action::DeleteInputs]
    {
        let keys = action.keys(ui.ctx()).unwrap_or_default();
        if ui.add(egui::Button::new(action.label()).shortcut_text(keys)).clicked() {
            cx.trigger(action);
        }
    }
}

fn insert_menu(ui: &mut Ui, cx: &mut PanelContext<'_>, tick: Tick) {
    let tuning = cx.studio.tuning();
    for &button in Button::ALL.iter().filter(|&&button| tuning.has_use_for(button)) {
        if ui.button(format!("Press {} here", button.word().replace('_', " "))).clicked() {
            cx.send(RepairCommand::Press(button, tick));
        }
    }
    ui.separator();
    ui.menu_button("Move from here", |ui| {
        for (word, x, z) in DIRECTIONS {
            if ui.button(word).clicked() {
                cx.send(RepairCommand::Move(Stick::new(DVec2::new(x, z).normalize()), tick));
            }
        }
    });
}
