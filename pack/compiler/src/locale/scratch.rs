//! Scratch takes, which a speech program makes: `audio/voices/<language>/scratch/<clip name>.<marks>.wav`.
//!
//! The marks are hashes of the words, the voice and the file's bytes. So a take needs no other record: it is played only
//! while its line has those words, and it is removed only while it is as the program made it.

use super::ledger::SOUND_LIMIT;
use std::collections::{BTreeMap, HashMap};

use wayfare_format::text::{Filling, PluralRule, Subject, fill, placeholders};
use wayfare_format::{Story, TextId};

use super::voices::DIRECTORY;
use super::{Translation, comparable};
use crate::files::{Fault, File, Folder, SOUND};

const FOLDER: &str = "scratch";

/// Where a language's takes lie in the game's folder.
pub fn directory(language: &str) -> String {
    format!("{DIRECTORY}/{language}/{FOLDER}")
}

/// Whether this path in the game's folder is that of a take.
pub fn is_take(path: &str) -> bool {
    let Some(below) = path.strip_prefix(DIRECTORY) else { return false };
    let ["", _, FOLDER, name] = below.split('/').collect::<Vec<_>>()[..] else { return false };
    name.rsplit_once('.').is_some_and(|(stem, _)| read_name(stem).is_some())
}

/// The key, and the marks of the voice and of the bytes.
fn read_name(stem: &str) -> Option<[&str; 3]> {
    let (clip, marks) = stem.rsplit_once('.')?;
    let [words, voice, bytes] = marks.split('-').collect::<Vec<_>>()[..] else { return None };
    let is_mark = |mark: &&str| mark.len() == 6 && mark.bytes().all(|digit| digit.is_ascii_hexdigit());
    [words, voice, bytes].iter().all(is_mark).then(|| [&stem[..clip.len() + 1 + words.len()], voice, bytes])
}

fn mark(bytes: impl AsRef<[u8]>) -> String {
    blake3::hash(bytes.as_ref()).to_hex()[..6].to_owned()
}

/// What all takes of a line with these words have in common.
pub fn key(clip_name: &str, words: &str) -> String {
    format!("{clip_name}.{}", mark(comparable(words).as_bytes()))
}

pub fn file_name(key: &str, voice: &str, bytes: &[u8], extension: &str) -> String {
    format!("{key}-{}-{}.{extension}", mark(voice), mark(bytes))
}

/// What a speech program is given for a wording of `text`, on one line. None if it has nothing to pronounce.
///
/// Tags are left out. What changes in play is read as its name, and a number that has plural forms as 1.
pub fn words(story: &Story, text: TextId, wording: &str, rule: &PluralRule) -> Option<String> {
    let plain = story.plain(text, wording);
    let has_forms = |subject: Subject| placeholders(&plain).any(|it| it.has_forms() && it.subject == subject);
    let filled = fill(&plain, rule, |subject| match subject {
        Subject::Flag(name) | Subject::Expr(name) | Subject::Word(name) if !has_forms(subject) => {
            let parts = name.split(|letter: char| !letter.is_alphanumeric()).filter(|part| !part.is_empty());
            Some(Filling::Text(parts.collect::<Vec<_>>().join(" ")))
        }
        _ => Some(Filling::Number(1)),
    });
    let parts = filled.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let words = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    words.contains(char::is_alphanumeric).then_some(words)
}

pub struct ScratchTake {
    pub file: File,
    voice: String,
    bytes: String,
}

impl ScratchTake {
    pub fn has_voice(&self, voice: &str) -> bool {
        self.voice == mark(voice)
    }

    /// Whether someone has recorded over it, or edited it.
    pub fn is_changed(&self, folder: &Folder) -> Result<bool, Fault> {
        Ok(mark(folder.bytes(&self.file, SOUND_LIMIT)?) != self.bytes)
    }
}

/// A language's takes by their [`key`], and what is wrong with their folder.
pub fn takes(folder: &Folder, language: &str) -> (HashMap<String, Vec<ScratchTake>>, Vec<Fault>) {
    let (mut takes, mut faults) = (HashMap::<_, Vec<_>>::new(), Vec::new());
    for found in folder.list(&directory(language), SOUND) {
        let Ok(file) = found.map_err(|fault| faults.push(fault)) else { continue };
        if let Some([key, voice, bytes]) = read_name(file.stem()).map(|parts| parts.map(str::to_owned)) {
            takes.entry(key).or_default().push(ScratchTake { file, voice, bytes });
        }
    }
    (takes, faults)
}

/// The take of each text that has one of its present words. `names` are the texts' clip names.
pub(super) fn current(
    folder: &Folder,
    story: &Story,
    names: &[String],
    translation: &Translation,
    is_dub: bool,
) -> BTreeMap<TextId, File> {
    let (takes, _) = takes(folder, &translation.code);
    if takes.is_empty() {
        return BTreeMap::new();
    }
    let take = |(at, name): (usize, &String)| {
        let (text, translated) = (TextId::new(at), translation.texts.get(at).and_then(Option::as_deref));
        let wording = translated.or((!is_dub).then_some(&*story[text].source))?;
        let found = takes.get(&key(name, &words(story, text, wording, &translation.rule)?))?;
        Some((text, found.iter().max_by_key(|take| take.file.layer)?.file.clone()))
    };
    names.iter().enumerate().filter_map(take).collect()
}
