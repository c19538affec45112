//! Questions that take more than one part of a game to answer. Nothing here changes it.

mod actions;
mod clicks;
mod expressions;
mod lips;
mod middles;
mod panels;
mod reaction;
mod showing;
mod store;
mod things;
mod travel;
mod waits;
mod words;
mod zones;

pub(crate) use reaction::Reaction;
pub(crate) use store::Readable;
use wayfare_format::{RoomId, Story};

use crate::content::Content;
use crate::controls::Controls;
use crate::facts::Facts;
use crate::outbox::Outbox;
use crate::rules::Context;
use crate::sequences::Sequences;
use crate::stage::Stage;
use crate::travel::Travel;

/// The parts of a game, borrowed to be read.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub content: &'a Content,
    pub story: &'a Story,
    pub facts: &'a Facts,
    pub stage: &'a Stage,
    pub sequences: &'a Sequences,
    pub travel: &'a Travel,
    pub controls: &'a Controls,
    /// Where faults are noted. There is none while a host only looks, since looking must change nothing.
    pub outbox: Option<&'a Outbox>,
}

impl Query<'_> {
    /// The current room.
    pub fn here(&self) -> RoomId {
        self.stage.room()
    }

    pub fn location(&self, context: Context) -> RoomId {
        context.location(self.here())
    }

    pub fn close_up(&self) -> bool {
        self.story[self.here()].close_up
    }
}
