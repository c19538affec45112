//! Both releases, and the load between them, as two machines over the same variables.

use wayfare_compiler::lint::hidden_targets;
use wayfare_engine::Bundle;
use wayfare_format::{HeroId, RoomId};

use super::saves::{Points, Saves};
use super::translation::Translation;
use super::union::Union;
use super::writer::{ANY_WAY, Writer};
use super::{loading, runaway};
use crate::budget::{Budget, Spent};
use crate::cycles;
use crate::graph::{Cell, Event, Graph, Input, Mark, Node, NodeId, Test, When};
use crate::machine::{Machine, StepId};
use crate::prover::Prover;
use crate::slice::Slice;
use crate::unfold::{self, Carried, Depth, Unfolded};
use crate::words::Words;

const RUNAWAY: &str = "in the old release, the engine may have stopped a loop that would never end. Saves made after that are not followed";

pub(super) struct Model {
    /// Its graph has the old release's tables, so that a plan can be played on that.
    pub union: Union,
    pub old: Graph,
    pub new: Graph,
    pub saves: Saves,
    /// The cells that bear on the new release.
    pub matters: Vec<bool>,
    slice: Slice,
}

/// The union's start is a fork that holds all that is no event: these, then a migration and an entry for each kind of save.
#[derive(Clone, Copy)]
enum Root {
    OldGame = 2,
    NewGame,
    Load,
    Forget,
    Kinds,
}

pub(super) struct Machines {
    pub old: Machine,
    pub new: Machine,
    /// These two are the load: it converts the cells, and resets those that the new release has no use for.
    pub load: [StepId; 2],
    /// From the state in which every variable is 0.
    pub new_game: StepId,
    /// For each kind of save.
    pub migrations: Vec<StepId>,
    pub entries: Vec<StepId>,
}

impl Model {
    /// The error says what cannot be followed.
    pub fn new(
        prover: Prover,
        old: &Bundle,
        depth: Depth,
        clues: bool,
        budget: &Budget,
    ) -> Spent<Result<Self, String>> {
        let watched = if prover.hidden.is_empty() { Vec::new() } else { hidden_targets(old) };
        let mut demands = Carried { finds_pauses: true, watched, ..Carried::default() };
        loop {
            let earlier = unfold::unfold(old, &[], depth, &demands, budget)?;
            let mut translation = Translation::new(old, &earlier, prover.bundle);
            let mut carried = translation.carried();
            let points = Points::new(&mut translation, &mut carried);
            let mut later = unfold::unfold(prover.bundle, prover.hidden, depth, &carried, budget)?;
            let known = (demands.listed.clone(), demands.typed.clone());
            translation.demands(&later, &mut demands);
            let is_listed = |var| {
                earlier.graph.cells.get_index_of(var).is_some_and(|it| earlier.graph.lists.contains_key(&Cell::new(it)))
            };
            if demands.typed != known.1 || !demands.listed.iter().all(is_listed) {
                continue;
            }
            for (story, graph, release) in
                [(old.story(), &earlier.graph, "in the old release, "), (prover.bundle.story(), &later.graph, "")]
            {
                let words = Words { story, source_map: None };
                if let Some(why) = graph.beyond.map(|limit| words.limit(limit, graph)).or(graph.floors.trouble.clone())
                {
                    return Ok(Err(format!("{release}{why}")));
                }
            }
            if runaway::is_possible(&earlier.graph, prover.memory, budget)? {
                return Ok(Err(RUNAWAY.into()));
            }
            budget.keep(3 * (earlier.graph.bytes() + later.graph.bytes()));
            budget.begin("sorting out what matters to old saves");
            let (mut union, saves, matters, slice) = unite(&mut translation, &mut later, &points, clues, budget)?;
            let mut old = earlier.graph;
            let graph = &mut union.graph;
            (graph.scripts, graph.floors) = (std::mem::take(&mut old.scripts), std::mem::take(&mut old.floors));
            (graph.shuttles, graph.placings) = (old.shuttles.clone(), old.placings.clone());
            (graph.texts, graph.answers) = (old.texts.clone(), old.answers.clone());
            return Ok(Ok(Self { union, old, new: later.graph, saves, matters, slice }));
        }
    }

    pub fn machines(&self, width: u32, budget: &Budget) -> Spent<Machines> {
        let mut old = Machine::new(&self.union.graph, &self.slice, width, budget)?;
        let roots: Vec<_> = old.ways(old.start).iter().map(|way| way.next).collect();
        let border = old.events.iter().position(|event| event.next == StepId::RETRY).unwrap_or_default();
        let mut new = Machine { start: StepId::END, ..old.clone() };
        new.events.drain(..=border);
        new.interruptions =
            old.interruptions.iter().filter_map(|it| Some((it.0.checked_sub(border + 1)?, it.1))).collect();
        old.events.truncate(border);
        (old.start, old.interruptions) = (roots[Root::OldGame as usize], Vec::new());
        let (migrations, entries) = roots[Root::Kinds as usize..].chunks(2).map(|pair| (pair[0], pair[1])).unzip();
        let load = [Root::Load, Root::Forget].map(|root| roots[root as usize]);
        Ok(Machines { old, new, load, new_game: roots[Root::NewGame as usize], migrations, entries })
    }
}

