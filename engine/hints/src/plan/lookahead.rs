//! Runs as many errands of a relaxed plan as can really be run, the nearest first.

use super::Planner;
use super::relaxed::Errand;
use super::routes::{Course, EVENTFUL, Routes, WAIT};
use crate::model::{ACTIVE, ActionId, Guard, GuardId, Kind, Move, Position, REST};

/// What is added to the cost of an errand that spoils another.
const SPOILS: u32 = EVENTFUL * 100;
/// The same for a wait, a stroll or a gift. Errands that need those make them by themselves.
const CHORE: u32 = SPOILS * 2;
/// The same for an errand of another hero.
const SWITCH: u32 = 20;
/// How many errands of one plan may turn out to lead to a dead end.
const RETREATS: usize = 6;
/// How often an errand is repeated without getting nearer to its purpose.
const TURNS: usize = 26;

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Pending,
    /// It has made another errand impossible, so it waits for the others.
    Spoils,
    /// What it needs could not be fetched or waited for, so it waits until that comes by itself.
    Stalled,
    Failed,
    Done,
}

/// A position, and the plan that leads there.
#[derive(Clone)]
pub(super) struct Progress {
    pub at: Position,
    pub plan: Vec<Move>,
}

/// How an errand can be begun.
#[derive(Clone, Copy)]
struct Opening {
    cost: u32,
    /// The index of the first move that is still to be made.
    from: usize,
    /// The errand's own action, or another hero's that does the same.
    action: Option<ActionId>,
}

fn extra_needs(errand: &Errand, from: usize) -> impl Iterator<Item = GuardId> {
    errand.moves[from..].iter().flat_map(|(_, guards)| guards.iter().copied())
}

impl Planner {
    /// Where the errands lead. That is no dead end, as far as the relaxed plan can tell.
    pub(super) async fn look_ahead(&self, from: &Position, errands: &[Errand]) -> Progress {
        let mut now = Progress { at: from.clone(), plan: Vec::new() };
        let mut statuses = vec![Status::Pending; errands.len()];
        // Each errand that has been run, with the position and the plan's length before it.
        let mut trail = Vec::<(usize, Position, usize)>::new();
        // Chores are for when nothing else can be done, and then several may be needed.
        let mut may_do_chores = true;
        for _ in 0..RETREATS {
            while let Some((index, opening)) = self.choose(&now, errands, &statuses, may_do_chores) {
                let before = (index, now.at.clone(), now.plan.len());
                let is_pending = |&other: &usize| other != index && statuses[other] == Status::Pending;
                let ready: Vec<_> =
                    (0..errands.len()).filter(is_pending).filter(|&it| self.is_ready(&errands[it], &now.at)).collect();
                let has_run = self.run_errand(&mut now, &errands[index], opening);
                if self.arrives(&now.at) {
                    return now;
                }
                let is_spoilt =
                    |&it: &usize| !self.is_ready(&errands[it], &now.at) && !self.is_done(&errands[it], &now.at);
                statuses[index] = match statuses[index] {
                    Status::Stalled if !has_run => Status::Failed,
                    _ if !has_run => Status::Stalled,
                    Status::Pending if now.at.step == REST && ready.iter().any(is_spoilt) => Status::Spoils,
                    _ => Status::Done,
                };
                if statuses[index] == Status::Done {
                    may_do_chores = opening.cost >= CHORE;
                    trail.push(before);
                } else {
                    now.at = before.1;
                    now.plan.truncate(before.2);
                }
                self.pause().await;
            }
            let mut course = Course::new(now.at.clone());
            self.finish(&mut course);
            if self.arrives(&course.at) {
                return Progress { at: course.at, plan: [now.plan, course.moves].concat() };
            }
            if trail.is_empty() || self.spread(&now.at).is_some() {
                break;
            }
            // A dead end stays one, so the errand that led into it can be found by halving.
            let fatal = trail[1..].partition_point(|(_, before, _)| self.spread(before).is_some());
            let culprit = trail[fatal].0;
            for (index, before, length) in trail.drain(fatal..).rev() {
                statuses[index] = if index == culprit { Status::Failed } else { Status::Pending };
                now.at = before;
                now.plan.truncate(length);
            }
        }
        if now.plan.is_empty() {
            for (errand, _) in errands.iter().zip(statuses).filter(|(_, status)| *status == Status::Failed) {
                self.relaxed.borrow_mut().discourage(errand);
                self.has_discouraged.set(true);
            }
        }
        now
    }

