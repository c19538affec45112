//! Starts and stops walks, and decides where someone stands to deal with a thing.

use hecs::Entity;

use super::walking::scale_at;
use super::{InWorld, Parked, Stance, Thing, ThingId, Walking};
use crate::event::Event;
use crate::game::Game;
use wayfare_format::Placement;
use wayfare_format::Point;

const DEFAULT_SPEED: f64 = 150.0;
/// How far apart two people stand, in heights of the hero.
const ARMS_LENGTH: f64 = 0.55;

impl Game {
    pub(crate) fn plan_walk(
        &self,
        thing: &Thing,
        path: std::sync::Arc<[Point]>,
        goal: Point,
        by_script: bool,
    ) -> Walking {
        let speed = thing.character.map_or(DEFAULT_SPEED, |character| self.story[character].speed);
        Walking::new(path, goal, speed, self.story.scene(self.here()).scale, by_script)
    }

    /// Sends a thing towards `goal`, and says whether that takes time. Out of sight it is there at once.
    pub(crate) fn walk(&mut self, id: ThingId, goal: Point, by_script: bool) -> bool {
        self.stop_walk(id);
        let room = self.here();
        let in_sight = |&entity: &Entity| self.stance(entity).room == room && !self.world.satisfies::<&Parked>(entity);
        let (Some(entity), Some(thing)) = (self.entities.get(&id).copied().filter(in_sight), self.thing(id)) else {
            self.change_stance(id, |stance| stance.at = goal);
            return false;
        };
        if self.story[room].close_up {
            return false;
        }
        self.reroute();
        let from = self.stance(entity).at;
        let path = self.open_floor().route(from, goal);
        let end = path.last().copied().unwrap_or(from);
        let walking = self.plan_walk(&thing, path.into(), goal, by_script);
        self.change_stance(id, |stance| walking.apply(stance));
        let takes_time = walking.left() > 0;
        if !self.skipping && takes_time {
            let who = thing.character.map_or_else(|| self.spell_id(id), |it| self.story[self.story[it].id].to_owned());
            self.tell(Event::Walk { who, path: walking.path.to_vec() });
        }
        if takes_time {
            _ = self.world.insert_one(entity, walking);
        }
        if takes_time && id == self.hero_id() {
            self.lead_followers(end);
        }
        takes_time
    }

    /// Plans every walk again if a gate has changed since it was planned.
    pub(crate) fn reroute(&mut self) {
        let gates = self.gates();
        if gates == self.floors.planned_for {
            return;
        }
        self.floors.planned_for = gates;
        for entity in self.by_id(self.walkers()) {
            let errand = self.world.query_one_mut::<(&Thing, &Walking)>(entity);
            if let Ok((id, goal, by_script)) =
                errand.map(|(thing, walking)| (thing.id, walking.goal, walking.by_script))
            {
                self.walk(id, goal, by_script);
            }
        }
    }

    fn walkers(&self) -> Vec<Entity> {
        self.world.query::<(Entity, &Walking)>().iter().map(|found| found.0).collect()
    }

    pub(crate) fn stop_walk(&mut self, id: ThingId) {
        if let Some(&entity) = self.entities.get(&id).filter(|&&entity| self.world.satisfies::<&Walking>(entity)) {
            _ = self.world.remove_one::<Walking>(entity);
        }
    }

    pub(crate) fn is_walking(&self, id: ThingId) -> bool {
        self.entities.get(&id).is_some_and(|&entity| self.world.satisfies::<&Walking>(entity))
    }

    /// Whether a script is walking it somewhere.
    fn is_on_errand(&self, id: ThingId) -> bool {
        self.entities.get(&id).is_some_and(|&it| self.world.get::<&Walking>(it).is_ok_and(|walk| walk.by_script))
    }

    pub(crate) fn stop_script_walk(&mut self, id: ThingId) {
        if self.is_on_errand(id) {
            self.stop_walk(id);
        }
    }

    /// Ends every walk. What a room declares gets to where it was going, for its script goes on from there.
    pub(crate) fn stop_all_walks(&mut self) {
        for entity in self.walkers() {
            let (Ok(mut walking), false) =
                (self.world.remove_one::<Walking>(entity), self.world.satisfies::<&InWorld>(entity))
            else {
                continue;
            };
            walking.elapsed = u32::MAX;
            self.world.query_one_mut::<&mut Stance>(entity).into_iter().for_each(|stance| walking.apply(stance));
        }
    }

    /// Sends the followers after a hero who is going to `goal`.
    pub(crate) fn lead_followers(&mut self, goal: Point) {
        for (rank, entity) in self.followers().into_iter().enumerate() {
            let (Some(thing), from) = (self.component::<Thing>(entity), self.stance(entity).at) else { continue };
            let spot = self.beside(goal, if from.x < goal.x { -1.0 } else { 1.0 }, rank);
            if from.distance(goal) > spot.distance(goal) + 1.0 || self.world.satisfies::<&Walking>(entity) {
                self.walk(thing.id, spot, false);
            }
        }
    }

    /// The floor beside `point`, on the `side` (-1 is left) if there is room there. Each `rank` is further out.
    pub(crate) fn beside(&mut self, point: Point, side: f64, rank: usize) -> Point {
        let height = self.story[self.story[self.state.active].character].height;
        let gap =
            height * ARMS_LENGTH * scale_at(self.story.scene(self.here()).scale, point.y) * (1.0 + rank as f64 * 0.9);
        let floor = self.open_floor();
        let [near, far] = [side, -side].map(|side| floor.nearest(Point::new(point.x + side * gap, point.y)));
        if near.distance(point) < gap * 0.6 && far.distance(point) > near.distance(point) { far } else { near }
    }

    /// Where someone who comes from `from` stands to deal with `target`.
    pub(crate) fn approach(&mut self, target: ThingId, from: Point) -> Option<Point> {
        let (thing, at) = (self.thing(target)?, self.stance_of(target)?.at);
        let def = self.def_of(&thing);
        let has_moved =
            |placement: &Placement| matches!(*placement, Placement::Standing { at: laid, .. } if laid != at);
        if let Some(given) = def.filter(|def| !has_moved(&def.placement)).and_then(|def| def.approach) {
            return Some(given);
        }
        if def.is_some_and(|def| def.placement == Placement::Nowhere) && self.loose(target).is_none() {
            return None;
        }
        let stands_in_the_way = thing.character.is_some() || self.loose(target).is_some();
        Some(match stands_in_the_way {
            true => self.beside(at, if from.x < at.x { -1.0 } else { 1.0 }, 0),
            false => self.open_floor().nearest(at),
        })
    }
}
