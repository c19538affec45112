//! Makes a failing save on the real engine, loads it in the new release, and has a proof from there bear it out.

use std::collections::BTreeSet;

use wayfare_compiler::Play;
use wayfare_engine::probe::Probe;
use wayfare_engine::{Bundle, Game};
use wayfare_format::{HeroId, ItemId};

use super::analysis::{Inquiry, Start};
use super::saves::{Meaning, Unresumable};
use crate::budget::Spent;
use crate::diagram::Set;
use crate::graph::Fork;
use crate::machine::{Step, StepId};
use crate::position::{Move, Position};
use crate::proof::{Finding, Playthrough, Verdict};
use crate::prover::{Origin, Prover};
use crate::replay::{Aim, Replay};
use crate::search::{Goal, Search, Tree};
use crate::symbolic::Trust;
use crate::{origin, verdict};

/// How many kinds of save are tried, how many seeds for each, and how many different saves in all.
const MOST_KINDS: usize = 12;
const MOST_SEEDS: u64 = 12;
const MOST_SAVES: usize = 120;
/// How many positions are looked through for the way from a rest to the save.
const MOST_POSITIONS: usize = 200_000;
/// At how many instants of one step a save is made.
const MOST_INSTANTS: usize = 400;

pub(super) struct Witness<'w, 'a, 'b> {
    pub inquiry: Inquiry<'a, 'b>,
    pub search: &'w mut Search<'a, 'b>,
    pub notes: &'w [(usize, StepId, Set, Option<Unresumable>)],
    pub old: &'a Bundle,
    /// Of the new release as it is, with no advised migration.
    pub prover: Prover<'a>,
    /// What the saves that have been tried come to once they are loaded.
    pub tried: BTreeSet<String>,
}

/// A failing save that the engine has made.
pub(super) struct Stranded {
    pub verdict: Verdict,
    pub finding: Finding,
    /// What is wrong with it, whenever it was made.
    pub fault: String,
}

