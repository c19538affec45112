//! Reads a packed game. This is the only module that knows bincode.
//!
//! A bundle is a header, an index and the sections, end to end in the index's order:
//!
//! | Bytes | |
//! |---|---|
//! | 8 | `WAYFARE\x1a` |
//! | 4 | the format version, little-endian like the next two |
//! | 4 | the length of the index |
//! | 4 | the CRC-32 of the 16 bytes before it and of the index |
//!
//! The index has each section's kind, number, length and CRC-32. Sections of an unknown kind are passed over.

use std::io;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::format::{Ground, GroundId, Locale, Media, Reach, Story};

const MAGIC: &[u8; 8] = b"WAYFARE\x1a";
const VERSION: u32 = 1;
const HEADER_LEN: usize = 20;
/// The most that one decoded section may claim.
const DECODE_LIMIT: usize = 256 << 20;

/// Where a bundle's bytes come from: a file, an app's assets, memory.
pub trait Source: Send + Sync + 'static {
    /// How many bytes there are.
    fn size(&self) -> u64;

    /// Fills all of `buffer` from `offset` on.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl Source for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut rest = usize::try_from(offset).ok().and_then(|offset| self.get(offset..)).unwrap_or_default();
        io::Read::read_exact(&mut rest, buffer)
    }
}

/// Why a bundle, or a part of it, cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BundleError {
    /// It does not begin as a bundle does.
    #[error("this is not a Wayfare bundle")]
    NotABundle,
    /// It is of a later format version.
    #[error("the bundle is of format version {0}, and this Wayfare reads up to {VERSION}: update Wayfare")]
    Newer(u32),
    /// It is not as it was packed.
    #[error("the bundle is damaged: {0}")]
    Damaged(String),
    /// Its source failed.
    #[error("the bundle cannot be read: {0}")]
    Io(#[from] io::Error),
}

/// What a section holds. A number and not an enum, so that a reader can pass over kinds that came after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SectionKind(pub u16);

#[allow(missing_docs)]
impl SectionKind {
    pub const STORY: Self = Self(0);
    pub const MEDIA: Self = Self(1);
    pub const GROUND: Self = Self(2);
    pub const PAGE: Self = Self(3);
    pub const SOUND: Self = Self(4);
    pub const FONT: Self = Self(5);
    pub const LOCALE: Self = Self(6);
    pub const ORIGINS: Self = Self(7);

    pub fn name(self) -> &'static str {
        let names = ["story", "media", "ground", "atlas page", "sound", "font", "locale", "file names"];
        names.get(usize::from(self.0)).copied().unwrap_or("unknown")
    }
}

/// A section's line in the index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Entry {
    pub kind: SectionKind,
    pub number: u32,
    pub len: u64,
    pub crc: u32,
}

#[allow(missing_docs)]
impl Entry {
    pub fn of(kind: SectionKind, number: u32, bytes: &[u8]) -> Self {
        Self { kind, number, len: bytes.len() as u64, crc: crc32fast::hash(bytes) }
    }

    fn damaged(&self, how: impl std::fmt::Display) -> BundleError {
        BundleError::Damaged(format!("{} section {} {how}", self.kind.name(), self.number))
    }
}

/// The bytes of a story, media, ground or locale section.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode::config::standard())
        .expect("bundle types hold nothing that bincode refuses")
}

/// The bytes that come before the sections of `entries`.
pub fn header(entries: &[Entry]) -> Vec<u8> {
    let index = encode(&entries);
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &(index.len() as u32).to_le_bytes()].concat();
    bytes.extend(header_crc(&bytes, &index).to_le_bytes());
    bytes.extend(index);
    bytes
}

fn header_crc(start: &[u8], index: &[u8]) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    crc.update(start);
    crc.update(index);
    crc.finalize()
}

/// Undoes [`encode`].
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, bincode::error::DecodeError> {
    bincode::serde::decode_from_slice(bytes, bincode::config::standard().with_limit::<DECODE_LIMIT>())
        .map(|(value, _)| value)
}

