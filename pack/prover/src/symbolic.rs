//! A machine in diagrams: what its steps do to whole sets of states.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use wayfare_engine::probe::Operand;
use wayfare_format::{HeroId, RoomId};

use super::budget::{Budget, Spent};
use super::diagram::{Diagrams, Frontiers, Moves, Relation, Set};
use super::graph::{Event, Fork, Input};
use super::levels::Levels;
use super::machine::{Guard, GuardId, Machine, Step, StepId};
use super::party::Party;

/// Relations, each with the events that share it.
type EventRelations = Vec<(Relation, Vec<usize>)>;

/// How often the reachable states are closed again for events that have become possible.
const MOST_ROUNDS: u32 = 16;
/// In nodes made.
const CHEAP_CLOSURE: u64 = 50_000;

/// What to make of an unsure fork.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trust {
    /// Whatever some way leads to.
    Possible,
    /// Only what all ways lead to.
    Certain,
    /// The same, by ways that do not change this variable while it has this value.
    Holding(usize, u32),
}

/// What can be worked out backwards through steps: where they lead, or from which states they succeed.
pub(crate) trait Outcome: Copy + PartialEq {
    const NONE: Self;
    fn after(self, first: Relation, diagrams: &mut Diagrams) -> Spent<Self>;
    fn or(self, other: Self, diagrams: &mut Diagrams) -> Spent<Self>;
    fn and(self, other: Self, diagrams: &mut Diagrams) -> Spent<Self>;
}

impl Outcome for Relation {
    const NONE: Self = Self::NONE;

    fn after(self, first: Relation, diagrams: &mut Diagrams) -> Spent<Self> {
        diagrams.then(first, self)
    }

    fn or(self, other: Self, diagrams: &mut Diagrams) -> Spent<Self> {
        diagrams.either(self, other)
    }

    fn and(self, other: Self, diagrams: &mut Diagrams) -> Spent<Self> {
        diagrams.common(self, other)
    }
}

impl Outcome for Set {
    const NONE: Self = Self::EMPTY;

    fn after(self, first: Relation, diagrams: &mut Diagrams) -> Spent<Self> {
        diagrams.before(self, first, Self::ALL)
    }

    fn or(self, other: Self, diagrams: &mut Diagrams) -> Spent<Self> {
        diagrams.union(self, other)
    }

    fn and(self, other: Self, diagrams: &mut Diagrams) -> Spent<Self> {
        diagrams.both(self, other)
    }
}

/// An outcome for each step; none for those left out.
pub(crate) struct Outcomes<T>(FxHashMap<StepId, T>);

impl<T: Outcome> Outcomes<T> {
    pub fn of(&self, step: StepId) -> T {
        self.0.get(&step).copied().unwrap_or(T::NONE)
    }
}

/// The reachable states at rest, and how they were found.
pub(crate) struct Reachable {
    pub states: Set,
    /// The state before the game starts.
    pub blank: Set,
    pub moves: Moves,
    /// What the moves were joined from.
    pub events: EventRelations,
    pub to_rest: Outcomes<Relation>,
}

pub(crate) struct Symbolic<'a, 'b> {
    pub machine: &'a Machine,
    pub diagrams: Diagrams<'a, 'b>,
    guards: Vec<Relation>,
    before: Vec<Vec<StepId>>,
    /// The events that can happen, by their first steps, and all the steps of those. `reach` finds them.
    events_of: FxHashMap<StepId, Vec<usize>>,
    live: Rc<[bool]>,
    pub levels: Levels,
    /// Further ways in, besides the machine's start: a step, and the states in which it is taken. Only `reach` uses them.
    pub starts: Vec<(StepId, Set)>,
}

