//! What is sure to have happened before each room is entered and each latch holds, and which rooms that joins.

use std::collections::BTreeSet;

use wayfare_format::RoomId;

use super::walks::Walks;

/// One way through an event, back to rest. Latches are indexes into [`Walks::latches`].
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Passage {
    /// None for the start.
    pub origin: Option<RoomId>,
    /// The latches that held before it.
    pub held: BTreeSet<usize>,
    /// Those that it may be the first to set.
    pub written: BTreeSet<usize>,
    /// Those of them that are sure to hold after it.
    pub made: BTreeSet<usize>,
    /// Where it leaves heroes. The origin stands for those whom it does not move.
    pub rooms: BTreeSet<RoomId>,
}

/// For each room and then each latch, the latches that hold from the first rest at which it does.
struct Landmarks {
    rooms: usize,
    implied: Vec<Option<Vec<bool>>>,
    initial: Vec<bool>,
}

impl Landmarks {
    /// The latches that hold after a passage; none if nothing is known to lead to it.
    fn after(&self, passage: &Passage) -> Option<Vec<bool>> {
        let mut holds = self.initial.clone();
        for fact in passage.origin.map(RoomId::index).into_iter().chain(passage.held.iter().map(|it| self.rooms + it)) {
            for (holds, &is_implied) in holds.iter_mut().zip(self.implied[fact].as_ref()?) {
                *holds |= is_implied;
            }
        }
        for &latch in passage.held.iter().chain(&passage.made) {
            holds[latch] = true;
        }
        Some(holds)
    }

    /// Answers whether that changed anything.
    fn learn(&mut self, passage: &Passage) -> bool {
        let Some(holds) = self.after(passage) else { return false };
        let mut changed = false;
        for fact in passage.rooms.iter().map(|it| it.index()).chain(passage.written.iter().map(|it| self.rooms + it)) {
            let common = match &self.implied[fact] {
                Some(known) => known.iter().zip(&holds).map(|(&a, &b)| a && b).collect(),
                None => holds.clone(),
            };
            changed |= self.implied[fact].as_ref() != Some(&common);
            self.implied[fact] = Some(common);
        }
        changed
    }
}

#[derive(PartialEq)]
pub(super) enum Bond {
    /// After each passage, walks that are sure to be open lead from each of its rooms to each other.
    Together,
    /// They lead to and from its origin too.
    Ranging,
}

pub(super) fn bond(passages: &BTreeSet<Passage>, walks: &Walks) -> Option<Bond> {
    let rooms = walks.exits.len();
    let initial: Vec<_> = walks.latches.iter().map(|latch| latch.1[0]).collect();
    let from_start = initial.iter().map(|&holds| holds.then(|| initial.clone()));
    let mut landmarks =
        Landmarks { rooms, implied: vec![None; rooms].into_iter().chain(from_start).collect(), initial };
    while passages.iter().filter(|passage| landmarks.learn(passage)).count() > 0 {}

    let mut bond = Bond::Ranging;
    for (passage, holds) in passages.iter().filter_map(|passage| Some((passage, landmarks.after(passage)?))) {
        let leads = |from, to: RoomId| walks.reach(from, &holds, Some(to))[to.index()];
        let first = *passage.rooms.first()?;
        let is_joined = |&room: &RoomId| leads(first, room) && leads(room, first);
        passage.rooms.iter().all(is_joined).then_some(())?;
        if !passage.origin.iter().all(is_joined) {
            bond = Bond::Together;
        }
    }
    Some(bond)
}
