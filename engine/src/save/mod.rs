//! Saves. A save is one line, `wayfare-save <format version> <CRC-32 of the rest, in hex>`, and then a JSON document.

mod document;
mod migration;
mod reading;
mod recalling;
mod resuming;
mod snapshot;
mod tallies;
mod writing;

use std::sync::Arc;

use document::Document;
pub use migration::Renames;
use reading::Reader;
pub(crate) use snapshot::ParkedRecords;
pub use snapshot::Snapshot;
pub use tallies::heir;

use crate::bundle::Bundle;
use crate::game::Game;

const MAGIC: &str = "wayfare-save";
const VERSION: u32 = 1;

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
        [format!("{MAGIC} {VERSION} {:08x}\n", crc32fast::hash(&body)).as_bytes(), &body].concat()
    }
}

fn decode(bytes: &[u8]) -> Result<Document, SaveError> {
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
        Ok(VERSION) => serde_json::from_slice(body).map_err(|error| damaged(&error.to_string())),
        Ok(2..) => Err(SaveError::Newer),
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

    /// Whether [`Game::load`] would take this save.
    pub fn check_save(&self, bytes: &[u8]) -> Result<(), SaveError> {
        self.accept(bytes).map(drop)
    }
}

impl Game {
    /// The bytes of a save file: [`Game::snapshot`], then [`Snapshot::encode`].
    pub fn save(&self) -> Vec<u8> {
        self.snapshot().encode()
    }

    /// Goes on from a save, and returns a notice for each thing in it that the game no longer has.
    pub fn load(&mut self, bytes: &[u8]) -> Result<Vec<String>, SaveError> {
        let (document, story) = (self.bundle.accept(bytes)?, self.story.clone());
        let mut steps: Vec<_> = story.migrations.iter().filter(|step| step.from >= document.save_version).collect();
        steps.sort_by_key(|step| step.from);
        let renames = Renames(steps);
        let mut reader = Reader { game: self, renames: &renames, notices: Default::default() };

        let before = document.before.as_ref().map(|before| {
            reader.read(before);
            Arc::new(reader.game.snapshot())
        });
        let notices_before = std::mem::take(&mut reader.notices);
        let resumed = reader.read(&document.now);
        let mut notices = if resumed { reader.notices } else { notices_before };
        match (resumed, before) {
            (true, before) => (self.state.before, self.state.typed) = (before, document.typed.map(Arc::new)),
            (false, Some(before)) => {
                self.put_back(&before);
                self.run_round();
            }
            (false, None) => self.restart(),
        }
        if !resumed {
            notices.insert("the scene that was playing has changed, so the game is back to just before it".into());
        }
        Ok(notices.into_iter().collect())
    }

    /// The room and source of the sequence that a save was in the middle of, if that was typed in. It resumes only if
    /// it is appended to the story again before the load.
    #[doc(hidden)]
    pub fn typed_sequence(bytes: &[u8]) -> Option<(String, String)> {
        decode(bytes).ok()?.typed
    }

    /// Goes on with another build of the game, as a save and a load would.
    pub fn reload(&mut self, bundle: Bundle) -> Result<Vec<String>, SaveError> {
        let (save, language) = (self.save(), self.language().to_owned());
        bundle.check_save(&save)?;
        let mut next = Self::unstarted(bundle, self.seed);
        next.host = std::mem::take(&mut self.host);
        next.words.pacing = self.words.pacing;
        _ = next.set_language(&language);
        *self = next;
        self.load(&save)
    }
}
