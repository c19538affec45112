//! Proofs that begin at a save or a checkpoint.
//!
//! The graph is the game's own with another start. A retry that comes before any new savepoint leads back to the one
//! that the save holds, or to the opening, which no play from here has been through. So it is followed like any other
//! move.

use wayfare_engine::probe::{self, Datum, Probe, ScriptState};
use wayfare_engine::{Bundle, Game};
use wayfare_format::{BlockId, Flow, HeroId, ItemId, Landing, Op, RoomId, Story, Value};

use super::budget::{Budget, Spent};
use super::endings::required_objectives;
use super::facts::{StateVar, StoryFact};
use super::fiber::{Fiber, Frame, PendingStep, Wait, Walk};
use super::floors::Goal;
use super::graph::{Cell, Change, Fork, Graph, Limit, Mark, Node, NodeId, Opening, ScriptPosition, Site, Test};
use super::proof::{Finding, Playthrough, Proof, Verdict};
use super::prover::{Origin, Prover};
use super::reading::{unnamed_text, waited};
use super::unfold::{self, Carried, Depth, Entry, Moment, Unfolded};

/// A save as it is once it needs the player, and how many milliseconds that took.
pub(crate) fn loaded(bundle: &Bundle, save: &[u8]) -> Result<(Game, u64), String> {
    let mut game = Game::new(bundle.clone(), 0);
    game.load(save).map_err(|error| error.to_string())?;
    let since = game.clock();
    game.settle();
    let waited = game.clock() - since;
    Ok((game, waited))
}

fn checkpoint(story: &Story, id: &str) -> Option<usize> {
    story.checkpoints.iter().position(|checkpoint| story[checkpoint.0] == *id)
}

/// The answer where there is nothing to prove: the origin is not one of this game, or the game has ended there.
pub(crate) fn settled(prover: Prover) -> Option<Proof> {
    let story = prover.bundle.story();
    let (game, waited) = match prover.origin {
        Origin::NewGame | Origin::Release(_) => return None,
        Origin::Checkpoint(id) => {
            return checkpoint(story, id).is_none().then(|| Proof::unknown(format!("there is no checkpoint \"{id}\"")));
        }
        Origin::Save(save) => match loaded(prover.bundle, save) {
            Ok(loaded) => loaded,
            Err(why) => return Some(Proof::unknown(why)),
        },
    };
    let is_done = required_objectives(story).all(|(_, objective)| game.holds(&objective.done));
    if !game.ended() {
        None
    } else if is_done && game.ending().is_none_or(|ending| !ending.loss) {
        let steps = Vec::from_iter((waited > 0).then(|| format!("wait {}", waited as f64 / 1000.0)));
        Some(Proof { walkthrough: Some(Playthrough { steps, seed: 0 }), ..Proof::new(Verdict::Proved, Vec::new()) })
    } else {
        let cause = "the game ends without a win before the player can do anything".into();
        Some(Proof::new(Verdict::Unwinnable, vec![Finding { cause, written: None, trace: None }]))
    }
}

/// The graph of a game whose origin is not [`settled`].
pub(crate) fn unfold(prover: Prover, depth: Depth, budget: &Budget) -> Spent<Graph> {
    let (bundle, mut carried) = (prover.bundle, Carried { checks_worlds: true, ..Carried::default() });
    let story = bundle.story();
    let (mut games, mut opening) = (Vec::new(), None);
    if let Origin::Checkpoint(id) = prover.origin {
        carried.entries.extend(checkpoint(story, id).map(Entry::Checkpoint));
        opening = Some(Opening::Checkpoint(id.into()));
    } else if let Origin::Save(save) = prover.origin
        && let Ok((game, waited)) = loaded(bundle, save)
    {
        let savepoint = Probe(&game).savepoint().cloned();
        opening = Some(Opening::Saved {
            game: Box::new(game.snapshot()),
            waited,
            savepoint: savepoint.clone(),
            elapsed: Vec::new(),
        });
        games.push(game);
        games.extend(savepoint.map(|savepoint| {
            let mut earlier = Game::new(bundle.clone(), 0);
            earlier.restore(&savepoint);
            earlier
        }));
    }
    let entries: Vec<_> = games.iter().map(|game| carry(Probe(game), story, &mut carried)).collect();
    let mut unfolded = unfold::unfold(bundle, prover.hidden, depth, &carried, budget)?;
    let Some(mut opening) = opening else { return Ok(unfolded.graph) };
    let mut origins = Vec::new();
    for (game, entry) in games.iter().map(Probe).zip(entries) {
        let (state, graph) = (read(game, story, &mut unfolded), &mut unfolded.graph);
        let node = graph.add(Node::Jump(unfolded.entries[entry]));
        if let Opening::Saved { elapsed, .. } = &mut opening {
            elapsed.extend(game.scripts().filter_map(|(key, _)| Some((node, key, waited(key, game, story, graph)?))));
        }
        origins.push((state, node));
    }
    let (mut origins, graph) = (origins.into_iter(), &mut unfolded.graph);
    let first = origins.next().unwrap_or((Vec::new(), unfolded.entries[0]));
    let savepoint = origins.next().unwrap_or((Vec::new(), graph.start));
    follow_first_retry(graph, story, savepoint);
    (graph.start, graph.opening) = (written(graph, story, first), Some(opening));
    Ok(unfolded.graph)
}

