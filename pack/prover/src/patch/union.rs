//! One graph that holds both releases, in which a cell of the old one is also the cell that a load makes of it.
//!
//! Each release keeps its own names and numbers for values, so a cell's value means one thing before the load and another
//! after it. Heroes, rooms and cells go by the old release's ids, and those that only the new one has come after them.

use std::rc::Rc;

use wayfare_format::{HeroId, RoomId, Value};

use super::translation::Translation;
use crate::facts::{StateVar, number};
use crate::graph::{Cell, Change, Event, Fork, Formula, Graph, Input, Interned, Mark, Node, NodeId, Test, When};
use crate::machine::StepId;

/// Where the parts of one release's graph are in the union.
#[derive(Default)]
pub(super) struct Side {
    pub heroes: Vec<HeroId>,
    pub rooms: Vec<RoomId>,
    pub cells: Vec<Cell>,
    first_node: usize,
    is_old: bool,
    formulas: Vec<When>,
}

impl Side {
    /// Whatever ends the old game, or takes it back to a savepoint, leads to no save that has not been seen.
    pub fn node(&self, node: NodeId) -> NodeId {
        match node {
            NodeId::END | NodeId::UNFINISHED | NodeId::RETRY if self.is_old => NodeId::LOST,
            _ if node.index() < StepId::STOPS.len() => node,
            _ => NodeId::new(self.first_node + node.index()),
        }
    }

    pub fn when(&self, when: When) -> When {
        self.formulas[when.index()]
    }

    /// The release's own cell.
    pub fn cell_of(&self, cell: Cell) -> Option<Cell> {
        self.cells.iter().position(|&it| it == cell).map(Cell::new)
    }

    fn active(&self, value: Value) -> Value {
        value.number().and_then(|hero| self.heroes.get(hero as usize)).map_or(value, |hero| number(hero.index()))
    }

    pub fn events(&self, graph: &Graph, union: &Graph) -> Vec<Event<NodeId>> {
        let moved = |event: &Event<NodeId>| Event {
            hero: self.heroes[event.hero.index()],
            room: self.rooms[event.room.index()],
            input: event.input,
            next: self.node(event.next),
        };
        let mut events: Vec<_> = graph.events.iter().map(moved).collect();
        // Switching counts as free only if it is so in every room, though nobody is ever in the other release's.
        let first = events.first().map(|event| event.room);
        let switches = events.iter().filter(|it| matches!(it.input, Input::Switch(_)) && Some(it.room) == first);
        let absent = (0..union.rooms).map(RoomId::new).filter(|room| !self.rooms.contains(room));
        let idle: Vec<_> =
            absent.flat_map(|room| switches.clone().map(move |&event| Event { room, ..event })).collect();
        events.extend(idle);
        events
    }
}

pub(super) struct Union {
    pub graph: Graph,
    pub old: Side,
    pub new: Side,
    /// For each of the new release's cells, the old cells that a load puts into it. It shares a cell with the first.
    pub sources: Vec<Vec<Cell>>,
}

/// For each of `count` new ids: the first old one that becomes it, or else the next after all those.
fn numbering(old: impl ExactSizeIterator<Item = Option<usize>> + Clone, count: usize) -> (Vec<usize>, usize) {
    let mut total = old.len();
    let mut numbers = Vec::new();
    for new in 0..count {
        numbers.push(old.clone().position(|it| it == Some(new)).unwrap_or(total));
        total += usize::from(numbers[new] == total);
    }
    (numbers, total)
}

impl Union {
    /// With the nodes of both graphs, and no start or events.
    pub fn new(translation: &Translation, new: &Graph) -> Self {
        let old = &translation.unfolded.graph;
        let (heroes, hero_count) = numbering(translation.heroes.iter().map(|it| it.map(HeroId::index)), new.heroes);
        let (rooms, room_count) = numbering(translation.rooms.iter().map(|it| it.map(RoomId::index)), new.rooms);
        let mut graph = Graph::new(hero_count, room_count);
        let mut old_side = Side {
            heroes: (0..old.heroes).map(HeroId::new).collect(),
            rooms: (0..old.rooms).map(RoomId::new).collect(),
            cells: old.cells.iter().zip(&old.initial).map(|(&var, &value)| graph.cell(var, || value)).collect(),
            is_old: true,
            ..Side::default()
        };
        let mut sources = vec![Vec::new(); new.cells.len()];
        for (cell, held) in translation.cells.iter().enumerate() {
            if let Some(target) = held.target.and_then(|target| new.cells.get_index_of(&target)) {
                sources[target].push(Cell::new(cell));
            }
        }
        let mut new_side = Side {
            heroes: heroes.into_iter().map(HeroId::new).collect(),
            rooms: rooms.into_iter().map(RoomId::new).collect(),
            ..Side::default()
        };
        for (cell, &var) in new.cells.iter().enumerate() {
            new_side.cells.push(match (var, sources[cell].first()) {
                (StateVar::Active, _) => Graph::ACTIVE,
                (StateVar::At(hero, room), _) => graph.at(new_side.heroes[hero.index()], new_side.rooms[room.index()]),
                (_, Some(source)) => old_side.cells[source.index()],
                (_, None) => graph.cell(StateVar::Added(Cell::new(graph.cells.len()).0), || new.initial[cell]),
            });
        }
        for (side, from) in [(&old_side, old), (&new_side, new)] {
            for (cell, list) in &from.lists {
                let cell = side.cells[cell.index()];
                let known = graph.lists.get(&cell).map_or(&[][..], |known| known);
                let values =
                    Interned::from_iter([graph.initial[cell.index()]].iter().chain(known).chain(&**list).copied());
                graph.lists.insert(cell, values.into_iter().collect());
            }
        }
        copy(old, &mut old_side, &mut graph);
        copy(new, &mut new_side, &mut graph);
        Self { graph, old: old_side, new: new_side, sources }
    }
}

