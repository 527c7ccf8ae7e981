//! Above the picture: which move, and its frame data. Below it: the transport, and whom the move meets.

use egui::{
    Align, Color32, Grid, Layout, Popup, PopupCloseBehavior, RichText, ScrollArea, TextFormat, Ui, vec2,
};
use timewright_analysis::FrameData;
use timewright_base::{palette, words};
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::room::{Drill, Matchup, Outcome};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Edit;
use timewright_sim::world::Phase;
use timewright_studio::{DocumentCommand, MoveRoom, MoveRoomCommand};

use crate::actions::Action;
use crate::filter::Filter;
use crate::inspector::choose;
use crate::widgets::{chip, labelled_button, plain_button};
use crate::{PanelContext, transport_bar};

const COLUMNS: [&str; 4] = ["start-up", "active", "recovery", "on hit"];
const ADVANTAGE: &str = "Frame advantage: how many real frames sooner the attacker can act than the victim, when every hit lands as early as it can.";

fn colors(data: &FrameData) -> [Color32; 4] {
    let advantage = if data.advantage < Flicks::ZERO { palette::BAD } else { theme::TEXT };
    [
        palette::phase(Phase::Startup),
        palette::phase(Phase::Active),
        palette::phase(Phase::Recovery),
        advantage,
    ]
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>, open: &MoveRoom) {
    let name = &open.drill().attack;
    ui.horizontal(|ui| {
        let chooser = labelled_button(ui, Icon::Opened, palette::ACCENT, name.as_str(), "All moves");
        Popup::menu(&chooser.on_hover_text("The frame data of every move"))
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| table(ui, cx, open));
        let data = open.practice().frame_data.iter();
        ui.spacing_mut().item_spacing.x = 4.0;
        for ((frames, color), word) in
            data.flat_map(|data| words::frame_data(data).into_iter().zip(colors(data))).zip(COLUMNS)
        {
            ui.add_space(10.0);
            let mut text = egui::text::LayoutJob::default();
            text.append(&format!("{frames} f"), 0.0, TextFormat::simple(theme::bold(13.0), color));
            text.append(&format!(" {word}"), 0.0, TextFormat::simple(theme::plain(12.5), theme::SOFT));
            let label = ui.label(text);
            if word == COLUMNS[3] {
                label.on_hover_text(ADVANTAGE);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let back = plain_button(ui, Icon::Cross, "Back to the take", "Close the move editor");
            if back.on_hover_text(Action::MoveEditor.hint(ui.ctx())).clicked() {
                cx.trigger(Action::MoveEditor);
            }
            let (tuning, (character, size)) = (cx.studio.tuning(), cx.studio.performer(name));
            if let Some(attack) = tuning.attacks.get(name).filter(|_| *name != tuning.gun.attack)
                && let Some(gap) = character.gap(name, attack, size)
            {
                close_the_gap(
                    ui,
                    cx,
                    &format!("Close the gap of {} tiles", words::number(gap.tiles)),
                    &gap.closing(name, attack),
                );
            }
        });
    });
}

/// `edits` are those of the attack's reach and its lunge.
pub fn close_the_gap(ui: &mut Ui, cx: &mut PanelContext<'_>, text: &str, edits: &[Edit]) {
    let name =
        format!("Close the gap of {}", edits.first().map(|own| own.key.to_string()).unwrap_or_default());
    let values: Vec<_> =
        edits.iter().map(|own| format!("{} to {}", own.key, words::value(&own.value))).collect();
    let help = format!(
        "The attack hits further than its blade goes. This sets {}, so it lands with the blade from as far away.",
        values.join(" and ")
    );
    if labelled_button(ui, Icon::Spark, palette::BAD, text, &name).on_hover_text(help).clicked() {
        cx.send(DocumentCommand::Edits(edits.to_vec()));
    }
}

fn table(ui: &mut Ui, cx: &mut PanelContext<'_>, open: &MoveRoom) {
    let all = open.practice().all_frame_data();
    let filter = Filter::show(ui, "the moves", all.len(), true);
    ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
        Grid::new("moves").spacing(vec2(14.0, 2.0)).show(ui, |ui| {
            for heading in ["frames"].into_iter().chain(COLUMNS) {
                ui.colored_label(theme::FAINT, heading);
            }
            ui.end_row();
            for (index, data) in all.iter().filter(|data| filter.keeps(data.name.as_str())).enumerate() {
                let lit = (data.name == open.drill().attack).then_some(theme::HOVERED);
                if chip(ui, data.name.as_str(), &format!("Move {}", data.name), lit).clicked()
                    || (filter.is_entered && index == 0)
                {
                    cx.send(cx.studio.edit_move(data.name.clone()));
                    ui.close();
                }
                for (frames, color) in words::frame_data(data).into_iter().zip(colors(data)) {
                    ui.label(RichText::new(format!("{frames:>5}")).font(theme::figures(12.0)).color(color));
                }
                ui.end_row();
            }
        });
    });
    if plain_button(ui, Icon::Plus, Action::AddMove.label(), Action::AddMove.label()).clicked() {
        cx.trigger(Action::AddMove);
        ui.close();
    }
}

pub fn transport(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    open: &MoveRoom,
    add: impl FnOnce(&mut Ui, &mut PanelContext<'_>),
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let play = if open.is_playing { Icon::Stop } else { Icon::Play };
        for (icon, action, lit) in [
            (Icon::StepBack, Action::StepBack, None),
            (play, Action::PlayOrStop, Some(palette::ACCENT)),
            (Icon::StepForward, Action::StepForward, None),
        ] {
            cx.action_button(ui, icon, action, vec2(28.0, 24.0), lit);
        }
        ui.add_space(10.0);
        transport_bar::speeds(ui, cx, ui.available_width() > 720.0);
        ui.add_space(14.0);
        opponent(ui, cx, open.drill());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| add(ui, cx));
    });
}

fn opponent(ui: &mut Ui, cx: &mut PanelContext<'_>, drill: &Drill) {
    let tuning = cx.studio.tuning();
    let mut redo = |drill| cx.send(MoveRoomCommand::Open(drill));
    for (outcome, word, help) in [
        (Outcome::Hit, "Hit", "The move lands."),
        (Outcome::Kill, "Kill", "It lands, and is the last kill of a wave."),
        (Outcome::Miss, "Miss", "It meets nothing. A zombie's move is dodged."),
    ] {
        if chip(
            ui,
            word,
            &format!("Show a {}", word.to_lowercase()),
            (drill.outcome == outcome).then_some(theme::HOVERED),
        )
        .on_hover_text(help)
        .clicked()
        {
            redo(Drill { outcome, ..drill.clone() });
        }
    }
    ui.add_space(6.0);
    let kinds = || tuning.zombies.kinds.keys().cloned();
    let matchups: Vec<_> = [Matchup::OnDummy]
        .into_iter()
        .chain(kinds().map(Matchup::On))
        .chain(kinds().map(Matchup::By))
        .collect();
    let shown = drill
        .opponent(tuning)
        .filter(|_| !drill.is_by_a_zombie())
        .cloned()
        .map_or(drill.matchup.clone(), Matchup::On);
    let chosen = choose(ui, "Opponent", &shown.to_string(), 116.0, matchups.iter().map(Matchup::to_string));
    if let Some(matchup) = matchups.into_iter().find(|matchup| chosen == Some(matchup.to_string())) {
        redo(Drill { matchup, ..drill.clone() });
    }
}
