//! What one frame draws: quads in order, in a few batches.
//!
//! A batch binds several textures, so sprites from several pages interleave in one draw call. But a software driver
//! samples every texture of a batch for every pixel, so a batch is also ended early, a few times a picture, where that
//! spares many pixels a texture, or a part of the shader, that they do not use.

use wayfare_format::PageId;

use super::Color;

pub(crate) const TEXTURES_PER_BATCH: usize = 8;
/// How often a batch is ended early in the scene, and again in the interface.
const SPLITS: u8 = 7;
/// The share of the surface that must be spared a texture to be worth a draw call.
const WORTH_A_SPLIT: f32 = 0.08;

/// One instance, as `quad.wgsl` reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    /// What is covered, in order around it. A triangle repeats its last corner.
    pub corners: [[f32; 2]; 4],
    /// Where the whole image or shape would lie: left, top, right, bottom. Clipping moves only the corners.
    pub frame: [f32; 4],
    /// x, y, width and height in the texture's pixels.
    pub texels: [f32; 4],
    /// Corner radius, border width (0 fills) and edge softness (0 for a plain rectangle), in pixels.
    pub shape: [f32; 3],
    /// Turns `frame` clockwise about its middle, in radians. The corners are not turned.
    pub angle: f32,
    pub texture_size: [u16; 2],
    /// At the top and the bottom; with [`Self::ACROSS`], the left and the right.
    pub colors: [Color; 2],
    /// The low four bits choose among the batch's textures, from 1; 0 is none.
    pub flags: u32,
}

impl Quad {
    pub const FLIP_X: u32 = 1 << 4;
    pub const FLIP_Y: u32 = 1 << 5;
    pub const TRANSPOSE: u32 = 1 << 6;
    pub const HARD_EDGED: u32 = 1 << 7;
    pub const ACROSS: u32 = 1 << 8;
    /// The texels around its own belong to something else.
    pub const NO_MARGIN: u32 = 1 << 9;

    /// Adds its colour to what lies under it.
    pub const ADD: u32 = 1 << 10;
    /// Multiplies what lies under it.
    pub const MULTIPLY: u32 = 1 << 11;
    /// It has no texture, but one of the forms of `paint::Spot`.
    pub const SPOT: u32 = 1 << 12;
    pub(super) const TEXTURE: u32 = 15;

    fn is_intricate(&self) -> bool {
        let ([left, top, right, bottom], [_, _, w, h]) = (self.frame, self.texels);
        let shrunk = w > 2.0 * (right - left) || h > 2.0 * (bottom - top);
        self.flags & Self::SPOT == 0 && (shrunk || self.shape[2] > 0.0 || self.flags & Self::HARD_EDGED != 0)
    }

