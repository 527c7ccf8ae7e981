//! A card for each attack, stack, kind of zombie, dummy, sound, model or prop.

use egui::{Rect, RichText, Separator, Ui};
use timewright_base::words;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Dummy, Family, Name, Tuning};

use crate::filter::Filter;
use crate::inspector::entries::{Entry, Naming, header};
use crate::inspector::form::Form;
use crate::inspector::plain_card;
use crate::widgets::{chip, plain_button};

const CLOSED_HEIGHT: f32 = 31.0;

pub fn show(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming, family: Family, title: &str) {
    plain_card(ui, |ui| {
        ui.label(RichText::new(title).font(theme::bold(13.0)).color(theme::TEXT));
        let names = form.tuning.names(family);
        let filter = Filter::show(ui, title, names.len(), false);
        for name in &names {
            let entry = Entry { family, name, starts_open: false };
            if !naming.is_open(&entry) && !filter.keeps(name.as_str()) {
                continue;
            }
            // There can be thousands, so the closed ones out of view are skipped.
            let row = Rect::from_min_size(ui.cursor().min, egui::vec2(1.0, CLOSED_HEIGHT));
            if !naming.is_open(&entry) && !ui.is_rect_visible(row) {
                ui.add_space(CLOSED_HEIGHT);
                continue;
            }
            ui.add(Separator::default().spacing(3.0));
            ui.push_id((family.noun(), name), |ui| {
                header(
                    ui,
                    naming,
                    form,
                    (&entry, theme::TEXT, &summary(form.tuning, family, name)),
                    |ui, form| {
                        if family == Family::Attack
                            && chip(ui, "Edit", &format!("Edit the move {name}"), None)
                                .on_hover_text("Open it in the move editor")
                                .clicked()
                        {
                            form.cx.send(form.cx.studio.edit_move(name.clone()));
                        } else if family == Family::Model {
                            super::model::cast_button(ui, form, name);
                        }
                    },
                );
                if naming.is_open(&entry) {
                    rows(ui, form, naming, family, name);
                }
            });
        }
        let label = format!("Add {}", family.one());
        let add = plain_button(ui, Icon::Plus, &label, &label);
        if family == Family::Model {
            if add.on_hover_text("Or drop a .glb, .gltf, .vrm or .fbx file on the window").clicked() {
                form.cx.trigger(crate::actions::Action::Open);
            }
        } else if add.clicked() {
            naming.add(form, family, None);
        }
    });
}

fn summary(tuning: &Tuning, family: Family, name: &Name) -> String {
    match family {
        Family::Attack if *name == tuning.gun.attack => {
            format!("the gun's, {} hp", words::number(tuning.attacks[name].damage))
        }
        Family::Attack => {
            let attack = &tuning.attacks[name];
            let frames = [attack.startup, attack.active, attack.recovery]
                .map(|length| format!("{:.0}", length.flicks().over(Flicks::FRAME)));
            format!("{} f, {} hp", frames.join(" + "), words::number(attack.damage))
        }
        Family::Zombie => {
            let kind = &tuning.zombies.kinds[name];
            format!("{} hp, resistance {}", words::number(kind.health), words::number(kind.resistance))
        }
        Family::Model => super::model::summary(tuning, name),
        Family::Stack => format!("on {}", tuning.feedback[name].on),
        Family::Dummy => format!("resistance {}", words::number(tuning.dummies[name].resistance)),
        Family::Sound => tuning.sounds[name].file.as_ref().map(ToString::to_string).unwrap_or_default(),
        Family::Prop => {
            let prop = &tuning.props[name];
            let whole = tuning.whole_prop(&tuning.props[name]);
            prop.like.as_ref().map_or(whole.shape.word().into(), |like| format!("like {like}"))
        }
        _ => String::new(),
    }
}

fn rows(ui: &mut Ui, form: &mut Form<'_, '_>, naming: &mut Naming, family: Family, name: &Name) {
    let key = family.key().join(name);
    match family {
        Family::Attack => super::attack::rows(ui, form, naming, name),
        Family::Stack => super::stacks::rows(ui, form, naming, name),
        Family::Model => super::model::rows(ui, form, name),
        Family::Prop => super::props::rows(ui, form, name),
        Family::Zombie => super::zombie::rows(ui, form, name),
        Family::Dummy => form.rows(ui, &key, Dummy::fields(), &|_| true),
        _ => super::sound::rows(ui, form, name),
    }
}
