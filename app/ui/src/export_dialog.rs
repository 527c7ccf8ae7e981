//! The choices for a clip or a review page.

use std::ops::Range;

use egui::{Context, DragValue, Grid, Ui};
use glam::UVec2;
use timewright_base::palette::ACCENT;
use timewright_base::words;
use timewright_export::{Clip, Format, ffmpeg_advice};
use timewright_present::theme;
use timewright_sim::time::Flicks;
use timewright_studio::{ClipOrder, Command, FileCommand, FilePurpose, Studio};

use super::PanelContext;
use super::dialogs::{buttons, heading};
use super::widgets::named;
use crate::widgets::{modal, pick};

/// How much is offered when no loop is marked.
const USUAL_SECONDS: f64 = 10.0;

#[derive(Default)]
pub struct ExportDialog {
    /// The last choices, which the next export starts from.
    order: Option<ClipOrder>,
    pub is_open: bool,
    has_ffmpeg: bool,
    /// In the move editor: from the first frame to the end of a pass, alone and side by side.
    room_times: Option<[Range<Flicks>; 2]>,
}

/// The loop, or else the seconds up to the playhead.
fn usual_range(studio: &Studio) -> [Flicks; 2] {
    let length = Flicks::from_seconds(USUAL_SECONDS);
    let to = studio.world().real_time().max(length).min(studio.history().end_time());
    let marked = studio
        .marked_loop()
        .map(|(ticks, _)| [ticks.start, ticks.end].map(|tick| studio.tick_rate().time_of(tick)));
    marked.unwrap_or([(to - length).max(Flicks::ZERO), to])
}

impl ExportDialog {
    pub fn open(&mut self, studio: &Studio, is_page: bool) {
        self.is_open = true;
        self.has_ffmpeg = timewright_footage::ffmpeg::is_installed();
        self.room_times = studio.move_room().map(|room| room.clip_times(studio));
        let beside = studio.comparison.beside().is_some()
            || (is_page && studio.document.variants().played().is_some());
        let [from, to] = self
            .room_times
            .as_ref()
            .map_or_else(|| usual_range(studio), |own| [Flicks::ZERO, own[usize::from(beside)].end]);
        let usual = if self.has_ffmpeg { Format::Mp4 } else { Format::Gif };
        let clip = Clip { from, to, fps: usual.usual_fps(), speed: 1.0, size: UVec2::new(1280, 720) };
        let last = self.order.unwrap_or(ClipOrder {
            clip,
            format: None,
            clean: false,
            beside: false,
            with_footage: true,
            with_files: false,
        });
        self.order = Some(ClipOrder {
            clip: Clip { from, to, ..last.clip },
            format: (!is_page).then(|| last.format.unwrap_or(usual)),
            beside,
            with_files: false,
            ..last
        });
    }

    pub fn show(&mut self, context: &Context, cx: &mut PanelContext<'_>) {
        let Some(order) = self.order.as_mut().filter(|_| self.is_open) else { return };
        let modal = modal(context, "export").show(context, |ui| {
            ui.set_width(470.0);
            ui.spacing_mut().item_spacing.y = 8.0;
            let title = match (order.format, &self.room_times) {
                (None, None) => "Write a review page",
                (None, Some(_)) => "Write a review page of the move editor's loop",
                (Some(_), None) => "Export a clip",
                (Some(_), Some(_)) => "Export a clip of the move editor's loop",
            };
            heading(ui, title);
            Grid::new("choices")
                .min_col_width(80.0)
                .spacing([6.0, 8.0])
                .show(ui, |ui| choices(ui, order, cx.studio, self.has_ffmpeg, self.room_times.as_ref()));
            if !self.has_ffmpeg {
                ui.colored_label(ACCENT, ffmpeg_advice().replace('`', "") + ".");
            }
            let clip = order.clip.suited_to(order.format.unwrap_or(Format::Mp4));
            let frames = clip.frames();
            let [width, height] = clip.size.to_array();
            let files =
                if order.format == Some(Format::Png) && frames > 1 { ", each a numbered file" } else { "" };
            ui.colored_label(
                theme::FAINT,
                format!("{frames} frames of {width}×{height}{files}: {:.2} s", f64::from(frames) / clip.fps),
            );
            buttons(
                ui,
                [
                    ("Export…", FileCommand::AskForPath(FilePurpose::Export(*order))),
                    ("Cancel", FileCommand::Cancel),
                ],
            )
        });
        self.is_open = modal.inner.is_none() && !modal.should_close();
        cx.commands.extend(modal.inner.map(Command::from));
    }
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal(contents);
    ui.end_row();
}

