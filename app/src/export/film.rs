//! Frames of a take, drawn off screen by the same code as the window's viewport.

use glam::UVec2;
use timewright_render::{Gpu, PICTURE_FORMAT, Quality, Renderer};
use timewright_sim::take::{Note, Timeline};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Clock;

use crate::base::bindings::Bindings;
use crate::base::failure::Failure;
use crate::base::preferences::Overlay;
use crate::base::words;
use crate::playback::{Moment, PlacedNote, Playhead, Side};
use crate::present::hud::Overlays;
use crate::present::painter::Painter;
use crate::present::stage::{Stage, View};
use crate::present::{hud, theme};

/// The HUD is laid out for a picture of this many points, and scaled to the pixels.
const HUD_SIZE: egui::Vec2 = egui::vec2(720.0, 560.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Hud {
    None,
    /// As in the studio's viewport.
    Studio,
    /// As in a presentation.
    Review,
}

/// All that an export needs, so that it can go to another thread.
pub struct Footage {
    pub title: String,
    /// The take, or A and then B. Each has been replayed as far as is needed.
    pub sides: Vec<Timeline>,
    /// The side that is heard, and that times and notes refer to.
    pub lead: usize,
    /// The clock that the other side shares with it.
    pub aligned_by: Clock,
    pub notes: Vec<Note>,
    pub view: View,
    pub hud: Hud,
    pub hidden_overlays: Vec<Overlay>,
    pub is_calm: bool,
    pub bindings: Bindings,
}

impl Footage {
    pub fn lead(&self) -> &Timeline {
        &self.sides[self.lead]
    }
}

pub struct Film<'a> {
    footage: &'a Footage,
    gpu: Gpu,
    renderer: Renderer,
    painter: Painter,
    context: egui::Context,
    picture: wgpu::Texture,
    sides: Vec<Pane>,
    notes: Vec<PlacedNote>,
    distinctions: Vec<Vec<String>>,
}

struct Pane {
    playhead: Playhead,
    stage: Stage,
    picture: wgpu::Texture,
    id: egui::TextureId,
    left: u32,
}

impl<'a> Film<'a> {
    pub fn new(footage: &'a Footage, size: UVec2) -> Result<Self, Failure> {
        let gpu = Gpu::headless()?;
        let picture = gpu.picture(size)?;
        let mut painter = Painter::new(&gpu, PICTURE_FORMAT);
        let context = egui::Context::default();
        theme::install(&context);
        let width = if footage.sides.len() == 1 { size.x } else { (size.x / 2).saturating_sub(2).max(1) };
        let side = |(timeline, left): (&Timeline, u32)| {
            let picture = gpu.picture(size.with_x(width))?;
            let playhead = Playhead::at(timeline.history(), Default::default());
            Ok(Pane { playhead, stage: Stage::default(), id: painter.show(&picture, None), picture, left })
        };
        let sides =
            footage.sides.iter().zip([0, size.x - width]).map(side).collect::<Result<_, Failure>>()?;
        let notes = footage
            .notes
            .iter()
            .map(|note| PlacedNote::find(note.clone(), footage.lead().history()))
            .collect();
        let tunings = footage.sides.iter().map(|side| side.values().last()).collect::<Result<Vec<_>, _>>()?;
        Ok(Self {
            footage,
            distinctions: words::distinctions(&tunings.iter().collect::<Vec<_>>()),
            renderer: Renderer::new(&gpu, Quality::Fine),
            gpu,
            painter,
            context,
            picture,
            sides,
            notes,
        })
    }

    /// RGBA rows. A negative `speed` gives the rewind look.
    pub fn frame(&mut self, time: Flicks, speed: f64) -> Result<Vec<u8>, Failure> {
        let footage = self.footage;
        self.sides[footage.lead].playhead.glide_to(footage.lead(), time);
        let world_time = self.sides[footage.lead].playhead.now().world_time();
        let tick = self.sides[footage.lead].playhead.now().tick();
        let pixels = egui::vec2(self.picture.width() as f32, self.picture.height() as f32);
        let scale = (egui::vec2(self.sides[0].picture.width() as f32, pixels.y) / HUD_SIZE)
            .min_elem()
            .clamp(0.25, 8.0);
        let mut shown = Vec::new();
        for (index, (side, timeline)) in self.sides.iter_mut().zip(&footage.sides).enumerate() {
            match footage.aligned_by {
                Clock::World if index != footage.lead => {
                    side.playhead.seek(timeline.history(), timeline.history().tick_of_world_time(world_time))
                }
                _ => side.playhead.glide_to(timeline, time),
            }
            let overlays = footage.hud != Hud::None;
            let is_calm = footage.is_calm;
            let drain = f32::from(speed < 0.0);
            let moment = Moment { overlays, is_calm, drain, ..side.playhead.moment(timeline.history()) };
            let size = egui::vec2(side.picture.width() as f32, pixels.y);
            let frame = side.stage.frame(&moment, &footage.view, size.x / size.y);
            self.renderer.draw(&frame, &side.picture);
            shown.push((
                side.id,
                egui::Rect::from_min_size(egui::pos2(side.left as f32, 0.0), size) / scale,
                moment,
                frame.camera,
            ));
        }
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, pixels / scale)),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let mut output = self.context.run_ui(input, |ui| {
            for (index, (id, rect, moment, camera)) in shown.iter().enumerate() {
                let painter = ui.painter_at(*rect);
                painter.image(
                    *id,
                    *rect,
                    egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
                    egui::Color32::WHITE,
                );
                let (hidden, captions) = match footage.hud {
                    Hud::Review => (
                        &footage.hidden_overlays[..],
                        PlacedNote::captions(&self.notes, tick, footage.lead().tick_rate()),
                    ),
                    Hud::None | Hud::Studio => (&Overlay::ALL.map(|overlay| overlay.0)[..], Vec::new()),
                };
                match footage.hud {
                    Hud::None => {}
                    Hud::Studio => hud::paint(&painter, *rect, moment, camera, &footage.bindings),
                    Hud::Review => hud::game(&painter, *rect, moment, camera, &footage.bindings),
                }
                let side = (shown.len() > 1).then_some([Side::A, Side::B][index]);
                let captions = if index == footage.lead { captions } else { Vec::new() };
                Overlays {
                    hidden,
                    bindings: &footage.bindings,
                    captions,
                    toast: None,
                    side,
                    distinctions: &self.distinctions[index],
                    speed: speed.abs(),
                }
                .paint(&painter, *rect, moment);
            }
        });
        self.painter.paint(&self.context, &mut output, &self.picture, Some(theme::BACKDROP));
        Ok(self.gpu.read(&self.picture)?)
    }

    pub fn png(&mut self, time: Flicks, speed: f64) -> Result<Vec<u8>, Failure> {
        let mut png = Vec::new();
        let pixels = self.frame(time, speed)?;
        let encoder = image::codecs::png::PngEncoder::new(&mut png);
        image::ImageEncoder::write_image(
            encoder,
            &pixels,
            self.picture.width(),
            self.picture.height(),
            image::ExtendedColorType::Rgba8,
        )
        .map_err(|error| Failure::Other(format!("the picture could not be encoded: {error}")))?;
        Ok(png)
    }
}
