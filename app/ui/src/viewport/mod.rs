//! The 3D picture, with the HUD and the camera's controls over it.

mod handles;
mod selection;
pub mod tiles;
mod walls;

use egui::{
    Align, Align2, CursorIcon, Frame, Key, Layout, Painter, PointerButton, Popup, Pos2, Rect, Response,
    Sense, Shape, Ui, UiBuilder, vec2,
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use timewright_base::bindings::{Control, Device};
use timewright_base::palette::ACCENT;
use timewright_base::preferences::Overlay;
use timewright_base::words;
use timewright_present::icons::Icon;
use timewright_present::stage::{CameraMode, ViewChange};
use timewright_present::text::{key_cap, text_width};
use timewright_present::{hud, theme};
use timewright_render::Camera;
use timewright_sim::world::{Button, Fight};
use timewright_studio::{Input, Mode, Studio, Workspace};

use super::widgets::{chip, labelled_button, menu_chip, named};
use super::{PanelContext, Pictures, duel, status_bar};
use crate::actions::Action;

const RADIANS_PER_POINT: f32 = 0.006;
const CAMERAS: [(CameraMode, &str); 5] = [
    (CameraMode::Follow, "Follow"),
    (CameraMode::Orbit, "Orbit"),
    (CameraMode::Overview, "Overview"),
    (CameraMode::Side, "Side"),
    (CameraMode::Shoulder, "Shoulder"),
];

/// What the left button does in the picture.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    /// It plays while the game is live, and selects otherwise.
    #[default]
    Play,
    Select,
    Walls,
}

#[derive(Default)]
pub struct Viewport {
    tool: Tool,
    selection: Option<handles::Thing>,
    brush: walls::Brush,
    was_live: bool,
    presses: u64,
}

/// A camera, and the place on the screen that it draws to.
#[derive(Clone, Copy)]
struct Lens {
    camera: Camera,
    rect: Rect,
}

impl Lens {
    fn project(&self, point: Vec3) -> Option<Pos2> {
        hud::project(&self.camera, self.rect, point)
    }

    fn points_per_tile(&self, at: Vec3) -> f32 {
        self.rect.height() / (2.0 * (0.5 * self.camera.field_of_view).tan() * at.distance(self.camera.eye))
    }

    /// The point at that height which shows under the pointer.
    fn point_at_height(&self, pointer: Pos2, height: f32) -> Option<Vec3> {
        let camera = &self.camera;
        let clip = 2.0 * (pointer - self.rect.center()) / self.rect.size();
        let sight = camera
            .view_projection(self.rect.aspect_ratio())
            .inverse()
            .project_point3(glam::vec3(clip.x, -clip.y, 0.9))
            - camera.eye;
        let along = (height - camera.eye.y) / sight.y;
        (along > 0.0 && along.is_finite()).then(|| camera.eye + sight * along)
    }
}

fn on_pixels(ui: &Ui, rect: Rect) -> Rect {
    egui::emath::GuiRounding::round_to_pixels(rect, ui.pixels_per_point())
}

/// For a presentation, in which nothing can be selected.
pub fn play_puzzle(ui: &Ui, cx: &mut PanelContext<'_>, rect: Rect) {
    if cx.studio.world().fight().and_then(Fight::puzzle).is_some() && !cx.studio.is_guarded() {
        let lens =
            Lens { camera: cx.studio.review.view.camera(&cx.studio.moment(), rect.aspect_ratio()), rect };
        handles::show(ui, cx, &lens, &mut None, true);
    }
}

