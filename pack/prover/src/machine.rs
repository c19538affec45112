//! The slice of a graph as a finite machine: small numbers in variables, and steps that test and rewrite them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use wayfare_format::{HeroId, Millis, RoomId, Value};

use super::domain::Domain;
use super::facts::StateVar;
use super::graph::{Cell, Count, Event, Fork, Graph, Input, Interned, Mark, Uncertainty, indexes};

indexes!(GuardId, StepId);

impl GuardId {
    pub const ALWAYS: Self = Self(0);
    pub const NEVER: Self = Self(1);
}

impl StepId {
    pub const REST: Self = Self(0);
    pub const END: Self = Self(1);
    pub const TOO_DEEP: Self = Self(2);
    pub const LOST: Self = Self(3);
    pub const UNFINISHED: Self = Self(4);
    pub const RETRY: Self = Self(5);
    /// As in a graph.
    pub const STOPS: [Self; 6] = [Self::REST, Self::END, Self::TOO_DEEP, Self::LOST, Self::UNFINISHED, Self::RETRY];

    pub fn is_ending(self) -> bool {
        [Self::END, Self::LOST, Self::UNFINISHED].contains(&self)
    }
}

/// A guard's parts come before it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Guard {
    /// A variable, and which of its values pass.
    Among(usize, Vec<bool>),
    All(Vec<GuardId>),
    Any(Vec<GuardId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Way {
    pub guard: GuardId,
    pub next: StepId,
    /// Which offer or branch it is, as written.
    pub number: u32,
}

/// A step's successors come before it, except in loops.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// One of [`StepId::STOPS`].
    Stop,
    Note(Mark, StepId),
    /// A variable, and its new value for each old one.
    Write(usize, Rc<[u32]>, StepId),
    Fork(Fork, Vec<Way>),
}

impl Step {
    pub fn successors(&self) -> impl Iterator<Item = StepId> {
        let (next, ways) = match self {
            Self::Stop => (None, &[][..]),
            Self::Note(_, next) | Self::Write(_, _, next) => (Some(*next), &[][..]),
            Self::Fork(_, ways) => (None, &ways[..]),
        };
        next.into_iter().chain(ways.iter().map(|way| way.next))
    }
}

#[derive(Clone)]
pub(crate) struct Variable {
    pub cell: Cell,
    pub domain: Domain,
}

/// Every variable starts at 0.
#[derive(Clone)]
pub(crate) struct Machine {
    /// In the order of the diagrams' levels.
    pub variables: Vec<Variable>,
    pub guards: Vec<Guard>,
    pub steps: Vec<Step>,
    pub start: StepId,
    /// Only those that can change something.
    pub events: Vec<Event<StepId>>,
    pub invariants: Vec<GuardId>,
    /// The forks that may come round for ever: menus, and each [`Fork::Again`] and [`Fork::Circles`].
    pub loops: Vec<StepId>,
    /// The brief timers of each script that one of them can give the foreground: an event, and how long it takes.
    pub interruptions: Vec<(usize, Millis)>,
    pub active: Vec<GuardId>,
    /// By hero and room: is there, and is not.
    pub at: Vec<Vec<(GuardId, GuardId)>>,
}

impl Machine {
    /// For each room, the first of those that it is joined to by `walks` that go both ways.
    pub fn zones_by(&self, walks: &BTreeSet<(usize, usize)>) -> Vec<usize> {
        let mut zone_of: Vec<_> = (0..self.at[0].len()).collect();
        for &(from, to) in walks.iter().filter(|&&(from, to)| walks.contains(&(to, from))) {
            let (old, new) = (zone_of[from].max(zone_of[to]), zone_of[from].min(zone_of[to]));
            for zone in zone_of.iter_mut().filter(|zone| **zone == old) {
                *zone = new;
            }
        }
        zone_of
    }

    pub fn sizes(&self) -> Vec<u32> {
        self.variables.iter().map(|variable| variable.domain.size()).collect()
    }

    pub fn holds(&self, guard: GuardId, state: &[u32]) -> bool {
        match &self.guards[guard.index()] {
            Guard::Among(variable, passes) => passes[state[*variable] as usize],
            Guard::All(parts) => parts.iter().all(|&part| self.holds(part, state)),
            Guard::Any(parts) => parts.iter().any(|&part| self.holds(part, state)),
        }
    }

