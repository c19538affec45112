//! Finds a table's entry by the author's id.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::Game;
use wayfare_format::{CharacterId, HeroId, ItemId, Name, RoomId, Story, VerbId};

pub(crate) struct Lookup {
    pub rooms: FxHashMap<Name, RoomId>,
    pub items: FxHashMap<Name, ItemId>,
    pub characters: FxHashMap<Name, CharacterId>,
    /// The flags that the bundle names.
    pub flags: FxHashSet<Name>,
    /// How many names the bundle has; later ones were typed in or came from a host.
    pub packed_names: usize,
}

impl Lookup {
    pub fn of(story: &Story) -> Self {
        Self {
            rooms: story.rooms.iter().enumerate().map(|(at, room)| (room.id, RoomId::new(at))).collect(),
            items: story.items.iter().enumerate().map(|(at, item)| (item.id, ItemId::new(at))).collect(),
            characters: story.characters.iter().enumerate().map(|(at, who)| (who.id, CharacterId::new(at))).collect(),
            flags: story.flags.iter().copied().collect(),
            packed_names: story.names.count(),
        }
    }
}

impl Game {
    pub(crate) fn find_room(&self, id: &str) -> Option<RoomId> {
        self.lookup.rooms.get(&self.story.names.find(id)?).copied()
    }

    pub(crate) fn find_item(&self, id: &str) -> Option<ItemId> {
        self.lookup.items.get(&self.story.names.find(id)?).copied()
    }

    pub(crate) fn find_character(&self, id: &str) -> Option<CharacterId> {
        self.lookup.characters.get(&self.story.names.find(id)?).copied()
    }

    pub(crate) fn find_verb(&self, id: &str) -> Option<VerbId> {
        let name = self.story.names.find(id)?;
        self.story.verbs.iter().position(|verb| verb.id == name).map(VerbId::new)
    }

    pub(crate) fn find_hero(&self, id: &str) -> Option<HeroId> {
        self.hero_playing(self.find_character(id)?)
    }

    pub(crate) fn hero_playing(&self, character: CharacterId) -> Option<HeroId> {
        self.story.heroes.iter().position(|hero| hero.character == character).map(HeroId::new)
    }

    /// The name for `word`, appended to the story if it is new.
    pub(crate) fn intern(&mut self, word: &str) -> Name {
        self.story.names.find(word).unwrap_or_else(|| self.story_mut().names.intern(word))
    }
}
