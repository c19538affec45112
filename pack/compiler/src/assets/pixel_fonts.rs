//! TrueType fonts whose outlines are drawn on a grid of pixels.

use ttf_parser::{Face, OutlineBuilder};
use wayfare_format::PixelFont;

use crate::files::{Fault, FaultKind, File};

pub const PIXEL_SIZES: std::ops::RangeInclusive<u8> = 4..=64;
/// How far from the grid, in pixels, a corner may lie. Font units rarely divide evenly.
const SLACK: f32 = 0.1;
/// The glyphs that are looked at.
const SAMPLE: &str = "ABEGHKMRSWZabegkmstwy0123456789?&あア永国한Жжאب";

/// The font's measures at the size that the author gives, or else at the smallest at which it lies on the grid.
pub(super) fn measure(file: &File, bytes: &[u8], size: Option<u8>) -> Result<Option<PixelFont>, Fault> {
    // A font that cannot be read is reported with the others.
    let Ok(face) = Face::parse(bytes, 0) else { return Ok(None) };
    let size = size.or_else(|| own_size(&face)).ok_or_else(|| {
        let message =
            format!("the letters of {} lie on no grid of pixels, so its size cannot be worked out", file.label);
        Fault::new(FaultKind::Damaged, message).hint("give its size in `skin.pixelFonts`").at(file, 1)
    })?;
    let pixels = |units: i16| (f32::from(units) * f32::from(size) / f32::from(face.units_per_em())).round() as u16;
    let baseline = pixels(face.ascender());
    let below = pixels(face.descender().saturating_neg()).saturating_add(pixels(face.line_gap()));
    Ok(Some(PixelFont { size, line_height: baseline.saturating_add(below).max(1), baseline, is_bitmap: false }))
}

fn own_size(face: &Face) -> Option<u8> {
    let mut corners = Corners::default();
    for glyph in SAMPLE.chars().filter_map(|letter| face.glyph_index(letter)) {
        face.outline_glyph(glyph, &mut corners);
    }
    let fits = |size: &u8| {
        let pixels = corners.0.iter().map(|units| units * f32::from(*size) / f32::from(face.units_per_em()));
        pixels.filter(|at| (at - at.round()).abs() > SLACK).count() * 50 < corners.0.len()
    };
    PIXEL_SIZES.into_iter().find(fits)
}

/// The coordinates of the points that outlines pass through.
#[derive(Default)]
struct Corners(Vec<f32>);

impl OutlineBuilder for Corners {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.extend([x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.extend([x, y]);
    }

    fn quad_to(&mut self, _: f32, _: f32, x: f32, y: f32) {
        self.0.extend([x, y]);
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, x: f32, y: f32) {
        self.0.extend([x, y]);
    }

    fn close(&mut self) {}
}
