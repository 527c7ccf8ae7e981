use crate::pass::Pass;
use crate::pipeline::{Purpose, Recipe, Workshop};

pub(crate) struct Sky(wgpu::RenderPipeline);

impl Sky {
    pub(crate) fn new(workshop: &Workshop<'_>) -> Self {
        Self(
            workshop.pipeline(Recipe::new(&workshop.shader("sky", timewright_shaders::SKY), Purpose::Opaque)),
        )
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.0);
        pass.draw(0..3, 0..1);
    }
}
