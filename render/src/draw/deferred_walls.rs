//! Walls that are a few pixels wide. Pixels are shaded in blocks, so each such triangle would be lit many times over.
//! They go into a G-buffer instead, which is lit once, and kept while the view stands still.

use glam::{Mat4, UVec2};

use super::BOX_INDICES;
use super::walls::Walls;
use crate::pass::Pass;
use crate::pipeline::{PipelineDesc, PipelineFactory, Purpose, SURFACE_FORMAT, texture_binding};
use crate::{Frame, Gpu};

/// With fewer walls, or wider ones, the extra pass costs more than it saves.
pub(crate) const FEWEST_WALLS: usize = 2000;
const WIDEST_IN_PIXELS: f32 = 6.0;

/// All that the G-buffer depends on, apart from the ground.
#[derive(PartialEq)]
struct Setting {
    view_projection: Mat4,
    heights: [f32; 2],
    faded_tiles: Vec<usize>,
}

struct GBuffer {
    size: UVec2,
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
    setting: Option<Setting>,
}

pub(crate) struct DeferredWalls {
    pub(crate) surface: wgpu::RenderPipeline,
    lit: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    buffer: Option<GBuffer>,
}

impl DeferredWalls {
    pub(crate) fn new(factory: &PipelineFactory<'_>, walls: &Walls) -> Self {
        let layout = factory.gpu.layout(&[texture_binding(wgpu::TextureSampleType::Uint)]);
        let pipeline = |purpose, layout: &wgpu::BindGroupLayout| {
            let switches = [("DISTANT", true)];
            factory.lit_pipeline(PipelineDesc {
                groups: &[layout],
                switches: &switches,
                ..PipelineDesc::new(&walls.shader, purpose)
            })
        };
        Self {
            surface: pipeline(Purpose::Surface, &walls.layout),
            lit: pipeline(Purpose::Deferred, &layout),
            layout,
            buffer: None,
        }
    }

    /// Where the camera looks, in a picture of that height.
    pub(crate) fn suits(frame: &Frame, height: u32) -> bool {
        let camera = frame.camera;
        camera.pixels_at_one(height) <= WIDEST_IN_PIXELS * camera.eye.distance(camera.focus)
    }

    pub(crate) fn forget(&mut self) {
        self.buffer = None;
    }

    /// The G-buffer, if it has to be drawn anew.
    pub(crate) fn outdated(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        view_projection: Mat4,
        size: UVec2,
    ) -> Option<wgpu::TextureView> {
        self.buffer.take_if(|buffer| buffer.size != size);
        let buffer = self.buffer.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
            let view =
                gpu.texture("wall surfaces", size, SURFACE_FORMAT, 1, usage).create_view(&Default::default());
            GBuffer {
                size,
                group: gpu.group(&self.layout, [wgpu::BindingResource::TextureView(&view)]),
                view,
                setting: None,
            }
        });
        let faded_tiles = frame.faded_walls.iter().map(|wall| wall.tile).collect();
        let setting = Setting { view_projection, heights: [frame.risen, frame.remains], faded_tiles };
        (buffer.setting.replace(setting) != buffer.setting).then(|| buffer.view.clone())
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>, walls: &Walls, frame: &Frame) {
        let height = (walls.tallest * frame.risen.max(frame.remains)).ceil() as u32;
        pass.set_pipeline(&self.lit);
        pass.set_bind_group(2, self.buffer.as_ref().map(|buffer| &buffer.group), &[]);
        pass.set_index_buffer(walls.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..BOX_INDICES.len() as u32, 0, 2 * height..2 * height + 2);
    }
}