impl<'a, 'b> Symbolic<'a, 'b> {
    /// Finds the reachable states, with as much of the `party` as they bear out. `give_up` is shown what was too much.
    pub fn explore(
        machine: &'a Machine,
        mut party: Party,
        (memory, budget): (usize, &'a Budget<'b>),
        mut give_up: impl FnMut(&Self),
    ) -> Spent<(Self, Reachable)> {
        loop {
            let mut symbolic = Self::with_levels(machine, Levels::of(machine, party.clone()), memory, budget)?;
            let reach = symbolic.reach().inspect_err(|_| give_up(&symbolic))?;
            let overflowing = symbolic.overflowing(&reach)?;
            if overflowing.is_empty() {
                return Ok((symbolic, reach));
            }
            for variable in overflowing {
                party.unpool(variable);
            }
        }
    }

    pub fn with_levels(machine: &'a Machine, levels: Levels, memory: usize, budget: &'a Budget<'b>) -> Spent<Self> {
        let sizes = levels.members.iter().map(|members| machine.variables[members[0]].domain.size()).collect();
        let mut diagrams = Diagrams::new(sizes, memory, budget);
        let mut guards = Vec::<Relation>::new();
        for guard in &machine.guards {
            let lowest_first = |parts: &[GuardId]| {
                let mut parts = parts.iter().map(|part| guards[part.index()]).collect::<Vec<_>>();
                parts.sort_by_key(|&part| std::cmp::Reverse(diagrams.top(part)));
                parts.into_iter()
            };
            guards.push(match guard {
                Guard::Among(variable, passes) => {
                    let passing = (0..passes.len() as u32).filter(|&value| passes[value as usize]);
                    diagrams
                        .relation(levels.of[*variable], passing.map(|value| (value, value, Relation::SAME)).collect())?
                }
                Guard::All(parts) => {
                    lowest_first(parts).try_fold(Relation::SAME, |all, part| diagrams.then(part, all))?
                }
                Guard::Any(parts) => {
                    lowest_first(parts).try_fold(Relation::NONE, |any, part| diagrams.either(part, any))?
                }
            });
        }
        let mut before = vec![Vec::new(); machine.steps.len()];
        for (index, step) in machine.steps.iter().enumerate() {
            for next in step.successors() {
                before[next.index()].push(StepId::new(index));
            }
        }
        Ok(Self {
            machine,
            diagrams,
            guards,
            before,
            events_of: FxHashMap::default(),
            live: Rc::default(),
            levels,
            starts: Vec::new(),
        })
    }

    pub fn guard(&self, guard: GuardId) -> Relation {
        self.guards[guard.index()]
    }

    /// Whether the step is one of the start, or of an event that may be possible.
    pub fn is_live(&self, step: StepId) -> bool {
        self.live[step.index()]
    }

    pub fn contains(&self, set: Set, state: &[u32]) -> bool {
        self.diagrams.contains(set, self.levels.project(self.machine, state))
    }

    /// For each variable, which values some state of the set has.
    pub fn values(&mut self, set: Set) -> Spent<Vec<Vec<bool>>> {
        let mut values = self.diagrams.values(set)?;
        // A hero can leave any room of a shared level for another.
        for (values, members) in values.iter_mut().zip(&self.levels.members) {
            values[0] |= members.len() > 1;
        }
        Ok(self.levels.of.iter().map(|&level| values[level].clone()).collect())
    }

    /// The variables and values that make the state of the set which costs least.
    pub fn cheapest(&self, set: Set, cost: impl Fn(usize, u32) -> u64) -> Vec<(usize, u32)> {
        let best = |level: usize, value| self.levels.terms(level).iter().map(|&it| (cost(it, value), it)).min();
        let state = self
            .diagrams
            .cheapest(set, &|level, value| best(level, value).map_or(u64::from(value) << 32, |best| best.0));
        state
            .into_iter()
            .flatten()
            .enumerate()
            .filter_map(|(level, value)| Some((best(level, value)?.1, value)))
            .collect()
    }