    fn is_done(&self, errand: &Errand, at: &Position) -> bool {
        !errand.purposes.is_empty() && self.model.all_hold(&errand.purposes, &at.state)
    }

    /// Whether all that it needs holds, wherever its hero is.
    fn is_ready(&self, errand: &Errand, at: &Position) -> bool {
        let Move::Action(action) = errand.moves[0].0 else { return false };
        self.model.all_hold(&self.model.actions[action].needs, &at.state)
            && extra_needs(errand, 0).all(|guard| self.model.holds(guard, &at.state))
    }

    /// The cheapest errand that can be begun.
    fn choose(
        &self,
        now: &Progress,
        errands: &[Errand],
        statuses: &[Status],
        may_do_chores: bool,
    ) -> Option<(usize, Opening)> {
        let mut routes: Vec<Option<Routes>> = (0..self.model.heroes).map(|_| None).collect();
        let mut best: Option<(usize, Opening)> = None;
        for (index, (errand, status)) in errands.iter().zip(statuses).enumerate() {
            let extra = match *status {
                Status::Done | Status::Failed => continue,
                _ if self.is_done(errand, &now.at) => continue,
                Status::Stalled if !now.plan.is_empty() && !self.is_ready(errand, &now.at) => continue,
                Status::Pending => 0,
                Status::Spoils | Status::Stalled => SPOILS,
            };
            self.spend(6);
            let Some(mut opening) = self.opening(errand, &now.at, &mut routes) else { continue };
            if opening.cost >= CHORE && !may_do_chores {
                continue;
            }
            // The first choice does not go by who is active, so that a switch towards it does not change it.
            let lead = if now.plan.is_empty() { 0 } else { now.at.state[ACTIVE] as usize };
            let switches = opening.action.is_some_and(|action| self.model.actions[action].hero != lead);
            opening.cost += extra + if switches { SWITCH } else { 0 };
            if best.is_none_or(|(_, best)| opening.cost < best.cost) {
                best = Some((index, opening));
            }
        }
        best
    }

    fn opening(&self, errand: &Errand, at: &Position, routes: &mut [Option<Routes>]) -> Option<Opening> {
        let (model, state) = (&*self.model, &at.state[..]);
        if let Some(from) = errand.moves.iter().position(|it| matches!(it.0, Move::Way(fork, _) if fork == at.step))
            && extra_needs(errand, from).all(|guard| model.holds(guard, state))
        {
            return Some(Opening { cost: 0, from, action: None });
        }
        let Move::Action(own) = errand.moves[0].0 else { return None };
        let Kind::Deed = model.actions[own].kind else { return self.chore(errand, own, at, routes) };
        let cost = self.cost_of_needs(errand, own, state)?;
        // Whoever holds the item may as well use it.
        let may_swap = cost > 0 && errand.moves.len() == 1 && errand.moves[0].1.is_empty();
        let twin = self.survey.twins(own).filter(|_| may_swap).find_map(|twin| {
            let cost = model.all_hold(&model.actions[twin].needs, state).then(|| self.distance(twin, at, routes))??;
            (cost < EVENTFUL).then_some((cost, twin))
        });
        let (cost, action) = twin.or_else(|| Some((cost + self.distance(own, at, routes)?, own)))?;
        // What can be done before a timer starts need not be done while it runs.
        let haste = if self.survey.starts_clock[action] { 3 * WAIT } else { 0 };
        Some(Opening { cost: 1 + haste + cost.min(SPOILS / 2), from: 0, action: Some(action) })
    }

