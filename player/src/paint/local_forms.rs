//! Makes a font draw letters as one language writes them.
//!
//! A font for all of Chinese, Japanese and Korean has each language's forms of a character, and the shaper picks among
//! them by the text's language. `cosmic-text` never tells it one, so the font's copy in memory is changed to have that
//! language as its default.

use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{FontRef, Tag};
use wayfare_format::text::{HanForms, LanguageTag};

/// The OpenType tags of a language's Han forms, best first.
fn tags(language: &LanguageTag) -> &'static [&'static [u8; 4]] {
    match language.han_forms() {
        Some(HanForms::Japanese) => &[b"JAN "],
        Some(HanForms::Korean) => &[b"KOR "],
        Some(HanForms::Simplified) => &[b"ZHS "],
        Some(HanForms::Taiwan) => &[b"ZHT "],
        Some(HanForms::HongKong) => &[b"ZHH ", b"ZHT "],
        None => &[],
    }
}

/// A font that has no such forms, or that cannot be read, stays as it is.
pub(super) fn prefer(font: &mut [u8], face: u32, language: &LanguageTag) {
    for (at, offset) in defaults(font, face, tags(language)).unwrap_or_default() {
        font[at..at + 2].copy_from_slice(&offset.to_be_bytes());
    }
}

/// For each script in `GSUB` that knows the language: where the offset of its default language is, and the new offset.
fn defaults(font: &[u8], face: u32, tags: &[&[u8; 4]]) -> Option<Vec<(usize, u16)>> {
    let parsed = FontRef::from_index(font, face).ok()?;
    let table = parsed.table_directory.table_records().iter().find(|table| table.tag() == Tag::new(b"GSUB"))?;
    let substitutions = parsed.gsub().ok()?;
    let list = substitutions.script_list().ok()?;
    let start = table.offset() as usize + substitutions.script_list_offset().to_u32() as usize;
    let changes = list.script_records().iter().filter_map(|record| {
        let languages = record.script(list.offset_data()).ok()?.lang_sys_records();
        let own = tags.iter().find_map(|&tag| languages.iter().find(|it| it.lang_sys_tag() == Tag::new(tag)))?;
        // That offset is the first field of a script's table.
        Some((start + record.script_offset().to_u32() as usize, own.lang_sys_offset().to_u32() as u16))
    });
    Some(changes.collect())
}
