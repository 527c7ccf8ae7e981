//! A prop's values, and its actions.

use egui::{Align, Layout, Popup, Separator, Ui, vec2};
use serde_json::json;
use timewright_base::words;
use timewright_present::icons::Icon;
use timewright_sim::tuning::{Family, Key, Name, Prop, PropAction, Shape, Value};

use crate::inspector::form::Form;
use crate::inspector::inputs::choose;
use crate::widgets::{icon_button, plain_button, switch};

pub fn rows(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    let key = Family::Prop.key().join(name);
    let prop = &form.tuning.props[name];
    let whole = json!(form.tuning.whole_prop(prop));
    let source = prop.like.as_ref().map_or("", Name::as_str);
    for field in Prop::fields() {
        let at = key.join(field.key);
        let inherited = &whole[field.key];
        let is_inherited = form.value(&at).is_null() && !inherited.is_null() && *inherited != json!([]);
        match field.key {
            "parent" | "spin" | "emitter" | "actions" if is_inherited => {
                let text = format!("{} as in {source}: make its own", words::label(field.key));
                if plain_button(ui, Icon::Plus, &text, &at.to_string()).clicked() {
                    form.set(at, inherited.clone());
                }
            }
            "like" | "parent" => form.row(ui, &at, field),
            "spin" | "emitter" => form.rows(ui, &key, std::slice::from_ref(field), &|_| true),
            "actions" => list(ui, form, &at, &whole["position"]),
            _ => form.filled_row(ui, &at, field, Some(inherited)),
        }
    }
}

/// What an action of this kind starts as. `place` is where the prop stands.
fn fresh(deed: &str, place: &Value) -> Value {
    let beside = json!([place[0].as_f64().unwrap_or_default() + 2.0, place[1], place[2]]);
    match deed {
        "move_to" => json!({ "move_to": beside, "speed": 2 }),
        "tween_to" => json!({ "tween_to": beside, "duration": "1s", "ease": "InOutQuad" }),
        "color" => json!({ "color": "#ff5544" }),
        "visible" => json!({ "visible": false }),
        "spawn" => json!({ "spawn": 1 }),
        "actions" => json!({ "repeat": 2, "actions": [{ "wait": "0.5s" }] }),
        "parallel" => json!({ "parallel": [] }),
        _ => json!({ "wait": "1s" }),
    }
}

fn title(deed: &str) -> String {
    words::label(if deed == "actions" { "repeat" } else { deed })
}

fn list(ui: &mut Ui, form: &mut Form<'_, '_>, key: &Key, place: &Value) {
    let actions = form.value(key).as_array().map_or(&[][..], Vec::as_slice);
    for index in 0..actions.len() {
        ui.push_id((key, index), |ui| action(ui, form, key, actions, index, place));
    }
    let add = plain_button(ui, Icon::Plus, "Add an action", &format!("Add to {key}"));
    Popup::menu(&add).show(|ui| {
        for (deed, _) in PropAction::DEEDS {
            if ui.button(title(deed)).clicked() {
                form.set(key.clone(), [actions, &[fresh(deed, place)]].concat());
            }
        }
    });
}

fn action(
    ui: &mut Ui,
    form: &mut Form<'_, '_>,
    list_key: &Key,
    actions: &[Value],
    index: usize,
    place: &Value,
) {
    let key = list_key.join(index);
    let own = &actions[index];
    let Some((deed, companions)) = PropAction::DEEDS.into_iter().find(|deed| !own[deed.0].is_null()) else {
        return;
    };
    let mut changed = actions.to_vec();
    ui.add(Separator::default().spacing(3.0));
    ui.horizontal(|ui| {
        if switch(ui, own["enabled"] == true, &key.join("enabled").to_string(), form.tint)
            .on_hover_text("When off, it is skipped")
            .clicked()
        {
            form.set(key.join("enabled"), own["enabled"] != true);
        }
        let titles = PropAction::DEEDS.map(|deed| title(deed.0));
        let chosen = choose(ui, &format!("{key} does"), &title(deed), 96.0, titles.into_iter());
        if let Some((other, _)) =
            PropAction::DEEDS.into_iter().find(|other| other.0 != deed && chosen == Some(title(other.0)))
        {
            changed[index] = fresh(other, place);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let mut button = |icon, verb: &str| {
                icon_button(ui, icon, &format!("{verb} {key}"), vec2(20.0, 20.0), None)
                    .on_hover_text(verb)
                    .clicked()
            };
            if button(Icon::Cross, "Remove") {
                changed.remove(index);
            } else if index + 1 < actions.len() && button(Icon::Opened, "Move down") {
                changed.swap(index, index + 1);
            }
        });
    });
    if changed != actions {
        form.set(list_key.clone(), changed);
    }
    ui.indent(&key, |ui| {
        for field in [deed]
            .iter()
            .chain(companions)
            .filter_map(|word| PropAction::field(word))
            .filter(|field| !is_list(&field.shape))
        {
            let otherwise = match field.key {
                "ease" => Some(json!("Linear")),
                "repeat" => Some(json!(1)),
                _ => None,
            };
            form.filled_row(ui, &key.join(field.key), field, otherwise.as_ref());
        }
        form.rows(ui, &key, PropAction::fields(), &|field| matches!(field.shape.required(), Shape::Text));
        if PropAction::field(deed).is_some_and(|field| is_list(&field.shape)) {
            list(ui, form, &key.join(deed), place);
        }
    });
}

fn is_list(shape: &Shape) -> bool {
    matches!(shape, Shape::Optional(inner) if matches!(**inner, Shape::List(_)))
}