fn start_with(graph: &mut Graph, roots: impl IntoIterator<Item = NodeId>) {
    // The first two keep the ways from being all alike, so that the fork is never dropped.
    let ways = [NodeId::END, NodeId::REST].into_iter().chain(roots).map(|root| (When::ALWAYS, root));
    graph.start = graph.add(Node::Fork(ANY_WAY, ways.collect()));
}

/// Slices the union twice: for what matters to the new release, and then for what leads to that in the old one. With
/// `clues`, the flags that both releases have are kept too, since the condition of a migration may need them.
fn unite(
    translation: &mut Translation,
    later: &mut Unfolded,
    points: &Points,
    clues: bool,
    budget: &Budget,
) -> Spent<(Union, Saves, Vec<bool>, Slice)> {
    let old = &translation.unfolded.graph;
    let mut union = Union::new(translation, &later.graph);
    let first_new = union.new.node(NodeId::new(StepId::STOPS.len())).index();
    let load = loading::write(&mut union, translation, later);
    let (new, graph) = (&later.graph, &mut union.graph);
    let mut new_game = Writer::new(graph);
    for (&cell, &value) in union.new.cells.iter().zip(&new.initial).skip(1) {
        if new_game.graph.initial[cell.index()] != value {
            new_game.set(cell, value);
        }
    }
    new_game.set(Graph::ACTIVE, crate::facts::number(union.new.heroes[0].index()));
    let new_game = new_game.finish(union.new.node(new.start));
    let entries: Vec<_> = later.entries.iter().map(|&entry| union.new.node(entry)).collect();
    (graph.events, graph.brief_timers) = (union.new.events(new, graph), new.brief_timers.clone());
    graph.invariants = new.invariants.iter().map(|&when| union.new.when(when)).collect();
    let shared_flags = new.cells.iter().zip(&union.sources).zip(&union.new.cells);
    let shared_flags = shared_flags.filter(|((var, _), _)| var.flag_family().is_some());
    let shared_flags: Vec<_> =
        shared_flags.filter_map(|((_, sources), &cell)| Some((*sources.first()?, cell))).collect();
    let plain_flags: Vec<_> = shared_flags.into_iter().filter(|it| !translation.cells[it.0.index()].counts).collect();
    for &(_, cell) in plain_flags.iter().filter(|it| clues && !old.lists.contains_key(&it.0)) {
        let is_set = graph.is(cell, Test::True);
        graph.invariants.push(is_set);
    }
    start_with(graph, entries.iter().copied().chain([load, new_game]));

    let interrupting = cycles::interrupting_scripts(graph);
    let is_wanted = |mark| match mark {
        Mark::Interrupts(script) => interrupting.contains(&script),
        Mark::Undone(_) | Mark::Limit(_) | Mark::Savepoint(_) | Mark::Unfollowed(..) | Mark::Saved(_) => true,
        Mark::Ending(_) | Mark::Rule(_) | Mark::Offer(..) | Mark::Room(_) | Mark::Line(_) | Mark::Jumps(_) => false,
    };
    let first = Slice::new(graph, is_wanted, budget)?;
    for node in &mut graph.nodes[first_new..] {
        if let Node::Write(cell, _, next) | Node::Map(cell, _, next) = *node
            && !first.matters[cell.index()]
        {
            *node = Node::Jump(next);
        }
    }
    let saves = points.note(old, &mut union, &entries, &first);

    let graph = &mut union.graph;
    let mut forget = Writer::new(graph);
    for &cell in union.old.cells.iter().filter(|cell| !first.matters[cell.index()]) {
        forget.set(cell, forget.graph.initial[cell.index()]);
    }
    let mut roots = vec![union.old.node(old.start), new_game, load, forget.finish(NodeId::REST)];
    for (number, kind) in saves.kinds.iter().enumerate() {
        roots.extend([kind.migration, kind.root(graph, number)]);
    }
    start_with(graph, roots);
    // No event of the old release leads to a retry, so this one shows where the new release's begin.
    let border = Event { hero: HeroId::default(), room: RoomId::default(), input: Input::Trip, next: NodeId::RETRY };
    graph.events = [union.old.events(old, graph), vec![border], std::mem::take(&mut graph.events)].concat();
    let mut slice = Slice::new(graph, is_wanted, budget)?;
    graph.invariants.truncate(new.invariants.len());
    // The advice names a flag's old value, so each is kept apart from those that the new release takes for the same.
    for (source, cell) in plain_flags.into_iter().filter(|it| first.matters[it.1.index()]) {
        let values = translation.cells[source.index()].loaded.iter().flatten();
        let values = values.map(|datum| Test::Equals(later.graph.value(translation.new, datum.clone())));
        slice.tests[cell.index()].extend(values.take(64));
    }
    Ok((union, saves, first.matters, slice))
}
