//! Makes a move from anywhere: leaves the conversation, has items handed over, walks, switches hero and waits.
//!
//! None of this is searched for among the story's moves. What is done next depends only on the position and the move, so
//! a player who is halfway there is led on along the same way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::survey::Exit;
use super::{Goal, Planner, Tree};
use crate::model::{
    ACTIVE, ActionId, Fork, Guard, GuardId, Kind, Move, Position, REST, Role, STOPS, Values, VariableId, WON, room_of,
};

/// What a route costs for each exit that has other effects, against 1 for a plain one.
pub(super) const EVENTFUL: u32 = 10_000;
/// The same for a need that must be waited for.
pub(super) const WAIT: u32 = 1000;
/// The same for a need that another hero must come for.
const FETCH: u32 = 40;
pub(super) const NO_ROUTE: u32 = u32::MAX;
/// How many positions are looked through for the way out of a menu, or for a wait.
const NEARBY: usize = 600;
/// How many exits may turn out not to lead where they seemed to, on one walk.
const DETOURS: usize = 4;

/// A position, and the moves that have led to it.
#[derive(Clone)]
pub(super) struct Course {
    pub at: Position,
    pub moves: Vec<Move>,
}

impl Course {
    pub fn new(at: Position) -> Self {
        Self { at, moves: Vec::new() }
    }

    fn room(&self, hero: usize) -> u32 {
        self.at.state[room_of(hero)]
    }

    fn active(&self) -> usize {
        self.at.state[ACTIVE] as usize
    }
}

/// By room: what it costs a hero to get there, and the room and action before.
pub(super) struct Routes(Vec<(u32, usize, ActionId)>);

impl Routes {
    /// The cheapest of some rooms, after its cost.
    pub fn nearest(&self, rooms: &Values) -> Option<(u32, usize)> {
        rooms.iter().map(|room| (self.0[room as usize].0, room as usize)).min().filter(|best| best.0 != NO_ROUTE)
    }
}

fn only(room: u32) -> Values {
    Values(vec![(room, room)])
}

impl Planner {
    pub(super) fn arrives(&self, at: &Position) -> bool {
        match &self.goal {
            Goal::Steps(steps) => steps.contains(&at.step),
            Goal::Guard(guard) => at.step == REST && self.model.holds(*guard, &at.state),
        }
    }

    /// Whether a position is the goal, or has moves.
    fn is_alive(&self, at: &Position) -> bool {
        at.step == REST || at.step >= STOPS || self.arrives(at)
    }

    /// Makes a move that can be made at once. After a failure, the position may be anything.
    fn make(&self, at: &mut Position, by: Move) -> Option<()> {
        let next = self.model.opening(at, by)?;
        let is_barred = match by {
            Move::Action(action) => self.caution.shunned.contains(&action),
            Move::Way(fork, _) => self.caution.barred.contains(&fork) || self.caution.is_wary && self.may_go_wrong(at),
        };
        if is_barred {
            return None;
        }
        let halts = if let Goal::Steps(steps) = &self.goal { &steps[..] } else { &[] };
        at.step = self.model.run(next, &mut at.state, halts);
        self.spend(10);
        self.is_alive(at).then_some(())
    }

    /// Whether dice are about to fall, and one of their ways plainly loses the game.
    fn may_go_wrong(&self, at: &Position) -> bool {
        let loses = |next: Position| match next.step {
            WON => false,
            _ => !self.is_alive(&next) || self.spread(&next).is_none(),
        };
        self.model.fork(at.step) == Some(Fork::Dice)
            && self.ways(at).filter_map(|by| self.model.after(at, by)).any(loses)
    }

    pub(super) fn after(&self, at: &Position, by: Move) -> Option<Position> {
        self.model.opening(at, by)?;
        self.spend(10 + at.state.len() / 16);
        let mut next = at.clone();
        self.make(&mut next, by).map(|()| next)
    }

    /// The last first, since that is a conversation's way out.
    pub(super) fn ways(&self, at: &Position) -> impl Iterator<Item = Move> + use<> {
        let fork = at.step;
        (0..self.model.ways(fork).len()).rev().map(move |way| Move::Way(fork, way))
    }

    /// Fails once the goal is reached, as there is no more to do.
    fn take(&self, course: &mut Course, by: Move) -> Option<()> {
        self.make(&mut course.at, by)?;
        course.moves.push(by);
        (!self.arrives(&course.at)).then_some(())
    }

