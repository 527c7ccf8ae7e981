//! A kind of zombie's values, and the list of its moves.

use egui::{Ui, vec2};
use serde_json::json;
use timewright_present::icons::Icon;
use timewright_sim::room::{Combo, Drill, Matchup, Outcome};
use timewright_sim::tuning::{Edit, Family, Kind, Move, Name, Shape};
use timewright_studio::MoveRoomCommand;

use crate::inspector::form::Form;
use crate::widgets::{icon_button, plain_button};

pub fn rows(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    let key = Family::Zombie.key().join(name);
    for field in Kind::fields() {
        match field.shape {
            Shape::List(_) => moves(ui, form, name),
            _ => form.row(ui, &key.join(field.key), field),
        }
    }
}

fn moves(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    let kind = &form.tuning.zombies.kinds[name];
    let list = Family::Zombie.key().join(name).join("moves");
    let edit = |attack: &Name| {
        MoveRoomCommand::Open(Drill {
            attack: attack.clone(),
            matchup: Matchup::By(name.clone()),
            outcome: Outcome::Hit,
            combo: Combo::default(),
        })
    };
    for (index, own) in kind.moves.iter().enumerate() {
        let key = list.join(index);
        ui.indent(&key, |ui| {
            form.rows(ui, &key, Move::fields(), &|_| true);
            ui.horizontal(|ui| {
                if plain_button(ui, Icon::Spark, "Edit the move", &format!("Edit {key}")).clicked() {
                    form.cx.send(edit(&own.attack));
                }
                if icon_button(ui, Icon::Cross, &format!("Remove {key}"), vec2(20.0, 22.0), None)
                    .on_hover_text("Take this move away")
                    .clicked()
                {
                    form.set(list.clone(), json!([&kind.moves[..index], &kind.moves[index + 1..]].concat()));
                }
            });
        });
    }
    let label = if kind.moves.is_empty() { "Make its swipe a move" } else { "Add a move" };
    let add = plain_button(ui, Icon::Plus, label, &format!("Add a move to {name}"));
    if add.on_hover_text("Adds an attack like its swipe, and opens it in the move editor.").clicked() {
        let attack = timewright_base::names::free_name(form.tuning, Family::Attack, &format!("{name}_swipe"));
        form.cx.send(vec![
            Edit { key: Family::Attack.key().join(&attack), value: json!(kind.swipe()) },
            Edit { key: list.join(kind.moves.len()), value: json!({ "attack": attack }) },
        ]);
        form.cx.send(edit(&attack));
    }
}
