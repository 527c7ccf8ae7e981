//! The input lane and the event lane.

use egui::{Align2, Color32, Rect, Stroke, pos2, vec2};
use timewright_base::bindings::Control;
use timewright_base::{palette, words};
use timewright_present::icons::Icon;
use timewright_present::text::text_width;
use timewright_present::theme;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::{Field, Name};
use timewright_sim::world::{Act, Event, EventKind, Stick};

use super::{Track, summary};

/// Marks closer than this are drawn as one, so the work depends on the width and not on the take.
const SPACING: f32 = 3.0;
const FAR_SPACING: f32 = 13.0;
const HOVER_REACH: f32 = 6.0;
const CAP_FONT: f32 = 9.5;
const MOST_LINES: usize = 8;

impl Track<'_> {
    pub(super) fn tick_at(&self, x: f32) -> Tick {
        self.history.tick_rate().tick_at(self.axis.time(x))
    }

    pub(super) fn x_of(&self, tick: Tick) -> f32 {
        self.axis.x(self.history.tick_rate().time_of(tick))
    }

    /// Calls `paint` for marks that are at least `SPACING` apart. `first_from` finds the next one.
    pub(super) fn each_mark<T>(
        &self,
        first_from: impl Fn(Tick) -> Option<(Tick, T)>,
        mut paint: impl FnMut(f32, T),
    ) {
        let mut from = self.tick_at(self.rect.left() - 12.0);
        while let Some((tick, mark)) =
            first_from(from).filter(|mark| self.x_of(mark.0) <= self.rect.right() + 12.0)
        {
            paint(self.x_of(tick), mark);
            from = self
                .tick_at(self.x_of(tick) + if self.axis.is_far() { FAR_SPACING } else { SPACING })
                .max(tick.next());
        }
    }

    /// The ticks around the pointer.
    fn hovered(&self) -> Option<(Tick, Tick)> {
        self.pointer
            .map(|pointer| (self.tick_at(pointer.x - HOVER_REACH), self.tick_at(pointer.x + HOVER_REACH)))
    }

    fn line_at(&self, tick: Tick, text: String) -> String {
        format!("{:.2} s   {text}", self.history.tick_rate().time_of(tick).seconds())
    }
}

fn tooltip(lines: impl Iterator<Item = String>) -> Option<String> {
    Some(lines.take(MOST_LINES).collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty())
}

pub fn cap_width(track: &Track<'_>, key: &str) -> f32 {
    (text_width(track.painter, key, &theme::bold(CAP_FONT)) + 4.0).max(12.0)
}

pub fn inputs(track: &Track<'_>) -> Option<String> {
    let history = track.history;
    let painter = track.painter;
    let rect = track.rect;
    running(track);
    let mut free_from = f32::MIN;
    let is_mark =
        |(_, act): &(Tick, &Act)| !matches!(act, Act::Move(_) | Act::Aim(_) | Act::Up(_) | Act::Game(_));
    let last_in_view = track.tick_at(rect.right() + 12.0);
    let next_mark = |from| history.acts_from(from).take_while(|act| act.0 <= last_in_view).find(is_mark);
    track.each_mark(next_mark, |x, act| match act {
        Act::Down(button) if x >= free_from && rect.height() >= 16.0 => {
            let key = track.studio.bindings().cap(Control::Button(*button));
            let cap = Rect::from_min_size(pos2(x, rect.center().y - 8.0), vec2(cap_width(track, &key), 13.0));
            painter.rect_filled(cap, 3, theme::SOFT);
            painter.text(cap.center(), Align2::CENTER_CENTER, key, theme::bold(CAP_FONT), theme::BACKDROP);
            free_from = cap.right();
        }
        Act::Down(_) => {
            painter.vline(x, rect.bottom() - 5.0..=rect.bottom() - 1.0, Stroke::new(1.5, theme::SOFT));
        }
        _ => Icon::Bolt.paint(painter, pos2(x, rect.center().y - 1.0), 11.0, theme::SOFT),
    });
    let edit = |x, _| Icon::Diamond.paint(painter, pos2(x, rect.center().y - 1.0), 8.0, palette::ACCENT);
    track.each_mark(|from| history.edits_from(from).next(), edit);

    let (first, last) = track.hovered()?;
    let acts = history
        .acts_from(first)
        .take_while(|act| act.0 <= last)
        .filter_map(|(tick, act)| Some((tick, describe(act)?)));
    let edits = history.edits_from(first).take_while(|edit| edit.0 <= last).last();
    let edit =
        edits.map(|(tick, edit)| (tick, format!("edited {} to {}", edit.key, Field::typed(&edit.value))));
    tooltip(edit.into_iter().chain(acts).map(|(tick, text)| track.line_at(tick, text)))
}

/// A line along the lane's foot wherever the stick was pushed.
fn running(track: &Track<'_>) {
    let history = track.history;
    let foot = track.rect.bottom();
    let column = if track.axis.is_far() { 2.0 * summary::COLUMN } else { 1.0 };
    let is_pushed = |tick, _| history.stick_at(tick) != Stick::default();
    summary::fill_runs(
        track,
        column,
        (foot - 3.5..=foot - 1.5).into(),
        palette::PLAYER.gamma_multiply(0.7),
        is_pushed,
    );
}

