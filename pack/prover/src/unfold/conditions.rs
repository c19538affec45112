//! Conditions and references, as formulas.

use wayfare_engine::probe::{Context, Owner};
use wayfare_format::*;

use super::run::Run;
use crate::facts::{BESIDE, StateVar, StoryFact, ThingId, kind_value, number};
use crate::graph::{Test, When};

/// Something that stands somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Thing {
    pub id: ThingId,
    pub def: Option<ThingDefId>,
    pub sort: Sort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Declared,
    Loose,
    Hero(HeroId),
}

/// What something may be. At most one case holds.
pub(super) type Cases<T> = Vec<(When, T)>;

pub(super) fn hero_playing(story: &Story, character: CharacterId) -> Option<HeroId> {
    story.heroes.iter().position(|hero| hero.character == character).map(HeroId::new)
}

pub(super) fn hero_id(story: &Story, hero: HeroId) -> ThingId {
    ThingId::anywhere(story[story[hero].character].id)
}

impl Run<'_, '_> {
    pub fn location(&self, context: Context) -> RoomId {
        context.room.unwrap_or(self.now.room)
    }

    pub fn invariants(&mut self) -> Vec<When> {
        self.story.invariants.iter().map(|cond| self.when(cond, Context::GAME)).collect()
    }

    pub fn when(&mut self, cond: &Cond, context: Context) -> When {
        let mut parts = |conds: &[Cond]| conds.iter().map(|cond| self.when(cond, context)).collect::<Vec<_>>();
        match *cond {
            Cond::Always => When::ALWAYS,
            Cond::Not(ref cond) => {
                let when = self.when(cond, context);
                self.not(when)
            }
            Cond::All(ref conds) => {
                let parts = parts(conds);
                self.and(parts)
            }
            Cond::Any(ref conds) => {
                let parts = parts(conds);
                self.or(parts)
            }
            Cond::True(flag) => self.flag_is(flag, context, Test::True),
            Cond::Equals(flag, value) => self.flag_is(flag, context, Test::Equals(value)),
            Cond::AtLeast(flag, least) => self.flag_is(flag, context, Test::AtLeast(least)),
            Cond::Below(flag, limit) => self.flag_is(flag, context, Test::Below(limit)),
            Cond::Has(item, count) => self.has(self.now.hero, item, count),
            Cond::InRoom(room) => When::of(self.now.room == room),
            Cond::Visited(room) => self.told(StoryFact::Visited(room)),
            Cond::State(prop, state) => {
                let things = self.resolve(prop, context);
                self.some(things, |run, thing| run.is_in_state(thing, state))
            }
            Cond::Unlocked(place) => self.told(StoryFact::Unlocked(place)),
            Cond::Tallied(tally) => self.is(self.tally(tally, context), Test::True),
            Cond::ActorIn(character, room) => match hero_playing(self.story, character) {
                Some(hero) => self.hero_is_in(hero, room),
                None if self.actor_of(character, room).is_some() => self.may_be_in(character, room),
                None => self.equals(StateVar::Story(StoryFact::Whereabouts(character)), number(room.index())),
            },
            Cond::ObjectIn(object, room) => {
                let things = self.resolve(object, context);
                self.some(things, |run, thing| run.stands_in(thing, room))
            }
            Cond::Playing(hero) => When::of(self.now.hero == hero),
            Cond::InWorld(world) => self.equals(StateVar::World(self.now.hero), Value::Text(world)),
            Cond::WorldVisited(world) => self.told(StoryFact::WorldVisited(world)),
        }
    }

    pub fn told(&mut self, told: StoryFact) -> When {
        self.is(StateVar::Story(told), Test::True)
    }

    /// Where a flag's value is kept.
    pub fn flag(&mut self, flag: Flag, context: Context) -> Cases<StateVar> {
        let fact = match flag {
            Flag::Global(name) => StateVar::Story(StoryFact::Flag(name)),
            Flag::Here(name) => StateVar::Story(StoryFact::Var(self.location(context), name)),
            Flag::Of(room, name) => StateVar::Story(StoryFact::Var(room, name)),
            Flag::Scoped(flag) => {
                let kept = |(when, world)| (when, StateVar::Story(StoryFact::WorldFlag { world, flag }));
                return self.worlds_here().into_iter().map(kept).collect();
            }
            Flag::Travel(TravelFlag::World) => StateVar::World(self.now.hero),
            Flag::Travel(TravelFlag::Trip) => StateVar::Trip,
            Flag::Travel(TravelFlag::Left) => StateVar::TripLeft,
            Flag::Travel(TravelFlag::Open) => StateVar::Screen,
        };
        vec![(When::ALWAYS, fact)]
    }

