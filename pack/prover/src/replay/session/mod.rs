//! One game being played, as a playscript would play it.

mod onward;
mod steering;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wayfare_engine::probe::{Operand, Probe, is_two_click, scripts_in};
use wayfare_engine::{Event, Game, Input as Tap, Snapshot};
use wayfare_format::{BlockId, OnTap, RoomId, VerbId};

use super::Replay;
use super::dawdling::Pauses;
use crate::endings::required_objectives;
use crate::facts::{StateVar, number};
use crate::floors::Errand;
use crate::graph::{Fork, Input, Site, TICK};
use crate::machine::{StepId, Variable};
use crate::reading::waited;
use crate::search::{Move, Position};

/// How many times a wait for one timer may be woken by something that does not matter.
const MOST_WAKES: u32 = 200_000;
/// How many menus one turn may answer beyond those planned.
const MOST_MENUS: usize = 1000;
/// Where the proof has no rest ahead: how many waits or menus in a row bear that out.
const ENDLESS: usize = 100;

pub(crate) struct ReplaySession<'a, 'b> {
    replay: &'a Replay<'a, 'b>,
    game: Game,
    pub seed: u64,
    pub steps: Vec<String>,
    /// The length of the last step, if it is a wait.
    waited: u64,
    pub turns: usize,
    pub has_rolled: bool,
    /// Those that have yet to be made, if any are being tried.
    pub pauses: Option<Pauses>,
    /// This turn is planned to end in a loop that cannot be left.
    pub expects_no_rest: bool,
    /// It did, and the engine goes from one sequence to the next.
    pub never_rests: bool,
    /// This turn is planned to end at this savepoint.
    pub expects_savepoint: Option<Position>,
    /// The one from before this turn.
    old_savepoint: Option<Arc<Snapshot>>,
    /// A wait of this turn ended in a retry.
    has_retried: bool,
    /// The rule that answered the last turn's action.
    answered: Option<String>,
}

impl<'a, 'b> ReplaySession<'a, 'b> {
    pub fn new(replay: &'a Replay<'a, 'b>, seed: u64) -> Self {
        let mut game = Game::new(replay.bundle.clone(), seed);
        let steps = replay.graph.opening.as_ref().map(|opening| opening.begin(&mut game)).unwrap_or_default();
        game.settle();
        Self {
            replay,
            game,
            seed,
            steps,
            waited: 0,
            turns: 0,
            has_rolled: false,
            pauses: None,
            expects_no_rest: false,
            never_rests: false,
            expects_savepoint: None,
            old_savepoint: None,
            has_retried: false,
            answered: None,
        }
    }

    fn settle(&mut self) {
        if !self.expects_no_rest {
            return self.game.settle();
        }
        for _ in 0..ENDLESS {
            let Some(wake) = self.game.next_wake().filter(|_| !self.game.is_settled()) else { return };
            self.game.advance(wake);
        }
        self.never_rests = !self.game.at_rest();
    }

    fn step(&mut self, step: String) {
        let since = self.game.clock();
        self.waited = 0;
        self.settle();
        if self.never_rests {
            // A playscript would wait for ever for this step to be over.
            self.steps.extend([format!("{step} &"), format!("wait {}", (self.game.clock() - since) as f64 / 1000.0)]);
        } else {
            self.steps.push(step);
        }
    }

    fn input(&mut self, input: Tap, step: String) -> Result<(), String> {
        self.game.input(input).map_err(|refusal| refusal.to_string())?;
        self.step(step);
        Ok(())
    }

    /// Lets time pass, and then as much as it takes for whatever that began to finish.
    fn wait(&mut self, ms: u32) {
        let since = self.game.clock();
        self.game.advance(ms);
        self.settle();
        if self.waited > 0 {
            self.steps.pop();
        }
        self.waited += self.game.clock() - since;
        self.steps.push(format!("wait {}", self.waited as f64 / 1000.0));
        self.has_retried |= self.game.take_events().contains(&Event::Retry);
    }

    /// Makes the pause for when so many moves are left, and answers whether there was one.
    pub fn pause(&mut self, left: usize) -> bool {
        let pause = self.pauses.as_mut().and_then(|pauses| pauses.remove(&left));
        pause.inspect(|&ms| self.wait(ms)).is_some()
    }

    /// How long it is until one of the graph's clocks counts, if it has any.
    fn next_count(&self) -> Option<u32> {
        let Replay { graph, words, .. } = *self.replay;
        let (unit, game) = (graph.clock_unit?, Probe(&self.game));
        let scripts = scripts_in(words.story, self.game.room_index()).into_iter().map(|script| script.0);
        let clocked = scripts.filter(|&script| graph.cells.contains(&StateVar::Clock(script)));
        clocked.filter_map(|script| Some(unit - waited(script, game, words.story, graph)? % unit)).min()
    }