    /// Takes an action. If it would lose the game now, it waits first for a moment when it does not.
    fn take_safely(&self, course: &mut Course, action: ActionId) -> Option<()> {
        let (by, hero) = (Move::Action(action), course.active());
        let is_fatal = |at: &Position| self.after(at, by).is_none();
        if !self.survey.is_plain[action] && !self.survey.pastimes[hero].is_empty() && is_fatal(&course.at) {
            let is_wait = |&it: &ActionId| matches!(self.model.actions[it].kind, Kind::Wait(_));
            let waits: Vec<_> = self.survey.pastimes[hero].iter().copied().filter(is_wait).collect();
            self.nearby(course, &waits, &|at| !is_fatal(at))?;
        }
        self.take(course, by)
    }

    /// Goes to the nearest position that `is_there`, by the ways of forks and by `actions`.
    fn nearby(&self, course: &mut Course, actions: &[ActionId], is_there: &dyn Fn(&Position) -> bool) -> Option<()> {
        if is_there(&course.at) {
            return Some(());
        }
        let (mut tree, mut next) = (Tree::new(course.at.clone()), 0);
        while let Some(at) = tree.positions.get_index(next).filter(|_| tree.positions.len() < NEARBY).cloned() {
            for by in self.ways(&at).chain(actions.iter().map(|&action| Move::Action(action))) {
                let Some(after) = self.after(&at, by) else { continue };
                if is_there(&after) || self.arrives(&after) {
                    course.moves.extend(tree.path(next).into_iter().chain([by]));
                    course.at = after;
                    return (!self.arrives(&course.at)).then_some(());
                }
                tree.add(after, next, vec![by]);
            }
            next += 1;
        }
        None
    }

    pub(super) fn come_to_rest(&self, course: &mut Course) -> Option<()> {
        self.nearby(course, &[], &|at| at.step == REST)
    }

    /// Lets time pass and crosses the floor until the guards hold.
    fn linger(&self, course: &mut Course, guards: &[GuardId]) -> Option<()> {
        let model = &*self.model;
        let (mut scripts, mut strolls) = (Vec::<usize>::new(), false);
        for &guard in guards.iter().filter(|&&guard| !model.holds(guard, &course.at.state)) {
            model.reads(guard, &mut |variable| match model.variables[variable].role {
                Role::Floor => strolls = true,
                _ => scripts.extend(&self.survey.clocks[variable]),
            });
        }
        if scripts.is_empty() && !strolls {
            return model.all_hold(guards, &course.at.state).then_some(());
        }
        let helps = |&action: &ActionId| match model.actions[action].kind {
            Kind::Wait(script) => scripts.contains(&script),
            _ => strolls,
        };
        let (hero, room) = (course.active(), course.room(course.active()));
        let pastimes = self.survey.pastimes[hero].iter().copied().filter(helps);
        let pastimes: Vec<_> = pastimes.filter(|&action| model.rooms_of(action).has(room)).collect();
        self.nearby(course, &pastimes, &|at| {
            at.step == REST
                && (at.state[ACTIVE] as usize, at.state[room_of(hero)]) == (hero, room)
                && model.all_hold(guards, &at.state)
        })
    }

    /// What it would cost to make the guards hold; none if that takes more than waiting, strolling and, where the hero
    /// is `helped`, other heroes.
    pub(super) fn cost_of(&self, guards: &[GuardId], state: &[u32], helped: Option<usize>) -> Option<u32> {
        let cost = |&guard: &GuardId| match &self.model.guards[guard] {
            Guard::All(parts) => self.cost_of(parts, state, helped),
            Guard::Any(parts) => parts.iter().filter_map(|&part| self.cost_of(&[part], state, helped)).min(),
            _ if self.model.holds(guard, state) => Some(0),
            Guard::Together(..) => helped.map(|_| FETCH),
            Guard::Among(variable, values) => match self.model.variables[*variable].role {
                Role::Whereabouts => helped.map(|_| FETCH),
                Role::Bag(_) => helped.and_then(|_| self.gifts(*variable, values, state).next()).map(|_| FETCH),
                Role::Floor => Some(2),
                Role::Story | Role::Bookkeeping => (!self.survey.clocks[*variable].is_empty()).then_some(WAIT),
            },
        };
        guards.iter().map(cost).sum()
    }