    fn flag_is(&mut self, flag: Flag, context: Context, test: Test) -> When {
        if flag == Flag::Travel(TravelFlag::Open) {
            let open = self.is(StateVar::Screen, Test::True);
            let cases = [(open, true), (self.not(open), false)];
            return self.some(cases, |_, is_open| When::of(test.passes(Value::Bool(is_open))));
        }
        let facts = self.flag(flag, context);
        self.some(facts, |run, fact| run.is(fact, test))
    }

    pub fn tally(&self, tally: Tally, context: Context) -> StateVar {
        let owner = match (tally.scope, context.this) {
            (Scope::Instance, Some(this)) => Owner::Thing(this),
            (Scope::Location, _) => Owner::Room(self.location(context)),
            (Scope::Game | Scope::Instance, _) => Owner::Game,
        };
        StateVar::Story(StoryFact::Tally(owner, tally.key))
    }

    fn is_in_state(&mut self, thing: Thing, wanted: Name) -> When {
        let story = self.story;
        let Some(Look::Prop(look)) = thing.def.map(|def| &story[def].look) else { return When::NEVER };
        let states = look.states.iter().map(|state| state.0).filter(|&state| state != look.initial);
        // It is in its initial state whenever it is in no other.
        let named = states.filter(|&state| wanted == look.initial || state == wanted);
        let spellings = named.flat_map(|state| {
            let as_number = story[state].parse().ok().filter(|number: &i64| number.to_string() == story[state]);
            [Some(Value::Text(state)), as_number.map(Value::Int), story[state].parse().ok().map(Value::Bool)]
        });
        let chosen = self.some(spellings.flatten().map(|value| (When::ALWAYS, value)), |run, value| {
            match (look.state_from, value) {
                (Some(flag), _) => {
                    run.flag_is(flag, Context { room: thing.id.room, this: Some(thing.id) }, Test::Exactly(value))
                }
                (None, Value::Text(_)) => run.equals(StateVar::Story(StoryFact::State(thing.id)), value),
                (None, _) => When::NEVER,
            }
        });
        if wanted == look.initial { self.not(chosen) } else { chosen }
    }

    fn hero_is_in(&mut self, hero: HeroId, room: RoomId) -> When {
        if hero == self.now.hero {
            When::of(room == self.now.room)
        } else {
            self.is(StateVar::At(hero, room), Test::True)
        }
    }

    /// That a character is in the room, or has never had a room of their own.
    fn may_be_in(&mut self, character: CharacterId, room: RoomId) -> When {
        let whereabouts = StateVar::Story(StoryFact::Whereabouts(character));
        let parts = [self.equals(whereabouts, number(room.index())), self.is(whereabouts, Test::Below(0))];
        self.or(parts)
    }

    fn stands_in(&mut self, thing: Thing, room: RoomId) -> When {
        match thing.sort {
            Sort::Declared => When::of(thing.id.room == Some(room)),
            Sort::Loose => {
                let places = [number(room.index() + 1)].into_iter().chain((room == self.now.room).then_some(BESIDE));
                self.some(places.map(|place| (When::ALWAYS, place)), |run, place| {
                    run.equals(StateVar::Place(thing.id), place)
                })
            }
            Sort::Hero(hero) => self.hero_is_in(hero, room),
        }
    }

    pub fn things(&mut self, id: ThingId) -> Cases<Thing> {
        let story = self.story;
        let fixed = match id.room {
            Some(room) => story
                .scene(room)
                .things
                .iter()
                .find(|&&def| story[def].id == id.name)
                .map(|&def| (Some(def), Sort::Declared)),
            None => (0..story.heroes.len())
                .map(HeroId::new)
                .find(|&hero| hero_id(story, hero) == id)
                .map(|hero| (None, Sort::Hero(hero))),
        };
        if let Some((def, sort)) = fixed {
            return vec![(When::ALWAYS, Thing { id, def, sort })];
        }
        let kinds = self.all.loose.get(&id).into_iter().flatten();
        kinds
            .map(|&def| (self.equals(StateVar::Kind(id), kind_value(def)), Thing { id, def, sort: Sort::Loose }))
            .collect()
    }