fn copy(from: &Graph, side: &mut Side, graph: &mut Graph) {
    // For each value on a cell's list in the union, its place on the release's own list.
    let places = |graph: &Graph, side: &Side, cell: Cell| {
        let own = Interned::from_iter(from.lists.get(&cell)?.iter().copied());
        Some(Vec::from_iter(graph.lists[&side.cells[cell.index()]].iter().map(|it| own.get_index_of(it))))
    };
    let places: rustc_hash::FxHashMap<_, _> =
        from.lists.keys().filter_map(|&cell| Some((cell, places(graph, side, cell)?))).collect();
    for formula in &from.formulas {
        let when = match formula {
            &Formula::Is(Graph::ACTIVE, Test::Equals(hero)) => graph.is(Graph::ACTIVE, Test::Equals(side.active(hero))),
            Formula::Is(cell, test) => graph.is(side.cells[cell.index()], *test),
            Formula::Among(cell, passes) => {
                let passes = places[cell].iter().map(|place| place.is_some_and(|place| passes[place]));
                graph.among(side.cells[cell.index()], passes.collect())
            }
            Formula::Whole(inner) => graph.whole(side.when(*inner)),
            Formula::Not(inner) => graph.not(side.when(*inner)),
            Formula::All(parts) => graph.all(parts.iter().map(|&part| side.when(part)).collect()),
        };
        side.formulas.push(when);
    }
    side.first_node = graph.nodes.len();
    for node in &from.nodes {
        // A value that is not on the release's own list has to stay a limit, though the other release may have it.
        let map = |cell: Cell, new: &dyn Fn(usize) -> Value, next| {
            let (own, all) = (&from.lists[&cell], &graph.lists[&side.cells[cell.index()]]);
            let is_all = own.len() == all.len();
            let listed =
                |place| Some(new(place)).filter(|value| is_all || own.contains(value)).unwrap_or(Value::MADE_TEXT);
            let table = places[&cell].iter().zip(all.iter()).map(|(place, &old)| place.map_or(old, listed));
            Node::Map(side.cells[cell.index()], table.collect(), side.node(next))
        };
        let copied = match *node {
            Node::Rest | Node::End | Node::Lost | Node::Unfinished | Node::Retry | Node::TooDeep => node.clone(),
            Node::Jump(next) => Node::Jump(side.node(next)),
            Node::Note(mark @ (Mark::Limit(_) | Mark::Unfollowed(..)), next) => Node::Note(mark, side.node(next)),
            Node::Note(_, next) if side.is_old => Node::Jump(side.node(next)),
            Node::Note(mark, next) => Node::Note(mark, side.node(next)),
            Node::Write(Graph::ACTIVE, Change::Set(hero), next) => {
                Node::Write(Graph::ACTIVE, Change::Set(side.active(hero)), side.node(next))
            }
            Node::Write(cell, change, next) => match from.lists.get(&cell) {
                Some(own) => map(cell, &|place| change.apply(own[place]), next),
                None => Node::Write(side.cells[cell.index()], change, side.node(next)),
            },
            Node::Map(cell, ref table, next) if table.is_empty() => {
                Node::Map(side.cells[cell.index()], Rc::default(), side.node(next))
            }
            Node::Map(cell, ref table, next) => map(cell, &|place| table[place], next),
            Node::Fork(Fork::Room(hero), ref ways) => {
                let mut by_room = vec![(When::NEVER, side.node(ways[0].1)); graph.rooms];
                for (room, way) in side.rooms.iter().zip(ways) {
                    by_room[room.index()] = (When::ALWAYS, side.node(way.1));
                }
                Node::Fork(Fork::Room(side.heroes[hero.index()]), by_room)
            }
            Node::Fork(fork, ref ways) => {
                Node::Fork(fork, ways.iter().map(|&(when, next)| (side.when(when), side.node(next))).collect())
            }
        };
        graph.add(copied);
    }
}
