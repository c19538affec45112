//! The atlas of what the player draws for itself: glyphs, icons and the thumbnails of saves.

use std::collections::HashMap;

use cosmic_text::CacheKey;
use etagere::{AtlasAllocator, size2};
use image::RgbaImage;

use super::Icon;

pub(crate) const SHEET_SIZE: u16 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum StampKey {
    Glyph(CacheKey),
    /// A glyph thickened by this many pixels, to go behind it.
    Outline(CacheKey, u8),
    Icon(Icon, u16),
    PixelIcon(Icon),
    Image(u64),
}

/// Premultiplied pixels, and where their top left corner lies from the point that they are drawn at.
pub(super) struct Bitmap {
    pub pixels: RgbaImage,
    pub offset: [i32; 2],
}

impl Bitmap {
    /// White, as opaque as `coverage` says.
    pub fn of_coverage(coverage: &[u8], size: [u32; 2], offset: [i32; 2]) -> Option<Self> {
        let pixels = coverage.iter().flat_map(|&covered| [covered; 4]).collect();
        Some(Self { pixels: RgbaImage::from_raw(size[0], size[1], pixels)?, offset })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub texels: [f32; 4],
    pub offset: [f32; 2],
}

pub(crate) struct Sheet {
    space: AtlasAllocator,
    stamps: HashMap<StampKey, Option<Stamp>>,
    /// What the renderer has yet to copy into its texture, and where.
    pub uploads: Vec<([u32; 2], RgbaImage)>,
    /// Something did not fit: the picture being painted lacks it.
    pub overflowed: bool,
}

impl Default for Sheet {
    fn default() -> Self {
        let space = AtlasAllocator::new(size2(SHEET_SIZE.into(), SHEET_SIZE.into()));
        Self { space, stamps: HashMap::new(), uploads: Vec::new(), overflowed: false }
    }
}

impl Sheet {
    pub(super) fn stamp(&mut self, key: StampKey, draw: impl FnOnce() -> Option<Bitmap>) -> Option<Stamp> {
        if let Some(&known) = self.stamps.get(&key) {
            return known;
        }
        let stamp = draw().filter(|bitmap| !bitmap.pixels.is_empty()).and_then(|bitmap| self.add(bitmap));
        self.stamps.insert(key, stamp);
        stamp
    }

    fn add(&mut self, Bitmap { pixels, offset }: Bitmap) -> Option<Stamp> {
        let (w, h) = pixels.dimensions();
        let Some(place) = self.space.allocate(size2(w as i32, h as i32)) else {
            self.overflowed = true;
            return None;
        };
        let (x, y) = (place.rectangle.min.x as u32, place.rectangle.min.y as u32);
        self.uploads.push(([x, y], pixels));
        Some(Stamp { texels: [x, y, w, h].map(|n| n as f32), offset: offset.map(|n| n as f32) })
    }
}

/// Filtering straight alpha would bleed the colour of clear pixels into edges.
pub(crate) fn premultiply(image: &mut RgbaImage) {
    for pixel in image.as_chunks_mut::<4>().0 {
        if pixel[3] != 255 {
            let [r, g, b, a] = *pixel;
            let scaled = |channel: u8| ((channel as u16 * a as u16 + 127) / 255) as u8;
            *pixel = [scaled(r), scaled(g), scaled(b), a];
        }
    }
}
