//! Gives a graph a clock for each racing script, which counts its wait in a unit that divides them all.
//!
//! A player can begin a wait between two counts. Rounding every moment of a real play up or down keeps the order of its
//! events, but makes some of them simultaneous. So whatever is due at one count may come in any order, with the player's
//! moves between, and no win may rest on that order. Scripts that are in step need no rounding: what is due at one count
//! is simultaneous indeed, and comes in the order of the scripts.

use rustc_hash::FxHashSet;
use wayfare_engine::probe::{polls, scripts_in};
use wayfare_format::{Cond, Millis, Story, Value};

use crate::budget::Spent;
use crate::domain::gcd;
use crate::facts::{ScriptKey, StateVar};
use crate::fiber::Wait;
use crate::graph::{
    Cell, Change, Event, Fork, Graph, Input, Interned, Limit, Mark, Node, NodeId, Opening, ScriptPosition, Test,
    Uncertainty, When, restarted_scripts,
};
use crate::search::Search;

/// How many units the longest wait may have.
const MOST_COUNTS: u32 = 16_000;

pub(crate) struct Race {
    pub scripts: Vec<ScriptKey>,
    /// They begin, pause and rewind together, and no other script can notice what happens within one instant.
    is_in_step: bool,
}

/// A fixed wait, with some hero in some room.
struct Timer {
    event: usize,
    script: ScriptKey,
    clock: Cell,
    running: When,
    /// Its time is up; or will be after one more count.
    due: When,
    nearly_due: When,
    ending: NodeId,
    footprint: Footprint,
}

/// What the end of a wait can read and write.
#[derive(Default)]
struct Footprint {
    read: FxHashSet<Cell>,
    written: FxHashSet<Cell>,
    /// It goes on to another script's turn, or to a new pass of its own. On the engine, other timers may end before that.
    has_sequel: bool,
}

impl Footprint {
    fn of(graph: &Graph, script: ScriptKey, ending: NodeId) -> Self {
        let (mut it, mut nodes, mut next) = (Self::default(), Interned::from_iter([ending]), 0);
        while let Some(node) = nodes.get_index(next).map(|node| &graph.nodes[node.index()]) {
            if let Node::Write(cell, ..) | Node::Map(cell, ..) = node {
                it.written.insert(*cell);
                it.has_sequel |= match graph.cells[cell.index()] {
                    StateVar::Script(other) => other != script,
                    StateVar::Begun(_) => matches!(node, Node::Write(_, Change::Set(Value::Bool(true)), _)),
                    _ => false,
                };
            } else if let Node::Fork(_, ways) = node {
                for way in ways {
                    graph.tests_in(way.0, &mut |_| false, &mut |cell, _| _ = it.read.insert(cell));
                }
            }
            nodes.extend(node.successors());
            next += 1;
        }
        it
    }

    /// Whether ending in one instant may differ from ending one after the other, in either order.
    fn is_tangled_with(&self, other: &Self) -> bool {
        let affects = |a: &Self, b: &Self| !a.written.is_disjoint(&b.read) || !a.written.is_disjoint(&b.written);
        (self.has_sequel || other.has_sequel) && (affects(self, other) || affects(other, self))
    }
}

impl Race {
    pub fn new(scripts: Vec<ScriptKey>, search: &mut Search, graph: &Graph, story: &Story) -> Spent<Self> {
        let life = |key: &ScriptKey| (key.room, key.script(story).map(|script| &script.when));
        let restarted = restarted_scripts(story);
        let mut is_in_step = scripts.iter().all(|it| life(it) == life(&scripts[0]) && !restarted.contains(&it.id));
        // An update may have left a save's scripts out of step.
        is_in_step &= !matches!(graph.opening, Some(Opening::Saved { .. }));
        for (key, positions) in &graph.scripts {
            let awaits = |place: &ScriptPosition| match place {
                ScriptPosition::Waiting(fiber) => fiber.find(|it| matches!(it.wait, Wait::Until(_))).is_some(),
                _ => false,
            };
            let watches = key.script(story).is_some_and(|it| it.when != Cond::Always || polls(story, it));
            is_in_step &= scripts.contains(key) || !(watches || positions.places.iter().any(awaits));
        }
        let taken = search.symbolic.values(search.reach.states)?;
        for (variable, taken) in search.symbolic.machine.variables.iter().zip(taken) {
            let StateVar::Script(key) = graph.cells[variable.cell.index()] else { continue };
            let places = (0..).zip(taken).filter(|it| it.1).filter_map(|it| variable.domain.example(it.0).number());
            for place in places.filter(|_| scripts.contains(&key)).map(|place| place as usize) {
                let positions = &graph.scripts[&key];
                let is_idle = positions.timed(place).is_none() && positions.places[place] != ScriptPosition::Paused;
                is_in_step &= is_idle || positions.fixed_wait(story, place).is_some();
            }
        }
        Ok(Self { scripts, is_in_step })
    }

