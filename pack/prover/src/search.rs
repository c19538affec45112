//! Finds one way to a goal that the diagrams have shown to be reachable, state by state.
//!
//! A breadth-first search gives the shortest way where that is near. Further off, the planner gives a fair one, or
//! else a guided search does. Should they fail, distances are worked out exactly.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::{HeroId, RoomId, Story};

use super::budget::{Budget, Spent};
use super::diagram::Set;
use super::graph::{Graph, Input, Interned};
use super::machine::{Machine, StepId};
use super::planning::{Planner, Target};
pub(crate) use super::position::{Move, Position};
use super::relaxed::Relaxed;
use super::stalls::Stalls;
use super::symbolic::{Reachable, Symbolic};

/// What the planner may spend on one plan, in about milliseconds.
const EFFORT: u64 = 3000;

pub(crate) struct Goal {
    /// None: the end.
    pub states: Option<Set>,
    /// States at rest outside this set never get there.
    pub within: Set,
    /// Whether all inside it do.
    pub is_tight: bool,
}

/// The positions met, and the move that each was first met by.
#[derive(Default)]
pub(crate) struct Tree {
    pub positions: Interned<Position>,
    from: Vec<Option<(usize, Move)>>,
}

impl Tree {
    pub fn add(&mut self, position: Position, from: Option<(usize, Move)>) -> (usize, bool) {
        let (index, is_new) = self.positions.insert_full(position);
        if is_new {
            self.from.push(from);
        }
        (index, is_new)
    }

    pub fn path(&self, mut index: usize) -> Vec<Move> {
        let mut path = Vec::new();
        while let Some((earlier, by)) = self.from[index] {
            path.push(by);
            index = earlier;
        }
        path.reverse();
        path
    }

    fn bytes(&self) -> usize {
        self.positions.len() * (self.positions[0].state.len() * 4 + 128)
    }
}

