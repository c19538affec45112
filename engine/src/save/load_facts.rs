//! Puts a save's story facts back.

use super::document::*;
use super::reading::Reader;
use super::rewording::{from_hex, reworded_tally};
use super::tallies::{counts_only_lines, matching_key};
use crate::query::Query;
use crate::rules::{Context, Datum, Fact, Owner, ThingId, Variable, room_value};
use wayfare_format::{Effect, Flag, Logic, Name, Op, PlaceId, Value};

/// The keys of what the story counts for `owner`.
fn tallies_of(game: Query, owner: Owner) -> Vec<Name> {
    let story = game.story;
    let blocks: Vec<_> = match owner {
        Owner::Game => story.game_blocks().collect(),
        Owner::Room(room) => story.logics_of(room).flat_map(Logic::blocks).collect(),
        Owner::Thing(id) => game.thing(id).and_then(|it| it.logic(story)).into_iter().flat_map(Logic::blocks).collect(),
    };
    blocks.into_iter().flat_map(move |block| &story[block].ops).filter_map(Op::tally).map(|tally| tally.key).collect()
}

impl Reader<'_> {
    pub(super) fn facts(&mut self, moment: &Moment) {
        let story = self.content.story().clone();
        for op in &story[story.start.setup].ops {
            match *op {
                Op::Effect(Effect::Set(Flag::Global(name), value)) => {
                    self.parts.facts.set(Fact::Flag(name), Some(value))
                }
                Op::Effect(Effect::Unlock(place)) => {
                    self.parts.facts.mark(Fact::Unlocked(place));
                }
                _ => {}
            }
        }
        for saved in &moment.facts {
            match self.saved_fact(saved) {
                Some((fact, Some(datum))) => self.parts.facts.hold(fact, datum),
                Some((fact, None)) => self.parts.facts.set(fact, None),
                None => {}
            }
        }
        self.parts.facts.mark(Fact::Visited(self.parts.stage.room()));
    }

    /// The fact that it is now, and its value.
    pub(super) fn saved_fact(&mut self, saved: &SavedFact) -> Option<(Fact, Option<Datum>)> {
        let datum = saved.value.as_ref().map(|value| value.load(self.content));
        let mut value = datum.as_ref().map(|datum| datum.value(self.content.story()));
        let fact = self.fact(saved, &mut value)?;
        let made = datum.filter(|datum| matches!(datum, Datum::Made(_)) && saved.kind == FactKind::Flag);
        Some((fact, made.or(value.filter(|&value| value != Value::MADE_TEXT).map(Datum::Value))))
    }

    fn fact(&mut self, saved: &SavedFact, value: &mut Option<Value>) -> Option<Fact> {
        let (name, story) = (&saved.name, self.content.story().clone());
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
                let known = matches!(*value, Some(Value::Text(state)) if self.query().thing(id).is_some_and(|it| it.has_state(&story, state)));
                let state =
                    format!("{} of {}", story.spell_value(value.unwrap_or(Value::Int(0))), saved.thing.as_ref()?);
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
                *value = Some(room_value(self.room(saved.room.as_ref()?)?));
                Fact::Whereabouts(self.dropped(self.content.find_character(name), "character", name)?)
            }
            FactKind::DestinationOpen => Fact::DestinationOpen(self.destination(name)?),
            FactKind::WorldVisited => Fact::WorldVisited(self.world(name)),
        })
    }

    fn tally(&mut self, owner: Owner, saved: &SavedFact) -> Option<Name> {
        let story = self.content.story().clone();
        let keys = self.renames.tally(&saved.name);
        let same = keys.iter().find_map(|key| story.names.find(key));
        let own = tallies_of(self.query(), owner);
        // A migration that names the tally has the last word.
        let found = ((keys[0] == saved.name).then(|| self.reworded(owner, &own, saved)).flatten())
            .or(same.filter(|same| own.contains(same)))
            .or_else(|| story.names.find(matching_key(&keys[0], own.iter().map(|&key| &story[key]))?))
            .or(same)
            .or_else(|| saved.extra.then(|| self.content.intern(&saved.name)));
        // The notebook tells of a note that is gone.
        if counts_only_lines(&saved.name) || saved.name.starts_with(wayfare_format::NOTE_TALLY) {
            found
        } else {
            self.dropped(found, "topic, choice or block", &saved.name)
        }
    }

    /// The key of a tally whose wording alone has changed. `own` are the keys that `owner` has now.
    fn reworded(&self, owner: Owner, own: &[Name], saved: &SavedFact) -> Option<Name> {
        let story = self.content.story();
        let Some(skeleton) = &saved.skeleton else {
            let keys = self.renames.reworded(&saved.name);
            return keys.into_iter().filter_map(|key| story.names.find(key)).find(|key| own.contains(key));
        };
        let homes: Vec<_> = match owner {
            Owner::Game => vec![Name::default()],
            Owner::Room(room) => [story[room].id].into_iter().chain(story[room].room_type).collect(),
            Owner::Thing(_) => story.object_types.iter().map(|of| story[of.thing].id).collect(),
        };
        let (then, skeleton) = (self.twins_then(skeleton, &saved.name), from_hex(skeleton)?);
        story.names.find(homes.into_iter().find_map(|home| reworded_tally(story, home, skeleton, &then, &saved.name))?)
    }

    fn flag(&mut self, saved: &SavedFact) -> Option<Fact> {
        let name = self.renames.flag(saved.room.as_deref(), &saved.name)?;
        if saved.extra && saved.room.is_none() {
            self.content.intern(&name);
        }
        let flag = self.content.find_flag(&name).filter(|flag| match flag {
            Flag::Global(name) | Flag::Scoped(name) => saved.extra || self.content.lookup().flags.contains(name),
            flag => matches!(flag, Flag::Of(..)),
        });
        // A flag that was unset loses nothing by going.
        match (if saved.value.is_some() { self.dropped(flag, "flag", &name)? } else { flag? }, &saved.world) {
            (Flag::Scoped(flag), Some(world)) => Some(Fact::WorldFlag { world: self.world(world), flag }),
            (flag, _) => self.query().fact_of(Variable::of(flag, Context::GAME, self.parts.stage.room())),
        }
    }

    /// A thing or a layer that the game still has.
    fn existing(&mut self, saved: &SavedId) -> Option<ThingId> {
        let id = self.id(saved)?;
        let is_layer =
            id.room.is_some_and(|room| self.content.story().scene(room).layers.iter().any(|it| it.id == id.name));
        self.dropped((is_layer || self.query().thing(id).is_some()).then_some(id), "thing", saved)
    }
}
