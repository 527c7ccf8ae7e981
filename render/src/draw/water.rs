use crate::pass::Pass;
use crate::pipeline::{Purpose, Recipe, Workshop, strip};

pub(crate) struct Water(wgpu::RenderPipeline);

impl Water {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        let shader = workshop.shader("water", timewright_shaders::WATER);
        Self(workshop.lit_pipeline(Recipe { primitive: strip(), ..Recipe::new(&shader, Purpose::Blended) }))
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.0);
        pass.draw(0..4, 0..1);
    }
}
