//! A game as small numbers in variables, and actions that test and rewrite them.
//!
//! Variable [`ACTIVE`] holds the active hero, and the next ones each hero's room. Everything is known by its index.

use serde::{Deserialize, Serialize};

pub type VariableId = usize;
pub type GuardId = usize;
pub type StepId = usize;
pub type ActionId = usize;

pub const ACTIVE: VariableId = 0;

/// The variable for a hero's room.
pub fn room_of(hero: usize) -> VariableId {
    1 + hero
}

pub const ALWAYS: GuardId = 0;
pub const NEVER: GuardId = 1;

pub const REST: StepId = 0;
pub const WON: StepId = 1;
/// The model does not know what comes next.
pub const UNKNOWN: StepId = 2;
pub const LOST: StepId = 3;
/// An ending with a required objective undone.
pub const UNFINISHED: StepId = 4;
pub const RETRY: StepId = 5;
/// How many steps are stops. They come first.
pub const STOPS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Story,
    /// The active hero, or a hero's room.
    Whereabouts,
    /// How many of an item this hero holds.
    Bag(usize),
    /// Which part of a room's floor someone stands on.
    Floor,
    /// What changes as heroes come and go, such as the room before and where a script stands.
    Bookkeeping,
}

/// Its values are in order of size, where they are numbers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Variable {
    pub size: u32,
    pub role: Role,
}

/// Some values of a variable: the first and last of each range, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Values(pub Vec<(u32, u32)>);

impl Values {
    pub fn has(&self, value: u32) -> bool {
        self.0.iter().any(|&(first, last)| first <= value && value <= last)
    }

    /// How far a value is from the nearest of these.
    pub fn distance(&self, value: u32) -> u32 {
        self.0.iter().map(|&(first, last)| value.abs_diff(value.clamp(first, last))).min().unwrap_or(u32::MAX)
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(|&(first, last)| first..=last)
    }
}

/// From values in ascending order.
impl FromIterator<u32> for Values {
    fn from_iter<T: IntoIterator<Item = u32>>(values: T) -> Self {
        let mut ranges = Vec::<(u32, u32)>::new();
        for value in values {
            match ranges.last_mut() {
                Some((_, last)) if value <= *last + 1 => *last = value,
                _ => ranges.push((value, value)),
            }
        }
        Self(ranges)
    }
}

/// A guard's parts come before it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Guard {
    Among(VariableId, Values),
    /// Two heroes are in one room.
    Together(usize, usize),
    All(Vec<GuardId>),
    Any(Vec<GuardId>),
}

/// A new value for each old one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table(Vec<Run>);

/// Holds from `old` up to the next run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Run {
    old: u32,
    new: u32,
    /// The new values rise with the old ones. Otherwise they are all the same.
    rises: bool,
}

impl Run {
    fn apply(self, value: u32) -> u32 {
        if self.rises { self.new + (value - self.old) } else { self.new }
    }
}

impl Table {
    pub fn new(values: impl IntoIterator<Item = u32>) -> Self {
        let mut runs = Vec::<Run>::new();
        for (old, new) in (0..).zip(values) {
            match runs.last_mut() {
                Some(run) if run.apply(old) == new => {}
                Some(run) if old == run.old + 1 && new == run.new + 1 => run.rises = true,
                _ => runs.push(Run { old, new, rises: false }),
            }
        }
        Self(runs)
    }

    pub fn apply(&self, value: u32) -> u32 {
        self.0[self.0.partition_point(|run| run.old <= value) - 1].apply(value)
    }

    /// The first and last old value of each run, with their new ones.
    fn ends(&self, size: u32) -> impl Iterator<Item = (u32, u32)> {
        let lasts = self.0.iter().skip(1).map(|run| run.old).chain([size]);
        self.0.iter().zip(lasts).flat_map(|(run, next)| [run.old, next - 1].map(|old| (old, run.apply(old))))
    }

    /// Whether it makes some value greater, and whether it makes some less.
    pub fn directions(&self, size: u32) -> [bool; 2] {
        [self.ends(size).any(|(old, new)| new > old), self.ends(size).any(|(old, new)| new < old)]
    }
}

