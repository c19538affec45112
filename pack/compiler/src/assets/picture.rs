//! Takes a picture back off its pages.

use image::{GenericImageView, RgbaImage};
use wayfare_engine::{Bundle, BundleError};
use wayfare_format::{ArtId, SectionKind};

/// The pixels that `bundle` has of `art`: a drawing has more of them than its size in room units.
pub fn picture(bundle: &Bundle, art: ArtId) -> Result<RgbaImage, BundleError> {
    let damaged = |how: &dyn std::fmt::Display| BundleError::Damaged(format!("picture {}: {how}", art.0));
    let art = bundle.media().art.get(art.index()).ok_or_else(|| damaged(&"it is missing"))?;
    let size =
        art.pieces.first().map_or(art.size, |piece| [2, 3].map(|at| f32::from(piece.pixels[at]) / piece.part[at]));
    let [width, height] = size.map(|side| (side.round() as u32).clamp(1, super::art::LARGEST_SIDE));
    let mut whole = RgbaImage::new(width, height);
    for piece in &art.pieces {
        let page = image::load_from_memory(&bundle.section(SectionKind::PAGE, piece.page.0)?);
        let page = page.map_err(|error| damaged(&error))?.into_rgba8();
        let [x, y, across, down] = piece.pixels.map(u32::from);
        let view = page.try_view(x, y, across, down).map_err(|error| damaged(&error))?;
        let [left, top] = [piece.part[0] * width as f32, piece.part[1] * height as f32].map(|at| at.round() as i64);
        image::imageops::replace(&mut whole, &*view, left, top);
    }
    Ok(whole)
}
