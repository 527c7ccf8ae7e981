//! One frame as a PNG, drawn by the same code as the window's viewport.

use glam::UVec2;
use image::ImageEncoder;
use timewright_render::{Gpu, PICTURE_FORMAT, Quality, Renderer};

use crate::failure::Failure;
use crate::paint::Painter;
use crate::stage::{Moment, Stage, View};
use crate::ui::{hud, theme};

/// The HUD is laid out for a picture of this many points, and scaled to the pixels.
const HUD_SIZE: egui::Vec2 = egui::vec2(720.0, 560.0);

pub struct Still {
    pub size: UVec2,
    pub view: View,
    pub hud: bool,
}

impl Still {
    pub fn png(&self, moment: &Moment<'_>) -> Result<Vec<u8>, Failure> {
        let gpu = Gpu::headless()?;
        let picture = gpu.picture(self.size)?;
        let frame = Stage::default().frame(moment, &self.view, self.size.x as f32 / self.size.y as f32);
        Renderer::new(&gpu, Quality::Fine).draw(&frame, &picture);
        if self.hud {
            let pixels = egui::vec2(self.size.x as f32, self.size.y as f32);
            let pixels_per_point = (pixels / HUD_SIZE).min_elem().clamp(0.25, 8.0);
            let rect = egui::Rect::from_min_size(egui::Pos2::ZERO, pixels / pixels_per_point);
            let mut input = egui::RawInput { screen_rect: Some(rect), ..Default::default() };
            input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
                Some(pixels_per_point);
            let context = egui::Context::default();
            theme::install(&context);
            let mut output = context.run_ui(input, |ui| {
                hud::paint(ui.painter(), rect, moment, &frame.camera, &Default::default())
            });
            Painter::new(&gpu, PICTURE_FORMAT).paint(&context, &mut output, &picture, None);
        }
        let mut png = Vec::new();
        image::codecs::png::PngEncoder::new(&mut png)
            .write_image(&gpu.read(&picture)?, self.size.x, self.size.y, image::ExtendedColorType::Rgba8)
            .map_err(|error| Failure::Other(format!("the picture could not be encoded: {error}")))?;
        Ok(png)
    }
}
