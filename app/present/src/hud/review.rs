//! What a reviewer sees over a presentation or a clip. It is large and heavy, to survive a compressed call.

use std::sync::Arc;

use egui::{Align, Align2, Color32, Id, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use timewright_base::bindings::{Bindings, Control};
use timewright_base::changes::changes;
use timewright_base::palette::ACCENT;
use timewright_base::preferences::Overlay;
use timewright_base::{palette, words};
use timewright_playback::Moment;
use timewright_sim::time::{Flicks, Scale, Standing, Subject, Tick};
use timewright_sim::trace::Capture;
use timewright_sim::tuning::Tuning;
use timewright_sim::world::{Act, Button, Fight};

use super::Label;
use crate::text::{fitted_text, text_width};
use crate::theme;

pub(super) const PLATE: Color32 = Color32::from_rgba_premultiplied(8, 9, 13, 228);
/// Seconds of the scale's past that its curve shows.
const CURVE_SECONDS: f64 = 3.0;
/// A tap stays lit this long, or it could fall between two frames of a call.
const TAP_LINGERS: f64 = 0.15;
const TOAST_LASTS: f64 = 2.5;
const TOAST_WIDTH: f32 = 400.0;
const MOST_TOAST_LINES: usize = 4;

const MOST_EFFECTS: usize = 4;

pub struct Overlays<'a> {
    pub hidden: &'a [Overlay],
    pub bindings: &'a Bindings,
    pub captions: Vec<String>,
    /// An edit that was just made. Without one, those made during the take are shown.
    pub toast: Option<&'a str>,
    pub label: Option<Label<'a>>,
    pub speed: f64,
}

/// Draws in units of a picture 720 high, whatever the real one's size.
struct Sheet<'a> {
    painter: &'a Painter,
    rect: Rect,
    unit: f32,
    moment: &'a Moment<'a>,
}

impl Overlays<'_> {
    pub fn unit(rect: Rect) -> f32 {
        (rect.height() / 720.0).min(rect.width() / 860.0).max(0.05)
    }

    pub fn paint(&self, painter: &Painter, rect: Rect, moment: &Moment<'_>) {
        let unit = Self::unit(rect);
        let sheet = Sheet { painter, rect: rect.shrink(16.0 * unit), unit, moment };
        let shows = |overlay| !self.hidden.contains(&overlay);
        // In a grid the other overlays may shrink, but the label and the combo are what the picture is there for.
        let large =
            if self.label.as_ref().is_some_and(|label| label.is_one_of_many) { 1.6 * unit } else { unit };
        let corner = if moment.practice.is_some() { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP };
        let below_scale = if shows(Overlay::Scale) { sheet.scale(corner) } else { sheet.rect.left_top() };
        if shows(Overlay::Effects) && moment.practice.is_none() {
            sheet.effects(below_scale);
        }
        if shows(Overlay::Frames) {
            sheet.frames(self.speed);
        }
        match (moment.history.capture(), moment.now.fight()) {
            _ if shows(Overlay::Buttons) && moment.practice.is_some() => {
                super::combo(painter, sheet.rect.with_max_x(sheet.rect.right() - 190.0 * unit), moment, large)
            }
            (Some(capture), _) if shows(Overlay::Buttons) => sheet.games_inputs(capture),
            (_, Some(fight)) if shows(Overlay::Buttons) && fight.puzzle().is_none() => {
                sheet.buttons(fight, self.bindings)
            }
            _ => {}
        }
        // A label has the new value already.
        let live =
            self.toast.filter(|_| self.label.as_ref().is_none_or(|label| label.distinctions.is_empty()));
        let toast = live.map(Into::into).or_else(|| recorded_edit(painter, self.label.as_ref(), moment));
        if let Some(toast) = toast.filter(|_| shows(Overlay::Edits)) {
            // Small, and under the frame counter, since the hit is in the middle.
            let column = sheet.rect.with_min_x(sheet.rect.right() - TOAST_WIDTH * unit);
            let at = column.right_top() + unit * vec2(0.0, 78.0);
            Sheet { unit: 0.7 * unit, rect: column, ..sheet }.banner(
                &toast,
                Align2::RIGHT_TOP,
                at,
                (ACCENT, theme::BACKDROP),
            );
        }
        if shows(Overlay::Notes) && !self.captions.is_empty() {
            // A prompt stands where the caption would.
            let (anchor, at) = match moment.now.prompt() {
                Some(_) => (Align2::CENTER_TOP, sheet.rect.center_top() + unit * vec2(0.0, 184.0)),
                None => (Align2::CENTER_BOTTOM, sheet.rect.center_bottom() - unit * vec2(0.0, 74.0)),
            };
            // It must still be legible in a small picture of a grid.
            Sheet { unit: unit.max(0.45), ..sheet }.banner(
                &self.captions.join("\n"),
                anchor,
                at,
                (PLATE, Color32::WHITE),
            );
        }
        if let Some(label) = &self.label {
            label.paint(painter, sheet.rect, large);
        }
    }
}

