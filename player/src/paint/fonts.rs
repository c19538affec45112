//! Which fonts a language is set in: its own, then the player's, then the game's others. Never the system's, so that
//! a game looks the same everywhere.

use std::sync::Arc;

use cosmic_text::fontdb::{self, Database, Source};
use cosmic_text::{Attrs, Family, FontSystem, Stretch, Style, Weight};
use wayfare_engine::Bundle;
use wayfare_format::text::LanguageTag;
use wayfare_format::{FontId, Language, SectionKind};

use super::local_forms;

const FIRST: &str = "first";

pub(super) struct Fonts {
    pub system: FontSystem,
    bundle: Bundle,
    language: Language,
    /// Read only once a text needs them: a Chinese font weighs more than the rest of a room.
    unread: Vec<FontId>,
    /// A game's own font has no bold face to go with it.
    has_bold: bool,
}

impl Fonts {
    pub fn new(bundle: &Bundle, code: &str) -> Self {
        let media = bundle.media();
        let language = media.languages.iter().find(|known| known.code == code).cloned().unwrap_or_default();
        let mut faces = Database::new();
        for &font in &language.fonts {
            add_from(bundle, font, &language, &mut faces);
        }
        let has_bold = faces.is_empty();
        add(Source::Binary(Arc::new(notosans::REGULAR_TTF)), 0, Weight::NORMAL, &mut faces);
        if has_bold {
            add(Source::Binary(Arc::new(notosans::BOLD_TTF)), 0, Weight::BOLD, &mut faces);
        }
        let others = (0..media.fonts.len()).map(FontId::new).filter(|font| !language.fonts.contains(font));
        let mut unread: Vec<_> = others.collect();
        unread.sort_by_key(|&font| language.han_face.is_none_or(|(han, _)| han != font));
        let system = FontSystem::new_with_locale_and_db(code.to_owned(), faces);
        Self { system, bundle: bundle.clone(), language, unread, has_bold }
    }

    pub fn attrs(&self, bold: bool) -> Attrs<'static> {
        Attrs::new().family(Family::Name(FIRST)).weight(if bold && self.has_bold {
            Weight::BOLD
        } else {
            Weight::NORMAL
        })
    }

    /// Says whether there were any more to read.
    pub fn read_the_rest(&mut self) -> bool {
        let rest = std::mem::take(&mut self.unread);
        for &font in &rest {
            add_from(&self.bundle, font, &self.language, self.system.db_mut());
        }
        !rest.is_empty()
    }
}

/// A font that cannot be read is passed over, and the next one stands in.
fn add_from(bundle: &Bundle, font: FontId, language: &Language, faces: &mut Database) {
    let Ok(mut bytes) = bundle.section(SectionKind::FONT, font.0) else { return };
    let index = language.han_face.filter(|&(han, _)| han == font).map_or(0, |(_, index)| index);
    local_forms::prefer(&mut bytes, index, &LanguageTag::parse(&language.code));
    add(Source::Binary(Arc::new(bytes)), index, Weight::NORMAL, faces);
}

/// Files one face of a font under our own name and style, so that only the order of adding decides which is tried first.
fn add(source: Source, index: u32, weight: Weight, faces: &mut Database) {
    let mut parsed = Database::new();
    parsed.load_font_source(source);
    let Some(face) = parsed.faces().find(|face| face.index == index) else { return };
    let family = if faces.is_empty() || weight == Weight::BOLD { FIRST } else { "other" };
    faces.push_face_info(fontdb::FaceInfo {
        families: vec![(family.to_owned(), fontdb::Language::English_UnitedStates)],
        style: Style::Normal,
        stretch: Stretch::Normal,
        monospaced: false,
        weight,
        ..face.clone()
    });
}
