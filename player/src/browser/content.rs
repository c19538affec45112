//! The game's bundle, between the arrival of its head and the start of play.

use wasm_bindgen::prelude::*;
use wayfare_engine::Bundle;
use wayfare_format::SectionKind;
use wayfare_format::text::closest_language;

use super::loading::Fetch;
use crate::Settings;
use crate::site::Pieces;
use crate::storage::Saves;

#[wasm_bindgen]
pub struct Content {
    pub(super) pieces: Pieces,
    pub(super) bundle: Bundle,
}

#[wasm_bindgen]
impl Content {
    #[wasm_bindgen(constructor)]
    pub fn new(head: &[u8]) -> Result<Content, JsError> {
        let pieces = Pieces::open(head)?;
        Ok(Self { bundle: Bundle::open(pieces.clone())?, pieces })
    }

    #[wasm_bindgen(js_name = hasSound)]
    pub fn has_sound(&self) -> bool {
        !self.bundle.media().sounds.is_empty()
    }

    /// The translation and the fonts of the language that the game will start in, as a JSON list of `Fetch`.
    #[wasm_bindgen(js_name = lacksToStart)]
    pub fn lacks_to_start(&self, preferred: Vec<String>) -> Result<String, JsError> {
        let settings: Settings = Saves::open(Default::default(), |_| Ok(()), || {}).settings();
        let languages = &self.bundle.media().languages;
        let closest = |wanted: &String| closest_language(wanted, languages.iter().map(|it| it.code.as_str()));
        let chosen = settings.language.iter().chain(&preferred).find_map(closest).unwrap_or_default();
        let fonts = languages.get(chosen).into_iter().flat_map(|language| &language.fonts);
        let sections = fonts.map(|font| (SectionKind::FONT, font.0)).chain([(SectionKind::LOCALE, chosen as u32)]);
        let mut lacking: Vec<_> = sections.filter_map(|(kind, number)| self.pieces.lacks(kind, number)).collect();
        lacking.sort_unstable();
        lacking.dedup();
        let list: Vec<_> = lacking.into_iter().filter_map(|piece| Fetch::of(&self.pieces, piece, true)).collect();
        Ok(serde_json::to_string(&list)?)
    }

    /// Fails for a file that is not the one that was exported.
    pub fn receive(&self, piece: usize, file: &[u8]) -> Result<(), JsError> {
        Ok(self.pieces.receive(piece, file).map(drop)?)
    }
}
