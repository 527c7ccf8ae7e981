//! The stretch of the take that is in view, and its mapping to the screen.

use egui::Rangef;
use timewright_sim::time::Flicks;

/// Six frames, and a little over the longest take.
const SPANS: (f64, f64) = (0.1, 16_000.0);
/// The share of the view that is kept clear before time 0, so that marks there show whole.
const LEAD_IN: f64 = 0.012;

/// In seconds of real time.
#[derive(Clone, Copy)]
pub struct Window {
    start: f64,
    span: f64,
}

impl Default for Window {
    fn default() -> Self {
        Self { start: -12.0 * LEAD_IN, span: 12.0 }
    }
}

impl Window {
    /// Keeps the time `about` in the same place.
    pub fn zoom(&mut self, factor: f64, about: f64) {
        let span = (self.span * factor).clamp(SPANS.0, SPANS.1);
        self.start = about - (about - self.start) * (span / self.span);
        self.span = span;
    }

    /// By a share of the view.
    pub fn pan(&mut self, share: f64) {
        self.start += share * self.span;
    }

    pub fn fit(&mut self, end: f64) {
        self.span = (1.15 * end).clamp(1.0, SPANS.1);
        self.start = -LEAD_IN * self.span;
    }

    /// Scrolls as little as it takes to bring `time` well inside.
    pub fn reveal(&mut self, time: f64) {
        self.start = self.start.clamp(time - 0.9 * self.span, time - 0.06 * self.span);
    }

    pub fn keep_within(&mut self, end: f64) {
        self.start = self.start.min(end - 0.05 * self.span).max(-LEAD_IN * self.span);
    }

    /// The part in view of a take that ends at `end`, from 0 to 1.
    pub fn share_of(&self, end: f64) -> Rangef {
        let start = self.start.max(0.0);
        let whole = end.max(start + self.span);
        Rangef::new((start / whole) as f32, ((start + self.span) / whole) as f32)
    }
}

#[derive(Clone, Copy)]
pub struct Axis {
    pub window: Window,
    pub pixels: Rangef,
}

impl Axis {
    /// Held near the view, since shapes millions of points wide lose their precision.
    pub fn x(&self, time: Flicks) -> f32 {
        let share = ((time.seconds() - self.window.start) / self.window.span).clamp(-1.0, 2.0);
        self.pixels.min + self.pixels.span() * share as f32
    }

    pub fn seconds(&self, x: f32) -> f64 {
        self.window.start + self.seconds_per_point() * f64::from(x - self.pixels.min)
    }

    pub fn time(&self, x: f32) -> Flicks {
        Flicks::from_seconds(self.seconds(x))
    }

    /// A whole swing falls on one point, so lanes show where things happen and not each thing.
    pub fn is_far(&self) -> bool {
        self.seconds_per_point() > 0.25
    }

    pub fn seconds_per_point(&self) -> f64 {
        self.window.span / f64::from(self.pixels.span())
    }
}
