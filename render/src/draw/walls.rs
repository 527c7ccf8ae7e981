use glam::UVec2;

use super::BOX_INDICES;
use crate::pass::Pass;
use crate::pipeline::{Purpose, Recipe, Workshop, texture_binding};
use crate::{Gpu, Ground};

/// The most walls in a row of the texture. Their 12 vertices each must fit 16-bit indices.
const LONGEST_ROW: u16 = 1024;

pub(crate) struct Walls {
    lit: wgpu::RenderPipeline,
    shadow: wgpu::RenderPipeline,
    indices: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    /// With the texture's size.
    walls: Option<(wgpu::BindGroup, UVec2)>,
    /// The shadow pass draws into the lighting's texture, and so cannot bind it.
    no_lighting: wgpu::BindGroup,
}

impl Walls {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        let (gpu, shader) = (workshop.gpu, workshop.shader("walls", timewright_shaders::WALLS));
        let (layout, empty) = (
            gpu.layout(&[texture_binding(wgpu::TextureSampleType::Float { filterable: false })]),
            gpu.layout(&[]),
        );
        let indices: Vec<_> =
            (0..LONGEST_ROW).flat_map(|wall| BOX_INDICES.map(|index| 12 * wall + index)).collect();
        Self {
            lit: workshop
                .lit_pipeline(Recipe { groups: &[&layout], ..Recipe::new(&shader, Purpose::Opaque) }),
            shadow: workshop
                .pipeline(Recipe { groups: &[&empty, &layout], ..Recipe::new(&shader, Purpose::Shadow) }),
            indices: gpu.fixed_buffer(&indices, wgpu::BufferUsages::INDEX),
            no_lighting: gpu.group(&empty, []),
            layout,
            walls: None,
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, ground: &Ground) {
        let wall = |(index, &heights): (usize, &[f32; 2])| {
            let tile = UVec2::new(index as u32 % ground.size.x, index as u32 / ground.size.x);
            [(ground.corner + tile.as_vec2() + 0.5).to_array(), heights]
        };
        // Last row first: the camera usually looks from there, and near walls then hide far ones unshaded.
        let mut walls: Vec<_> = ground
            .heights
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, heights)| **heights != [0.0; 2])
            .map(wall)
            .collect();
        let count = walls.len().max(1) as u32;
        let rows = count.div_ceil(LONGEST_ROW.into());
        let size = UVec2::new(count.div_ceil(rows), rows);
        walls.resize(size.element_product() as usize, Default::default());
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.texture("walls", size, wgpu::TextureFormat::Rgba32Float, 1, usage);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(16 * size.x), ..Default::default() };
        gpu.queue.write_texture(
            texture.as_image_copy(),
            bytemuck::cast_slice(&walls),
            layout,
            texture.size(),
        );
        self.walls = Some((
            gpu.group(
                &self.layout,
                [wgpu::BindingResource::TextureView(&texture.create_view(&Default::default()))],
            ),
            size,
        ));
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>, purpose: Purpose) {
        let Some((walls, size)) = &self.walls else { return };
        if purpose == Purpose::Shadow {
            pass.set_bind_group(1, &self.no_lighting, &[]);
        }
        pass.set_pipeline(if purpose == Purpose::Shadow { &self.shadow } else { &self.lit });
        pass.set_bind_group(2, walls, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..BOX_INDICES.len() as u32 * size.x, 0, 0..size.y);
    }
}
