//! Which rule answered each of the last actions, and which flags changed last.

use std::collections::{BTreeMap, VecDeque};

use wayfare_engine::{Event, FlagValue, Game, Input};
use wayfare_format::{BlockId, Story};

const KEPT: usize = 5;

#[derive(Default)]
pub(super) struct Answers {
    /// The newest first: a rule's id, or `None` where something other than a rule answered.
    pub rules: VecDeque<Option<String>>,
    /// The flags when they were last read.
    pub flags: Option<BTreeMap<String, FlagValue>>,
    /// The newest first.
    pub changed: VecDeque<String>,
    /// The player has pointed at something, and nothing has answered yet.
    is_waiting: bool,
    /// A sequence has ended since the flags were read.
    has_rested: bool,
}

impl Answers {
    pub fn played(&mut self, input: &Input) {
        use Input::*;
        self.is_waiting =
            matches!(input, Act { .. } | Tap(_) | TapTarget(_) | DoubleTap(_) | DoubleTapTarget(_) | Item(_));
    }

    pub fn heard(&mut self, event: &Event) {
        self.has_rested |= matches!(event, Event::Rested);
        if let Event::Rule { id } = event {
            self.note(Some(id.clone()));
        }
    }

    pub fn follow(&mut self, game: &Game) {
        if self.is_waiting && !game.at_rest() {
            self.note(None);
        }
    }

    /// Reading every flag is too slow to do in each frame of ordinary play.
    pub fn watch_flags(&mut self, game: &Game, is_wanted: bool) {
        if !(std::mem::take(&mut self.has_rested) || is_wanted || self.flags.is_none()) {
            return;
        }
        let before = self.flags.replace(game.flags());
        let Some((before, now)) = before.as_ref().zip(self.flags.as_ref()) else { return };
        for name in before.keys().chain(now.keys()).filter(|&name| before.get(name) != now.get(name)) {
            self.changed.retain(|other| other != name);
            self.changed.push_front(name.clone());
        }
        self.changed.truncate(KEPT);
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
