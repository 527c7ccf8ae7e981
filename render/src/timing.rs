//! The GPU's own clock, read at the ends of each pass.

use std::time::Duration;

use crate::{Gpu, GpuError};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PassTimes {
    pub shadows: Duration,
    pub scene: Duration,
    pub post: Duration,
}

#[derive(Clone, Copy)]
pub(crate) enum Timed {
    Shadows,
    Scene,
    Post,
}

const STAMPS: u32 = 6;

pub(crate) struct PassTimer {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

impl PassTimer {
    /// `None` where the adapter has no clock.
    pub(crate) fn new(gpu: &Gpu) -> Option<Self> {
        let buffer = |usage| {
            let size = (STAMPS * wgpu::QUERY_SIZE).into();
            let label = Some("pass times");
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let stamps = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: STAMPS };
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            stamps: gpu.device.create_query_set(&stamps),
            resolved: buffer(wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC),
            readable: buffer(wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ),
        })
    }

    pub(crate) fn around(&self, pass: Timed) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.stamps,
            beginning_of_pass_write_index: Some(2 * pass as u32),
            end_of_pass_write_index: Some(2 * pass as u32 + 1),
        }
    }

    /// Waits for the last frame.
    pub(crate) fn read(&self, gpu: &Gpu) -> Result<PassTimes, GpuError> {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&self.stamps, 0..STAMPS, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        gpu.queue.submit([encoder.finish()]);
        self.readable.map_async(wgpu::MapMode::Read, .., |_| {});
        gpu.wait()?;
        let mapped =
            self.readable.get_mapped_range(..).map_err(|error| GpuError::Readback(error.to_string()))?;
        let stamps: [[u64; 2]; 3] = bytemuck::pod_read_unaligned(&mapped);
        drop(mapped);
        self.readable.unmap();
        let nanoseconds_each = f64::from(gpu.queue.get_timestamp_period());
        let [shadows, scene, post] = stamps.map(|[start, end]| {
            Duration::from_nanos((end.saturating_sub(start) as f64 * nanoseconds_each) as u64)
        });
        Ok(PassTimes { shadows, scene, post })
    }
}
