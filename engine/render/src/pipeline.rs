//! Render pipelines: their layout, and a cache of the variants that frames have needed.

use std::collections::HashMap;

use hotfoot_world::Shader;
use wgpu::{BindingType, BlendComponent, BlendFactor, BlendState, TextureSampleType};

use crate::Gpu;
use crate::page::FORMAT;

/// Beyond this many, as after many edits of a shader, the cache starts afresh.
const MAX_PIPELINES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Mix,
    Multiply,
    /// Into a light map, and into its map of directions.
    Light,
    Direction,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub stage: Stage,
    pub format: wgpu::TextureFormat,
    pub filters: bool,
    pub is_full: bool,
    pub is_lit: bool,
}

impl Variant {
    pub fn for_light_map(stage: Stage, is_textured: bool) -> Self {
        Self { stage, format: FORMAT, filters: true, is_full: is_textured, is_lit: false }
    }
}

pub(crate) struct Pipelines {
    gpu: Gpu,
    /// For a pass, for a page, and for a batch's further textures.
    pub groups: [wgpu::BindGroupLayout; 3],
    layout: wgpu::PipelineLayout,
    plain: wgpu::ShaderModule,
    /// By a shader's id.
    cache: HashMap<(Option<u64>, Variant), wgpu::RenderPipeline>,
    /// Why the driver has refused shaders.
    pub refusals: Vec<String>,
}

fn module(gpu: &Gpu, source: &str) -> wgpu::ShaderModule {
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let (image, data) =
            (texture(TextureSampleType::Float { filterable: true }), texture(TextureSampleType::Uint));
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let group = |types: &[BindingType]| {
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            gpu.device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let groups = [
            &[uniform, data, data, image, image, image, sampler, sampler][..],
            &[image],
            &[image; 1 + Shader::MAX_TEXTURES],
        ]
        .map(group);
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups.each_ref().map(Some),
            ..Default::default()
        });
        let plain = module(gpu, &hotfoot_assets::plain_shader());
        Self { gpu: gpu.clone(), groups, layout, plain, cache: HashMap::new(), refusals: Vec::new() }
    }

    /// A shader that the driver refuses is left out.
    pub fn get(&mut self, shader: Option<&Shader>, variant: Variant) -> wgpu::RenderPipeline {
        let key = (shader.map(|shader| shader.id), variant);
        if let Some(pipeline) = self.cache.get(&key) {
            return pipeline.clone();
        }
        if shader.is_none() && !variant.is_full {
            // So that the first flash or label does not wait for the driver in the middle of play.
            self.get(None, Variant { is_full: true, ..variant });
        }
        let shaded = shader.and_then(|shader| self.compile_guarded(shader, variant));
        let pipeline = shaded.unwrap_or_else(|| self.compile(&self.plain, variant));
        if self.cache.len() >= MAX_PIPELINES {
            self.cache.clear();
        }
        self.cache.entry(key).or_insert(pipeline).clone()
    }

    fn compile_guarded(&mut self, shader: &Shader, variant: Variant) -> Option<wgpu::RenderPipeline> {
        let [outer, inner] = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal]
            .map(|kind| self.gpu.device.push_error_scope(kind));
        let pipeline = self.compile(&module(&self.gpu, &shader.source), variant);
        let Some(error) = pollster::block_on(inner.pop()).or(pollster::block_on(outer.pop())) else {
            return Some(pipeline);
        };
        self.refusals.push(format!("`{}` is left out, as {}", shader.path, crate::GpuError::failed(error)));
        None
    }

    fn compile(&self, module: &wgpu::ShaderModule, variant: Variant) -> wgpu::RenderPipeline {
        let Variant { stage, format, filters, is_full, is_lit } = variant;
        let constants = [
            ("hf_filters", filters),
            ("hf_srgb_target", format.is_srgb()),
            ("hf_full", is_full),
            ("hf_lit", is_lit),
        ]
        .map(|(name, is_on)| (name, f64::from(is_on)));
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let sum = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::OVER };
        let (entry_point, color, alpha) = match stage {
            Stage::Mix => ("hf_fragment", BlendComponent::OVER, BlendComponent::OVER),
            Stage::Multiply => (
                "hf_fragment",
                BlendComponent { src_factor: BlendFactor::Dst, ..BlendComponent::OVER },
                BlendComponent::OVER,
            ),
            Stage::Light => ("hf_light", sum, sum),
            Stage::Direction => ("hf_direction", sum, sum),
        };
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend: Some(BlendState { color, alpha }),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
