use super::BOX_INDICES;
use crate::pass::Pass;
use crate::pipeline::{PipelineDesc, PipelineFactory, Purpose, texture_binding};
use crate::{Gpu, Ground};

pub(crate) struct Floor {
    /// From near, and from far.
    top: [wgpu::RenderPipeline; 2],
    cliff: wgpu::RenderPipeline,
    indices: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    footprints: Option<wgpu::BindGroup>,
}

impl Floor {
    pub(crate) fn new(factory: &PipelineFactory<'_>) -> Self {
        let layout = factory.gpu.layout(&[
            texture_binding(wgpu::TextureSampleType::Float { filterable: true }),
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ]);
        let shader = factory.shader("floor", timewright_shaders::FLOOR);
        let pipeline = |is_cliff, is_distant| {
            factory.lit_pipeline(PipelineDesc {
                groups: &[&layout],
                switches: &[("CLIFF", is_cliff), ("DISTANT", is_distant)],
                ..PipelineDesc::new(&shader, Purpose::Opaque)
            })
        };
        Self {
            top: factory.near_and_distant(|is_distant| pipeline(false, is_distant)),
            cliff: pipeline(true, false),
            indices: factory.gpu.fixed_buffer(&BOX_INDICES, wgpu::BufferUsages::INDEX),
            layout,
            footprints: None,
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, ground: &Ground) {
        let texels: Vec<_> =
            ground.heights.as_flattened().iter().map(|&height| u8::from(height > 0.0) * 255).collect();
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.texture("footprints", ground.size, wgpu::TextureFormat::Rg8Unorm, 1, usage);
        let rows =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(2 * ground.size.x), ..Default::default() };
        gpu.queue.write_texture(texture.as_image_copy(), &texels, rows, texture.size());
        let (view, sampler) = (texture.create_view(&Default::default()), gpu.smooth_sampler(None));
        let resources = [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)];
        self.footprints = Some(gpu.group(&self.layout, resources));
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>, is_distant: bool) {
        pass.set_bind_group(2, self.footprints.as_ref(), &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        let top = &self.top[usize::from(is_distant)];
        for (pipeline, indices) in [(top, 0..6), (&self.cliff, 6..BOX_INDICES.len() as u32)] {
            pass.set_pipeline(pipeline);
            pass.draw_indexed(indices, 0, 0..1);
        }
    }
}
