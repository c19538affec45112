//! Finds a whole way from a position to a goal.
//!
//! A plan names only the moves that matter. `routes` fills in the walks, switches, gifts and waits between them, so a
//! plan outlasts a stroll of the player's or a turn of a wandering character.
//!
//! The long functions are `async` only so that they can be paused: see [`advance`]. Effort is counted in work and not in
//! time, so the result is the same on every machine.

mod lookahead;
mod relaxed;
mod routes;
mod search;
mod survey;

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use self::relaxed::Relaxed;
use self::routes::Course;
use self::survey::Survey;
use crate::model::{ActionId, GuardId, Model, Move, Position, REST, StepId, VariableId, WON};

/// The work that an optimised build does in about a millisecond.
const MILLISECOND: u64 = 100_000;
/// How many positions are looked through for a shortest plan.
const NEAR: usize = 400;
/// How many of a plan's first moves the player may have made since it was last looked at, besides the ways of forks.
const STRIDE: usize = 3;
/// How many more of the same move are tried to be left out with one.
const ROUND: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// Any one of these is got to.
    Steps(Vec<StepId>),
    /// It holds at rest.
    Guard(GuardId),
}

/// What a plan may not count on.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Caution {
    /// The forks of some dice.
    pub barred: Vec<StepId>,
    /// Any dice that plainly may lose the game, as it stands when they fall.
    pub is_wary: bool,
    /// Actions that do not play as the model has them.
    pub shunned: Vec<ActionId>,
}

/// Does about a millisecond of a task, and gives its result if that was the last.
pub fn advance<T>(task: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match task.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Ends the task's slice of time.
pub(crate) async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
}

/// The positions met, and how each was first got to.
struct Tree {
    positions: IndexSet<Position, FxBuildHasher>,
    from: Vec<(usize, Vec<Move>)>,
}

impl Tree {
    fn new(root: Position) -> Self {
        Self { positions: IndexSet::from_iter([root]), from: vec![(0, Vec::new())] }
    }

    /// Gives its index, if it is new.
    fn add(&mut self, position: Position, parent: usize, moves: Vec<Move>) -> Option<usize> {
        let (index, is_new) = self.positions.insert_full(position);
        is_new.then(|| self.from.push((parent, moves))).map(|()| index)
    }

    fn path(&self, mut index: usize) -> Vec<Move> {
        let mut path = Vec::new();
        while index > 0 {
            path.extend(self.from[index].1.iter().rev());
            index = self.from[index].0;
        }
        path.reverse();
        path
    }

    /// With the jobs that a search keeps for each position.
    fn bytes(&self) -> usize {
        self.positions.len() * (self.positions[0].state.len() * 4 + 2048)
    }
}

pub struct Planner {
    model: Arc<Model>,
    survey: Survey,
    relaxed: RefCell<Relaxed>,
    pub goal: Goal,
    pub caution: Caution,
    /// About how many bytes a search may hold.
    pub memory: usize,
    work: Cell<u64>,
    paused_at: Cell<u64>,
    /// The relaxed plan has been told to avoid an errand, so it may now come out differently.
    has_discouraged: Cell<bool>,
}

