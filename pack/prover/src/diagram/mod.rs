//! Multi-valued decision diagrams: sets of states, relations between states, and closure by saturation.
//!
//! A state gives each level a value below that level's size. Level 0 is at the top.

mod closure;
mod relations;
mod sets;
mod tables;
#[cfg(test)]
mod tests;

pub(super) use closure::Moves;
pub(super) use relations::Relation;
pub(super) use sets::{Frontiers, Set};
use tables::{Memo, Nodes};

use super::budget::{Budget, Spent, Stop};

/// Tells apart the operations that share a memo. These stand where no node can.
#[derive(Clone, Copy)]
#[repr(u32)]
enum Operation {
    Union = u32::MAX - 16,
    Both,
    Without,
    Either,
    Common,
    Then,
    Reversed,
    Changes,
    Enabled,
}

pub(super) struct Diagrams<'a, 'b> {
    sizes: Vec<u32>,
    /// A level, then a child for each value. No level is ever skipped.
    sets: Nodes,
    /// A level, a count, then that many of (from, to, child), sorted. A skipped level keeps its value.
    relations: Nodes,
    memo: Memo,
    images: Memo,
    meetings: Memo,
    /// Good for one closure only, since its results depend on the moves.
    closures: Memo,
    /// The set nodes being built, innermost last.
    scratch: Vec<u32>,
    steps: u32,
    /// How many set nodes each level has made.
    load: Vec<u64>,
    budget: &'a Budget<'b>,
}

impl<'a, 'b> Diagrams<'a, 'b> {
    pub fn new(sizes: Vec<u32>, memory: usize, budget: &'a Budget<'b>) -> Self {
        Self {
            load: vec![0; sizes.len()],
            sizes,
            sets: Nodes::new(),
            relations: Nodes::new(),
            memo: Memo::new(memory / 12),
            images: Memo::new(memory / 24),
            meetings: Memo::new(memory / 24),
            closures: Memo::new(memory / 6),
            scratch: Vec::new(),
            steps: 0,
            budget,
        }
    }

    pub fn bytes(&self) -> usize {
        let memos = [&self.memo, &self.images, &self.meetings, &self.closures];
        self.sets.bytes() + self.relations.bytes() + memos.iter().map(|memo| memo.bytes()).sum::<usize>()
    }

    pub fn load(&self) -> &[u64] {
        &self.load
    }

    fn spend(&mut self, steps: usize) -> Spent<()> {
        self.steps += steps as u32;
        if self.steps < 1 << 14 {
            return Ok(());
        }
        self.steps = 0;
        if self.sets.is_full() || self.relations.is_full() {
            return Err(Stop::Memory);
        }
        self.budget.check_growing(self.bytes(), self.sets.growth() + self.relations.growth())
    }
}
