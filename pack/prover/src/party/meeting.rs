//! Checks that the heroes can always meet, and that no event asks where the others are but to find them beside it.
//!
//! After the start and after each event, whoever was moved must be joined to the rest by walks that have no effect and
//! never close. An event that moves everyone may leave the old rooms behind.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::{HeroId, RoomId};

use super::landmarks::{Bond, Passage, bond};
use super::presence;
use super::reading::{Readings, needs};
use super::walks::Walks;
use crate::budget::{Budget, Spent};
use crate::graph::{Fork, Graph, Mark};
use crate::machine::{Guard, GuardId, Machine, Step, StepId, Way};

/// How many places in one event are told apart.
const MOST_PLACES: usize = 20_000;

/// As in a `Party`.
pub(super) struct Meeting {
    pub zones: Vec<Vec<usize>>,
    pub placings: Vec<StepId>,
    pub range: Option<Walks>,
}

pub(super) fn check(machine: &Machine, readings: &Readings, budget: &Budget) -> Spent<Option<Meeting>> {
    let mut locates = vec![false; machine.steps.len()];
    for &step in &readings.steps {
        locates[step.index()] = readings.locates(machine, step);
    }
    let is_written = |step: StepId, is_wanted: &dyn Fn(usize) -> bool| matches!(machine.steps[step.index()], Step::Write(variable, ..) if is_wanted(variable));
    let moves = |step: StepId| locates[step.index()] || is_written(step, &|variable| machine.is_room(variable));
    let walks = Walks::of(machine, readings, &events_with(machine, readings, moves));
    let mut latches = vec![Vec::new(); machine.variables.len()];
    for (index, (variable, _)) in walks.latches.iter().enumerate() {
        latches[*variable].push(index);
    }
    let events = events_with(machine, readings, |it| moves(it) || is_written(it, &|it| !latches[it].is_empty()));

    let first_steps =
        std::iter::successors(Some(machine.start), |step| machine.steps[step.index()].successors().next());
    let placings = first_steps.take(machine.steps.len()).filter(|&step| moves(step)).take(machine.active.len() - 1);
    let placings: Vec<_> = placings.collect();
    let is_shared = |step: &StepId| readings.approaches[step.index()].is_some_and(|approach| approach.is_of_event);
    if placings.iter().any(is_shared) || machine.invariants.iter().any(|it| readings.asks_where[it.index()]) {
        return Ok(None);
    }

    let (stretches, mut passages) = (FxHashMap::default(), BTreeSet::new());
    let mut follower = Follower { machine, locates: &locates, walks: &walks, latches, placings: &placings, stretches };
    let roots = events.iter().map(|&event| (machine.events[event].next, Some(machine.events[event].room)));
    for (count, (root, origin)) in roots.chain([(machine.start, None)]).enumerate() {
        if count % 256 == 255 {
            budget.check(0)?;
        }
        if follower.follow(root, origin, &mut passages).is_none() {
            return Ok(None);
        }
    }
    let Some(bond) = bond(&passages, &walks) else { return Ok(None) };
    Ok(Some(Meeting { zones: zones(machine, &walks), placings, range: (bond == Bond::Ranging).then_some(walks) }))
}

/// The events that can come to a step of some kind.
fn events_with(machine: &Machine, readings: &Readings, is_wanted: impl Fn(StepId) -> bool) -> Vec<usize> {
    let (mut leads, mut is_stable) = (vec![false; machine.steps.len()], false);
    while !std::mem::replace(&mut is_stable, true) {
        for &step in &readings.steps {
            if !leads[step.index()]
                && (is_wanted(step) || machine.steps[step.index()].successors().any(|next| leads[next.index()]))
            {
                (leads[step.index()], is_stable) = (true, false);
            }
        }
    }
    readings.events.iter().copied().filter(|&event| leads[machine.events[event].next.index()]).collect()
}

