//! The dialog in which a video is looked through, and one of its hits is chosen.

use egui::{Align2, Color32, Context, DragValue, Key, Rangef, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use glam::Vec2;
use timewright_base::palette::{ACCENT, BAD};
use timewright_base::words;
use timewright_footage::{Reading, Region, Screening};
use timewright_present::hud::stills;
use timewright_present::icons::Icon;
use timewright_present::text::{caption, fitted_text};
use timewright_present::theme;
use timewright_sim::take::Hit;
use timewright_sim::time::Flicks;
use timewright_studio::{Browser, Command, FileCommand, FootageCommand, Question};

use super::curves::{self, Curves};
use crate::PanelContext;
use crate::dialogs::{buttons, heading};
use crate::widgets::{icon_button, modal, named, plain_button};

const WIDTH: f32 = 720.0;
/// What the dialog needs beside its picture.
const REST_OF_HEIGHT: f32 = 370.0;
const LANE: f32 = 21.0;
/// In frames: what the lanes show before the contact, and after it.
const SHOWN: (f64, f64) = (4.0, 40.0);

/// In seconds: how much is kept before the contact, and after it.
pub struct FootageDialog([f64; 2]);

impl Default for FootageDialog {
    fn default() -> Self {
        Self([1.0, 1.5])
    }
}

impl FootageDialog {
    pub fn show(&mut self, context: &Context, cx: &mut PanelContext<'_>) {
        let studio = cx.studio;
        let Some(browser) =
            studio.footage.browser.as_ref().filter(|_| studio.question() == Some(&Question::Footage))
        else {
            return;
        };
        let modal = modal(context, "footage").show(context, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 6.0;
            heading(ui, &words::shortened(&browser.video.name(), 60));
            picture(ui, cx, browser);
            scrub_bar(ui, cx, browser);
            transport(ui, cx, browser);
            lanes(ui, browser);
            remarks(ui, browser);
            self.answers(ui, cx, browser)
        });
        let closed = modal.should_close().then(|| FileCommand::Cancel.into());
        cx.commands.extend(modal.inner.or(closed));
    }

    fn answers(&mut self, ui: &mut Ui, cx: &PanelContext<'_>, browser: &Browser) -> Option<Command> {
        let close = ("Close", FileCommand::Cancel.into());
        if browser.nearest_hit().is_none() || cx.studio.footage.is_keeping() {
            return buttons(ui, [close]);
        }
        let row = ui.horizontal(|ui| {
            ui.colored_label(theme::FAINT, "Keep");
            for (seconds, side) in self.0.iter_mut().zip(["before", "after"]) {
                let field = DragValue::new(seconds)
                    .range(0.1..=Browser::LONGEST_SIDE.seconds())
                    .speed(0.02)
                    .fixed_decimals(1);
                named(ui.add(field.suffix(format!(" s {side}"))), format!("Footage kept {side}"));
            }
            let around = Flicks::from_seconds(-self.0[0])..Flicks::from_seconds(self.0[1]);
            buttons(ui, [("Use this hit", FootageCommand::Keep(around).into()), close])
        });
        row.inner
    }
}

/// A drag on it marks the region to look at.
fn picture(ui: &mut Ui, cx: &mut PanelContext<'_>, browser: &Browser) {
    let height = (ui.ctx().content_rect().height() - REST_OF_HEIGHT).clamp(90.0, WIDTH * 9.0 / 16.0);
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::DRAG);
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0, Color32::BLACK);
    let Some(place) = browser.still().and_then(|still| stills::paint(&painter, rect, &still.jpeg)) else {
        return;
    };
    let share = |at: egui::Pos2| Vec2::from(<[f32; 2]>::from((at - place.min) / place.size()));
    if let Some(origin) = ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started()) {
        ui.data_mut(|data| data.insert_temp(response.id, origin));
    }
    let corners = ui.data(|data| data.get_temp(response.id)).zip(response.interact_pointer_pos());
    let dragged = corners.and_then(|(from, to)| Region::between(share(from), share(to)));
    if dragged.is_some() && response.drag_stopped() {
        cx.send(FootageCommand::LookAt(dragged));
    }
    let flashing = browser
        .found
        .iter()
        .flat_map(|found| &found.flashing)
        .filter(|own| (own.from..=own.to).contains(&browser.time));
    let marked = dragged.filter(|_| response.dragged()).or(browser.hints.region);
    for (region, color) in
        marked.map(|own| (own, ACCENT)).into_iter().chain(flashing.map(|own| (own.region, BAD)))
    {
        painter.rect_stroke(super::place_of(region, place), 0, Stroke::new(2.0, color), StrokeKind::Inside);
    }
    named(response, "The video").on_hover_cursor(egui::CursorIcon::Crosshair);
}

