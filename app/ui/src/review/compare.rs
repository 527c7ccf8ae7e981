//! The variants: the values that differ, and what each comes to.

use egui::{CursorIcon, Sense, Ui};
use timewright_analysis::{Outcomes, first_differing_event};
use timewright_base::distinctions::{Side, Title};
use timewright_base::palette::ACCENT;
use timewright_base::words;
use timewright_playback::Room;
use timewright_present::theme;
use timewright_sim::take::History;
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Edit, Key, Value};
use timewright_studio::{Cached, Command, Mode, Revision, Studio, VariantCommand};

use super::{table, variant_list};
use crate::PanelContext;
use crate::inspector::card;
use crate::widgets::named;

struct Results {
    rows: Vec<(String, Vec<String>)>,
    caveat: Option<&'static str>,
    /// Where there are two variants.
    first_difference: Option<String>,
}

#[derive(Default)]
pub struct Compare {
    results: Cached<(Revision, Tick, usize), Results>,
    evidence: super::evidence::EvidenceCards,
}

impl Compare {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let studio = cx.studio;
        match studio.document.variants().played() {
            Some(played) => {
                card(ui, &format!("Playing and editing {played}"), "", |ui| variant_list::show(ui, cx))
            }
            None => card(ui, "Compare tunings", "", |ui| variant_list::offer(ui, cx)),
        }
        if !studio.is_comparing() {
            return self.evidence.show(ui, cx);
        }
        card(ui, "Values that differ", "Click another variant's value to take it.", |ui| values(ui, cx));
        self.evidence.show(ui, cx);
        if let Some(open) = studio.move_room() {
            let rows = Room::outcome_rows(&open.room.practices.iter().collect::<Vec<_>>());
            let help = "Frames are of real time, from the first move's first.";
            return card(ui, "Outcomes in the room", help, |ui| {
                outcome_table(ui, studio.comparison.titles(), &rows)
            });
        }
        let over = if studio.marked_loop().is_some_and(|marks| marks.1) { "loop" } else { "take" };
        card(
            ui,
            &format!("Outcomes over the {over}"),
            "Frozen is a scale of 0.1 or less. Frames are of real time.",
            |ui| self.outcomes(ui, studio),
        );
    }

    fn outcomes(&mut self, ui: &mut Ui, studio: &Studio) {
        if let Some(fault) = studio.comparison.fault() {
            ui.label(fault);
            return;
        }
        let titles = studio.comparison.titles();
        let history = |title: &Title| studio.comparison.history(title.side, &studio.document);
        if let Some(all) = titles.iter().map(history).collect::<Option<Vec<_>>>() {
            self.results.refresh((studio.document.revision(), studio.history().end(), all.len()), || {
                results(studio, &all)
            });
        }
        let fits =
            |results: &&Results| studio.mode() != Mode::Live && results.rows[0].1.len() == titles.len();
        let Some(results) = self.results.latest().filter(fits) else {
            ui.label("Stop, or loop, to replay the same inputs under each.");
            return;
        };
        if let Some(caveat) = results.caveat {
            ui.colored_label(theme::FAINT, caveat);
        }
        outcome_table(ui, titles, &results.rows);
        if let Some(text) = &results.first_difference {
            ui.separator();
            ui.label(text);
        }
    }
}

fn outcome_table(ui: &mut Ui, titles: &[Title], rows: &[(String, Vec<String>)]) {
    table::heads(ui, titles);
    for (label, cells) in rows {
        let color = if cells.iter().all(|cell| *cell == cells[0]) { theme::SOFT } else { ACCENT };
        table::row(ui, label, titles, cells, color);
    }
}

fn results(studio: &Studio, all: &[&History]) -> Results {
    let outcomes = |&side: &&History| match studio.loop_moments() {
        Some((start, end)) => Outcomes::of(side, side.tick_of_moment(start)..side.tick_of_moment(end)),
        None => Outcomes::of(side, Tick(0)..side.end()),
    };
    let first_difference = match (all, studio.comparison.titles()) {
        (&[a, b], [first, second]) => {
            match first_differing_event(a, b).map(|events| events.map(words::event_gist)) {
                Some([a, b]) => {
                    Some(format!("The first event that differs:\n{}: {a}\n{}: {b}", first.side, second.side))
                }
                None => [a, b]
                    .iter()
                    .all(|side| side.capture().is_none_or(|own| own.is_own_pass() == Some(true)))
                    .then(|| "Every event is the same.".into()),
            }
        }
        _ => None,
    };
    let all: Vec<_> = all.iter().map(outcomes).collect();
    Results { rows: words::outcome_rows(&all), caveat: words::outcome_caveat(&all), first_difference }
}

fn values(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let comparison = &cx.studio.comparison;
    if comparison.differences().is_empty() {
        ui.label("None yet. Change a value, and it shows here.");
        return;
    }
    table::heads(ui, comparison.titles());
    for distinction in comparison.differences() {
        let row = table::row(ui, &distinction.label, comparison.titles(), &distinction.texts, theme::TEXT);
        if let Some((key, values)) = &distinction.values {
            offer_values(ui, cx, key, values, &row);
        }
    }
}

/// A click on another's value takes it. One on the played variant's gives it to all.
fn offer_values(ui: &Ui, cx: &mut PanelContext<'_>, key: &Key, values: &[Value], row: &table::Row) {
    let studio = cx.studio;
    let played = Side::played(studio.document.variants());
    let mut sides: Vec<_> = studio.comparison.titles().iter().zip(values).zip(&row.cells).collect();
    // Sides with one value may share a cell, which is then the played one's.
    sides.sort_by_key(|((title, _), _)| title.side != played);
    for (place, &((title, value), &cell)) in sides.iter().enumerate() {
        let is_played = title.side == played;
        if title.side == Side::Only || sides[..place].iter().any(|(_, other)| **other == cell) {
            continue;
        }
        let (help, command): (_, Command) = if is_played {
            (format!("Give every variant this {key}"), VariantCommand::Share(key.clone()).into())
        } else {
            (
                format!("Take {key} from {}", title.side),
                Edit { key: key.clone(), value: value.clone() }.into(),
            )
        };
        let response = named(ui.interact(cell, row.response.id.with(title.side), Sense::CLICK), &help);
        let strength = if response.hovered() { 0.3 } else { 0.12 * f32::from(is_played) };
        ui.painter().rect_filled(cell.expand2(egui::vec2(1.0, 0.0)), 4, ACCENT.gamma_multiply(strength));
        if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(help).clicked() {
            cx.send(command);
        }
    }
}
