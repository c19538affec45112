//! What animations and characters do with no command: events on frames, fidgets and turns.

use serde::{Deserialize, Serialize};

use crate::ids::*;

/// Something that happens as a frame of a clip begins to show.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameEvent {
    /// From the clip's start.
    pub at: Millis,
    pub kind: FrameEventKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FrameEventKind {
    /// A sequence may wait for it.
    Named(Name),
    Sound(SoundId),
    /// Sounds the floor.
    Footstep,
}

impl FrameEventKind {
    pub fn is_heard(self) -> bool {
        !matches!(self, Self::Named(_))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Habits {
    /// The poses that a character plays now and then while idle.
    pub fidgets: Vec<Name>,
    /// The least time that they stand idle before each.
    pub patience: Millis,
    /// How long each direction shows in a turn; with 0, they turn at once.
    pub turn: Millis,
}

impl Habits {
    pub fn is_empty(&self) -> bool {
        self.fidgets.is_empty() && self.turn == 0
    }
}
