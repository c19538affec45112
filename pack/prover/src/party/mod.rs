//! Several heroes as one party, where the game lets them always meet.
//!
//! The diagrams then follow a game in which everyone walks together and hands everything to whoever acts. A player can
//! play that way, so its wins are real. The checks here show that scattering the heroes and their things does nothing
//! more than keep some events from happening, so it has every fault too.
//!
//! If the party never leaves any room behind for good, it does not even matter where it is. A room's variable then says
//! that it has been there, and stays set. That is worth having for one hero too.

mod bags;
mod landmarks;
mod meeting;
mod reading;
mod walks;

use std::rc::Rc;

use wayfare_format::{HeroId, RoomId};

use self::bags::{Bags, Handovers};
use self::reading::Readings;
pub(crate) use self::reading::atoms;
use self::walks::Walks;
use crate::budget::{Budget, Spent};
use crate::graph::Graph;
use crate::machine::{Machine, Step, StepId};

/// An item with more values than this is too costly to hand over exactly.
const LARGE_STACK: u32 = 256;
/// One hero in fewer rooms than this is quickly followed as they are.
const MANY_ROOMS: usize = 10;

/// The default has each hero and each bag by itself.
#[derive(Clone, Default)]
pub(crate) struct Party {
    /// The variables of all the heroes, for each group of rooms that they cross freely. Empty if they cannot always meet.
    pub zones: Vec<Vec<usize>>,
    /// The writes that put all but the last hero where they start.
    placings: Vec<StepId>,
    /// If every room that they have been in stays within reach: the walks that show which those are.
    range: Option<Rc<Walks>>,
    items: Vec<Item>,
    /// For each event, the item that it does nothing but hand over.
    handovers: Vec<Option<usize>>,
}

#[derive(Clone)]
struct Item {
    /// How many each hero has.
    variables: Vec<usize>,
    holding: Holding,
    is_large: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holding {
    Apart,
    /// Only the sum is followed.
    Pooled,
    /// Anyone may come to have any number, and no win may rest on that or on a hand-over.
    Unknown,
}

impl Holding {
    fn unpooled(is_large: bool) -> Self {
        if is_large { Self::Unknown } else { Self::Apart }
    }
}

impl Party {
    pub fn of(machine: &Machine, graph: &Graph, budget: &Budget) -> Spent<Self> {
        let is_alone = machine.active.len() == 1;
        if is_alone && machine.at[0].len() < MANY_ROOMS {
            return Ok(Self::default());
        }
        let bags = Bags::of(machine, graph);
        let Handovers { by_event, is_free } = bags.handovers(machine);
        let item = |variables: &Vec<usize>| {
            let is_large = variables.iter().any(|&it| machine.variables[it].domain.size() > LARGE_STACK);
            Item { variables: variables.clone(), holding: Holding::unpooled(is_large), is_large }
        };
        let mut party = Self { items: bags.items.iter().map(item).collect(), handovers: by_event, ..Self::default() };
        if !machine.switches_freely() || !machine.interruptions.is_empty() {
            return Ok(party);
        }
        budget.check(0)?;
        let readings = Readings::of(machine, &party.handovers);
        let Some(meeting) = meeting::check(machine, &readings, budget)? else { return Ok(party) };
        if is_alone && meeting.range.is_none() {
            return Ok(party);
        }
        (party.zones, party.placings, party.range) = (meeting.zones, meeting.placings, meeting.range.map(Rc::new));
        let is_additive = bags.additive(machine, &readings);
        for (index, item) in party.items.iter_mut().enumerate() {
            if is_free[index] && is_additive[index] {
                item.holding = Holding::Pooled;
            }
        }
        Ok(party)
    }

    /// Whether it changes anything about a proof.
    pub fn is_reduction(&self) -> bool {
        self.is_together() || self.unknown().next().is_some()
    }

    pub fn is_together(&self) -> bool {
        !self.zones.is_empty()
    }

    /// Whether the variable of a room says that the party has been there.
    pub fn ranges(&self) -> bool {
        self.range.is_some()
    }

    /// If it [`ranges`](Self::ranges): by room, whether the heroes can walk there.
    pub fn rooms_in_range(&self, machine: &Machine, state: &[u32]) -> Option<Vec<bool>> {
        let walks = self.range.as_ref()?;
        let holds: Vec<_> = walks.latches.iter().map(|(variable, passes)| passes[state[*variable] as usize]).collect();
        Some(walks.reach(machine.whereabouts(state).1, &holds, None))
    }

    /// Whether the diagrams leave this write out.
    pub fn ignores(&self, machine: &Machine, step: StepId) -> bool {
        let leaves =
            matches!(&machine.steps[step.index()], Step::Write(it, table, _) if machine.is_room(*it) && table[0] == 0);
        (leaves && self.ranges()) || self.placings.contains(&step)
    }

    fn held(&self, holding: Holding) -> impl Iterator<Item = &[usize]> {
        self.items.iter().filter(move |item| item.holding == holding).map(|item| &item.variables[..])
    }

    /// The heroes' variables for each item of which only the sum is followed.
    pub fn pools(&self) -> impl Iterator<Item = &[usize]> {
        self.held(Holding::Pooled)
    }

    /// The variables that may take any value at any time.
    pub fn unknown(&self) -> impl Iterator<Item = usize> {
        self.held(Holding::Unknown).flatten().copied()
    }

    /// Gives up the pool that has this variable.
    pub fn unpool(&mut self, variable: usize) {
        for item in self.items.iter_mut().filter(|item| item.variables.contains(&variable)) {
            item.holding = Holding::unpooled(item.is_large);
        }
    }

    /// Whether the diagrams leave this event out.
    pub fn skips(&self, event: usize) -> bool {
        self.handovers.get(event).copied().flatten().is_some_and(|item| self.items[item].holding != Holding::Apart)
    }
}

/// Whose presence in which room a variable is, if it is one of those.
pub(crate) fn presence(machine: &Machine, variable: usize) -> Option<(HeroId, RoomId)> {
    let (cell, rooms) = (machine.variables[variable].cell.index(), machine.at[0].len());
    machine.is_room(variable).then(|| (HeroId::new((cell - 1) / rooms), RoomId::new((cell - 1) % rooms)))
}
