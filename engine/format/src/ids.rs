//! Typed indexes into the bundle's tables, and the table of names.

use std::cell::RefCell;
use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Whole milliseconds.
pub type Millis = u32;

/// A position in a block's instructions. At `ops.len()` the block returns.
pub type Pc = u32;

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident),* $(,)?) => {
        /// How long each table has to be for every id that was decoded to point into it.
        #[derive(Default)]
        #[allow(non_snake_case)]
        pub struct Reach {
            $(pub $id: usize,)*
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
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

            impl<'de> Deserialize<'de> for $id {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    let id = Self(u32::deserialize(from)?);
                    REACH.with_borrow_mut(|reach| reach.$id = reach.$id.max(id.index().saturating_add(1)));
                    Ok(id)
                }
            }
        )*
    };
}

thread_local! {
    /// serde passes no context down, and this way no id can be missed, wherever a type holds one.
    static REACH: RefCell<Reach> = RefCell::default();
}

impl Reach {
    /// What `decode` gives, and how far the ids in it reach.
    pub fn of<T>(decode: impl FnOnce() -> T) -> (T, Self) {
        REACH.take();
        (decode(), REACH.take())
    }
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
    EndingId,
    PanelId,
    ButtonId,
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
