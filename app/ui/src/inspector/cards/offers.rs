//! What a game sends and the tuning lacks, each to be added with one click.

use egui::Ui;
use serde_json::json;
use timewright_base::names::free_name;
use timewright_present::icons::Icon;
use timewright_sim::feedback::TrackKind;
use timewright_sim::take::History;
use timewright_sim::tuning::{Edit, Family, Name, Restructure, Stack, Trigger, Tuning};
use timewright_sim::world::{EventKind, Obstacle};
use timewright_studio::{Cached, DocumentCommand, Revision};

use crate::inspector::card;
use crate::inspector::entries::Naming;
use crate::inspector::form::Form;
use crate::widgets::plain_button;

const MOST: usize = 24;

#[derive(Clone, PartialEq)]
enum Offer {
    /// For an event of the game's own kind.
    Stack(Name),
    Entry(Family, Name),
}

#[derive(Default)]
pub struct Offers(Cached<(Revision, usize), Vec<Offer>>);

/// Those that have happened come first.
fn offers(history: &History, tuning: &Tuning) -> Vec<Offer> {
    let sent =
        history.events().iter().filter_map(|event| match (&event.own_kind, event.kind, event.name.clone()) {
            (Some(kind), ..) => (!kind.as_str().starts_with("loop_")).then(|| Offer::Stack(kind.clone())),
            (None, EventKind::Ignored, Some(name)) if event.obstacle == Some(Obstacle::Unknown) => {
                Some(Offer::Entry(Family::Effect, name))
            }
            (None, kind, Some(name)) if kind.names_a() == Some(Family::Attack) => {
                Some(Offer::Entry(Family::Attack, name))
            }
            _ => None,
        });
    let declared = history
        .capture()
        .into_iter()
        .flat_map(|capture| capture.about().signals.iter().cloned().map(Offer::Stack));
    let follows = |stack: &Stack, kind: &Name| {
        let first_word = stack.on.name.as_ref().and_then(|name| name.as_str().split(' ').next());
        stack.on.kind == EventKind::Game
            && first_word.is_some_and(|word| word.eq_ignore_ascii_case(kind.as_str()))
    };
    let mut all = Vec::new();
    for offer in sent.chain(declared) {
        let is_lacking = || match &offer {
            Offer::Stack(kind) => !tuning.feedback.values().any(|stack| follows(stack, kind)),
            Offer::Entry(family, name) => tuning.find(*family, name.as_str()).is_err(),
        };
        if all.len() < MOST && !all.contains(&offer) && is_lacking() {
            all.push(offer);
        }
    }
    all
}

impl Offers {
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming) {
        let (document, history) = (&form.cx.studio.document, form.cx.studio.history());
        let all = self.0.refresh((document.revision(), history.events().len()), || {
            offers(history, document.last_tuning())
        });
        if all.is_empty() {
            return;
        }
        card(ui, "From the game", "Its signals, events and attacks that the tuning has nothing for.", |ui| {
            ui.horizontal_wrapped(|ui| {
                for offer in all {
                    let label = match offer {
                        Offer::Stack(kind) => format!("On {kind}"),
                        Offer::Entry(family, name) => format!("The {} {name}", family.noun()),
                    };
                    if plain_button(ui, Icon::Plus, &label, &label).clicked() {
                        accept(form, naming, offer);
                    }
                }
            });
        });
    }
}

fn accept(form: &mut Form<'_, '_>, naming: &mut Naming, offer: &Offer) {
    match offer {
        Offer::Stack(kind) => {
            let name = free_name(form.tuning, Family::Stack, kind.as_str());
            let key = Family::Stack.key().join(&name);
            let stack =
                Stack { on: Trigger { kind: EventKind::Game, name: Some(kind.clone()) }, ..Stack::default() };
            // With one track, so that it shows at once.
            let track = TrackKind::Shake.edits_to_add(key.join("tracks").join(0), form.tuning);
            form.cx.send([vec![Edit { key, value: json!(stack) }], track].concat());
            naming.opened.insert((Family::Stack, name), true);
        }
        Offer::Entry(family, name) => {
            form.cx.send(DocumentCommand::Restructure(Restructure::Add(*family, name.clone()), None));
            naming.opened.insert((*family, name.clone()), true);
        }
    }
}
