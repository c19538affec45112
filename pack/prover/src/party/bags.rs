//! The items for which it makes no difference who holds them, once the heroes can always meet.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use wayfare_engine::probe::Operand;

use super::presence;
use super::reading::{Readings, atoms, needs, only_way};
use crate::facts::StateVar;
use crate::graph::{Event, Fork, Graph, Input};
use crate::machine::{Guard, GuardId, Machine, Step, StepId};

pub(super) struct Bags {
    /// For each item that every hero can have, their variables.
    pub items: Vec<Vec<usize>>,
    /// By variable: its item and its hero.
    owners: Vec<Option<(usize, usize)>>,
}

pub(super) struct Handovers {
    /// For each event, the item that it does nothing but hand over.
    pub by_event: Vec<Option<usize>>,
    /// By item: anyone can hand all of it to anyone, in any room.
    pub is_free: Vec<bool>,
}

/// How much a write adds to a count, if it adds the same to all as far as there is room.
fn addend(table: &[u32]) -> Option<i64> {
    let most = table.len() as i64 - 1;
    let by = if table[0] > 0 { i64::from(table[0]) } else { i64::from(table[most as usize]) - most };
    (0..).zip(table).all(|(old, &new)| (old + by).clamp(0, most) == i64::from(new)).then_some(by)
}

impl Bags {
    pub fn of(machine: &Machine, graph: &Graph) -> Self {
        let mut counts = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (index, variable) in machine.variables.iter().enumerate() {
            if let StateVar::Count(hero, item) = graph.cells[variable.cell.index()] {
                counts.entry(item).or_default().insert(hero, index);
            }
        }
        let everyones = counts.into_values().filter(|heroes| heroes.len() == machine.active.len().max(2));
        let items: Vec<Vec<_>> = everyones.map(|heroes| heroes.into_values().collect()).collect();
        let mut owners = vec![None; machine.variables.len()];
        for (item, variables) in items.iter().enumerate() {
            for (hero, &variable) in variables.iter().enumerate() {
                owners[variable] = Some((item, hero));
            }
        }
        Self { items, owners }
    }

    pub fn handovers(&self, machine: &Machine) -> Handovers {
        let (heroes, rooms) = (machine.at.len(), machine.at[0].len());
        let mut ways = vec![vec![false; heroes * heroes * rooms]; self.items.len()];
        let (mut known, mut is_plain) = (FxHashMap::default(), vec![true; self.items.len()]);
        let handover = |event: &Event<StepId>| {
            let Input::Act { a: Operand::Item(_), b: Some(Operand::Thing(_)), .. } = event.input else { return None };
            let way = only_way(machine, event.next)?;
            let Guard::Among(variable, passes) = &machine.guards[way.guard.index()] else { return None };
            let (other, _) = presence(machine, *variable).filter(|&(_, room)| room == event.room && passes[1])?;
            let (from, to) = (event.hero.index(), other.index());
            let (item, moves_all) =
                (*known.entry((way.next, from, to)).or_insert_with(|| self.handover(machine, way.next, from, to)))?;
            ways[item][(from * heroes + to) * rooms + event.room.index()] = true;
            is_plain[item] &= moves_all;
            Some(item)
        };
        let by_event = machine.events.iter().map(handover).collect();
        let visited = (0..rooms).filter(|&room| machine.at.iter().any(|at| at[room].0 != GuardId::NEVER));
        let all = heroes * (heroes - 1) * visited.count();
        let is_free = |(ways, is_plain): (&Vec<bool>, bool)| is_plain && ways.iter().filter(|&&it| it).count() == all;
        Handovers { by_event, is_free: ways.iter().zip(is_plain).map(is_free).collect() }
    }

    /// The item, if the steps touch nothing but two heroes' counts of it; and whether they move all from one to the other.
    fn handover(&self, machine: &Machine, first: StepId, from: usize, to: usize) -> Option<(usize, bool)> {
        let mut touched = Vec::new();
        for step in machine.steps_from([first]) {
            match &machine.steps[step.index()] {
                Step::Write(variable, ..) => touched.push(*variable),
                Step::Fork(Fork::Test | Fork::Unsure(_), ways) => {
                    touched.extend(ways.iter().flat_map(|way| atoms(machine, way.guard)).map(|atom| atom.0));
                }
                Step::Stop if step == StepId::REST => {}
                Step::Stop | Step::Note(..) | Step::Fork(..) => return None,
            }
        }
        let (item, _) = self.owners[*touched.first()?]?;
        let (from, to) = (self.items[item][from], self.items[item][to]);
        touched.iter().all(|&variable| variable == from || variable == to).then_some(())?;
        let size = machine.variables[from].domain.size();
        let is_exact = |variable: usize| machine.variables[variable].domain.is_count_below(size);
        let mut state = vec![0; from.max(to) + 1];
        let mut moves = |given: u32, had: u32| {
            (state[from], state[to]) = (given, had);
            machine.run(first, &mut state) == StepId::REST && (state[from], state[to]) == (0, given + had)
        };
        // What the other has can only matter by leaving no room, so the least and the most stand for all.
        let moves_all = is_exact(from) && is_exact(to) && (0..size).all(|it| moves(it, 0) && moves(it, size - 1 - it));
        // A rule that makes or spends some of a small stack is an ordinary event.
        (moves_all || size > super::LARGE_STACK).then_some((item, moves_all))
    }

