//! Keeps on the GPU the atlas pages that this room needs and that the next may, and decodes them ahead on a thread.
//! In a browser the page takes them from the queue, and has a worker decode them.

use std::collections::{HashMap, HashSet, VecDeque};
use std::thread::JoinHandle;

use image::RgbaImage;
use wayfare_engine::{Bundle, BundleError};
use wayfare_format::{ArtId, PageId, SectionKind};

use super::{Gpu, decode};
use crate::platform::IN_A_BROWSER;

/// The most that pages held only in case they are needed may weigh: a hub with forty exits must not fill a phone.
const AHEAD_BYTES: u64 = 256 << 20;

pub(crate) type Decoded = Result<RgbaImage, BundleError>;

pub(crate) struct Pages {
    bundle: Bundle,
    resident: HashMap<PageId, wgpu::TextureView>,
    wanted: HashSet<PageId>,
    queue: VecDeque<PageId>,
    /// One at a time, so that decoded pixels never pile up and the other cores stay with the game.
    decoding: Option<(PageId, JoinHandle<Decoded>)>,
    /// Changes when a page is dropped, so that bind groups let go of it too.
    pub(super) evictions: u64,
    /// How many frames have had to wait for a page.
    pub stalls: u64,
    /// Pages that could not be read. They are drawn clear.
    pub faults: Vec<BundleError>,
}

impl Pages {
    pub(super) fn new(bundle: Bundle) -> Self {
        Self {
            bundle,
            resident: HashMap::new(),
            wanted: HashSet::new(),
            queue: VecDeque::new(),
            decoding: None,
            evictions: 0,
            stalls: 0,
            faults: Vec::new(),
        }
    }

    /// Drops every page that neither list, nor the picture on the screen, uses; and queues those that are absent.
    pub fn keep(&mut self, shown: impl Iterator<Item = PageId>, needed: &[ArtId], ahead: &[ArtId]) {
        let media = self.bundle.media();
        let pages_of = |art: &ArtId| media.art.get(art.index()).into_iter().flat_map(|art| &art.pieces).map(|p| p.page);
        let mut wanted = HashSet::new();
        let mut order: Vec<_> = shown.chain(needed.iter().flat_map(pages_of)).filter(|&p| wanted.insert(p)).collect();
        let mut bytes = 0;
        for page in ahead.iter().flat_map(pages_of) {
            let weight = media.pages.get(page.index()).map_or(0, |p| 4 * u64::from(p.size[0]) * u64::from(p.size[1]));
            if bytes + weight <= AHEAD_BYTES && wanted.insert(page) {
                bytes += weight;
                order.push(page);
            }
        }
        let before = self.resident.len();
        self.resident.retain(|page, _| wanted.contains(page));
        self.evictions += (before - self.resident.len()) as u64;
        self.queue = order.into_iter().filter(|page| !self.resident.contains_key(page)).collect();
        self.wanted = wanted;
    }

    /// Takes a page that has been decoded, and starts on the next. Says whether it sent one to the GPU.
    pub(super) fn tend(&mut self, gpu: &Gpu) -> bool {
        let finished = self.decoding.take_if(|(_, thread)| thread.is_finished());
        let useful = finished.filter(|(page, _)| self.wanted.contains(page));
        let sent = useful.map(|(page, thread)| self.upload(gpu, page, joined(thread.join()))).is_some();
        while !IN_A_BROWSER
            && self.decoding.is_none()
            && let Some(page) = self.queue.pop_front()
        {
            if !self.resident.contains_key(&page) {
                let bundle = self.bundle.clone();
                let thread = std::thread::Builder::new().name("decode".into()).spawn(move || decoded(&bundle, page));
                self.decoding = thread.ok().map(|thread| (page, thread));
            }
        }
        sent
    }

    pub fn busy(&self) -> bool {
        !IN_A_BROWSER && (self.decoding.is_some() || !self.queue.is_empty())
    }

    pub fn has(&self, page: PageId) -> bool {
        self.resident.contains_key(&page)
    }

    #[cfg(target_family = "wasm")]
    pub fn queued(&self) -> impl Iterator<Item = PageId> {
        self.queue.iter().copied().filter(|&page| !self.has(page))
    }

    /// Waits for whichever of `pages` were not loaded ahead, decoding them on all cores.
    pub(super) fn require(&mut self, gpu: &Gpu, pages: impl Iterator<Item = PageId>) {
        let mut absent: Vec<_> = pages.filter(|page| !self.resident.contains_key(page)).collect();
        if absent.is_empty() {
            return;
        }
        self.stalls += 1;
        absent.sort_unstable();
        absent.dedup();
        let begun = self.decoding.take_if(|(page, _)| absent.contains(page));
        absent.retain(|page| begun.as_ref().is_none_or(|(begun, _)| begun != page));
        let bundle = &self.bundle.clone();
        for together in absent.chunks(std::thread::available_parallelism().map_or(2, usize::from)) {
            std::thread::scope(|scope| {
                let threads: Vec<_> = together.iter().map(|&page| scope.spawn(move || decoded(bundle, page))).collect();
                for (&page, thread) in together.iter().zip(threads) {
                    self.upload(gpu, page, joined(thread.join()));
                }
            });
        }
        if let Some((page, thread)) = begun {
            self.upload(gpu, page, joined(thread.join()));
        }
    }

    pub(super) fn upload(&mut self, gpu: &Gpu, page: PageId, pixels: Decoded) {
        let pixels = pixels.unwrap_or_else(|fault| {
            self.faults.push(fault);
            RgbaImage::new(1, 1)
        });
        let texture = gpu.source(pixels.dimensions().into());
        gpu.write(&texture, [0, 0], &pixels);
        self.resident.insert(page, texture.create_view(&Default::default()));
    }

    pub(super) fn view(&self, page: PageId) -> Option<&wgpu::TextureView> {
        self.resident.get(&page)
    }

    pub fn bytes(&self) -> u64 {
        self.resident.values().map(|view| 4 * u64::from(view.texture().width() * view.texture().height())).sum()
    }
}

fn decoded(bundle: &Bundle, page: PageId) -> Decoded {
    decode::page_for_the_gpu(bundle.section(SectionKind::PAGE, page.0)?, page)
}

fn joined(outcome: std::thread::Result<Decoded>) -> Decoded {
    outcome.unwrap_or_else(|_| Err(BundleError::Damaged("an atlas page cannot be decoded".into())))
}
