//! Starts trips, unlocks destinations, and opens and closes the travel screen. The game's hooks are asked before a
//! host's.

use wayfare_format::{DestinationDef, Millis, Name};

use super::Run;
use crate::event::{Event, TravelEvent};
use crate::query::Readable;
use crate::rules::{Context, Fact, ThingId};
use crate::travel::{Departure, Screen, TripRefusal, Unlocking};

fn refuse<T>(reason: impl Into<String>) -> Result<T, TripRefusal> {
    Err(TripRefusal { reason: reason.into(), missing: Vec::new() })
}

impl Run<'_> {
    /// Tells the host at once, and the listeners before the next command.
    pub(super) fn raise(&mut self, event: TravelEvent) {
        self.sequences.queue(event.clone());
        self.outbox.tell(Event::Travel(event));
    }

    pub fn depart(&mut self, id: &str, free: bool) -> Result<(), TripRefusal> {
        self.look_at_locks();
        let story = self.story;
        let destination = story.travel.destinations.iter().find(|destination| story[destination.id] == *id);
        let checked = destination.map_or(refuse("unknown"), |to| Ok((to, self.check_trip(to, free)?)));
        let (to, departure) = checked
            .inspect_err(|refusal| self.raise(TravelEvent::Failed { to: id.into(), reason: refusal.reason.clone() }))?;
        for &(item, count) in to.cost.iter().filter(|_| !departure.free) {
            self.facts.add_items(story, self.stage.active(), item, -i64::from(count));
        }
        let total = (departure.seconds * 1000.0).round() as Millis;
        self.travel.start_trip(to.id, total);
        self.close_screen();
        self.raise(TravelEvent::Departed { from: departure.from, to: id.into(), seconds: f64::from(total) / 1000.0 });
        Ok(())
    }

    fn check_trip(&mut self, to: &DestinationDef, free: bool) -> Result<Departure, TripRefusal> {
        if self.travel.trip().is_some() || self.facts.has_ended() {
            return refuse("busy");
        } else if to.world == self.stage.live_world() {
            return refuse("here");
        } else if !self.query().is_open(to) {
            return refuse("locked");
        } else if to.room.is_none() {
            return refuse("scene");
        }
        let mut departure = self.query().departure(&self.story[to.id], f64::from(to.duration) / 1000.0, free);
        self.query().apply_depart_hooks(&mut departure).or_else(refuse)?;
        self.hooks.ask_depart(&mut departure).or_else(refuse)?;
        match self.query().missing(to) {
            missing if departure.free || missing.is_empty() => Ok(departure),
            missing => Err(TripRefusal { reason: "cost".into(), missing }),
        }
    }

    /// Opens each destination whose `opensWhen` holds.
    pub(super) fn look_at_locks(&mut self) {
        for destination in &self.story.travel.destinations {
            if destination.opens_when.as_ref().is_some_and(|cond| self.query().test(cond, Context::GAME)) {
                self.unlock_destination(destination.id, true);
            }
        }
    }

    /// Says whether the destination is open afterwards.
    pub fn unlock_destination(&mut self, id: Name, by_condition: bool) -> bool {
        let Some(destination) = self.story.destination(id) else { return false };
        if self.query().is_open(destination) {
            return true;
        }
        let unlocking = Unlocking { destination: self.story[id].to_owned(), by_condition };
        let allowed = self.query().hooks_allow_unlock(&unlocking) && self.hooks.allow_unlock(&unlocking);
        if allowed {
            self.facts.mark(Fact::DestinationOpen(id));
            self.raise(TravelEvent::Unlocked { destination: unlocking.destination });
        }
        allowed
    }

    /// Opens the screen, or gives a hook's reason.
    pub fn open_screen(&mut self, shuttle: Option<ThingId>) -> Result<(), String> {
        let id = shuttle.map(|id| id.spell(self.story));
        if let Err(reason) =
            self.query().ask_open_hooks(id.as_deref()).and_then(|()| self.hooks.ask_open(id.as_deref()))
        {
            self.raise(TravelEvent::Failed { to: String::new(), reason: reason.clone() });
            return Err(reason);
        }
        self.travel.open_screen(Screen { shuttle, opened_at: self.stage.position() });
        self.look_at_locks();
        self.raise(TravelEvent::Opened { shuttle: id });
        Ok(())
    }

    pub fn close_screen(&mut self) {
        if self.travel.close_screen() {
            self.raise(TravelEvent::Closed);
        }
    }

    pub(super) fn close_screen_if_out_of_reach(&mut self) {
        if self.query().has_left_shuttle() {
            self.close_screen();
        }
    }
}
