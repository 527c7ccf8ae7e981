//! The 3D picture, with the HUD and the camera's controls over it.

use egui::{
    Align, Align2, Color32, Layout, PointerButton, Rect, Response, Sense, TextureId, Ui, UiBuilder, pos2,
    vec2,
};
use glam::Vec2;

use super::actions::Action;
use super::widgets::{chip, key_cap, named, text_width};
use super::{Desk, hud, status_bar, theme};
use crate::bindings::{BINDINGS, Control};
use crate::stage::{CameraMode, ViewChange};
use crate::studio::{Command, Mode};

const RADIANS_PER_POINT: f32 = 0.006;

/// Gives the picture's place, on whole pixels so that it is shown unscaled.
pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, picture: TextureId) -> Rect {
    let rect = egui::emath::GuiRounding::round_to_pixels(ui.max_rect(), ui.pixels_per_point());
    if rect.size().min_elem() < 1.0 {
        return rect;
    }
    let response = named(ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG), "Viewport");
    steer_camera(ui, &response, desk);
    let (studio, painter) = (desk.studio, ui.painter_at(rect));
    painter.image(picture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    let moment = studio.moment();
    hud::paint(&painter, rect, &moment, &studio.view().camera(&moment, rect.aspect_ratio()));
    key_hints(&painter, rect, desk);
    camera_chips(ui, rect, desk);
    status_bar::problem(ui, desk, rect);
    rect
}

fn steer_camera(ui: &Ui, response: &Response, desk: &mut Desk<'_>) {
    let dragged = Vec2::new(response.drag_delta().x, response.drag_delta().y);
    let is_free = desk.studio.view().mode() == CameraMode::Orbit;
    if dragged != Vec2::ZERO && (is_free || response.dragged_by(PointerButton::Middle)) {
        let pans = response.dragged_by(PointerButton::Secondary) || ui.input(|input| input.modifiers.shift);
        desk.send(Command::Camera(if pans {
            ViewChange::Pan(dragged / response.rect.height())
        } else {
            ViewChange::Turn(dragged * RADIANS_PER_POINT)
        }));
    }
    let zoom = ui.input(|input| (-0.003 * input.smooth_scroll_delta.y).exp() / input.zoom_delta());
    if response.hovered() && zoom != 1.0 {
        desk.send(Command::Camera(ViewChange::Zoom(zoom)));
    }
}

fn camera_chips(ui: &mut Ui, viewport: Rect, desk: &mut Desk<'_>) {
    let mut corner = ui.new_child(
        UiBuilder::new().max_rect(viewport.shrink(12.0)).layout(Layout::right_to_left(Align::Min)),
    );
    egui::Frame::new().fill(theme::GLASS).corner_radius(8).inner_margin(3).show(&mut corner, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (mode, word) in
            [(CameraMode::Overview, "Overview"), (CameraMode::Orbit, "Orbit"), (CameraMode::Follow, "Follow")]
        {
            let (action, lit) =
                (Action::Camera(mode), (desk.studio.view().mode() == mode).then_some(theme::HOVERED));
            if chip(ui, word, action.label(), lit).on_hover_text(action.hint(ui.ctx())).clicked() {
                desk.trigger(action);
            }
        }
    });
}

fn key_hints(painter: &egui::Painter, viewport: Rect, desk: &Desk<'_>) {
    let (studio, font) = (desk.studio, theme::plain(11.5));
    let backdrop = painter.add(egui::Shape::Noop);
    let start = viewport.left_bottom() + vec2(17.0, -25.0);
    let mut left = start;
    for binding in BINDINGS.iter().filter(|binding| !binding.label.is_empty()) {
        if left.x + text_width(painter, binding.label, &font) + 70.0 > viewport.right() {
            break;
        }
        let held = match binding.control {
            Control::Button(button) => studio.is_holding(button),
            Control::Rewind => studio.mode() == Mode::Rewinding,
            Control::Steer(_) => studio.is_steering(),
        };
        let cap = key_cap(painter, left, binding.cap, held);
        let label = painter.text(
            cap.right_center() + vec2(5.0, 0.0),
            Align2::LEFT_CENTER,
            binding.label,
            font.clone(),
            theme::SOFT,
        );
        left.x = label.right() + 12.0;
    }
    let strip = Rect::from_two_pos(start - vec2(5.0, 13.0), left + vec2(-3.0, 13.0));
    painter.set(backdrop, egui::Shape::rect_filled(strip, 8, theme::GLASS));
}
