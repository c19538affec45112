//! The brushes: boxes, art, icons and text, each clipped and added to the picture.

use std::sync::Arc;

use image::RgbaImage;
use wayfare_format::{ArtId, Media};

use super::sheet::{Bitmap, Stamp, StampKey};
use super::{
    Area, Block, Color, Grid, Icon, Mirror, Picture, Quad, SHEET_SIZE, Sheet, Texture, Typesetter, pixel_icons,
};

/// A text on the screen.
#[derive(Clone, Debug)]
pub struct ShownText {
    block: Arc<Block>,
    area: Area,
}

impl ShownText {
    /// What it says.
    pub fn text(&self) -> &str {
        &self.block.text
    }

    /// The part of the screen that it takes.
    pub fn area(&self) -> Area {
        self.area
    }

    /// How many of its characters no font has.
    pub fn missing_glyphs(&self) -> usize {
        self.block.missing_glyphs()
    }

    /// Whether it reads from right to left.
    pub fn right_to_left(&self) -> bool {
        self.block.right_to_left
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ArtStyle {
    pub color: Color,
    /// [`Quad`]'s flips and hard edges.
    pub flags: u32,
    /// Rounds the corners of art that is in one piece.
    pub radius: f32,
}

pub(crate) struct Canvas<'a> {
    pub picture: Picture,
    pub texts: Vec<ShownText>,
    pub clip: Area,
    /// Moves all that is drawn, and `clip`, to the other side. Text and art are not turned over.
    pub mirror: Mirror,
    /// While there is one, shapes and icons are square, flat and on it.
    pub grid: Option<Grid>,
    /// A corner of the art's pixels, with which those of pixel fonts line up.
    pub grid_origin: [f32; 2],
    pub typesetter: &'a mut Typesetter,
    sheet: &'a mut Sheet,
    pub(super) media: &'a Media,
}

impl<'a> Canvas<'a> {
    pub fn new(size: [u32; 2], media: &'a Media, typesetter: &'a mut Typesetter, sheet: &'a mut Sheet) -> Self {
        let picture = Picture::new(size, Color::BLACK);
        let clip = Area::new(0.0, 0.0, size[0] as f32, size[1] as f32);
        Self {
            picture,
            texts: Vec::new(),
            clip,
            mirror: Mirror::default(),
            grid: None,
            grid_origin: [0.0; 2],
            typesetter,
            sheet,
            media,
        }
    }

    fn add(&mut self, mut quad: Quad, texture: Option<Texture>) {
        if self.mirror.is_on() {
            quad.corners = quad.corners.map(|corner| self.mirror.point(corner));
            quad.frame = self.mirror.edges(quad.frame);
            if quad.flags & Quad::ACROSS != 0 {
                quad.colors.reverse();
            }
        }
        self.picture.push(quad, texture);
    }

    /// Edges stay as they are given, never a position plus a size, so that neighbouring tiles share theirs exactly.
    pub(super) fn push(&mut self, [left, top, right, bottom]: [f32; 4], quad: Quad, texture: Option<Texture>) {
        let (left, top) = (left.max(self.clip.x), top.max(self.clip.y));
        let (right, bottom) = (right.min(self.clip.right()), bottom.min(self.clip.bottom()));
        if left < right && top < bottom {
            let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
            self.add(Quad { corners, ..quad }, texture);
        }
    }

    pub(super) fn push_outline(&mut self, outline: &[[f32; 2]], within: Area, quad: Quad, texture: Option<Texture>) {
        let kept = within.overlap(self.clip).map(|area| area.clip(outline)).unwrap_or_default();
        for pair in kept.get(1..).unwrap_or_default().windows(2) {
            self.add(Quad { corners: [kept[0], pair[0], pair[1], pair[1]], ..quad }, texture);
        }
    }

    fn shape(&mut self, area: Area, shape: [f32; 3], colors: [Color; 2], flags: u32) {
        if let Some(grid) = self.grid {
            return self.stepped_box(grid, area, shape[1], colors[0].mix(colors[1], 0.5));
        }
        let quad = Quad { frame: edges(area), shape, colors, flags, ..Quad::default() };
        self.push(edges(area.shrunk(-shape[2])), quad, None);
    }

    pub fn fill(&mut self, area: Area, color: Color) {
        self.shape(area, [0.0; 3], [color; 2], 0);
    }

    /// From the first colour at the left to the second at the right.
    pub fn fade_across(&mut self, area: Area, colors: [Color; 2]) {
        self.shape(area, [0.0; 3], colors, Quad::ACROSS);
    }

    /// From the first colour at the top to the second at the bottom.
    pub fn fade_down(&mut self, area: Area, radius: f32, colors: [Color; 2]) {
        self.shape(area.rounded(), [radius, 0.0, if radius > 0.0 { 1.0 } else { 0.0 }], colors, 0);
    }

    pub fn rounded(&mut self, area: Area, radius: f32, color: Color) {
        self.fade_down(area, radius, [color; 2]);
    }

