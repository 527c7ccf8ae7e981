//! The lane in which cues are added, dragged, tied to events and removed.

use egui::{
    Align2, CornerRadius, CursorIcon, Popup, Rect, ScrollArea, Sense, SetOpenCommand, Shape, Stroke, Ui,
    pos2, vec2,
};
use serde_json::json;
use timewright_base::{palette, words};
use timewright_present::text::{caption, fitted_text, text_width};
use timewright_present::theme;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Cue, Edit, Key, Name, Tuning, Value};
use timewright_sim::world::{Button, Event, GameCommand, Obstacle};

use super::Track;
use super::cue_ties;
use crate::PanelContext;
use crate::widgets::named;

/// More than this in view would only cover each other.
const MOST_FLAGS: usize = 150;
/// Events are looked through only when there are no more than this in view.
const MOST_EVENTS: usize = 4000;

/// One running of a cue.
struct Flag {
    index: usize,
    /// Counts the runnings of a cue that follows events.
    running: usize,
    /// What its `at` counts from.
    from: Flicks,
}

fn gist(cue: &Cue) -> String {
    let tree = json!(cue);
    let deed = Cue::deeds().find(|deed| !tree[deed.key].is_null()).map_or("", |deed| deed.key);
    let what = tree[deed].as_str().map_or_else(|| tree[deed].to_string(), Into::into);
    if matches!(deed, "effect" | "command") { what } else { format!("{} {what}", deed.replace("qte", "QTE")) }
}

/// Why the cue did nothing when it was due, if it did nothing.
fn obstacle(track: &Track<'_>, cue: &Cue, due: Flicks) -> Option<Obstacle> {
    let events = track.history.events();
    let since = &events[events.partition_point(|event| event.real < due)..];
    let on_its_tick = since.iter().take_while(|event| event.real < due + track.history.tick_rate().period());
    on_its_tick
        .filter(|event| event.name.as_ref().map(Name::as_str) == cue.subject())
        .find_map(|event| event.obstacle)
}

fn flags(track: &Track<'_>) -> Vec<Flag> {
    let axis = track.axis;
    let events = track.history.events();
    let (first, last) = (axis.time(axis.pixels.min - 120.0), axis.time(axis.pixels.max));
    let mut flags = Vec::new();
    for (index, cue) in track.studio.tuning().cue.iter().enumerate() {
        let at = cue.at.flicks();
        let Some(after) = &cue.after else {
            flags.extend((first..=last).contains(&at).then_some(Flag {
                index,
                running: 0,
                from: Flicks::ZERO,
            }));
            continue;
        };
        let [start, end] = [first, last].map(|time| events.partition_point(|event| event.real + at < time));
        if end - start <= MOST_EVENTS {
            let followed = events[start..end].iter().filter(|event| after.matches(event));
            flags.extend(followed.enumerate().map(|(running, event)| Flag {
                index,
                running,
                from: event.real,
            }));
        }
        if flags.len() > MOST_FLAGS {
            break;
        }
    }
    flags.truncate(MOST_FLAGS);
    flags
}

pub fn show(ui: &Ui, track: &Track<'_>, cx: &mut PanelContext<'_>) {
    let tuning = track.studio.tuning();
    let rect = track.rect;
    let lane = named(ui.interact(rect, ui.scope_id().with("cues"), Sense::CLICK), "Cue lane");
    if let Some(pointer) = lane.interact_pointer_pos() {
        ui.data_mut(|data| data.insert_temp(lane.id, track.axis.time(pointer.x)));
    }
    let opens = (lane.clicked() || lane.secondary_clicked()).then_some(SetOpenCommand::Bool(true));
    Popup::context_menu(&lane).open_memory(opens).show(|ui| {
        let clicked: Flicks = ui.data(|data| data.get_temp(lane.id)).unwrap_or_default();
        ui.colored_label(theme::FAINT, format!("A cue at {:.2} s", clicked.seconds().max(0.0)));
        if let Some((deed, value)) = new_cue_menu(ui, tuning) {
            let at = words::snapped(clicked, None);
            let key = Key::of(&["cue"]).join(tuning.cue.len());
            cx.send(Edit { key, value: json!({ "at": at, deed: value }) });
        }
    });
    if tuning.cue.is_empty() {
        caption(
            track.painter,
            rect.left_center() + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            "click here to add a cue",
            10.0,
        );
    }
    let mut flags = flags(track);
    let x_of = |flag: &Flag| track.axis.x(flag.from + tuning.cue[flag.index].at.flicks());
    flags.sort_by(|a, b| x_of(a).total_cmp(&x_of(b)));
    // Cues at the same time stand side by side, so that each can be picked up.
    let mut free_from = f32::MIN;
    for (place, flag) in flags.iter().enumerate() {
        let left = x_of(flag).max(free_from).min(x_of(flag) + 45.0);
        let room = flags.get(place + 1).map_or(f32::MAX, |next| x_of(next) - left - 1.0).max(14.0);
        free_from = self::flag(ui, track, cx, flag, left, room) + 1.0;
    }
}