fn zones(machine: &Machine, walks: &Walks) -> Vec<Vec<usize>> {
    let free = walks.exits.iter().flatten().filter(|it| it.needs.is_empty());
    let zone_of = machine.zones_by(&free.map(|it| (it.from.index(), it.to.index())).collect());
    let mut zones = vec![Vec::new(); zone_of.len()];
    for variable in 0..machine.variables.len() {
        if let Some((_, room)) = presence(machine, variable) {
            zones[zone_of[room.index()]].push(variable);
        }
    }
    zones.retain(|zone| !zone.is_empty());
    zones
}

/// A run of steps that only find and move heroes.
#[derive(Clone, PartialEq)]
struct Stretch {
    next: StepId,
    /// Where it leaves each hero whom it moves.
    moves: Vec<Option<RoomId>>,
}

/// A place on the way through an event.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Place {
    step: StepId,
    moves: Vec<Option<RoomId>>,
    /// The one room that the diagrams have the party in.
    party: Option<RoomId>,
    passage: Passage,
}

struct Follower<'a> {
    machine: &'a Machine,
    /// By step: [`Readings::locates`].
    locates: &'a [bool],
    walks: &'a Walks,
    /// By variable.
    latches: Vec<Vec<usize>>,
    placings: &'a [StepId],
    stretches: FxHashMap<StepId, Option<Stretch>>,
}

