//! The moves that lose a game which could still be won.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::budget::Spent;
use super::diagram::Set;
use super::graph::Fork;
use super::machine::StepId;
use super::search::{Move, Position, Search};
use super::symbolic::{Outcomes, Trust};

pub(crate) struct Loss {
    /// None: it happens as the game starts.
    pub event: Option<usize>,
    /// The states that the event can lose from.
    pub sources: Set,
    /// The fork and way that lose, and the states in which they do; none if the event itself is enough.
    pub way: Option<(StepId, usize, Set)>,
}

impl Loss {
    /// The moves from a source up to the losing one, and on from there until the game is at rest or can go no further.
    pub fn finish(&self, search: &Search, from: &Position) -> Spent<Option<Vec<Move>>> {
        let machine = search.symbolic.machine;
        let goes_on = |at: &Position| at.step != StepId::REST && !search.is_saved_too_late(at);
        let inside = |at: &Position, by| goes_on(at).then(|| at.after(machine, by)).flatten();
        let mut path = Vec::new();
        if let Some(index) = self.event {
            let event = Move::Event(index);
            // A source has the heroes only somewhere among the rooms that count as one.
            let is_alike = |next: &Position| {
                next.step == StepId::REST && search.symbolic.levels.are_alike(machine, &next.state, &from.state)
            };
            let walk = |at: &Position, by| at.after(machine, by).filter(is_alike);
            let moves = match search.symbolic.levels.party.is_together() {
                true => search.gather(from, index)?,
                false => search.nearest(from, usize::MAX, walk, |at| at.after(machine, event).is_some())?,
            };
            let Some(moves) = moves else { return Ok(None) };
            path.extend(moves.into_iter().chain([event]));
        }
        if let Some((fork, way, states)) = self.way {
            let is_there = |at: &Position| at.step == fork && search.symbolic.contains(states, &at.state);
            let Some(moves) = search.nearest(&search.follow(from, &path), usize::MAX, inside, is_there)? else {
                return Ok(None);
            };
            path.extend(moves);
            if !search.is_saved_too_late(&search.follow(from, &path)) {
                path.push(Move::Way(fork, way));
            }
        }
        let is_over = |at: &Position| at.step == StepId::REST || search.is_spoilt(at);
        let rest = search.nearest(&search.follow(from, &path), usize::MAX, inside, is_over)?;
        Ok(rest.map(|rest| [path, rest].concat()))
    }
}

/// Works them out one at a time, since each takes as much as a pass over all the states.
pub(crate) struct Losses {
    winning: Set,
    suspects: VecDeque<Option<usize>>,
    current: Option<Inquiry>,
}

/// The event being looked into, what wins from each of its steps, and the ways still to try.
type Inquiry = (Option<usize>, Outcomes<Set>, Vec<(StepId, usize)>);

impl Losses {
    pub fn new(search: &mut Search, winning: Set) -> Spent<Self> {
        let (machine, reach) = (search.symbolic.machine, &search.reach);
        let mut suspects = search.symbolic.spoilers(&search.stalls, winning, reach)?;
        let diagrams = &mut search.symbolic.diagrams;
        let dead = diagrams.without(reach.states, winning)?;
        if diagrams.leads(reach.blank, reach.to_rest.of(machine.start), dead)? {
            suspects.push(None);
        }
        let (frontiers, mut levels) = (diagrams.frontiers(winning, dead)?, FxHashSet::default());
        for relation in reach.moves.all() {
            if diagrams.crosses(&frontiers, relation)? {
                levels.insert(diagrams.top(relation));
            }
        }
        for (relation, events) in &reach.events {
            let diagrams = &mut search.symbolic.diagrams;
            if !levels.contains(&diagrams.top(*relation)) || !diagrams.crosses(&frontiers, *relation)? {
                continue;
            }
            // What can be done in many rooms is one cause, so one room will do.
            for &event in events {
                let place = search.symbolic.place(machine.events[event].hero, machine.events[event].room)?;
                let there = search.symbolic.diagrams.then(place, *relation)?;
                if search.symbolic.diagrams.crosses(&frontiers, there)? {
                    suspects.push(Some(event));
                    break;
                }
            }
        }
        // The same action of another hero comes last: it is the same cause, and needed only if the first will not play.
        suspects.sort_unstable();
        suspects.dedup();
        let mut seen = FxHashSet::default();
        let action = |event: usize| (machine.events[event].input, machine.events[event].room);
        let (first, again) = suspects.into_iter().partition::<Vec<_>, _>(|event| seen.insert(event.map(action)));
        Ok(Self { winning, suspects: [first, again].concat().into(), current: None })
    }

    /// Leaves out what other heroes would do alike.
    pub fn settle(&mut self, search: &Search, loss: &Loss) {
        let events = &search.symbolic.machine.events;
        let action = |event: usize| (events[event].input, events[event].room);
        self.suspects.retain(|other| other.map(action) != loss.event.map(action));
    }

    pub fn next(&mut self, search: &mut Search) -> Spent<Option<Loss>> {
        let (machine, symbolic) = (search.symbolic.machine, &mut search.symbolic);
        let root = |event: Option<usize>| event.map_or(machine.start, |event| machine.events[event].next);
        loop {
            let (event, way, losing) = match &mut self.current {
                Some((event, wins, ways)) if !ways.is_empty() => {
                    let (fork, index) = ways.remove(0);
                    let way = machine.ways(fork)[index];
                    let open = symbolic.diagrams.image(wins.of(fork), symbolic.guard(way.guard), Set::ALL)?;
                    let states = match search.stalls.savepoints.iter().find(|savepoint| savepoint.0 == fork) {
                        Some(&(_, lost)) if matches!(machine.fork(fork), Some(Fork::Savepoint(_))) => lost,
                        _ => symbolic.diagrams.without(open, wins.of(way.next))?,
                    };
                    let among = machine.steps_from([root(*event)]);
                    let losing = symbolic.work_back(&[(fork, states)], Trust::Possible, Some(&among))?.of(root(*event));
                    (*event, Some((fork, index, states)), losing)
                }
                _ => {
                    let Some(event) = self.suspects.pop_front() else { return Ok(None) };
                    let among = machine.steps_from([root(event)]);
                    // After an ending that is marked as a loss, the player goes back to the state before the event.
                    let everything = symbolic.diagrams.everything()?;
                    let stops = [StepId::END, StepId::LOST, StepId::RETRY].map(|stop| (stop, everything));
                    let goals = [&stops[..], &[(StepId::REST, self.winning)]].concat();
                    let wins = symbolic.work_back(&goals, Trust::Possible, Some(&among))?;
                    let losing = symbolic.diagrams.without(self.winning, wins.of(root(event)))?;
                    let forks = among
                        .into_iter()
                        .rev()
                        .filter(|&step| machine.fork(step).is_some_and(|fork| fork != Fork::Test));
                    let ways = forks.flat_map(|fork| (0..machine.ways(fork).len()).map(move |index| (fork, index)));
                    self.current = Some((event, wins, ways.collect()));
                    (event, None, if event.is_some() { losing } else { Set::EMPTY })
                }
            };
            let sources = match event.map(|event| &machine.events[event]) {
                None => symbolic.diagrams.both(losing, search.reach.blank)?,
                Some(event) => {
                    let place = symbolic.place(event.hero, event.room)?;
                    symbolic.diagrams.image(losing, place, self.winning)?
                }
            };
            if !sources.is_empty() {
                return Ok(Some(Loss { event, sources, way }));
            }
        }
    }
}
