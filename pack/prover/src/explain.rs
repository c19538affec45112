//! Says why: what a lost game can no longer do, what an unwinnable one never does, and what made a proof too large.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::{BlockId, Flow, Op, Value};

use super::budget::{Budget, Spent};
use super::diagram::Set;
use super::endings::is_loss;
use super::facts::{StateVar, StoryFact};
use super::graph::{Cell, Event, Formula, Graph, Input, Interned, Mark, Node, NodeId, Test, When};
use super::machine::StepId;
use super::proof::Finding;
use super::replay::Played;
use super::search::{Goal, Move, Search};
use super::stalls::Stalls;
use super::symbolic::{Symbolic, Trust};
use super::words::Words;

const UNDONE_ADVICE: &str = "Mark this ending as a loss, or make the objective optional";

/// What is wrong, if the trace ends the game without winning it or leaves the player without control.
pub(crate) fn spoilt(search: &Search, played: &Played, words: Words) -> Option<String> {
    let (machine, at) = (search.symbolic.machine, &played.after);
    if let Some(objective) = played.undone {
        return Some(format!("the game ends while {}. {UNDONE_ADVICE}", words.undone(objective)));
    }
    if let Some(fork) = machine.fork(at.step) {
        return words.endless(fork);
    }
    let is_running = |event: &usize| {
        let Event { hero, room, next, .. } = machine.events[*event];
        (hero, room) == machine.whereabouts(&at.state) && machine.first_change(next, &at.state) != StepId::REST
    };
    search.is_in(at, search.stalls.rests).then_some(())?;
    match machine.events[machine.interruptions.iter().map(|timer| timer.0).find(is_running)?].input {
        Input::Timer { script, .. } => Some(words.endless_script(script)),
        _ => None,
    }
}

/// The ways in which an unwinnable game ends without a win, or keeps control from the player.
fn dead_stops(search: &mut Search, words: Words) -> Spent<Vec<String>> {
    let Search { symbolic, stalls, reach, .. } = search;
    let (machine, mut found) = (symbolic.machine, Interned::default());
    let spoilers = symbolic.spoilers(&Stalls::NONE, reach.states, reach)?;
    for &(fork, states) in &stalls.loops {
        let only = Stalls { loops: vec![(fork, states)], ..Stalls::NONE };
        if symbolic.spoilers(&only, reach.states, reach)? != spoilers {
            found.extend(machine.fork(fork).and_then(|fork| words.endless(fork)));
        }
    }
    if reach.states.is_empty() && symbolic.gets_to(&[StepId::RETRY], reach)? {
        found.insert("a retry comes before the player can do anything".to_owned());
    }
    for (mark, steps) in machine.marks() {
        match mark {
            Mark::Undone(objective) if symbolic.gets_to(&steps, reach)? => {
                found.insert(format!("the game can end while {}, which is no win", words.undone(objective)));
            }
            Mark::Interrupts(script) if !stalls.rests.is_empty() => {
                let outcomes = symbolic.towards(&steps, Trust::Possible)?;
                for (relation, _) in symbolic.events(&outcomes)? {
                    if symbolic.diagrams.leads(stalls.rests, relation, Set::ALL)? {
                        found.insert(words.endless_script(script));
                    }
                }
            }
            _ => {}
        }
    }
    Ok(found.into_iter().take(3).collect())
}

