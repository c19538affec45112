//! Makes the machine of a graph's slice.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::{HeroId, Millis, RoomId, Value};

use super::budget::{Budget, Spent};
use super::domain::Domain;
use super::facts::StateVar;
use super::graph::{
    Cell, Change, Count, Event, Fork, Formula, Graph, Input, Interned, Limit, Mark, Node, NodeId, Test, Uncertainty,
    When,
};
use super::machine::{Guard, GuardId, Machine, Step, StepId, Variable, Way};
use super::order;
use super::slice::Slice;

impl Machine {
    pub fn new(graph: &Graph, slice: &Slice, width: u32, budget: &Budget) -> Spent<Self> {
        let (mut machine, _) = Self::unordered(graph, slice, width, &[], budget)?;
        let order = order::choose(&machine, graph, budget)?;
        machine.reorder(&order);
        Ok(machine)
    }

    /// With its variables in no order that suits the diagrams; and the step of each of some nodes.
    pub fn unordered(
        graph: &Graph,
        slice: &Slice,
        width: u32,
        nodes: &[NodeId],
        budget: &Budget,
    ) -> Spent<(Self, Vec<StepId>)> {
        let mut lowering = Lowering::new(graph, slice, width);
        let start = lowering.step(graph.start);
        let mut events = Vec::new();
        for (count, event) in graph.events.iter().enumerate() {
            if count % 4096 == 0 {
                budget.check(lowering.steps.len() * 128)?;
            }
            let next = lowering.step(event.next);
            if next != StepId::REST {
                events.push(Event { hero: event.hero, room: event.room, input: event.input, next });
            }
        }
        let asked = nodes.iter().map(|&node| lowering.step(node)).collect();
        let invariants = graph.invariants.iter().map(|&when| lowering.guard(when, true)).collect();
        let heroes = || (0..graph.heroes).map(HeroId::new);
        let is_active = |hero: HeroId| Test::Equals(Value::Int(hero.0.into()));
        let active = heroes().map(|hero| lowering.test(Graph::ACTIVE, is_active(hero), true)).collect();
        let at =
            heroes().map(|hero| (0..graph.rooms).map(|room| lowering.at(hero, RoomId::new(room))).collect()).collect();
        let Lowering { variables, guards, steps, loops, .. } = lowering;
        let mut machine = Self {
            variables,
            guards: guards.into_iter().collect(),
            steps,
            start,
            events,
            invariants,
            loops: loops.into_iter().collect(),
            interruptions: Vec::new(),
            active,
            at,
        };
        machine.interruptions = machine.interruptions(graph);
        Ok((machine, asked))
    }

    fn interruptions(&self, graph: &Graph) -> Vec<(usize, Millis)> {
        let interrupts = |step: &Step| matches!(step, Step::Note(Mark::Interrupts(_), _));
        if !self.steps.iter().any(interrupts) {
            return Vec::new();
        }
        let brief = self.events.iter().enumerate().filter_map(|(index, event)| match event.input {
            Input::Timer { script, .. } => Some((script, index, *graph.brief_timers.get(&event.input)?)),
            _ => None,
        });
        let mut roots =
            brief.clone().map(|(script, event, _)| (script, self.events[event].next)).collect::<FxHashSet<_>>();
        roots.retain(|&(_, root)| self.steps_from([root]).iter().any(|step| interrupts(&self.steps[step.index()])));
        let scripts = roots.into_iter().map(|root| root.0).collect::<FxHashSet<_>>();
        brief.filter(|timer| scripts.contains(&timer.0)).map(|(_, event, delay)| (event, delay)).collect()
    }

