//! The timeline: a ruler, the scale curve, a lane for each layer, then inputs and events.

mod axis;
mod bars;
mod cue_lane;
pub(crate) mod cue_ties;
mod curve;
mod follow_lane;
mod game_lanes;
mod loop_lane;
mod marks;
mod meter;
mod note_lane;
mod repair;
mod ruler;
mod summary;

use egui::{
    Align2, Color32, Painter, PointerButton, Pos2, Rangef, Rect, Response, Sense, Shape, Stroke, Ui, pos2,
    vec2,
};
use timewright_base::palette;
use timewright_present::text::fitted_text;
use timewright_present::theme;
use timewright_sim::take::History;
use timewright_sim::time::{Flicks, LayerId, Tick};
use timewright_studio::{Mode, Playback, Studio};

use self::axis::{Axis, Window};
use super::PanelContext;
use super::widgets::named;

const GUTTER: f32 = 84.0;
const RULER: f32 = 24.0;
const SCROLL_BAR: f32 = 10.0;
const MOST_WATCHED: usize = 8;

#[derive(Default)]
pub struct Timeline {
    window: Window,
    /// Where the playhead was, to tell when it has moved and should be kept in view.
    followed: Flicks,
    loop_anchor: Option<Tick>,
    repairs: repair::Repairs,
    shows_following: bool,
    height: f32,
}

/// One row, and what is needed to draw in it.
struct Track<'a> {
    studio: &'a Studio,
    history: &'a History,
    painter: &'a Painter,
    axis: Axis,
    rect: Rect,
    pointer: Option<Pos2>,
}

impl Track<'_> {
    /// While `response` is dragged: what `value` was when the drag began, and how far it has gone since.
    fn drag<T: Copy + Send + Sync + 'static>(
        &self,
        response: &Response,
        cx: &mut PanelContext<'_>,
        value: T,
    ) -> Option<(T, Flicks)> {
        let context = &response.ctx;
        let pointer =
            response.interact_pointer_pos().filter(|_| response.dragged_by(PointerButton::Primary))?;
        if response.drag_started() {
            let origin = context.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            context.data_mut(|data| data.insert_temp(response.id, (value, self.axis.time(origin.x))));
            cx.stop_recording();
        }
        let (value, began): (T, Flicks) = context.data(|data| data.get_temp(response.id))?;
        Some((value, self.axis.time(pointer.x) - began))
    }
}

#[derive(Clone, Copy)]
enum Row {
    Loop,
    Cues,
    Scale,
    Layer(LayerId),
    Frames,
    Input,
    Follow,
    Events,
    Notes,
    Flashes,
    /// A linked game's actions, and each of the numbers that it lets us watch.
    GameInput,
    Watched(usize),
}

impl Timeline {
    pub fn zoom_on_playhead(&mut self, factor: f64, studio: &Studio) {
        self.window.zoom(factor, studio.world().real_time().seconds());
    }

