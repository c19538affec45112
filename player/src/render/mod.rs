//! Draws pictures with wgpu, to a window or to memory.

mod decode;
mod gpu;
mod offscreen;
mod pages;
mod pipeline;

use std::collections::HashMap;

pub(crate) use decode::art_pixels;
pub(crate) use gpu::Gpu;
pub use gpu::Graphics;
use pages::Pages;
use pipeline::Pipeline;
use wayfare_engine::Bundle;

use crate::paint::{Batch, Picture, SHEET_SIZE, Sheet, Texture};

/// The sets of pages that batches use change as sprites move; this many bind groups are kept for them.
const BIND_GROUPS: usize = 64;

pub(crate) struct Renderer {
    pub pages: Pages,
    pipeline: Pipeline,
    sheet: wgpu::TextureView,
    quads: wgpu::Buffer,
    bound: HashMap<Vec<Texture>, wgpu::BindGroup>,
    evictions_seen: u64,
    pub gpu: Gpu,
}

impl Renderer {
    pub fn new(gpu: Gpu, bundle: Bundle) -> Self {
        Self {
            pages: Pages::new(bundle),
            pipeline: Pipeline::new(&gpu),
            sheet: gpu.source([SHEET_SIZE.into(); 2]).create_view(&Default::default()),
            quads: gpu.buffer(1 << 16, wgpu::BufferUsages::VERTEX),
            bound: HashMap::new(),
            evictions_seen: 0,
            gpu,
        }
    }

    pub fn change_bundle(&mut self, bundle: Bundle) {
        self.pages = Pages::new(bundle);
        self.bound.clear();
    }

    /// The work between frames: loads ahead, and frees what was dropped.
    pub fn tend(&mut self) {
        if self.pages.tend(&self.gpu) {
            // Submit now: on a still scene, no frame would come to flush the copy and free its staging memory.
            self.gpu.queue.submit([]);
        }
        self.release();
    }

    /// Frees the pages that were dropped. It gives the GPU no work, so it is safe in the background.
    pub fn release(&mut self) {
        if std::mem::replace(&mut self.evictions_seen, self.pages.evictions) != self.pages.evictions {
            self.bound.clear();
        }
        // A failure here is the device's loss, which `Gpu::check` reports.
        let _ = self.gpu.device.poll(wgpu::PollType::Poll);
    }

    /// Stretches `picture` over `target`.
    pub fn draw(&mut self, picture: &Picture, sheet: &mut Sheet, target: &wgpu::Texture) {
        self.pages.require(&self.gpu, picture.pages());
        for (place, pixels) in sheet.uploads.drain(..) {
            self.gpu.write(self.sheet.texture(), place, &pixels);
        }
        let quads: &[u8] = bytemuck::cast_slice(&picture.quads);
        if quads.len() as u64 > self.quads.size() {
            self.quads = self.gpu.buffer(quads.len() as u64 * 2, wgpu::BufferUsages::VERTEX);
        }
        let encodes = target.format().has_srgb_suffix();
        let surface = [picture.size[0] as f32, picture.size[1] as f32, 0.0, 0.0];
        self.gpu.queue.write_buffer(&self.quads, 0, quads);
        self.gpu.queue.write_buffer(&self.pipeline.surface, 0, bytemuck::bytes_of(&surface));

        let [r, g, b, _] = picture.ground.0.map(|c| (f64::from(c) / 255.0).powf(if encodes { 2.2 } else { 1.0 }));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });

        pass.set_vertex_buffer(0, self.quads.slice(..));
        for batch in &picture.batches {
            pass.set_pipeline(&self.pipeline.drawing_to(&self.gpu, target.format(), batch));
            pass.set_bind_group(0, self.bind(batch), &[]);
            pass.draw(0..4, batch.quads.clone());
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
    }

    fn bind(&mut self, batch: &Batch) -> &wgpu::BindGroup {
        if self.bound.len() > BIND_GROUPS {
            self.bound.clear();
        }
        self.bound.entry(batch.textures.clone()).or_insert_with(|| {
            let view = |texture: &Texture| match texture {
                Texture::Page(page) => self.pages.view(*page).unwrap_or(&self.sheet),
                Texture::Sheet => &self.sheet,
            };
            self.pipeline.bind(&self.gpu, &self.sheet, &batch.textures.iter().map(view).collect::<Vec<_>>())
        })
    }
}
