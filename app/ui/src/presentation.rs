//! The window with its panels hidden: a 16:9 picture, a slim scrub bar, and the pinned sliders.

use egui::{
    Align, CentralPanel, Color32, Frame, Layout, Margin, Panel, Popup, PopupCloseBehavior, Rect, Sense, Ui,
    pos2, vec2,
};
use timewright_base::palette::{ACCENT, BAD, GOOD, NOTE};
use timewright_base::words;
use timewright_present::hud::Overlays;
use timewright_present::icons::Icon;
use timewright_present::{hud, theme};
use timewright_sim::time::Tick;
use timewright_studio::{LoopCommand, Mode, PlayCommand, Playback, ViewCommand};

use super::viewport::tiles::Placed;
use super::widgets::{chip, named};
use super::{PanelContext, Pictures, inspector, menu_bar, status_bar, viewport};
use crate::actions::Action;

/// Gives the played variant's picture.
pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>, pictures: Pictures) -> Rect {
    let bar = Frame::new().fill(theme::BACKDROP).inner_margin(Margin::symmetric(12, 5));
    Panel::bottom("presenter").frame(bar).resizable(false).show(ui, |ui| {
        inspector::pinned_rows(ui, cx);
        ui.horizontal(|ui| controls(ui, cx));
    });
    CentralPanel::default()
        .frame(Frame::new().fill(Color32::BLACK))
        .show(ui, |ui| picture(ui, cx, pictures))
        .inner
}

fn picture(ui: &mut Ui, cx: &mut PanelContext<'_>, pictures: Pictures) -> Rect {
    let studio = cx.studio;
    let room = ui.max_rect();
    let whole =
        Rect::from_center_size(room.center(), vec2(16.0, 9.0) * (room.size() / vec2(16.0, 9.0)).min_elem());
    let tiles = viewport::tiles::Tiles::new(ui, studio, whole);
    let response = named(ui.allocate_rect(whole, Sense::CLICK | Sense::DRAG), "Viewport");
    viewport::steer_camera(ui, &response, cx, true);
    for Placed { tile, rect, painter, camera } in tiles.paint(ui, pictures) {
        let bindings = studio.bindings();
        hud::game(&painter, rect, &tile.moment, &camera, bindings);
        let (captions, toast) =
            if tile.is_played { (studio.captions(), studio.review.toast()) } else { Default::default() };
        Overlays {
            hidden: &studio.preferences().hidden_overlays,
            bindings,
            captions,
            toast,
            label: tiles.label(tile),
            speed: studio.speed(),
        }
        .paint(&painter, rect, &tile.moment);
    }
    if studio.move_room().is_none() {
        viewport::play_puzzle(ui, cx, tiles.played());
    }
    super::share::pointers::on_picture(&ui.painter_at(whole), cx, whole, response.hover_pos());
    status_bar::problem(ui, cx, whole);
    tiles.played()
}

fn controls(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let studio = cx.studio;
    let playing = studio.is_playing();
    let is_the_take = studio.move_room().is_none();
    let buttons = [
        (if playing { Icon::Stop } else { Icon::Play }, Action::PlayOrStop, Some(ACCENT)),
        (Icon::Reset, Action::Loop(LoopCommand::Toggle), studio.loop_moments().map(|_| GOOD)),
    ];
    for (icon, action, lit) in buttons.into_iter().take(if is_the_take { 2 } else { 1 }) {
        cx.action_button(ui, icon, action, vec2(26.0, 22.0), lit);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if chip(ui, "Leave", "Leave the presentation", None).on_hover_text("F5, or Escape").clicked() {
            cx.send(ViewCommand::Present(false));
        }
        Popup::menu(&chip(ui, "Overlays", "Overlays", None))
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| menu_bar::overlays(ui, cx));
        if is_the_take {
            let take_over = chip(ui, "Play by hand", "Play by hand", (!studio.is_guarded()).then_some(BAD));
            if take_over.on_hover_text("Until this is clicked, the game's keys do nothing.").clicked() {
                cx.send(PlayCommand::TakeTheControls);
            }
            ui.colored_label(theme::FAINT, words::minutes(studio.history().end_time().seconds()));
        }
        scrub_bar(ui, cx);
    });
}

fn scrub_bar(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let studio = cx.studio;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(20.0), 22.0), Sense::CLICK | Sense::DRAG);
    let rail = rect.shrink2(vec2(8.0, 9.0));
    let shown = studio.shown_moment();
    let end = shown.history.end().0.max(1) as f32;
    let painter = ui.painter();
    let x = |tick: Tick| egui::lerp(rail.x_range(), (tick.0 as f32 / end).min(1.0));
    painter.rect_filled(rail, 2, theme::HOVERED);
    if let Some((ticks, true)) = studio.marked_loop().filter(|_| shown.practice.is_none()) {
        painter.rect_filled(rail.with_min_x(x(ticks.start)).with_max_x(x(ticks.end)), 2, GOOD);
    }
    let on_the_take =
        studio.review.notes_on_the_take().filter(|_| shown.practice.is_none()).map(|own| own.1.start);
    for start in on_the_take.chain(studio.notes_in_the_room().into_iter().map(|own| own.1.start)) {
        Icon::Flag.paint(painter, pos2(x(start) + 3.0, rail.top() - 4.0), 9.0, NOTE);
    }
    painter.circle_filled(pos2(x(shown.now.tick()), rail.center().y), 6.0, ACCENT);
    if let Some(pointer) = response.interact_pointer_pos() {
        cx.send(Playback::Scrub(Tick(((pointer.x - rail.left()) / rail.width() * end).round() as u32)));
    }
    if !response.is_pointer_button_down_on()
        && (studio.mode() == Mode::Scrubbing || response.interact_pointer_pos().is_some())
    {
        cx.send(Playback::EndScrub);
    }
    named(response, "Scrub bar");
}
