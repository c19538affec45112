//! Draws a frame from its cels.

use std::collections::BTreeMap;
use std::ops::Range;

use image::{Rgba, RgbaImage};

use super::blend::blend;
use super::chunks::{Cel, Content, Document, Layer};

pub struct Sprite<'a> {
    document: Document<'a>,
    /// The unpacked content of the cels that are no links, by frame and layer.
    cels: BTreeMap<(u16, u16), Vec<u8>>,
    tilesets: BTreeMap<u32, Vec<u8>>,
}

/// What is blended in one go.
enum Item<'a> {
    Cel(&'a Cel<'a>),
    /// Its children.
    Group(Range<usize>),
}

impl<'a> Sprite<'a> {
    /// `None` if its pixels are damaged.
    pub(super) fn unpack(document: Document<'a>) -> Option<Self> {
        let mut cels = BTreeMap::new();
        for (&(frame, number), cel) in &document.cels {
            let layer = document.layers.get(usize::from(number))?;
            let is_whole = match cel.content {
                Content::Image(_) => true,
                Content::Linked(earlier) => cels.contains_key(&(earlier, number)),
                Content::Tiles(..) => document.tilesets.contains_key(&layer.tileset?),
            };
            if !is_whole {
                return None;
            }
            if let Some(grid) = cel.content.grid() {
                cels.insert((frame, number), grid.unpack()?);
            }
        }
        let tilesets = document.tilesets.iter().map(|(&id, tileset)| Some((id, tileset.pixels?.unpack()?)));
        Some(Self { tilesets: tilesets.collect::<Option<_>>()?, cels, document })
    }

    /// The visible layers, blended.
    pub fn frame(&self, frame: u16) -> RgbaImage {
        self.compose(frame, 0..self.document.layers.len())
    }

    fn compose(&self, frame: u16, layers: Range<usize>) -> RgbaImage {
        let [width, height] = self.document.size.map(u32::from);
        let mut canvas = RgbaImage::new(width, height);
        for (number, item) in self.stack(frame, layers) {
            let layer = &self.document.layers[number];
            match item {
                Item::Group(children) => blend(&mut canvas, &self.compose(frame, children), [0, 0], layer, 255),
                Item::Cel(cel) => {
                    if let Some((image, at)) = self.image(frame, number as u16, cel) {
                        blend(&mut canvas, &image, at, layer, cel.opacity);
                    }
                }
            }
        }
        canvas
    }

    /// What is visible of `layers`, from the bottom up, each with its layer's number.
    fn stack(&self, frame: u16, layers: Range<usize>) -> Vec<(usize, Item<'_>)> {
        let Document { layers: all, cels, composes_groups, .. } = &self.document;
        let (mut items, mut number, mut order) = (Vec::new(), layers.start, 0);
        while number < layers.end {
            let layer = &all[number];
            let children = all[number + 1..layers.end].iter().take_while(|child| child.level > layer.level).count();
            let is_one_item = !layer.visible || (layer.is_group && *composes_groups);
            if layer.visible && is_one_item && children > 0 {
                items.push(((order, 0), number, Item::Group(number + 1..number + 1 + children)));
            } else if let Some(cel) = cels.get(&(frame, number as u16)).filter(|_| layer.visible) {
                // Of two at one height, the one that was raised more is on top.
                items.push(((order + i32::from(cel.z_index), cel.z_index), number, Item::Cel(cel)));
            }
            number += if is_one_item { 1 + children } else { 1 };
            order += 1;
        }
        items.sort_by_key(|&(height, ..)| height);
        items.into_iter().map(|(_, number, item)| (number, item)).collect()
    }

    /// The part of a cel that lies on the canvas, and where. `None` if no part does.
    fn image(&self, frame: u16, number: u16, cel: &Cel) -> Option<(RgbaImage, [u32; 2])> {
        let source = (if let Content::Linked(earlier) = cel.content { earlier } else { frame }, number);
        let (content, bytes) = (&self.document.cels[&source].content, &self.cels[&source]);
        let (layer, grid) = (&self.document.layers[usize::from(number)], content.grid()?);
        let cell = |x: u32, y: u32| y as usize * grid.size[0] as usize + x as usize;
        let Content::Tiles(_, [index_mask, flips @ ..]) = *content else {
            return self.clip(cel.at, grid.size, |x, y| self.color(frame, layer, bytes, cell(x, y)));
        };
        let id = layer.tileset?;
        let ([width, height], pixels) = (self.document.tilesets[&id].tile_size.map(u32::from), &self.tilesets[&id]);
        self.clip(cel.at, [grid.size[0] * width, grid.size[1] * height], |x, y| {
            let tile = &bytes[cell(x / width, y / height) * grid.depth..][..grid.depth];
            let tile = tile.iter().rev().fold(0, |tile, &byte| tile << 8 | u32::from(byte));
            let [flip_x, flip_y, diagonal] = flips.map(|mask| tile & mask != 0);
            let x = if flip_x { width - 1 - x % width } else { x % width };
            let y = if flip_y { height - 1 - y % height } else { y % height };
            let (x, y) = if diagonal { (y, x) } else { (x, y) };
            let row = (tile & index_mask) as usize * height as usize + y as usize;
            let index = (x < width && y < height).then_some(row * width as usize + x as usize)?;
            self.color(frame, layer, pixels, index)
        })
    }

    /// Draws the part on the canvas of a picture at `at`, whose `pixel` is `None` where it is clear.
    fn clip(
        &self,
        at: [i16; 2],
        size: [u32; 2],
        pixel: impl Fn(u32, u32) -> Option<[u8; 4]>,
    ) -> Option<(RgbaImage, [u32; 2])> {
        let [(left, cut_x, width), (top, cut_y, height)] = [0, 1].map(|axis| {
            let (start, cut) = (at[axis].max(0) as u32, u32::from(at[axis].min(0).unsigned_abs()));
            let room = u32::from(self.document.size[axis]).saturating_sub(start);
            (start, cut, size[axis].saturating_sub(cut).min(room))
        });
        let image = RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(cut_x + x, cut_y + y).unwrap_or_default()));
        (width > 0 && height > 0).then_some((image, [left, top]))
    }

    /// `None` past the end of `pixels`, as for the empty tile of an early tilemap.
    fn color(&self, frame: u16, layer: &Layer, pixels: &[u8], index: usize) -> Option<[u8; 4]> {
        let Document { depth, clear_index, ref palettes, .. } = self.document;
        match *pixels.get(index.checked_mul(depth)?..)?.get(..depth)? {
            [entry] if entry == clear_index && !layer.is_background => None,
            [entry] => Some(palettes[usize::from(frame)].colors[usize::from(entry)]),
            [grey, alpha] => Some([grey, grey, grey, alpha]),
            ref rgba => rgba.try_into().ok(),
        }
    }
}
