//! Finds the parts of a graph that may keep control from the player for ever. A slice must keep them even where they
//! change nothing, and `stalls` decides whether they do.

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::ScriptKey;
use super::graph::{Fork, Graph, Interned, Mark, Node, NodeId, When};

/// The menus, interruptions and jumps that can come round again with no rest between, and no way out that is always open.
pub(crate) fn loops(graph: &Graph, nodes: &[NodeId]) -> FxHashSet<NodeId> {
    let ways_of = |node: NodeId| match &graph.nodes[node.index()] {
        Node::Fork(Fork::Menu(_), ways) => Some((node, ways.clone())),
        Node::Note(Mark::Interrupts(_) | Mark::Jumps(_), next) => Some((node, vec![(When::ALWAYS, *next)])),
        _ => None,
    };
    let mut suspects = nodes.iter().copied().filter_map(ways_of).collect::<Vec<_>>();
    // Once a menu is known to have a way out, only that way is followed. What leads back to it can then be left too.
    let mut ways_out = FxHashMap::default();
    while !suspects.is_empty() {
        let component = components(graph, &ways_out, suspects.iter().map(|suspect| suspect.0));
        let known = ways_out.len();
        suspects.retain(|(node, ways)| {
            let leaves = |next: NodeId| component[next.index()] != component[node.index()];
            if ways.iter().all(|way| leaves(way.1)) {
                return false;
            }
            let way_out = ways.iter().find(|way| way.0 == When::ALWAYS && leaves(way.1));
            ways_out.extend(way_out.map(|way| (*node, way.1)));
            way_out.is_none()
        });
        if ways_out.len() == known {
            break;
        }
    }
    suspects.into_iter().map(|suspect| suspect.0).collect()
}

/// The scripts that can take the foreground when a brief timer runs out.
pub(crate) fn interrupting_scripts(graph: &Graph) -> FxHashSet<ScriptKey> {
    let brief = graph.events.iter().filter(|event| graph.brief_timers.contains_key(&event.input));
    let (mut found, mut next) = (brief.map(|event| event.next).collect::<Interned<_>>(), 0);
    let mut scripts = FxHashSet::default();
    while let Some(&node) = found.get_index(next) {
        match &graph.nodes[node.index()] {
            Node::Note(Mark::Interrupts(script), _) => _ = scripts.insert(*script),
            other => found.extend(other.successors()),
        }
        next += 1;
    }
    scripts
}

/// For each node that `roots` lead to, a number that it shares with just the nodes that it is in a cycle with.
fn components(graph: &Graph, only: &FxHashMap<NodeId, NodeId>, roots: impl Iterator<Item = NodeId>) -> Vec<u32> {
    let unseen = vec![0; graph.nodes.len()];
    let mut search = Tarjan { graph, only, count: 0, number: unseen.clone(), component: unseen, stack: Vec::new() };
    for root in roots {
        search.visit(root);
    }
    search.component
}

struct Tarjan<'a> {
    graph: &'a Graph,
    /// The one successor to follow from some nodes.
    only: &'a FxHashMap<NodeId, NodeId>,
    count: u32,
    /// Both are 0 until they are known.
    number: Vec<u32>,
    component: Vec<u32>,
    stack: Vec<NodeId>,
}

impl Tarjan<'_> {
    /// Answers the least number on the stack that the node leads to.
    fn visit(&mut self, node: NodeId) -> u32 {
        match (self.number[node.index()], self.component[node.index()]) {
            (0, _) => {}
            (number, 0) => return number,
            _ => return u32::MAX,
        }
        self.count += 1;
        let (number, below) = (self.count, self.stack.len());
        self.number[node.index()] = number;
        self.stack.push(node);
        let graph = self.graph;
        let least = match self.only.get(&node) {
            Some(&next) => self.visit(next),
            None => graph.nodes[node.index()].successors().map(|next| self.visit(next)).fold(number, u32::min),
        };
        if least < number {
            return least;
        }
        for member in self.stack.drain(below..) {
            self.component[member.index()] = number;
        }
        u32::MAX
    }
}
