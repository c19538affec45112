//! Gets the shell's picture onto a surface, if it differs from what is there.

use image::RgbaImage;
use wayfare_engine::{Bundle, BundleError};
use wayfare_format::ArtId;

use super::Shell;
use crate::paint::{Picture, Sheet};
use crate::render::{Gpu, Renderer};
use crate::{Graphics, PlayerError};

/// How often to poll while a page is being decoded, in milliseconds.
const DECODE_POLL: u32 = 15;

/// What drawing has cost so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Frames drawn.
    pub frames: u64,
    /// Draw calls in the present picture.
    pub draw_calls: usize,
    /// Rectangles in it: sprites, tiles, glyphs.
    pub quads: usize,
    /// Frames that waited for art to be decoded.
    pub stalls: u64,
    /// The art that the GPU holds, in bytes.
    pub art_bytes: u64,
    /// Whether art is being loaded ahead.
    pub loading: bool,
}

pub(super) struct Drawing {
    graphics: Graphics,
    texture_limit: Option<u32>,
    /// Stands in for a window's surface.
    offscreen: Option<wgpu::Texture>,
    pub renderer: Option<Renderer>,
    /// What the surface shows.
    shown: Option<Picture>,
    frames: u64,
    /// Memory ran low in this room: nothing is loaded ahead until the next.
    pub frugal: bool,
}

impl Drawing {
    pub fn new(graphics: Graphics, texture_limit: Option<u32>) -> Self {
        Self { graphics, texture_limit, offscreen: None, renderer: None, shown: None, frames: 0, frugal: false }
    }

    pub fn forget(&mut self) {
        self.shown = None;
    }

    pub fn lose_surface(&mut self) {
        (self.shown, self.offscreen) = (None, None);
    }

    pub fn change_bundle(&mut self, bundle: Bundle) {
        if let Some(renderer) = &mut self.renderer {
            renderer.change_bundle(bundle);
        }
    }

    pub fn next_wake(&self) -> Option<u32> {
        self.renderer.as_ref().is_some_and(|renderer| renderer.pages.busy()).then_some(DECODE_POLL)
    }
}

impl Shell {
    /// Whether the screen differs from the last frame drawn.
    #[doc(hidden)]
    pub fn needs_frame(&self) -> bool {
        !self.suspended && !self.drawing.shown.as_ref().is_some_and(|shown| shown.looks_like(&self.composed.picture))
    }

    /// Draws a frame offscreen if one is needed, as a window would, and says whether it did.
    #[doc(hidden)]
    pub fn draw(&mut self) -> Result<bool, PlayerError> {
        if !self.needs_frame() {
            return Ok(false);
        }
        if self.drawing.renderer.is_none() {
            self.use_gpu(Gpu::offscreen(self.drawing.graphics, self.drawing.texture_limit)?);
        }
        let Some(renderer) = &self.drawing.renderer else { return Ok(false) };
        let fitting =
            self.drawing.offscreen.take().filter(|target| [target.width(), target.height()] == self.view.size);
        let target = fitting.map_or_else(|| renderer.target(self.view.size), Ok)?;
        self.draw_on(&target)?;
        self.drawing.offscreen = Some(target);
        Ok(true)
    }

    /// Waits until the GPU has finished what it was given.
    #[doc(hidden)]
    pub fn finish_drawing(&self) -> Result<(), PlayerError> {
        self.drawing.renderer.as_ref().map_or(Ok(()), Renderer::finish)
    }

    /// The screen's pixels, drawn offscreen. It fails while suspended, when there is no surface.
    #[doc(hidden)]
    pub fn picture(&mut self) -> Result<RgbaImage, PlayerError> {
        self.draw()?;
        match (&self.drawing.renderer, &self.drawing.offscreen) {
            (Some(renderer), Some(target)) => renderer.pixels_of(target),
            _ => Err(PlayerError::Graphics("there is no surface to read".into())),
        }
    }

    /// What drawing has cost so far.
    #[doc(hidden)]
    pub fn stats(&self) -> Stats {
        let (picture, pages) = (&self.composed.picture, self.drawing.renderer.as_ref().map(|renderer| &renderer.pages));
        Stats {
            frames: self.drawing.frames,
            draw_calls: picture.batches.len(),
            quads: picture.quads.len(),
            stalls: pages.map_or(0, |pages| pages.stalls),
            art_bytes: pages.map_or(0, |pages| pages.bytes()),
            loading: pages.is_some_and(|pages| pages.busy()),
        }
    }

    pub(crate) fn gpu(&self) -> Option<&Gpu> {
        self.drawing.renderer.as_ref().map(|renderer| &renderer.gpu)
    }

    pub(crate) fn use_gpu(&mut self, gpu: Gpu) {
        self.drawing.lose_surface();
        if self.drawing.renderer.replace(Renderer::new(gpu, self.game.bundle().clone())).is_some() {
            // The glyphs were on the old device.
            self.painter.sheet = Sheet::default();
            self.compose();
        }
        self.seen.art_stale = true;
    }

    pub(crate) fn draw_on(&mut self, target: &wgpu::Texture) -> Result<(), PlayerError> {
        let Some(renderer) = &mut self.drawing.renderer else { return Ok(()) };
        renderer.show(&self.composed.picture, &mut self.painter.sheet, target);
        renderer.gpu.check()?;
        self.drawing.frames += 1;
        self.drawing.shown.get_or_insert_default().clone_from(&self.composed.picture);
        if self.seen.art_stale || !renderer.pages.faults.is_empty() {
            self.refresh();
        }
        Ok(())
    }

    /// Starts loading the art that is wanted now, and returns the errors of damaged pages.
    pub(super) fn load_ahead(&mut self) -> Vec<BundleError> {
        // Nothing is loaded ahead until the first frame is drawn, so as not to delay it.
        let ready = !self.suspended && self.drawing.frames > 0;
        if ready && self.seen.art_stale {
            self.choose_art();
        }
        let Some(renderer) = self.drawing.renderer.as_mut().filter(|_| ready) else { return Vec::new() };
        renderer.tend();
        std::mem::take(&mut renderer.pages.faults)
    }

    pub(super) fn choose_art(&mut self) {
        let Some(renderer) = &mut self.drawing.renderer else { return };
        self.seen.art_stale = false;
        let mut ahead: Vec<ArtId> = Vec::new();
        if !self.drawing.frugal {
            ahead = self.game.art_ahead();
            let map = self.game.map();
            ahead.extend(map.and_then(|map| map.regions.get(map.region)?.image));
        }
        renderer.pages.keep(self.composed.picture.pages(), &self.game.art_needed(), &ahead);
    }
}
