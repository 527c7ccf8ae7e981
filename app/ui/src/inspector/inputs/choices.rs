//! Values that are picked from a list.

use egui::{ComboBox, Popup, PopupCloseBehavior, Rect, Ui, vec2};
use serde::Deserialize;
use serde_json::json;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::tuning::Value;
use timewright_sim::world::EventKind;

use super::Input;
use crate::filter::Filter;
use crate::widgets::{chip, icon_button, named};

impl Input<'_> {
    pub(super) fn choice(self, ui: &mut Ui, choices: impl Iterator<Item = String>) -> Option<Value> {
        let current = self.value.as_str().map_or_else(|| self.value.to_string(), Into::into);
        choose(ui, &self.key.to_string(), &current, ui.available_width(), choices).map(Into::into)
    }

    /// As words with spaces between, and a menu that adds one.
    pub(super) fn choices(self, ui: &mut Ui, words: &[&str]) -> Option<Value> {
        let text = Vec::<String>::deserialize(self.value).ok()?.join(" ");
        let add = icon_button(ui, Icon::Plus, &format!("Add to {}", self.key), vec2(20.0, 22.0), None);
        let menu = Popup::menu(&add).show(|ui| {
            words
                .iter()
                .filter(|word| ui.button(**word).clicked())
                .last()
                .map(|word| format!("{text} {word}"))
        });
        self.field(ui, &text, &text).or(menu.and_then(|menu| menu.inner)).map(Into::into)
    }

    pub(super) fn trigger(self, ui: &mut Ui) -> Option<Value> {
        const ANY: &str = "(any)";
        let kind = EventKind::deserialize(&self.value["kind"]).ok()?;
        let name = self.value["name"].as_str();
        let has_names = kind.names_a().is_some() || !kind.own_names().is_empty();
        let width = if has_names || kind == EventKind::Game { 0.56 } else { 1.0 } * ui.available_width();
        let kinds = EventKind::WORDS.iter().map(ToString::to_string);
        let new_kind = choose(ui, &format!("{} kind", self.key), kind.word(), width, kinds)
            .map(|kind| json!({ "kind": kind }));
        let new_name = Some(kind).filter(|_| has_names).and_then(|kind| {
            let of_actions =
                if kind == EventKind::ActionDone { self.tuning.action_names() } else { Vec::new() };
            let entries = kind.names_a().into_iter().flat_map(|family| self.tuning.names(family));
            let names = entries
                .chain(of_actions)
                .map(|name| name.to_string())
                .chain(kind.own_names().iter().map(|&name| name.into()));
            choose(
                ui,
                &format!("{} name", self.key),
                name.unwrap_or(ANY),
                ui.available_width(),
                [ANY.into()].into_iter().chain(names),
            )
        });
        // Only the game knows its own events, so they are typed.
        let typed =
            (kind == EventKind::Game).then(|| self.field(ui, name.unwrap_or(ANY), name.unwrap_or_default()));
        let new_name = new_name.or(typed.flatten());
        new_kind
            .or(new_name.map(|name| json!({ "kind": kind, "name": Some(name).filter(|name| name != ANY) })))
    }
}

/// Two short choices stand side by side; more go in a list.
pub fn choose(
    ui: &mut Ui,
    name: &str,
    current: &str,
    width: f32,
    choices: impl Iterator<Item = String>,
) -> Option<String> {
    let choices: Vec<_> = choices.collect();
    let mut chosen = None;
    if choices.len() == 2 && 7.0 * choices.concat().len() as f32 + 32.0 < width {
        for choice in choices {
            if chip(ui, &choice, &format!("{name} {choice}"), (choice == current).then_some(theme::HOVERED))
                .clicked()
            {
                chosen = Some(choice);
            }
        }
        return chosen;
    }
    let combo = ui.allocate_ui(vec2(width, 22.0), |ui| {
        let combo = ComboBox::from_id_salt(name).selected_text(current).width(width).truncate().icon(caret);
        combo.height(300.0).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            let filter = Filter::show(ui, name, choices.len(), true);
            for (index, choice) in choices.into_iter().filter(|choice| filter.keeps(choice)).enumerate() {
                if ui.selectable_label(choice == current, &choice).clicked()
                    || (filter.is_entered && index == 0)
                {
                    chosen = Some(choice);
                    ui.close();
                }
            }
        })
    });
    named(combo.inner.response, name);
    chosen
}

pub fn caret(ui: &Ui, rect: Rect, _: &egui::style::WidgetVisuals, _: bool) {
    Icon::Opened.paint(ui.painter(), rect.center(), 9.0, theme::SOFT);
}