    pub fn resolve(&mut self, reference: Ref, context: Context) -> Cases<Thing> {
        let room = self.location(context);
        let ids = match reference {
            Ref::Hero => [Some(hero_id(self.story, self.now.hero)), None, None],
            Ref::This => [context.this, None, None],
            Ref::Here(name) => [Some(ThingId::of(room, name)), None, None],
            Ref::In(room, name) => [Some(ThingId::of(room, name)), None, None],
            Ref::Named(name) => {
                let character = self.story.characters.iter().position(|it| it.id == name).map(CharacterId::new);
                let actor =
                    character.and_then(|who| self.actor_of(who, room).or_else(|| self.actor_of(who, self.now.room)));
                [Some(ThingId::of(room, name)), Some(ThingId::anywhere(name)), actor]
            }
        };
        let (mut cases, mut none_yet) = (Vec::new(), When::ALWAYS);
        for (when, thing) in ids.into_iter().flatten().flat_map(|id| self.things(id)).collect::<Vec<_>>() {
            cases.push((self.and([none_yet, when]), thing));
            let otherwise = self.not(when);
            none_yet = self.and([none_yet, otherwise]);
        }
        cases.retain(|case| case.0 != When::NEVER);
        cases
    }

    fn actor_of(&self, who: CharacterId, room: RoomId) -> Option<ThingId> {
        let plays = |def: &&ThingDef| def.character() == Some(who);
        self.story.things_of(room).find(plays).map(|def| ThingId::of(room, def.id))
    }

    pub fn character(&self, thing: Thing) -> Option<CharacterId> {
        match thing.sort {
            Sort::Hero(hero) => Some(self.story[hero].character),
            _ => self.story[thing.def?].character(),
        }
    }

    /// That it is in the room on screen, and shows.
    pub fn is_present(&mut self, thing: Thing) -> When {
        let (story, room, character) = (self.story, self.now.room, self.character(thing));
        let def = thing.def.map(|def| &story[def]);
        let mut parts = vec![self.stands_in(thing, room), When::of(!character.is_some_and(|who| story[who].offscreen))];
        match thing.sort {
            Sort::Declared => {
                parts.push(When::of(def.is_some_and(|def| def.placement != Placement::Nowhere)));
                parts.extend(character.map(|who| self.may_be_in(who, room)));
            }
            Sort::Hero(hero) => parts.extend([When::of(!story[room].close_up), self.is_live(StateVar::World(hero))]),
            Sort::Loose => {
                parts.extend(story.travel.park.then(|| self.is_live(StateVar::Within(thing.id))));
                parts.extend(story[room].close_up.then(|| self.is(StateVar::Follows(thing.id), Test::Below(1))));
            }
        }
        let shown = StateVar::Story(StoryFact::Shown(thing.id));
        let visible = def.map_or(When::ALWAYS, |def| self.when(&def.visible, Context::instance(room, thing.id)));
        let (is_not_hidden, is_shown) = (self.is(shown, Test::True), self.equals(shown, Value::Bool(true)));
        parts.extend([is_not_hidden, self.or([is_shown, visible])]);
        self.and(parts)
    }

    /// Everything that can be in the room but the active hero.
    pub fn company(&mut self) -> Cases<Thing> {
        let (story, room, active) = (self.story, self.now.room, self.now.hero);
        let declared = story.things_of(room).map(|def| ThingId::of(room, def.id));
        let heroes =
            (0..story.heroes.len()).map(HeroId::new).filter(|&hero| hero != active).map(|hero| hero_id(story, hero));
        declared.chain(heroes).chain(self.all.loose.keys().copied()).flat_map(|id| self.things(id)).collect()
    }

    pub fn is_target(&mut self, thing: Thing) -> When {
        let interactive = thing.def.is_none_or(|def| self.story[def].interactive);
        if interactive && thing.sort != Sort::Hero(self.now.hero) { self.is_present(thing) } else { When::NEVER }
    }
}
