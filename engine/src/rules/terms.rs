//! The terms in which the rules speak of a game's state.

use wayfare_format::{CharacterId, Flag, Name, PlaceId, RoomId, Scope, Story, Tally, TravelFlag, Value};

use super::ThingId;

/// What `here`, bare ids and `self` mean to a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Context {
    /// None in the game's own logic, which follows the current room.
    pub room: Option<RoomId>,
    pub this: Option<ThingId>,
}

impl Context {
    pub const GAME: Self = Self { room: None, this: None };

    pub fn room(room: RoomId) -> Self {
        Self { room: Some(room), this: None }
    }

    pub fn instance(room: RoomId, this: ThingId) -> Self {
        Self { room: Some(room), this: Some(this) }
    }

    /// The room that `here` means while `current` is on screen.
    pub fn location(self, current: RoomId) -> RoomId {
        self.room.unwrap_or(current)
    }
}

/// Whose tally it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum Owner {
    Game,
    Room(RoomId),
    Thing(ThingId),
}

/// Something that has a value once the story has given it one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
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

/// The value of [`Fact::Shown`] before any `show` or `hide`. It counts as true, but does not equal `true`.
const LEFT_TO_ITS_CONDITION: Value = Value::Int(2);
/// The value of [`Fact::Whereabouts`] for a character who has never had a room of their own.
const IN_NO_ONE_ROOM: Value = Value::Int(-1);

impl Fact {
    pub fn of_tally(tally: Tally, context: Context, current: RoomId) -> Self {
        let owner = match (tally.scope, context.this) {
            (Scope::Instance, Some(this)) => Owner::Thing(this),
            (Scope::Location, _) => Owner::Room(context.location(current)),
            (Scope::Game | Scope::Instance, _) => Owner::Game,
        };
        Self::Tally(owner, tally.key)
    }

    /// The value that the author declared for it.
    pub fn declared(self, story: &Story) -> Option<Value> {
        let Self::Var(room, name) = self else { return None };
        story[room].vars.iter().find(|var| var.0 == name).map(|var| var.1)
    }

    /// Whether a retry leaves it as it is.
    pub fn outlives_retry(self, story: &Story) -> bool {
        story.keep_on_retry.iter().any(|&flag| match (flag, self) {
            (Flag::Global(kept), Self::Flag(name)) | (Flag::Here(kept), Self::Var(_, name)) => kept == name,
            (Flag::Of(room, name), fact) => fact == Self::Var(room, name),
            _ => false,
        })
    }

    /// What conditions take it for until the story gives it a value.
    pub fn initial(self, story: &Story) -> Value {
        match self {
            Self::Whereabouts(who) => story[who].room.map_or(IN_NO_ONE_ROOM, room_value),
            Self::Shown(_) => LEFT_TO_ITS_CONDITION,
            fact => fact.declared(story).unwrap_or(Value::Int(0)),
        }
    }
}

/// A room as the value of [`Fact::Whereabouts`].
pub fn room_value(room: RoomId) -> Value {
    Value::Int(room.0.into())
}

/// Where a value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Fact(Fact),
    /// The live world's [`Fact::WorldFlag`].
    Scoped(Name),
    /// Worked out from the state of travel, and never assigned.
    Travel(TravelFlag),
}

impl Variable {
    pub fn of(flag: Flag, context: Context, current: RoomId) -> Self {
        match flag {
            Flag::Global(name) => Self::Fact(Fact::Flag(name)),
            Flag::Here(name) => Self::Fact(Fact::Var(context.location(current), name)),
            Flag::Of(room, name) => Self::Fact(Fact::Var(room, name)),
            Flag::Scoped(name) => Self::Scoped(name),
            Flag::Travel(which) => Self::Travel(which),
        }
    }
}

impl From<Fact> for Variable {
    fn from(fact: Fact) -> Self {
        Self::Fact(fact)
    }
}

/// A question about one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Test {
    True,
    Equals(Value),
    /// Unlike `Equals`, tells `true` from 1.
    Exactly(Value),
    AtLeast(i64),
    Below(i64),
}

impl Test {
    pub fn passes(self, value: Value) -> bool {
        match self {
            Self::True => value.is_true(),
            Self::Equals(other) => value.equals(other),
            Self::Exactly(other) => value == other,
            Self::AtLeast(least) => value.floor().is_some_and(|number| number >= least),
            Self::Below(limit) => value.floor().is_some_and(|number| number < limit),
        }
    }
}

/// A change to one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Set(Value),
    Add(i64),
    /// Goes round between `least` and `most`.
    Wrap {
        by: i64,
        least: i64,
        most: i64,
    },
    /// Stops at 0 and at `most`.
    Fill {
        by: i64,
        most: i64,
    },
}

impl Change {
    pub fn of_inc(by: i64, wrap: Option<(i64, i64)>) -> Self {
        wrap.map_or(Self::Add(by), |(least, most)| Self::Wrap { by, least, most })
    }

    /// What becomes of `old`. A text counts as 0, and only `Add` keeps the part of a fraction after its point.
    pub fn apply(self, old: Value) -> Value {
        if let (Self::Add(by), Value::Fraction(bits)) = (self, old) {
            return Value::of_real(f64::from_bits(bits) + by as f64);
        }
        let old = old.floor().unwrap_or(0);
        match self {
            Self::Set(value) => value,
            Self::Add(by) => Value::Int(old.saturating_add(by)),
            Self::Wrap { by, least, most } => {
                let (least, span) = (i128::from(least), i128::from(most) - i128::from(least) + 1);
                Value::Int((least + (i128::from(old) + i128::from(by) - least).rem_euclid(span.max(1))) as i64)
            }
            Self::Fill { by, most } => Value::Int(old.saturating_add(by).clamp(0, most)),
        }
    }
}
