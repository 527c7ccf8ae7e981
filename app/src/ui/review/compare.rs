//! A against B: the values that differ, and what each comes to.

use egui::{Color32, Sense, Ui, vec2};
use timewright_sim::analysis::{Outcomes, first_differing_event};
use timewright_sim::take::History;
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Clock, Edit};

use crate::base::palette::ACCENT;
use crate::base::words;
use crate::present::icons::Icon;
use crate::present::text::{fitted_text, text_width};
use crate::present::theme;
use crate::studio::actions::Action;
use crate::studio::{Cached, Command, Comparing, Mode, Revision, Studio};
use crate::ui::PanelContext;
use crate::ui::inspector::card;
use crate::ui::widgets::{chip, icon_button, labelled_button, named};

const COLUMN: f32 = 66.0;
const BUTTON: f32 = 22.0;
const MOST_LIST_CHANGES: usize = 8;

/// The table's rows, and the first event that differs.
type Results = (Vec<(String, [String; 2])>, Option<[String; 2]>);

#[derive(Default)]
pub struct Compare(Cached<(Revision, Tick), Results>);

impl Compare {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let studio = cx.studio;
        let Some(side) = studio.document().side() else {
            return card(ui, "Compare two tunings", "", |ui| {
                ui.label(
                    "Pin the tuning as A, and go on editing B. Then swap them with one key, or watch both \
                     side by side.",
                );
                button(ui, cx, Icon::Plus, Action::Pin);
            });
        };
        card(ui, &format!("Playing and editing {side}"), "", |ui| controls(ui, cx));
        card(ui, "Values that differ", "", |ui| values(ui, cx));
        let over = if studio.marked_loop().is_some_and(|marks| marks.1) { "loop" } else { "take" };
        card(
            ui,
            &format!("Outcomes over the {over}"),
            "Frozen is a scale of 0.1 or less. Frames are of real time.",
            |ui| self.outcomes(ui, studio),
        );
    }

    fn outcomes(&mut self, ui: &mut Ui, studio: &Studio) {
        if let Some(fault) = studio.comparison().fault() {
            ui.label(fault);
            return;
        }
        if let Some(other) = studio.comparison().history().filter(|_| studio.catching_up().is_none()) {
            self.0.refresh((studio.document().revision(), studio.history().end()), || results(studio, other));
        }
        let Some((rows, first)) = self.0.latest().filter(|_| studio.mode() != Mode::Live) else {
            ui.label("Stop, or loop, to replay the same inputs under both.");
            return;
        };
        row(ui, "", ["A", "B"], theme::FAINT);
        for (label, [a, b]) in rows {
            row(ui, label, [a, b], if a == b { theme::SOFT } else { ACCENT });
        }
        ui.separator();
        ui.label(first.as_ref().map_or("Every event is the same.".into(), |[a, b]| {
            format!("The first event that differs:\nA: {a}\nB: {b}")
        }));
    }
}

fn results(studio: &Studio, other: &History) -> Results {
    let [a, b] = studio.in_order(studio.history(), other);
    let outcomes = [a, b].map(|side| match studio.loop_moments() {
        Some((start, end)) => Outcomes::over(side, side.tick_of_moment(start)..side.tick_of_moment(end)),
        None => Outcomes::over(side, Tick(0)..side.end()),
    });
    let first = first_differing_event(a, b).map(|events| events.map(words::event_gist));
    (words::outcome_rows(outcomes.each_ref()), first)
}

fn button(ui: &mut Ui, cx: &mut PanelContext<'_>, icon: Icon, action: Action) {
    if labelled_button(ui, icon, ACCENT, action.label(), action.label())
        .on_hover_text(action.hint(ui.ctx()))
        .clicked()
    {
        cx.trigger(action);
    }
}

fn controls(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    ui.horizontal_wrapped(|ui| {
        for (icon, action) in
            [(Icon::Fit, Action::Swap), (Icon::Plus, Action::Pin), (Icon::Cross, Action::Unpin)]
        {
            button(ui, cx, icon, action);
        }
    });
    ui.horizontal(|ui| {
        ui.label("Side by side");
        for (clock, word) in
            [(None, "off"), (Some(Clock::Real), "by real time"), (Some(Clock::World), "by world time")]
        {
            if chip(
                ui,
                word,
                &format!("Side by side {word}"),
                (cx.studio.comparison().beside() == clock).then_some(theme::HOVERED),
            )
            .clicked()
            {
                cx.send(Command::Compare(Comparing::Beside(clock)));
            }
        }
    });
}

fn values(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let studio = cx.studio;
    let differences = cx.studio.comparison().differences();
    if differences.is_empty() {
        ui.label("None yet. Change a value, and it shows here.");
        return;
    }
    row(ui, "", ["A", "B"], theme::FAINT);
    for difference in differences {
        let sides = studio.in_order(&difference.a, &difference.b);
        let [a, b] = sides.map(words::value);
        let line = row(ui, &difference.key.to_string(), [&a, &b], theme::TEXT);
        for change in words::at_most(MOST_LIST_CHANGES, words::list_changes(sides[0], sides[1])) {
            ui.add(egui::Label::new(egui::RichText::new(change).small().color(theme::SOFT)).wrap());
        }
        if !difference.is_one_sided {
            let mut corner =
                ui.new_child(egui::UiBuilder::new().max_rect(line.with_min_x(line.right() - BUTTON + 2.0)));
            let revert = icon_button(
                &mut corner,
                Icon::Reset,
                &format!("Revert {}", difference.key),
                vec2(20.0, 19.0),
                None,
            );
            if revert.on_hover_text("Take the other side's value").clicked() {
                cx.send(Command::Edit(Edit { key: difference.key.clone(), value: difference.b.clone() }));
            }
        }
    }
}

fn row(ui: &mut Ui, label: &str, [a, b]: [&str; 2], color: Color32) -> egui::Rect {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    fitted_text(
        ui.painter(),
        rect.left_center(),
        rect.width() - 2.0 * COLUMN - BUTTON + 20.0,
        label,
        theme::plain(12.0),
        theme::SOFT,
    );
    for (text, right) in [(a, rect.right() - BUTTON - COLUMN), (b, rect.right() - BUTTON)] {
        let font = theme::figures(11.0);
        let width = text_width(ui.painter(), text, &font).min(COLUMN - 4.0);
        fitted_text(
            ui.painter(),
            egui::pos2(right - width, rect.center().y),
            COLUMN - 3.0,
            text,
            font,
            color,
        );
    }
    let whole = format!("{label}: {a} → {b}");
    named(response, &whole).on_hover_text(whole);
    rect
}
