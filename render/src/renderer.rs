//! The three passes: the sun's shadow map, the scene, and the post pass.

use std::cell::Cell;
use std::sync::Arc;

use glam::{UVec2, Vec4};

use crate::draw::decals::Decals;
use crate::draw::deferred_walls::{DeferredWalls, FEWEST_WALLS};
use crate::draw::floor::Floor;
use crate::draw::glows::Glows;
use crate::draw::post::Post;
use crate::draw::ribbons::Ribbons;
use crate::draw::skins::Skins;
use crate::draw::sky::Sky;
use crate::draw::solids::Solids;
use crate::draw::walls::Walls;
use crate::draw::water::Water;
use crate::globals::{Globals, backdrop};
use crate::pass::Pass;
use crate::pipeline::{DEPTH_FORMAT, PipelineFactory, Purpose, SCENE_FORMAT, texture_binding};
use crate::shadows::SunView;
use crate::standing::{StandingShadows, Work};
use crate::timing::{PassTimer, Timed};
use crate::{Frame, Gpu, GpuError, Ground, Opacity, PassTimes};

const DRAWN_AND_READ: wgpu::TextureUsages =
    wgpu::TextureUsages::RENDER_ATTACHMENT.union(wgpu::TextureUsages::TEXTURE_BINDING);
const CLEARED: wgpu::Operations<f32> =
    wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// A 1536² shadow map with 3 taps; edges smoothed in the post pass.
    Fast,
    /// A 3072² shadow map with 9 taps; 4× multisampling.
    #[default]
    Fine,
}

impl Quality {
    pub fn suited_to(gpu: &Gpu) -> Self {
        if gpu.is_software() { Self::Fast } else { Self::Fine }
    }

    pub(crate) fn samples(self) -> u32 {
        if self == Self::Fine { 4 } else { 1 }
    }

    fn shadow_map_size(self) -> u32 {
        if self == Self::Fine { 3072 } else { 1536 }
    }
}

pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    uniforms: wgpu::Buffer,
    globals: wgpu::BindGroup,
    shadow_map: wgpu::TextureView,
    lighting: wgpu::BindGroup,
    /// Of the globals and of the lighting, for pipelines that are made later.
    layouts: [wgpu::BindGroupLayout; 2],
    targets: Option<Targets>,
    ground: Option<Arc<Ground>>,
    standing: StandingShadows,
    sky: Sky,
    floor: Floor,
    walls: Walls,
    /// Made with the first ground that has enough of them, for the fast picture.
    deferred_walls: Option<DeferredWalls>,
    water: Water,
    solids: Solids,
    /// Made for the first frame that has a wearer.
    skins: Option<Skins>,
    ribbons: Ribbons,
    decals: Decals,
    glows: Glows,
    post: Post,
    calls: Cell<u32>,
    timer: Option<PassTimer>,
}

/// The textures that have the picture's size.
struct Targets {
    size: UVec2,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    scene: wgpu::TextureView,
    post_source: wgpu::BindGroup,
}

