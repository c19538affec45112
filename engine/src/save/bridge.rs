//! What a load makes of each part of an earlier release's save, for a proof that has to reason about all saves at once.
//!
//! Each answer comes from writing that one part as a save does and reading it as a load does.

use std::collections::BTreeMap;

use wayfare_format::{HeroId, ItemId, Name, ObjectTypeId, Point, RoomId, Story, ThingDefId};

use super::document::{Document, SavedId};
use super::load_history::leads_to;
use super::migration::Renames;
use super::reading::Reader;
use super::updating::Lengths;
use crate::bundle::Bundle;
use crate::content::Content;
use crate::facts::Random;
use crate::rules::{Datum, Fact, ScriptKey, Spawned, Thing, ThingId};
use crate::run::Parts;
use crate::sequences::{Cursor, Fiber, Frame};

/// A game in which nothing has happened.
struct Blank {
    content: Content,
    parts: Parts,
}

impl Blank {
    fn new(bundle: &Bundle) -> Self {
        let (content, mut parts) = (Content::new(bundle.clone()), Parts::default());
        parts.reset(content.story(), Random(0), 0);
        parts.stage.spawn_heroes(&content, content.story().start.room);
        Self { content, parts }
    }

    fn document(&self) -> Document {
        self.parts.snapshot(&self.content).document()
    }

    fn put_loose(&mut self, id: ThingId, def: Option<ThingDefId>) {
        let story = self.content.story();
        let of = story.object_types.iter().position(|of| Some(of.thing) == def).map(ObjectTypeId::new);
        let what = of.map_or(Spawned::Shuttle { label: None, yaw: 0.0 }, Spawned::Object);
        self.parts.stage.despawn(id);
        self.parts.stage.spawn(story, id, what, Point::default());
    }
}

/// Each method takes a part in the old release's terms and gives it in the new one's, or none if a load drops it. A
/// name that the new release does not have comes after all of its own.
pub struct Bridge<'a> {
    old: Blank,
    new: Blank,
    renames: Renames<'a>,
    lengths: Lengths,
}

impl<'a> Bridge<'a> {
    /// `new` must take the saves of `old`.
    pub fn new(old: &Bundle, new: &'a Bundle) -> Self {
        let renames = Renames::since(old.story().save_version, new.story());
        Self { old: Blank::new(old), new: Blank::new(new), renames, lengths: Lengths::of(new.story()) }
    }

    /// The new release's, with the names that have been brought over so far.
    pub fn story(&self) -> &Story {
        self.new.content.story()
    }

