//! Plans walks, and decides where someone stands to deal with a thing.

use hecs::Entity;
use wayfare_format::{OpenFloor, Placement, Point};

use super::Run;
use crate::event::Event;
use crate::query::Readable;
use crate::rules::{Sort, Thing, ThingId};
use crate::stage::{Parked, Reading, Walking};

impl Run<'_> {
    /// The current room's floor, with its gates as they are. One that cannot be read is a fault, and is empty.
    pub(super) fn floor(&mut self) -> &mut OpenFloor {
        let (ground, gates) = (self.story.scene(self.here()).ground, self.query().gates());
        self.stage.open_floor(ground, gates, || {
            self.content.ground(ground).unwrap_or_else(|error| {
                self.outbox.tell(Event::Fault { message: error.to_string() });
                Default::default()
            })
        })
    }

    /// Sends a thing towards `goal`, and says whether that takes time. Out of sight it is there at once.
    pub(super) fn walk(&mut self, id: ThingId, goal: Point, by_script: bool) -> bool {
        let (story, room) = (self.story, self.here());
        self.stage.stop_walk(id);
        let in_sight = |&entity: &Entity| self.stage.stance(entity).room == room && !self.stage.has::<Parked>(entity);
        let (Some(entity), Some(thing)) = (self.stage.entity(id).filter(in_sight), self.query().thing(id)) else {
            self.place(id, goal);
            return false;
        };
        if story[room].close_up || self.stage.is_held(id) {
            return false;
        }
        self.reroute();
        let from = self.stage.stance(entity).at;
        let path = self.floor().route(from, goal);
        let end = path.last().copied().unwrap_or(from);
        let walking = Walking::plan(story, (room, self.query().pacing_zones()), thing, path.into(), goal, by_script);
        self.stage.change_stance(story, id, |stance| walking.apply(stance));
        if walking.left() == 0 {
            return false;
        }
        if !self.outbox.is_skipping() {
            let who = thing.character.map_or_else(|| id.spell(story), |it| story[story[it].id].to_owned());
            self.outbox.tell(Event::Walk { who, path: walking.path.to_vec() });
        }
        self.cut_acting_short(id);
        self.stage.start_walk(entity, walking);
        if id == self.stage.hero_id() {
            self.lead_followers(end);
        }
        true
    }

    /// Puts a thing at a point at once.
    pub(super) fn place(&mut self, id: ThingId, at: Point) {
        self.stage.stop_walk(id);
        self.stage.release(self.story, id, Reading::Now);
        self.stage.change_stance(self.story, id, |stance| stance.at = at);
    }

    /// Plans every walk again if a gate or a zone's speed has changed since it was planned.
    pub(super) fn reroute(&mut self) {
        if !self.stage.plan_for(self.query().walking_conditions()) {
            return;
        }
        for entity in self.stage.walkers_by_id(self.story) {
            if let Some((id, goal, by_script)) = self.stage.errand(entity) {
                self.walk(id, goal, by_script);
            }
        }
    }

    /// Sends the followers after a hero who is going to `goal`.
    pub(super) fn lead_followers(&mut self, goal: Point) {
        for (rank, entity) in self.stage.followers(self.story).into_iter().enumerate() {
            let Some(thing) = self.stage.component::<Thing>(entity) else { continue };
            let from = self.stage.stance(entity).at;
            let spot = self.beside(goal, if from.x < goal.x { -1.0 } else { 1.0 }, rank);
            if from.distance(goal) > spot.distance(goal) + 1.0 || self.stage.has::<Walking>(entity) {
                self.walk(thing.id, spot, false);
            }
        }
    }

    /// Brings the followers who are in other rooms to the hero.
    pub(super) fn gather_followers(&mut self) {
        let mut absent = self.stage.followers(self.story);
        absent.retain(|&entity| self.stage.stance(entity).room != self.here());
        self.bring_beside_hero(&absent);
    }

    pub(super) fn bring_beside_hero(&mut self, entities: &[Entity]) {
        let hero = self.stage.stance(self.stage.hero_entity());
        for (rank, &entity) in entities.iter().enumerate() {
            let at = self.beside(hero.at, if hero.mirrored { 1.0 } else { -1.0 }, rank);
            self.stage.put_by_hero(self.story, entity, at);
        }
    }

    /// The floor beside `point`, on the `side` (-1 is left) if there is room there. Each `rank` is further out.
    fn beside(&mut self, point: Point, side: f64, rank: usize) -> Point {
        let gap = self.story.arms_length(self.stage.active(), self.here(), point) * (1.0 + rank as f64 * 0.9);
        self.floor().beside(point, side, gap)
    }

    /// Where someone who comes from `from` stands to deal with `target`.
    pub(super) fn approach(&mut self, target: ThingId, from: Point) -> Option<Point> {
        let (thing, at) = (self.query().thing(target)?, self.stage.stance_of(self.story, target)?.at);
        let (def, is_loose) = (thing.definition(self.story), thing.sort == Sort::Loose);
        let has_moved =
            |placement: &Placement| matches!(*placement, Placement::Standing { at: laid, .. } if laid != at);
        if let Some(given) = def.filter(|def| !has_moved(&def.placement)).and_then(|def| def.approach) {
            return Some(given);
        }
        if let Some((given, laid)) = def.and_then(|def| def.approach.zip(def.placement.position()))
            && self.stage.was_tweened(target)
        {
            return Some(self.floor().nearest(Point::new(given.x + at.x - laid.x, given.y + at.y - laid.y)));
        }
        if def.is_some_and(|def| def.placement == Placement::Nowhere) && !is_loose {
            return None;
        }
        let stands_in_the_way = thing.character.is_some() || is_loose;
        Some(match stands_in_the_way {
            true => self.beside(at, if from.x < at.x { -1.0 } else { 1.0 }, 0),
            false => self.floor().nearest(at),
        })
    }
}