struct Sections {
    source: Box<dyn Source>,
    entries: Vec<(Entry, u64)>,
    lookup: FxHashMap<(SectionKind, u32), usize>,
}

impl Sections {
    fn open(source: Box<dyn Source>) -> Result<Self, BundleError> {
        let size = source.size();
        let mut start = [0; HEADER_LEN];
        let present = size.min(HEADER_LEN as u64) as usize;
        source.read_at(0, &mut start[..present])?;
        if !start.starts_with(MAGIC) {
            return Err(BundleError::NotABundle);
        }
        let word = |at: usize| u32::from_le_bytes([start[at], start[at + 1], start[at + 2], start[at + 3]]);
        let mut offset = HEADER_LEN as u64 + u64::from(word(12));
        if offset > size || word(12) as usize > DECODE_LIMIT {
            return Err(BundleError::Damaged("its index is cut short".into()));
        }
        let mut index = vec![0; word(12) as usize];
        source.read_at(HEADER_LEN as u64, &mut index)?;
        if header_crc(&start[..16], &index) != word(16) {
            return Err(BundleError::Damaged("its index fails its checksum".into()));
        }
        if word(8) > VERSION {
            return Err(BundleError::Newer(word(8)));
        }
        let listed: Vec<Entry> = decode(&index).map_err(|error| BundleError::Damaged(format!("its index: {error}")))?;
        let mut entries = Vec::with_capacity(listed.len());
        for entry in listed {
            entries.push((entry, offset));
            offset = offset.saturating_add(entry.len);
        }
        if offset != size {
            return Err(BundleError::Damaged(format!("it has {size} bytes, and was packed with {offset}")));
        }
        let lookup = entries.iter().enumerate().map(|(at, (entry, _))| ((entry.kind, entry.number), at)).collect();
        Ok(Self { source, entries, lookup })
    }

    fn find(&self, kind: SectionKind, number: u32) -> Result<(Entry, u64), BundleError> {
        let found = self.lookup.get(&(kind, number)).map(|&at| self.entries[at]);
        found.ok_or_else(|| Entry::of(kind, number, &[]).damaged("is missing"))
    }

    fn read(&self, kind: SectionKind, number: u32) -> Result<Vec<u8>, BundleError> {
        let (entry, offset) = self.find(kind, number)?;
        let mut bytes = vec![0; entry.len as usize];
        self.source.read_at(offset, &mut bytes)?;
        if crc32fast::hash(&bytes) == entry.crc { Ok(bytes) } else { Err(entry.damaged("fails its checksum")) }
    }

    fn decode<T: DeserializeOwned>(&self, kind: SectionKind, number: u32) -> Result<T, BundleError> {
        decode(&self.read(kind, number)?)
            .map_err(|error| Entry::of(kind, number, &[]).damaged(format!("is not valid: {error}")))
    }

    fn verify(&self, entry: &Entry, offset: u64) -> Result<(), BundleError> {
        let mut buffer = vec![0; entry.len.min(1 << 16) as usize];
        let mut crc = crc32fast::Hasher::new();
        for done in (0..entry.len).step_by(1 << 16) {
            let part = &mut buffer[..(entry.len - done).min(1 << 16) as usize];
            self.source.read_at(offset + done, part)?;
            crc.update(part);
        }
        if crc.finalize() == entry.crc { Ok(()) } else { Err(entry.damaged("fails its checksum")) }
    }
}

/// A packed game, opened. Its rules and texts are in memory; floors, art and sound are read when they are needed.
/// Clones share everything.
#[derive(Clone)]
pub struct Bundle {
    sections: Arc<Sections>,
    story: Arc<Story>,
    media: Arc<Media>,
}

