//! Choosing an ease from thumbnails, or shaping a curve by its keys and tangents.

use egui::emath::RectTransform;
use egui::{
    Align2, Button, Color32, Event, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2, ViewportCommand, pos2, vec2,
};
use serde_json::json;
use timewright_present::text::caption;
use timewright_present::theme;
use timewright_sim::time::{CurveKey, Ease, NamedEase};
use timewright_sim::tuning::Value;

use crate::widgets::named;

const PLOT: Vec2 = vec2(356.0, 220.0);
const THUMBNAIL: Vec2 = vec2(32.0, 28.0);
/// Few enough keys to drag, for a named ease that is about to be reshaped.
const ROUGHLY: f64 = 0.02;

/// `area` is where 0 to 1 falls on both axes.
pub fn draw(painter: &Painter, area: Rect, ease: &Ease, stroke: Stroke) {
    let steps = (area.width() as u16).max(24);
    let point = |step: u16| {
        let u = f32::from(step) / f32::from(steps);
        area.lerp_inside([u, 1.0 - ease.at(u.into()).clamp(-9.0, 9.0) as f32])
    };
    painter.add(Shape::line((0..=steps).map(point).collect(), stroke));
}

/// Gives the new value, if the designer changed it.
pub fn show(ui: &mut Ui, ease: &Ease, tint: Color32) -> Option<Value> {
    ui.set_width(PLOT.x);
    let picked = thumbnails(ui, ease, tint);
    let reshaped = plot(ui, ease, tint);
    ui.colored_label(
        theme::FAINT,
        "Double-click adds a key, and right-click opens its menu.\nHold Alt to turn one tangent alone.",
    );
    ui.horizontal(|ui| {
        if ui
            .button("Copy for Unity")
            .on_hover_text("Then right-click a curve field in Unity, and paste.")
            .clicked()
        {
            ui.ctx().copy_text(ease.to_curve(1e-3).to_unity());
        }
        if ui
            .button("Paste from Unity")
            .on_hover_text("First right-click a curve field in Unity, and copy.")
            .clicked()
        {
            ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        }
    });
    let pasted = ui.input(|input| {
        input
            .events
            .iter()
            .find_map(|event| if let Event::Paste(text) = event { Some(text.as_str().into()) } else { None })
    });
    picked.or(reshaped.map(|keys| json!(keys))).or(pasted)
}

/// A column for each form, and a row each for in, out and both.
fn thumbnails(ui: &mut Ui, current: &Ease, tint: Color32) -> Option<Value> {
    let (grid, _) = ui.allocate_exact_size(vec2(PLOT.x, 3.0 * THUMBNAIL.y), Sense::hover());
    let mut picked = None;
    for (index, named_ease) in NamedEase::all().enumerate() {
        let cell = vec2(index.div_ceil(3) as f32, ((index + 2) % 3 * usize::from(index > 0)) as f32);
        let rect = Rect::from_min_size(grid.min + cell * THUMBNAIL, THUMBNAIL).shrink(1.0);
        let ease = Ease::Named(named_ease);
        let response = named(ui.interact(rect, ui.scope_id().with(index), Sense::CLICK), named_ease);
        let is_lit = ease == *current;
        ui.painter().rect_filled(
            rect,
            4,
            if is_lit || response.hovered() { theme::HOVERED } else { theme::WELL },
        );
        draw(
            &ui.painter_at(rect),
            rect.shrink2(vec2(4.0, 6.5)),
            &ease,
            Stroke::new(1.2, if is_lit { tint } else { theme::SOFT }),
        );
        if response.on_hover_text(named_ease.to_string()).clicked() {
            picked = Some(named_ease.to_string().into());
        }
    }
    picked
}

fn plot(ui: &mut Ui, ease: &Ease, tint: Color32) -> Option<Vec<CurveKey>> {
    let (rect, background) = ui.allocate_exact_size(PLOT, Sense::CLICK);
    let painter = ui.painter_at(rect);
    let mut keys = ease.to_curve(ROUGHLY).keys().to_vec();
    let before = keys.clone();
    // The range grows to hold the keys, but not in the middle of a drag.
    let fitted = keys.iter().fold((-0.25_f32, 1.25_f32), |(low, high), key| {
        (low.min(key.value as f32), high.max(key.value as f32))
    });
    let is_dragging = ui.input(|input| input.pointer.any_down());
    let (low, high) = ui.data_mut(|data| {
        let kept = data.get_temp_mut_or(background.id, fitted);
        *kept = if is_dragging { *kept } else { fitted };
        *kept
    });
    let length = (keys[keys.len() - 1].time as f32).max(1e-6);
    let to_screen = RectTransform::from_to(
        Rect::from_min_max(pos2(0.0, high), pos2(length, low)),
        rect.shrink2(vec2(22.0, 10.0)),
    );
    let unit = Rect::from_min_max(to_screen * pos2(0.0, 1.0), to_screen * pos2(length, 0.0));
    painter.rect_filled(rect, 6, theme::WELL);
    painter.rect_stroke(unit, 0, (1.0, theme::LINE), StrokeKind::Middle);
    for (text, corner) in [("0", unit.left_bottom()), ("1", unit.left_top())] {
        caption(&painter, corner - vec2(13.0, 0.0), Align2::CENTER_CENTER, text, 10.0);
    }
    draw(&painter, unit, ease, Stroke::new(2.0, tint));
    let editor = Editor { ui, painter: &painter, to_screen };
    for index in (0..keys.len()).rev() {
        editor.tangents(&mut keys, index);
        editor.key(&mut keys, index);
    }
    if let Some(pointer) = background.interact_pointer_pos().filter(|_| background.double_clicked()) {
        let (time, value) = editor.point_under(pointer);
        let slope = (ease.at(time / f64::from(length) + 0.01) - ease.at(time / f64::from(length) - 0.01))
            / (0.02 * f64::from(length));
        let index = keys.partition_point(|key| key.time < time);
        if (1..keys.len()).contains(&index) {
            keys.insert(index, CurveKey::smooth(time, value, rounded(slope)));
        }
    }
    named(background, "Curve");
    (keys != before).then_some(keys)
}

