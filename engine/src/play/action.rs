//! An action, from being asked for, through the walk to its target, to its answer.

use super::Refusal;
use super::reaction::Reaction;
use crate::event::Event;
use crate::game::Game;
use crate::story::{Fiber, Frame, Wait};
use crate::world::{Follower, ThingId, Walking};
use wayfare_format::{ItemId, TextId, VerbId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub enum Operand {
    Item(ItemId),
    Thing(ThingId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Action {
    pub verb: VerbId,
    pub a: Operand,
    pub b: Option<Operand>,
}

impl Operand {
    pub fn thing(self) -> Option<ThingId> {
        if let Self::Thing(id) = self { Some(id) } else { None }
    }
}

impl Action {
    /// What it is done to.
    pub fn target(self) -> Operand {
        self.b.unwrap_or(self.a)
    }
}

impl Game {
    pub(crate) fn target_named(&self, id: &str) -> Result<ThingId, Refusal> {
        // The active hero is no target, so here `hero` can only mean another, who has that id.
        let namesake =
            self.find_hero(id).filter(|_| id == "hero").and(self.story.names.find(id)).map(ThingId::anywhere);
        let found = namesake.or_else(|| self.find_thing(id)).filter(|found| self.is_target(self.entities[found]));
        found.ok_or_else(|| Refusal::new(format!("there is no \"{id}\" here to act on")))
    }

    pub(crate) fn item_named(&self, id: &str) -> Result<ItemId, Refusal> {
        let item = self.find_item(id).ok_or_else(|| Refusal::unknown("item", id))?;
        self.slot(item).map(|_| item).ok_or_else(|| Refusal::new(format!("\"{id}\" is not in the bag")))
    }

    /// A target, or else a held item.
    pub(crate) fn operand_named(&self, id: &str) -> Result<Operand, Refusal> {
        match self.target_named(id) {
            Err(_) if self.find_item(id).is_some() => self.item_named(id).map(Operand::Item),
            found => found.map(Operand::Thing),
        }
    }

    pub(crate) fn action_named(&self, verb: &str, a: &str, b: Option<&str>) -> Result<Action, Refusal> {
        let verb = self.find_verb(verb).ok_or_else(|| Refusal::unknown("verb", verb))?;
        let a = if b.is_some() { Operand::Item(self.item_named(a)?) } else { self.operand_named(a)? };
        self.possible(Action { verb, a, b: b.map(|b| self.operand_named(b)).transpose()? })
    }

    /// The action, if a player could make it now.
    pub(super) fn possible(&self, action: Action) -> Result<Action, Refusal> {
        let joins = self.story[action.verb].join.is_some();
        Refusal::unless(joins || action.b.is_none(), "that verb takes one target")?;
        Refusal::unless(action.b != Some(action.a), "an item cannot be used with itself")?;
        for operand in [Some(action.a), action.b].into_iter().flatten() {
            match operand {
                Operand::Thing(id) => {
                    Refusal::unless(
                        self.entities.get(&id).is_some_and(|&it| self.is_target(it)),
                        "the target is gone",
                    )?;
                }
                Operand::Item(item) => {
                    let slot = self.slot(item).ok_or_else(|| Refusal::new("the item is not in the bag"))?;
                    if joins && self.is_greyed(slot) {
                        return Err(Refusal::new(format!("\"{}\" is greyed", &self.story[self.story[item].id])));
                    }
                }
            }
        }
        Ok(action)
    }

    /// Sends the hero off to make an action, in place of any other.
    pub(crate) fn act(&mut self, action: Action) {
        self.state.pick = Default::default();
        self.state.waiting = Some(action);
        let target = action.target().thing().filter(|_| self.approaches(action));
        match target.and_then(|target| self.approach(target, self.position())) {
            Some(goal) => _ = self.walk(self.hero_id(), goal, false),
            None => self.stop_walk(self.hero_id()),
        }
    }

    fn approaches(&self, action: Action) -> bool {
        !matches!(self.reaction(action), Reaction::Rule { rule, .. } if !rule.approach)
    }

    /// The hero has got as near as they can: the action is answered, if it can still be made.
    pub(super) fn answer(&mut self, action: Action) {
        if self.possible(action).is_err() {
            return;
        }
        if let Some(target) = action.target().thing() {
            self.face_to_face(target);
        }
        let story = self.story.clone();
        let approaches = self.approaches(action);
        let (id, frame) = match self.reaction(action) {
            Reaction::Rule { rule, context } => {
                (Some(story[rule.id].to_owned()), Frame::of(&story, rule.block, context, 0))
            }
            Reaction::Block(role, block, context) => (None, Frame::in_role(role, &story, block, context, 0)),
            Reaction::Board(shuttle) => return self.open_screen(Some(shuttle)).unwrap_or_default(),
            Reaction::HandOver(item, hero) => {
                self.transfer(item, hero);
                return self.tell(Event::Rested);
            }
        };
        id.into_iter().for_each(|id| self.tell(Event::Rule { id }));
        self.begin_sequence(Fiber::of(frame));
        self.state.replying = [Some(action.a), action.b].map(|operand| self.operand_name(operand?));
        action.target().thing().filter(|_| approaches).into_iter().for_each(|target| self.catch_up(target));
    }

    /// A script may have moved the target since the hero set out. Scripts pause for the answer, so the
    /// hero can close the gap before it begins.
    fn catch_up(&mut self, target: ThingId) {
        let follows = self.entities.get(&target).is_some_and(|&entity| self.world.satisfies::<&Follower>(entity));
        if self.state.scripts.is_empty() || follows {
            return;
        }
        let (hero, from) = (self.hero_id(), self.position());
        let Some(goal) = self.approach(target, from).filter(|goal| goal.distance(from) > 1.0) else { return };
        if self.walk(hero, goal, false) {
            self.state.foreground.iter_mut().for_each(|fiber| fiber.wait = Wait::Walk(hero));
            let at = self.stance_of(target).map_or(goal, |stance| stance.at);
            self.world
                .query_one_mut::<&mut Walking>(self.hero_entity())
                .into_iter()
                .for_each(|walk| walk.faces = Some(at));
        }
    }

    fn face_to_face(&mut self, target: ThingId) {
        let (Some(thing), Some(there)) = (self.thing(target), self.stance_of(target)) else { return };
        let given = self.def_of(&thing).and_then(|def| def.face);
        self.change_stance(self.hero_id(), |stance| match given {
            Some(facing) => stance.turn(facing),
            None => stance.turn_towards(there.at),
        });
    }

    pub(crate) fn operand_name(&self, operand: Operand) -> Option<TextId> {
        match operand {
            Operand::Item(item) => Some(self.story[item].name),
            Operand::Thing(id) => self.name_of(id),
        }
    }
}
