//! Chooses the plan that hints follow, and keeps it from one hint to the next.
//!
//! Two searches from neighbouring states may find plans that undo each other. So a plan is kept, in the game and its
//! saves, for as long as it works. What is left of it only ever gets shorter, which is why hints cannot go round.

use serde::{Deserialize, Serialize};
use wayfare_engine::Game;
use wayfare_format::{decode, encode};

use super::laps::Laps;
use crate::model::{ActionId, Fork, Model, Move, Position, REST, RETRY, STOPS, StepId, WON};
use crate::plan::{Caution, Goal, Planner};

/// What the search for a way to the end may take, in about milliseconds.
const EFFORT: u64 = 3000;
/// The same for a safer way than one that has been found.
const SAFER: u64 = 150;
/// The same for the way on after a bad roll.
const RECOVERY: u64 = 100;
/// How many of a plan's rolls are looked into.
const MOST_ROLLS: usize = 16;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Route {
    pub plan: Vec<Move>,
    pub caution: Caution,
    /// The dice that may lose the game, and that no way was found round.
    pub gambles: Vec<StepId>,
    /// It leads to a retry, since the game can be won from its savepoint but not from here.
    pub retries: bool,
    pub laps: Laps,
}

impl Route {
    /// The one that a game has, if it was made for the guidebook with this checksum.
    pub fn recall(game: &Game, checksum: u32, model: &Model) -> Option<Self> {
        let (made_for, route) = decode::<(u32, Self)>(game.hint_plan()).ok()?;
        let is_known = |by: &Move| match *by {
            Move::Action(action) => action < model.actions.len(),
            Move::Way(fork, _) => fork < model.steps.len(),
        };
        let is_sound = route.plan.iter().all(is_known)
            && route.caution.barred.iter().all(|&fork| fork < model.steps.len())
            && route.caution.shunned.iter().all(|&action| action < model.actions.len());
        (made_for == checksum && is_sound).then_some(route)
    }

    pub fn bytes(&self, checksum: u32) -> Vec<u8> {
        encode(&(checksum, self))
    }

    /// Has the planner search and spell out as it did for this route.
    pub fn instruct(&self, planner: &mut Planner) {
        planner.goal = Goal::Steps(vec![if self.retries { RETRY } else { WON }]);
        planner.caution = self.caution.clone();
    }

    /// What is left of it, if it still works and its next move has not become a gamble.
    pub async fn resume(mut self, planner: &mut Planner, from: &Position) -> Option<Self> {
        self.instruct(planner);
        self.plan = planner.resume(from, &self.plan).await?;
        let first = planner.spell_out(from, first_turn(&self.plan)).await.len();
        self.risky_roll(planner, from, first).await.is_none().then_some(self)
    }

    /// A way to the end, or to a retry, that does without the `shunned` actions and gambles only where it has to.
    pub async fn find(planner: &mut Planner, from: &Position, shunned: &[ActionId], retries: bool) -> Option<Self> {
        let caution = Caution { shunned: shunned.to_vec(), ..Caution::default() };
        let effort = if shunned.is_empty() { EFFORT } else { SAFER };
        let mut route = Self { caution, retries, ..Self::default() }.planned(planner, from, effort).await?;
        for _ in 0..MOST_ROLLS {
            let Some(fork) = route.risky_roll(planner, from, usize::MAX).await else { break };
            let (mut without, mut wary) = (route.clone(), route.clone());
            without.caution.barred.push(fork);
            wary.caution.is_wary = true;
            // The same roll may be safe once something else has been done first.
            let mut safer = without.planned(planner, from, SAFER).await;
            if safer.is_none() && !route.caution.is_wary {
                safer = wary.planned(planner, from, SAFER).await;
            }
            match safer {
                Some(safer) => route = safer,
                None => route.gambles.push(fork),
            }
        }
        route.instruct(planner);
        Some(route)
    }

    async fn planned(mut self, planner: &mut Planner, from: &Position, effort: u64) -> Option<Self> {
        self.instruct(planner);
        self.plan = planner.plan(from, effort).await?;
        Some(self)
    }

    /// The first dice among the first `count` moves that are not known to be a gamble, and after which the game may be
    /// lost.
    async fn risky_roll(&self, planner: &mut Planner, from: &Position, count: usize) -> Option<StepId> {
        let model = planner.model().clone();
        let is_roll = |by: &Move| matches!(*by, Move::Way(fork, _) if model.fork(fork) == Some(Fork::Dice));
        if self.retries || !(0..model.steps.len()).any(|step| model.fork(step) == Some(Fork::Dice)) {
            return None;
        }
        self.instruct(planner);
        let moves = planner.spell_out(from, &self.plan).await;
        let last_roll = moves.iter().take(count).rposition(is_roll)?;
        planner.caution = Caution::default();
        let (mut at, mut turn, mut seen, mut found) = (from.clone(), 0, Vec::new(), None);
        'moves: for (index, &by) in moves[..=last_roll].iter().enumerate() {
            turn = if at.step == REST { index } else { turn };
            if is_roll(&by) && !self.gambles.contains(&at.step) && !seen.contains(&at.step) && seen.len() < MOST_ROLLS {
                seen.push(at.step);
                for other in (0..model.ways(at.step).len()).map(|way| Move::Way(at.step, way)).filter(|&it| it != by) {
                    let Some(outcome) = model.after(&at, other) else { continue };
                    if !can_recover(planner, &outcome, &moves[turn..]).await {
                        found = Some(at.step);
                        break 'moves;
                    }
                }
            }
            let Some(next) = model.after(&at, by) else { break };
            at = next;
        }
        self.instruct(planner);
        found
    }
}

/// A plan's first move, with the ways that follow it.
pub(super) fn first_turn(plan: &[Move]) -> &[Move] {
    let ways = plan.iter().skip(1).take_while(|by| matches!(by, Move::Way(..))).count();
    &plan[..plan.len().min(1 + ways)]
}

/// Whether the game can be won after dice have fallen otherwise than `moves` have it.
async fn can_recover(planner: &Planner, outcome: &Position, moves: &[Move]) -> bool {
    if outcome.step != REST && outcome.step < STOPS {
        return outcome.step == WON;
    }
    planner.salvage(outcome, moves).await.is_some() || planner.plan(outcome, RECOVERY).await.is_some()
}
