//! What the heroes hold.

use std::sync::Arc;

use super::{Context, Facts, Slot};
use crate::game::Game;
use wayfare_format::{HeroId, ItemId, Ref, Rule};

impl Facts {
    fn bag_index(&self, hero: HeroId) -> usize {
        hero.index().min(self.bags.len() - 1)
    }

    pub fn bag(&self, hero: HeroId) -> &[Slot] {
        &self.bags[self.bag_index(hero)]
    }

    pub fn bag_mut(&mut self, hero: HeroId) -> &mut Vec<Slot> {
        let index = self.bag_index(hero);
        &mut Arc::make_mut(&mut self.bags)[index]
    }

    pub fn slot(&self, hero: HeroId, item: ItemId) -> Option<Slot> {
        self.bag(hero).iter().find(|slot| slot.item == item).copied()
    }

    /// Replaces the item's slot in place; at a count of 0 it leaves the bag.
    fn put(&mut self, hero: HeroId, new: Slot) {
        let bag = self.bag_mut(hero);
        match bag.iter_mut().find(|slot| slot.item == new.item) {
            Some(slot) => *slot = new,
            None => bag.push(new),
        }
        bag.retain(|slot| slot.count > 0);
    }

    pub fn gain(&mut self, hero: HeroId, item: ItemId, count: u32, stack: u32) {
        let held = self.slot(hero, item).map_or(0, |slot| slot.count);
        self.put(hero, Slot { item, count: held.saturating_add(count).min(stack), used: false });
    }
}

impl Game {
    pub(crate) fn slot(&self, item: ItemId) -> Option<Slot> {
        self.state.facts.slot(self.state.active, item)
    }

    pub(crate) fn count(&self, item: ItemId) -> u32 {
        self.slot(item).map_or(0, |slot| slot.count)
    }

    pub(crate) fn gain(&mut self, item: ItemId, count: u32) {
        let before = self.slot(item);
        self.state.facts.gain(self.state.active, item, count, self.story[item].stack);
        self.changes += u64::from(self.slot(item) != before);
    }

    pub(crate) fn lose(&mut self, item: ItemId, count: Option<u32>) {
        if let Some(slot) = self.slot(item) {
            let count = count.map_or(0, |count| slot.count.saturating_sub(count));
            self.state.facts.put(self.state.active, Slot { count, ..slot });
            self.changes += 1;
        }
    }

    pub(crate) fn use_up(&mut self, item: ItemId) {
        if let Some(slot) = self.slot(item).filter(|slot| !slot.used) {
            self.state.facts.put(self.state.active, Slot { used: true, ..slot });
            self.changes += 1;
        }
    }

    /// Moves as many as fit, from the active hero or else from the first who holds any.
    pub(crate) fn transfer(&mut self, item: ItemId, to: HeroId) {
        let facts = &mut self.state.facts;
        let mut heroes = std::iter::once(self.state.active).chain((0..self.heroes.len()).map(HeroId::new));
        let Some((from, given)) = heroes.find_map(|hero| Some((hero, facts.slot(hero, item)?))) else { return };
        let held = facts.slot(to, item).unwrap_or(Slot { count: 0, ..given });
        let moved = given.count.min(self.story[item].stack.saturating_sub(held.count));
        if moved > 0 && facts.bag_index(from) != facts.bag_index(to) {
            facts.put(from, Slot { count: given.count - moved, ..given });
            facts.put(to, Slot { item, count: held.count + moved, used: held.used && given.used });
            self.changes += 1;
        }
    }

    /// Used, and wanted by no rule here.
    pub(crate) fn is_greyed(&self, slot: Slot) -> bool {
        if !slot.used {
            return false;
        }
        let (story, room) = (&self.story, self.here());
        let named = Ref::Named(story[slot.item].id);
        let wants = |rules: &[Rule], context| {
            rules
                .iter()
                .any(|rule| (rule.a.contains(&named) || rule.b.contains(&named)) && self.test(&rule.when, context))
        };
        let wanted = story.logics_of(room).any(|logic| wants(&logic.rules, Context::room(room)))
            || wants(&story.logic.rules, Context::GAME)
            || self.present_targets().iter().any(|(_, thing)| {
                self.type_logic(thing).is_some_and(|logic| wants(&logic.rules, Context::instance(room, thing.id)))
            });
        !wanted
    }
}
