//! Plays a plan on the real engine, and writes down the steps.
//!
//! A plan knows nothing of how long things take or how the dice fall. So after each turn the engine's state is read
//! back, and where it is not the one expected, the plan is mended from there. Where chance has made that impossible,
//! another seed is tried.

mod dawdling;
mod session;

use rustc_hash::FxHashMap;
use wayfare_engine::Bundle;
use wayfare_format::{BlockId, RoomId, Value};

use self::session::ReplaySession;
use crate::budget::{Budget, Spent};
use crate::diagram::Set;
use crate::facts::StateVar;
use crate::graph::{Fork, Graph, Input, Interned, Site};
use crate::losses::Loss;
use crate::machine::{Machine, StepId};
use crate::proof::{Playthrough, Written};
use crate::search::{Goal, Move, Position, Search};
use crate::words::Words;

/// How many turns all the seeds together may take, beyond the plan's own.
const MOST_TURNS: usize = 40_000;
/// How many times one attempt may find the engine somewhere else than planned, beyond once a move.
const MOST_SURPRISES: usize = 300;
/// How many times an event may go wrong from one position, with no dice to blame, before it is done without.
const MOST_MISSES: u32 = 4;
/// How many times a turn may be repeated to take a counter as far as it has to go.
const MOST_COUNTS: u64 = 2_000_000;
/// How many positions the dice of one turn are followed to.
const MOST_OUTCOMES: usize = 2000;
/// What may be spent on a better way than one that has played, in checks of the budget.
const TIDYING: u64 = 300;

pub(crate) enum Aim<'a> {
    Reachable(Goal),
    /// With the winning states.
    Lose(&'a Loss, Set),
}

pub(crate) struct Played {
    pub playthrough: Playthrough,
    /// The last turn in words, such as `after "use key with furnace" in hall`.
    pub moment: String,
    pub written: Option<Written>,
    /// The same for the same cause.
    pub blame: Blame,
    /// Around the last turn.
    pub before: Position,
    pub after: Position,
    /// The required objective that the game ended without.
    pub undone: Option<usize>,
    /// Some move came out wrong more than once, with no dice to blame.
    has_stumbled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Blame {
    Event(Input, Result<BlockId, RoomId>),
    Way(Site, u32),
    /// The start, or something that came between.
    Nothing,
}

enum Ending {
    Reached(Played),
    /// The game was lost, but not in the way meant.
    Strayed(Played),
    Unlucky,
    /// Only while pauses are tried: a move undid what had been done, with so many left.
    Setback(usize),
    Failed(String),
}

pub(crate) struct Replay<'a, 'b> {
    pub bundle: &'a Bundle,
    pub graph: &'a Graph,
    pub machine: &'a Machine,
    pub words: Words<'a>,
    pub budget: &'a Budget<'b>,
}

impl Replay<'_, '_> {
    /// The error says which step would not play.
    pub fn play(&self, search: &mut Search, aim: Aim) -> Spent<Result<Played, String>> {
        let (mut goal, loss) = match aim {
            Aim::Reachable(goal) => (goal, None),
            Aim::Lose(loss, winning) => {
                (Goal { states: Some(loss.sources), within: winning, is_tight: false }, Some((loss, winning)))
            }
        };
        let played = self.play_plans(search, &mut goal, loss)?;
        let has_timers = self.machine.events.iter().any(|event| matches!(event.input, Input::Timer { .. }));
        if !has_timers || played.as_ref().is_ok_and(|played| !played.has_stumbled) {
            return Ok(played);
        }
        search.is_hurried = true;
        let mut hurry = || self.play_plans(search, &mut goal, loss);
        let best = match played {
            Err(why) => hurry().map(|hurried| hurried.or(Err(why))),
            Ok(played) => {
                let is_shorter = |other: &Played| {
                    (loss.is_none() || other.blame == played.blame)
                        && other.playthrough.steps.len() < played.playthrough.steps.len()
                };
                Ok(Ok(self.budget.optional(TIDYING, hurry).and_then(Result::ok).filter(is_shorter).unwrap_or(played)))
            }
        };
        search.is_hurried = false;
        search.shunned.clear();
        match best? {
            Err(why) => Ok(self.dawdle(search, &mut goal, loss)?.ok_or(why)),
            played => Ok(played),
        }
    }

