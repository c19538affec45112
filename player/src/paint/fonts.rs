//! Which fonts a language is set in: its own, then the player's, then the game's others. Never the system's, so that
//! a game looks the same everywhere.

use std::sync::Arc;

use cosmic_text::fontdb::{self, Database, Source};
use cosmic_text::{Attrs, Family, FontSystem, Stretch, Style, Weight};
use wayfare_engine::Bundle;
use wayfare_format::{FontId, SectionKind};

const FIRST: &str = "first";

pub(super) struct Fonts {
    pub system: FontSystem,
    bundle: Bundle,
    /// Read only once a text needs them: a Chinese font weighs more than the rest of a room.
    unread: Vec<FontId>,
    /// A game's own font has no bold face to go with it.
    has_bold: bool,
}

impl Fonts {
    pub fn new(bundle: &Bundle, language: &str) -> Self {
        let media = bundle.media();
        let own = media.languages.iter().find(|known| known.code == language).map_or(&[][..], |known| &known.fonts);
        let mut faces = Database::new();
        own.iter().for_each(|&font| add_from(bundle, font, &mut faces));
        let has_bold = faces.is_empty();
        add(Source::Binary(Arc::new(notosans::REGULAR_TTF)), Weight::NORMAL, &mut faces);
        if has_bold {
            add(Source::Binary(Arc::new(notosans::BOLD_TTF)), Weight::BOLD, &mut faces);
        }
        let unread = (0..media.fonts.len()).map(FontId::new).filter(|font| !own.contains(font)).collect();
        let system = FontSystem::new_with_locale_and_db(language.to_owned(), faces);
        Self { system, bundle: bundle.clone(), unread, has_bold }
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
        rest.iter().for_each(|&font| add_from(&self.bundle, font, self.system.db_mut()));
        !rest.is_empty()
    }
}

/// A font that cannot be read is passed over, and the next one stands in.
fn add_from(bundle: &Bundle, font: FontId, faces: &mut Database) {
    if let Ok(bytes) = bundle.section(SectionKind::FONT, font.0) {
        add(Source::Binary(Arc::new(bytes)), Weight::NORMAL, faces);
    }
}

/// Files the font under our own name and style, so that only the order of adding decides which is tried first.
fn add(source: Source, weight: Weight, faces: &mut Database) {
    let mut parsed = Database::new();
    parsed.load_font_source(source);
    let Some(face) = parsed.faces().next() else { return };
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
