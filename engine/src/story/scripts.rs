//! Background scripts: when each runs, rewinds and yields.

use std::sync::Arc;

use super::interpreter::Turn;
use super::{Context, Fiber, Frame, Role, Wait};
use crate::game::Game;
use wayfare_format::{Flow, Millis, Name, Op, RoomId, Script, ScriptRef, StageOp, Story};

/// The pause of a script that would begin twice in one instant.
const TICK: Millis = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct ScriptKey {
    /// None for one of the game's.
    pub room: Option<RoomId>,
    pub id: Name,
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub enum ScriptState {
    Waiting(Fiber),
    /// Its fiber is running, or is the foreground sequence.
    Running,
    /// It begins again after this long.
    Pausing(Millis),
    Done,
    Stopped,
}

/// The scripts of `room`, its type and the game, in the order that they run.
#[doc(hidden)]
pub fn scripts_in(story: &Story, room: RoomId) -> Vec<(ScriptKey, &Script)> {
    let own = story.logics_of(room).flat_map(|logic| &logic.scripts).map(|script| (Some(room), script));
    let mut scripts: Vec<(ScriptKey, &Script)> = Vec::new();
    for (room, script) in own.chain(story.logic.scripts.iter().map(|script| (None, script))) {
        let key = ScriptKey { room, id: script.id };
        if scripts.iter().all(|(known, _)| *known != key) {
            scripts.push((key, script));
        }
    }
    scripts
}

/// The event that a script begins by waiting for. It hears that one even between two passes.
#[doc(hidden)]
pub fn opening_event(story: &Story, script: &Script) -> Option<Name> {
    if let Some(&Op::Flow(Flow::WaitEvent(event))) = story[script.block].ops.first() { Some(event) } else { None }
}

/// Whether each of a script's turns is worth a snapshot, for a load to go back to.
fn may_take_foreground(story: &Story, script: &Script) -> bool {
    let leads_there = |op: &Op| {
        matches!(
            op,
            Op::Flow(Flow::Cutscene { .. })
                | Op::Flow(Flow::Choose { .. })
                | Op::Flow(Flow::Talk(_))
                | Op::Flow(Flow::Goto { .. })
                | Op::Flow(Flow::Call(_))
                | Op::Flow(Flow::Emit(_))
        )
    };
    story[script.block].ops.iter().any(leads_there)
}

impl ScriptKey {
    fn first_fiber(self, story: &Story, script: &Script) -> Fiber {
        let context = Context { room: self.room, this: None };
        Fiber { script: Some(self), ..Fiber::of(Frame::of(story, script.block, context, 0)) }
    }

    pub fn script(self, story: &Story) -> Option<&Script> {
        match self.room {
            Some(room) => story.logics_of(room).flat_map(|logic| &logic.scripts).find(|script| script.id == self.id),
            None => story.logic.scripts.iter().find(|script| script.id == self.id),
        }
    }
}

impl Game {
    /// Gives each script a turn, and says whether any did anything. `begun` has those that began in this instant.
    pub(crate) fn run_scripts(&mut self, begun: &mut Vec<ScriptKey>) -> bool {
        let (story, room, before) = (Arc::clone(&self.story), self.here(), self.changes);
        for (key, script) in scripts_in(&story, room) {
            self.run_script(key, script, begun);
            if self.state.foreground.is_some() || self.state.ended || self.here() != room {
                return true;
            }
        }
        self.changes != before
    }

    fn run_script(&mut self, key: ScriptKey, script: &Script, begun: &mut Vec<ScriptKey>) {
        let context = Context { room: key.room, this: None };
        let state = self.state.scripts.get(&key);
        if matches!(state, Some(ScriptState::Stopped)) {
            return;
        }
        if !self.test(&script.when, context) {
            return self.set_script(key, None);
        }
        let (mut fiber, is_new) = match state {
            Some(ScriptState::Waiting(fiber)) if self.is_asleep(fiber) => return,
            Some(ScriptState::Waiting(fiber)) => (fiber.clone(), false),
            None if begun.contains(&key) => return self.set_script(key, Some(ScriptState::Pausing(TICK))),
            None | Some(ScriptState::Pausing(0)) => (key.first_fiber(&self.story, script), true),
            Some(_) => return,
        };
        let earlier = may_take_foreground(&self.story, script).then(|| self.snapshot());
        self.state.scripts.insert_mut(key, ScriptState::Running);
        let before = self.changes;
        if let Err(runaway) =
            self.resume(&mut fiber, &mut Turn { script: Some(key), background: true, ..Turn::default() })
        {
            self.abandon(&mut fiber, runaway);
            return self.state.scripts.insert_mut(key, ScriptState::Stopped);
        }
        // A pass that did nothing is tried again whenever something else happens, and needs no timer.
        let was_idle = is_new && fiber.is_done() && self.changes == before;
        if is_new && !was_idle {
            begun.push(key);
        }
        self.changes += u64::from(fiber.is_done() && !was_idle);
        if self.needs_foreground(&fiber) {
            self.state.before = Some(Arc::new(earlier.unwrap_or_else(|| self.snapshot())));
            self.state.foreground = Some(fiber);
        } else {
            self.shelve(key, fiber, None);
        }
    }

    /// Takes a script's fiber back. A looping one that is done goes to `again`.
    fn shelve(&mut self, key: ScriptKey, fiber: Fiber, again: Option<ScriptState>) {
        if !matches!(self.state.scripts.get(&key), Some(ScriptState::Running)) {
            return;
        }
        match key.script(&self.story) {
            _ if !fiber.is_done() => self.state.scripts.insert_mut(key, ScriptState::Waiting(fiber)),
            Some(script) if script.loops => self.set_script(key, again),
            _ => self.state.scripts.insert_mut(key, ScriptState::Done),
        }
    }

    /// Runs the foreground sequence until it waits or is over.
    pub(crate) fn run_foreground(&mut self) {
        let Some(mut fiber) = self.state.foreground.take() else { return };
        let script = fiber.script;
        let outcome = self.resume(&mut fiber, &mut Turn { script, ..Turn::default() });
        if let Err(runaway) = outcome {
            self.abandon(&mut fiber, runaway);
            script.into_iter().for_each(|key| self.state.scripts.insert_mut(key, ScriptState::Stopped));
        }
        match script {
            // The pause leaves the player a moment of rest between two passes.
            Some(key) if !self.needs_foreground(&fiber) => self.shelve(key, fiber, Some(ScriptState::Pausing(TICK))),
            None if fiber.is_done() => {}
            _ => return self.state.foreground = Some(fiber),
        }
        self.come_to_rest();
    }

    /// Stops the foreground sequence, which has gone on for longer than any story does.
    pub(crate) fn abandon_foreground(&mut self) {
        let Some(mut fiber) = self.state.foreground.take() else { return };
        let label = fiber.cursor().map_or("", |cursor| &self.story[self.story[cursor.block].label]);
        let runaway = super::interpreter::Runaway(format!("stopped a sequence that would never end: {label}"));
        fiber.script.into_iter().for_each(|key| self.state.scripts.insert_mut(key, ScriptState::Stopped));
        self.abandon(&mut fiber, runaway);
        self.come_to_rest();
    }

    fn come_to_rest(&mut self) {
        self.skipping = false;
        (self.state.before, self.state.typed, self.state.replying) = Default::default();
        self.tell(crate::event::Event::Rested);
    }

    /// A script holds the foreground while it is in a cutscene, a choice, a conversation or a change of room; for the
    /// rest of a pass in which it took the hero out of its own room; and, once stopped, to finish the listeners and
    /// routines that it is in. It lets go to wait for a condition or an event.
    fn needs_foreground(&self, fiber: &Fiber) -> bool {
        let left_its_room = fiber.script.and_then(|key| key.room).is_some_and(|room| room != self.here());
        let is_ousted = self.is_ousted(fiber);
        let commanding = |frame: &Frame| match frame {
            Frame::Code(cursor) => cursor.role != Role::Plain || is_ousted && cursor.depth > 0,
            Frame::Step { .. } => true,
        };
        !fiber.is_done()
            && !fiber.any(&mut |fiber| matches!(fiber.wait, Wait::Until | Wait::Event(_)))
            && (left_its_room || fiber.any(&mut |fiber| fiber.frames.iter().any(commanding)))
    }

    /// Whether its script was stopped, or started again, while it ran.
    fn is_ousted(&self, fiber: &Fiber) -> bool {
        fiber.script.is_some_and(|key| !matches!(self.state.scripts.get(&key), Some(ScriptState::Running)))
    }

    /// Whether a script's fiber has to stop here: to take or leave the foreground, or because it was stopped.
    pub(super) fn script_must_yield(&self, fiber: &Fiber, turn: &Turn) -> bool {
        match self.needs_foreground(fiber) {
            true => turn.background,
            // It goes straight on up to a timed command, so that nothing comes between untimed ones.
            false => (!turn.background || self.is_ousted(fiber)) && self.next_is_timed(fiber),
        }
    }

    /// Whether a fiber plainly cannot go on yet.
    fn is_asleep(&self, fiber: &Fiber) -> bool {
        match &fiber.wait {
            Wait::Timer(left) => *left > 0,
            Wait::Line(line) => line.left > 0,
            Wait::Walk(who) => self.is_walking(*who),
            Wait::Until => !self.awaited_holds(fiber),
            Wait::Event(_) => true,
            Wait::Nothing | Wait::Choice | Wait::Branches(_) => false,
        }
    }

    fn next_is_timed(&self, fiber: &Fiber) -> bool {
        let next =
            fiber.cursor().filter(|at| at.pc < at.end).and_then(|at| self.story[at.block].ops.get(at.pc as usize));
        matches!(
            next,
            Some(Op::Stage(StageOp::Say { .. }) | Op::Stage(StageOp::Walk { .. }) | Op::Flow(Flow::Parallel { .. }))
        )
    }

    fn set_script(&mut self, key: ScriptKey, state: Option<ScriptState>) {
        if let Some(ScriptState::Waiting(fiber)) = self.state.scripts.get(&key) {
            let mut walkers = Vec::new();
            fiber.each(|fiber| walkers.extend(if let Wait::Walk(who) = fiber.wait { Some(who) } else { None }));
            walkers.into_iter().for_each(|who| self.stop_script_walk(who));
        }
        match state {
            Some(state) => self.state.scripts.insert_mut(key, state),
            None => _ = self.state.scripts.remove_mut(&key),
        }
    }

    fn script_key(&self, script: ScriptRef, context: Context) -> Option<ScriptKey> {
        let key = match script {
            ScriptRef::Game(id) => ScriptKey { room: None, id },
            ScriptRef::Here(id) => ScriptKey { room: Some(self.location(context)), id },
            ScriptRef::In(room, id) => ScriptKey { room: Some(room), id },
        };
        key.script(&self.story).map(|_| key)
    }

    pub(super) fn start_script(&mut self, script: ScriptRef, context: Context) {
        if let Some(key) = self.script_key(script, context) {
            self.changes += u64::from(self.state.scripts.contains_key(&key));
            self.set_script(key, None);
        }
    }

    pub(super) fn stop_script(&mut self, script: ScriptRef, context: Context) {
        if let Some(key) = self.script_key(script, context) {
            self.changes += u64::from(!matches!(self.state.scripts.get(&key), Some(ScriptState::Stopped)));
            self.set_script(key, Some(ScriptState::Stopped));
        }
    }

    pub(super) fn wake_scripts(&mut self, event: Name) {
        let (story, mut woken) = (Arc::clone(&self.story), false);
        for (key, script) in scripts_in(&story, self.here()) {
            match self.state.scripts.get_mut(&key) {
                Some(ScriptState::Waiting(fiber)) => {
                    woken |= fiber.any(&mut |fiber| matches!(fiber.wait, Wait::Event(awaited) if awaited == event));
                    fiber.hear(event);
                }
                Some(&mut ScriptState::Pausing(left)) if opening_event(&story, script) == Some(event) => {
                    let mut fiber = Fiber { wait: Wait::Timer(left), ..key.first_fiber(&story, script) };
                    fiber.jump(1);
                    self.state.scripts.insert_mut(key, ScriptState::Waiting(fiber));
                    woken = true;
                }
                _ => {}
            }
        }
        self.changes += u64::from(woken);
    }

    /// The states of the scripts that are alive here, in the order that they run.
    pub(crate) fn live_scripts(&self) -> impl Iterator<Item = &ScriptState> {
        scripts_in(&self.story, self.here()).into_iter().filter_map(|(key, _)| self.state.scripts.get(&key))
    }

    pub(crate) fn each_script_mut(&mut self, mut visit: impl FnMut(&mut ScriptState)) {
        for (key, _) in scripts_in(&self.story, self.here()) {
            self.state.scripts.get_mut(&key).into_iter().for_each(&mut visit);
        }
    }
}
