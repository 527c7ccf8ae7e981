//! Why the scale is what it is at the playhead. Its height never depends on the requests, so the
//! sliders below it stay put while the game runs.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, Color32, Frame, Layout, Margin, ScrollArea, Sense, Stroke, TextFormat, Ui, vec2};
use timewright_base::{palette, words};
use timewright_present::text::fitted_text;
use timewright_present::theme;
use timewright_sim::time::{Explanation, LayerVerdict, RequestVerdict, Scale, Standing, Subject};
use timewright_sim::tuning::{Combine, Rule, Time};
use timewright_sim::world::TimeCore;

use crate::widgets::{named, pick};

const ROW: f32 = 19.0;
const MOST_ROWS: f32 = 5.5;

pub fn show(ui: &mut Ui, time: &TimeCore, explains_player: &mut bool) {
    let explanation = time.explain(if *explains_player { time.player_subject() } else { Subject::World });
    Frame::new().fill(theme::WELL).corner_radius(8).inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        ui.horizontal(|ui| {
            ui.colored_label(theme::FAINT, "Scale at the playhead");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (player, word) in [(true, "Player"), (false, "World")] {
                    pick(ui, explains_player, player, [word, &format!("{word} clock")], theme::CONTROL)
                        .on_hover_text(
                            "Whose clock to explain. They differ when a request reaches only one.",
                        );
                }
            });
        });
        let mut job = sum(&explanation, time);
        job.wrap = TextWrapping::truncate_at_width(ui.available_width());
        line(ui, job, 28.0);
        ScrollArea::vertical().id_salt("verdicts").max_height(ROW * MOST_ROWS).min_scrolled_height(0.0).show(
            ui,
            |ui| {
                for layer in explanation.layers.iter() {
                    layer_row(ui, layer, &time.tuning().time);
                }
            },
        );
    });
}

fn line(ui: &mut Ui, job: LayoutJob, height: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    named(response, &job.text);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(
        Align2::LEFT_CENTER.anchor_size(rect.left_center(), galley.size()).min,
        galley,
        theme::TEXT,
    );
}

/// As in "0.50 × 1.00 × 0.10 = 0.05".
fn sum(explanation: &Explanation<'_>, time: &TimeCore) -> LayoutJob {
    let is_queue = time.tuning().time.combine == Combine::Queue;
    let limited = explanation.scale != explanation.combined;
    let shows_ones = !is_queue && explanation.layers.len() <= 4 - usize::from(limited);
    let factors: Vec<_> =
        explanation.layers.iter().filter(|layer| shows_ones || layer.value != Scale::NORMAL).collect();
    let terms = factors.len() + 1 + 2 * usize::from(limited);
    let font = theme::figures((88.0 / terms as f32 - 2.5).clamp(9.0, 16.0));
    let mut job = LayoutJob::default();
    let mut add = |text: &str, color: Color32| job.append(text, 0.0, TextFormat::simple(font.clone(), color));
    add(if is_queue { "queue: " } else { "" }, theme::FAINT);
    for (index, layer) in factors.iter().enumerate() {
        add(&words::scale(layer.value), palette::layer(layer.layer));
        add(if index + 1 < factors.len() { " × " } else { " = " }, theme::FAINT);
    }
    add(&words::scale(explanation.combined), if limited { theme::FAINT } else { Color32::WHITE });
    if limited {
        let cause = match explanation.scale < explanation.combined {
            _ if time.is_paused() => ", paused: ",
            true => ", max: ",
            false => ", min: ",
        };
        add(cause, theme::FAINT);
        add(&words::scale(explanation.scale), Color32::WHITE);
    }
    job
}

fn layer_row(ui: &mut Ui, verdict: &LayerVerdict<'_>, time: &Time) {
    let Some((name, layer)) = time.layers.get_index(verdict.layer.0) else { return };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    let painter = ui.painter();
    let color = palette::layer(verdict.layer);
    let left = rect.left_center();
    fitted_text(painter, left, 54.0, name.as_str(), theme::plain(12.0), color);
    painter.text(
        left + vec2(58.0, 0.0),
        Align2::LEFT_CENTER,
        words::scale(verdict.value),
        theme::figures(11.5),
        color,
    );

    let mut requests: Vec<_> = verdict.requests.iter().collect();
    requests.sort_by_key(|request| request.standing != Standing::Wins);
    let mut job =
        LayoutJob { wrap: TextWrapping::truncate_at_width(rect.width() - 100.0), ..Default::default() };
    let faint = TextFormat::simple(theme::plain(11.5), theme::FAINT);
    if verdict.silenced || requests.is_empty() {
        let silence = if layer.mute { "muted  " } else { "not soloed  " };
        job.append(if verdict.silenced { silence } else { "no request" }, 0.0, faint.clone());
    }
    for (index, request) in requests.iter().enumerate().take(8) {
        let (text, format) = match request.standing {
            Standing::Wins => {
                (request.request.name.to_string(), TextFormat::simple(theme::bold(11.5), theme::TEXT))
            }
            _ => {
                let struck = TextFormat { strikethrough: Stroke::new(1.0, theme::FAINT), ..faint.clone() };
                (format!("{} {}", request.request.name, words::scale(request.value)), struck)
            }
        };
        job.append(&text, if index == 0 { 0.0 } else { 9.0 }, format);
    }
    let galley = painter.layout_job(job);
    painter.galley(
        Align2::LEFT_CENTER.anchor_size(left + vec2(100.0, 0.0), galley.size()).min,
        galley,
        theme::TEXT,
    );

    let rule = if time.combine == Combine::Queue { Rule::Priority } else { layer.rule };
    let reasons: Vec<_> = requests.iter().take(12).map(|request| reason(request, rule)).collect();
    if !reasons.is_empty() {
        named(response, format!("{name}: {}", reasons.join(" "))).on_hover_text(reasons.join("\n"));
    }
}

fn reason(verdict: &RequestVerdict<'_>, rule: Rule) -> String {
    let request = verdict.request;
    let why = match (verdict.standing, rule) {
        (Standing::Wins, Rule::Multiply) => "counts, as a factor".into(),
        (Standing::Wins, Rule::Priority) => format!("wins, at priority {}", request.effect.priority),
        (Standing::Wins, rule) => format!("wins, as the {}", rule.word()),
        (Standing::Overruled, Rule::Priority) => format!(
            "is overruled: another is above its priority {}, or equal and newer",
            request.effect.priority
        ),
        (Standing::Overruled, rule) => format!("is overruled: it is not the {}", rule.word()),
        (Standing::Capped, _) => "never counts: a slowest layer does not go above 1".into(),
        (Standing::Silenced, _) => "is silenced by mute or solo".into(),
        (Standing::OutOfReach, _) => "does not reach this clock".into(),
    };
    format!("{} ({}×) {why}.", request.name, words::scale(verdict.value))
}
