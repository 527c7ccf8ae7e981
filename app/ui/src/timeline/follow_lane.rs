//! Where a replay was helped to keep to its recording, and the switch to the literal replay.

use egui::{Color32, Rect, Sense, Ui, pos2, vec2};
use timewright_base::palette::{BAD, GOOD, PLAYER};
use timewright_present::text::{fitted_text, text_width};
use timewright_present::theme;
use timewright_sim::time::Flicks;
use timewright_sim::trace::{Assist, Help, Miss};
use timewright_sim::tuning::{Edit, Key, Retune};

use super::Track;
use crate::PanelContext;
use crate::widgets::named;

const MOST_LINES: usize = 6;
/// Text needs this many points before the next mark.
const SHORTEST_TEXT: f32 = 34.0;

pub fn switch(ui: &Ui, gutter: Rect, cx: &mut PanelContext<'_>) {
    let follows = cx.studio.tuning().retune.follow;
    let response =
        named(ui.interact(gutter, ui.scope_id().with("follow"), Sense::CLICK), "Follow the recording");
    let track = Rect::from_center_size(
        gutter.right_center() - vec2(18.0, 0.0),
        vec2(22.0, 12.0_f32.min(gutter.height())),
    );
    ui.painter().rect_filled(track, 6, if follows { GOOD.gamma_multiply(0.85) } else { theme::HOVERED });
    ui.painter().circle_filled(
        track.center() + vec2(if follows { 5.0 } else { -5.0 }, 0.0),
        track.height() / 3.0,
        theme::TEXT,
    );
    let help = "On, recorded swings turn, close in or wait to reach their victims, and a harder QTE goes on at the recorded pace. Off, the inputs replay literally.";
    if response.on_hover_text(help).clicked() {
        let off = Edit { key: Key::of(&["retune", "follow"]), value: false.into() };
        cx.send(if follows { vec![off] } else { Retune::following().into() });
    }
}

pub fn draw(track: &Track<'_>) -> Option<String> {
    let (lane, painter) = (track.rect, track.painter);
    let font = theme::plain(10.5);
    if !track.studio.tuning().retune.follow {
        let text = "Off: the recorded inputs replay literally.";
        fitted_text(painter, lane.left_center() + vec2(12.0, 0.0), lane.width(), text, font, theme::FAINT);
        return None;
    }
    let all = track.history.assists();
    let in_view = all[all.partition_point(|assist| track.axis.x(assist.real) < lane.left())..].iter();
    let mut marks: Vec<_> = in_view
        .map(|assist| (bar(track, assist), assist))
        .take_while(|mark| mark.0.left() < lane.right() + 200.0)
        .collect();
    marks.dedup_by(|next, kept| next.0.right() - kept.0.right() < 1.0 && color(next.1) == color(kept.1));
    for (index, &(bar, assist)) in marks.iter().enumerate() {
        painter.rect_filled(bar, 2, color(assist));
        if assist.help == Help::HeldBack {
            continue;
        }
        let next = marks[index + 1..].iter().find(|mark| mark.1.help != Help::HeldBack);
        let room = next.map_or(lane.right(), |mark| mark.0.left()) - bar.right() - 6.0;
        if room > SHORTEST_TEXT && lane.height() >= 12.0 {
            let phrases = phrases(assist);
            let whole = phrases.join(", ");
            let text = if text_width(painter, &whole, &font) < room { &whole } else { &phrases[0] };
            let ink = if color(assist) == BAD { BAD } else { theme::SOFT };
            fitted_text(
                painter,
                pos2(bar.right() + 3.0, lane.center().y - 1.0),
                room,
                text,
                font.clone(),
                ink,
            );
        }
    }
    let x = track.pointer?.x;
    let hovered = marks.iter().filter(|mark| mark.0.x_range().expand(5.0).contains(x)).take(MOST_LINES);
    let lines: Vec<_> = hovered
        .map(|(_, assist)| format!("{:.2} s   {}", assist.real.seconds(), phrases(assist).join(", ")))
        .collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// A blow that was held back is a speck along the foot, since it is no help to a swing.
fn bar(track: &Track<'_>, assist: &Assist) -> Rect {
    let right = track.axis.x(assist.real) + 1.5;
    let bar =
        Rect::from_x_y_ranges(track.axis.x(assist.since).min(right - 3.0)..=right, track.rect.y_range());
    if assist.help == Help::HeldBack {
        bar.with_min_y(bar.bottom() - 3.0)
    } else {
        bar.shrink2(vec2(0.0, 0.22 * bar.height()))
    }
}

fn color(assist: &Assist) -> Color32 {
    match assist.help {
        Help::Followed { .. } | Help::Continued { is_won: true, .. } => PLAYER,
        Help::Missed(_) | Help::Continued { .. } => BAD,
        Help::HeldBack => theme::SOFT,
    }
}

/// The most telling comes first. There is at least one.
fn phrases(assist: &Assist) -> Vec<String> {
    match assist.help {
        Help::Followed { waited, closed_in, turned, instead } => {
            let frames = waited.over(Flicks::FRAME);
            let phrases = [
                instead.map(|why| format!("took another: {}", cause(why))),
                (closed_in >= 0.05).then(|| format!("closed in {closed_in:.1} tiles")),
                (frames >= 0.5).then(|| format!("waited {frames:.0} f")),
                (turned >= 0.5).then(|| format!("turned {turned:.0}°")),
            ];
            let found: Vec<_> = phrases.into_iter().flatten().collect();
            if found.is_empty() { vec!["aimed".into()] } else { found }
        }
        Help::Missed(why) => vec![format!("missed: {}", cause(why))],
        Help::Continued { presses, is_won } => {
            let lost = (!is_won).then(|| "the QTE was lost".into());
            lost.into_iter().chain([timewright_base::words::overtime(presses)]).collect()
        }
        Help::HeldBack => vec!["a zombie held back a blow that the recording does not have".into()],
    }
}

fn cause(miss: Miss) -> String {
    match miss {
        Miss::OutOfReach(tiles) if tiles >= 0.05 => format!("out of reach by {tiles:.1} tiles"),
        Miss::OutOfReach(_) => "the victim got away".into(),
        Miss::VictimDead => "the victim was already dead".into(),
        Miss::VictimAbsent => "the victim had not appeared".into(),
        Miss::Interrupted => "interrupted".into(),
    }
}