    /// Answers false, and leaves the graph as it is, if the waits have no unit that is large enough.
    pub fn add_clocks(&self, graph: &mut Graph, story: &Story) -> bool {
        let waits = self.scripts.iter().map(|key| &graph.scripts[key]);
        let waits = waits.flat_map(|it| (0..it.places.len()).filter_map(|place| it.fixed_wait(story, place)));
        let waits: Vec<_> = waits.collect();
        let unit = waits.iter().fold(0, |unit, &ms| gcd(unit, ms.into())) as Millis;
        if waits.iter().any(|ms| ms / unit > MOST_COUNTS) {
            return false;
        }
        graph.clock_unit = Some(unit);
        // Whether scripts leave the player time to act has been seen to without clocks.
        graph.brief_timers.clear();
        for node in 0..graph.nodes.len() {
            if let Node::Write(cell, change, next) = graph.nodes[node]
                && let StateVar::Script(key) = graph.cells[cell.index()]
                && self.scripts.contains(&key)
            {
                let clock = graph.cell(StateVar::Clock(key), || Value::Int(0));
                let wind = graph.add(Node::Write(clock, Change::Set(Value::Int(0)), next));
                graph.nodes[node] = Node::Write(cell, change, wind);
            }
        }
        let elapsed =
            if let Some(Opening::Saved { elapsed, .. }) = &graph.opening { elapsed.clone() } else { Vec::new() };
        for (node, key, ms) in elapsed.into_iter().filter(|it| self.scripts.contains(&it.1)) {
            let (clock, next) =
                (graph.cell(StateVar::Clock(key), || Value::Int(0)), graph.add(graph.nodes[node.index()].clone()));
            graph.nodes[node.index()] = Node::Write(clock, Change::Set(Value::Int((ms / unit).into())), next);
        }
        let most = i64::from(waits.iter().max().map_or(0, |ms| ms / unit));
        let mut at_rest = Vec::new();
        for events in std::mem::take(&mut graph.events).chunk_by(|a, b| (a.hero, a.room) == (b.hero, b.room)) {
            let (mut events, Event { hero, room, .. }) = (events.to_vec(), events[0]);
            let timers = self.timers(&events, graph, story, unit);
            let due = graph.any(timers.iter().map(|timer| timer.due).collect());
            at_rest.push((hero, room, graph.not(due)));
            if !timers.is_empty() {
                Counting { graph, timers: &timers, due, most, is_in_step: self.is_in_step }.rewrite(&mut events);
            }
            graph.events.extend(events);
        }
        if self.is_in_step && !graph.invariants.is_empty() {
            let at_rest = graph.somewhere(&at_rest);
            graph.invariants = graph.invariants.clone().into_iter().map(|it| graph.all(vec![it, at_rest])).collect();
        }
        true
    }

    /// Those among the events of one hero and room, in the order of their scripts.
    fn timers(&self, events: &[Event<NodeId>], graph: &mut Graph, story: &Story, unit: Millis) -> Vec<Timer> {
        let mut timers = Vec::new();
        for (index, event) in events.iter().enumerate() {
            if let Input::Timer { script, stand, .. } = event.input
                && self.scripts.contains(&script)
                && let Some(ms) = graph.scripts[&script].fixed_wait(story, stand)
                && let Node::Fork(Fork::Test, ways) = &graph.nodes[event.next.index()]
            {
                let (running, ending) = ways[0];
                let clock = graph.cell(StateVar::Clock(script), || Value::Int(0));
                let [due, nearly_due] = [0, 1].map(|left| {
                    let is_late = graph.is(clock, Test::AtLeast(i64::from(ms / unit) - left));
                    graph.all(vec![running, is_late])
                });
                let footprint = Footprint::of(graph, script, ending);
                timers.push(Timer { event: index, script, clock, running, due, nearly_due, ending, footprint });
            }
        }
        let order = scripts_in(story, events[0].room);
        timers.sort_by_key(|timer| order.iter().position(|script| script.0 == timer.script));
        timers
    }
}