impl Viewport {
    /// Gives the picture's place, on whole pixels so that it is shown unscaled, and whether the mouse is the game's.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, pictures: Pictures) -> (Rect, bool) {
        let whole = on_pixels(ui, ui.max_rect());
        let tiles = tiles::Tiles::new(ui, cx.studio, whole);
        let rect = tiles.played();
        if rect.size().min_elem() < 1.0 {
            return (rect, false);
        }
        let response = named(ui.allocate_rect(whole, Sense::CLICK | Sense::DRAG), "Viewport");
        self.put_tool_away_for_play(ui, cx.studio);
        steer_camera(ui, &response, cx, self.tool != Tool::Walls);
        let studio = cx.studio;
        let painter = ui.painter_at(whole);
        let lens = Lens { camera: studio.review.view.camera(&studio.moment(), rect.aspect_ratio()), rect };
        for placed in tiles.paint(ui, pictures) {
            // The fight's figures would cover a small picture.
            if !tiles.are_many() {
                hud::paint(
                    &placed.painter,
                    placed.rect,
                    &placed.tile.moment,
                    &placed.camera,
                    studio.bindings(),
                );
            }
            tiles.label_button(ui, cx, &placed);
        }
        let is_puzzle = studio.world().fight().and_then(Fight::puzzle).is_some();
        let is_arena = matches!(&studio.workspace, Workspace::Arena);
        let plays = self.tool == Tool::Play
            && is_arena
            && studio.has_controller()
            && studio.mode() == Mode::Live
            && (is_puzzle || studio.review.view.mode() != CameraMode::Orbit);
        if !is_arena {
            self.selection = None;
        } else if self.tool == Tool::Walls {
            self.brush.show(ui, &response, cx, &lens);
        } else if !plays || is_puzzle {
            self.selection.take_if(|_| response.clicked());
            handles::show(ui, cx, &lens, &mut self.selection, plays);
        }
        self.selection.as_ref().and_then(|thing| selection::show(ui, rect, thing, studio.world().fight()?));
        if rect == whole && is_arena {
            if studio.has_controller() {
                key_hints(&painter, whole, cx);
            }
            // In a narrow picture they make way for the health bar.
            self.chips(ui, whole.translate(vec2(0.0, if whole.width() < 610.0 { 44.0 } else { 0.0 })), cx);
        }
        let hidden = &Overlay::ALL_BUT_NOTES;
        let bindings = studio.bindings();
        hud::Overlays { hidden, bindings, captions: studio.captions(), toast: None, label: None, speed: 1.0 }
            .paint(&painter, rect.with_max_y(rect.bottom() - 20.0), &studio.moment());
        super::share::pointers::on_picture(&painter, cx, whole, response.hover_pos());
        status_bar::problem(ui, cx, whole);
        let pointer = response.hover_pos().filter(|_| plays && !is_puzzle);
        // It aims at the height of a chest.
        if let Some(point) = pointer.and_then(|pointer| lens.point_at_height(pointer, 0.5)) {
            cx.send(Input::Point(point.xz()));
        }
        if pointer.is_some() && studio.bindings().device == Device::Mouse {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        (rect, pointer.is_some())
    }

    /// Otherwise a click that is meant as an attack would edit the arena.
    fn put_tool_away_for_play(&mut self, ui: &Ui, studio: &Studio) {
        let is_live = studio.mode() == Mode::Live;
        let has_resumed = !std::mem::replace(&mut self.was_live, is_live) && is_live;
        let has_pressed =
            std::mem::replace(&mut self.presses, studio.game_presses()) != studio.game_presses();
        // Shift is the dodge, and also lifts what is being dragged.
        let is_dragging = ui.input(|input| input.pointer.any_down());
        if ((has_resumed || (is_live && has_pressed)) && !is_dragging)
            || ui.input(|input| input.key_pressed(Key::Escape))
        {
            self.tool = Tool::Play;
            self.brush = walls::Brush::default();
        }
    }

    /// Takes it up, or puts it away again.
    pub fn toggle(&mut self, tool: Tool) {
        self.tool = if self.tool == tool { Tool::Play } else { tool };
        self.brush = walls::Brush::default();
    }

