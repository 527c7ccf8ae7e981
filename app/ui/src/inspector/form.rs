//! Rows of label, control and reset, made from the tuning's own declarations.

use egui::{Align, Color32, Layout, Rect, RichText, Sense, Ui, vec2};
use timewright_base::changes::older_value;
use timewright_base::{describe, words};
use timewright_present::icons::Icon;
use timewright_present::text::fitted_text;
use timewright_present::theme;
use timewright_sim::trace::Exported;
use timewright_sim::tuning::{Edit, Field, Key, Shape, Tuning, Value};

use super::inputs::Input;
use super::value_menu;
use crate::PanelContext;
use crate::widgets::{icon_button, named, rumble_caveat};

const ROW: f32 = 22.0;
/// Seconds after a jump in which its value is brought into view.
const SCROLLS_FOR: f64 = 0.6;
const RESET: f32 = 20.0;

pub struct Form<'a, 'studio> {
    pub cx: &'a mut PanelContext<'studio>,
    pub tuning: &'a Tuning,
    pub tree: &'a Value,
    /// The colour of sliders and switches: that of the layer they belong to.
    pub tint: Color32,
    /// The value that was jumped to, and the UI time at which it was.
    pub revealed: Option<&'a (Key, f64)>,
}

impl<'a, 'studio> Form<'a, 'studio> {
    /// On the tuning at the playhead.
    pub fn new(cx: &'a mut PanelContext<'studio>, tree: &'a Value, revealed: Option<&'a (Key, f64)>) -> Self {
        Self { tuning: cx.studio.tuning(), cx, tree, tint: timewright_base::palette::ACCENT, revealed }
    }

