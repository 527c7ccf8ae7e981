//! The 3D picture, with the HUD and the camera's controls over it.

use egui::{
    Align, Align2, Color32, Layout, PointerButton, Rect, Response, Sense, TextureId, Ui, UiBuilder, pos2,
    vec2,
};
use glam::{Vec2, Vec3Swizzles};
use timewright_render::Camera;

use super::actions::Action;
use super::widgets::{chip, key_cap, named, text_width};
use super::{Desk, hud, status_bar, theme, words};
use crate::bindings::Device;
use crate::stage::{CameraMode, ViewChange};
use crate::studio::{Command, Input, Mode};

const RADIANS_PER_POINT: f32 = 0.006;

/// Gives the picture's place, on whole pixels so that it is shown unscaled, and whether the mouse is the game's.
pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, pictures: [TextureId; 2]) -> (Rect, bool) {
    let on_pixels = |rect: Rect| egui::emath::GuiRounding::round_to_pixels(rect, ui.pixels_per_point());
    let whole = on_pixels(ui.max_rect());
    let left = on_pixels(whole.with_max_x(whole.center().x - 1.5));
    let [rect, other] = match desk.studio.other_moment() {
        Some(_) => desk.studio.in_order(left, left.translate(vec2(whole.width() - left.width(), 0.0))),
        None => [whole; 2],
    };
    if rect.size().min_elem() < 1.0 {
        return (rect, false);
    }
    let response = named(ui.allocate_rect(whole, Sense::CLICK | Sense::DRAG), "Viewport");
    steer_camera(ui, &response, desk);
    let (studio, painter) = (desk.studio, ui.painter_at(whole));
    let camera = studio.view().camera(&studio.moment(), rect.aspect_ratio());
    let sides = [Some((studio.moment(), rect)), studio.other_moment().map(|moment| (moment, other))]
        .into_iter()
        .flatten();
    for (((moment, rect), picture), side) in sides.zip(pictures).zip(studio.in_order("A", "B")) {
        let painter = painter.with_clip_rect(rect);
        painter.image(picture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        hud::paint(
            &painter,
            rect,
            &moment,
            &studio.view().camera(&moment, rect.aspect_ratio()),
            studio.bindings(),
        );
        if studio.side().is_some() {
            let badge =
                Align2::RIGHT_BOTTOM.anchor_size(rect.right_bottom() - vec2(12.0, 12.0), vec2(34.0, 34.0));
            let (fill, ink) = if studio.side() == Some(side) {
                (crate::palette::ACCENT, theme::BACKDROP)
            } else {
                (theme::GLASS, theme::TEXT)
            };
            painter.rect_filled(badge, 8, fill);
            painter.text(badge.center(), Align2::CENTER_CENTER, side, theme::bold(20.0), ink);
        }
    }
    if rect == whole {
        key_hints(&painter, whole, desk);
        camera_chips(ui, whole, desk);
    }
    status_bar::problem(ui, desk, whole);
    let pointer = response
        .hover_pos()
        .filter(|_| studio.mode() == Mode::Live && studio.view().mode() != CameraMode::Orbit);
    if let Some(point) = pointer.and_then(|pointer| floor_point(&camera, rect, pointer)) {
        desk.send(Command::Input(Input::Point(point)));
    }
    if pointer.is_some() && studio.bindings().device == Device::Mouse {
        ui.ctx().set_cursor_icon(egui::CursorIcon::Crosshair);
    }
    (rect, pointer.is_some())
}

/// What the pointer aims at: the point under it at the height of a chest.
fn floor_point(camera: &Camera, rect: Rect, pointer: egui::Pos2) -> Option<Vec2> {
    let clip = 2.0 * (pointer - rect.center()) / rect.size();
    let sight = camera
        .view_projection(rect.aspect_ratio())
        .inverse()
        .project_point3(glam::vec3(clip.x, -clip.y, 0.9))
        - camera.eye;
    (sight.y < 0.0).then(|| (camera.eye + sight * (0.5 - camera.eye.y) / sight.y).xz())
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
    if studio.is_pilot_playing() {
        let galley = painter.layout_no_wrap(
            "The pilot is playing. Any game key takes over.".into(),
            font.clone(),
            crate::palette::ACCENT,
        );
        let plate =
            Align2::LEFT_BOTTOM.anchor_size(viewport.left_bottom() + vec2(20.0, -46.0), galley.size());
        painter.rect_filled(plate.expand2(vec2(8.0, 4.0)), 8, theme::GLASS);
        painter.galley(plate.min, galley, theme::TEXT);
    }
    let backdrop = painter.add(egui::Shape::Noop);
    let start = viewport.left_bottom() + vec2(17.0, -25.0);
    let mut left = start;
    for (control, cap, name) in studio.bindings().hints() {
        let label = words::label(name);
        if left.x + text_width(painter, &label, &font) + 40.0 > viewport.right() {
            break;
        }
        let cap = key_cap(painter, left, &cap, studio.is_holding(control));
        left.x = painter
            .text(cap.right_center() + vec2(5.0, 0.0), Align2::LEFT_CENTER, label, font.clone(), theme::SOFT)
            .right()
            + 11.0;
    }
    let strip = Rect::from_two_pos(start - vec2(5.0, 13.0), left + vec2(-3.0, 13.0));
    painter.set(backdrop, egui::Shape::rect_filled(strip, 8, theme::GLASS));
}
