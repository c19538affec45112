//! The states in which the player never gets control back: in a loop that cannot be left, or between the passes of
//! scripts that take the foreground again before anyone could act.

use std::collections::BTreeMap;

use wayfare_format::Millis;

use super::budget::Spent;
use super::diagram::Set;
use super::graph::{Fork, Input, Mark, REACTION_TIME};
use super::machine::{Step, StepId};
use super::symbolic::{Outcomes, Reachable, Symbolic, Trust};

pub(crate) struct Stalls {
    /// Each fork of a loop, with the states in which no answers lead out of it.
    pub loops: Vec<(StepId, Set)>,
    /// States that are at rest only in name.
    pub rests: Set,
    /// Each savepoint, with the states in which it keeps a game that cannot be won.
    pub savepoints: Vec<(StepId, Set)>,
}

impl Stalls {
    pub const NONE: Self = Self { loops: Vec::new(), rests: Set::EMPTY, savepoints: Vec::new() };
}

impl Symbolic<'_, '_> {
    /// With [`Trust::Certain`], also the states whose way out depends on an unsure fork.
    pub fn stalls(&mut self, trust: Trust, reach: &Reachable) -> Spent<Stalls> {
        let (loops, fleeting) = (self.loops(trust)?, self.fleeting(reach)?);
        Ok(Stalls { loops, rests: self.never_left(fleeting, trust, reach)?, savepoints: Vec::new() })
    }

    fn loops(&mut self, trust: Trust) -> Spent<Vec<(StepId, Set)>> {
        let (machine, mut loops, everything) = (self.machine, Vec::new(), self.diagrams.everything()?);
        let among = machine.steps_from(machine.loops.iter().copied());
        let leaves = self.work_back(&StepId::STOPS.map(|stop| (stop, everything)), trust, Some(&among))?;
        for &fork in &machine.loops {
            let stuck = self.diagrams.without(everything, leaves.of(fork))?;
            if self.is_live(fork) && !stuck.is_empty() {
                loops.push((fork, stuck));
            }
        }
        Ok(loops)
    }

    /// The events that can lead from `from` into a loop that cannot be left or to a savepoint that cannot be won, or
    /// end the game with an objective undone. `None` is the start.
    pub fn spoilers(&mut self, stalls: &Stalls, from: Set, reach: &Reachable) -> Spent<Vec<Option<usize>>> {
        let goals =
            [&stalls.loops[..], &stalls.savepoints, &[(StepId::UNFINISHED, self.diagrams.everything()?)]].concat();
        self.events_into(&goals, from, reach)
    }

    /// Whether play can get into a loop that never waits for the player, and that the engine breaks off: one of jumps,
    /// or one from a savepoint to a retry.
    pub fn can_run_away(&mut self, reach: &Reachable) -> Spent<bool> {
        let (machine, everything) = (self.machine, self.diagrams.everything()?);
        let forks = || (0..machine.steps.len()).map(StepId::new).filter_map(|it| Some((it, machine.fork(it)?)));
        let mut loops = self.loops(Trust::Possible)?;
        loops.retain(|&(fork, _)| matches!(machine.fork(fork), Some(Fork::Circles(_))));
        if self.gets_to(&[StepId::RETRY], reach)? {
            let savepoints = forks().filter(|it| matches!(it.1, Fork::Savepoint(_))).map(|it| it.0);
            let savepoints: Vec<_> = savepoints.chain([machine.start]).collect();
            let menus = forks().filter(|it| matches!(it.1, Fork::Menu(_))).map(|it| it.0);
            let ways_out = StepId::STOPS.into_iter().filter(|&stop| stop != StepId::RETRY).chain(menus);
            let ways_out: Vec<_> = ways_out.map(|step| (step, everything)).collect();
            let among = machine.steps_from(savepoints.iter().copied());
            let leaves = self.work_back(&ways_out, Trust::Possible, Some(&among))?;
            for step in savepoints {
                loops.push((step, self.diagrams.without(everything, leaves.of(step))?));
            }
        }
        loops.retain(|(_, stuck)| !stuck.is_empty());
        Ok(!loops.is_empty() && !self.events_into(&loops, reach.states, reach)?.is_empty())
    }