    /// The migrations that the old release's saves have missed.
    pub fn steps(&self) -> &Renames<'a> {
        &self.renames
    }

    fn read<T>(&mut self, twins: &BTreeMap<String, Vec<String>>, read: impl FnOnce(&mut Reader) -> T) -> T {
        let (Blank { content, parts }, renames) = (&mut self.new, &self.renames);
        read(&mut Reader { content, parts, renames, twins, is_update: true, notices: Default::default() })
    }

    fn read_name<T>(&mut self, name: Name, read: impl FnOnce(&mut Reader, &str) -> T) -> T {
        let word = self.old.content.story()[name].to_owned();
        self.read(&BTreeMap::new(), |reader| read(reader, &word))
    }

    fn saved_id(&self, ThingId { room, name }: ThingId) -> SavedId {
        let story = self.old.content.story();
        SavedId { room: room.map(|room| story[story[room].id].to_owned()), id: story[name].to_owned() }
    }

    /// A word that no migration renames.
    pub fn word(&mut self, name: Name) -> Name {
        self.read_name(name, |reader, word| reader.content.intern(word))
    }

    /// A room, after any `renameRoom`.
    pub fn room(&mut self, room: RoomId) -> Option<RoomId> {
        self.read_name(self.old.content.story()[room].id, |reader, id| reader.room(id))
    }

    /// An item, after any `renameItem` or `dropItem`.
    pub fn item(&mut self, item: ItemId) -> Option<ItemId> {
        self.read_name(self.old.content.story()[item].id, |reader, id| reader.item(id))
    }

    /// A game's only hero becomes the first, whatever they are called now.
    pub fn hero(&mut self, hero: HeroId) -> Option<HeroId> {
        let story = self.old.content.story();
        let only = (story.heroes.len() == 1).then_some(HeroId(0));
        self.new.content.find_hero(&story[story[story[hero].character].id]).or(only)
    }

    /// The id of a destination.
    pub fn destination(&mut self, id: Name) -> Option<Name> {
        self.read_name(id, |reader, id| reader.destination(id))
    }

    /// The name of a world, which the new release need not have.
    pub fn world(&mut self, world: Name) -> Name {
        self.read_name(world, |reader, world| reader.world(world))
    }

    /// The id of a thing, which the new release need not have.
    pub fn thing(&mut self, id: ThingId) -> Option<ThingId> {
        let saved = self.saved_id(id);
        self.read(&BTreeMap::new(), |reader| reader.id(&saved))
    }

    /// A script that the new release has too.
    pub fn script(&mut self, key: ScriptKey) -> Option<ScriptKey> {
        let saved = self.saved_id(ThingId { room: key.room, name: key.id });
        self.read(&BTreeMap::new(), |reader| reader.script(&saved))
    }

    /// A loose object of this kind, which is none for a placed shuttle. From now on, facts about it are of that kind.
    pub fn loose(&mut self, id: ThingId, def: Option<ThingDefId>) -> Option<(ThingId, Option<ThingDefId>)> {
        self.old.put_loose(id, def);
        let (old, new) = (self.old.content.story().clone(), self.new.content.story().clone());
        let id = self.thing(id).filter(|&id| Thing::fixed(&new, id).is_none())?;
        self.new.parts.stage.despawn(id);
        let mut types = new.object_types.iter().map(|of| of.thing);
        let def = match def {
            Some(def) => Some(types.find(|&of| new[new[of].id] == old[old[def].id])?),
            None => None,
        };
        self.new.put_loose(id, def);
        Some((id, def))
    }

    /// A fact with this value. A tally may come out with none.
    pub fn fact(&mut self, fact: Fact, datum: Datum) -> Option<(Fact, Option<Datum>)> {
        self.old.parts.facts.hold(fact, datum);
        let document = self.old.document();
        self.old.parts.facts.set(fact, None);
        let saved = document.now.facts.iter().find(|saved| saved.value.is_some())?;
        let (fact, datum) = self.read(&document.twins, |reader| reader.saved_fact(saved))?;
        let datum = match datum {
            Some(Datum::Value(wayfare_format::Value::Text(name))) => {
                Some(Datum::Made(self.new.content.story()[name].into()))
            }
            Some(Datum::Value(value)) => self.lengths.fit(fact, value).map(Datum::Value),
            made => made,
        };
        Some((fact, datum))
    }

    /// None if the logic of its block has changed.
    pub fn cursor(&mut self, cursor: Cursor) -> Option<Cursor> {
        self.old.parts.sequences.set_foreground(Fiber::of(Frame::Code(cursor)));
        let document = self.old.document();
        self.old.parts.sequences.take_foreground();
        let saved = document.now.foreground.as_ref()?.frames.first()?;
        match self.read(&document.twins, |reader| reader.frame(saved))? {
            Frame::Code(cursor) => Some(cursor),
            Frame::Step { .. } => None,
        }
    }

    /// The rooms of the new release that a load takes for the opener of one of its close-ups, in that order, if they
    /// have been visited. With none of them visited it takes some other room.
    pub fn likely_openers(&self, close_up: RoomId) -> Vec<RoomId> {
        let story = self.new.content.story();
        let rooms = (0..story.rooms.len()).map(RoomId::new);
        rooms.filter(|&room| !story[room].close_up && leads_to(story, room, close_up)).collect()
    }
}
