//! Textures that keep their picture from one frame to the next, so that only what changed is drawn again.

use wgpu::{TextureFormat, TextureUsages};

use super::{Gpu, Renderer};
use crate::paint::{Patch, Picture, Sheet};

pub(super) struct Kept {
    pub view: wgpu::TextureView,
    /// None while what the texture holds is not known.
    picture: Option<Picture>,
}

impl Kept {
    fn new(gpu: &Gpu, size: [u32; 2], format: TextureFormat) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        Self { view: gpu.texture_of(format, size, usage).create_view(&Default::default()), picture: None }
    }

    fn is(&self, size: [u32; 2], format: TextureFormat) -> bool {
        let texture = self.view.texture();
        ([texture.width(), texture.height()], texture.format()) == (size, format)
    }

    /// Notes that the texture is about to hold `picture`, and says which parts of it must be drawn.
    fn replace(&mut self, picture: &Picture, layers: &[Vec<Patch>]) -> Vec<Patch> {
        let patches = self.picture.as_ref().map_or_else(|| vec![picture.whole()], |old| picture.damage(old, layers));
        self.picture = Some(picture.clone());
        patches
    }
}

impl Renderer {
    /// Like [`Self::draw`], for a target that shows one frame after another.
    ///
    /// A software driver spends nearly all of its time on pixels, so for one the frame is kept, patched and copied.
    /// For a GPU the copy would cost about as much as it saves.
    pub fn show(&mut self, picture: &Picture, sheet: &mut Sheet, target: &wgpu::Texture) {
        if !self.gpu.is_software {
            return self.draw(picture, sheet, target);
        }
        self.prepare(picture, sheet);
        let (size, format) = ([target.width(), target.height()], target.format());
        let fitting = self.screen.take().filter(|screen| screen.is(size, format));
        let mut screen = fitting.unwrap_or_else(|| Kept::new(&self.gpu, size, format));
        // The layers' own textures may have served a thumbnail since, so their damage is found again.
        let mut layers = Vec::new();
        for (index, layer) in picture.layers.iter().enumerate() {
            let old = screen.picture.as_ref().and_then(|old| old.layers.get(index));
            let patches = old.map_or_else(|| vec![layer.whole()], |old| layer.damage(old, &layers));
            layers.push(patches);
        }
        let patches = screen.replace(picture, &layers);
        let mut encoder = self.draw_patches(picture, screen.view.texture(), &patches);
        self.copy(&mut encoder, &screen.view, target);
        self.gpu.queue.submit([encoder.finish()]);
        self.screen = Some(screen);
    }

    pub(super) fn draw_layers(&mut self, layers: &[Picture]) {
        if self.layers.len() > layers.len() {
            self.layers.truncate(layers.len());
            self.bound.clear();
        }
        let mut damage = Vec::new();
        for (index, layer) in layers.iter().enumerate() {
            let size = layer.size.map(|side| side.clamp(1, self.gpu.texture_limit()));
            if !self.layers.get(index).is_some_and(|kept| kept.is(size, TextureFormat::Rgba8Unorm)) {
                self.layers.truncate(index);
                self.layers.push(Kept::new(&self.gpu, size, TextureFormat::Rgba8Unorm));
                self.bound.clear();
            }
            let patches = self.layers[index].replace(layer, &damage);
            if !patches.is_empty() {
                let texture = self.layers[index].view.texture().clone();
                let drawn = self.draw_patches(layer, &texture, &patches);
                self.gpu.queue.submit([drawn.finish()]);
            }
            damage.push(patches);
        }
    }

    /// The next frame is drawn whole.
    pub(super) fn forget_kept(&mut self) {
        for kept in self.layers.iter_mut().chain(&mut self.screen) {
            kept.picture = None;
        }
    }

    /// OpenGL's surfaces cannot be copied to, only drawn on.
    fn copy(&mut self, encoder: &mut wgpu::CommandEncoder, from: &wgpu::TextureView, to: &wgpu::Texture) {
        let device = &self.gpu.device;
        if to.usage().contains(TextureUsages::COPY_DST) {
            encoder.copy_texture_to_texture(from.texture().as_image_copy(), to.as_image_copy(), to.size());
        } else {
            self.blitter.take_if(|(format, _)| *format != to.format());
            let made = || (to.format(), wgpu::util::TextureBlitter::new(device, to.format()));
            let (_, blitter) = self.blitter.get_or_insert_with(made);
            blitter.copy(device, encoder, from, &to.create_view(&Default::default()));
        }
    }
}
