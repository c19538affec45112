//! Decides which pictures share pages, and has the pages made or fetched.
//!
//! Pictures with the same users go together: a room loads its own pages and few others, and an edit remakes one atlas.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;
use wayfare_format::{Art, ArtId, Media, PAGE_SIZE, Page, PageId, Piece, SectionKind};

use super::atlas::{Atlas, PIECE_SIZE};
use super::batch::{Batch, Original};
use super::cache::Known;
use super::sections::{Bytes, Section};
use super::usage::{Shown, User};
use super::{Assets, Cut, STAND_IN_SIZE, Sheet, art, svg};
use crate::files::{Fault, FaultKind, File, lock};

const PAGE_AREA: u64 = PAGE_SIZE as u64 * PAGE_SIZE as u64;
/// As many pixels as shelves are likely to fit on one page.
const BATCH_AREA: u64 = PAGE_AREA * 85 / 100;
/// A backdrop of this many pixels is worth a page of its own.
const BACKDROP_AREA: u64 = 60_000;
/// Shared art of fewer pixels than this is not worth a page, and joins other such art.
const SMALL_GROUP_AREA: u64 = PAGE_AREA / 16;
/// Drawings are made sharp for a screen of this many lines.
const SCREEN_LINES: f32 = 1080.0;
/// These two bound the memory: only so many atlases are made at once, and only one that takes more pixels than this.
const MOST_WORKERS: usize = 8;
const HEAVY_EFFORT: u64 = 3 * PAGE_AREA;

/// How the pictures of one sheet are used.
#[derive(Clone, Default)]
pub(super) struct Demand {
    cuts: Vec<(Cut, ArtId)>,
    users: Vec<User>,
    shown: Vec<Shown>,
    takes_taps: bool,
}

impl Demand {
    pub fn note(&mut self, user: User, shown: Shown) {
        if self.users.last() != Some(&user) {
            self.users.push(user);
        }
        if self.shown.last() != Some(&shown) {
            self.shown.push(shown);
        }
        self.takes_taps |= matches!(shown, Shown::Figure { .. });
    }

    /// Pixels a unit for a drawing of `size`, in a view of `view_height`.
    fn density(&self, assets: &Assets, [width, height]: [f32; 2], view_height: f32) -> f32 {
        let screen = (SCREEN_LINES / view_height).clamp(1.0, 6.0);
        // The edges of tiles must fall between pixels.
        if self.cuts.iter().any(|(cut, _)| matches!(cut, Cut::Region(..))) {
            return screen.round().min(svg::most_density([width, height]).floor()).max(1.0);
        }
        let density = |shown: &Shown| match *shown {
            Shown::AsItIs => screen,
            Shown::Figure { height: None, scale, .. } => screen * scale,
            Shown::Figure { height: Some(shown), standing, scale } => {
                screen * scale * shown / standing.and_then(|art| assets.size(art)).map_or(height, |size| size[1])
            }
            Shown::Across([across, down]) => screen * (across / width).max(down / height),
            Shown::Within(side) => screen.max(2.0) * side / width.max(height),
            Shown::Pixels(pixels) => pixels / width.max(height),
        };
        self.shown.iter().map(density).reduce(f32::max).unwrap_or(screen)
    }
}