/// What settles the way taken at a fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fork {
    /// The state: the first way that is open.
    Test,
    Menu,
    Dice,
    /// Something that the model does not know.
    Unsure,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Way {
    pub guard: GuardId,
    pub next: StepId,
    /// Which offer or branch it is, as written.
    pub number: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    Stop,
    /// Does nothing, but can be aimed at.
    Mark(StepId),
    Set(VariableId, u32, StepId),
    Change(VariableId, Table, StepId),
    Fork(Fork, Vec<Way>),
}

impl Step {
    pub fn successors(&self) -> impl Iterator<Item = StepId> {
        let (next, ways) = match self {
            Self::Stop => (None, &[][..]),
            Self::Mark(next) | Self::Set(_, _, next) | Self::Change(_, _, next) => (Some(*next), &[][..]),
            Self::Fork(_, ways) => (None, &ways[..]),
        };
        next.into_iter().chain(ways.iter().map(|way| way.next))
    }

    pub fn written(&self) -> Option<VariableId> {
        match *self {
            Self::Set(variable, ..) | Self::Change(variable, ..) => Some(variable),
            Self::Stop | Self::Mark(_) | Self::Fork(..) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Any action that is none of the others.
    Deed,
    /// To this hero.
    Switch(usize),
    /// An item is given to another hero.
    Give,
    /// A step to another part of the floor.
    Stroll,
    /// A timer runs out. Those of one script have the same number.
    Wait(usize),
}

/// Something that the active hero can do, or let happen, at rest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Action {
    pub hero: usize,
    /// A guard on the hero's room.
    pub rooms: GuardId,
    pub needs: Vec<GuardId>,
    pub body: StepId,
    pub kind: Kind,
    /// What the player does. The actions of several heroes, rooms and outcomes may have the same.
    pub input: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    pub heroes: usize,
    pub rooms: usize,
    pub variables: Vec<Variable>,
    pub guards: Vec<Guard>,
    pub steps: Vec<Step>,
    /// In the order of their heroes.
    pub actions: Vec<Action>,
}

/// At a stop, or at a fork that the state does not settle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub step: StepId,
    pub state: Box<[u32]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Move {
    Action(ActionId),
    /// A fork, and an index into its ways.
    Way(StepId, usize),
}

impl Model {
    pub fn holds(&self, guard: GuardId, state: &[u32]) -> bool {
        match &self.guards[guard] {
            Guard::Among(variable, values) => values.has(state[*variable]),
            Guard::Together(one, other) => state[room_of(*one)] == state[room_of(*other)],
            Guard::All(parts) => self.all_hold(parts, state),
            Guard::Any(parts) => parts.iter().any(|&part| self.holds(part, state)),
        }
    }

    pub fn all_hold(&self, guards: &[GuardId], state: &[u32]) -> bool {
        guards.iter().all(|&guard| self.holds(guard, state))
    }

    /// Visits the variables that a guard reads.
    pub fn reads(&self, guard: GuardId, visit: &mut dyn FnMut(VariableId)) {
        match &self.guards[guard] {
            Guard::Among(variable, _) => visit(*variable),
            Guard::Together(one, other) => {
                visit(room_of(*one));
                visit(room_of(*other));
            }
            Guard::All(parts) | Guard::Any(parts) => {
                for &part in parts {
                    self.reads(part, visit);
                }
            }
        }
    }

    pub fn rooms_of(&self, action: ActionId) -> &Values {
        static NONE: Values = Values(Vec::new());
        if let Guard::Among(_, rooms) = &self.guards[self.actions[action].rooms] { rooms } else { &NONE }
    }

    pub fn ways(&self, step: StepId) -> &[Way] {
        if let Step::Fork(_, ways) = &self.steps[step] { ways } else { &[] }
    }

    pub fn fork(&self, step: StepId) -> Option<Fork> {
        if let Step::Fork(fork, _) = self.steps[step] { Some(fork) } else { None }
    }

    /// Where a move goes first, if it can be made.
    pub fn opening(&self, at: &Position, by: Move) -> Option<StepId> {
        match by {
            Move::Action(action) => {
                let action = &self.actions[action];
                let is_open = at.step == REST
                    && at.state[ACTIVE] as usize == action.hero
                    && self.holds(action.rooms, &at.state)
                    && self.all_hold(&action.needs, &at.state);
                is_open.then_some(action.body)
            }
            Move::Way(fork, way) => {
                let way = self.ways(fork).get(way)?;
                (at.step == fork && self.holds(way.guard, &at.state)).then_some(way.next)
            }
        }
    }

