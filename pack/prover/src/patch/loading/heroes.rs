//! Where the heroes are, where they came from, and their worlds and trips.

use wayfare_engine::probe::{WorldSite, site_entered};
use wayfare_format::{HeroId, Name, RoomId, Value};

use super::Loading;
use crate::facts::{StateVar, StoryFact, number, trail_value};
use crate::graph::{Graph, Limit, Test, When};
use crate::ranges::{MOST_CASES, longest_trip};

const NO_NAME: Value = Value::Text(Name(0));

fn room_in(trail: Value) -> Option<RoomId> {
    trail.number().filter(|&it| it > 0).map(|it| RoomId::new(it as usize - 1))
}

impl Loading<'_, '_> {
    /// Each hero of the old release that the new one has, with their new id.
    fn kept_heroes(&self) -> Vec<(HeroId, HeroId)> {
        let heroes = self.translation.heroes.iter().enumerate();
        heroes.filter_map(|(old, &new)| Some((HeroId::new(old), new?))).collect()
    }

    fn old_rooms(&self) -> impl Iterator<Item = RoomId> + use<> {
        (0..self.translation.rooms.len()).map(RoomId::new)
    }

    pub(super) fn trails(&mut self) {
        let (old, new) = (self.translation.old, self.translation.new);
        for (hero, later) in self.kept_heroes().into_iter().filter(|_| new.has_back) {
            if !old.has_back {
                self.guess_opener(hero, later);
                continue;
            }
            let is_opened = self.old_is_true(StateVar::Opener(hero, 0));
            for room in self.old_rooms().filter(|&room| old[room].close_up) {
                if self.translation.room(room).is_none_or(|room| !new[room].close_up) {
                    let parts = vec![is_opened, self.old_is_true(StateVar::At(hero, room))];
                    let is_there = self.out.graph.all(parts);
                    self.out.when(is_there, |out| out.give_up(Limit::LOST_OPENER));
                }
            }
            self.convert(StateVar::Previous(hero), |this, from| {
                Ok(trail_value(room_in(from).and_then(|room| this.translation.room(room))))
            });
            for depth in 0..old.rooms.len() {
                self.convert(StateVar::Opener(hero, depth), |this, opener| {
                    let Some(room) = room_in(opener) else { return Ok(opener) };
                    let kept = this.translation.room(room).filter(|&it| new[it].close_up == old[room].close_up);
                    kept.map(|room| trail_value(Some(room))).ok_or(Limit::LOST_OPENER)
                });
            }
        }
    }

    /// For a save that is older than the game's `back`.
    fn guess_opener(&mut self, hero: HeroId, later: HeroId) {
        let Some(cell) = self.later(StateVar::Opener(later, 0)) else { return };
        for room in self.old_rooms() {
            let Some(close_up) = self.translation.room(room).filter(|&it| self.translation.new[it].close_up) else {
                continue;
            };
            let (mut cases, mut none_yet) = (Vec::new(), self.old_is_true(StateVar::At(hero, room)));
            for opener in self.translation.bridge.likely_openers(close_up) {
                let rooms: Vec<_> = self.old_rooms().filter(|&it| self.translation.room(it) == Some(opener)).collect();
                let visits =
                    rooms.into_iter().map(|it| self.old_is_true(StateVar::Story(StoryFact::Visited(it)))).collect();
                let graph = &mut *self.out.graph;
                let is_visited = graph.any(visits);
                cases.push((graph.all(vec![none_yet, is_visited]), Some(opener)));
                let parts = vec![none_yet, graph.not(is_visited)];
                none_yet = graph.all(parts);
            }
            cases.push((none_yet, None));
            self.out.cases(cases, |out, opener| match opener {
                Some(_) => out.set(cell, trail_value(opener)),
                None => out.give_up(Limit::LOST_OPENER),
            });
        }
    }

