//! Finds any value, entry or command by its name or its help.

use egui::{Align2, Context, Frame, Id, Key as KeyCode, Modal, Modifiers, Sense, TextEdit, Ui, vec2};
use timewright_assets::{PRESETS, Preset};
use timewright_base::{palette, words};
use timewright_present::text::fitted_text;
use timewright_present::theme;
use timewright_sim::tuning::{Family, Field, Key, Name, Shape, Tuning, Value};
use timewright_studio::{Destination, FileCommand, Studio};

use super::PanelContext;
use super::widgets::named;
use crate::actions::{Action, MENUS};

const MOST_RESULTS: usize = 10;
/// Of a table with more entries, the later ones are found by name only.
const MOST_OPENED: usize = 300;
const WIDTH: f32 = 560.0;

#[derive(Clone)]
enum Target {
    Value(Key),
    Move(Name),
    Action(Action),
    Preset(&'static Preset),
}

struct Item {
    title: String,
    /// Where it is, or its keys.
    place: String,
    help: &'static str,
    /// Its names, and its help, as they are matched.
    names: String,
    about: String,
    target: Target,
}

pub struct Finder {
    items: Vec<Item>,
    query: String,
    chosen: usize,
}

/// So that "hit-stop", "hit_stop" and "Hitstop" are one word.
fn folded(text: &str) -> String {
    text.to_lowercase().replace(['-', '_', '`'], "").replace('.', " ")
}

impl Item {
    fn new(title: String, place: String, help: &'static str, target: Target) -> Self {
        let key =
            if let Target::Value(key) = &target { key.parts().last().map_or("", String::as_str) } else { "" };
        Self {
            names: folded(&format!("{title} {key} {place}")),
            about: folded(help),
            title,
            place,
            help,
            target,
        }
    }

    /// Lower is better. `None` unless it has every word.
    fn rank(&self, words: &[&str]) -> Option<usize> {
        let rank = |word: &&str| match word {
            _ if self.names.split(' ').any(|own| own == *word) => Some(0),
            _ if self.names.contains(word) => Some(1),
            _ => self.about.contains(word).then_some(3),
        };
        words.iter().map(rank).sum()
    }
}

fn collect(fields: &'static [Field], table: &Value, key: &Key, items: &mut Vec<Item>) {
    for field in fields.iter().filter(|field| field.key != "format") {
        let (own, value) = (key.join(field.key), &table[field.key]);
        match field.shape.required() {
            Shape::Table(inner) if !value.is_null() => collect(inner, value, &own, items),
            Shape::Named(family, inner) => {
                for (index, (name, entry)) in value.as_object().into_iter().flatten().enumerate() {
                    let target = if *family == Family::Attack {
                        Target::Move(name.as_str().into())
                    } else {
                        Target::Value(own.join(name).join(inner[0].key))
                    };
                    items.push(Item::new(name.clone(), family.noun().into(), "", target));
                    if index < MOST_OPENED {
                        collect(inner, entry, &own.join(name), items);
                    }
                }
            }
            Shape::Numbers => {
                for name in value.as_object().into_iter().flat_map(|numbers| numbers.keys()) {
                    let (place, variable) = words::game_value(name);
                    items.push(Item::new(
                        words::label(variable),
                        format!("{} {place}", field.key).trim().into(),
                        field.help,
                        Target::Value(own.join(name)),
                    ));
                }
            }
            Shape::List(inner) => {
                for (index, item) in value.as_array().into_iter().flatten().enumerate().take(MOST_OPENED) {
                    let kind =
                        serde_json::from_value::<timewright_sim::feedback::TrackKind>(item["kind"].clone())
                            .ok();
                    let first = items.len();
                    for field in inner()
                        .iter()
                        .filter(|field| kind.map_or(!item[field.key].is_null(), |kind| kind.uses(field)))
                    {
                        collect(std::slice::from_ref(field), item, &own.join(index), items);
                    }
                    // A track goes by its kind, not by its number.
                    for (item, kind) in items[first..].iter_mut().zip(kind.into_iter().cycle()) {
                        let place = format!("{} {}", key.parts().join(" "), kind.word());
                        *item = Item::new(item.title.clone(), place, item.help, item.target.clone());
                    }
                }
            }
            _ => items.push(Item::new(
                words::title(field),
                key.parts().join(" "),
                field.help,
                Target::Value(own),
            )),
        }
    }
}

impl Finder {
    pub fn new(studio: &Studio, context: &Context) -> Self {
        let commands = MENUS.iter().flat_map(|menu| menu.entries().map(move |entry| (menu.0, entry)));
        let commands = commands.filter(|(_, entry)| entry.action != Action::Find).map(|(menu, entry)| {
            let keys = entry.action.keys(context).map(|keys| format!("  {keys}")).unwrap_or_default();
            Item::new(entry.label.into(), format!("{menu} menu{keys}"), "", Target::Action(entry.action))
        });
        let mut items: Vec<_> = commands.collect();
        let tree = studio.document.timeline().as_played(studio.tuning()).tree();
        for field in Tuning::fields().iter().filter(|field| crate::inspector::is_shown(field, studio)) {
            collect(std::slice::from_ref(field), &tree, &Key::default(), &mut items);
        }
        items.extend(PRESETS.iter().map(|preset| {
            Item::new(preset.title.into(), "preset".into(), preset.about, Target::Preset(preset))
        }));
        Self { items, query: String::new(), chosen: 0 }
    }

