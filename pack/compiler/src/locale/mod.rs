//! Languages: `locales/<code>.po` and recordings on their way into the bundle, and the files that translators get.

pub mod catalog;
pub mod lines;
mod names;
pub mod po;
pub mod recording;
pub mod voices;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};
use wayfare_format::{SoundId, Story, TextId};

use crate::files::{Fault, FaultKind, File, Folder};

const FILE_LIMIT: u64 = 64 << 20;
/// The header field in which a PO file may name its language for the settings menu.
pub const NAME_FIELD: &str = "X-Language-Name";

pub const CODES: &str = "a language is named by a code, such as fr, pt_BR or zh-Hans";

pub fn is_code(name: &str) -> bool {
    let allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_@".contains(letter);
    name.starts_with(|letter: char| letter.is_ascii_alphabetic()) && name.chars().all(allowed)
}

/// One language of a game.
pub struct Translation {
    pub code: String,
    pub name: String,
    /// What messages call its PO files.
    pub files: Vec<String>,
    /// By [`TextId`], and empty without a file.
    pub texts: Vec<Option<String>>,
    /// Which of the files each of `texts` is in, and its line.
    pub places: Vec<(usize, u32)>,
    pub voices: BTreeMap<TextId, File>,
}

/// The source language, then each that has a PO file. The source language may have one too, for the built-in texts.
pub fn translations<'a>(
    folder: &Folder,
    story: &Story,
    source: &str,
    voice_id: impl Fn(SoundId) -> Option<&'a str>,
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
    let read = languages.into_par_iter().map(|(code, file)| translation(folder, story, code, file));
    let (mut translations, found): (Vec<_>, Vec<_>) = read.unzip();
    faults.extend(found.into_iter().flatten());

    let recorded = folder.directories(voices::DIRECTORY);
    if !recorded.is_empty() {
        let names = voices::clip_names(story);
        let mut originals = BTreeMap::new();
        for (index, translation) in translations.iter_mut().enumerate() {
            // A line that is not dubbed is heard in the source language, under its subtitle.
            translation.voices = originals.clone();
            let clips = voices::clips(folder, &translation.code, faults);
            translation.voices.extend(voices::assign(story, &names, &voice_id, &clips));
            if index == 0 {
                originals = translation.voices.clone();
            }
        }
    }
    translations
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

fn translation(folder: &Folder, story: &Story, code: String, file: Option<File>) -> (Translation, Vec<Fault>) {
    let (name, mut faults) = (names::of(&code), Vec::new());
    let mut language =
        Translation { code, name, files: Vec::new(), texts: Vec::new(), places: Vec::new(), voices: BTreeMap::new() };
    let Some(file) = file else { return (language, faults) };
    // A mod's file adds to the game's, and wins where both translate a text.
    let layers = (0..=file.layer).rev().filter_map(|layer| folder.find_in(layer, "locales", file.stem(), &["po"]).ok());
    (language.texts, language.places) = (vec![None; story.texts.len()], vec![(0, 1); story.texts.len()]);
    let mut own_name = None;
    for file in layers {
        let Ok(entries) = read_entries(folder, &file).map_err(|fault| faults.push(fault)) else { continue };
        let named = entries.iter().find(|entry| entry.is_header()).and_then(|header| header.field(NAME_FIELD));
        own_name = own_name.or(named.filter(|name| !name.is_empty()).map(str::to_owned));
        let mut warn = |line, message: String| faults.push(Fault::new(FaultKind::Translation, message).at(&file, line));
        let mut usable = FxHashMap::default();
        for entry in entries.iter().filter(|entry| !(entry.fuzzy || entry.obsolete || entry.is_header())) {
            if !entry.translation.is_empty() {
                let first = *usable.entry((comparable(&entry.context), comparable(&entry.source))).or_insert(entry);
                if first.translation != entry.translation {
                    warn(
                        entry.line,
                        format!("this text is already translated on line {}, and that is used", first.line),
                    );
                }
            }
        }
        for (at, text) in story.texts.iter().enumerate() {
            let entry = usable.get(&(comparable(&story[text.context]), comparable(&text.source)));
            let Some(entry) = entry.filter(|_| language.texts[at].is_none()) else { continue };
            let (wanted, given) = (placeholders(&text.source), placeholders(&entry.translation));
            if let Some(unknown) = given.difference(&wanted).next() {
                warn(entry.line, format!("the translation is not used: it has {unknown}, and its source does not"));
                continue;
            }
            // A language may do without the word that joins two things.
            if let Some(dropped) = wanted.difference(&given).find(|&&dropped| dropped != "{join}") {
                warn(entry.line, format!("the translation lacks the {dropped} of its source"));
            }
            language.texts[at] = Some(entry.translation.clone());
            language.places[at] = (language.files.len(), entry.line);
        }
        language.files.push(file.label);
    }
    language.name = own_name.unwrap_or(language.name);
    (language, faults)
}

/// Each `{word}` and `{flag:name}` that the game fills in, with where it begins.
pub fn find_placeholders(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices('{').filter_map(|(start, _)| {
        let len = text[start + 1..].find(|letter: char| !letter.is_alphanumeric() && !"_-.:".contains(letter))?;
        (len > 0 && text[start + 1 + len..].starts_with('}')).then(|| (start, &text[start..start + len + 2]))
    })
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    find_placeholders(text).map(|(_, placeholder)| placeholder).collect()
}
