//! Every state that some moves lead to, by saturation.
//!
//! A node is closed under the moves that start at its level or below before any node above sees it. The diagrams on
//! the way then stay near the size of the result, where a breadth-first search would have to tell distances apart.

use super::{Diagrams, Relation, Set};
use crate::budget::Spent;

/// How many times each group of moves gets a turn of its own, before all are applied together.
const ROUNDS: usize = 3;

/// Relations by their top level.
struct Group(Vec<Vec<Relation>>);

/// Groups that have little to do with each other close far more cheaply in turns than together.
pub(crate) struct Moves(Vec<Group>);

impl Moves {
    pub fn all(&self) -> impl Iterator<Item = Relation> {
        self.0.iter().flat_map(|group| &group.0).flatten().copied()
    }
}

impl Diagrams<'_, '_> {
    pub fn moves(&mut self, groups: Vec<Vec<Relation>>) -> Spent<Moves> {
        let groups = groups.into_iter().filter(|group| !group.is_empty());
        Ok(Moves(groups.map(|group| self.group(group)).collect::<Spent<_>>()?))
    }

    fn group(&mut self, mut relations: Vec<Relation>) -> Spent<Group> {
        relations.sort_unstable();
        relations.dedup();
        let mut levels = vec![Vec::new(); self.sizes.len()];
        for relation in relations.into_iter().filter(|&relation| relation > Relation::SAME) {
            levels[self.top(relation)].push(relation);
        }
        Ok(Group(levels.into_iter().map(|level| self.join(level)).collect::<Spent<_>>()?))
    }

    /// Unites relations in pairs for as long as that is no larger than keeping them apart: a union of many unrelated
    /// conditions has to tell every combination of them.
    fn join(&mut self, relations: Vec<Relation>) -> Spent<Vec<Relation>> {
        let mut open = relations.into_iter().map(|relation| (relation, self.weight(relation))).collect::<Vec<_>>();
        let mut done = Vec::new();
        while open.len() > 1 {
            let mut next = Vec::new();
            for pair in open.chunks(2) {
                let &[a, b] = pair else {
                    next.extend(pair);
                    continue;
                };
                let united = self.either(a.0, b.0)?;
                if self.weight(united) <= (a.1 + b.1) * 2 {
                    next.push((united, a.1 + b.1));
                } else {
                    done.extend([a.0, b.0]);
                }
            }
            open = next;
        }
        done.extend(open.first().map(|last| last.0));
        Ok(done)
    }

    pub fn backwards(&mut self, moves: &Moves) -> Spent<Moves> {
        let mut reverse = |level: &Vec<Relation>| level.iter().map(|&relation| self.reversed(relation)).collect();
        let groups = moves.0.iter().map(|group| group.0.iter().map(&mut reverse).collect::<Spent<_>>().map(Group));
        Ok(Moves(groups.collect::<Spent<_>>()?))
    }

    /// The states that `moves` lead to from `from`, in any number of steps that stay in `within`.
    pub fn closure(&mut self, mut from: Set, moves: &Moves, within: Set) -> Spent<Set> {
        // How many groups in a row the set is closed under.
        let mut closed = 0;
        for group in moves.0.iter().cycle().take(ROUNDS * moves.0.len()) {
            self.closures.clear();
            let more = self.saturate(from, group, within)?;
            closed = if more == from { closed + 1 } else { 1 };
            from = more;
            if closed == moves.0.len() {
                return Ok(from);
            }
        }
        let all = self.group(moves.all().collect())?;
        self.closures.clear();
        self.saturate(from, &all, within)
    }

    fn saturate(&mut self, set: Set, moves: &Group, within: Set) -> Spent<Set> {
        if within.is_empty() {
            return Ok(within);
        }
        if set.0 <= 1 || set == within {
            return Ok(set);
        }
        let key = [set.0, Relation::SAME.0, within.0];
        if let Some(known) = self.closures.get(key) {
            return Ok(Set(known));
        }
        let level = self.level(set);
        let at = self.open(level)?;
        for value in 0..self.sizes[level] {
            self.scratch[at + value as usize] =
                self.saturate(self.child(set, value), moves, self.child(within, value))?.0;
        }
        let closed = self.exhaust(level, at, moves, within)?;
        Ok(Set(self.closures.put(key, closed.0)))
    }

    /// The closed image of a closed set.
    fn fire(&mut self, set: Set, relation: Relation, moves: &Group, within: Set) -> Spent<Set> {
        if set.is_empty() || within.is_empty() {
            return Ok(Set::EMPTY);
        }
        if relation == Relation::SAME {
            return if within == Set::ALL { Ok(set) } else { self.saturate(set, moves, within) };
        }
        let key = [set.0, relation.0, within.0];
        if let Some(known) = self.closures.get(key) {
            return Ok(Set(known));
        }
        let level = self.level(set);
        let at = self.open(level)?;
        for index in 0..self.edge_count(relation, level) {
            let (old, new, rest) = self.edge(relation, level, index);
            let found = self.fire(self.child(set, old), rest, moves, self.child(within, new))?;
            self.scratch[at + new as usize] = self.union(Set(self.scratch[at + new as usize]), found)?.0;
        }
        let closed = if within == Set::ALL && self.is_built(at, set) {
            self.scratch.truncate(at - 1);
            set
        } else {
            self.exhaust(level, at, moves, within)?
        };
        Ok(Set(self.closures.put(key, closed.0)))
    }

    fn is_built(&self, at: usize, set: Set) -> bool {
        set.0 > 1 && self.sets.words[set.0 as usize + 1..].starts_with(&self.scratch[at..])
    }

    /// Applies the moves of `level` to the node being built until they add nothing, and closes it.
    fn exhaust(&mut self, level: usize, at: usize, moves: &Group, within: Set) -> Spent<Set> {
        let size = self.sizes[level] as usize;
        if moves.0[level].is_empty() {
            return Ok(self.close(at));
        }
        // After the children come, for each value, the child that the moves last saw; then the values to look at.
        let (seen, open) = (at + size, at + 2 * size);
        self.scratch.resize(open, 0);
        self.scratch.extend(0..size as u32);
        while self.scratch.len() > open {
            let old = self.scratch.pop().unwrap_or_default() as usize;
            if self.scratch[at + old] == self.scratch[seen + old] {
                continue;
            }
            self.scratch[seen + old] = self.scratch[at + old];
            self.spend(moves.0[level].len())?;
            for &relation in &moves.0[level] {
                for index in self.edges_from(relation, level, old as u32) {
                    let (_, new, rest) = self.edge(relation, level, index);
                    let (had, bound) = (Set(self.scratch[at + new as usize]), self.child(within, new));
                    if had == bound {
                        continue;
                    }
                    let found = self.fire(Set(self.scratch[at + old]), rest, moves, bound)?;
                    let united = self.union(had, found)?;
                    if united != had {
                        self.scratch[at + new as usize] = united.0;
                        self.scratch.push(new);
                    }
                }
            }
        }
        self.scratch.truncate(seen);
        Ok(self.close(at))
    }
}