fn range(ui: &mut Ui, clip: &mut Clip, (whole, end): (&str, Flicks), now: Flicks) {
    for (time, word) in [(&mut clip.from, "from"), (&mut clip.to, "to")] {
        let mut seconds = time.seconds();
        let field = DragValue::new(&mut seconds)
            .range(0.0..=end.seconds())
            .speed(0.02)
            .fixed_decimals(2)
            .prefix(format!("{word} "))
            .suffix(" s");
        if named(ui.add(field), format!("Clip {word}")).changed() {
            *time = Flicks::from_seconds(seconds);
        }
    }
    let mut range = [clip.from, clip.to];
    pick(ui, &mut range, [Flicks::ZERO, end], [whole; 2], theme::HOVERED);
    pick(ui, &mut range, [now; 2], ["This frame"; 2], theme::HOVERED);
    [clip.from, clip.to] = range;
}

fn choices(
    ui: &mut Ui,
    order: &mut ClipOrder,
    studio: &Studio,
    has_ffmpeg: bool,
    room_times: Option<&[Range<Flicks>; 2]>,
) {
    let clip = &mut order.clip;
    let end_with =
        |beside| room_times.map_or(studio.history().end_time(), |own| own[usize::from(beside)].end);
    let end = end_with(order.beside);
    if let Some(current) = &mut order.format {
        row(ui, "Format", |ui| {
            for format in Format::ALL {
                if ui
                    .add_enabled_ui(has_ffmpeg || format != Format::Mp4, |ui| {
                        pick(ui, current, format, [&format.extension().to_uppercase(); 2], theme::HOVERED)
                            .clicked()
                    })
                    .inner
                {
                    clip.fps = format.usual_fps();
                }
            }
        });
    }
    // A page of the room is one whole pass.
    if order.format.is_some() || room_times.is_none() {
        let in_the_room = room_times.zip(studio.move_room());
        let now = in_the_room.map(|(times, room)| times[usize::from(order.beside)].start + room.position());
        let whole = if now.is_some() { "One pass" } else { "Whole take" };
        row(ui, "Range", |ui| range(ui, clip, (whole, end), now.unwrap_or(studio.world().real_time())));
    }
    row(ui, "Size", |ui| {
        named(ui.add(DragValue::new(&mut clip.size.x).range(16..=7680)), "Clip width");
        named(ui.add(DragValue::new(&mut clip.size.y).range(16..=4320)), "Clip height");
        for height in [360, 720, 1080] {
            pick(
                ui,
                &mut clip.size,
                UVec2::new(height * 16 / 9, height),
                [&format!("{height}p"); 2],
                theme::HOVERED,
            );
        }
    });
    row(ui, "Frame rate", |ui| {
        named(
            ui.add(DragValue::new(&mut clip.fps).range(1.0..=240.0).speed(0.2).max_decimals(3)),
            "Clip frame rate",
        );
        for fps in [25.0, 30.0, 60.0] {
            pick(ui, &mut clip.fps, fps, [&format!("{fps} fps"); 2], theme::HOVERED);
        }
    });
    row(ui, "Speed", |ui| {
        for speed in [1.0, 0.5, 0.25, 0.1] {
            pick(ui, &mut clip.speed, speed, [&format!("{}×", words::number(speed)); 2], theme::HOVERED);
        }
        if ui.checkbox(&mut (clip.to < clip.from), "Backwards").changed() {
            std::mem::swap(&mut clip.from, &mut clip.to);
        }
    });
    row(ui, "Picture", |ui| {
        ui.checkbox(&mut order.clean, "No HUD or overlays");
        let has_variants = studio.document.variants().played().is_some();
        ui.checkbox(
            &mut order.beside,
            if has_variants { "Variants side by side" } else { "Beside the baseline" },
        );
        if [clip.from, clip.to] == [Flicks::ZERO, end] {
            clip.to = end_with(order.beside);
        }
    });
    let has_footage = studio.document.reference().is_some();
    if order.format.is_some() && has_footage && room_times.is_some() {
        row(ui, "Footage", |ui| _ = ui.checkbox(&mut order.with_footage, "Beside ours"));
    }
    if order.format.is_none() && (has_footage || studio.document.last_tuning().files().next().is_some()) {
        row(ui, "Its take", |ui| {
            let text = if has_footage {
                "With the models, sounds and footage"
            } else {
                "With the models and sounds"
            };
            ui.checkbox(&mut order.with_files, text)
                .on_hover_text("Whoever gets the folder can then take those files out of it.");
        });
    }
}
