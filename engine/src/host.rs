//! What a host program adds to a game and has saved with it: its own components and services.

use std::any::Any;
use std::collections::BTreeMap;

use hecs::{Component, Entity, EntityBuilder, EntityRef, World};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use wayfare_format::{Name, Story};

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
    components: Vec<Registered>,
    services: Vec<(String, Box<dyn ScopedService>)>,
    unclaimed_services: HostData,
}

impl Host {
    /// The service takes over what a save held under its name.
    pub fn register_service(&mut self, name: &str, mut service: impl ScopedService, world: &str) {
        if let Some(saved) = self.unclaimed_services.remove(name) {
            service.load(saved);
        }
        service.set_world(world);
        self.services.retain(|known| known.0 != name);
        self.services.push((name.to_owned(), Box::new(service)));
    }

    pub fn service<T: ScopedService>(&mut self, name: &str) -> Option<&mut T> {
        let service: &mut dyn Any = &mut *self.services.iter_mut().find(|known| known.0 == name)?.1;
        service.downcast_mut()
    }

    /// Tells the services the live world, in the order of `travel.scoped`.
    pub fn tell_world(&mut self, story: &Story, world: Name) {
        for name in &story.travel.scoped {
            if let Some((_, service)) = self.services.iter_mut().find(|service| service.0 == *name) {
                service.set_world(&story[world]);
            }
        }
    }

    pub fn load_services(&mut self, mut saved: HostData) {
        for (name, service) in &mut self.services {
            service.load(saved.remove(name).unwrap_or_default());
        }
        self.unclaimed_services = saved;
    }

    pub fn save_services(&self) -> HostData {
        let live = self.services.iter().map(|(name, service)| (name.clone(), service.save()));
        self.unclaimed_services.clone().into_iter().chain(live).collect()
    }

    /// The entities of `world` get what a save held for them under this name.
    pub fn register_component<T: Component + Serialize + DeserializeOwned>(&mut self, name: &str, world: &mut World) {
        self.components.push(Registered {
            name: name.to_owned(),
            read: |entity| serde_json::to_value(&*entity.get::<&T>()?).ok(),
            add: |builder, json| T::deserialize(json).map(|component| _ = builder.add(component)).is_ok(),
        });
        let waiting: Vec<_> = world.query_mut::<(Entity, &Unclaimed)>().into_iter().map(|found| found.0).collect();
        for entity in waiting {
            if let Ok(Unclaimed(saved)) = world.remove_one(entity) {
                let mut builder = EntityBuilder::new();
                self.load_components(&mut builder, saved);
                _ = world.insert(entity, builder.build());
            }
        }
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
