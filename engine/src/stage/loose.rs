//! Spawned objects and placed shuttles.

use hecs::{Entity, With, Without};
use wayfare_format::{Facing, Name, Point, Story};

use super::{Follower, InWorld, Loose, Parked, Reading, Shuttle, Stage, Stance, Tags, Walking};
use crate::rules::{Spawned, Thing, ThingId};

impl Stage {
    pub fn loose(&self, id: ThingId) -> Option<Entity> {
        self.entity(id).filter(|&entity| self.has::<Loose>(entity))
    }

    /// The ids of all loose entities, parked or not, in no particular order.
    pub fn all_loose(&self) -> impl Iterator<Item = ThingId> {
        self.entities.keys().copied().filter(|&id| self.loose(id).is_some())
    }

    /// Puts a loose entity in the current room and the live world. One of the same id and type is moved there, even from
    /// a park; one of another type must have been despawned.
    pub fn spawn(&mut self, story: &Story, id: ThingId, what: Spawned, at: Point) -> Entity {
        self.changes += 1;
        let (room, within) = (self.room(), InWorld(self.live_world()));
        let thing = Thing::loose(story, id, what.def(story));
        let entity = match self.loose(id) {
            Some(entity) => {
                self.stop_walk(id);
                self.release(story, id, Reading::Now);
                self.change_stance(story, id, |old| (old.room, old.at) = (room, at));
                _ = self.world.remove_one::<Parked>(entity);
                _ = self.world.insert_one(entity, within);
                entity
            }
            None => {
                let laid_out = thing.definition(story).map_or(Stance::at(room, at), |def| Stance::laid_out(room, def));
                let tags = match what {
                    Spawned::Object(of) => Tags(story[of].tags.as_slice().into()),
                    Spawned::Shuttle { .. } => Tags::default(),
                };
                let entity = self.world.spawn((thing, Stance { at, ..laid_out }, within, tags, Loose));
                if let Some(shuttle) = thing.definition(story).and_then(|def| def.shuttle) {
                    _ = self.world.insert_one(entity, Shuttle { label: shuttle.label });
                }
                self.entities.insert(id, entity);
                entity
            }
        };
        if let Spawned::Shuttle { label, yaw } = what {
            let mut stance = Stance::at(room, at);
            stance.turn(if (90.0..=270.0).contains(&yaw.rem_euclid(360.0)) { Facing::Left } else { Facing::Right });
            _ = self.world.insert(entity, (stance, Shuttle { label }));
        }
        entity
    }

    /// Gives a loose entity that was just spawned what a save held of it.
    pub fn restore_loose(&mut self, entity: Entity, stance: Stance, world: Name, tags: Vec<Name>) {
        _ = self.world.insert(entity, (stance, InWorld(world), Tags(tags.into())));
    }

    /// Says whether there was such a loose entity.
    pub fn despawn(&mut self, id: ThingId) -> bool {
        let Some(entity) = self.loose(id) else { return false };
        if self.has::<Parked>(entity) {
            self.parked_records.take();
        }
        _ = self.world.despawn(entity);
        self.entities.remove(&id);
        self.forget_motions(id);
        self.changes += 1;
        true
    }

    pub fn tag(&mut self, entity: Entity, tag: Name) {
        if let Ok(tags) = self.world_mut().query_one_mut::<&mut Tags>(entity) {
            tags.0 = tags.0.iter().copied().filter(|&known| known != tag).chain([tag]).collect();
        }
    }

    pub fn is_follower(&self, id: ThingId) -> bool {
        self.entity(id).is_some_and(|entity| self.has::<Follower>(entity))
    }

    /// Says whether that changed anything.
    pub fn set_following(&mut self, id: ThingId, follows: bool) -> bool {
        let Some(entity) = self.loose(id).filter(|&it| self.has::<Follower>(it) != follows) else { return false };
        self.changes += 1;
        self.parked_records.take();
        if follows {
            _ = self.world.insert_one(entity, Follower);
        } else {
            _ = self.world.remove_one::<Follower>(entity);
            self.stop_walk(id);
        }
        true
    }

    /// Those who follow the hero in the live world, by id.
    pub fn followers(&self, story: &Story) -> Vec<Entity> {
        let live = self.live_world();
        let mut query = self.world.query::<Without<With<(Entity, &InWorld), &Follower>, &Parked>>();
        self.by_id(story, query.iter().filter(|(_, within)| within.0 == live).map(|found| found.0).collect())
    }

    pub(super) fn by_id(&self, story: &Story, mut entities: Vec<Entity>) -> Vec<Entity> {
        entities.sort_by_cached_key(|&entity| self.component::<Thing>(entity).map(|thing| thing.id.spell(story)));
        entities
    }

    /// Stands a loose entity of the live world at a point of the current room, facing the hero.
    pub fn put_by_hero(&mut self, story: &Story, entity: Entity, at: Point) {
        if let Some(thing) = self.component::<Thing>(entity) {
            self.end_tracks(story, thing.id, Reading::Now, |track| track.property.is_position());
        }
        let (room, hero) = (self.room(), self.position());
        _ = self.world.remove_one::<Walking>(entity);
        if let Ok(stance) = self.world.query_one_mut::<&mut Stance>(entity) {
            (stance.room, stance.at) = (room, at);
            stance.turn_towards(hero);
        }
    }
}
