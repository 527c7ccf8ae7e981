use glam::UVec2;

use super::BOX_INDICES;
use crate::instances::Instances;
use crate::pass::Pass;
use crate::pipeline::{Purpose, Recipe, Workshop, per_instance};
use crate::{Gpu, Ground};

/// Its centre, and its two heights.
type Wall = [[f32; 2]; 2];

pub(crate) struct Walls {
    lit: wgpu::RenderPipeline,
    shadow: wgpu::RenderPipeline,
    indices: wgpu::Buffer,
    instances: Instances,
}

impl Walls {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        let shader = workshop.shader("walls", timewright_shaders::WALLS);
        let attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2];
        let buffers = [per_instance::<Wall>(&attributes)];
        let recipe = |purpose| Recipe { buffers: &buffers, ..Recipe::new(&shader, purpose) };
        Self {
            lit: workshop.lit_pipeline(recipe(Purpose::Opaque)),
            shadow: workshop.pipeline(recipe(Purpose::Shadow)),
            indices: workshop.gpu.fixed_buffer(&BOX_INDICES, wgpu::BufferUsages::INDEX),
            instances: Instances::default(),
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, ground: &Ground) {
        let wall = |(index, &heights): (usize, &[f32; 2])| {
            let tile = UVec2::new(index as u32 % ground.size.x, index as u32 / ground.size.x);
            [(ground.corner + tile.as_vec2() + 0.5).to_array(), heights]
        };
        // Last row first: the camera usually looks from there, and near walls then hide far ones unshaded.
        let standing = ground.heights.iter().enumerate().rev().filter(|(_, heights)| **heights != [0.0; 2]);
        self.instances.fill(gpu, &standing.map(wall).collect::<Vec<Wall>>());
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>, purpose: Purpose) {
        let Some(instances) = self.instances.bind(pass, 0) else { return };
        pass.set_pipeline(if purpose == Purpose::Shadow { &self.shadow } else { &self.lit });
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..BOX_INDICES.len() as u32, 0, instances);
    }
}
