//! Which rule answered each of the last actions.

use std::collections::VecDeque;

use wayfare_engine::format::{BlockId, Story};
use wayfare_engine::{Event, Game, Input};

const KEPT: usize = 5;

#[derive(Default)]
pub(super) struct Answers {
    /// The newest first: a rule's id, or `None` where something other than a rule answered.
    pub rules: VecDeque<Option<String>>,
    /// The player has pointed at something, and nothing has answered yet.
    is_waiting: bool,
}

impl Answers {
    pub fn played(&mut self, input: &Input) {
        use Input::*;
        self.is_waiting =
            matches!(input, Act { .. } | Tap(_) | TapTarget(_) | DoubleTap(_) | DoubleTapTarget(_) | Item(_));
    }

    pub fn heard(&mut self, event: &Event) {
        if let Event::Rule { id } = event {
            self.note(Some(id.clone()));
        }
    }

    pub fn follow(&mut self, game: &Game) {
        if self.is_waiting && !game.at_rest() {
            self.note(None);
        }
    }

    fn note(&mut self, rule: Option<String>) {
        self.is_waiting = false;
        self.rules.push_front(rule);
        self.rules.truncate(KEPT);
    }
}

pub(super) fn block_of(story: &Story, id: &str) -> Option<BlockId> {
    let (id, logics) = (story.names.find(id)?, story.logics.iter().chain([&story.logic]));
    let mut rules = logics.flat_map(|logic| &logic.rules).chain(story.rooms.iter().flat_map(|room| &room.exit_rules));
    rules.find(|rule| rule.id == id).map(|rule| rule.block)
}
