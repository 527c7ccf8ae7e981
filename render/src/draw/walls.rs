use glam::UVec2;

use super::BOX_INDICES;
use crate::pass::Pass;
use crate::pipeline::{PipelineDesc, PipelineFactory, Purpose, texture_binding};
use crate::{FadedWall, Gpu, Ground};

/// The most walls in a row of the texture. Their 12 vertices each must fit 16-bit indices.
const LONGEST_ROW: u16 = 1024;

/// A wall's centre, and its two heights.
type Texel = [[f32; 2]; 2];

pub(crate) struct Walls {
    /// From near, and from far.
    lit: [wgpu::RenderPipeline; 2],
    shadow: wgpu::RenderPipeline,
    see_through: wgpu::RenderPipeline,
    pub(super) shader: wgpu::ShaderModule,
    pub(super) indices: wgpu::Buffer,
    pub(super) layout: wgpu::BindGroupLayout,
    /// The greatest full height.
    pub(super) tallest: f32,
    standing: Sheet,
    /// Each wall of `standing`, with its tile's index. The last tile comes first.
    texels: Vec<(usize, Texel)>,
    /// The faded walls in its first row, and their opacities in its second.
    faded: Sheet,
    /// Where they are in `texels`.
    faded_places: Vec<usize>,
    /// The shadow pass draws into the lighting's texture, and so cannot bind it.
    no_lighting: wgpu::BindGroup,
}

struct Sheet {
    texture: wgpu::Texture,
    group: wgpu::BindGroup,
}

impl Sheet {
    fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, size: UVec2) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.texture("walls", size, wgpu::TextureFormat::Rgba32Float, 1, usage);
        let view = texture.create_view(&Default::default());
        Self { group: gpu.group(layout, [wgpu::BindingResource::TextureView(&view)]), texture }
    }

    /// Writes rows of `width`, from the texel at `place` in row order.
    fn write(&self, gpu: &Gpu, place: usize, width: u32, texels: &[Texel]) {
        let (place, across) = (place as u32, self.texture.width());
        let origin = wgpu::Origin3d { x: place % across, y: place / across, z: 0 };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
            bytemuck::cast_slice(texels),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(16 * width), ..Default::default() },
            wgpu::Extent3d { width, height: texels.len() as u32 / width, depth_or_array_layers: 1 },
        );
    }
}

impl Walls {
    pub(crate) fn new(factory: &PipelineFactory<'_>) -> Self {
        let gpu = factory.gpu;
        let shader = factory.shader("walls", timewright_shaders::WALLS);
        let layout = gpu.layout(&[texture_binding(wgpu::TextureSampleType::Float { filterable: false })]);
        let empty = gpu.layout(&[]);
        let indices: Vec<_> =
            (0..LONGEST_ROW).flat_map(|wall| BOX_INDICES.map(|index| 12 * wall + index)).collect();
        let lit = |purpose, is_distant| {
            let switches = [("FADED", purpose == Purpose::Blended), ("DISTANT", is_distant)];
            factory.lit_pipeline(PipelineDesc {
                groups: &[&layout],
                switches: &switches,
                ..PipelineDesc::new(&shader, purpose)
            })
        };
        Self {
            lit: factory.near_and_distant(|is_distant| lit(Purpose::Opaque, is_distant)),
            see_through: lit(Purpose::Blended, false),
            shadow: factory.pipeline(PipelineDesc {
                groups: &[&empty, &layout],
                ..PipelineDesc::new(&shader, Purpose::Shadow)
            }),
            indices: gpu.fixed_buffer(&indices, wgpu::BufferUsages::INDEX),
            no_lighting: gpu.group(&empty, []),
            standing: Sheet::new(gpu, &layout, UVec2::ONE),
            texels: Vec::new(),
            faded: Sheet::new(gpu, &layout, UVec2::new(LONGEST_ROW.into(), 2)),
            faded_places: Vec::new(),
            layout,
            shader,
            tallest: 0.0,
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.texels.len()
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, ground: &Ground) {
        let wall = |(index, &heights): (usize, &[f32; 2])| {
            let tile = UVec2::new(index as u32 % ground.size.x, index as u32 / ground.size.x);
            (index, [(ground.corner + tile.as_vec2() + 0.5).to_array(), heights])
        };
        // Last row first: the camera usually looks from there, and near walls then hide far ones unshaded.
        let tiles = ground.heights.iter().enumerate().rev();
        self.texels = tiles.filter(|(_, heights)| **heights != [0.0; 2]).map(wall).collect();
        self.tallest = ground.heights.as_flattened().iter().copied().fold(0.0, f32::max);
        let count = self.texels.len().max(1) as u32;
        let rows = count.div_ceil(LONGEST_ROW.into());
        let size = UVec2::new(count.div_ceil(rows), rows);
        let mut texels: Vec<_> = self.texels.iter().map(|wall| wall.1).collect();
        texels.resize(size.element_product() as usize, Default::default());
        self.standing = Sheet::new(gpu, &self.layout, size);
        self.standing.write(gpu, 0, size.x, &texels);
        self.faded_places.clear();
    }

    /// Negative heights take a wall out of the opaque pass, and leave its shadow.
    pub(crate) fn fade(&mut self, gpu: &Gpu, walls: &[FadedWall]) {
        for place in self.faded_places.drain(..) {
            self.standing.write(gpu, place, 1, &[self.texels[place].1]);
        }
        let (mut faded, mut opacities) = (Vec::new(), Vec::new());
        for wall in walls.iter().take(LONGEST_ROW.into()) {
            let Ok(place) = self.texels.binary_search_by(|(tile, _)| wall.tile.cmp(tile)) else { continue };
            let [centre, heights] = self.texels[place].1;
            self.standing.write(gpu, place, 1, &[[centre, heights.map(|height| -height)]]);
            self.faded_places.push(place);
            faded.push([centre, heights]);
            opacities.push([[wall.opacity; 2]; 2]);
        }
        if !faded.is_empty() {
            self.faded.write(gpu, 0, faded.len() as u32, &[faded, opacities].concat());
        }
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>, purpose: Purpose, is_distant: bool) {
        match purpose {
            Purpose::Blended => self.draw_sheet(
                pass,
                &self.see_through,
                &self.faded,
                UVec2::new(self.faded_places.len() as u32, 1),
            ),
            Purpose::Shadow => {
                pass.set_bind_group(1, &self.no_lighting, &[]);
                self.draw_standing(pass, &self.shadow);
            }
            _ => self.draw_standing(pass, &self.lit[usize::from(is_distant)]),
        }
    }

    pub(crate) fn draw_standing(&self, pass: &mut Pass<'_>, pipeline: &wgpu::RenderPipeline) {
        let whole = self.standing.texture.size();
        self.draw_sheet(pass, pipeline, &self.standing, UVec2::new(whole.width, whole.height));
    }

    fn draw_sheet(&self, pass: &mut Pass<'_>, pipeline: &wgpu::RenderPipeline, sheet: &Sheet, used: UVec2) {
        if used.x == 0 {
            return;
        }
        pass.set_pipeline(pipeline);
        pass.set_bind_group(2, &sheet.group, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..BOX_INDICES.len() as u32 * used.x, 0, 0..used.y);
    }
}
