//! What can be won whichever way each unsure fork goes.

use std::collections::BTreeMap;

use super::budget::Spent;
use super::diagram::{Relation, Set};
use super::graph::Event;
use super::machine::{Step, StepId};
use super::symbolic::{Outcomes, Reachable, Symbolic, Trust};

/// The events that can come to an unsure fork, and all their steps.
struct UncertainEvents<'a> {
    events: Vec<&'a Event<StepId>>,
    steps: Vec<StepId>,
}

impl Symbolic<'_, '_> {
    /// The reachable states that are sure to be won, given the unsure forks that can be got to.
    pub fn certain_wins(&mut self, doubts: &[StepId], reach: &Reachable) -> Spent<Set> {
        let machine = self.machine;
        let to_rest = self.towards(&[StepId::REST], Trust::Certain)?;
        let (_, moves) = self.changes(&to_rest)?;
        let to_doubt = self.towards(doubts, Trust::Possible)?;
        let events: Vec<_> = machine.events.iter().filter(|event| to_doubt.of(event.next) != Relation::NONE).collect();
        let uncertain = UncertainEvents { steps: machine.steps_from(events.iter().map(|event| event.next)), events };
        let mut counts = BTreeMap::<_, Vec<StepId>>::new();
        for (&fork, count) in doubts.iter().filter_map(|fork| Some((fork, machine.count(*fork)?))) {
            let variable = machine.variables.iter().position(|variable| variable.cell == count.cell);
            if let Some(variable) = variable.filter(|_| count.by != 0) {
                counts.entry((variable, count.class, count.by > 0)).or_default().push(fork);
            }
        }
        let mut goal = self.sources(&[StepId::END], Trust::Certain, reach)?.0;
        loop {
            let winning = self.leading_to(goal, &moves, reach)?;
            if winning == reach.states {
                return Ok(winning);
            }
            let wins = self.wins(winning, Trust::Certain, &uncertain.steps)?;
            goal = self.roots(&uncertain, &wins, winning, reach)?;
            for (&(variable, class, _), forks) in &counts {
                let found = self.counted_out((variable, class), forks, &uncertain, winning, &wins, reach)?;
                goal = self.diagrams.union(goal, found)?;
            }
            if goal == winning {
                return Ok(winning);
            }
        }
    }

    /// `known`, and the reachable states in which some uncertain event begins with one of its `outcomes`.
    fn roots(
        &mut self,
        uncertain: &UncertainEvents,
        outcomes: &Outcomes<Set>,
        known: Set,
        reach: &Reachable,
    ) -> Spent<Set> {
        uncertain.events.iter().try_fold(known, |known, event| {
            let place = self.place(event.hero, event.room)?;
            let found = self.diagrams.image(outcomes.of(event.next), place, reach.states)?;
            self.diagrams.union(known, found)
        })
    }

    /// `forks` all move a counter the same way within one class. If the player can come to them again and again, and
    /// change the counter in no other way meanwhile, it leaves the class in the end. Answers the states where that is so
    /// and every way out of the class wins.
    fn counted_out(
        &mut self,
        (variable, class): (usize, u32),
        forks: &[StepId],
        uncertain: &UncertainEvents,
        winning: Set,
        wins: &Outcomes<Set>,
        reach: &Reachable,
    ) -> Spent<Set> {
        let (machine, trust) = (self.machine, Trust::Holding(variable, class));
        let everything = self.diagrams.everything()?;
        let in_class = self.diagrams.relation(self.levels.of[variable], vec![(class, class, Relation::SAME)])?;
        let in_class = self.diagrams.image(everything, in_class, Set::ALL)?;
        // Each fork with the states in which it may be counted on, and where it goes on if the counter stays.
        let (mut goals, mut stays) = (Vec::new(), Vec::new());
        for &fork in forks {
            let (mut exits_win, mut stay) = (in_class, None);
            for way in machine.ways(fork) {
                match &machine.steps[way.next.index()] {
                    Step::Write(_, table, next) if table[0] == class => stay = Some(*next),
                    _ => exits_win = self.diagrams.both(exits_win, wins.of(way.next))?,
                }
            }
            if let Some(stay) = stay.filter(|_| !exits_win.is_empty()) {
                goals.push((fork, exits_win));
                stays.push(stay);
            }
        }
        if goals.is_empty() {
            return Ok(Set::EMPTY);
        }
        let to_rest = self.towards(&[StepId::REST], trust)?;
        let (_, moves) = self.changes(&to_rest)?;
        loop {
            let to_fork = self.work_back(&goals, trust, Some(&uncertain.steps))?;
            let sources = self.roots(uncertain, &to_fork, Set::EMPTY, reach)?;
            let found = self.leading_to(sources, &moves, reach)?;
            let ends = [(StepId::REST, self.diagrams.union(found, winning)?), (StepId::END, everything)];
            let goes_on = self.work_back(&[&goals[..], &ends].concat(), trust, Some(&uncertain.steps))?;
            let mut is_stable = true;
            for ((_, states), &stay) in goals.iter_mut().zip(&stays) {
                let fewer = self.diagrams.both(*states, goes_on.of(stay))?;
                is_stable &= std::mem::replace(states, fewer) == fewer;
            }
            if is_stable {
                return Ok(found);
            }
        }
    }
}
