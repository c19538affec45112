//! The media section: where each picture, sound, font and translation lies. Their bytes are sections of their own.

use crate::font::Font;
use serde::{Deserialize, Serialize};

use crate::habits::{FrameEvent, FrameEventKind};
use crate::ids::*;
use crate::lip_sync::LipSync;
use crate::mask::Mask;
use crate::text::{PluralForms, PluralRule};

/// No page is wider or taller than this, the texture limit of low-end phones.
pub const PAGE_SIZE: u32 = 2048;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Media {
    pub art: Vec<Art>,
    pub pages: Vec<Page>,
    pub sounds: Vec<Sound>,
    pub fonts: Vec<Font>,
    /// The source language first. Each has a [`Locale`] section under its index.
    pub languages: Vec<Language>,
}

/// One still picture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Art {
    /// Its own size, in room units.
    pub size: [f32; 2],
    /// Several if it is larger than a page; none if it is clear or, with `size` made up, missing.
    pub pieces: Vec<Piece>,
    /// Named but absent: drawn as a grey shape.
    pub missing: bool,
    /// Where it takes taps, as a prop or a character. Without one, all of it does.
    pub mask: Option<Mask>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub page: PageId,
    /// x, y, width and height on the page, in pixels. One more pixel around it is safe to sample: it repeats the edge,
    /// or the neighbouring piece. A piece that fills its page has no such border.
    pub pixels: [u16; 4],
    /// x, y, width and height within the picture, from 0 to 1. Clear margins are in no piece.
    pub part: [f32; 4],
}

/// An atlas page. Its section is a PNG or JPEG file: sRGB, straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub size: [u16; 2],
}

/// Pictures shown one after another; one frame is a still.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// Never empty; each lasts at least 1 ms.
    pub frames: Vec<(ArtId, Millis)>,
    pub loops: bool,
    /// In order of time.
    pub events: Vec<FrameEvent>,
}

impl Clip {
    pub fn still(art: ArtId) -> Self {
        Self { frames: vec![(art, 1)], loops: false, events: Vec::new() }
    }

    /// A picture that comes several times running is one longer frame, so that nothing is drawn again for it.
    pub fn of(mut frames: Vec<(ArtId, Millis)>, loops: bool) -> Self {
        frames.dedup_by(|next, kept| {
            if next.0 == kept.0 {
                kept.1 = kept.1.saturating_add(next.1);
            }
            next.0 == kept.0
        });
        Self { frames, loops, events: Vec::new() }
    }

    pub fn duration(&self) -> u64 {
        self.frames.iter().map(|&(_, ms)| u64::from(ms)).sum()
    }

    /// [`Self::duration`], as long as a wait can be.
    pub fn length(&self) -> Millis {
        Millis::try_from(self.duration()).unwrap_or(Millis::MAX)
    }

    /// The picture `age` ms after the start, and how long until it changes.
    pub fn at(&self, age: u64) -> (ArtId, Option<u64>) {
        let moves = self.frames.len() > 1;
        let mut left = if moves && self.loops { age % self.duration().max(1) } else { age };
        for (index, &(art, ms)) in self.frames.iter().enumerate() {
            if !moves || (!self.loops && index + 1 == self.frames.len()) {
                return (art, None);
            }
            if left < u64::from(ms) {
                return (art, Some(u64::from(ms) - left));
            }
            left -= u64::from(ms);
        }
        (ArtId::default(), None)
    }

    /// How long after its start an event first comes.
    pub fn time_of(&self, event: Name) -> Option<Millis> {
        self.events.iter().find(|it| it.kind == FrameEventKind::Named(event)).map(|it| it.at)
    }

    pub fn has_footsteps(&self) -> bool {
        self.events.iter().any(|event| event.kind == FrameEventKind::Footstep)
    }

    /// How many whole rounds it has played at `age`, and how far it is into the next.
    pub fn round_at(&self, age: u64) -> (u64, u64) {
        let duration = self.duration().max(1);
        if self.loops { (age / duration, age % duration) } else { (0, age) }
    }

    /// How long after `age` it next makes a sound.
    pub fn next_sound(&self, age: u64) -> Option<u64> {
        let (_, time) = self.round_at(age);
        let times = || self.events.iter().filter(|event| event.kind.is_heard()).map(|event| u64::from(event.at));
        let in_next_round = || times().next().filter(|_| self.loops).map(|at| at + self.duration().max(1));
        times().find(|&at| at > time).or_else(in_next_round).map(|at| at - time)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SoundKind {
    Sfx,
    Music,
    Voice,
}

/// Its section is the author's file, unchanged; empty if that is missing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sound {
    /// Its id under `audio`.
    pub id: String,
    pub kind: SoundKind,
    pub duration: Millis,
    /// Played one after the other. With none, the whole file is one.
    pub parts: Vec<SoundPart>,
    /// Empty unless it is a voice that mouths follow.
    pub lip_sync: LipSync,
}

/// One stream of a sound's file, without the tags around it. A file that was joined from several has several.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundPart {
    pub bytes: std::ops::Range<u64>,
    /// Frames a second.
    pub rate: u32,
}

impl SoundPart {
    pub const RATES: std::ops::RangeInclusive<u32> = 1..=768_000;

    /// Whether the decoder of a stream that starts so should be able to seek. An Ogg's last page says how much padding
    /// to trim. An MP3's length would be guessed from its first frames, and the rest dropped.
    pub fn needs_seeking(start: &[u8]) -> bool {
        start.starts_with(b"OggS")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Language {
    pub code: String,
    /// What it calls itself.
    pub name: String,
    /// The fonts to prefer, in order; then come the player's own and the game's others.
    pub fonts: Vec<FontId>,
    /// The font that has its forms of Han characters, which leads the game's others; and the face to use in it.
    pub han_face: Option<(FontId, u32)>,
    /// Chooses among the forms that a placeholder lists.
    pub plural_rule: PluralRule,
}

/// One language's texts and recordings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Locale {
    /// By [`TextId`]. Where it has none, or ends, the source text shows.
    pub texts: Vec<Option<String>>,
    /// Sorted. Where it has none, the line's own `voice` plays.
    pub voices: Vec<(TextId, SoundId)>,
    /// Sorted. These take the place of their entries in `texts`.
    pub plurals: Vec<(TextId, PluralForms)>,
    pub flag_words: Vec<FlagWord>,
    /// Sorted: the texts whose recording was made for other words. Play never reads it.
    pub stale_voices: Vec<TextId>,
}

/// A word that the content puts in a flag, and the text that translates it there. Any other value shows as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlagWord {
    /// As the placeholder spells it.
    pub flag: String,
    pub word: Name,
    pub text: TextId,
}

/// The file that each picture and sound was made from. Play never reads it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origins {
    pub art: Vec<(String, Vec<ArtId>)>,
    /// By [`SoundId`]; none for one that is missing.
    pub sounds: Vec<Option<String>>,
}