fn rounded(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}

struct Editor<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    to_screen: RectTransform,
}

impl Editor<'_> {
    fn place(&self, time: f64, value: f64) -> Pos2 {
        self.to_screen * pos2(time as f32, value as f32)
    }

    fn point_under(&self, pointer: Pos2) -> (f64, f64) {
        let point = self.to_screen.inverse() * self.painter.clip_rect().clamp(pointer);
        (rounded(point.x.into()), rounded(point.y.into()))
    }

    /// Gives where it is being dragged to.
    fn grip(&self, at: Pos2, name: String, radius: f32, color: Color32) -> (Response, Option<(f64, f64)>) {
        let id = self.ui.scope_id().with(&name);
        let response = named(
            self.ui.interact(Rect::from_center_size(at, vec2(13.0, 13.0)), id, Sense::CLICK | Sense::DRAG),
            name,
        );
        self.painter.circle_filled(
            at,
            radius + 1.5 * f32::from(response.hovered() || response.dragged()),
            color,
        );
        let to = response
            .interact_pointer_pos()
            .filter(|_| response.dragged())
            .map(|pointer| self.point_under(pointer));
        (response, to)
    }

    fn key(&self, keys: &mut Vec<CurveKey>, index: usize) {
        let is_inner = index > 0 && index + 1 < keys.len();
        let (response, to) = self.grip(
            self.place(keys[index].time, keys[index].value),
            format!("Key {index}"),
            4.5,
            theme::TEXT,
        );
        if let Some((time, value)) = to {
            keys[index].value = value;
            if is_inner {
                keys[index].time = time.clamp(keys[index - 1].time, keys[index + 1].time);
            }
        }
        response.context_menu(|ui| {
            let key = &mut keys[index];
            if ui.button("Flat").clicked() {
                key.in_slope = 0.0;
                key.out_slope = 0.0;
            }
            if ui.button("Step to the next key").clicked() {
                key.out_slope = f64::INFINITY;
            }
            let mut is_weighted = key.in_weight.or(key.out_weight).is_some();
            if ui.checkbox(&mut is_weighted, "Tangents of any length").changed() {
                [key.in_weight, key.out_weight] = [is_weighted.then_some(CurveKey::UNWEIGHTED); 2];
            }
            if ui.add_enabled(is_inner, Button::new("Remove the key")).clicked() {
                keys.remove(index);
            }
        });
    }

    fn tangents(&self, keys: &mut [CurveKey], index: usize) {
        for (neighbour, is_out) in [(index.wrapping_sub(1), false), (index + 1, true)] {
            let Some(span) =
                keys.get(neighbour).map(|other| other.time - keys[index].time).filter(|&span| span != 0.0)
            else {
                continue;
            };
            let key = &mut keys[index];
            let (slope, weight) =
                if is_out { (key.out_slope, key.out_weight) } else { (key.in_slope, key.in_weight) };
            let run = span * weight.unwrap_or(CurveKey::UNWEIGHTED);
            let from = self.place(key.time, key.value);
            let reach = self
                .place(key.time + run, key.value + if slope.is_finite() { slope * run } else { 0.0 })
                - from;
            // Only its direction counts unless it is weighted, so it is kept short enough to stay in view.
            let end = from
                + if weight.is_some() {
                    reach
                } else {
                    reach.normalized() * reach.length().clamp(16.0, 36.0)
                };
            self.painter.line_segment([from, end], (1.0, theme::FAINT));
            let name = format!("Key {index} {}", if is_out { "out" } else { "in" });
            let Some((time, value)) = self.grip(end, name, 3.0, theme::SOFT).1 else { continue };
            let share = ((time - key.time) / span).clamp(0.01, 1.0);
            let slope = rounded((value - key.value) / (share * span)).clamp(-1e3, 1e3);
            let weight = weight.map(|_| rounded(share));
            let turns_both =
                (key.in_slope - key.out_slope).abs() < 0.01 && !self.ui.input(|input| input.modifiers.alt);
            let (own, other, length) = if is_out {
                (&mut key.out_slope, &mut key.in_slope, &mut key.out_weight)
            } else {
                (&mut key.in_slope, &mut key.out_slope, &mut key.in_weight)
            };
            *own = slope;
            *other = if turns_both { slope } else { *other };
            *length = weight;
        }
    }
}
