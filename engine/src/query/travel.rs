//! What a trip would cost, and what the game's own hooks say to it.

use wayfare_format::{DestinationDef, Field, HookDef, HookKind, ItemId, Point};

use super::Query;
use crate::rules::{Context, Fact, fields_match};
use crate::travel::{Cost, Departure, Screen, Unlocking};

fn id_field(id: Option<&str>) -> Field {
    id.map_or(Field::Null, |id| Field::Text(id.to_owned()))
}

impl Query<'_> {
    pub fn is_open(&self, destination: &DestinationDef) -> bool {
        destination.open || self.facts.is(Fact::DestinationOpen(destination.id))
    }

    pub fn cost(&self, item: ItemId, count: u32) -> Cost {
        let item = &self.story[item];
        Cost { item: self.story[item.id].to_owned(), name: self.shown(item.name, Context::GAME), count }
    }

    /// What the bag lacks of a destination's cost.
    pub fn missing(&self, destination: &DestinationDef) -> Vec<Cost> {
        let held = |item| self.facts.count(self.stage.active(), item);
        let short = destination.cost.iter().map(|&(item, count)| (item, count.saturating_sub(held(item))));
        short.filter(|&(_, count)| count > 0).map(|(item, count)| self.cost(item, count)).collect()
    }

    /// A trip from where the hero last arrived, before any hook has seen it.
    pub fn departure(&self, to: &str, seconds: f64, free: bool) -> Departure {
        let from = self.stage.destination().map(|from| self.story[from].to_owned());
        Departure { from, to: to.to_owned(), seconds, free }
    }

    /// The error is the reason of the first hook that cancels the trip.
    pub fn apply_depart_hooks(&self, departure: &mut Departure) -> Result<(), String> {
        for hook in &self.story.travel.hooks {
            let fields = [
                ("from", id_field(departure.from.as_deref())),
                ("to", id_field(Some(&departure.to))),
                ("seconds", Field::Number(departure.seconds)),
                ("free", Field::Bool(departure.free)),
            ];
            if self.applies(hook, HookKind::Depart, &fields) {
                if let Some(reason) = &hook.cancel {
                    return Err(reason.clone());
                }
                departure.seconds = hook.set_duration.map_or(departure.seconds, |ms| f64::from(ms) / 1000.0);
                departure.free = hook.set_free.unwrap_or(departure.free);
            }
        }
        Ok(())
    }

    pub fn hooks_allow_unlock(&self, unlocking: &Unlocking) -> bool {
        let by = if unlocking.by_condition { "condition" } else { "call" };
        let fields = [("destination", id_field(Some(&unlocking.destination))), ("by", id_field(Some(by)))];
        self.ask_hooks(HookKind::Unlock, &fields).is_ok()
    }

    pub fn ask_open_hooks(&self, shuttle: Option<&str>) -> Result<(), String> {
        self.ask_hooks(HookKind::Open, &[("shuttle", id_field(shuttle))])
    }

    /// The error is the reason of the first hook that cancels.
    fn ask_hooks(&self, kind: HookKind, fields: &[(&str, Field)]) -> Result<(), String> {
        let mut hooks = self.story.travel.hooks.iter().filter(|hook| self.applies(hook, kind, fields));
        hooks.find_map(|hook| hook.cancel.clone()).map_or(Ok(()), Err)
    }

    fn applies(&self, hook: &HookDef, kind: HookKind, fields: &[(&str, Field)]) -> bool {
        hook.kind == kind && fields_match(&hook.matches, fields) && self.test(&hook.when, Context::GAME)
    }

    /// Whether the screen is open at a shuttle that is gone, or that the hero has walked out of reach of.
    pub fn has_left_shuttle(&self) -> bool {
        let Some(Screen { shuttle: Some(shuttle), opened_at }) = self.travel.screen() else { return false };
        let near = |point: Point| point.distance(self.stage.position()) <= self.story.travel.reach;
        let shuttle = self.stage.entity(shuttle).filter(|_| self.shows(shuttle));
        !shuttle.is_some_and(|entity| near(opened_at) || near(self.stage.stance(entity).at))
    }
}