/// Rewrites the events of one hero and room.
struct Counting<'a> {
    graph: &'a mut Graph,
    timers: &'a [Timer],
    /// That some timer is.
    due: When,
    most: i64,
    is_in_step: bool,
}

impl Counting<'_> {
    fn rewrite(&mut self, events: &mut Vec<Event<NodeId>>) {
        for (index, event) in events.iter_mut().enumerate() {
            event.next = match self.timers.iter().position(|timer| timer.event == index) {
                Some(timer) => self.end(timer),
                None if self.is_in_step && !matches!(event.input, Input::Timer { .. } | Input::Trip) => {
                    self.test(self.due, NodeId::REST, event.next)
                }
                None => {
                    let in_between = self.unsure(vec![event.next, NodeId::REST]);
                    self.test(self.due, in_between, event.next)
                }
            };
        }
        let count = self.count(NodeId::REST);
        let last_count = if self.is_in_step { NodeId::REST } else { self.unsure(vec![count, NodeId::REST]) };
        let is_last = self.graph.any(self.timers.iter().map(|timer| timer.nearly_due).collect());
        let counts = self.test(is_last, last_count, count);
        let input = Input::Timer { script: self.timers[0].script, stand: Input::NO_STAND, branch: 0 };
        events.push(Event { input, next: self.test(self.due, NodeId::REST, counts), ..events[0] });
    }

    /// Ends a wait that is due, or that one more count makes so.
    fn end(&mut self, index: usize) -> NodeId {
        let timer = &self.timers[index];
        let rivals: Vec<_> = self.timers.iter().enumerate().filter(|(_, it)| it.script != timer.script).collect();
        let (mut due, mut nearly_due, mut ending) = (vec![timer.due], vec![timer.nearly_due], timer.ending);
        if self.is_in_step {
            for (_, earlier) in rivals.iter().filter(|rival| rival.0 < index) {
                due.push(self.graph.not(earlier.due));
                nearly_due.push(self.graph.not(earlier.nearly_due));
            }
        } else {
            let first = rivals.iter().map(|(_, rival)| self.test(rival.due, rival.ending, timer.ending));
            let ways = std::iter::once(timer.ending).chain(first).collect();
            let (either, is_tie) = (self.unsure(ways), self.graph.any(rivals.iter().map(|it| it.1.due).collect()));
            ending = self.test(is_tie, either, ending);
        }
        let tangled = rivals.iter().filter(|(_, rival)| timer.footprint.is_tangled_with(&rival.footprint));
        let is_tangled = self.graph.any(tangled.map(|(_, rival)| rival.due).collect());
        let limit = self.graph.add(Node::Note(Mark::Limit(Limit::Tie(timer.script)), NodeId::TOO_DEEP));
        ending = self.test(is_tangled, limit, ending);
        let (due, nearly_due, count) = (self.graph.all(due), self.graph.all(nearly_due), self.count(ending));
        let (now, soon) = (self.test(due, ending, NodeId::REST), self.test(nearly_due, count, NodeId::REST));
        self.test(self.due, now, soon)
    }

    /// Adds one to each clock that is running.
    fn count(&mut self, mut next: NodeId) -> NodeId {
        for timers in self.timers.chunk_by(|a, b| a.script == b.script) {
            let running = self.graph.any(timers.iter().map(|timer| timer.running).collect());
            let add = self.graph.add(Node::Write(timers[0].clock, Change::Fill { by: 1, most: self.most }, next));
            next = self.test(running, add, next);
        }
        next
    }

    fn test(&mut self, when: When, then: NodeId, otherwise: NodeId) -> NodeId {
        let ways = vec![(when, then), (self.graph.not(when), otherwise)];
        self.graph.add(Node::Fork(Fork::Test, ways))
    }

    fn unsure(&mut self, ways: Vec<NodeId>) -> NodeId {
        let fork = Fork::Unsure(Uncertainty::Tie(self.timers[0].script));
        self.graph.add(Node::Fork(fork, ways.into_iter().map(|way| (When::ALWAYS, way)).collect()))
    }
}
