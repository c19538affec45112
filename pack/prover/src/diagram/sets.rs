//! Sets of states.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Diagrams, Operation, Relation};
use crate::budget::Spent;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Set(pub(super) u32);

impl Set {
    pub const EMPTY: Self = Self(0);
    /// The terminal. Above the last level it may stand only where a set bounds another.
    pub const ALL: Self = Self(1);

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

/// For each level, the pairs of nodes that the same values lead to in two sets.
pub(crate) struct Frontiers(Vec<Vec<(Set, Set)>>);

impl Diagrams<'_, '_> {
    pub(super) fn level(&self, set: Set) -> usize {
        self.sets.words[set.0 as usize] as usize
    }

    pub(super) fn child(&self, set: Set, value: u32) -> Set {
        if set.0 <= 1 { set } else { Set(self.sets.words[(set.0 + 1 + value) as usize]) }
    }

    /// Starts a node with no children, and answers where in the scratch they will be.
    pub(super) fn open(&mut self, level: usize) -> Spent<usize> {
        let size = self.sizes[level] as usize;
        self.spend(size)?;
        self.scratch.push(level as u32);
        let at = self.scratch.len();
        self.scratch.resize(at + size, 0);
        Ok(at)
    }

    pub(super) fn close(&mut self, at: usize) -> Set {
        let mut set = Set::EMPTY;
        if self.scratch[at..].iter().any(|&child| child != 0) {
            let before = self.sets.count();
            set = Set(self.sets.intern(&self.scratch[at - 1..]));
            self.load[self.scratch[at - 1] as usize] += (self.sets.count() - before) as u64;
        }
        self.scratch.truncate(at - 1);
        set
    }

    pub fn single(&mut self, state: &[u32]) -> Spent<Set> {
        let mut set = Set::ALL;
        for (level, &value) in state.iter().enumerate().rev() {
            let at = self.open(level)?;
            self.scratch[at + value as usize] = set.0;
            set = self.close(at);
        }
        Ok(set)
    }

    pub fn everything(&mut self) -> Spent<Set> {
        let mut set = Set::ALL;
        for level in (0..self.sizes.len()).rev() {
            let at = self.open(level)?;
            self.scratch[at..].fill(set.0);
            set = self.close(at);
        }
        Ok(set)
    }

    pub fn contains(&self, mut set: Set, state: impl IntoIterator<Item = u32>) -> bool {
        for value in state {
            set = self.child(set, value);
            if set.is_empty() {
                break;
            }
        }
        !set.is_empty()
    }

    pub fn union(&mut self, a: Set, b: Set) -> Spent<Set> {
        if a == b || b.is_empty() {
            return Ok(a);
        }
        if a.is_empty() {
            return Ok(b);
        }
        self.pairwise([a.0.min(b.0), a.0.max(b.0), Operation::Union as u32], Self::union)
    }

    pub fn both(&mut self, a: Set, b: Set) -> Spent<Set> {
        if a == b || b == Set::ALL || a.is_empty() {
            return Ok(a);
        }
        if a == Set::ALL || b.is_empty() {
            return Ok(b);
        }
        self.pairwise([a.0.min(b.0), a.0.max(b.0), Operation::Both as u32], Self::both)
    }

    pub fn without(&mut self, a: Set, b: Set) -> Spent<Set> {
        if a == b || a.is_empty() || b == Set::ALL {
            return Ok(Set::EMPTY);
        }
        if b.is_empty() {
            return Ok(a);
        }
        self.pairwise([a.0, b.0, Operation::Without as u32], Self::without)
    }

    fn pairwise(&mut self, key: [u32; 3], combine: impl Fn(&mut Self, Set, Set) -> Spent<Set>) -> Spent<Set> {
        if let Some(known) = self.memo.get(key) {
            return Ok(Set(known));
        }
        let (a, b) = (Set(key[0]), Set(key[1]));
        let level = self.level(a);
        let at = self.open(level)?;
        for value in 0..self.sizes[level] {
            self.scratch[at + value as usize] = combine(self, self.child(a, value), self.child(b, value))?.0;
        }
        let set = self.close(at);
        Ok(Set(self.memo.put(key, set.0)))
    }

    /// The states of `within` that `relation` leads to from `from`.
    pub fn image(&mut self, from: Set, relation: Relation, within: Set) -> Spent<Set> {
        if from.is_empty() || within.is_empty() || relation == Relation::NONE {
            return Ok(Set::EMPTY);
        }
        if relation == Relation::SAME {
            return self.both(from, within);
        }
        let key = [from.0, relation.0, within.0];
        if let Some(known) = self.images.get(key) {
            return Ok(Set(known));
        }
        let level = self.level(from);
        let at = self.open(level)?;
        for index in 0..self.edge_count(relation, level) {
            let (old, new, rest) = self.edge(relation, level, index);
            let found = self.image(self.child(from, old), rest, self.child(within, new))?;
            self.scratch[at + new as usize] = self.union(Set(self.scratch[at + new as usize]), found)?.0;
        }
        let set = self.close(at);
        Ok(Set(self.images.put(key, set.0)))
    }

