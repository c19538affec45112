//! The one shader, and how quads and textures reach it.

use wgpu::{BindingResource, BindingType, ShaderStages, TextureFormat, TextureView};

use super::Gpu;
use crate::paint::{Batch, Quad, TEXTURES_PER_BATCH};

const FIRST_TEXTURE: u32 = 2;

/// Premultiplied: where the quad is clear, what lies under it stays.
const MULTIPLY: wgpu::BlendState = wgpu::BlendState {
    color: wgpu::BlendComponent { src_factor: wgpu::BlendFactor::Dst, ..wgpu::BlendComponent::OVER },
    alpha: wgpu::BlendComponent::OVER,
};

#[derive(Clone, Copy, PartialEq)]
struct Variant {
    format: TextureFormat,
    textures: usize,
    intricate: bool,
    has_spots: bool,
    multiplies: bool,
}

pub(super) struct Pipeline {
    shader: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pub surface: wgpu::Buffer,
    built: Vec<(Variant, wgpu::RenderPipeline)>,
}

impl Pipeline {
    pub fn new(gpu: &Gpu) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let kinds = [uniform, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)];
        let entries: Vec<_> = (0..)
            .zip(kinds.into_iter().chain([texture; TEXTURES_PER_BATCH]))
            .map(|(binding, ty)| {
                let visibility = if binding == 0 { ShaderStages::VERTEX } else { ShaderStages::FRAGMENT };
                wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
            })
            .collect();
        let linear = wgpu::FilterMode::Linear;
        let device = &gpu.device;
        Self {
            shader: device.create_shader_module(wgpu::include_wgsl!("quad.wgsl")),
            layout: device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            surface: gpu.buffer(16, wgpu::BufferUsages::UNIFORM),
            built: Vec::new(),
        }
    }

    /// The sheet stands in for the textures that a batch does not have.
    pub fn bind(&self, gpu: &Gpu, sheet: &TextureView, textures: &[&TextureView]) -> wgpu::BindGroup {
        let mut entries = vec![
            wgpu::BindGroupEntry { binding: 0, resource: self.surface.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: BindingResource::Sampler(&self.sampler) },
        ];
        let views = textures.iter().copied().chain(std::iter::repeat(sheet));
        entries.extend(
            (FIRST_TEXTURE..)
                .zip(views.take(TEXTURES_PER_BATCH))
                .map(|(binding, view)| wgpu::BindGroupEntry { binding, resource: BindingResource::TextureView(view) }),
        );
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        })
    }

    /// The shader is built in a few variants, each when it is first needed.
    pub fn drawing_to(&mut self, gpu: &Gpu, format: TextureFormat, batch: &Batch) -> wgpu::RenderPipeline {
        let textures = [0, 1, 3].into_iter().find(|&most| batch.textures.len() <= most).unwrap_or(TEXTURES_PER_BATCH);
        let Batch { intricate, has_spots, multiplies, .. } = *batch;
        let variant = Variant { format, textures, intricate: intricate || textures > 1, has_spots, multiplies };
        if let Some((_, pipeline)) = self.built.iter().find(|(built_for, _)| *built_for == variant) {
            return pipeline.clone();
        }
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&self.layout)],
            immediate_size: 0,
        });
        let quads = wgpu::VertexBufferLayout {
            array_stride: size_of::<Quad>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
                5 => Uint16x2, 6 => Unorm8x4, 7 => Unorm8x4, 8 => Uint32,
            ],
        };
        let constants = [
            ("TEXTURES", textures as f64),
            ("INTRICATE", f64::from(variant.intricate)),
            ("SPOTS", f64::from(has_spots)),
            ("ENCODES", f64::from(format.has_srgb_suffix())),
        ];
        let compilation_options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let blend = Some(if multiplies { MULTIPLY } else { wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING });
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: None,
                compilation_options: compilation_options.clone(),
                buffers: &[Some(quads)],
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: None,
                compilation_options,
                targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
            }),
            multiview_mask: None,
            cache: None,
        });
        self.built.push((variant, pipeline.clone()));
        pipeline
    }
}