fn describe(act: &Act) -> Option<String> {
    Some(match act {
        Act::Move(stick) if *stick == Stick::default() => "stopped moving".into(),
        Act::Move(_) => "moved".into(),
        Act::Down(button) => format!("pressed {}", button.word()),
        Act::Up(_) | Act::Aim(_) | Act::Game(_) => return None,
        Act::Command(command) => command.word().into(),
        Act::Fire(name) => format!("fired {name}"),
        Act::Release(name) => format!("released {name}"),
        Act::StartQte(name) => format!("started {name}"),
        Act::Click(name) => format!("clicked {name}"),
    })
}

/// `None` for events that another lane shows already.
fn look(event: &Event) -> Option<(Icon, Color32)> {
    Some(match event.kind {
        EventKind::EffectStart
        | EventKind::EffectEnd
        | EventKind::QtePress
        | EventKind::Ricochet
        | EventKind::Telegraph
        | EventKind::Warning => return None,
        EventKind::Attack | EventKind::Swing | EventKind::Shot | EventKind::Dodge => return None,
        EventKind::Hurt | EventKind::Death if event.breed.is_none() => (Icon::Stop, palette::BAD),
        EventKind::Dropped | EventKind::Ignored => (Icon::Minus, palette::BAD),
        EventKind::Hit | EventKind::Hurt => (Icon::Spark, palette::ACCENT),
        EventKind::Death => (Icon::Cross, theme::SOFT),
        EventKind::Strike => (Icon::Bolt, palette::PLAYER),
        EventKind::Wave | EventKind::Respawn => (Icon::Plus, palette::GOOD),
        EventKind::QteStart => (Icon::Diamond, theme::TEXT),
        EventKind::QteSuccess => (Icon::Tick, palette::GOOD),
        EventKind::QteFail | EventKind::Limit => (Icon::Cross, palette::BAD),
        EventKind::Land => (Icon::Opened, palette::PLAYER),
        EventKind::Pause => (Icon::Pause, theme::SOFT),
        EventKind::Resume => (Icon::Play, theme::SOFT),
        EventKind::Takeover => (Icon::Dot, palette::ACCENT),
        EventKind::NewMaze => (Icon::Reset, theme::SOFT),
        EventKind::Board | EventKind::Leave | EventKind::Sail => return None,
        EventKind::ActionDone | EventKind::Moor => (Icon::Dot, theme::SOFT),
        EventKind::Solved => (Icon::Tick, palette::GOOD),
        EventKind::WaveCleared => (Icon::Flag, palette::GOOD),
        EventKind::Evade => (Icon::Closed, palette::PLAYER),
        EventKind::Parry => (Icon::Spark, palette::PLAYER),
        EventKind::WallHit => (Icon::Stop, palette::ACCENT),
        EventKind::Charged
        | EventKind::Launch
        | EventKind::Knockdown
        | EventKind::FoeAttack
        | EventKind::FoeSwing => return None,
        EventKind::Game => (Icon::Dot, palette::PLAYER),
        EventKind::Lost => (Icon::Cross, palette::BAD),
    })
}

pub fn events(track: &Track<'_>) -> Option<String> {
    let all = track.history.events();
    let rate = track.history.tick_rate();
    let between = |first: Tick, last: Tick| {
        let before = |time: Flicks| all.partition_point(|event| event.real < time);
        all[before(rate.time_of(first))..before(rate.time_of(last.max(first).next()))].iter()
    };
    let last_in_view = track.tick_at(track.rect.right() + 12.0);
    let next_mark =
        |from| between(from, last_in_view).find_map(|event| Some((rate.tick_at(event.real), look(event)?)));
    let size = (track.rect.height() - 6.0).min(10.0);
    track.each_mark(next_mark, |x, (icon, color)| {
        icon.paint(track.painter, pos2(x, track.rect.center().y), size, color)
    });

    let (first, last) = track.hovered()?;
    tooltip(between(first, last).map(|event| {
        let name = event.name.as_ref().map_or("", Name::as_str);
        let cause = event.obstacle.map(|obstacle| format!(": {}", obstacle.word())).unwrap_or_default();
        track.line_at(rate.tick_at(event.real), format!("{}  {name}{cause}", words::label(event.word())))
    }))
}

/// The stretches in which the picture flashes too fast. Gives the tooltip of the one under the pointer.
pub(super) fn flashes(track: &Track<'_>) -> Option<String> {
    let mut tooltip = None;
    for flash in crate::footage::flashes::failures(track.studio) {
        let [from, to] = [flash.failure.from, flash.failure.to].map(|time| track.axis.x(time));
        let bar = egui::Rect::from_x_y_ranges(from..=to.max(from + 3.0), track.rect.y_range().shrink(3.0));
        track.painter.rect_filled(bar, 3, timewright_base::palette::BAD);
        tooltip =
            tooltip.or(track.pointer.filter(|&at| bar.contains(at)).map(|_| flash.finding.message.clone()));
    }
    tooltip
}
