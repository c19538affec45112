//! The game's fonts.

use serde::{Deserialize, Serialize};

/// Its section is the font file, or else a [`BitmapFont`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Font {
    pub file: String,
    pub pixels: Option<PixelFont>,
}

/// The measures of a font that is drawn at whole multiples of one size, in its own pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PixelFont {
    /// Its em.
    pub size: u8,
    pub line_height: u16,
    /// From the top of a line down to its baseline.
    pub baseline: u16,
    /// Its section is a [`BitmapFont`].
    pub is_bitmap: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BitmapFont {
    /// An OpenType font with no outlines, so that it is shaped and wrapped like any other.
    pub metrics: Vec<u8>,
    /// By glyph id.
    pub glyphs: Vec<GlyphPicture>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GlyphPicture {
    pub size: [u16; 2],
    /// Of its top left corner, from the pen on the baseline.
    pub offset: [i16; 2],
    pub rgba: Vec<u8>,
}
