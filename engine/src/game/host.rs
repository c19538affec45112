//! What a host program reaches for: the hecs world, flags, and its own components and services.

use std::collections::BTreeMap;

use hecs::{Component, Entity, World};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wayfare_format::{Cond, ObjectTypeId, Point, Ref, RoomId, Story, Value};

use super::Game;
use crate::host::ScopedService;
use crate::refusal::Refusal;
use crate::rules::{self, Context, Datum, Fact, Spawned, Thing};
use crate::stage::{InWorld, Parked};

/// What a flag holds. A fraction is given as the text that shows it: [`Game::number`] has it exactly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum FlagValue {
    Bool(bool),
    Int(i64),
    Text(String),
}

impl FlagValue {
    fn of(story: &Story, datum: &Datum) -> Self {
        match *datum {
            Datum::Value(Value::Bool(value)) => Self::Bool(value),
            Datum::Value(Value::Int(value)) => Self::Int(value),
            Datum::Value(Value::Text(_) | Value::Fraction(_)) | Datum::Made(_) => Self::Text(datum.spell(story)),
        }
    }
}

impl Game {
    /// The hecs world, to query.
    pub fn world(&self) -> &World {
        self.parts.stage.world()
    }

    /// The hecs world, to add components of one's own to the engine's entities, and to change them. Entities are made
    /// anew by a load, and those that a room declares on each entry: find them by id.
    pub fn world_mut(&mut self) -> &mut World {
        self.parts.stage.world_mut()
    }

    /// The entity of a hero, a loose object (even a parked one), or a thing of the current room.
    pub fn entity(&self, id: &str) -> Option<Entity> {
        self.parts.stage.entity(self.query().find_thing(id)?)
    }

    /// The author's id for one of the engine's entities.
    pub fn id_of(&self, entity: Entity) -> Option<String> {
        self.parts.stage.component::<Thing>(entity).map(|thing| thing.id.spell(self.story()))
    }

    /// The name of the world that an entity is in.
    pub fn world_name(&self, within: &InWorld) -> &str {
        &self.story()[within.0]
    }

    /// The ids of the parked entities of all worlds, sorted.
    pub fn parked(&self) -> Vec<String> {
        let mut parked = self.world().query::<(&Thing, &Parked)>();
        let mut ids: Vec<_> = parked.iter().map(|(thing, _)| thing.id.spell(self.story())).collect();
        ids.sort();
        ids
    }

    /// Does what the `spawn` command does.
    pub fn spawn(&mut self, object_type: &str, id: &str, at: Point) -> Result<Entity, Refusal> {
        let story = self.story();
        let of = story.object_types.iter().position(|it| story[story[it.thing].id] == *object_type);
        let of = of.ok_or_else(|| Refusal::unknown("object type", object_type))?;
        let name = self.content.intern(id);
        let free = rules::loose_id(self.story(), Ref::Named(name), Context::GAME, self.room_index());
        let free = free.filter(|_| !id.is_empty() && !id.contains('.'));
        let id = free.ok_or_else(|| Refusal::new(format!("\"{id}\" cannot be the id of a loose object")))?;
        Ok(self.run().spawn_at(id, Spawned::Object(ObjectTypeId::new(of)), at))
    }

    /// Gives a loose entity a tag, such as one in `travel.carry`.
    pub fn tag(&mut self, id: &str, tag: &str) -> Result<(), Refusal> {
        let entity = self.query().find_thing(id).and_then(|id| self.parts.stage.loose(id));
        let entity = entity.ok_or_else(|| Refusal::unknown("loose object", id))?;
        self.parts.stage.tag(entity, self.content.intern(tag));
        Ok(())
    }

    /// Has components of this type saved, under `name`, with the heroes and loose entities that carry them. What a save
    /// holds under a name that is not registered is kept, and appears when it is.
    pub fn register_component<T: Component + Serialize + DeserializeOwned>(&mut self, name: &str) {
        self.parts.host.register_component::<T>(name, self.parts.stage.world_mut());
    }

    /// Registers a service under one of the names in `travel.scoped`.
    pub fn register_service(&mut self, name: &str, service: impl ScopedService) -> Result<(), Refusal> {
        let story = self.content.story();
        if !story.travel.scoped.iter().any(|scoped| scoped == name) {
            return Err(Refusal::new(format!("\"{name}\" is not in travel.scoped")));
        }
        self.parts.host.register_service(name, service, &story[self.parts.stage.live_world()]);
        Ok(())
    }

    /// The service registered under `name`.
    pub fn service<T: ScopedService>(&mut self, name: &str) -> Option<&mut T> {
        self.parts.host.service(name)
    }

    /// A flag's value, by any name that content may use for it; none while it is unset.
    pub fn flag(&self, name: &str) -> Option<FlagValue> {
        let value = self.query().read(self.content.find_flag(name)?, Context::GAME)?;
        Some(FlagValue::of(self.story(), &value))
    }

    /// A flag's value as a number, whole or not; none for a text, and while it is unset.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.query().read(self.content.find_flag(name)?, Context::GAME)?.value(self.story()).real()
    }

    /// The flags that are set: room variables as `room.name`, and scoped flags as the live world has them.
    pub fn flags(&self) -> BTreeMap<String, FlagValue> {
        let (story, facts, live) = (self.story(), &self.parts.facts, self.parts.stage.live_world());
        let variable = |room: RoomId, name| format!("{}.{}", &story[story[room].id], &story[name]);
        let defaults = (0..story.rooms.len()).map(RoomId::new);
        let defaults = defaults
            .flat_map(|room| story[room].vars.iter().map(move |&(name, it)| (variable(room, name), Datum::Value(it))));
        let set = facts.iter().filter_map(|(fact, value)| {
            let name = match fact {
                Fact::Flag(name) => story[name].to_owned(),
                Fact::WorldFlag { world, flag } if world == live => story[flag].to_owned(),
                Fact::Var(room, name) => variable(room, name),
                _ => return None,
            };
            Some((name, facts.with_words(fact, value)))
        });
        defaults.chain(set).map(|(name, value)| (name, FlagValue::of(story, &value))).collect()
    }
}

/// For the packer and the player.
#[doc(hidden)]
impl Game {
    pub fn story(&self) -> &Story {
        self.content.story()
    }

    /// To append to, and for nothing else.
    pub fn story_mut(&mut self) -> &mut Story {
        self.content.story_mut()
    }

    pub fn room_index(&self) -> RoomId {
        self.parts.stage.room()
    }

    /// Tests a condition in the current room.
    pub fn holds(&self, cond: &Cond) -> bool {
        self.query().test(cond, Context::GAME)
    }
}