    pub fn value(&self, key: &Key) -> &'a Value {
        key.find(self.tree).unwrap_or(&Value::Null)
    }

    /// Null for a linked game's value that shows the game's own default.
    fn own_value(&self, key: &Key) -> &'a Value {
        let is_unset = key.is_a_games_value() && !self.tuning.game.contains_key(key.parts()[1].as_str());
        if is_unset { &Value::Null } else { self.value(key) }
    }

    pub fn set(&mut self, key: Key, value: impl Into<Value>) {
        self.cx.send(Edit { key, value: value.into() });
    }

    /// A row for each field of the table at `table` that is `wanted`.
    pub fn rows(
        &mut self,
        ui: &mut Ui,
        table: &Key,
        fields: &'static [Field],
        wanted: &dyn Fn(&Field) -> bool,
    ) {
        for field in fields.iter().filter(|field| wanted(field)) {
            let key = table.join(field.key);
            self.row(ui, &key, field);
            if let Shape::Optional(inner) = &field.shape
                && let Shape::Table(fields) = **inner
                && !self.value(&key).is_null()
            {
                ui.indent(&key, |ui| self.rows(ui, &key, fields, &|_| true));
            }
        }
    }

    pub fn row(&mut self, ui: &mut Ui, key: &Key, field: &Field) {
        self.row_as(ui, key, field, &field.shape);
    }

    /// With a narrower shape than the declared one.
    pub fn row_as(&mut self, ui: &mut Ui, key: &Key, field: &Field, shape: &Shape) {
        self.row_of(ui, key, field, (shape, self.value(key)));
    }

    /// The baseline's value, or the default inside something that is new. `None` while it has that value.
    fn reown_value(&self, key: &Key, default: &Value) -> Option<Value> {
        let baseline = self.cx.studio.comparison.baseline_tree();
        Some(older_value(key, baseline, self.tree).unwrap_or(default))
            .filter(|old| *old != self.own_value(key))
            .cloned()
    }

    /// Whether a value at or inside the key has just been jumped to.
    pub fn is_revealing(&self, ui: &Ui, key: &Key) -> bool {
        self.revealed.is_some_and(|(revealed, when)| {
            revealed.is_within(key) && ui.input(|input| input.time) - when < SCROLLS_FOR
        })
    }

    /// An optional value with no switch. While it is not given, the row shows `otherwise`, if there is one.
    pub fn filled_row(&mut self, ui: &mut Ui, key: &Key, field: &Field, otherwise: Option<&Value>) {
        let (own, Shape::Optional(shape)) = (self.value(key), &field.shape) else {
            return self.row(ui, key, field);
        };
        self.row_of(ui, key, field, (shape, otherwise.filter(|_| own.is_null()).unwrap_or(own)));
    }

    fn row_of(&mut self, ui: &mut Ui, key: &Key, field: &Field, (shape, value): (&Shape, &Value)) {
        let default = Tuning::default_at(key, field);
        let unset = if key.is_a_games_value() { &Value::Null } else { &default };
        let width = ui.available_width();
        let age = self
            .revealed
            .filter(|revealed| revealed.0 == *key)
            .map(|revealed| ui.input(|input| input.time) - revealed.1);
        if let Some(age) = age.filter(|&age| age < 2.5) {
            let row = Rect::from_min_size(ui.cursor().min, vec2(width, ROW)).expand2(vec2(4.0, 1.0));
            ui.painter().rect_filled(
                row,
                5,
                timewright_base::palette::ACCENT.gamma_multiply(0.3 * (1.0 - age as f32 / 2.5)),
            );
            if age < SCROLLS_FOR {
                ui.scroll_to_rect(row, Some(Align::Center));
            }
            ui.ctx().request_repaint();
        }
        ui.push_id(key, |ui| {
            ui.horizontal(|ui| {
                // Measured from the right, so that the controls of indented rows line up with the rest.
                let control_width = (0.62 * (ui.max_rect().right() - ui.clip_rect().left()))
                    .min(width - RESET - 60.0)
                    - RESET;
                let (rect, label) =
                    ui.allocate_exact_size(vec2(width - control_width - RESET - 8.0, ROW), Sense::CLICK);
                let is_pinned = self.cx.studio.document.sliders().contains(key);
                fitted_text(
                    ui.painter(),
                    rect.left_center(),
                    rect.width(),
                    &words::title_at(key, field),
                    theme::plain(12.0),
                    if is_pinned { timewright_base::palette::NOTE } else { theme::SOFT },
                );
                let row = label.rect.with_max_x(ui.max_rect().right());
                value_menu::show(
                    ui,
                    self.cx,
                    &named(label.clone(), key.parts().join(" ")),
                    row,
                    (key, shape, value),
                    Some(unset).filter(|default| *default != self.own_value(key)),
                );
                let capture = self.cx.studio.history().capture();
                label.on_hover_ui(|ui| {
                    help(
                        ui,
                        key,
                        field,
                        &default,
                        capture.and_then(|own| own.value_at(key)?.exported.as_deref()),
                    )
                });
                self.control(ui, key, (shape, value), control_width);
                if let Some(old) = self.reown_value(key, unset) {
                    let reset =
                        icon_button(ui, Icon::Reset, &format!("Reset {key}"), vec2(RESET, RESET), None);
                    if reset.on_hover_text(format!("Reset to {}", describe::value_at(key, &old))).clicked() {
                        self.set(key.clone(), old);
                    }
                }
            });
        });
        // An attack's rumble, the switch of them all, and a rumble track's motor.
        if matches!(field.key, "rumble" | "motor") {
            rumble_caveat(ui);
        }
    }

    pub fn control(&mut self, ui: &mut Ui, key: &Key, (shape, value): (&Shape, &Value), width: f32) {
        let input = Input { key, value, tuning: self.tuning, tint: self.tint };
        let edited =
            ui.allocate_ui_with_layout(vec2(width, ROW), Layout::left_to_right(Align::Center), |ui| {
                ui.set_width(width);
                input.show(ui, shape)
            });
        if let Some(value) = edited.inner {
            self.set(key.clone(), value);
        }
    }
}

fn help(ui: &mut Ui, key: &Key, field: &Field, default: &Value, exported: Option<&Exported>) {
    let text = exported
        .map_or(field.help.replace('`', ""), |own| format!("{} Its value is in {}.", own.help, own.file));
    ui.label(RichText::new(text.trim()).color(theme::TEXT));
    let unit = Some(exported.map_or(field.shape.unit(), |own| &own.unit))
        .filter(|unit| !unit.is_empty())
        .map(|unit| format!(" ({unit})"))
        .unwrap_or_default();
    ui.label(match exported {
        Some(_) => format!("There it is {}{unit}.", words::value(default)),
        None => format!("Takes {}{unit}. Default: {}.", field.shape.describe(), Field::typed(default)),
    });
    if Tuning::applies_from_start(key) {
        ui.colored_label(timewright_base::palette::ACCENT, "Always applies from the start of the take.");
    }
    ui.label(RichText::new(key.to_string()).monospace().color(theme::FAINT));
    ui.colored_label(theme::FAINT, "Right-click to try several settings, or to pin it for presenting.");
}
