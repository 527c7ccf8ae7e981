//! The window's surface, and the viewport's picture on it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use timewright_base::distinctions::Side;
use timewright_base::failure::Failure;
use timewright_present::painter::Painter;
use timewright_present::stage::{Stage, previews};
use timewright_render::{Gpu, GpuError, Quality, Renderer};
use timewright_studio::Studio;
use timewright_ui::Surroundings;
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::Message;
use super::pace::Pace;
use super::presenter::{Answer, Order, Presenter};

pub enum Target {
    Ready(wgpu::SurfaceTexture),
    /// The presenter will say when.
    Awaited,
    /// The window is hidden, has no size, or is changing.
    None,
}

pub struct Screen {
    presenter: Presenter,
    pub pace: Pace,
    /// What the event thread took for the frame that is being presented.
    drawn_in: Duration,
    instance: wgpu::Instance,
    pub gpu: Gpu,
    window: Arc<Window>,
    surface: Arc<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    stage: Stage,
    /// Made once the panels have been seen, since its shaders take the longest.
    renderer: Option<Renderer>,
    has_presented: bool,
    painter: Painter,
    /// One for each tile that there may be.
    pictures: Vec<wgpu::Texture>,
    /// While the casting dialog is open. A renderer keeps its targets for one size.
    previews: Option<(Renderer, wgpu::Texture)>,
    pub surroundings: Surroundings,
    /// From frames that were run and not drawn. egui sends each change only once.
    unpainted: egui::TexturesDelta,
}

impl Drop for Screen {
    fn drop(&mut self) {
        // egui asserts that none is dropped unpainted.
        self.unpainted.clear();
    }
}