    /// A line of this width just inside the edge.
    pub fn border(&mut self, area: Area, radius: f32, width: f32, color: Color) {
        self.shape(area.rounded(), [radius, width.round().max(1.0), 1.0], [color; 2], 0);
    }

    pub fn shadow(&mut self, area: Area, radius: f32, blur: f32, color: Color) {
        if self.grid.is_none() {
            self.shape(area, [radius + blur / 2.0, 0.0, blur], [color; 2], 0);
        }
    }

    pub fn disc(&mut self, centre: [f32; 2], radius: f32, color: Color) {
        if let Some(grid) = self.grid {
            return self.stepped_ring(grid, centre, radius, radius, color);
        }
        self.shape(Area::around(centre, 2.0 * radius, 2.0 * radius), [radius, 0.0, 1.0], [color; 2], 0);
    }

    pub fn ring(&mut self, centre: [f32; 2], radius: f32, width: f32, color: Color) {
        if let Some(grid) = self.grid {
            return self.stepped_ring(grid, centre, radius, width, color);
        }
        self.shape(Area::around(centre, 2.0 * radius, 2.0 * radius), [radius, width, 1.0], [color; 2], 0);
    }

    pub fn convex(&mut self, outline: &[[f32; 2]], color: Color) {
        if let Some(grid) = self.grid {
            return self.stepped_convex(grid, outline, color);
        }
        let quad = Quad { frame: edges(self.clip), colors: [color; 2], ..Quad::default() };
        self.push_outline(outline, self.clip, quad, None);
    }

    pub fn line(&mut self, [ax, ay]: [f32; 2], [bx, by]: [f32; 2], width: f32, color: Color) {
        let reach = width / 2.0 / (bx - ax).hypot(by - ay).max(f32::EPSILON);
        let (x, y) = ((ay - by) * reach, (bx - ax) * reach);
        self.convex(&[[ax + x, ay + y], [bx + x, by + y], [bx - x, by - y], [ax - x, ay - y]], color);
    }

    /// The size of art that can be drawn.
    pub fn art_size(&self, art: ArtId) -> Option<[f32; 2]> {
        let art = self.media.art.get(art.index())?;
        (!art.missing && art.size[0] > 0.0 && art.size[1] > 0.0).then_some(art.size)
    }

    /// Stretches art between `frame`'s left, top, right and bottom; with a `mask`, only where that triangle is.
    pub fn art(&mut self, art: ArtId, frame: [f32; 4], style: ArtStyle, mask: Option<[[f32; 2]; 3]>) {
        let media = self.media;
        let Some(art) = media.art.get(art.index()) else { return };
        let shape = if style.radius > 0.0 && art.pieces.len() == 1 { [style.radius, 0.0, 1.0] } else { [0.0; 3] };
        let upright = self.mirror.undone_within(Area::new(frame[0], frame[1], frame[2] - frame[0], 0.0));
        for piece in &art.pieces {
            let Some(page) = media.pages.get(piece.page.index()) else { continue };
            let frame = upright.edges(piece_frame(frame, piece.part, style.flags));
            let quad = Quad {
                frame,
                texels: piece.pixels.map(f32::from),
                shape,
                texture_size: page.size,
                colors: [style.color; 2],
                flags: style.flags,
                ..Quad::default()
            };
            match mask {
                None => self.push(frame, quad, Some(Texture::Page(piece.page))),
                Some(triangle) => {
                    let within = Area::new(frame[0], frame[1], frame[2] - frame[0], frame[3] - frame[1]);
                    self.push_outline(&triangle, within, quad, Some(Texture::Page(piece.page)));
                }
            }
        }
    }

    pub fn art_over(&mut self, art: ArtId, area: Area, style: ArtStyle) {
        let radius = if self.grid.is_some() { 0.0 } else { style.radius };
        self.art(art, edges(self.aligned(area)), ArtStyle { radius, ..style }, None);
    }

    fn glyph(&mut self, stamp: Option<Stamp>, [x, y]: [f32; 2], upright: Mirror, color: Color) {
        if let Some(Stamp { texels, offset }) = stamp {
            let area = Area::new(x + offset[0], y + offset[1], texels[2], texels[3]);
            self.stamp_over(texels, upright.area(area), 0.0, 0, color);
        }
    }

    fn stamp_over(&mut self, texels: [f32; 4], area: Area, radius: f32, flips: u32, color: Color) {
        let quad = Quad {
            frame: edges(area),
            texels,
            shape: if radius > 0.0 { [radius, 0.0, 1.0] } else { [0.0; 3] },
            texture_size: [SHEET_SIZE; 2],
            colors: [color; 2],
            flags: Quad::NO_MARGIN | flips,
            ..Quad::default()
        };
        self.push(quad.frame, quad, Some(Texture::Sheet));
    }

