//! Saves. A save is one line, `wayfare-save <format version> <CRC-32 of the rest, in hex>`, and then a JSON document.

mod bridge;
mod document;
mod load_facts;
mod load_history;
mod load_sequences;
mod migration;
mod motions;
mod reading;
mod rewording;
mod scenic;
mod tallies;
mod terms;
mod updating;
mod version;
mod write_skeletons;
mod writing;

pub use bridge::Bridge;
use document::Document;
pub use migration::Renames;
use reading::Reader;
pub use rewording::{align, reworded_block, reworded_tally};
pub use tallies::matching_key;
use wayfare_format::SectionKind;

use crate::bundle::Bundle;
use crate::content::Content;
use crate::run::{Parts, Snapshot};

const MAGIC: &str = "wayfare-save";

/// Why a save was refused. The game is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It is no save, or not as it was written.
    #[error("the save is damaged: {0}")]
    Damaged(String),
    /// It is of the game with this id.
    #[error("the save is of another game, \"{0}\"")]
    OtherGame(String),
    /// It was made by a later version of the game, or of Wayfare.
    #[error("the save was made by a newer version of the game")]
    Newer,
}

impl Snapshot {
    /// The bytes of a save file.
    pub fn encode(&self) -> Vec<u8> {
        let body = serde_json::to_vec(&self.document()).expect("a document has only string keys");
        [format!("{MAGIC} {} {:08x}\n", version::of(&body), crc32fast::hash(&body)).as_bytes(), &body].concat()
    }
}

/// Whether it begins as a save of a later format version does. Nothing after the version has to be as it is now.
fn is_of_later_format(bytes: &[u8]) -> bool {
    let rest = bytes.strip_prefix(MAGIC.as_bytes()).and_then(|rest| rest.strip_prefix(b" ")).unwrap_or_default();
    let digits = rest.iter().map_while(|&byte| char::from(byte).to_digit(10));
    digits.fold(0_u32, |number, digit| number.saturating_mul(10).saturating_add(digit)) > version::LATEST
}

fn decode(bytes: &[u8]) -> Result<Document, SaveError> {
    if is_of_later_format(bytes) {
        return Err(SaveError::Newer);
    }
    let damaged = |how: &str| SaveError::Damaged(how.to_owned());
    let line_end = bytes.iter().take(64).position(|&byte| byte == b'\n').unwrap_or(0);
    let line = String::from_utf8_lossy(&bytes[..line_end]);
    let [MAGIC, version, crc] = line.split(' ').collect::<Vec<_>>()[..] else {
        return Err(damaged("it does not begin as a Wayfare save does"));
    };
    let body = &bytes[line_end + 1..];
    if crc != format!("{:08x}", crc32fast::hash(body)) {
        return Err(damaged("it fails its checksum"));
    }
    match version.parse() {
        Ok(1..=version::LATEST) => serde_json::from_slice(body).map_err(|error| damaged(&error.to_string())),
        _ => Err(damaged("it has no format version")),
    }
}

impl Bundle {
    fn accept(&self, bytes: &[u8]) -> Result<Document, SaveError> {
        match decode(bytes)? {
            document if document.game != self.id() => Err(SaveError::OtherGame(document.game)),
            document if document.save_version > self.story().save_version => Err(SaveError::Newer),
            document => Ok(document),
        }
    }

    /// Whether [`Game::load`](crate::Game::load) would take this save.
    pub fn check_save(&self, bytes: &[u8]) -> Result<(), SaveError> {
        self.accept(bytes).map(drop)
    }

    /// A word that is the same for two saves if they were made with the same rules and texts. It is empty for a save
    /// that does not say.
    #[doc(hidden)]
    pub fn release_of_save(bytes: &[u8]) -> String {
        decode(bytes).map(|document| document.release).unwrap_or_default()
    }

    fn release(&self) -> String {
        let story = self.entries().filter(|entry| SectionKind::OF_STORY.contains(&entry.kind));
        format!("{:08x}", crc32fast::hash(&Vec::from_iter(story.flat_map(|entry| entry.crc.to_le_bytes()))))
    }
}

/// What came of loading a save.
pub(crate) struct Loaded {
    /// One for each thing in the save that the game no longer has.
    pub notices: Vec<String>,
    /// The save was made in an opening that has changed since, so the game has to begin again.
    pub must_restart: bool,
}

/// Fills `parts` from a save. If the logic of the sequence that it was in has changed, the game is put back to just before that.
pub(crate) fn load(content: &mut Content, parts: &mut Parts, bytes: &[u8]) -> Result<Loaded, SaveError> {
    let (document, story) = (content.bundle().accept(bytes)?, content.bundle().story().clone());
    let renames = Renames::since(document.save_version, &story);
    let is_update = document.release != content.bundle().release() || !renames.0.is_empty();
    let twins = &document.twins;
    let mut reader = Reader { content, parts, renames: &renames, twins, is_update, notices: Default::default() };

    let savepoint = document.savepoint.as_ref().and_then(|saved| reader.savepoint(saved));
    let of_savepoint = std::mem::take(&mut reader.notices);
    let before = document.before.as_ref().map(|before| {
        reader.read(before);
        reader.parts.snapshot(reader.content)
    });
    let mut notices = std::mem::take(&mut reader.notices);
    notices.extend(of_savepoint.clone());
    reader.notices = of_savepoint;
    if reader.read(&document.now) {
        let notices = reader.notices.into_iter().collect();
        parts.history.set_savepoint(savepoint);
        parts.history.set_retries(document.retries);
        parts.history.set_hint_plan(document.hint_plan);
        parts.history.set_before(before);
        parts.sequences.set_typed(document.typed);
        // Scripts that are new or changed, and waits that the update has ended, must not wait for the next input.
        if is_update {
            parts.run(content).run_round();
        }
        return Ok(Loaded { notices, must_restart: false });
    }
    if let Some(before) = &before {
        parts.run(content).restore(before);
        parts.history.set_savepoint(savepoint);
        parts.run(content).run_round();
    }
    notices.insert("the scene that was playing has changed, so the game is back to just before it".into());
    Ok(Loaded { notices: notices.into_iter().collect(), must_restart: before.is_none() })
}

pub(crate) fn typed_sequence(bytes: &[u8]) -> Option<(String, String)> {
    decode(bytes).ok()?.typed
}