    /// Goes on for as long as the state settles the way, or until a mark that is one of `halts`.
    pub fn run(&self, mut step: StepId, state: &mut [u32], halts: &[StepId]) -> StepId {
        for _ in 0..1 << 20 {
            step = match &self.steps[step] {
                Step::Mark(_) if halts.contains(&step) => return step,
                Step::Mark(next) => *next,
                Step::Set(variable, value, next) => {
                    state[*variable] = *value;
                    *next
                }
                Step::Change(variable, table, next) => {
                    state[*variable] = table.apply(state[*variable]);
                    *next
                }
                Step::Fork(Fork::Test, ways) => {
                    ways.iter().find(|way| self.holds(way.guard, state)).map_or(REST, |way| way.next)
                }
                Step::Fork(..) | Step::Stop => return step,
            };
        }
        UNKNOWN
    }

    /// None if the move cannot be made.
    pub fn after(&self, at: &Position, by: Move) -> Option<Position> {
        let (next, mut state) = (self.opening(at, by)?, at.state.clone());
        Some(Position { step: self.run(next, &mut state, &[]), state })
    }

    /// Whether every index points at something, as a model from a file need not.
    pub fn is_sound(&self) -> bool {
        let size = |variable: VariableId| self.variables.get(variable).map_or(0, |it| it.size);
        let is_guard = |&guard: &GuardId| guard < self.guards.len();
        let has_sound_guards = self.guards.iter().enumerate().all(|(index, guard)| match guard {
            Guard::Among(variable, values) => {
                size(*variable) > 0 && values.0.iter().all(|&(first, last)| first <= last && last < size(*variable))
            }
            Guard::Together(one, other) => *one.max(other) < self.heroes,
            Guard::All(parts) | Guard::Any(parts) => parts.iter().all(|&part| part < index),
        });
        let is_sound_step = |step: &Step| match step {
            Step::Stop | Step::Mark(_) => true,
            Step::Set(variable, value, _) => *value < size(*variable),
            Step::Change(variable, table, _) => {
                let (runs, size) = (&table.0, size(*variable));
                runs.first().is_some_and(|run| run.old == 0)
                    && runs.is_sorted_by(|a, b| a.old < b.old)
                    && runs.iter().all(|run| run.old.max(run.new) < size)
                    && table.ends(size).all(|(_, new)| new < size)
            }
            Step::Fork(_, ways) => ways.iter().all(|way| is_guard(&way.guard)),
        };
        let is_sound_action = |action: &Action| {
            action.hero < self.heroes
                && matches!(self.guards.get(action.rooms), Some(Guard::Among(it, _)) if *it == room_of(action.hero))
                && action.needs.iter().all(is_guard)
                && action.body < self.steps.len()
                && !matches!(action.kind, Kind::Switch(hero) if hero >= self.heroes)
        };
        size(ACTIVE) as usize == self.heroes
            && (0..self.heroes).all(|hero| size(room_of(hero)) as usize == self.rooms)
            && self.variables.iter().all(|it| (1..1 << 24).contains(&it.size))
            && self.variables.iter().all(|it| !matches!(it.role, Role::Bag(hero) if hero >= self.heroes))
            && self.guards.len() > NEVER
            && self.steps.get(..STOPS).is_some_and(|stops| stops.iter().all(|step| matches!(step, Step::Stop)))
            && has_sound_guards
            && self.steps.iter().all(|step| is_sound_step(step) && step.successors().all(|it| it < self.steps.len()))
            && self.actions.iter().all(is_sound_action)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_gives_back_what_it_was_made_of() {
        for values in [vec![0], vec![2, 3, 4, 4, 4], vec![0, 0, 0, 1, 2], vec![1, 2, 0], vec![3, 1, 2, 2, 0, 1]] {
            let table = Table::new(values.iter().copied());
            assert_eq!((0..values.len() as u32).map(|old| table.apply(old)).collect::<Vec<_>>(), values);
        }
        assert_eq!(Table::new([2, 3, 4, 4, 4]).directions(5), [true, false]);
        assert_eq!(Table::new([1, 2, 0]).directions(3), [true, true]);
    }
}
