//! The lines of Yarn nodes whose reach is reported.

use wayfare_format::{Op, Pc, Story};

use super::Site;

/// Each line of a node that is not sure to be said once the line before it has been.
pub(crate) fn passages(story: &Story) -> impl Iterator<Item = Site> {
    story.nodes().flat_map(|(.., block)| {
        let (ops, mut follows_a_line) = (&story[block].ops, false);
        let flows = (0..).zip(ops).filter(|(_, op)| op.flow().is_some());
        let mut joins: Vec<Pc> = flows.flat_map(|(pc, op)| op.successors(pc)).map(|way| way.to).collect();
        joins.sort_unstable();
        let begins_one = move |&(pc, op): &(Pc, &Op)| {
            follows_a_line &= op.flow().is_none() && joins.binary_search(&pc).is_err();
            op.speech().is_some() && !std::mem::replace(&mut follows_a_line, true)
        };
        (0..).zip(ops).filter(begins_one).map(move |(pc, _)| Site { block, pc })
    })
}
