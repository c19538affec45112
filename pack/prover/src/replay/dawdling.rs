//! Finds the right moment for a move that a patrol or a tide keeps spoiling.
//!
//! A plan says in which states to move, but not how long the walk will take. So the game is played again and again, with
//! longer and longer pauses shortly before the first setback, until that comes later or not at all.

use std::collections::BTreeMap;

use wayfare_format::Millis;

use super::session::ReplaySession;
use super::{Ending, MOST_TURNS, Played, Replay};
use crate::budget::Spent;
use crate::diagram::Set;
use crate::graph::Input;
use crate::losses::Loss;
use crate::search::{Goal, Move, Position, Search};

const PAUSE: Millis = 700;
/// How many times as long as [`PAUSE`] one may be.
const LONGEST: u32 = 90;
/// How many moves before a setback its cause may lie.
const MOST_BACK: usize = 3;

/// By how many of the player's moves are left when each is made.
pub(super) type Pauses = BTreeMap<usize, Millis>;

impl Replay<'_, '_> {
    pub(super) fn dawdle(
        &self,
        search: &mut Search,
        goal: &mut Goal,
        loss: Option<(&Loss, Set)>,
    ) -> Spent<Option<Played>> {
        search.shunned.clear();
        let Some(plan) = self.plan(search, &Position::start(self.machine), goal, loss, None)? else { return Ok(None) };
        let (mut trials, mut earliest, mut turns) = (vec![Pauses::new()], usize::MAX, 0);
        while let Some(pauses) = trials.pop().filter(|_| turns < MOST_TURNS) {
            let mut session = ReplaySession::new(self, 0);
            session.pauses = Some(pauses.clone());
            let ending = self.attempt(search, &mut session, &plan, goal, loss)?;
            search.shunned.clear();
            turns += 10 + session.turns;
            match ending {
                Ending::Reached(played) => return Ok(Some(played)),
                Ending::Setback(left) if left < earliest => {
                    earliest = left;
                    let more = (1..=LONGEST).flat_map(|it| (0..=MOST_BACK).map(move |back| (left + back, it * PAUSE)));
                    trials = more.rev().map(|pause| pauses.clone().into_iter().chain([pause]).collect()).collect();
                }
                Ending::Setback(_) | Ending::Strayed(_) | Ending::Unlucky | Ending::Failed(_) => {}
            }
        }
        Ok(None)
    }

    /// How many moves of a plan are the player's own.
    pub(super) fn moves_left(&self, plan: &[Move]) -> usize {
        let is_own = |event: usize| !matches!(self.machine.events[event].input, Input::Timer { .. } | Input::Trip);
        plan.iter().filter(|&&by| matches!(by, Move::Event(event) if is_own(event))).count()
    }
}
