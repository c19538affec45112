//! Trips: their checks, their cost and their time; and the locks of destinations.

use super::{Cost, Departure, Unlocking};
use crate::event::{Event, TravelEvent};
use crate::game::Game;
use crate::story::{Context, Fact, Step};
use wayfare_format::{DestinationDef, Landing, Millis, Name};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Underway {
    pub to: Name,
    pub left: Millis,
    pub total: Millis,
}

/// Why a trip did not start. Nothing was taken.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the trip was refused: {reason}")]
#[non_exhaustive]
pub struct TripRefusal {
    /// `unknown`, `busy`, `here`, `locked`, `scene`, `cost`, or a hook's own.
    pub reason: String,
    /// For `cost`, what is still needed.
    pub missing: Vec<Cost>,
}

fn refuse<T>(reason: impl Into<String>) -> Result<T, TripRefusal> {
    Err(TripRefusal { reason: reason.into(), missing: Vec::new() })
}

impl Game {
    /// Tells the host at once, and the listeners before the next command.
    pub(crate) fn raise(&mut self, event: TravelEvent) {
        self.state.unheard.push(event.clone());
        self.tell(Event::Travel(event));
    }

    pub(crate) fn depart(&mut self, id: &str, free: bool) -> Result<(), TripRefusal> {
        self.look_at_locks();
        let story = self.story.clone();
        let destination = story.travel.destinations.iter().find(|destination| story[destination.id] == *id);
        let checked = destination.map_or(refuse("unknown"), |to| Ok((to, self.check_trip(to, free)?)));
        let (to, departure) = checked
            .inspect_err(|refusal| self.raise(TravelEvent::Failed { to: id.into(), reason: refusal.reason.clone() }))?;
        for &(item, count) in to.cost.iter().filter(|_| !departure.free) {
            self.lose(item, Some(count));
        }
        let total = (departure.seconds * 1000.0).round() as Millis;
        self.state.trip = Some(Underway { to: to.id, left: total, total });
        self.close_screen();
        self.raise(TravelEvent::Departed { from: departure.from, to: id.into(), seconds: f64::from(total) / 1000.0 });
        Ok(())
    }

    fn check_trip(&mut self, to: &DestinationDef, free: bool) -> Result<Departure, TripRefusal> {
        if self.state.trip.is_some() || self.state.ended {
            return refuse("busy");
        } else if to.world == self.live_world() {
            return refuse("here");
        } else if !self.is_open(to) {
            return refuse("locked");
        } else if to.room.is_none() {
            return refuse("scene");
        }
        let from = self.destination_of(self.hero_entity()).map(|from| self.story[from].to_owned());
        let seconds = f64::from(to.duration) / 1000.0;
        let mut departure = Departure { from, to: self.story[to.id].to_owned(), seconds, free };
        self.ask_depart(&mut departure).or_else(refuse)?;
        match self.missing(to) {
            missing if departure.free || missing.is_empty() => Ok(departure),
            missing => Err(TripRefusal { reason: "cost".into(), missing }),
        }
    }

    /// The step that ends the trip, once its time is up.
    pub(crate) fn due_arrival(&self) -> Option<Step> {
        let to = self.destination(self.state.trip.filter(|trip| trip.left == 0)?.to)?;
        Some(Step::Leave { room: to.room?, at: to.entry.map(Landing::At), trip: Some(to.id) })
    }

    pub(super) fn is_open(&self, destination: &DestinationDef) -> bool {
        destination.open || self.state.facts.is(Fact::DestinationOpen(destination.id))
    }

    /// Opens each destination whose `opensWhen` holds.
    pub(super) fn look_at_locks(&mut self) {
        let story = self.story.clone();
        for destination in &story.travel.destinations {
            if destination.opens_when.as_ref().is_some_and(|cond| self.test(cond, Context::GAME)) {
                self.unlock_destination(destination.id, true);
            }
        }
    }

    /// Says whether the destination is open afterwards.
    pub(crate) fn unlock_destination(&mut self, id: Name, by_condition: bool) -> bool {
        let Some(false) = self.destination(id).map(|it| self.is_open(it)) else {
            return self.destination(id).is_some();
        };
        let unlocking = Unlocking { destination: self.story[id].to_owned(), by_condition };
        let allowed = self.ask_unlock(&unlocking);
        if allowed {
            self.mark(Fact::DestinationOpen(id));
            self.raise(TravelEvent::Unlocked { destination: unlocking.destination });
        }
        allowed
    }
}