/// Follows a way to win from just before the losing move, and names the first thing on it that is now out of reach.
pub(crate) fn lost(
    search: &mut Search,
    played: &Played,
    winning: Set,
    graph: &Graph,
    words: Words,
    budget: &Budget,
) -> Spent<Option<String>> {
    let machine = search.symbolic.machine;
    let Some(plan) = search.find(&played.before, &mut Goal { states: None, within: winning, is_tight: true })? else {
        return Ok(None);
    };
    search.relaxed.spread(&played.after, &[]);
    let relaxed = &search.relaxed;
    let guess = |(level, size)| (0..size).map(|value| relaxed.time(relaxed.value(level, value)).is_some()).collect();
    let mut possible: Vec<Vec<bool>> = machine.sizes().into_iter().enumerate().map(guess).collect();
    if relaxed.time(relaxed.step(StepId::END)).is_some() {
        let symbolic = &mut search.symbolic;
        let exact = budget.optional(100, || {
            let now =
                symbolic.diagrams.single(&symbolic.levels.project(machine, &played.after.state).collect::<Vec<_>>())?;
            let ahead = symbolic.diagrams.closure(now, &search.reach.moves, Set::ALL)?;
            symbolic.values(ahead)
        });
        possible = exact.unwrap_or(possible);
    }
    let (mut at, mut event, mut lesser, mut trip) = (played.before.clone(), None, None, None);
    // What a trip loses, it loses by leaving: that is only worth telling with the way back that is then too dear.
    let (mut told, was_under_way) = (None, machine.value(&at.state, graph, StateVar::Trip).is_some_and(Value::is_true));
    for by in plan {
        let next = search.follow(&at, &[by]);
        event = if let Move::Event(index) = by { Some(&machine.events[index]) } else { event };
        if let Some(Input::Travel(to)) = event.map(|event| event.input) {
            trip = Some(to).filter(|&to| !words.cost(to).is_empty());
        }
        let is_travelling = event.is_some_and(|event| matches!(event.input, Input::Travel(_) | Input::Trip));
        let gains = (0..next.state.len())
            .filter(|&level| at.state[level] != next.state[level] && !possible[level][next.state[level] as usize]);
        for level in gains.filter(|_| next.step != StepId::END) {
            let variable = &machine.variables[level];
            let (fact, value) = (graph.cells[variable.cell.index()], variable.domain.example(next.state[level]));
            match fact {
                StateVar::Story(StoryFact::Tally(..)) => {}
                StateVar::At(..) if let Some(to) = trip.filter(|_| value.is_true() && is_travelling) => {
                    let stranded =
                        format!("the trip to {}, which costs {}, can never be made", &words.story[to], words.cost(to));
                    return Ok(Some(told.map_or(stranded.clone(), |told| format!("{told}, and {stranded}"))));
                }
                StateVar::Story(_) => {
                    let how = event.map_or(String::new(), |event| format!(" (by {})", words.event(event)));
                    told = told.or(Some(format!("{}{how}", words.never(fact, value))));
                    if !was_under_way {
                        return Ok(told);
                    }
                }
                StateVar::At(..) | StateVar::Count(..) | StateVar::Kind(_) if value.is_true() && graph.heroes == 1 => {
                    lesser = lesser.or(Some(words.never(fact, value)));
                }
                _ => {}
            }
        }
        at = next;
    }
    let ending = event.map(|event| format!("{} can never end the game", words.event(event)));
    Ok(told.or([lesser, ending].into_iter().flatten().reduce(|lesser, ending| format!("{lesser}, and {ending}"))))
}

pub(crate) fn unwinnable(search: &mut Search, graph: &Graph, words: Words) -> Spent<Finding> {
    let wins = |op: &Op| matches!(*op, Op::Flow(Flow::End(ending)) if !is_loss(words.story, ending));
    let blocks = words.story.blocks.iter().enumerate();
    let ends = blocks
        .filter(|(_, block)| block.ops.iter().any(wins))
        .map(|(index, _)| BlockId::new(index))
        .collect::<Vec<_>>();
    let Some(&first) = ends.first() else {
        return Ok(Finding {
            cause: match words.story.endings.is_empty() {
                true => "the end is never reached: the game has no { end: true }".into(),
                false => "no win is ever reached: the game has no end that is not a loss".into(),
            },
            written: None,
            trace: None,
        });
    };
    let others = if ends.len() > 1 { format!(", nor are the {} others", ends.len() - 1) } else { String::new() };
    let never = format!("the end in {} is never reached{others}", &words.story[words.story[first].label]);
    let stops = dead_stops(search, words)?;
    let cause = if stops.is_empty() {
        format!("{never}: {}", obstacle(search, first, graph, words)?)
    } else if search.reach.states == search.stalls.rests {
        format!("no win is ever reached: {}", stops.join("; "))
    } else {
        format!("no win is ever reached: {}; {}", stops.join("; "), obstacle(search, first, graph, words)?)
    };
    Ok(Finding { cause, written: words.block_place(first), trace: None })
}

