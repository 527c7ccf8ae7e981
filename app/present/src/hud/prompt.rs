//! The QTE prompt: its button, its progress, the countdown ring, and then how it ended.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, vec2};
use timewright_base::bindings::{Bindings, Control};
use timewright_base::{palette, words};
use timewright_playback::FightMoment;
use timewright_sim::time::Flicks;
use timewright_sim::trace::Help;
use timewright_sim::tuning::QteKind;
use timewright_sim::world::{EventKind, Prompt};

use super::arc;
use crate::icons::Icon;
use crate::text::{key_cap, text_width};
use crate::theme;

const RING: f32 = 36.0;
const OUTCOME_LASTS: f32 = 0.9;
const MOST_PIPS: u32 = 14;

pub fn paint(painter: &Painter, rect: Rect, moment: &FightMoment<'_>, bindings: &Bindings) {
    let centre = rect.center_bottom() - vec2(0.0, (0.2 * rect.height()).max(122.0));
    let is_qte = |kind| {
        matches!(kind, EventKind::QteStart | EventKind::QtePress | EventKind::QteSuccess | EventKind::QteFail)
    };
    let last = moment
        .recent_events()
        .find(|event| is_qte(event.kind))
        .map(|event| (event.kind, moment.real_age(event)));
    match (moment.now.prompt(), last) {
        (Some(prompt), _) => {
            let since_press =
                last.filter(|last| last.0 == EventKind::QtePress).map_or(f32::MAX, |last| last.1);
            let is_down = prompt.held.is_some();
            running(
                painter,
                centre,
                moment,
                prompt,
                (1.0 - since_press / 0.16).max(f32::from(is_down)),
                bindings,
            );
        }
        (None, Some((EventKind::QteSuccess, age))) => {
            outcome(painter, centre, age, Icon::Tick, "SUCCESS", palette::GOOD)
        }
        (None, Some((EventKind::QteFail, age))) => {
            outcome(painter, centre, age, Icon::Cross, "FAILED", palette::BAD)
        }
        _ => {}
    }
    helped(painter, centre - vec2(0.0, RING + 34.0), moment);
}

/// While following presses or holds for the player, and as long as the outcome shows.
fn helped(painter: &Painter, bottom: Pos2, moment: &FightMoment<'_>) {
    let (now, assists) = (moment.real_time(), moment.history.assists());
    let since = now - Flicks::from_seconds(OUTCOME_LASTS.into());
    let mut later = assists[assists.partition_point(|assist| assist.real < since)..].iter();
    let found = later.find_map(|assist| match assist.help {
        Help::Continued { presses, .. } => Some((assist.since, presses)),
        _ => None,
    });
    let Some((_, presses)) = found.filter(|found| found.0 <= now) else { return };
    let text = format!("Helped: {}", words::overtime(presses));
    let galley = painter.layout_no_wrap(text, theme::bold(13.0), palette::PLAYER);
    let plate = Align2::CENTER_BOTTOM.anchor_size(bottom, galley.size());
    painter.rect_filled(plate.expand2(vec2(9.0, 4.0)), 8, theme::GLASS);
    painter.galley(plate.min, galley, palette::PLAYER);
}