    /// The gifts that could be made if the heroes met, and that move a count towards `values`.
    fn gifts(&self, variable: VariableId, values: &Values, state: &[u32]) -> impl Iterator<Item = ActionId> {
        let model = &*self.model;
        let wants_more = values.0.last().is_some_and(|range| range.1 > state[variable]);
        self.survey.gifts[variable].iter().copied().filter(move |&gift| {
            let gift = &model.actions[gift];
            let is_met =
                |&need: &GuardId| matches!(model.guards[need], Guard::Together(..)) || model.holds(need, state);
            wants_more != (model.variables[variable].role == Role::Bag(gift.hero)) && gift.needs.iter().all(is_met)
        })
    }

    /// The cheapest ways to every room, or at least to the nearest of `until`.
    pub(super) fn routes(&self, state: &[u32], hero: usize, until: Option<&Values>, barred: &[ActionId]) -> Routes {
        let start = state[room_of(hero)] as usize;
        let mut routes = vec![(NO_ROUTE, start, 0); self.model.rooms];
        routes[start].0 = 0;
        let mut open = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((cost, room))) = open.pop() {
            if until.is_some_and(|rooms| rooms.has(room as u32)) {
                break;
            }
            for &Exit { action, to } in &self.survey.exits[hero][room] {
                let least = cost + if self.survey.is_plain[action] { 1 } else { EVENTFUL };
                if least >= routes[to].0 || barred.contains(&action) || self.caution.shunned.contains(&action) {
                    continue;
                }
                let Some(more) = self.cost_of(&self.model.actions[action].needs, state, None) else { continue };
                if least + more < routes[to].0 {
                    routes[to] = (least + more, room, action);
                    open.push(Reverse((least + more, to)));
                }
            }
            self.spend(4 + self.survey.exits[hero][room].len());
        }
        Routes(routes)
    }

    fn walk(&self, course: &mut Course, hero: usize, rooms: &Values) -> Option<()> {
        let mut barred = Vec::new();
        while !rooms.has(course.room(hero)) {
            let routes = self.routes(&course.at.state, hero, Some(rooms), &barred);
            let (mut path, mut room) = (Vec::new(), routes.nearest(rooms)?.1);
            while room != course.room(hero) as usize {
                path.push(Exit { action: routes.0[room].2, to: room });
                room = routes.0[room].1;
            }
            for exit in path.into_iter().rev() {
                let (before, made) = (course.at.clone(), course.moves.len());
                if self.pass(course, hero, exit).is_some() {
                    continue;
                }
                if self.arrives(&course.at) || barred.len() == DETOURS {
                    return None;
                }
                course.at = before;
                course.moves.truncate(made);
                barred.push(exit.action);
                break;
            }
        }
        Some(())
    }

    fn pass(&self, course: &mut Course, hero: usize, exit: Exit) -> Option<()> {
        self.switch(course, hero)?;
        self.linger(course, &self.model.actions[exit.action].needs)?;
        self.take_safely(course, exit.action)?;
        self.nearby(course, &[], &|at| at.step == REST && at.state[room_of(hero)] as usize == exit.to)
    }

    fn switch(&self, course: &mut Course, hero: usize) -> Option<()> {
        let (model, active) = (&*self.model, course.active());
        if active == hero {
            return Some(());
        }
        let is_open = |&&action: &&ActionId| {
            model.actions[action].kind == Kind::Switch(hero)
                && model.all_hold(&model.actions[action].needs, &course.at.state)
        };
        let open = self.survey.switches[active].iter().filter(is_open);
        let action = *open.min_by_key(|&&action| !model.rooms_of(action).has(course.room(active)))?;
        self.walk(course, active, model.rooms_of(action))?;
        self.take(course, Move::Action(action))?;
        self.come_to_rest(course)?;
        (course.active() == hero).then_some(())
    }

    /// Brings `guest` to `host`. If there is no way, they meet in the room that is nearest to both.
    fn meet(&self, course: &mut Course, guest: usize, host: usize) -> Option<()> {
        let there = only(course.room(host));
        let near = self.routes(&course.at.state, guest, Some(&there), &[]);
        if near.nearest(&there).is_some_and(|(cost, _)| cost < EVENTFUL) {
            return self.walk(course, guest, &there);
        }
        let [of_guest, of_host] = [guest, host].map(|hero| self.routes(&course.at.state, hero, None, &[]));
        let costs = of_guest.0.iter().zip(&of_host.0).map(|(a, b)| a.0.saturating_add(b.0));
        let (_, room) = costs.zip(0..).min().filter(|best| best.0 != NO_ROUTE)?;
        self.walk(course, host, &only(room))?;
        self.walk(course, guest, &only(room))
    }

    /// Has items handed over until a count is among `values`.
    fn fetch(&self, course: &mut Course, variable: VariableId, values: &Values) -> Option<()> {
        let model = &*self.model;
        for _ in 0..model.heroes {
            let state = &course.at.state;
            let gift = self
                .gifts(variable, values, state)
                .min_by_key(|&gift| !model.rooms_of(gift).has(course.room(model.actions[gift].hero)))?;
            let action = &model.actions[gift];
            for &need in &action.needs {
                if let Guard::Together(giver, taker) = model.guards[need] {
                    self.meet(course, giver, taker)?;
                }
            }
            self.approach(course, gift, &action.needs)?;
            self.take(course, Move::Action(gift))?;
            self.come_to_rest(course)?;
            if values.has(course.at.state[variable]) {
                return Some(());
            }
        }
        None
    }

    /// Meets those of the guards that are on bags, or else those that are on where the heroes are.
    fn arrange(&self, course: &mut Course, guards: &[GuardId], hero: usize, bags: bool) -> Option<()> {
        for &guard in guards {
            match &self.model.guards[guard] {
                _ if self.model.holds(guard, &course.at.state) => {}
                Guard::All(parts) => self.arrange(course, parts, hero, bags)?,
                Guard::Any(parts) => {
                    let cost = |&part| Some((self.cost_of(&[part], &course.at.state, Some(hero))?, part));
                    let (_, part) = parts.iter().filter_map(cost).min()?;
                    self.arrange(course, &[part], hero, bags)?;
                }
                Guard::Together(host, guest) if !bags => self.meet(course, *guest, *host)?,
                Guard::Together(..) => {}
                Guard::Among(variable, values) => match self.model.variables[*variable].role {
                    Role::Bag(_) if bags => self.fetch(course, *variable, values)?,
                    Role::Whereabouts if !bags && *variable != ACTIVE => self.walk(course, variable - 1, values)?,
                    _ => {}
                },
            }
        }
        Some(())
    }

    fn approach(&self, course: &mut Course, action: ActionId, needs: &[GuardId]) -> Option<()> {
        let hero = self.model.actions[action].hero;
        self.walk(course, hero, self.model.rooms_of(action))?;
        self.arrange(course, needs, hero, false)?;
        self.switch(course, hero)?;
        self.linger(course, needs)
    }

    /// Does all that comes before an action, so that `needs` hold.
    pub(super) fn prepare(&self, course: &mut Course, action: ActionId, needs: &[GuardId]) -> Option<()> {
        let hero = self.model.actions[action].hero;
        self.come_to_rest(course)?;
        self.cost_of(needs, &course.at.state, Some(hero))?;
        self.arrange(course, needs, hero, true)?;
        self.approach(course, action, needs)
    }

    /// Does all that is left, short of a deed, for the goal to be reached.
    pub(super) fn finish(&self, course: &mut Course) -> Option<()> {
        self.come_to_rest(course)?;
        let Goal::Guard(guard) = self.goal else { return None };
        self.cost_of(&[guard], &course.at.state, Some(0))?;
        self.arrange(course, &[guard], 0, true)?;
        self.arrange(course, &[guard], 0, false)?;
        for hero in (0..self.model.heroes).rev() {
            let mut trial = course.clone();
            _ = self.switch(&mut trial, hero).and_then(|()| self.linger(&mut trial, &[guard]));
            if self.arrives(&trial.at) {
                *course = trial;
                break;
            }
        }
        None
    }

    /// Makes a move with all that comes before it, or as much of that as reaches the goal. If it cannot, it answers
    /// false and leaves the course as it was.
    pub(super) fn perform(&self, course: &mut Course, by: Move) -> bool {
        let is_open = self.model.opening(&course.at, by).is_some();
        if !is_open && matches!(by, Move::Way(..)) {
            return false;
        }
        let (before, made) = (course.at.clone(), course.moves.len());
        self.spend(10 + before.state.len() / 16);
        let outcome = match by {
            Move::Action(action) if is_open => self.take_safely(course, action),
            Move::Action(action) => {
                let ready = self.prepare(course, action, &self.model.actions[action].needs);
                ready.and_then(|()| self.take_safely(course, action))
            }
            Move::Way(..) => self.take(course, by),
        };
        let is_done = outcome.is_some() || self.arrives(&course.at);
        if !is_done {
            course.at = before;
            course.moves.truncate(made);
        }
        is_done
    }
}
