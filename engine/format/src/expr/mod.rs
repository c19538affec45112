//! Values, flags, conditions and expressions.

mod postfix;

pub use postfix::{Expr, Operator, Term};
use serde::{Deserialize, Serialize};

use crate::ids::*;
use crate::refs::Ref;

/// What a flag holds. An unset flag compares as 0, and a boolean as 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Text(Name),
    /// The bits of a number that is not whole: see [`Value::of_real`].
    Fraction(u64),
}

impl Value {
    /// Stands for any text that was made or typed in play and is none of the story's names.
    pub const MADE_TEXT: Self = Self::Text(Name(u32::MAX));

    /// A number that is within a rounding error of nine decimals becomes exactly that, so that `0.1 + 0.2` is `0.3` and
    /// `1 / 3 * 3` is the whole number 1.
    pub fn of_real(number: f64) -> Self {
        let tidy = (number * 1e9).round() / 1e9;
        let is_near = number.abs() < 1e6 && (tidy - number).abs() <= 1e-14 * number.abs().max(1.0);
        let number = if is_near { tidy } else { number };
        if number.fract() == 0.0 { Self::Int(number as i64) } else { Self::Fraction(number.to_bits()) }
    }

    /// The value as any number; a text is none.
    pub fn real(self) -> Option<f64> {
        if let Self::Fraction(bits) = self { Some(f64::from_bits(bits)) } else { self.number().map(|it| it as f64) }
    }

    /// The greatest whole number that is not above it; a text has none.
    pub fn floor(self) -> Option<i64> {
        self.number().or_else(|| Some(self.real()?.floor() as i64))
    }

    pub fn is_true(self) -> bool {
        !matches!(self, Self::Bool(false) | Self::Int(0) | Self::Text(Name(0)))
    }

    /// The value as a whole number; a text or a fraction is none.
    pub fn number(self) -> Option<i64> {
        match self {
            Self::Bool(value) => Some(value.into()),
            Self::Int(value) => Some(value),
            Self::Text(_) | Self::Fraction(_) => None,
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

impl Flag {
    /// The same for all that may be one flag: the variables of one name count as one, since `here` may be any room.
    pub fn family(self) -> Self {
        match self {
            Self::Global(name) | Self::Scoped(name) => Self::Global(name),
            Self::Here(name) | Self::Of(_, name) => Self::Here(name),
            Self::Travel(_) => self,
        }
    }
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
    /// Someone's feet are in a trigger of that room; with none, of the location.
    StandsIn(Ref, Option<RoomId>, Name),
    /// False if the expression is at fault.
    Expr(Expr),
}

impl Cond {
    /// In how many ways the dice of its expressions can fall; 1 if it has none.
    pub fn throws(&self) -> u64 {
        match self {
            Self::Not(inner) => inner.throws(),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().fold(1, |ways, part| ways.saturating_mul(part.throws()))
            }
            Self::Expr(expr) => expr.throws(),
            _ => 1,
        }
    }

    /// Replaces each die with what `roll` gives for its number of sides.
    pub fn roll(&mut self, roll: &mut impl FnMut(u32) -> u32) {
        match self {
            Self::Not(inner) => inner.roll(roll),
            Self::All(parts) | Self::Any(parts) => {
                for part in parts {
                    part.roll(roll);
                }
            }
            Self::Expr(expr) => expr.roll(roll),
            _ => {}
        }
    }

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
            Self::Expr(ref expr) => expr.each_flag(visit),
            Self::Always
            | Self::Has(..)
            | Self::InRoom(_)
            | Self::Visited(_)
            | Self::State(..)
            | Self::Unlocked(_)
            | Self::Tallied(_)
            | Self::ActorIn(..)
            | Self::ObjectIn(..)
            | Self::StandsIn(..)
            | Self::Playing(_)
            | Self::InWorld(_)
            | Self::WorldVisited(_) => {}
        }
    }
}