    fn chore(&self, errand: &Errand, own: ActionId, at: &Position, routes: &mut [Option<Routes>]) -> Option<Opening> {
        let kind = self.model.actions[own].kind;
        // Anyone can wait, so nobody is switched to for it.
        let is_here = |&twin: &ActionId| self.model.opening(at, Move::Action(twin)).is_some();
        let may_swap = matches!(kind, Kind::Wait(_)) && errand.moves.len() == 1;
        let action = self.survey.twins(own).filter(|_| may_swap).find(is_here).unwrap_or(own);
        let cost = self.cost_of_needs(errand, action, &at.state)? + self.distance(action, at, routes)?;
        let extra = match kind {
            Kind::Wait(_) => CHORE + WAIT,
            _ if self.survey.is_plain[own] => CHORE,
            _ => 0,
        };
        let cost = 1 + cost.min(SPOILS / 2) + extra;
        Some(Opening { cost, from: 0, action: Some(action) })
    }

    fn cost_of_needs(&self, errand: &Errand, action: ActionId, state: &[u32]) -> Option<u32> {
        let action = &self.model.actions[action];
        let lists = std::iter::once(&action.needs).chain(errand.moves.iter().map(|it| &it.1));
        lists.map(|guards| self.cost_of(guards, state, Some(action.hero))).sum()
    }

    /// What it costs to bring an action's hero to where it can be done.
    fn distance(&self, action: ActionId, at: &Position, routes: &mut [Option<Routes>]) -> Option<u32> {
        let hero = self.model.actions[action].hero;
        let routes = routes[hero].get_or_insert_with(|| self.routes(&at.state, hero, None, &[]));

        Some(routes.nearest(self.model.rooms_of(action))?.0)
    }

    /// Answers whether it could be run. If not, `now` may be anything.
    fn run_errand(&self, now: &mut Progress, errand: &Errand, opening: Opening) -> bool {
        let shortfall = |at: &Position| {
            let distance = |&guard: &GuardId| match &self.model.guards[guard] {
                Guard::Among(variable, values) => u64::from(values.distance(at.state[*variable])),
                _ => 0,
            };
            errand.purposes.iter().map(distance).min().unwrap_or(0)
        };
        let (mut least, mut best, mut idle) = (shortfall(&now.at), None, 0);
        if self.run_once(now, errand, opening).is_none() {
            return self.arrives(&now.at);
        }
        // A dial may have to turn away from its goal before it comes round to it.
        while errand.repeats && idle < TURNS && !self.arrives(&now.at) {
            let left = shortfall(&now.at);
            idle += 1;
            if left < least || best.is_none() {
                (least, best, idle) = (left.min(least), Some((now.at.clone(), now.plan.len())), 0);
            }
            let mut routes: Vec<_> = (0..self.model.heroes).map(|_| None).collect();
            let again = self.opening(errand, &now.at, &mut routes).filter(|_| left > 0);
            if again.and_then(|again| self.run_once(now, errand, again)).is_none() {
                break;
            }
        }
        if let Some((at, length)) = best.filter(|_| !self.arrives(&now.at)) {
            now.at = at;
            now.plan.truncate(length);
        }
        true
    }

    fn run_once(&self, now: &mut Progress, errand: &Errand, opening: Opening) -> Option<()> {
        let mut course = Course::new(now.at.clone());
        let mut moves: Vec<_> = errand.moves[opening.from..].iter().map(|it| it.0).collect();
        if let Some(action) = opening.action {
            moves[0] = Move::Action(action);
            if !extra_needs(errand, 0).all(|guard| self.model.holds(guard, &now.at.state)) {
                // The action alone would not call for these moves, so the plan has to name them.
                let needs: Vec<_> =
                    self.model.actions[action].needs.iter().copied().chain(extra_needs(errand, 0)).collect();
                let ready = self.prepare(&mut course, action, &needs);
                now.plan.append(&mut course.moves);
                now.at = course.at.clone();
                ready?;
            }
        }
        for by in moves {
            self.perform(&mut course, by).then_some(())?;
            now.plan.push(by);
            if self.arrives(&course.at) {
                break;
            }
        }
        now.at = course.at;
        Some(())
    }
}
