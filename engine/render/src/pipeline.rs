//! The render pipeline: shader, vertex layout and blend state.

use hotfoot_world::settings::TextureFilter;

use crate::batch::VERTEX_LAYOUTS;

/// The bind group layout of an atlas page: its texture and a sampler.
pub(crate) fn page_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::FRAGMENT,
        ty,
        count: None,
    };
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("atlas page"),
        entries: &[entry(0, texture), entry(1, sampler)],
    })
}

/// The pipeline that draws every kind of quad, compiled for one filter and one target format.
pub(crate) struct Pipeline {
    pub compiled: wgpu::RenderPipeline,
    pub key: (TextureFilter, wgpu::TextureFormat),
}

impl Pipeline {
    pub fn new(
        device: &wgpu::Device,
        page_layout: &wgpu::BindGroupLayout,
        (filter, format): (TextureFilter, wgpu::TextureFormat),
    ) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("quads.wgsl"));
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(page_layout)],
            ..Default::default()
        });
        let constants = &[
            ("linear_filter", f64::from(filter == TextureFilter::Linear)),
            ("srgb_target", f64::from(format.is_srgb())),
        ];
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let compiled = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("quads"),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &VERTEX_LAYOUTS,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { compiled, key: (filter, format) }
    }
}
