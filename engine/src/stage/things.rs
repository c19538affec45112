//! What stands where. A room's own things are entities only while it is on screen.

use hecs::{Entity, Without};
use wayfare_format::{Name, Point, Story, TextId};

use super::{InWorld, Parked, Shuttle, Stage, Stance};
use crate::facts::Map;
use crate::rules::{Thing, ThingId};

impl Stage {
    /// The thing, whether it is an entity now or only declared by another room.
    pub fn thing(&self, story: &Story, id: ThingId) -> Option<Thing> {
        match self.entity(id) {
            Some(entity) => self.component(entity),
            None => id.room.and_then(|_| Thing::fixed(story, id)),
        }
    }

    /// The live entities of the current room, in no particular order.
    pub fn in_room(&self) -> Vec<(Entity, Thing)> {
        let room = self.room();
        let mut live = self.world.query::<Without<(Entity, &Thing, &Stance), &Parked>>();
        live.iter().filter(|found| found.2.room == room).map(|(entity, thing, _)| (entity, *thing)).collect()
    }

    pub fn stance(&self, entity: Entity) -> Stance {
        self.component(entity).unwrap_or(Stance::at(self.room(), Point::default()))
    }

    /// How a thing stands, in whichever room it is.
    pub fn stance_of(&self, story: &Story, id: ThingId) -> Option<Stance> {
        if let Some(entity) = self.entity(id) {
            return self.component(entity);
        }
        let (room, def) = (id.room?, Thing::fixed(story, id)?.definition(story)?);
        self.remembered.get(&id).copied().or(Some(Stance::laid_out(room, def)))
    }

    /// Changes how a thing stands within its room.
    pub fn change_stance(&mut self, story: &Story, id: ThingId, change: impl FnOnce(&mut Stance)) {
        if let Some(entity) = self.entity(id) {
            if let Ok((stance, parked)) = self.world.query_one_mut::<(&mut Stance, Option<&Parked>)>(entity) {
                change(stance);
                if parked.is_some() {
                    self.parked_records.take();
                }
            }
        } else if let Some(mut stance) = self.stance_of(story, id) {
            change(&mut stance);
            self.remember(id, stance);
        }
    }

    /// Keeps how a thing stands in a room that is not on screen.
    pub fn remember(&mut self, id: ThingId, stance: Stance) {
        self.remembered.insert_mut(id, stance);
    }

    pub fn remembered(&self, id: ThingId) -> Option<Stance> {
        self.remembered.get(&id).copied()
    }

    /// Takes a remembered stance back out.
    pub(super) fn recall(&mut self, id: ThingId) -> Option<Stance> {
        let stance = self.remembered.get(&id).copied()?;
        self.remembered.remove_mut(&id);
        Some(stance)
    }

    pub fn world_of(&self, entity: Entity) -> Name {
        self.component::<InWorld>(entity).map_or(Name::default(), |within| within.0)
    }

    pub fn shuttle_of(&self, id: ThingId) -> Option<Shuttle> {
        self.component(self.entity(id)?)
    }

    pub fn name_of(&self, story: &Story, id: ThingId) -> Option<TextId> {
        let thing = self.thing(story, id)?;
        let shuttle = || self.shuttle_of(id).map(|shuttle| shuttle.label.unwrap_or(story.travel.shuttle_name));
        thing.definition(story).and_then(|def| def.name).or(thing.character.map(|it| story[it].name)).or_else(shuttle)
    }

    /// Makes entities of what the current room declares.
    pub fn spawn_room_things(&mut self, story: &Story) {
        let room = self.room();
        let defs = &story.scene(room).things;
        let standing = |&def| {
            let thing = Thing::declared(story, room, def);
            (thing, self.recall(thing.id).unwrap_or_else(|| Stance::laid_out(room, &story[def])))
        };
        let things: Vec<_> = defs.iter().map(standing).collect();
        for (&def, entity) in defs.iter().zip(self.world.spawn_batch(things).collect::<Vec<_>>()) {
            if let Some(shuttle) = story[def].shuttle {
                _ = self.world.insert_one(entity, Shuttle { label: shuttle.label });
            }
            self.entities.insert(ThingId::of(room, story[def].id), entity);
        }
    }

    /// The remembered stances, with those in the current room that are no longer the layout's.
    pub(super) fn all_remembered(&self, story: &Story) -> Map<ThingId, Stance> {
        let mut remembered = self.remembered.clone();
        for (thing, stance) in self.world.query::<Without<(&Thing, &Stance), &InWorld>>().iter() {
            if thing.definition(story).is_some_and(|def| *stance != Stance::laid_out(stance.room, def)) {
                remembered.insert_mut(thing.id, *stance);
            }
        }
        remembered
    }

    /// Takes away what the current room declares, and remembers whatever has moved.
    pub fn despawn_room_things(&mut self, story: &Story) {
        self.remembered = self.all_remembered(story);
        let declared = self.world.query_mut::<Without<(Entity, &Thing), &InWorld>>();
        for (entity, id) in declared.into_iter().map(|(entity, thing)| (entity, thing.id)).collect::<Vec<_>>() {
            self.entities.remove(&id);
            _ = self.world.despawn(entity);
        }
    }
}