    /// The events that can lead from `from` to one of these steps in one of its states. `None` is the start.
    fn events_into(&mut self, goals: &[(StepId, Set)], from: Set, reach: &Reachable) -> Spent<Vec<Option<usize>>> {
        let machine = self.machine;
        let spoils = self.work_back(goals, Trust::Possible, None)?;
        let mut found = Vec::new();
        if !self.diagrams.both(spoils.of(machine.start), reach.blank)?.is_empty() {
            found.push(None);
        }
        for (index, event) in machine.events.iter().enumerate().filter(|(_, it)| !spoils.of(it.next).is_empty()) {
            let place = self.place(event.hero, event.room)?;
            if self.diagrams.leads(spoils.of(event.next), place, from)? {
                found.push(Some(index));
            }
        }
        Ok(found)
    }

    /// The states in which brief timers are sure to give a script the foreground within [`REACTION_TIME`].
    fn fleeting(&mut self, reach: &Reachable) -> Spent<Set> {
        let machine = self.machine;
        let mut timers = BTreeMap::<(Millis, StepId), Vec<usize>>::new();
        for &(event, delay) in machine.interruptions.iter().filter(|it| self.is_live(machine.events[it.0].next)) {
            timers.entry((delay, machine.events[event].next)).or_default().push(event);
        }
        // By the time that is left: a timer to try, and the states that are known to be fleeting after it.
        let mut open = timers.keys().map(|&timer| ((timer.0, timer), Set::EMPTY)).collect::<BTreeMap<_, _>>();
        let mut fleeting = Set::EMPTY;
        while let Some(((time, timer @ (_, root)), later)) = open.pop_first() {
            let mut among = machine.steps_from([root]);
            among.retain(|step| !matches!(machine.steps[step.index()], Step::Note(Mark::Interrupts(_), _)));
            let lasting = self.diagrams.without(reach.states, later)?;
            let spares = self.work_back(&[(StepId::REST, lasting)], Trust::Possible, Some(&among))?.of(root);
            let (sure, known) = (self.diagrams.without(reach.states, spares)?, fleeting);
            for &event in &timers[&timer] {
                let place = self.place(machine.events[event].hero, machine.events[event].room)?;
                let there = self.diagrams.image(sure, place, Set::ALL)?;
                fleeting = self.diagrams.union(fleeting, there)?;
            }
            if fleeting != known {
                let earlier = timers.keys().map(|&timer| ((time + timer.0, timer), fleeting));
                open.extend(earlier.filter(|((time, _), _)| *time <= REACTION_TIME));
            }
        }
        Ok(fleeting)
    }

    /// The states of `fleeting` from which no waiting, and no answers to menus, lead to any other state or to an ending.
    fn never_left(&mut self, mut fleeting: Set, trust: Trust, reach: &Reachable) -> Spent<Set> {
        if fleeting.is_empty() {
            return Ok(fleeting);
        }
        let (machine, everything) = (self.machine, self.diagrams.everything()?);
        let waits = machine.events.iter().filter(|event| matches!(event.input, Input::Timer { .. } | Input::Trip));
        let among = machine.steps_from(waits.clone().map(|event| event.next));
        loop {
            let (lasting, known) = (self.diagrams.without(reach.states, fleeting)?, fleeting);
            let goals = StepId::STOPS.map(|stop| (stop, if stop == StepId::REST { lasting } else { everything }));
            let leaves: Outcomes<Set> = self.work_back(&goals, trust, Some(&among))?;
            for event in waits.clone() {
                let place = self.place(event.hero, event.room)?;
                let freed = self.diagrams.image(leaves.of(event.next), place, fleeting)?;
                fleeting = self.diagrams.without(fleeting, freed)?;
            }
            if fleeting == known || fleeting.is_empty() {
                return Ok(fleeting);
            }
        }
    }
}