/// `kick` is 1 at a press, and dies away.
fn running(
    painter: &Painter,
    centre: Pos2,
    moment: &FightMoment<'_>,
    prompt: &Prompt,
    kick: f32,
    bindings: &Bindings,
) {
    let color = palette::layer_named(moment.now.tuning(), &prompt.qte.layer);
    let left = prompt.remaining.share_of(prompt.qte.countdown.flicks()) as f32;
    let urgency = if left < 0.3 { palette::BAD } else { Color32::WHITE };
    painter.circle_filled(centre, RING + 7.0, theme::GLASS);
    painter.circle_stroke(centre, RING - 2.5, Stroke::new(5.0, Color32::from_white_alpha(22)));
    arc(painter, centre, RING, 1.0 - left..1.0, Stroke::new(5.0, urgency));

    let cap_of = |button| bindings.cap(Control::Button(button));
    let cap = cap_of(prompt.expected());
    let timed = prompt.qte.kind == QteKind::Timed;
    let share = |time: Flicks| time.share_of(prompt.qte.countdown.flicks()) as f32;
    let color = if timed && prompt.is_window_open() { palette::GOOD } else { color };
    if timed {
        // The window is marked on the countdown, and a second ring closes in to meet it.
        let opens = prompt.qte.window_opens.flicks();
        arc(
            painter,
            centre,
            RING + 6.0,
            share(opens)..share(opens + prompt.qte.window.flicks()),
            Stroke::new(5.0, palette::GOOD),
        );
        let closing = 1.0 - prompt.progress() as f32;
        painter.circle_stroke(
            centre,
            RING + 7.0 + 46.0 * closing,
            Stroke::new(2.5, color.gamma_multiply(1.0 - 0.7 * closing)),
        );
    }
    if prompt.qte.kind == QteKind::Sequence {
        let to_come = prompt.qte.sequence.iter().skip(prompt.presses as usize + 1);
        to_come.fold(centre + vec2(RING + 14.0, 0.0), |left, &button| {
            key_cap(painter, left, &cap_of(button), false).right_center() + vec2(4.0, 0.0)
        });
    }
    let key = Rect::from_center_size(centre + vec2(0.0, -2.0), vec2(40.0, 36.0));
    painter.rect_filled(key.translate(vec2(0.0, 4.0)), 8, color.lerp_to_gamma(Color32::BLACK, 0.5));
    let key = key.translate(vec2(0.0, 4.0 * kick));
    painter.rect_filled(key, 8, color.lerp_to_gamma(Color32::WHITE, kick));
    let font = theme::bold(if cap.len() > 2 { 12.0 } else { 24.0 });
    painter.text(key.center(), Align2::CENTER_CENTER, &cap, font, theme::BACKDROP);

    let plate = Align2::CENTER_TOP.anchor_size(centre + vec2(0.0, RING + 11.0), vec2(190.0, 36.0));
    let inner = plate.shrink2(vec2(10.0, 6.0));
    painter.rect_filled(plate, 8, theme::GLASS);
    let (count, pips) = match prompt.qte.kind {
        QteKind::Mash => (format!("MASH  {} / {}", prompt.presses, prompt.qte.presses), prompt.qte.presses),
        QteKind::Hold => ("HOLD".into(), 1),
        QteKind::Timed => (
            if prompt.is_window_open() {
                "NOW"
            } else if prompt.progress() < 1.0 {
                "WAIT FOR IT"
            } else {
                "TOO LATE"
            }
            .into(),
            1,
        ),
        QteKind::Sequence => (
            format!("IN ORDER  {} / {}", prompt.presses, prompt.qte.sequence.len()),
            prompt.qte.sequence.len() as u32,
        ),
    };
    painter.text(inner.left_top(), Align2::LEFT_TOP, count, theme::bold(12.0), Color32::WHITE);
    let seconds = format!("{:.1} s", prompt.remaining.seconds());
    painter.text(inner.right_top(), Align2::RIGHT_TOP, seconds, theme::figures(12.0), urgency);
    let track = inner.with_min_y(inner.bottom() - 6.0);
    let pips = if pips <= MOST_PIPS { pips } else { 1 } as f32;
    for pip in 0..pips as u8 {
        let width = (track.width() + 3.0) / pips;
        let slot = Rect::from_min_size(
            track.min + vec2(f32::from(pip) * width, 0.0),
            vec2(width - 3.0, track.height()),
        );
        let filled = (prompt.progress() as f32 * pips - f32::from(pip)).min(1.0);
        painter.rect_filled(slot, 3, theme::HOVERED);
        if filled > 0.001 {
            painter.rect_filled(slot.with_max_x(slot.left() + filled * slot.width()), 3, color);
        }
    }
}

fn outcome(painter: &Painter, centre: Pos2, age: f32, icon: Icon, text: &str, color: Color32) {
    let opacity = (3.0 * (1.0 - age / OUTCOME_LASTS)).min(1.0);
    if opacity <= 0.0 {
        return;
    }
    let burst = (age / 0.35).min(1.0);
    painter.circle_stroke(
        centre,
        RING + 40.0 * burst.sqrt(),
        Stroke::new(4.0, color.gamma_multiply(1.0 - burst)),
    );
    let font = theme::bold(18.0);
    let ink = color.gamma_multiply(opacity);
    let plate = Rect::from_center_size(centre, vec2(text_width(painter, text, &font) + 58.0, 38.0));
    painter.rect_filled(plate, 19, theme::GLASS.gamma_multiply(opacity));
    icon.paint(painter, plate.left_center() + vec2(23.0, 0.0), 16.0, ink);
    painter.text(plate.left_center() + vec2(40.0, 0.0), Align2::LEFT_CENTER, text, font, ink);
}
