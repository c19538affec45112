//! Puts a save's story facts back.

use super::document::*;
use super::reading::Reader;
use super::tallies::{counts_only_lines, heir};
use crate::game::Game;
use crate::host::FlagValue;
use crate::story::{Context, Fact, Owner};
use crate::world::ThingId;
use wayfare_format::{Effect, Flag, Flow, Logic, Name, Op, PlaceId, Value};

/// The keys of what the story counts for `owner`.
fn tallies_of(game: &Game, owner: Owner) -> impl Iterator<Item = Name> + Clone {
    let story = &*game.story;
    let blocks: Vec<_> = match owner {
        Owner::Game => story.game_blocks().collect(),
        Owner::Room(room) => story.logics_of(room).flat_map(Logic::blocks).collect(),
        Owner::Thing(id) => {
            game.thing(id).and_then(|it| game.type_logic(&it)).into_iter().flat_map(Logic::blocks).collect()
        }
    };
    blocks.into_iter().flat_map(move |block| &story[block].ops).filter_map(|op| match *op {
        Op::Effect(Effect::Mark(tally)) | Op::Flow(Flow::Next { tally, .. }) => Some(tally.key),
        _ => None,
    })
}

impl Reader<'_> {
    pub(super) fn facts(&mut self, moment: &Moment) {
        let story = self.game.story.clone();
        for op in &story[story.start.setup].ops {
            match *op {
                Op::Effect(Effect::Set(Flag::Global(name), value)) => self.game.record(Fact::Flag(name), Some(value)),
                Op::Effect(Effect::Unlock(place)) => {
                    self.game.mark(Fact::Unlocked(place));
                }
                _ => {}
            }
        }
        for saved in &moment.facts {
            let mut value = saved.value.as_ref().map(|value| match value {
                FlagValue::Bool(value) => Value::Bool(*value),
                FlagValue::Int(value) => Value::Int(*value),
                FlagValue::Text(text) => Value::Text(self.game.intern(text)),
            });
            if let Some(fact) = self.fact(saved, &mut value) {
                self.game.record(fact, value);
            }
        }
        self.game.mark(Fact::Visited(self.game.here()));
    }

    fn fact(&mut self, saved: &SavedFact, value: &mut Option<Value>) -> Option<Fact> {
        let (name, story) = (&saved.name, self.game.story.clone());
        Some(match saved.kind {
            FactKind::Flag => self.flag(saved)?,
            FactKind::Tally => {
                let owner = match (&saved.thing, &saved.room) {
                    (Some(thing), _) => Owner::Thing(self.id(thing)?),
                    (None, Some(room)) => Owner::Room(self.room(room)?),
                    (None, None) => Owner::Game,
                };
                Fact::Tally(owner, self.tally(owner, saved)?)
            }
            FactKind::State => {
                let id = self.existing(saved.thing.as_ref()?)?;
                let known = matches!(*value, Some(Value::Text(state)) if self.game.has_state(id, state));
                let state = format!("{} of {}", self.game.spell(*value), saved.thing.as_ref()?);
                self.dropped(known.then_some(Fact::State(id)), "state", state)?
            }
            FactKind::Shown => Fact::Shown(self.existing(saved.thing.as_ref()?)?),
            FactKind::Visited => Fact::Visited(self.room(saved.room.as_ref()?)?),
            FactKind::Unlocked => {
                let place = story.places().iter().position(|place| story[place.id] == **name);
                Fact::Unlocked(PlaceId::new(self.dropped(place, "place", name)?))
            }
            FactKind::Pasted => {
                let room = self.room(saved.room.as_ref()?)?;
                let brush = story.scene(room).gates.iter().find(|gate| story[gate.id] == **name);
                Fact::Pasted(room, self.dropped(brush, "brush", name)?.id)
            }
            FactKind::Whereabouts => {
                *value = Some(Value::Int(self.room(saved.room.as_ref()?)?.0.into()));
                Fact::Whereabouts(self.dropped(self.game.find_character(name), "character", name)?)
            }
            FactKind::DestinationOpen => Fact::DestinationOpen(self.destination(name)?),
            FactKind::WorldVisited => Fact::WorldVisited(self.world(name)),
        })
    }

    fn tally(&mut self, owner: Owner, saved: &SavedFact) -> Option<Name> {
        let story = self.game.story.clone();
        let keys = self.renames.tally(&saved.name);
        let same = keys.iter().find_map(|key| story.names.find(key));
        let own = tallies_of(self.game, owner);
        let found = (same.filter(|&same| own.clone().any(|key| key == same)))
            .or_else(|| story.names.find(heir(&keys[0], own.map(|key| &story[key]))?))
            .or(same)
            .or_else(|| saved.extra.then(|| self.game.intern(&saved.name)));
        if counts_only_lines(&saved.name) { found } else { self.dropped(found, "topic, choice or block", &saved.name) }
    }

    fn flag(&mut self, saved: &SavedFact) -> Option<Fact> {
        let name = self.renames.flag(saved.room.as_deref(), &saved.name)?;
        if saved.extra && saved.room.is_none() {
            self.game.intern(&name);
        }
        let flag = self.game.flag_named(&name).filter(|flag| match flag {
            Flag::Global(name) | Flag::Scoped(name) => saved.extra || self.game.lookup.flags.contains(name),
            flag => matches!(flag, Flag::Of(..)),
        });
        // A flag that was unset loses nothing by going.
        match (if saved.value.is_some() { self.dropped(flag, "flag", &name)? } else { flag? }, &saved.world) {
            (Flag::Scoped(flag), Some(world)) => Some(Fact::WorldFlag { world: self.world(world), flag }),
            (flag, _) => self.game.flag_fact(flag, Context::GAME),
        }
    }

    /// A thing or a layer that the game still has.
    fn existing(&mut self, saved: &SavedId) -> Option<ThingId> {
        let id = self.id(saved)?;
        let is_layer = id.room.is_some_and(|room| self.game.story.scene(room).layers.iter().any(|it| it.id == id.name));
        self.dropped((is_layer || self.game.thing(id).is_some()).then_some(id), "thing", saved)
    }
}
