//! What a load does only to the save of another release.

use rustc_hash::FxHashMap;
use wayfare_format::{Flow, Name, Op, Story, Value};

use super::reading::Reader;
use crate::rules::{Fact, next_branch};

/// By its tally's key: how many branches each `nth` and `cycle` has, and whether it wraps.
pub(super) struct Lengths(FxHashMap<Name, (usize, bool)>);

impl Lengths {
    pub fn of(story: &Story) -> Self {
        let length = |op: &Op| {
            let Op::Flow(Flow::Next { tally, branches, wraps }) = op else { return None };
            Some((tally.key, (branches.len(), *wraps)))
        };
        Self(story.ops().filter_map(length).collect())
    }

    /// A count beyond the end of a list that has been shortened becomes the count of the branch that it would take.
    pub fn fit(&self, fact: Fact, value: Value) -> Option<Value> {
        let Fact::Tally(_, key) = fact else { return Some(value) };
        let Some(&(branches, wraps)) = self.0.get(&key) else { return Some(value) };
        let (branch, _) = next_branch(value.number().unwrap_or(0).max(0) as usize, branches, wraps);
        (branch > 0).then_some(Value::Int(branch as i64))
    }
}

impl Reader<'_> {
    /// Fits a moment that has been read to this release, and runs the commands of the migrations that it has missed.
    pub(super) fn update(&mut self) {
        let lengths = Lengths::of(self.content.story());
        for (fact, value) in self.parts.facts.clone().iter() {
            self.parts.facts.set(fact, lengths.fit(fact, value));
        }
        for block in self.renames.0.iter().filter_map(|step| step.commands) {
            self.parts.run(self.content).migrate(block);
        }
    }
}
