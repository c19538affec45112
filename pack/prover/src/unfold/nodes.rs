//! Moves between the nodes of a dialogue, and picks among a group's lines or nodes.

use wayfare_engine::probe::{Cursor, Role, leave_nodes};
use wayfare_format::{Candidate, MOST_VIEWS, NodeMove, Pc, Pick};

use super::run::Run;
use crate::facts::{StateVar, StoryFact, number};
use crate::fiber::Frame;
use crate::graph::{Fork, Mark, Site, When};

impl Run<'_, '_> {
    pub(super) fn move_among_nodes(&mut self, how: NodeMove, cursor: Cursor) {
        let story = self.story;
        let frame = |role, node: usize, depth| Frame::of(story, role, story.routines[node].1, cursor.context, depth);
        if let NodeMove::Detour(node) = how {
            return self.fiber().frames.push(frame(Role::Detour, node.index(), cursor.depth + 1));
        }
        let (at, depth) = leave_nodes(&mut self.fiber().frames, how, |frame| match frame {
            Frame::Code(cursor) => Some(cursor),
            Frame::Step(..) => None,
        });
        if let NodeMove::Jump(node) = how {
            self.note(Mark::Jumps(Site { block: cursor.block, pc: cursor.pc }));
            self.fiber().frames.insert(at, frame(Role::Node, node.index(), depth));
        }
    }

    /// Where a pick leads. It counts the view.
    pub(super) fn pick(&mut self, pick: &Pick, Cursor { block, pc, context, .. }: Cursor) -> Pc {
        let room = self.now.room;
        let count_of =
            |it: &Candidate| it.views.map(|tally| StateVar::Story(StoryFact::of_tally(tally, context, room)));
        let open: Vec<_> = pick.candidates.iter().map(|it| (it, self.when(&it.when, context))).collect();
        for (seen, equals) in
            (0..=MOST_VIEWS).flat_map(|seen| open.chunk_by(|a, b| a.0.rank == b.0.rank).map(move |it| (seen, it)))
        {
            let mut ways = Vec::new();
            for &(candidate, is_open) in equals {
                let uncounted = if seen == 0 { When::ALWAYS } else { When::NEVER };
                let is_due = count_of(candidate).map_or(uncounted, |count| self.equals(count, number(seen)));
                ways.push(self.and([is_open, is_due]));
            }
            let any = self.or(ways.clone());
            if !self.holds(any) {
                continue;
            }
            let picked = equals[if ways.len() > 1 { self.fork(Fork::Random(Site { block, pc }), &ways) } else { 0 }].0;
            for count in pick.candidates.iter().filter_map(count_of).filter(|_| seen == MOST_VIEWS) {
                self.set(count, number(0));
            }
            if let Some(count) = count_of(picked) {
                self.set(count, number(seen % MOST_VIEWS + 1));
            }
            return picked.to;
        }
        pick.otherwise
    }
}
