//! Which fonts a language is set in: its own, then the player's, then the game's others. Never the system's, so that
//! a game looks the same everywhere.

use std::collections::HashMap;
use std::sync::Arc;

use cosmic_text::fontdb::{self, Database, ID, Source};
use cosmic_text::{Attrs, Family, FontSystem, Stretch, Style, Weight};
use wayfare_engine::Bundle;
use wayfare_format::text::LanguageTag;
use wayfare_format::{BitmapFont, FontId, GlyphPicture, Language, PixelFont, SectionKind, decode};

use super::local_forms;

const FIRST: &str = "first";

pub(super) struct PixelFace {
    pub font: PixelFont,
    /// By glyph id, for a bitmap font.
    pub pictures: Vec<GlyphPicture>,
}

pub(super) struct Fonts {
    pub system: FontSystem,
    bundle: Bundle,
    language: Language,
    /// Read only once a text needs them: a Chinese font weighs more than the rest of a room.
    unread: Vec<FontId>,
    /// A game's own font has no bold face to go with it.
    has_bold: bool,
    /// The family of each font that a style has asked for by name.
    named: HashMap<FontId, Arc<str>>,
    pixel_faces: HashMap<ID, PixelFace>,
}

impl Fonts {
    pub fn new(bundle: &Bundle, code: &str) -> Self {
        let media = bundle.media();
        let language = media.languages.iter().find(|known| known.code == code).cloned().unwrap_or_default();
        let others = (0..media.fonts.len()).map(FontId::new).filter(|font| !language.fonts.contains(font));
        let mut unread: Vec<_> = others.collect();
        unread.sort_by_key(|&font| language.han_face.is_none_or(|(han, _)| han != font));
        let mut fonts = Self {
            system: FontSystem::new_with_locale_and_db(code.to_owned(), Database::new()),
            bundle: bundle.clone(),
            language,
            unread,
            has_bold: false,
            named: HashMap::new(),
            pixel_faces: HashMap::new(),
        };
        for font in fonts.language.fonts.clone() {
            fonts.add_own(font, None);
        }
        fonts.has_bold = fonts.system.db().is_empty();
        fonts.add(Source::Binary(Arc::new(notosans::REGULAR_TTF)), 0, Weight::NORMAL, None);
        if fonts.has_bold {
            fonts.add(Source::Binary(Arc::new(notosans::BOLD_TTF)), 0, Weight::BOLD, Some(FIRST));
        }
        fonts
    }

    /// The family that sets text in `font`, or with none in the language's first.
    pub fn family(&mut self, font: Option<FontId>) -> Arc<str> {
        let Some(font) = font else { return FIRST.into() };
        if !self.named.contains_key(&font) {
            let family = format!("font {}", font.0);
            let family = if self.add_own(font, Some(&family)).is_some() { family.into() } else { FIRST.into() };
            self.named.insert(font, family);
        }
        self.named[&font].clone()
    }

    pub fn attrs<'a>(&self, family: &'a str, bold: bool) -> Attrs<'a> {
        let weight = if bold && self.has_bold && family == FIRST { Weight::BOLD } else { Weight::NORMAL };
        Attrs::new().family(Family::Name(family)).weight(weight)
    }

    /// The measures of `font`, or with none of the language's first, if that is a pixel font.
    pub fn pixel_font(&self, font: Option<FontId>) -> Option<PixelFont> {
        self.bundle.media().fonts.get(font.or(self.language.fonts.first().copied())?.index())?.pixels
    }

    pub fn pixel_face(&self, face: ID) -> Option<&PixelFace> {
        self.pixel_faces.get(&face)
    }

    /// Says whether there were any more to read.
    pub fn read_the_rest(&mut self) -> bool {
        let rest = std::mem::take(&mut self.unread);
        for &font in &rest {
            self.add_own(font, None);
        }
        !rest.is_empty()
    }

    /// Adds one of the game's fonts. One that cannot be read is passed over, and the next one stands in.
    fn add_own(&mut self, font: FontId, family: Option<&str>) -> Option<ID> {
        let pixels = self.bundle.media().fonts.get(font.index())?.pixels;
        let (mut bytes, mut pictures) = (self.bundle.section(SectionKind::FONT, font.0).ok()?, Vec::new());
        if pixels.is_some_and(|pixels| pixels.is_bitmap) {
            BitmapFont { metrics: bytes, glyphs: pictures } = decode(&bytes).ok()?;
        }
        let index = self.language.han_face.filter(|&(han, _)| han == font).map_or(0, |(_, index)| index);
        local_forms::prefer(&mut bytes, index, &LanguageTag::parse(&self.language.code));
        let face = self.add(Source::Binary(Arc::new(bytes)), index, Weight::NORMAL, family)?;
        self.pixel_faces.extend(pixels.map(|font| (face, PixelFace { font, pictures })));
        Some(face)
    }

    /// Files one face under our own name and style, so that only the order of adding decides which is tried first.
    fn add(&mut self, source: Source, index: u32, weight: Weight, family: Option<&str>) -> Option<ID> {
        let mut parsed = Database::new();
        parsed.load_font_source(source);
        let face = parsed.faces().find(|face| face.index == index)?;
        let family = family.unwrap_or(if self.system.db().is_empty() { FIRST } else { "other" });
        Some(self.system.db_mut().push_face_info(fontdb::FaceInfo {
            families: vec![(family.to_owned(), fontdb::Language::English_UnitedStates)],
            style: Style::Normal,
            stretch: Stretch::Normal,
            monospaced: false,
            weight,
            ..face.clone()
        }))
    }
}
