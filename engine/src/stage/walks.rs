//! Who is walking, and the system that moves them on.

use hecs::Entity;
use wayfare_format::{Millis, Point, Story};

use super::{InWorld, Stage, Stance, Walking};
use crate::rules::{Thing, ThingId};

impl Stage {
    pub fn walking(&self, entity: Entity) -> Option<hecs::Ref<'_, Walking>> {
        self.world.get::<&Walking>(entity).ok()
    }

    pub fn is_walking(&self, id: ThingId) -> bool {
        self.entity(id).is_some_and(|entity| self.has::<Walking>(entity))
    }

    /// Whether the hero is on a walk that is no background script's.
    pub fn hero_is_walking(&self) -> bool {
        self.walking(self.hero_entity()).is_some_and(|walking| !walking.by_script)
    }

    pub fn start_walk(&mut self, entity: Entity, walking: Walking) {
        _ = self.world.insert_one(entity, walking);
    }

    /// Has the hero turn to `point` at the end of their walk.
    pub fn face_on_arrival(&mut self, point: Point) {
        if let Ok(walking) = self.world.query_one_mut::<&mut Walking>(self.hero_entity()) {
            walking.faces = Some(point);
        }
    }

    pub fn stop_walk(&mut self, id: ThingId) {
        if let Some(entity) = self.entity(id).filter(|&entity| self.has::<Walking>(entity)) {
            _ = self.world.remove_one::<Walking>(entity);
        }
    }

    /// Stops a thing only if it is a background script that walks it.
    pub fn stop_script_walk(&mut self, id: ThingId) {
        if self.entity(id).and_then(|entity| self.walking(entity)).is_some_and(|walking| walking.by_script) {
            self.stop_walk(id);
        }
    }

    fn walkers(&self) -> Vec<Entity> {
        self.world.query::<(Entity, &Walking)>().iter().map(|found| found.0).collect()
    }

    pub fn walkers_by_id(&self, story: &Story) -> Vec<Entity> {
        self.by_id(story, self.walkers())
    }

    /// A walker's id, its goal, and whether a background script sent it.
    pub fn errand(&self, entity: Entity) -> Option<(ThingId, Point, bool)> {
        let walking = self.walking(entity)?;
        Some((self.component::<Thing>(entity)?.id, walking.goal, walking.by_script))
    }

    /// Ends every walk. What a room declares gets to where it was going, because its script goes on from there.
    pub fn stop_all_walks(&mut self) {
        for entity in self.walkers() {
            if let Ok(mut walking) = self.world.remove_one::<Walking>(entity)
                && !self.has::<InWorld>(entity)
                && let Ok(stance) = self.world.query_one_mut::<&mut Stance>(entity)
            {
                walking.elapsed = Millis::MAX;
                walking.apply(stance);
            }
        }
    }

    /// Moves every walker on by `ms`, and ends the walks that are over.
    pub(super) fn advance_walks(&mut self, ms: Millis, at_rest: bool) {
        let mut arrived = Vec::new();
        for (entity, walking, stance) in self.world.query_mut::<(Entity, &mut Walking, &mut Stance)>() {
            if at_rest || !walking.by_script {
                walking.elapsed = walking.elapsed.saturating_add(ms);
                walking.apply(stance);
                arrived.extend((walking.left() == 0).then_some(entity));
            }
        }
        for entity in arrived {
            _ = self.world.remove_one::<Walking>(entity);
        }
    }

    /// How long until the next walk ends.
    pub fn next_arrival(&self, at_rest: bool) -> Option<Millis> {
        self.world.query::<&Walking>().iter().filter(|walking| at_rest || !walking.by_script).map(Walking::left).min()
    }
}
