//! Destinations, hooks and the settings of travel, with any mods laid over them.

use serde::{Deserialize, Serialize};

use crate::expr::*;
use crate::geometry::Point;
use crate::ids::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Travel {
    pub shuttle_label: TextId,
    pub shuttle_name: TextId,
    /// In room units.
    pub reach: f64,
    pub park: bool,
    pub carry: Vec<Name>,
    pub scoped: Vec<String>,
    /// In written order.
    pub destinations: Vec<DestinationDef>,
    pub hooks: Vec<HookDef>,
}

impl Travel {
    /// Whether the flag of this name has one value per world.
    pub fn is_scoped(&self, flag: &str) -> bool {
        self.scoped
            .iter()
            .any(|entry| flag.strip_prefix(entry).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DestinationDef {
    pub id: Name,
    pub name: TextId,
    pub description: Option<TextId>,
    /// None only for a host's destination whose scene or entry does not exist.
    pub room: Option<RoomId>,
    /// The entry named, else the first written; none if the room has no entries.
    pub entry: Option<Point>,
    pub world: Name,
    /// Each item once.
    pub cost: Vec<(ItemId, u32)>,
    pub duration: Millis,
    /// False with `unlocked: false` or `opensWhen`.
    pub open: bool,
    pub opens_when: Option<Cond>,
    /// 0 by default.
    pub order: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HookKind {
    Depart,
    Unlock,
    Open,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HookDef {
    pub id: Name,
    pub kind: HookKind,
    pub matches: Vec<(String, Field)>,
    pub when: Cond,
    pub set_duration: Option<Millis>,
    pub set_free: Option<bool>,
    /// The reason, with the default already in place of `true`.
    pub cancel: Option<String>,
}

/// The value of an event's or a hook's field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Field {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
}
