//! Reads the value of a cell off a real game.

use wayfare_engine::probe::{Loose, Probe, ScriptState, Wait};
use wayfare_format::{Millis, Name, Story, Value};

use super::facts::{BESIDE, ScriptKey, StateVar, StoryFact, kind_value, number, trail_value};
use super::fiber::Fiber;
use super::graph::{Graph, ScriptPosition};

/// How much of a fixed wait has passed, if the script is in one.
pub(crate) fn waited(key: ScriptKey, game: Probe, story: &Story, graph: &Graph) -> Option<Millis> {
    let ScriptState::Waiting(fiber) = game.script(key)? else { return None };
    let Wait::Timer(left) = fiber.wait else { return None };
    let place = StateVar::Script(key).read(game, story, graph)?.number()?;
    Some(graph.scripts[&key].fixed_wait(story, place as usize)?.saturating_sub(left))
}

/// The words of a text that was made in play, or that a save has brought and the story has no name for.
pub(crate) fn unnamed_text<'g>(fact: StoryFact, game: Probe<'g>, story: &Story) -> Option<&'g str> {
    game.made_text(fact).or_else(|| match game.fact(fact)? {
        Value::Text(name) if name.index() >= story.names.count() => Some(&game.0.story()[name]),
        _ => None,
    })
}

impl StateVar {
    /// None if the game is in a state that the graph does not have.
    pub fn read(self, game: Probe, story: &Story, graph: &Graph) -> Option<Value> {
        let loose = |id, part: fn(Loose) -> Value| game.loose(id).map_or(Value::Int(0), part);
        Some(match self {
            Self::Active => number(game.active().index()),
            Self::At(hero, room) => Value::Bool(hero.index() < story.heroes.len() && game.room_of(hero) == room),
            Self::Story(fact) if let Some(text) = unnamed_text(fact, game, story) => {
                let made = || Some(Name::new(story.names.count() + graph.texts.get_index_of(text)?));
                story.names.find(text).or_else(made).map_or(Value::MADE_TEXT, Value::Text)
            }
            Self::Story(fact) => game.fact(fact).unwrap_or_else(|| self.initial(story)),
            Self::Count(hero, item) => Value::Int(game.holding(hero, item).0.into()),
            Self::Used(hero, item) => Value::Bool(game.holding(hero, item).1),
            Self::World(hero) => Value::Text(game.site_of(hero).0),
            Self::Destination(hero) => Value::Text(game.site_of(hero).1.unwrap_or_default()),
            Self::Previous(hero) => trail_value(game.trail(hero).previous),
            Self::Opener(hero, depth) => trail_value(game.trail(hero).openers.get(depth).copied()),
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
            Self::Region(id) => {
                let (room, floors) = (id.room?, &graph.floors);
                number(match game.position(room, id.name) {
                    Some(at) if room == game.0.room_index() => {
                        floors.regions(room)?.open_at(game.0.gates().into_iter().collect(), at)?
                    }
                    Some(at) => floors.regions(room)?.at(at)?,
                    None => *floors.starts.get(&id)?,
                })
            }
            Self::Placing(id) => number(*graph.placings.get(&id)?.matching(game.placing(id)).first()?),
            Self::Begun(_) => Value::Int(0),
            Self::Inherited => Value::Bool(graph.opening.as_ref()?.has_own_savepoint(game)),
            Self::Added(cell) => graph.initial[cell as usize],
            Self::Clock(key) => Value::Int((waited(key, game, story, graph).unwrap_or(0) / graph.clock_unit?).into()),
            Self::Trip => Value::Text(game.trip().unwrap_or_default().0),
            Self::TripLeft => Value::Int(game.trip().unwrap_or_default().1.div_ceil(1000).into()),
            Self::Screen => number(game.shuttle().map_or(Some(0), |id| Some(graph.shuttles.get_index_of(&id)? + 1))?),
        })
    }
}
