//! Draws pictures with wgpu, to a window or to memory.

mod decode;
mod gpu;
mod kept;
mod offscreen;
mod pages;
mod pipeline;

use std::collections::HashMap;

pub(crate) use decode::art_pixels;
pub(crate) use gpu::Gpu;
pub use gpu::Graphics;
use kept::Kept;
use pages::Pages;
use pipeline::Pipeline;
use wayfare_engine::Bundle;
#[cfg(target_family = "wasm")]
pub(crate) use {decode::page_for_the_gpu, pages::Decoded};

use crate::paint::{Batch, Patch, Picture, Quad, SHEET_SIZE, Sheet, Texture};
use crate::platform::IN_A_BROWSER;

/// The sets of pages that batches use change as sprites move; this many bind groups are kept for them.
const BIND_GROUPS: usize = 64;

pub(crate) struct Renderer {
    pub pages: Pages,
    pipeline: Pipeline,
    sheet: wgpu::TextureView,
    quads: wgpu::Buffer,
    bound: HashMap<Vec<Texture>, wgpu::BindGroup>,
    evictions_seen: u64,
    /// By the index of [`Texture::Layer`].
    layers: Vec<Kept>,
    /// What the surface shows, where that is kept: see [`Self::show`].
    screen: Option<Kept>,
    blitter: Option<(wgpu::TextureFormat, wgpu::util::TextureBlitter)>,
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
            layers: Vec::new(),
            screen: None,
            blitter: None,
            gpu,
        }
    }

    pub fn change_bundle(&mut self, bundle: Bundle) {
        self.pages = Pages::new(bundle);
        self.bound.clear();
        self.forget_kept();
    }

    /// The work between frames: loads ahead, and frees what was dropped.
    pub fn tend(&mut self) {
        if self.pages.tend(&self.gpu) {
            // Submit now: on a still scene, no frame would come to flush the copy and free its staging memory.
            self.gpu.queue.submit([]);
        }
        self.release();
    }

    #[cfg(target_family = "wasm")]
    pub fn receive_page(&mut self, page: wayfare_format::PageId, pixels: Decoded) {
        self.pages.upload(&self.gpu, page, pixels);
        self.gpu.queue.submit([]);
    }

    /// A window waits for the pages that a picture lacks. A browser cannot.
    pub fn can_draw(&self, picture: &Picture) -> bool {
        !IN_A_BROWSER || picture.pages().all(|page| self.pages.has(page))
    }

    /// Frees the pages that were dropped. It gives the GPU no work, so it is safe in the background.
    pub fn release(&mut self) {
        if std::mem::replace(&mut self.evictions_seen, self.pages.evictions) != self.pages.evictions {
            self.bound.clear();
        }
        // A failure here is the device's loss, which `Gpu::check` reports.
        let _ = self.gpu.device.poll(wgpu::PollType::Poll);
    }

    /// Stretches all of `picture` over `target`.
    pub fn draw(&mut self, picture: &Picture, sheet: &mut Sheet, target: &wgpu::Texture) {
        self.prepare(picture, sheet);
        let drawn = self.draw_patches(picture, target, &[picture.whole()]);
        self.gpu.queue.submit([drawn.finish()]);
    }

    /// Brings the textures that `picture` uses up to date.
    fn prepare(&mut self, picture: &Picture, sheet: &mut Sheet) {
        self.pages.require(&self.gpu, picture.pages());
        if !sheet.uploads.is_empty() {
            // A sheet that has begun again has other glyphs in the same places.
            self.forget_kept();
        }
        for (place, pixels) in sheet.uploads.drain(..) {
            self.gpu.write(self.sheet.texture(), place, &pixels);
        }
        self.draw_layers(&picture.layers);
    }

    /// Draws these parts of `picture`, and leaves the rest of `target` as it is. Pictures share their buffers, so what
    /// it gives must be submitted before the next is drawn.
    fn draw_patches(&mut self, picture: &Picture, target: &wgpu::Texture, patches: &[Patch]) -> wgpu::CommandEncoder {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        if patches.is_empty() {
            return encoder;
        }
        // A pass can only clear all of its target, so a patch begins with a quad of the ground's colour.
        let is_whole = patches == [picture.whole()] || [target.width(), target.height()] != picture.size;
        let [w, h] = picture.size.map(|side| side as f32);
        let corners = [[0.0, 0.0], [w, 0.0], [w, h], [0.0, h]];
        let ground = Quad { corners, frame: [0.0, 0.0, w, h], colors: [picture.ground; 2], ..Quad::default() };
        let mut ground_batch = Batch::default();
        ground_batch.quads = picture.quads.len() as u32..picture.quads.len() as u32 + 1;

        let quads: &[u8] = bytemuck::cast_slice(&picture.quads);
        let needed = (quads.len() + size_of::<Quad>()) as u64;
        if needed > self.quads.size() {
            self.quads = self.gpu.buffer(needed * 2, wgpu::BufferUsages::VERTEX);
        }
        self.gpu.queue.write_buffer(&self.quads, 0, quads);
        if !is_whole {
            self.gpu.queue.write_buffer(&self.quads, quads.len() as u64, bytemuck::bytes_of(&ground));
        }
        self.gpu.queue.write_buffer(&self.pipeline.surface, 0, bytemuck::bytes_of(&[w, h, 0.0, 0.0]));

        let gamma = if target.format().has_srgb_suffix() { 2.2 } else { 1.0 };
        let [r, g, b, _] = picture.ground.0.map(|c| (f64::from(c) / 255.0).powf(gamma));
        let load = if is_whole { wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }) } else { wgpu::LoadOp::Load };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });

        pass.set_vertex_buffer(0, self.quads.slice(..));
        let all = [[0, 0, target.width(), target.height()]];
        for batch in (!is_whole).then_some(&ground_batch).into_iter().chain(&picture.batches) {
            pass.set_pipeline(&self.pipeline.drawing_to(&self.gpu, target.format(), batch));
            pass.set_bind_group(0, self.bind(batch), &[]);
            for &[left, top, right, bottom] in if is_whole { &all } else { patches } {
                pass.set_scissor_rect(left, top, right - left, bottom - top);
                pass.draw(0..4, batch.quads.clone());
            }
        }
        drop(pass);
        encoder
    }

    fn bind(&mut self, batch: &Batch) -> &wgpu::BindGroup {
        if self.bound.len() > BIND_GROUPS {
            self.bound.clear();
        }
        self.bound.entry(batch.textures.clone()).or_insert_with(|| {
            let view = |texture: &Texture| match texture {
                Texture::Page(page) => self.pages.view(*page).unwrap_or(&self.sheet),
                Texture::Sheet => &self.sheet,
                Texture::Layer(layer) => &self.layers[*layer].view,
            };
            self.pipeline.bind(&self.gpu, &self.sheet, &batch.textures.iter().map(view).collect::<Vec<_>>())
        })
    }
}
