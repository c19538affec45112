//! A quick guess at the way to a goal, made by pretending that whatever becomes true stays true, and that a number which
//! can rise or fall at all can do so without end.
//!
//! What cannot be reached even so cannot be reached at all.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::survey::Survey;
use super::{Caution, Goal};
use crate::model::{
    ACTIVE, ALWAYS, Fork, Guard, GuardId, Kind, Model, Move, Position, REST, Role, Step, Values, VariableId, room_of,
};

/// Something that comes about. The guards come first, then the steps, then what links them.
type Node = usize;

const NOT_YET: u32 = u32::MAX;
/// Passing a stack to and fro seems to make it grow, so that must be the last resort.
const STACK_COST: u32 = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Label {
    /// It comes about with the first node that feeds it.
    Any,
    /// This and the rest need all the nodes that feed them.
    All,
    Move(Move),
    /// A number is moved towards a guard's values. It needs a change in that direction, then a value to start from.
    Approach,
}

/// For each node, a list of nodes.
#[derive(Default)]
struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    fn new(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; count + 2];
        for (owner, _) in pairs.clone() {
            starts[owner as usize + 2] += 1;
        }
        for index in 2..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut items = vec![0; starts[count + 1] as usize];
        for (owner, item) in pairs {
            items[starts[owner as usize + 1] as usize] = item;
            starts[owner as usize + 1] += 1;
        }
        Self { starts, items }
    }

    fn of(&self, node: Node) -> impl DoubleEndedIterator<Item = Node> {
        self.items[self.starts[node] as usize..self.starts[node + 1] as usize].iter().map(|&item| item as usize)
    }
}

/// One thing that the relaxed plan does: an action and the ways after it.
#[derive(Clone, Default)]
pub(super) struct Errand {
    /// Each with the guards that must hold beforehand for it to do what is wanted, beyond an action's own needs.
    pub moves: Vec<(Move, Vec<GuardId>)>,
    /// The guards that it is to make true. With none, it is to be done in any case.
    pub purposes: Vec<GuardId>,
    /// It moves a number, and may have to be done many times.
    pub repeats: bool,
    /// The node of its last move.
    node: Node,
}

#[derive(Default)]
pub(super) struct Relaxed {
    labels: Vec<Label>,
    costs: Vec<u32>,
    /// What is added to a node's cost in this search.
    penalties: Vec<u32>,
    needs: Lists,
    feeds: Lists,
    need_counts: Vec<u32>,
    first_step: Node,
    first_action: Node,
    /// The nodes that hold from the start if a variable has one of some values.
    tests: Vec<(VariableId, Values, Node)>,
    /// From the last spread: how many of each node's needs are not met, and what brought it about.
    missing: Vec<u32>,
    cause: Vec<u32>,
    edges: Vec<(u32, u32)>,
}

impl Relaxed {
    pub fn new(model: &Model, survey: &Survey) -> Self {
        let mut all = Self { first_step: model.guards.len(), ..Self::default() };
        for _ in 0..model.guards.len() + model.steps.len() {
            all.add(Label::Any, 0, []);
        }
        let mut values = FxHashMap::default();
        let mut changes = vec![[None; 2]; model.variables.len()];
        for (id, step) in model.steps.iter().enumerate() {
            let node = all.first_step + id;
            match step {
                Step::Stop | Step::Mark(_) => {}
                Step::Set(variable, value, _) => {
                    let value = *values.entry((*variable, *value)).or_insert_with(|| all.add(Label::Any, 0, []));
                    all.feed(node, value);
                }
                Step::Change(variable, table, _) => {
                    let directions = table.directions(model.variables[*variable].size);
                    for (change, _) in changes[*variable].iter_mut().zip(directions).filter(|(_, goes)| *goes) {
                        let change = *change.get_or_insert_with(|| all.add(Label::Any, 0, []));
                        all.feed(node, change);
                    }
                }
                Step::Fork(fork, ways) => {
                    for (index, way) in ways.iter().enumerate().filter(|(_, way)| way.next != REST) {
                        let label = if *fork == Fork::Test { Label::All } else { Label::Move(Move::Way(id, index)) };
                        let link = all.add(label, if *fork == Fork::Dice { 2 } else { 0 }, [node, way.guard]);
                        all.feed(link, all.first_step + way.next);
                    }
                    continue;
                }
            }
            for next in step.successors().filter(|&next| next != REST) {
                all.feed(node, all.first_step + next);
            }
        }
        let mut set_to = vec![Vec::new(); model.variables.len()];
        for ((variable, value), node) in values {
            set_to[variable].push((value, node));
        }
        for values in &mut set_to {
            values.sort_unstable();
        }
        all.add_guards(model, &set_to, &changes);
        all.add_actions(model, survey, &set_to);

        let (count, edges) = (all.labels.len(), std::mem::take(&mut all.edges));
        all.feeds = Lists::new(count, edges.iter().copied());
        all.needs = Lists::new(count, edges.iter().map(|&(from, to)| (to, from)));
        let needed = |node| if all.labels[node] == Label::Any { 1 } else { all.needs.of(node).count() as u32 };
        all.need_counts = (0..count).map(needed).collect();
        all.penalties = vec![0; count];
        all
    }