    fn play_plans(
        &self,
        search: &mut Search,
        goal: &mut Goal,
        loss: Option<(&Loss, Set)>,
    ) -> Spent<Result<Played, String>> {
        search.shunned.clear();
        let start = Position::start(self.machine);
        let (mut turns, mut seed, mut stray, mut why) = (0, 0, None, "no way there was found".to_owned());
        for _ in 0..4 {
            let shunned = search.shunned.len();
            let Some(plan) = self.plan(search, &start, goal, loss, None)? else { break };
            while turns < MOST_TURNS {
                let mut session = ReplaySession::new(self, seed);
                let ending = self.attempt(search, &mut session, &plan, goal, loss)?;
                turns += 10 + session.turns;
                match ending {
                    Ending::Reached(played) => {
                        search.shunned.clear();
                        return Ok(Ok(played));
                    }
                    Ending::Strayed(played) => stray = stray.or(Some(played)),
                    Ending::Setback(_) => {}
                    Ending::Unlucky => why = format!("none of {} seeds gave the dice that it needs", seed + 1),
                    Ending::Failed(reason) => (why, turns) = (reason, turns + MOST_TURNS / 8),
                }
                if !session.has_rolled || search.shunned.len() > shunned {
                    break;
                }
                seed += 1;
            }
            if search.shunned.len() == shunned {
                break;
            }
        }
        search.shunned.clear();
        Ok(stray.ok_or(why))
    }

    /// The moves to the goal and through the loss, if any: those of `old` if they still do.
    fn plan(
        &self,
        search: &mut Search,
        from: &Position,
        goal: &mut Goal,
        loss: Option<(&Loss, Set)>,
        old: Option<&[Move]>,
    ) -> Spent<Option<Vec<Move>>> {
        let way = match (loss, old) {
            (Some((Loss { event: None, .. }, _)), _) => old.is_none().then(Vec::new),
            (_, None) => search.find(from, goal)?,
            (_, Some(old)) => match search.salvage(from, old, goal) {
                None => {
                    search.tighten(goal)?;
                    search.find(from, goal)?
                }
                mended => mended,
            },
        };
        let (Some(way), Some((loss, _))) = (&way, loss) else { return Ok(way) };
        Ok(loss.finish(search, &search.follow(from, way))?.map(|finish| [&way[..], &finish].concat()))
    }

