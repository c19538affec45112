//! Destinations, hooks and the settings of travel, with the mods laid over them.

use indexmap::IndexMap;
use wayfare_format::*;

use crate::content::{self, Content, Destination, HookPoint};
use crate::diagnostics::{Code, Role, kind};
use crate::symbols::Lowering;
use crate::syntax::{Either, FieldValue, Table, Word};

const DEFAULT_REACH: f64 = 4.0;
const DEFAULT_UNITS_PER_METRE: f64 = 50.0;

/// Travel's events, with their fields.
pub(crate) const TRAVEL_EVENTS: [(&str, &[&str]); 6] = [
    ("travel.departed", &["from", "to", "seconds"]),
    ("travel.arrived", &["from", "to", "first"]),
    ("travel.failed", &["to", "reason"]),
    ("travel.unlocked", &["destination"]),
    ("travel.opened", &["shuttle"]),
    ("travel.closed", &[]),
];
const HOOKS: [(&str, &[&str]); 3] = [
    ("travel.depart", &["from", "to", "seconds", "free"]),
    ("travel.unlock", &["destination", "by"]),
    ("travel.open", &["shuttle"]),
];

/// The game's settings, then each mod's.
fn layers(content: &Content) -> impl DoubleEndedIterator<Item = &content::Travel> {
    content.game.body.travel.iter().chain(content.mods.iter().flat_map(|of| &of.body.travel))
}

/// A mod's takes the place of the one with its id.
pub(super) fn destinations(content: &Content) -> Vec<&Destination> {
    let all = layers(content).flat_map(|travel| &travel.destinations);
    all.map(|destination| (&*destination.id, destination)).collect::<IndexMap<_, _>>().into_values().collect()
}

impl Lowering<'_, '_> {
    /// A game without destinations has these texts too, since a host program may add some.
    pub(super) fn shuttle_texts(&mut self, content: &Content) {
        let label = layers(content).rev().find_map(|travel| travel.shuttle_label.as_ref());
        let name = layers(content).rev().find_map(|travel| travel.shuttle_name.as_ref());
        self.story.travel.shuttle_label = self.text_or(label, "Board {name}", "sentence");
        self.story.travel.shuttle_name = self.text_or(name, "Shuttle", "name");
    }

    pub(super) fn travel(&mut self, content: &Content) {
        let own = content.game.body.travel.as_ref();
        let reach = layers(content).rev().find_map(|travel| travel.reach).map_or(DEFAULT_REACH, |reach| reach.0);
        let metre = own.and_then(|travel| travel.units_per_metre).map_or(DEFAULT_UNITS_PER_METRE, |units| units.0);
        let carry = layers(content).rev().find_map(|travel| travel.carry.as_deref());
        self.story.travel.reach = reach * metre;
        self.story.travel.park = own.and_then(|travel| travel.park).unwrap_or(true);
        self.story.travel.carry = self.names(carry.unwrap_or_default());
        for travel in layers(content) {
            self.distinct(travel.destinations.iter().map(|destination| &destination.id), "destination");
        }
        self.story.travel.destinations = destinations(content).into_iter().map(|to| self.destination_def(to)).collect();
        self.story.travel.hooks =
            layers(content).flat_map(|travel| &travel.hooks).map(|hook| self.hook(hook)).collect();
    }

    fn destination_def(&mut self, destination: &Destination) -> DestinationDef {
        let room = self.room(&destination.scene);
        let entry = room.and_then(|room| match &destination.entry {
            Some(entry) => self.point_in(room, entry),
            None => self.symbols.contents[room.index()].first_entry,
        });
        let mut cost = IndexMap::<ItemId, u32>::new();
        for amount in destination.cost.iter() {
            let Some(item) = self.item(amount.item()) else { continue };
            let (total, stack) = (cost.entry(item).or_default(), self.symbols.stacks[item.index()]);
            *total = total.saturating_add(amount.count().map_or(1, |count| count.value.0));
            if *total > stack {
                let message =
                    format!("the trip costs {total} of \"{}\", and a bag holds at most {stack}", amount.item());
                let span = amount.count().map_or(amount.item().span, |count| count.span);
                self.report.error(Code::CostOverStack, span, message).hint("raise the item's \"stack\"");
            }
            self.usage.items_used.insert(item);
        }
        DestinationDef {
            id: self.name(&destination.id),
            name: self.text(&destination.name, "destination"),
            description: destination.description.as_ref().map(|text| self.text(text, "description")),
            room,
            entry,
            world: self.name(destination.world.as_ref().unwrap_or(&destination.id)),
            cost: cost.into_iter().filter(|&(_, count)| count > 0).collect(),
            duration: destination.seconds.map_or(0, |seconds| seconds.millis()),
            open: destination.unlocked != Some(false) && destination.opens_when.is_none(),
            opens_when: destination.opens_when.as_ref().map(|when| self.condition(when)),
            order: destination.order.map_or(0.0, |order| order.0),
        }
    }

    fn hook(&mut self, hook: &content::Hook) -> HookDef {
        let (kind, name, usual_reason) = match hook.hook {
            HookPoint::Depart => (HookKind::Depart, HOOKS[0].0, "refused"),
            HookPoint::Unlock => (HookKind::Unlock, HOOKS[1].0, "refused"),
            HookPoint::Open => (HookKind::Open, HOOKS[2].0, "closed"),
        };
        if let Some(set) = hook.set.as_ref().filter(|_| kind != HookKind::Depart) {
            self.invalid(set.span, format!("{name} has nothing to set")).hint("only travel.depart has");
        }
        HookDef {
            id: self.name(&hook.id),
            kind,
            matches: self.matches(name, &hook.matches),
            when: self.when(&hook.when),
            set_duration: hook.set.as_ref().and_then(|set| set.seconds).map(|seconds| seconds.millis()),
            set_free: hook.set.as_ref().and_then(|set| set.free),
            cancel: match &hook.cancel {
                None | Some(Either::Left(false)) => None,
                Some(Either::Left(true)) => Some(usual_reason.into()),
                Some(Either::Right(reason)) => Some(reason.to_string()),
            },
        }
    }

    /// The fields that an event or a hook must have. A host or a mod may add destinations, so these are warnings.
    pub(super) fn matches(&mut self, event: &str, matches: &Table<FieldValue>) -> Vec<(String, Field)> {
        let fields = TRAVEL_EVENTS.iter().chain(&HOOKS).find(|(name, _)| *name == event).map_or(&[][..], |of| of.1);
        for (key, FieldValue(value, span)) in matches.iter() {
            if let ("from" | "to" | "destination", Field::Text(id)) = (&**key, value) {
                self.record(kind::DESTINATION, Role::Uses, &Word::new(id, *span));
            }
            let names = &self.story.names;
            let is_known = |id: &str| names.find(id).is_some_and(|id| self.symbols.destinations.contains_key(&id));
            if !fields.contains(&&**key) {
                self.report
                    .warning(
                        Code::UnknownField,
                        key.span,
                        format!("{event} has no field \"{key}\", so this never matches"),
                    )
                    .suggest(key, fields.iter().copied());
            } else if let ("from" | "to" | "destination", Field::Text(id)) = (&**key, value)
                && !(id.is_empty() || is_known(id) || event == "travel.failed" || self.suppressed.broken)
            {
                self.report
                    .warning(Code::UnknownDestination, *span, format!("unknown destination: \"{id}\""))
                    .suggest(id, self.symbols.destinations.keys().map(|&id| &names[id]));
            }
        }
        matches.iter().map(|(key, value)| (key.to_string(), value.0.clone())).collect()
    }
}