impl Follower<'_> {
    /// Adds each way through an event. Fails if what it does depends on where the others are.
    fn follow(&mut self, root: StepId, origin: Option<RoomId>, passages: &mut BTreeSet<Passage>) -> Option<()> {
        let (machine, passage) = (self.machine, Passage { origin, ..Passage::default() });
        let mut open = vec![Place { step: root, moves: vec![None; machine.active.len()], party: origin, passage }];
        let mut seen = FxHashSet::default();
        while let Some(mut place) = open.pop() {
            let stretch = self.stretch(place.step)?;
            place.party = self.party_after(place.step, stretch.next, place.party)?;
            place.step = stretch.next;
            for (old, new) in place.moves.iter_mut().zip(stretch.moves) {
                *old = new.or(*old);
            }
            if !seen.insert(place.clone()) {
                continue;
            }
            (seen.len() <= MOST_PLACES).then_some(())?;
            match &machine.steps[place.step.index()] {
                Step::Stop if place.step == StepId::REST => {
                    let rooms = place.moves.iter().map(|room| room.or(origin)).chain([place.party]);
                    passages.insert(Passage { rooms: rooms.collect::<Option<_>>()?, ..place.passage });
                }
                Step::Stop => {}
                Step::Note(_, next) => open.push(Place { step: *next, ..place }),
                Step::Write(variable, table, next) => {
                    self.note_write(*variable, table, &mut place.passage);
                    open.push(Place { step: *next, ..place });
                }
                Step::Fork(_, ways) => open.extend(ways.iter().map(|way| self.take(way, place.clone()))),
            }
        }
        Some(())
    }

    fn note_write(&self, variable: usize, table: &[u32], passage: &mut Passage) {
        for &latch in &self.latches[variable] {
            let passes = &self.walks.latches[latch].1;
            if passes.iter().zip(table).any(|(&passed, &new)| !passed && passes[new as usize]) {
                passage.written.insert(latch);
            }
            passage.made.extend(table.iter().all(|&new| passes[new as usize]).then_some(latch));
        }
    }

    fn take(&self, way: &Way, mut place: Place) -> Place {
        for (variable, tested) in needs(self.machine, way.guard) {
            for &latch in &self.latches[variable] {
                if tested.iter().zip(&self.walks.latches[latch].1).all(|(&tested, &passes)| !tested || passes) {
                    let Passage { held, written, made, .. } = &mut place.passage;
                    (if written.contains(&latch) { made } else { held }).insert(latch);
                }
            }
        }
        Place { step: way.next, ..place }
    }

    /// None if it does not come out the same wherever the heroes were.
    fn stretch(&mut self, step: StepId) -> Option<Stretch> {
        let machine = self.machine;
        match &machine.steps[step.index()] {
            Step::Note(Mark::Room(_), next) => self.stretch(*next),
            Step::Write(variable, _, next) if machine.variables[*variable].cell == Graph::ACTIVE => self.stretch(*next),
            Step::Write(variable, table, next) if let Some((hero, room)) = presence(machine, *variable) => {
                let mut stretch = self.stretch(*next)?;
                let later = &mut stretch.moves[hero.index()];
                *later = later.or((table[0] == 1).then_some(room));
                Some(stretch)
            }
            Step::Fork(fork, ways) if self.locates[step.index()] => {
                if let Some(known) = self.stretches.get(&step) {
                    return known.clone();
                }
                self.stretches.insert(step, None);
                (*fork == Fork::Test).then_some(())?;
                let joined = self.join(ways)?;
                self.stretches.insert(step, Some(joined.clone()));
                Some(joined)
            }
            _ => Some(Stretch { next: step, moves: vec![None; machine.active.len()] }),
        }
    }

    /// The stretch that all the ways have. One may leave out the move of a hero who can only be there already.
    fn join(&mut self, ways: &[Way]) -> Option<Stretch> {
        let each: Vec<_> = ways.iter().map(|way| self.stretch(way.next)).collect::<Option<_>>()?;
        let fullest = each.iter().max_by_key(|stretch| stretch.moves.iter().flatten().count())?;
        let agrees = |(way, stretch): (&Way, &Stretch)| {
            let is_there = |hero: usize, room: RoomId| {
                let mut others = (0..self.machine.at[0].len()).map(RoomId::new).filter(|&other| other != room);
                let is_never = |other: RoomId| self.machine.at[hero][other.index()].0 == GuardId::NEVER;
                others.all(|other| is_never(other) || !self.may_hold(way.guard, Some(HeroId::new(hero)), other))
            };
            stretch.next == fullest.next
                && stretch.moves.iter().zip(&fullest.moves).enumerate().all(|(hero, (own, all))| {
                    own == all || own.is_none() && all.is_some_and(|room| is_there(hero, room))
                })
        };
        ways.iter().zip(&each).all(agrees).then(|| fullest.clone())
    }

    /// With one hero in `room`, or all of them.
    fn may_hold(&self, guard: GuardId, who: Option<HeroId>, room: RoomId) -> bool {
        match &self.machine.guards[guard.index()] {
            Guard::Among(variable, passes) => match presence(self.machine, *variable) {
                Some((hero, asked)) if who.is_none_or(|who| who == hero) => passes[usize::from(asked == room)],
                _ => true,
            },
            Guard::All(parts) => parts.iter().all(|&part| self.may_hold(part, who, room)),
            Guard::Any(parts) => parts.iter().any(|&part| self.may_hold(part, who, room)),
        }
    }

    /// Follows a stretch as the diagrams do. Fails if they would have the party in two rooms.
    fn party_after(&self, step: StepId, end: StepId, party: Option<RoomId>) -> Option<Option<RoomId>> {
        match &self.machine.steps[step.index()] {
            _ if step == end => Some(party),
            Step::Write(variable, table, next) if !self.placings.contains(&step) => {
                let party = match presence(self.machine, *variable) {
                    Some((_, room)) if table[0] == 0 => party.filter(|&it| it != room),
                    Some((_, room)) => Some(party.is_none_or(|it| it == room).then_some(room)?),
                    None => party,
                };
                self.party_after(*next, end, party)
            }
            Step::Write(_, _, next) | Step::Note(_, next) => self.party_after(*next, end, party),
            Step::Fork(_, ways) => {
                let room = party?;
                let mut open = ways.iter().filter(|way| self.may_hold(way.guard, None, room));
                let first = self.party_after(open.next()?.next, end, party)?;
                open.all(|way| self.party_after(way.next, end, party) == Some(first)).then_some(first)
            }
            Step::Stop => None,
        }
    }
}