    fn add(&mut self, label: Label, cost: u32, needs: impl IntoIterator<Item = Node>) -> Node {
        let node = self.labels.len();
        self.labels.push(label);
        self.costs.push(cost);
        self.edges.extend(needs.into_iter().map(|need| (need as u32, node as u32)));
        node
    }

    fn feed(&mut self, from: Node, to: Node) {
        self.edges.push((from as u32, to as u32));
    }

    /// Makes `node` hold once the variable has one of `values`, or is set to one.
    fn watch(&mut self, node: Node, variable: VariableId, values: Values, set_to: &[Vec<(u32, Node)>]) -> Node {
        for &(first, last) in &values.0 {
            let from = set_to[variable].partition_point(|set| set.0 < first);
            for &(_, set) in set_to[variable][from..].iter().take_while(|set| set.0 <= last) {
                self.feed(set, node);
            }
        }
        self.tests.push((variable, values, node));
        node
    }

    fn add_test(&mut self, variable: VariableId, range: (u32, u32), set_to: &[Vec<(u32, Node)>]) -> Node {
        let node = self.add(Label::Any, 0, []);
        self.watch(node, variable, Values(vec![range]), set_to)
    }

    fn add_guards(&mut self, model: &Model, set_to: &[Vec<(u32, Node)>], changes: &[[Option<Node>; 2]]) {
        let mut places = FxHashMap::default();
        for (node, guard) in model.guards.iter().enumerate() {
            match guard {
                Guard::Among(variable, values) => {
                    self.watch(node, *variable, values.clone(), set_to);
                    let last = model.variables[*variable].size - 1;
                    let below = values.0.last().filter(|range| range.1 > 0).map(|range| (0, range.1 - 1));
                    let above = values.0.first().filter(|range| range.0 < last).map(|range| (range.0 + 1, last));
                    for (change, starts) in changes[*variable].into_iter().zip([below, above]) {
                        let (Some(change), Some(starts)) = (change, starts) else { continue };
                        let start = self.add_test(*variable, starts, set_to);
                        let link = self.add(Label::Approach, 0, [change, start]);
                        self.feed(link, node);
                    }
                }
                Guard::Together(one, other) => {
                    for room in 0..model.rooms as u32 {
                        let both = [*one, *other].map(|hero| {
                            let there = || self.add_test(room_of(hero), (room, room), set_to);
                            *places.entry((hero, room)).or_insert_with(there)
                        });
                        let link = self.add(Label::All, 0, both);
                        self.feed(link, node);
                    }
                }
                Guard::All(parts) | Guard::Any(parts) => {
                    self.labels[node] = if matches!(guard, Guard::All(_)) { Label::All } else { Label::Any };
                    for &part in parts {
                        self.feed(part, node);
                    }
                }
            }
        }
    }

