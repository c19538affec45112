//! What the heroes hold.

use std::sync::Arc;

use wayfare_format::{HeroId, ItemId, Story};

use super::Facts;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot {
    pub item: ItemId,
    pub count: u32,
    pub used: bool,
}

impl Facts {
    fn bag_index(&self, hero: HeroId) -> usize {
        hero.index().min(self.bags.len() - 1)
    }

    /// In the order that the items were gained.
    pub fn bag(&self, hero: HeroId) -> &[Slot] {
        &self.bags[self.bag_index(hero)]
    }

    pub fn slot(&self, hero: HeroId, item: ItemId) -> Option<Slot> {
        self.bag(hero).iter().find(|slot| slot.item == item).copied()
    }

    pub fn count(&self, hero: HeroId, item: ItemId) -> u32 {
        self.slot(hero, item).map_or(0, |slot| slot.count)
    }

    pub fn anyone_holds(&self, item: ItemId) -> bool {
        self.bags.iter().flatten().any(|slot| slot.item == item)
    }

    fn bag_mut(&mut self, hero: HeroId) -> &mut Vec<Slot> {
        let index = self.bag_index(hero);
        self.changes += 1;
        &mut Arc::make_mut(&mut self.bags)[index]
    }

    /// Replaces the item's slot in place; at a count of 0 it leaves the bag.
    fn put(&mut self, hero: HeroId, new: Slot) {
        if self.slot(hero, new.item) == Some(new).filter(|new| new.count > 0) {
            return;
        }
        let bag = self.bag_mut(hero);
        match bag.iter_mut().find(|slot| slot.item == new.item) {
            Some(slot) => *slot = new,
            None => bag.push(new),
        }
        bag.retain(|slot| slot.count > 0);
    }

    pub fn empty_bag(&mut self, hero: HeroId) {
        self.bag_mut(hero).clear();
    }

    /// The count stops at 0 and at the item's stack.
    pub fn add_items(&mut self, story: &Story, hero: HeroId, item: ItemId, by: i64) {
        let held = self.slot(hero, item).unwrap_or(Slot { item, count: 0, used: false });
        let count = i64::from(held.count).saturating_add(by).clamp(0, story[item].stack.into()) as u32;
        self.put(hero, Slot { count, ..held });
    }

    pub fn set_used(&mut self, hero: HeroId, item: ItemId, used: bool) {
        if let Some(slot) = self.slot(hero, item) {
            self.put(hero, Slot { used, ..slot });
        }
    }

    /// Moves as many as fit to another bag. They stay used only if all that are there then were.
    pub fn hand_over(&mut self, story: &Story, item: ItemId, from: HeroId, to: HeroId) {
        let Some(given) = self.slot(from, item) else { return };
        let held = self.slot(to, item).unwrap_or(Slot { count: 0, ..given });
        let moved = given.count.min(story[item].stack.saturating_sub(held.count));
        if moved > 0 && self.bag_index(from) != self.bag_index(to) {
            self.put(from, Slot { count: given.count - moved, ..given });
            self.put(to, Slot { item, count: held.count + moved, used: held.used && given.used });
        }
    }
}
