//! The structure of a file, with its pixels still packed. Chunks that do not change the frames are passed over.

use std::collections::BTreeMap;
use std::io::Read;

use wayfare_format::Millis;

use super::palette::Palette;
use super::timeline::{Timeline, tags};

pub const FILE_MAGIC: u16 = 0xA5E0;
pub const FRAME_MAGIC: u16 = 0xF1FA;
pub const HEADER: usize = 128;
pub const FRAME_HEADER: usize = 16;
pub const CHUNK_HEADER: usize = 6;
pub const LAYER: u16 = 0x2004;
pub const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const TILESET: u16 = 0x2023;
const BLEND_MODES: u16 = 19;
const DEEPEST_GROUP: u16 = 64;

pub struct Document<'a> {
    pub size: [u16; 2],
    /// Bytes a pixel: 4 for RGBA, 2 for grey with alpha, 1 for a palette index.
    pub depth: usize,
    /// The palette index that is clear, except on the background.
    pub clear_index: u8,
    /// Whether a group is drawn by itself first, and then blended as one layer.
    pub composes_groups: bool,
    /// From the bottom up, each group before its children.
    pub layers: Vec<Layer>,
    /// By frame and layer.
    pub cels: BTreeMap<(u16, u16), Cel<'a>>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    /// By frame.
    pub palettes: Vec<Palette>,
    pub timeline: Timeline,
}

pub struct Layer {
    /// A reference layer counts as hidden, since it is never exported.
    pub visible: bool,
    pub is_background: bool,
    pub is_group: bool,
    /// How many groups it lies in.
    pub level: u16,
    pub blend_mode: u16,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub struct Cel<'a> {
    pub at: [i16; 2],
    pub opacity: u8,
    /// How many layers above its own it is drawn.
    pub z_index: i16,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Image(Grid<'a>),
    /// The content of this layer in an earlier frame.
    Linked(u16),
    /// With the masks of a tile's index, and of its flips in x, in y and along the diagonal.
    Tiles(Grid<'a>, [u32; 4]),
}

pub struct Tileset<'a> {
    pub tile_size: [u16; 2],
    /// The tiles, one below the other. `None` if they are kept in another file.
    pub pixels: Option<Grid<'a>>,
}

/// Pixels or tiles, row by row.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub size: [u32; 2],
    /// Bytes a cell.
    pub depth: usize,
    compressed: bool,
    data: &'a [u8],
}

impl Grid<'_> {
    fn area(&self) -> u64 {
        area(self.size)
    }

    pub fn unpack(&self) -> Option<Vec<u8>> {
        let len = self.area() * self.depth as u64;
        let source: Box<dyn Read> =
            if self.compressed { Box::new(flate2::bufread::ZlibDecoder::new(self.data)) } else { Box::new(self.data) };
        let mut bytes = Vec::new();
        (source.take(len).read_to_end(&mut bytes).ok()? as u64 == len).then_some(bytes)
    }
}

pub fn area(size: [impl Into<u64>; 2]) -> u64 {
    size.map(Into::into).iter().product()
}

pub fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

