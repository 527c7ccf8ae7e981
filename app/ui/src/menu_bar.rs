use egui::{Align, Align2, Button, Label, Layout, MenuBar, RichText, Sense, Stroke, Ui, vec2};
use timewright_assets::PRESETS;
use timewright_base::palette::{ACCENT, BAD, GOOD, PLAYER};
use timewright_base::preferences::Overlay;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_render::Quality;
use timewright_studio::{Destination, FileCommand, Mode, Studio};

use super::PanelContext;
use crate::actions::{Action, Entry, MENUS, Menu};

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>, quality: Quality) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        logo(ui);
        for Menu(title, groups, _) in MENUS {
            ui.menu_button(*title, |ui| {
                ui.set_min_width(230.0);
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for entry in *group {
                        item(ui, cx, entry, quality);
                        match entry.action {
                            Action::Open => {
                                drop(ui.add_enabled_ui(!cx.studio.preferences().recent.is_empty(), |ui| {
                                    ui.menu_button("Open recent", |ui| recent(ui, cx))
                                }))
                            }
                            Action::Present => drop(ui.menu_button("Overlays", |ui| overlays(ui, cx))),
                            _ => {}
                        }
                    }
                }
            });
        }
        ui.separator();
        ui.menu_button("Presets", |ui| presets(ui, cx));
        ui.add_space(8.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            mode(ui, cx.studio);
            offer_game_steps(ui, cx);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| title(ui, cx.studio));
        });
    });
}

fn offer_game_steps(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    const WHY: &str = "This take was recorded before game steps, so an edit of time can make it another fight. \
    This opens a copy in which it cannot. The copy's fight differs a little from this one.";
    if cx.studio.document.can_carry_over() {
        ui.add_space(8.0);
        let offer = super::widgets::chip(ui, "Carry over…", "Carry this take over", Some(theme::CONTROL));
        if offer.on_hover_text(WHY).clicked() {
            cx.trigger(Action::CarryOver);
        }
    }
}

/// A clock face with a quarter taken out.
fn logo(ui: &mut Ui) {
    let centre = ui.allocate_exact_size(vec2(20.0, 22.0), Sense::hover()).0.center();
    timewright_present::hud::arc(ui.painter(), centre, 7.0, 0.25..1.0, Stroke::new(2.2, ACCENT));
    ui.painter().line_segment([centre, centre + vec2(5.0, -5.0)], (2.2, theme::TEXT));
    ui.add_space(3.0);
    ui.label(RichText::new("Timewright").font(theme::bold(13.5)).color(theme::TEXT));
    ui.add_space(12.0);
}

fn item(ui: &mut Ui, cx: &mut PanelContext<'_>, entry: &Entry, quality: Quality) {
    let studio = cx.studio;
    let [undo, redo] = studio.undo_labels();
    let (subject, enabled) = match entry.action {
        Action::Undo => (undo.as_deref(), undo.is_some()),
        Action::Redo => (redo.as_deref(), redo.is_some()),
        Action::Share | Action::Join => (None, studio.share().is_none()),
        Action::Follow => (None, !studio.has_controller()),
        Action::Save => (Some(if studio.document.is_take() { "take" } else { "tuning" }), true),
        Action::NudgeInputs { .. } | Action::DeleteInputs => {
            (None, !studio.review.selected_inputs.is_empty())
        }
        Action::CarryOver => (None, studio.document.can_carry_over()),
        _ => (None, true),
    };
    let label = subject.map_or(entry.label.into(), |subject| format!("{} {subject}", entry.label));
    let chosen = [Action::Camera(studio.review.view.mode()), Action::Quality(quality)]
        .contains(&entry.action)
        || (entry.action == Action::ReducedFlash && studio.preferences().comfort.reduced_flash)
        || (entry.action == Action::ReducedMotion && studio.preferences().comfort.reduced_motion);
    let keys = RichText::new(entry.action.keys(ui.ctx()).unwrap_or_default());
    // The usual faint keys are lost on a chosen row's fill.
    let keys = keys.color(if chosen { theme::TEXT } else { theme::FAINT });
    let button = Button::new(label).selected(chosen).right_text(keys);
    if ui.add_enabled(enabled, button).clicked() {
        cx.trigger(entry.action);
    }
}

fn recent(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    for path in &cx.studio.preferences().recent {
        if ui.button(timewright_files::title_of(path)).on_hover_text(path.display().to_string()).clicked() {
            cx.send(FileCommand::Leave(Destination::Open(path.clone())));
        }
    }
}

pub fn overlays(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    for (overlay, label) in Overlay::ALL {
        let mut preferences = cx.studio.preferences().clone();
        let mut is_shown = !preferences.hidden_overlays.contains(&overlay);
        if ui.checkbox(&mut is_shown, label).changed() {
            preferences.hidden_overlays.retain(|&other| other != overlay);
            preferences.hidden_overlays.extend((!is_shown).then_some(overlay));
            cx.send(preferences);
        }
    }
}

fn presets(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    ui.set_min_width(200.0);
    for preset in PRESETS {
        if ui.button(preset.title).on_hover_text(preset.about).clicked() {
            cx.send(FileCommand::Leave(Destination::Preset(preset)));
        }
    }
}

fn title(ui: &mut Ui, studio: &Studio) {
    let document = &studio.document;
    let is_unsaved = document.has_unsaved_changes() || (document.is_take() && document.has_unsaved_take());
    let unsaved = if is_unsaved { "  •  unsaved changes" } else { "" };
    ui.add(
        Label::new(RichText::new(format!("{}{unsaved}", document.title())).color(theme::FAINT)).truncate(),
    );
}

/// What the playhead is doing, and what that means for an edit.
fn mode(ui: &mut Ui, studio: &Studio) {
    let (icon, word, color) = match studio.mode() {
        _ if studio.move_room().is_some() => (Icon::Spark, "Move", ACCENT),
        Mode::Live => (Icon::Dot, "Live", BAD),
        Mode::Replaying if studio.loop_moments().is_some() => (Icon::Reset, "Loop", GOOD),
        Mode::Replaying => (Icon::Play, "Replay", PLAYER),
        Mode::Rewinding => (Icon::Rewind, "Rewind", theme::TEXT),
        Mode::Scrubbing => (Icon::Diamond, "Scrub", ACCENT),
        Mode::Stopped => (Icon::Stop, "Stopped", ACCENT),
    };
    let (rect, _) = ui.allocate_exact_size(vec2(86.0, 22.0), Sense::hover());
    let font = theme::bold(12.0);
    let left = rect.center()
        - vec2(0.5 * timewright_present::text::text_width(ui.painter(), word, &font) + 7.5, 0.0);
    ui.painter().rect_filled(rect, 11, color.gamma_multiply(0.16));
    icon.paint(ui.painter(), left + vec2(4.5, 0.0), 9.0, color);
    ui.painter().text(left + vec2(15.0, 0.0), Align2::LEFT_CENTER, word, font, color);
    ui.add_space(8.0);
    let (text, help) = if studio.mode() == Mode::Live {
        ("Edits apply from now", "The past stays as it was played, and the edit is marked on the timeline.")
    } else if studio.loop_moments().is_some() && !studio.is_comparing() {
        (
            "Edits apply from the start of the loop",
            "The loop replays under the new value, with the same inputs.",
        )
    } else {
        (
            "Edits apply from the start of the take",
            "The take replays under the new value, with the same inputs.",
        )
    };
    ui.label(text).on_hover_text(help);
}
