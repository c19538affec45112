//! Lays pictures out on pages.

use std::collections::HashMap;
use std::ops::Range;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, RgbaImage};
use serde::{Deserialize, Serialize};
use wayfare_format::{Mask, PAGE_SIZE, PageId, Piece};

use super::silhouette::Silhouette;

/// The widest piece, which leaves room for its border.
pub(super) const PIECE_SIZE: u32 = PAGE_SIZE - 2;
const DEFLATE_LEVEL: u8 = 3;
const JPEG_QUALITY: u8 = 92;

/// Pages that are made together, and where their pictures are. Its pieces count pages from its own first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Atlas {
    pub pages: Vec<PageFile>,
    pub pictures: Vec<Vec<Piece>>,
    /// By picture.
    pub masks: Vec<Option<Mask>>,
    /// The only page is the only picture's own file.
    pub is_source: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct PageFile {
    pub size: [u16; 2],
    pub len: u64,
    pub crc: u32,
}

/// Some rows of a picture, or all of them: RGBA.
pub(super) struct Band<'a> {
    pub pixels: &'a [u8],
    /// Of the whole picture.
    pub size: [u32; 2],
    pub top: u32,
}

impl<'a> Band<'a> {
    pub fn whole(image: &'a RgbaImage) -> Self {
        Self { pixels: image.as_raw(), size: [image.width(), image.height()], top: 0 }
    }

    pub fn row(&self, y: u32, columns: &Range<u32>) -> &'a [u8] {
        let start = (y - self.top) as usize * self.size[0] as usize;
        &self.pixels[(start + columns.start as usize) * 4..(start + columns.end as usize) * 4]
    }

    /// The columns and rows, of those given, that hold all that can be seen and one clear pixel around it.
    pub fn visible(&self, columns: Range<u32>, rows: Range<u32>) -> Option<(Range<u32>, Range<u32>)> {
        let zeros = vec![0; columns.len() * 4];
        let shows = |pixel: &[u8; 4]| pixel[3] != 0;
        let row = |y| self.row(y, &columns).as_chunks().0;
        let row_shows = |&y: &u32| self.row(y, &columns) != zeros && row(y).iter().any(shows);
        let (top, bottom) = (rows.clone().find(row_shows)?, rows.clone().rfind(row_shows)? + 1);
        let (mut left, mut right) = (columns.len(), 0);
        for pixels in (top..bottom).map(row) {
            if pixels[..left].as_flattened() != &zeros[..left * 4] {
                left = pixels[..left].iter().position(shows).unwrap_or(left);
            }
            if pixels[right..].as_flattened() != &zeros[right * 4..] {
                right += pixels[right..].iter().rposition(shows).map_or(0, |last| last + 1);
            }
        }
        let widen =
            |start: u32, end: u32, all: &Range<u32>| start.saturating_sub(1).max(all.start)..(end + 1).min(all.end);
        Some((widen(columns.start + left as u32, columns.start + right as u32, &columns), widen(top, bottom, &rows)))
    }

    /// These pixels with a one-pixel border: their neighbours, or a copy of the edge where the picture ends.
    fn bordered(&self, columns: &Range<u32>, rows: &Range<u32>) -> Vec<u8> {
        let (left, right) = (columns.start.saturating_sub(1), columns.end.min(self.size[0] - 1));
        let mut pixels = Vec::with_capacity((columns.len() + 2) * (rows.len() + 2) * 4);
        for y in [rows.start.saturating_sub(1)].into_iter().chain(rows.clone()).chain([rows.end.min(self.size[1] - 1)])
        {
            for part in [&(left..left + 1), columns, &(right..right + 1)] {
                pixels.extend_from_slice(self.row(y, part));
            }
        }
        pixels
    }
}

/// A side of a picture, cut into equal parts that each fit a page.
pub(super) fn spans(side: u32) -> impl Iterator<Item = Range<u32>> {
    let count = side.div_ceil(PIECE_SIZE);
    (0..count).map(move |index| side * index / count..side * (index + 1) / count)
}

/// A piece with its border, waiting for a place.
struct Patch {
    size: [u32; 2],
    pixels: Vec<u8>,
    /// Each picture that it is a piece of, and which part.
    uses: Vec<(usize, [f32; 4])>,
}

pub(super) struct Builder {
    atlas: Atlas,
    files: Vec<Vec<u8>>,
    patches: Vec<Patch>,
    twins: HashMap<blake3::Hash, usize>,
    /// By picture.
    silhouettes: Vec<Option<Silhouette>>,
}

impl Builder {
    /// `silhouettes` has an entry for each picture: an empty one if the picture is to get a mask.
    pub fn new(silhouettes: Vec<Option<Silhouette>>) -> Self {
        let atlas = Atlas { pictures: vec![Vec::new(); silhouettes.len()], ..Atlas::default() };
        Self { atlas, files: Vec::new(), patches: Vec::new(), twins: HashMap::new(), silhouettes }
    }