    /// The states of `within` that `relation` leads from into `to`.
    pub fn before(&mut self, to: Set, relation: Relation, within: Set) -> Spent<Set> {
        let reversed = self.reversed(relation)?;
        self.image(to, reversed, within)
    }

    /// Prepares for asking of many relations whether they lead from `from` into `to`.
    pub fn frontiers(&mut self, from: Set, to: Set) -> Spent<Frontiers> {
        let mut levels = vec![if from.is_empty() || to.is_empty() { vec![] } else { vec![(from, to)] }];
        for level in 0..self.sizes.len() {
            let mut seen = FxHashSet::default();
            let below = levels[level]
                .iter()
                .flat_map(|&(a, b)| (0..self.sizes[level]).map(move |value| (a, b, value)))
                .map(|(a, b, value)| (self.child(a, value), self.child(b, value)))
                .filter(|&(a, b)| !a.is_empty() && !b.is_empty() && seen.insert((a, b)))
                .collect::<Vec<_>>();
            self.spend(below.len())?;
            levels.push(below);
        }
        Ok(Frontiers(levels))
    }

    pub fn crosses(&mut self, frontiers: &Frontiers, relation: Relation) -> Spent<bool> {
        for &(from, to) in &frontiers.0[self.top(relation).min(self.sizes.len())] {
            if self.leads(from, relation, to)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the image is not empty, without building it.
    pub fn leads(&mut self, from: Set, relation: Relation, to: Set) -> Spent<bool> {
        if from.is_empty() || to.is_empty() || relation == Relation::NONE {
            return Ok(false);
        }
        if relation == Relation::SAME && (to == Set::ALL || from == to) {
            return Ok(true);
        }
        let key = [from.0, relation.0, to.0];
        if let Some(known) = self.meetings.get(key) {
            return Ok(known == 1);
        }
        let level = self.level(from);
        self.spend(2)?;
        let mut found = false;
        for index in 0..self.edge_count(relation, level) {
            let (old, new, rest) = self.edge(relation, level, index);
            found = self.leads(self.child(from, old), rest, self.child(to, new))?;
            if found {
                break;
            }
        }
        self.meetings.put(key, found.into());
        Ok(found)
    }

    /// The state of the set whose values cost least in all.
    pub fn cheapest(&self, set: Set, cost: &impl Fn(usize, u32) -> u64) -> Option<Vec<u32>> {
        let mut best = FxHashMap::default();
        self.rank(set, cost, &mut best)?;
        let mut at = set;
        let follow = |_| {
            let value = best[&at].1;
            at = self.child(at, value);
            value
        };
        Some((0..self.sizes.len()).map(follow).collect())
    }

    fn rank(&self, set: Set, cost: &impl Fn(usize, u32) -> u64, best: &mut FxHashMap<Set, (u64, u32)>) -> Option<u64> {
        if set.0 <= 1 {
            return (set == Set::ALL).then_some(0);
        }
        if let Some(known) = best.get(&set) {
            return Some(known.0);
        }
        let level = self.level(set);
        let least = (0..self.sizes[level])
            .filter_map(|value| Some((self.rank(self.child(set, value), cost, best)? + cost(level, value), value)))
            .min()?;
        best.insert(set, least);
        Some(least.0)
    }

    /// For each level, which values some state of the set has.
    pub fn values(&mut self, set: Set) -> Spent<Vec<Vec<bool>>> {
        let Frontiers(levels) = self.frontiers(set, Set::ALL)?;
        let taken = |nodes: &[(Set, Set)], value| nodes.iter().any(|&(node, _)| !self.child(node, value).is_empty());
        Ok(self
            .sizes
            .iter()
            .zip(levels)
            .map(|(&size, nodes)| (0..size).map(|value| taken(&nodes, value)).collect())
            .collect())
    }

    /// How many states the set has.
    pub fn count(&self, set: Set) -> f64 {
        self.count_below(set, &mut FxHashMap::default())
    }

    fn count_below(&self, set: Set, known: &mut FxHashMap<Set, f64>) -> f64 {
        if set.0 <= 1 {
            return set.0.into();
        }
        if let Some(&count) = known.get(&set) {
            return count;
        }
        let count = (0..self.sizes[self.level(set)]).map(|value| self.count_below(self.child(set, value), known)).sum();
        known.insert(set, count);
        count
    }
}
