//! The variants by name, and how they are shown side by side.

use egui::{ComboBox, Popup, TextEdit, Ui, vec2};
use timewright_base::palette::ACCENT;
use timewright_playback::Alignment;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::take::{Letter, Variants};
use timewright_sim::tuning::Trigger;
use timewright_sim::world::EventKind;
use timewright_studio::{Command, Studio, VariantCommand, ViewCommand};

use crate::PanelContext;
use crate::actions::Action;
use crate::inspector::caret;
use crate::widgets::{chip, icon_button, labelled_button, named};

/// The kinds of event that are offered to align on, in this order.
const LANDMARKS: [EventKind; 7] = [
    EventKind::Hit,
    EventKind::Attack,
    EventKind::Hurt,
    EventKind::Death,
    EventKind::Dodge,
    EventKind::QteStart,
    EventKind::Strike,
];

fn button(ui: &mut Ui, cx: &mut PanelContext<'_>, icon: Icon, action: Action) {
    let button = labelled_button(ui, icon, ACCENT, action.label(), action.label());
    if button.on_hover_text(action.hint(ui.ctx())).clicked() {
        cx.trigger(action);
    }
}

/// While there are no variants.
pub fn offer(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    ui.label(
        "Watch your changes beside the baseline, which is the tuning as it was opened. For more sides, pin this \
         tuning as A and go on editing B, or right-click a value to try it at up to six settings.",
    );
    ui.horizontal(|ui| {
        button(ui, cx, Icon::Plus, Action::Pin);
        baseline_menu(ui, cx);
    });
    ui.horizontal(|ui| alignment(ui, cx));
}

fn baseline_menu(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let is_shown = cx.studio.comparison.wants_baseline();
    let has_variants = cx.studio.document.variants().played().is_some();
    let menu = chip(
        ui,
        "Baseline…",
        "Baseline",
        Some(if is_shown && has_variants { theme::HOVERED } else { theme::CONTROL }),
    );
    Popup::menu(&menu.on_hover_text("What every list of changes starts from")).show(|ui| {
        let show = if is_shown { "Hide it" } else { "Show it beside the variants" };
        for (text, command) in [
            has_variants.then_some((show, Command::from(ViewCommand::ShowBaseline(!is_shown)))),
            Some(("Play a copy of it as a variant", VariantCommand::AddBaseline.into())),
            Some((Action::SetBaseline.label(), VariantCommand::SetBaseline.into())),
        ]
        .into_iter()
        .flatten()
        {
            if ui.button(text).clicked() {
                cx.send(command);
            }
        }
    });
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let variants = cx.studio.document.variants();
    let letters: Vec<_> = variants.letters().collect();
    for pair in letters.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, &letter) in columns.iter_mut().zip(pair) {
                ui.horizontal(|ui| entry(ui, cx, variants, letter));
            }
        });
    }
    ui.horizontal(|ui| {
        ui.add_enabled_ui(letters.len() < Letter::ALL.len(), |ui| {
            button(ui, cx, Icon::Plus, Action::AddVariant)
        });
        button(ui, cx, Icon::Fit, Action::Swap);
    });
    ui.horizontal(|ui| {
        baseline_menu(ui, cx);
        alignment(ui, cx);
    });
}

fn entry(ui: &mut Ui, cx: &mut PanelContext<'_>, variants: &Variants, letter: Letter) {
    let lit = (variants.played() == Some(letter)).then_some(ACCENT);
    if chip(ui, &letter.to_string(), &format!("Play {letter}"), lit)
        .on_hover_text("Play and edit it")
        .clicked()
    {
        cx.send(VariantCommand::Play(letter));
    }
    let mut name = variants.name(letter).to_owned();
    let field = TextEdit::singleline(&mut name)
        .hint_text("Name")
        .char_limit(Variants::LONGEST_NAME)
        .desired_width(ui.available_width() - 34.0);
    if named(ui.add(field), format!("Name of {letter}")).changed() {
        cx.send(VariantCommand::Name(letter, name));
    }
    let more = icon_button(ui, Icon::More, &format!("More for {letter}"), vec2(20.0, 22.0), None);
    Popup::menu(&more).show(|ui| variant_menu(ui, cx, letter));
}

pub fn variant_menu(ui: &mut Ui, cx: &mut PanelContext<'_>, letter: Letter) {
    for (text, command) in [
        (format!("Go on with {letter} alone"), VariantCommand::Keep(letter)),
        (format!("Remove {letter}"), VariantCommand::Remove(letter)),
    ] {
        if ui.button(text).clicked() {
            cx.send(command);
        }
    }
}

fn alignment(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let studio = cx.studio;
    let words = |choice: Option<&Alignment>| match choice {
        None => "off".to_owned(),
        Some(Alignment::Event(trigger)) => format!("on the event “{trigger}”"),
        Some(clock) => format!("by {clock}"),
    };
    let chosen = studio.comparison.beside();
    ui.colored_label(theme::SOFT, "Side by side");
    let combo =
        ComboBox::from_id_salt("alignment").width(ui.available_width() - 6.0).height(400.0).icon(caret);
    let shown = combo.selected_text(words(chosen)).show_ui(ui, |ui| {
        let events = landmarks(studio).into_iter().map(Alignment::Event);
        for choice in
            [None].into_iter().chain([Alignment::Real, Alignment::World].into_iter().chain(events).map(Some))
        {
            if ui.selectable_label(choice.as_ref() == chosen, words(choice.as_ref())).clicked() {
                cx.send(ViewCommand::ShowBeside(choice));
            }
        }
    });
    named(shown.response, "Side by side").on_hover_text(
        "On an event, all reach it on the same frame: the first in the loop, or else the nearest.",
    );
}

/// The events of the room, the loop or the take. Hits and attacks are also offered by name.
fn landmarks(studio: &Studio) -> Vec<Trigger> {
    let rate = studio.tick_rate();
    let looped =
        studio.marked_loop().filter(|marks| marks.1 && studio.move_room().is_none()).map(|marks| marks.0);
    let mut found = Vec::new();
    for event in studio.shown_moment().history.events().iter().filter(|event| LANDMARKS.contains(&event.kind))
    {
        let by_name = Trigger::from(event);
        let mut any = by_name.clone();
        any.name = None;
        let is_named = matches!(event.kind, EventKind::Hit | EventKind::Attack);
        for trigger in [any].into_iter().chain(is_named.then_some(by_name)) {
            if !found.contains(&trigger)
                && looped.as_ref().is_none_or(|ticks| ticks.contains(&rate.tick_at(event.real)))
            {
                found.push(trigger);
            }
        }
    }
    found.sort_by_key(|trigger| {
        (LANDMARKS.iter().position(|&kind| kind == trigger.kind), trigger.to_string())
    });
    found
}
