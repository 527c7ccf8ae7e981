//! The inspector: why time runs as it does, and every value of the tuning.

mod cues;
mod effect_plot;
mod entries;
mod explanation;
mod families;
mod form;
mod inputs;
mod layers;
mod qtes;

use std::sync::Arc;

use egui::{Frame, Margin, RichText, ScrollArea, Ui};
use timewright_sim::tuning::{Family, Field, Key, Shape, Tuning, Value};

use self::form::Form;
use super::widgets::chip;
use super::{Desk, theme, words};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Time,
    Qte,
    Combat,
    Foes,
    Arena,
    Look,
    Sound,
    Cues,
}

pub const TABS: [(Tab, &str); 8] = [
    (Tab::Time, "Time"),
    (Tab::Qte, "QTE"),
    (Tab::Combat, "Combat"),
    (Tab::Foes, "Foes"),
    (Tab::Arena, "Arena"),
    (Tab::Look, "Look"),
    (Tab::Sound, "Sound"),
    (Tab::Cues, "Cues"),
];

#[derive(Default)]
pub struct Inspector {
    tab: Tab,
    explains_player: bool,
    naming: entries::Naming,
    /// The tuning on show, and its values as a tree.
    tree: Option<(Arc<Tuning>, Value)>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        let tuning = desk.studio.tuning();
        self.tree.take_if(|tree| !Arc::ptr_eq(&tree.0, tuning));
        let (_, tree) = self.tree.get_or_insert_with(|| (tuning.clone(), tuning.tree()));
        Frame::new().inner_margin(Margin { left: 10, right: 10, top: 10, bottom: 2 }).show(ui, |ui| {
            explanation::show(ui, desk.studio, &mut self.explains_player);
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for (tab, title) in TABS {
                    if chip(ui, title, &format!("{title} tab"), (self.tab == tab).then_some(theme::HOVERED))
                        .clicked()
                    {
                        self.tab = tab;
                    }
                }
            });
        });
        let mut form = Form { desk, tuning, tree, tint: crate::palette::ACCENT };
        ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin { left: 10, right: 10, top: 2, bottom: 10 }).show(ui, |ui| {
                match self.tab {
                    Tab::Time => layers::show(ui, &mut form, &mut self.naming),
                    Tab::Qte => qtes::show(ui, &mut form, &mut self.naming),
                    Tab::Combat => {
                        families::show(ui, &mut form, &mut self.naming, Family::Attack, "Attacks");
                        tables(ui, &mut form, &["player", "dodge", "gun"]);
                    }
                    Tab::Foes => {
                        families::show(ui, &mut form, &mut self.naming, Family::Zombie, "Kinds of zombie");
                        tables(ui, &mut form, &["zombies"]);
                        families::show(ui, &mut form, &mut self.naming, Family::Dummy, "Dummies");
                    }
                    Tab::Sound => {
                        tables(ui, &mut form, &["audio"]);
                        families::show(ui, &mut form, &mut self.naming, Family::Sound, "Sounds");
                    }
                    Tab::Arena => {
                        card(ui, "Take", "Values for the take as a whole.", |ui| {
                            form.rows(ui, &Key::default(), Tuning::fields(), &|key| {
                                matches!(key, "seed" | "tick_rate" | "pilot")
                            });
                        });
                        tables(ui, &mut form, &["arena", "lightning"]);
                    }
                    Tab::Look => tables(ui, &mut form, &["impact", "look", "camera"]),
                    Tab::Cues => cues::show(ui, &mut form),
                }
            });
        });
    }
}

fn tables(ui: &mut Ui, form: &mut Form<'_, '_>, keys: &[&str]) {
    for &key in keys {
        if let Some(Field { shape: Shape::Table(fields), help, .. }) =
            Tuning::fields().iter().find(|field| field.key == key)
        {
            card(ui, &words::label(key), help, |ui| {
                form.rows(ui, &Key::of(&[key]), fields, &|key| key != "kinds")
            });
        }
    }
}

fn card(ui: &mut Ui, title: &str, help: &str, contents: impl FnOnce(&mut Ui)) {
    plain_card(ui, |ui| {
        ui.label(RichText::new(title).font(theme::bold(13.0)).color(theme::TEXT)).on_hover_text(help);
        contents(ui);
    });
}

fn plain_card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> egui::Rect {
    let card = Frame::new()
        .fill(theme::CARD)
        .corner_radius(8)
        .inner_margin(Margin { left: 11, right: 6, top: 7, bottom: 7 })
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
            contents(ui);
        });
    ui.add_space(3.0);
    card.response.rect
}

/// A card with a layer's colour down its edge.
fn striped_card(ui: &mut Ui, color: egui::Color32, contents: impl FnOnce(&mut Ui)) {
    let rect = plain_card(ui, contents);
    ui.painter().with_clip_rect(rect.with_max_x(rect.left() + 3.0)).rect_filled(rect, 8, color);
}
