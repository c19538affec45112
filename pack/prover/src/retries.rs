//! What savepoints and retries change about a proof.
//!
//! A retry leads to a state that has been reached already, so the graph stops there, and no state remembers its
//! savepoint. That loses nothing. A way to win that has retries is still one when each stretch from a savepoint to its
//! retry is cut out. So a savepoint from which only retries could help is a dead end, and if there is no such savepoint,
//! a state that can get to a retry can be won. The start counts as a savepoint.
//!
//! The argument fails if a flag that outlives a retry matters, and the verdict is then `unknown`.

use wayfare_format::Story;

use super::budget::Spent;
use super::diagram::Set;
use super::facts::StateVar;
use super::graph::{Fork, Graph};
use super::machine::{Machine, StepId};
use super::stalls::Stalls;
use super::symbolic::{Reachable, Symbolic, Trust};

impl Symbolic<'_, '_> {
    /// A variable that a retry may leave different from its savepoint.
    pub fn kept_flag(&mut self, graph: &Graph, story: &Story, reach: &Reachable) -> Spent<Option<StateVar>> {
        let mut facts = self.machine.variables.iter().map(|variable| graph.cells[variable.cell.index()]);
        let kept = facts.find(|fact| matches!(fact, StateVar::Story(fact) if fact.outlives_retry(story)));
        Ok(if kept.is_some() && self.gets_to(&[StepId::RETRY], reach)? { kept } else { None })
    }

    /// Given the states that are won with no retry: those that can get to a win or a retry. The savepoints that are taken
    /// too late go into `stalls`.
    pub fn with_retries(&mut self, won: Set, trust: Trust, stalls: &mut Stalls, reach: &Reachable) -> Spent<Set> {
        if !self.gets_to(&[StepId::RETRY], reach)? {
            return Ok(won);
        }
        let (machine, everything) = (self.machine, self.diagrams.everything()?);
        let savepoints: Vec<_> = savepoints(machine).chain([machine.start]).collect();
        let among = machine.steps_from(savepoints.iter().copied());
        let wins = self.wins(won, trust, &among)?;
        // One that is followed at once by a loss is undone with the move that took it.
        let lasts = [StepId::REST, StepId::RETRY].map(|stop| (stop, everything));
        let lasts = self.work_back(&lasts, Trust::Possible, Some(&among))?;
        for step in savepoints {
            let is_taken = matches!(machine.fork(step), Some(Fork::Savepoint(_)));
            let taken = if is_taken { lasts.of(step) } else { reach.blank };
            let lost = self.diagrams.without(taken, wins.of(step))?;
            if !lost.is_empty() {
                stalls.savepoints.push((step, lost));
            }
        }
        let mut certain = None;
        if trust != Trust::Possible {
            let to_rest = self.towards(&[StepId::REST], trust)?;
            certain = Some(self.changes(&to_rest)?.1);
        }
        let (moves, retries) =
            (certain.as_ref().unwrap_or(&reach.moves), self.sources(&[StepId::RETRY], trust, reach)?.0);
        let diagrams = &mut self.diagrams;
        let (goal, playable) = (diagrams.union(won, retries)?, diagrams.without(reach.states, stalls.rests)?);
        let (goal, backwards) = (diagrams.both(goal, playable)?, diagrams.backwards(moves)?);
        diagrams.closure(goal, &backwards, playable)
    }
}

fn savepoints(machine: &Machine) -> impl Iterator<Item = StepId> {
    let steps = (0..machine.steps.len()).map(StepId::new);
    steps.filter(|&step| matches!(machine.fork(step), Some(Fork::Savepoint(_))))
}
