use std::collections::BTreeSet;
use std::ops::Range;

use glam::Vec3;

use crate::instances::Instances;
use crate::meshes::Meshes;
use crate::pass::Pass;
use crate::pipeline::{PipelineDesc, PipelineFactory, Purpose, per_instance};
use crate::{Frame, Gpu, Mesh, Opacity, Solid};

/// A solid that spans fewer shows nothing of a fine mesh.
const FEW_PIXELS: f32 = 32.0;
/// Nor does the shadow of one that is smaller than this many tiles.
const SMALL: f32 = 1.5;

/// Three axes, the origin, then colour, glow and outline.
type Instance = [[f32; 3]; 7];

pub(crate) struct Solids {
    lit: wgpu::RenderPipeline,
    hidden: wgpu::RenderPipeline,
    ghost: wgpu::RenderPipeline,
    faded: wgpu::RenderPipeline,
    shadow: wgpu::RenderPipeline,
    meshes: Meshes,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    instances: Instances,
    batches: Vec<Batch>,
}

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    SeenThroughWalls,
    Plain,
    Ghost,
    Faded(Opacity),
}

impl Layer {
    fn of(solid: &Solid) -> Self {
        match solid.through_walls {
            _ if solid.opacity < Opacity::FULL => Self::Faded(solid.opacity),
            Some(_) => Self::SeenThroughWalls,
            None => Self::Plain,
        }
    }
}

struct Batch {
    mesh: Mesh,
    layer: Layer,
    /// The longest side of any solid in it.
    size: f32,
    /// The most pixels that any of them spans.
    pixels: f32,
    instances: Range<u32>,
}

impl Solids {
    pub(crate) fn new(factory: &PipelineFactory<'_>) -> Self {
        let shader = factory.shader("solids", timewright_shaders::SOLIDS);
        let vertex = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3];
        let instance = wgpu::vertex_attr_array![
            2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3, 8 => Float32x3,
        ];
        let buffers = [
            Some(wgpu::VertexBufferLayout {
                array_stride: 24,
                step_mode: Default::default(),
                attributes: &vertex,
            }),
            per_instance::<Instance>(&instance),
        ];
        let primitive = wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() };
        let desc =
            |purpose| PipelineDesc { buffers: &buffers, primitive, ..PipelineDesc::new(&shader, purpose) };
        let meshes = Meshes::new();
        Self {
            lit: factory.lit_pipeline(desc(Purpose::Opaque)),
            hidden: factory.lit_pipeline(desc(Purpose::Hidden)),
            ghost: factory.lit_pipeline(desc(Purpose::Ghost)),
            faded: factory.lit_pipeline(desc(Purpose::Faded)),
            shadow: factory.pipeline(desc(Purpose::Shadow)),
            vertices: factory.gpu.fixed_buffer(&meshes.vertices, wgpu::BufferUsages::VERTEX),
            indices: factory.gpu.fixed_buffer(&meshes.indices, wgpu::BufferUsages::INDEX),
            meshes,
            instances: Instances::default(),
            batches: Vec::new(),
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, frame: &Frame, picture_height: u32) {
        let camera = frame.camera;
        let pixels_at_one = camera.pixels_at_one(picture_height);
        let mut instances: Vec<Instance> = Vec::with_capacity(frame.solids.len());
        self.batches.clear();
        let faded: BTreeSet<_> =
            frame.solids.iter().map(|solid| solid.opacity).filter(|&own| own < Opacity::FULL).collect();
        let layers = [Layer::SeenThroughWalls, Layer::Plain, Layer::Ghost]
            .into_iter()
            .chain(faded.iter().copied().map(Layer::Faded));
        for (mesh, layer) in
            Meshes::ALL.into_iter().flat_map(|mesh| layers.clone().map(move |layer| (mesh, layer)))
        {
            let solids = if layer == Layer::Ghost { &frame.ghosts } else { &frame.solids };
            let (first, mut size, mut pixels) = (instances.len() as u32, 0.0_f32, 0.0_f32);
            for solid in solids
                .iter()
                .filter(|solid| solid.mesh == mesh && (layer == Layer::Ghost || Layer::of(solid) == layer))
            {
                let [x, y, z, origin] = solid.place.to_cols_array_2d();
                let longest = [x, y, z].map(|axis| Vec3::from(axis).length()).into_iter().fold(0.0, f32::max);
                (size, pixels) = (
                    size.max(longest),
                    pixels.max(longest * pixels_at_one / camera.eye.distance(origin.into())),
                );
                let outline = solid.through_walls.unwrap_or_default();
                instances.push([x, y, z, origin, solid.color.into(), solid.glow.into(), outline.into()]);
            }
            if instances.len() as u32 > first {
                self.batches.push(Batch {
                    mesh,
                    layer,
                    size,
                    pixels,
                    instances: first..instances.len() as u32,
                });
            }
        }
        self.instances.fill(gpu, &instances);
    }

    /// A faded one shows no more than `most`.
    pub(crate) fn draw(&self, pass: &mut Pass<'_>, purpose: Purpose, most: Opacity) {
        let is_wanted = |batch: &&Batch| match batch.layer {
            Layer::SeenThroughWalls => matches!(purpose, Purpose::Shadow | Purpose::Opaque | Purpose::Hidden),
            Layer::Plain => matches!(purpose, Purpose::Shadow | Purpose::Opaque),
            Layer::Ghost => purpose == Purpose::Ghost,
            Layer::Faded(_) => matches!(purpose, Purpose::Shadow | Purpose::Faded),
        };
        if !self.batches.iter().any(|batch| is_wanted(&batch)) {
            return;
        }
        self.instances.bind(pass, 1);
        pass.set_pipeline(match purpose {
            Purpose::Shadow => &self.shadow,
            Purpose::Hidden => &self.hidden,
            Purpose::Ghost => &self.ghost,
            Purpose::Faded => &self.faded,
            _ => &self.lit,
        });
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        for batch in self.batches.iter().filter(is_wanted) {
            if let (Layer::Faded(opacity), Purpose::Faded) = (batch.layer, purpose) {
                pass.set_opacity(opacity.min(most));
            }
            let is_coarse = batch.pixels < FEW_PIXELS || (purpose == Purpose::Shadow && batch.size < SMALL);
            pass.draw_indexed(self.meshes.range(batch.mesh, is_coarse), 0, batch.instances.clone());
        }
    }
}
