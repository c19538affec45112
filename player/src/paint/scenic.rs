//! The brushes that only the scene needs: turned art, spots, and pictures within the picture.

use wayfare_format::ArtId;

use super::{Area, ArtStyle, Canvas, Color, Picture, Quad, Texture};

/// A form that the shader works out, within a box.
#[derive(Clone, Copy)]
pub(crate) enum Spot {
    /// An ellipse, of whose radius this share is a soft edge.
    Disc(f32),
    /// Bright in the middle and gone at the edge. A higher power keeps it nearer to the middle.
    Light(f32),
    /// A line of this width from the top left corner, where it is faint, to the bottom right.
    Streak(f32),
    /// All of the clip but an ellipse.
    Hole,
}

impl Canvas<'_> {
    /// Fills `frame` with a spot. With `cells` it is pixel art of so many cells across and down.
    pub fn spot(&mut self, spot: Spot, frame: [f32; 4], cells: Option<[f32; 2]>, color: Color, flags: u32) {
        let [w, h] = cells.unwrap_or([frame[2] - frame[0], frame[3] - frame[1]]);
        let clip = self.clip;
        let (shape, covered) = match spot {
            Spot::Disc(softness) => ([0.0, softness, 0.0], frame),
            Spot::Light(power) => ([1.0, power, 0.0], frame),
            Spot::Streak(width) => ([2.0, width / 2.0, 0.0], frame),
            Spot::Hole => ([3.0, 0.0, 0.0], [clip.x, clip.y, clip.right(), clip.bottom()]),
        };
        let flags = flags | Quad::SPOT | if cells.is_some() { Quad::HARD_EDGED } else { 0 };
        let texels = [0.0, 0.0, w, h];
        let quad = Quad { frame, texels, shape, texture_size: [1; 2], colors: [color; 2], flags, ..Quad::default() };
        self.push(covered, quad, None);
    }

    /// Like [`Self::art`], turned clockwise about `pivot`.
    pub fn turned_art(&mut self, art: ArtId, frame: [f32; 4], style: ArtStyle, pivot: [f32; 2], radians: f32) {
        let (sin, cos) = radians.sin_cos();
        let turned = |[x, y]: [f32; 2]| {
            let [x, y] = [x - pivot[0], y - pivot[1]];
            [pivot[0] + x * cos - y * sin, pivot[1] + x * sin + y * cos]
        };
        let media = self.media;
        for piece in media.art.get(art.index()).into_iter().flat_map(|art| &art.pieces) {
            let Some(page) = media.pages.get(piece.page.index()) else { continue };
            let [left, top, right, bottom] = super::canvas::piece_frame(frame, piece.part, style.flags);
            let area = Area::around(turned([(left + right) / 2.0, (top + bottom) / 2.0]), right - left, bottom - top);
            let quad = Quad {
                frame: [area.x, area.y, area.right(), area.bottom()],
                angle: radians,
                texels: piece.pixels.map(f32::from),
                texture_size: page.size,
                colors: [style.color; 2],
                flags: style.flags,
                ..Quad::default()
            };
            let outline = [[left, top], [right, top], [right, bottom], [left, bottom]].map(turned);
            self.push_outline(&outline, self.clip, quad, Some(Texture::Page(piece.page)));
        }
    }

    /// Paints a picture of its own, for [`Self::show_layer`].
    pub fn layer(&mut self, size: [u32; 2], ground: Color, paint: impl FnOnce(&mut Self)) -> usize {
        let mut outer = std::mem::replace(&mut self.picture, Picture::new(size, ground));
        self.picture.layers = std::mem::take(&mut outer.layers);
        let (clip, texts) = (self.clip, self.texts.len());
        self.clip = Area::new(0.0, 0.0, size[0] as f32, size[1] as f32);
        paint(self);
        self.clip = clip;
        self.texts.truncate(texts);
        outer.layers = std::mem::take(&mut self.picture.layers);
        let painted = std::mem::replace(&mut self.picture, outer);
        self.picture.layers.push(painted);
        self.picture.layers.len() - 1
    }

    /// Shows `part` of a layer that is stretched over `whole`, multiplied by a gradient across that part. With no
    /// layer it shows the gradient.
    pub fn show_layer(&mut self, layer: Option<usize>, whole: Area, part: Area, colors: [Color; 2], flags: u32) {
        let size = layer.map_or([1; 2], |layer| self.picture.layers[layer].size);
        let [across, down] = [size[0] as f32 / whole.w, size[1] as f32 / whole.h];
        let quad = Quad {
            frame: [part.x, part.y, part.right(), part.bottom()],
            texels: [(part.x - whole.x) * across, (part.y - whole.y) * down, part.w * across, part.h * down],
            texture_size: size.map(|side| side as u16),
            colors,
            flags,
            ..Quad::default()
        };
        self.push(quad.frame, quad, layer.map(Texture::Layer));
    }
}
