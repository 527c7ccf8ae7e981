//! What layers, effects and QTEs have in common: a name that can be changed, and being added and removed.

use std::collections::BTreeMap;

use egui::{Align, Align2, Button, Color32, Popup, Response, Role, Sense, TextEdit, Ui, WidgetInfo, vec2};
use timewright_base::names::{free_name, numbered_name};
use timewright_present::icons::Icon;
use timewright_present::text::fitted_text;
use timewright_present::theme;
use timewright_sim::tuning::{Edit, Family, Key, Name, Restructure, Topic};
use timewright_sim::world::Fight;
use timewright_studio::DocumentCommand;

use super::form::Form;
use super::inputs::select_all;
use crate::widgets::{from_the_right, icon_button, named};

#[derive(Default)]
pub struct Naming {
    /// The entry whose name is being typed, the text so far, and whether its field has appeared yet.
    typing: Option<(Family, Name, String, bool)>,
    /// Whether each entry that was opened or closed is open.
    pub opened: BTreeMap<(Family, Name), bool>,
    pub open_topic: Option<Topic>,
    pub open_track: Option<Key>,
}

pub struct Entry<'a> {
    pub family: Family,
    pub name: &'a Name,
    pub starts_open: bool,
}

impl Naming {
    /// Adds an entry under a free name, which the designer can type over at once.
    pub fn add(&mut self, form: &mut Form<'_, '_>, family: Family, on_layer: Option<&Name>) -> Name {
        let name = numbered_name(form.tuning, family, &family.noun().to_lowercase(), 1);
        let text = name.to_string();
        let place = on_layer
            .map(|layer| Edit { key: family.key().join(&name).join("layer"), value: layer.as_str().into() });
        let near = form.cx.studio.world().fight().map(Fight::camera_focus).unwrap_or_default().round();
        let place = place.or((family == Family::Prop).then(|| Edit {
            key: family.key().join(&name).join("position"),
            value: vec![near.x + 1.0, 0.0, near.z + 1.0].into(),
        }));
        form.cx.send(DocumentCommand::Restructure(Restructure::Add(family, name.clone()), place));
        self.opened.insert((family, name.clone()), family != Family::Layer);
        self.typing = Some((family, name.clone(), text, false));
        name
    }

    pub fn is_open(&self, entry: &Entry<'_>) -> bool {
        self.opened.get(&(entry.family, entry.name.clone())).copied().unwrap_or(entry.starts_open)
    }

    /// The entry's name, across the room that is left. A click opens or closes it.
    pub fn title(
        &mut self,
        ui: &mut Ui,
        form: &mut Form<'_, '_>,
        entry: &Entry<'_>,
        color: Color32,
        summary: &str,
    ) {
        let &Entry { family, name, .. } = entry;
        if self.typing.as_ref().is_some_and(|typing| (typing.0, &typing.1) == (family, name)) {
            return self.name_field(ui, form);
        }
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::DisclosureTriangle, true, format!("{} {name}", family.noun()))
        });
        let painter = ui.painter();
        let left = rect.left_center();
        let arrow = if self.is_open(entry) { Icon::Opened } else { Icon::Closed };
        arrow.paint(
            painter,
            left + vec2(4.0, 0.0),
            9.0,
            if response.hovered() { theme::TEXT } else { theme::FAINT },
        );
        let title = fitted_text(
            painter,
            left + vec2(14.0, 0.0),
            rect.width() - 14.0,
            name.as_str(),
            theme::bold(12.5),
            color,
        );
        let room = rect.right() - title.right() - 8.0;
        if room > 30.0 {
            fitted_text(
                painter,
                title.right_center() + vec2(8.0, 0.5),
                room,
                summary,
                theme::plain(11.0),
                theme::FAINT,
            );
        }
        if response.clicked() {
            self.opened.insert((family, name.clone()), !self.is_open(entry));
        }
    }

    fn name_field(&mut self, ui: &mut Ui, form: &mut Form<'_, '_>) {
        let Some((family, name, text, appeared)) = &mut self.typing else { return };
        let field = named(
            ui.add_sized([ui.available_width(), 22.0], TextEdit::singleline(text).align(Align2::LEFT_CENTER)),
            "Name",
        );
        if !std::mem::replace(appeared, true) {
            field.request_focus();
            field.scroll_to_me(Some(Align::Center));
            select_all(ui, field.id, text);
        } else if !field.has_focus() {
            let (family, from, to) = (*family, name.clone(), Name::from(text.trim()));
            if to != from && !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                if let Some(&is_open) = self.opened.get(&(family, from.clone())) {
                    self.opened.insert((family, to.clone()), is_open);
                }
                form.cx.send(DocumentCommand::Restructure(Restructure::Rename { family, from, to }, None));
            }
            self.typing = None;
        }
    }

    pub fn menu(&mut self, ui: &mut Ui, form: &mut Form<'_, '_>, &Entry { family, name, .. }: &Entry<'_>) {
        let button = icon_button(ui, Icon::More, &format!("More for {name}"), vec2(20.0, 22.0), None);
        Popup::menu(&button).show(|ui| {
            let own = !family.is_built_in(name);
            let item = |ui: &mut Ui, label: &str| -> Response {
                let response = ui.add_enabled(own, Button::new(label));
                response.on_disabled_hover_text("Built in: it can be disabled, but not removed or renamed.")
            };
            if ui.button("Duplicate").clicked() {
                let copy = free_name(form.tuning, family, name.as_str());
                let values = Edit {
                    key: family.key().join(&copy),
                    value: form.value(&family.key().join(name)).clone(),
                };
                form.cx
                    .send(DocumentCommand::Restructure(Restructure::Add(family, copy.clone()), Some(values)));
                if family == Family::Attack && form.cx.studio.move_room().is_some() {
                    form.cx.send(form.cx.studio.edit_move(copy.clone()));
                }
                self.opened.insert((family, copy.clone()), true);
                self.typing = Some((family, copy.clone(), copy.to_string(), false));
            }
            if item(ui, "Rename").clicked() {
                self.typing = Some((family, name.clone(), name.to_string(), false));
            }
            if item(ui, "Remove").clicked() {
                form.cx.send(DocumentCommand::Restructure(Restructure::Remove(family, name.clone()), None));
            }
        });
    }
}

/// A row whose `buttons` are added from the right, and whose title fills what they leave.
pub fn header(
    ui: &mut Ui,
    naming: &mut Naming,
    form: &mut Form<'_, '_>,
    title: (&Entry<'_>, Color32, &str),
    buttons: impl FnOnce(&mut Ui, &mut Form<'_, '_>),
) {
    let (entry, color, summary) = title;
    from_the_right(ui, 22.0, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        naming.menu(ui, form, entry);
        buttons(ui, form);
        naming.title(ui, form, entry, color, summary);
    });
}

/// A heading across the room that is left, with its text and its name. True if it was clicked.
pub fn fold(ui: &mut Ui, (text, name): (&str, &str), is_open: bool, color: Color32) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::DisclosureTriangle, true, name));
    let ink = if response.hovered() { theme::TEXT } else { theme::FAINT };
    let left = rect.left_center();
    if is_open { Icon::Opened } else { Icon::Closed }.paint(ui.painter(), left + vec2(4.0, 0.0), 8.0, ink);
    fitted_text(ui.painter(), left + vec2(14.0, 0.0), rect.width() - 14.0, text, theme::bold(11.5), color);
    response.clicked()
}
