//! Runs a fiber until it has to wait.

use wayfare_format::{EndingId, Field, Flow, Landing, Name, Op, Pc, Tally, Value};

use super::Run;
use crate::event::Event;
use crate::query::Readable;
use crate::rules::{self, Context, DEPTH_LIMIT, Fact, ScriptKey};
use crate::sequences::{Cursor, Fiber, Frame, Role, Step, Wait};

/// How many instructions may run with no time passing. Only content that multiplies at each level of nesting gets here.
const WORK_LIMIT: u32 = 2_000_000;

/// What one turn of a sequence carries through its branches.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    /// It is a script's, which may wait for conditions and events.
    pub script: Option<ScriptKey>,
    /// It runs at rest, so its walks pause during a foreground sequence.
    pub background: bool,
    /// It is a branch, and its parent is in a cutscene.
    pub in_cutscene: bool,
    pub work: u32,
    /// A branch came to an `endTalk`.
    pub ends_talk: bool,
    /// Every branch stops at once, for this to be done to the whole sequence.
    pub halt: Option<Halt>,
}

#[derive(Clone, Copy)]
pub(super) enum Halt {
    Savepoint,
    Retry,
}

/// Content that would never return, with the message that names it.
pub(super) struct Runaway(pub String);

impl Run<'_> {
    /// Runs `fiber` until it waits, is done, or, being a script's, has to change between foreground and background.
    pub(super) fn resume(&mut self, fiber: &mut Fiber, turn: &mut Turn) -> Result<(), Runaway> {
        let story = self.story;
        loop {
            if self.facts.has_ended() {
                *fiber = Fiber::default();
                return Ok(());
            }
            if turn.halt.is_some() || !self.wait_is_over(fiber, turn)? {
                return Ok(());
            }
            // A host or a load has taken the last option away.
            if matches!(std::mem::take(&mut fiber.wait), Wait::Choice) {
                fiber.frames.pop();
            }
            let depth = fiber.frames.last().map_or(0, Frame::depth);
            self.queue_unheard(fiber, depth + 1);
            if fiber.script.is_some() && self.script_must_yield(fiber, turn) {
                return Ok(());
            }
            turn.work += 1;
            if depth > DEPTH_LIMIT || turn.work > WORK_LIMIT {
                return Err(self.runaway(fiber));
            }
            match fiber.frames.last_mut() {
                None => return Ok(()),
                Some(&mut Frame::Step { step, depth }) => {
                    fiber.frames.pop();
                    self.take_step(step, depth, fiber);
                }
                Some(Frame::Code(cursor)) => match story[cursor.block].ops.get(cursor.pc as usize) {
                    Some(op) if cursor.pc < cursor.end => {
                        cursor.pc += 1;
                        let cursor = *cursor;
                        self.execute(op, cursor, fiber, turn);
                    }
                    _ => {
                        let ends_cutscene = cursor.role == Role::Cutscene;
                        fiber.frames.pop();
                        if ends_cutscene && !turn.in_cutscene && !fiber.has(Role::Cutscene) {
                            self.outbox.stop_skipping();
                        }
                    }
                },
            }
        }
    }

    fn wait_is_over(&mut self, fiber: &mut Fiber, turn: &mut Turn) -> Result<bool, Runaway> {
        let in_cutscene = matches!(fiber.wait, Wait::Branches(_)) && (turn.in_cutscene || fiber.has(Role::Cutscene));
        Ok(match &mut fiber.wait {
            Wait::Nothing => true,
            Wait::Timer(left) => *left == 0,
            Wait::Line(line) => line.left == 0 && (!line.held || self.outbox.is_skipping()),
            Wait::Walk(who) => !self.stage.is_walking(*who),
            Wait::Choice => self.query().has_nothing_to_ask(fiber),
            Wait::Event(_) => false,
            Wait::Until => self.query().awaited_holds(fiber),
            Wait::Branches(branches) => {
                let outer = std::mem::replace(&mut turn.in_cutscene, in_cutscene);
                // One branch may end another's wait, so they go round until none moves.
                loop {
                    let before = self.changes();
                    for branch in branches.iter_mut().filter(|branch| !branch.is_done()) {
                        self.resume(branch, turn)?;
                    }
                    if self.changes() == before {
                        break;
                    }
                }
                turn.in_cutscene = outer;
                let done = branches.iter().all(Fiber::is_done);
                if turn.ends_talk {
                    fiber.close_talk();
                }
                done
            }
        })
    }

    /// `cursor` is already past the instruction.
    fn execute(&mut self, op: &Op, cursor: Cursor, fiber: &mut Fiber, turn: &mut Turn) {
        match op {
            Op::Flow(flow) => self.steer(flow, cursor, fiber, turn),
            Op::Effect(effect) => rules::apply(self, effect, cursor.context),
            Op::Stage(cue) => fiber.wait = self.cue(cue, cursor.context, turn.background),
            Op::Computed(computed) => {
                if let Some(op) = self.compute(computed, cursor.context) {
                    self.execute(&op, cursor, fiber, turn);
                }
            }
        }
    }

    fn steer(&mut self, flow: &Flow, cursor: Cursor, fiber: &mut Fiber, turn: &mut Turn) {
        let (story, context, deeper) = (self.story, cursor.context, cursor.depth + 1);
        let part = |pc: Pc, end: Pc, role| Frame::Code(Cursor { pc, end, role, ..cursor });
        let leave = |room, at| Frame::Step { step: Step::Leave { room, at, trip: None }, depth: deeper };
        match *flow {
            Flow::Jump(to) => fiber.jump(to),
            Flow::Unless(ref cond, to) => {
                if !self.roll_and_test(cond, context) {
                    fiber.jump(to);
                }
            }
            Flow::Next { tally, ref branches, wraps } => {
                if let Some(&to) = branches.get(self.count_on(tally, context, branches.len(), wraps)) {
                    fiber.jump(to);
                }
            }
            Flow::Random { ref branches } => {
                if let Some(&to) = branches.get(self.facts.roll(branches.len())) {
                    fiber.jump(to);
                }
            }
            Flow::Call(routine) => {
                fiber.frames.push(Frame::of(story, story.routines[routine.index()].1, context, deeper))
            }
            Flow::Dialogue(node) => {
                fiber.frames.push(Frame::in_role(Role::Node, story, story.routines[node.index()].1, context, deeper));
            }
            Flow::Node { how, .. } => self.move_among_nodes(how, cursor, fiber),
            Flow::Pick(ref pick) => fiber.jump(self.pick(pick, context)),
            Flow::Emit(event) => self.emit(event, &[], fiber, deeper),
            // Nothing else runs during a foreground sequence, so it could only wait for ever.
            Flow::WaitUntil(_) | Flow::WaitEvent(_) if turn.script.is_none() => {}
            Flow::WaitUntil(_) => fiber.wait = Wait::Until,
            Flow::WaitEvent(event) => fiber.wait = Wait::Event(event),
            Flow::Parallel { ref ends } => {
                let starts = std::iter::once(cursor.pc).chain(ends.iter().copied());
                let branches = starts.zip(ends).map(|(pc, &end)| Fiber::of(part(pc, end, Role::Plain)));
                fiber.wait = Wait::Branches(branches.collect());
                fiber.jump(ends.last().copied().unwrap_or(cursor.pc));
            }
            Flow::Cutscene { end } => {
                fiber.jump(end);
                fiber.frames.push(part(cursor.pc, end, Role::Cutscene));
            }
            Flow::Choose { otherwise, .. } if self.query().offers(fiber).is_empty() => fiber.jump(otherwise),
            Flow::Choose { otherwise, .. } => {
                fiber.begin_choice(story, Cursor { end: otherwise, role: Role::Choice, ..cursor });
                self.await_choice(fiber);
            }
            Flow::Topics { .. } if cursor.role == Role::ClosingTalk || self.query().offers(fiber).is_empty() => {
                fiber.jump(cursor.end);
            }
            Flow::Topics { .. } => self.await_choice(fiber),
            Flow::Ask(_) => {
                fiber.begin_choice(story, Cursor { end: cursor.pc, role: Role::Choice, ..cursor });
                self.await_choice(fiber);
            }
            Flow::Talk(who) => {
                let room = context.location(self.here());
                if let Some((block, context)) =
                    self.query().resolve(who, context).and_then(|it| it.conversation(story, room))
                {
                    fiber.frames.push(Frame::in_role(Role::Talk, story, block, context, deeper));
                }
            }
            Flow::EndTalk => {
                turn.ends_talk = !fiber.has(Role::Talk) && !fiber.has(Role::ClosingTalk);
                fiber.close_talk();
            }
            Flow::Hint => {
                let (block, context) = self.query().hint();
                fiber.frames.push(Frame::of(story, block, context, deeper));
            }
            Flow::Goto { room, at } => fiber.frames.push(leave(room, at)),
            Flow::MoveActor { character, room, at } if story.hero_playing(character) == Some(self.stage.active()) => {
                fiber.frames.push(leave(room, at.map(Landing::At)));
            }
            Flow::MoveActor { character, room, at } => self.move_actor(character, room, at),
            Flow::Switch(hero) => {
                let room = self.here();
                self.switch_to(hero);
                if self.here() != room {
                    fiber.close_talk();
                }
            }
            Flow::TravelTo(destination) => {
                if self.depart(&story[destination], true).is_ok() {
                    fiber.frames.extend(self.travel.due_arrival(story).map(|step| Frame::Step { step, depth: deeper }));
                }
            }
            Flow::End(ending) => self.end(ending),
            Flow::Back => {
                let room = self.facts.trail(self.stage.active()).way_back(story, self.here());
                fiber.frames.extend(room.map(|room| leave(room, None)));
            }
            Flow::Savepoint | Flow::Retry => {
                turn.halt = Some(if matches!(flow, Flow::Retry) { Halt::Retry } else { Halt::Savepoint });
                // A script comes to it again once it has the foreground.
                if turn.background {
                    fiber.jump(cursor.pc - 1);
                }
            }
        }
    }

    /// A skip never passes over a choice.
    fn await_choice(&mut self, fiber: &mut Fiber) {
        self.outbox.stop_skipping();
        fiber.wait = Wait::Choice;
    }

    /// The branch that `tally` counts to, among `branches`; it then counts on.
    fn count_on(&mut self, tally: Tally, context: Context, branches: usize, wraps: bool) -> usize {
        let fact = Fact::of_tally(tally, context, self.here());
        let count = self.facts.get(fact).and_then(Value::number).unwrap_or(0).max(0) as usize;
        let (branch, next) = rules::next_branch(count, branches, wraps);
        self.facts.set(fact, (next > 0).then_some(Value::Int(next as i64)));
        branch
    }

    /// Wakes the scripts that wait for `event`, and puts its listeners next.
    fn emit(&mut self, event: Name, fields: &[(&str, Field)], fiber: &mut Fiber, depth: u32) {
        let (story, room) = (self.story, self.here());
        self.sequences.wake_scripts(story, room, event);
        let hearing = rules::listeners_in(story, room, event).filter(|it| rules::fields_match(&it.0.matches, fields));
        fiber.frames.extend(hearing.rev().map(|(listener, context)| Frame::of(story, listener.block, context, depth)));
    }

    /// Puts the listeners of the travel events that were raised since the last instruction next, in order.
    pub(super) fn queue_unheard(&mut self, fiber: &mut Fiber, depth: u32) {
        while let Some(event) = self.sequences.pop_unheard() {
            if let Some(name) = self.story.names.find(event.name()) {
                self.emit(name, &event.fields(), fiber, depth);
            }
        }
    }

    fn end(&mut self, ending: Option<EndingId>) {
        self.close_screen();
        self.stage.stop_all_walks();
        self.facts.end(ending);
        self.travel.end_trip();
        self.controls.clear();
        self.sequences.drop_unheard();
        self.outbox.tell(Event::End);
    }

    fn runaway(&self, fiber: &Fiber) -> Runaway {
        let mut labels: Vec<&str> = Vec::new();
        for frame in fiber.frames.iter().rev().take(DEPTH_LIMIT as usize / 2) {
            if let Frame::Code(cursor) = frame {
                let label = &self.story[self.story[cursor.block].label];
                if !labels.contains(&label) {
                    labels.insert(0, label);
                }
            }
        }
        Runaway(format!("stopped a loop that would never end: {}", labels.join(", ")))
    }

    /// Gives up on a fiber. A trip that it was ending still arrives, or it would be tried again at once.
    pub(super) fn abandon(&mut self, fiber: &mut Fiber, Runaway(message): Runaway) {
        self.outbox.tell(Event::Fault { message });
        self.outbox.stop_skipping();
        self.sequences.drop_unheard();
        if let Some(script) = std::mem::take(fiber).script {
            self.sequences.stop_script(script);
        }
        if let Some(Step::Leave { room, at, trip }) = self.travel.due_arrival(self.story) {
            self.take_step(Step::Enter { room, at, trip }, 0, &mut Fiber::default());
            self.sequences.drop_unheard();
        }
    }
}
