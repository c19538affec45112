//! The instructions that change the story. None takes time, and each goes on to the next.

use serde::{Deserialize, Serialize};

use super::terms::{Use, Write};
use crate::expr::{Expr, Flag, Tally, Value};
use crate::ids::*;
use crate::refs::{Ref, ScriptRef, Spot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Set(Flag, Value),
    /// Not for a room variable, which has its default until it is given a value.
    Unset(Flag),
    /// `wrap` is the least and the most.
    Inc {
        flag: Flag,
        by: i64,
        wrap: Option<(i64, i64)>,
    },
    SetState {
        prop: Ref,
        state: Name,
    },
    Show {
        thing: Ref,
        shown: bool,
    },
    Unlock(PlaceId),
    /// `id` is `Named` (game-wide), `Here` or `In` (one per location), or `This`.
    Spawn {
        of: ObjectTypeId,
        id: Ref,
        at: Spot,
    },
    Despawn(Ref),
    Follow {
        thing: Ref,
        follows: bool,
    },
    /// Turns on a brush of the location, or of the room given.
    Paste {
        room: Option<RoomId>,
        brush: Name,
    },
    Gain(ItemId, u32),
    /// Without a count, all of it.
    Lose(ItemId, Option<u32>),
    Used(ItemId),
    /// From the active hero, or else the first hero who holds it. `None` is the active hero.
    Transfer(ItemId, Option<HeroId>),
    /// Sets the tally to 1. `once` is `Unless(Not(Tallied))`, then `Mark`.
    Mark(Tally),
    StartScript(ScriptRef),
    StopScript(ScriptRef),
    UnlockDestination(Name),
    PlaceShuttle {
        id: Ref,
        at: Spot,
        label: Option<TextId>,
        yaw: f64,
    },
    /// An expression that is at fault leaves the flag as it is.
    Assign(Flag, Expr),
}

impl Effect {
    pub fn writes(&self) -> Write {
        match *self {
            Self::Set(flag, value) => Write::Flag(flag, value),
            Self::Unset(flag) => Write::Unset(flag),
            Self::Inc { flag, .. } | Self::Assign(flag, _) => Write::Counter(flag),
            Self::Mark(tally) => Write::Tally(tally),
            Self::SetState { prop, state } => Write::State(prop, state),
            Self::Show { thing, shown } => Write::Shown(thing, shown),
            Self::Unlock(place) => Write::Place(place),
            Self::Spawn { of, id, .. } => Write::Spawn(id, Some(of)),
            Self::PlaceShuttle { id, .. } => Write::Spawn(id, None),
            Self::Despawn(thing) | Self::Follow { thing, .. } => Write::Loose(thing),
            Self::Paste { brush, .. } => Write::Brush(brush),
            Self::Gain(item, _) => Write::Gain(item),
            Self::Lose(item, _) | Self::Used(item) | Self::Transfer(item, _) => Write::Bag(item),
            Self::StartScript(_) | Self::StopScript(_) => Write::Script,
            Self::UnlockDestination(destination) => Write::Destination(destination),
        }
    }

    pub fn uses(&self) -> Vec<Use> {
        match *self {
            Self::PlaceShuttle { label, .. } => label.map(Use::Text).into_iter().collect(),
            Self::Set(..)
            | Self::Assign(..)
            | Self::Unset(_)
            | Self::Inc { .. }
            | Self::Mark(_)
            | Self::SetState { .. }
            | Self::Show { .. }
            | Self::Unlock(_)
            | Self::Spawn { .. }
            | Self::Despawn(_)
            | Self::Follow { .. }
            | Self::Paste { .. }
            | Self::Gain(..)
            | Self::Lose(..)
            | Self::Used(_)
            | Self::Transfer(..)
            | Self::StartScript(_)
            | Self::StopScript(_)
            | Self::UnlockDestination(_) => Vec::new(),
        }
    }

    /// The command that an author writes for it.
    pub fn wording(&self) -> &'static str {
        match self {
            Self::Set(..) | Self::Assign(..) => "set",
            Self::Unset(_) => "unset",
            Self::Inc { .. } => "inc",
            Self::Mark(_) => "once",
            Self::SetState { .. } => "prop",
            Self::Show { shown: true, .. } => "show",
            Self::Show { shown: false, .. } => "hide",
            Self::Unlock(_) => "unlock",
            Self::Spawn { .. } => "spawn",
            Self::PlaceShuttle { .. } => "placeShuttle",
            Self::Despawn(_) => "despawn",
            Self::Follow { follows: true, .. } => "follow",
            Self::Follow { follows: false, .. } => "stopFollow",
            Self::Paste { .. } => "paste",
            Self::Gain(..) => "gain",
            Self::Lose(..) => "lose",
            Self::Used(_) => "used",
            Self::Transfer(..) => "transfer",
            Self::StartScript(_) => "startScript",
            Self::StopScript(_) => "stopScript",
            Self::UnlockDestination(_) => "unlock_destination",
        }
    }
}