/// Why no win is reached, given the first block that has one.
fn obstacle(search: &mut Search, first: BlockId, graph: &Graph, words: Words) -> Spent<String> {
    let taken = search.symbolic.values(search.reach.states)?;
    let mut values = FxHashMap::default();
    for (variable, taken) in search.symbolic.machine.variables.iter().zip(taken) {
        let held = (0..).zip(taken).filter(|(_, taken)| *taken).map(|(value, _)| variable.domain.example(value));
        values.insert(variable.cell, held.collect());
    }
    let obstacles = Obstacles::new(graph, values);
    let reasons = obstacles.chain().into_iter().map(|(cell, value)| words.never(graph.cells[cell.index()], value));
    let mut reasons = reasons.collect::<Interned<_>>().into_iter().collect::<Vec<_>>();
    if reasons.len() > 4 {
        reasons.drain(1..reasons.len() - 3);
    }
    Ok(match words.unplaced_target(first) {
        Some(target) => format!("its target, \"{target}\", has no place in the layout"),
        None if !reasons.is_empty() => reasons.join(", because "),
        None => {
            let needs = obstacles.needs().into_iter().map(|cell| words.fact(graph.cells[cell.index()]));
            let needs = needs.collect::<Interned<_>>().into_iter().take(5).collect::<Vec<_>>();
            match needs.is_empty() {
                true => "nothing ever runs it".into(),
                false => format!("what it needs never holds all at once: {}", needs.join(", ")),
            }
        }
    })
}

/// Looks back from the end for the conditions that never hold.
struct Obstacles<'a> {
    graph: &'a Graph,
    /// The values that each variable takes at rest. Any other cell keeps its first.
    values: FxHashMap<Cell, Vec<Value>>,
    before: Vec<Vec<(When, NodeId)>>,
    /// Where the heroes must be for an event.
    places: FxHashMap<NodeId, Cell>,
}

impl<'a> Obstacles<'a> {
    fn new(graph: &'a Graph, values: FxHashMap<Cell, Vec<Value>>) -> Self {
        let mut before = vec![Vec::new(); graph.nodes.len()];
        for node in graph.post_order() {
            match &graph.nodes[node.index()] {
                Node::Fork(_, ways) => {
                    for &(when, next) in ways.iter() {
                        before[next.index()].push((when, node));
                    }
                }
                other => {
                    for next in other.successors() {
                        before[next.index()].push((When::ALWAYS, node));
                    }
                }
            }
        }
        let places = graph.events.iter().map(|event| (event.next, graph.at(event.hero, event.room))).collect();
        Self { graph, values, before, places }
    }

    fn can(&self, cell: Cell, test: Test, wanted: bool) -> bool {
        let first = [self.graph.initial[cell.index()]];
        self.values.get(&cell).map_or(&first[..], Vec::as_slice).iter().any(|&value| test.passes(value) == wanted)
    }

    /// What keeps a formula from coming out as wanted; nothing if it may.
    fn of(&self, when: When, wanted: bool) -> Vec<(Cell, Test, bool)> {
        match &self.graph.formulas[when.index()] {
            Formula::Is(cell, test) => {
                Vec::from_iter((!self.can(*cell, *test, wanted)).then_some((*cell, *test, wanted)))
            }
            Formula::Among(..) | Formula::Whole(_) => Vec::new(),
            Formula::Not(inner) => self.of(*inner, !wanted),
            Formula::All(parts) => {
                let each = parts.iter().map(|&part| self.of(part, wanted)).collect::<Vec<_>>();
                if wanted || each.iter().all(|found| !found.is_empty()) { each.concat() } else { Vec::new() }
            }
        }
    }

