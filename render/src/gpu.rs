//! Opening a device, and reading a picture back from it.

use std::sync::{Arc, OnceLock};

use glam::UVec2;

/// What the renderer draws into: sRGB-encoded values in a format that does not convert them, as egui wants.
pub const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install your GPU's Vulkan driver, or draw without a GPU: `sudo apt install mesa-vulkan-drivers \
     libvulkan1`"
} else {
    "Update your graphics driver"
};

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error("no graphics adapter was found. {DRIVER_ADVICE}")]
    NoAdapter,
    #[error("the graphics adapter cannot be used ({0}). {DRIVER_ADVICE}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    #[error("a {}×{} picture does not fit this graphics adapter: each side must be from 1 to {most}", size.x, size.y)]
    Size { size: UVec2, most: u32 },
    #[error("the picture could not be read from the graphics adapter: {0}")]
    Readback(String),
    #[error("the graphics adapter has stopped working: {0}")]
    Lost(String),
}

#[derive(Clone, Debug)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// For drawing off screen.
    pub fn headless() -> Result<Self, GpuError> {
        Self::open(
            &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
        )
    }

    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, GpuError> {
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let best = pollster::block_on(instance.request_adapter(&wanted)).map_err(|_| GpuError::NoAdapter)?;
        // A machine with one broken driver often has another that works.
        Self::on(best).or_else(|error| {
            let mut others = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            others.retain(|other| surface.is_none_or(|surface| other.is_surface_supported(surface)));
            others.into_iter().find_map(|other| Self::on(other).ok()).ok_or(error)
        })
    }

    fn on(adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        let needs = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&needs))?;
        // By default wgpu panics on an error, such as running out of memory.
        let fault = Arc::new(OnceLock::new());
        let [on_loss, on_error] = [fault.clone(), fault.clone()];
        device.set_device_lost_callback(move |reason, cause| _ = on_loss.set(format!("{reason:?}. {cause}")));
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        Ok(Self { adapter, device, queue, fault })
    }

    /// Fails once the device has been lost, or has met an error. It must then be opened anew.
    pub fn check(&self) -> Result<(), GpuError> {
        self.fault.get().map_or(Ok(()), |cause| Err(GpuError::Lost(cause.clone())))
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// The longest side of a picture. The cap keeps the scene's buffers within a few gigabytes.
    pub fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d.min(8192)
    }

    /// A texture to draw a picture into, show, or read back.
    pub fn picture(&self, size: UVec2) -> Result<wgpu::Texture, GpuError> {
        if size.min_element() == 0 || size.max_element() > self.longest_side() {
            return Err(GpuError::Size { size, most: self.longest_side() });
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        Ok(self.texture("picture", size, PICTURE_FORMAT, 1, usage | wgpu::TextureUsages::COPY_SRC))
    }

    pub(crate) fn texture(
        &self,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
        sample_count: u32,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// Waits for the GPU, and gives the picture's RGBA bytes, row by row.
    pub fn read(&self, picture: &wgpu::Texture) -> Result<Vec<u8>, GpuError> {
        self.start_reading(picture).finish()
    }

    /// The picture can be drawn into again at once.
    pub fn start_reading(&self, picture: &wgpu::Texture) -> Readback {
        let row = 4 * picture.width();
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: u64::from(padded_row) * u64::from(picture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(picture.as_image_copy(), destination, picture.size());
        let submission = self.queue.submit([encoder.finish()]);
        // A failure to map shows again when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        Readback { gpu: self.clone(), buffer, submission, row: row as usize, padded_row: padded_row as usize }
    }

    /// Blocks until everything submitted has been drawn.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.wait_for(None)
    }

    fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), GpuError> {
        let waited = self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        self.check()?;
        waited.map(drop).map_err(|error| GpuError::Readback(error.to_string()))
    }
}

/// A picture on its way back from the GPU.
pub struct Readback {
    gpu: Gpu,
    buffer: wgpu::Buffer,
    submission: wgpu::SubmissionIndex,
    /// In bytes.
    row: usize,
    padded_row: usize,
}

impl Readback {
    /// It does not wait for what was drawn since.
    pub fn finish(self) -> Result<Vec<u8>, GpuError> {
        self.gpu.wait_for(Some(self.submission))?;
        let padded =
            self.buffer.get_mapped_range(..).map_err(|error| GpuError::Readback(error.to_string()))?;
        Ok(padded.chunks(self.padded_row).map(|padded| &padded[..self.row]).collect::<Vec<_>>().concat())
    }
}
