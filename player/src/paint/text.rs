//! Shapes and wraps text, and draws its glyphs at the size that they are shown.

use std::collections::HashMap;
use std::sync::Arc;

use cosmic_text::{
    Align, Buffer, CacheKey, Ellipsize, EllipsizeHeightLimit, Metrics, Shaping, SwashCache, SwashContent, Wrap,
};
use image::RgbaImage;
use wayfare_engine::Bundle;
use wayfare_format::text::LanguageTag;
use zeno::{Join, Mask, Stroke, Transform};

use super::direction;
use super::fonts::Fonts;
use super::sheet::{Bitmap, premultiply};

const LINE_HEIGHT: f32 = 1.32;
/// Blocks are forgotten in generations of this many; one that is still in use moves to the next.
const GENERATION: usize = 1024;

/// Sizes are whole pixels, so that resizing a window does not fill the sheet with near copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TextStyle {
    size: u16,
    width: u16,
    lines: Option<u8>,
    bold: bool,
    centred: bool,
}

impl TextStyle {
    pub fn new(size: f32) -> Self {
        Self { size: 0, width: u16::MAX, lines: None, bold: false, centred: false }.sized(size)
    }

    pub fn sized(self, size: f32) -> Self {
        Self { size: (size.round() as u16).clamp(4, 256), ..self }
    }

    pub fn size(self) -> f32 {
        self.size.into()
    }

    pub fn line_height(self) -> f32 {
        (self.size() * LINE_HEIGHT).round()
    }

    /// Wraps between words, or inside one that is too long.
    pub fn width(self, width: f32) -> Self {
        Self { width: (width as u16).max(1), ..self }
    }

    /// Ends in an ellipsis past this many lines.
    pub fn lines(self, lines: u8) -> Self {
        Self { lines: Some(lines), ..self }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn centred(self) -> Self {
        Self { centred: true, ..self }
    }
}

/// A text, set. Its box is as narrow as its widest line.
#[derive(Debug)]
pub(crate) struct Block {
    pub text: String,
    pub w: f32,
    pub h: f32,
    pub size: f32,
    pub right_to_left: bool,
    pub(super) glyphs: Vec<(CacheKey, [f32; 2])>,
}

impl Block {
    pub fn missing_glyphs(&self) -> usize {
        self.glyphs.iter().filter(|(key, _)| key.glyph_id == 0).count()
    }
}

type Blocks = HashMap<(String, TextStyle), Arc<Block>>;

pub(crate) struct Typesetter {
    fonts: Fonts,
    /// Whether the language reads from the right.
    pub right_to_left: bool,
    scaler: SwashCache,
    recent: Blocks,
    older: Blocks,
}

impl Typesetter {
    pub fn new(bundle: &Bundle, language: &str) -> Self {
        let fonts = Fonts::new(bundle, language);
        let right_to_left = LanguageTag::parse(language).right_to_left();
        Self { fonts, right_to_left, scaler: SwashCache::new(), recent: Blocks::new(), older: Blocks::new() }
    }

    pub fn set(&mut self, text: &str, style: TextStyle) -> Arc<Block> {
        let key = (text.to_owned(), style);
        if let Some(block) = self.recent.get(&key) {
            return block.clone();
        }
        let block = self.older.remove(&key).unwrap_or_else(|| {
            let block = self.shape(text, style);
            let more_fonts = block.missing_glyphs() > 0 && self.fonts.read_the_rest();
            Arc::new(if more_fonts { self.shape(text, style) } else { block })
        });
        if self.recent.len() >= GENERATION {
            self.older = std::mem::take(&mut self.recent);
        }
        self.recent.insert(key, block.clone());
        block
    }

    /// Sets the text in `style`, or as much smaller, down to `least`, as keeps it within `height`.
    pub fn set_within(&mut self, text: &str, mut style: TextStyle, height: f32, least: f32) -> Arc<Block> {
        loop {
            let block = self.set(text, style);
            if block.h <= height {
                return block;
            }
            let smaller = style.sized((style.size() * 0.9).floor().max(least));
            if smaller.size >= style.size {
                return self.set(text, style.lines(((height / style.line_height()) as u8).max(1)));
            }
            style = smaller;
        }
    }

    fn shape(&mut self, text: &str, style: TextStyle) -> Block {
        let mut buffer = Buffer::new_empty(Metrics::new(style.size(), style.line_height()));
        buffer.set_wrap(Wrap::WordOrGlyph);
        buffer.set_size(Some(style.width.into()), None);
        if let Some(lines) = style.lines {
            buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(lines.into())));
        }
        let marked = direction::marked(text, self.right_to_left);
        buffer.set_text(
            &marked,
            &self.fonts.attrs(style.bold),
            Shaping::Advanced,
            style.centred.then_some(Align::Center),
        );
        buffer.shape_until_scroll(&mut self.fonts.system, false);

        let runs = || buffer.layout_runs().take(style.lines.map_or(usize::MAX, usize::from));
        let inked = || runs().flat_map(|run| run.glyphs.iter().filter(move |g| !is_blank(run.text, g.start..g.end)));
        let left = inked().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0);
        let right = inked().map(|glyph| glyph.x + glyph.w).fold(left, f32::max);
        let glyphs = runs().flat_map(|run| {
            run.glyphs.iter().filter(move |glyph| !is_blank(run.text, glyph.start..glyph.end)).map(move |glyph| {
                let placed = glyph.physical((-left, run.line_y.round()), 1.0);
                (placed.cache_key, [placed.x as f32, placed.y as f32])
            })
        });
        Block {
            text: text.to_owned(),
            w: (right - left).ceil(),
            h: runs().count().max(1) as f32 * style.line_height(),
            size: style.size(),
            right_to_left: runs().next().is_some_and(|run| run.rtl),
            glyphs: glyphs.collect(),
        }
    }

    pub(super) fn glyph(&mut self, key: CacheKey) -> Option<Bitmap> {
        let image = self.scaler.get_image_uncached(&mut self.fonts.system, key)?;
        let (size, offset) =
            ([image.placement.width, image.placement.height], [image.placement.left, -image.placement.top]);
        if image.content == SwashContent::Mask {
            return Bitmap::of_coverage(&image.data, size, offset);
        }
        let mut pixels = RgbaImage::from_raw(size[0], size[1], image.data)?;
        premultiply(&mut pixels);
        Some(Bitmap { pixels, offset })
    }

    pub(super) fn outline(&mut self, key: CacheKey, thickness: u8) -> Option<Bitmap> {
        let path = self.scaler.get_outline_commands_uncached(&mut self.fonts.system, key)?;
        let mut stroke = Stroke::new(2.0 * f32::from(thickness));
        stroke.join(Join::Round);
        let upright = Transform::scale(1.0, -1.0).then_translate(key.x_bin.as_float(), 0.0);
        let (coverage, place) = Mask::new(&path[..]).style(stroke).transform(Some(upright)).render();
        Bitmap::of_coverage(&coverage, [place.width, place.height], [place.left, place.top])
    }
}

fn is_blank(text: &str, cluster: std::ops::Range<usize>) -> bool {
    let is_unseen = |letter: char| letter.is_whitespace() || direction::is_mark(letter);
    text.get(cluster).is_some_and(|part| !part.is_empty() && part.chars().all(is_unseen))
}
