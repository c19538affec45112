//! One state of a machine, and the moves that lead on from it.

use super::machine::{Machine, StepId};

/// At rest, at the end, or at a fork that the state does not settle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub step: StepId,
    pub state: Box<[u32]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Move {
    Event(usize),
    /// A fork, and an index into its ways.
    Way(StepId, usize),
}

impl Position {
    pub fn start(machine: &Machine) -> Self {
        let mut state = vec![0; machine.variables.len()].into_boxed_slice();
        Self { step: machine.run(machine.start, &mut state), state }
    }

    /// Where the move goes first, if it can be made here.
    pub fn way(&self, machine: &Machine, by: Move) -> Option<StepId> {
        let holds = |guard| machine.holds(guard, &self.state);
        match by {
            Move::Event(index) => {
                let event = &machine.events[index];
                let there = machine.at[event.hero.index()][event.room.index()].0;
                (self.step == StepId::REST && holds(there) && holds(machine.active[event.hero.index()]))
                    .then_some(event.next)
            }
            Move::Way(fork, index) => {
                let way = &machine.ways(fork)[index];
                (self.step == fork && holds(way.guard)).then_some(way.next)
            }
        }
    }

    /// None if the move cannot be made, or changes nothing.
    pub fn after(&self, machine: &Machine, by: Move) -> Option<Self> {
        let next = machine.first_change(self.way(machine, by)?, &self.state);
        if next == self.step {
            return None;
        }
        let mut state = self.state.clone();
        Some(Self { step: machine.run(next, &mut state), state }).filter(|after| after != self)
    }
}