    /// `key` must differ wherever the pixels do.
    pub fn opaque_image(&mut self, key: u64, pixels: &RgbaImage, area: Area, radius: f32) {
        if let Some(grid) = self.grid {
            let area = self.snapped(area);
            let [w, h] = [area.w, area.h].map(|side| (side / grid.step) as u32);
            let coarse = || Some(Bitmap { pixels: image::imageops::thumbnail(pixels, w, h), offset: [0; 2] });
            if let Some(stamp) = self.sheet.stamp(StampKey::Image(key ^ u64::from(w << 16 | h)), coarse) {
                self.stamp_over(stamp.texels, area, 0.0, Quad::HARD_EDGED, Color::WHITE);
            }
            return;
        }
        let stamp = self.sheet.stamp(StampKey::Image(key), || Some(Bitmap { pixels: pixels.clone(), offset: [0; 2] }));
        if let Some(stamp) = stamp {
            self.stamp_over(stamp.texels, area.rounded(), radius, 0, Color::WHITE);
        }
    }

    pub fn icon(&mut self, icon: Icon, centre: [f32; 2], size: f32, color: Color) {
        let flips = if self.mirror.is_on() && icon.points_across() { Quad::FLIP_X } else { 0 };
        if let Some(grid) = self.grid {
            let least = f32::from(pixel_icons::SIDE) * grid.step;
            let side = (size / least).floor().max(1.0) * least;
            let area = self.aligned(Area::around(centre, side, side));
            if let Some(stamp) = self.sheet.stamp(StampKey::PixelIcon(icon), || pixel_icons::bitmap(icon)) {
                self.stamp_over(stamp.texels, area, 0.0, flips | Quad::HARD_EDGED, color);
            }
            return;
        }
        let size = size.round();
        let stamp = self.sheet.stamp(StampKey::Icon(icon, size as u16), || icon.bitmap(size as u16));
        let [x, y] = centre.map(|middle| (middle - size / 2.0).round());
        if let Some(stamp) = stamp {
            self.stamp_over(stamp.texels, Area::new(x, y, size, size), 0.0, flips, color);
        }
    }

    /// Where a block begins: on whole pixels, and on its own grid if its font is a pixel font.
    fn pen(&self, block: &Block, at: [f32; 2]) -> [f32; 2] {
        let step = f32::from(block.scale.max(1));
        let origin = if block.scale > 0 { self.grid_origin.map(f32::round) } else { [0.0; 2] };
        [0, 1].map(|axis| origin[axis] + ((at[axis] - origin[axis]) / step).round() * step)
    }

    pub fn text(&mut self, block: &Arc<Block>, at: [f32; 2], color: Color) {
        let [x, y] = self.pen(block, at);
        let whole = Area::new(x, y, block.w, block.h);
        let Some(area) = whole.overlap(self.clip) else { return };
        let upright = self.mirror.undone_within(whole);
        for (&(key, [dx, dy]), letter) in block.glyphs.iter().zip(&block.letters) {
            let stamp = self.sheet.stamp(StampKey::Glyph(key), || self.typesetter.glyph(key));
            self.glyph(stamp, [x + dx, y + dy], upright, letter.color_in(color));
        }
        self.texts.push(ShownText { block: block.clone(), area: self.mirror.area(area) });
    }

    /// Text that can be read over any art.
    pub fn outlined_text(&mut self, block: &Arc<Block>, at: [f32; 2], color: Color) {
        let [x, y] = self.pen(block, at);
        let thickness = (block.size / 11.0).round().clamp(1.0, 12.0) as u8;
        let upright = self.mirror.undone_within(Area::new(x, y, block.w, block.h));
        let behind =
            color.opposite().alpha(if block.scale > 0 { 1.0 } else { 0.92 } * (f32::from(color.0[3]) / 255.0).powi(2));
        for &(key, [dx, dy]) in &block.glyphs {
            let stamp = self.sheet.stamp(StampKey::Outline(key, thickness), || self.typesetter.outline(key, thickness));
            self.glyph(stamp, [x + dx, y + dy], upright, behind);
        }
        self.text(block, at, color);
    }
}

fn edges(area: Area) -> [f32; 4] {
    [area.x, area.y, area.right(), area.bottom()]
}

/// Where one piece of a picture lies when the whole fills `frame`. As in Tiled, transposing comes before mirroring.
pub(super) fn piece_frame([left, top, right, bottom]: [f32; 4], [x, y, w, h]: [f32; 4], flags: u32) -> [f32; 4] {
    let (mut across, mut down) = ([x, x + w], [y, y + h]);
    if flags & Quad::TRANSPOSE != 0 {
        std::mem::swap(&mut across, &mut down);
    }
    let mirrored = |[from, to]: [f32; 2], flag| if flags & flag != 0 { [1.0 - to, 1.0 - from] } else { [from, to] };
    let (across, down) = (mirrored(across, Quad::FLIP_X), mirrored(down, Quad::FLIP_Y));
    // This form gives each end exactly.
    let between = |from: f32, to: f32, share: f32| from * (1.0 - share) + to * share;
    [
        between(left, right, across[0]),
        between(top, bottom, down[0]),
        between(left, right, across[1]),
        between(top, bottom, down[1]),
    ]
}