    pub fn fit(&mut self, studio: &Studio) {
        self.window.fit(studio.history().end_time().seconds());
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, tallest: f32) {
        let studio = cx.studio;
        // The lane stays through a drag, and while its own switch is off.
        let stays = studio.catching_up().is_some()
            || ui.ctx().dragged_id().is_some()
            || !studio.tuning().retune.follow;
        self.shows_following = !studio.history().assists().is_empty() || (self.shows_following && stays);
        let rows = rows(studio, self.shows_following, tallest - RULER - SCROLL_BAR - 38.0);
        let height = RULER + rows.iter().map(|row| row.1).sum::<f32>() + SCROLL_BAR;
        // Its panel takes the new height only in the next frame.
        if std::mem::replace(&mut self.height, height) != height {
            ui.ctx().request_repaint();
        }
        let (whole, _) =
            ui.allocate_exact_size(vec2(ui.available_width().max(GUTTER + 20.0), height), Sense::hover());
        let plot = whole.with_min_x(whole.left() + GUTTER).with_max_y(whole.bottom() - SCROLL_BAR);
        let response =
            named(ui.interact(plot, ui.scope_id().with("plot"), Sense::CLICK | Sense::DRAG), "Timeline");
        self.scroll_bar(ui, plot.with_min_y(plot.bottom()).with_max_y(whole.bottom()), studio);
        let axis = self.navigate(ui, &response, cx);

        let painter = ui.painter_at(plot);
        let end = axis.x(studio.history().end_time());
        painter.rect_filled(plot.with_min_x(end), 0, theme::BACKDROP);
        ruler::draw(&painter, axis, plot.with_max_y(plot.top() + RULER), plot.bottom());
        let mut top = plot.top() + RULER;
        let mut tooltip = None;
        for (row, height) in rows {
            let rect = Rect::from_x_y_ranges(plot.x_range(), top..=top + height);
            ui.painter().hline(whole.x_range(), top, Stroke::new(1.0, theme::LINE));
            label(ui.painter(), rect.with_min_x(whole.left()).with_max_x(plot.left()), row, studio);
            let pointer = response.hover_pos().filter(|&at| rect.contains(at) && !response.dragged());
            let track = Track { studio, history: studio.history(), painter: &painter, axis, rect, pointer };
            tooltip = tooltip.or(match row {
                Row::Loop => {
                    loop_lane::show(ui, &track, cx, &mut self.loop_anchor, plot.bottom());
                    None
                }
                Row::Cues => {
                    cue_lane::show(ui, &track, cx);
                    None
                }
                Row::Scale => curve::draw(&track),
                Row::Layer(layer) => bars::show(ui, &track, cx, layer),
                Row::Frames => meter::draw(&track),
                Row::Input => {
                    let tooltip = marks::inputs(&track);
                    self.repairs.show(ui, &track, cx, &response);
                    tooltip
                }
                Row::Follow => {
                    follow_lane::switch(ui, rect.with_min_x(whole.left()).with_max_x(plot.left()), cx);
                    follow_lane::draw(&track)
                }
                Row::GameInput => game_lanes::inputs(&track),
                Row::Watched(index) => game_lanes::watched(&track, index),
                Row::Events => marks::events(&track),
                Row::Flashes => marks::flashes(&track),
                Row::Notes => {
                    note_lane::show(ui, &track, cx);
                    None
                }
            });
            top += height;
        }
        let rate = studio.tick_rate();
        let hovered = response.hover_pos().map(|at| rate.tick_at(axis.time(at.x).max(Flicks::ZERO)));
        super::share::pointers::on_timeline(&painter, cx, |tick| axis.x(rate.time_of(tick)), hovered);
        playhead(&painter, axis.x(studio.moment().real_time()), plot.y_range());
        if let Some(tooltip) = tooltip {
            response.on_hover_text_at_pointer(tooltip);
        }
    }

    /// Scrubs, zooms and pans, and gives the axis that results.
    fn navigate(&mut self, ui: &Ui, response: &Response, cx: &mut PanelContext<'_>) -> Axis {
        let studio = cx.studio;
        let pixels = response.rect.x_range();
        let axis = Axis { window: self.window, pixels };
        if let Some(pointer) = response.hover_pos() {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            self.window.zoom(f64::from((-0.004 * scroll.y).exp() / pinch), axis.seconds(pointer.x));
            self.window.pan(f64::from(-scroll.x / pixels.span()));
        }
        if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
            self.window.pan(f64::from(-response.drag_delta().x / pixels.span()));
        }
        let holding = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        let moved_to = response
            .interact_pointer_pos()
            .filter(|_| holding || response.clicked() || response.drag_stopped_by(PointerButton::Primary));
        if let Some(pointer) = moved_to {
            // Dragging past either edge scrolls on.
            let beyond = (pointer.x - pixels.clamp(pointer.x)) / pixels.span();
            self.window.pan(f64::from(beyond * 12.0 * ui.input(|input| input.stable_dt.min(0.1))));
            let time = Flicks::from_seconds(axis.seconds(pixels.clamp(pointer.x)))
                + studio.tick_rate().period().times(0.5);
            cx.send(Playback::Scrub(studio.tick_rate().tick_at(time)));
        }
        let scrubbing = studio.mode() == Mode::Scrubbing;
        if !holding && (scrubbing || moved_to.is_some()) {
            cx.send(Playback::EndScrub);
        }
        let playhead = studio.moment().real_time();
        if std::mem::replace(&mut self.followed, playhead) != playhead
            && !scrubbing
            && ui.ctx().dragged_id().is_none()
        {
            self.window.reveal(playhead.seconds());
        }
        if studio.catching_up().is_none() {
            self.window.keep_within(studio.history().end_time().seconds());
        }
        Axis { window: self.window, pixels }
    }

    fn scroll_bar(&mut self, ui: &Ui, rect: Rect, studio: &Studio) {
        let response =
            named(ui.interact(rect, ui.scope_id().with("scroll"), Sense::DRAG), "Timeline scroll bar");
        let shown = self.window.share_of(studio.history().end_time().seconds());
        self.window.pan(f64::from(response.drag_delta().x / (rect.width() * shown.span())));
        let thumb = Rangef::new(rect.lerp_inside([shown.min, 0.0]).x, rect.lerp_inside([shown.max, 0.0]).x);
        let thumb = Rect::from_center_size(
            pos2(thumb.center(), rect.center().y),
            vec2(thumb.span().max(16.0) - 4.0, 4.0),
        );
        ui.painter().rect_filled(
            thumb,
            2,
            if response.hovered() || response.dragged() { theme::FAINT } else { theme::HOVERED },
        );
    }
}

