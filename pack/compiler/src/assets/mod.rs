//! Art, sound, fonts and translations: from the names that lowering meets to a finished bundle.
//!
//! Ids are given at once. The files are opened in [`Assets::finish`], in parallel, and only where the [`Cache`] does not
//! know them.

mod art;
mod aseprite;
mod atlas;
mod batch;
mod bmfont;
mod cache;
mod finish;
mod fonts;
mod guard;
mod han;
mod pages;
mod picture;
mod pixel_fonts;
mod raster;
mod sections;
mod silhouette;
mod sound;
mod svg;
mod turn;
pub mod usage;

pub use self::pixel_fonts::PIXEL_SIZES;
use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};

use aseprite::Frame;
pub use cache::Cache;
use indexmap::{IndexMap, IndexSet};
pub use picture::picture;
pub use sections::copy_bundle;
pub use sound::check_speech;
pub use turn::Turn;
use wayfare_format::{ArtId, Clip, FontId, SoundId, SoundKind};

use crate::files::{Fault, FaultKind, File, Folder, SOUND};

pub const ART: &[&str] = &["png", "jpg", "jpeg", "webp", "svg", "ase", "aseprite"];
const ASEPRITE: &[&str] = &["aseprite", "ase"];
const FONT: &[&str] = &["ttf", "otf", "ttc"];
/// A BMFont is packed only when it is named, since other kinds of file end in `fnt` too.
const NAMED_FONT: &[&str] = &["ttf", "otf", "ttc", bmfont::EXTENSION];
/// The size given to a picture that is absent.
const STAND_IN_SIZE: [f32; 2] = [48.0, 48.0];

/// Which picture of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
enum Cut {
    /// The only frame of anything but an Aseprite file is 0.
    Frame(u16),
    /// x, y, width and height, and how that part is turned.
    Region([u32; 4], Option<Turn>),
}

impl Cut {
    /// In the file's own units. `None` if it is the file's.
    fn size(self) -> Option<[u32; 2]> {
        match self {
            Self::Frame(_) => None,
            Self::Region([.., width, height], turn) => Some(turn.map_or([width, height], Turn::bounds)),
        }
    }
}

/// An image file, and the colour in it that counts as clear.
#[derive(Clone, Debug)]
struct Sheet {
    file: File,
    clear: Option<[u8; 3]>,
}

/// What one pack has asked for so far.
pub struct Assets<'a> {
    folder: &'a Folder,
    cache: &'a Cache,
    sheets: IndexMap<(String, Option<[u8; 3]>), Sheet>,
    /// By [`ArtId`]: an index into `sheets`, or nothing for the stand-in.
    art: IndexSet<Option<(usize, Cut)>>,
    /// By [`SoundId`]; no file if it is absent.
    sounds: IndexMap<(SoundKind, String), Option<File>>,
    /// By [`FontId`].
    fonts: IndexMap<String, File>,
    /// By language; `None` for all.
    preferred_fonts: HashMap<Option<String>, Vec<FontId>>,
    /// With the size, if the author gives one.
    pixel_fonts: HashMap<FontId, Option<u8>>,
    /// Whether mouths follow the recordings.
    pub lip_sync: bool,
}

impl<'a> Assets<'a> {
    pub fn new(folder: &'a Folder, cache: &'a Cache) -> Self {
        cache.begin(folder);
        Self {
            folder,
            cache,
            sheets: IndexMap::new(),
            art: IndexSet::new(),
            sounds: IndexMap::new(),
            fonts: IndexMap::new(),
            preferred_fonts: HashMap::new(),
            pixel_fonts: HashMap::new(),
            lip_sync: true,
        }
    }

