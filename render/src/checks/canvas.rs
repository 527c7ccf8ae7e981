//! Draws a check's pictures, and reads colours from them.

use std::cell::RefCell;

use glam::{UVec2, Vec2, Vec3};

use crate::{Camera, Frame, Gpu, GpuError, Quality, Renderer};

/// Odd on purpose: rows are padded on their way back from the GPU.
pub(super) const SIZE: UVec2 = UVec2::new(201, 151);

pub(super) struct Canvas<'a> {
    pub(super) gpu: &'a Gpu,
    pub(super) texture: wgpu::Texture,
    read_so_far: RefCell<Vec<Result<Vec<u8>, GpuError>>>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(gpu: &'a Gpu) -> Result<Self, GpuError> {
        Ok(Self { gpu, texture: gpu.picture(SIZE)?, read_so_far: RefCell::default() })
    }

    /// With a new renderer, so that nothing is kept from an earlier frame.
    pub(super) fn draw(&self, frame: &Frame, quality: Quality) -> Picture {
        Renderer::new(self.gpu, quality).draw(frame, &self.texture);
        Picture { rgba: self.read(), camera: frame.camera }
    }

    /// Black if the adapter has failed, which `finish` then reports.
    pub(super) fn read(&self) -> Vec<u8> {
        let read = self.gpu.read(&self.texture);
        let rgba = read.as_ref().map_or_else(|_| vec![0; 4 * SIZE.element_product() as usize], Clone::clone);
        self.read_so_far.borrow_mut().push(read);
        rgba
    }

    pub(super) fn finish(self) -> Result<Vec<Vec<u8>>, GpuError> {
        self.read_so_far.into_inner().into_iter().collect()
    }
}

pub(super) struct Picture {
    pub(super) rgba: Vec<u8>,
    pub(super) camera: Camera,
}

impl Picture {
    /// The linear colour where a point of the world shows.
    pub(super) fn at(&self, point: Vec3) -> Vec3 {
        let clip = self.camera.view_projection(SIZE.x as f32 / SIZE.y as f32).project_point3(point);
        let pixel = ((Vec2::new(clip.x, -clip.y) * 0.5 + 0.5) * SIZE.as_vec2()).as_uvec2();
        linear(&self.rgba[4 * (pixel.y * SIZE.x + pixel.x) as usize..])
    }
}

pub(super) fn linear(pixel: &[u8]) -> Vec3 {
    Vec3::from_array([0, 1, 2].map(|channel| ((f32::from(pixel[channel]) / 255.0 + 0.055) / 1.055).powf(2.4)))
}

pub(super) fn luma(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

pub(super) fn is_mostly(color: Vec3, channel: usize) -> bool {
    color[channel] > 0.6 * color.element_sum()
}
