//! A save as it is written: everything by its authored id. Fields may be added, each with a default; none may change.
//! [`version`](super::version) sees to it that a save which holds a new one is left alone by older players.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wayfare_format::{Millis, Pc, Point};

use super::motions::{SavedMotion, SavedPoise};
use super::terms::*;
use crate::host::HostData;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares structs whose fields are left out while they hold their defaults.
macro_rules! saved {
    ($($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $kind:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name {
            $($(#[$note])* #[serde(skip_serializing_if = "is_default")] pub $field: $kind,)*
        }
    )*};
}

pub(super) use saved;

saved! {
    Document {
        game: String,
        save_version: u32,
        /// A checksum of the rules and texts that it was made with.
        release: String,
        now: Moment,
        /// Just before the foreground sequence, in case that has been edited since.
        before: Option<Moment>,
        /// The room and source of a foreground sequence that was typed in.
        typed: Option<(String, String)>,
        /// For each skeleton in the save that several blocks or tallies have, their keys in written order.
        twins: BTreeMap<String, Vec<String>>,
        savepoint: Option<SavedSavepoint>,
        /// Since the player could last act.
        retries: u32,
        /// The way to the end that hints are following. It is of use only with the same bundle.
        hint_plan: Vec<u8>,
    }

    Moment {
        clock: u64,
        random: u64,
        ended: bool,
        ending: Option<String>,
        hero: String,
        facts: Vec<SavedFact>,
        /// Heroes and loose entities.
        entities: Vec<SavedEntity>,
        /// Declared things that the story has moved, and where each hero last stood in each room.
        stances: Vec<(SavedId, SavedStance)>,
        walks: Vec<SavedWalk>,
        motions: Vec<SavedMotion>,
        poises: Vec<SavedPoise>,
        scripts: Vec<SavedScript>,
        foreground: Option<SavedFiber>,
        unheard: Vec<SavedTravelEvent>,
        waiting: Option<SavedAction>,
        verb: Option<String>,
        held: Option<String>,
        tapped: Option<(SavedId, Millis)>,
        replying: [Option<Wording>; 2],
        music: Vec<String>,
        /// The room's own, so that a load can tell when an update has changed it.
        room_music: Option<String>,
        camera: SavedCamera,
        scenery: super::scenic::SavedScenery,
        trip: Option<SavedTrip>,
        screen: Option<SavedScreen>,
        services: HostData,
        notebook: Vec<String>,
        /// One for each hero, in a game that has `back`.
        trails: Vec<SavedTrail>,
    }

    SavedSavepoint {
        now: Moment,
        /// Just before the sequence that it was taken in, if any of that is left to run.
        before: Option<Moment>,
    }

    SavedTrail {
        hero: String,
        previous: Option<String>,
        openers: Vec<String>,
    }

    SavedId {
        room: Option<String>,
        id: String,
    }

    SavedFact {
        kind: FactKind,
        room: Option<String>,
        thing: Option<SavedId>,
        world: Option<String>,
        name: String,
        /// None for a flag that the start sets and the story has unset.
        value: Option<SavedValue>,
        /// It was typed in or came from a host, so the game is not expected to know it.
        extra: bool,
        /// Of a tally without an id.
        skeleton: Option<String>,
    }

    SavedStance {
        room: String,
        /// None where the layout has it.
        at: Option<Point>,
        facing: SavedFacing,
        mirrored: bool,
        pose: Option<String>,
        /// An animation's name, start and end.
        acting: Option<(String, u64, Option<u64>)>,
    }

    SavedEntity {
        id: SavedId,
        stance: SavedStance,
        world: String,
        hero: Option<SavedHero>,
        object_type: Option<String>,
        /// Those beyond its type's.
        tags: Vec<String>,
        /// Of a placed shuttle.
        label: Option<Wording>,
        follows: bool,
        components: HostData,
    }

    SavedHero {
        destination: Option<String>,
        /// A shared bag is the first hero's.
        bag: Vec<SavedSlot>,
        /// The items that the hero starts with, so that a load can give those that an update has added.
        outfit: Vec<String>,
    }

    SavedSlot {
        item: String,
        count: u32,
        used: bool,
    }

    SavedWalk {
        who: SavedId,
        path: Vec<Point>,
        goal: Point,
        elapsed: Millis,
        by_script: bool,
        /// How many edges of triggers it has come to in this instant, and has yet to cross.
        uncrossed: usize,
        faces: Option<Point>,
    }

    SavedScript {
        id: SavedId,
        state: SavedScriptState,
    }

    SavedFiber {
        frames: Vec<SavedFrame>,
        wait: SavedWait,
        script: Option<SavedId>,
    }

    SavedContext {
        room: Option<String>,
        this: Option<SavedId>,
    }

    Wording {
        text: String,
        context: String,
        /// The kind and id of what it is the name of, in case that is called something else by now.
        name_of: Option<(String, String)>,
    }

    SavedLine {
        thing: Option<SavedId>,
        character: Option<String>,
        wording: Wording,
        context: SavedContext,
        names: [Option<Wording>; 2],
        voice: Option<String>,
        started: u64,
        left: Millis,
        held: bool,
        /// The open page of a document.
        page: Option<u32>,
    }

    SavedAction {
        verb: String,
        /// `a`, then any `b`.
        operands: Vec<SavedOperand>,
    }

    SavedTrip {
        to: String,
        left: Millis,
        total: Millis,
    }

    SavedScreen {
        shuttle: Option<SavedId>,
        opened_at: Point,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum FactKind {
    #[default]
    Flag,
    Tally,
    State,
    Shown,
    Visited,
    Unlocked,
    Pasted,
    Whereabouts,
    DestinationOpen,
    WorldVisited,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum SavedOperand {
    Item(String),
    Thing(SavedId),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum SavedScriptState {
    Waiting(SavedFiber),
    Running,
    Pausing(Millis),
    #[default]
    Done,
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum SavedFrame {
    /// `block` is the block's key: while that or its skeleton stands, so do its positions.
    Code {
        block: String,
        pc: Pc,
        end: Pc,
        role: SavedRole,
        context: SavedContext,
        depth: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        skeleton: Option<String>,
        /// Its position among the blocks of that skeleton.
        #[serde(default, skip_serializing_if = "is_default")]
        twin: usize,
    },
    Begin,
    Leave(SavedPassage),
    Enter(SavedPassage),
    Walk {
        who: SavedId,
        goal: Point,
        from: Point,
        depth: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedPassage {
    pub room: String,
    pub at: Option<SavedLanding>,
    pub trip: Option<String>,
    pub depth: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum SavedWait {
    #[default]
    Nothing,
    Timer(Millis),
    Line(Box<SavedLine>),
    Walk(SavedId),
    Choice,
    Branches(Vec<SavedFiber>),
    Until,
    Event(String),
}

/// Sorts by what `key` gives, so that the same game always saves to the same bytes.
pub(super) fn sorted<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    items.map(|item| (key(&item), item)).collect::<BTreeMap<_, _>>().into_values().collect()
}

impl SavedId {
    pub fn key(&self) -> (Option<String>, String) {
        (self.room.clone(), self.id.clone())
    }
}

impl std::fmt::Display for SavedId {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some(room) = &self.room {
            write!(out, "{room}.")?;
        }
        out.write_str(&self.id)
    }
}
