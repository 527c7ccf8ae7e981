use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Weak};

use glam::{Mat4, Vec3};

use super::materials::Materials;
use crate::instances::Instances;
use crate::pass::Pass;
use crate::pipeline::{PipelineDesc, PipelineFactory, Purpose, per_instance};
use crate::{Alpha, Frame, Gpu, Material, Opacity, Skin, SkinVertex, Slot, Wearer};

/// A level of detail is used while it strays by less than this many pixels, or texels of the shadow map.
const UNSEEN: f32 = 0.7;
/// The level of a figure that spans some fifty pixels.
const SMALL_FROM: usize = 3;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Instance {
    first_joint: u32,
    /// Tint, glow and outline.
    colors: [[f32; 3]; 3],
}

/// What a pipeline differs by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Style {
    purpose: Purpose,
    is_two_sided: bool,
    is_cut_out: bool,
    is_small: bool,
    has_normal_map: bool,
    emits: bool,
}

impl Style {
    fn of(material: &Material, purpose: Purpose, level: usize) -> Self {
        let is_lit = matches!(purpose, Purpose::Opaque | Purpose::Blended | Purpose::Faded);
        let is_small = is_lit && level >= SMALL_FROM;
        Self {
            purpose,
            // A silhouette would be blended twice.
            is_two_sided: material.is_two_sided && (is_lit || purpose == Purpose::Shadow),
            is_cut_out: material.alpha_in_use() != Alpha::Ignored,
            is_small,
            has_normal_map: is_lit && !is_small && material.texture(Slot::Normal).is_some(),
            emits: is_lit && material.emission != Vec3::ZERO,
        }
    }
}

/// All of a model's pipelines are made when it is first seen: none for a picture with no model, and none in mid-play.
pub(crate) struct Skins {
    shader: wgpu::ShaderModule,
    joints_layout: wgpu::BindGroupLayout,
    materials: Materials,
    empty_layout: wgpu::BindGroupLayout,
    /// The shadow pass draws into the lighting's texture, and so cannot bind it.
    no_lighting: wgpu::BindGroup,
    pipelines: BTreeMap<Style, wgpu::RenderPipeline>,
    uploaded: Vec<Uploaded>,
    joints: Option<(wgpu::Buffer, wgpu::BindGroup)>,
    instances: Instances,
    calls: Vec<Call>,
}

