//! What one request of an effect asks for over its life, with a dot on the one that is running.

use egui::{Align2, Color32, Pos2, Sense, Shape, Stroke, Ui, pos2, vec2};
use timewright_base::words;
use timewright_present::text::caption;
use timewright_present::theme;
use timewright_sim::time::{Flicks, Lifetime};
use timewright_sim::tuning::Effect;

use crate::widgets::named;

const SAMPLES: u8 = 160;

pub fn show(ui: &mut Ui, effect: &Effect, running_age: Option<Flicks>, color: Color32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width() - 4.0, 72.0), Sense::hover());
    let painter = ui.painter_at(rect);
    let plot = rect.with_min_x(rect.left() + 20.0).with_max_y(rect.bottom() - 8.0).shrink2(vec2(12.0, 9.0));
    let length = effect.duration.flicks().unwrap_or(effect.blend_in.flicks().times(2.0).max(Flicks::SECOND));
    let share = |step: u8| f64::from(step) / f64::from(SAMPLES);
    let values: Vec<_> = (0..=SAMPLES).map(|step| effect.value_at(length.times(share(step))).get()).collect();
    let top = values.iter().copied().fold(1.0, f64::max);
    let at = |share: f64, value: f64| plot.lerp_inside([share as f32, 1.0 - (value / top).min(1.0) as f32]);

    painter.rect_filled(rect, 6, theme::WELL);
    for value in [0.0, 1.0] {
        painter.hline(plot.x_range().expand(6.0), at(0.0, value).y, Stroke::new(1.0, theme::LINE));
        caption(&painter, at(0.0, value) - vec2(14.0, 0.0), Align2::RIGHT_CENTER, words::number(value), 10.0);
    }
    let curve: Vec<Pos2> = (0..=SAMPLES).zip(&values).map(|(step, &value)| at(share(step), value)).collect();
    let normal = at(0.0, 1.0).y;
    painter.add(crate::widgets::shading(&curve, normal, color.gamma_multiply(0.16)));
    let lead_in = [pos2(plot.left() - 6.0, normal), pos2(plot.left(), normal)];
    let lead_out = [pos2(plot.right(), normal), pos2(plot.right() + 6.0, normal)]
        .into_iter()
        .filter(|_| effect.duration != Lifetime::Forever);
    let mut line: Vec<_> = lead_in.into_iter().chain(curve).chain(lead_out).collect();
    line.dedup();
    painter.add(Shape::line(line, Stroke::new(1.6, color)));
    if let Some(age) = running_age {
        painter.circle(
            at(age.share_of(length), effect.value_at(age).get()),
            3.5,
            Color32::WHITE,
            Stroke::new(1.5, theme::WELL),
        );
    }

    let (lasts, bottom) = (
        effect.duration.flicks().map_or("until released".into(), words::seconds_and_frames),
        rect.bottom() - 2.0,
    );
    caption(&painter, pos2(plot.right() + 6.0, bottom), Align2::RIGHT_BOTTOM, lasts, 10.0);
    caption(
        &painter,
        pos2(plot.left() - 6.0, bottom),
        Align2::LEFT_BOTTOM,
        format!("{} time", effect.clock.word()),
        10.0,
    );
    if let Some(pointer) = response.hover_pos() {
        let age = length.times(f64::from(((pointer.x - plot.left()) / plot.width()).clamp(0.0, 1.0)));
        response.clone().on_hover_text_at_pointer(format!(
            "{}× after {}",
            words::scale(effect.value_at(age)),
            words::seconds_and_frames(age)
        ));
    }
    named(response, "Effect curve");
}
