//! What the player's sentence line and cursor ask about the thing under the pointer.

use wayfare_format::VerbId;

use super::Game;
use crate::rules::{Context, Operand};

/// For the player.
#[doc(hidden)]
impl Game {
    /// As [`Self::sentence`], for an item of the bag even if a target has its id.
    pub fn sentence_about_item(&self, id: &str) -> String {
        self.view().sentence(self.query().item_named(id).ok().map(Operand::Item))
    }

    pub fn target_name(&self, id: &str) -> Option<String> {
        let query = self.query();
        Some(query.shown(query.operand_name(Operand::Thing(query.target_named(id).ok()?))?, Context::GAME))
    }

    pub fn is_exit(&self, id: &str) -> bool {
        let thing = self.query().target_named(id).ok().and_then(|id| self.query().thing(id));
        thing.and_then(|thing| thing.definition(self.story())).is_some_and(|def| def.exit.is_some())
    }

    /// The verb of a double tap on a target; in the two-click style, of any tap.
    pub fn default_verb(&self, id: &str) -> Option<VerbId> {
        self.query().default_verb(self.query().target_named(id).ok()?)
    }

    pub fn default_verb_for_items(&self) -> Option<VerbId> {
        self.query().plainest_verb()
    }
}
