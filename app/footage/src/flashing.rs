//! Screens pictures for flashing, by the TRACE guidelines of 2024 (doi:10.1145/3694790).
//!
//! A point's transition counts when enough points round it change the same way at that time. The picture fails where
//! enough points have had more than six such transitions, in alternating ways, within a second.

use std::collections::VecDeque;
use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec3};
use timewright_sim::time::Flicks;

use crate::{Picture, Region};

/// Points lie 8 pixels apart on a screen of 1920×1080, so the guidelines' square of 416 has 52 a side.
const SCREEN: Vec2 = Vec2::new(240.0, 135.0);
const SQUARE: usize = 52;
const LEAST_AREA: usize = SQUARE * SQUARE / 4;
const MOST_TRANSITIONS: usize = 6;
/// In milliseconds. A second is shortened by what files round their times to, so that three flashes a second pass.
const SECOND: i32 = 995;
const SLOWEST: i32 = 65;
/// Points that have changed within this long still count toward the area of those that change now.
const TOGETHER: i32 = 20;
const LEAST_LUMINANCE: f32 = 0.1;
/// From this luminance of the darker state, the Michelson contrast counts instead.
const BRIGHT: f32 = 0.8;
const LEAST_CONTRAST: f32 = 1.0 / 17.0;
const LEAST_CHROMA: f32 = 0.2;
const RED_SHARE: f32 = 0.8;
/// In linear light. In a darker red the shares of its channels are only noise.
const DIMMEST_RED: f32 = 0.02;

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        coded @ ..=0.04045 => coded / 12.92,
        coded => ((coded + 0.055) / 1.055).powf(2.4),
    })
});

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FlashKind {
    Luminance,
    Red,
}

/// A stretch in which the picture flashes too fast.
#[derive(Clone, Debug, PartialEq)]
pub struct FlashFailure {
    pub kind: FlashKind,
    pub from: Flicks,
    pub to: Flicks,
    /// Round the points that flash.
    pub region: Region,
}

/// A point's colour, as the guidelines judge it.
#[derive(Clone, Copy)]
struct State {
    luminance: f32,
    color: [u8; 3],
    is_red: bool,
}

struct Earlier {
    /// When it came, and when the next picture replaced it.
    since: i32,
    until: i32,
    states: Vec<State>,
}

/// One kind's transitions at each point.
struct Counter {
    kind: FlashKind,
    /// The way of the last: 1 to brighter or to red, −1 back, or 0.
    ways: Vec<i8>,
    /// The latest, newest first.
    times: Vec<[i32; MOST_TRANSITIONS + 1]>,
}

pub struct Screening {
    grid: UVec2,
    /// For the size of the pictures: where each point lies in one.
    places: (UVec2, Vec<u32>),
    /// Newest first.
    earlier: VecDeque<Earlier>,
    counters: [Counter; 2],
    failures: Vec<FlashFailure>,
}

impl std::fmt::Display for FlashFailure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let what = if self.kind == FlashKind::Red { "flashes red" } else { "flashes" };
        let (from, to) = (self.from.seconds(), self.to.seconds());
        write!(
            f,
            "From {from:.2} to {to:.2} s the picture {what} more than three times in a second, {}.",
            self.region
        )
    }
}

impl Screening {
    pub const CAVEAT: &str = "A pass is a screening, and no certificate.";

    /// For pictures of this shape, shown as large as a screen of 16 to 9 allows.
    pub fn new(size: UVec2) -> Self {
        let grid =
            (size.as_vec2() * (SCREEN / size.as_vec2()).min_element()).round().as_uvec2().max(UVec2::ONE);
        let points = grid.element_product() as usize;
        let counter = |kind| Counter { kind, ways: vec![0; points], times: vec![[i32::MIN / 2; _]; points] };
        Self {
            grid,
            places: (UVec2::ZERO, Vec::new()),
            earlier: VecDeque::new(),
            counters: [FlashKind::Luminance, FlashKind::Red].map(counter),
            failures: Vec::new(),
        }
    }