pub fn double_word(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn pair(bytes: &[u8], at: usize) -> Option<[u16; 2]> {
    Some([word(bytes, at)?, word(bytes, at + 2)?])
}

/// What follows the text that begins at `at`.
pub fn after_text(bytes: &[u8], at: usize) -> Option<&[u8]> {
    bytes.get(at + 2 + usize::from(word(bytes, at)?)..)
}

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (header, mut rest) = bytes.split_at_checked(HEADER)?;
        let (count, flags) = (word(header, 6).filter(|&count| count > 0)?, double_word(header, 14)?);
        let mut this = Self {
            size: pair(header, 8)?,
            depth: usize::from(word(header, 12).filter(|bits| matches!(bits, 8 | 16 | 32))? / 8),
            clear_index: header[28],
            composes_groups: flags & 2 != 0,
            layers: Vec::new(),
            cels: BTreeMap::new(),
            tilesets: BTreeMap::new(),
            palettes: Vec::new(),
            timeline: Timeline::default(),
        };
        let mut palette = Palette::default();
        for number in 0..count {
            let frame = rest.split_off(..double_word(rest, 0)? as usize)?;
            let (head, mut chunks) = frame.split_at_checked(FRAME_HEADER)?;
            if word(head, 4)? != FRAME_MAGIC {
                return None;
            }
            this.timeline.times.push(Millis::from(word(head, 8).filter(|&ms| ms > 0).or(word(header, 18))?).max(1));
            while !chunks.is_empty() {
                let chunk = chunks.split_off(..double_word(chunks, 0)? as usize)?;
                let data = chunk.get(CHUNK_HEADER..)?;
                match word(chunk, 4)? {
                    LAYER => this.layers.push(layer(data, flags & 1 != 0)?),
                    CEL => _ = this.cels.insert((number, word(data, 0)?), this.cel(data)?),
                    TILESET => _ = this.tilesets.insert(double_word(data, 0)?, this.tileset(data)?),
                    TAGS => this.timeline.tags.extend(tags(data, count)?),
                    other => palette.update(other, data)?,
                }
            }
            this.palettes.push(palette.clone());
        }
        Some(this)
    }

    /// How many its cels and tilesets hold.
    pub fn pixels(&self) -> u64 {
        let cels = self.cels.values().filter_map(|cel| cel.content.grid());
        let tilesets = self.tilesets.values().filter_map(|tileset| tileset.pixels);
        cels.chain(tilesets).fold(0, |sum, grid| grid.area().saturating_add(sum))
    }

    fn cel(&self, data: &'a [u8]) -> Option<Cel<'a>> {
        let grid = |depth, compressed, start| {
            Some(Grid { size: pair(data, 16)?.map(u32::from), depth, compressed, data: data.get(start..)? })
        };
        let content = match word(data, 7)? {
            0 => Content::Image(grid(self.depth, false, 20)?),
            1 => Content::Linked(word(data, 16)?),
            2 => Content::Image(grid(self.depth, true, 20)?),
            3 => {
                let bits = word(data, 20).filter(|bits| matches!(bits, 8 | 16 | 32))?;
                let [index, x, y, diagonal] = [22, 26, 30, 34].map(|at| double_word(data, at));
                Content::Tiles(grid(usize::from(bits / 8), true, 48)?, [index?, x?, y?, diagonal?])
            }
            _ => return None,
        };
        let (at, z_index) = (pair(data, 2)?.map(u16::cast_signed), word(data, 9)?.cast_signed());
        Some(Cel { at, opacity: data[6], z_index, content })
    }

    fn tileset(&self, data: &'a [u8]) -> Option<Tileset<'a>> {
        let (flags, count, tile_size) = (double_word(data, 4)?, double_word(data, 8)?, pair(data, 12)?);
        let size = [tile_size[0].into(), count.checked_mul(tile_size[1].into())?];
        let (link, length) = (if flags & 1 != 0 { 8 } else { 0 }, 4);
        let pixels = after_text(data, 32)?.get(link + length..).filter(|_| flags & 2 != 0);
        let pixels = pixels.map(|data| Grid { size, depth: self.depth, compressed: true, data });
        (area(tile_size) > 0).then_some(Tileset { tile_size, pixels })
    }
}

impl<'a> Content<'a> {
    pub fn grid(&self) -> Option<Grid<'a>> {
        match *self {
            Self::Image(grid) | Self::Tiles(grid, _) => Some(grid),
            Self::Linked(_) => None,
        }
    }
}

/// Files from before layers had an opacity hold 0 in its place. The background has neither that nor a blend mode.
fn layer(data: &[u8], has_opacity: bool) -> Option<Layer> {
    const VISIBLE: u16 = 1;
    const BACKGROUND: u16 = 8;
    const REFERENCE: u16 = 64;
    let (flags, kind) = (word(data, 0)?, word(data, 2)?);
    let is_background = flags & BACKGROUND != 0;
    Some(Layer {
        visible: flags & (VISIBLE | REFERENCE) == VISIBLE,
        is_background,
        is_group: kind == 1,
        level: word(data, 4).filter(|&level| level <= DEEPEST_GROUP)?,
        blend_mode: if is_background { 0 } else { word(data, 10).filter(|&mode| mode < BLEND_MODES)? },
        opacity: if has_opacity && !is_background { *data.get(12)? } else { 255 },
        tileset: if kind == 2 { Some(double_word(after_text(data, 16)?, 0)?) } else { None },
    })
}