    /// Before a wait or a switch, walks the hero to the target of their next action in `plan`.
    pub fn get_ready(&mut self, event: usize, plan: &[Move]) {
        let Replay { machine, words, .. } = *self.replay;
        let (now, story) = (&machine.events[event], words.story);
        if self.replay.graph.floors.regions(now.room).is_some() {
            return;
        }
        let is_idle = |input| matches!(input, Input::Timer { .. } | Input::Switch(_) | Input::Trip);
        let mut later =
            plan.iter().filter_map(|&by| if let Move::Event(it) = by { Some(&machine.events[it]) } else { None });
        let next =
            later.find(|next| next.hero == now.hero && !is_idle(next.input)).filter(|next| next.room == now.room);
        let Some(Input::Act { a, b, .. }) = next.filter(|_| is_idle(now.input)).map(|next| next.input) else { return };
        let target @ Operand::Thing(id) = b.unwrap_or(a) else { return };
        let tap_acts = story.things_of(now.room).any(|thing| thing.id == id.name && thing.exit == Some(OnTap::Go));
        let id = words.operand(target);
        let may_tap =
            !tap_acts && !is_two_click(story) && !story[now.room].close_up && self.game.why_hidden(&id).is_none();
        if may_tap && self.game.input(Tap::TapTarget(id.clone())).is_ok() {
            let step = format!("tap {id}");
            let is_repeat = self.game.is_settled() && self.steps.contains(&step);
            (!is_repeat).then(|| self.step(step));
        }
    }

    /// Makes the event, if any, and answers menus as `turn` has it. It stops at any later menu that one of `stops` is at.
    pub fn take_turn(
        &mut self,
        event: Option<usize>,
        turn: &[Move],
        from: &Position,
        stops: &[Position],
    ) -> Result<(), String> {
        let Replay { machine, words, .. } = *self.replay;
        let story = words.story;
        self.old_savepoint = Probe(&self.game).savepoint().filter(|_| self.turns > 0).cloned();
        self.has_retried = false;
        self.turns += 1;
        self.game.take_events();
        match event.map(|event| machine.events[event].input) {
            None => {}
            Some(Input::Act { verb, a, b }) => self.act(verb, a, b)?,
            Some(Input::Switch(hero)) => {
                self.input(Tap::Switch(words.hero(hero).into()), format!("switch {}", words.hero(hero)))?
            }
            Some(Input::Go(place)) => {
                let id = &story[story.places()[place.index()].id];
                self.input(Tap::Go(id.into()), format!("go {id}"))?;
            }
            Some(Input::Travel(to)) => {
                self.game.travel_open().then_some(()).ok_or("the travel screen is not open")?;
                // A refusal can move the story on too.
                _ = self.game.travel().travel(&story[to], false);
                self.step(format!("travel {}", &story[to]));
            }
            Some(Input::Stroll(to, _)) => self.steer(Errand::Enter(to))?,
            Some(Input::Press(button)) => {
                let id = &story[story.panels[button].id];
                self.input(Tap::Press(id.into()), format!("press {id}"))?;
            }
            Some(Input::CloseScreen) => {
                self.game.travel().close();
                self.step("travel-close".into());
            }
            Some(Input::Timer { .. } | Input::Trip) => {
                for _ in 0..MOST_WAKES {
                    let is_unchanged = self.position().is_some_and(|now| self.readings(now, from).contains(from));
                    let Some(wake) = self.game.next_wake().filter(|_| !self.has_retried && is_unchanged) else { break };
                    self.wait(self.next_count().map_or(wake, |count| count.min(wake)));
                }
            }
        }
        let rule = |event| if let Event::Rule { id } = event { Some(id) } else { None };
        let answered = self.game.take_events().into_iter().find_map(rule);
        self.answered = answered.or(self.answered.take().filter(|_| event.is_none()));
        self.answer_menus(turn, stops)
    }