    pub(super) fn world(&mut self, value: Value) -> Result<Value, &'static str> {
        let Value::Text(world) = value else { return Ok(value) };
        let world = self.translation.bridge.world(world);
        self.new.worlds.contains(&world).then_some(Value::Text(world)).ok_or(Limit::LOST_WORLD)
    }

    pub(super) fn travel(&mut self) {
        let (old, new) = (self.translation.old, self.translation.new);
        for (hero, _) in self.kept_heroes() {
            self.convert(StateVar::World(hero), Self::world);
            self.convert(StateVar::Destination(hero), |this, value| {
                let Some(from) = old.travel.destinations.iter().find(|it| Value::Text(it.id) == value) else {
                    return Ok(value);
                };
                let Some(to) = this.translation.bridge.destination(from.id).and_then(|id| new.destination(id)) else {
                    return Ok(NO_NAME);
                };
                (this.translation.bridge.world(from.world) == to.world)
                    .then_some(Value::Text(to.id))
                    .ok_or(Limit::LOST_WORLD)
            });
        }
        self.convert(StateVar::Screen, |this, screen| {
            let Some(index) = screen.number().filter(|&it| it > 0) else { return Ok(screen) };
            let shuttle = this.translation.bridge.thing(this.translation.unfolded.graph.shuttles[index as usize - 1]);
            let index = shuttle.and_then(|shuttle| this.new.graph.shuttles.get_index_of(&shuttle));
            index.map(|index| number(index + 1)).ok_or("the travel screen may be open at a shuttle that is gone")
        });
        self.convert(StateVar::Trip, |this, trip| match trip {
            Value::Text(to) if trip != NO_NAME => Ok(this.translation.trip(to).map_or(NO_NAME, Value::Text)),
            _ => Ok(trip),
        });
        let Some(left) = self.later(StateVar::TripLeft).filter(|_| self.new.counts_down) else { return };
        let (is_under_way, seconds) = (self.old_is_true(StateVar::Trip), longest_trip(old));
        let is_over = self.out.graph.not(is_under_way);
        self.out.when(is_over, |out| out.set(left, Value::Int(0)));
        if !self.translation.unfolded.counts_down {
            let values = (0..=seconds.min(MOST_CASES + 1)).map(|it| Some(Value::Int(it as i64)));
            self.out.when(is_under_way, |out| out.set_any(left, values.clone()));
        }
        let most = longest_trip(new).min(MOST_CASES);
        let is_too_long =
            if seconds > most { self.out.graph.is(left, Test::AtLeast(most as i64 + 1)) } else { When::NEVER };
        self.out.when(is_too_long, |out| out.lose_track(left));
    }

    pub(super) fn heroes(&mut self) {
        let first = self.new_side.heroes[0];
        for hero in
            (0..self.translation.heroes.len()).map(HeroId::new).filter(|&it| self.translation.hero(it).is_none())
        {
            let is_active = self.out.graph.is(Graph::ACTIVE, Test::Equals(number(hero.index())));
            self.out.when(is_active, |out| out.set(Graph::ACTIVE, number(first.index())));
            for room in (0..self.translation.rooms.len()).map(RoomId::new) {
                self.out.set(self.out.graph.at(hero, room), Value::Int(0));
            }
        }
        for hero in (0..self.translation.new.heroes.len()).map(HeroId::new) {
            let own = self.new_side.heroes[hero.index()];
            let mut has_no_room = When::of(own.index() >= self.translation.heroes.len());
            let mut gone = Vec::new();
            for room in self.old_rooms().filter(|_| has_no_room == When::NEVER).collect::<Vec<_>>() {
                let from = self.out.graph.at(own, room);
                let to = self.translation.room(room).map(|it| self.out.graph.at(own, self.new_side.rooms[it.index()]));
                let is_there = if to == Some(from) { When::NEVER } else { self.out.is_true(from) };
                match to {
                    Some(to) => self.out.when(is_there, |out| {
                        out.set(from, Value::Int(0));
                        out.set(to, Value::Bool(true));
                    }),
                    None => {
                        has_no_room = self.out.graph.any(vec![has_no_room, is_there]);
                        gone.push(from);
                    }
                }
            }
            self.put_at_start(hero, has_no_room, &gone);
        }
    }

    /// Puts a hero of the new release at their start, out of the rooms that are `gone`.
    fn put_at_start(&mut self, hero: HeroId, when: When, gone: &[crate::graph::Cell]) {
        let (story, room) = (self.translation.new, self.translation.start_room(hero));
        let site = site_entered(story, WorldSite::default(), room);
        let worlds: Vec<_> = self.new.worlds.iter().copied().map(Value::Text).collect();
        let destinations = story.travel.destinations.iter().map(|it| Value::Text(it.id)).chain([NO_NAME]).collect();
        let parts = [
            (StateVar::World as fn(HeroId) -> StateVar, site.map(|site| site.0), worlds),
            (StateVar::Destination, site.map(|site| site.1.unwrap_or_default()), destinations),
        ];
        for (var, own, values) in parts {
            let Some(to) = self.later(var(hero)) else { continue };
            self.out.when(when, |out| out.set(to, Value::Text(own.unwrap_or_default())));
            for active in (0..story.heroes.len()).map(HeroId::new).filter(|&it| it != hero && own.is_none()) {
                let Some(from) = self.later(var(active)) else { continue };
                let index = number(self.new_side.heroes[active.index()].index());
                let parts = vec![when, self.out.graph.is(Graph::ACTIVE, Test::Equals(index))];
                let follows = self.out.graph.all(parts);
                self.out.when(follows, |out| out.convert(from, to, values.iter().map(|&it| (it, vec![it]))));
            }
        }
        let start = self.out.graph.at(self.new_side.heroes[hero.index()], self.new_side.rooms[room.index()]);
        self.out.when(when, |out| {
            for &cell in gone {
                out.set(cell, Value::Int(0));
            }
            out.set(start, Value::Bool(true));
        });
    }
}
