//! Languages: `locales/<code>.po` and recordings on their way into the bundle, and the files that translators get.

pub mod catalog;
pub mod ledger;
pub mod lines;
mod names;
pub mod plural;
pub mod po;
pub mod recording;
pub mod scratch;
mod shown_flags;
mod translation;
pub mod voices;

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};
use wayfare_format::text::placeholders;
use wayfare_format::{FlagWord, Story, TextId};

pub(crate) use self::shown_flags::{ShownFlags, WORD_ROLE, is_number};
pub use self::translation::Translation;
use self::voices::NamedSound;
use crate::files::{Fault, FaultKind, File, Folder, Place};

const FILE_LIMIT: u64 = 64 << 20;
/// The header field in which a PO file may name its language for the settings menu.
pub const NAME_FIELD: &str = "X-Language-Name";

pub const CODES: &str = "a language is named by a code, such as fr, pt_BR or zh-Hans";

pub fn is_code(name: &str) -> bool {
    let allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_@".contains(letter);
    name.starts_with(|letter: char| letter.is_ascii_alphabetic()) && name.chars().all(allowed)
}

/// The source language, then each that has a PO file. The source language may have one too, for the built-in texts.
pub fn translations(
    folder: &Folder,
    story: &Story,
    source: &str,
    sounds: &[NamedSound],
    faults: &mut Vec<Fault>,
) -> Vec<Translation> {
    let mut languages = vec![(source.to_owned(), None)];
    for found in folder.list("locales", &["po"]) {
        match found {
            Ok(file) if file.stem() == source => languages[0].1 = Some(file),
            Ok(file) if !is_code(file.stem()) => {
                faults.push(Fault::new(FaultKind::Translation, format!("this file is ignored: {CODES}")).at(&file, 1));
            }
            Ok(file) => languages.push((file.stem().to_owned(), Some(file))),
            Err(fault) => faults.push(fault),
        }
    }
    let flags = ShownFlags::of(story);
    let read = languages.into_par_iter().map(|(code, file)| Translation::read(folder, story, &flags, code, file));
    let (mut translations, found): (Vec<_>, Vec<_>) = read.unzip();
    faults.extend(found.into_iter().flatten());
    // Only now is the source language's rule known: its PO file may state one.
    for (at, text) in story.texts.iter().enumerate() {
        let wrong = placeholders(&text.source).filter_map(|it| translation::miscounted(&it, &translations[0].rule));
        let place = Place::Text(TextId::new(at));
        faults
            .extend(wrong.map(|message| Fault { place: place.clone(), ..Fault::new(FaultKind::Placeholder, message) }));
    }
    voices::assign(folder, story, sounds, &mut translations, faults);
    translations
}

/// The text of each word that a flag can show.
pub fn flag_words(story: &Story) -> Vec<FlagWord> {
    let words: Vec<_> = ShownFlags::of(story).words().collect();
    let plain = story.texts.iter().enumerate().filter(|(_, text)| !words.is_empty() && story[text.context].is_empty());
    let texts: FxHashMap<_, _> = plain.map(|(at, text)| (&*text.source, TextId::new(at))).collect();
    let with_text =
        |&(flag, word): &(&str, _)| Some(FlagWord { flag: flag.into(), word, text: *texts.get(&story[word])? });
    words.iter().filter_map(with_text).collect()
}

pub fn read_entries(folder: &Folder, file: &File) -> Result<Vec<po::Entry>, Fault> {
    po::parse(&folder.text(file, FILE_LIMIT)?).map_err(|po::SyntaxError { line, cause }| {
        Fault::new(FaultKind::Damaged, format!("{} is not a valid PO file: {cause}", file.label)).at(file, line)
    })
}

/// Editors differ in how they store accents, so wordings are compared in one form.
pub fn comparable(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect::<String>().into() }
}
