//! What a bundle holds for its hints: the model, and what ties the model to a running game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wayfare_engine::probe::{self, Cursor, Fact, Operand, ScriptKey, Test, ThingId};
use wayfare_format::{
    BlockId, ButtonId, HeroId, ItemId, Name, Pc, PlaceId, Point, RoomId, Story, Value, VerbId, Zones,
};

use crate::model::{Model, StepId};

#[derive(Serialize, Deserialize)]
pub struct Guidebook {
    pub model: Arc<Model>,
    /// One for each variable after the heroes' rooms.
    pub readings: Vec<Reading>,
    /// By the `input` of an action.
    pub inputs: Vec<Input>,
    pub menus: Vec<Menu>,
    /// For each question, what is typed for each way of its fork.
    pub answers: Vec<(Site, Vec<String>)>,
    /// For each script, the value that stands for each place where it can be.
    pub scripts: Vec<(ScriptKey, Vec<(Stand, i64)>)>,
    pub floors: Vec<Floor>,
}

impl Guidebook {
    /// Whether every index points at something.
    pub fn is_sound(&self, story: &Story) -> bool {
        let model = &self.model;
        let variables = model.variables.get(1 + model.heroes..).unwrap_or_default();
        (model.heroes, model.rooms) == (story.heroes.len(), story.rooms.len())
            && model.is_sound()
            && variables.iter().map(|it| it.size as usize).eq(self.readings.iter().map(|it| it.classes.len()))
            && model.actions.iter().all(|action| action.input < self.inputs.len())
            && self.menus.iter().all(|menu| menu.step < model.steps.len())
    }

    pub fn floor(&self, room: RoomId) -> Option<&Floor> {
        self.floors.iter().find(|floor| floor.room == room)
    }
}

/// An instruction.
pub type Site = (BlockId, Pc);

/// How to find a variable's value.
#[derive(Serialize, Deserialize)]
pub struct Reading {
    pub source: Source,
    /// For each value of the variable, one that the source may have then. Of a range of numbers, it is the nearest to 0.
    pub classes: Vec<Class>,
    /// All that the story asks of the source; none if every value counts.
    pub tests: Option<Vec<Test>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Class {
    Value(Value),
    /// A text that is typed or put together in play.
    Made(String),
}

/// As the prover's state variables have them.
#[derive(Serialize, Deserialize)]
pub enum Source {
    Fact(Fact),
    Count(HeroId, ItemId),
    Used(HeroId, ItemId),
    World(HeroId),
    Destination(HeroId),
    Previous(HeroId),
    Opener(HeroId, usize),
    Kind(ThingId),
    Place(ThingId),
    Within(ThingId),
    Follows(ThingId),
    /// With the region that it begins in.
    Region(ThingId, usize),
    Script(ScriptKey),
    Trip,
    TripLeft,
    /// With the shuttles that the travel screen can be open at.
    Screen(Vec<ThingId>),
    /// It is 0 whenever the player can act.
    Nothing,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Input {
    Act {
        verb: VerbId,
        a: Operand,
        b: Option<Operand>,
    },
    Switch(HeroId),
    /// Into this region of the floor.
    Stroll(usize),
    Go(PlaceId),
    Press(ButtonId),
    Travel(Name),
    CloseScreen,
    Wait,
}

/// One of the ways in which a choice or a question can come to be open.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Menu {
    pub site: Site,
    pub hero: HeroId,
    pub room: RoomId,
    /// The sequence that it is in.
    pub frames: Vec<Frame>,
    /// Where the model stands while it is open.
    pub step: StepId,
    /// Whether the answer can bear on the end. Only then is `step` its own fork.
    pub matters: bool,
}

/// Where a sequence stands in one block.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Frame {
    pub block: BlockId,
    pub pc: Pc,
    pub this: Option<ThingId>,
    pub role: u8,
}

impl From<Cursor> for Frame {
    fn from(cursor: Cursor) -> Self {
        Self { block: cursor.block, pc: cursor.pc, this: cursor.context.this, role: cursor.role as u8 }
    }
}

impl Frame {
    pub fn all_of(fiber: &probe::Fiber) -> Vec<Self> {
        let code = |frame: &probe::Frame| if let probe::Frame::Code(cursor) = frame { Some(*cursor) } else { None };
        fiber.frames.iter().filter_map(code).map(Self::from).collect()
    }
}

/// Where a script is.
#[derive(PartialEq, Serialize, Deserialize)]
pub enum Stand {
    Ready,
    Paused,
    Done,
    Stopped,
    /// Its sequence, then each branch under that, in order.
    Waiting(Vec<(Vec<Frame>, Wait)>),
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Wait {
    Nothing,
    Timer,
    Branches,
    Until,
    Event(Name),
}

/// The floor of a room with triggers.
#[derive(Serialize, Deserialize)]
pub struct Floor {
    pub room: RoomId,
    /// The triggers that make a difference.
    pub felt: Zones,
    pub regions: Vec<Region>,
}

/// A connected part of a floor that lies in the same triggers and gates.
#[derive(Serialize, Deserialize)]
pub struct Region {
    pub zones: Zones,
    /// A bit for each setting of the room's gates in which it can be walked on.
    pub open: u64,
    pub gates: usize,
    /// The outlines of its convex parts.
    pub cells: Vec<Vec<Point>>,
    /// Points in it that no target covers.
    pub taps: Vec<Point>,
}
