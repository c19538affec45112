//! Which pieces to fetch and which atlas pages to decode: what the game is waiting for, and then what it may soon need.

use js_sys::{Array, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use wayfare_engine::{BundleError, Game};
use wayfare_format::{PageId, RoomId, SectionKind, SoundId, SoundKind};

use super::Player;
use crate::audio::relay;
use crate::site::{PieceId, Pieces};
use crate::{Screen, Shell};

/// How many bytes of pieces stay in memory. The browser's cache has the rest.
const HELD_BYTES: u64 = 96 << 20;
/// Any room may play any effect, so this many bytes of them are fetched ahead.
const EFFECTS_AHEAD: u64 = 4 << 20;
/// How many pieces that nothing waits for are fetched at a time.
const AT_ONCE: usize = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Fetch {
    piece: PieceId,
    name: String,
    size: u64,
    /// The game waits for it.
    is_awaited: bool,
}

impl Fetch {
    pub fn of(pieces: &Pieces, piece: PieceId, is_awaited: bool) -> Option<Self> {
        pieces.piece(piece).map(|file| Self { piece, name: file.file_name(), size: file.len, is_awaited })
    }
}

pub(super) struct Needs {
    pub fetch: Vec<Fetch>,
    pub is_waiting: bool,
}

pub(super) struct Loading {
    pub pieces: Pieces,
    /// The pieces with the sounds of a room and its neighbours.
    sounds_near: Option<(RoomId, Vec<PieceId>)>,
    /// The piece after that of the last recording, where the next lines are likely to be.
    next_voices: Option<PieceId>,
    /// A worker has a page, and takes one at a time so that decoded pixels never pile up.
    is_decoding: bool,
}

impl Loading {
    pub fn new(pieces: Pieces) -> Self {
        Self { pieces, sounds_near: None, next_voices: None, is_decoding: false }
    }

    pub fn needs(&mut self, shell: &Shell, sound: &relay::Sender) -> Needs {
        let (pieces, game) = (&self.pieces, shell.game());
        let of_page = |page: PageId| pieces.piece_of(SectionKind::PAGE, page.0);
        let of_sound = |sound: SoundId| pieces.piece_of(SectionKind::SOUND, sound.0);

        let lacking = shell.lacking_pages();
        let mut wanted = pieces.missed();
        wanted.extend(lacking.iter().copied().filter_map(of_page).chain(sound.voices().filter_map(of_sound)));
        if matches!(shell.screen(), Some(Screen::Settings(_))) {
            wanted.extend(next_languages(game).filter_map(|language| pieces.piece_of(SectionKind::LOCALE, language)));
        }
        let awaited = wanted.len();

        if let Some(voices) = sound.voices().filter_map(of_sound).last() {
            self.next_voices = Some(voices + 1);
        }
        // Nothing is fetched ahead until the first frame is drawn, so as not to delay it.
        if shell.stats().frames > 0 {
            self.sounds_near.take_if(|(room, _)| *room != game.room_index());
            let (_, near) = self.sounds_near.get_or_insert_with(|| (game.room_index(), sounds_near(game, pieces)));
            wanted.extend(sound.sounds().filter_map(of_sound).chain(self.next_voices));
            wanted.extend(shell.pages_ahead().filter_map(of_page).chain(near.iter().copied()));
        }
        pieces.trim(HELD_BYTES, &wanted);

        let mut fetch: Vec<Fetch> = Vec::new();
        for (at, &piece) in wanted.iter().enumerate() {
            let has_room = at < awaited || fetch.len() < AT_ONCE && fetch.iter().all(|it| !it.is_awaited);
            if has_room && !pieces.has(piece) && fetch.iter().all(|it| it.piece != piece) {
                fetch.extend(Fetch::of(pieces, piece, at < awaited));
            }
        }
        Needs { is_waiting: !lacking.is_empty() || fetch.iter().any(|it| it.is_awaited), fetch }
    }
}

/// The two that one step of the language setting leads to.
fn next_languages(game: &Game) -> impl Iterator<Item = u32> {
    let languages = &game.bundle().media().languages;
    let (count, at) = (languages.len(), languages.iter().position(|language| language.code == game.language()));
    at.into_iter().flat_map(move |at| [at + 1, at + count - 1].map(|next| (next % count) as u32))
}

fn sounds_near(game: &Game, pieces: &Pieces) -> Vec<PieceId> {
    let (story, here) = (game.story(), game.room_index());
    let piece_of = |sound: SoundId| pieces.piece_of(SectionKind::SOUND, sound.0);
    let of_room = |room: RoomId| {
        let scene = story.scene(room);
        let ambience = scene.ambience.iter().map(|one| one.sound);
        scene.footsteps.iter().copied().chain(scene.music).chain(ambience).filter_map(piece_of)
    };
    let sounds = game.bundle().media().sounds.iter().enumerate();
    let effects = sounds.filter(|(_, sound)| sound.kind == SoundKind::Sfx).map(|(at, _)| SoundId::new(at));
    let mut effects: Vec<_> = effects.filter_map(piece_of).collect();
    effects.dedup();
    let mut bytes = 0;
    effects.retain(|&piece| {
        bytes += pieces.piece(piece).map_or(0, |file| file.len);
        bytes <= EFFECTS_AHEAD
    });
    of_room(here).chain(effects).chain(story[here].passages.iter().flat_map(|passage| of_room(passage.to))).collect()
}

#[wasm_bindgen]
impl Player {
    /// Fails for a file that is not the one that was exported.
    pub fn receive(&mut self, piece: usize, file: &[u8]) -> Result<(), JsError> {
        // Art, sound and translations are read only once they are here, so what was missed is a font.
        if self.loading.pieces.receive(piece, file)? {
            self.shell.receive_font();
        }
        Ok(())
    }

    /// The number and the file of the next atlas page for [`super::workers::decode_page`].
    #[wasm_bindgen(js_name = takePage, unchecked_return_type = "[number, Uint8Array] | undefined")]
    pub fn take_page(&mut self) -> Option<Array> {
        if self.loading.is_decoding || self.canvas.is_none() {
            return None;
        }
        let is_here = |page: &PageId| self.loading.pieces.lacks(SectionKind::PAGE, page.0).is_none();
        let page = self.shell.lacking_pages().into_iter().chain(self.shell.pages_ahead()).find(is_here)?;
        // A page that cannot be read is empty here, and so fails to decode.
        let file = self.shell.game().bundle().section(SectionKind::PAGE, page.0).unwrap_or_default();
        self.loading.is_decoding = true;
        Some(Array::of2(&page.0.into(), &Uint8Array::from(&file[..])))
    }

    /// Takes what the worker made of that page: its pixels, or with a width of 0 the text of its fault.
    #[wasm_bindgen(js_name = receivePage)]
    pub fn receive_page(&mut self, page: u32, width: u32, bytes: Vec<u8>) {
        self.loading.is_decoding = false;
        let pixels = match width {
            0 => Err(String::from_utf8_lossy(&bytes).into_owned()),
            _ => image::RgbaImage::from_raw(width, bytes.len() as u32 / 4 / width, bytes).ok_or_else(String::new),
        };
        self.shell.receive_page(PageId(page), pixels.map_err(BundleError::Damaged));
        self.advance();
    }
}