/// Each row and its height. They grow into a tall window, and shrink when there are many layers.
fn rows(studio: &Studio, shows_following: bool, room: f32) -> Vec<(Row, f32)> {
    let layers = (0..studio.history().lanes().len()).map(|layer| (Row::Layer(LayerId(layer)), 20.0));
    let (cues, players) = match studio.history().capture() {
        None => (Some((Row::Cues, 18.0)), vec![(Row::Frames, 20.0), (Row::Input, 20.0)]),
        Some(capture) => {
            let watched =
                (0..capture.watched().len().min(MOST_WATCHED)).map(|index| (Row::Watched(index), 22.0));
            (None, watched.chain([(Row::GameInput, 30.0)]).collect())
        }
    };
    let rows: Vec<_> = [(Row::Loop, 17.0)]
        .into_iter()
        .chain(cues)
        .chain([(Row::Scale, 36.0)])
        .chain(layers)
        .chain(players)
        .chain(shows_following.then_some((Row::Follow, 18.0)))
        .chain([(Row::Events, 18.0)])
        .chain(studio.review.notes_on_the_take().next().map(|_| (Row::Notes, 18.0)))
        .chain(crate::footage::flashes::failures(studio).first().map(|_| (Row::Flashes, 18.0)))
        .collect();
    let natural: f32 = rows.iter().map(|row| row.1).sum();
    let stretch = (0.55 * room / natural).clamp(1.0, 1.4).min(room.max(60.0) / natural);
    rows.into_iter().map(|(row, height)| (row, (height * stretch).round().max(1.0))).collect()
}

fn label(painter: &Painter, rect: Rect, row: Row, studio: &Studio) {
    let (name, color) = match row {
        Row::Loop => ("loop", theme::SOFT),
        Row::Cues => ("cues", theme::SOFT),
        Row::Scale => ("scale", theme::SOFT),
        Row::Frames => ("player", palette::PLAYER),
        Row::Input | Row::GameInput => ("input", theme::SOFT),
        Row::Watched(index) => {
            let watched = studio.history().capture().and_then(|capture| capture.watched().get_index(index));
            (watched.map_or("", |(name, _)| name.as_str()), palette::PLAYER)
        }
        Row::Follow => ("follow", theme::SOFT),
        Row::Events => ("events", theme::SOFT),
        Row::Flashes => ("flashes", palette::BAD),
        Row::Notes => ("notes", palette::NOTE),
        Row::Layer(id) => {
            let name = studio.tuning().time.layers.get_index(id.0).map_or("", |(name, _)| name.as_str());
            painter.rect_filled(
                rect.with_max_x(rect.left() + 3.0).shrink2(vec2(0.0, 1.0)),
                0,
                palette::layer(id),
            );
            (name, palette::layer(id))
        }
    };
    if rect.height() >= 11.0 {
        fitted_text(
            painter,
            rect.left_center() + vec2(12.0, 0.0),
            rect.width() - 16.0,
            name,
            theme::plain(11.5),
            color,
        );
    }
}

fn playhead(painter: &Painter, x: f32, height: Rangef) {
    painter.vline(x, height, Stroke::new(3.5, Color32::from_black_alpha(110)));
    painter.vline(x, height, Stroke::new(1.5, palette::ACCENT));
    let head = Align2::CENTER_TOP.anchor_size(pos2(x, height.min + 2.0), vec2(11.0, 9.0));
    let outline = vec![
        head.left_top(),
        head.right_top(),
        head.right_bottom(),
        head.center_bottom() + vec2(0.0, 6.0),
        head.left_bottom(),
    ];
    painter.add(Shape::convex_polygon(outline, palette::ACCENT, Stroke::NONE));
}