    fn chips(&mut self, ui: &mut Ui, viewport: Rect, cx: &mut PanelContext<'_>) {
        chip_row(ui, viewport, |ui| {
            let mode = cx.studio.review.view.mode();
            let word = CAMERAS.iter().find(|own| own.0 == mode).map_or("", |own| own.1);
            Popup::menu(&menu_chip(ui, word, "Camera", None)).show(|ui| {
                for action in CAMERAS.map(|own| Action::Camera(own.0)) {
                    let entry = egui::Button::new(action.label()).selected(action == Action::Camera(mode));
                    let entry = ui.add(entry.shortcut_text(action.keys(ui.ctx()).unwrap_or_default()));
                    if named(entry, action.label()).clicked() {
                        cx.trigger(action);
                    }
                }
            });
            let lit = duel::is_on(cx.studio.tuning()).then_some(theme::HOVERED);
            if chip(ui, "Duel", "Duel", lit).on_hover_text(duel::HELP).clicked() {
                cx.trigger(Action::Duel);
            }
        });
        let (doing, help) = match self.tool {
            Tool::Play => return,
            Tool::Walls => {
                ("Painting walls", "Drag from the floor to raise walls, or from a wall to take them away.")
            }
            Tool::Select => (
                "Selecting",
                "Click anything to inspect it. Drag props, pads, targets and dummies; with Shift, up and down.",
            ),
        };
        chip_row(ui, viewport.translate(vec2(0.0, 34.0)), |ui| {
            let put_away = labelled_button(ui, Icon::Cross, ACCENT, doing, "Put the tool away");
            if put_away.on_hover_text(format!("{help} Escape, or playing, ends it.")).clicked() {
                self.toggle(Tool::Play);
            }
        });
    }
}

pub fn steer_camera(ui: &Ui, response: &Response, cx: &mut PanelContext<'_>, has_left_button: bool) {
    let dragged = Vec2::new(response.drag_delta().x, response.drag_delta().y);
    let is_free = cx.studio.review.view.mode() == CameraMode::Orbit
        && (has_left_button || !response.dragged_by(PointerButton::Primary));
    if dragged != Vec2::ZERO && (is_free || response.dragged_by(PointerButton::Middle)) {
        let pans = response.dragged_by(PointerButton::Secondary) || ui.input(|input| input.modifiers.shift);
        cx.send(if pans {
            ViewChange::Pan(dragged / response.rect.height())
        } else {
            ViewChange::Turn(dragged * RADIANS_PER_POINT)
        });
    }
    let zoom = ui.input(|input| (-0.003 * input.smooth_scroll_delta.y).exp() / input.zoom_delta());
    if response.contains_pointer() && zoom != 1.0 {
        cx.send(ViewChange::Zoom(zoom));
    }
}

/// In the top right corner, filled from the right.
pub fn chip_row(ui: &mut Ui, viewport: Rect, chips: impl FnOnce(&mut Ui)) {
    let mut corner = ui.new_child(
        UiBuilder::new().max_rect(viewport.shrink(12.0)).layout(Layout::right_to_left(Align::Min)),
    );
    Frame::new().fill(theme::GLASS).corner_radius(8).inner_margin(3).show(&mut corner, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        chips(ui);
    });
}

fn key_hints(painter: &Painter, viewport: Rect, cx: &PanelContext<'_>) {
    let studio = cx.studio;
    let font = theme::plain(11.5);
    let is_puzzle = studio.world().fight().and_then(Fight::puzzle).is_some();
    if studio.is_pilot_playing() {
        let galley = painter.layout_no_wrap(
            format!(
                "The pilot is playing. {} takes over.",
                if is_puzzle { "A click on a figure or the boat" } else { "Any game key" }
            ),
            font.clone(),
            ACCENT,
        );
        let plate =
            Align2::LEFT_BOTTOM.anchor_size(viewport.left_bottom() + vec2(20.0, -46.0), galley.size());
        painter.rect_filled(plate.expand2(vec2(8.0, 4.0)), 8, theme::GLASS);
        painter.galley(plate.min, galley, theme::TEXT);
    }
    let backdrop = painter.add(Shape::Noop);
    let start = viewport.left_bottom() + vec2(17.0, -25.0);
    let mut left = start;
    let is_useful = |control| match control {
        Control::Rewind | Control::Button(Button::BulletTime) => true,
        Control::Button(button) => !is_puzzle && studio.tuning().has_use_for(button),
        _ => !is_puzzle,
    };
    for (control, cap, name) in studio.bindings().hints().into_iter().filter(|hint| is_useful(hint.0)) {
        let own_move =
            if let Control::Button(button) = control { studio.tuning().move_on(button) } else { None };
        let label = words::label(own_move.map_or(name, |own| own.as_str()));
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
    painter.set(backdrop, Shape::rect_filled(strip, 8, theme::GLASS));
}
