use bytemuck::Pod;

use crate::Gpu;
use crate::pass::Pass;

/// A vertex buffer that is refilled often, and grows to fit.
#[derive(Default)]
pub(crate) struct Instances {
    buffer: Option<wgpu::Buffer>,
    count: u32,
}

impl Instances {
    pub(crate) fn fill(&mut self, gpu: &Gpu, instances: &[impl Pod]) {
        self.count = instances.len() as u32;
        let bytes: &[u8] = bytemuck::cast_slice(instances);
        if bytes.is_empty() {
            return;
        }
        self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
        let buffer = self.buffer.get_or_insert_with(|| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("instances"),
                size: bytes.len().next_power_of_two() as u64,
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        gpu.queue.write_buffer(buffer, 0, bytes);
    }

    /// Binds the buffer and gives the range to draw; `None` if there is nothing in it.
    pub(crate) fn bind(&self, pass: &mut Pass<'_>, slot: u32) -> Option<std::ops::Range<u32>> {
        pass.set_vertex_buffer(slot, self.buffer.as_ref().filter(|_| self.count > 0)?.slice(..));
        Some(0..self.count)
    }

    pub(crate) fn draw_quads(&self, pass: &mut Pass<'_>, pipeline: &wgpu::RenderPipeline) {
        if let Some(instances) = self.bind(pass, 0) {
            pass.set_pipeline(pipeline);
            pass.draw(0..4, instances);
        }
    }
}
