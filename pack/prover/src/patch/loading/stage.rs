//! Loose objects, and where things stand.

use wayfare_compiler::lint::{Shift, shifted_by};
use wayfare_format::{HeroId, Name, Op, Ref, RoomId, Story, Value, Write};

use super::Loading;
use crate::facts::{BESIDE, StateVar, StoryFact, ThingId, kind_value, number};
use crate::graph::{Graph, Interned, Test, When};

/// Whether a reference in `story` may mean one of its things that goes by this id, or by this character's.
fn may_mean(story: &Story, reference: Ref, id: ThingId) -> bool {
    let character = wayfare_engine::probe::Thing::fixed(story, id).and_then(|thing| thing.character);
    let is_hero = story.heroes.iter().any(|hero| story[hero.character].id == id.name);
    let is_named = |name: Name| name == id.name || character.is_some_and(|who| story[who].id == name);
    reference.name().map_or(reference != Ref::Hero || is_hero, is_named)
}

impl Loading<'_, '_> {
    /// That the active hero is put in another room, or is no longer one.
    fn is_displaced(&mut self) -> When {
        let mut cases = Vec::new();
        for hero in (0..self.translation.heroes.len()).map(HeroId::new) {
            let rooms = (0..self.translation.rooms.len()).map(RoomId::new);
            for room in rooms.filter(|&room| self.translation.place(hero, room).1.is_none()).collect::<Vec<_>>() {
                let is_active = self.out.graph.is(Graph::ACTIVE, Test::Equals(number(hero.index())));
                let parts = vec![is_active, self.old_is_true(StateVar::At(hero, room))];
                cases.push(self.out.graph.all(parts));
            }
        }
        self.out.graph.any(cases)
    }

    pub(super) fn loose_objects(&mut self) {
        let (unfolded, old) = (self.translation.unfolded, self.translation.old);
        for &id in unfolded.loose.keys() {
            let kinds = self.translation.kinds(id);
            if kinds.iter().all(|kind| kind.1.is_none()) && self.translation.bridge.thing(id).is_none() {
                continue;
            }
            let is_kept = kinds.iter().any(|kind| kind.1.is_some());
            let parts = vec![self.old_is(StateVar::Place(id), BESIDE), self.is_displaced(), When::of(is_kept)];
            let is_left = self.out.graph.all(parts);
            self.out.when(is_left, |out| out.give_up("an object may be following a hero whose room is gone"));

            let lost_kinds =
                kinds.iter().filter(|kind| kind.1.is_none()).map(|kind| (StateVar::Kind(id), kind_value(kind.0)));
            let rooms = self.translation.rooms.iter().enumerate().filter(|room| room.1.is_none());
            let lost: Vec<_> = lost_kinds.chain(rooms.map(|room| (StateVar::Place(id), number(room.0 + 1)))).collect();
            let lost = lost.into_iter().map(|(var, value)| self.old_is(var, value)).collect();
            let is_lost = self.out.graph.any(lost);
            // If the room now declares a thing of that id, what was known of the object is known of that.
            let later = self.translation.bridge.thing(id);
            let is_declared =
                later.and_then(|id| wayfare_engine::probe::Thing::fixed(self.translation.new, id)).is_some();
            let facts = [StoryFact::State(id), StoryFact::Shown(id)].into_iter().filter(|_| !is_declared);
            let vars = [StateVar::Kind, StateVar::Place, StateVar::Within, StateVar::Follows].map(|var| var(id));
            let vars = vars.into_iter().chain(facts.map(StateVar::Story));
            let resets: Vec<_> = vars.filter_map(|var| Some((self.old(var)?.0, var.initial(old)))).collect();
            self.out.when(is_lost, |out| {
                for &(cell, value) in &resets {
                    out.set(cell, value);
                }
            });

            self.convert(StateVar::Kind(id), |_, value| {
                Ok(kinds
                    .iter()
                    .find(|kind| kind_value(kind.0) == value)
                    .and_then(|kind| kind.1)
                    .map_or(value, kind_value))
            });
            self.convert(StateVar::Place(id), |this, value| {
                let room = value.number().filter(|&it| it > 0).and_then(|it| this.translation.rooms[it as usize - 1]);
                Ok(room.map_or(value, |room| number(room.index() + 1)))
            });
            self.convert(StateVar::Within(id), Self::world);
        }
    }