    /// By item: whether each event only adds to the actor's count, takes from it what it has seen to be there, and asks
    /// about it just to see that there is enough. With less in the actor's bag it then does the same, or nothing.
    pub fn additive(&self, machine: &Machine, readings: &Readings) -> Vec<bool> {
        let mut is_additive = vec![true; self.items.len()];
        let is_savepoint = |&step: &StepId| matches!(machine.fork(step), Some(Fork::Savepoint(_)));
        // Otherwise a hero who lacks something might have no way out of a menu.
        let menus_end = machine.loops.is_empty() && !readings.steps.iter().any(is_savepoint);
        let mut read = |guard, reader: Option<usize>| {
            for (variable, passes) in atoms(machine, guard) {
                if let Some((item, hero)) = self.owners[variable] {
                    is_additive[item] &= reader == Some(hero) && passes.is_sorted();
                }
            }
        };
        for &guard in &machine.invariants {
            read(guard, None);
        }
        let actor = |step: StepId| readings.approaches[step.index()].and_then(|approach| approach.hero);
        for &step in &readings.steps {
            if let Some(way) = readings.requirement(machine, step) {
                read(way.guard, actor(step));
                continue;
            }
            let is_menu = menus_end && matches!(machine.fork(step), Some(Fork::Menu(_)));
            for way in machine.ways(step) {
                read(way.guard, actor(step).filter(|_| is_menu));
            }
        }
        for &step in &readings.steps {
            if let Step::Write(variable, table, _) = &machine.steps[step.index()]
                && let Some((item, hero)) = self.owners[*variable]
            {
                let is_of_event = readings.approaches[step.index()].is_some_and(|approach| approach.is_of_event);
                is_additive[item] &= addend(table).is_some() && (!is_of_event || actor(step) == Some(hero));
            }
        }
        let debts = self.debts(machine, readings);
        for root in readings.events.iter().map(|&event| machine.events[event].next).chain([machine.start]) {
            for (item, _) in debts.get(&root).into_iter().flat_map(BTreeMap::keys).filter_map(|&it| self.owners[it]) {
                is_additive[item] = false;
            }
        }
        is_additive
    }

    /// For each step, the counts that the steps from there take from without looking, and how much.
    fn debts(&self, machine: &Machine, readings: &Readings) -> FxHashMap<StepId, BTreeMap<usize, i64>> {
        let mut debts = FxHashMap::<StepId, BTreeMap<usize, i64>>::default();
        loop {
            let mut is_stable = true;
            for &step in &readings.steps {
                let after = |next: &StepId| debts.get(next).cloned().unwrap_or_default();
                let mut owed = BTreeMap::new();
                match &machine.steps[step.index()] {
                    Step::Stop => {}
                    Step::Note(_, next) => owed = after(next),
                    Step::Write(variable, table, next) => {
                        owed = after(next);
                        if let Some(by) = self.owners[*variable].and_then(|_| addend(table)) {
                            let debt = (owed.remove(variable).unwrap_or(0) - by).min(table.len() as i64);
                            owed.extend((debt > 0).then_some((*variable, debt)));
                        }
                    }
                    Step::Fork(_, ways) => {
                        for way in ways {
                            for (variable, debt) in after(&way.next) {
                                let covers = |&(read, passes): &(usize, &[bool])| {
                                    read == variable && !passes[..debt as usize].contains(&true)
                                };
                                if !needs(machine, way.guard).iter().any(covers) {
                                    owed.insert(variable, debt.max(owed.get(&variable).copied().unwrap_or(0)));
                                }
                            }
                        }
                    }
                }
                if owed != after(&step) {
                    debts.insert(step, owed);
                    is_stable = false;
                }
            }
            if is_stable {
                return debts;
            }
        }
    }
}