/// What the take's own edits changed a moment ago, but for what the label gives. It is kept from frame to frame, for each picture.
fn recorded_edit(painter: &Painter, label: Option<&Label<'_>>, moment: &Moment<'_>) -> Option<String> {
    // The room's edits are its own stagecraft.
    let world = moment.practice.is_none().then_some(moment.now)?;
    let since = world.tuning().tick_rate.tick_at(world.real_time() - Flicks::from_seconds(TOAST_LASTS));
    let (first, _) = moment.history.edits_from(since).next().filter(|edit| edit.0 <= world.tick())?;
    let id = Id::unique(("recorded edit", label.map(|label| label.title.side)));
    if let Some((tick, tuning, text)) = painter.ctx().data(|data| data.get_temp::<(Tick, Arc<Tuning>, _)>(id))
        && tick == first
        && Arc::ptr_eq(&tuning, world.tuning())
    {
        return text;
    }
    let mut changed = changes(moment.history.world_at(first.previous()).tuning(), world.tuning());
    let labelled =
        label.iter().flat_map(|label| label.distinctions).filter_map(|own| Some(&own.values.as_ref()?.0));
    changed.retain(|change| labelled.clone().all(|key| *key != change.key));
    let lines = changed.iter().map(ToString::to_string);
    let text = (!changed.is_empty()).then(|| words::at_most(MOST_TOAST_LINES, lines.collect()).join("\n"));
    painter.ctx().data_mut(|data| data.insert_temp(id, (first, world.tuning().clone(), text.clone())));
    text
}

