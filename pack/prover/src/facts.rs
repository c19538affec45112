//! What the cells of a graph hold.

pub(crate) use wayfare_engine::probe::{Fact as StoryFact, ScriptKey, ThingId};
use wayfare_format::{Flag, HeroId, ItemId, Name, RoomId, Story, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StateVar {
    /// The active hero's index.
    Active,
    At(HeroId, RoomId),
    /// A flag, a tally, a prop's state, and all else that the engine keeps as a plain value.
    Story(StoryFact),
    /// A shared bag is the first hero's.
    Count(HeroId, ItemId),
    Used(HeroId, ItemId),
    World(HeroId),
    Destination(HeroId),
    /// This and the next are the parts of a hero's `Trail`: see [`trail_value`].
    Previous(HeroId),
    /// With how many rooms are under it.
    Opener(HeroId, usize),
    /// Of a loose object: see [`kind_value`]. It and the next three are 0 while there is none.
    Kind(ThingId),
    /// One more than the room's index, or [`BESIDE`].
    Place(ThingId),
    Within(ThingId),
    Follows(ThingId),
    /// Which region of its room a `walker` is in, or was last in.
    Region(ThingId),
    /// Which of its `Placings` tweens have left a thing in.
    Placing(ThingId),
    /// A `ScriptPosition`.
    Script(ScriptKey),
    /// The script has begun in this instant. It never holds at rest.
    Begun(ScriptKey),
    /// How many whole units of its fixed wait have passed.
    Clock(ScriptKey),
    Trip,
    /// Whole seconds.
    TripLeft,
    /// One more than the index of the open screen's shuttle in `Graph::shuttles`.
    Screen,
    /// No savepoint has been taken since the save or the checkpoint that the proof begins at.
    Inherited,
    /// In the graph of two releases: the cell of this index, which only the later one has.
    Added(u32),
}

/// The place of a follower in the live world, so that a step from room to room need not move it.
pub(crate) const BESIDE: Value = Value::Int(-1);

pub(crate) fn number(index: usize) -> Value {
    Value::Int(index as i64)
}

pub(crate) fn trail_value(room: Option<RoomId>) -> Value {
    number(room.map_or(0, |room| room.index() + 1))
}

pub(crate) fn kind_value(kind: Option<wayfare_format::ThingDefId>) -> Value {
    number(kind.map_or(1, |def| 2 + def.index()))
}

impl StateVar {
    /// The same for facts that change together.
    pub fn group(self) -> Self {
        let first = HeroId::default();
        match self {
            Self::At(_, room) => Self::At(first, room),
            Self::Count(_, item) | Self::Used(_, item) => Self::Count(first, item),
            Self::World(_) | Self::Destination(_) | Self::Trip | Self::TripLeft | Self::Screen => Self::Trip,
            Self::Place(id) | Self::Within(id) | Self::Follows(id) => Self::Kind(id),
            Self::Opener(hero, _) => Self::Previous(hero),
            Self::Begun(script) | Self::Clock(script) => Self::Script(script),
            _ => self,
        }
    }

    /// The [`Flag::family`] of the flag that it is.
    pub fn flag_family(self) -> Option<Flag> {
        match self {
            Self::Story(StoryFact::Flag(name) | StoryFact::WorldFlag { flag: name, .. }) => Some(Flag::Global(name)),
            Self::Story(StoryFact::Var(_, name)) => Some(Flag::Here(name)),
            _ => None,
        }
    }

    /// Before the game starts.
    pub fn initial(self, story: &Story) -> Value {
        match self {
            Self::Story(fact) => fact.initial(story),
            Self::World(_) | Self::Destination(_) | Self::Trip => Value::Text(Name::default()),
            _ => Value::Int(0),
        }
    }
}
