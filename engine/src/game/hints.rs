//! What computed hints need of a game, beyond its state.

use wayfare_format::{TextId, VerbId};

use super::Game;
use crate::rules::Operand;

#[doc(hidden)]
impl Game {
    /// The lines of the first of the room's own hints that is still wanted.
    pub fn own_hints(&self) -> Vec<String> {
        let (game, (block, context)) = (self.query(), self.query().hint());
        let lines = game.story[block].ops.iter().filter(|_| block != game.story.no_hint).filter_map(|op| op.speech());
        lines.map(|line| game.shown(line.text, context)).collect()
    }

    /// The way to the end that hints are following. It is saved with the game, which does not read it.
    pub fn hint_plan(&self) -> &[u8] {
        self.parts.history.hint_plan()
    }

    pub fn keep_hint_plan(&mut self, plan: Vec<u8>) {
        self.parts.history.set_hint_plan(plan);
    }

    /// The name of an item, or of a thing in any room.
    pub fn name_of(&self, operand: Operand) -> Option<TextId> {
        self.query().operand_name(operand)
    }

    /// An action as the sentence line would have it.
    pub fn sentence_of(&self, verb: VerbId, a: Operand, b: Option<Operand>) -> String {
        let (verb, sentences) = (&self.story()[verb], &self.story().sentences);
        let (a, second) = (self.name_of(a), b.and_then(|b| self.name_of(b)));
        let pattern = if b.is_some() { sentences.double } else { sentences.single };
        self.query().compose(pattern, [("verb", Some(verb.label)), ("a", a), ("join", verb.join), ("b", second)])
    }
}
