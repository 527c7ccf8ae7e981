//! How many players would pass a QTE, and what it takes for more of them to.

use egui::{DragValue, Grid, RichText, Ui};
use serde_json::Value;
use timewright_analysis::{Knob, Players, Trial};
use timewright_base::palette::{ACCENT, BAD, GOOD};
use timewright_base::words;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::take::PlayersAttempt;
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Edit, Family, Name, Qte};
use timewright_studio::{DocumentCommand, Mode, OddsQuery, OddsSettings};

use super::{heat_map, look_again_unless};
use crate::PanelContext;
use crate::inspector::{card, choose};
use crate::widgets::{chip, labelled_button, named, pick, plain_button, switch};

pub struct OddsPage {
    name: Option<Name>,
    asked: OddsSettings,
    observed: f64,
    moment: Tick,
    query: OddsQuery,
}

impl Default for OddsPage {
    fn default() -> Self {
        let asked = OddsSettings { players: Players::TYPICAL, group: 1, target: None, locked: Vec::new() };
        Self { name: None, asked, observed: 60.0, moment: Tick(0), query: OddsQuery::default() }
    }
}

impl OddsPage {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let studio = cx.studio;
        let tuning = cx.studio.tuning();
        let chosen = self.name.as_ref().and_then(|name| tuning.qte.get_key_value(name));
        let Some((name, qte)) = chosen
            .or(tuning.qte.iter().find(|(name, _)| !Family::Qte.is_built_in(name)))
            .or(tuning.qte.first())
        else {
            return;
        };
        // While the playhead runs, the odds stay with the moment at which it last rested.
        if studio.mode() == Mode::Stopped {
            self.moment = studio.world().tick();
        }
        let moment = self.moment;
        let trial = || Trial::new(&studio.history().world_at(moment), name.clone(), qte.clone());
        self.asked.players = self.query.fitted().unwrap_or(self.asked.players);
        let Self { asked, query, .. } = self;
        let answer = query.ask(studio, (name, qte), moment, asked);
        look_again_unless(matches!(answer, Some((_, true))), ui);
        let mut take = |from: &Qte| {
            let values: Value =
                Knob::of(qte.kind).iter().map(|knob| (knob.word(), knob.value(from))).collect();
            let edit = |(key, value): (&String, &Value)| Edit {
                key: Family::Qte.key().join(name).join(key),
                value: value.clone(),
            };
            cx.send(DocumentCommand::Edits(values.as_object().into_iter().flatten().map(edit).collect()));
        };
        let at = studio.tick_rate().time_of(moment).seconds();
        card(
            ui,
            "Who would pass",
            &format!("The real QTE code, run under modelled players among the requests at {at:.2} s."),
            |ui| {
                let names = tuning.qte.keys().map(ToString::to_string);
                self.name = choose(ui, "QTE for the odds", name.as_str(), ui.available_width() - 4.0, names)
                    .map(|name| name.as_str().into())
                    .or(self.name.take());
                let Some((answer, is_fresh)) = answer else {
                    ui.label("Running the trials…");
                    return;
                };
                ui.multiply_opacity(if is_fresh { 1.0 } else { 0.7 });
                ui.horizontal(|ui| {
                    for (index, (group, _)) in Players::GROUPS.iter().enumerate() {
                        let text = format!(
                            "{} {}",
                            words::label(group),
                            words::percent(answer.groups[index].pass_rate)
                        );
                        pick(ui, &mut asked.group, index, [&text, &text], ACCENT);
                    }
                });
                ui.label(words::failures(&answer.groups[asked.group]));
                if let Some(cell) = heat_map::show(&answer.map, ui, qte) {
                    take(cell);
                }
            },
        );
        card(
            ui,
            "Reach a target",
            "Finds the hardest values that enough of the chosen players pass.",
            |ui| {
                if let Some(solved) = target(
                    ui,
                    asked,
                    qte,
                    answer.filter(|answer| answer.1).map(|answer| answer.0.solution.as_ref()),
                ) {
                    take(solved);
                }
            },
        );
        card(
            ui,
            "The typical player",
            "Slow players are assumed to be 0.7 times as quick, and experts 1.35 times.",
            |ui| self.players(ui, trial),
        );
        card(
            ui,
            "Real attempts",
            "Those of everyone who has played this QTE in the take, in a review or in a blind test.",
            |ui| {
                let own: Vec<_> = studio
                    .document
                    .evidence()
                    .attempts
                    .iter()
                    .filter(|own| own.attempt.name == *name)
                    .collect();
                if attempts(ui, &own) {
                    self.query.start_fit(
                        trial(),
                        self.asked.players,
                        own.into_iter().cloned().collect(),
                        self.observed / 100.0,
                    );
                }
            },
        );
        look_again_unless(!self.query.is_fitting(), ui);
    }

    fn players(&mut self, ui: &mut Ui, trial: impl Fn() -> Trial) {
        ui.horizontal(|ui| {
            ui.label("In a playtest,");
            named(
                ui.add(DragValue::new(&mut self.observed).range(0.0..=100.0).suffix("%").max_decimals(0)),
                "Observed",
            );
            ui.label("passed.");
            if labelled_button(
                ui,
                Icon::Tick,
                ACCENT,
                if self.query.is_fitting() { "Fitting…" } else { "Fit to it" },
                "Fit to it",
            )
            .clicked()
            {
                self.query.start_fit(trial(), self.asked.players, Vec::new(), self.observed / 100.0);
            }
        });
        let players = &mut self.asked.players;
        Grid::new("players").show(ui, |ui| {
            let typical = Players::TYPICAL;
            for (label, value, start, range, unit, source) in [
                (
                    "Reaction",
                    &mut players.reaction,
                    typical.reaction,
                    0.0..=3.0,
                    " s",
                    "from Woods et al. 2015",
                ),
                ("Tapping", &mut players.rate, typical.rate, 0.1..=30.0, " /s", "published: 5 to 6"),
                ("Spread", &mut players.spread, typical.spread, 0.0..=1.0, "", "assumed"),
                ("Timing error", &mut players.timing_error, typical.timing_error, 0.0..=1.0, " s", "assumed"),
                ("Wrong buttons", &mut players.slips, typical.slips, 0.0..=1.0, "", "assumed"),
                ("Choosing", &mut players.choosing, typical.choosing, 1.0..=6.0, "×", "assumed"),
            ] {
                let source = if *value == start { source } else { "fitted or typed" };
                ui.label(label);
                named(
                    ui.add_sized(
                        [70.0, 22.0],
                        DragValue::new(value)
                            .speed(range.end() / 600.0)
                            .range(range)
                            .suffix(unit)
                            .max_decimals(3),
                    ),
                    label,
                );
                ui.label(RichText::new(source).small().color(theme::FAINT));
                ui.end_row();
            }
        });
        if *players != Players::TYPICAL
            && plain_button(ui, Icon::Reset, "Back to the starting values", "Reset the players").clicked()
        {
            *players = Players::TYPICAL;
        }
    }
}

