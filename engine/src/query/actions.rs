//! What the player can name and do now, and why anything else is refused.

use wayfare_format::{HeroId, ItemId, TextId, VerbId};

use super::Query;
use crate::controls::Action;
use crate::refusal::Refusal;
use crate::rules::{self, Context, Operand, ThingId};

impl Query<'_> {
    pub fn require_rest(&self) -> Result<(), Refusal> {
        Refusal::unless(!self.facts.has_ended(), "the game has ended")?;
        Refusal::unless(self.asked().is_none(), "a question is waiting")?;
        Refusal::unless(self.sequences.choosing().is_none(), "a choice is waiting")?;
        Refusal::unless(self.sequences.at_rest(), "a sequence is still running")
    }

    fn is_target_id(&self, id: ThingId) -> bool {
        self.thing(id).is_some_and(|thing| self.is_target(thing))
    }

    pub fn target_named(&self, id: &str) -> Result<ThingId, Refusal> {
        // The active hero is no target, so here `hero` can only mean another, who has that id.
        let namesake = self.content.find_hero(id).filter(|_| id == "hero").map(|it| ThingId::of_hero(self.story, it));
        let found = namesake.or_else(|| self.find_thing(id)).filter(|&found| self.is_target_id(found));
        found.ok_or_else(|| Refusal::new(format!("there is no \"{id}\" here to act on")))
    }

    pub fn item_named(&self, id: &str) -> Result<ItemId, Refusal> {
        let item = self.content.find_item(id).ok_or_else(|| Refusal::unknown("item", id))?;
        self.holds_item(item).then_some(item).ok_or_else(|| Refusal::new(format!("\"{id}\" is not in the bag")))
    }

    /// A target, or else a held item.
    pub fn operand_named(&self, id: &str) -> Result<Operand, Refusal> {
        match self.target_named(id) {
            Err(_) if self.content.find_item(id).is_some() => self.item_named(id).map(Operand::Item),
            found => found.map(Operand::Thing),
        }
    }

    pub fn verb_named(&self, id: &str) -> Result<VerbId, Refusal> {
        self.content.find_verb(id).ok_or_else(|| Refusal::unknown("verb", id))
    }

    pub fn action_named(&self, verb: &str, a: &str, b: Option<&str>) -> Result<Action, Refusal> {
        let verb = self.verb_named(verb)?;
        let a = if b.is_some() { Operand::Item(self.item_named(a)?) } else { self.operand_named(a)? };
        self.in_style(self.possible(Action { verb, a, b: b.map(|b| self.operand_named(b)).transpose()? })?)
    }

    /// The action, if a player could make it now.
    pub fn possible(&self, action: Action) -> Result<Action, Refusal> {
        let joins = self.story[action.verb].join.is_some();
        Refusal::unless(joins || action.b.is_none(), "that verb takes one target")?;
        Refusal::unless(action.b != Some(action.a), "an item cannot be used with itself")?;
        for operand in [Some(action.a), action.b].into_iter().flatten() {
            match operand {
                Operand::Thing(id) => Refusal::unless(self.is_target_id(id), "the target is gone")?,
                Operand::Item(item) => {
                    Refusal::unless(self.holds_item(item), "the item is not in the bag")?;
                    if joins && self.is_greyed(item) {
                        return Err(Refusal::new(format!("\"{}\" is greyed", &self.story[self.story[item].id])));
                    }
                }
            }
        }
        Ok(action)
    }

    /// Whether the active hero has any.
    pub fn holds_item(&self, item: ItemId) -> bool {
        self.facts.slot(self.stage.active(), item).is_some()
    }

    /// Whether the active hero's item is used, and wanted by no rule here.
    pub fn is_greyed(mut self: &Self, item: ItemId) -> bool {
        rules::is_greyed(&mut self, item)
    }

    pub fn operand_name(&self, operand: Operand) -> Option<TextId> {
        match operand {
            Operand::Item(item) => Some(self.story[item].name),
            Operand::Thing(id) => self.stage.name_of(self.story, id),
        }
    }

    /// The verb that a held item is used by.
    pub fn joining_verb(&self) -> Option<VerbId> {
        let first = || self.story.verbs.iter().position(|verb| verb.join.is_some()).map(VerbId::new);
        self.controls.pick().verb.or_else(|| self.content.find_verb("use")).or_else(first)
    }

    /// The verb of a tap on `target` with an item held. It is the picked one, but for the shortcut that gives the item to
    /// a character: a double tap in place of using it, or in a close-up any tap while no verb is picked.
    pub fn verb_for_held(&self, target: ThingId, double: bool) -> Option<VerbId> {
        let is_shortcut = match self.controls.pick().verb {
            Some(picked) => double && self.content.find_verb("use") == Some(picked),
            None => double || self.close_up(),
        };
        let gives = is_shortcut && self.thing(target).is_some_and(|thing| thing.character.is_some());
        self.content.find_verb("give").filter(|_| gives).or_else(|| self.joining_verb())
    }

    /// The verb of a double tap; in the two-click style, of any tap.
    pub fn default_verb(&self, id: ThingId) -> Option<VerbId> {
        if rules::is_two_click(self.story) {
            return self.click_verb(Operand::Thing(id), None);
        }
        let thing = self.thing(id)?;
        (thing.definition(self.story).and_then(|def| def.default_verb))
            .or_else(|| self.stage.shuttle_of(id).and(self.content.find_verb("use")))
            .or_else(|| thing.character.and(self.content.find_verb("talk")))
            .or_else(|| self.plainest_verb())
    }

    pub fn plainest_verb(&self) -> Option<VerbId> {
        self.content.find_verb("look").or((!self.story.verbs.is_empty()).then_some(VerbId(0)))
    }

    pub fn may_switch_to(&self, hero: HeroId) -> Result<(), Refusal> {
        Refusal::unless(!self.close_up(), "there is no switching in a close-up")?;
        Refusal::unless(self.travel.trip().is_none(), "there is no switching during a trip")?;
        Refusal::unless(self.test(&self.story[hero].when, Context::GAME), "that hero cannot be played now")
    }

    pub fn may_use_map(&self) -> Result<(), Refusal> {
        Refusal::unless(!self.close_up(), "the map cannot be used in a close-up")?;
        let usable = self.story.map.as_ref().is_some_and(|map| self.test(&map.when, Context::GAME));
        Refusal::unless(usable, "the map cannot be used now")
    }
}
