//! Runs a fiber until it has to wait.

use super::{Context, Cursor, Fiber, Frame, Role, Step, Wait};
use crate::event::{Event, fields_match};
use crate::game::Game;
use wayfare_format::{Field, Flow, Name, Offer, Op, Pc};

/// How deep `emit`, `call` and `goto` may nest.
pub const DEPTH_LIMIT: u32 = 64;
/// How many instructions may run with no time passing. Only content that multiplies at each level of nesting gets here.
const WORK_LIMIT: u32 = 2_000_000;

/// What one turn of a sequence carries through its branches.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turn {
    /// It is a script's, which may wait for conditions and events.
    pub script: Option<super::ScriptKey>,
    /// It runs at rest, so its walks pause during a foreground sequence.
    pub background: bool,
    /// It is a branch, and its parent is in a cutscene.
    pub in_cutscene: bool,
    pub work: u32,
    /// A branch came to an `endTalk`.
    pub ends_talk: bool,
}

/// Content that would never return, with the message that names it.
pub(crate) struct Runaway(pub String);

impl Game {
    /// Runs `fiber` until it waits, is done, or, being a script's, has to change between foreground and background.
    pub(crate) fn resume(&mut self, fiber: &mut Fiber, turn: &mut Turn) -> Result<(), Runaway> {
        let story = self.story.clone();
        loop {
            if self.state.ended {
                *fiber = Fiber::default();
                return Ok(());
            }
            if !self.wait_is_over(fiber, turn)? {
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
                        self.skipping &= !ends_cutscene || turn.in_cutscene || fiber.has(Role::Cutscene);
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
            Wait::Line(line) => line.left == 0 && (!line.held || self.skipping),
            Wait::Walk(who) => !self.is_walking(*who),
            Wait::Choice => self.offers(fiber).is_empty(),
            Wait::Event(_) => false,
            Wait::Until => self.awaited_holds(fiber),
            Wait::Branches(branches) => {
                let outer = std::mem::replace(&mut turn.in_cutscene, in_cutscene);
                // One branch may end another's wait, so they go round until none moves.
                loop {
                    let before = self.changes;
                    for branch in branches.iter_mut().filter(|branch| !branch.is_done()) {
                        self.resume(branch, turn)?;
                    }
                    if self.changes == before {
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

    /// The instruction that a waiting fiber stopped at.
    fn awaited(&self, fiber: &Fiber) -> Option<&Op> {
        let cursor = fiber.cursor()?;
        self.story[cursor.block].ops.get((cursor.pc as usize).checked_sub(1)?)
    }

    pub(super) fn awaited_holds(&self, fiber: &Fiber) -> bool {
        match (self.awaited(fiber), fiber.cursor()) {
            (Some(Op::Flow(Flow::WaitUntil(cond))), Some(cursor)) => self.test(cond, cursor.context),
            _ => true,
        }
    }

    /// What a fiber that waits for a choice offers.
    pub(crate) fn offers(&self, fiber: &Fiber) -> Vec<&Offer> {
        match (self.awaited(fiber), fiber.cursor()) {
            (Some(Op::Flow(Flow::Choose { offers, .. }) | Op::Flow(Flow::Topics { offers })), Some(cursor)) => {
                offers.iter().filter(|offer| self.test(&offer.when, cursor.context)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Runs an instruction that steers the sequence, and hands on any other.
    fn execute(&mut self, op: &Op, cursor: Cursor, fiber: &mut Fiber, turn: &mut Turn) {
        let (context, deeper) = (cursor.context, cursor.depth + 1);
        let part = |pc: Pc, end: Pc, role| Frame::Code(Cursor { pc, end, role, ..cursor });
        match *op {
            Op::Flow(Flow::Jump(to)) => fiber.jump(to),
            Op::Flow(Flow::Unless(ref cond, to)) if !self.test(cond, context) => fiber.jump(to),
            Op::Flow(Flow::Unless(..)) => {}
            Op::Flow(Flow::Next { tally, ref branches, wraps }) => {
                if let Some(&to) = branches.get(self.count_on(tally, context, branches.len(), wraps)) {
                    fiber.jump(to);
                }
            }
            Op::Flow(Flow::Random { ref branches }) => {
                self.changes += 1;
                if let Some(&to) = branches.get(self.state.random.below(branches.len())) {
                    fiber.jump(to);
                }
            }
            Op::Flow(Flow::Call(routine)) => {
                fiber.frames.push(Frame::of(&self.story, self.story.routines[routine.index()].1, context, deeper));
            }
            Op::Flow(Flow::Emit(event)) => self.emit(event, &[], fiber, deeper),
            Op::Flow(Flow::WaitUntil(_)) if turn.script.is_some() => fiber.wait = Wait::Until,
            Op::Flow(Flow::WaitEvent(event)) if turn.script.is_some() => fiber.wait = Wait::Event(event),
            // Nothing else runs during a foreground sequence, so it could only wait for ever.
            Op::Flow(Flow::WaitUntil(_)) | Op::Flow(Flow::WaitEvent(_)) => {}
            Op::Flow(Flow::Parallel { ref ends }) => {
                let starts = std::iter::once(cursor.pc).chain(ends.iter().copied());
                let branches = starts.zip(ends).map(|(pc, &end)| Fiber::of(part(pc, end, Role::Plain)));
                fiber.wait = Wait::Branches(branches.collect());
                fiber.jump(ends.last().copied().unwrap_or(cursor.pc));
            }
            Op::Flow(Flow::Cutscene { end }) => {
                fiber.jump(end);
                fiber.frames.push(part(cursor.pc, end, Role::Cutscene));
            }
            Op::Flow(Flow::Choose { otherwise, .. }) if self.offers(fiber).is_empty() => fiber.jump(otherwise),
            Op::Flow(Flow::Topics { .. }) if cursor.role == Role::ClosingTalk || self.offers(fiber).is_empty() => {
                fiber.jump(cursor.end);
            }
            Op::Flow(Flow::Choose { .. }) | Op::Flow(Flow::Topics { .. }) => {
                if let Op::Flow(Flow::Choose { otherwise, .. }) = *op {
                    fiber.begin_choice(&self.story, Cursor { end: otherwise, role: Role::Choice, ..cursor });
                }
                self.skipping = false;
                fiber.wait = Wait::Choice;
            }
            Op::Flow(Flow::Talk(who)) => {
                let talk = self.resolve(who, context).and_then(|id| self.conversation(id, self.location(context)));
                fiber.frames.extend(
                    talk.map(|(block, context)| Frame::in_role(Role::Talk, &self.story, block, context, deeper)),
                );
            }
            Op::Flow(Flow::EndTalk) => {
                turn.ends_talk = !fiber.has(Role::Talk) && !fiber.has(Role::ClosingTalk);
                fiber.close_talk();
            }
            Op::Flow(Flow::Hint) => {
                let (block, context) = self.hint();
                fiber.frames.push(Frame::of(&self.story, block, context, deeper));
            }
            Op::Flow(Flow::Goto { room, at }) => {
                fiber.frames.push(Frame::Step { step: Step::Leave { room, at, trip: None }, depth: deeper });
            }
            Op::Flow(Flow::MoveActor { character, room, at })
                if self.hero_playing(character) == Some(self.state.active) =>
            {
                let step = Step::Leave { room, at: at.map(wayfare_format::Landing::At), trip: None };
                fiber.frames.push(Frame::Step { step, depth: deeper });
            }
            Op::Flow(Flow::Switch(hero)) => {
                let room = self.here();
                self.switch_to(hero);
                if self.here() != room {
                    fiber.close_talk();
                }
            }
            Op::Flow(Flow::TravelTo(destination)) => {
                let id = self.story[destination].to_owned();
                if self.depart(&id, true).is_ok() {
                    fiber.frames.extend(self.due_arrival().map(|step| Frame::Step { step, depth: deeper }));
                }
            }
            _ => fiber.wait = self.command(op, context, turn.background),
        }
    }

    /// Wakes the scripts that wait for `event`, and puts its listeners next: the room's, its type's, the game's.
    fn emit(&mut self, event: Name, fields: &[(&str, Field)], fiber: &mut Fiber, depth: u32) {
        self.wake_scripts(event);
        let (story, room) = (&self.story, self.here());
        let logics = story.logics_of(room).map(|logic| (logic, Context::room(room)));
        for (logic, context) in logics.chain([(&story.logic, Context::GAME)]).rev() {
            let hearing = logic.listeners.iter().filter(|it| it.event == event && fields_match(&it.matches, fields));
            fiber.frames.extend(hearing.rev().map(|listener| Frame::of(story, listener.block, context, depth)));
        }
    }

    /// Puts the listeners of the travel events that were raised since the last instruction next, in order.
    pub(crate) fn queue_unheard(&mut self, fiber: &mut Fiber, depth: u32) {
        while let Some(event) = self.state.unheard.pop() {
            if let Some(name) = self.story.names.find(event.name()) {
                self.emit(name, &event.fields(), fiber, depth);
            }
        }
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
    pub(crate) fn abandon(&mut self, fiber: &mut Fiber, Runaway(message): Runaway) {
        self.tell(Event::Fault { message });
        self.state.unheard.clear();
        self.skipping = false;
        *fiber = Fiber::default();
        if let Some(Step::Leave { room, at, trip }) = self.due_arrival() {
            self.take_step(Step::Enter { room, at, trip }, 0, &mut Fiber::default());
            self.state.unheard.clear();
        }
    }
}
