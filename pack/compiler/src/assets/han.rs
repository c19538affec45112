//! Which of a game's fonts draws Han characters as a language writes them.
//!
//! Chinese, Japanese and Korean share characters but not their shapes, so a font that has a character may still be the
//! wrong one for it.

use ttf_parser::{Face, Tag, name_id};
use wayfare_format::FontId;
use wayfare_format::text::HanForms::{self, HongKong, Japanese, Korean, Simplified, Taiwan};
use wayfare_format::text::LanguageTag;

use crate::files::File;

/// By the mark in a name such as `Noto Sans CJK SC` or `NotoSansJP-Regular`.
fn by_name(name: &str) -> Option<HanForms> {
    let mut words = name.split(|letter: char| !letter.is_ascii_alphabetic());
    words.find_map(|word| {
        let capitals = &word[word.trim_end_matches(|letter: char| letter.is_ascii_uppercase()).len()..];
        let word = if capitals.is_empty() { word } else { capitals }.to_ascii_lowercase();
        Some(match word.trim_start_matches("cjk") {
            "j" | "jp" | "ja" => Japanese,
            "k" | "kr" | "ko" => Korean,
            "sc" | "cn" | "gb" | "hans" => Simplified,
            "tc" | "tw" | "hant" => Taiwan,
            "hk" | "hc" => HongKong,
            _ => return None,
        })
    })
}

/// By the code pages in its `OS/2` table, if it claims those of one language only.
fn by_code_pages(face: &Face) -> Option<HanForms> {
    let pages = face.raw_face().table(Tag::from_bytes(b"OS/2"))?.get(78..)?.first_chunk()?;
    match u32::from_be_bytes(*pages) >> 17 & 0b11111 {
        0b00001 => Some(Japanese),
        0b00010 => Some(Simplified),
        0b01000 => Some(Taiwan),
        0b00100 | 0b10000 | 0b10100 => Some(Korean),
        _ => None,
    }
}

/// Lower is better. A font that does not say whom it is for comes before one that is for another language.
fn misfit(wanted: HanForms, font: Option<HanForms>) -> u8 {
    match (wanted, font) {
        (_, Some(font)) if font == wanted => 0,
        (Taiwan | HongKong, Some(Taiwan | HongKong)) => 1,
        (_, None) => 2,
        (Taiwan | HongKong, Some(Simplified)) | (Simplified, Some(Taiwan | HongKong)) => 3,
        (_, Some(_)) => 4,
    }
}

/// Each face of the game's fonts that has Han characters: its font, its index there, and whose forms it has.
#[derive(Default)]
pub(super) struct HanFaces(Vec<(FontId, u32, Option<HanForms>)>);

impl HanFaces {
    pub fn add(&mut self, font: FontId, file: &File, bytes: &[u8]) {
        for index in 0..ttf_parser::fonts_in_collection(bytes).unwrap_or(1).max(1) {
            let Ok(face) = Face::parse(bytes, index) else { return };
            if "一中人日".chars().any(|letter| face.glyph_index(letter).is_some()) {
                let mut families = face.names().into_iter().filter(|name| name.name_id == name_id::FAMILY);
                let forms = families.find_map(|name| by_name(&name.to_string()?));
                let folder = || LanguageTag::parse(file.name.rsplit('/').nth(1)?).han_forms();
                let forms = forms.or_else(folder).or_else(|| by_name(file.stem()));
                self.0.push((font, index, forms.or_else(|| by_code_pages(&face))));
            }
        }
    }

    /// The font and face for the Han characters of `language`, which takes the lead among the Han fonts in `preferred`.
    /// The first `chosen` of those were named for this very language, so one of them is never passed over.
    pub fn choose(&self, language: &LanguageTag, preferred: &mut Vec<FontId>, chosen: usize) -> Option<(FontId, u32)> {
        let wanted = language.han_forms()?;
        let first = preferred.iter().position(|font| self.0.iter().any(|face| face.0 == *font));
        let fixed = first.filter(|&at| at < chosen).map(|at| preferred[at]);
        let place = |font: FontId| preferred.iter().position(|known| *known == font).unwrap_or(usize::MAX);
        let faces = self.0.iter().filter(|face| fixed.is_none_or(|font| font == face.0));
        let &(font, index, _) = faces.min_by_key(|&&(font, _, forms)| (misfit(wanted, forms), place(font)))?;
        if let Some(at) = first.filter(|&at| preferred[at] != font) {
            preferred.retain(|known| *known != font);
            preferred.insert(at, font);
        }
        Some((font, index))
    }
}