    /// Runs `lower`, which keeps only one core busy, while another lists the folders and looks at the files that it is
    /// likely to ask for.
    pub fn looking_ahead<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        const MOST_DIRECTORIES: usize = 4096;
        let (folder, cache, done) = (self.folder, self.cache, AtomicBool::new(false));
        let time = || !done.load(Ordering::Relaxed);
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| {
                let mut waiting = VecDeque::from(["art".to_owned(), "audio".to_owned()]);
                for _ in (0..MOST_DIRECTORIES).take_while(|_| time()) {
                    let Some(directory) = waiting.pop_front() else { break };
                    waiting.extend(folder.directories(&directory).iter().map(|name| format!("{directory}/{name}")));
                }
                cache.survey(time);
            });
            let lowered = lower(self);
            done.store(true, Ordering::Relaxed);
            lowered
        })
    }

    /// The picture of an art id: of an Aseprite file, its first frame. `file#tag` is the first of that tag.
    pub fn still(&mut self, id: &str) -> Result<ArtId, Fault> {
        let (sheet, frames, _) = self.frames(id)?;
        Ok(self.cut(sheet, Cut::Frame(frames[0].0)))
    }

    /// A still, or all frames of an Aseprite file or of `file#tag`, with their own times.
    pub fn clip(&mut self, id: &str) -> Result<Clip, Fault> {
        let (sheet, frames, loops) = self.frames(id)?;
        Ok(self.cut_clip(sheet, &frames, loops))
    }

    /// The tags of an Aseprite file, in its order. Without tags, or of other art, the whole file is `idle`.
    pub fn poses(&mut self, id: &str) -> Result<Vec<(String, Clip)>, Fault> {
        let Ok(file) = self.folder.find("art", id, ASEPRITE) else {
            return Ok(vec![("idle".into(), self.clip(id)?)]);
        };
        let timeline = self.timeline(&file)?;
        let sheet = self.sheet(file, None);
        if timeline.tags.is_empty() {
            return Ok(vec![("idle".into(), self.cut_clip(sheet, &timeline.frames(), true))]);
        }
        let pose = |tag: &aseprite::Tag| (tag.name.clone(), self.cut_clip(sheet, &timeline.play(tag), tag.loops()));
        Ok(timeline.tags.iter().map(pose).collect())
    }

    /// The grey shape, for art that is absent or at fault.
    pub fn stand_in(&mut self) -> ArtId {
        ArtId::new(self.art.insert_full(None).0)
    }

    /// A picture's size in room units; `None` for the stand-in and for a file that [`Self::finish`] will report.
    pub fn size(&self, art: ArtId) -> Option<[f32; 2]> {
        let (sheet, cut) = (*self.art.get_index(art.index())?)?;
        cut.size().map(|size| size.map(|side| side as f32)).or_else(|| self.image_size(&self.sheets[sheet].file).ok())
    }

    /// The size of any image file, such as a tileset's.
    pub fn image_size(&self, file: &File) -> Result<[f32; 2], Fault> {
        Ok(art::examine(self.folder, self.cache, file)?.size)
    }

    /// x, y, width and height of an image file, as a picture of its own: a tile. What lies past the image's edge is
    /// clear, as is the colour `clear`.
    pub fn region(&mut self, file: &File, region: [u32; 4], clear: Option<[u8; 3]>, turn: Option<Turn>) -> ArtId {
        let sheet = self.sheet(file.clone(), clear);
        self.cut(sheet, Cut::Region(region.map(|side| side.min(art::LARGEST_SIDE)), turn))
    }

    /// The sound `id` of `audio`, whose file is `name` under audio/. It is silence if the fault is passed over.
    pub fn sound(&mut self, kind: SoundKind, id: &str, name: &str) -> (SoundId, Option<Fault>) {
        let found = self.folder.find("audio", name, SOUND);
        let fault = found.as_ref().err().cloned();
        (SoundId::new(self.sounds.insert_full((kind, id.to_owned()), found.ok()).0), fault)
    }

    /// The font `name` under fonts/.
    pub fn font(&mut self, name: &str) -> Result<FontId, Fault> {
        let file = self.folder.find("fonts", name, NAMED_FONT)?;
        Ok(FontId::new(self.fonts.insert_full(file.name.clone(), file).0))
    }

    /// Prefers a font, after any preferred before, for one language or for all.
    pub fn prefer_font(&mut self, language: Option<&str>, font: FontId) {
        self.preferred_fonts.entry(language.map(str::to_owned)).or_default().push(font);
    }

    /// With no `size`, it is worked out from the outlines.
    pub fn make_pixel_font(&mut self, font: FontId, size: Option<u8>) {
        self.pixel_fonts.insert(font, size);
    }

    /// The sheet of an art id, its frames (never none), and whether they loop.
    fn frames(&mut self, id: &str) -> Result<(usize, Vec<Frame>, bool), Fault> {
        let (file, tag) = match (self.folder.find("art", id, ART), id.rsplit_once('#')) {
            (Err(_), Some((name, tag))) => (self.folder.find("art", name, ASEPRITE)?, Some(tag)),
            (found, _) => (found?, None),
        };
        if !file.has_extension(ASEPRITE) {
            return Ok((self.sheet(file, None), vec![(0, 1)], false));
        }
        let timeline = self.timeline(&file)?;
        let Some(name) = tag else { return Ok((self.sheet(file, None), timeline.frames(), true)) };
        let Some(tag) = timeline.tags.iter().find(|tag| tag.name == name) else {
            let names: Vec<_> = timeline.tags.iter().map(|tag| tag.name.as_str()).collect();
            let fault = Fault::new(FaultKind::Missing, format!("{} has no tag \"{name}\"", file.label));
            return Err(if names.is_empty() { fault } else { fault.hint(format!("it has {}", names.join(", "))) });
        };
        Ok((self.sheet(file, None), timeline.play(tag), tag.loops()))
    }

    fn timeline(&self, file: &File) -> Result<aseprite::Timeline, Fault> {
        Ok(art::examine(self.folder, self.cache, file)?.timeline.unwrap_or_else(aseprite::Timeline::still))
    }

    fn sheet(&mut self, file: File, clear: Option<[u8; 3]>) -> usize {
        self.sheets.insert_full((file.label.clone(), clear), Sheet { file, clear }).0
    }

    fn cut(&mut self, sheet: usize, cut: Cut) -> ArtId {
        ArtId::new(self.art.insert_full(Some((sheet, cut))).0)
    }

    fn cut_clip(&mut self, sheet: usize, frames: &[Frame], loops: bool) -> Clip {
        let frames: Vec<_> = frames.iter().map(|&(frame, ms)| (self.cut(sheet, Cut::Frame(frame)), ms)).collect();
        Clip { loops: loops && frames.len() > 1, frames, events: Vec::new() }
    }
}