    fn act(&mut self, verb: VerbId, a: Operand, b: Option<Operand>) -> Result<(), String> {
        self.line_up(b.unwrap_or(a))?;
        let words = self.replay.words;
        let (joins, verb) = (words.story[verb].join.is_some(), &words.story[words.story[verb].id]);
        let (first, last) = (words.operand(a), words.operand(b.unwrap_or(a)));
        // To `do`, the id of both a target and an item means the target.
        if b.unwrap_or(a).thing().is_none() && self.game.target_ids().contains(&last) {
            self.input(Tap::Verb(verb.into()), format!("verb {verb}"))?;
            if joins {
                self.input(Tap::Item(first.clone()), format!("item {first}"))?;
            }
            return self.input(Tap::Item(last.clone()), format!("item {last}"));
        }
        let step = if b.is_some() { format!("do {verb} {first} {last}") } else { format!("do {verb} {first}") };
        self.input(Tap::act(verb, &first, b.map(|_| &last[..])), step)
    }

    fn answer_menus(&mut self, turn: &[Move], stops: &[Position]) -> Result<(), String> {
        let machine = self.replay.machine;
        let choice = |&by| match by {
            Move::Way(fork, way) => match machine.fork(fork) {
                Some(Fork::Menu(site)) => Some((site, machine.ways(fork)[way].number)),
                _ => None,
            },
            Move::Event(_) => None,
        };
        let mut planned = turn.iter().filter_map(choice).peekable();
        let (mut visits, mut last_planned) = (FxHashMap::<Site, usize>::default(), self.steps.len());
        for _ in 0..turn.len() + if self.expects_no_rest { ENDLESS } else { MOST_MENUS } {
            let Some((block, pc, open)) = Probe(&self.game).menu() else { return Ok(()) };
            let (site, typed) = (Site { block, pc }, self.replay.graph.answers.get(&Site { block, pc }));
            let open = typed.map_or(open, |answers| (0..answers.len() as u32).collect());
            // The first round of a menu that cannot be left may be one that the plan does not have.
            let is_there = |stop: Position| {
                !self.expects_no_rest || visits.contains_key(&site) || self.corrected(stop.clone()) == stop
            };
            if planned.peek().is_none() && self.stop_among(stops).is_some_and(is_there) {
                return Ok(());
            }
            // An earlier savepoint of this turn may come before a menu that the plan does not have.
            let is_meant = |saved| self.expects_savepoint == Some(saved) || visits.contains_key(&site);
            if planned.peek().is_none() && self.new_savepoint().is_some_and(is_meant) {
                return Ok(());
            }
            let wanted = planned.next_if(|choice| choice.0 == site).map(|choice| choice.1);
            // A menu that the plan does not have cannot matter. Its options are tried in turn until one leaves it, from
            // the last, which is a conversation's Bye.
            let index = open.iter().position(|&number| Some(number) == wanted).unwrap_or_else(|| {
                let visit = visits.entry(site).and_modify(|count| *count += 1).or_default();
                open.len().saturating_sub(1 + *visit % open.len().max(1))
            });
            match typed.map(|answers| &answers[index]) {
                Some(answer) => self.input(Tap::Type(answer.clone()), typing_step(answer))?,
                None => self.input(Tap::Choose(index), format!("choose {}", index + 1))?,
            }
            if wanted.is_some() {
                last_planned = self.steps.len();
            }
        }
        if !self.expects_no_rest {
            return Err("its choices never end".into());
        }
        self.steps.truncate(last_planned);
        self.never_rests = true;
        Ok(())
    }

    /// Of the positions at the menu that is open, the one most like the engine's state. Not all of that can be read yet.
    pub fn stop_among(&self, stops: &[Position]) -> Option<Position> {
        let (machine, (block, pc, _)) = (self.replay.machine, Probe(&self.game).menu()?);
        let here = stops.iter().filter(|stop| machine.fork(stop.step) == Some(Fork::Menu(Site { block, pc })));
        let agrees = |&(variable, &value): &(&Variable, &u32)| self.read(variable) == Some(value);
        here.max_by_key(|stop| machine.variables.iter().zip(&stop.state).filter(agrees).count()).cloned()
    }

    /// A position at the open menu, with the engine's own value for each variable that can be read there.
    pub fn corrected(&self, position: Position) -> Position {
        self.corrected_by(&self.game, position)
    }

    /// If this turn was to take a savepoint and has taken one: the planned position, with the values that it keeps.
    pub fn new_savepoint(&self) -> Option<Position> {
        let (planned, taken) = (self.expects_savepoint.clone()?, Probe(&self.game).savepoint()?);
        if self.old_savepoint.as_ref().is_some_and(|old| Arc::ptr_eq(old, taken)) {
            return None;
        }
        let mut game = Game::new(self.replay.bundle.clone(), self.seed);
        game.restore(taken);
        Some(self.corrected_by(&game, planned))
    }

