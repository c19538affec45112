//! A bundle's layout. This is the only module that knows bincode.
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
//! The first 12 bytes tell a newer bundle, whatever follows them. A release that reads only version 1 tests the checksum
//! first, so later versions keep the whole header. The index has an [`Entry`] for each section.

use std::io;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::v1;

const MAGIC: &[u8; 8] = b"WAYFARE\x1a";
const VERSION: u32 = 2;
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
    /// The game needs a section that only a later Wayfare can read.
    #[error("the game's {0} section was packed by a newer Wayfare: update Wayfare")]
    NewerSection(String),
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

macro_rules! section_kinds {
    ($($(#[$doc:meta])* $kind:ident = $number:literal, $name:literal, revision $revision:literal;)*) => {
        impl SectionKind {
            $($(#[$doc])* pub const $kind: Self = Self($number);)*

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                    _ => "unknown",
                }
            }

            /// The revision that is written, and the latest that can be read; none for an unknown kind. To change a
            /// released section, raise this, freeze the section's old types, and upgrade from them where it is decoded.
            pub fn revision(self) -> Option<u16> {
                match self {
                    $(Self::$kind => Some($revision),)*
                    _ => None,
                }
            }
        }
    };
}

section_kinds! {
    /// At revision 0, the whole story. Later, what the five kinds from `TEXTS` on do not hold.
    STORY = 0, "story", revision 1;
    MEDIA = 1, "media", revision 1;
    GROUND = 2, "ground", revision 1;
    PAGE = 3, "atlas page", revision 0;
    SOUND = 4, "sound", revision 0;
    FONT = 5, "font", revision 0;
    LOCALE = 6, "locale", revision 1;
    ORIGINS = 7, "file names", revision 1;
    TEXTS = 8, "texts", revision 1;
    CODE = 9, "code", revision 1;
    ROOMS = 10, "rooms", revision 1;
    CAST = 11, "cast", revision 1;
    PRESENTATION = 12, "presentation", revision 1;
    /// Only in a game with `autoHints`.
    HINTS = 13, "hints", revision 0;
}

/// A section's line in the index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub kind: SectionKind,
    pub number: u32,
    pub len: u64,
    pub crc: u32,
    /// Which types it was encoded from. Every section of a version 1 bundle is at revision 0.
    pub revision: u16,
    /// The game cannot be played without it. A reader passes over any other section that it does not know.
    pub required: bool,
}

impl Entry {
    /// The entry of a section that is written now.
    pub fn new(kind: SectionKind, number: u32, len: u64, crc: u32) -> Self {
        let revision = kind.revision().unwrap_or_default();
        let required = ![SectionKind::ORIGINS, SectionKind::HINTS].contains(&kind);
        Self { kind, number, len, crc, revision, required }
    }

    pub fn of(kind: SectionKind, number: u32, bytes: &[u8]) -> Self {
        Self::new(kind, number, bytes.len() as u64, crc32fast::hash(bytes))
    }

    fn upgraded((kind, number, len, crc): v1::Entry) -> Self {
        let entry = Self::new(SectionKind(kind), number, len, crc);
        Self { revision: 0, required: entry.required && entry.is_readable(), ..entry }
    }

    fn is_readable(&self) -> bool {
        self.kind.revision().is_some_and(|latest| self.revision <= latest)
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
    match bincode::serde::decode_from_slice(bytes, bincode::config::standard().with_limit::<DECODE_LIMIT>())? {
        (value, read) if read == bytes.len() => Ok(value),
        _ => Err(bincode::error::DecodeError::Other("it goes on after its last field")),
    }
}

/// An opened index, over the bytes that it describes.
pub struct Sections {
    pub source: Box<dyn Source>,
    /// Each with where its section begins.
    pub entries: Vec<(Entry, u64)>,
    lookup: FxHashMap<(SectionKind, u32), usize>,
}

impl Sections {
    pub fn open(source: Box<dyn Source>) -> Result<Self, BundleError> {
        let size = source.size();
        let mut start = [0; HEADER_LEN];
        let present = size.min(HEADER_LEN as u64) as usize;
        source.read_at(0, &mut start[..present])?;
        if !start.starts_with(MAGIC) {
            return Err(BundleError::NotABundle);
        }
        let word = |at: usize| u32::from_le_bytes([start[at], start[at + 1], start[at + 2], start[at + 3]]);
        let mut offset = HEADER_LEN as u64 + u64::from(word(12));
        let is_whole = offset <= size && word(12) as usize <= DECODE_LIMIT;
        let mut index = vec![0; if is_whole { word(12) as usize } else { 0 }];
        if is_whole {
            source.read_at(HEADER_LEN as u64, &mut index)?;
        }
        let passes_as = |version: u32| {
            header_crc(&[&start[..8], &version.to_le_bytes(), &start[12..16]].concat(), &index) == word(16)
        };
        // One that passes as a known version is of that version, and its number is damaged.
        if word(8) > VERSION && !(1..=VERSION).any(passes_as) {
            return Err(BundleError::Newer(word(8)));
        }
        if !is_whole {
            return Err(BundleError::Damaged("its index is cut short".into()));
        }
        if !passes_as(word(8)) {
            return Err(BundleError::Damaged("its index fails its checksum".into()));
        }
        let listed: Result<Vec<Entry>, _> = match word(8) {
            ..=1 => decode::<Vec<v1::Entry>>(&index).map(|old| old.into_iter().map(Entry::upgraded).collect()),
            _ => decode(&index),
        };
        let listed = listed.map_err(|error| BundleError::Damaged(format!("its index: {error}")))?;
        if let Some(entry) = listed.iter().find(|entry| entry.required && !entry.is_readable()) {
            return Err(BundleError::NewerSection(entry.kind.name().into()));
        }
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

    pub fn has(&self, kind: SectionKind, number: u32) -> bool {
        self.lookup.contains_key(&(kind, number))
    }

    pub fn find(&self, kind: SectionKind, number: u32) -> Result<(Entry, u64), BundleError> {
        let found = self.lookup.get(&(kind, number)).map(|&at| self.entries[at]);
        found.ok_or_else(|| Entry::of(kind, number, &[]).damaged("is missing"))
    }

    pub fn read(&self, kind: SectionKind, number: u32) -> Result<Vec<u8>, BundleError> {
        let (entry, offset) = self.find(kind, number)?;
        let mut bytes = vec![0; entry.len as usize];
        self.source.read_at(offset, &mut bytes)?;
        if crc32fast::hash(&bytes) == entry.crc { Ok(bytes) } else { Err(entry.damaged("fails its checksum")) }
    }

    pub fn decode<T: DeserializeOwned>(&self, kind: SectionKind, number: u32) -> Result<T, BundleError> {
        if !self.find(kind, number)?.0.is_readable() {
            return Err(BundleError::NewerSection(kind.name().into()));
        }
        decode(&self.read(kind, number)?)
            .map_err(|error| Entry::of(kind, number, &[]).damaged(format!("is not valid: {error}")))
    }

    pub fn verify(&self, entry: &Entry, offset: u64) -> Result<(), BundleError> {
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
