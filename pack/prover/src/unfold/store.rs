//! A step of the unfolding as the store of the shared rules: its truths are formulas, and its changes are writes in the
//! graph.

use wayfare_engine::probe::{self as rules, Context, Spawned, Store, StoreMut, Thing, Variable, bag_owner};
use wayfare_format::{Cond, Expr, HeroId, ItemId, Name, Ref, RoomId, Spot, Story, TravelFlag, Value};

use super::run::Run;
use super::things::Cases;
use crate::facts::{BESIDE, ScriptKey, StateVar, StoryFact, ThingId, number};
use crate::graph::ScriptPosition;
use crate::graph::{Change, Test, When};

impl Run<'_, '_> {
    pub fn when(&mut self, cond: &Cond, context: Context) -> When {
        rules::holds(self, cond, context)
    }

    pub fn invariants(&mut self) -> Vec<When> {
        self.story.invariants.iter().map(|cond| self.when(cond, Context::GAME)).collect()
    }

    pub fn is_so(&mut self, fact: StoryFact) -> When {
        self.is(StateVar::Story(fact), Test::True)
    }

    /// Where a variable's value is kept.
    pub fn state_vars(&mut self, variable: Variable) -> Cases<StateVar> {
        let only = match variable {
            Variable::Fact(fact) => StateVar::Story(fact),
            Variable::Scoped(flag) => {
                let kept = |(when, world)| (when, StateVar::Story(StoryFact::WorldFlag { world, flag }));
                return self.worlds_here().into_iter().map(kept).collect();
            }
            Variable::Travel(TravelFlag::World) => StateVar::World(self.now.hero),
            Variable::Travel(TravelFlag::Trip) => StateVar::Trip,
            Variable::Travel(TravelFlag::Left) => StateVar::TripLeft,
            Variable::Travel(TravelFlag::Open) => StateVar::Screen,
        };
        vec![(When::ALWAYS, only)]
    }
}

impl<'a> Store<'a> for Run<'_, 'a> {
    type Truth = When;

    fn story(&self) -> &'a Story {
        self.story
    }

    fn room(&self) -> RoomId {
        self.now.room
    }

    fn hero(&self) -> HeroId {
        self.now.hero
    }

    fn known(holds: bool) -> When {
        When::of(holds)
    }

    fn negate(&mut self, truth: When) -> When {
        self.not(truth)
    }

    fn both(&mut self, first: When, second: impl FnOnce(&mut Self) -> When) -> When {
        if first == When::NEVER {
            return When::NEVER;
        }
        let second = second(self);
        self.and([first, second])
    }

    fn all_of<T>(&mut self, items: impl IntoIterator<Item = T>, mut each: impl FnMut(&mut Self, T) -> When) -> When {
        let parts: Vec<_> = items.into_iter().map(|item| each(self, item)).collect();
        self.and(parts)
    }

    fn passes(&mut self, variable: Variable, test: Test) -> When {
        // The screen's cell holds a shuttle's number, where the flag is a boolean.
        if variable == Variable::Travel(TravelFlag::Open) {
            let open = self.is(StateVar::Screen, Test::True);
            let cases = [(open, true), (self.not(open), false)];
            return self.some(cases, |_, is_open| When::of(test.passes(Value::Bool(is_open))));
        }
        let cases = self.state_vars(variable);
        self.some(cases, |run, var| run.is(var, test))
    }

    fn works_out_true(&mut self, expr: &Expr, context: Context) -> When {
        self.expression_holds(expr, context)
    }

    fn has_items(&mut self, hero: HeroId, item: ItemId, count: u32) -> When {
        self.is(StateVar::Count(bag_owner(self.story, hero), item), Test::AtLeast(count.into()))
    }

    fn is_used(&mut self, hero: HeroId, item: ItemId) -> When {
        if !self.outline.wearing.contains(&item) {
            return When::NEVER;
        }
        self.is(StateVar::Used(bag_owner(self.story, hero), item), Test::True)
    }

    fn hero_is_in(&mut self, hero: HeroId, room: RoomId) -> When {
        if hero == self.now.hero {
            When::of(room == self.now.room)
        } else {
            self.is(StateVar::At(hero, room), Test::True)
        }
    }

    fn hero_is_in_live_world(&mut self, hero: HeroId) -> When {
        self.is_live(StateVar::World(hero))
    }

    fn loose_is_in(&mut self, id: ThingId, room: RoomId) -> When {
        let places = [number(room.index() + 1)].into_iter().chain((room == self.now.room).then_some(BESIDE));
        self.any_of(places, |run, place| run.equals(StateVar::Place(id), place))
    }

    fn loose_is_in_live_world(&mut self, id: ThingId) -> When {
        self.is_live(StateVar::Within(id))
    }

    fn is_follower(&mut self, id: ThingId) -> When {
        self.is(StateVar::Follows(id), Test::True)
    }

    fn is_in_trigger(&mut self, id: ThingId, room: RoomId, trigger: usize) -> When {
        self.is_within(id, room, trigger)
    }

    fn referent_passes(
        &mut self,
        reference: Ref,
        context: Context,
        test: impl FnMut(&mut Self, Thing) -> When,
    ) -> When {
        let things = self.resolve(reference, context);
        self.some(things, test)
    }

    fn any_thing_here(&mut self, test: impl FnMut(&mut Self, Thing) -> When) -> When {
        let things = self.company();
        self.some(things, test)
    }
}

