use crate::pass::Pass;
use crate::pipeline::{Purpose, Recipe, Workshop, texture_binding};
use crate::{Gpu, Quality};

pub(crate) struct Post {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
}

impl Post {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        let layout =
            workshop.gpu.layout(&[texture_binding(wgpu::TextureSampleType::Float { filterable: false })]);
        let shader = workshop.shader("post", timewright_shaders::POST);
        let switches = [("SMOOTH_EDGES", workshop.quality == Quality::Fast)];
        let recipe =
            Recipe { groups: &[&layout], switches: &switches, ..Recipe::new(&shader, Purpose::Post) };
        Self { pipeline: workshop.pipeline(recipe), layout }
    }

    pub(crate) fn source(&self, gpu: &Gpu, scene: &wgpu::TextureView) -> wgpu::BindGroup {
        gpu.group(&self.layout, [wgpu::BindingResource::TextureView(scene)])
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>, source: &wgpu::BindGroup) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(1, source, &[]);
        pass.draw(0..3, 0..1);
    }
}
