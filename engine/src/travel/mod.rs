//! The trip under way and the travel screen, and the types that a host sees travel by.

mod hooks;
mod types;

pub(crate) use hooks::Hooks;
pub use hooks::{Departure, Unlocking};
pub use types::{Cost, Destination, NewDestination, Trip, TripRefusal};
use wayfare_format::{Landing, Millis, Name, Point, Story};

use crate::rules::ThingId;
use crate::sequences::Step;

#[derive(Clone, Copy, Default)]
pub(crate) struct Travel {
    trip: Option<Underway>,
    screen: Option<Screen>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Underway {
    pub to: Name,
    pub left: Millis,
    pub total: Millis,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Screen {
    pub shuttle: Option<ThingId>,
    /// Where the hero stood when it opened.
    pub opened_at: Point,
}

impl Travel {
    pub fn new(trip: Option<Underway>, screen: Option<Screen>) -> Self {
        Self { trip, screen }
    }

    pub fn trip(&self) -> Option<Underway> {
        self.trip
    }

    pub fn start_trip(&mut self, to: Name, total: Millis) {
        self.trip = Some(Underway { to, left: total, total });
    }

    pub fn end_trip(&mut self) {
        self.trip = None;
    }

    /// The time that the trip has left.
    pub fn timer(&mut self) -> Option<&mut Millis> {
        self.trip.as_mut().map(|trip| &mut trip.left)
    }

    pub fn elapse(&mut self, ms: Millis) {
        if let Some(left) = self.timer() {
            *left = left.saturating_sub(ms);
        }
    }

    /// A trip wakes the story at each whole second, because content can read `travel.left`.
    pub fn next_wake(&self) -> Option<Millis> {
        self.trip.filter(|trip| trip.left > 0).map(|trip| (trip.left - 1) % 1000 + 1)
    }

    /// The step that ends the trip, once its time is up.
    pub fn due_arrival(&self, story: &Story) -> Option<Step> {
        let to = story.destination(self.trip.filter(|trip| trip.left == 0)?.to)?;
        Some(Step::Leave { room: to.room?, at: to.entry.map(Landing::At), trip: Some(to.id) })
    }

    pub fn screen(&self) -> Option<Screen> {
        self.screen
    }

    pub fn open_screen(&mut self, screen: Screen) {
        self.screen = Some(screen);
    }

    /// Says whether it was open.
    pub fn close_screen(&mut self) -> bool {
        self.screen.take().is_some()
    }
}