impl Screen {
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: Arc<Window>,
        proxy: EventLoopProxy<Message>,
    ) -> Result<Self, Failure> {
        let display = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let no_adapter = || Failure::Gpu(GpuError::NoAdapter);
        let surface = instance.create_surface(window.clone()).map_err(|_| no_adapter())?;
        let gpu = Gpu::open(&instance, Some(&surface))?;
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(no_adapter)?;
        let is_plain =
            |format: &_| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm);
        config.format = surface
            .get_capabilities(&gpu.adapter)
            .formats
            .into_iter()
            .find(is_plain)
            .unwrap_or(config.format);
        // AutoVsync prefers FifoRelaxed, which tears when a frame is late.
        config.present_mode = wgpu::PresentMode::Fifo;
        // A second queued frame would be a second frame of input lag.
        config.desired_maximum_frame_latency = 1;
        let mut painter = Painter::new(&gpu, config.format);
        let pictures = (0..Side::MOST).map(|_| gpu.picture(UVec2::ONE)).collect::<Result<Vec<_>, _>>()?;
        let ids: Vec<_> = pictures.iter().map(|picture| painter.show(picture, None)).collect();
        let surroundings = Surroundings {
            pictures: std::array::from_fn(|index| ids[index]),
            previews: painter.show(&pictures[0], None),
            adapter: gpu.adapter.get_info().name,
            frame_time: None,
        };
        Ok(Self {
            presenter: Presenter::start(gpu.clone(), move || drop(proxy.send_event(Message::Screen))),
            pace: Pace::default(),
            drawn_in: Duration::ZERO,
            instance,
            gpu,
            window,
            surface: surface.into(),
            config,
            is_configured: false,
            stage: Stage::default(),
            renderer: None,
            has_presented: false,
            painter,
            pictures,
            previews: None,
            surroundings,
            unpainted: Default::default(),
        })
    }

    fn size(&self) -> [u32; 2] {
        let size = self.window.inner_size();
        [size.width, size.height].map(|side| side.min(self.gpu.longest_side()))
    }

    /// Whether the window has been resized since its surface was.
    pub fn is_outgrown(&self) -> bool {
        self.size() != [self.config.width, self.config.height]
    }

    /// False for the first frame, which has only the panels.
    pub fn has_picture(&self) -> bool {
        self.renderer.is_some()
    }

    pub fn acquire(&mut self) -> Target {
        match self.presenter.answer() {
            Some(Answer::Acquired(texture)) => return self.target_of(texture),
            Some(Answer::Presented(time)) => self.pace.note(self.drawn_in, time),
            None => {}
        }
        self.surroundings.frame_time = self.pace.frame_time;
        if self.presenter.is_busy() {
            return Target::Awaited;
        } else if self.size().contains(&0) {
            return Target::None;
        }
        if !self.is_configured || self.is_outgrown() {
            [self.config.width, self.config.height] = self.size();
            // The window may have changed again since its size was read, which is no reason to stop.
            let errors = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
            self.surface.configure(&self.gpu.device, &self.config);
            self.is_configured = pollster::block_on(errors.pop()).is_none();
        }
        if !self.is_configured {
            return Target::None;
        }
        self.presenter.order(Order::Acquire(self.surface.clone()));
        Target::Awaited
    }

    fn target_of(&mut self, texture: CurrentSurfaceTexture) -> Target {
        match texture {
            CurrentSurfaceTexture::Success(target) => return Target::Ready(target),
            CurrentSurfaceTexture::Suboptimal(target) => {
                self.is_configured = false;
                return Target::Ready(target);
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => self.is_configured = false,
            CurrentSurfaceTexture::Lost => {
                self.is_configured = false;
                self.instance
                    .create_surface(self.window.clone())
                    .into_iter()
                    .for_each(|new| self.surface = new.into());
            }
        }
        Target::None
    }

    pub fn draw_picture(&mut self, studio: &Studio, pixels: egui::Vec2, quality: Quality) {
        let size = UVec2::new(pixels.x.round() as u32, pixels.y.round() as u32)
            .min(UVec2::splat(self.gpu.longest_side()));
        if !self.has_presented {
            return;
        }
        self.renderer.take_if(|renderer| renderer.quality() != quality);
        let renderer = self.renderer.get_or_insert_with(|| Renderer::new(&self.gpu, quality));
        let moments = studio.tiles().into_iter().map(|tile| tile.moment);
        for ((moment, picture), id) in moments.zip(&mut self.pictures).zip(self.surroundings.pictures) {
            let Some(moment) = moment.fight() else { continue };
            if size != UVec2::new(picture.width(), picture.height()) {
                // The panels can leave the viewport no room at all.
                let Ok(resized) = self.gpu.picture(size) else { return };
                self.painter.show(&resized, Some(id));
                *picture = resized;
            }
            renderer.draw(
                &self.stage.frame(&moment, &studio.shown_view(), size.x as f32 / size.y as f32),
                picture,
            );
        }
    }

    pub fn draw_previews(&mut self, studio: &Studio, pixels_per_point: f32) {
        let size = previews::CELLS * (previews::CELL * pixels_per_point).round() as u32;
        let audition = studio.audition();
        self.previews.take_if(|(_, own)| audition.is_none() || size != UVec2::new(own.width(), own.height()));
        let Some(audition) = audition else { return };
        if self.previews.is_none()
            && let Ok(picture) = self.gpu.picture(size)
        {
            self.painter.show(&picture, Some(self.surroundings.previews));
            self.previews = Some((Renderer::new(&self.gpu, Quality::Fine), picture));
        }
        if let Some((renderer, picture)) = &mut self.previews {
            renderer.draw(&previews::frame(&audition), picture);
        }
    }

    /// For a frame that will not be presented.
    pub fn keep_textures(&mut self, output: &mut egui::FullOutput) {
        self.unpainted.append(std::mem::take(&mut output.textures_delta));
    }

    pub fn present(
        &mut self,
        target: wgpu::SurfaceTexture,
        context: &egui::Context,
        output: &mut egui::FullOutput,
        (began, stall): (Instant, Duration),
    ) {
        self.keep_textures(output);
        output.textures_delta = std::mem::take(&mut self.unpainted);
        self.painter.paint(context, output, &target.texture, Some(timewright_present::theme::PANEL));
        self.window.pre_present_notify();
        self.drawn_in = began.elapsed();
        self.has_presented = true;
        self.presenter.order(Order::Present(target, stall));
    }
}
