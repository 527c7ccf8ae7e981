//! An attack's buttons and links: what leads to it, and where it leads.

use egui::{Align2, Rect, Sense, Stroke, Ui, pos2, vec2};
use timewright_base::{palette, words};
use timewright_present::text::{caption, fitted_text};
use timewright_present::theme;
use timewright_sim::tuning::{Attack, Edit, Key, Name, Tuning, Value};
use timewright_sim::world::Button;
use timewright_studio::DocumentCommand;

use crate::inspector::choose;
use crate::inspector::form::Form;
use crate::widgets::{chip, named};

const NODE: f32 = 20.0;
const ROW: f32 = 24.0;
/// The share of the graph's width that a move's box takes.
const NODE_SHARE: f32 = 0.21;

/// A link to or from the move. One from no move is a button that starts it from rest.
type Edge<'a> = (Button, Option<&'a Name>);

pub fn rows(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    let (tuning, attack) = (form.tuning, &form.tuning.attacks[name]);
    graph(ui, form, name);
    buttons(ui, form, name);
    let mut free = Vec::new();
    let (for_moves, others): (Vec<Button>, Vec<Button>) =
        Button::ALL.iter().partition(|button| button.is_for_moves());
    if attack.all_links().next().is_some() {
        ui.colored_label(theme::FAINT, "In its combo window, a button leads to");
    }
    for button in for_moves.into_iter().chain(others) {
        let Some(key) = Attack::link_key(name, button) else { continue };
        match Tuning::field_at(&key) {
            Some(field) if attack.link(button).is_some() || form.is_revealing(ui, &key) => {
                form.row(ui, &key, field)
            }
            _ => free.push((words::label(button.word()), key)),
        }
    }
    let words = free.iter().map(|(word, _)| word.clone());
    let chosen = choose(ui, &format!("Add a link to {name}"), "Add a link on…", ui.available_width(), words);
    if let Some((_, key)) = free.into_iter().find(|(word, _)| Some(word) == chosen.as_ref()) {
        // Most likely the move that was made for it, which nothing starts yet.
        let used = tuning.players_moves();
        let is_spare = |own: &&Name| {
            *own != name
                && !used.contains(own)
                && **own != tuning.gun.attack
                && tuning.user_of_move(own).is_none()
        };
        form.set(key, tuning.attacks.keys().rfind(is_spare).unwrap_or(&tuning.player.heavy).as_str());
    }
}

/// The buttons that start it from rest.
fn buttons(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    ui.colored_label(theme::FAINT, "From rest, it starts on");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for &button in Button::ALL.iter().filter(|button| button.is_for_moves()) {
            let opener = form.tuning.player.opener(button);
            let is_on = opener == Some(name);
            let word = words::label(button.word());
            let help = match opener {
                Some(other) if !is_on => format!("Start it with this button, in place of {other}."),
                _ => "Start it with this button.".into(),
            };
            let chip = chip(
                ui,
                &word,
                &format!("Put {name} on {}", button.word()),
                is_on.then_some(palette::ACCENT),
            );
            // These two always have a move.
            let may_be_empty = !matches!(button, Button::Light | Button::Heavy);
            if chip.on_hover_text(help).clicked() && (may_be_empty || !is_on) {
                let value = if is_on { Value::Null } else { name.as_str().into() };
                form.cx.send(DocumentCommand::Edits(vec![Edit {
                    key: Key::of(&["player", button.word()]),
                    value,
                }]));
            }
        }
    });
}

/// Those that lead to it stand on the left, and those that it leads to on the right. A click opens one.
fn graph(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    let tuning = form.tuning;
    let openers = tuning.player.openers().filter(|opener| opener.1 == name).map(|opener| (opener.0, None));
    let links = tuning.attacks.iter().flat_map(|(from, attack)| {
        attack.all_links().filter(|link| link.1 == name).map(move |link| (link.0, Some(from)))
    });
    let before: Vec<Edge<'_>> = openers.chain(links).collect();
    let after: Vec<Edge<'_>> =
        tuning.attacks[name].all_links().map(|(button, to)| (button, Some(to))).collect();
    if before.is_empty() && tuning.user_of_move(name).is_none() {
        ui.colored_label(theme::FAINT, "No button starts it yet.");
    }
    let height = ROW * before.len().max(after.len()) as f32;
    if height == 0.0 {
        return;
    }
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height + 6.0), Sense::hover());
    let size = vec2(NODE_SHARE * whole.width(), NODE);
    let middle = Rect::from_center_size(whole.center(), size);
    node(ui, middle, name.as_str(), palette::ACCENT);
    for (edges, side) in [(before, -1.0), (after, 1.0)] {
        for (index, &(button, other)) in edges.iter().enumerate() {
            let y = whole.center().y + ROW * (index as f32 - 0.5 * (edges.len() - 1) as f32);
            let rect = Rect::from_center_size(
                pos2(whole.center().x + side * 0.5 * (whole.width() - size.x), y),
                size,
            );
            let near = middle.center() + vec2(side * 0.5 * size.x, 0.0);
            let (bend, far) = (pos2(near.x + side * 10.0, y), rect.center() - vec2(side * 0.5 * size.x, 0.0));
            ui.painter().line(vec![near, bend, far], Stroke::new(1.0, theme::FAINT));
            caption(
                ui.painter(),
                bend.lerp(far, 0.5),
                Align2::CENTER_BOTTOM,
                button.word().replace('_', " "),
                10.5,
            );
            let Some(other) = other else {
                node(ui, rect, "at rest", theme::FAINT);
                continue;
            };
            let response = ui.interact(rect, ui.scope_id().with((name, side < 0.0, index)), Sense::click());
            node(ui, rect, other.as_str(), if response.hovered() { theme::TEXT } else { theme::SOFT });
            if named(response, format!("Linked move {other}"))
                .on_hover_text(format!("Edit {other}"))
                .clicked()
            {
                form.cx.send(form.cx.studio.edit_move(other.clone()));
            }
        }
    }
}

fn node(ui: &Ui, rect: Rect, text: &str, color: egui::Color32) {
    ui.painter().rect_filled(rect, 5, theme::WELL);
    fitted_text(
        ui.painter(),
        rect.left_center() + vec2(6.0, 0.0),
        rect.width() - 10.0,
        text,
        theme::bold(11.0),
        color,
    );
}
