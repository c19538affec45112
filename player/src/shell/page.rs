//! What a page in a browser needs of the shell, and a window does not.

use wayfare_format::PageId;

use super::Shell;
use crate::paint::Sheet;
use crate::render::Decoded;

impl Shell {
    /// The atlas pages that the picture cannot be drawn without, and that the GPU does not have.
    pub(crate) fn lacking_pages(&self) -> Vec<PageId> {
        let pages = self.drawing.renderer.as_ref().map(|renderer| &renderer.pages);
        self.composed.picture.pages().filter(|&page| pages.is_none_or(|pages| !pages.has(page))).collect()
    }

    /// Those that may be needed soon, the likeliest first.
    pub(crate) fn pages_ahead(&self) -> impl Iterator<Item = PageId> {
        self.drawing.renderer.iter().flat_map(|renderer| renderer.pages.queued())
    }

    pub(crate) fn receive_page(&mut self, page: PageId, pixels: Decoded) {
        if let Some(renderer) = &mut self.drawing.renderer {
            renderer.receive_page(page, pixels);
        }
    }

    /// Sets all text again, with a font that has just arrived.
    pub(crate) fn receive_font(&mut self) {
        self.repaint();
        self.refresh();
    }

    pub(crate) fn lose_gpu(&mut self) {
        self.drawing.lose_surface();
        self.drawing.renderer = None;
        self.painter.sheet = Sheet::default();
        self.compose();
    }

    /// The browser has entered or left fullscreen, or has refused to.
    pub(crate) fn note_fullscreen(&mut self, is_on: bool) {
        self.view.settings.fullscreen = is_on;
        self.refresh();
    }
}