    fn reorder(&mut self, order: &[usize]) {
        let mut level = vec![0; order.len()];
        for (new, &old) in order.iter().enumerate() {
            level[old] = new;
        }
        let mut numbered = self.variables.drain(..).enumerate().collect::<Vec<_>>();
        numbered.sort_by_key(|(old, _)| level[*old]);
        self.variables.extend(numbered.into_iter().map(|(_, variable)| variable));
        for guard in &mut self.guards {
            if let Guard::Among(variable, _) = guard {
                *variable = level[*variable];
            }
        }
        for step in &mut self.steps {
            if let Step::Write(variable, ..) = step {
                *variable = level[*variable];
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Lowered {
    Not,
    /// With the step that a loop back to it was promised.
    Begun(Option<StepId>),
    As(StepId),
}

struct Lowering<'a> {
    graph: &'a Graph,
    slice: &'a Slice,
    variables: Vec<Variable>,
    /// A cell that always answers its tests alike has none.
    variable_of: Vec<Option<usize>>,
    guards: Interned<Guard>,
    guard_of: FxHashMap<(When, bool), GuardId>,
    steps: Vec<Step>,
    shared: FxHashMap<Step, StepId>,
    lowered: Vec<Lowered>,
    tables: FxHashMap<(usize, Change), Table>,
    loops: Interned<StepId>,
}

/// The new value for each old one; then the old values with more than one outcome.
type Table = (Rc<[u32]>, Rc<[(u32, Vec<u32>)]>);

impl<'a> Lowering<'a> {
    fn new(graph: &'a Graph, slice: &'a Slice, width: u32) -> Self {
        let mut changes = vec![Interned::default(); graph.cells.len()];
        for node in &slice.kept {
            if let Node::Write(cell, change, _) = graph.nodes[node.index()] {
                changes[cell.index()].insert(change);
            } else if let Node::Map(cell, ..) = graph.nodes[node.index()] {
                // Any change makes it a variable.
                changes[cell.index()].insert(Change::Set(graph.initial[cell.index()]));
            }
        }
        let (mut variables, mut variable_of) = (Vec::new(), vec![None; graph.cells.len()]);
        for (index, changes) in changes.into_iter().enumerate().filter(|(_, changes)| !changes.is_empty()) {
            let mut tests = slice.tests[index].clone();
            if index <= graph.heroes * graph.rooms {
                tests.extend((0..graph.heroes as i64).map(|number| Test::Equals(Value::Int(number))));
            }
            let domain = match graph.lists.get(&Cell::new(index)) {
                Some(list) => Domain::listed(list),
                None => {
                    // Handing over a stack that is known only roughly would make every count unsure.
                    let is_handed = graph.heroes > 1 && matches!(graph.cells[index], StateVar::Count(..));
                    Domain::new(graph.initial[index], &Vec::from_iter(changes), &tests, width.max(is_handed.into()))
                }
            };
            if domain.size() > 1 {
                variable_of[index] = Some(variables.len());
                variables.push(Variable { cell: Cell::new(index), domain });
            }
        }
        let mut lowered = vec![Lowered::Not; graph.nodes.len()];
        for stop in StepId::STOPS {
            lowered[stop.index()] = Lowered::As(stop);
        }
        Self {
            graph,
            slice,
            variables,
            variable_of,
            guards: [Guard::All(Vec::new()), Guard::Any(Vec::new())].into_iter().collect(),
            guard_of: FxHashMap::default(),
            steps: vec![Step::Stop; StepId::STOPS.len()],
            shared: FxHashMap::default(),
            lowered,
            tables: FxHashMap::default(),
            loops: Interned::default(),
        }
    }

    fn among(&mut self, variable: usize, passes: impl Fn(&Domain, u32) -> bool) -> GuardId {
        let domain = &self.variables[variable].domain;
        let passes = (0..domain.size()).map(|value| passes(domain, value)).collect::<Vec<_>>();
        match (passes.contains(&true), passes.contains(&false)) {
            (true, true) => GuardId::new(self.guards.insert_full(Guard::Among(variable, passes)).0),
            (true, false) => GuardId::ALWAYS,
            (false, _) => GuardId::NEVER,
        }
    }

    fn test(&mut self, cell: Cell, test: Test, wanted: bool) -> GuardId {
        match self.variable_of[cell.index()] {
            Some(variable) => self.among(variable, |domain, value| domain.passes(value, test) == wanted),
            None if test.passes(self.graph.initial[cell.index()]) == wanted => GuardId::ALWAYS,
            None => GuardId::NEVER,
        }
    }

    fn at(&mut self, hero: HeroId, room: RoomId) -> (GuardId, GuardId) {
        let cell = self.graph.at(hero, room);
        (self.test(cell, Test::True, true), self.test(cell, Test::True, false))
    }

    fn join(&mut self, mut parts: Vec<GuardId>, needs_all: bool) -> GuardId {
        let (neutral, decisive) =
            if needs_all { (GuardId::ALWAYS, GuardId::NEVER) } else { (GuardId::NEVER, GuardId::ALWAYS) };
        parts.retain(|&part| part != neutral);
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            [only] => only,
            [first, ..] if first == decisive => decisive,
            _ => GuardId::new(self.guards.insert_full(if needs_all { Guard::All(parts) } else { Guard::Any(parts) }).0),
        }
    }

    fn guard(&mut self, when: When, wanted: bool) -> GuardId {
        if let Some(&known) = self.guard_of.get(&(when, wanted)) {
            return known;
        }
        let guard = match &self.graph.formulas[when.index()] {
            Formula::Is(cell, test) => self.test(*cell, *test, wanted),
            Formula::Among(cell, passes) => match self.variable_of[cell.index()] {
                Some(variable) => self.among(variable, |_, value| passes[value as usize] == wanted),
                None if passes[0] == wanted => GuardId::ALWAYS,
                None => GuardId::NEVER,
            },
            Formula::Whole(inner) => self.guard(*inner, wanted),
            Formula::Not(inner) => self.guard(*inner, !wanted),
            Formula::All(parts) => {
                let parts = parts.iter().map(|&part| self.guard(part, wanted)).collect();
                self.join(parts, wanted)
            }
        };
        self.guard_of.insert((when, wanted), guard);
        guard
    }

    fn share(&mut self, step: Step) -> StepId {
        *self.shared.entry(step).or_insert_with_key(|step| {
            self.steps.push(step.clone());
            StepId::new(self.steps.len() - 1)
        })
    }

    fn step(&mut self, node: NodeId) -> StepId {
        let node = self.slice.next_kept(node);
        match self.lowered[node.index()] {
            Lowered::As(step) | Lowered::Begun(Some(step)) => return step,
            Lowered::Begun(None) => {
                self.steps.push(Step::Stop);
                let promised = StepId::new(self.steps.len() - 1);
                self.lowered[node.index()] = Lowered::Begun(Some(promised));
                return promised;
            }
            Lowered::Not => self.lowered[node.index()] = Lowered::Begun(None),
        }
        let step = match self.graph.nodes[node.index()] {
            Node::Write(cell, change, next) => match self.graph.lists.get(&cell) {
                Some(list) => self.map(cell, &Vec::from_iter(list.iter().map(|&old| change.apply(old))), next),
                None => self.write(cell, change, next),
            },
            Node::Map(cell, ref table, next) => self.map(cell, table, next),
            Node::Fork(fork, _) => self.fork(fork, node),
            Node::Note(Mark::Savepoint(site), next) => {
                let way = Way { guard: GuardId::ALWAYS, next: self.step(next), number: 0 };
                self.share(Step::Fork(Fork::Savepoint(site), vec![way]))
            }
            Node::Note(mark, next) => {
                let mut next = self.step(next);
                let round = match mark {
                    Mark::Interrupts(script) => Some(Fork::Again(script)),
                    Mark::Jumps(site) => Some(Fork::Circles(site)),
                    _ => None,
                };
                if let Some(round) = round.filter(|_| self.slice.loops.contains(&node)) {
                    next = self.share(Step::Fork(round, vec![Way { guard: GuardId::ALWAYS, next, number: 0 }]));
                    self.loops.insert(next);
                }
                self.share(Step::Note(mark, next))
            }
            Node::Rest | Node::End | Node::Lost | Node::Unfinished | Node::Retry | Node::TooDeep | Node::Jump(_) => {
                StepId::REST
            }
        };
        if let Lowered::Begun(Some(promised)) = self.lowered[node.index()] {
            self.steps[promised.index()] =
                Step::Fork(Fork::Test, vec![Way { guard: GuardId::ALWAYS, next: step, number: 0 }]);
        }
        self.lowered[node.index()] = Lowered::As(step);
        step
    }

    fn write(&mut self, cell: Cell, change: Change, next: NodeId) -> StepId {
        let next = self.step(next);
        let Some(variable) = self.variable_of[cell.index()] else { return next };
        let domain = &self.variables[variable].domain;
        let size = domain.size() as usize;
        let tabulate = || {
            let outcomes = (0..domain.size()).map(|value| (value, domain.after(value, change))).collect::<Vec<_>>();
            let table = outcomes.iter().map(|(_, new)| new[0]).collect();
            (table, outcomes.into_iter().filter(|(_, new)| new.len() > 1).collect())
        };
        let (table, doubtful) = self.tables.entry((variable, change)).or_insert_with(tabulate).clone();
        let sure = self.share(Step::Write(variable, table, next));
        if doubtful.is_empty() {
            return sure;
        }
        let guard = self.among(variable, |_, value| doubtful.iter().all(|(old, _)| *old != value));
        let mut ways = vec![Way { guard, next: sure, number: 0 }];
        let by = if let Change::Add(by) | Change::Fill { by, .. } = change { by } else { 0 };
        for (old, outcomes) in doubtful.iter() {
            let width = self.variables[variable].domain.width(*old);
            let repeats = width.and_then(|width| Some(width.checked_div(by.unsigned_abs())? + 1));
            let count = Count { cell, class: *old, by, repeats };
            let mut outcome = |&new| {
                let next = self.share(Step::Write(variable, vec![new; size].into(), next));
                Way { guard: GuardId::ALWAYS, next, number: 0 }
            };
            let doubt =
                Step::Fork(Fork::Unsure(Uncertainty::Count(count)), outcomes.iter().map(&mut outcome).collect());
            ways.push(Way {
                guard: self.among(variable, |_, value| value == *old),
                next: self.share(doubt),
                number: 0,
            });
        }
        self.share(Step::Fork(Fork::Test, ways))
    }

    /// Writes a new value for each of a listed cell's. One that is not on the list is a limit of the proof.
    fn map(&mut self, cell: Cell, new: &[Value], next: NodeId) -> StepId {
        let limit = Step::Note(Mark::Limit(Limit::Values(cell)), StepId::TOO_DEEP);
        let Some(variable) = self.variable_of[cell.index()].filter(|_| !new.is_empty()) else {
            let stays = new == [self.graph.initial[cell.index()]];
            return if stays { self.step(next) } else { self.share(limit) };
        };
        let indexes: Vec<_> = new.iter().map(|&value| self.variables[variable].domain.index(value)).collect();
        let (next, table) = (self.step(next), (0..).zip(&indexes).map(|(old, new)| new.unwrap_or(old)).collect());
        let write = self.share(Step::Write(variable, table, next));
        if indexes.iter().all(Option::is_some) {
            return write;
        }
        let ways = [(true, write), (false, self.share(limit))].map(|(is_listed, next)| Way {
            guard: self.among(variable, |_, old| indexes[old as usize].is_some() == is_listed),
            next,
            number: 0,
        });
        self.share(Step::Fork(Fork::Test, ways.into_iter().filter(|way| way.guard != GuardId::NEVER).collect()))
    }

    fn fork(&mut self, mut fork: Fork, node: NodeId) -> StepId {
        let mut ways = Vec::new();
        for (number, when, next) in self.slice.ways(self.graph, node) {
            let guard = self.guard(when, true);
            if guard != GuardId::NEVER {
                ways.push(Way { guard, next: self.step(next), number });
            }
        }
        if self.slice.loops.contains(&node) && !ways.is_empty() {
            let menu = self.share(Step::Fork(fork, ways));
            self.loops.insert(menu);
            return menu;
        }
        if ways.iter().all(|way| way.next == ways[0].next) {
            return ways.first().map_or(StepId::REST, |way| way.next);
        }
        if let Fork::Room(hero) = fork {
            (fork, ways) = (Fork::Test, self.by_room(hero, &ways));
        }
        self.share(Step::Fork(fork, ways))
    }

    /// A hero is in exactly one room, so the most common way need only ask that they are in none of the others. Those
    /// exclude one another, or their union would have to allow for every combination of rooms.
    fn by_room(&mut self, hero: HeroId, ways: &[Way]) -> Vec<Way> {
        let mut counts = FxHashMap::<StepId, usize>::default();
        for way in ways.iter() {
            *counts.entry(way.next).or_default() += 1;
        }
        let usual = counts.into_iter().max_by_key(|&(next, count)| (count, next)).map_or(StepId::REST, |most| most.0);
        let (mut exclusive, mut elsewhere) = (Vec::new(), GuardId::ALWAYS);
        for way in ways.iter().filter(|way| way.next != usual) {
            let (there, not_there) = self.at(hero, RoomId(way.number));
            exclusive.push(Way { guard: self.join(vec![there, elsewhere], true), ..*way });
            elsewhere = self.join(vec![not_there, elsewhere], true);
        }
        exclusive.push(Way { guard: elsewhere, next: usual, number: 0 });
        exclusive
    }
}
