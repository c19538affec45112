//! Who is walking, and the system that moves them on.

use hecs::Entity;
use wayfare_format::{Millis, Point, Story};

use super::{Freedom, InWorld, Stage, Stance, Walking};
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

    pub fn has_walkers(&mut self) -> bool {
        self.world.query_mut::<&Walking>().into_iter().next().is_some()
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
            if let Ok(walking) = self.world.remove_one::<Walking>(entity)
                && !self.has::<InWorld>(entity)
                && let Ok(stance) = self.world.query_one_mut::<&mut Stance>(entity)
            {
                walking.apply_at(f64::INFINITY, stance);
            }
        }
    }

    /// Moves every walker on by `ms`, and ends the walks that are over.
    pub(super) fn advance_walks(&mut self, ms: Millis, freedom: &Freedom) {
        let mut arrived = Vec::new();
        for (entity, who, walking, stance) in self.world.query_mut::<(Entity, &Thing, &mut Walking, &mut Stance)>() {
            if walking.is_moving(freedom, who.id) {
                walking.elapsed = walking.elapsed.saturating_add(ms);
                walking.apply(stance);
                arrived.extend(walking.is_over().then_some(entity));
            }
        }
        for entity in arrived {
            _ = self.world.remove_one::<Walking>(entity);
        }
    }

    /// Takes a walker over the edge that they have come to.
    pub fn cross(&mut self, entity: Entity) {
        if let Ok((walking, stance)) = self.world.query_one_mut::<(&mut Walking, &mut Stance)>(entity) {
            walking.cross(stance);
        }
    }

    /// Ends a walk whose last edge was crossed in its last instant, and says whether there was one.
    pub fn end_walk_if_over(&mut self, entity: Entity) -> bool {
        match self.world.query_one_mut::<(&Walking, &mut Stance)>(entity) {
            Ok((walking, stance)) if walking.is_over() => walking.apply(stance),
            _ => return false,
        }
        self.world.remove_one::<Walking>(entity).is_ok()
    }

    /// How long until a walk comes to an edge, or ends.
    pub fn next_in_walks(&self, freedom: &Freedom) -> Option<Millis> {
        let mut walks = self.world.query::<(&Thing, &Walking)>();
        walks
            .iter()
            .filter(|(who, walking)| walking.is_moving(freedom, who.id))
            .map(|(_, walking)| walking.next_wake())
            .min()
    }
}
