//! The search for a far goal, led by the relaxed plan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::budget::Spent;
use super::machine::StepId;
use super::search::{Goal, Move, Position, Search, Tree};

/// After how many turns the state to aim at is chosen again. It is a multiple of four, so the best position has the turn.
const AIMING: usize = 48;

impl Search<'_, '_> {
    /// What the relaxed plan has to bring about: the end, or the goal's state that seems nearest.
    fn aims(&mut self, from: &Position, goal: &Goal) -> Vec<u32> {
        let Some(states) = goal.states else { return vec![self.relaxed.step(StepId::END)] };
        self.relaxed.spread(from, &[]);
        let cost = |level, value| self.relaxed.time(self.relaxed.value(level, value)).map_or(1 << 32, u64::from);
        // Leaving a room follows from being in another, and aiming at it would lead through any door.
        let matters = |&(variable, value): &(usize, u32)| value > 0 || !self.symbolic.machine.is_room(variable);
        let nearest = self.symbolic.cheapest(states, cost).into_iter().filter(matters);
        nearest.map(|(variable, value)| self.relaxed.value(variable, value)).collect()
    }

    /// Best first by the length of the relaxed plan, and from each position as far along that plan as it really goes.
    pub(crate) fn guided(&mut self, from: &Position, goal: &Goal, patience: usize) -> Spent<Option<Vec<Move>>> {
        let mut aims = self.aims(from, goal);
        let (mut tree, mut expanded) = (Tree::default(), FxHashSet::default());
        // Those that a plan led to, and the others, take turns.
        let mut queues = [BinaryHeap::new(), BinaryHeap::new()];
        queues[0].push((Reverse(0), tree.add(from.clone(), None).0));
        for turn in 0..patience {
            let first = usize::from(turn % 4 == 3);
            let Some((_, index)) = queues[first].pop().or_else(|| queues[1 - first].pop()) else { break };
            let position = tree.positions[index].clone();
            if self.arrives(&position, goal) {
                return Ok(Some(tree.path(index)));
            }
            // The state aimed at may have been passed, while others of the goal are still ahead.
            if turn % AIMING == 0 && turn > 0 && goal.states.is_some() {
                let nearer = self.aims(&position, goal);
                if std::mem::replace(&mut aims, nearer) != aims {
                    for queue in &mut queues {
                        queue.clear();
                    }
                    expanded.clear();
                }
            }
            if !expanded.insert(index) {
                continue;
            }
            self.check(&tree)?;
            self.relaxed.spread(&position, &aims);
            let plan = self.relaxed.plan(&aims);
            let missed = aims.iter().filter(|&&aim| self.relaxed.time(aim).is_none()).count();
            let distance = plan.len() + missed * 1000;
            for by in self.moves(&position) {
                let Some(next) = self.advance(&position, by, goal) else { continue };
                let is_planned = plan.contains(&by) || position.step != StepId::REST;
                let distance = if self.arrives(&next, goal) { 0 } else { distance };
                queues[usize::from(!is_planned && distance > 0)]
                    .push((Reverse(distance), tree.add(next, Some((index, by))).0));
            }
            let ahead = self.look_ahead(&mut tree, index, plan, goal);
            if self.arrives(&tree.positions[ahead], goal) {
                return Ok(Some(tree.path(ahead)));
            }
            queues[0].push((Reverse(distance.saturating_sub(1)), ahead));
        }
        Ok(None)
    }

    /// Makes the moves of `plan` for as long as one of them can be made, and answers where that leads.
    fn look_ahead(&self, tree: &mut Tree, mut ahead: usize, mut plan: Vec<Move>, goal: &Goal) -> usize {
        // A plan switches to each hero once, and from wherever the active one first stood.
        plan.retain(|&by| !self.is_switch(by) && !matches!(by, Move::Event(event) if self.shunned.contains(&event)));
        let mut walked = FxHashSet::from_iter([ahead]);
        while !self.arrives(&tree.positions[ahead], goal) {
            let at = &tree.positions[ahead];
            let is_new = |next: &Position| tree.positions.get_index_of(next).is_none_or(|met| !walked.contains(&met));
            let try_move = |from: &Position, by| Some((by, self.advance(from, by, goal).filter(is_new)?));
            let switches = self.moves(at).into_iter().filter(|&by| self.is_switch(by));
            let switched = switches.filter_map(|by| Some((by, self.advance(at, by, goal)?))).collect::<Vec<_>>();
            let planned = plan.iter().enumerate().find_map(|(index, &by)| {
                let by_another = |switch: &(Move, Position)| Some(vec![switch.clone(), try_move(&switch.1, by)?]);
                Some((index, try_move(at, by).map(|made| vec![made]).or_else(|| switched.iter().find_map(by_another))?))
            });
            let made = match planned {
                Some((index, made)) => {
                    plan.remove(index);
                    made
                }
                // A plan never says how to leave a conversation.
                None if at.step != StepId::REST => {
                    Vec::from_iter(self.moves(at).into_iter().rev().find_map(|by| try_move(at, by)))
                }
                None => break,
            };
            if made.is_empty() {
                break;
            }
            for (by, next) in made {
                ahead = tree.add(next, Some((ahead, by))).0;
                walked.insert(ahead);
            }
        }
        ahead
    }
}
