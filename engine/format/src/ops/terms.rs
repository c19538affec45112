//! The terms in which every instruction describes itself.

use crate::expr::{Flag, Tally, Value};
use crate::ids::*;
use crate::refs::Ref;

/// How long an instruction holds its sequence up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    Instant,
    Fixed(Millis),
    /// A time that is worked out in play, which is at least 1 ms.
    Computed,
    /// The time to read `text`. It takes none if `who` is neither there nor a character.
    Line {
        who: Ref,
        text: TextId,
    },
    /// `ms`, or else one round of the pose that `who` has then. It takes none if they are not there.
    Pose {
        who: Ref,
        ms: Option<Millis>,
    },
    /// Until `who` has arrived.
    Walk {
        who: Ref,
    },
    /// One round of a prop's animation, unless that loops.
    PropAnim {
        prop: Ref,
        anim: Name,
    },
}

/// What an instruction changes that a save holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Write {
    /// Gives a flag this value.
    Flag(Flag, Value),
    Unset(Flag),
    /// Gives a flag a value that is worked out in play.
    Counter(Flag),
    Tally(Tally),
    State(Ref, Name),
    Shown(Ref, bool),
    /// Where or how something stands.
    Stance(Ref),
    /// Makes a loose object of this type, or with none a shuttle.
    Spawn(Ref, Option<ObjectTypeId>),
    /// Removes a loose object, or changes whether it follows.
    Loose(Ref),
    Brush(Name),
    Gain(ItemId),
    /// Takes, greys or hands over an item.
    Bag(ItemId),
    Place(PlaceId),
    Destination(Name),
    /// Takes the active hero there.
    Room(RoomId),
    /// Takes the active hero to the room that they came from.
    EarlierRoom,
    Savepoint,
    /// Rolls the story back.
    Everything,
    Notebook,
    Whereabouts(CharacterId, RoomId),
    Trip(Name),
    ActiveHero,
    Script,
    Event(Name),
    End(Option<EndingId>),
}

/// A text or a sound that an instruction needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Text(TextId),
    Sound(SoundId),
}

impl Use {
    pub fn sound(self) -> Option<SoundId> {
        if let Self::Sound(sound) = self { Some(sound) } else { None }
    }
}

/// A line that an instruction says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speech {
    pub who: Ref,
    pub text: TextId,
    pub voice: Option<SoundId>,
}
