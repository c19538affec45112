//! What the travel screen shows.

use wayfare_format::{DestinationDef, Millis};

use super::View;
use crate::rules::{Context, Fact};
use crate::travel::{Departure, Destination, Trip};

fn seconds(ms: Millis) -> f64 {
    f64::from(ms) / 1000.0
}

impl View<'_> {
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
            seconds: seconds(def.duration),
            open: self.is_open(def),
            current: self.stage.destination() == Some(def.id),
            affordable: self.missing(def).is_empty(),
            visited: self.facts.is(Fact::WorldVisited(def.world)),
        };
        defs.into_iter().map(view).collect()
    }

    pub fn trip(&self) -> Option<Trip> {
        let trip = self.travel.trip()?;
        Some(Trip { to: self.story[trip.to].to_owned(), left: seconds(trip.left), total: seconds(trip.total) })
    }

    pub fn quote(&self, destination: &Destination) -> Departure {
        let mut departure = self.departure(&destination.id, destination.seconds, false);
        // A refusal is told when the trip is asked for.
        _ = self.apply_depart_hooks(&mut departure);
        departure
    }
}
