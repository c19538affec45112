//! Relations between states. One names only the levels that it reads or changes.

use rustc_hash::FxHashSet;

use super::{Diagrams, Operation};
use crate::budget::Spent;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Relation(pub(super) u32);

impl Relation {
    pub const NONE: Self = Self(0);
    /// Leads from each state to itself.
    pub const SAME: Self = Self(1);
}

/// An old value, a new value, and what holds of the levels below.
type Edge = (u32, u32, Relation);

impl Diagrams<'_, '_> {
    /// The first level that the relation reads or changes; past the last for the terminals.
    pub fn top(&self, relation: Relation) -> usize {
        self.relations.words[relation.0 as usize] as usize
    }

    /// The edges at `level`, which may lie above the relation's top.
    pub(super) fn edge_count(&self, relation: Relation, level: usize) -> u32 {
        if self.top(relation) == level { self.relations.words[relation.0 as usize + 1] } else { self.sizes[level] }
    }

    pub(super) fn edge(&self, relation: Relation, level: usize, index: u32) -> Edge {
        if self.top(relation) != level {
            return (index, index, relation);
        }
        let edge = &self.relations.words[(relation.0 + 2 + 3 * index) as usize..][..3];
        (edge[0], edge[1], Relation(edge[2]))
    }

    /// The indexes of the edges that start at `old`.
    pub(super) fn edges_from(&self, relation: Relation, level: usize, old: u32) -> std::ops::Range<u32> {
        if self.top(relation) != level {
            return old..old + 1;
        }
        let words = &self.relations.words[relation.0 as usize + 2..][..3 * self.edge_count(relation, level) as usize];
        let edges = words.as_chunks::<3>().0;
        edges.partition_point(|edge| edge[0] < old) as u32..edges.partition_point(|edge| edge[0] <= old) as u32
    }

    fn edges(&self, relation: Relation, level: usize) -> impl Iterator<Item = Edge> {
        (0..self.edge_count(relation, level)).map(move |index| self.edge(relation, level, index))
    }

    /// The edges may come in any order, and several may join the same values.
    pub fn relation(&mut self, level: usize, mut edges: Vec<Edge>) -> Spent<Relation> {
        self.spend(edges.len() * 2)?;
        edges.retain(|edge| edge.2 != Relation::NONE);
        edges.sort();
        let mut run = Vec::with_capacity(2 + 3 * edges.len());
        run.extend([level as u32, 0]);
        for same in edges.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let rest = same.iter().try_fold(Relation::NONE, |rest, edge| self.either(rest, edge.2))?;
            run.extend([same[0].0, same[0].1, rest.0]);
            run[1] += 1;
        }
        let keeps = |edge: &[u32]| edge[0] == edge[1] && edge[2] == run[4];
        Ok(match run[1] {
            0 => Relation::NONE,
            count if count == self.sizes[level] && run[2..].chunks(3).all(keeps) => Relation(run[4]),
            _ => Relation(self.relations.intern(&run)),
        })
    }

    fn remembered(&mut self, key: [u32; 3], make: impl FnOnce(&mut Self) -> Spent<Relation>) -> Spent<Relation> {
        if let Some(known) = self.memo.get(key) {
            return Ok(Relation(known));
        }
        let made = make(self)?;
        Ok(Relation(self.memo.put(key, made.0)))
    }

    pub fn either(&mut self, a: Relation, b: Relation) -> Spent<Relation> {
        if a == b || a == Relation::NONE || b == Relation::NONE {
            return Ok(a.max(b));
        }
        self.remembered([a.min(b).0, a.max(b).0, Operation::Either as u32], |this| {
            let level = this.top(a).min(this.top(b));
            this.relation(level, this.edges(a, level).chain(this.edges(b, level)).collect())
        })
    }

    pub fn common(&mut self, a: Relation, b: Relation) -> Spent<Relation> {
        if a == b || a == Relation::NONE || b == Relation::NONE {
            return Ok(a.min(b));
        }
        self.remembered([a.min(b).0, a.max(b).0, Operation::Common as u32], |this| {
            let level = this.top(a).min(this.top(b));
            let mut edges = Vec::new();
            for (old, new, first) in this.edges(a, level).collect::<Vec<_>>() {
                for index in this.edges_from(b, level, old) {
                    let (_, other, second) = this.edge(b, level, index);
                    if other == new {
                        edges.push((old, new, this.common(first, second)?));
                    }
                }
            }
            this.relation(level, edges)
        })
    }

    /// `a`, and then `b`.
    pub fn then(&mut self, a: Relation, b: Relation) -> Spent<Relation> {
        match a.min(b) {
            Relation::NONE => return Ok(Relation::NONE),
            Relation::SAME => return Ok(a.max(b)),
            _ => {}
        }
        self.remembered([a.0, b.0, Operation::Then as u32], |this| {
            let level = this.top(a).min(this.top(b));
            let mut edges = Vec::new();
            for first in 0..this.edge_count(a, level) {
                let (old, between, first) = this.edge(a, level, first);
                for second in this.edges_from(b, level, between) {
                    let (_, new, second) = this.edge(b, level, second);
                    this.spend(1)?;
                    edges.push((old, new, this.then(first, second)?));
                }
            }
            this.relation(level, edges)
        })
    }

    pub fn reversed(&mut self, relation: Relation) -> Spent<Relation> {
        if relation <= Relation::SAME {
            return Ok(relation);
        }
        self.remembered([relation.0, 0, Operation::Reversed as u32], |this| {
            let level = this.top(relation);
            let mut edges = this.edges(relation, level).collect::<Vec<_>>();
            for edge in &mut edges {
                *edge = (edge.1, edge.0, this.reversed(edge.2)?);
            }
            this.relation(level, edges)
        })
    }

    /// Without the pairs of a state and itself.
    pub fn changes(&mut self, relation: Relation) -> Spent<Relation> {
        if relation <= Relation::SAME {
            return Ok(Relation::NONE);
        }
        self.remembered([relation.0, 0, Operation::Changes as u32], |this| {
            let level = this.top(relation);
            let mut edges = this.edges(relation, level).collect::<Vec<_>>();
            for edge in edges.iter_mut().filter(|edge| edge.0 == edge.1) {
                edge.2 = this.changes(edge.2)?;
            }
            this.relation(level, edges)
        })
    }

    /// Keeps the states that the relation leads anywhere from.
    pub fn enabled(&mut self, relation: Relation) -> Spent<Relation> {
        if relation <= Relation::SAME {
            return Ok(relation);
        }
        self.remembered([relation.0, 0, Operation::Enabled as u32], |this| {
            let level = this.top(relation);
            let mut edges = this.edges(relation, level).collect::<Vec<_>>();
            for edge in &mut edges {
                *edge = (edge.0, edge.0, this.enabled(edge.2)?);
            }
            this.relation(level, edges)
        })
    }

    /// How many nodes the relation has.
    pub(super) fn weight(&self, relation: Relation) -> usize {
        let (mut seen, mut open) = (FxHashSet::default(), vec![relation]);
        while let Some(next) = open.pop() {
            if next > Relation::SAME && seen.insert(next) {
                open.extend(self.edges(next, self.top(next)).map(|edge| edge.2));
            }
        }
        seen.len()
    }
}
