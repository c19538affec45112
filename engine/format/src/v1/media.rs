//! Version 1's media, locale, file name and ground sections.

use super::upgrade::{Upgrade, enums, structs};
use crate::ids::*;
use crate::{Millis, Rect};

structs! {
    Media { art: Vec<Art>, pages: Vec<Page>, sounds: Vec<Sound>, fonts: Vec<Font>, languages: Vec<Language> }
    Art { size: [f32; 2], pieces: Vec<Piece>, missing: bool } + { mask: None }
    Piece { page: PageId, pixels: [u16; 4], part: [f32; 4] }
    Page { size: [u16; 2] }
    Clip { frames: Vec<(ArtId, Millis)>, loops: bool } + { events: Vec::new() }
    Sound { id: String, kind: SoundKind, duration: Millis } + { parts: Vec::new(), lip_sync: Default::default() }
    Font { file: String } + { pixels: None }
    Language { code: String, name: String, fonts: Vec<FontId> } + { han_face: None, plural_rule: Default::default() }
    Locale { texts: Vec<Option<String>>, voices: Vec<(TextId, SoundId)> }
        + { plurals: Vec::new(), flag_words: Vec::new(), stale_voices: Vec::new() }
    Origins { art: Vec<(String, Vec<ArtId>)>, sounds: Vec<Option<String>> }
    Ground { floor: Floor, clips: Vec<Clip>, chunks: Vec<TileChunk> }
    TileChunk { bounds: Rect, gate: Option<u32>, color: [u8; 4], parallax: [f32; 2], tiles: Vec<Tile> }
    Tile { clip: u32, rect: [f32; 4], flip: Flip }
    Flip { diagonal: bool, horizontal: bool, vertical: bool }
    Mesh {
        steps_per_unit: f64,
        points: Vec<[i32; 2]>,
        cells: Vec<(u32, u32)>,
        sides: Vec<Side>,
        surfaces: Vec<Surface>,
    }
    Side { from: u32, twin: Option<u32> }
    Surface { open: bool, gates: Vec<(u32, bool)> }
}

enums! {
    SoundKind { SoundKind::Sfx, SoundKind::Music, SoundKind::Voice }
}

/// A mesh that is known to fit together.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(try_from = "Mesh")]
pub struct Floor(crate::Floor);

impl TryFrom<Mesh> for Floor {
    type Error = &'static str;

    fn try_from(mesh: Mesh) -> Result<Self, Self::Error> {
        mesh.upgrade().try_into().map(Self)
    }
}

impl Upgrade for Floor {
    type Live = crate::Floor;

    fn upgrade(self) -> crate::Floor {
        self.0
    }
}
