//! Reads flags and tests conditions.

use super::{Context, Fact, Owner};
use crate::game::Game;
use crate::world::ThingId;
use wayfare_format::{CharacterId, Cond, Flag, Look, Name, RoomId, Scope, Tally, TravelFlag, Value};

impl Game {
    pub(crate) fn test(&self, cond: &Cond, context: Context) -> bool {
        let facts = &self.state.facts;
        let number = |flag| self.read(flag, context).map_or(Some(0), Value::number);
        match *cond {
            Cond::Always => true,
            Cond::Not(ref cond) => !self.test(cond, context),
            Cond::All(ref conds) => conds.iter().all(|cond| self.test(cond, context)),
            Cond::Any(ref conds) => conds.iter().any(|cond| self.test(cond, context)),
            Cond::True(flag) => self.read(flag, context).is_some_and(Value::is_true),
            Cond::Equals(flag, value) => self.read(flag, context).unwrap_or(Value::Int(0)).equals(value),
            Cond::AtLeast(flag, least) => number(flag).is_some_and(|value| value >= least),
            Cond::Below(flag, limit) => number(flag).is_some_and(|value| value < limit),
            Cond::Has(item, count) => self.count(item) >= count,
            Cond::InRoom(room) => self.here() == room,
            Cond::Visited(room) => facts.is(Fact::Visited(room)),
            Cond::State(prop, state) => self.resolve(prop, context).and_then(|id| self.state_of(id)) == Some(state),
            Cond::Unlocked(place) => facts.is(Fact::Unlocked(place)),
            Cond::Tallied(tally) => facts.is(self.tally_fact(tally, context)),
            Cond::ActorIn(character, room) => self.is_in(character, room),
            Cond::ObjectIn(object, room) => self
                .resolve(object, context)
                .and_then(|id| self.stance_of(id))
                .is_some_and(|stance| stance.room == room),
            Cond::Playing(hero) => self.state.active == hero,
            Cond::InWorld(world) => self.live_world() == world,
            Cond::WorldVisited(world) => facts.is(Fact::WorldVisited(world)),
        }
    }

    /// Where a flag's value is kept; the `travel.*` flags are worked out instead.
    pub(crate) fn flag_fact(&self, flag: Flag, context: Context) -> Option<Fact> {
        match flag {
            Flag::Global(name) => Some(Fact::Flag(name)),
            Flag::Scoped(flag) => Some(Fact::WorldFlag { world: self.live_world(), flag }),
            Flag::Here(name) => Some(Fact::Var(self.location(context), name)),
            Flag::Of(room, name) => Some(Fact::Var(room, name)),
            Flag::Travel(_) => None,
        }
    }

    pub(crate) fn read(&self, flag: Flag, context: Context) -> Option<Value> {
        let trip = self.state.trip.as_ref();
        match flag {
            Flag::Travel(TravelFlag::World) => Some(Value::Text(self.live_world())),
            Flag::Travel(TravelFlag::Trip) => Some(Value::Text(trip.map_or(Name::default(), |trip| trip.to))),
            Flag::Travel(TravelFlag::Left) => Some(Value::Int(trip.map_or(0, |trip| trip.left.div_ceil(1000).into()))),
            Flag::Travel(TravelFlag::Open) => Some(Value::Bool(self.state.screen.is_some())),
            _ => {
                let fact = self.flag_fact(flag, context)?;
                self.state.facts.get(fact).or_else(|| match fact {
                    Fact::Var(room, name) => self.story[room].vars.iter().find(|var| var.0 == name).map(|var| var.1),
                    _ => None,
                })
            }
        }
    }

    pub(crate) fn write(&mut self, flag: Flag, context: Context, value: Option<Value>) {
        if let Some(fact) = self.flag_fact(flag, context) {
            self.record(fact, value);
        }
    }

    /// The flag that an author means by `name`; none if nothing can have set it.
    pub(crate) fn flag_named(&self, name: &str) -> Option<Flag> {
        let find = |word| self.story.names.find(word);
        let variable = |(room, var)| {
            let (room, var) = (self.find_room(room)?, find(var)?);
            self.story[room].vars.iter().any(|declared| declared.0 == var).then_some(Flag::Of(room, var))
        };
        match name.split_once('.') {
            Some(("travel", "world")) => Some(Flag::Travel(TravelFlag::World)),
            Some(("travel", "trip")) => Some(Flag::Travel(TravelFlag::Trip)),
            Some(("travel", "left")) => Some(Flag::Travel(TravelFlag::Left)),
            Some(("travel", "open")) => Some(Flag::Travel(TravelFlag::Open)),
            Some(("here", var)) => find(var).map(Flag::Here),
            parts => parts.and_then(variable).or_else(|| {
                find(name).map(if self.story.travel.is_scoped(name) { Flag::Scoped } else { Flag::Global })
            }),
        }
    }

    pub(crate) fn tally_fact(&self, tally: Tally, context: Context) -> Fact {
        let owner = match (tally.scope, context.this) {
            (Scope::Instance, Some(this)) => Owner::Thing(this),
            (Scope::Location, _) => Owner::Room(self.location(context)),
            (Scope::Game | Scope::Instance, _) => Owner::Game,
        };
        Fact::Tally(owner, tally.key)
    }

    /// The state that a prop or loose object is in.
    pub(crate) fn state_of(&self, id: ThingId) -> Option<Name> {
        let Look::Prop(look) = &self.story[self.thing(id)?.def?].look else { return None };
        let chosen = match look.state_from {
            Some(flag) => {
                let context = Context { room: id.room, this: Some(id) };
                self.story.names.find(&self.spell(self.read(flag, context)))
            }
            None => match self.state.facts.get(Fact::State(id)) {
                Some(Value::Text(state)) => Some(state),
                _ => None,
            },
        };
        Some(chosen.filter(|state| look.states.iter().any(|(name, _)| name == state)).unwrap_or(look.initial))
    }

    /// The room of a character who moves between rooms.
    pub(crate) fn whereabouts(&self, character: CharacterId) -> Option<RoomId> {
        let moved = self.state.facts.get(Fact::Whereabouts(character)).and_then(Value::number);
        moved.map(|room| RoomId(room as u32)).or(self.story[character].room)
    }

    fn is_in(&self, character: CharacterId, room: RoomId) -> bool {
        match (self.hero_playing(character), self.whereabouts(character)) {
            (Some(hero), _) => self.stance(self.heroes[hero.index()]).room == room,
            (None, Some(known)) => known == room,
            (None, None) => self.actor_of(character, room).is_some(),
        }
    }
}