    fn corrected_by(&self, game: &Game, mut position: Position) -> Position {
        for (variable, value) in self.replay.machine.variables.iter().zip(&mut position.state) {
            if !matches!(self.replay.graph.cells[variable.cell.index()], StateVar::Script(_) | StateVar::Begun(_)) {
                *value = self.read_in(game, variable).unwrap_or(*value);
            }
        }
        position
    }

    fn is_lost(&self) -> bool {
        self.game.ending().is_some_and(|ending| ending.loss)
    }

    /// The first required objective that is not done, if the game has ended and not in a loss.
    pub fn undone(&self) -> Option<usize> {
        let mut required =
            required_objectives(self.replay.words.story).filter(|_| self.game.ended() && !self.is_lost());
        required.find(|(_, objective)| !self.game.holds(&objective.done)).map(|(index, _)| index)
    }

    fn read(&self, variable: &Variable) -> Option<u32> {
        self.read_in(&self.game, variable)
    }

    fn read_in(&self, game: &Game, variable: &Variable) -> Option<u32> {
        let Replay { graph, words, .. } = *self.replay;
        variable.domain.index(graph.cells[variable.cell.index()].read(Probe(game), words.story, graph)?)
    }

    /// The engine's state as the machine has it; none unless at rest or ended.
    fn position(&self) -> Option<Position> {
        if self.game.ended() {
            let step = match self.undone() {
                Some(_) => StepId::UNFINISHED,
                None if self.is_lost() => StepId::LOST,
                None => StepId::END,
            };
            return Some(Position { step, state: Box::default() });
        }
        self.game.at_rest().then_some(())?;
        let state = self.replay.machine.variables.iter().map(|variable| self.read(variable)).collect::<Option<_>>()?;
        Some(Position { step: StepId::REST, state })
    }

    /// The engine does not always show which placing a thing is in. This gives some of the positions that may be its
    /// state, those with the fewest unplanned placings first.
    fn readings(&self, position: Position, planned: &Position) -> Vec<Position> {
        const MOST: usize = 256;
        let (&Replay { graph, machine, .. }, count) = (self.replay, position.state.len());
        let mut found = vec![(0, position)];
        for (at, variable) in machine.variables.iter().enumerate().take(count) {
            let StateVar::Placing(id) = graph.cells[variable.cell.index()] else { continue };
            let matching = graph.placings[&id].matching(Probe(&self.game).placing(id));
            let mut values: Vec<_> = matching.into_iter().filter_map(|it| variable.domain.index(number(it))).collect();
            values.sort_by_key(|value| planned.state.get(at) != Some(value));
            let with = |(surprises, position): &(usize, Position), value| {
                let mut position = position.clone();
                position.state[at] = value;
                (surprises + usize::from(planned.state.get(at) != Some(&value)), position)
            };
            found = found.iter().flat_map(|it| values.iter().map(move |&value| with(it, value))).collect();
            found.sort_by_key(|reading| reading.0);
            found.truncate(MOST);
        }
        found.into_iter().map(|reading| reading.1).collect()
    }

    /// The position after a turn. Two steps can fall within one pause of a script, which no player is quick enough for;
    /// it is then given its moment.
    pub fn settled_position(&mut self, planned: &Position, is_known: impl Fn(&Position) -> bool) -> Option<Position> {
        for _ in 0..4 {
            let readings = self.position().map_or_else(Vec::new, |position| self.readings(position, planned));
            if let Some(position) =
                readings.into_iter().find(|position| position.step.is_ending() || is_known(position))
            {
                return Some(position);
            }
            self.wait(self.game.next_wake()?.min(TICK));
            self.answer_menus(&[], &[]).ok()?;
        }
        None
    }

    pub fn modal_panel(&self) -> Option<&str> {
        self.game.modal_panel().filter(|_| !self.game.ended())
    }

    /// The block of the rule that answered the last action, made in `room`.
    pub fn rule(&self, room: RoomId) -> Option<BlockId> {
        let story = self.replay.words.story;
        let logics =
            story.logics_of(room).chain([&story.logic]).chain(story.object_types.iter().map(|it| &story[it.logic]));
        let mut rules = logics.flat_map(|logic| &logic.rules).chain(&story[room].exit_rules);
        rules.find(|rule| Some(&story[rule.id]) == self.answered.as_deref()).map(|rule| rule.block)
    }
}

/// The answer goes in quotes if a playscript would take its ends for something else.
fn typing_step(answer: &str) -> String {
    let is_plain = !answer.is_empty() && !answer.ends_with(['&', '"', '\'']);
    if is_plain { format!("type {answer}") } else { format!("type \"{answer}\"") }
}
