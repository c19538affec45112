//! What the cells of a graph hold, and how each is read off a real game.

pub(crate) use wayfare_engine::probe::{Fact as StoryFact, ScriptKey, ThingId};
use wayfare_engine::probe::{Loose, Probe, ScriptState};
use wayfare_format::{HeroId, ItemId, Name, RoomId, Story, Value};

use super::graph::Graph;
use super::unfold::{Fiber, ScriptPosition};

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
    /// Of a loose object: see [`kind_value`]. It and the next three are 0 while there is none.
    Kind(ThingId),
    /// One more than the room's index, or [`BESIDE`].
    Place(ThingId),
    Within(ThingId),
    Follows(ThingId),
    /// A [`ScriptPosition`].
    Script(ScriptKey),
    /// The script has begun in this instant. It never holds at rest.
    Begun(ScriptKey),
    Trip,
    /// Whole seconds.
    TripLeft,
    /// One more than the index of the open screen's shuttle in [`Graph::shuttles`].
    Screen,
}

/// The place of a follower in the live world, so that a step from room to room need not move it.
pub(crate) const BESIDE: Value = Value::Int(-1);

pub(crate) fn number(index: usize) -> Value {
    Value::Int(index as i64)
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
            Self::Begun(script) => Self::Script(script),
            _ => self,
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

    /// None if the game is in a state that the graph does not have.
    pub fn read(self, game: Probe, story: &Story, graph: &Graph) -> Option<Value> {
        let loose = |id, part: fn(Loose) -> Value| game.loose(id).map_or(Value::Int(0), part);
        Some(match self {
            Self::Active => number(game.active().index()),
            Self::At(hero, room) => Value::Bool(game.room_of(hero) == room),
            Self::Story(told) => game.fact(told).unwrap_or_else(|| self.initial(story)),
            Self::Count(hero, item) => Value::Int(game.holding(hero, item).0.into()),
            Self::Used(hero, item) => Value::Bool(game.holding(hero, item).1),
            Self::World(hero) => Value::Text(game.site_of(hero).0),
            Self::Destination(hero) => Value::Text(game.site_of(hero).1.unwrap_or_default()),
            Self::Kind(id) => loose(id, |loose| kind_value(loose.def)),
            Self::Place(id)
                if game.loose(id).is_some_and(|it| it.follows && it.world == game.site_of(game.active()).0) =>
            {
                BESIDE
            }
            Self::Place(id) => loose(id, |loose| number(loose.room.index() + 1)),
            Self::Within(id) => loose(id, |loose| Value::Text(loose.world)),
            Self::Follows(id) => loose(id, |loose| Value::Bool(loose.follows)),
            Self::Script(key) => graph.scripts.get(&key)?.value(&match game.script(key) {
                None => ScriptPosition::Ready,
                Some(ScriptState::Pausing(_)) => ScriptPosition::Paused,
                Some(ScriptState::Done) => ScriptPosition::Done,
                Some(ScriptState::Stopped) => ScriptPosition::Stopped,
                Some(ScriptState::Waiting(fiber)) => ScriptPosition::Waiting(Fiber::from(fiber)),
                Some(ScriptState::Running) => return None,
            })?,
            Self::Begun(_) => Value::Int(0),
            Self::Trip => Value::Text(game.trip().unwrap_or_default().0),
            Self::TripLeft => Value::Int(game.trip().unwrap_or_default().1.div_ceil(1000).into()),
            Self::Screen => number(game.shuttle().map_or(Some(0), |id| Some(graph.shuttles.get_index_of(&id)? + 1))?),
        })
    }
}