fn joined<T>(thread: std::thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

impl Renderer {
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let uniform = wgpu::BufferBindingType::Uniform;
        let globals = gpu.layout(&[wgpu::BindingType::Buffer {
            ty: uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        }]);
        let lighting = gpu.layout(&[
            texture_binding(wgpu::TextureSampleType::Depth),
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        ]);
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let uniforms = gpu.fixed_buffer(&Globals::default().to_bytes(), usage);
        let map_size = UVec2::splat(quality.shadow_map_size());
        let usage = DRAWN_AND_READ | wgpu::TextureUsages::COPY_DST;
        let shadow_map = gpu.texture("shadow map", map_size, DEPTH_FORMAT, 1, usage);
        let shadow_map = shadow_map.create_view(&Default::default());
        let sampler = gpu.smooth_sampler(Some(wgpu::CompareFunction::LessEqual));
        let shadows =
            [wgpu::BindingResource::TextureView(&shadow_map), wgpu::BindingResource::Sampler(&sampler)];
        let factory = PipelineFactory { gpu, quality, globals: &globals, lighting: &lighting };
        // A driver compiles each pipeline on the thread that asks for it.
        let (sky, floor, walls, solids, post, (water, decals, glows, ribbons)) =
            std::thread::scope(|scope| {
                let factory = &factory;
                let sky = scope.spawn(|| Sky::new(factory));
                let floor = scope.spawn(|| Floor::new(factory));
                let walls = scope.spawn(|| Walls::new(factory));
                let solids = scope.spawn(|| Solids::new(factory));
                let post = scope.spawn(|| Post::new(factory));
                let rest =
                    (Water::new(factory), Decals::new(factory), Glows::new(factory), Ribbons::new(factory));
                (joined(sky), joined(floor), joined(walls), joined(solids), joined(post), rest)
            });
        Self {
            gpu: gpu.clone(),
            quality,
            globals: gpu.group(&globals, [uniforms.as_entire_binding()]),
            uniforms,
            lighting: gpu.group(&lighting, shadows),
            shadow_map,
            targets: None,
            ground: None,
            standing: StandingShadows::new(gpu, map_size),
            sky,
            floor,
            walls,
            deferred_walls: None,
            water,
            solids,
            decals,
            glows,
            post,
            skins: None,
            ribbons,
            calls: Cell::new(0),
            timer: None,
            layouts: [globals, lighting],
        }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// How many the last frame took.
    pub fn draw_calls(&self) -> u32 {
        self.calls.get()
    }

    /// From the next frame on.
    pub fn time_passes(&mut self) {
        self.timer = PassTimer::new(&self.gpu);
    }

    /// Waits for the last frame. `None` if it was not timed, or the adapter has no clock.
    pub fn pass_times(&self) -> Result<Option<PassTimes>, GpuError> {
        self.timer.as_ref().map(|timer| timer.read(&self.gpu)).transpose()
    }

    /// Draws into a texture of [`crate::PICTURE_FORMAT`], such as one from [`Gpu::picture`].
    pub fn draw(&mut self, frame: &Frame, picture: &wgpu::Texture) {
        let size = UVec2::new(picture.width(), picture.height());
        let sun = SunView::new(frame, self.quality.shadow_map_size());
        let globals = Globals::new(frame, size, &sun);
        self.upload(frame, size, &sun, &globals);
        let work = self.standing.work_for(frame, sun.projection);
        let is_distant = self.quality == Quality::Fast && sun.is_finer_than_pixels(frame, size.y);
        self.calls.set(0);
        let targets =
            self.targets.take().filter(|targets| targets.size == size).unwrap_or_else(|| self.targets(size));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());

        self.draw_shadows(&mut encoder, work);

        let unkept = wgpu::Operations { store: wgpu::StoreOp::Discard, ..CLEARED };
        let is_deferred = is_distant && DeferredWalls::suits(frame, size.y);
        let deferred = self.deferred_walls.as_mut().filter(|_| is_deferred);
        let outdated = deferred.and_then(|own| own.outdated(&self.gpu, frame, globals.view_projection, size));
        let deferred = self.deferred_walls.as_ref().filter(|_| is_deferred);
        if let Some((buffer, deferred)) = outdated.zip(deferred) {
            let mut pass = self.pass(
                &mut encoder,
                None,
                Some((&buffer, None, Vec4::ZERO)),
                Some((&targets.depth, unkept)),
            );
            pass.set_bind_group(1, &self.lighting, &[]);
            self.walls.draw_standing(&mut pass, &deferred.surface);
        }

        let color = match &targets.multisampled {
            Some(multisampled) => (multisampled, Some(&targets.scene), backdrop(frame).extend(1.0)),
            None => (&targets.scene, None, backdrop(frame).extend(1.0)),
        };
        let mut pass =
            self.pass(&mut encoder, Some(Timed::Scene), Some(color), Some((&targets.depth, unkept)));
        pass.set_bind_group(1, &self.lighting, &[]);
        // What hides most comes first, so that little is shaded twice.
        match deferred {
            Some(deferred) => deferred.draw(&mut pass, &self.walls, frame),
            None => self.walls.draw(&mut pass, Purpose::Opaque, is_distant),
        }
        self.draw_figures(&mut pass, Purpose::Hidden);
        self.draw_figures(&mut pass, Purpose::Opaque);
        if frame.water.is_none() {
            self.floor.draw(&mut pass, is_distant);
        }
        if !frame.is_neutral {
            self.sky.draw(&mut pass);
        }
        if frame.water.is_some() {
            self.water.draw(&mut pass);
        }
        self.decals.draw(&mut pass);
        if let Some(skins) = &self.skins {
            skins.draw(&mut pass, Purpose::Blended, Opacity::FULL);
        }
        self.draw_figures(&mut pass, Purpose::Ghost);
        self.walls.draw(&mut pass, Purpose::Blended, is_distant);
        self.ribbons.draw(&mut pass);
        self.glows.draw(&mut pass);
        // Last, since their depth would hide the sparks behind them.
        for most in [Opacity::NONE, Opacity::FULL] {
            self.solids.draw(&mut pass, Purpose::Faded, most);
            self.skins.iter().for_each(|skins| skins.draw(&mut pass, Purpose::Faded, most));
        }
        drop(pass);

        let picture = picture.create_view(&Default::default());
        self.post.draw(
            &mut self.pass(&mut encoder, Some(Timed::Post), Some((&picture, None, Vec4::W)), None),
            &targets.post_source,
            &frame.grade,
        );
        self.gpu.queue.submit([encoder.finish()]);
        self.targets = Some(targets);
    }

    fn draw_shadows(&self, encoder: &mut wgpu::CommandEncoder, work: Work) {
        let standing = &self.standing.map;
        if work == Work::DrawAndKeep {
            let view = standing.create_view(&Default::default());
            self.walls.draw(
                &mut self.pass(encoder, None, None, Some((&view, CLEARED))),
                Purpose::Shadow,
                false,
            );
        }
        let mut start = CLEARED;
        if work != Work::Draw {
            let target = self.shadow_map.texture().as_image_copy();
            encoder.copy_texture_to_texture(standing.as_image_copy(), target, standing.size());
            start.load = wgpu::LoadOp::Load;
        }
        let mut pass = self.pass(encoder, Some(Timed::Shadows), None, Some((&self.shadow_map, start)));
        if work == Work::Draw {
            self.walls.draw(&mut pass, Purpose::Shadow, false);
        }
        self.draw_figures(&mut pass, Purpose::Shadow);
    }

    fn draw_figures(&self, pass: &mut Pass<'_>, purpose: Purpose) {
        self.solids.draw(pass, purpose, Opacity::FULL);
        if let Some(skins) = &self.skins {
            skins.draw(pass, purpose, Opacity::FULL);
        }
    }

    fn upload(&mut self, frame: &Frame, size: UVec2, sun: &SunView, globals: &Globals) {
        self.gpu.queue.write_buffer(&self.uniforms, 0, &globals.to_bytes());
        let [globals, lighting] = &self.layouts;
        let factory = PipelineFactory { gpu: &self.gpu, quality: self.quality, globals, lighting };
        if !self.ground.as_ref().is_some_and(|ground| Arc::ptr_eq(ground, &frame.ground)) {
            self.floor.prepare(&self.gpu, &frame.ground);
            self.walls.prepare(&self.gpu, &frame.ground);
            self.standing.forget();
            let is_worth_it = self.quality == Quality::Fast && self.walls.count() >= FEWEST_WALLS;
            let made = self.deferred_walls.take();
            self.deferred_walls =
                is_worth_it.then(|| made.unwrap_or_else(|| DeferredWalls::new(&factory, &self.walls)));
            self.deferred_walls.iter_mut().for_each(DeferredWalls::forget);
            self.ground = Some(frame.ground.clone());
        }
        self.walls.fade(&self.gpu, &frame.faded_walls);
        self.solids.prepare(&self.gpu, frame, size.y);
        if self.skins.is_some() || !frame.wearers.is_empty() {
            self.skins
                .get_or_insert_with(|| Skins::new(&factory))
                .prepare(&factory, frame, size.y, sun.texel);
        }
        self.ribbons.prepare(&self.gpu, &frame.ribbons);
        self.decals.prepare(&self.gpu, &frame.decals);
        self.glows.prepare(&self.gpu, &frame.glows);
    }

    fn targets(&self, size: UVec2) -> Targets {
        let (samples, drawn) = (self.quality.samples(), wgpu::TextureUsages::RENDER_ATTACHMENT);
        let view = |label, format, samples, usage| {
            self.gpu.texture(label, size, format, samples, usage).create_view(&Default::default())
        };
        let scene = view("scene", SCENE_FORMAT, 1, DRAWN_AND_READ);
        Targets {
            size,
            depth: view("depth", DEPTH_FORMAT, samples, drawn),
            multisampled: (samples > 1).then(|| view("multisampled scene", SCENE_FORMAT, samples, drawn)),
            post_source: self.post.source(&self.gpu, &scene),
            scene,
        }
    }

    /// `color` is the view to draw into, the one to resolve it to, and what to clear it to.
    fn pass<'a>(
        &'a self,
        encoder: &'a mut wgpu::CommandEncoder,
        timed: Option<Timed>,
        color: Option<(&wgpu::TextureView, Option<&wgpu::TextureView>, Vec4)>,
        depth: Option<(&wgpu::TextureView, wgpu::Operations<f32>)>,
    ) -> Pass<'a> {
        let color = color.map(|(view, resolve_target, clear)| {
            let [r, g, b, a] = clear.to_array().map(f64::from);
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                    // Only what the samples resolve to is read. A tiled GPU then never writes them out.
                    store: if resolve_target.is_some() {
                        wgpu::StoreOp::Discard
                    } else {
                        wgpu::StoreOp::Store
                    },
                },
            })
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: color.as_slice(),
            depth_stencil_attachment: depth.map(|(view, operations)| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(operations),
                    stencil_ops: None,
                }
            }),
            timestamp_writes: self.timer.as_ref().zip(timed).map(|(timer, pass)| timer.around(pass)),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.globals, &[]);
        Pass { inner: pass, calls: &self.calls }
    }
}
