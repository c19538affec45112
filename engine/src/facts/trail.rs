//! Where a hero came from, which is where `back` leads.

use wayfare_format::{RoomId, Story};

/// One hero's way back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trail {
    /// The room from which the hero came into the last room that is no close-up. A return from a close-up leaves it.
    pub previous: Option<RoomId>,
    /// The rooms under the close-up that the hero is in, the outermost first. None comes twice.
    pub openers: Vec<RoomId>,
}

impl Trail {
    /// Any move to a room under the close-up counts as a return, so that turning pages to and fro does not pile up.
    pub(crate) fn follow(&mut self, story: &Story, from: RoomId, to: RoomId) {
        if let Some(at) = self.openers.iter().position(|&opener| opener == to) {
            self.openers.truncate(at);
        } else if story[to].close_up {
            self.openers.push(from);
        } else {
            *self = Self { previous: Some(from), openers: Vec::new() };
        }
    }

    /// Where `back` leads from `room`, in which the hero is.
    pub(crate) fn way_back(&self, story: &Story, room: RoomId) -> Option<RoomId> {
        if story[room].close_up { self.openers.last().copied() } else { self.previous }
    }
}
