//! SVG files. They see the game's own files and fonts, and nothing of the machine's.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use image::RgbaImage;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontResolver, ImageHrefResolver, fontdb};
use serde::{Deserialize, Serialize};

use super::art::{Picture, WHAT};
use super::guard::damaged;
use super::raster;
use crate::files::{Fault, FaultKind, File, lock};

pub(super) const FILE_LIMIT: u64 = 64 << 20;
/// The most pixels that a drawing is given.
const MOST_PIXELS: f32 = 24e6;
/// The most pixels in a picture that a drawing embeds or links to.
const MOST_INNER_PIXELS: u64 = 64_000_000;
/// The most pixels in the layers and pattern tiles that drawing one holds at once.
const MOST_WORKING_PIXELS: f32 = 100e6;
/// Deeper groups would overflow a worker's stack.
const DEEPEST: u32 = 128;

/// What a drawing needs beside its own file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Drawing {
    /// The pictures that it links to, as written.
    pub links: Vec<String>,
    pub has_text: bool,
}

/// Has no font, and notes that one was wanted.
#[derive(Default)]
struct FontWanted(AtomicBool);

impl FontResolver for FontWanted {
    fn select_font(&self, _: &usvg::Font) -> Option<usvg::FontKey> {
        self.0.store(true, Ordering::Relaxed);
        None
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[usvg::FontKey]) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, _: usvg::FontKey) -> Option<usvg::FontData> {
        None
    }
}

fn parse(
    file: &File,
    text: &str,
    font: &dyn FontResolver,
    resolve_string: usvg::ImageHrefStringResolverFn,
) -> Result<usvg::Tree, Fault> {
    let (too_large, embed) = (AtomicBool::new(false), ImageHrefResolver::default_data_resolver());
    let embed_if_small = |kind: &str, bytes: Arc<Vec<u8>>, options: &usvg::Options, resolvers: &usvg::Resolvers| {
        too_large.fetch_or(raster::area(&bytes).is_some_and(|area| area > MOST_INNER_PIXELS), Ordering::Relaxed);
        embed(kind, bytes, options, resolvers)
    };
    let image_href = ImageHrefResolver { resolve_data: Box::new(embed_if_small), resolve_string };
    let options = usvg::Options { max_depth: DEEPEST, ..usvg::Options::default() };
    let tree = usvg::Tree::from_str(text.trim_start(), &options, &usvg::Resolvers { image_href, font });
    if too_large.load(Ordering::Relaxed) {
        let message = format!("{} holds a picture of more than the limit of {MOST_INNER_PIXELS} pixels", file.label);
        return Err(Fault::new(FaultKind::Limit, message).at(file, 1));
    }
    tree.map_err(|error| {
        let blank = text[..text.len() - text.trim_start().len()].matches('\n').count() as u32;
        let line = if let usvg::Error::ParsingFailed(error) = &error { error.pos().row } else { 1 };
        damaged(file, WHAT, error).at(file, blank + line)
    })
}

pub(super) fn examine(file: &File, text: &str) -> Result<Picture, Fault> {
    let (links, font) = (Mutex::new(Vec::new()), FontWanted::default());
    let note_link = |link: &str, _: &usvg::Options, _: &usvg::Resolvers| {
        lock(&links).push(link.to_owned());
        None
    };
    let size = parse(file, text, &font, Box::new(note_link))?.size();
    let mut links = lock(&links).clone();
    links.sort();
    links.dedup();
    let drawing = Drawing { links, has_text: font.0.into_inner() };
    Ok(Picture { size: [size.width(), size.height()], timeline: None, drawing: Some(drawing) })
}

/// The most pixels a unit that a drawing of `size` can have.
pub(super) fn most_density([width, height]: [f32; 2]) -> f32 {
    (MOST_PIXELS / (width * height)).sqrt().min(super::art::LARGEST_SIDE as f32 / width.max(height))
}

/// How many pixels wide and high a drawing of `size` is at `density` pixels a unit.
pub(super) fn pixels(size: [f32; 2], density: f32) -> [u32; 2] {
    size.map(|side| ((side * density.min(most_density(size))).round() as u32).max(1))
}

/// `links` holds the bytes of each of [`Drawing::links`], and `fonts` those of the game's fonts.
pub(super) fn render(
    file: &File,
    text: &str,
    [width, height]: [u32; 2],
    links: &[(&str, Arc<Vec<u8>>)],
    fonts: Vec<Vec<u8>>,
) -> Result<RgbaImage, Fault> {
    let fonts = usvg::FontdbResolver::new(move || {
        let mut known = fontdb::Database::new();
        known.load_font_source(fontdb::Source::Binary(Arc::new(notosans::REGULAR_TTF)));
        for font in fonts {
            known.load_font_data(font);
        }
        // The family of last resort.
        known.set_serif_family("Noto Sans");
        known
    });
    let follow_link = |link: &str, options: &usvg::Options, resolvers: &usvg::Resolvers| {
        let (_, bytes) = links.iter().find(|(known, _)| *known == link)?;
        (resolvers.image_href.resolve_data)("text/plain", bytes.clone(), options, resolvers)
    };
    let tree = parse(file, text, &fonts, Box::new(follow_link))?;
    let no_size = || damaged(file, WHAT, "it has no size");
    let mut canvas = Pixmap::new(width, height).ok_or_else(no_size)?;
    let scale = Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    let working = working_pixels(tree.root(), scale.sx * scale.sy, width as f32 * height as f32);
    if working > MOST_WORKING_PIXELS {
        let message = format!("drawing {} takes more than the limit of {MOST_WORKING_PIXELS} pixels", file.label);
        let hint = "make its patterns smaller, or nest fewer groups that have an opacity, a clip or a filter";
        return Err(Fault::new(FaultKind::Limit, message).hint(hint).at(file, 1));
    }
    resvg::render(&tree, scale, &mut canvas.as_mut());
    RgbaImage::from_raw(width, height, canvas.take_demultiplied()).ok_or_else(no_size)
}

/// About the most pixels that drawing `group` holds at once, at `density` pixels a square unit on a `canvas` of so many.
fn working_pixels(group: &usvg::Group, density: f32, canvas: f32) -> f32 {
    let stretch = |transform: Transform| transform.get_scale().0 * transform.get_scale().1;
    let tile = |path: &usvg::Path, paint: Option<&usvg::Paint>| match paint {
        Some(usvg::Paint::Pattern(pattern)) => {
            let area = pattern.rect().width() * pattern.rect().height();
            area * stretch(pattern.transform()) * stretch(path.abs_transform()) * density
        }
        _ => 0.0,
    };
    let children = group.children().iter().map(|child| match child {
        usvg::Node::Group(inner) => working_pixels(inner, density, canvas),
        usvg::Node::Path(path) => {
            tile(path, path.fill().map(usvg::Fill::paint)).max(tile(path, path.stroke().map(usvg::Stroke::paint)))
        }
        _ => 0.0,
    });
    let bounds = group.abs_layer_bounding_box().filter(|_| group.should_isolate());
    // resvg cuts a layer off at five canvases a side.
    let layer = bounds.map_or(0.0, |bounds| (bounds.width() * bounds.height() * density).min(25.0 * canvas));
    layer + children.fold(0.0, f32::max)
}
