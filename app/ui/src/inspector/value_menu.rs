//! What a right-click on a value offers.

use egui::{Label, Popup, PopupCloseBehavior, Rect, Response, RichText, SetOpenCommand, TextEdit, Ui};
use serde::Deserialize;
use timewright_base::palette::{ACCENT, BAD};
use timewright_base::{describe, words};
use timewright_playback::Sweep;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::time::{Duration, Flicks, Lifetime, Unit};
use timewright_sim::tuning::{Edit, Field, Key, Shape, Value};
use timewright_studio::{DocumentCommand, Studio, VariantCommand};

use crate::PanelContext;
use crate::widgets::{labelled_button, named};

/// Settings are suggested at these multiples of today's.
const MULTIPLES: [f64; 4] = [0.5, 1.0, 1.5, 2.0];

/// `row` is where the click may fall. `default` is given where the value is another.
pub fn show(
    ui: &Ui,
    cx: &mut PanelContext<'_>,
    label: &Response,
    row: Rect,
    (key, shape, value): (&Key, &Shape, &Value),
    default: Option<&Value>,
) {
    let opens = ui.rect_contains_pointer(row) && ui.input(|input| input.pointer.secondary_clicked());
    let list_id = label.id.with("settings");
    if opens {
        ui.data_mut(|data| data.insert_temp(list_id, suggestions(cx.studio, key, shape, value)));
    }
    let popup = Popup::menu(label).open_memory(opens.then_some(SetOpenCommand::Bool(true)));
    popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let mut list: String = ui.data(|data| data.get_temp(list_id)).unwrap_or_default();
        try_settings(ui, cx, key, &mut list);
        ui.data_mut(|data| data.insert_temp(list_id, list));
        ui.separator();
        if let (Shape::Duration { forever, .. }, Ok(length)) =
            (shape.required(), Lifetime::deserialize(value))
        {
            other_units(ui, cx, key, length, *forever);
            ui.separator();
        }
        if let Some(default) = default
            && ui.button(format!("Set to the default, {}", describe::value_at(key, default))).clicked()
        {
            cx.send(Edit { key: key.clone(), value: default.clone() });
            ui.close();
        }
        let is_pinned = cx.studio.document.sliders().contains(key);
        if ui.button(if is_pinned { "Unpin" } else { "Pin for presenting" }).clicked() {
            cx.send(DocumentCommand::PinSlider(key.clone()));
            ui.close();
        }
        if ui.button("Copy the key").clicked() {
            ui.ctx().copy_text(key.to_string());
            ui.close();
        }
    });
}

fn other_units(ui: &mut Ui, cx: &mut PanelContext<'_>, key: &Key, length: Lifetime, can_be_forever: bool) {
    let length = length.flicks().unwrap_or(Flicks::SECOND);
    let converted =
        Unit::ALL.map(|unit| format!("{} {}", words::number(length.over(unit.length())), unit.symbol()));
    for text in converted.into_iter().chain(can_be_forever.then(|| "forever".into())) {
        if ui.button(&text).clicked() {
            cx.send(Edit { key: key.clone(), value: text.into() });
            ui.close();
        }
    }
}

fn try_settings(ui: &mut Ui, cx: &mut PanelContext<'_>, key: &Key, list: &mut String) {
    ui.set_max_width(250.0);
    ui.colored_label(theme::TEXT, "Try it at several settings");
    let is_asked = ui.horizontal(|ui| {
        let field = named(ui.add(TextEdit::singleline(list).desired_width(184.0)), "Settings to try");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        labelled_button(ui, Icon::Play, ACCENT, "Try", "Try").clicked() || is_entered
    });
    let check = |sweep: Sweep| {
        sweep.check_range(cx.studio.document.timeline())?;
        let problem = sweep.edits().find_map(|edit| cx.studio.tuning().edited(&[edit]).err());
        problem.map_or(Ok(sweep), |problem| Err(problem.to_string()))
    };
    match Sweep::new(key.clone(), list).and_then(check) {
        Err(cause) => drop(ui.add(Label::new(RichText::new(cause).color(BAD)).wrap())),
        Ok(sweep) if is_asked.inner => {
            cx.send(VariantCommand::Try(sweep));

            ui.close();
        }
        Ok(_) if cx.studio.document.variants().played().is_some() => {
            let is_decided = cx.studio.document.evidence().decision.is_some();
            let kept =
                if is_decided { "The baseline and the chosen one stay." } else { "The baseline stays." };
            ui.colored_label(theme::FAINT, format!("These replace the variants. {kept}"));
        }
        Ok(_) => {}
    }
}

/// Today's setting, among others that the value can take.
fn suggestions(studio: &Studio, key: &Key, shape: &Shape, value: &Value) -> String {
    let tuning = studio.tuning();
    let declared = studio.history().capture().map(|capture| capture.range_of(key));
    let own = Field::typed(value).replace('"', "");
    let length = value.as_str().and_then(|text| text.parse::<Duration>().ok());
    let scaled = |amount: f64, step: f64, write: &dyn Fn(f64) -> String| {
        let setting = |times: f64| match times {
            _ if amount == 0.0 => write(step * (2.0 * times - 1.0)),
            1.0 => own.clone(),
            _ => write(
                declared.iter().fold(amount * times, |own, range| own.min(*range.end()).max(*range.start())),
            ),
        };
        MULTIPLES.map(setting).to_vec()
    };
    let mut all = match (shape, length, value.as_f64()) {
        (Shape::Toggle, ..) => vec!["false".into(), "true".into()],
        (Shape::Choice(choices), ..) => choices.iter().take(6).map(|&choice| choice.into()).collect(),
        (Shape::Duration { .. }, Some(length), _) => scaled(length.flicks().seconds(), 0.05, &|seconds| {
            words::snapped(Flicks::from_seconds(seconds), Some(length))
        }),
        (Shape::Integer(_), _, Some(amount)) => scaled(amount, 1.0, &|amount| format!("{amount:.0}")),
        (Shape::Number(_), _, Some(amount)) => scaled(amount, 0.1, &words::number),
        _ => vec![own.clone()],
    };
    all.dedup();
    all.retain(|text| {
        tuning.edited(&[Edit { key: key.clone(), value: text.as_str().into() }]).is_ok() || *text == own
    });
    all.join(", ")
}
