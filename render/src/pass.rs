use std::cell::Cell;
use std::ops::{Deref, DerefMut, Range};

use crate::Opacity;

/// A render pass that counts its draw calls.
pub(crate) struct Pass<'a> {
    pub(crate) inner: wgpu::RenderPass<'a>,
    pub(crate) calls: &'a Cell<u32>,
}

impl Pass<'_> {
    /// For a faded figure.
    pub(crate) fn set_opacity(&mut self, opacity: Opacity) {
        let share = opacity.share().into();
        self.inner.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
    }

    pub(crate) fn draw(&mut self, vertices: Range<u32>, instances: Range<u32>) {
        self.calls.update(|calls| calls + 1);
        self.inner.draw(vertices, instances);
    }

    pub(crate) fn draw_indexed(&mut self, indices: Range<u32>, base_vertex: i32, instances: Range<u32>) {
        self.calls.update(|calls| calls + 1);
        self.inner.draw_indexed(indices, base_vertex, instances);
    }
}

impl<'a> Deref for Pass<'a> {
    type Target = wgpu::RenderPass<'a>;

    fn deref(&self) -> &Self::Target {
        &self.inner
    }
}

impl DerefMut for Pass<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.inner
    }
}