struct Uploaded {
    skin: Weak<Skin>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

struct Call {
    style: Style,
    opacity: Opacity,
    skin: usize,
    /// Its set, and its place in that.
    material: (usize, usize),
    indices: Range<u32>,
    instances: Range<u32>,
}

/// The coarsest level whose error does not show on a model that spans this many pixels.
fn level_for(pixels: f32) -> usize {
    Skin::ERRORS.iter().rposition(|error| error * pixels < UNSEEN).unwrap_or_default()
}

fn is_blended(material: &Material) -> bool {
    material.alpha_in_use() == Alpha::Blended
}

impl Skins {
    pub(crate) fn new(factory: &PipelineFactory<'_>) -> Self {
        let gpu = factory.gpu;
        let empty_layout = gpu.layout(&[]);
        Self {
            shader: factory.shader("skins", timewright_shaders::SKINS),
            joints_layout: gpu.layout(&[wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: true },
                has_dynamic_offset: false,
                min_binding_size: None,
            }]),
            materials: Materials::new(gpu),
            no_lighting: gpu.group(&empty_layout, []),
            empty_layout,
            pipelines: BTreeMap::new(),
            uploaded: Vec::new(),
            joints: None,
            instances: Instances::default(),
            calls: Vec::new(),
        }
    }

    pub(crate) fn prepare(
        &mut self,
        factory: &PipelineFactory<'_>,
        frame: &Frame,
        picture_height: u32,
        shadow_texel: f32,
    ) {
        self.uploaded.retain(|uploaded| uploaded.skin.strong_count() > 0);
        self.materials.forget_unused();
        self.calls.clear();
        let pixels_at_one = frame.camera.pixels_at_one(picture_height);
        let mut rows: Vec<[f32; 12]> = Vec::new();
        let mut batches = BTreeMap::<_, (&Wearer, Vec<Instance>)>::new();
        for wearer in frame.wearers.iter().filter(|wearer| !wearer.skin.indices.is_empty()) {
            let colors = [wearer.tint, wearer.glow, wearer.through_walls.unwrap_or_default()].map(Into::into);
            let instance = Instance { first_joint: rows.len() as u32, colors };
            rows.extend(wearer.joints.iter().map(|&joint| -> [f32; 12] {
                let rows = Mat4::from(joint).transpose().to_cols_array();
                std::array::from_fn(|index| rows[index])
            }));
            let level = level_for(wearer.size * pixels_at_one / frame.camera.eye.distance(wearer.centre));
            let is_whole = !wearer.is_ghost && wearer.opacity == Opacity::FULL;
            let purposes = [
                (Purpose::Ghost, wearer.is_ghost, level),
                (Purpose::Faded, !wearer.is_ghost && !is_whole, level),
                (Purpose::Opaque, is_whole, level),
                (Purpose::Blended, is_whole && wearer.materials.iter().any(is_blended), level),
                (Purpose::Hidden, is_whole && wearer.through_walls.is_some(), level),
                (Purpose::Shadow, !wearer.is_ghost, level_for(0.5 * wearer.size / shadow_texel)),
            ];
            let places = [
                self.place_of(factory.gpu, &wearer.skin),
                self.materials.place_of(factory.gpu, &wearer.materials),
            ];
            for (purpose, _, level) in purposes.into_iter().filter(|purpose| purpose.1) {
                let key = (purpose, places, wearer.shown.as_ptr(), level, wearer.opacity);
                batches.entry(key).or_insert((wearer, Vec::new())).1.push(instance);
            }
        }
        let mut instances = Vec::new();
        for ((purpose, places, _, level, _), (wearer, batch)) in batches {
            self.make_pipelines(factory, &wearer.materials);
            let first = instances.len() as u32;
            instances.extend(batch);
            self.add_calls(purpose, (places, wearer, level), first..instances.len() as u32);
        }
        self.instances.fill(factory.gpu, &instances);
        self.fill_joints(factory.gpu, bytemuck::cast_slice(&rows));
    }

    fn make_pipelines(&mut self, factory: &PipelineFactory<'_>, materials: &[Material]) {
        use Purpose::{Blended, Faded, Ghost, Hidden, Opaque, Shadow};
        for material in materials {
            let purposes = [Shadow, Opaque, Hidden, Ghost, Faded]
                .into_iter()
                .chain(is_blended(material).then_some(Blended));
            for style in
                purposes.flat_map(|purpose| [0, SMALL_FROM].map(|level| Style::of(material, purpose, level)))
            {
                if !self.pipelines.contains_key(&style) {
                    self.pipelines.insert(style, self.pipeline(factory, style));
                }
            }
        }
    }

    fn add_calls(
        &mut self,
        purpose: Purpose,
        ([skin, set], wearer, level): ([usize; 2], &Wearer, usize),
        instances: Range<u32>,
    ) {
        for surface in &wearer.skin.surfaces {
            let (material, indices) = ((set, surface.material), surface.levels[level].clone());
            let own = &wearer.materials[surface.material];
            let is_shown = wearer.shown.get(surface.part) != Some(&false);
            if indices.is_empty() || !is_shown || (purpose == Purpose::Blended && !is_blended(own)) {
                continue;
            }
            let style = Style::of(own, purpose, level);
            match self.calls.last_mut() {
                Some(last)
                    if (&last.instances, last.material, last.indices.end)
                        == (&instances, material, indices.start) =>
                {
                    last.indices.end = indices.end
                }
                _ => self.calls.push(Call {
                    style,
                    opacity: wearer.opacity,
                    skin,
                    material,
                    indices,
                    instances: instances.clone(),
                }),
            }
        }
    }

    fn fill_joints(&mut self, gpu: &Gpu, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        self.joints.take_if(|(buffer, _)| buffer.size() < bytes.len() as u64);
        let (buffer, _) = self.joints.get_or_insert_with(|| {
            let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("joints"),
                size: bytes.len().next_power_of_two() as u64,
                usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            let group = gpu.group(&self.joints_layout, [buffer.as_entire_binding()]);
            (buffer, group)
        });
        gpu.queue.write_buffer(buffer, 0, bytes);
    }

    /// Uploads it if it is new.
    fn place_of(&mut self, gpu: &Gpu, skin: &Arc<Skin>) -> usize {
        if let Some(place) = self.uploaded.iter().position(|known| known.skin.as_ptr() == Arc::as_ptr(skin)) {
            return place;
        }
        self.uploaded.push(Uploaded {
            skin: Arc::downgrade(skin),
            vertices: gpu.fixed_buffer(&skin.vertices, wgpu::BufferUsages::VERTEX),
            indices: gpu.fixed_buffer(&skin.indices, wgpu::BufferUsages::INDEX),
        });
        self.uploaded.len() - 1
    }

    fn pipeline(&self, factory: &PipelineFactory<'_>, style: Style) -> wgpu::RenderPipeline {
        let vertex = wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm16x4, 4 => Uint16x4, 5 => Unorm16x4,
        ];
        let instance = wgpu::vertex_attr_array![6 => Uint32, 7 => Float32x3, 8 => Float32x3, 9 => Float32x3];
        let buffers = [
            Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<SkinVertex>() as u64,
                step_mode: Default::default(),
                attributes: &vertex,
            }),
            per_instance::<Instance>(&instance),
        ];
        let cull_mode = (!style.is_two_sided).then_some(wgpu::Face::Back);
        let groups = [&self.empty_layout, &self.joints_layout, &self.materials.layout];
        let desc = PipelineDesc {
            groups: &groups,
            buffers: &buffers,
            primitive: wgpu::PrimitiveState { cull_mode, ..Default::default() },
            switches: &[
                ("CUT_OUT", style.is_cut_out),
                ("BLENDED", style.purpose == Purpose::Blended),
                ("SMALL", style.is_small),
                ("NORMAL_MAP", style.has_normal_map),
                ("EMITS", style.emits),
            ],
            has_holes: style.is_cut_out,
            ..PipelineDesc::new(&self.shader, style.purpose)
        };
        match style.purpose {
            Purpose::Shadow => factory.pipeline(desc),
            _ => factory.lit_pipeline(PipelineDesc { groups: &groups[1..], ..desc }),
        }
    }

    /// A faded one shows no more than `most`.
    pub(crate) fn draw(&self, pass: &mut Pass<'_>, purpose: Purpose, most: Opacity) {
        let Some((_, joints)) = &self.joints else { return };
        if purpose == Purpose::Shadow {
            pass.set_bind_group(1, &self.no_lighting, &[]);
        }
        for call in self.calls.iter().filter(|call| call.style.purpose == purpose) {
            let uploaded = &self.uploaded[call.skin];
            pass.set_pipeline(&self.pipelines[&call.style]);
            if purpose == Purpose::Faded {
                pass.set_opacity(call.opacity.min(most));
            }
            pass.set_bind_group(2, joints, &[]);
            pass.set_bind_group(3, self.materials.group(call.material.0, call.material.1), &[]);
            pass.set_vertex_buffer(0, uploaded.vertices.slice(..));
            self.instances.bind(pass, 1);
            pass.set_index_buffer(uploaded.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(call.indices.clone(), 0, call.instances.clone());
        }
    }
}
