//! Drawn clips whose hits are known: figures that walk over a cluttered ground, under a HUD.

use std::f32::consts::TAU;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use glam::{UVec2, Vec2, Vec3};
use timewright_base::failure::Failure;
use timewright_sim::time::Flicks;

use crate::ffmpeg::not_run;
use crate::{Picture, ffmpeg};

/// The ground repeats after this many texels, and a picture is 360 of them high.
const GROUND: usize = 1024;
const TEXELS_HIGH: f32 = 360.0;
const SHAKE_HZ: f32 = 14.0;

/// Times are in frames of the clip, and amounts as they are measured.
#[derive(Clone, Copy, Debug, Default)]
pub struct StagedHit {
    pub frame: u32,
    pub freeze: u32,
    /// The action's speed meanwhile.
    pub crawl: f32,
    pub shake: Vec2,
    pub zoom: f32,
    pub flash: f32,
    pub flash_color: Vec3,
}

#[derive(Clone, Debug)]
pub struct Staging {
    pub seed: u32,
    pub size: UVec2,
    pub fps: u32,
    pub frames: u32,
    pub hits: Vec<StagedHit>,
    /// In heights a second. It stands with the action.
    pub pan: f32,
    pub cut: Option<u32>,
    /// The share of frames that a capture repeats.
    pub repeats: f32,
    /// Each figure holds a pose for this many frames.
    pub hold: u32,
}

impl Default for Staging {
    fn default() -> Self {
        let (size, hits) = (UVec2::new(480, 270), Vec::new());
        Self { seed: 1, size, fps: 60, frames: 120, hits, pan: 0.0, cut: None, repeats: 0.0, hold: 1 }
    }
}

/// From 0 to 1.
pub fn noise(seed: u32, nth: u32) -> f32 {
    let mixed = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    (mixed(mixed(mixed(seed.wrapping_add(1)) ^ nth)) >> 8) as f32 / (1 << 24) as f32
}

fn ground(seed: u32) -> Vec<Vec3> {
    let mut texels = vec![Vec3::splat(0.2); GROUND * GROUND];
    for block in 0..3000 {
        let [x, y, width, height, red, green, blue] =
            std::array::from_fn(|nth| noise(seed, 8 * block + nth as u32));
        let along = |from: f32, length: f32| {
            (0..6 + (30.0 * length) as usize)
                .map(move |step| ((from * GROUND as f32) as usize + step) % GROUND)
        };
        for row in along(y, height) {
            along(x, width)
                .for_each(|column| texels[row * GROUND + column] = 0.1 + 0.4 * Vec3::new(red, green, blue));
        }
    }
    texels
}

/// Places are in heights from the middle.
struct Canvas {
    size: UVec2,
    pixels: Vec<Vec3>,
}

impl Canvas {
    /// With soft edges, so that a slow move shows.
    fn fill(&mut self, middle: Vec2, half: Vec2, color: Vec3) {
        let size = self.size.as_vec2();
        let [min, max] =
            [middle - half, middle + half].map(|at| (at * size.y + 0.5 * size).clamp(Vec2::ZERO, size));
        for y in min.y as u32..max.y.ceil() as u32 {
            for x in min.x as u32..max.x.ceil() as u32 {
                let corner = UVec2::new(x, y).as_vec2();
                let pixel = &mut self.pixels[(y * self.size.x + x) as usize];
                *pixel = pixel.lerp(color, (max.min(corner + 1.0) - min.max(corner)).element_product());
            }
        }
    }
}

impl Staging {
    pub fn time_of(&self, frame: u32) -> Flicks {
        Flicks::SECOND.fraction(frame.into(), self.fps.into())
    }

    /// In seconds.
    fn action_time(&self, frame: u32) -> f32 {
        let lost =
            |hit: &StagedHit| frame.saturating_sub(hit.frame).min(hit.freeze) as f32 * (1.0 - hit.crawl);
        (frame as f32 - self.hits.iter().map(lost).sum::<f32>()) / self.fps as f32
    }

