//! The game's fonts: which a language prefers, and the characters that none of them can draw.

use std::collections::{BTreeSet, HashMap};

use ttf_parser::Face;
use wayfare_format::text::LanguageTag;
use wayfare_format::{FontId, Story, TextId};

use super::guard;
use crate::files::{Fault, FaultKind, File, Place};
use crate::locale::Translation;

/// A language that lacks a font gets a few warnings, not one for each line.
const MOST_WARNINGS: usize = 3;
const MOST_NAMED: usize = 8;

/// The fonts that `skin.fonts` lists for a language, nearest code first and then the default ones; and how many of them
/// are for its very script. `pt` serves `pt_BR`, and `zh` serves `zh_TW` after `zh-Hant` does.
pub(super) fn preferred(listed: &HashMap<Option<String>, Vec<FontId>>, language: &LanguageTag) -> (Vec<FontId>, usize) {
    let rank = |code: &str| {
        let tag = LanguageTag::parse(code);
        let (distance, own_script) = (language.distance(&tag)?, tag.script == language.script);
        let names_no_other = tag.region.is_empty() && own_script || !code.contains(['-', '_', '@']);
        (distance == 0 || names_no_other || own_script && !tag.script.is_empty()).then_some((distance, own_script))
    };
    let mut lists: Vec<_> =
        listed.iter().filter_map(|(code, fonts)| Some((rank(code.as_ref()?)?, code, fonts))).collect();
    lists.sort();
    let chosen = lists.iter().filter(|((_, own_script), ..)| *own_script).map(|(.., fonts)| fonts.len()).sum();
    let fonts = lists.into_iter().map(|(.., fonts)| fonts).chain(listed.get(&None));
    (fonts.flatten().copied().collect(), chosen)
}

/// The fonts that the player will have: its own, and the game's.
pub(super) struct Glyphs<'a>(Vec<Face<'a>>);

impl<'a> Glyphs<'a> {
    pub fn built_in() -> Self {
        Self(Face::parse(notosans::REGULAR_TTF, 0).into_iter().collect())
    }

    pub fn add(&mut self, file: &File, bytes: &'a [u8]) -> Result<(), Fault> {
        for index in 0..ttf_parser::fonts_in_collection(bytes).unwrap_or(1).max(1) {
            let hint = "use a TrueType or OpenType file";
            self.0.push(Face::parse(bytes, index).map_err(|error| guard::damaged(file, "a font", error).hint(hint))?);
        }
        Ok(())
    }

    fn lack(&self, letter: char) -> bool {
        // Joiners, direction marks, soft hyphens and variation selectors steer the layout, and draw nothing.
        let unseen = matches!(letter, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
            || matches!(letter, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}');
        let needed = !(letter.is_ascii() || unseen || letter.is_whitespace() || letter.is_control());
        needed && self.0.iter().all(|face| face.glyph_index(letter).is_none())
    }

    /// Warns of each character that the source or a translation needs and no font has, where it first comes.
    pub fn check(&self, story: &Story, translations: &[Translation]) -> Vec<Fault> {
        let sources = story.texts.iter().enumerate();
        let mut faults =
            self.check_texts(sources.map(|(at, text)| (&*text.source, move || Place::Text(TextId::new(at)))));
        for Translation { files, texts, plurals, places, .. } in translations {
            let firsts = texts.iter().enumerate().filter_map(|(at, text)| Some((at, text.as_ref()?)));
            let forms = plurals.iter().flat_map(|(text, plural)| plural.forms.iter().map(|form| (text.index(), form)));
            let texts = firsts.chain(forms).map(|(at, text)| {
                let (file, line) = places[at];
                (text.as_str(), move || Place::Line(files[file].clone(), line))
            });
            faults.extend(self.check_texts(texts));
        }
        faults
    }

    fn check_texts<'t>(&self, texts: impl Iterator<Item = (&'t str, impl FnOnce() -> Place)>) -> Vec<Fault> {
        let (mut seen, mut found) = (BTreeSet::new(), Vec::<(Place, Vec<char>)>::new());
        for (text, place) in texts.filter(|(text, _)| !text.is_ascii()) {
            let fresh = text.chars().filter(|&letter| !letter.is_ascii() && seen.insert(letter));
            let lacking: Vec<char> = fresh.filter(|&letter| self.lack(letter)).collect();
            match found.get_mut(MOST_WARNINGS - 1) {
                Some((_, last)) => last.extend(lacking),
                None if !lacking.is_empty() => found.push((place(), lacking)),
                None => {}
            }
        }
        let warn = |(place, letters): (Place, Vec<char>)| {
            let named = letters.iter().take(MOST_NAMED).map(|&letter| format!("{letter} (U+{:04X})", letter as u32));
            let mut message = format!("no font can draw {}", named.collect::<Vec<_>>().join(", "));
            if letters.len() > MOST_NAMED {
                message += &format!(" or {} more characters", letters.len() - MOST_NAMED);
            }
            Fault { place, ..Fault::new(FaultKind::MissingGlyph, message).hint("put a font that has them in fonts/") }
        };
        found.into_iter().map(warn).collect()
    }
}
