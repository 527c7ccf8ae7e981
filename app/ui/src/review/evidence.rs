//! On the Variants page: setting a blind test up, the results, and the decision.

use egui::{Align2, DragValue, Grid, RichText, Sense, TextEdit, Ui, vec2};
use timewright_analysis::Tally;
use timewright_base::decision::{caveat, chosen_tuning};
use timewright_base::palette::{ACCENT, GOOD};
use timewright_base::verdict;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::take::{Asking, Letter, Note, Plan, Playtest};
use timewright_studio::{
    BlindTestCommand, Cached, EvidenceCommand, FileCommand, FilePurpose, MoveRoom, Revision,
};

use crate::PanelContext;
use crate::inspector::card;
use crate::widgets::{chip, labelled_button, named, pick, plain_button};

pub struct EvidenceCards {
    is_planning: bool,
    asking: Asking,
    is_played: bool,
    rounds: u32,
    left_out: Vec<Letter>,
    /// For each test, with whether it can still be taken.
    tallies: Cached<Revision, Vec<(Tally, bool)>>,
}

impl Default for EvidenceCards {
    fn default() -> Self {
        Self {
            is_planning: false,
            asking: Asking::default(),
            is_played: false,
            rounds: 10,
            left_out: Vec::new(),
            tallies: Cached::default(),
        }
    }
}

fn either<T: PartialEq + Copy>(ui: &mut Ui, label: &str, chosen: &mut T, options: [(&str, T); 2]) {
    ui.label(label);
    ui.horizontal(|ui| {
        for (word, option) in options {
            pick(ui, chosen, option, [word, word], theme::HOVERED);
        }
    });
    ui.end_row();
}

impl EvidenceCards {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let document = &cx.studio.document;
        let has_variants = document.variants().played().is_some();
        if has_variants || document.evidence().decision.is_some() {
            card(
                ui,
                "The decision",
                "An export writes the chosen variant, and the review page leads with it.",
                |ui| decision(ui, cx),
            );
        }
        let tests = &document.evidence().playtests;
        if !has_variants && tests.is_empty() {
            return;
        }
        card(ui, "Blind tests", "Names, values and overlays are hidden, and the order is shuffled.", |ui| {
            if has_variants {
                self.plan(ui, cx);
            }
            let tally = |test| (Tally::of(test), document.can_take(test));
            let tallies = self.tallies.refresh(document.revision(), || tests.iter().map(tally).collect());
            for (test, (tally, can_take)) in tests.iter().zip(tallies).rev() {
                ui.separator();
                ui.push_id(test.id.0, |ui| result(ui, cx, test, tally, *can_take));
            }
            let has_answers = tests.iter().any(|test| !test.answers.is_empty());
            if has_answers
                && plain_button(ui, Icon::Opened, "Save the answers as CSV…", "Save the answers").clicked()
            {
                cx.send(FileCommand::AskForPath(FilePurpose::Answers));
            }
        });
    }

    fn plan(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        if !self.is_planning {
            self.is_planning =
                labelled_button(ui, Icon::Plus, ACCENT, "New blind test", "New blind test").clicked();
            return;
        }
        let (document, drill) = (&cx.studio.document, cx.studio.move_room().map(MoveRoom::drill));
        Grid::new("plan").num_columns(2).show(ui, |ui| {
            either(
                ui,
                "Ask for",
                &mut self.asking,
                [("A preference", Asking::Preference), ("The odd one out", Asking::OddOneOut)],
            );
            // A game is played only in its own window, and a zombie's move by the zombie.
            if drill.map_or(cx.studio.history().capture().is_none(), |drill| !drill.is_by_a_zombie()) {
                either(ui, "People", &mut self.is_played, [("Watch", false), ("Play", true)]);
            } else {
                self.is_played = false;
            }
            ui.label("Variants");
            ui.horizontal(|ui| {
                for letter in document.variants().letters() {
                    let is_in = !self.left_out.contains(&letter);
                    if chip(
                        ui,
                        &letter.to_string(),
                        &format!("Test {letter}"),
                        is_in.then_some(theme::HOVERED),
                    )
                    .clicked()
                    {
                        self.left_out.retain(|&other| other != letter);
                        self.left_out.extend(is_in.then_some(letter));
                    }
                }
            });
            ui.end_row();
            ui.label("Rounds");
            named(
                ui.add(DragValue::new(&mut self.rounds).range(1..=Plan::MOST_ROUNDS).suffix(" each")),
                "Rounds",
            );
        });
        let letters =
            document.variants().letters().filter(|letter| !self.left_out.contains(letter)).collect();
        let plan = match drill {
            Some(drill) => {
                Some(Plan::in_the_room(self.asking, self.is_played, self.rounds, letters, drill.clone()))
            }
            None => document
                .marked_loop()
                .map(|span| Plan::new(self.asking, self.is_played, self.rounds, letters, span)),
        };
        let Some(plan) = plan.clone().filter(Plan::is_sound) else {
            let lack = match self.asking {
                _ if plan.is_none() => "Mark a loop first: each sample is that stretch.",
                Asking::OddOneOut => "Choose just two variants.",
                Asking::Preference => "Choose two or more variants.",
            };
            ui.colored_label(ACCENT, lack);
            return;
        };
        let label = if cx.studio.share().is_some() { "Start it for everyone" } else { "Start it" };
        if labelled_button(ui, Icon::Play, GOOD, label, "Start the test").clicked() {
            self.is_planning = false;
            cx.send(EvidenceCommand::start(plan));
        }
    }
}

