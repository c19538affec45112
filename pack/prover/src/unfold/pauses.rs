//! Where in a graph a save can be made while the game is not at rest, and what that save holds.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_engine::probe::scripts_in;
use wayfare_format::{Flow, Op, RoomId, Story, Timing, Write};

use super::carried::Moment;
use super::run::Run;
use super::{Control, Task, Unfolding};
use crate::fiber::{Fiber, Frame, PendingStep, Wait};
use crate::graph::{Fork, Node, NodeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PauseKind {
    /// The foreground sequence waits for time to pass, or for the player.
    Wait,
    /// Later saves hold this moment as their savepoint.
    Savepoint,
    /// A sequence begins that no move began. A load goes back to here if it cannot resume that sequence.
    Beginning,
}

pub(crate) struct Pause {
    /// The cells are saved as they are on coming to this node.
    pub node: NodeId,
    pub kind: PauseKind,
    pub moment: Moment,
}

impl Control {
    fn moment(&self, fiber: Fiber) -> Moment {
        let script = self.pass.map(|pass| (pass.script, pass.is_ousted));
        Moment { hero: self.hero, room: Some(self.room), fiber, script, arriving: self.arriving, restarted: None }
    }

    /// The game just before the sequence began. The scripts that a travel event wakes have been woken by then.
    fn beginning(&self) -> Moment {
        let mut fiber = Fiber::default();
        let wakes = self.fiber.frames.iter().filter(|frame| matches!(frame, Frame::Step(PendingStep::Wake(..), _)));
        fiber.frames.extend(wakes);
        Moment { script: None, ..self.moment(fiber) }
    }
}

/// Whether a script may move the target of an action, so that the hero has to catch up before its first instruction.
fn targets_may_move(story: &Story, room: RoomId) -> bool {
    let moves = |op: &Op| op.routine().is_some() || matches!(op.writes(), Some(Write::Stance(_) | Write::Event(_)));
    let moves = |op: &Op| moves(op) || matches!(op.writes(), Some(Write::Whereabouts(..) | Write::Spawn(..)));
    scripts_in(story, room).iter().any(|(_, script)| story[script.block].ops.iter().any(moves))
}

impl Unfolding<'_> {
    /// In the order of their nodes. It may hold a few at which no time really passes.
    pub(super) fn pauses(&mut self) -> Vec<Pause> {
        let controls: FxHashMap<_, _> = self.nodes.iter().map(|(control, &node)| (node, control.clone())).collect();
        let mut pauses = Vec::new();
        for (&node, control) in &controls {
            let own = self.own_nodes(node, |node| controls.contains_key(&node));
            if control.fiber.is_done() && control.pass.is_none() {
                for node in own.into_iter().filter(|_| control.task != Task::Start) {
                    let Node::Jump(next) = self.graph.nodes[node.index()] else { continue };
                    let begun = controls.get(&next).filter(|next| !next.fiber.is_done());
                    pauses.extend(begun.map(|it| Pause { node, kind: PauseKind::Beginning, moment: it.beginning() }));
                }
            } else if control.unheard.is_empty() {
                let is_menu = |it: &NodeId| matches!(self.graph.nodes[it.index()], Node::Fork(Fork::Menu(_), _));
                let menu = own.into_iter().find(is_menu);
                let mut run = Run::looking(self, control.hero, control.room);
                run.now = Control::clone(control);
                pauses.extend(run.pauses(node, menu));
            }
        }
        pauses.sort_by_key(|pause| pause.node);
        pauses
    }

    /// The nodes that were written for one step.
    fn own_nodes(&self, first: NodeId, is_another_step: impl Fn(NodeId) -> bool) -> Vec<NodeId> {
        let (mut found, mut seen, mut next) = (vec![first], FxHashSet::default(), 0);
        while let Some(node) = found.get(next) {
            let successors = self.graph.nodes[node.index()].successors();
            found.extend(successors.filter(|&it| !is_another_step(it) && seen.insert(it)));
            next += 1;
        }
        found
    }
}

impl Run<'_, '_> {
    /// Looks at the step as `go_on` does. `menu` is its fork, if it has the player choose.
    fn pauses(&mut self, node: NodeId, menu: Option<NodeId>) -> Vec<Pause> {
        let (story, now) = (self.story, &self.now);
        let (mut fiber, mut pauses) = (now.fiber.clone(), Vec::new());
        let is_foreground = now.pass.is_none() || self.needs_foreground();
        // The engine keeps the game from before a script's turn only where the script's own block may need it.
        if let Some(pass) = now.pass.filter(|pass| is_foreground && !pass.is_promoted) {
            let ops = pass.script.script(story).into_iter().flat_map(|script| &story[script.block].ops);
            if !ops.filter_map(Op::flow).any(Flow::may_take_foreground) {
                let moment = Moment { restarted: Some(pass.script), script: None, ..now.moment(Fiber::default()) };
                pauses.push(Pause { node, kind: PauseKind::Beginning, moment });
            }
        }
        let joins = |it: &Fiber| matches!(&it.wait, Wait::Branches(branches) if branches.iter().all(Fiber::is_done));
        let ready = fiber.find(|it| it.wait == Wait::Nothing && !it.frames.is_empty());
        let waits = match ready.filter(|_| fiber.find(joins).is_none()).map(|branch| fiber.nth(branch)) {
            None => !now.fiber.is_done(),
            Some(branch) => match branch.frames[branch.frames.len() - 1] {
                Frame::Step(step, _) => matches!(step, PendingStep::Walk(_)),
                Frame::Code(cursor) if cursor.pc >= cursor.end => false,
                Frame::Code(cursor) => {
                    let (op, top) = (&story[cursor.block].ops[cursor.pc as usize], branch.frames.len() - 1);
                    let is_spent = |frame: &Frame| matches!(frame, Frame::Code(it) if it.is_spent(story));
                    if let Some(node) = menu {
                        if !matches!(op, Op::Flow(Flow::Topics { .. })) {
                            let running = branch.frames.remove(top);
                            branch.frames.retain(|frame| !is_spent(frame));
                            branch.frames.push(running);
                        }
                        pauses.push(Pause { node, kind: PauseKind::Wait, moment: now.moment(fiber) });
                    } else if matches!(op, Op::Flow(Flow::Savepoint)) {
                        branch.jump(cursor.pc + 1);
                        while fiber.wait == Wait::Nothing && fiber.frames.pop_if(|it| is_spent(it)).is_some() {}
                        pauses.push(Pause { node, kind: PauseKind::Savepoint, moment: now.moment(fiber) });
                    }
                    let is_timed = !matches!(op.timing(), Timing::Instant | Timing::Fixed(0));
                    let may_answer = cursor.pc == 0 && now.fiber.frames.len() == 1 && top == 0 && now.pass.is_none();
                    (is_timed || matches!(op, Op::Flow(Flow::Hint))) && self.is_alone()
                        || may_answer && targets_may_move(story, now.room)
                }
            },
        };
        if waits && is_foreground {
            pauses.push(Pause { node, kind: PauseKind::Wait, moment: now.moment(now.fiber.clone()) });
        }
        pauses
    }
}
