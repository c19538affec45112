//! Which reaction answers an action.

use wayfare_format::{BlockId, HeroId, ItemId, Name, VerbId};

use super::Query;
use crate::controls::Action;
use crate::rules::{self, Context, Object, Operand, Sort, Thing, ThingId};
use crate::sequences::Role;

#[derive(Clone, Copy)]
pub(crate) enum Reaction {
    Rule { id: Name, block: BlockId, context: Context, approach: bool },
    Block(Role, BlockId, Context),
    Board(ThingId),
    HandOver(ItemId, HeroId),
}

impl Reaction {
    /// Whether the hero walks to the target first.
    pub fn approaches(self) -> bool {
        !matches!(self, Self::Rule { approach: false, .. })
    }
}

impl Query<'_> {
    pub fn reaction(&self, action: Action) -> Reaction {
        let word = &self.story[self.story[action.verb].id];
        self.particular_reaction(action, word).unwrap_or_else(|| {
            let is_use_with = action.b.is_some() && word == "use";
            let fallback = if is_use_with { self.story.use_with_fallback } else { self.story[action.verb].fallback };
            Reaction::Block(Role::Plain, fallback, Context::GAME)
        })
    }

    fn particular_reaction(&self, action: Action, word: &str) -> Option<Reaction> {
        let object = |operand| match operand {
            Operand::Item(item) => Some(Object::Item(item)),
            Operand::Thing(id) => self.thing(id).map(Object::Thing),
        };
        let (verb, a) = (action.verb, object(action.a)?);
        let b = if let Some(b) = action.b { Some(object(b)?) } else { None };
        let by_kind = || rules::kind_reply(self.story, self.here(), verb, a, b);
        self.by_rule(verb, a, b)
            .or_else(|| b.is_none().then(|| self.built_in(word, a))?)
            .or_else(|| by_kind().map(|block| Reaction::Block(Role::Plain, block, Context::GAME)))
            .or_else(|| (word == "give").then(|| self.gift(a, b?))?)
    }

    fn by_rule(&self, verb: VerbId, a: Object, b: Option<Object>) -> Option<Reaction> {
        let mut rules = rules::rules_for(self.story, self.here(), verb, a, b);
        let (rule, context) = rules.find(|&(rule, context)| self.test(&rule.when, context))?;
        Some(Reaction::Rule { id: rule.id, block: rule.block, context, approach: rule.approach })
    }

    fn built_in(&self, verb: &str, a: Object) -> Option<Reaction> {
        let (role, (block, context)) = match (verb, a) {
            ("look", _) => (Role::Plain, self.look_line(a)?),
            ("talk", Object::Item(item)) if self.story.hint_item == Some(item) => (Role::Plain, self.hint()),
            ("talk", Object::Thing(thing)) => (Role::Talk, thing.conversation(self.story, self.here())?),
            ("use", Object::Thing(thing)) if thing.is_shuttle(self.story) => return Some(Reaction::Board(thing.id)),
            _ => return None,
        };
        Some(Reaction::Block(role, block, context))
    }

    fn look_line(&self, object: Object) -> Option<(BlockId, Context)> {
        let (story, room, name) = (self.story, self.here(), object.operand().name(self.story));
        let held = self.content.item(name).filter(|&item| self.holds_item(item));
        let of_item = held.and_then(|item| story[item].look).map(|block| (block, Context::GAME));
        // The room's line for a prop of the same id is about the prop, not about the item that it has become.
        let is_about_a_prop = object.thing().is_none() && Thing::fixed(story, ThingId::of(room, name)).is_some();
        let of_room = || rules::kept_for(story, room, object, |logic| &logic.looks);
        of_item.filter(|_| is_about_a_prop).or_else(of_room).or(of_item)
    }

    /// The first of the room's hints that is still wanted.
    pub fn hint(&self) -> (BlockId, Context) {
        let context = Context::room(self.here());
        let mut hints = self.story.logics_of(self.here()).flat_map(|logic| &logic.hints);
        (hints.find(|hint| !self.test(&hint.until, context)).map_or(self.story.no_hint, |hint| hint.block), context)
    }

    fn gift(&self, a: Object, b: Object) -> Option<Reaction> {
        let (Object::Item(item), Object::Thing(to)) = (a, b) else { return None };
        if let Sort::Hero(hero) = to.sort {
            return Some(Reaction::HandOver(item, hero));
        }
        let refuse = self.story[to.character?].refuse?;
        Some(Reaction::Block(Role::Plain, refuse, Context::instance(self.here(), to.id)))
    }
}
