use bytemuck::{Pod, Zeroable};

use crate::instances::Instances;
use crate::pass::Pass;
use crate::pipeline::{Purpose, Recipe, Workshop, per_instance, strip};
use crate::{Decal, Figure, Gpu};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    centre: [f32; 3],
    radius: f32,
    color: [f32; 4],
    heading: f32,
    figure: u32,
    shape: [f32; 2],
}

impl From<&Decal> for Instance {
    fn from(decal: &Decal) -> Self {
        // The numbers are the constants in `decals.wgsl`.
        let (figure, shape) = match decal.figure {
            Figure::Spot => (0, [0.0; 2]),
            Figure::Ring { width } => (1, [width, 0.0]),
            Figure::Tile { fill } => (2, [fill, 0.0]),
            Figure::Chevrons { phase } => (3, [phase, 0.0]),
            Figure::Sector { half_angle, fill } => (4, [half_angle, fill]),
            Figure::Sweep { half_angle, leading } => (5, [half_angle, leading]),
            Figure::Splat { seed } => (6, [seed, 0.0]),
        };
        let (centre, color) = (decal.centre.into(), decal.color.into());
        Self { centre, radius: decal.radius, color, heading: decal.heading, figure, shape }
    }
}

pub(crate) struct Decals {
    pipeline: wgpu::RenderPipeline,
    instances: Instances,
}

impl Decals {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        let shader = workshop.shader("decals", timewright_shaders::DECALS);
        let attributes = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x4, 3 => Float32, 4 => Uint32, 5 => Float32x2];
        let buffers = [per_instance::<Instance>(&attributes)];
        let recipe =
            Recipe { buffers: &buffers, primitive: strip(), ..Recipe::new(&shader, Purpose::Blended) };
        Self { pipeline: workshop.lit_pipeline(recipe), instances: Instances::default() }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, decals: &[Decal]) {
        self.instances.fill(gpu, &decals.iter().map(Instance::from).collect::<Vec<_>>());
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>) {
        self.instances.draw_quads(pass, &self.pipeline);
    }
}
