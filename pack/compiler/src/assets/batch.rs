//! Draws the pictures of one atlas.

use std::sync::Arc;

use image::RgbaImage;
use wayfare_format::{ArtId, Mask, PAGE_SIZE, PageId, Piece};

use super::art::WHAT;
use super::atlas::{self, Atlas, Band, Builder, PageFile};
use super::cache::{self, Hash, Known, read_known};
use super::silhouette::Silhouette;
use super::{Cut, Sheet, aseprite, guard, raster, svg};
use crate::files::{Fault, File, Folder};

/// A picture of more pixels than this is taken a band of rows at a time.
const BANDED: u64 = 16 << 20;

/// An image file, with all else that decides its pixels.
pub(super) struct Original<'a> {
    pub sheet: &'a Sheet,
    pub known: Arc<Known>,
    /// Its own size, or what a drawing is drawn at.
    pub pixels: [u32; 2],
    pub links: Vec<(File, Arc<Known>)>,
    /// Empty unless it is a drawing with text.
    pub fonts: &'a [(File, Arc<Known>)],
    /// A prop or a character shows it.
    pub takes_taps: bool,
}

impl Original<'_> {
    /// An empty silhouette, if this cut of it needs a mask.
    fn silhouette(&self, cut: Cut) -> Option<Silhouette> {
        (self.takes_taps && matches!(cut, Cut::Frame(_))).then(|| Silhouette::new(self.pixels))
    }

    /// A region in the file's own units, in pixels.
    fn scaled(&self, region: [u32; 4]) -> [u32; 4] {
        let size = self.known.picture().size;
        std::array::from_fn(|at| (region[at] as f32 * (self.pixels[at % 2] as f32 / size[at % 2])).round() as u32)
    }

    /// The size of a cut, in pixels.
    fn size(&self, cut: Cut) -> [u32; 2] {
        let [.., width, height] = cut
            .size()
            .map_or([0, 0, self.pixels[0], self.pixels[1]], |[width, height]| self.scaled([0, 0, width, height]));
        [width, height]
    }

    pub fn area(&self, cut: Cut) -> u64 {
        let [width, height] = self.size(cut);
        u64::from(width + 2) * u64::from(height + 2)
    }
}

/// Pictures that share pages. Those of one original come together.
#[derive(Default)]
pub(super) struct Batch<'a> {
    pub pictures: Vec<(&'a Original<'a>, Cut, ArtId)>,
    /// It is one large picture, whose file may serve as its page.
    pub alone: bool,
}

impl Batch<'_> {
    pub fn key(&self) -> Hash {
        let inputs = self.pictures.iter().map(|(original, cut, _)| {
            let others: Vec<_> = original.links.iter().chain(original.fonts).map(|(_, known)| known.hash).collect();
            (original.known.hash, original.pixels, original.sheet.clear, others, cut, original.takes_taps)
        });
        cache::key(&(self.alone, inputs.collect::<Vec<_>>()))
    }

    /// How many pixels making it decodes.
    pub fn effort(&self) -> u64 {
        let runs = self.pictures.chunk_by(|a, b| std::ptr::eq(a.0, b.0));
        runs.map(|run| run[0].0.area(Cut::Frame(0)).max(run.iter().map(|(of, cut, _)| of.area(*cut)).sum())).sum()
    }

    /// The atlas and its pages' files, or what is wrong with each picture that is damaged.
    pub fn make(&self, folder: &Folder) -> Result<(Atlas, Vec<Vec<u8>>), Vec<Fault>> {
        let silhouettes = self.pictures.iter().map(|&(original, cut, _)| original.silhouette(cut)).collect();
        let (mut builder, mut faults, mut first) = (Builder::new(silhouettes), Vec::new(), 0);
        for run in self.pictures.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
            let cuts: Vec<_> = run.iter().zip(first..).map(|(&(_, cut, _), picture)| (picture, cut)).collect();
            let original = run[0].0;
            first += run.len();
            match guard::decoding(&original.sheet.file, WHAT, || self.draw(folder, original, &cuts, &mut builder)) {
                Ok(Some(own_page)) => return Ok((own_page, Vec::new())),
                Ok(None) => {}
                Err(fault) => faults.push(fault),
            }
        }
        if faults.is_empty() { Ok(builder.finish()) } else { Err(faults) }
    }

    /// Adds the `cuts` of `original` to `builder`, or returns an atlas whose page is the file itself.
    fn draw(
        &self,
        folder: &Folder,
        original: &Original,
        cuts: &[(usize, Cut)],
        builder: &mut Builder,
    ) -> Result<Option<Atlas>, Fault> {
        let (Sheet { file, clear }, facts) = (original.sheet, original.known.picture());
        let bytes = read_known(folder, file, &original.known)?;
        let mut add = |picture, image: &RgbaImage, cut, photo| {
            let region = match cut {
                Cut::Frame(_) => None,
                Cut::Region(region, None) => Some(crop(image, original.scaled(region), *clear)),
                Cut::Region(region, Some(turn)) => {
                    Some(turn.draw(&crop(image, original.scaled(region), *clear), original.size(cut)))
                }
            };
            let band = Band::whole(region.as_ref().unwrap_or(image));
            for rows in atlas::spans(band.size[1]) {
                builder.add(picture, &band, rows, photo);
            }
        };
        if facts.timeline.is_some() {
            let sprite = aseprite::Sprite::decode(file, &bytes)?;
            let first = sprite.frame(0);
            for &(picture, cut) in cuts {
                match cut {
                    Cut::Frame(frame @ 1..) => add(picture, &sprite.frame(frame), cut, false),
                    _ => add(picture, &first, cut, false),
                }
            }
            return Ok(None);
        }
        if let Some(drawing) = &facts.drawing {
            let read = |(file, known): &(File, Arc<Known>)| read_known(folder, file, known);
            let links = drawing.links.iter().zip(&original.links).map(|(link, to)| Ok((&**link, Arc::new(read(to)?))));
            let links = links.collect::<Result<Vec<_>, Fault>>()?;
            let fonts = original.fonts.iter().map(read).collect::<Result<_, _>>()?;
            let image = svg::render(file, &encoding_rs::UTF_8.decode(&bytes).0, original.pixels, &links, fonts)?;
            for &(picture, cut) in cuts.iter() {
                add(picture, &image, cut, false);
            }
            return Ok(None);
        }
        if let [(picture, Cut::Frame(_))] = *cuts
            && original.area(Cut::Frame(0)) > BANDED
        {
            return add_huge(builder, picture, original, &bytes).map(|()| None);
        }
        let raster::Raster { image, lossy, playable } = raster::decode(file, &bytes)?;
        let whole = self.alone && matches!(cuts, [(_, Cut::Frame(_))]);
        let fits = whole && playable && original.pixels.iter().all(|&side| side <= PAGE_SIZE);
        if fits && !image.color().has_alpha() {
            return Ok(Some(own_page(original, None)));
        }
        let image = image.into_rgba8();
        if fits && is_mostly_visible(&image) {
            let mask = original.silhouette(Cut::Frame(0)).and_then(|mut silhouette| {
                silhouette.add(&Band::whole(&image), 0..image.height());
                silhouette.finish()
            });
            return Ok(Some(own_page(original, mask)));
        }
        for &(picture, cut) in cuts.iter() {
            add(picture, &image, cut, whole && lossy);
        }
        Ok(None)
    }
}

