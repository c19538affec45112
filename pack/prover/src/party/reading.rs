//! Which events come to each step, and what its guards read.

use wayfare_format::RoomId;

use super::presence;
use crate::graph::Fork;
use crate::machine::{Guard, GuardId, Machine, Step, StepId, Way};

/// What holds of every way to a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Approach {
    /// The one hero whose events lead there, if it is one.
    pub hero: Option<usize>,
    /// Likewise the room.
    pub room: Option<RoomId>,
    /// Only tests come before it.
    pub is_early: bool,
    pub is_of_start: bool,
    pub is_of_event: bool,
}

impl Approach {
    fn join(self, other: Self) -> Self {
        Self {
            hero: self.hero.filter(|_| self.hero == other.hero),
            room: self.room.filter(|_| self.room == other.room),
            is_early: self.is_early && other.is_early,
            is_of_start: self.is_of_start || other.is_of_start,
            is_of_event: self.is_of_event || other.is_of_event,
        }
    }
}

pub(super) struct Readings {
    /// By step; none for those that only hand-overs have.
    pub approaches: Vec<Option<Approach>>,
    /// The steps that have an approach, in order.
    pub steps: Vec<StepId>,
    /// The indexes of the events that are no hand-over.
    pub events: Vec<usize>,
    /// By guard: whether it asks where some hero is.
    pub asks_where: Vec<bool>,
}

impl Readings {
    pub fn of(machine: &Machine, handovers: &[Option<usize>]) -> Self {
        let events: Vec<_> = (0..machine.events.len()).filter(|&event| handovers[event].is_none()).collect();
        let start = Approach { hero: None, room: None, is_early: false, is_of_start: true, is_of_event: false };
        let mut open = vec![(machine.start, start)];
        for event in events.iter().map(|&event| &machine.events[event]) {
            let (hero, room) = (Some(event.hero.index()), Some(event.room));
            open.push((event.next, Approach { hero, room, is_early: true, is_of_start: false, is_of_event: true }));
        }
        let mut approaches = vec![None::<Approach>; machine.steps.len()];
        while let Some((step, by)) = open.pop() {
            let known = &mut approaches[step.index()];
            let mut joined = known.map_or(by, |known| known.join(by));
            if known.replace(joined) != Some(joined) {
                let step = &machine.steps[step.index()];
                joined.is_early &= matches!(step, Step::Note(..) | Step::Fork(Fork::Test, _));
                open.extend(step.successors().map(|next| (next, joined)));
            }
        }
        let mut asks_where = Vec::<bool>::new();
        for guard in &machine.guards {
            asks_where.push(match guard {
                Guard::Among(variable, _) => machine.is_room(*variable),
                Guard::All(parts) | Guard::Any(parts) => parts.iter().any(|part| asks_where[part.index()]),
            });
        }
        let steps = (0..approaches.len()).filter(|&step| approaches[step].is_some()).map(StepId::new).collect();
        Self { approaches, steps, events, asks_where }
    }

    /// If the step is a test that an event either passes or does nothing at all: the way that passes.
    pub fn requirement(&self, machine: &Machine, step: StepId) -> Option<Way> {
        self.approaches[step.index()].filter(|approach| approach.is_early)?;
        only_way(machine, step)
    }

    /// Whether it is a fork that asks where some hero is, other than to require that they be in the room of the event.
    pub fn locates(&self, machine: &Machine, step: StepId) -> bool {
        if !machine.ways(step).iter().any(|way| self.asks_where[way.guard.index()]) {
            return false;
        }
        let room = self.approaches[step.index()].and_then(|approach| approach.room);
        let is_here = |(variable, passes): (usize, &[bool])| {
            presence(machine, variable).is_none_or(|(_, there)| Some(there) == room && passes[1])
        };
        !self.requirement(machine, step).is_some_and(|way| atoms(machine, way.guard).into_iter().all(is_here))
    }
}

/// Of a test with two ways, one of which leads straight to rest: the other.
pub(super) fn only_way(machine: &Machine, step: StepId) -> Option<Way> {
    match (machine.fork(step)?, machine.ways(step)) {
        (Fork::Test, [way, other] | [other, way]) if other.next == StepId::REST => Some(*way),
        _ => None,
    }
}

/// Every test of one variable that a guard is made of.
pub(crate) fn atoms(machine: &Machine, guard: GuardId) -> Vec<(usize, &[bool])> {
    parts(machine, guard, true)
}

/// Those that must pass for it to hold.
pub(super) fn needs(machine: &Machine, guard: GuardId) -> Vec<(usize, &[bool])> {
    parts(machine, guard, false)
}

fn parts(machine: &Machine, guard: GuardId, with_alternatives: bool) -> Vec<(usize, &[bool])> {
    let (mut found, mut seen, mut open) = (Vec::new(), rustc_hash::FxHashSet::default(), vec![guard]);
    while let Some(guard) = open.pop() {
        match &machine.guards[guard.index()] {
            Guard::Among(variable, passes) => found.push((*variable, &passes[..])),
            Guard::Any(_) if !with_alternatives => {}
            Guard::All(parts) | Guard::Any(parts) => open.extend(parts.iter().filter(|&&part| seen.insert(part))),
        }
    }
    found
}
