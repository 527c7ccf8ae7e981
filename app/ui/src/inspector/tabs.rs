//! A tab of values: a card for each table that is declared to be on it, in the order of declaration.

use egui::Ui;
use timewright_base::words;
use timewright_sim::tuning::{Family, Field, Key, Shape, Tab, Tuning};
use timewright_studio::Studio;

use super::card;
use super::cards::{cues, families, feel, game, layers, offers, qtes};
use super::entries::Naming;
use super::form::Form;

/// The tables that mean something to a game. The rest are the arena's.
const OF_A_GAME: [&str; 7] = ["game", "time", "effects", "qte", "feedback", "audio", "sounds"];
/// Likewise once it calls for hits.
const OF_A_FIGHT: [&str; 2] = ["attacks", "impact"];

/// Whether this table of the top level belongs to the take's source.
pub fn is_shown(field: &Field, studio: &Studio) -> bool {
    let Some(capture) = studio.history().capture() else {
        return field.key != "game" || !studio.tuning().game.is_empty();
    };
    // A game that only links does not say what it calls.
    let fights =
        || capture.about().calls_addon || (capture.about().build.is_empty() && !capture.game().is_empty());
    OF_A_GAME.contains(&field.key) || (OF_A_FIGHT.contains(&field.key) && fights())
}

/// Each with its title.
pub fn all(studio: &Studio) -> Vec<(Tab, &'static str)> {
    let has_any =
        |tab: &&Tab| Tuning::fields().iter().any(|field| field.tab == Some(**tab) && is_shown(field, studio));
    let is_a_games = studio.history().capture().is_some();
    let titled = |&tab: &Tab| (tab, if is_a_games && tab == Tab::Moves { "Feedback" } else { tab.word() });
    Tab::ALL.iter().filter(has_any).map(titled).collect()
}

/// The state of the cards that only a game has.
#[derive(Default)]
pub struct GameCards {
    feel: feel::FeelCard,
    values: game::GameValues,
    offers: offers::Offers,
}

pub fn show(ui: &mut Ui, form: &mut Form<'_, '_>, (naming, cards): (&mut Naming, &mut GameCards), tab: Tab) {
    let studio = form.cx.studio;
    let is_here = |field: &Field| field.tab == Some(tab) && is_shown(field, studio);
    let is_loose = |field: &Field| is_here(field) && !is_table(field);
    if tab == Tab::Game {
        cards.feel.show(ui, form.cx);
        cards.values.show(ui, form);
        feel::checks(ui, form.cx);
    } else if tab == Tab::Moves && studio.history().capture().is_some() {
        cards.offers.show(ui, form, naming);
    }
    if Tuning::fields().iter().any(is_loose) {
        card(ui, "Take", "Values for the take as a whole.", |ui| {
            form.rows(ui, &Key::default(), Tuning::fields(), &is_loose)
        });
    }
    for field in Tuning::fields().iter().filter(|field| is_here(field)) {
        table(ui, form, naming, &Key::of(&[field.key]), field);
    }
}

fn is_table(field: &Field) -> bool {
    matches!(field.shape.required(), Shape::Table(_) | Shape::Named(..) | Shape::List(_) | Shape::Numbers)
}

fn table(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming, key: &Key, field: &'static Field) {
    let title = words::title(field);
    match field.shape {
        Shape::Named(Family::Layer, _) => layers::show(ui, form, naming),
        // Each stands on its layer's card.
        Shape::Named(Family::Effect, _) => {}
        Shape::Named(Family::Qte, _) => qtes::show(ui, form, naming),
        Shape::Named(family, _) => families::show(ui, form, naming, family, &title),
        Shape::List(_) => cues::show(ui, form),
        Shape::Table(fields) => {
            let is_named = |inner: &Field| matches!(inner.shape, Shape::Named(..));
            for inner in fields.iter().filter(|inner| is_named(inner)) {
                table(ui, form, naming, &key.join(inner.key), inner);
            }
            card(ui, &title, field.help, |ui| form.rows(ui, key, fields, &|inner| !is_named(inner)));
        }
        Shape::Optional(_) if is_table(field) && !form.value(key).is_null() => {
            card(ui, &title, "", |ui| form.rows(ui, &Key::default(), std::slice::from_ref(field), &|_| true));
        }
        _ => {}
    }
}
