//! Numbers and durations: a slider, and a field beside it.

use egui::{
    EventFilter, Key, Label, Popup, PopupKind, Rect, RectAlign, Response, RichText, Sense, Ui, WidgetInfo,
    pos2, vec2,
};
use serde::Deserialize;
use timewright_base::palette::ACCENT;
use timewright_base::words;
use timewright_present::theme;
use timewright_sim::time::{Lifetime, Unit};
use timewright_sim::tuning::{Range, Value};

use super::{FIELD_WIDTH, Input};
use crate::widgets::named;

impl Input<'_> {
    pub(super) fn number(self, ui: &mut Ui, range: &Range, whole: bool) -> Option<Value> {
        let number = self.value.as_f64().unwrap_or_default();
        let step = if whole { 1.0 } else { round_step(range.usual.1 - range.usual.0) };
        let dragged = self.slider(ui, number, range.usual, step, FIELD_WIDTH);
        let gap = if matches!(range.unit, "" | "×" | "°") { "" } else { " " };
        let shown =
            if whole && !self.value.is_f64() { self.value.to_string() } else { words::number(number) };
        let typed = self.field(ui, &format!("{shown}{gap}{}", range.unit), &self.value.to_string());
        dragged.map(Into::into).or(typed.map(|text| text.trim().trim_end_matches(range.unit).into()))
    }

    pub(super) fn duration(self, ui: &mut Ui, usual: f64, can_be_forever: bool) -> Option<Value> {
        let lifetime = Lifetime::deserialize(self.value).ok()?;
        let (amount, unit) = match lifetime {
            Lifetime::For(duration) => (duration.amount(), duration.unit()),
            Lifetime::Forever => (f64::INFINITY, Unit::Seconds),
        };
        // What is counted in frames or milliseconds is short, and needs the finer slider.
        let (most, step) = match unit {
            Unit::Seconds => (usual, round_step(usual)),
            Unit::Milliseconds => (1000.0 * usual.min(1.0), 5.0),
            Unit::Frames => (60.0 * if can_be_forever { 0.5 } else { usual.min(2.0) }, 1.0),
        };
        let dragged = self.slider(ui, amount, (0.0, most), step, FIELD_WIDTH);
        let shown = words::lifetime(lifetime);
        let (typed, field) = self.field_with_response(ui, &shown, &shown);
        let in_unit = |amount: &str| format!("{amount}{}", unit.symbol());
        let meant =
            |text: String| if text.trim().parse::<f64>().is_ok() { in_unit(text.trim()) } else { text };
        if let Some(text) = ui.data(|data| data.get_temp::<String>(field.id)) {
            show_meaning(&field, &meant(text));
        }
        let in_both = lifetime.flicks().map_or("Until released".into(), words::seconds_and_frames);
        field.on_hover_text(format!("{in_both}. Type 1.5s, 150ms or 9f, or right-click for units."));
        let typed = typed.map(meant);
        dragged.map(|amount| in_unit(&words::number(amount))).or(typed).map(Into::into)
    }

    /// Fills the row but for `reserved`. A value past either end is shown at that end, and left alone.
    fn slider(
        self,
        ui: &mut Ui,
        value: f64,
        (from, to): (f64, f64),
        step: f64,
        reserved: f32,
    ) -> Option<f64> {
        let size = vec2((ui.available_width() - reserved - ui.spacing().item_spacing.x).max(24.0), 22.0);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), value, format!("{} slider", self.key)));
        let rail = rect.x_range().shrink(6.0);
        let mut wanted = response
            .interact_pointer_pos()
            .map(|at| from + (to - from) * f64::from((at.x - rail.min) / rail.span()));
        if response.has_focus() {
            let filter = EventFilter { horizontal_arrows: true, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
            let presses = ui.input(|input| {
                input.num_presses(Key::ArrowRight) as f64 - input.num_presses(Key::ArrowLeft) as f64
            });
            wanted = wanted.or((presses != 0.0).then_some(value + presses * step));
        }
        // Dividing by the step's inverse gives 0.35, where multiplying by 0.01 gives 0.35000000000000003.
        let wanted = wanted.map(|wanted| ((wanted / step).round() / step.recip()).clamp(from, to));
        let handle = pos2(
            egui::lerp(rail, ((wanted.unwrap_or(value) - from) / (to - from)).clamp(0.0, 1.0) as f32),
            rect.center().y,
        );
        let track = Rect::from_x_y_ranges(rail.expand(4.0), handle.y - 2.0..=handle.y + 2.0);
        ui.painter().rect_filled(track, 2, theme::HOVERED);
        ui.painter().rect_filled(track.with_max_x(handle.x), 2, self.tint.gamma_multiply(0.85));
        let lively = response.hovered() || response.dragged() || response.has_focus();
        ui.painter().circle_filled(handle, if lively { 6.5 } else { 5.0 }, theme::TEXT);
        wanted.filter(|&wanted| wanted != value)
    }
}

/// What the text in a duration's field would come to, since a bare number takes the unit that was there.
fn show_meaning(field: &Response, text: &str) {
    let meaning = match text.parse::<Lifetime>() {
        Ok(Lifetime::For(duration)) => {
            let other = if duration.unit() == Unit::Frames { Unit::Seconds } else { Unit::Frames };
            let converted = (duration.flicks().over(other.length()) * 1e3).round() / 1e3;
            let unit = match duration.unit() {
                Unit::Seconds => "seconds",
                Unit::Milliseconds => "milliseconds",
                Unit::Frames => "frames",
            };
            format!(
                "{} {unit}, or {} {}",
                words::number(duration.amount()),
                words::number(converted),
                other.symbol()
            )
        }
        Ok(Lifetime::Forever) => "Until released".into(),
        Err(_) => "Type 1.5s, 150ms or 9f".into(),
    };
    let popup = Popup::from_response(field).id(field.id.with("meaning")).kind(PopupKind::Tooltip);
    popup.align(RectAlign::BOTTOM_END).gap(3.0).show(|ui| {
        named(ui.add(Label::new(RichText::new(&meaning).color(ACCENT)).extend()), &meaning);
    });
}

/// A round step that cuts `span` into between 100 and 1,000 parts.
fn round_step(span: f64) -> f64 {
    10_f64.powi((span / 100.0).log10().floor() as i32)
}