    /// Walks and switches cost nothing, so that the plan does not change while the player makes them.
    fn add_actions(&mut self, model: &Model, survey: &Survey, set_to: &[Vec<(u32, Node)>]) {
        let active: Vec<_> = (0..model.heroes as u32).map(|hero| self.add_test(ACTIVE, (hero, hero), set_to)).collect();
        self.first_action = self.labels.len();
        for (id, action) in model.actions.iter().enumerate() {
            let is_stack =
                |&it: &VariableId| matches!(model.variables[it].role, Role::Bag(_) if model.variables[it].size > 2);
            let cost = match action.kind {
                _ if survey.is_routine(model, id) => 0,
                Kind::Give if survey.writes[id].iter().any(is_stack) => STACK_COST,
                Kind::Give | Kind::Wait(_) => 2,
                Kind::Deed | Kind::Switch(_) | Kind::Stroll => 1,
            };
            let needs = [active[action.hero], action.rooms].into_iter().chain(action.needs.iter().copied());
            let link = self.add(Label::Move(Move::Action(id)), cost, needs);
            self.feed(link, self.first_step + action.body);
        }
    }

    pub fn size(&self) -> usize {
        self.labels.len()
    }

    /// Begins a search.
    pub fn reset(&mut self, caution: &Caution) {
        self.penalties.fill(0);
        for &action in &caution.shunned {
            self.penalties[self.first_action + action] = NOT_YET;
        }
        for &fork in &caution.barred {
            for link in self.feeds.of(self.first_step + fork) {
                self.penalties[link] = NOT_YET;
            }
        }
    }

    /// Makes later plans do without an errand if they easily can.
    pub fn discourage(&mut self, errand: &Errand) {
        let penalty = &mut self.penalties[errand.node];
        *penalty = (*penalty * 4 + 16).min(STACK_COST * 16);
    }

    /// Finds what can come about from a position, as far as the goal. Gives the goal's node, if it can.
    pub fn spread(&mut self, from: &Position, goal: &Goal) -> Option<Node> {
        self.missing.clone_from(&self.need_counts);
        self.cause.clear();
        self.cause.resize(self.labels.len(), NOT_YET);
        let given = self.tests.iter().filter(|test| test.1.has(from.state[test.0])).map(|test| test.2);
        let mut now: Vec<_> = given.chain([ALWAYS, self.first_step + from.step]).collect();
        for &node in &now {
            (self.missing[node], self.cause[node]) = (0, node as u32);
        }
        let (mut later, mut time, mut next) = (BinaryHeap::new(), 0_u32, 0);
        loop {
            while let Some(&node) = now.get(next) {
                next += 1;
                match goal {
                    Goal::Guard(guard) if node == *guard => return Some(node),
                    Goal::Steps(steps) if steps.contains(&node.wrapping_sub(self.first_step)) => return Some(node),
                    Goal::Guard(_) | Goal::Steps(_) => {}
                }
                for fed in self.feeds.of(node) {
                    match self.missing[fed] {
                        0 => continue,
                        1 => (self.missing[fed], self.cause[fed]) = (0, node as u32),
                        _ => {
                            self.missing[fed] -= 1;
                            continue;
                        }
                    }
                    match self.costs[fed].saturating_add(self.penalties[fed]) {
                        0 => now.push(fed),
                        NOT_YET => {}
                        cost => later.push(Reverse((time.saturating_add(cost), fed))),
                    }
                }
            }
            let Reverse((then, node)) = later.pop()?;
            time = then;
            now.push(node);
        }
    }

    fn cause(&self, node: Node) -> Option<Node> {
        Some(self.cause[node] as usize).filter(|&cause| cause != node)
    }

    /// What the last spread did to bring `goal` about, but for walks and switches.
    pub fn errands(&self, model: &Model, survey: &Survey, goal: Node) -> Vec<Errand> {
        let mut plan = Extraction { relaxed: self, model, survey, errands: Vec::new(), open: Vec::new() };
        let (mut seen, mut known) = (vec![false; self.labels.len()], FxHashMap::default());
        match goal < self.first_step {
            true => plan.open.push(goal),
            false => plan.errand(goal, None, false, &mut known),
        }
        while let Some(node) = plan.open.pop() {
            let Some(cause) = self.cause(node).filter(|_| !std::mem::replace(&mut seen[node], true)) else { continue };
            match (self.labels[node], model.guards.get(node)) {
                (Label::Any, Some(Guard::Any(_) | Guard::Together(..))) => plan.open.push(cause),
                (Label::Any, _) if self.labels[cause] == Label::Approach => {
                    let mut needs = self.needs.of(cause);
                    let change = needs.next().and_then(|change| self.cause(change));
                    plan.open.extend(needs);
                    plan.errand(change.unwrap_or(node), Some(node), true, &mut known);
                }
                (Label::Any, _) => plan.errand(self.cause[cause] as usize, Some(node), false, &mut known),
                _ => plan.open.extend(self.needs.of(node)),
            }
        }
        plan.errands.reverse();
        plan.errands
    }
}