    /// The nearest obstacles on the ways to some nodes.
    fn before(&self, nodes: Vec<NodeId>) -> Vec<(Cell, Test, bool)> {
        let (mut found, mut back, mut next) = (Vec::new(), Interned::from_iter(nodes), 0);
        while let Some(&node) = back.get_index(next) {
            let place = self.places.get(&node).filter(|&&place| !self.can(place, Test::True, true));
            found.extend(place.map(|&place| (place, Test::True, true)));
            for &(when, earlier) in &self.before[node.index()] {
                let obstacles = self.of(when, true);
                back.extend(obstacles.is_empty().then_some(earlier));
                found.extend(obstacles);
            }
            next += 1;
        }
        found
    }

    /// The cells that are asked about on the ways to the end, the nearest first.
    fn needs(&self) -> Vec<Cell> {
        let (mut cells, mut back, mut next) = (Vec::new(), Interned::from_iter([NodeId::END]), 0);
        while let Some(&node) = back.get_index(next) {
            cells.extend(self.places.get(&node));
            for &(when, earlier) in &self.before[node.index()] {
                self.graph.tests_in(when, &mut |_| false, &mut |cell, _| cells.push(cell));
                back.insert(earlier);
            }
            next += 1;
        }
        cells.retain(|cell| self.values.contains_key(cell));
        cells
    }

    /// Each is kept from its value by the next.
    fn chain(&self) -> Vec<(Cell, Value)> {
        let (mut chain, mut told, mut goals) = (Vec::new(), FxHashSet::default(), vec![NodeId::END]);
        let group = |cell: Cell| self.graph.cells[cell.index()].group();
        // That one hero never gets somewhere or something says little while another does.
        let is_anyones = |cell: Cell, test, wanted| {
            self.values.keys().any(|&other| {
                other != cell
                    && matches!(group(other), StateVar::At(..) | StateVar::Count(..))
                    && group(other) == group(cell)
                    && self.can(other, test, wanted)
            })
        };
        while let Some((cell, test, wanted)) = self
            .before(goals)
            .into_iter()
            .find(|&(cell, test, wanted)| !is_anyones(cell, test, wanted) && told.insert(group(cell)))
        {
            chain.push((
                cell,
                match (test, wanted) {
                    (Test::Equals(value) | Test::Exactly(value), true) => value,
                    (Test::AtLeast(least), true) | (Test::Below(least), false) => Value::Int(least),
                    (Test::AtLeast(limit), false) | (Test::Below(limit), true) => Value::Int(limit.saturating_sub(1)),
                    (Test::True, _) => Value::Bool(wanted),
                    (Test::Equals(value) | Test::Exactly(value), false) => Value::Bool(!value.is_true()),
                },
            ));
            let gives = |node: &NodeId| match self.graph.nodes[node.index()] {
                Node::Write(written, super::graph::Change::Set(value), _) => {
                    written == cell && test.passes(value) == wanted
                }
                Node::Write(written, ..) | Node::Map(written, ..) => written == cell,
                _ => false,
            };
            goals = (0..self.graph.nodes.len()).map(NodeId::new).filter(gives).collect();
            if chain.len() == 40 {
                break;
            }
        }
        chain
    }
}

/// The few facts at whose levels the most nodes were made.
pub(crate) fn crowded(symbolic: &Symbolic, graph: &Graph, words: Words) -> Vec<String> {
    let mut loads = FxHashMap::<String, u64>::default();
    for (members, load) in symbolic.levels.members.iter().zip(symbolic.diagrams.load()) {
        let variable = &symbolic.machine.variables[members[0]];
        *loads.entry(words.fact(graph.cells[variable.cell.index()])).or_default() +=
            load * u64::from(variable.domain.size());
    }
    let mut loads = loads.into_iter().filter(|load| load.1 > 0).collect::<Vec<_>>();
    loads.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    loads.into_iter().take(3).map(|load| load.0).collect()
}
