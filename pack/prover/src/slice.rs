//! Finds the part of a graph that can bear on the question asked.
//!
//! Where the heroes are, the end and the invariants matter. So does a write to a cell that matters, a fork whose ways
//! differ in what matters, and every cell that such a fork reads. So does a loop that
//! may never be left. The rest can be dropped without changing any answer.

use rustc_hash::FxHashSet;

use super::budget::{Budget, Spent};
use super::cycles::loops;
use super::graph::{Cell, Fork, Graph, Mark, Node, NodeId, Test, When};

pub(crate) struct Slice {
    pub matters: Vec<bool>,
    /// For each cell, what the kept forks ask of it.
    pub tests: Vec<Vec<Test>>,
    /// For each node, the first kept one that it comes to; none if it only goes round in circles.
    next_kept: Vec<Option<NodeId>>,
    pub kept: Vec<NodeId>,
    /// What may come round for ever. It is kept with all its ways.
    pub loops: FxHashSet<NodeId>,
}

impl Slice {
    pub fn new(graph: &Graph, wanted: impl Fn(Mark) -> bool, budget: &Budget) -> Spent<Self> {
        let order = graph.post_order();
        let mut slice = Self {
            matters: (0..graph.cells.len()).map(|cell| cell <= graph.heroes * graph.rooms).collect(),
            tests: vec![Vec::new(); graph.cells.len()],
            next_kept: Vec::new(),
            kept: Vec::new(),
            loops: loops(graph, &order),
        };
        let mut is_read = vec![false; graph.formulas.len()];
        let mut reads = graph.invariants.clone();
        let mut keeps = vec![false; graph.nodes.len()];
        for node in &slice.loops {
            keeps[node.index()] = true;
        }
        loop {
            let mut is_stable = !slice.next_kept.is_empty();
            for when in reads.drain(..) {
                let mut seen = |part: When| std::mem::replace(&mut is_read[part.index()], true);
                graph.tests_in(when, &mut seen, &mut |cell: Cell, test| {
                    is_stable &= std::mem::replace(&mut slice.matters[cell.index()], true);
                    slice.tests[cell.index()].push(test);
                });
            }
            if is_stable {
                slice.kept = order.into_iter().filter(|node| keeps[node.index()]).collect();
                return Ok(slice);
            }
            for &node in &order {
                keeps[node.index()] = match &graph.nodes[node.index()] {
                    Node::Rest | Node::End | Node::Lost | Node::Unfinished | Node::Retry | Node::TooDeep => true,
                    Node::Write(cell, ..) | Node::Map(cell, ..) => slice.matters[cell.index()],
                    Node::Note(mark, _) => wanted(*mark) || keeps[node.index()],
                    Node::Jump(_) | Node::Fork(..) => keeps[node.index()],
                };
            }
            slice.next_kept = vec![None; graph.nodes.len()];
            while slice.pass(graph, &order, &mut keeps) {
                budget.check(0)?;
            }
            for &node in order.iter().filter(|node| keeps[node.index()]) {
                reads.extend(slice.ways(graph, node).map(|way| way.1));
            }
        }
    }

    /// Answers whether anything changed.
    fn pass(&mut self, graph: &Graph, order: &[NodeId], keeps: &mut [bool]) -> bool {
        let mut changed = false;
        for &node in order {
            let mut ahead = graph.nodes[node.index()].successors().filter_map(|next| self.next_kept[next.index()]);
            let first = ahead.next();
            keeps[node.index()] = keeps[node.index()] || ahead.any(|other| Some(other) != first);
            let next = if keeps[node.index()] { Some(node) } else { first };
            changed |= std::mem::replace(&mut self.next_kept[node.index()], next) != next;
        }
        changed
    }

    pub fn next_kept(&self, node: NodeId) -> NodeId {
        self.next_kept[node.index()].unwrap_or(NodeId::REST)
    }

    /// The ways of a kept fork, with their numbers, but for a menu's that lead nowhere new.
    pub fn ways<'a>(&'a self, graph: &'a Graph, node: NodeId) -> impl Iterator<Item = (u32, When, NodeId)> + 'a {
        let (may_skip, ways) = match &graph.nodes[node.index()] {
            Node::Fork(fork, ways) => (matches!(fork, Fork::Menu(_)) && !self.loops.contains(&node), &ways[..]),
            _ => (false, &[][..]),
        };
        let free = ways.iter().rposition(|way| way.0 == When::ALWAYS).map(|last| (last, self.next_kept(ways[last].1)));
        ways.iter().enumerate().filter_map(move |(number, &(when, next))| {
            let next = self.next_kept(next);
            let is_idle = next == node || free.is_some_and(|(last, to)| last != number && to == next);
            (!(may_skip && is_idle)).then_some((number as u32, when, next))
        })
    }
}