impl<'a> StoreMut<'a> for Run<'_, 'a> {
    fn decide(&mut self, truth: When) -> bool {
        self.holds(truth)
    }

    fn guarded(&mut self, truth: When, changes: impl FnOnce(&mut Self)) {
        self.only_if(truth, changes);
    }

    fn change_referent(&mut self, reference: Ref, context: Context, mut change: impl FnMut(&mut Self, Thing)) {
        let things = self.resolve(reference, context);
        if let [(when, thing)] = things[..] {
            self.only_if(when, |run| change(run, thing));
        } else if let Some(thing) = self.first(things) {
            change(self, thing);
        }
    }

    fn assign(&mut self, variable: Variable, change: Option<Change>) {
        if matches!(variable, Variable::Travel(_)) {
            return;
        }
        for (when, var) in self.state_vars(variable) {
            self.only_if(when, |run| run.change(var, change.unwrap_or(Change::Set(var.initial(run.story)))));
        }
    }

    fn assign_worked_out(&mut self, variable: Variable, expr: &Expr, context: Context) {
        self.assign_expression(variable, expr, context);
    }

    fn add_items(&mut self, hero: HeroId, item: ItemId, by: i64) {
        self.change_count(hero, item, by);
        if by < 0 {
            self.freshen_if_gone(hero, item);
        }
    }

    fn set_used(&mut self, hero: HeroId, item: ItemId, used: bool) {
        let var = StateVar::Used(bag_owner(self.story, hero), item);
        if used {
            self.set(var, Value::Bool(true));
        } else if self.outline.wearing.contains(&item) {
            self.reset(var);
        }
    }

    fn hand_over(&mut self, item: ItemId, from: HeroId, to: HeroId) {
        self.move_items(item, from, to);
    }

    fn spawn(&mut self, id: ThingId, what: Spawned, _: Spot, _: Context) {
        self.put_loose(id, what.def(self.story));
    }

    fn despawn(&mut self, id: ThingId) {
        self.remove_loose(id);
    }

    fn follow(&mut self, id: ThingId, follows: bool) {
        self.set_following(id, follows);
    }

    fn start_script(&mut self, script: ScriptKey) {
        self.reset_script(script, ScriptPosition::Ready);
    }

    fn stop_script(&mut self, script: ScriptKey) {
        self.reset_script(script, ScriptPosition::Stopped);
    }

    fn open_destination(&mut self, destination: Name) {
        self.unlock_destination(destination, When::ALWAYS, "call");
    }
}