impl Sheet<'_> {
    fn write(&self, rect: Rect, corner: Align2, text: impl ToString, size: f32, color: Color32) {
        self.painter.text(corner.pos_in_rect(&rect), corner, text, theme::bold(size * self.unit), color);
    }

    fn plate(&self, anchor: Align2, at: Pos2, width: f32, height: f32) -> Rect {
        let plate = anchor.anchor_size(at, self.unit * vec2(width, height));
        self.painter.rect_filled(plate, 10.0 * self.unit, PLATE);
        plate
    }

    /// Gives the corner below it.
    fn scale(&self, corner: Align2) -> Pos2 {
        let world = self.moment.now;
        let history = self.moment.history;
        let unit = self.unit;
        let plate = self.plate(corner, corner.pos_in_rect(&self.rect), 260.0, 112.0);
        let scale = world.scale(Subject::World);
        let own = world.scale(world.player_subject());
        let inner = plate.shrink2(unit * vec2(14.0, 8.0));
        let ink = if scale == Scale::NORMAL { Color32::WHITE } else { ACCENT };
        self.write(inner, Align2::LEFT_TOP, format!("{}×", words::scale(scale)), 36.0, ink);
        if own != scale {
            let text = format!("player\n{}×", words::scale(own));
            self.write(inner, Align2::RIGHT_TOP, text, 18.0, palette::PLAYER);
        }
        let plot = inner.with_min_y(inner.top() + 52.0 * unit).with_max_y(inner.bottom() - 4.0 * unit);
        let tick_at = |step: u8| {
            let back = Flicks::from_seconds(CURVE_SECONDS * (1.0 - f64::from(step) / 180.0));
            world.tuning().tick_rate.tick_at(world.real_time() - back)
        };
        for (series, color) in
            [(history.player_scale(), palette::PLAYER), (history.world_scale(), Color32::WHITE)]
        {
            let top = [history.player_scale(), history.world_scale()]
                .map(|series| series.range(tick_at(0), world.tick()).1)
                .into_iter()
                .fold(1.0, f32::max);
            let mut line = Vec::new();
            for step in 0..=180_u8 {
                let point = |scale: f32| plot.lerp_inside([f32::from(step) / 180.0, 1.0 - scale / top]);
                line.extend([
                    point(series.at(tick_at(step.saturating_sub(1)))),
                    point(series.at(tick_at(step))),
                ]);
            }
            line.dedup();
            self.painter.add(Shape::line(
                line,
                Stroke::new(if color == Color32::WHITE { 3.0 } else { 2.5 } * unit, color),
            ));
        }
        plate.left_bottom() + vec2(0.0, 6.0 * unit)
    }

    fn effects(&self, corner: Pos2) {
        let explanation = self.moment.now.explain(Subject::World);
        let unit = self.unit;
        let mut verdicts: Vec<_> = explanation.layers.iter().flat_map(|layer| &layer.requests).collect();
        verdicts.sort_by_key(|verdict| verdict.standing != Standing::Wins);
        for (row, verdict) in verdicts.into_iter().take(MOST_EFFECTS).enumerate() {
            let plate =
                self.plate(Align2::LEFT_TOP, corner + vec2(0.0, 42.0 * unit * row as f32), 260.0, 37.0);
            let counts = matches!(verdict.standing, Standing::Wins | Standing::OutOfReach);
            let inner = plate.shrink2(unit * vec2(14.0, 4.0));
            let color = if counts { palette::layer(verdict.request.layer) } else { theme::FAINT };
            let font = theme::bold(20.0 * unit);
            let value = self.painter.text(
                inner.right_center(),
                Align2::RIGHT_CENTER,
                words::scale(verdict.value),
                font.clone(),
                color,
            );
            let name = fitted_text(
                self.painter,
                inner.left_center(),
                value.left() - inner.left() - 6.0,
                verdict.request.name.as_str(),
                font,
                color,
            );
            if !counts {
                self.painter.hline(name.x_range(), name.center().y, (2.0 * unit, color));
            }
        }
    }

    fn frames(&self, speed: f64) {
        let began = self.moment.practice.map(|practice| practice.began).unwrap_or_default();
        let time = (self.moment.real_time() - began).max(Flicks::ZERO);
        let unit = self.unit;
        let inner =
            self.plate(Align2::RIGHT_TOP, self.rect.right_top(), 178.0, 72.0).shrink2(unit * vec2(14.0, 8.0));
        self.write(inner, Align2::RIGHT_TOP, format!("f {}", time.frames()), 30.0, Color32::WHITE);
        self.write(inner, Align2::RIGHT_BOTTOM, format!("{:.2} s", time.seconds()), 18.0, theme::SOFT);
        if speed != 1.0 {
            self.write(inner, Align2::LEFT_BOTTOM, format!("{}×", words::number(speed)), 18.0, ACCENT);
        }
    }

    fn buttons(&self, world: &Fight, bindings: &Bindings) {
        let unit = self.unit;
        let since: Tick =
            world.tuning().tick_rate.tick_at(world.real_time() - Flicks::from_seconds(TAP_LINGERS));
        let tapped = |button| {
            self.moment
                .history
                .acts_from(since)
                .take_while(|act| act.0 <= world.tick())
                .any(|act| *act.1 == Act::Down(button))
        };
        let stick = self.plate(Align2::LEFT_BOTTOM, self.rect.left_bottom(), 60.0, 60.0);
        let push = world.stick().direction().as_vec2();
        self.painter.circle_stroke(stick.center(), 21.0 * unit, (2.5 * unit, theme::FAINT));
        self.painter.circle_filled(
            stick.center() + 16.0 * unit * vec2(push.x, push.y),
            9.0 * unit,
            if push.length() > 0.0 { ACCENT } else { theme::FAINT },
        );
        let tuning = world.tuning();
        let of_move = |button| Some((button, tuning.move_on(button)?.as_str()));
        let others = [
            (Button::Shoot, "shoot"),
            (Button::Dodge, "dodge"),
            (Button::BulletTime, "slow"),
            (Button::Interact, "use"),
        ];
        let names = [Button::Light, Button::Heavy].into_iter().filter_map(of_move).chain(others);
        let mut left = stick.right();
        for (button, name) in
            names.chain([Button::Parry].into_iter().chain(Button::SKILLS).filter_map(of_move))
        {
            let key = self.plate(Align2::LEFT_BOTTOM, pos2(left + 6.0 * unit, stick.bottom()), 68.0, 60.0);
            let is_down = world.is_held(button) || tapped(button);
            if is_down {
                self.painter.rect_filled(key, 10.0 * unit, ACCENT);
            }
            let cap = bindings.cap(Control::Button(button));
            let ink = if is_down { theme::BACKDROP } else { theme::SOFT };
            let shrink = (58.0 * unit / text_width(self.painter, &cap, &theme::bold(24.0 * unit))).min(1.0);
            self.painter.text(
                key.center() - vec2(0.0, 10.0 * unit),
                Align2::CENTER_CENTER,
                cap,
                theme::bold(24.0 * unit * shrink),
                ink,
            );
            let shrink = (62.0 * unit / text_width(self.painter, name, &theme::bold(16.0 * unit))).min(1.0);
            self.painter.text(
                key.center() + vec2(0.0, 16.0 * unit),
                Align2::CENTER_CENTER,
                name,
                theme::bold(16.0 * unit * shrink),
                ink,
            );
            left = key.right();
        }
    }

    fn games_inputs(&self, capture: &Capture) {
        let (world, unit) = (self.moment.now, self.unit);
        let since = world.tuning().tick_rate.tick_at(world.real_time() - Flicks::from_seconds(TAP_LINGERS));
        let font = theme::bold(20.0 * unit);
        let mut corner = self.rect.left_bottom();
        for (name, series) in capture.inputs() {
            let width = text_width(self.painter, name.as_str(), &font) / unit + 28.0;
            if corner.x + width * unit > self.rect.right() {
                return;
            }
            let key = self.plate(Align2::LEFT_BOTTOM, corner, width, 44.0);
            let is_down = series.range(since, world.tick()).1 > 0.0;
            if is_down {
                self.painter.rect_filled(key, 10.0 * unit, ACCENT);
            }
            let ink = if is_down { theme::BACKDROP } else { theme::SOFT };
            self.painter.text(key.center(), Align2::CENTER_CENTER, name, font.clone(), ink);
            corner.x = key.right() + 6.0 * unit;
        }
    }

    fn banner(&self, text: &str, anchor: Align2, at: Pos2, (fill, ink): (Color32, Color32)) {
        let mut job = egui::text::LayoutJob::simple(
            text.into(),
            theme::bold(26.0 * self.unit),
            ink,
            0.8 * self.rect.width(),
        );
        job.halign = Align::Center;
        // Each line of a toast may wrap, and its last is the count of what is left out.
        job.wrap.max_rows = 2 * MOST_TOAST_LINES;
        let galley = self.painter.layout_job(job);
        let plate = anchor.anchor_size(at, galley.size() + self.unit * vec2(32.0, 16.0));
        self.painter.rect_filled(plate, 10.0 * self.unit, fill);
        self.painter.galley(plate.center_top() + vec2(0.0, 8.0 * self.unit), galley, ink);
    }
}
