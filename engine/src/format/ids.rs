//! Typed indexes into the bundle's tables, and the table of names.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $id(#[doc(hidden)] pub u32);

        impl $id {
            #[doc(hidden)]
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[doc(hidden)]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// An id or word as the author wrote it. The default is the empty string.
    Name,
    /// A text that the player reads.
    TextId,
    BlockId,
    RoutineId,
    RoomId,
    SceneId,
    ThingDefId,
    LogicId,
    ObjectTypeId,
    ItemId,
    VerbId,
    CharacterId,
    HeroId,
    PlaceId,
    GroundId,
    /// One still picture of the bundle.
    ArtId,
    PageId,
    /// One sound of the bundle.
    SoundId,
    FontId,
}

/// Every [`Name`], each stored once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Arc<str>>", into = "Vec<Arc<str>>")]
pub struct Names {
    words: Vec<Arc<str>>,
    lookup: FxHashMap<Arc<str>, Name>,
}

impl Names {
    pub fn intern(&mut self, word: &str) -> Name {
        self.find(word).unwrap_or_else(|| {
            let (name, word) = (Name::new(self.words.len()), Arc::<str>::from(word));
            self.words.push(word.clone());
            self.lookup.insert(word, name);
            name
        })
    }

    pub fn find(&self, word: &str) -> Option<Name> {
        self.lookup.get(word).copied()
    }

    pub fn count(&self) -> usize {
        self.words.len()
    }
}

impl Default for Names {
    fn default() -> Self {
        vec![Arc::from("")].into()
    }
}

impl Index<Name> for Names {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        &self.words[name.index()]
    }
}

impl From<Vec<Arc<str>>> for Names {
    fn from(words: Vec<Arc<str>>) -> Self {
        let lookup = words.iter().enumerate().map(|(index, word)| (word.clone(), Name::new(index))).collect();
        Self { words, lookup }
    }
}

impl From<Names> for Vec<Arc<str>> {
    fn from(names: Names) -> Self {
        names.words
    }
}
