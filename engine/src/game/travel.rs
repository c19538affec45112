//! Travel as a host program sees it.

use wayfare_format::{DestinationDef, Millis, Point};

use super::Game;
use crate::refusal::Refusal;
use crate::rules::{Spawned, ThingId};
use crate::run::Run;
use crate::travel::{Departure, Destination, NewDestination, Trip, TripRefusal, Unlocking};

impl Game {
    /// The travel service.
    pub fn travel(&mut self) -> TravelService<'_> {
        TravelService(self)
    }

    /// Every destination, in the order of the screen.
    pub fn destinations(&self) -> Vec<Destination> {
        self.view().destinations()
    }

    /// What a trip to `destination` would take now, once the game's own `travel.depart` hooks have had their say. A
    /// host's closures are not asked, since asking may change them.
    pub fn quote(&self, destination: &Destination) -> Departure {
        self.view().quote(destination)
    }

    /// The trip under way.
    pub fn trip(&self) -> Option<Trip> {
        self.view().trip()
    }

    /// Whether the travel screen is open.
    pub fn travel_open(&self) -> bool {
        self.parts.travel.screen().is_some()
    }

    /// The live world; empty before any arrival.
    pub fn live_world_name(&self) -> &str {
        &self.story()[self.parts.stage.live_world()]
    }
}

/// Asks for trips, opens the screen, and adds shuttles, destinations and hooks. [`Game::travel`] gives one.
pub struct TravelService<'a>(&'a mut Game);

impl TravelService<'_> {
    /// Runs the listeners of whatever `change` raises.
    fn changing<T>(&mut self, change: impl FnOnce(&mut Run) -> T) -> T {
        let mut run = self.0.run();
        let outcome = change(&mut run);
        run.run_round();
        outcome
    }

    /// Every destination, in the order of the screen.
    pub fn destinations(&self) -> Vec<Destination> {
        self.0.destinations()
    }

    /// The destination where the hero last arrived.
    pub fn current(&self) -> Option<String> {
        self.0.parts.stage.destination().map(|id| self.0.story()[id].to_owned())
    }

    /// The live world; empty before any arrival.
    pub fn world(&self) -> String {
        self.0.live_world_name().to_owned()
    }

    /// Starts a trip; a `free` one takes nothing from the bag.
    pub fn travel(&mut self, id: &str, free: bool) -> Result<(), TripRefusal> {
        self.changing(|run| run.depart(id, free))
    }

    /// The trip under way.
    pub fn trip(&self) -> Option<Trip> {
        self.0.trip()
    }

    /// Opens a destination, and says whether it is open now: a hook may keep it locked.
    pub fn unlock(&mut self, id: &str) -> bool {
        let id = self.0.story().names.find(id);
        self.changing(|run| id.is_some_and(|id| run.unlock_destination(id, false)))
    }

    /// Whether the world of this destination has been visited.
    pub fn visited(&self, id: &str) -> bool {
        self.destinations().iter().any(|destination| destination.id == id && destination.visited)
    }

    /// Opens the screen, at a shuttle of the room or at none. The error is a hook's reason, or `unknown`.
    pub fn open(&mut self, shuttle: Option<&str>) -> Result<(), String> {
        let game = self.0.query();
        let find = |id| game.target_named(id).ok().filter(|&id| game.stage.shuttle_of(id).is_some()).ok_or("unknown");
        let shuttle = shuttle.map(find).transpose()?;
        self.changing(|run| run.open_screen(shuttle))
    }

    /// Closes the screen.
    pub fn close(&mut self) {
        self.changing(|run| run.close_screen());
    }

    /// Whether the screen is open.
    pub fn is_open(&self) -> bool {
        self.0.travel_open()
    }

    /// The shuttle that the screen was opened at.
    pub fn shuttle(&self) -> Option<String> {
        Some(self.0.parts.travel.screen()?.shuttle?.spell(self.0.story()))
    }

    /// Places a shuttle in the current room, and answers its id. `yaw` is in degrees; from 90 to 270 it faces left.
    pub fn place_shuttle(&mut self, at: Point, yaw: Option<f64>, label: Option<&str>) -> String {
        let game = &mut *self.0;
        let mut ids = (1..).map(|number| format!("shuttle-{number}"));
        let id = ids.find(|id| game.query().find_thing(id).is_none()).unwrap_or_default();
        let (name, label) = (game.content.intern(&id), label.map(|label| game.content.intern_text(label, "")));
        game.run().spawn_at(ThingId::anywhere(name), Spawned::Shuttle { label, yaw: yaw.unwrap_or(0.0) }, at);
        id
    }

    /// Adds a destination, or replaces the one of that id. One whose scene or entry does not exist is listed, and a trip
    /// to it is refused. It is no part of a save: add it again before loading one.
    pub fn add_destination(&mut self, new: &NewDestination) -> Result<(), Refusal> {
        let (content, trip) = (&mut self.0.content, self.0.parts.travel.trip());
        let cost = |(id, count): &(String, u32)| {
            Ok((content.find_item(id).ok_or_else(|| Refusal::unknown("item", id))?, *count))
        };
        let cost = new.cost.iter().map(cost).collect::<Result<_, _>>()?;
        let landing = content.find_room(&new.scene).and_then(|room| match &new.entry {
            Some(entry) => Some((room, Some(content.marker(room, content.story().names.find(entry)?)?))),
            None => Some((room, content.story().scene(room).points.first().map(|point| point.1))),
        });
        let def = DestinationDef {
            id: content.intern(&new.id),
            name: content.intern_text(&new.name, ""),
            description: new.description.as_ref().map(|text| content.intern_text(text, "")),
            room: landing.map(|landing| landing.0),
            entry: landing.and_then(|landing| landing.1),
            world: content.intern(new.world.as_ref().unwrap_or(&new.id)),
            cost,
            duration: (new.seconds * 1000.0).round() as Millis,
            open: !new.locked,
            opens_when: None,
            order: new.order,
        };
        Refusal::unless(trip.is_none_or(|trip| trip.to != def.id), "a trip to it is under way")?;
        let destinations = &mut content.story_mut().travel.destinations;
        match destinations.iter_mut().find(|known| known.id == def.id) {
            Some(known) => *known = def,
            None => destinations.push(def),
        }
        Ok(())
    }

    /// Adds a `travel.depart` hook. An error cancels the trip, and is the reason.
    pub fn on_depart(&mut self, hook: impl FnMut(&mut Departure) -> Result<(), String> + Send + 'static) {
        self.0.parts.hooks.on_depart(Box::new(hook));
    }

    /// Adds a `travel.unlock` hook. With false the destination stays locked.
    pub fn on_unlock(&mut self, hook: impl FnMut(&Unlocking) -> bool + Send + 'static) {
        self.0.parts.hooks.on_unlock(Box::new(hook));
    }

    /// Adds a `travel.open` hook, which is given the shuttle's id. An error keeps the screen shut, and is the reason.
    pub fn on_open(&mut self, hook: impl FnMut(Option<&str>) -> Result<(), String> + Send + 'static) {
        self.0.parts.hooks.on_open(Box::new(hook));
    }
}
