//! The words that each recording was made for: `audio/voices/<language>/recorded.json`.
//!
//! A recording that is named by its line's id keeps that name when the line is reworded, so only a record of the old
//! words can tell that it is stale. `wayfare text` writes the record, and packing reads it.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use wayfare_format::TextId;

use super::{comparable, voices};
use crate::files::{Fault, FaultKind, File, Folder, JSON_LIMIT};

pub const FILE: &str = "recorded.json";
pub(super) const SOUND_LIMIT: u64 = 1 << 30;

/// The ledger's path in the game's folder.
pub fn path(language: &str) -> String {
    format!("{}/{language}/{FILE}", voices::DIRECTORY)
}

/// A line, and its recording if it has one.
pub(super) struct Take<'a> {
    pub text: TextId,
    /// The recording's file name, without its extension.
    pub name: &'a str,
    /// What the line says now.
    pub words: std::borrow::Cow<'a, str>,
    pub file: Option<&'a File>,
}

/// Leaves out each recording that several lines play, such as a grunt: it is of no line's words.
pub(super) fn unshared(mut takes: Vec<Take>) -> Vec<Take> {
    let mut uses = HashMap::<_, u32>::new();
    for take in &takes {
        *uses.entry(take.name.to_lowercase()).or_default() += 1;
    }
    takes.retain(|take| uses[&take.name.to_lowercase()] == 1);
    takes
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Entry {
    words: String,
    /// Of the file that says `words`; none until there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
    /// The newer words that a script has asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    asked: Option<String>,
}

impl Entry {
    /// What a file says. One that replaced the known recording says what the last script asked for, or else `present`.
    fn words_of<'a>(&'a self, checksum: &str, present: &'a str) -> &'a str {
        match &self.checksum {
            Some(known) if known != checksum => self.asked.as_deref().unwrap_or(present),
            _ => &self.words,
        }
    }
}

/// By the recording's name, in lower case.
#[derive(Clone, Default, PartialEq)]
pub struct Ledger(BTreeMap<String, Entry>);

impl Ledger {
    /// Empty if the language has none.
    pub(super) fn read(folder: &Folder, language: &str) -> Result<Self, Fault> {
        let file = match folder.find("", &path(language), &[]) {
            Err(Fault { kind: FaultKind::Missing, .. }) => return Ok(Self::default()),
            found => found?,
        };
        serde_json::from_str(&folder.text(&file, JSON_LIMIT)?).map(Self).map_err(|error| {
            let fault = Fault::new(FaultKind::Recording, format!("{} cannot be read: {error}", file.label));
            fault.hint("mend it, or delete it to count every recording as up to date").at(&file, error.line() as u32)
        })
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.0).expect("its keys are strings") + "\n"
    }

    /// The words that a recording was made for, if they are not the line's.
    pub(super) fn earlier_words<'a>(&'a self, folder: &Folder, take: &'a Take) -> Option<&'a str> {
        let differs = |words: &&str| comparable(words) != comparable(&take.words);
        let entry = self.0.get(&take.name.to_lowercase()).filter(|entry| differs(&entry.words.as_str()))?;
        // A file that cannot be read is reported where it is packed.
        Some(entry.words_of(&checksum(folder, take.file?).ok()?, &take.words)).filter(differs)
    }

    /// Notes what a line's recording says and, if it is `scripted` now, what the next recording will say.
    pub(super) fn note(&mut self, folder: &Folder, take: &Take, scripted: bool) -> Result<(), Fault> {
        let (name, present) = (take.name.to_lowercase(), Entry { words: take.words.to_string(), ..Entry::default() });
        let Some(file) = take.file else {
            self.0.extend(scripted.then_some((name, present)));
            return Ok(());
        };
        let (entry, checksum) = (self.0.entry(name).or_insert(present), checksum(folder, file)?);
        if entry.checksum.as_ref() != Some(&checksum) {
            let words = entry.words_of(&checksum, &take.words).to_owned();
            *entry = Entry { words, checksum: Some(checksum), asked: None };
        }
        if scripted {
            entry.asked = (entry.words != take.words).then(|| take.words.to_string());
        }
        Ok(())
    }
}

fn checksum(folder: &Folder, file: &File) -> Result<String, Fault> {
    Ok(format!("{:08x}", crc32fast::hash(&folder.bytes(file, SOUND_LIMIT)?)))
}
