//! What the heroes hold.

use wayfare_engine::probe::bag_owner;
use wayfare_format::{HeroId, ItemId, Value};

use super::Loading;
use crate::facts::StateVar;
use crate::graph::{Cell, Change, Test, When};

impl Loading<'_, '_> {
    pub(super) fn bags(&mut self) {
        let Loading { translation, new, .. } = self;
        let (old, story) = (translation.old, translation.new);
        let counts = new.graph.cells.iter().enumerate();
        let counts =
            counts.filter_map(
                |(cell, var)| if let StateVar::Count(hero, item) = *var { Some((cell, hero, item)) } else { None },
            );
        for (cell, hero, item) in counts.collect::<Vec<_>>() {
            self.gather(Cell::new(cell), item, self.later(StateVar::Used(hero, item)));
        }
        for hero in (0..story.heroes.len()).map(HeroId::new) {
            let saved = self.translation.heroes.iter().position(|&it| it == Some(hero)).map(HeroId::new);
            let Some(saved) = saved else {
                for &(item, count) in story[hero].bag.iter().filter(|_| !story.shared_bag) {
                    self.add(hero, item, count, When::ALWAYS);
                }
                continue;
            };
            let given: Vec<_> =
                old.outfit(saved).filter_map(|(item, _)| self.translation.items[item.index()]).collect();
            for (item, count) in story.outfit(hero).filter(|(item, _)| !given.contains(item)) {
                let bags = (0..story.heroes.len()).filter_map(|it| self.later(StateVar::Count(HeroId::new(it), item)));
                let holders = bags.collect::<Vec<_>>().into_iter().map(|bag| self.out.is_true(bag)).collect();
                let is_held = self.out.graph.any(holders);
                let is_missing = self.out.graph.not(is_held);
                self.add(hero, item, count, is_missing);
            }
        }
    }

    fn add(&mut self, hero: HeroId, item: ItemId, count: u32, when: When) {
        let story = self.translation.new;
        if let Some(cell) = self.later(StateVar::Count(bag_owner(story, hero), item)) {
            self.out
                .when(when, |out| out.change(cell, Change::Fill { by: count.into(), most: story[item].stack.into() }));
        }
    }

    /// Adds up the old counts that become one, as far as they fit.
    fn gather(&mut self, cell: Cell, item: ItemId, used: Option<Cell>) {
        let (to, most) = (self.new_side.cells[cell.index()], i64::from(self.translation.new[item].stack));
        for (index, source) in self.sources[cell.index()].iter().enumerate() {
            let StateVar::Count(hero, item) = self.translation.unfolded.graph.cells[source.index()] else { continue };
            let (from, stack) = (self.old_side.cells[source.index()], i64::from(self.translation.old[item].stack));
            let own_used = self.old(StateVar::Used(hero, item)).map(|own| own.0);
            if let Some(used) = used.filter(|&used| index > 0 || own_used.is_some_and(|own| own != used)) {
                let is_held = self.out.is_true(from);
                self.out.when(is_held, |out| out.set_any(used, [false, true].map(|it| Some(Value::Bool(it)))));
            }
            if index == 0 {
                let overflows = if stack > most { self.out.graph.is(to, Test::AtLeast(most + 1)) } else { When::NEVER };
                self.out.when(overflows, |out| out.set(to, Value::Int(most)));
                continue;
            }
            for by in (0..=stack.ilog2()).rev().map(|power| 1 << power) {
                let has_enough = self.out.graph.is(from, Test::AtLeast(by));
                self.out.when(has_enough, |out| {
                    out.change(from, Change::Fill { by: -by, most: stack });
                    out.change(to, Change::Fill { by, most });
                });
            }
        }
    }
}