fn scrub_bar(ui: &mut Ui, cx: &mut PanelContext<'_>, browser: &Browser) {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, 24.0), Sense::CLICK | Sense::DRAG);
    let (rail, length) = (rect.shrink2(vec2(8.0, 10.0)), browser.length());
    let x = |time: Flicks| egui::lerp(rail.x_range(), time.share_of(length) as f32);
    let painter = ui.painter();
    painter.rect_filled(rail, 2, theme::HOVERED);
    for failure in browser.found.iter().flat_map(|found| &found.flashing) {
        painter.rect_filled(rail.with_min_x(x(failure.from)).with_max_x(x(failure.to) + 2.0), 2, BAD);
    }
    painter.vline(x(browser.time), rect.y_range(), Stroke::new(1.5, ACCENT));
    if let Some(pointer) = named(response, "Video scrub bar").interact_pointer_pos() {
        cx.send(FootageCommand::Seek(length.times(((pointer.x - rail.left()) / rail.width()).into())));
    }
    for (index, hit) in browser.hits.iter().enumerate() {
        let place = Rect::from_center_size(egui::pos2(x(hit.real), rail.center().y), vec2(12.0, 16.0));
        let is_chosen = browser.nearest_hit().is_some_and(|own| own.real == hit.real);
        Icon::Diamond.paint(painter, place.center(), 12.0, if is_chosen { ACCENT } else { theme::SOFT });
        if named(
            ui.interact(place, ui.scope_id().with(("hit", index)), Sense::CLICK),
            format!("Hit {}", index + 1),
        )
        .clicked()
        {
            cx.send(FootageCommand::Seek(hit.real));
        }
    }
}

fn transport(ui: &mut Ui, cx: &mut PanelContext<'_>, browser: &Browser) {
    ui.horizontal(|ui| {
        let is_typing = ui.memory(|memory| memory.focused().is_some());
        let steps = [
            (Icon::StepBack, "Picture before", [Key::ArrowLeft, Key::Comma]),
            (Icon::StepForward, "Next picture", [Key::ArrowRight, Key::Period]),
        ];
        for (forward, (icon, name, keys)) in [false, true].into_iter().zip(steps) {
            let is_pressed = !is_typing && ui.input(|input| keys.iter().any(|&key| input.key_pressed(key)));
            if icon_button(ui, icon, name, vec2(28.0, 24.0), None).on_hover_text(name).clicked() || is_pressed
            {
                cx.send(FootageCommand::Step { forward });
            }
        }
        ui.label(egui::RichText::new(format!("{:.3} s", browser.time.seconds())).font(theme::figures(12.0)));
        ui.add_space(8.0);
        let mark = plain_button(ui, Icon::Diamond, "Mark a hit here", "Mark a hit here");
        if mark.on_hover_text("On the last picture in which the action moved.").clicked() {
            cx.send(FootageCommand::Mark);
        }
        if browser.hints.region.is_none() {
            ui.colored_label(theme::FAINT, "Drag a box round the fighters to look only there.");
        } else if plain_button(ui, Icon::Cross, "Look everywhere", "Look everywhere").clicked() {
            cx.send(FootageCommand::LookAt(None));
        }
        crate::widgets::from_the_right(ui, 24.0, |ui| {
            let place = browser
                .nearest_hit()
                .and_then(|hit| browser.hits.iter().position(|own| own.real == hit.real));
            ui.colored_label(
                theme::SOFT,
                match (browser.progress(), place) {
                    (Some(progress), _) => format!("Measuring, {}", words::percent(progress.share())),
                    (None, Some(place)) => format!("Hit {} of {}", place + 1, browser.hits.len()),
                    (None, None) => "No hit was found".into(),
                },
            );
        });
    });
}

/// Of the nearest hit. They keep their room, so that nothing moves when that is found.
fn lanes(ui: &mut Ui, browser: &Browser) {
    let (whole, _) = ui.allocate_exact_size(vec2(WIDTH, LANE * Reading::ALL.len() as f32), Sense::hover());
    let span = Rangef::new(whole.left() + 60.0, whole.left() + 310.0);
    let painter = ui.painter_at(whole);
    painter.rect_filled(Rect::from_x_y_ranges(span, whole.y_range()), 4, theme::WELL);
    let x = |at: Flicks| egui::lerp(span, ((at.over(Flicks::FRAME) + SHOWN.0) / (SHOWN.0 + SHOWN.1)) as f32);
    let plot = painter.with_clip_rect(Rect::from_x_y_ranges(span, whole.y_range()));
    let hit: Option<&Hit> = browser.nearest_hit();
    for (row, reading) in Reading::ALL.into_iter().enumerate() {
        let rect = Rect::from_min_size(whole.min + vec2(0.0, LANE * row as f32), vec2(WIDTH, LANE));
        caption(&painter, rect.left_center(), Align2::LEFT_CENTER, reading.word(), 11.5);
        let Some(hit) = hit else { continue };
        Curves::of(reading, Some(hit), None).paint(
            &plot,
            x,
            rect.y_range().shrink(3.0),
            curves::color(reading),
        );
        let (left, text) = (egui::pos2(span.max + 10.0, rect.center().y), reading.in_full(hit));
        let ink = if reading.is_in(hit) { theme::TEXT } else { theme::FAINT };
        fitted_text(&painter, left, whole.right() - left.x, &text, theme::plain(12.0), ink);
        named(
            ui.interact(rect, ui.scope_id().with(row), Sense::hover()),
            format!("{}: {text}", reading.word()),
        );
    }
    hit.into_iter().for_each(|hit| {
        _ = plot.vline(x(browser.time - hit.real), whole.y_range(), Stroke::new(1.5, ACCENT))
    });
}

fn remarks(ui: &mut Ui, browser: &Browser) {
    let Some(found) = &browser.found else { return ui.add_space(21.0) };
    found.remarks.iter().for_each(|remark| _ = ui.colored_label(ACCENT, remark));
    match found.flashing.first() {
        Some(failure) => {
            ui.colored_label(BAD, format!("{failure} That is a risk to photosensitive viewers."))
        }
        None => ui.colored_label(theme::FAINT, format!("It does not flash too fast. {}", Screening::CAVEAT)),
    };
}
