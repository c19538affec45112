//! Story facts: flags, bags, and what was seen and heard. Plain data, cloned in constant time.

use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::game::Game;
use crate::world::ThingId;
use wayfare_format::{CharacterId, HeroId, ItemId, Name, PlaceId, RoomId, Story, Value};

/// A map whose clones share what they have in common.
#[derive(Clone)]
pub(crate) struct Map<K: Eq + std::hash::Hash, V>(rpds::HashTrieMapSync<K, V, FxBuildHasher>);

impl<K: Eq + std::hash::Hash, V> Default for Map<K, V> {
    fn default() -> Self {
        Self(rpds::HashTrieMap::new_with_hasher_and_ptr_kind(FxBuildHasher))
    }
}

impl<K: Eq + std::hash::Hash, V> std::ops::Deref for Map<K, V> {
    type Target = rpds::HashTrieMapSync<K, V, FxBuildHasher>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K: Eq + std::hash::Hash, V> std::ops::DerefMut for Map<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// Whose tally it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub enum Owner {
    Game,
    Room(RoomId),
    Thing(ThingId),
}

/// Something that has a value once the story has given it one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub enum Fact {
    Flag(Name),
    WorldFlag {
        world: Name,
        flag: Name,
    },
    Var(RoomId, Name),
    Tally(Owner, Name),
    State(ThingId),
    Shown(ThingId),
    Visited(RoomId),
    Unlocked(PlaceId),
    Pasted(RoomId, Name),
    /// The value is the room's index.
    Whereabouts(CharacterId),
    DestinationOpen(Name),
    WorldVisited(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot {
    pub item: ItemId,
    pub count: u32,
    pub used: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Facts {
    pub values: Map<Fact, Value>,
    /// One for each hero, or one for all; in the order that the items were gained.
    pub bags: Arc<Vec<Vec<Slot>>>,
}

impl Facts {
    pub fn new(story: &Story) -> Self {
        let bags = Arc::new(vec![Vec::new(); if story.shared_bag { 1 } else { story.heroes.len() }]);
        let mut facts = Self { values: Map::default(), bags };
        for (index, hero) in story.heroes.iter().enumerate() {
            for &(item, count) in &hero.bag {
                facts.gain(HeroId::new(index), item, count, story[item].stack);
            }
        }
        facts
    }

    pub fn get(&self, fact: Fact) -> Option<Value> {
        self.values.get(&fact).copied()
    }

    pub fn is(&self, fact: Fact) -> bool {
        self.get(fact).is_some_and(Value::is_true)
    }
}

impl Game {
    /// Gives a fact a value, or with none takes it back.
    pub(crate) fn record(&mut self, fact: Fact, value: Option<Value>) {
        if self.state.facts.get(fact) == value {
            return;
        }
        self.changes += 1;
        match value {
            Some(value) => self.state.facts.values.insert_mut(fact, value),
            None => _ = self.state.facts.values.remove_mut(&fact),
        }
    }

    pub(crate) fn mark(&mut self, fact: Fact) {
        self.record(fact, Some(Value::Bool(true)));
    }
}
