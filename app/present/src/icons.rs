//! Icons, drawn as shapes so that they are sharp at any scale and need no font.

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Play,
    Reverse,
    Stop,
    Pause,
    StepBack,
    StepForward,
    ToStart,
    ToEnd,
    Rewind,
    Dot,
    Diamond,
    Plus,
    Minus,
    Fit,
    Reset,
    Cross,
    Tick,
    More,
    Closed,
    Opened,
    Bolt,
    Spark,
    Flag,
    Search,
}

impl Icon {
    /// Fills a square of side `size` around `centre`.
    pub fn paint(self, painter: &Painter, centre: Pos2, size: f32, color: Color32) {
        let place = |points: &[(f32, f32)]| {
            points.iter().map(|&(x, y)| centre + vec2(x, y) * 0.5 * size).collect::<Vec<_>>()
        };
        let fill = |points: &[(f32, f32)]| {
            painter.add(Shape::convex_polygon(place(points), color, Stroke::NONE));
        };
        let line = |points: &[(f32, f32)]| {
            painter.add(Shape::line(place(points), Stroke::new(0.14 * size, color)));
        };
        let bar = |left: f32, right: f32| fill(&[(left, -0.8), (right, -0.8), (right, 0.8), (left, 0.8)]);
        let wedge = |base: f32, tip: f32| fill(&[(base, -0.85), (tip, 0.0), (base, 0.85)]);
        let way = if matches!(self, Self::Reverse | Self::StepBack | Self::ToStart) { -1.0 } else { 1.0 };
        match self {
            Self::Play | Self::Reverse => wedge(-0.6 * way, 0.85 * way),
            Self::Stop => bar(-0.8, 0.8),
            Self::Pause => [-0.7, 0.2].into_iter().for_each(|left| bar(left, left + 0.5)),
            Self::StepBack | Self::StepForward => {
                bar(-0.8 * way, -0.45 * way);
                wedge(-0.15 * way, 0.95 * way);
            }
            Self::ToStart | Self::ToEnd => {
                wedge(-way, -0.1 * way);
                wedge(-0.15 * way, 0.75 * way);
                bar(0.72 * way, way);
            }
            Self::Rewind => [0.0, 1.0].into_iter().for_each(|base| wedge(base, base - 1.05)),
            Self::Dot => drop(painter.circle_filled(centre, 0.4 * size, color)),
            Self::Spark => fill(&[(0.0, -0.9), (0.35, 0.0), (0.0, 0.9), (-0.35, 0.0)]),
            Self::Flag => {
                line(&[(-0.65, 1.0), (-0.65, -1.0)]);
                fill(&[(-0.65, -1.0), (0.95, -0.35), (-0.65, 0.3)]);
            }
            Self::Diamond => fill(&[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]),
            Self::Plus => {
                [[(-0.8, 0.0), (0.8, 0.0)], [(0.0, -0.8), (0.0, 0.8)]].iter().for_each(|ends| line(ends))
            }
            Self::Minus => line(&[(-0.8, 0.0), (0.8, 0.0)]),
            Self::Fit => [-1.0, 1.0].into_iter().for_each(|side: f32| {
                line(&[(side, -0.8), (side, 0.8)]);
                fill(&[(0.15 * side, -0.5), (0.8 * side, 0.0), (0.15 * side, 0.5)]);
            }),
            Self::Search => {
                let ring = (0..=16_u8).map(|step| (std::f32::consts::TAU * f32::from(step) / 16.0).sin_cos());
                line(&Vec::from_iter(ring.map(|(y, x)| (0.72 * x - 0.25, 0.72 * y - 0.25))));
                line(&[(0.3, 0.3), (1.0, 1.0)]);
            }
            Self::Reset => {
                let arc: Vec<_> = (0..14)
                    .map(|step| (-2.2 + 0.37 * step as f32).sin_cos())
                    .map(|(y, x)| (0.78 * x, 0.78 * y))
                    .collect();
                line(&arc);
                fill(&[(-0.95, -1.0), (-0.1, -0.25), (-1.0, -0.1)]);
            }
            Self::Cross => [-0.7, 0.7].into_iter().for_each(|x: f32| line(&[(x, -0.7), (-x, 0.7)])),
            Self::Tick => line(&[(-0.85, 0.05), (-0.3, 0.65), (0.85, -0.65)]),
            Self::More => place(&[(-0.8, 0.0), (0.0, 0.0), (0.8, 0.0)]).into_iter().for_each(|dot| {
                painter.circle_filled(dot, 0.11 * size, color);
            }),
            Self::Closed => line(&[(-0.3, -0.7), (0.4, 0.0), (-0.3, 0.7)]),
            Self::Opened => line(&[(-0.7, -0.3), (0.0, 0.4), (0.7, -0.3)]),
            Self::Bolt => [1.0, -1.0].into_iter().for_each(|half: f32| {
                fill(&[(0.35 * half, -1.1 * half), (0.08 * half, 0.2 * half), (-0.7 * half, 0.2 * half)]);
            }),
        }
    }
}
