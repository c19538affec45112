//! Turns a bundle's atlas pages into pixels.

use std::io::Cursor;

use image::{ImageReader, RgbaImage, imageops};
use wayfare_engine::{Bundle, BundleError};
use wayfare_format::{ArtId, PAGE_SIZE, PageId, SectionKind};

use crate::paint::premultiply;

/// With straight alpha.
fn page(bundle: &Bundle, page: PageId) -> Result<RgbaImage, BundleError> {
    pixels(bundle.section(SectionKind::PAGE, page.0)?, page)
}

/// From the bytes of its section, with premultiplied alpha.
pub(crate) fn page_for_the_gpu(bytes: Vec<u8>, page: PageId) -> Result<RgbaImage, BundleError> {
    let mut pixels = pixels(bytes, page)?;
    premultiply(&mut pixels);
    Ok(pixels)
}

fn pixels(bytes: Vec<u8>, page: PageId) -> Result<RgbaImage, BundleError> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(PAGE_SIZE), Some(PAGE_SIZE));
    reader.limits(limits);
    let image = reader.decode().map_err(|error| BundleError::Damaged(format!("atlas page {}: {error}", page.0)))?;
    Ok(image.into_rgba8())
}

/// One picture at this size, for what the system draws for us: a cursor, the window's icon.
pub(crate) fn art_pixels(bundle: &Bundle, art: ArtId, [width, height]: [u32; 2]) -> Option<RgbaImage> {
    let hard_edged = bundle.story().presentation.pixel_art;
    let filter = if hard_edged { imageops::FilterType::Nearest } else { imageops::FilterType::Triangle };
    let art = bundle.media().art.get(art.index()).filter(|art| !art.pieces.is_empty())?;
    let mut whole = RgbaImage::new(width, height);
    for piece in &art.pieces {
        let [x, y, w, h] = piece.pixels.map(u32::from);
        let pixels = imageops::crop_imm(&page(bundle, piece.page).ok()?, x, y, w, h).to_image();
        let [x, y, w, h] =
            std::array::from_fn(|at| (piece.part[at].clamp(0.0, 1.0) * [width, height][at % 2] as f32).round() as u32);
        imageops::replace(&mut whole, &imageops::resize(&pixels, w.max(1), h.max(1), filter), x.into(), y.into());
    }
    Some(whole)
}
