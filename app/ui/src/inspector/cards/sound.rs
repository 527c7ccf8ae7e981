//! A sound's values, and its waveform, on which its start is dragged.

use egui::{CursorIcon, Id, Sense, Stroke, Ui, vec2};
use timewright_base::palette::ACCENT;
use timewright_present::sound::Waveforms;
use timewright_present::theme;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Family, Name, Sound};

use crate::inspector::form::Form;
use crate::widgets::named;

const HEIGHT: f32 = 38.0;
/// How much is shown after the file's leading silence.
const SHOWN: Flicks = Flicks::from_frames(30);

pub fn rows(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    let table = Family::Sound.key().join(name);
    for field in Sound::fields() {
        if field.key == "start" && form.tuning.sounds[name].file.is_some() {
            start(ui, form, name);
        } else if field.key != "start" || form.is_revealing(ui, &table.join("start")) {
            form.row(ui, &table.join(field.key), field);
        }
    }
}

/// Shows nothing for a sound that has no file.
pub fn start(ui: &mut Ui, form: &mut Form<'_, '_>, name: &Name) {
    let Some(sound) = form.tuning.sounds.get(name).filter(|sound| sound.file.is_some()) else { return };
    let values = form.cx.studio.document.timeline().values();
    let waveform =
        ui.data_mut(|data| data.get_temp_mut_or_default::<Waveforms>(Id::NULL).of(sound, values).clone());
    let key = Family::Sound.key().join(name).join("start");
    let in_ms = |time: Flicks| format!("{:.0}ms", 1e3 * time.seconds());
    if let Some(field) = Sound::fields().iter().find(|field| field.key == "start") {
        form.filled_row(ui, &key, field, Some(&in_ms(waveform.silence).into()));
    }
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    let response = named(response, format!("Waveform of {name}"))
        .on_hover_cursor(CursorIcon::ResizeHorizontal)
        .on_hover_text("It plays from the line, which can be dragged.");
    let shown = waveform.length.min(waveform.silence + SHOWN);
    let line = egui::lerp(rect.x_range(), waveform.start_of(sound).share_of(shown) as f32);
    let (painter, peaks) = (ui.painter_at(rect.expand(1.0)), waveform.peaks(Flicks::ZERO, shown));
    painter.rect_filled(rect, 4, theme::WELL);
    for (index, peak) in peaks.iter().enumerate() {
        let x = egui::lerp(rect.x_range(), (index as f32 + 0.5) / peaks.len() as f32);
        let half = (0.45 * HEIGHT * peak).max(0.4);
        let color = if x < line { theme::FAINT } else { theme::TEXT };
        painter.vline(x, rect.center().y - half..=rect.center().y + half, Stroke::new(1.5, color));
    }
    painter.vline(line, rect.y_range(), Stroke::new(2.0, ACCENT));
    if let Some(pointer) = response.interact_pointer_pos() {
        form.set(key, in_ms(shown.times(egui::remap_clamp(pointer.x, rect.x_range(), 0.0..=1.0).into())));
    }
}