    /// Whether a variable says that some hero is in some room.
    pub fn is_room(&self, variable: usize) -> bool {
        (1..=self.at.len() * self.at[0].len()).contains(&self.variables[variable].cell.index())
    }

    /// The active hero and their room.
    pub fn whereabouts(&self, state: &[u32]) -> (HeroId, RoomId) {
        let hero = self.active.iter().position(|&guard| self.holds(guard, state)).unwrap_or(0);
        let room = self.at[hero].iter().position(|at| self.holds(at.0, state)).unwrap_or(0);
        (HeroId::new(hero), RoomId::new(room))
    }

    /// Whether the player can always switch to any hero, and nothing else comes of it.
    pub fn switches_freely(&self) -> bool {
        let is_plain = |event: &&Event<StepId>| match (event.input, &self.steps[event.next.index()]) {
            (Input::Switch(_), Step::Write(variable, _, StepId::REST)) => {
                self.variables[*variable].cell == Graph::ACTIVE
            }
            _ => false,
        };
        let (heroes, rooms) = (self.at.len(), self.at[0].len());
        self.events.iter().filter(is_plain).count() == heroes * (heroes - 1) * rooms
    }

    /// The steps that note each mark.
    pub fn marks(&self) -> BTreeMap<Mark, Vec<StepId>> {
        let mut marks = BTreeMap::<_, Vec<_>>::new();
        for (index, step) in self.steps.iter().enumerate() {
            if let Step::Note(mark, _) = step {
                marks.entry(*mark).or_default().push(StepId::new(index));
            }
        }
        marks
    }

    pub fn ways(&self, step: StepId) -> &[Way] {
        match &self.steps[step.index()] {
            Step::Fork(_, ways) => ways,
            _ => &[],
        }
    }

    pub fn fork(&self, step: StepId) -> Option<Fork> {
        match self.steps[step.index()] {
            Step::Fork(fork, _) => Some(fork),
            _ => None,
        }
    }

    pub fn value(&self, state: &[u32], graph: &Graph, fact: StateVar) -> Option<Value> {
        let at = self.variables.iter().position(|variable| graph.cells[variable.cell.index()] == fact)?;
        Some(self.variables[at].domain.example(state[at]))
    }

    pub fn count(&self, step: StepId) -> Option<Count> {
        if let Fork::Unsure(Uncertainty::Count(count)) = self.fork(step)? { Some(count) } else { None }
    }

    /// Goes on as far as it can without writing anything.
    pub fn first_change(&self, mut step: StepId, state: &[u32]) -> StepId {
        for _ in 0..self.steps.len() {
            let Step::Fork(Fork::Test, ways) = &self.steps[step.index()] else { break };
            step = ways.iter().find(|way| self.holds(way.guard, state)).map_or(StepId::REST, |way| way.next);
        }
        step
    }

    /// Goes on for as long as the state settles the way.
    pub fn run(&self, mut step: StepId, state: &mut [u32]) -> StepId {
        // A pass through every step for each of many values is more than any sequence that ends can take.
        for _ in 0..1 << 22 {
            step = match &self.steps[step.index()] {
                Step::Note(_, next) => *next,
                Step::Write(variable, table, next) => {
                    state[*variable] = table[state[*variable] as usize];
                    *next
                }
                Step::Fork(Fork::Test, ways) => {
                    ways.iter().find(|way| self.holds(way.guard, state)).map_or(StepId::REST, |way| way.next)
                }
                Step::Fork(..) | Step::Stop => return step,
            };
        }
        StepId::TOO_DEEP
    }

    /// Whether all the ways from a step together have only a few steps.
    pub fn is_short(&self, root: StepId) -> bool {
        let mut found = vec![root];
        (0..24).any(|next| {
            let Some(step) = found.get(next).copied() else { return true };
            for later in self.steps[step.index()].successors() {
                found.extend((!found.contains(&later)).then_some(later));
            }
            false
        })
    }

    /// The steps that `roots` lead to, themselves included, in order.
    pub fn steps_from(&self, roots: impl IntoIterator<Item = StepId>) -> Vec<StepId> {
        let mut found = roots.into_iter().collect::<Interned<_>>();
        let mut next = 0;
        while let Some(&step) = found.get_index(next) {
            found.extend(self.steps[step.index()].successors());
            next += 1;
        }
        found.sort_unstable();
        found.into_iter().collect()
    }
}
