//! Which reaction answers an action.

use super::{Action, Operand};
use crate::game::Game;
use crate::story::{Context, Role};
use crate::world::ThingId;
use wayfare_format::{About, BlockId, HeroId, ItemId, KindReply, Logic, Name, Ref, RoomId, Rule};

pub(super) enum Reaction<'a> {
    Rule { rule: &'a Rule, context: Context },
    Block(Role, BlockId, Context),
    Board(ThingId),
    HandOver(ItemId, HeroId),
}

impl Game {
    pub(super) fn reaction(&self, action: Action) -> Reaction<'_> {
        let verb = &self.story[self.story[action.verb].id];
        let fallback = || match action.b {
            Some(_) if verb == "use" => self.story.use_with_fallback,
            _ => self.story[action.verb].fallback,
        };
        self.by_rule(action)
            .or_else(|| action.b.is_none().then(|| self.built_in(verb, action.a))?)
            .or_else(|| self.by_kind(action))
            .or_else(|| (verb == "give").then(|| self.gift(action))?)
            .unwrap_or_else(|| Reaction::Block(Role::Plain, fallback(), Context::GAME))
    }

    fn names(&self, reference: Ref, operand: Operand, context: Context) -> bool {
        match (reference, operand) {
            (Ref::Named(name), Operand::Item(item)) => self.story[item].id == name,
            (Ref::Named(name), Operand::Thing(id)) => id.name == name,
            (Ref::This, Operand::Thing(id)) => context.this == Some(id),
            (Ref::Here(name), Operand::Thing(id)) => id == ThingId::of(self.location(context), name),
            (Ref::In(room, name), Operand::Thing(id)) => id == ThingId::of(room, name),
            _ => false,
        }
    }

    /// An instance's type's logic, and what `self` is in it.
    fn instance_logic(&self, operand: Operand, room: RoomId) -> Option<(&Logic, Context)> {
        let thing = self.thing(operand.thing()?)?;
        Some((self.type_logic(&thing)?, Context::instance(room, thing.id)))
    }

    fn by_rule(&self, action: Action) -> Option<Reaction<'_>> {
        let (story, room) = (&*self.story, self.here());
        let instances =
            [action.b, Some(action.a)].into_iter().filter_map(|operand| self.instance_logic(operand?, room));
        let logics = story.logics_of(room).map(|logic| (logic, Context::room(room))).chain(instances);
        let last = [(&story[room].exit_rules, Context::room(room)), (&story.logic.rules, Context::GAME)];
        logics.map(|(logic, context)| (&logic.rules, context)).chain(last).find_map(|(rules, context)| {
            let among = |list: &[Ref], operand| list.iter().any(|&reference| self.names(reference, operand, context));
            let fits = |rule: &Rule| match action.b {
                None => rule.b.is_empty() && among(&rule.a, action.a),
                Some(b) => {
                    among(&rule.a, action.a) && among(&rule.b, b)
                        || matches!(b, Operand::Item(_)) && among(&rule.a, b) && among(&rule.b, action.a)
                }
            };
            let answers =
                |rule: &&Rule| rule.verbs.contains(&action.verb) && fits(rule) && self.test(&rule.when, context);
            rules.iter().find(answers).map(|rule| Reaction::Rule { rule, context })
        })
    }

    fn built_in(&self, verb: &str, a: Operand) -> Option<Reaction<'_>> {
        let room = self.here();
        let (role, (block, context)) = match (verb, a) {
            ("look", _) => (Role::Plain, self.look_line(a, room)?),
            ("talk", Operand::Item(item)) if self.story.hint_item == Some(item) => (Role::Plain, self.hint()),
            ("talk", Operand::Thing(id)) => (Role::Talk, self.conversation(id, room)?),
            ("use", Operand::Thing(id)) => return self.shuttle_of(id).map(|_| Reaction::Board(id)),
            _ => return None,
        };
        Some(Reaction::Block(role, block, context))
    }

    /// The block that the room, its type or the object type keeps for `operand` in a `list` of theirs.
    fn kept_for(
        &self,
        operand: Operand,
        room: RoomId,
        list: fn(&Logic) -> &[(Ref, BlockId)],
    ) -> Option<(BlockId, Context)> {
        let logics = self.story.logics_of(room).map(|logic| (logic, Context::room(room)));
        logics.chain(self.instance_logic(operand, room)).find_map(|(logic, context)| {
            list(logic).iter().find(|entry| self.names(entry.0, operand, context)).map(|entry| (entry.1, context))
        })
    }

    fn look_line(&self, operand: Operand, room: RoomId) -> Option<(BlockId, Context)> {
        let name = self.operand_id(operand);
        let held = self.lookup.items.get(&name).filter(|&&item| self.slot(item).is_some());
        let of_item = held.and_then(|&item| self.story[item].look).map(|block| (block, Context::GAME));
        // The room's line for a prop of the same id is about the prop, not about the item that it has become.
        let is_about_a_prop = operand.thing().is_none() && self.declared(ThingId::of(room, name)).is_some();
        of_item.filter(|_| is_about_a_prop).or_else(|| self.kept_for(operand, room, |logic| &logic.looks)).or(of_item)
    }

    fn operand_id(&self, operand: Operand) -> Name {
        match operand {
            Operand::Item(item) => self.story[item].id,
            Operand::Thing(id) => id.name,
        }
    }

    pub(crate) fn conversation(&self, with: ThingId, room: RoomId) -> Option<(BlockId, Context)> {
        self.kept_for(Operand::Thing(with), room, |logic| &logic.talks)
    }

    pub(crate) fn hint(&self) -> (BlockId, Context) {
        let context = Context::room(self.here());
        let mut hints = self.story.logics_of(self.here()).flat_map(|logic| &logic.hints);
        (hints.find(|hint| !self.test(&hint.until, context)).map_or(self.story.no_hint, |hint| hint.block), context)
    }

    fn by_kind(&self, action: Action) -> Option<Reaction<'_>> {
        let target = action.target();
        let kinds: &[Name] = match target {
            Operand::Item(item) => &self.story[item].kinds,
            Operand::Thing(id) => {
                let thing = self.thing(id)?;
                let of_hero = thing.character.map(|character| &self.story[character].kinds);
                self.def_of(&thing).map(|def| &def.kinds).or(of_hero).map_or(&[], Vec::as_slice)
            }
        };
        let applies = |reply: &&KindReply| {
            reply.verbs.contains(&action.verb)
                && (reply.items.is_empty() || matches!(action.a, Operand::Item(item) if reply.items.contains(&item)))
        };
        let mut replies = self.story.kinds.iter().filter(applies);
        let names_it = |reply: &&KindReply| matches!(&reply.about, About::Targets(list) if list.iter().any(|&it| self.names(it, target, Context::GAME)));
        let has_kind =
            |reply: &&KindReply| matches!(&reply.about, About::Kinds(list) if list.iter().any(|it| kinds.contains(it)));
        let reply = replies.clone().find(names_it).or_else(|| replies.find(has_kind))?;
        Some(Reaction::Block(Role::Plain, reply.block, Context::GAME))
    }

    fn gift(&self, action: Action) -> Option<Reaction<'_>> {
        let (Operand::Item(item), Some(Operand::Thing(to))) = (action.a, action.b) else { return None };
        match self.component::<crate::world::Hero>(*self.entities.get(&to)?) {
            Some(hero) => Some(Reaction::HandOver(item, hero.id)),
            None => {
                let refuse = self.story[self.thing(to)?.character?].refuse?;
                Some(Reaction::Block(Role::Plain, refuse, Context::instance(self.here(), to)))
            }
        }
    }
}