pub(crate) struct Search<'a, 'b> {
    pub symbolic: Symbolic<'a, 'b>,
    pub reach: Reachable,
    pub stalls: Stalls,
    pub relaxed: Relaxed,
    /// Events that the real engine would not play as the machine does.
    pub shunned: FxHashSet<usize>,
    /// An ordinary plan was too slow for some timer.
    pub is_hurried: bool,
    machine: &'a Machine,
    graph: &'a Graph,
    story: &'a Story,
    /// Made when it is first needed.
    planner: Option<Planner<'a>>,
    events_at: FxHashMap<(HeroId, RoomId), Vec<usize>>,
    budget: &'a Budget<'b>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        symbolic: Symbolic<'a, 'b>,
        reach: Reachable,
        graph: &'a Graph,
        story: &'a Story,
        budget: &'a Budget<'b>,
    ) -> Self {
        let machine = symbolic.machine;
        let mut events_at = FxHashMap::<_, Vec<usize>>::default();
        for (index, event) in machine.events.iter().enumerate() {
            events_at.entry((event.hero, event.room)).or_default().push(index);
        }
        Self {
            symbolic,
            reach,
            stalls: Stalls::NONE,
            relaxed: Relaxed::new(machine),
            shunned: FxHashSet::default(),
            is_hurried: false,
            machine,
            graph,
            story,
            planner: None,
            events_at,
            budget,
        }
    }

    pub fn moves(&self, from: &Position) -> Vec<Move> {
        if from.step != StepId::REST {
            return (0..self.machine.ways(from.step).len()).map(|index| Move::Way(from.step, index)).collect();
        }
        let events = self.events_at.get(&self.machine.whereabouts(&from.state)).into_iter().flatten();
        events.filter(|event| !self.shunned.contains(event)).map(|&event| Move::Event(event)).collect()
    }

    pub fn is_switch(&self, by: Move) -> bool {
        matches!(by, Move::Event(event) if matches!(self.machine.events[event].input, Input::Switch(_)))
    }

    pub fn is_in(&self, position: &Position, states: Set) -> bool {
        position.step == StepId::REST && self.symbolic.contains(states, &position.state)
    }

    /// Whether it is in a loop that cannot be left.
    pub fn is_stuck(&self, position: &Position) -> bool {
        let is_there =
            |&(fork, states): &(StepId, Set)| fork == position.step && self.symbolic.contains(states, &position.state);
        self.stalls.loops.iter().any(is_there)
    }

    /// Whether it is at a savepoint that keeps a game which cannot be won.
    pub fn is_saved_too_late(&self, position: &Position) -> bool {
        let mut lost = self.stalls.savepoints.iter().filter(|savepoint| savepoint.0 == position.step);
        lost.any(|&(_, states)| self.symbolic.contains(states, &position.state))
    }

    /// Whether the game has been lost on the way to rest, and not by the author's design.
    pub fn is_spoilt(&self, position: &Position) -> bool {
        position.step == StepId::UNFINISHED || self.is_stuck(position) || self.is_saved_too_late(position)
    }

    pub fn arrives(&self, position: &Position, goal: &Goal) -> bool {
        goal.states.map_or(position.step == StepId::END, |states| self.is_in(position, states))
    }

    pub fn advance(&self, from: &Position, by: Move, goal: &Goal) -> Option<Position> {
        from.after(self.machine, by).filter(|next| match next.step {
            StepId::REST => self.is_in(next, goal.within),
            StepId::LOST | StepId::RETRY => false,
            _ => !self.is_spoilt(next),
        })
    }

    pub fn check(&self, tree: &Tree) -> Spent<()> {
        self.budget.check(self.symbolic.diagrams.bytes() + tree.bytes())
    }

    pub fn tighten(&mut self, goal: &mut Goal) -> Spent<()> {
        if let Some(states) = goal.states.filter(|_| !goal.is_tight) {
            let backwards = self.symbolic.diagrams.backwards(&self.reach.moves)?;
            goal.within = self.symbolic.diagrams.closure(states, &backwards, goal.within)?;
        }
        goal.is_tight = true;
        Ok(())
    }

    pub fn find(&mut self, from: &Position, goal: &mut Goal) -> Spent<Option<Vec<Move>>> {
        if from.step == StepId::REST && !self.is_in(from, goal.within) {
            return Ok(None);
        }
        let near = 100_000 / (from.state.len() + 20);
        if self.is_hurried
            && let Some(path) = self.prepared(from, goal, near * 20)?
        {
            return Ok(Some(path));
        }
        let mut path = self.nearest(from, near, |at, by| self.advance(at, by, goal), |at| self.arrives(at, goal))?;
        if path.is_some() {
            return Ok(path);
        }
        if let Some(path) = self.planned(from, goal)? {
            return Ok(Some(path));
        }
        let patience = 2000.max(40_000_000 / self.relaxed.size()).min(50_000);
        if !goal.is_tight {
            path = self.guided(from, goal, patience / 4)?;
        }
        if path.is_none() {
            self.tighten(goal)?;
            path = self.guided(from, goal, patience)?;
        }
        // Distances leave out the many ways of gathering a party.
        if path.is_none() && self.shunned.is_empty() && !self.symbolic.levels.party.is_together() {
            path = self.measured(from, goal)?;
        }
        path.map(|path| self.trim(from, path, goal)).transpose()
    }

    pub fn planner(&mut self) -> &mut Planner<'a> {
        self.planner.get_or_insert_with(|| Planner::new(self.machine, self.graph, self.story))
    }

    /// The planner's way to the goal, if it keeps to the goal's states and to the events that play.
    fn planned(&mut self, from: &Position, goal: &Goal) -> Spent<Option<Vec<Move>>> {
        let budget = self.budget;
        for target in goal.states.map_or(vec![Target::Win], |states| self.targets(from, states)) {
            let Some(plan) = self.planner().plan(from, &target, EFFORT, budget)? else { return Ok(None) };
            let (mut at, mut path) = (from.clone(), Vec::new());
            for by in plan {
                // What is left of an earlier plan may have moves that now change nothing.
                if at.after(self.machine, by).is_none() {
                    continue;
                }
                let is_shunned = matches!(by, Move::Event(event) if self.shunned.contains(&event));
                let Some(next) = self.advance(&at, by, goal).filter(|_| !is_shunned) else {
                    break;
                };
                at = next;
                path.push(by);
                if self.arrives(&at, goal) {
                    return Ok(Some(path));
                }
            }
        }
        Ok(None)
    }

    /// The state of the set that is most like `from`: first just what has to change, and then all of it.
    fn targets(&self, from: &Position, states: Set) -> Vec<Target> {
        let levels = &self.symbolic.levels;
        let now: Vec<_> = levels.project(self.machine, &from.state).collect();
        let wanted = self.symbolic.diagrams.cheapest(states, &|level, value| u64::from(now[level] != value));
        let (mut changes, mut all) = (Vec::new(), Vec::new());
        for (level, value) in wanted.into_iter().flatten().enumerate() {
            // One of the variables that share a level has all of its value.
            let terms = levels.terms(level);
            for &variable in if value == 0 { terms } else { &terms[..terms.len().min(1)] } {
                let test =
                    (variable, (0..self.machine.variables[variable].domain.size()).map(|it| it == value).collect());
                changes.extend((now[level] != value).then(|| test.clone()));
                all.push(test);
            }
        }
        vec![Target::Values(changes), Target::Values(all)]
    }

    /// Breadth first, through at most `most` positions.
    pub fn nearest(
        &self,
        from: &Position,
        most: usize,
        advance: impl Fn(&Position, Move) -> Option<Position>,
        arrives: impl Fn(&Position) -> bool,
    ) -> Spent<Option<Vec<Move>>> {
        let mut tree = Tree::default();
        tree.add(from.clone(), None);
        for index in 0..most {
            let Some(position) = tree.positions.get_index(index).cloned() else { break };
            if arrives(&position) {
                return Ok(Some(tree.path(index)));
            }
            if index % 256 == 255 {
                self.check(&tree)?;
            }
            for by in self.moves(&position) {
                advance(&position, by).map(|next| tree.add(next, Some((index, by))));
            }
        }
        Ok(None)
    }

    /// The way that leaves the least to do while a timer runs, through at most `most` positions.
    fn prepared(&self, from: &Position, goal: &Goal, most: usize) -> Spent<Option<Vec<Move>>> {
        let input = |by| if let Move::Event(event) = by { Some(self.machine.events[event].input) } else { None };
        let is_timer = |by| matches!(input(by), Some(Input::Timer { .. }));
        let (mut tree, mut offered) = (Tree::default(), vec![Some((from.clone(), None))]);
        let mut open = BinaryHeap::from([Reverse((0_u64, 0))]);
        while let Some(Reverse((cost, offer))) = open.pop().filter(|_| offered.len() < most) {
            let Some((position, earlier)) = offered[offer].take() else { continue };
            let (index, true) = tree.add(position.clone(), earlier) else { continue };
            if self.arrives(&position, goal) {
                return Ok(Some(tree.path(index)));
            }
            if index % 256 == 255 {
                self.check(&tree)?;
            }
            let moves = self.moves(&position);
            let is_timed = moves.iter().any(|&by| is_timer(by) && position.after(self.machine, by).is_some());
            for (by, next) in moves.into_iter().filter_map(|by| Some((by, self.advance(&position, by, goal)?))) {
                let is_slow = is_timed && !is_timer(by) && !self.is_switch(by);
                open.push(Reverse((cost + if is_slow { 1000 } else { 1 }, offered.len())));
                offered.push(Some((next, Some((index, by)))));
            }
        }
        Ok(None)
    }

    /// Works out which states are one event away from the goal, which two, and so on; then comes down through them.
    fn measured(&mut self, from: &Position, goal: &Goal) -> Spent<Option<Vec<Move>>> {
        let is_inside = |at: &Position, by| (at.step != StepId::REST).then(|| self.advance(at, by, goal)).flatten();
        let rests = |at: &Position| at.step == StepId::REST || self.arrives(at, goal);
        let Some(mut path) = self.nearest(from, usize::MAX, is_inside, rests)? else { return Ok(None) };
        let mut at = self.follow(from, &path);
        let mut rings = vec![match goal.states {
            Some(states) => states,
            None => self.symbolic.sources(&[StepId::END], super::symbolic::Trust::Possible, &self.reach)?.0,
        }];
        while at.step == StepId::REST && !self.is_in(&at, rings[rings.len() - 1]) {
            let (inner, diagrams) = (rings[rings.len() - 1], &mut self.symbolic.diagrams);
            let outer = self.reach.moves.all().try_fold(inner, |outer, relation| {
                let found = diagrams.before(inner, relation, goal.within)?;
                diagrams.union(outer, found)
            })?;
            if outer == inner {
                return Ok(None);
            }
            rings.push(outer);
        }
        rings.pop();
        while !self.arrives(&at, goal) {
            let ring = rings.pop();
            // A ring does not count the walks and switches that make no difference.
            let goes_on = |now: &Position| {
                now.step != StepId::REST || self.symbolic.levels.are_alike(self.machine, &now.state, &at.state)
            };
            let one_event = |now: &Position, by| goes_on(now).then(|| self.advance(now, by, goal));
            let is_nearer = |now: &Position| self.arrives(now, goal) || ring.is_some_and(|ring| self.is_in(now, ring));
            let Some(moves) = self.nearest(&at, usize::MAX, |now, by| one_event(now, by)?, is_nearer)? else {
                return Ok(None);
            };
            at = self.follow(&at, &moves);
            path.extend(moves);
        }
        Ok(Some(path))
    }

    pub fn follow(&self, from: &Position, path: &[Move]) -> Position {
        path.iter().fold(from.clone(), |at, &by| at.after(self.machine, by).unwrap_or(at))
    }

    /// The moves of `path` that can still be made from here, if they reach the goal.
    pub fn salvage(&self, from: &Position, path: &[Move], goal: &Goal) -> Option<Vec<Move>> {
        let (mut at, mut made, mut left) = (from.clone(), Vec::new(), VecDeque::from_iter(path));
        while !self.arrives(&at, goal) {
            let &by = left.pop_front()?;
            if let Some(next) = at.after(self.machine, by) {
                at = next;
                made.push(by);
            }
        }
        Some(made)
    }

    /// Leaves out each move that the goal is reached without, with all that then cannot be done.
    fn trim(&self, from: &Position, mut path: Vec<Move>, goal: &Goal) -> Spent<Vec<Move>> {
        let (mut at, mut index) = (from.clone(), 0);
        while index < path.len() && path.len() <= 3000 {
            if index % 16 == 0 {
                self.budget.check(self.symbolic.diagrams.bytes())?;
            }
            if let Some(shorter) = self.salvage(&at, &path[index + 1..], goal) {
                path.splice(index.., shorter);
            } else {
                at = self.follow(&at, &path[index..=index]);
                index += 1;
            }
        }
        Ok(path)
    }
}