fn result(ui: &mut Ui, cx: &mut PanelContext<'_>, test: &Playtest, tally: &Tally, can_take: bool) {
    ui.label(RichText::new(verdict::title(test)).small().color(theme::FAINT));
    ui.label(
        RichText::new(verdict::headline(test, tally))
            .font(theme::bold(12.5))
            .color(if tally.beats_chance() { GOOD } else { theme::TEXT }),
    );
    let whole = if tally.people > 1 { tally.people as f32 } else { tally.total as f32 };
    for (place, (candidate, &score)) in test
        .candidates
        .iter()
        .zip(verdict::scores(tally))
        .enumerate()
        .filter(|_| tally.total > 0 && test.plan.asking == Asking::Preference)
    {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width() - 5.0, 18.0), Sense::hover());
        let painter = ui.painter();
        painter.rect_filled(
            rect.with_max_x(egui::lerp(rect.x_range(), score as f32 / whole)),
            4,
            ACCENT.gamma_multiply(0.22),
        );
        let text = format!("{}   {}", candidate.title, candidate.values.join(", "));
        timewright_present::text::fitted_text(
            painter,
            rect.left_center() + vec2(6.0, 0.0),
            rect.width() - 44.0,
            &text,
            theme::plain(11.5),
            theme::TEXT,
        );
        painter.text(rect.right_center(), Align2::RIGHT_CENTER, score, theme::bold(11.5), theme::TEXT);
        response.on_hover_text(format!(
            "{}\n{}",
            candidate.values.join("\n"),
            verdict::score(test, tally, place)
        ));
    }
    if tally.total > 0 {
        ui.label(RichText::new(verdict::detail(test, tally)).small());
    }
    if can_take && plain_button(ui, Icon::Play, "Take this test", "Take this test").clicked() {
        cx.send(BlindTestCommand::Take(test.id));
    }
}

fn decision(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let document = &cx.studio.document;
    if document.evidence().decision.is_none() {
        crate::signature::ask(ui, cx);
    }
    let made = document.evidence().decision.as_ref();
    let mut choose = |choice| cx.send(EvidenceCommand::Choose(choice));
    ui.horizontal(|ui| {
        ui.label("Choose");
        let offered = document.variants().letters().filter(|_| document.variants().played().is_some());
        for letter in offered.chain(made.map(|made| made.letter)).collect::<std::collections::BTreeSet<_>>() {
            let is_chosen = made.is_some_and(|made| made.letter == letter);
            if chip(
                ui,
                &letter.to_string(),
                &format!("Choose {letter}"),
                Some(if is_chosen { GOOD } else { theme::CONTROL }),
            )
            .clicked()
            {
                choose((!is_chosen).then(|| (letter, String::new())));
            }
        }
    });
    let Some(made) = made else { return };
    let heading = RichText::new(format!("{} chose {}", made.who, made.chosen.title)).color(GOOD);
    ui.label(heading).on_hover_text(made.chosen.values.join("\n"));
    let now = chosen_tuning(made, document.variants(), document.last_tuning());
    let mut is_approved = false;
    if let Some(caveat) = caveat(made, now) {
        ui.colored_label(ACCENT, caveat);
        is_approved = now.is_some() && ui.button("Approve these edits").clicked();
    }
    let mut why = made.why.clone();
    let field = TextEdit::multiline(&mut why)
        .hint_text("Why?")
        .desired_rows(1)
        .desired_width(f32::INFINITY)
        .char_limit(Note::LONGEST)
        .margin(6);
    if named(ui.add(field), "Why it was chosen").changed() {
        choose(Some((made.letter, why)));
    }
    cx.commands.extend(is_approved.then_some(EvidenceCommand::Approve.into()));
}