struct Extraction<'a> {
    relaxed: &'a Relaxed,
    model: &'a Model,
    survey: &'a Survey,
    errands: Vec<Errand>,
    /// The nodes whose causes are still to be looked at.
    open: Vec<Node>,
}

impl Extraction<'_> {
    /// Adds the errand that leads to a step's node, for the sake of the node `purpose`. `known` has the errands so far,
    /// by the last link of each.
    fn errand(&mut self, mut node: Node, purpose: Option<Node>, repeats: bool, known: &mut FxHashMap<Node, usize>) {
        let Self { relaxed, model, .. } = *self;
        let written = model.steps[node - relaxed.first_step].written();
        let (mut errand, mut guards, mut last_link) = (Errand::default(), Vec::<GuardId>::new(), None);
        // Where ways join, as after a typed answer, the first to get there may be a wrong one. The right one is an
        // errand of its own.
        let mut is_futile = false;
        while let Some(cause) = relaxed.cause(node) {
            node = cause;
            if relaxed.labels[cause] == Label::Any {
                // What the errand itself changes need not hold before it.
                let step = &model.steps[cause - relaxed.first_step];
                let Some(changed) = step.written() else { continue };
                for guards in errand.moves.iter_mut().map(|it| &mut it.1).chain([&mut guards]) {
                    if let Step::Set(_, value, _) = *step {
                        is_futile |= guards.iter().any(|&guard| rules_out(model, guard, changed, value));
                    }
                    guards.retain(|&guard| !reads(model, guard, changed));
                }
                continue;
            }
            last_link.get_or_insert(cause);
            let mut needs = relaxed.needs.of(cause);
            if let Label::Move(by @ Move::Action(_)) = relaxed.labels[cause] {
                self.open.extend(needs);
                errand.node = if errand.moves.is_empty() { cause } else { errand.node };
                errand.moves.push((by, std::mem::take(&mut guards)));
                break;
            }
            node = needs.next().unwrap_or(cause);
            for guard in needs.filter(|&guard| guard != ALWAYS) {
                self.open.push(guard);
                guards.push(guard);
            }
            if let Label::Move(by) = relaxed.labels[cause] {
                errand.node = if errand.moves.is_empty() { cause } else { errand.node };
                errand.moves.push((by, std::mem::take(&mut guards)));
            }
        }
        errand.moves.reverse();
        let (Some(&(first, _)), Some(last_link)) = (errand.moves.first(), last_link) else { return };
        let is_for_whereabouts = purpose.is_some() && written.is_some_and(|variable| variable <= model.heroes);
        if is_futile
            || is_for_whereabouts && matches!(first, Move::Action(action) if self.survey.is_routine(model, action))
        {
            return;
        }
        // An errand with a purpose that is no guard cannot be seen to be done.
        let purpose = purpose.filter(|&node| node < relaxed.first_step);
        let index = *known.entry(last_link).or_insert(self.errands.len());
        if let Some(earlier) = self.errands.get_mut(index) {
            earlier.repeats |= repeats;
            match purpose.filter(|_| !earlier.purposes.is_empty()) {
                Some(purpose) => earlier.purposes.push(purpose),
                None => earlier.purposes.clear(),
            }
        } else {
            self.errands.push(Errand { purposes: Vec::from_iter(purpose), repeats, ..errand });
        }
    }
}

fn reads(model: &Model, guard: GuardId, variable: VariableId) -> bool {
    let mut found = false;
    model.reads(guard, &mut |read| found |= read == variable);
    found
}

/// Whether a guard fails while a variable has a value.
fn rules_out(model: &Model, guard: GuardId, variable: VariableId, value: u32) -> bool {
    match &model.guards[guard] {
        Guard::Among(read, values) => *read == variable && !values.has(value),
        Guard::Together(..) => false,
        Guard::All(parts) => parts.iter().any(|&part| rules_out(model, part, variable, value)),
        Guard::Any(parts) => parts.iter().all(|&part| rules_out(model, part, variable, value)),
    }
}
