//! Travel as a host program sees it.

use super::{Departure, TripRefusal, Unlocking};
use crate::game::Game;
use crate::play::Refusal;
use crate::story::{Context, Fact};
use crate::world::ThingId;
use wayfare_format::Point;
use wayfare_format::{DestinationDef, ItemId, Millis};

/// So many of an item.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Cost {
    pub item: String,
    pub name: String,
    pub count: u32,
}

/// A destination, as the travel screen lists it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Destination {
    pub id: String,
    pub name: String,
    pub description: Option<String>,
    pub world: String,
    pub cost: Vec<Cost>,
    /// What the bag lacks of the cost.
    pub missing: Vec<Cost>,
    pub seconds: f64,
    pub open: bool,
    /// The hero last arrived here.
    pub current: bool,
    pub affordable: bool,
    /// Its world has been visited.
    pub visited: bool,
}

/// The trip under way, with its times in seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Trip {
    pub to: String,
    pub left: f64,
    pub total: f64,
}

/// A destination that a host adds. The fields are those that a game writes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct NewDestination {
    pub id: String,
    pub name: String,
    pub scene: String,
    pub description: Option<String>,
    pub entry: Option<String>,
    pub world: Option<String>,
    pub cost: Vec<(String, u32)>,
    pub seconds: f64,
    pub locked: bool,
    pub order: f64,
}

impl NewDestination {
    /// Open, free and reached at once.
    pub fn new(id: &str, name: &str, scene: &str) -> Self {
        Self { id: id.into(), name: name.into(), scene: scene.into(), ..Self::default() }
    }
}

impl Game {
    /// The travel service.
    pub fn travel(&mut self) -> TravelService<'_> {
        TravelService(self)
    }

    /// Every destination, in the order of the screen.
    pub fn destinations(&self) -> Vec<Destination> {
        let mut defs: Vec<_> = self.story.travel.destinations.iter().collect();
        defs.sort_by(|a, b| a.order.total_cmp(&b.order));
        let view = |def: &DestinationDef| Destination {
            id: self.story[def.id].to_owned(),
            name: self.shown(def.name, Context::GAME),
            description: def.description.map(|text| self.shown(text, Context::GAME)),
            world: self.story[def.world].to_owned(),
            cost: def.cost.iter().map(|&(item, count)| self.cost(item, count)).collect(),
            missing: self.missing(def),
            seconds: f64::from(def.duration) / 1000.0,
            open: self.is_open(def),
            current: self.destination_of(self.hero_entity()) == Some(def.id),
            affordable: self.missing(def).is_empty(),
            visited: self.state.facts.is(Fact::WorldVisited(def.world)),
        };
        defs.into_iter().map(view).collect()
    }

    /// The trip under way.
    pub fn trip(&self) -> Option<Trip> {
        let seconds = |ms: Millis| f64::from(ms) / 1000.0;
        let trip = self.state.trip?;
        Some(Trip { to: self.story[trip.to].to_owned(), left: seconds(trip.left), total: seconds(trip.total) })
    }

    /// Whether the travel screen is open.
    pub fn travel_open(&self) -> bool {
        self.state.screen.is_some()
    }

    /// The live world; empty before any arrival.
    pub fn live_world_name(&self) -> &str {
        &self.story[self.live_world()]
    }

    fn cost(&self, item: ItemId, count: u32) -> Cost {
        let item = &self.story[item];
        Cost { item: self.story[item.id].to_owned(), name: self.shown(item.name, Context::GAME), count }
    }

    pub(super) fn missing(&self, destination: &DestinationDef) -> Vec<Cost> {
        let short = destination.cost.iter().map(|&(item, count)| (item, count.saturating_sub(self.count(item))));
        short.filter(|&(_, count)| count > 0).map(|(item, count)| self.cost(item, count)).collect()
    }
}

/// Asks for trips, opens the screen, and adds shuttles, destinations and hooks. [`Game::travel`] gives one.
pub struct TravelService<'a>(&'a mut Game);