impl<'a, 'b> Witness<'_, 'a, 'b> {
    /// Saves that are stuck come before those that can get stuck, and saves at rest before the others.
    pub fn find(&mut self, starts: &[Start]) -> Spent<Option<Stranded>> {
        let stuck = starts.iter().map(|start| start.stuck).enumerate();
        let failing =
            starts.iter().map(|start| start.failing).enumerate().filter(|&(kind, it)| it != starts[kind].stuck);
        let mut anywhere = Set::EMPTY;
        for (kind, start) in starts.iter().enumerate().take(self.inquiry.model.saves.at_rest) {
            let states = self.as_saved(kind, start, start.stuck)?;
            anywhere = self.search.symbolic.diagrams.union(anywhere, states)?;
        }
        let anywhere = self.search.symbolic.diagrams.both(anywhere, self.search.reach.states)?;
        if !anywhere.is_empty()
            && let Some((trace, _, moment)) = self.play_to(anywhere)?
            && let Some(found) = self.try_saves(trace, &[], moment, false)?
        {
            return Ok(Some(found));
        }
        for (kind, states) in stuck.chain(failing).filter(|it| !it.1.is_empty()).take(MOST_KINDS) {
            let states = self.as_saved(kind, &starts[kind], states)?;
            let at_rest = self.search.symbolic.diagrams.both(states, self.search.reach.states)?;
            if kind < self.inquiry.model.saves.at_rest
                && !at_rest.is_empty()
                && let Some(found) = self.at_rest(kind, at_rest)?
            {
                return Ok(Some(found));
            }
            for &(_, step, counts, follows) in self.notes.iter().filter(|note| note.0 == kind) {
                let states = self.search.symbolic.diagrams.both(states, counts)?;
                if !states.is_empty()
                    && let Some(found) = self.in_a_sequence(step, states, follows)?
                {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// The saves of a kind that may load as one of these states.
    fn as_saved(&mut self, kind: usize, start: &Start, mut states: Set) -> Spent<Set> {
        let (machines, Search { symbolic, reach, .. }) = (self.inquiry.machines, &mut *self.search);
        let mut stages = vec![(start.saved, machines.load[0])];
        for next in [machines.load[1], machines.migrations[kind]] {
            let (from, step) = stages[stages.len() - 1];
            stages.push((symbolic.diagrams.image(from, reach.to_rest.of(step), Set::ALL)?, next));
        }
        for (from, step) in stages.into_iter().rev() {
            states = symbolic.diagrams.before(states, reach.to_rest.of(step), from)?;
        }
        Ok(states)
    }

    fn replay(&self) -> Replay<'a, 'b> {
        let Inquiry { model, machines, old, budget, .. } = self.inquiry;
        Replay { bundle: self.old, graph: &model.union.graph, machine: &machines.old, words: old, budget }
    }

    /// Plays the old release to one of these states, and gives the steps, the position and the last move in words.
    fn play_to(&mut self, states: Set) -> Spent<Option<(Playthrough, Position, String)>> {
        let goal = Goal { states: Some(states), within: self.search.reach.states, is_tight: false };
        let played = self.replay().play(self.search, Aim::Reachable(goal))?.ok();
        Ok(played
            .map(|played| (played.playthrough, played.after, played.moment.replace("from the start", "at the start"))))
    }

    fn at_rest(&mut self, kind: usize, states: Set) -> Spent<Option<Stranded>> {
        let (kind, machine) = (self.inquiry.model.saves.kinds[kind], &self.inquiry.machines.old);
        let Some((trace, at, moment)) = self.play_to(states)? else { return Ok(None) };
        let is_there =
            |at: &Position| at.step == StepId::REST && machine.whereabouts(&at.state) == (kind.hero, kind.room);
        let Some((walk, _)) = self.way(&at, is_there) else { return Ok(None) };
        self.try_saves(trace, &walk, moment, false)
    }

    fn in_a_sequence(&mut self, step: StepId, states: Set, follows: Option<Unresumable>) -> Spent<Option<Stranded>> {
        let (machine, Search { symbolic, reach, .. }) = (&self.inquiry.machines.old, &mut *self.search);
        let (outcomes, mut sources) = (symbolic.work_back(&[(step, states)], Trust::Possible, None)?, Set::EMPTY);
        for event in machine.events.iter().filter(|event| !outcomes.of(event.next).is_empty()) {
            let place = symbolic.place(event.hero, event.room)?;
            let found = symbolic.diagrams.image(outcomes.of(event.next), place, reach.states)?;
            sources = symbolic.diagrams.union(sources, found)?;
        }
        let (trace, at, moment) = if !symbolic.diagrams.both(outcomes.of(machine.start), reach.blank)?.is_empty() {
            let at = Position { step: machine.start, state: vec![0; machine.variables.len()].into() };
            (Playthrough { steps: Vec::new(), seed: 0 }, at, "during the opening".to_owned())
        } else if let Some(played) = if sources.is_empty() { None } else { self.play_to(sources)? } {
            played
        } else {
            return Ok(None);
        };
        let arrives = |at: &Position| at.step == step && self.search.symbolic.contains(states, &at.state);
        let Some((mut moves, at)) = self.way(&at, arrives) else { return Ok(None) };
        if let Some(what) = follows {
            let ends = self.inquiry.steps_of(|meaning| meaning == Meaning::Unresumable(what));
            moves.extend(self.way(&at, |at| ends.contains(&at.step)).into_iter().flat_map(|way| way.0));
        }
        self.try_saves(trace, &moves, moment, true)
    }

    /// The moves to the nearest position that `arrives`, a step at a time. Only walks and switches that make no
    /// difference may end at rest on the way.
    fn way(&self, from: &Position, arrives: impl Fn(&Position) -> bool) -> Option<(Vec<Move>, Position)> {
        let (machine, mut tree) = (&self.inquiry.machines.old, Tree::default());
        // Stands for the steps that are no move.
        let nothing = Move::Way(StepId::REST, 0);
        tree.add(from.clone(), None);
        for index in 0..MOST_POSITIONS {
            let mut at = tree.positions.get_index(index)?.clone();
            if arrives(&at) {
                return Some((tree.path(index).into_iter().filter(|&by| by != nothing).collect(), at));
            }
            match &machine.steps[at.step.index()] {
                Step::Note(_, next) => _ = tree.add(Position { step: *next, ..at }, Some((index, nothing))),
                Step::Write(variable, table, next) => {
                    at.state[*variable] = table[at.state[*variable] as usize];
                    tree.add(Position { step: *next, ..at }, Some((index, nothing)));
                }
                Step::Stop
                    if from.step != StepId::REST
                        || !self.search.symbolic.levels.are_alike(machine, &at.state, &from.state) => {}
                Step::Stop | Step::Fork(..) => {
                    for by in self.search.moves(&at) {
                        let made = if machine.fork(at.step) == Some(Fork::Test) { nothing } else { by };
                        let next = at.way(machine, by).map(|step| Position { step, state: at.state.clone() });
                        next.map(|next| tree.add(next, Some((index, made))));
                    }
                }
            }
        }
        None
    }

    /// Plays `trace` and then `moves`. It saves at the end, or at each instant of the last move if `is_under_way`.
    fn try_saves(
        &mut self,
        trace: Playthrough,
        moves: &[Move],
        mut moment: String,
        is_under_way: bool,
    ) -> Spent<Option<Stranded>> {
        let machine = &self.inquiry.machines.old;
        let last = moves.iter().rposition(|by| matches!(by, Move::Event(_)));
        if let Some(Move::Event(event)) = last.map(|last| moves[last]) {
            let when = if is_under_way { "during" } else { "after" };
            moment = format!("{when} {}", self.inquiry.old.event(&machine.events[event]));
        }
        let (walk, turn) = moves.split_at(if is_under_way { last.unwrap_or(0) } else { moves.len() });
        let rolls =
            |by: &Move| matches!(*by, Move::Way(fork, _) if matches!(machine.fork(fork), Some(Fork::Random(_))));
        let others = (0..MOST_SEEDS).filter(|&seed| seed != trace.seed && machine.steps.iter().any(is_roll));
        for seed in [trace.seed].into_iter().chain(others.filter(|_| moves.iter().any(rolls) || is_under_way)) {
            let (mut play, mut trace) = (Play::start(self.old.clone(), seed), Playthrough { seed, ..trace.clone() });
            for step in &trace.steps {
                play.step(step);
            }
            let mut saves = Vec::new();
            if is_under_way && last.is_none() {
                let mut game = Game::new(self.old.clone(), seed);
                saves.extend(instants(&mut game, u64::MAX).into_iter().map(|(_, save)| (Vec::new(), save)));
            }
            for (moves, is_watched) in [(walk, false), (turn, true)] {
                let Some(steps) = self.replay().steps_for(copy(play.game()), moves) else { break };
                for step in steps {
                    if is_watched {
                        let within = saves_within(play.game(), &step).into_iter();
                        saves.extend(within.map(|(steps, save)| ([trace.steps.clone(), steps].concat(), save)));
                    }
                    play.step(&step);
                    trace.steps.push(step);
                }
            }
            saves.push((trace.steps, play.game().save()));
            for (steps, save) in saves {
                if let Some(found) = self.confirm(&save, is_under_way, &moment, Playthrough { steps, seed })? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    fn confirm(&mut self, save: &[u8], may_lose: bool, moment: &str, trace: Playthrough) -> Spent<Option<Stranded>> {
        let Ok((game, _)) = origin::loaded(self.prover.bundle, save) else { return Ok(None) };
        let is_lost = game.ending().is_some_and(|ending| ending.loss);
        if is_lost && may_lose || self.tried.len() >= MOST_SAVES || !self.tried.insert(gist(&game)) {
            return Ok(None);
        }
        let (prover, budget) =
            (Prover { origin: Origin::Save(save), thorough: false, ..self.prover }, self.inquiry.budget);
        let proof = origin::settled(prover).unwrap_or_else(|| verdict::prove(prover, budget));
        budget.check(0)?;
        let (verdict, outcome) = match proof.verdict {
            Verdict::Unwinnable => (Verdict::DeadEnd, "cannot be won"),
            Verdict::DeadEnd => (Verdict::DeadEnd, "can be lost for good"),
            Verdict::Invariant => (Verdict::Invariant, "can break an invariant"),
            Verdict::Proved | Verdict::Unknown => return Ok(None),
        };
        Ok(proof.findings.into_iter().next().map(|Finding { cause, written, .. }| {
            let finding =
                Finding { cause: format!("a save made {moment} {outcome}: {cause}"), written, trace: Some(trace) };
            Stranded { verdict, finding, fault: cause }
        }))
    }
}

fn is_roll(step: &Step) -> bool {
    matches!(step, Step::Fork(fork @ Fork::Random(_), _) if *fork != super::writer::ANY_WAY)
}

fn copy(game: &Game) -> Game {
    let mut copy = Game::new(game.bundle().clone(), 0);
    copy.restore(&game.snapshot());
    copy
}

/// A save of now and of each later wake-up, with the time until it. With no `length`, until the game needs the player.
fn instants(game: &mut Game, length: u64) -> Vec<(u64, Vec<u8>)> {
    let (since, mut saves) = (game.clock(), vec![(0, game.save())]);
    while let Some(wake) = game.next_wake().filter(|_| saves.len() < MOST_INSTANTS) {
        if if length == u64::MAX { game.is_settled() } else { game.clock() - since >= length } {
            break;
        }
        game.advance(wake);
        saves.push((game.clock() - since, game.save()));
    }
    saves
}

/// The saves that can be made during a step, each with the steps that stop there.
fn saves_within(game: &Game, step: &str) -> Vec<(Vec<String>, Vec<u8>)> {
    let mut play = Play::of(Game::new(game.bundle().clone(), 0));
    play.game_mut().restore(&game.snapshot());
    let wait = step.strip_prefix("wait ").and_then(|seconds| seconds.parse::<f64>().ok());
    let begun = wait.is_none().then(|| format!("{} &", step.trim_end_matches(" &")));
    if let Some(begun) = &begun {
        play.step(begun);
    }
    let saves = instants(play.game_mut(), wait.map_or(u64::MAX, |seconds| (seconds * 1000.0).round() as u64));
    let steps =
        |ms: u64| begun.iter().cloned().chain((ms > 0).then(|| format!("wait {}", ms as f64 / 1000.0))).collect();
    saves.into_iter().map(|(ms, save)| (steps(ms), save)).collect()
}

/// The same for two games that differ only in what a proof does not look at.
fn gist(game: &Game) -> String {
    let (probe, story) = (Probe(game), game.bundle().story());
    let mut parts: Vec<_> =
        probe.facts().map(|(fact, value)| format!("{fact:?} {value:?} {:?}", probe.made_text(fact))).collect();
    parts.extend(probe.all_loose().map(|loose| format!("{loose:?}")));
    parts.extend(probe.scripts().map(|(key, state)| match state {
        wayfare_engine::probe::ScriptState::Waiting(fiber) => format!("{key:?} {:?}", fiber.frames),
        other => format!("{key:?} {:?}", std::mem::discriminant(other)),
    }));
    for hero in (0..story.heroes.len()).map(HeroId::new) {
        let bag: Vec<_> = (0..story.items.len()).map(|item| probe.holding(hero, ItemId::new(item))).collect();
        parts.push(format!(
            "{hero:?} {:?} {:?} {:?} {bag:?}",
            probe.room_of(hero),
            probe.site_of(hero),
            probe.trail(hero)
        ));
    }
    parts.sort();
    let (frames, trip) = (probe.foreground().map(|fiber| &fiber.frames), probe.trip().map(|trip| trip.0));
    let place = (!story.triggers(game.room_index()).is_empty()).then(|| game.position());
    let savepoint = probe.savepoint().map(|savepoint| savepoint.encode());
    format!("{parts:?} {:?} {frames:?} {trip:?} {:?} {place:?} {savepoint:?}", probe.active(), probe.shuttle())
}