impl Bundle {
    /// Reads and checks the index and the rules. Other sections are checked as they are read, or by [`Self::verify`].
    pub fn open(source: impl Source) -> Result<Self, BundleError> {
        let sections = Sections::open(Box::new(source))?;
        let (story, story_reach) = Reach::of(|| sections.decode(SectionKind::STORY, 0));
        let (media, media_reach) = Reach::of(|| sections.decode(SectionKind::MEDIA, 0));
        let bundle = Self { story: Arc::new(story?), media: Arc::new(media?), sections: Arc::new(sections) };
        bundle.check(&story_reach)?;
        bundle.check(&media_reach)?;
        Ok(bundle)
    }

    /// A checksum says that the bytes are as they were written; this, that they can be indexed without a panic.
    fn check(&self, reach: &Reach) -> Result<(), BundleError> {
        let (story, media) = (&self.story, &self.media);
        let tables = [
            ("name", reach.Name.max(1), story.names.count()),
            ("text", reach.TextId, story.texts.len()),
            ("block", reach.BlockId, story.blocks.len()),
            ("routine", reach.RoutineId, story.routines.len()),
            ("room", reach.RoomId, story.rooms.len()),
            ("scene", reach.SceneId, story.scenes.len()),
            ("thing", reach.ThingDefId, story.things.len()),
            ("set of rules", reach.LogicId, story.logics.len()),
            ("object type", reach.ObjectTypeId, story.object_types.len()),
            ("item", reach.ItemId, story.items.len()),
            ("verb", reach.VerbId, story.verbs.len()),
            ("character", reach.CharacterId, story.characters.len()),
            ("hero", reach.HeroId.max(1), story.heroes.len()),
            ("place", reach.PlaceId, story.places().len()),
            ("ground", reach.GroundId, self.sections.entries.len()),
            ("picture", reach.ArtId, media.art.len()),
            ("atlas page", reach.PageId, media.pages.len()),
            ("sound", reach.SoundId, media.sounds.len()),
            ("font", reach.FontId, media.fonts.len()),
        ];
        match tables.iter().find(|(_, needed, held)| needed > held) {
            Some((what, ..)) => Err(BundleError::Damaged(format!("it points to a missing {what}"))),
            None => Ok(()),
        }
    }

    fn decode<T: DeserializeOwned>(&self, kind: SectionKind, number: u32) -> Result<T, BundleError> {
        let (decoded, reach) = Reach::of(|| self.sections.decode(kind, number));
        decoded.and_then(|decoded| self.check(&reach).map(|()| decoded))
    }

    /// Checks every byte against its checksum.
    pub fn verify(&self) -> Result<(), BundleError> {
        self.sections.entries.iter().try_for_each(|(entry, offset)| self.sections.verify(entry, *offset))
    }

    /// The game's `id`.
    pub fn id(&self) -> &str {
        &self.story.id
    }

    /// The game's `title`, in the language that it is written in.
    pub fn title(&self) -> &str {
        &self.story[self.story.presentation.title].source
    }
}

/// For the packer and the player.
#[doc(hidden)]
impl Bundle {
    pub fn story(&self) -> &Arc<Story> {
        &self.story
    }

    pub fn media(&self) -> &Media {
        &self.media
    }

    /// All of the bundle's bytes.
    pub fn source(&self) -> &dyn Source {
        &*self.sections.source
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.sections.entries.iter().map(|(entry, _)| entry)
    }

    pub fn section(&self, kind: SectionKind, number: u32) -> Result<Vec<u8>, BundleError> {
        self.sections.read(kind, number)
    }

    /// Checks a section without keeping it, and says where it lies in [`Self::source`], to be streamed from there.
    pub fn checked_range(&self, kind: SectionKind, number: u32) -> Result<std::ops::Range<u64>, BundleError> {
        let (entry, offset) = self.sections.find(kind, number)?;
        self.sections.verify(&entry, offset)?;
        Ok(offset..offset + entry.len)
    }

    pub fn ground(&self, ground: GroundId) -> Result<Ground, BundleError> {
        self.decode(SectionKind::GROUND, ground.0)
    }

    /// The locale of the language with this index.
    pub fn locale(&self, language: usize) -> Result<Locale, BundleError> {
        self.decode(SectionKind::LOCALE, language as u32)
    }
}
