//! Where play begins on the engine, for a graph that does not begin with a new game.

use std::sync::Arc;

use wayfare_engine::probe::Probe;
use wayfare_engine::{Game, Snapshot};
use wayfare_format::Millis;

use super::NodeId;
use crate::facts::ScriptKey;

pub(crate) enum Opening {
    /// A save that has been loaded, and has run on until it needed the player.
    Saved {
        game: Box<Snapshot>,
        /// For how many milliseconds.
        waited: u64,
        savepoint: Option<Arc<Snapshot>>,
        /// The node at which the save or its savepoint goes on, a script, and how much of its fixed wait has passed.
        elapsed: Vec<(NodeId, ScriptKey, Millis)>,
    },
    Checkpoint(String),
}

impl Opening {
    /// Puts a game there, and gives the steps of a playscript that would, after any `load`.
    pub fn begin(&self, game: &mut Game) -> Vec<String> {
        match self {
            Self::Saved { game: saved, waited, .. } => {
                game.restore(saved);
                Vec::from_iter((*waited > 0).then(|| format!("wait {}", *waited as f64 / 1000.0)))
            }
            Self::Checkpoint(id) => {
                _ = game.start_at(id);
                vec![format!("checkpoint {id}")]
            }
        }
    }

    /// Whether the game has taken no savepoint since.
    pub fn has_own_savepoint(&self, game: Probe) -> bool {
        let own = if let Self::Saved { savepoint, .. } = self { savepoint.as_ref() } else { None };
        own.map(Arc::as_ptr) == game.savepoint().map(Arc::as_ptr)
    }
}
