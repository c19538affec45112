//! What the heroes hold.

use wayfare_engine::probe::Context;
use wayfare_format::{HeroId, ItemId, Ref, Rule, Value};

use super::run::Run;
use crate::facts::StateVar;
use crate::graph::{Change, Test, When};

impl Run<'_, '_> {
    fn bag(&self, hero: HeroId) -> HeroId {
        if self.story.shared_bag { HeroId::default() } else { hero }
    }

    pub fn has(&mut self, hero: HeroId, item: ItemId, count: u32) -> When {
        self.is(StateVar::Count(self.bag(hero), item), Test::AtLeast(count.into()))
    }

    fn add(&mut self, hero: HeroId, item: ItemId, by: i64) {
        let most = i64::from(self.story[item].stack);
        let change =
            if by.abs() >= most { Change::Set(Value::Int(by.clamp(0, most))) } else { Change::Fill { by, most } };
        self.change(StateVar::Count(self.bag(hero), item), change);
    }

    /// An item that has left the bag is not used.
    fn freshen_if(&mut self, when: When, hero: HeroId, item: ItemId) {
        if self.outline.wearing.contains(&item) {
            self.only_if(when, |run| run.reset(StateVar::Used(run.bag(hero), item)));
        }
    }

    fn lacks(&mut self, hero: HeroId, item: ItemId) -> When {
        let has = self.has(hero, item, 1);
        self.not(has)
    }

    pub fn gain(&mut self, hero: HeroId, item: ItemId, count: u32) {
        self.add(hero, item, count.into());
        self.freshen_if(When::ALWAYS, hero, item);
    }

    pub fn lose(&mut self, item: ItemId, count: Option<u32>) {
        self.add(self.now.hero, item, -i64::from(count.unwrap_or(u32::MAX)));
        let is_gone = self.lacks(self.now.hero, item);
        self.freshen_if(is_gone, self.now.hero, item);
    }

    pub fn use_up(&mut self, item: ItemId) {
        let has = self.has(self.now.hero, item, 1);
        self.only_if(has, |run| run.set(StateVar::Used(run.bag(run.now.hero), item), Value::Bool(true)));
    }

    pub fn transfer(&mut self, item: ItemId, to: HeroId) {
        let others = (0..self.story.heroes.len()).map(HeroId::new).filter(|&hero| hero != self.now.hero);
        let mut none_yet = When::ALWAYS;
        let mut givers = Vec::new();
        for hero in std::iter::once(self.now.hero).chain(others).collect::<Vec<_>>() {
            let (has, lacks) = (self.has(hero, item, 1), self.lacks(hero, item));
            givers.push((self.and([none_yet, has]), hero));
            none_yet = self.and([none_yet, lacks]);
        }
        givers.retain(|giver| self.bag(giver.1) != self.bag(to));
        if let Some(from) = self.first(givers) {
            self.hand_over(item, from, to);
        }
    }

    /// Moves as many as fit. `from` holds some.
    pub fn hand_over(&mut self, item: ItemId, from: HeroId, to: HeroId) {
        let stack = self.story[item].stack;
        let fits =
            |run: &mut Self, count: u32| run.is(StateVar::Count(to, item), Test::Below(i64::from(stack - count) + 1));
        let has_room = if self.bag(from) == self.bag(to) { When::NEVER } else { fits(self, 1) };
        self.only_if(has_room, |run| {
            if run.outline.wearing.contains(&item) {
                let (is_worn, is_first) = (run.is(StateVar::Used(from, item), Test::True), run.lacks(to, item));
                let (stays_worn, is_fresh) = (run.and([is_worn, is_first]), run.not(is_worn));
                run.only_if(stays_worn, |run| run.set(StateVar::Used(to, item), Value::Bool(true)));
                run.freshen_if(is_fresh, to, item);
            }
            // By powers of two, so that a large stack takes few steps.
            for count in (0..=stack.ilog2()).rev().map(|power| 1 << power) {
                let parts = if stack == 1 { vec![] } else { vec![run.has(from, item, count), fits(run, count)] };
                let can_move = run.and(parts);
                run.only_if(can_move, |run| {
                    run.add(from, item, -i64::from(count));
                    run.add(to, item, count.into());
                });
            }
            let is_gone = run.lacks(from, item);
            run.freshen_if(is_gone, from, item);
        });
    }

    /// That it is used, and wanted by no rule here.
    pub fn is_greyed(&mut self, item: ItemId) -> When {
        if !self.outline.wearing.contains(&item) {
            return When::NEVER;
        }
        let (story, room) = (self.story, self.now.room);
        let named = Ref::Named(story[item].id);
        let wants = |run: &mut Self, rules: &[Rule], context| {
            let naming = rules.iter().filter(|rule| rule.a.contains(&named) || rule.b.contains(&named));
            run.some(naming.map(|rule| (When::ALWAYS, rule)), |run, rule| run.when(&rule.when, context))
        };
        let mut wanted =
            story.logics_of(room).map(|logic| wants(self, &logic.rules, Context::room(room))).collect::<Vec<_>>();
        wanted.push(wants(self, &story.logic.rules, Context::GAME));
        let company = self.company();
        wanted.push(self.some(company, |run, thing| {
            let Some(logic) = run.type_logic(thing) else { return When::NEVER };
            let parts = [wants(run, &logic.rules, Context::instance(room, thing.id)), run.is_target(thing)];
            run.and(parts)
        }));
        let wanted = self.or(wanted);
        let parts = [self.is(StateVar::Used(self.bag(self.now.hero), item), Test::True), self.not(wanted)];
        self.and(parts)
    }
}