    /// The things of the old release that become this one.
    fn earlier(&mut self, id: ThingId) -> Vec<ThingId> {
        let (old, unfolded) = (self.translation.old, self.translation.unfolded);
        let rooms = (0..old.rooms.len())
            .map(RoomId::new)
            .filter(|&room| id.room.is_some() && self.translation.room(room) == id.room);
        let declared = rooms.flat_map(|room| old.things_of(room).map(move |def| ThingId::of(room, def.id)));
        let mut found: Vec<_> = declared.chain(unfolded.loose.keys().copied()).collect();
        found.retain(|&it| self.translation.bridge.thing(it) == Some(id));
        for (hero, later) in self.translation.heroes.iter().enumerate() {
            if later.is_some_and(|later| ThingId::of_hero(self.translation.new, later).name == id.name) {
                found.push(ThingId::of_hero(old, HeroId::new(hero)));
            }
        }
        found
    }

    /// A walker keeps their point, which may be in another region now. One who has not moved follows the layout.
    pub(super) fn regions(&mut self) {
        let (old, unfolded) = (self.translation.old, self.translation.unfolded);
        let mut starts: Vec<_> = self.new.graph.floors.starts.iter().map(|(&id, &start)| (id, start)).collect();
        starts.sort_unstable();
        for (id, start) in starts {
            let cell = self.new.graph.cells.get_index_of(&StateVar::Region(id));
            let (Some(cell), Some(regions)) = (cell, id.room.and_then(|room| self.new.graph.floors.regions(room)))
            else {
                continue;
            };
            let moves = |thing: ThingId, op: &Op| match op.writes() {
                Some(Write::Stance(who)) => may_mean(old, who, thing),
                Some(Write::Whereabouts(who, _)) => may_mean(old, Ref::Named(old[who].id), thing),
                _ => false,
            };
            let may_move = |thing: ThingId| thing.room.is_none() || old.ops().any(|op| moves(thing, op));
            let has_moved = self.translation.rooms.contains(&id.room) && self.earlier(id).into_iter().any(may_move);
            let source = match self.sources[cell][..] {
                [only] if self.translation.rooms.iter().filter(|&&room| room == id.room).count() == 1 => Some(only),
                _ => None,
            };
            let to = self.new_side.cells[cell];
            match source.map(|source| unfolded.graph.cells[source.index()]) {
                _ if !has_moved => self.out.set(to, number(start)),
                Some(StateVar::Region(was))
                    if let Some(earlier) = was.room.and_then(|it| unfolded.graph.floors.regions(it)) =>
                {
                    let values = (0..earlier.count()).map(|region| {
                        let mut found = earlier.among(region, &regions).unwrap_or_default();
                        found.extend(
                            (!found.is_empty() && unfolded.graph.floors.starts[&was] == region).then_some(start),
                        );
                        (number(region), found.into_iter().map(number).collect())
                    });
                    self.out.convert(to, to, values);
                }
                _ => self.out.set_any(to, (0..regions.count()).map(|region| Some(number(region)))),
            }
        }
    }

    /// Where the old release's placing is not followed, it may be any that its commands can lead to.
    pub(super) fn placings(&mut self) {
        let (old, unfolded) = (self.translation.old, self.translation.unfolded);
        for (cell, sources) in self.sources.iter().enumerate() {
            let (StateVar::Placing(id), to) = (self.new.graph.cells[cell], self.new_side.cells[cell]) else { continue };
            let placings = self.new.graph.placings[&id].clone();
            if let [source] = sources[..]
                && let StateVar::Placing(was) = unfolded.graph.cells[source.index()]
            {
                let earlier = &unfolded.graph.placings[&was];
                let later = |index| [placings.same_as(earlier, index)].into_iter().chain((index == 0).then_some(0));
                self.out.convert(to, to, (0..earlier.count()).map(|it| (number(it), later(it).map(number).collect())));
                continue;
            }
            let things = self.earlier(id);
            let is_shifted =
                |op: &&Op| shifted_by(old, op).is_some_and(|what| things.iter().any(|&it| may_mean(old, what, it)));
            let rooms = (0..old.rooms.len())
                .map(RoomId::new)
                .filter(|&it| id.room.is_none() || self.translation.room(it) == id.room);
            let shifts: Vec<_> =
                rooms.flat_map(|room| old.ops().filter(is_shifted).map(move |op| Shift::of(old, op, room))).collect();
            let (mut found, mut next) = (Interned::from_iter([0]), 0);
            while let Some(&from) = found.get_index(next) {
                found.extend(shifts.iter().map(|shift| placings.after(from, shift)));
                next += 1;
            }
            self.out.set_any(to, found.into_iter().map(|index| Some::<Value>(number(index))));
        }
    }
}