    fn attempt(
        &self,
        search: &mut Search,
        session: &mut ReplaySession,
        plan: &[Move],
        goal: &mut Goal,
        loss: Option<(&Loss, Set)>,
    ) -> Spent<Ending> {
        let (mut plan, mut at, mut surprises) =
            (plan.to_vec(), Position::start(self.machine), MOST_SURPRISES + 2 * plan.len());
        let (mut misses, mut counts) = (FxHashMap::<(Position, usize), u32>::default(), FxHashMap::default());
        let mut last_event = None;
        loop {
            if session.turns.is_multiple_of(16) {
                self.budget.check(search.symbolic.diagrams.bytes() + session.steps.len() * 64)?;
            }
            let to_go = if session.pauses.is_some() { self.moves_left(&plan) } else { 0 };
            let has_paused = session.turns > 0 && at.step == StepId::REST && session.pause(to_go);
            // The first turn is the start, which has no event.
            let event = plan
                .first()
                .filter(|_| session.turns > 0 && !has_paused)
                .and_then(|&by| if let Move::Event(event) = by { Some(event) } else { None });
            last_event = event.or(last_event);
            let (mut turn, rest) = self.first_turn(&plan, event.is_some(), loss.is_none());
            let (expected, rolls) = (search.follow(&at, &turn), turn.iter().position(|&by| self.is_roll(by)));
            plan = rest;
            let stops =
                rolls.filter(|_| loss.is_none()).map(|roll| self.menus_after(search.follow(&at, &turn[..roll])));
            let is_stuck = search.is_stuck(&expected);
            let stops = if is_stuck { vec![expected.clone()] } else { stops.unwrap_or_default() };
            let is_rolled = rolls.is_some();
            session.expects_no_rest = is_stuck;
            session.expects_savepoint = search.is_saved_too_late(&expected).then(|| expected.clone());
            let doing = || last_event.map_or("the start".into(), |event| self.words.event(&self.machine.events[event]));
            session.has_rolled |= is_rolled;
            if let Some(event) = event.filter(|_| search.is_hurried) {
                session.get_ready(event, &plan);
            }
            let real = match session.take_turn(event, &turn, &at, &stops) {
                Ok(()) if session.never_rests => Some(expected.clone()),
                Ok(()) if session.new_savepoint().is_some_and(|at| search.is_saved_too_late(&at)) => {
                    Some(expected.clone())
                }
                Ok(()) => (session.stop_among(&stops))
                    .map(|stop| if is_stuck { session.corrected(stop) } else { stop })
                    .or_else(|| {
                        session.settled_position(&expected, |position| search.is_in(position, search.reach.states))
                    }),
                Err(refusal) => return Ok(Ending::Failed(format!("the engine refused {}: {refusal}", doing()))),
            };
            let Some(real) = real else {
                return Ok(Ending::Failed(format!(
                    "after {} the engine was in a state that the proof does not have",
                    doing()
                )));
            };

            let is_lost = |position: &Position| {
                loss.is_some_and(|(_, winning)| match position.step {
                    StepId::REST => !search.is_in(position, winning),
                    _ => search.is_spoilt(position),
                })
            };
            if is_lost(&real) || (loss.is_none() && search.arrives(&real, goal)) {
                let is_alike = real == expected || (real.step == expected.step && real.step != StepId::REST);
                let is_meant = loss.is_none() || (is_lost(&expected) && (is_alike || !is_rolled));
                let played = self.played(session, last_event, loss.filter(|_| is_meant).map(|loss| loss.0), at, real);
                if is_meant {
                    return Ok(Ending::Reached(Played { has_stumbled: misses.values().any(|&it| it > 1), ..played }));
                }
                let moment = format!("{}, with what scripts and chance did meanwhile", played.moment);
                return Ok(Ending::Strayed(Played { moment, blame: Blame::Nothing, ..played }));
            }
            if real != expected || (plan.is_empty() && session.turns > 1) {
                let fork = turn.iter().find_map(|&by| self.far_count(by)).filter(|_| real != expected);
                let left = fork.map(|(fork, repeats)| counts.entry(fork).or_insert(repeats.min(MOST_COUNTS)));
                if let Some(left) = left.filter(|left| **left > 0) {
                    *left -= 1;
                    turn = self.larger_count(search, &real, &turn, &expected).unwrap_or(turn);
                } else {
                    if let Some(event) = event.filter(|_| !is_rolled) {
                        let missed = misses.entry((at, event)).or_default();
                        *missed += 1;
                        search.shunned.extend((*missed >= MOST_MISSES).then_some(event));
                    }
                    surprises -= 1;
                }
                let old = [turn, plan]
                    .concat()
                    .into_iter()
                    .filter(|by| !matches!(by, Move::Event(event) if search.shunned.contains(event)));
                let old = old.collect::<Vec<_>>();
                let goes_on = surprises > 0 && !real.step.is_ending();
                let mended = if goes_on { self.plan(search, &real, goal, loss, Some(&old))? } else { None };
                if session.pauses.is_some() && mended.as_ref().is_none_or(|mended| self.moves_left(mended) > to_go) {
                    return Ok(Ending::Setback(to_go));
                }
                plan = match mended {
                    Some(mended) => mended,
                    None if is_rolled => return Ok(Ending::Unlucky),
                    None => {
                        search.shunned.extend(event);
                        return Ok(Ending::Failed(format!(
                            "{} does not come out on the engine as the proof has it. The proof lets a timer run out at any \
                             moment, but real walks and waits take their time: see whether a window is too short",
                            doing()
                        )));
                    }
                };
            }
            at = real;
        }
    }

    fn is_roll(&self, by: Move) -> bool {
        matches!(by, Move::Way(fork, _) if matches!(self.machine.fork(fork), Some(Fork::Random(_))))
    }

    /// Splits off an event and its ways. With `sees_dice`, a menu that follows a roll is left for the next turn.
    fn first_turn(&self, plan: &[Move], has_event: bool, sees_dice: bool) -> (Vec<Move>, Vec<Move>) {
        let mut has_rolled = false;
        let belongs = |&&by: &&Move| {
            let Move::Way(fork, _) = by else { return false };
            has_rolled |= sees_dice && self.is_roll(by);
            !(has_rolled && matches!(self.machine.fork(fork), Some(Fork::Menu(_))))
        };
        let ways = plan.iter().skip(has_event.into()).take_while(belongs).count();
        let (turn, rest) = plan.split_at(ways + usize::from(has_event));
        (turn.to_vec(), rest.to_vec())
    }