/// The cells that differ from their initial values, with none for a value that the graph does not have.
type State = Vec<(Cell, Option<Value>)>;

/// Adds what the game holds to `carried`, and gives the index of its entry.
fn carry(game: Probe, story: &Story, carried: &mut Carried) -> usize {
    for (fact, value) in game.facts() {
        let Some(flag) = StateVar::Story(fact).flag_family() else { continue };
        carried.values.push((flag, datum(game, story, fact, value)));
        carried.listed.extend(matches!(value, Value::Fraction(_)).then_some(StateVar::Story(fact)));
    }
    for (id, loose) in game.all_loose() {
        let kinds = carried.loose.entry(id).or_default();
        kinds.extend((!kinds.contains(&loose.def)).then_some(loose.def));
        carried.has_followers |= loose.follows;
    }
    for (script, state) in game.scripts() {
        let position = match state {
            ScriptState::Waiting(fiber) => ScriptPosition::Waiting(fiber.into()),
            ScriptState::Pausing(_) => ScriptPosition::Paused,
            ScriptState::Done => ScriptPosition::Done,
            ScriptState::Stopped | ScriptState::Running => ScriptPosition::Stopped,
        };
        carried.scripts.push((script, position));
    }
    for hero in (0..story.heroes.len()).map(HeroId::new) {
        carried.worn.extend((0..story.items.len()).map(ItemId::new).filter(|&item| game.holding(hero, item).1));
        let trail = game.trail(hero);
        let rooms: Vec<_> = trail.previous.iter().chain(&trail.openers).copied().chain([game.room_of(hero)]).collect();
        for pair in rooms.windows(2).filter(|_| story.has_back) {
            carried.entrances.entry(pair[1]).or_default().insert(pair[0]);
        }
    }
    let (hero, foreground) = (game.active(), game.foreground());
    let is_ousted = |script| !matches!(game.script(script), Some(ScriptState::Running));
    let moment = Moment {
        hero,
        room: Some(game.room_of(hero)),
        fiber: foreground.map(|fiber| resumed(fiber, game.room_of(hero))).unwrap_or_default(),
        script: foreground.and_then(|fiber| fiber.script).map(|script| (script, is_ousted(script))),
        arriving: game.trip().filter(|trip| trip.1 == 0).map(|trip| trip.0),
        restarted: None,
    };
    carried.entries.insert_full(Entry::Resume(moment)).0
}

fn datum(game: Probe, story: &Story, fact: StoryFact, value: Value) -> Datum {
    unnamed_text(fact, game, story).map_or(value.into(), |text| Datum::Made(text.into()))
}

/// A foreground sequence as the graph goes on with it.
fn resumed(real: &probe::Fiber, here: RoomId) -> Fiber {
    let mut fiber = Fiber::from(real);
    for (at, frame) in real.frames.iter().enumerate().rev() {
        let probe::Frame::Step { step, depth } = *frame else { continue };
        match step {
            probe::Step::Walk { who, goal, .. } => {
                let walk = Walk { who, room: here, goal: Goal::At(goal.into()), been: Default::default() };
                fiber.frames[at] = Frame::Step(PendingStep::Walk(walk), depth);
            }
            probe::Step::Leave { at: Some(landing), .. } | probe::Step::Enter { at: Some(landing), .. } => {
                let goal = match landing {
                    Landing::At(point) => Goal::At(point.into()),
                    Landing::FloorNear(point) => Goal::Near(point.into()),
                };
                fiber.frames.insert(at, Frame::Step(PendingStep::Land(goal), 0));
            }
            probe::Step::Begin | probe::Step::Leave { .. } | probe::Step::Enter { .. } => {}
        }
    }
    if let probe::Wait::Branches(branches) = &real.wait {
        fiber.wait = Wait::Branches(branches.iter().map(|branch| resumed(branch, here)).collect());
    } else if let (probe::Wait::Choice, Some(cursor)) = (&real.wait, fiber.cursor()) {
        fiber.jump(cursor.pc.saturating_sub(1));
    }
    fiber
}

