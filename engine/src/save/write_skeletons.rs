//! What a save notes so that it can be read after an update has reworded the game.

use std::collections::BTreeMap;

use wayfare_format::{Name, Skeleton, TextId};

use super::rewording::{hex, named, twin_tallies};
use crate::rules::{Fact, Owner, ThingId};
use crate::run::Snapshot;
use crate::sequences::Frame;

impl Snapshot {
    /// Where a tally without an id is written, and its skeleton.
    pub(super) fn tally_skeleton(&self, owner: Owner, key: Name) -> Option<(Name, Skeleton)> {
        let story = &*self.story;
        let within = |home: Name| Some((home, story.skeletons.tallies.get(&home)?.iter().find(|it| it.0 == key)?.1));
        match owner {
            Owner::Game => within(Name::default()),
            Owner::Room(room) => within(story[room].id).or_else(|| within(story[room].room_type?)),
            Owner::Thing(id) => {
                let mut types = story.object_types.iter().filter_map(|of| within(story[of.thing].id));
                let first = types.next()?;
                // Only where several types have the key does it matter which the thing is of.
                types.next().and_then(|_| within(self.object_type_of(id)?)).or(Some(first))
            }
        }
    }

    fn object_type_of(&self, id: ThingId) -> Option<Name> {
        let story = &*self.story;
        let declared = id.room.and_then(|room| story.things_of(room).find(|def| def.id == id.name));
        let mut loose = self.stage.live.iter().chain(self.stage.parked.iter());
        let def = declared.or_else(|| Some(&story[loose.find(|record| record.thing.id == id)?.thing.def?]))?;
        Some(story[story[def.object_type?].thing].id)
    }

    /// Adds the keys of the twins of each block that is running, and of each tally that has counted.
    pub(super) fn note_twins(&self, twins: &mut BTreeMap<String, Vec<String>>) {
        let story = &*self.story;
        let mut note = |skeleton, keys: &dyn Fn() -> Vec<String>| {
            twins.entry(hex(skeleton)).or_insert_with(keys);
        };
        let scripts = self.sequences.scripts().filter_map(|(_, script)| script.fiber());
        for fiber in self.sequences.foreground().into_iter().chain(scripts) {
            fiber.each(|fiber| {
                for frame in &fiber.frames {
                    if let Frame::Code(cursor) = frame
                        && let Some(skeleton) = story.skeletons.of(cursor.block)
                    {
                        note(skeleton, &|| {
                            story.skeletons.blocks(skeleton).iter().map(|&it| hex(story[it].key)).collect()
                        });
                    }
                }
            });
        }
        for (fact, _) in self.facts.iter() {
            if let Fact::Tally(owner, key) = fact
                && let Some((home, skeleton)) = self.tally_skeleton(owner, key)
            {
                note(skeleton, &|| twin_tallies(story, home, skeleton).into_iter().map(str::to_owned).collect());
            }
        }
        twins.retain(|_, keys| keys.len() > 1);
    }

    /// The kind and id of what has this name, in the room of the active hero.
    pub(super) fn name_of(&self, text: TextId) -> Option<(String, String)> {
        let mut heroes = self.stage.live.iter();
        let room = heroes.find(|record| record.hero.is_some_and(|hero| hero.id == self.stage.active))?.stance.room;
        let (kind, id, _) = named(&self.story, room).find(|named| named.2 == text)?;
        Some((kind.to_owned(), self.story[id].to_owned()))
    }
}