    /// The menus that can come next, however the dice fall.
    fn menus_after(&self, roll: Position) -> Vec<Position> {
        let is_menu = |at: &Position| matches!(self.machine.fork(at.step), Some(Fork::Menu(_)));
        let (mut found, mut next) = (Interned::from_iter([roll]), 0);
        while let Some(at) = found.get_index(next).filter(|_| next < MOST_OUTCOMES).cloned() {
            let ways = (0..self.machine.ways(at.step).len()).filter(|_| !is_menu(&at));
            found.extend(ways.filter_map(|way| at.after(self.machine, Move::Way(at.step, way))));
            next += 1;
        }
        found.into_iter().filter(is_menu).collect()
    }

    /// The fork of a move that hopes for a counter to get to the end of its class, and how often that may have to be tried.
    fn far_count(&self, by: Move) -> Option<(StepId, u64)> {
        let Move::Way(fork, _) = by else { return None };
        Some((fork, self.machine.count(fork)?.repeats?))
    }

    /// An action here that does what `turn` was meant to in fewer repeats.
    fn larger_count(&self, search: &Search, from: &Position, turn: &[Move], meant: &Position) -> Option<Vec<Move>> {
        let (_, most) = turn.iter().find_map(|&by| self.far_count(by))?;
        let ways = |by| Some((by, from.after(self.machine, by)?));
        let turns = search.moves(from).into_iter().filter_map(ways).filter_map(|(by, at)| {
            let way = search.moves(&at).into_iter().find(|&way| at.after(self.machine, way).as_ref() == Some(meant))?;
            Some((self.far_count(way)?.1, vec![by, way]))
        });
        turns.filter(|turn| turn.0 < most).min_by_key(|turn| turn.0).map(|turn| turn.1)
    }

    fn played(
        &self,
        session: &ReplaySession,
        event: Option<usize>,
        loss: Option<&Loss>,
        before: Position,
        after: Position,
    ) -> Played {
        let (words, event) = (self.words, event.map(|event| &self.machine.events[event]));
        let block = event.and_then(|event| match event.input {
            Input::Timer { script, .. } => script.script(words.story).map(|script| script.block),
            Input::Stroll(_, zones) => zones.pick(words.story.triggers(event.room)).rev().find_map(|it| it.on_enter),
            Input::Press(button) => Some(words.story.panels[button].block),
            _ => session.rule(event.room),
        });
        let mut moment = event.map_or("from the start".into(), |event| format!("after {}", words.event(event)));
        if let Some(Value::Text(to)) = self.machine.value(&before.state, self.graph, StateVar::Trip)
            && event.is_some_and(|event| event.input == Input::Trip)
        {
            moment += &format!(" to {}", &words.story[to]);
        }
        if let Some(panel) = session.modal_panel() {
            moment += &format!(", with the panel \"{panel}\" open");
        }
        let mut written = block.and_then(|block| words.block_place(block));
        let mut blame = event.map_or(Blame::Nothing, |event| Blame::Event(event.input, block.ok_or(event.room)));
        if let Some((fork, way, _)) = loss.and_then(|loss| loss.way) {
            let number = self.machine.ways(fork)[way].number;
            match self.machine.fork(fork) {
                Some(Fork::Menu(site)) if let Some(answers) = self.graph.answers.get(&site) => {
                    moment += &format!(", on typing \"{}\"", answers[number as usize]);
                    (written, blame) = (words.block_place(site.block), Blame::Way(site, 0));
                }
                Some(Fork::Menu(site)) => {
                    moment += &format!(", on choosing \"{}\"", words.offer(site, number));
                    (written, blame) = (words.offer_place(site, number), Blame::Way(site, number));
                }
                Some(Fork::Savepoint(site) | Fork::Circles(site)) => {
                    (written, blame) = (words.site_place(site), Blame::Way(site, 0));
                }
                Some(Fork::Random(site)) => {
                    moment += &format!(", when a random takes its branch {}", number + 1);
                    (written, blame) = (words.block_place(site.block), Blame::Way(site, number));
                }
                _ => {}
            }
        }
        Played {
            playthrough: Playthrough { steps: session.steps.clone(), seed: session.seed },
            moment,
            written,
            blame,
            before,
            after,
            undone: session.undone(),
            has_stumbled: false,
        }
    }
}
