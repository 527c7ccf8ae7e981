//! Small controls that several panels share.

use egui::{
    Align, Align2, Color32, Context, Frame, Id, Label, Layout, Mesh, Modal, Pos2, Response, RichText, Role,
    Sense, Ui, Vec2, WidgetInfo, vec2,
};
use timewright_present::icons::Icon;
use timewright_present::text::{caption, text_width};
use timewright_present::theme;

/// Gives a control the name that screen readers and tests know it by.
pub fn named(response: Response, name: impl ToString) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| {
        let [x0, y0, x1, y1] =
            [response.rect.min.x, response.rect.min.y, response.rect.max.x, response.rect.max.y]
                .map(f64::from);
        node.set_bounds(egui::accesskit::Rect { x0, y0, x1, y1 });
        node.set_label(name.to_string());
    });
    response
}

/// A button that its caller paints on: gives the response, and the colour to paint in.
fn face(ui: &mut Ui, size: Vec2, name: &str, rest: Color32, lit: Option<Color32>) -> (Response, Color32) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), lit.is_some(), name));
    let (fill, ink) = match lit {
        Some(color) => (color, if color.intensity() > 0.45 { theme::BACKDROP } else { theme::TEXT }),
        None if response.hovered() || response.has_focus() => (theme::HOVERED, Color32::WHITE),
        None => (rest, theme::SOFT),
    };
    ui.painter().rect_filled(rect, 5, fill);
    (response, ink)
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, size: Vec2, lit: Option<Color32>) -> Response {
    let (response, ink) = face(ui, size, name, Color32::TRANSPARENT, lit);
    icon.paint(ui.painter(), response.rect.center(), 0.48 * size.y, ink);
    response
}

/// A word that stays lit while it is chosen.
pub fn chip(ui: &mut Ui, text: &str, name: &str, lit: Option<Color32>) -> Response {
    let font = theme::bold(11.5);
    let (response, ink) =
        face(ui, vec2(text_width(ui.painter(), text, &font) + 11.0, 22.0), name, Color32::TRANSPARENT, lit);
    ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, text, font, ink);
    response
}

/// A chip that opens a menu.
pub fn menu_chip(ui: &mut Ui, text: &str, name: &str, lit: Option<Color32>) -> Response {
    let font = theme::bold(11.5);
    let (response, ink) =
        face(ui, vec2(text_width(ui.painter(), text, &font) + 23.0, 22.0), name, Color32::TRANSPARENT, lit);
    ui.painter().text(response.rect.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, text, font, ink);
    Icon::Opened.paint(ui.painter(), response.rect.right_center() - vec2(9.0, 0.0), 7.0, ink);
    response
}

/// A chip, with its text and its name, that makes `own` the current one.
pub fn pick<T: PartialEq>(
    ui: &mut Ui,
    now: &mut T,
    own: T,
    [text, name]: [&str; 2],
    lit: Color32,
) -> Response {
    let response = chip(ui, text, name, (*now == own).then_some(lit));
    if response.clicked() {
        *now = own;
    }
    response
}

pub fn from_the_right(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents);
}

pub fn modal(context: &Context, name: &str) -> Modal {
    Modal::new(Id::unique(name)).frame(Frame::window(&context.global_style()))
}

pub fn plain_button(ui: &mut Ui, icon: Icon, text: &str, name: &str) -> Response {
    labelled_button(ui, icon, theme::SOFT, text, name)
}

/// A title over a line that says what it does.
pub fn described_button(ui: &mut Ui, width: f32, title: &str, detail: &str) -> Response {
    let (response, _) = face(ui, vec2(width, 38.0), title, Color32::TRANSPARENT, None);
    let (painter, rect) = (ui.painter(), response.rect.shrink2(vec2(8.0, 4.0)));
    painter.text(rect.left_top(), Align2::LEFT_TOP, title, theme::bold(12.5), theme::TEXT);
    painter.text(rect.left_bottom(), Align2::LEFT_BOTTOM, detail, theme::plain(11.0), theme::SOFT);
    caption(painter, rect.right_center(), Align2::RIGHT_CENTER, "›", 16.0);
    response
}

pub fn labelled_button(ui: &mut Ui, icon: Icon, tint: Color32, text: &str, name: &str) -> Response {
    let font = theme::plain(12.0);
    let (response, _) =
        face(ui, vec2(text_width(ui.painter(), text, &font) + 30.0, 22.0), name, theme::CONTROL, None);
    let left = response.rect.left_center();
    icon.paint(ui.painter(), left + vec2(12.0, 0.0), 10.0, tint);
    ui.painter().text(left + vec2(22.0, 0.0), Align2::LEFT_CENTER, text, font, theme::TEXT);
    response
}

pub fn switch(ui: &mut Ui, on: bool, name: &str, tint: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(30.0, 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), on, name));
    let track = rect.shrink2(vec2(0.0, 3.0));
    let slid = ui.ctx().animate_bool(response.id, on);
    ui.painter().rect_filled(track, 8, theme::HOVERED.lerp_to_gamma(tint.gamma_multiply(0.85), slid));
    let knob = track.left_center() + vec2(8.0 + 14.0 * slid, 0.0);
    ui.painter().circle_filled(
        knob,
        if response.hovered() || response.has_focus() { 6.5 } else { 5.5 },
        theme::TEXT,
    );
    response
}

/// The area between the line and normal speed: the time that was gained or lost.
pub fn shading(line: &[Pos2], level: f32, color: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, &point) in (0..).zip(line) {
        mesh.colored_vertex(point, color);
        mesh.colored_vertex(egui::pos2(point.x, level), color);
        if index > 0 {
            mesh.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            mesh.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    mesh
}

/// Says that no gamepad rumbles on this system, if that is so.
pub fn rumble_caveat(ui: &mut Ui) {
    if ui.ctx().os() == egui::os::OperatingSystem::Mac {
        let text = RichText::new(timewright_base::platform::NO_RUMBLE_ON_MACOS);
        ui.add(Label::new(text.small().color(timewright_base::palette::ACCENT)).wrap());
    }
}