impl Assets<'_> {
    /// By sheet, with no uses noted yet.
    pub(super) fn demands(&self) -> Vec<Demand> {
        let mut demands = vec![Demand::default(); self.sheets.len()];
        for (index, art) in self.art.iter().enumerate() {
            if let Some((sheet, cut)) = *art {
                demands[sheet].cuts.push((cut, ArtId::new(index)));
            }
        }
        demands
    }

    /// Fills in the art and pages of `media`, and returns the pages' sections.
    pub(super) fn pages(
        &self,
        mut demands: Vec<Demand>,
        view_height: f32,
        fonts: &[(File, Arc<Known>)],
        media: &mut Media,
        faults: &mut Vec<Fault>,
    ) -> Vec<Section> {
        let studied = demands.par_iter_mut().enumerate().map(|(index, demand)| {
            demand.cuts.sort_unstable();
            demand.users.sort_unstable();
            demand.users.dedup();
            self.original(&self.sheets[index], demand, view_height, fonts)
        });
        let studied: Vec<_> = studied.collect();
        faults.extend(studied.iter().filter_map(|original| original.as_ref().err().cloned()));
        let originals =
            studied.iter().zip(&demands).filter_map(|(original, demand)| Some((original.as_ref().ok()?, demand)));
        let batches = plan(originals);

        media.art = vec![Art { size: STAND_IN_SIZE, pieces: Vec::new(), missing: true, mask: None }; self.art.len()];
        let mut sections = Vec::new();
        for (batch, made) in batches.iter().zip(self.make(&batches)) {
            let Ok((atlas, mut bytes)) = made.map_err(|damaged| faults.extend(damaged)) else { continue };
            let first = media.pages.len();
            for ((&(original, cut, art), pieces), mask) in batch.pictures.iter().zip(atlas.pictures).zip(atlas.masks) {
                let moved = |piece: Piece| Piece { page: PageId::new(first + piece.page.index()), ..piece };
                let size = cut.size().map_or(original.known.picture().size, |size| size.map(|side| side as f32));
                media.art[art.index()] =
                    Art { size, pieces: pieces.into_iter().map(moved).collect(), missing: false, mask };
            }
            if atlas.is_source {
                bytes = Bytes::of_file(&batch.pictures[0].0.sheet.file.path);
            }
            for page in atlas.pages {
                sections.push(Section::new(SectionKind::PAGE, media.pages.len(), page.len, page.crc, bytes.clone()));
                media.pages.push(Page { size: page.size });
                bytes = bytes.skip(page.len);
            }
        }
        sections
    }

    fn original<'a>(
        &self,
        sheet: &'a Sheet,
        demand: &Demand,
        view_height: f32,
        fonts: &'a [(File, Arc<Known>)],
    ) -> Result<Original<'a>, Fault> {
        let known = art::know(self.folder, self.cache, &sheet.file)?;
        let size = known.picture().size;
        let is_absurd = |side: u32, of: f32| side > PAGE_SIZE && side as f32 > of.ceil();
        for (cut, _) in &demand.cuts {
            if let &Cut::Region([.., width, height], _) = cut
                && (is_absurd(width, size[0]) || is_absurd(height, size[1]))
            {
                let message = format!("a map cuts a tile of {width} × {height} from the smaller {}", sheet.file.label);
                return Err(Fault::new(FaultKind::Limit, message).at(&sheet.file, 1));
            }
        }
        let Some(drawing) = &known.picture().drawing else {
            return Ok(Original {
                sheet,
                known,
                pixels: size.map(|side| side as u32),
                links: Vec::new(),
                fonts: &[],
                takes_taps: demand.takes_taps,
            });
        };
        let follow = |link: &String| {
            let decoded = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
            let file = self.folder.beside(&sheet.file, &decoded).map_err(|fault| {
                let message = format!("{} links to a picture that cannot be used: {fault}", sheet.file.label);
                let kind = if fault.kind == FaultKind::Missing { FaultKind::Damaged } else { fault.kind };
                Fault { kind, message, ..fault }.at(&sheet.file, 1)
            })?;
            art::know(self.folder, self.cache, &file).map(|known| (file, known))
        };
        let links = drawing.links.iter().map(follow).collect::<Result<_, _>>()?;
        let fonts = if drawing.has_text { fonts } else { &[] };
        Ok(Original {
            sheet,
            pixels: svg::pixels(size, demand.density(self, size, view_height)),
            known,
            links,
            fonts,
            takes_taps: demand.takes_taps,
        })
    }

    /// Each batch's atlas and pages: from the cache, or else made, the slowest first so that the cores finish together.
    fn make(&self, batches: &[Batch]) -> Vec<Result<(Atlas, Bytes), Vec<Fault>>> {
        let keys: Vec<_> = batches.par_iter().map(Batch::key).collect();
        let results: Vec<OnceLock<_>> = keys
            .par_iter()
            .map(|key| self.cache.atlas(key).map_or_else(OnceLock::new, |kept| Ok(kept).into()))
            .collect();
        let mut queue: Vec<usize> = (0..batches.len()).filter(|&index| results[index].get().is_none()).collect();
        queue.sort_by_cached_key(|&index| std::cmp::Reverse(batches[index].effort()));
        let (next, heavy) = (AtomicUsize::new(0), Mutex::new(()));
        (0..queue.len().min(MOST_WORKERS)).into_par_iter().with_max_len(1).for_each(|_| {
            while let Some(&index) = queue.get(next.fetch_add(1, Ordering::Relaxed)) {
                let _turn = (batches[index].effort() > HEAVY_EFFORT).then(|| lock(&heavy));
                results[index].get_or_init(|| {
                    let (atlas, pages) = batches[index].make(self.folder)?;
                    let bytes = self.cache.keep(&keys[index], &atlas, &pages);
                    Ok((atlas, bytes))
                });
            }
        });
        results.into_iter().map(|result| result.into_inner().expect("the queue has been emptied")).collect()
    }
}

fn plan<'a>(originals: impl Iterator<Item = (&'a Original<'a>, &'a Demand)>) -> Vec<Batch<'a>> {
    let mut groups = BTreeMap::<&[User], Vec<_>>::new();
    for (original, demand) in originals {
        groups.entry(&demand.users).or_default().push((original, demand));
    }
    let (mut batches, mut pooled) = (Vec::new(), Vec::new());
    for (users, mut group) in groups {
        group.sort_by_key(|(original, _)| (&original.sheet.file.name, original.sheet.clear));
        let mut together = Vec::new();
        for (original, demand) in group {
            let is_backdrop = demand.shown.iter().any(|shown| matches!(shown, Shown::Across(_)));
            let is_large = original.pixels.iter().any(|&side| side > PIECE_SIZE)
                || original.area(Cut::Frame(0)) >= if is_backdrop { BACKDROP_AREA } else { PAGE_AREA / 4 };
            match demand.cuts[..] {
                [(cut @ Cut::Frame(_), art)] if is_large => {
                    batches.push(Batch { pictures: vec![(original, cut, art)], alone: true });
                }
                _ => together.extend(demand.cuts.iter().map(|&(cut, art)| (original, cut, art))),
            }
        }
        let area: u64 = together.iter().map(|(original, cut, _)| original.area(*cut)).sum();
        if area < SMALL_GROUP_AREA && !matches!(users, [User::Scene(_)]) {
            pooled.extend(together);
        } else {
            split(together, &mut batches);
        }
    }
    split(pooled, &mut batches);
    batches
}

fn split<'a>(pictures: Vec<(&'a Original<'a>, Cut, ArtId)>, batches: &mut Vec<Batch<'a>>) {
    let mut room = 0;
    for picture in pictures {
        let area = picture.0.area(picture.1);
        if area > room {
            batches.push(Batch::default());
            room = BATCH_AREA.max(area);
        }
        room -= area;
        batches.last_mut().expect("the first picture finds no room").pictures.push(picture);
    }
}