    /// In order of time.
    pub fn show(&mut self, picture: &Picture) {
        if self.places.0 != picture.size {
            self.places = (picture.size, places(self.grid, picture.size));
        }
        let now = (1e3 * picture.time.seconds()).round() as i32;
        let linear = &*LINEAR;
        let states: Vec<_> =
            picture.pixels_at(&self.places.1).map(|color| State::of(color, linear)).collect();
        self.earlier.front_mut().into_iter().for_each(|last| last.until = now);
        // The step from the last picture is sudden however long that was shown.
        self.earlier.retain(|earlier| now - earlier.since <= SLOWEST || earlier.until == now);
        for counter in &mut self.counters {
            let Some((since, region)) = counter.count(&states, &self.earlier, now, self.grid) else {
                continue;
            };
            let failure = FlashFailure {
                kind: counter.kind,
                from: Flicks::from_millis(since.into()),
                to: picture.time,
                region,
            };
            match self
                .failures
                .iter_mut()
                .rfind(|last| last.kind == failure.kind)
                .filter(|last| last.to >= failure.from)
            {
                Some(last) => last.to = failure.to,
                None => self.failures.push(failure),
            }
        }
        self.earlier.push_front(Earlier { since: now, until: now, states });
    }

    pub fn failures(self) -> Vec<FlashFailure> {
        self.failures
    }
}

/// Every other point lies half a row lower, so that the area of a thin shape comes out right.
fn places(grid: UVec2, size: UVec2) -> Vec<u32> {
    let place = |x: u32, y: u32| {
        let share = Vec2::new(x as f32 + 0.25, y as f32 + 0.25 + 0.5 * (x % 2) as f32) / grid.as_vec2();
        let pixel = (share * size.as_vec2()).as_uvec2().min(size - 1);
        pixel.y * size.x + pixel.x
    };
    (0..grid.y).flat_map(|y| (0..grid.x).map(move |x| place(x, y))).collect()
}

impl State {
    fn of(color: [u8; 3], linear: &[f32; 256]) -> Self {
        let [red, green, blue] = color.map(|byte| linear[usize::from(byte)]);
        let is_red = red >= DIMMEST_RED && red >= RED_SHARE * (red + green + blue);
        Self { luminance: 0.2126 * red + 0.7152 * green + 0.0722 * blue, color, is_red }
    }

    /// In CIE 1976 u′v′. Black has the white point's.
    fn chroma(&self) -> Vec2 {
        let light = Vec3::from(self.color.map(|byte| LINEAR[usize::from(byte)])) + 1e-6;
        let x = light.dot(Vec3::new(0.4124, 0.3576, 0.1805));
        let y = light.dot(Vec3::new(0.2126, 0.7152, 0.0722));
        let z = light.dot(Vec3::new(0.0193, 0.1192, 0.9505));
        Vec2::new(4.0 * x, 9.0 * y) / (x + 15.0 * y + 3.0 * z)
    }

    /// The way of the transition from `before`, or 0.
    fn way_from(&self, before: &Self, kind: FlashKind) -> i8 {
        match kind {
            FlashKind::Luminance => {
                let (change, darker) =
                    (self.luminance - before.luminance, self.luminance.min(before.luminance));
                let least = if darker < BRIGHT {
                    LEAST_LUMINANCE
                } else {
                    LEAST_CONTRAST * (self.luminance + before.luminance)
                };
                i8::from(change >= least) - i8::from(-change >= least)
            }
            FlashKind::Red
                if self.is_red != before.is_red
                    && self.chroma().distance(before.chroma()) >= LEAST_CHROMA =>
            {
                if self.is_red {
                    1
                } else {
                    -1
                }
            }
            FlashKind::Red => 0,
        }
    }
}

