//! Moves between the nodes of a dialogue, and picks among a group's lines or nodes.

use wayfare_format::{Candidate, Expr, MOST_VIEWS, NodeMove, Pc, Pick, Value};

use super::Run;
use crate::event::Event;
use crate::query::Readable;
use crate::rules::{Context, Fact};
use crate::sequences::{Cursor, Fiber, Frame, Role, leave_nodes};

impl Run<'_> {
    pub(super) fn move_among_nodes(&mut self, how: NodeMove, cursor: Cursor, fiber: &mut Fiber) {
        let story = self.story;
        let frame =
            |role, node: usize, depth| Frame::in_role(role, story, story.routines[node].1, cursor.context, depth);
        if let NodeMove::Detour(node) = how {
            return fiber.frames.push(frame(Role::Detour, node.index(), cursor.depth + 1));
        }
        let (at, depth) = leave_nodes(&mut fiber.frames, how, |frame| match frame {
            Frame::Code(cursor) => Some(cursor),
            Frame::Step { .. } => None,
        });
        match how {
            NodeMove::Jump(node) => fiber.frames.insert(at, frame(Role::Node, node.index(), depth)),
            NodeMove::Astray => {
                let message = format!("{} leads to a name that is no node's", &story[story[cursor.block].label]);
                self.outbox.tell(Event::Fault { message });
            }
            NodeMove::Detour(_) | NodeMove::Return | NodeMove::Stop => {}
        }
    }

    /// Where a pick leads. It counts the view.
    pub(super) fn pick(&mut self, pick: &Pick, context: Context) -> Pc {
        let room = self.here();
        let count_of = |candidate: &Candidate| candidate.views.map(|tally| Fact::of_tally(tally, context, room));
        let views = |candidate: &Candidate| {
            let count = count_of(candidate).and_then(|fact| self.facts.get(fact)?.number());
            count.unwrap_or(0).clamp(0, MOST_VIEWS as i64)
        };
        let open = pick.candidates.iter().filter(|candidate| self.query().test(&candidate.when, context));
        let mut open: Vec<_> = open.map(|candidate| ((views(candidate), candidate.rank), candidate)).collect();
        let Some(best @ (seen, _)) = open.iter().map(|it| it.0).min() else { return pick.otherwise };
        open.retain(|it| it.0 == best);
        let picked = open[if open.len() > 1 { self.facts.roll(open.len()) } else { 0 }].1;
        if seen == MOST_VIEWS as i64 {
            for fact in pick.candidates.iter().filter_map(count_of) {
                self.facts.set(fact, None);
            }
        }
        if let Some(fact) = count_of(picked) {
            self.facts.set(fact, Some(Value::Int(seen % MOST_VIEWS as i64 + 1)));
        }
        picked.to
    }

    /// Tells the host a command whose words are worked out. One with a fault is not told.
    pub(super) fn tell_words(&mut self, words: &[Expr], context: Context) {
        let words = words.iter().map(|word| Some(self.evaluate(word, context).ok()?.spell(self.story)));
        if let Some((id, args)) = words.collect::<Option<Vec<_>>>().as_deref().and_then(<[_]>::split_first) {
            self.outbox.tell(Event::Custom { id: id.clone(), args: args.into() });
        }
    }
}