    /// Works back from `goals`, through all steps or only those of the sorted list `among`.
    pub fn work_back<T: Outcome>(
        &mut self,
        goals: &[(StepId, T)],
        trust: Trust,
        among: Option<&[StepId]>,
    ) -> Spent<Outcomes<T>> {
        let fixed = goals.iter().copied().collect::<FxHashMap<_, _>>();
        let mut known = Outcomes(fixed.clone());
        let live = Rc::clone(&self.live);
        let is_wanted =
            |step: &&StepId| live[step.index()] && among.is_none_or(|steps| steps.binary_search(step).is_ok());
        let mut open = goals
            .iter()
            .flat_map(|goal| &self.before[goal.0.index()])
            .filter(is_wanted)
            .copied()
            .collect::<BTreeSet<_>>();
        while let Some(step) = open.pop_first() {
            let mut outcome = self.outcome(step, &known, trust)?;
            if let Some(&goal) = fixed.get(&step) {
                outcome = outcome.or(goal, &mut self.diagrams)?;
            }
            if outcome != known.of(step) {
                known.0.insert(step, outcome);
                open.extend(self.before[step.index()].iter().filter(is_wanted));
            }
        }
        Ok(known)
    }

    fn outcome<T: Outcome>(&mut self, step: StepId, known: &Outcomes<T>, trust: Trust) -> Spent<T> {
        let diagrams = &mut self.diagrams;
        match &self.machine.steps[step.index()] {
            Step::Stop => Ok(T::NONE),
            Step::Note(_, next) => Ok(known.of(*next)),
            Step::Write(_, _, next) if self.levels.party.ignores(self.machine, step) => Ok(known.of(*next)),
            Step::Write(variable, table, next) => {
                let edges = (0..).zip(table.iter()).filter(|&(old, _)| trust != Trust::Holding(*variable, old));
                let edges = edges.map(|(old, &new)| (old, new, Relation::SAME)).collect();
                known.of(*next).after(diagrams.relation(self.levels.of[*variable], edges)?, diagrams)
            }
            Step::Fork(Fork::Unsure(_), ways) if trust != Trust::Possible => {
                ways.iter().try_fold(known.of(ways[0].next), |all, way| all.and(known.of(way.next), diagrams))
            }
            Step::Fork(_, ways) => ways.iter().try_fold(T::NONE, |any, way| {
                known.of(way.next).after(self.guards[way.guard.index()], diagrams)?.or(any, diagrams)
            }),
        }
    }

    /// How each step leads to one of these.
    pub fn towards(&mut self, steps: &[StepId], trust: Trust) -> Spent<Outcomes<Relation>> {
        self.work_back(&steps.iter().map(|&step| (step, Relation::SAME)).collect::<Vec<_>>(), trust, None)
    }

    /// Holds while the hero is active and in the room.
    pub fn place(&mut self, hero: HeroId, room: RoomId) -> Spent<Relation> {
        let there = self.machine.at[hero.index()][room.index()].0;
        self.diagrams.then(self.guard(there), self.guard(self.machine.active[hero.index()]))
    }

    /// The events that lead somewhere, as few relations, each with the first event that it stands for in every room.
    pub fn events(&mut self, outcomes: &Outcomes<Relation>) -> Spent<EventRelations> {
        let mut rooms_of = BTreeMap::<(HeroId, Relation), BTreeMap<RoomId, usize>>::new();
        for (step, &relation) in &outcomes.0 {
            for &index in self.events_of.get(step).into_iter().flatten() {
                let event = &self.machine.events[index];
                let first = rooms_of.entry((event.hero, relation)).or_default().entry(event.room).or_insert(index);
                *first = index.min(*first);
            }
        }
        let mut relations = Vec::new();
        for ((hero, relation), rooms) in rooms_of {
            let at = &self.machine.at[hero.index()];
            let is_active =
                if self.levels.free_switch.is_some() { GuardId::ALWAYS } else { self.machine.active[hero.index()] };
            let mut relation = self.diagrams.then(self.guard(is_active), relation)?;
            let inside = rooms.keys().map(|room| self.guard(at[room.index()].0)).collect::<BTreeSet<_>>();
            let mut outside = Vec::new();
            if rooms.len() * 2 > at.len() {
                outside.extend((0..at.len()).filter(|&room| !inside.contains(&self.guard(at[room].0))));
            }
            // A party that ranges is in many rooms at once, so being in one does not rule out another.
            let is_ruled_out = |&room: &usize| !self.levels.party.ranges() || at[room].0 == GuardId::NEVER;
            if rooms.len() * 2 > at.len() && outside.iter().all(is_ruled_out) {
                // The fewer rooms it asks about, the lower it starts and the earlier it is applied.
                for room in outside {
                    relation = self.diagrams.then(self.guard(at[room].1), relation)?;
                }
                relations.push((relation, rooms.into_values().collect()));
            } else {
                for (room, event) in rooms {
                    relations.push((self.diagrams.then(self.guard(at[room.index()].0), relation)?, vec![event]));
                }
            }
        }
        Ok(relations)
    }