    /// False once it has closed.
    pub fn show(&mut self, context: &Context, cx: &mut PanelContext<'_>) -> bool {
        let id = Id::unique("finder");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 70.0));
        let modal = Modal::new(id).area(area).frame(Frame::window(&context.global_style()));
        let shown = modal.show(context, |ui| self.contents(ui));
        let is_open = !shown.should_close() && shown.inner.is_none();
        match shown.inner {
            Some(Target::Value(key)) => cx.reveal(key),
            Some(Target::Move(name)) => cx.send(cx.studio.edit_move(name)),
            Some(Target::Action(action)) => cx.trigger(action),
            Some(Target::Preset(preset)) => cx.send(FileCommand::Leave(Destination::Preset(preset))),
            None => {}
        }
        is_open
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<Target> {
        ui.set_width(WIDTH);
        let [down, up, enter] = [KeyCode::ArrowDown, KeyCode::ArrowUp, KeyCode::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = TextEdit::singleline(&mut self.query)
            .hint_text("Find a value, an entry or a command")
            .desired_width(WIDTH)
            .margin(vec2(8.0, 6.0));
        let field = named(ui.add(field), "Find");
        field.request_focus();
        let query = folded(&self.query);
        let words: Vec<_> = query.split_whitespace().collect();
        let mut found: Vec<_> = self
            .items
            .iter()
            .filter(|_| !words.is_empty())
            .filter_map(|item| Some((item.rank(&words)?, item)))
            .collect();
        found.sort_by_key(|(rank, item)| (*rank, item.names.split_whitespace().count()));
        let count = found.len();
        found.truncate(MOST_RESULTS);
        let moved = (self.chosen + usize::from(down)).saturating_sub(up.into());
        self.chosen = if field.changed() { 0 } else { moved.min(found.len().saturating_sub(1)) };
        let mut picked = found.get(self.chosen).filter(|_| enter).map(|(_, item)| item.target.clone());
        for (index, (_, item)) in found.iter().enumerate() {
            if row(ui, item, index == self.chosen) {
                picked = Some(item.target.clone());
            }
        }
        let foot = match count {
            _ if words.is_empty() => "Try hitstun, wind-up, i-frames, cancel or export.".to_owned(),
            0 => "Nothing has all of those words.".to_owned(),
            _ if count > MOST_RESULTS => {
                format!("And {} more. Add a word, such as a move's name.", count - MOST_RESULTS)
            }
            _ => return picked,
        };
        ui.colored_label(theme::FAINT, foot);
        picked
    }
}

/// True if it was clicked.
fn row(ui: &mut Ui, item: &Item, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, 24.0), Sense::click());
    let response = named(response, format!("Found {} in {}", item.title, item.place));
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(rect, 5, if is_chosen { theme::HOVERED } else { theme::CONTROL });
    }
    let mut left = rect.left_center() + vec2(8.0, 0.0);
    for (text, font, color) in [
        (item.title.as_str(), theme::bold(12.5), theme::TEXT),
        (&item.place, theme::plain(11.5), palette::ACCENT),
        (&item.help.replace('`', ""), theme::plain(11.5), theme::FAINT),
    ] {
        if rect.right() - left.x > 40.0 {
            left.x = fitted_text(ui.painter(), left, rect.right() - left.x - 8.0, text, font, color).right()
                + 10.0;
        }
    }
    response.clicked()
}
