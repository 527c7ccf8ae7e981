//! A game's own values, by node, with the ranges and defaults that it declared.

use std::borrow::Cow;

use egui::{RichText, TextEdit, Ui};
use timewright_base::palette::ACCENT;
use timewright_present::theme;
use timewright_sim::trace::{Exported, ValueKind};
use timewright_sim::tuning::{Field, Key, Shape, Tuning};
use timewright_studio::Studio;

use crate::inspector::entries::fold;
use crate::inspector::form::Form;
use crate::inspector::{card, plain_card};
use crate::widgets::named;

/// With no more than this, the other nodes need no filter.
const FEW_NODES: usize = 6;
const MOST_NODES_SHOWN: usize = 200;
const NONE_DECLARED: &str = "The game has declared no values of its own. Its time, QTEs and feedback are on the \
    other pages. Drop a Godot project's folder on this window, and all that it exports has a slider here.";

#[derive(Default)]
pub struct GameValues {
    filter: String,
    /// Of the nodes that start folded.
    open_owner: Option<String>,
}

type Row<'a> = (&'a str, Option<&'a Exported>);

fn key_of(name: &str) -> Key {
    Key::of(&["game", name])
}

fn owner<'a>(row: &Row<'a>) -> &'a str {
    row.1.map_or("", |own| &own.owner)
}

impl GameValues {
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form<'_, '_>) {
        let capture = form.cx.studio.history().capture();
        let names = form.value(&Key::of(&["game"])).as_object().into_iter().flat_map(|values| values.keys());
        // In the order of the game's declarations, which setting a value must not change.
        let place = |name: &str| capture.and_then(|capture| capture.values().get_full(name));
        let mut rows: Vec<_> = names
            .map(|name| (name.as_str(), place(name).and_then(|own| own.2.exported.as_deref())))
            .collect();
        rows.sort_by_cached_key(|row| {
            (row.1.map_or(0, |own| own.rank), owner(row), place(row.0).map(|own| own.0))
        });
        let (near, rest) = rows
            .split_at(rows.partition_point(|row| row.1.is_none_or(Exported::is_the_players_or_the_cameras)));
        if let Some(advice) = capture.and_then(timewright_game::advice_on_constants) {
            plain_card(ui, |ui| drop(ui.colored_label(ACCENT, advice)));
        } else if rows.is_empty() && form.cx.studio.document.timeline().passes().is_none() {
            plain_card(ui, |ui| drop(ui.colored_label(theme::SOFT, NONE_DECLARED)));
        }
        for own in near.chunk_by(|a, b| owner(a) == owner(b)) {
            let game = capture.map_or("The game's own values", |capture| capture.game());
            let title = Some(owner(&own[0])).filter(|owner| !owner.is_empty()).unwrap_or(game);
            card(ui, title, "Those that you set are saved in the tuning, under [game].", |ui| {
                values(ui, form, own)
            });
        }
        if !rest.is_empty() {
            card(ui, "Other nodes", "", |ui| self.others(ui, form, rest));
        }
    }

    fn others(&mut self, ui: &mut Ui, form: &mut Form<'_, '_>, rows: &[Row<'_>]) {
        let revealed = form
            .revealed
            .filter(|(key, _)| form.is_revealing(ui, key))
            .and_then(|(key, _)| key.parts().get(1));
        if let Some(row) = rows.iter().find(|row| revealed.is_some_and(|name| name == row.0)) {
            (self.filter, self.open_owner) = (String::new(), Some(owner(row).into()));
        }
        if rows.chunk_by(|a, b| owner(a) == owner(b)).count() > FEW_NODES {
            let field = TextEdit::singleline(&mut self.filter)
                .hint_text("Filter")
                .desired_width(ui.available_width() - 8.0);
            named(ui.add(field), "Filter the game's values");
        }
        let wanted = self.filter.trim().to_lowercase();
        let fits = |row: &&Row<'_>| {
            wanted.is_empty() || [row.0, owner(row)].iter().any(|own| own.to_lowercase().contains(&wanted))
        };
        let rows: Vec<_> = rows.iter().filter(fits).copied().collect();
        for (nth, own) in rows.chunk_by(|a, b| owner(a) == owner(b)).enumerate() {
            let title = owner(&own[0]);
            let is_open =
                self.open_owner.as_deref() == Some(title) || (!wanted.is_empty() && rows.len() <= FEW_NODES);
            if nth == MOST_NODES_SHOWN {
                ui.colored_label(theme::FAINT, "The filter finds the rest.");
            }
            if (nth < MOST_NODES_SHOWN || is_open)
                && fold(ui, (title, &format!("Values of {title}")), is_open, theme::TEXT)
            {
                self.open_owner = (!is_open).then(|| title.into());
            }
            if is_open {
                values(ui, form, own);
            }
        }
    }
}

fn values(ui: &mut Ui, form: &mut Form<'_, '_>, rows: &[Row<'_>]) {
    let mut group = "";
    for (name, exported) in rows {
        if let Some(own) = exported.filter(|own| !own.group.is_empty() && own.group != group) {
            group = &own.group;
            ui.label(RichText::new(group).small().color(theme::FAINT));
        }
        let key = key_of(name);
        if let Some(field) = field_at(form.cx.studio, &key) {
            form.row(ui, &key, &field);
        }
    }
}

/// The declaration of any value, with what the game has said of it if it is one of the game's own.
pub fn field_at(studio: &Studio, key: &Key) -> Option<Cow<'static, Field>> {
    let field = Tuning::field_at(key)?;
    let (true, Shape::Number(range)) = (key.is_a_games_value(), &field.shape) else {
        return Some(Cow::Borrowed(field));
    };
    let declared = studio.history().capture().and_then(|capture| capture.value_at(key));
    let saved = studio.document.baseline().tuning.game.get(key.parts()[1].as_str()).copied();
    let default = declared.map(|own| own.default).or(saved).unwrap_or(1.0);
    let low = declared.and_then(|own| own.min).unwrap_or((2.0 * default).min(0.0));
    let high = declared.and_then(|own| own.max).unwrap_or((2.0 * default).max(0.0));
    let kind = declared.and_then(|own| own.exported.as_ref()).map(|own| own.kind).unwrap_or_default();
    let (mut field, mut range) = (field.clone(), *range);
    let least_span = if kind == ValueKind::Whole { 10.0 } else { 1.0 };
    range.usual = (low, if high > low { high } else { low + low.abs().max(least_span) });
    field.default = default.into();
    field.shape = match kind {
        ValueKind::Number => Shape::Number(range),
        ValueKind::Whole => Shape::Integer(range),
        ValueKind::Switch => Shape::Toggle,
    };
    Some(Cow::Owned(field))
}
