//! Arrivals, and the change of the live world.

use hecs::Entity;

use crate::event::TravelEvent;
use crate::game::Game;
use crate::story::Fact;
use crate::world::{Hero, InWorld, parking};
use wayfare_format::{DestinationDef, HeroId, Name, RoomId};

/// A world, and the destination in it; a room may declare a world that has none.
type Site = (Name, Option<Name>);

/// An arrival whose world is live, but whose hero is not yet placed.
#[derive(Default)]
pub(crate) struct Arrival {
    from: Option<Name>,
    to: Option<Name>,
    first: bool,
    carried: Vec<Entity>,
}

impl Game {
    pub(crate) fn destination(&self, id: Name) -> Option<&DestinationDef> {
        self.story.travel.destinations.iter().find(|destination| destination.id == id)
    }

    pub(crate) fn destination_of(&self, hero: Entity) -> Option<Name> {
        self.component::<Hero>(hero)?.destination
    }

    /// Where a hero arrives by entering `room`; none if they stay where they are.
    fn site_entered(&self, hero: Entity, room: RoomId) -> Option<Site> {
        let destinations = &self.story.travel.destinations;
        let current = self.destination_of(hero).and_then(|id| self.destination(id));
        let landing =
            destinations.iter().find(|it| it.room == Some(room) && current.is_none_or(|now| now.room != it.room));
        landing.map(|it| (it.world, Some(it.id))).or_else(|| {
            let world = self.story[room].world.filter(|&world| world != self.world_of(hero))?;
            Some((world, destinations.iter().find(|it| it.world == world).map(|it| it.id)))
        })
    }

    fn put_in_world(&mut self, hero: Entity, (world, destination): Site) {
        if let Ok((hero, within)) = self.world.query_one_mut::<(&mut Hero, &mut InWorld)>(hero) {
            (hero.destination, within.0) = (destination, world);
        }
        self.follow_hero();
    }

    /// Puts an inactive hero, with no arrival, in the world that entering `room` gives.
    pub(crate) fn settle_in_world(&mut self, hero: HeroId, room: RoomId) {
        let hero = self.heroes[hero.index()];
        if let Some(site) = self.site_entered(hero, room) {
            self.put_in_world(hero, site);
        }
    }

    /// Gives a hero who has never arrived the world of their room, else the active hero's.
    pub(crate) fn start_in_world(&mut self, hero: Entity) {
        let active = (self.live_world(), self.destination_of(self.hero_entity()));
        let site = self.site_entered(hero, self.stance(hero).room);
        self.put_in_world(hero, site.unwrap_or(active));
    }

    /// The scoped flags that the start has set become those of the world arrived in.
    pub(crate) fn first_arrival(&mut self) -> Arrival {
        let arrival = self.begin_arrival(self.here(), None);
        for (&fact, &value) in self.state.facts.values.clone().iter() {
            if let Fact::WorldFlag { flag, .. } = fact {
                self.record(fact, None);
                self.record(Fact::WorldFlag { world: self.live_world(), flag }, Some(value));
            }
        }
        for hero in self.heroes.clone().into_iter().skip(1) {
            self.start_in_world(hero);
        }
        arrival.unwrap_or_default()
    }

    /// If entering `room` is an arrival: parks, changes scope and unparks.
    pub(crate) fn begin_arrival(&mut self, room: RoomId, trip: Option<Name>) -> Option<Arrival> {
        let (hero, left) = (self.hero_entity(), self.live_world());
        let flown = trip.and_then(|id| self.destination(id)).map(|it| (it.world, Some(it.id)));
        self.state.trip.take_if(|_| trip.is_some());
        let (world, to) = flown.or_else(|| self.site_entered(hero, room))?;
        let from = self.destination_of(hero);
        self.put_in_world(hero, (world, to));
        let mut carried = Vec::new();
        if world == left {
            self.host.tell_world(&self.story.travel.scoped, &self.story[world]);
        } else {
            self.swap_worlds(left);
            carried = parking::carry(&mut self.world, left, world, &self.story.travel.carry);
        }
        let first = !self.state.facts.is(Fact::WorldVisited(world));
        self.mark(Fact::WorldVisited(world));
        Some(Arrival { from, to, first, carried: self.by_id(carried) })
    }

    /// The live world was `left` and is now the active hero's.
    pub(crate) fn swap_worlds(&mut self, left: Name) {
        let (travel, entered) = (&self.story.travel, self.live_world());
        if entered == left {
            return;
        }
        if travel.park {
            parking::park(&mut self.world, left, &travel.carry);
        }
        self.host.tell_world(&travel.scoped, &self.story[entered]);
        parking::unpark(&mut self.world, entered);
        self.parked_records.forget();
    }

    pub(crate) fn complete_arrival(&mut self, arrival: Arrival) {
        self.bring_beside_hero(&arrival.carried);
        self.look_at_locks();
        if let Some(to) = arrival.to {
            let from = arrival.from.map(|from| self.story[from].to_owned());
            self.raise(TravelEvent::Arrived { from, to: self.story[to].to_owned(), first: arrival.first });
        }
    }
}
