//! The control for each shape of value. Typed text goes to the tuning as it is, and is judged there
//! by the same rules as a file.

mod amounts;
mod choices;
mod fields;

use egui::{Atom, Button, Color32, DragValue, Popup, PopupCloseBehavior, RectAlign, Stroke, Ui};
use serde::Deserialize;
use serde_json::json;
use timewright_base::words;
use timewright_sim::time::{Curve, Ease};
use timewright_sim::tuning::{Color, Family, Key, Name, Shape, Track, Tuning, Value};
use timewright_sim::world::EventKind;

use super::ease_editor;
use crate::widgets::{chip, named, switch};

pub use self::choices::{caret, choose};
pub use self::fields::select_all;

const FIELD_WIDTH: f32 = 74.0;

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub key: &'a Key,
    pub value: &'a Value,
    pub tuning: &'a Tuning,
    pub tint: Color32,
}

impl Input<'_> {
    /// Gives the new value, if the designer changed it.
    pub fn show(self, ui: &mut Ui, shape: &Shape) -> Option<Value> {
        match shape {
            Shape::Toggle => self
                .switch(ui, self.value == true || self.value.as_f64().is_some_and(|own| own != 0.0))
                .map(Into::into),
            Shape::Number(range) => self.number(ui, range, false),
            Shape::Integer(range) => self.number(ui, range, true),
            Shape::IntegerChoice(choices) => self.choice(ui, choices.iter().map(ToString::to_string)),
            Shape::Choice(words) => self.choice(ui, words.iter().map(ToString::to_string)),
            Shape::Reference(family) => {
                self.choice(ui, self.tuning.names(*family).iter().map(ToString::to_string))
            }
            Shape::Duration { usual, forever } => self.duration(ui, *usual, *forever),
            Shape::Choices(words) => self.choices(ui, words),
            Shape::File | Shape::Text | Shape::Label => self.file(ui),
            Shape::Labels | Shape::Files | Shape::Span => self.list(ui),
            Shape::Count => self.count(ui),
            Shape::Ease => self.ease(ui),
            Shape::Color => self.color(ui),
            Shape::Offset => self.axes(ui, &["x", "y", "z"], 0.05),
            Shape::Tile => self.axes(ui, &["x", "y"], 1.0),
            Shape::Tiles => {
                let count = self.value.as_array().map_or(0, Vec::len);
                let clear =
                    named(ui.add_enabled(count > 0, Button::new(format!("Clear {count} painted"))), self.key);
                clear.clicked().then(|| json!([]))
            }
            Shape::Trigger => self.trigger(ui),
            Shape::Optional(inner) if matches!(**inner, Shape::File | Shape::Text | Shape::Label) => {
                self.file(ui)
            }
            // There may be none that would do, so these are chosen and not switched on.
            Shape::Optional(inner)
                if let Shape::Reference(family @ (Family::Prop | Family::Stack | Family::Model)) =
                    **inner =>
            {
                let is_shareable = |name: &&Name| {
                    self.tuning.feedback[*name].like.is_none()
                        && !self.key.is_within(&family.key().join(name))
                };
                let fitting: Vec<_> = match family {
                    Family::Prop => self.tuning.props_for(self.key).collect(),
                    Family::Model => self.tuning.models.keys().collect(),
                    _ => self.tuning.feedback.keys().filter(is_shareable).collect(),
                };
                let names =
                    ["none".to_owned()].into_iter().chain(fitting.into_iter().map(ToString::to_string));
                choose(
                    ui,
                    &self.key.to_string(),
                    self.value.as_str().unwrap_or("none"),
                    ui.available_width(),
                    names,
                )
                .map(Into::into)
            }
            Shape::Optional(inner) => {
                let switched = self.switch(ui, !self.value.is_null());
                let edited = if self.value.is_null() { None } else { self.show(ui, inner) };
                switched.map(|on| if on { self.first_value(inner) } else { Value::Null }).or(edited)
            }
            Shape::Table(_) | Shape::Named(..) | Shape::List(_) | Shape::Numbers => None,
        }
    }

    /// A drawn envelope starts as the shape that its track had.
    fn first_value(self, shape: &Shape) -> Value {
        let track =
            self.key.parts().split_last().filter(|(last, _)| *last == "envelope").and_then(|(_, track)| {
                let key = track.iter().fold(Key::default(), |key, part| key.join(part));
                Track::deserialize(self.tuning.value_at(&key)?).ok()
            });
        track.map_or_else(
            || first_value(shape, self.tuning),
            |track| json!(Curve::following(|u| track.level(u), 0.02)),
        )
    }

    fn switch(self, ui: &mut Ui, on: bool) -> Option<bool> {
        switch(ui, on, &self.key.to_string(), self.tint).clicked().then_some(!on)
    }

    fn ease(self, ui: &mut Ui) -> Option<Value> {
        let ease = Ease::deserialize(self.value).ok()?;
        let current = match &ease {
            Ease::Named(named) => named.to_string(),
            Ease::Curve(curve) => format!("Curve, {} keys", curve.keys().len()),
        };
        let button =
            named(ui.add_sized([ui.available_width(), 22.0], Button::new((current, Atom::grow()))), self.key);
        let area = button.rect.with_min_x(button.rect.right() - 32.0).shrink(5.0);
        ease_editor::draw(&ui.painter_at(button.rect), area, &ease, Stroke::new(1.3, self.tint));
        let popup = Popup::from_toggle_button_response(&button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        popup.align(RectAlign::LEFT).show(|ui| ease_editor::show(ui, &ease, self.tint))?.inner
    }

    /// A number of times, or forever.
    fn count(self, ui: &mut Ui) -> Option<Value> {
        let is_endless = self.value.is_string();
        let toggled =
            chip(ui, "forever", &format!("{} forever", self.key), is_endless.then_some(self.tint)).clicked();
        let mut times = self.value.as_u64().unwrap_or(1);
        let changed = !is_endless
            && named(
                ui.add_sized(
                    [ui.available_width(), 22.0],
                    DragValue::new(&mut times).suffix(" times").speed(0.05),
                ),
                self.key,
            )
            .changed();
        toggled
            .then(|| if is_endless { json!(2) } else { json!("forever") })
            .or(changed.then(|| times.into()))
    }

    fn color(self, ui: &mut Ui) -> Option<Value> {
        let mut color = Color::deserialize(self.value).ok()?;
        let text = color.to_string();
        ui.spacing_mut().interact_size.x = ui.available_width() - FIELD_WIDTH - ui.spacing().item_spacing.x;
        let picked = named(ui.color_edit_button_srgb(&mut color.0), format!("{} picker", self.key)).changed();
        let typed = self.field(ui, &text, &text);
        picked.then(|| color.to_string()).or(typed).map(Into::into)
    }

    fn axes(self, ui: &mut Ui, names: &[&str], step: f64) -> Option<Value> {
        let mut axes = Vec::<f64>::deserialize(self.value).ok()?;
        let width = (ui.available_width() + 4.0) / names.len() as f32 - 4.0;
        let limits = if step < 1.0 { -2048.0..=2048.0 } else { 0.0..=1023.0 };
        ui.spacing_mut().button_padding.x = 2.0;
        let mut changed = false;
        for (axis, name) in axes.iter_mut().zip(names) {
            let drag = DragValue::new(axis)
                .prefix(format!("{name} "))
                .speed(0.05)
                .range(limits.clone())
                .update_while_editing(false);
            let drag = drag.custom_formatter(|value, _| words::number(value)).max_decimals(if step < 1.0 {
                2
            } else {
                0
            });
            changed |= named(ui.add_sized([width, 22.0], drag), format!("{} {name}", self.key)).changed();
        }
        changed.then(|| axes.into_iter().map(|axis| if step < 1.0 { axis } else { axis.round() }).collect())
    }
}

/// What an optional value starts as when it is switched on.
pub fn first_value(shape: &Shape, tuning: &Tuning) -> Value {
    match shape {
        Shape::Optional(inner) => first_value(inner, tuning),
        Shape::Choice(words) => words[0].into(),
        Shape::Reference(family) => tuning.names(*family).first().map(ToString::to_string).into(),
        // Beside the player's starting tile.
        Shape::Tile => json!([tuning.arena.width / 2, (tuning.arena.height / 2).saturating_sub(1)]),
        Shape::Number(range) => (0.5 * range.usual.1).into(),
        Shape::Integer(range) => (0.5 * range.usual.1).round().into(),
        Shape::Color => "#ffffff".into(),
        Shape::Duration { usual, .. } => (0.25 * usual).into(),
        Shape::Trigger => json!({ "kind": EventKind::QteSuccess }),
        Shape::Ease => "Linear".into(),
        Shape::Labels | Shape::Files => json!([]),
        Shape::Span => json!(["0.4s", "0.5s"]),
        _ => json!({}),
    }
}