impl Planner {
    /// Its goal is to win.
    pub async fn new(model: Arc<Model>) -> Self {
        let survey = Survey::new(&model);
        pause().await;
        Self {
            relaxed: RefCell::new(Relaxed::new(&model, &survey)),
            model,
            survey,
            goal: Goal::Steps(vec![WON]),
            caution: Caution::default(),
            memory: 64 << 20,
            work: Cell::new(0),
            paused_at: Cell::new(0),
            has_discouraged: Cell::new(false),
        }
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// Whether an action only changes where a hero is, or who is active.
    pub fn is_routine(&self, action: ActionId) -> bool {
        self.survey.is_routine(&self.model, action)
    }

    /// Whether a timer may change a variable.
    pub fn is_timed(&self, variable: VariableId) -> bool {
        !self.survey.clocks[variable].is_empty()
    }

    fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    async fn pause(&self) {
        if self.work.get() >= self.paused_at.get() + MILLISECOND {
            self.paused_at.set(self.work.get());
            pause().await;
        }
    }

    fn spread(&self, from: &Position) -> Option<usize> {
        let mut relaxed = self.relaxed.borrow_mut();
        self.spend(relaxed.size() * 2);
        relaxed.spread(from, &self.goal)
    }

    /// Whether the goal is out of reach even if nothing that is true ever became false.
    fn is_hopeless(&self, from: &Position) -> bool {
        self.relaxed.borrow_mut().reset(&self.caution);
        self.spread(from).is_none()
    }

    /// A plan, if one is found within about `effort` milliseconds.
    pub async fn plan(&self, from: &Position, effort: u64) -> Option<Vec<Move>> {
        if self.arrives(from) {
            return Some(Vec::new());
        }
        if self.is_hopeless(from) {
            return None;
        }
        let until = self.work.get().saturating_add(effort.saturating_mul(MILLISECOND));
        // The shortest plan may leave much to do while a timer runs.
        if !self.survey.starts_clock.contains(&true)
            && let Some(plan) = self.shortest(from, NEAR).await
        {
            return Some(plan);
        }
        let started = self.work.get();
        let plan = self.search(from, until).await?;
        // A plan that took long to find has more in it that is needless.
        let plan = self.trim(from, plan, (self.work.get() - started).max(20 * MILLISECOND)).await;
        Some(self.answer_at_once(from, plan).await)
    }

    /// Every move of a plan, with those that it leaves out.
    pub async fn spell_out(&self, from: &Position, plan: &[Move]) -> Vec<Move> {
        let mut course = Course::new(from.clone());
        for &by in plan {
            self.perform(&mut course, by);
            self.pause().await;
        }
        course.moves
    }

    /// The moves of a plan that can still be made, if they reach the goal.
    pub async fn salvage(&self, from: &Position, plan: &[Move]) -> Option<Vec<Move>> {
        let (mut course, mut made, mut left) = (Course::new(from.clone()), Vec::new(), plan.iter());
        while !self.arrives(&course.at) {
            let &by = left.next()?;
            if self.perform(&mut course, by) {
                made.push(by);
            }
            course.moves.clear();
            self.pause().await;
        }
        Some(made)
    }

    /// What is left of a plan that the player may have begun on; none if it no longer reaches the goal. It is never
    /// longer than the plan, and is shorter once its first move has been made as planned.
    pub async fn resume(&self, from: &Position, plan: &[Move]) -> Option<Vec<Move>> {
        let (mut best, mut actions) = (None::<Vec<Move>>, 0);
        for (start, by) in plan.iter().enumerate() {
            match *by {
                Move::Action(_) => actions += 1,
                Move::Way(fork, _) if fork == from.step => actions += 1,
                Move::Way(..) => continue,
            }
            if let Some(rest) = self.salvage(from, &plan[start..]).await
                && best.as_ref().is_none_or(|best| rest.len() < best.len())
            {
                best = Some(rest);
            }
            if actions == STRIDE {
                break;
            }
        }
        Some(self.answer_at_once(from, best?).await)
    }

    /// A plan may leave the menu that is open only to come back and answer it: as the way to another room, which a plan
    /// does not name, or at another of the menu's forks. It is made to answer now.
    async fn answer_at_once(&self, from: &Position, plan: Vec<Move>) -> Vec<Move> {
        let open = self.model.ways(from.step);
        if open.is_empty() || !matches!(plan.first(), Some(Move::Action(_))) {
            return plan;
        }
        let named = 1 + plan[1..].iter().take_while(|by| matches!(by, Move::Way(..))).count();
        let moves = self.spell_out(from, &plan[..named]).await;
        let mut answers = Vec::new();
        for &by in moves.iter().skip_while(|by| matches!(by, Move::Way(..))).skip(1) {
            let Move::Way(fork, way) = by else { break };
            let ways = self.model.ways(fork);
            if ways.iter().map(|way| way.number).eq(open.iter().map(|way| way.number)) {
                answers.push((fork != from.step, way));
            }
        }
        let Some(&(_, way)) = answers.iter().min_by_key(|answer| answer.0) else { return plan };
        for rest in [&plan[named..], &plan[..]] {
            let sooner = [&[Move::Way(from.step, way)][..], rest].concat();
            if let Some(sooner) = self.salvage(from, &sooner).await {
                return sooner;
            }
        }
        plan
    }

    /// Leaves out each move that the goal is reached without, from the first on, for as long as the work lasts.
    async fn trim(&self, from: &Position, mut plan: Vec<Move>, work: u64) -> Vec<Move> {
        let (mut course, mut index, until) = (Course::new(from.clone()), 0, self.work.get() + work);
        while index < plan.len() && self.work.get() < until {
            let (by, rest) = (plan[index], &plan[index + 1..]);
            let mut shorter = self.salvage(&course.at, rest).await;
            // What is switched on and off again can only go as a pair, and the turns of a dial as a whole round.
            let mut fewer = rest.to_vec();
            for _ in 0..ROUND {
                let Some(again) = fewer.iter().position(|&it| it == by).filter(|_| shorter.is_none()) else { break };
                fewer.remove(again);
                shorter = self.salvage(&course.at, &fewer).await;
            }
            if let Some(shorter) = shorter {
                plan.truncate(index);
                plan.extend(shorter);
            } else {
                self.perform(&mut course, by);
                index += 1;
                // The turns of one dial are easier to follow together.
                let soon = plan[index..].iter().take(ROUND).position(|&it| it == by).filter(|&gap| gap > 0);
                if let Some(gap) = soon.filter(|_| course.at.step == REST) {
                    let mut grouped = plan[index..].to_vec();
                    grouped[..=gap].rotate_right(1);
                    if let Some(grouped) = self.salvage(&course.at, &grouped).await {
                        plan.truncate(index);
                        plan.extend(grouped);
                    }
                }
            }
        }
        plan
    }
}
