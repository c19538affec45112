//! Where each hero came from, and `back`. It follows the engine's `Trail`.

use std::collections::{BTreeMap, BTreeSet};

use wayfare_format::{HeroId, RoomId};

use super::run::Run;
use crate::facts::{StateVar, trail_value};
use crate::graph::{Change, Test};

/// By room: those from which a hero can come into it, other than by returning from a close-up.
pub(super) type Entrances = BTreeMap<RoomId, BTreeSet<RoomId>>;

impl Run<'_, '_> {
    fn entrances(&self, room: RoomId) -> Vec<RoomId> {
        self.all.entrances.get(&room).into_iter().flatten().copied().collect()
    }

    /// The rooms that can be under `room`, and how many of them at once.
    fn possible_openers(&self, room: RoomId) -> (BTreeSet<RoomId>, usize) {
        let (mut found, mut open, mut most) = (BTreeSet::new(), vec![room], 0);
        while let Some(close_up) = open.pop() {
            if self.story[close_up].close_up {
                most += 1;
                open.extend(self.entrances(close_up).into_iter().filter(|&from| from != room && found.insert(from)));
            }
        }
        (found, most)
    }

    pub fn follow_trail(&mut self, hero: HeroId, from: RoomId, to: RoomId) {
        if !self.story.has_back {
            return;
        }
        let (openers, most) = self.possible_openers(from);
        let opener = |depth| StateVar::Opener(hero, depth);
        let depths = (0..most).filter(|_| openers.contains(&to));
        let returns: Vec<_> = depths.map(|depth| (self.equals(opener(depth), trail_value(Some(to))), depth)).collect();
        let returned = self.first(returns);
        if returned.is_none() {
            self.all.entered.entry(to).or_default().insert(from);
            if self.story[to].close_up {
                let free: Vec<_> =
                    (0..most).map(|depth| (self.equals(opener(depth), trail_value(None)), depth)).collect();
                let depth = self.first(free).unwrap_or(most);
                return self.write(opener(depth), Change::Set(trail_value(Some(from))));
            }
            self.write(StateVar::Previous(hero), Change::Set(trail_value(Some(from))));
        }
        for depth in returned.unwrap_or(0)..most {
            self.write(opener(depth), Change::Set(trail_value(None)));
        }
    }

    /// Where `back` leads.
    pub fn way_back(&mut self) -> Option<RoomId> {
        let (hero, room) = (self.now.hero, self.now.room);
        let last = if self.story[room].close_up {
            let openers = (0..self.possible_openers(room).1).rev().map(|depth| StateVar::Opener(hero, depth));
            let taken: Vec<_> = openers.map(|opener| (self.is(opener, Test::True), opener)).collect();
            self.first(taken)?
        } else {
            StateVar::Previous(hero)
        };
        let entrances = self.entrances(room).into_iter();
        let ways: Vec<_> = entrances.map(|from| (self.equals(last, trail_value(Some(from))), from)).collect();
        self.first(ways)
    }
}
