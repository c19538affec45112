//! The instructions that commands are lowered to, and the conditions that they test.

use serde::{Deserialize, Serialize};

use super::ids::*;
use crate::geometry::Point;

/// Whole milliseconds.
pub type Millis = u32;

/// A position in a block's instructions. At `ops.len()` the block returns.
pub type Pc = u32;

/// One authored list of commands, flattened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// How a save knows the block: a hash of its owner (without any room id) and of the source that it was made from.
    /// Blocks with the same key have the same instructions at the same positions.
    pub key: u64,
    /// What to call it in an error, such as `listener "ping"`.
    pub label: Name,
    pub ops: Vec<Op>,
}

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
#[serde(rename_all = "lowercase")]
pub enum Facing {
    Left,
    #[default]
    Right,
    Front,
    Back,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub text: TextId,
    pub when: Cond,
    pub to: Pc,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CameraMove {
    Follow,
    /// Puts the middle of the view at this x.
    Pan(f64, Millis),
    To(Spot, Millis),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MusicChange {
    /// Replaces the top of the stack.
    Play(SoundId),
    Push(SoundId),
    Pop,
    /// Empties the stack.
    Stop,
}

/// Whose script: the game's, the sequence's location's or a given room's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScriptRef {
    Game(Name),
    Here(Name),
    In(RoomId, Name),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Op {
    Say {
        who: Ref,
        text: TextId,
        voice: Option<SoundId>,
    },
    /// A kind, refuse or fallback line: `{item}`, `{target}` and `{name}` are filled from the action.
    Reply {
        who: Ref,
        text: TextId,
    },
    Toast(TextId),

    Walk {
        who: Ref,
        to: Spot,
    },
    Face {
        who: Ref,
        facing: Facing,
    },
    FaceTowards {
        who: Ref,
        spot: Spot,
    },
    Pose {
        who: Ref,
        pose: Name,
    },
    /// Shows a pose for a time: by default, one round of its frames.
    Anim {
        who: Ref,
        pose: Name,
        ms: Option<Millis>,
    },
    Place {
        who: Ref,
        at: Spot,
    },
    /// Waits for the animation unless it loops.
    Play {
        prop: Ref,
        anim: Name,
    },
    StopAnim(Ref),
    Camera(CameraMove),
    Shake(Millis),
    Wait(Millis),
    /// The first branch starts at the next instruction, and each other where the one before ends. The sequence goes on
    /// at the last end. Branches start in order, and each runs until it has to wait.
    Parallel {
        ends: Vec<Pc>,
    },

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
    Goto {
        room: RoomId,
        at: Option<Landing>,
    },
    MoveActor {
        character: CharacterId,
        room: RoomId,
        at: Option<Point>,
    },
    Unlock(PlaceId),
    OpenMap,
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
    Switch(HeroId),

    Sfx {
        sound: SoundId,
        caption: Option<TextId>,
    },
    Music(MusicChange),

    Jump(Pc),
    /// Jumps if the condition is false.
    Unless(Cond, Pc),
    /// Sets the tally to 1. `once` is `Unless(Not(Tallied))`, then `Mark`.
    Mark(Tally),
    /// Jumps to the branch that the tally counts to, and counts on: it then stays on the last, or with `wraps` starts
    /// again. Each branch ends in its own `Jump`.
    Next {
        tally: Tally,
        branches: Vec<Pc>,
        wraps: bool,
    },
    Random {
        branches: Vec<Pc>,
    },
    /// The routine runs with the caller's location and `self`.
    Call(RoutineId),

    Emit(Name),
    WaitUntil(Cond),
    WaitEvent(Name),
    StartScript(ScriptRef),
    StopScript(ScriptRef),
    /// `args` is JSON.
    Custom {
        name: Name,
        args: Option<String>,
    },

    /// The instructions up to `end` can be skipped as one. Nothing jumps out of them.
    Cutscene {
        end: Pc,
    },
    /// Waits for one of the offers that hold; with none, jumps to `otherwise`.
    Choose {
        offers: Vec<Offer>,
        otherwise: Pc,
    },
    /// A menu of a conversation, Bye or Back included. After `EndTalk` or a change of room it returns from the block
    /// instead. A topic's branch says the topic, runs its commands and jumps back to a menu.
    Topics {
        offers: Vec<Offer>,
    },
    /// Runs the conversation of an actor or object, if it has one.
    Talk(Ref),
    EndTalk,
    Hint,
    End,

    /// Destinations go by id, since a host program may add some.
    TravelTo(Name),
    UnlockDestination(Name),
    PlaceShuttle {
        id: Ref,
        at: Spot,
        label: Option<TextId>,
        yaw: f64,
    },
}
