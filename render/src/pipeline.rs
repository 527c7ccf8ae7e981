//! What the pipelines have in common, so that each drawable states only what is its own.

use crate::{Gpu, PICTURE_FORMAT, Quality};

pub(crate) const SCENE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// It holds the bits of floats, since OpenGL may refuse to draw into 32-bit floats.
pub(crate) const SURFACE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const BY_CONSTANT: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::Constant,
    dst_factor: wgpu::BlendFactor::OneMinusConstant,
    operation: wgpu::BlendOperation::Add,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Shadow,
    /// Unlit, into a G-buffer.
    Surface,
    /// Lights that G-buffer, as if it were opaque.
    Deferred,
    Opaque,
    /// Premultiplied, over what is opaque.
    Blended,
    /// Blended, and only where something is in front.
    Hidden,
    /// A see-through solid.
    Ghost,
    /// Lit, and mixed in by the blend constant. It writes depth, so a first draw at 0 leaves only its front to the second.
    Faded,
    Post,
}

pub(crate) struct PipelineDesc<'a> {
    pub(crate) shader: &'a wgpu::ShaderModule,
    pub(crate) purpose: Purpose,
    /// The bind groups after the globals.
    pub(crate) groups: &'a [&'a wgpu::BindGroupLayout],
    pub(crate) buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub(crate) primitive: wgpu::PrimitiveState,
    pub(crate) switches: &'a [(&'a str, bool)],
    /// Its shadow has a fragment stage too, which discards them.
    pub(crate) has_holes: bool,
}

impl<'a> PipelineDesc<'a> {
    pub(crate) fn new(shader: &'a wgpu::ShaderModule, purpose: Purpose) -> Self {
        Self {
            shader,
            purpose,
            groups: &[],
            buffers: &[],
            primitive: Default::default(),
            switches: &[],
            has_holes: false,
        }
    }
}

pub(crate) fn strip() -> wgpu::PrimitiveState {
    wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() }
}

pub(crate) fn per_instance<T>(attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
    let step_mode = wgpu::VertexStepMode::Instance;
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

pub(crate) fn texture_binding(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}

impl Gpu {
    pub(crate) fn layout(&self, bindings: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = bindings.iter().zip(0..).map(entry).collect();
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    pub(crate) fn group<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource<'_>; N],
    ) -> wgpu::BindGroup {
        let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = resources.into_iter().zip(0..).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub(crate) fn smooth_sampler(&self, compare: Option<wgpu::CompareFunction>) -> wgpu::Sampler {
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter,
            min_filter,
            compare,
            ..Default::default()
        })
    }

    pub(crate) fn fixed_buffer(
        &self,
        contents: &[impl bytemuck::Pod],
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(contents);
        let descriptor = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
        wgpu::util::DeviceExt::create_buffer_init(&self.device, &descriptor)
    }
}

pub(crate) struct PipelineFactory<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) quality: Quality,
    pub(crate) globals: &'a wgpu::BindGroupLayout,
    pub(crate) lighting: &'a wgpu::BindGroupLayout,
}

impl PipelineFactory<'_> {
    pub(crate) fn shader(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    /// One for near things, and one for distant ones. Only the fast picture has that.
    pub(crate) fn near_and_distant(
        &self,
        make: impl Fn(bool) -> wgpu::RenderPipeline,
    ) -> [wgpu::RenderPipeline; 2] {
        let near = make(false);
        [near.clone(), if self.quality == Quality::Fast { make(true) } else { near }]
    }

    /// For a shader that uses `lighting.wgsl`, whose group comes before the description's own.
    pub(crate) fn lit_pipeline(&self, desc: PipelineDesc<'_>) -> wgpu::RenderPipeline {
        let groups = [&[self.lighting], desc.groups].concat();
        let switches = [&[("WIDE_SHADOW_FILTER", self.quality == Quality::Fine)], desc.switches].concat();
        self.pipeline(PipelineDesc { groups: &groups, switches: &switches, ..desc })
    }

    pub(crate) fn pipeline(&self, desc: PipelineDesc<'_>) -> wgpu::RenderPipeline {
        let PipelineDesc { shader, purpose, groups, buffers, primitive, switches, has_holes } = desc;
        let groups: Vec<_> = [self.globals].iter().chain(groups).map(|&group| Some(group)).collect();
        let layout =
            wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &groups, immediate_size: 0 };
        let constants: Vec<_> = switches.iter().map(|&(name, on)| (name, f64::from(on))).collect();
        let compilation_options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let blended = matches!(purpose, Purpose::Blended | Purpose::Hidden | Purpose::Ghost);
        let in_scene = !matches!(purpose, Purpose::Shadow | Purpose::Surface | Purpose::Post);
        let targets = [Some(wgpu::ColorTargetState {
            format: match purpose {
                Purpose::Surface => SURFACE_FORMAT,
                Purpose::Post => PICTURE_FORMAT,
                _ => SCENE_FORMAT,
            },
            blend: match purpose {
                Purpose::Faded => Some(wgpu::BlendState { color: BY_CONSTANT, alpha: BY_CONSTANT }),
                _ => blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            },
            write_mask: wgpu::ColorWrites::ALL,
        })];
        let depth_compare = match purpose {
            Purpose::Hidden => wgpu::CompareFunction::Greater,
            _ => wgpu::CompareFunction::LessEqual,
        };
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&self.gpu.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: shader,
                entry_point: Some(match purpose {
                    Purpose::Shadow if has_holes => "shadow_with_holes",
                    Purpose::Shadow => "shadow",
                    Purpose::Deferred => "hull",
                    _ => "vertex",
                }),
                compilation_options: compilation_options.clone(),
                buffers,
            },
            primitive,
            depth_stencil: (purpose != Purpose::Post).then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!blended),
                depth_compare: Some(depth_compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: if in_scene { self.quality.samples() } else { 1 },
                ..Default::default()
            },
            fragment: (purpose != Purpose::Shadow || has_holes).then_some(wgpu::FragmentState {
                module: shader,
                entry_point: Some(match purpose {
                    Purpose::Hidden => "hidden",
                    Purpose::Ghost => "ghost",
                    Purpose::Shadow => "holes",
                    Purpose::Surface => "surface",
                    Purpose::Deferred => "deferred",
                    _ => "fragment",
                }),
                compilation_options,
                targets: if purpose == Purpose::Shadow { &[] } else { &targets },
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