fn new_cue_menu(ui: &mut Ui, tuning: &Tuning) -> Option<(&'static str, Value)> {
    let effects: Vec<_> = tuning.effects.keys().map(Name::as_str).collect();
    let qtes: Vec<_> = tuning.qte.keys().map(Name::as_str).collect();
    let menus = [
        ("Fire an effect", "effect", &effects[..]),
        ("Release an effect", "release", &effects),
        ("Start a QTE", "qte", &qtes),
        ("Tap a button", "tap", Button::WORDS),
        ("Give a command", "command", GameCommand::WORDS),
    ];
    let mut chosen = None;
    for (title, deed, choices) in menus {
        named(
            ui.menu_button(title, |ui| {
                ScrollArea::vertical().show(ui, |ui| {
                    chosen = choices
                        .iter()
                        .filter(|choice| ui.button(**choice).clicked())
                        .last()
                        .map(|&choice| (deed, choice.into()))
                        .or(chosen.take());
                })
            })
            .response,
            title,
        );
    }
    let under_player = || json!([tuning.arena.width / 2, tuning.arena.height / 2]);
    chosen.or(ui.button("Call lightning").clicked().then(|| ("strike", under_player())))
}

/// Gives its right edge.
fn flag(ui: &Ui, track: &Track<'_>, cx: &mut PanelContext<'_>, flag: &Flag, left: f32, room: f32) -> f32 {
    let tuning = track.studio.tuning();
    let painter = track.painter;
    let font = theme::bold(10.0);
    let (cue, key) = (&tuning.cue[flag.index], Key::of(&["cue"]).join(flag.index));
    let effect = cue.effect.as_ref().and_then(|name| tuning.effects.get(name)).map(|effect| &effect.layer);
    let layer = effect.or(cue.qte.as_ref().and_then(|name| tuning.qte.get(name)).map(|qte| &qte.layer));
    let color = layer.map_or(theme::SOFT, |layer| palette::layer_named(tuning, layer));
    let obstacle = obstacle(track, cue, flag.from + cue.at.flicks());
    let color = if obstacle.is_some() { palette::BAD } else { color };
    let text = obstacle.map_or(gist(cue), |obstacle| format!("{} ignored: {}", gist(cue), obstacle.word()));
    let rect = Rect::from_x_y_ranges(
        left..=left + room.min(text_width(painter, &text, &font) + 10.0),
        track.rect.y_range().shrink(2.0),
    );
    let id = ui.scope_id().with(("cue", flag.index, flag.running));
    let name =
        if flag.running == 0 { format!("Cue {}", flag.index) } else { format!("Cue {}, again", flag.index) };
    let response = named(ui.interact(rect.intersect(track.rect), id, Sense::CLICK | Sense::DRAG), name);
    if cue.after.is_some() {
        let anchor = pos2(track.axis.x(flag.from), rect.center().y);
        painter.extend(Shape::dashed_line(&[anchor, rect.left_center()], Stroke::new(1.0, color), 3.0, 2.0));
        painter.circle_filled(anchor, 2.5, color);
    }
    let fill =
        theme::PANEL.lerp_to_gamma(color, if response.hovered() || response.dragged() { 0.45 } else { 0.25 });
    painter.rect_filled(rect, CornerRadius { nw: 0, sw: 0, ne: 5, se: 5 }, fill);
    painter.vline(left, track.rect.y_range(), Stroke::new(2.0, color));
    if rect.width() > 24.0 {
        fitted_text(
            painter,
            rect.left_center() + vec2(5.0, 0.0),
            rect.width() - 5.0,
            &text,
            font,
            theme::TEXT,
        );
    }
    if let Some((at, moved)) = track.drag(&response, cx, cue.at.flicks()) {
        cx.send(Edit { key: key.join("at"), value: words::snapped(at + moved, Some(cue.at)).into() });
    }
    if response.clicked() {
        cx.reveal(key.join("at"));
    }
    response.context_menu(|ui| menu(ui, track, cx, flag));
    let after = cue.after.as_ref().map(|after| {
        format!(" after {} {}", after.kind.word(), after.name.as_ref().map_or("", Name::as_str))
    });
    let help = format!(
        "{text}, at {}{}\nDrag to move it. Right-click to tie it to an event, or to remove it.",
        words::duration(cue.at),
        after.unwrap_or_default()
    );
    response.on_hover_cursor(CursorIcon::Grab).on_hover_text(help);
    rect.right()
}

fn menu(ui: &mut Ui, track: &Track<'_>, cx: &mut PanelContext<'_>, flag: &Flag) {
    let cues = &track.studio.tuning().cue;
    let events = track.history.events();
    let (cue, list) = (&cues[flag.index], Key::of(&["cue"]));
    let time = flag.from + cue.at.flicks();
    let mut retime = |to: Option<&Event>| {
        cx.send(Edit { key: list.join(flag.index), value: cue_ties::tied(cue, time, to) });
    };
    for event in cue_ties::offers(cue, time, events) {
        let name = event.name.as_ref().map_or("", Name::as_str);
        if ui.button(format!("Tie to {} {name}", event.kind.word()).trim_end()).clicked() {
            retime(Some(event));
        }
    }
    if cue.after.is_some() && ui.button("Untie").clicked() {
        retime(None);
    }
    if ui.button("Remove the cue").clicked() {
        cx.send(Edit { key: list, value: json!([&cues[..flag.index], &cues[flag.index + 1..]].concat()) });
    }
}
