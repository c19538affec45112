//! What the heroes hold: a count for each bag and item, and whether it is used.

use wayfare_engine::probe::{Store, StoreMut, bag_owner};
use wayfare_format::{HeroId, ItemId, Value};

use super::run::Run;
use crate::facts::StateVar;
use crate::graph::{Change, Test, When};

impl Run<'_, '_> {
    pub fn change_count(&mut self, hero: HeroId, item: ItemId, by: i64) {
        let most = i64::from(self.story[item].stack);
        let change =
            if by.abs() >= most { Change::Set(Value::Int(by.clamp(0, most))) } else { Change::Fill { by, most } };
        self.change(StateVar::Count(bag_owner(self.story, hero), item), change);
    }

    fn lacks(&mut self, hero: HeroId, item: ItemId) -> When {
        let has = self.has_items(hero, item, 1);
        self.not(has)
    }

    /// An item that has left the bag is not used.
    pub fn freshen_if_gone(&mut self, hero: HeroId, item: ItemId) {
        if self.outline.wearing.contains(&item) {
            let is_gone = self.lacks(hero, item);
            self.only_if(is_gone, |run| run.set_used(hero, item, false));
        }
    }

    /// Moves as many as fit. `from` holds some.
    pub fn move_items(&mut self, item: ItemId, from: HeroId, to: HeroId) {
        let stack = self.story[item].stack;
        let fits =
            |run: &mut Self, count: u32| run.is(StateVar::Count(to, item), Test::Below(i64::from(stack - count) + 1));
        let is_one_bag = bag_owner(self.story, from) == bag_owner(self.story, to);
        let has_room = if is_one_bag { When::NEVER } else { fits(self, 1) };
        self.only_if(has_room, |run| {
            if run.outline.wearing.contains(&item) {
                let (is_worn, is_first) = (run.is_used(from, item), run.lacks(to, item));
                let (stays_worn, is_fresh) = (run.and([is_worn, is_first]), run.not(is_worn));
                run.only_if(stays_worn, |run| run.set_used(to, item, true));
                run.only_if(is_fresh, |run| run.set_used(to, item, false));
            }
            // By powers of two, so that a large stack takes few steps.
            for count in (0..=stack.ilog2()).rev().map(|power| 1 << power) {
                let parts = if stack == 1 { vec![] } else { vec![run.has_items(from, item, count), fits(run, count)] };
                let can_move = run.and(parts);
                run.only_if(can_move, |run| {
                    run.change_count(from, item, -i64::from(count));
                    run.change_count(to, item, count.into());
                });
            }
            run.freshen_if_gone(from, item);
        });
    }
}