    /// The same, without what leaves a state as it is.
    pub fn changes(&mut self, outcomes: &Outcomes<Relation>) -> Spent<(EventRelations, Moves)> {
        self.changes_with(outcomes, Vec::new())
    }

    /// `more` are moves that no event makes.
    fn changes_with(&mut self, outcomes: &Outcomes<Relation>, more: Vec<Relation>) -> Spent<(EventRelations, Moves)> {
        let mut events = self.events(outcomes)?;
        for event in &mut events {
            event.0 = self.diagrams.changes(event.0)?;
        }
        // A group for each hero, and one for what they do to each other.
        let heroes = self.machine.at.len();
        let mut groups = vec![Vec::new(); heroes + 1];
        groups[0] = more;
        let are_apart = self.levels.free_switch.is_some() && !self.levels.party.is_together();
        for (relation, alike) in &events {
            let Event { hero, input, .. } = self.machine.events[alike[0]];
            let is_shared = matches!(input, Input::Act { b: Some(Operand::Thing(id)), .. } if id.room.is_none());
            let group = if is_shared { heroes } else { hero.index() };
            groups[if are_apart { group } else { 0 }].push(*relation);
        }
        let moves = self.diagrams.moves(groups)?;
        Ok((events, moves))
    }

    /// A long event's relation is costly, and most are of a hero in a room where they never are. So it is built only
    /// once the event is seen to be possible, for as long as finding that out is cheap.
    pub fn reach(&mut self) -> Spent<Reachable> {
        let machine = self.machine;
        let blank = self.diagrams.single(&vec![0; self.levels.members.len()])?;
        let events = (0..machine.events.len()).filter(|&event| !self.levels.party.skips(event));
        let (mut adding, mut waiting) = events.partition::<Vec<_>, _>(|&it| machine.is_short(machine.events[it].next));
        let mut anything = Vec::new();
        for variable in self.levels.party.unknown() {
            let size = machine.variables[variable].domain.size();
            let round = (0..size).map(|value| (value, (value + 1) % size, Relation::SAME)).collect();
            anything.push(self.diagrams.relation(self.levels.of[variable], round)?);
        }
        let mut states = Set::EMPTY;
        for round in 0.. {
            for event in adding {
                self.events_of.entry(machine.events[event].next).or_default().push(event);
            }
            let mut live = vec![false; machine.steps.len()];
            let starts = self.starts.iter().map(|start| start.0).chain([machine.start]);
            for step in machine.steps_from(self.events_of.keys().copied().chain(starts)).iter() {
                live[step.index()] = true;
            }
            self.live = live.into();
            let to_rest = self.towards(&[StepId::REST], Trust::Possible)?;
            let (events, moves) = self.changes_with(&to_rest, anything.clone())?;
            if round == 0 {
                states = self.diagrams.image(blank, to_rest.of(machine.start), Set::ALL)?;
                for &(step, from) in &self.starts {
                    let first = self.diagrams.image(from, to_rest.of(step), Set::ALL)?;
                    states = self.diagrams.union(states, first)?;
                }
            }
            let made = self.diagrams.load().iter().sum::<u64>();
            states = self.diagrams.closure(states, &moves, Set::ALL)?;
            let is_cheap = round < MOST_ROUNDS && self.diagrams.load().iter().sum::<u64>() - made < CHEAP_CLOSURE;
            adding = Vec::new();
            for index in std::mem::take(&mut waiting) {
                let event = &machine.events[index];
                let (place, entry) = (self.place(event.hero, event.room)?, self.entry(event.next, 8)?);
                let entry = self.diagrams.then(place, entry)?;
                (if !is_cheap || self.diagrams.leads(states, entry, Set::ALL)? { &mut adding } else { &mut waiting })
                    .push(index);
            }
            if adding.is_empty() {
                return Ok(Reachable { states, blank, moves, events, to_rest });
            }
        }
        unreachable!("no event waits for longer than the most rounds")
    }

