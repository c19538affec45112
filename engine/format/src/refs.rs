//! How content names things, places and scripts.

use serde::{Deserialize, Serialize};

use crate::geometry::Point;
use crate::ids::*;

/// How content names something that stands somewhere, or a speaker. It is looked up when used; an instruction on
/// something that is not there does nothing, and a speaker who is not there is a voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Ref {
    /// The active hero.
    Hero,
    /// `self`: the instance whose type's logic runs. In a `refuse` line, who was offered the item.
    This,
    /// A bare id: a thing of the location, else a loose object, else a character. In a rule it also matches an item.
    Named(Name),
    /// `here.id`.
    Here(Name),
    /// `room.id`.
    In(RoomId, Name),
}

impl Ref {
    /// The id in it, without its room.
    pub fn name(self) -> Option<Name> {
        match self {
            Self::Named(name) | Self::Here(name) | Self::In(_, name) => Some(name),
            Self::Hero | Self::This => None,
        }
    }
}

/// Where to go or stand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Spot {
    Point(Point),
    /// An entry or marker of the room; failing that, a target.
    Marker(Name),
    /// A target; failing that, an entry or marker.
    Thing(Ref),
}

/// Where the hero appears in another room.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Landing {
    At(Point),
    /// The floor nearest to this point, with the gates as they are then.
    FloorNear(Point),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Facing {
    Left,
    #[default]
    Right,
    Front,
    Back,
}

/// Whose script: the game's, the sequence's location's or a given room's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScriptRef {
    Game(Name),
    Here(Name),
    In(RoomId, Name),
}