    /// Adds one of a picture's [`spans`] of rows. `band` also has the row before and the row after. A `photo` is opaque,
    /// and may lose a little more.
    pub fn add(&mut self, picture: usize, band: &Band, rows: Range<u32>, photo: bool) {
        if let Some(silhouette) = &mut self.silhouettes[picture] {
            silhouette.add(band, rows.clone());
        }
        let [width, height] = band.size.map(|side| side as f32);
        for (columns, rows) in spans(band.size[0]).filter_map(|columns| band.visible(columns, rows.clone())) {
            let size = [columns.len() as u32, rows.len() as u32];
            let part = [
                columns.start as f32 / width,
                rows.start as f32 / height,
                size[0] as f32 / width,
                size[1] as f32 / height,
            ];
            let (size, pixels) = (size.map(|side| side + 2), band.bordered(&columns, &rows));
            let patch = Patch { size, pixels, uses: vec![(picture, part)] };
            if photo || size[0].min(size[1]) > PAGE_SIZE / 2 {
                self.place(&patch, [0, 0], self.files.len());
                self.add_page(size, if photo { jpeg(size, &patch.pixels) } else { png(size, &patch.pixels) });
                continue;
            }
            let hash = blake3::Hasher::new().update(&size[0].to_le_bytes()).update(&patch.pixels).finalize();
            let index = *self.twins.entry(hash).or_insert(self.patches.len());
            match self.patches.get_mut(index) {
                Some(twin) => twin.uses.extend(patch.uses),
                None => self.patches.push(patch),
            }
        }
    }

    /// The atlas, and the file of each page.
    pub fn finish(mut self) -> (Atlas, Vec<Vec<u8>>) {
        let mut waiting = std::mem::take(&mut self.patches);
        waiting.sort_by_key(|patch| std::cmp::Reverse((patch.size[1], patch.size[0])));
        while !waiting.is_empty() {
            waiting = self.fill_page(waiting);
        }
        self.atlas.masks = self.silhouettes.into_iter().map(|silhouette| silhouette?.finish()).collect();
        (self.atlas, self.files)
    }

    /// Puts patches, tallest first, on the shelves of one page that is no larger than they need. Returns those that do
    /// not fit.
    fn fill_page(&mut self, patches: Vec<Patch>) -> Vec<Patch> {
        let area: u64 = patches.iter().map(|patch| u64::from(patch.size[0] * patch.size[1])).sum();
        let widest = patches.iter().map(|patch| patch.size[0]).max().unwrap_or(1);
        let width = ((area * 2).isqrt().min(PAGE_SIZE.into()) as u32).max(widest);
        // Each shelf's free corner.
        let mut shelves: Vec<[u32; 2]> = Vec::new();
        let (mut size, mut placed, mut rest) = ([0, 0], Vec::new(), Vec::new());
        for patch in patches {
            let found = shelves.iter().position(|[x, _]| x + patch.size[0] <= width);
            if found.is_none() && size[1] + patch.size[1] > PAGE_SIZE {
                rest.push(patch);
                continue;
            }
            let shelf = found.unwrap_or(shelves.len());
            if found.is_none() {
                shelves.push([0, size[1]]);
                size[1] += patch.size[1];
            }
            let corner = shelves[shelf];
            shelves[shelf][0] += patch.size[0];
            size[0] = size[0].max(shelves[shelf][0]);
            placed.push((patch, corner));
        }
        let mut pixels = vec![0; (size[0] * size[1] * 4) as usize];
        for (patch, [x, y]) in placed {
            self.place(&patch, [x, y], self.files.len());
            for (row, y) in patch.pixels.chunks(patch.size[0] as usize * 4).zip(y..) {
                pixels[((y * size[0] + x) * 4) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        self.add_page(size, png(size, &pixels));
        rest
    }

    fn place(&mut self, patch: &Patch, [x, y]: [u32; 2], page: usize) {
        let pixels = [x + 1, y + 1, patch.size[0] - 2, patch.size[1] - 2].map(|value| value as u16);
        for &(picture, part) in &patch.uses {
            self.atlas.pictures[picture].push(Piece { page: PageId::new(page), pixels, part });
        }
    }

    fn add_page(&mut self, size: [u32; 2], file: Vec<u8>) {
        let (len, crc) = (file.len() as u64, crc32fast::hash(&file));
        self.atlas.pages.push(PageFile { size: size.map(|side| side as u16), len, crc });
        self.files.push(file);
    }
}

fn png([width, height]: [u32; 2], pixels: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Level(DEFLATE_LEVEL), FilterType::Adaptive)
        .write_image(pixels, width, height, ExtendedColorType::Rgba8)
        .expect("a page has pixels, and memory takes any write");
    file.shrink_to_fit();
    file
}

fn jpeg([width, height]: [u32; 2], pixels: &[u8]) -> Vec<u8> {
    let opaque: Vec<[u8; 3]> = pixels.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)
        .write_image(opaque.as_flattened(), width, height, ExtendedColorType::Rgb8)
        .expect("a page has pixels, and memory takes any write");
    file
}

/// A small page, whose bytes tell one PNG encoder from another.
pub(super) fn specimen() -> Vec<u8> {
    png([16, 16], &(0..1024u32).map(|at| (at * at / 97 % 13) as u8).collect::<Vec<_>>())
}