    /// Of a rectangle; for a triangle it is a guess.
    fn pixels(&self) -> f32 {
        let [[left, top], _, [right, bottom], _] = self.corners;
        ((right - left) * (bottom - top)).abs()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Texture {
    Sheet,
    Page(PageId),
    /// One of the frame's [`Picture::layers`].
    Layer(usize),
}

/// One draw call.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Batch {
    pub quads: std::ops::Range<u32>,
    pub textures: Vec<Texture>,
    /// Some quad has a shape or hard edges, or is shown too small for one sample. The rest need less of the shader.
    pub intricate: bool,
    pub has_spots: bool,
    /// All its quads multiply, which takes a pipeline of its own.
    pub multiplies: bool,
    pixels: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Picture {
    pub size: [u32; 2],
    pub ground: Color,
    pub quads: Vec<Quad>,
    pub batches: Vec<Batch>,
    /// Pictures that are drawn first, to serve as textures. Each may use those before it, and has none of its own.
    pub layers: Vec<Picture>,
    splits: u8,
}

impl Picture {
    pub fn new(size: [u32; 2], ground: Color) -> Self {
        Self { size, ground, ..Self::default() }
    }

    /// What follows is the interface, which has splits of its own.
    pub fn end_scene(&mut self) {
        self.splits = 0;
    }

    pub fn push(&mut self, mut quad: Quad, texture: Option<Texture>) {
        let (pixels, intricate) = (quad.pixels(), quad.is_intricate());
        let (is_spot, multiplies) = (quad.flags & Quad::SPOT != 0, quad.flags & Quad::MULTIPLY != 0);
        let joins = self.batches.last().filter(|batch| batch.multiplies == multiplies).is_some_and(|batch| {
            let (bound, new) = (batch.textures.len(), texture.is_some_and(|own| !batch.textures.contains(&own)));
            let unused = bound - usize::from(texture.is_some() && !new);
            let spared = |batch_needs, quad_needs| match (batch_needs, quad_needs) {
                (true, false) => pixels,
                (false, true) => batch.pixels,
                _ => 0.0,
            };
            let simplified = spared(batch.intricate, intricate) + spared(batch.has_spots, is_spot);
            let waste = unused as f32 * pixels + if new { batch.pixels } else { 0.0 } + simplified;
            let split = self.splits < SPLITS && waste > WORTH_A_SPLIT * self.size[0] as f32 * self.size[1] as f32;
            self.splits += u8::from(split);
            !split && bound + usize::from(new) <= TEXTURES_PER_BATCH
        });
        if !joins {
            let start = self.quads.len() as u32;
            self.batches.push(Batch { quads: start..start, multiplies, ..Batch::default() });
        }
        let Some(batch) = self.batches.last_mut() else { return };
        if let Some(texture) = texture {
            let slot = batch.textures.iter().position(|&bound| bound == texture).unwrap_or_else(|| {
                batch.textures.push(texture);
                batch.textures.len() - 1
            });
            quad.flags |= slot as u32 + 1;
        }
        batch.quads.end += 1;
        batch.pixels += pixels;
        batch.intricate |= intricate;
        batch.has_spots |= is_spot;
        self.quads.push(quad);
    }

    pub fn pages(&self) -> impl Iterator<Item = PageId> {
        let batches = self.layers.iter().chain([self]).flat_map(|picture| &picture.batches);
        let textures = batches.flat_map(|batch| &batch.textures);
        textures.filter_map(|texture| if let Texture::Page(page) = texture { Some(*page) } else { None })
    }

    /// By bytes: quick, and true of a picture and itself whatever numbers it holds.
    pub fn looks_like(&self, other: &Self) -> bool {
        (self.size, self.ground) == (other.size, other.ground)
            && self.batches.iter().map(|batch| &batch.textures).eq(other.batches.iter().map(|batch| &batch.textures))
            && bytemuck::cast_slice::<_, u8>(&self.quads) == bytemuck::cast_slice::<_, u8>(&other.quads)
            && self.layers.len() == other.layers.len()
            && self.layers.iter().zip(&other.layers).all(|(own, other)| own.looks_like(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(side: f32) -> Quad {
        Quad { corners: [[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]], ..Quad::default() }
    }

    #[test]
    fn a_thousand_sprites_of_any_size_from_interleaved_pages_take_few_batches() {
        for side in [1.0, 40.0, 900.0] {
            let mut picture = Picture::new([1000, 1000], Color::BLACK);
            for sprite in 0..1000 {
                picture.push(square(side), Some(Texture::Page(PageId::new(sprite % TEXTURES_PER_BATCH))));
            }
            assert!(picture.batches.len() <= 1 + usize::from(SPLITS));
        }
    }

    #[test]
    fn a_backdrop_has_a_batch_to_itself_and_no_batch_has_too_many_textures() {
        let mut picture = Picture::new([1000, 1000], Color::BLACK);
        for (page, side) in [1000.0].into_iter().chain([10.0; 9]).enumerate() {
            picture.push(square(side), Some(Texture::Page(PageId::new(page))));
        }
        assert_eq!(picture.batches.iter().map(|batch| batch.textures.len()).collect::<Vec<_>>(), [1, 8, 1]);
    }
}
