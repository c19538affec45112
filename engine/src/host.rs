//! What a host program reaches for: the hecs world, flags, and its own components and services.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use hecs::{Component, Entity, EntityBuilder, EntityRef, World};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::game::Game;
use crate::play::Refusal;
use crate::story::{Context, Fact};
use crate::travel::Closures;
use crate::world::{InWorld, Parked, Tags, Thing};
use wayfare_format::Point;
use wayfare_format::{Cond, ObjectTypeId, Ref, RoomId, Story, Value};

/// What a flag holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum FlagValue {
    Bool(bool),
    Int(i64),
    Text(String),
}

/// A host's own state that is kept once per world. It is part of every save.
pub trait ScopedService: Any + Send {
    /// Told the live world on registering, on each arrival, and when a switch or a load changes it.
    fn set_world(&mut self, world: &str);

    /// Its state, for all worlds.
    fn save(&self) -> Json;

    /// Takes back what [`Self::save`] gave; null for a new game, or a save without it.
    fn load(&mut self, saved: Json);
}

/// Saved host data by its registered name.
pub(crate) type HostData = BTreeMap<String, Json>;

/// A save's components that the host has not registered, kept so that the next save still has them.
pub(crate) struct Unclaimed(HostData);

struct Registered {
    name: String,
    read: fn(EntityRef) -> Option<Json>,
    add: fn(&mut EntityBuilder, &Json) -> bool,
}

#[derive(Default)]
pub(crate) struct Host {
    pub hooks: Closures,
    components: Vec<Registered>,
    services: Vec<(String, Box<dyn ScopedService>)>,
    unclaimed_services: HostData,
}

impl Host {
    pub fn tell_world(&mut self, scoped: &[String], world: &str) {
        for name in scoped {
            self.services
                .iter_mut()
                .filter(|service| service.0 == *name)
                .for_each(|service| service.1.set_world(world));
        }
    }

    pub fn reset_services(&mut self) {
        self.load_services(HostData::new());
    }

    pub fn load_services(&mut self, mut saved: HostData) {
        self.services.iter_mut().for_each(|(name, service)| service.load(saved.remove(name).unwrap_or_default()));
        self.unclaimed_services = saved;
    }

    pub fn save_services(&self) -> HostData {
        let live = self.services.iter().map(|(name, service)| (name.clone(), service.save()));
        self.unclaimed_services.clone().into_iter().chain(live).collect()
    }

    pub fn has_components(&self) -> bool {
        !self.components.is_empty()
    }

    pub fn save_components(&self, entity: EntityRef) -> HostData {
        let mut saved = entity.get::<&Unclaimed>().map(|kept| kept.0.clone()).unwrap_or_default();
        saved.extend(self.components.iter().filter_map(|kind| Some((kind.name.clone(), (kind.read)(entity)?))));
        saved
    }

    pub fn load_components(&self, builder: &mut EntityBuilder, mut saved: HostData) {
        saved.retain(|name, json| !self.components.iter().any(|kind| kind.name == *name && (kind.add)(builder, json)));
        if !saved.is_empty() {
            builder.add(Unclaimed(saved));
        }
    }
}

impl Game {
    /// The hecs world, to query.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The hecs world, to add components of one's own to the engine's entities, and to change them. Entities are made
    /// anew by a load, and those that a room declares on each entry: find them by id.
    pub fn world_mut(&mut self) -> &mut World {
        self.parked_records.forget();
        &mut self.world
    }

    /// The entity of a hero, a loose object (even a parked one), or a thing of the current room.
    pub fn entity(&self, id: &str) -> Option<Entity> {
        self.find_thing(id).map(|id| self.entities[&id])
    }

    /// The author's id for one of the engine's entities.
    pub fn id_of(&self, entity: Entity) -> Option<String> {
        self.component::<Thing>(entity).map(|thing| self.spell_id(thing.id))
    }

    /// The name of the world that an entity is in.
    pub fn world_name(&self, within: &InWorld) -> &str {
        &self.story[within.0]
    }

    /// The ids of the parked entities of all worlds, sorted.
    pub fn parked(&self) -> Vec<String> {
        let mut ids: Vec<_> = self.world.query::<(&Thing, &Parked)>().iter().map(|it| self.spell_id(it.0.id)).collect();
        ids.sort();
        ids
    }

    /// Does what the `spawn` command does.
    pub fn spawn(&mut self, object_type: &str, id: &str, at: Point) -> Result<Entity, Refusal> {
        let of = self.story.object_types.iter().position(|it| self.story[self.story[it.thing].id] == *object_type);
        let of = of.ok_or_else(|| Refusal::unknown("object type", object_type))?;
        let name = self.intern(id);
        let free = self.loose_id(Ref::Named(name), Context::GAME).filter(|_| !id.is_empty() && !id.contains('.'));
        let id = free.ok_or_else(|| Refusal::new(format!("\"{id}\" cannot be the id of a loose object")))?;
        Ok(self.spawn_object(ObjectTypeId::new(of), id, at))
    }

