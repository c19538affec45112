//! Writes nodes into a graph in the order that they run.

use wayfare_format::{BlockId, Value};

use crate::graph::{Cell, Change, Fork, Graph, Limit, Mark, Node, NodeId, Site, Test, When};

/// A fork at which every way counts. No instruction stands for it.
pub(super) const ANY_WAY: Fork = Fork::Random(Site { block: BlockId(u32::MAX), pc: 0 });

pub(super) struct Writer<'g> {
    pub graph: &'g mut Graph,
    first: NodeId,
    /// The node to write next.
    tail: NodeId,
}

impl<'g> Writer<'g> {
    pub fn new(graph: &'g mut Graph) -> Self {
        let first = graph.add(Node::Rest);
        Self { graph, first, tail: first }
    }

    /// Goes on to `next`, and gives the first node.
    pub fn finish(self, next: NodeId) -> NodeId {
        self.graph.nodes[self.tail.index()] = Node::Jump(next);
        self.first
    }

    fn then(&mut self, node: impl FnOnce(NodeId) -> Node) {
        let next = self.graph.add(Node::Rest);
        self.graph.nodes[std::mem::replace(&mut self.tail, next).index()] = node(next);
    }

    pub fn change(&mut self, cell: Cell, change: Change) {
        self.then(|next| Node::Write(cell, change, next));
    }

    pub fn set(&mut self, cell: Cell, value: Value) {
        self.change(cell, Change::Set(value));
    }

    /// The cell gets a value that the proof cannot follow, which is a limit only if the cell matters.
    pub fn lose_track(&mut self, cell: Cell) {
        self.then(|next| Node::Map(cell, [].into(), next));
    }

    pub fn give_up(&mut self, why: &'static str) {
        self.then(|_| Node::Note(Mark::Limit(Limit::Load(why)), NodeId::TOO_DEEP));
    }

    pub fn is(&mut self, cell: Cell, value: Value) -> When {
        self.graph.is(cell, Test::Exactly(value))
    }

    pub fn is_true(&mut self, cell: Cell) -> When {
        self.graph.is(cell, Test::True)
    }

    fn fork<T>(&mut self, fork: Fork, ways: Vec<(When, Option<T>)>, mut each: impl FnMut(&mut Self, T)) {
        let (at, join, mut written) = (self.tail, self.graph.add(Node::Rest), Vec::new());
        for (when, way) in ways {
            self.tail = self.graph.add(Node::Rest);
            written.push((when, self.tail));
            if let Some(way) = way {
                each(self, way);
            }
            self.graph.nodes[self.tail.index()] = Node::Jump(join);
        }
        (self.graph.nodes[at.index()], self.tail) = (Node::Fork(fork, written), join);
    }

    /// At most one of the cases may hold.
    pub fn cases<T>(&mut self, cases: Vec<(When, T)>, each: impl FnMut(&mut Self, T)) {
        let any = self.graph.any(cases.iter().map(|case| case.0).collect());
        if any != When::NEVER {
            let ways = cases.into_iter().map(|(when, case)| (when, Some(case))).chain([(self.graph.not(any), None)]);
            self.fork(Fork::Test, ways.collect(), each);
        }
    }

    pub fn when(&mut self, when: When, mut changes: impl FnMut(&mut Self)) {
        self.cases(vec![(when, ())], |writer, ()| changes(writer));
    }

    /// Gives the cell any one of the values, where none leaves it as it is.
    pub fn set_any(&mut self, cell: Cell, values: impl IntoIterator<Item = Option<Value>>) {
        let ways = values.into_iter().map(|value| (When::ALWAYS, value)).collect();
        self.fork(ANY_WAY, ways, |writer, value| writer.set(cell, value));
    }

    /// For each value that `from` may hold, the values that `to` may get; with none, the proof cannot follow it.
    pub fn convert(&mut self, from: Cell, to: Cell, values: impl IntoIterator<Item = (Value, Vec<Value>)>) {
        let changed =
            values.into_iter().filter(|(old, new)| from != to || new.is_empty() || new.iter().any(|it| it != old));
        let cases = changed.map(|(old, new)| (self.is(from, old), new)).collect();
        self.cases(cases, |writer, new| match new.is_empty() {
            true => writer.lose_track(to),
            false => writer.set_any(to, new.into_iter().map(Some)),
        });
    }
}
