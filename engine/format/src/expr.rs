//! Values, flags and conditions.

use serde::{Deserialize, Serialize};

use crate::ids::*;
use crate::refs::Ref;

/// What a flag holds. An unset flag compares as 0, and a boolean as 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Text(Name),
}

impl Value {
    pub fn is_true(self) -> bool {
        !matches!(self, Self::Bool(false) | Self::Int(0) | Self::Text(Name(0)))
    }

    /// The value as a number; a text is none.
    pub fn number(self) -> Option<i64> {
        match self {
            Self::Bool(value) => Some(value.into()),
            Self::Int(value) => Some(value),
            Self::Text(_) => None,
        }
    }

    pub fn equals(self, other: Self) -> bool {
        self == other || (self.number().is_some() && self.number() == other.number())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Flag {
    Global(Name),
    /// Has one value per world.
    Scoped(Name),
    /// A variable of the location that the sequence began in; in the game's own logic, of the current room.
    Here(Name),
    Of(RoomId, Name),
    Travel(TravelFlag),
}

/// The read-only `travel.*` flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum TravelFlag {
    World,
    Trip,
    Left,
    Open,
}

/// A count of how often something has happened: a `once` block, a topic, a list of look lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tally {
    /// How a save knows it: `kind:owner:id`, or with `#` and a hash of its content in place of the id. It holds no
    /// room id and no position in a list. `renameId` replaces what follows the last colon.
    pub key: Name,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Scope {
    Game,
    /// One count per location.
    Location,
    /// One count per [`Ref::This`].
    Instance,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cond {
    #[default]
    Always,
    Not(Box<Cond>),
    All(Vec<Cond>),
    Any(Vec<Cond>),
    True(Flag),
    Equals(Flag, Value),
    /// False of a text, as is `Below`.
    AtLeast(Flag, i64),
    Below(Flag, i64),
    Has(ItemId, u32),
    InRoom(RoomId),
    Visited(RoomId),
    /// A prop or loose object is in this state.
    State(Ref, Name),
    Unlocked(PlaceId),
    /// The tally is not 0.
    Tallied(Tally),
    /// A hero, or a character with a `room`, is there. Any other character is in each room that has an actor of theirs,
    /// until moved.
    ActorIn(CharacterId, RoomId),
    /// A loose object is there, parked or not.
    ObjectIn(Ref, RoomId),
    Playing(HeroId),
    /// These two name a world, not a destination.
    InWorld(Name),
    WorldVisited(Name),
}

impl Cond {
    /// Visits each flag that it reads.
    pub fn each_flag(&self, visit: &mut impl FnMut(Flag)) {
        match *self {
            Self::Not(ref inner) => inner.each_flag(visit),
            Self::All(ref parts) | Self::Any(ref parts) => {
                for part in parts {
                    part.each_flag(visit);
                }
            }
            Self::True(flag) | Self::Equals(flag, _) | Self::AtLeast(flag, _) | Self::Below(flag, _) => visit(flag),
            Self::Always
            | Self::Has(..)
            | Self::InRoom(_)
            | Self::Visited(_)
            | Self::State(..)
            | Self::Unlocked(_)
            | Self::Tallied(_)
            | Self::ActorIn(..)
            | Self::ObjectIn(..)
            | Self::Playing(_)
            | Self::InWorld(_)
            | Self::WorldVisited(_) => {}
        }
    }
}
