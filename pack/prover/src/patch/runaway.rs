//! Finds whether the engine may have stopped a loop in the old release. Play then goes on from a state that no graph has.

use super::saves::ahead;
use crate::budget::{Budget, Spent};
use crate::cycles;
use crate::graph::{Fork, Graph, Mark, Node, NodeId};
use crate::machine::Machine;
use crate::party::Party;
use crate::slice::Slice;
use crate::symbolic::Symbolic;

pub(super) fn is_possible(graph: &Graph, memory: usize, budget: &Budget) -> Spent<bool> {
    if !has_suspects(graph) {
        return Ok(false);
    }
    let slice = Slice::new(graph, |mark| matches!(mark, Mark::Savepoint(_)), budget)?;
    let machine = Machine::new(graph, &slice, 0, budget)?;
    let party = Party::of(&machine, graph, budget)?;
    let (mut symbolic, reach) = Symbolic::explore(&machine, party, (memory, budget), |_| {})?;
    symbolic.can_run_away(&reach)
}

/// Whether it has such a loop, if every test may go either way.
fn has_suspects(graph: &Graph) -> bool {
    let (nodes, node) = (graph.post_order(), |id: NodeId| &graph.nodes[id.index()]);
    let savepoints = nodes.iter().copied().filter(|&it| matches!(node(it), Node::Note(Mark::Savepoint(_), _)));
    let retries =
        |from| ahead(graph, from, |it| matches!(node(it), Node::Fork(Fork::Menu(_), _))).contains(&NodeId::RETRY);
    savepoints.chain([graph.start]).any(retries)
        || cycles::loops(graph, &nodes).into_iter().any(|it| matches!(node(it), Node::Note(Mark::Jumps(_), _)))
}
