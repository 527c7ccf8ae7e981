//! The bind groups of skins' materials. Each is kept for as long as its `Arc` lives.

use std::sync::{Arc, Weak};

use glam::UVec2;
use wgpu::util::DeviceExt;

use crate::pipeline::texture_binding;
use crate::{Alpha, Gpu, Material, Slot, Texture, Wrap};

/// From this alpha on, a blended surface is drawn as a solid one, which hides what lies behind it in any order.
const NEARLY_SOLID: f32 = 0.9;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Factors {
    color: [f32; 4],
    emission: [f32; 3],
    normal_scale: f32,
    solid_from: f32,
    shadow_from: f32,
    vertex_colors: f32,
    padding: f32,
}

pub(super) struct Materials {
    pub layout: wgpu::BindGroupLayout,
    white: Arc<Texture>,
    /// Each with whether it holds colours.
    textures: Vec<(Weak<Texture>, bool, wgpu::TextureView)>,
    sets: Vec<(Weak<[Material]>, Vec<wgpu::BindGroup>)>,
}

impl Materials {
    pub fn new(gpu: &Gpu) -> Self {
        let texture = texture_binding(wgpu::TextureSampleType::Float { filterable: true });
        let factors = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            layout: gpu.layout(&[texture, texture, texture, sampler, factors]),
            white: Arc::new(Texture::new(UVec2::ONE, |_| vec![u8::MAX; 4])),
            textures: Vec::new(),
            sets: Vec::new(),
        }
    }

    pub fn forget_unused(&mut self) {
        self.sets.retain(|set| set.0.strong_count() > 0);
        self.textures.retain(|texture| texture.0.strong_count() > 0);
    }

    /// Uploads them if they are new.
    pub fn place_of(&mut self, gpu: &Gpu, set: &Arc<[Material]>) -> usize {
        self.sets
            .iter()
            .position(|known| std::ptr::addr_eq(known.0.as_ptr(), Arc::as_ptr(set)))
            .unwrap_or_else(|| {
                let groups = set.iter().map(|material| self.upload(gpu, material)).collect();
                self.sets.push((Arc::downgrade(set), groups));
                self.sets.len() - 1
            })
    }

    pub fn group(&self, set: usize, material: usize) -> &wgpu::BindGroup {
        &self.sets[set].1[material]
    }

    fn upload(&mut self, gpu: &Gpu, material: &Material) -> wgpu::BindGroup {
        let views = Slot::ALL.map(|slot| {
            let (texture, is_color) = (material.texture(slot).unwrap_or(&self.white), slot != Slot::Normal);
            let known =
                self.textures.iter().find(|own| own.0.as_ptr() == Arc::as_ptr(texture) && own.1 == is_color);
            known.map(|own| own.2.clone()).unwrap_or_else(|| {
                let view = upload_texture(gpu, texture, is_color);
                self.textures.push((Arc::downgrade(texture), is_color, view.clone()));
                view
            })
        });
        let (solid_from, shadow_from) = match material.alpha {
            Alpha::CutOut(cutoff) => (cutoff, cutoff),
            Alpha::Blended | Alpha::Ignored => (NEARLY_SOLID, 0.5),
        };
        let factors = Factors {
            color: material.color.into(),
            emission: material.emission.into(),
            normal_scale: material.normal_scale,
            solid_from,
            shadow_from,
            vertex_colors: material.uses_vertex_colors.into(),
            padding: 0.0,
        };
        let (sampler, factors) =
            (sampler(gpu, material), gpu.fixed_buffer(&[factors], wgpu::BufferUsages::UNIFORM));
        let [color, normal, emission] = views.each_ref().map(wgpu::BindingResource::TextureView);
        gpu.group(
            &self.layout,
            [color, normal, emission, wgpu::BindingResource::Sampler(&sampler), factors.as_entire_binding()],
        )
    }
}

fn upload_texture(gpu: &Gpu, texture: &Texture, is_color: bool) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("skin"),
        size: wgpu::Extent3d { width: texture.size.x, height: texture.size.y, depth_or_array_layers: 1 },
        mip_level_count: texture.size.max_element().ilog2() + 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: if is_color { wgpu::TextureFormat::Rgba8UnormSrgb } else { wgpu::TextureFormat::Rgba8Unorm },
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let made =
        gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &texture.levels);
    made.create_view(&Default::default())
}

fn sampler(gpu: &Gpu, material: &Material) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = material.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if material.is_crisp { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear },
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}