impl Counter {
    /// Takes the next picture. If that fails, gives when its flashing began, and where it is.
    fn count(
        &mut self,
        states: &[State],
        earlier: &VecDeque<Earlier>,
        now: i32,
        grid: UVec2,
    ) -> Option<(i32, Region)> {
        let mut has_counted = false;
        // One transition starts from one picture. Taken together, several would make a flash of anything that moves.
        for before in earlier {
            let turn = |(point, (state, was)): (usize, (&State, &State))| {
                let way = state.way_from(was, self.kind);
                // What was there before its last transition is no start for another.
                way * i8::from(way != self.ways[point] && before.until > self.times[point][0])
            };
            let turns: Vec<_> = states.iter().zip(&before.states).enumerate().map(turn).collect();
            for way in [1, -1].into_iter().filter(|way| turns.contains(way)) {
                let is_turning = |point: usize| {
                    turns[point] == way || (self.ways[point] == way && now - self.times[point][0] <= TOGETHER)
                };
                let Some(covered) = in_a_large_area(grid, is_turning) else { continue };
                for point in (0..turns.len()).filter(|&point| turns[point] == way && covered[point]) {
                    self.times[point].rotate_right(1);
                    (self.times[point][0], self.ways[point], has_counted) = (now, way, true);
                }
            }
        }
        let oldest = |point: usize| self.times[point][MOST_TRANSITIONS];
        let is_failing = |point: usize| now - oldest(point) < SECOND;
        let covered = has_counted.then(|| in_a_large_area(grid, is_failing))??;
        let failing = (0..states.len()).filter(|&point| covered[point] && is_failing(point));
        let corner = |point: usize| UVec2::new(point as u32 % grid.x, point as u32 / grid.x);
        let (min, max) = failing
            .clone()
            .map(corner)
            .fold((grid, UVec2::ZERO), |(min, max), own| (min.min(own), max.max(own + 1)));
        let [min, max] = [min, max].map(|corner| corner.as_vec2() / grid.as_vec2());
        Some((failing.map(oldest).min()?, Region { min, max }))
    }
}

/// For each point, whether it lies in a square of which a quarter is marked. `None` if none does.
fn in_a_large_area(grid: UVec2, is_marked: impl Fn(usize) -> bool) -> Option<Vec<bool>> {
    let (width, height) = (grid.x as usize, grid.y as usize);
    let marks: Vec<_> = (0..width * height).map(is_marked).collect();
    if marks.iter().filter(|&&mark| mark).count() < LEAST_AREA {
        return None;
    }
    let (marks, side) = (SummedArea::of(&marks, width), SQUARE);
    let corners = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let full: Vec<_> = corners()
        .map(|(x, y)| marks.within(x..(x + side).min(width), y..(y + side).min(height)) >= LEAST_AREA)
        .collect();
    let full = full.contains(&true).then(|| SummedArea::of(&full, width))?;
    Some(
        corners()
            .map(|(x, y)| {
                full.within((x + 1).saturating_sub(side)..x + 1, (y + 1).saturating_sub(side)..y + 1) > 0
            })
            .collect(),
    )
}

/// For each corner, the marks above it and to its left.
struct SummedArea {
    stride: usize,
    sums: Vec<u32>,
}

impl SummedArea {
    fn of(marks: &[bool], width: usize) -> Self {
        let stride = width + 1;
        let mut sums = vec![0; stride];
        for row in marks.chunks_exact(width) {
            sums.push(0);
            let mut along = 0;
            for &mark in row {
                along += u32::from(mark);
                sums.push(sums[sums.len() - stride] + along);
            }
        }
        Self { stride, sums }
    }

    fn within(&self, across: std::ops::Range<usize>, down: std::ops::Range<usize>) -> usize {
        let at = |x: usize, y: usize| self.sums[y * self.stride + x];
        (at(across.end, down.end) + at(across.start, down.start)
            - at(across.start, down.end)
            - at(across.end, down.start)) as usize
    }
}