    fn draw(&self, frame: u32, ground: &[Vec3]) -> Vec<u8> {
        let hit = self.hits.iter().rfind(|hit| hit.frame <= frame).copied();
        let age = hit.map_or(1e3, |hit| (frame - hit.frame) as f32 / self.fps as f32);
        let (hit, left) = (hit.unwrap_or_default(), |seconds: f32| (1.0 - age / seconds).max(0.0));
        let (zoom, jolt) =
            (1.0 + hit.zoom * left(0.3), hit.shake * left(0.28) * (TAU * SHAKE_HZ * age).cos());
        let scene = self.seed + u32::from(self.cut.is_some_and(|cut| frame >= cut));
        let camera = Vec2::X * self.pan * self.action_time(frame) + 1.3 * (scene - self.seed) as f32;
        let size = self.size.as_vec2();
        let texel = |index: u32| {
            let place =
                (UVec2::new(index % self.size.x, index / self.size.x).as_vec2() - 0.5 * size) / size.y;
            let at = ((place - jolt) / zoom + camera) * TEXELS_HIGH + 4.0 * GROUND as f32;
            let get = |x: usize, y: usize| {
                ground[(at.y as usize + y) % GROUND * GROUND + (at.x as usize + x) % GROUND]
            };
            let row = |y: usize| get(0, y).lerp(get(1, y), at.x.fract());
            row(0).lerp(row(1), at.y.fract())
        };
        let mut canvas =
            Canvas { size: self.size, pixels: (0..self.size.element_product()).map(texel).collect() };
        let mut fill =
            |middle: Vec2, half: Vec2, color| canvas.fill(middle * zoom + jolt, half * zoom, color);
        for figure in 0..4 {
            let own = |nth: u32| noise(scene, 100_000 + 10 * figure + nth);
            let time = self.action_time(frame - (frame + figure) % self.hold.min(frame + 1));
            let swing = |nth: u32| ((1.0 + own(nth)) * time + TAU * own(nth + 2)).sin();
            let at = Vec2::new(0.55 * swing(0), 0.22 * swing(1));
            for side in [-1.0, 1.0] {
                let stride = side * 0.03 * (9.0 * time + figure as f32).sin();
                fill(at + Vec2::new(stride, 0.09), Vec2::new(0.009, 0.035), Vec3::splat(0.03));
            }
            fill(at, Vec2::new(0.04, 0.06), 0.5 + 0.5 * Vec3::new(own(4), own(5), own(6)));
            fill(at - Vec2::Y * 0.085, Vec2::splat(0.022), Vec3::new(0.9, 0.75, 0.6));
            for spark in (0..12).filter(|_| figure == 0 && left(0.25) > 0.0) {
                let flown = Vec2::from_angle(spark as f32) * (0.3 + 0.4 * noise(scene, spark)) * age;
                fill(at + flown, Vec2::splat(0.005), Vec3::new(1.0, 0.9, 0.5));
            }
        }
        canvas
            .pixels
            .iter_mut()
            .for_each(|pixel| *pixel = pixel.lerp(hit.flash_color, hit.flash * left(0.1)));
        canvas.fill(
            Vec2::new(-0.55, -0.44),
            Vec2::new(0.25 + 0.05 * left(0.5), 0.02),
            Vec3::new(0.3, 0.8, 0.4),
        );
        canvas
            .pixels
            .iter()
            .flat_map(|pixel| pixel.to_array().map(|channel| (255.0 * channel).round() as u8))
            .collect()
    }

    pub fn pictures(&self) -> impl Iterator<Item = Picture> {
        let ground = ground(self.seed);
        let is_repeated = |frame: u32| {
            let is_near_a_hit = self.hits.iter().any(|hit| (hit.frame..=hit.frame + 1).contains(&frame));
            frame % 2 == 1 && !is_near_a_hit && noise(self.seed, 200_000 + frame) < 2.0 * self.repeats
        };
        (0..self.frames).map(move |frame| Picture {
            time: self.time_of(frame),
            size: self.size,
            bytes: self.draw(frame - u32::from(is_repeated(frame)), &ground),
        })
    }

    /// `options` are ffmpeg's, after the pictures' input.
    pub fn write(&self, path: &Path, options: &str) -> Result<(), Failure> {
        let input = format!(
            "-y -f rawvideo -pix_fmt rgb24 -s {}x{} -r {} -i pipe:0",
            self.size.x, self.size.y, self.fps
        );
        let mut command = ffmpeg::command("ffmpeg");
        command.args(input.split(' ')).args(options.split_whitespace()).arg(path).stdin(Stdio::piped());
        let mut child = command.spawn().map_err(not_run)?;
        let fed =
            child.stdin.take().map(|mut pipe| self.pictures().try_for_each(|own| pipe.write_all(&own.bytes)));
        match (child.wait().map_err(not_run)?.success(), fed) {
            (true, Some(Ok(()))) => Ok(()),
            _ => Err(Failure::Other("ffmpeg could not write the sample clip".into())),
        }
    }
}