impl TravelService<'_> {
    /// Runs the listeners of whatever `change` raises.
    fn changing<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        let outcome = change(self.0);
        self.0.run_round();
        outcome
    }

    /// Every destination, in the order of the screen.
    pub fn destinations(&self) -> Vec<Destination> {
        self.0.destinations()
    }

    /// The destination where the hero last arrived.
    pub fn current(&self) -> Option<String> {
        self.0.destination_of(self.0.hero_entity()).map(|id| self.0.story[id].to_owned())
    }

    /// The live world; empty before any arrival.
    pub fn world(&self) -> String {
        self.0.live_world_name().to_owned()
    }

    /// Starts a trip; a `free` one takes nothing from the bag.
    pub fn travel(&mut self, id: &str, free: bool) -> Result<(), TripRefusal> {
        self.changing(|game| game.depart(id, free))
    }

    /// The trip under way.
    pub fn trip(&self) -> Option<Trip> {
        self.0.trip()
    }

    /// Opens a destination, and says whether it is open now: a hook may keep it locked.
    pub fn unlock(&mut self, id: &str) -> bool {
        self.changing(|game| game.story.names.find(id).is_some_and(|id| game.unlock_destination(id, false)))
    }

    /// Whether the world of this destination has been visited.
    pub fn visited(&self, id: &str) -> bool {
        self.destinations().iter().any(|destination| destination.id == id && destination.visited)
    }

    /// Opens the screen, at a shuttle of the room or at none. The error is a hook's reason, or `unknown`.
    pub fn open(&mut self, shuttle: Option<&str>) -> Result<(), String> {
        let find = |id| self.0.target_named(id).ok().filter(|&id| self.0.shuttle_of(id).is_some()).ok_or("unknown");
        let shuttle = shuttle.map(find).transpose()?;
        self.changing(|game| game.open_screen(shuttle))
    }

    /// Closes the screen.
    pub fn close(&mut self) {
        self.changing(Game::close_screen);
    }

    /// Whether the screen is open.
    pub fn is_open(&self) -> bool {
        self.0.travel_open()
    }

    /// The shuttle that the screen was opened at.
    pub fn shuttle(&self) -> Option<String> {
        Some(self.0.spell_id(self.0.state.screen?.shuttle?))
    }

    /// Places a shuttle in the current room, and answers its id. `yaw` is in degrees; from 90 to 270 it faces left.
    pub fn place_shuttle(&mut self, at: Point, yaw: Option<f64>, label: Option<&str>) -> String {
        let game = &mut *self.0;
        let mut ids = (1..).map(|number| format!("shuttle-{number}"));
        let id = ids.find(|id| game.find_thing(id).is_none()).unwrap_or_default();
        let (name, label) = (game.intern(&id), label.map(|label| game.intern_text(label, "")));
        game.spawn_shuttle(ThingId::anywhere(name), at, yaw.unwrap_or(0.0), label);
        id
    }

    /// Adds a destination, or replaces the one of that id. One whose scene or entry does not exist is listed, and a trip
    /// to it is refused. It is no part of a save: add it again before loading one.
    pub fn add_destination(&mut self, new: &NewDestination) -> Result<(), Refusal> {
        let game = &mut *self.0;
        let cost =
            |(id, count): &(String, u32)| Ok((game.find_item(id).ok_or_else(|| Refusal::unknown("item", id))?, *count));
        let cost = new.cost.iter().map(cost).collect::<Result<_, _>>()?;
        let landing = game.find_room(&new.scene).and_then(|room| match &new.entry {
            Some(entry) => Some((room, Some(game.marker(room, game.story.names.find(entry)?)?))),
            None => Some((room, game.story.scene(room).points.first().map(|point| point.1))),
        });
        let def = DestinationDef {
            id: game.intern(&new.id),
            name: game.intern_text(&new.name, ""),
            description: new.description.as_ref().map(|text| game.intern_text(text, "")),
            room: landing.map(|landing| landing.0),
            entry: landing.and_then(|landing| landing.1),
            world: game.intern(new.world.as_ref().unwrap_or(&new.id)),
            cost,
            duration: (new.seconds * 1000.0).round() as Millis,
            open: !new.locked,
            opens_when: None,
            order: new.order,
        };
        Refusal::unless(game.state.trip.is_none_or(|trip| trip.to != def.id), "a trip to it is under way")?;
        let destinations = &mut game.story_mut().travel.destinations;
        match destinations.iter_mut().find(|known| known.id == def.id) {
            Some(known) => *known = def,
            None => destinations.push(def),
        }
        Ok(())
    }

    /// Adds a `travel.depart` hook. An error cancels the trip, and is the reason.
    pub fn on_depart(&mut self, hook: impl FnMut(&mut Departure) -> Result<(), String> + Send + 'static) {
        self.0.host.hooks.depart.push(Box::new(hook));
    }

    /// Adds a `travel.unlock` hook. With false the destination stays locked.
    pub fn on_unlock(&mut self, hook: impl FnMut(&Unlocking) -> bool + Send + 'static) {
        self.0.host.hooks.unlock.push(Box::new(hook));
    }

    /// Adds a `travel.open` hook, which is given the shuttle's id. An error keeps the screen shut, and is the reason.
    pub fn on_open(&mut self, hook: impl FnMut(Option<&str>) -> Result<(), String> + Send + 'static) {
        self.0.host.hooks.open.push(Box::new(hook));
    }
}
