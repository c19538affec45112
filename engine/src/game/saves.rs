//! Snapshots, saves and reloading.

use std::sync::Arc;

use super::Game;
use crate::bundle::Bundle;
use crate::content::Content;
use crate::run::{Parts, Snapshot};
use crate::save::{self, SaveError};

impl Game {
    /// The game as it is now, at any moment.
    pub fn snapshot(&self) -> Snapshot {
        self.parts.snapshot(&self.content)
    }

    /// Goes back, or forward, to a snapshot of this game. One from another build of it is loaded as a save would be.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        if Arc::ptr_eq(snapshot.bundle.story(), self.bundle().story()) {
            self.content.restore_story(snapshot.story.clone());
            self.run().restore(snapshot);
        } else {
            _ = self.load(&snapshot.encode());
        }
    }

    /// Goes back to a snapshot but keeps the dice as they are, so that a second try need not fall like the first.
    #[doc(hidden)]
    pub fn rewind(&mut self, snapshot: &Snapshot) {
        let dice = self.parts.facts.dice();
        self.restore(snapshot);
        *self.parts.facts.dice_mut() = dice;
    }

    pub(crate) fn savepoint(&self) -> Option<&Arc<Snapshot>> {
        self.parts.history.savepoint()
    }

    /// The bytes of a save file: [`Game::snapshot`], then [`Snapshot::encode`].
    pub fn save(&self) -> Vec<u8> {
        self.snapshot().encode()
    }

    /// Goes on from a save, and returns a notice for each thing in it that the game no longer has.
    pub fn load(&mut self, bytes: &[u8]) -> Result<Vec<String>, SaveError> {
        let loaded = save::load(&mut self.content, &mut self.parts, bytes)?;
        if loaded.must_restart {
            self.restart();
        }
        Ok(loaded.notices)
    }

    /// The room and source of the sequence that a save was in the middle of, if that was typed in. It resumes only if
    /// it is appended to the story again before the load.
    #[doc(hidden)]
    pub fn typed_sequence(bytes: &[u8]) -> Option<(String, String)> {
        save::typed_sequence(bytes)
    }

    /// Goes on with another build of the game, as a save and a load would.
    pub fn reload(&mut self, bundle: Bundle) -> Result<Vec<String>, SaveError> {
        let save = self.save();
        bundle.check_save(&save)?;
        let old = std::mem::replace(&mut self.content, Content::new(bundle));
        self.content.set_pacing(old.pacing());
        self.content.hold_documents(old.holds_documents());
        // A build that has dropped the language goes on in its own.
        _ = self.content.set_language(old.language());
        let Parts { achievements, host, hooks, .. } = std::mem::take(&mut self.parts);
        self.parts = Parts { achievements, host, hooks, ..Parts::default() };
        self.load(&save)
    }
}