fn read(game: Probe, story: &Story, Unfolded { graph, worlds, .. }: &mut Unfolded) -> State {
    for (fact, value) in game.facts() {
        graph.value(story, datum(game, story, fact, value));
    }
    let heroes = || (0..story.heroes.len()).map(HeroId::new);
    let sites = heroes().map(|hero| game.site_of(hero)).chain(game.all_loose().map(|(_, it)| (it.world, None)));
    for (world, destination) in sites {
        if !worlds.contains(&world)
            || destination.and_then(|id| story.destination(id)).is_some_and(|it| it.world != world)
        {
            graph.beyond = Some(Limit::Load(Limit::LOST_WORLD));
        }
    }
    for hero in heroes() {
        let (openers, room) = (&game.trail(hero).openers, game.room_of(hero));
        if story.has_back && openers.iter().skip(1).chain([&room]).any(|&it| !story[it].close_up) && !openers.is_empty()
        {
            graph.beyond = Some(Limit::Load(Limit::LOST_OPENER));
        }
    }
    let is_running =
        |var| matches!(var, StateVar::Script(key) if matches!(game.script(key), Some(ScriptState::Running)));
    let cells = graph.cells.iter().enumerate().filter(|&(_, &var)| !is_running(var));
    let values = cells.map(|(cell, var)| (Cell::new(cell), var.read(game, story, graph)));
    values
        .filter(|&(cell, value)| value != Some(graph.initial[cell.index()]) && !is_absent(graph, cell, value))
        .collect()
}

/// A hero's absence from a room, which reads as false where the cell begins at 0.
fn is_absent(graph: &Graph, cell: Cell, value: Option<Value>) -> bool {
    matches!(graph.cells[cell.index()], StateVar::At(..)) && value == Some(Value::Bool(false))
}

/// A node that writes the state and goes on to `next`.
fn written(graph: &mut Graph, story: &Story, (state, next): (State, NodeId)) -> NodeId {
    state.into_iter().rev().fold(next, |next, (cell, value)| {
        graph.add(match (graph.cells[cell.index()], value) {
            (_, None) => Node::Map(cell, [].into(), next),
            // As a `gain` does it, so that the heroes' bags can still count as one.
            (StateVar::Count(_, item), Some(Value::Int(by @ 1..))) if by < story[item].stack.into() => {
                Node::Write(cell, Change::Fill { by, most: story[item].stack.into() }, next)
            }
            (_, Some(value)) => Node::Write(cell, Change::Set(value), next),
        })
    })
}

fn follow_first_retry(graph: &mut Graph, story: &Story, savepoint: (State, NodeId)) {
    let retries = |block: &wayfare_format::Block| block.ops.contains(&Op::Flow(Flow::Retry));
    let Some(block) = story.blocks.iter().position(retries).map(BlockId::new) else { return };
    let (nodes, mut back) = (graph.nodes.len(), written(graph, story, savepoint));
    for cell in (0..graph.cells.len()).map(Cell::new) {
        // What outlives a retry is no trouble unless it matters.
        let is_kept = matches!(graph.cells[cell.index()], StateVar::Story(fact) if fact.outlives_retry(story));
        back = written(graph, story, (vec![(cell, Some(graph.initial[cell.index()]).filter(|_| !is_kept))], back));
    }
    let back = graph.add(Node::Note(Mark::Jumps(Site { block, pc: 0 }), back));
    let cell = graph.cell(StateVar::Inherited, || Value::Bool(true));
    let is_first = graph.is(cell, Test::True);
    let ways = vec![(is_first, back), (graph.not(is_first), NodeId::RETRY)];
    let retry = graph.add(Node::Fork(Fork::Test, ways));
    for node in 0..nodes {
        if graph.nodes[node] == Node::Jump(NodeId::RETRY) {
            graph.nodes[node] = Node::Jump(retry);
        } else if let Node::Note(mark @ Mark::Savepoint(_), next) = graph.nodes[node] {
            let noted = graph.add(Node::Note(mark, next));
            graph.nodes[node] = Node::Write(cell, Change::Set(Value::Bool(false)), noted);
        }
    }
}
