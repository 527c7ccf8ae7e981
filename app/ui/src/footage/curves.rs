//! A measure's curve in a lane: the footage's dashed, and ours solid.

use egui::{Color32, Painter, Rangef, Shape, Stroke, pos2};
use timewright_footage::Reading;
use timewright_present::theme;
use timewright_sim::feedback::TrackKind;
use timewright_sim::take::Hit;
use timewright_sim::time::Flicks;

use crate::track_kinds;
use crate::widgets::shading;

pub fn color(reading: Reading) -> Color32 {
    track_kinds::color(match reading {
        Reading::Freeze => TrackKind::Time,
        Reading::Shake => TrackKind::Shake,
        Reading::Zoom => TrackKind::Zoom,
        Reading::Flash => TrackKind::ScreenFlash,
        Reading::Sound => TrackKind::Sound,
    })
}

/// Times are from the contact.
pub struct Curves {
    pub solid: Vec<(Flicks, f32)>,
    pub dashed: Vec<(Flicks, f32)>,
}

impl Curves {
    pub fn of(reading: Reading, solid: Option<&Hit>, dashed: Option<&Hit>) -> Self {
        let [solid, dashed] =
            [solid, dashed].map(|hit| hit.map(|hit| reading.curve(hit)).unwrap_or_default());
        Self { solid, dashed }
    }

    /// Both to one scale.
    pub fn paint(&self, painter: &Painter, x: impl Fn(Flicks) -> f32, height: Rangef, color: Color32) {
        let top = self.solid.iter().chain(&self.dashed).map(|own| own.1).fold(1e-6, f32::max);
        let point =
            |&(at, level): &(Flicks, f32)| pos2(x(at), height.max - (height.span() - 1.0) * level / top);
        let [solid, dashed] =
            [&self.solid, &self.dashed].map(|curve| Vec::from_iter(curve.iter().map(point)));
        painter.add(shading(&solid, height.max, color.gamma_multiply(0.3)));
        painter.add(Shape::line(solid, Stroke::new(1.3, color)));
        painter.extend(Shape::dashed_line(&dashed, Stroke::new(1.3, theme::TEXT), 4.0, 3.0));
    }
}