    /// Gives a loose entity a tag, such as one in `travel.carry`.
    pub fn tag(&mut self, id: &str, tag: &str) -> Result<(), Refusal> {
        let entity =
            self.find_thing(id).and_then(|id| self.loose(id)).ok_or_else(|| Refusal::unknown("loose object", id))?;
        let tag = self.intern(tag);
        if let Ok(tags) = self.world_mut().query_one_mut::<&mut Tags>(entity) {
            tags.0 = tags.0.iter().copied().filter(|&known| known != tag).chain([tag]).collect();
        }
        Ok(())
    }

    /// Has components of this type saved, under `name`, with the heroes and loose entities that carry them. What a save
    /// holds under a name that is not registered is kept, and appears when it is.
    pub fn register_component<T: Component + Serialize + DeserializeOwned>(&mut self, name: &str) {
        self.host.components.push(Registered {
            name: name.to_owned(),
            read: |entity| serde_json::to_value(&*entity.get::<&T>()?).ok(),
            add: |builder, json| T::deserialize(json).map(|component| _ = builder.add(component)).is_ok(),
        });
        let waiting: Vec<_> = self.world.query_mut::<(Entity, &Unclaimed)>().into_iter().map(|found| found.0).collect();
        for entity in waiting {
            let mut builder = EntityBuilder::new();
            self.world
                .remove_one(entity)
                .into_iter()
                .for_each(|Unclaimed(it)| self.host.load_components(&mut builder, it));
            _ = self.world.insert(entity, builder.build());
        }
        self.parked_records.forget();
    }

    /// Registers a service under one of the names in `travel.scoped`.
    pub fn register_service(&mut self, name: &str, mut service: impl ScopedService) -> Result<(), Refusal> {
        if !self.story.travel.scoped.iter().any(|scoped| scoped == name) {
            return Err(Refusal::new(format!("\"{name}\" is not in travel.scoped")));
        }
        self.host.unclaimed_services.remove(name).into_iter().for_each(|saved| service.load(saved));
        service.set_world(self.live_world_name());
        self.host.services.retain(|known| known.0 != name);
        self.host.services.push((name.to_owned(), Box::new(service)));
        Ok(())
    }

    /// The service registered under `name`.
    pub fn service<T: ScopedService>(&mut self, name: &str) -> Option<&mut T> {
        let service: &mut dyn Any = &mut *self.host.services.iter_mut().find(|known| known.0 == name)?.1;
        service.downcast_mut()
    }

    /// A flag's value, by any name that content may use for it; none while it is unset.
    pub fn flag(&self, name: &str) -> Option<FlagValue> {
        self.read(self.flag_named(name)?, Context::GAME).map(|value| flag_value(&self.story, value))
    }

    /// The flags that are set: room variables as `room.name`, and scoped flags as the live world has them.
    pub fn flags(&self) -> BTreeMap<String, FlagValue> {
        let (story, live) = (&*self.story, self.live_world());
        let variable = |room: RoomId, name| format!("{}.{}", &story[story[room].id], &story[name]);
        let defaults = (0..story.rooms.len()).map(RoomId::new);
        let defaults =
            defaults.flat_map(|room| story[room].vars.iter().map(move |&(name, it)| (variable(room, name), it)));
        let set = self.state.facts.values.iter().filter_map(|(fact, &value)| match *fact {
            Fact::Flag(name) => Some((story[name].to_owned(), value)),
            Fact::WorldFlag { world, flag } if world == live => Some((story[flag].to_owned(), value)),
            Fact::Var(room, name) => Some((variable(room, name), value)),
            _ => None,
        });
        defaults.chain(set).map(|(name, value)| (name, flag_value(story, value))).collect()
    }
}

/// For the packer and the player.
#[doc(hidden)]
impl Game {
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// To append to, and for nothing else.
    pub fn story_mut(&mut self) -> &mut Story {
        Arc::make_mut(&mut self.story)
    }

    pub fn room_index(&self) -> RoomId {
        self.here()
    }

    /// Tests a condition in the current room.
    pub fn holds(&self, cond: &Cond) -> bool {
        self.test(cond, Context::GAME)
    }
}

pub(crate) fn flag_value(story: &Story, value: Value) -> FlagValue {
    match value {
        Value::Bool(value) => FlagValue::Bool(value),
        Value::Int(value) => FlagValue::Int(value),
        Value::Text(name) => FlagValue::Text(story[name].to_owned()),
    }
}
