//! BMFont files: a descriptor, and pages of glyphs beside it.

mod descriptor;
mod opentype;

use image::{Rgba, RgbaImage};
use wayfare_format::{BitmapFont, GlyphPicture, PixelFont};

use self::descriptor::{Descriptor, Glyph};
use super::art::FILE_LIMIT;
use super::{guard, raster};
use crate::files::{Fault, FaultKind, File, Folder};

pub(super) const EXTENSION: &str = "fnt";
const WHAT: &str = "a BMFont";
const TALLEST_LINE: u16 = 255;
/// Of a font's pages together, and of its glyphs together.
const MOST_PIXELS: u64 = 1 << 24;

pub(super) fn read(folder: &Folder, file: &File, bytes: &[u8]) -> Result<(BitmapFont, PixelFont), Fault> {
    let font = descriptor::parse(bytes).map_err(|cause| guard::damaged(file, WHAT, cause))?;
    let area = font.glyphs.values().map(|glyph| u64::from(glyph.size[0]) * u64::from(glyph.size[1])).sum::<u64>();
    if font.line_height > TALLEST_LINE || font.glyphs.len() >= usize::from(u16::MAX) || area > MOST_PIXELS {
        return Err(too_large(file));
    }
    let pages = pages(folder, file, &font)?;
    let mut glyphs = vec![GlyphPicture::default()];
    for (letter, glyph) in &font.glyphs {
        let outside = || guard::damaged(file, WHAT, format!("U+{:04X} does not lie on its page", *letter as u32));
        glyphs.push(cut(&font, glyph, &pages).ok_or_else(outside)?);
    }
    whiten_if_black(&mut glyphs);
    // A line is usually a quarter taller than the em, so letters from other fonts come out about as large.
    let size = (font.line_height * 4 / 5).max(1) as u8;
    let pixels = PixelFont { size, line_height: font.line_height, baseline: font.base, is_bitmap: true };
    Ok((BitmapFont { metrics: opentype::metrics(&font, size), glyphs }, pixels))
}

fn too_large(file: &File) -> Fault {
    let limits = format!("lines of {TALLEST_LINE} pixels, 65,534 characters and {} million pixels", MOST_PIXELS >> 20);
    Fault::new(FaultKind::Limit, format!("{} is too large: a BMFont has at most {limits}", file.label)).at(file, 1)
}

/// By page id.
fn pages(folder: &Folder, file: &File, font: &Descriptor) -> Result<Vec<(u16, RgbaImage)>, Fault> {
    let (mut pages, mut area) = (Vec::new(), 0);
    for (&id, name) in &font.pages {
        // Some tools write the path that the page had on the machine where it was made.
        let bare = name.rsplit(['/', '\\']).next().unwrap_or_default();
        let page = folder.beside(file, name).or_else(|_| folder.beside(file, bare)).map_err(|it| it.at(file, 1))?;
        let bytes = folder.bytes(&page, FILE_LIMIT)?;
        area += raster::area(&bytes).unwrap_or(0);
        if area > MOST_PIXELS {
            return Err(too_large(file));
        }
        let mut image = guard::decoding(&page, "a picture", || raster::decode(&page, &bytes))?.image.into_rgba8();
        if !font.is_packed && image.pixels().all(|pixel| pixel[3] == u8::MAX) {
            brightness_to_opacity(&mut image);
        }
        pages.push((id, image));
    }
    Ok(pages)
}

/// For a page of white letters on black.
fn brightness_to_opacity(page: &mut RgbaImage) {
    for pixel in page.pixels_mut() {
        *pixel = white(pixel[0].max(pixel[1]).max(pixel[2]));
    }
}

fn white(opacity: u8) -> Rgba<u8> {
    Rgba([u8::MAX, u8::MAX, u8::MAX, opacity])
}

fn cut(font: &Descriptor, glyph: &Glyph, pages: &[(u16, RgbaImage)]) -> Option<GlyphPicture> {
    if glyph.size.contains(&0) {
        return Some(GlyphPicture::default());
    }
    let (_, page) = pages.iter().find(|page| page.0 == glyph.page)?;
    // A packed page holds other glyphs in each of its channels, which the mask gives as blue, green, red and alpha.
    let channel = [4, 2, 1, 8].iter().position(|&mask| font.is_packed && glyph.channels == mask);
    let ([left, top], [w, h]) = (glyph.corner.map(u32::from), glyph.size.map(u32::from));
    let mut rgba = Vec::new();
    for (x, y) in (top..top + h).flat_map(|y| (left..left + w).map(move |x| (x, y))) {
        let pixel = *page.get_pixel_checked(x, y)?;
        rgba.extend(channel.map_or(pixel, |channel| white(pixel[channel])).0);
    }
    let offset = [glyph.offset[0], glyph.offset[1].saturating_sub_unsigned(font.base)];
    Some(GlyphPicture { size: glyph.size, offset, rgba })
}

/// Glyphs are multiplied by the text's colour, which black ones would never show.
fn whiten_if_black(glyphs: &mut [GlyphPicture]) {
    let is_dark = |&[r, g, b, a]: &[u8; 4]| a == 0 || r.max(g).max(b) < 64;
    if glyphs.iter().flat_map(|glyph| glyph.rgba.as_chunks().0).all(is_dark) {
        for pixel in glyphs.iter_mut().flat_map(|glyph| glyph.rgba.as_chunks_mut::<4>().0) {
            *pixel = white(pixel[3]).0;
        }
    }
}
