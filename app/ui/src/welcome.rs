//! The jobs that the first launch offers. The game runs on behind them.

use egui::{Align, Align2, Area, Context, Frame, Id, Layout, Rect, RichText, Ui, vec2};
use timewright_base::bindings::Control;
use timewright_base::palette::ACCENT;
use timewright_base::preferences::Preferences;
use timewright_playback::Sweep;
use timewright_present::stage::{CameraMode, ViewChange};
use timewright_present::theme;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::Family;
use timewright_sim::world::{Button, EventKind, Fight};
use timewright_studio::{Command, LoopCommand, Playback, Studio, VariantCommand};

use super::PanelContext;
use super::widgets::{chip, described_button};
use crate::actions::Action;

const WIDTH: f32 = 226.0;
const HIT_STOPS: &str = "3f,6f,9f,15f";
/// How much of the fight is looped on either side of the hit.
const AROUND: Flicks = Flicks::from_frames(50);

pub fn show(context: &Context, cx: &mut PanelContext<'_>, viewport: Rect) {
    if !is_due(cx.studio) {
        return;
    }
    let area = Area::new(Id::unique("welcome"))
        .pivot(Align2::RIGHT_TOP)
        .fixed_pos(viewport.right_top() + vec2(-12.0, 50.0));
    let card = Frame::new().fill(theme::PANEL).stroke((1.0, ACCENT)).corner_radius(10).inner_margin(6);
    area.show(context, |ui| {
        card.show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 0.0;
            jobs(ui, cx);
            ui.add_space(4.0);
            ui.horizontal(|ui| footer(ui, cx));
        })
    });
}

/// It stands aside while one of its jobs is under way.
fn is_due(studio: &Studio) -> bool {
    !studio.preferences().was_welcomed
        && !studio.review.is_presenting
        && !studio.document.is_take()
        && studio.history().capture().is_none()
        && studio.world().fight().and_then(Fight::puzzle).is_none()
        && studio.move_room().is_none()
        && studio.link().is_none()
        && studio.share().is_none()
        && studio.comparison.beside().is_none()
}

fn jobs(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let mut offer = |title, detail| described_button(ui, WIDTH, title, detail).clicked();
    if offer("Tune a hit", "Loop one attack, and drag its frames") {
        cx.trigger(Action::MoveEditor);
    }
    if offer("Make it hit like this", "Open or drop a video, and match it") {
        cx.trigger(Action::AddFootage);
    }
    if offer("Bring in your character", "Open or drop a .glb, .gltf, .vrm or .fbx") {
        cx.trigger(Action::Open);
    }
    let comparison = four_hit_stops(cx.studio);
    let detail = if comparison.is_some() { "Side by side, and then blind" } else { "Once a hit has landed" };
    if offer("Compare four hit-stops", detail) {
        cx.commands.extend(comparison.into_iter().flatten());
    }
    if offer("Review with your team", "Everyone sees the same frames") {
        cx.trigger(Action::Share);
    }
    if offer("Tune your own game", "Open or drop a Godot project's folder") {
        cx.trigger(Action::OpenGame);
    }
}

/// Plays the hardest of the latest hits on a loop, under four lengths of its effect.
fn four_hit_stops(studio: &Studio) -> Option<[Command; 5]> {
    let history = studio.history();
    let around = |real: Flicks| {
        [(real - AROUND).max(Flicks::ZERO), real + AROUND].map(|end| studio.tick_rate().tick_at(end))
    };
    // Slow motion before the hit would hide the difference.
    let is_plain = |[from, to]: [Tick; 2]| to <= history.end() && history.world_scale().at(from) == 1.0;
    let latest = history.events().iter().rev().take(500);
    let hits = latest.filter(|event| event.kind == EventKind::Hit && is_plain(around(event.real)));
    let with_effects =
        hits.filter_map(|hit| Some((hit, studio.tuning().attacks.get(hit.name.as_ref()?)?.effect.as_ref()?)));
    let (hit, effect) = with_effects.max_by(|(a, _), (b, _)| a.amount.total_cmp(&b.amount))?;
    let sweep = Sweep::new(Family::Effect.key().join(effect).join("duration"), HIT_STOPS).ok()?;
    let [from, to] = around(hit.real);
    Some([
        LoopCommand::Mark(from, to).into(),
        Playback::StopAt(from).into(),
        VariantCommand::Try(sweep).into(),
        ViewChange::Mode(CameraMode::Side).into(),
        Playback::PlayOrStop.into(),
    ])
}

fn footer(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let heavy = cx.studio.bindings().cap(Control::Button(Button::Heavy));
    let help = Action::Help.keys(ui.ctx()).unwrap_or_default();
    ui.add_space(8.0);
    ui.label(
        RichText::new(format!("{heavy} strikes. {help} lists every key.")).size(11.0).color(theme::SOFT),
    );
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if chip(ui, "Got it", "Got it", Some(theme::HOVERED)).clicked() {
            cx.send(Preferences { was_welcomed: true, ..cx.studio.preferences().clone() });
        }
    });
}