/// Gives the solution when it is applied. `solution` is `None` while it is being sought.
fn target<'a>(
    ui: &mut Ui,
    asked: &mut OddsSettings,
    qte: &Qte,
    solution: Option<Option<&'a (Qte, f64)>>,
) -> Option<&'a Qte> {
    ui.horizontal(|ui| {
        if switch(ui, asked.target.is_some(), "Seek a target", ACCENT).clicked() {
            asked.target = asked.target.xor(Some(90.0));
        }
        let Some(target) = &mut asked.target else {
            ui.label("Find values for a pass rate");
            return;
        };
        named(ui.add(DragValue::new(target).range(1.0..=100.0).suffix("%").max_decimals(0)), "Target");
        ui.label("Lock");
        for &knob in Knob::of(qte.kind) {
            let is_locked = asked.locked.contains(&knob);
            if chip(ui, knob.word(), &format!("Lock {}", knob.word()), is_locked.then_some(ACCENT)).clicked()
            {
                asked.locked.retain(|&locked| locked != knob);
                asked.locked.extend((!is_locked).then_some(knob));
            }
        }
    });
    asked.target?;
    let Some(Some((solved, rate))) = solution else {
        ui.label(if solution.is_some() { "The unlocked values cannot reach that." } else { "Searching…" });
        return None;
    };
    let values: Vec<_> = Knob::of(qte.kind)
        .iter()
        .map(|knob| format!("{} {}", knob.word(), knob.value(solved).to_string().replace('"', "")))
        .collect();
    let row = ui.horizontal_wrapped(|ui| {
        ui.colored_label(theme::TEXT, format!("{} with {}", words::percent(*rate), values.join(", ")));
        labelled_button(ui, Icon::Tick, GOOD, "Apply", "Apply the solution").clicked()
    });
    row.inner.then_some(solved)
}

/// True if the players are to be fitted to them.
fn attempts(ui: &mut Ui, own: &[&PlayersAttempt]) -> bool {
    if own.is_empty() {
        ui.label("None yet. Play this QTE, or pass the controller, and they show here.");
        return false;
    }
    let fits = ui.horizontal(|ui| {
        ui.label(format!("{} of {} passed.", own.iter().filter(|own| own.attempt.passed).count(), own.len()));
        labelled_button(ui, Icon::Tick, ACCENT, "Fit the players to these", "Fit to the attempts").clicked()
    });
    for PlayersAttempt { who, attempt, .. } in own.iter().rev().take(6) {
        let reaction = attempt
            .reaction
            .map_or("no press".into(), |reaction| format!("first press after {:.0} ms", 1e3 * reaction));
        let rate = attempt.rate.map(|rate| format!(", then {rate:.1} a second")).unwrap_or_default();
        let (word, color) = if attempt.passed { ("passed", GOOD) } else { ("failed", BAD) };
        ui.colored_label(color, format!("{who} {word}: {reaction}{rate}"));
    }
    fits.inner
}
