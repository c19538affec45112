//! Brings a scattered party together for one event.

use crate::budget::Spent;
use crate::graph::{Event, Input};
use crate::machine::{Machine, StepId};
use crate::party::{Party, atoms, presence};
use crate::search::{Move, Position, Search};

/// Moves that change nothing but where the heroes are, and who holds what.
struct Errands<'s, 'a, 'b> {
    search: &'s Search<'a, 'b>,
    machine: &'a Machine,
    party: &'s Party,
    at: Position,
    moves: Vec<Move>,
}

impl Search<'_, '_> {
    /// The moves after which the event goes as it does for the party.
    pub fn gather(&self, from: &Position, event: usize) -> Spent<Option<Vec<Move>>> {
        let (machine, party) = (self.symbolic.machine, &self.symbolic.levels.party);
        let Event { hero, room, next, .. } = machine.events[event];
        let ways = machine.steps_from([next]).into_iter().flat_map(|step| machine.ways(step));
        let read: Vec<_> = ways.flat_map(|way| atoms(machine, way.guard)).map(|atom| atom.0).collect();
        let mut errands = Errands { search: self, machine, party, at: from.clone(), moves: Vec::new() };
        for other in (0..machine.active.len()).filter(|&other| other != hero.index()) {
            let wanted = party.pools().filter(|pool| read.contains(&pool[hero.index()]) && from.state[pool[other]] > 0);
            let wanted: Vec<_> = wanted.collect();
            let is_asked_for = |&it: &usize| presence(machine, it).is_some_and(|it| it.0.index() == other);
            if (wanted.is_empty() && !read.iter().any(is_asked_for)) || errands.bring(other, room.index())? {
                for pool in wanted {
                    let has_given = |at: &Position| at.state[pool[other]] == 0 && at.state[pool[hero.index()]] > 0;
                    if !(errands.bring(hero.index(), room.index())?
                        && errands.switch(other)?
                        && errands.run(false, has_given)?)
                    {
                        return Ok(None);
                    }
                }
            }
        }
        Ok(errands.bring(hero.index(), room.index())?.then_some(errands.moves))
    }
}

impl Errands<'_, '_, '_> {
    fn switch(&mut self, hero: usize) -> Spent<bool> {
        let (machine, from) = (self.machine, &self.at);
        let is_it = |&by: &Move| matches!(by, Move::Event(it) if matches!(machine.events[it].input, Input::Switch(to) if to.index() == hero));
        if let Some(by) = self.search.moves(from).into_iter().find(is_it) {
            self.at = self.search.follow(from, &[by]);
            self.moves.push(by);
        }
        Ok(machine.holds(machine.active[hero], &self.at.state))
    }

    fn bring(&mut self, hero: usize, room: usize) -> Spent<bool> {
        let machine = self.machine;
        Ok(self.switch(hero)? && self.run(true, |at| machine.holds(machine.at[hero][room].0, &at.state))?)
    }

    /// By walks of the active hero, or else by one hand-over.
    fn run(&mut self, walks: bool, is_done: impl Fn(&Position) -> bool) -> Spent<bool> {
        let (machine, party) = (self.machine, self.party);
        let advance = |at: &Position, by| {
            let Move::Event(event) = by else { return None };
            let next = (party.skips(event) != walks).then(|| at.after(machine, by)).flatten()?;
            let mut changed = (0..at.state.len()).filter(|&it| at.state[it] != next.state[it]);
            let is_plain = if walks { changed.all(|it| machine.is_room(it)) } else { is_done(&next) };
            (next.step == StepId::REST && is_plain).then_some(next)
        };
        let Some(moves) = self.search.nearest(&self.at, usize::MAX, advance, &is_done)? else { return Ok(false) };
        self.at = self.search.follow(&self.at, &moves);
        self.moves.extend(moves);
        Ok(true)
    }
}
