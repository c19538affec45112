//! The three hooks: the game's own in written order, then a host's closures. The first to cancel ends it.

use super::Destination;
use crate::event::fields_match;
use crate::game::Game;
use crate::story::Context;
use wayfare_format::{Field, HookDef, HookKind};

/// A trip that has passed every check but its cost. A hook may change `seconds` and `free`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Departure {
    /// The current destination.
    pub from: Option<String>,
    /// The destination asked for.
    pub to: String,
    /// How long the trip takes.
    pub seconds: f64,
    /// Nothing is taken from the bag.
    pub free: bool,
}

/// A destination that is about to open.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unlocking {
    /// Its id.
    pub destination: String,
    /// Its `opensWhen` holds; otherwise it was asked for.
    pub by_condition: bool,
}

type DepartHook = dyn FnMut(&mut Departure) -> Result<(), String> + Send;
type UnlockHook = dyn FnMut(&Unlocking) -> bool + Send;
type OpenHook = dyn FnMut(Option<&str>) -> Result<(), String> + Send;

#[derive(Default)]
pub(crate) struct Closures {
    pub depart: Vec<Box<DepartHook>>,
    pub unlock: Vec<Box<UnlockHook>>,
    pub open: Vec<Box<OpenHook>>,
}

fn id_field(id: Option<&str>) -> Field {
    id.map_or(Field::Null, |id| Field::Text(id.to_owned()))
}

impl Game {
    fn applies(&self, hook: &HookDef, kind: HookKind, fields: &[(&str, Field)]) -> bool {
        hook.kind == kind && fields_match(&hook.matches, fields) && self.test(&hook.when, Context::GAME)
    }

    /// The reason of the first of the game's hooks that cancels.
    fn cancelled(&self, kind: HookKind, fields: &[(&str, Field)]) -> Option<String> {
        self.story
            .travel
            .hooks
            .iter()
            .filter(|hook| self.applies(hook, kind, fields))
            .find_map(|hook| hook.cancel.clone())
    }

    /// What a trip to `destination` would take now, once the game's own `travel.depart` hooks have had their say. A
    /// host's closures are not asked, since asking may change them.
    pub fn quote(&self, destination: &Destination) -> Departure {
        let from = self.destination_of(self.hero_entity()).map(|from| self.story[from].to_owned());
        let mut departure = Departure { from, to: destination.id.clone(), seconds: destination.seconds, free: false };
        // A refusal is told when the trip is asked for.
        self.apply_depart_hooks(&mut departure).ok();
        departure
    }

    pub(super) fn ask_depart(&mut self, departure: &mut Departure) -> Result<(), String> {
        self.apply_depart_hooks(departure)?;
        self.host.hooks.depart.iter_mut().try_for_each(|hook| hook(departure))
    }

    fn apply_depart_hooks(&self, departure: &mut Departure) -> Result<(), String> {
        for hook in &self.story.travel.hooks {
            let fields = [
                ("from", id_field(departure.from.as_deref())),
                ("to", id_field(Some(&departure.to))),
                ("seconds", Field::Number(departure.seconds)),
                ("free", Field::Bool(departure.free)),
            ];
            if self.applies(hook, HookKind::Depart, &fields) {
                hook.cancel.clone().map_or(Ok(()), Err)?;
                departure.seconds = hook.set_duration.map_or(departure.seconds, |ms| f64::from(ms) / 1000.0);
                departure.free = hook.set_free.unwrap_or(departure.free);
            }
        }
        Ok(())
    }

    pub(super) fn ask_unlock(&mut self, unlocking: &Unlocking) -> bool {
        let by = if unlocking.by_condition { "condition" } else { "call" };
        let fields = [("destination", id_field(Some(&unlocking.destination))), ("by", id_field(Some(by)))];
        self.cancelled(HookKind::Unlock, &fields).is_none()
            && self.host.hooks.unlock.iter_mut().all(|hook| hook(unlocking))
    }

    pub(super) fn ask_open(&mut self, shuttle: Option<&str>) -> Result<(), String> {
        self.cancelled(HookKind::Open, &[("shuttle", id_field(shuttle))]).map_or(Ok(()), Err)?;
        self.host.hooks.open.iter_mut().try_for_each(|hook| hook(shuttle))
    }
}
