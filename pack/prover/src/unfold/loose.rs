//! Spawned objects and placed shuttles.
//!
//! Nothing is kept of parking: an object is parked exactly while the world that it is within is not the live one.

use wayfare_engine::probe::Owner;
use wayfare_format::{Name, RoomId, ThingDefId, Value};

use super::run::Run;
use crate::facts::{BESIDE, StateVar, StoryFact, ThingId, kind_value, number};
use crate::graph::{Test, When};

impl Run<'_, '_> {
    pub fn put_loose(&mut self, id: ThingId, def: Option<ThingDefId>) {
        let kinds = self.all.spawned.entry(id).or_default();
        if !kinds.contains(&def) {
            kinds.push(def);
        }
        self.mark_progress();
        let things = self.things(id);
        let is_another = self.some(things, |_, thing| When::of(thing.def != def));
        self.only_if(is_another, |run| run.remove_loose(id));
        self.set(StateVar::Kind(id), kind_value(def));
        self.place_here(id);
        for (when, world) in self.worlds(self.now.hero) {
            self.only_if(when, |run| run.set(StateVar::Within(id), Value::Text(world)));
        }
        if self.outline.has_followers {
            self.gather(id);
        }
    }

    fn place_here(&mut self, id: ThingId) {
        self.set(StateVar::Place(id), number(self.now.room.index() + 1));
    }

    pub fn remove_loose(&mut self, id: ThingId) {
        let tallies = self.outline.instance_tallies.iter().map(|&key| StoryFact::Tally(Owner::Thing(id), key));
        let facts = tallies.chain([StoryFact::State(id), StoryFact::Shown(id)]).map(StateVar::Story);
        for var in facts.chain([StateVar::Kind(id), StateVar::Place(id), StateVar::Within(id), StateVar::Follows(id)]) {
            self.reset(var);
        }
    }

    pub fn set_following(&mut self, id: ThingId, follows: bool) {
        if !follows {
            self.leave_behind(id, self.now.room);
        }
        self.set(StateVar::Follows(id), Value::Bool(follows));
        if follows {
            self.gather(id);
        }
    }

    fn gather(&mut self, id: ThingId) {
        let parts = [self.is(StateVar::Follows(id), Test::True), self.is_live(StateVar::Within(id))];
        let comes = self.and(parts);
        self.only_if(comes, |run| run.set(StateVar::Place(id), BESIDE));
    }

    fn leave_behind(&mut self, id: ThingId, room: RoomId) {
        let is_beside = self.equals(StateVar::Place(id), BESIDE);
        self.only_if(is_beside, |run| run.set(StateVar::Place(id), number(room.index() + 1)));
    }

    /// The followers of the world left stay in `room`, and those of the world that `change` makes live come.
    pub fn change_world(&mut self, room: RoomId, change: impl FnOnce(&mut Self)) {
        let matters = self.outline.has_followers && self.outline.worlds.len() > 1;
        let loose = self.all.loose.keys().filter(|_| matters);
        for &id in loose.clone() {
            self.leave_behind(id, room);
        }
        change(self);
        for &id in loose {
            self.gather(id);
        }
    }

    pub fn carry(&mut self, from: Name, to: Name) {
        let story = self.story;
        let is_carried = |def| {
            story
                .object_types
                .iter()
                .any(|it| Some(it.thing) == def && it.tags.iter().any(|tag| story.travel.carry.contains(tag)))
        };
        for &id in self.all.loose.keys() {
            let things = self.things(id);
            let parts = [
                self.some(things, |_, thing| When::of(is_carried(thing.def))),
                self.equals(StateVar::Within(id), Value::Text(from)),
            ];
            let comes = self.and(parts);
            self.only_if(comes, |run| {
                run.set(StateVar::Within(id), Value::Text(to));
                run.place_here(id);
            });
        }
    }
}