    /// Keeps the states in which the first few tests do not lead straight back to rest.
    pub fn entry(&mut self, step: StepId, tests: u32) -> Spent<Relation> {
        let machine = self.machine;
        if tests == 0 || machine.fork(step) != Some(Fork::Test) || machine.ways(step).len() > 2 {
            return Ok(if step == StepId::REST { Relation::NONE } else { Relation::SAME });
        }
        machine.ways(step).iter().try_fold(Relation::NONE, |any, way| {
            self.entry(way.next, tests - 1)?
                .after(self.guard(way.guard), &mut self.diagrams)?
                .or(any, &mut self.diagrams)
        })
    }

    /// The reachable states from which one event gets to one of `steps`, and whether the start itself can.
    pub fn sources(&mut self, steps: &[StepId], trust: Trust, reach: &Reachable) -> Spent<(Set, bool)> {
        let outcomes = self.towards(steps, trust)?;
        let mut sources = Set::EMPTY;
        for (relation, _) in self.events(&outcomes)? {
            let enabled = self.diagrams.enabled(relation)?;
            let found = self.diagrams.image(reach.states, enabled, Set::ALL)?;
            sources = self.diagrams.union(sources, found)?;
        }
        Ok((sources, self.diagrams.leads(reach.blank, outcomes.of(self.machine.start), Set::ALL)?))
    }

    /// Whether any play gets to one of `steps`.
    pub fn gets_to(&mut self, steps: &[StepId], reach: &Reachable) -> Spent<bool> {
        let outcomes = self.towards(steps, Trust::Possible)?;
        for (relation, _) in self.events(&outcomes)? {
            if self.diagrams.leads(reach.states, relation, Set::ALL)? {
                return Ok(true);
            }
        }
        self.diagrams.leads(reach.blank, outcomes.of(self.machine.start), Set::ALL)
    }

    /// Whether one of the `outcomes` follows from the start or from a state of the set that `frontiers` are of.
    pub fn comes_to(&mut self, outcomes: &Outcomes<Relation>, frontiers: &Frontiers, reach: &Reachable) -> Spent<bool> {
        for (relation, _) in self.events(outcomes)? {
            if self.diagrams.crosses(frontiers, relation)? {
                return Ok(true);
            }
        }
        self.diagrams.leads(reach.blank, outcomes.of(self.machine.start), Set::ALL)
    }

    /// The reachable states from which `moves` lead into `goal`.
    pub fn leading_to(&mut self, goal: Set, moves: &Moves, reach: &Reachable) -> Spent<Set> {
        let backwards = self.diagrams.backwards(moves)?;
        self.diagrams.closure(goal, &backwards, reach.states)
    }

    /// For each of `among`, the states from which it goes on to the end or to a state of `winning`.
    pub fn wins(&mut self, winning: Set, trust: Trust, among: &[StepId]) -> Spent<Outcomes<Set>> {
        let goals = [(StepId::REST, winning), (StepId::END, self.diagrams.everything()?)];
        self.work_back(&goals, trust, Some(among))
    }
}
