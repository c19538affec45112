//! The walks that change nothing but a hero's room, and that stay open once they are.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use wayfare_format::RoomId;

use super::presence;
use super::reading::Readings;
use crate::graph::{Event, Fork, Interned};
use crate::machine::{Guard, GuardId, Machine, Step, StepId};

/// How many steps and guards of one event are looked at.
const MOST_LOOKS: usize = 400;

/// A test of one variable that no write makes fail again.
pub(super) type Latch = (usize, Vec<bool>);

/// One that every hero can make.
#[derive(Clone)]
pub(super) struct Walk {
    pub from: RoomId,
    pub to: RoomId,
    /// Indexes into [`Walks::latches`].
    pub needs: Vec<usize>,
}

pub(super) struct Walks {
    pub latches: Interned<Latch>,
    /// By the room that they leave.
    pub exits: Vec<Vec<Walk>>,
}

/// A part of the way through an event.
#[derive(Clone)]
struct Path {
    step: StepId,
    /// Those that have yet to be turned into `needs`.
    guards: Vec<GuardId>,
    needs: BTreeSet<Latch>,
    to: Option<RoomId>,
}

impl Walks {
    /// Looks among `events`.
    pub fn of(machine: &Machine, readings: &Readings, events: &[usize]) -> Self {
        let mut tables = vec![FxHashSet::default(); machine.variables.len()];
        for step in &machine.steps {
            if let Step::Write(variable, table, _) = step {
                tables[*variable].insert(&table[..]);
            }
        }
        let mut walkers = BTreeMap::<_, BTreeSet<_>>::new();
        for event in events.iter().map(|&event| &machine.events[event]) {
            for (to, needs) in plain_paths(machine, readings, event, &tables) {
                walkers.entry((event.room, to, needs)).or_default().insert(event.hero);
            }
        }
        let (mut latches, mut exits) = (Interned::default(), vec![Vec::new(); machine.at[0].len()]);
        for ((from, to, needs), heroes) in walkers {
            if heroes.len() == machine.active.len() {
                exits[from.index()].push(Walk {
                    from,
                    to,
                    needs: needs.into_iter().map(|it| latches.insert_full(it).0).collect(),
                });
            }
        }
        Self { latches, exits }
    }

    /// By room: whether walks lead there while just these latches hold. It looks no further once it has found `goal`.
    pub fn reach(&self, from: RoomId, holds: &[bool], goal: Option<RoomId>) -> Vec<bool> {
        let (mut seen, mut open) = (vec![false; self.exits.len()], vec![from]);
        seen[from.index()] = true;
        while let Some(room) = open.pop().filter(|_| goal.is_none_or(|goal| !seen[goal.index()])) {
            for walk in self.exits[room.index()].iter().filter(|walk| walk.needs.iter().all(|&latch| holds[latch])) {
                open.extend((!std::mem::replace(&mut seen[walk.to.index()], true)).then_some(walk.to));
            }
        }
        seen
    }
}

/// Where the event takes its hero with no other effect, and which latches must hold for that.
fn plain_paths(
    machine: &Machine,
    readings: &Readings,
    event: &Event<StepId>,
    tables: &[FxHashSet<&[u32]>],
) -> Vec<(RoomId, BTreeSet<Latch>)> {
    let lasts = |(variable, passes): &Latch| {
        let keeps = |table: &&[u32]| passes.iter().zip(*table).all(|(&passed, &new)| !passed || passes[new as usize]);
        passes.contains(&true) && tables[*variable].iter().all(keeps)
    };
    let mut open = vec![Path { step: event.next, guards: Vec::new(), needs: BTreeSet::new(), to: None }];
    let mut found = Vec::new();
    for _ in 0..MOST_LOOKS {
        let Some(mut path) = open.pop() else { break };
        let mut need = None;
        if let Some(guard) = path.guards.pop() {
            match &machine.guards[guard.index()] {
                Guard::Among(variable, passes) => need = Some((*variable, passes.clone())),
                Guard::All(parts) => path.guards.extend(parts),
                Guard::Any(parts) => {
                    let with = |&part| Path { guards: [&path.guards[..], &[part]].concat(), ..path.clone() };
                    open.extend(parts.iter().map(with));
                    continue;
                }
            }
        } else {
            match &machine.steps[path.step.index()] {
                Step::Note(_, next) => path.step = *next,
                Step::Write(variable, table, next) => {
                    path.step = *next;
                    match presence(machine, *variable) {
                        Some((hero, _)) if hero != event.hero => continue,
                        Some((_, room)) => path.to = (table[0] == 1).then_some(room),
                        // It has no effect on a value that it has given before.
                        None => need = Some((*variable, (0..).zip(&table[..]).map(|(old, &new)| old == new).collect())),
                    }
                }
                Step::Fork(Fork::Test, ways) => {
                    let blind = ways.iter().filter(|way| !readings.asks_where[way.guard.index()]);
                    open.extend(blind.map(|way| Path { step: way.next, guards: vec![way.guard], ..path.clone() }));
                    continue;
                }
                Step::Stop if path.step == StepId::REST => {
                    found.extend(path.to.map(|to| (to, path.needs)));
                    continue;
                }
                Step::Stop | Step::Fork(..) => continue,
            }
        }
        if need.as_ref().is_none_or(lasts) {
            path.needs.extend(need);
            open.push(path);
        }
    }
    found
}
