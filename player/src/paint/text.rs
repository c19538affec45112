//! Shapes and wraps text, and draws its glyphs at the size that they are shown.

use std::collections::HashMap;
use std::sync::Arc;

use cosmic_text::{
    Align, Buffer, CacheKey, CacheKeyFlags, Ellipsize, EllipsizeHeightLimit, LayoutGlyph, Metrics, PhysicalGlyph,
    Shaping, SubpixelBin, SwashCache, SwashContent, Weight, Wrap,
};
use image::RgbaImage;
use wayfare_engine::Bundle;
use wayfare_format::text::{LanguageTag, RichText};
use wayfare_format::{FontId, PixelFont};
use zeno::{Join, Mask, Stroke, Transform};

use super::direction;
use super::emphasis::{Letter, Spans, leaning, letter_numbers};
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
    font: Option<FontId>,
    /// Screen pixels to one of a pixel font's. With none, it follows from `size`.
    grid: Option<u8>,
}

impl TextStyle {
    pub fn new(size: f32) -> Self {
        Self { size: 0, width: u16::MAX, lines: None, bold: false, centred: false, font: None, grid: None }.sized(size)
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

    /// With none, the language's.
    pub fn font(self, font: Option<FontId>) -> Self {
        Self { font, ..self }
    }

    /// Gives each pixel of a pixel font this many of the screen's. It does nothing to a smooth font.
    pub fn on_grid(self, scale: f32) -> Self {
        Self { grid: Some((scale.round() as u8).max(1)), ..self }
    }

    /// How many screen pixels one of this font's takes.
    fn scale(self, font: PixelFont) -> u16 {
        self.grid.map_or_else(|| (self.size() / f32::from(font.size.max(1))).round() as u16, u16::from).max(1)
    }
}

/// A text, set. Its box is as narrow as its widest line.
#[derive(Debug)]
pub(crate) struct Block {
    pub text: String,
    pub w: f32,
    pub h: f32,
    pub size: f32,
    /// Screen pixels to one of its pixel font's, or 0 if its font is smooth.
    pub scale: u16,
    pub right_to_left: bool,
    pub(super) glyphs: Vec<(CacheKey, [f32; 2])>,
    /// One for each glyph.
    pub(super) letters: Vec<Letter>,
}

impl Block {
    pub fn missing_glyphs(&self) -> usize {
        self.glyphs.iter().filter(|(key, _)| key.glyph_id == 0).count()
    }
}

type Blocks = HashMap<(String, Spans, TextStyle), Arc<Block>>;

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
        self.set_spans(text, &Spans::default(), style)
    }

    pub fn set_rich(&mut self, rich: &RichText, style: TextStyle) -> Arc<Block> {
        self.set_spans(&rich.text, &Spans::of(rich), style)
    }

    fn set_spans(&mut self, text: &str, spans: &Spans, style: TextStyle) -> Arc<Block> {
        let key = (text.to_owned(), spans.clone(), style);
        if let Some(block) = self.recent.get(&key) {
            return block.clone();
        }
        let block = self.older.remove(&key).unwrap_or_else(|| {
            let block = self.shape(text, spans, style);
            let more_fonts = block.missing_glyphs() > 0 && self.fonts.read_the_rest();
            Arc::new(if more_fonts { self.shape(text, spans, style) } else { block })
        });
        if self.recent.len() >= GENERATION {
            self.older = std::mem::take(&mut self.recent);
        }
        self.recent.insert(key, block.clone());
        block
    }

    pub fn is_pixel(&self, style: TextStyle) -> bool {
        self.fonts.pixel_font(style.font).is_some()
    }

    /// The size of the style's font in its own pixels, if it is a pixel font.
    pub fn pixel_size(&self, style: TextStyle) -> Option<f32> {
        self.fonts.pixel_font(style.font).map(|font| font.size.max(1).into())
    }

    /// From one line to the next, in the style's font.
    pub fn line_height(&self, style: TextStyle) -> f32 {
        let of_pixels = |font: PixelFont| f32::from(font.line_height.max(1)) * f32::from(style.scale(font));
        self.fonts.pixel_font(style.font).map_or_else(|| style.line_height(), of_pixels)
    }

    /// Sets the text in `style`, or as much smaller, down to `least`, as keeps it within `height`.
    pub fn set_within(&mut self, text: &str, style: TextStyle, height: f32, least: f32) -> Arc<Block> {
        self.set_rich_within(&text.to_owned().into(), style, height, least)
    }

    pub fn set_rich_within(&mut self, text: &RichText, mut style: TextStyle, height: f32, least: f32) -> Arc<Block> {
        loop {
            let block = self.set_rich(text, style);
            if block.h <= height {
                return block;
            }
            let smaller = if self.is_pixel(style) {
                let scale = f32::from(block.scale);
                (scale > 1.0 && block.size > least).then(|| style.on_grid(scale - 1.0))
            } else {
                Some(style.sized((style.size() * 0.9).floor().max(least))).filter(|smaller| smaller.size < style.size)
            };
            match smaller {
                Some(smaller) => style = smaller,
                None => return self.set_rich(text, style.lines(((height / self.line_height(style)) as u8).max(1))),
            }
        }
    }

    fn shape(&mut self, text: &str, spans: &Spans, style: TextStyle) -> Block {
        let first = self.fonts.pixel_font(style.font);
        let scale = first.map_or(0, |font| style.scale(font));
        let size = first.map_or(style.size(), |font| f32::from(font.size.max(1)) * f32::from(scale));
        let mut buffer = Buffer::new_empty(Metrics::new(size, self.line_height(style)));
        buffer.set_wrap(Wrap::WordOrGlyph);
        buffer.set_size(Some(style.width.into()), None);
        if let Some(lines) = style.lines {
            buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(lines.into())));
        }
        let marked = direction::marked(text, self.right_to_left);
        let family = self.fonts.family(style.font);
        let attrs = self.fonts.attrs(&family, style.bold);
        // With no bolder face, a bold letter is struck twice, this far apart.
        let strike = if scale > 0 { scale.into() } else { (size / 26.0).round().max(1.0) };
        let bold = self.fonts.attrs(&family, true);
        let bold = if bold.weight == attrs.weight { bold.letter_spacing(strike / size) } else { bold };
        let align = style.centred.then_some(Align::Center);
        match spans.by_weight(&marked) {
            None => buffer.set_text(&marked, &attrs, Shaping::Advanced, align),
            Some(parts) => {
                let parts =
                    parts.into_iter().map(|(part, is_bold)| (part, if is_bold { &bold } else { &attrs }.clone()));
                buffer.set_rich_text(parts, &attrs, Shaping::Advanced, align);
            }
        }
        buffer.shape_until_scroll(&mut self.fonts.system, false);
        let pixel_lines =
            self.fit_pixel_fonts(&mut buffer, if scale > 0 { style.on_grid(scale.into()) } else { style });
        let pixel_lines = pixel_lines.filter(|_| scale > 0);
        let line_height = pixel_lines.map_or(self.line_height(style), |lines| lines.height);

        let runs = || buffer.layout_runs().take(style.lines.map_or(usize::MAX, usize::from));
        let inked = || runs().flat_map(|run| run.glyphs.iter().filter(move |g| !is_blank(run.text, g.start..g.end)));
        let left = inked().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0);
        let right = inked().map(|glyph| glyph.x + glyph.w).fold(left, f32::max);
        let (mut glyphs, mut letters, mut numbers) = (Vec::new(), Vec::new(), Vec::<Vec<usize>>::new());
        for paragraph in &buffer.lines {
            let first = numbers.last().and_then(|before| before.last()).copied().unwrap_or(0);
            numbers.push(letter_numbers(paragraph.text(), first));
        }
        for (row, run) in runs().enumerate() {
            let baseline = pixel_lines.map_or(run.line_y.round(), |lines| row as f32 * lines.height + lines.baseline);
            let inked = run.glyphs.iter().filter(|glyph| !is_blank(run.text, glyph.start..glyph.end));
            for glyph in inked {
                let (key, [x, y]) = self.place(glyph, [-left, baseline], scale);
                let number = numbers[run.line_i].get(glyph.start).copied().unwrap_or(0);
                let emphasis = spans.at(number);
                let is_bolder = || {
                    !style.bold && self.fonts.system.db().face(key.font_id).is_some_and(|it| it.weight == Weight::BOLD)
                };
                for shift in [0.0].into_iter().chain((emphasis.bold && !is_bolder()).then_some(strike)) {
                    glyphs.push((leaning(key, emphasis.italic), [x + shift, y]));
                    letters.push(Letter { number, color: emphasis.color });
                }
            }
        }
        Block {
            text: text.to_owned(),
            w: if scale > 0 { to_grid(right - left, scale) } else { (right - left).ceil() },
            h: runs().count().max(1) as f32 * line_height,
            size,
            scale,
            right_to_left: runs().next().is_some_and(|run| run.rtl),
            glyphs,
            letters,
        }
    }

    /// Sets again, at its own size, whatever fell to a pixel font of another size. Gives lines that fit all such fonts.
    fn fit_pixel_fonts(&mut self, buffer: &mut Buffer, style: TextStyle) -> Option<PixelLines> {
        let (mut lines, mut resized) = (None::<PixelLines>, Vec::new());
        for run in buffer.layout_runs() {
            for glyph in run.glyphs {
                let Some(face) = self.fonts.pixel_face(glyph.font_id) else { continue };
                let scaled = |pixels: u16| f32::from(pixels) * f32::from(style.scale(face.font));
                let lines = lines.get_or_insert_default();
                lines.height = lines.height.max(scaled(face.font.line_height));
                lines.baseline = lines.baseline.max(scaled(face.font.baseline));
                let size = scaled(face.font.size.max(1).into());
                resized.extend((size != glyph.font_size).then_some((run.line_i, glyph.start..glyph.end, size)));
            }
        }
        let line_height = buffer.metrics().line_height;
        for spans in resized.chunk_by(|a, b| a.0 == b.0) {
            let line = &mut buffer.lines[spans[0].0];
            let mut list = line.attrs_list().clone();
            for (_, range, size) in spans {
                let attrs = line.attrs_list().get_span(range.start).metrics(Metrics::new(*size, line_height));
                list.add_span(range.clone(), &attrs);
            }
            line.set_attrs_list(list);
        }
        buffer.shape_until_scroll(&mut self.fonts.system, false);
        lines
    }

    /// A glyph of a pixel font lies on the grid of `scale`.
    fn place(&self, glyph: &LayoutGlyph, [x, y]: [f32; 2], scale: u16) -> (CacheKey, [f32; 2]) {
        let PhysicalGlyph { cache_key: key, x, y } = glyph.physical((x, y), 1.0);
        if self.fonts.pixel_face(key.font_id).is_none() {
            return (key, [x as f32, y as f32]);
        }
        let at = [x as f32 + key.x_bin.as_float(), y as f32].map(|at| to_grid(at, scale.max(1)));
        (CacheKey { x_bin: SubpixelBin::Zero, ..key }, at)
    }

    /// A glyph of a pixel font at the font's own size, and how many times to enlarge it.
    fn pixel_glyph(&mut self, key: CacheKey) -> Option<(Bitmap, u16)> {
        if key.flags.contains(CacheKeyFlags::FAKE_ITALIC) {
            return self.pixel_glyph(leaning(key, false)).map(|(upright, scale)| (upright.leaning(), scale));
        }
        let face = self.fonts.pixel_face(key.font_id)?;
        let size = f32::from(face.font.size.max(1));
        let scale = (f32::from_bits(key.font_size_bits) / size).round() as u16;
        if face.font.is_bitmap {
            return Some((Bitmap::of_picture(face.pictures.get(usize::from(key.glyph_id))?)?, scale));
        }
        let own = CacheKey { font_size_bits: size.to_bits(), flags: key.flags | CacheKeyFlags::DISABLE_HINTING, ..key };
        Some((self.smooth_glyph(own)?.hardened(), scale))
    }

    pub(super) fn glyph(&mut self, key: CacheKey) -> Option<Bitmap> {
        if self.fonts.pixel_face(key.font_id).is_none() {
            return self.smooth_glyph(key);
        }
        self.pixel_glyph(key).and_then(|(glyph, scale)| glyph.enlarged(scale))
    }

    fn smooth_glyph(&mut self, key: CacheKey) -> Option<Bitmap> {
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
        if self.fonts.pixel_face(key.font_id).is_some() {
            return self.pixel_glyph(key).and_then(|(glyph, scale)| glyph.thickened().enlarged(scale));
        }
        let path = self.scaler.get_outline_commands_uncached(&mut self.fonts.system, key)?;
        let mut stroke = Stroke::new(2.0 * f32::from(thickness));
        stroke.join(Join::Round);
        let upright = Transform::scale(1.0, -1.0).then_translate(key.x_bin.as_float(), 0.0);
        let (coverage, place) = Mask::new(&path[..]).style(stroke).transform(Some(upright)).render();
        Bitmap::of_coverage(&coverage, [place.width, place.height], [place.left, place.top])
    }
}

/// The lines of a text in pixel fonts, in screen pixels.
#[derive(Clone, Copy, Default)]
struct PixelLines {
    height: f32,
    baseline: f32,
}

/// Centred lines begin half way between two steps, so the rounding turns well away from there.
fn to_grid(at: f32, step: u16) -> f32 {
    (at / f32::from(step) + 0.3).floor() * f32::from(step)
}

fn is_blank(text: &str, cluster: std::ops::Range<usize>) -> bool {
    let is_unseen = |letter: char| letter.is_whitespace() || direction::is_mark(letter);
    text.get(cluster).is_some_and(|part| !part.is_empty() && part.chars().all(is_unseen))
}