fn is_mostly_visible(image: &RgbaImage) -> bool {
    let visible = Band::whole(image).visible(0..image.width(), 0..image.height());
    visible.is_some_and(|(columns, rows)| columns.len() * rows.len() * 4 >= image.pixels().len() * 3)
}

fn own_page(original: &Original, mask: Option<Mask>) -> Atlas {
    let (size, Known { len, crc, .. }) = (original.pixels.map(|side| side as u16), &*original.known);
    let piece = Piece { page: PageId(0), pixels: [0, 0, size[0], size[1]], part: [0.0, 0.0, 1.0, 1.0] };
    Atlas {
        pages: vec![PageFile { size, len: *len, crc: *crc }],
        pictures: vec![vec![piece]],
        masks: vec![mask],
        is_source: true,
    }
}

fn add_huge(builder: &mut Builder, picture: usize, original: &Original, bytes: &[u8]) -> Result<(), Fault> {
    let (file, size) = (&original.sheet.file, original.pixels);
    if let Some(rows) = raster::Rows::of(file, bytes) {
        return add_rows(builder, picture, rows, size);
    }
    let raster::Raster { image, lossy, .. } = raster::decode(file, bytes)?;
    for span in atlas::spans(size[1]) {
        let top = span.start.saturating_sub(1);
        let pixels = image.crop_imm(0, top, size[0], span.end + 1 - top).into_rgba8();
        builder.add(picture, &Band { pixels: &pixels, size, top }, span, lossy);
    }
    Ok(())
}

fn add_rows(builder: &mut Builder, picture: usize, mut rows: raster::Rows, size: [u32; 2]) -> Result<(), Fault> {
    let stride = size[0] as usize * 4;
    let (mut pixels, mut top) = (Vec::with_capacity(stride * PAGE_SIZE as usize), 0);
    for span in atlas::spans(size[1]) {
        let first = span.start.saturating_sub(1);
        pixels.drain(..(first - top) as usize * stride);
        top = first;
        for _ in top + (pixels.len() / stride) as u32..(span.end + 1).min(size[1]) {
            rows.append_next(&mut pixels)?;
        }
        builder.add(picture, &Band { pixels: &pixels, size, top }, span, false);
    }
    Ok(())
}

/// The part of a region that lies on the image; the rest, and the colour `clear`, are clear.
fn crop(image: &RgbaImage, [x, y, width, height]: [u32; 4], clear: Option<[u8; 3]>) -> RgbaImage {
    let mut region = RgbaImage::new(width, height);
    let len = image.width().saturating_sub(x).min(width) as usize * 4;
    if len > 0 {
        let rows = image.chunks(image.width() as usize * 4).skip(y as usize);
        for (to, from) in region.chunks_mut(width as usize * 4).zip(rows) {
            to[..len].copy_from_slice(&from[x as usize * 4..][..len]);
        }
    }
    if let Some(clear) = clear {
        for pixel in region.pixels_mut().filter(|pixel| pixel.0[..3] == clear) {
            pixel.0 = [0; 4];
        }
    }
    region
}
