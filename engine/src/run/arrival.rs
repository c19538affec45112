//! Arrivals, and the change of the live world.

use hecs::Entity;
use wayfare_format::{HeroId, Name, RoomId};

use super::Run;
use crate::event::TravelEvent;
use crate::rules::Fact;

/// An arrival whose world is live, but whose hero is not yet placed.
#[derive(Default)]
pub(super) struct Arrival {
    from: Option<Name>,
    to: Option<Name>,
    first: bool,
    carried: Vec<Entity>,
}

impl Run<'_> {
    /// The scoped flags that the start has set become those of the world arrived in.
    pub(super) fn first_arrival(&mut self) -> Arrival {
        let arrival = self.begin_arrival(self.here(), None);
        for (fact, value) in self.facts.clone().iter() {
            if let Fact::WorldFlag { flag, .. } = fact {
                self.facts.set(fact, None);
                self.facts.set(Fact::WorldFlag { world: self.stage.live_world(), flag }, Some(value));
            }
        }
        for hero in 1..self.story.heroes.len() {
            self.stage.start_in_world(self.story, HeroId::new(hero));
        }
        arrival.unwrap_or_default()
    }

    /// If entering `room` is an arrival: parks, changes scope and unparks.
    pub(super) fn begin_arrival(&mut self, room: RoomId, trip: Option<Name>) -> Option<Arrival> {
        let (story, hero) = (self.story, self.stage.active());
        let (left, from) = self.stage.site_of(hero);
        if trip.is_some() {
            self.travel.end_trip();
        }
        let flown = trip.and_then(|id| story.destination(id)).map(|it| (it.world, Some(it.id)));
        let (world, to) = flown.or_else(|| self.stage.site_entered(story, hero, room))?;
        self.stage.put_in_world(hero, (world, to));
        let mut carried = Vec::new();
        if world == left {
            self.host.tell_world(story, world);
        } else {
            self.swap_worlds(left);
            carried = self.stage.carry(story, left);
        }
        let first = !self.facts.is(Fact::WorldVisited(world));
        self.facts.mark(Fact::WorldVisited(world));
        Some(Arrival { from, to, first, carried })
    }

    /// The live world was `left` and is now the active hero's.
    pub(super) fn swap_worlds(&mut self, left: Name) {
        let entered = self.stage.live_world();
        if entered != left {
            self.stage.park(self.story, left);
            self.host.tell_world(self.story, entered);
            self.stage.unpark();
        }
    }

    pub(super) fn complete_arrival(&mut self, arrival: Arrival) {
        self.bring_beside_hero(&arrival.carried);
        self.look_at_locks();
        if let Some(to) = arrival.to {
            let from = arrival.from.map(|from| self.story[from].to_owned());
            self.raise(TravelEvent::Arrived { from, to: self.story[to].to_owned(), first: arrival.first });
        }
    }
}
