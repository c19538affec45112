//! A game in play as the store that the shared rules read.

use wayfare_format::{Cond, Expr, Flag, HeroId, ItemId, Name, Ref, RoomId, Story, TravelFlag, Value, Zones};

use super::Query;
use crate::rules::{self, Context, Datum, Fact, Store, Test, Thing, ThingId, Variable};
use crate::stage::Parked;

/// Whatever can lend a game's parts to be read. Each is a [`Store`] whose truth is a boolean.
pub(crate) trait Readable<'s> {
    fn borrowed_story(&self) -> &'s Story;
    fn query(&self) -> Query<'_>;
}

impl<'s> Readable<'s> for &Query<'s> {
    fn borrowed_story(&self) -> &'s Story {
        self.story
    }

    fn query(&self) -> Query<'_> {
        **self
    }
}

impl<'s, R: Readable<'s>> Store<'s> for R {
    type Truth = bool;

    fn story(&self) -> &'s Story {
        self.borrowed_story()
    }

    fn room(&self) -> RoomId {
        self.query().here()
    }

    fn hero(&self) -> HeroId {
        self.query().stage.active()
    }

    fn known(holds: bool) -> bool {
        holds
    }

    fn negate(&mut self, truth: bool) -> bool {
        !truth
    }

    fn both(&mut self, first: bool, second: impl FnOnce(&mut Self) -> bool) -> bool {
        first && second(self)
    }

    fn all_of<T>(&mut self, items: impl IntoIterator<Item = T>, mut each: impl FnMut(&mut Self, T) -> bool) -> bool {
        items.into_iter().all(|item| each(self, item))
    }

    fn passes(&mut self, variable: Variable, test: Test) -> bool {
        test.passes(self.query().value(variable))
    }

    fn works_out_true(&mut self, expr: &Expr, context: Context) -> bool {
        self.query().evaluate(expr, context).is_ok_and(|datum| datum.is_true())
    }

    fn has_items(&mut self, hero: HeroId, item: ItemId, count: u32) -> bool {
        self.query().facts.count(hero, item) >= count
    }

    fn is_used(&mut self, hero: HeroId, item: ItemId) -> bool {
        self.query().facts.slot(hero, item).is_some_and(|slot| slot.used)
    }

    fn hero_is_in(&mut self, hero: HeroId, room: RoomId) -> bool {
        self.query().stage.room_of(hero) == room
    }

    fn hero_is_in_live_world(&mut self, hero: HeroId) -> bool {
        let stage = self.query().stage;
        stage.world_of(stage.entity_of_hero(hero)) == stage.live_world()
    }

    fn loose_is_in(&mut self, id: ThingId, room: RoomId) -> bool {
        let stage = self.query().stage;
        stage.entity(id).is_some_and(|entity| stage.stance(entity).room == room)
    }

    fn loose_is_in_live_world(&mut self, id: ThingId) -> bool {
        let stage = self.query().stage;
        stage
            .entity(id)
            .is_some_and(|entity| stage.world_of(entity) == stage.live_world() && !stage.has::<Parked>(entity))
    }

    fn is_follower(&mut self, id: ThingId) -> bool {
        self.query().stage.is_follower(id)
    }

    fn is_in_trigger(&mut self, id: ThingId, room: RoomId, trigger: usize) -> bool {
        let Query { story, stage, .. } = self.query();
        stage.stance_of(story, id).is_some_and(|stance| Zones::at(story.triggers(room), stance.at).has(trigger))
    }

    fn referent_passes(
        &mut self,
        reference: Ref,
        context: Context,
        mut test: impl FnMut(&mut Self, Thing) -> bool,
    ) -> bool {
        self.query().resolve(reference, context).is_some_and(|thing| test(self, thing))
    }

    fn any_thing_here(&mut self, mut test: impl FnMut(&mut Self, Thing) -> bool) -> bool {
        self.query().stage.in_room().into_iter().any(|(_, thing)| test(self, thing))
    }
}

impl Query<'_> {
    pub fn test(mut self: &Self, cond: &Cond, context: Context) -> bool {
        rules::holds(&mut self, cond, context)
    }

    /// The fact that holds a variable's value; none for the `travel.*` flags, which are worked out.
    pub fn fact_of(&self, variable: Variable) -> Option<Fact> {
        match variable {
            Variable::Fact(fact) => Some(fact),
            Variable::Scoped(flag) => Some(Fact::WorldFlag { world: self.stage.live_world(), flag }),
            Variable::Travel(_) => None,
        }
    }

    /// What conditions take a variable for.
    pub fn value(&self, variable: Variable) -> Value {
        let of_fact = |fact: Fact| match self.facts.get(fact) {
            Some(Value::MADE_TEXT) => self.facts.with_words(fact, Value::MADE_TEXT).value(self.story),
            value => value.unwrap_or_else(|| fact.initial(self.story)),
        };
        let trip = self.travel.trip();
        match variable {
            Variable::Fact(fact) => of_fact(fact),
            Variable::Scoped(flag) => of_fact(Fact::WorldFlag { world: self.stage.live_world(), flag }),
            Variable::Travel(TravelFlag::World) => Value::Text(self.stage.live_world()),
            Variable::Travel(TravelFlag::Trip) => Value::Text(trip.map_or(Name::default(), |trip| trip.to)),
            Variable::Travel(TravelFlag::Left) => Value::Int(trip.map_or(0, |trip| trip.left.div_ceil(1000).into())),
            Variable::Travel(TravelFlag::Open) => Value::Bool(self.travel.screen().is_some()),
        }
    }

    /// A flag's value; none while it is unset.
    pub fn read(&self, flag: Flag, context: Context) -> Option<Datum> {
        let variable = Variable::of(flag, context, self.here());
        match self.fact_of(variable) {
            Some(fact) => self.facts.datum(fact).or_else(|| fact.declared(self.story).map(Datum::Value)),
            None => Some(self.value(variable).into()),
        }
    }

    /// Whether each of the current room's gates is on.
    pub fn gates(&self) -> Vec<bool> {
        let room = self.here();
        let gates = self.story.scene(room).gates.iter();
        gates
            .map(|gate| match &gate.when {
                Some(cond) => self.test(cond, Context::room(room)),
                None => self.facts.is(Fact::Pasted(room, gate.id)),
            })
            .collect()
    }
}
