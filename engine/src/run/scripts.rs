//! The scheduler: when each script runs, rewinds and yields, and how the foreground sequence begins and ends.

use wayfare_format::{Flow, Op, Script};

use super::Run;
use super::interpreter::{Runaway, Turn};
use crate::event::Event;
use crate::query::Readable;
use crate::rules::{ScriptKey, TICK, scripts_in};
use crate::sequences::{Fiber, Frame, ScriptState, Step, Wait};

impl Run<'_> {
    /// Gives each script a turn, and says whether any did anything. `begun` has those that began in this instant.
    pub(super) fn run_scripts(&mut self, begun: &mut Vec<ScriptKey>) -> bool {
        let (room, before) = (self.here(), self.changes());
        for (key, script) in scripts_in(self.story, room) {
            self.run_script(key, script, begun);
            if !self.sequences.at_rest() || self.facts.has_ended() || self.here() != room {
                return true;
            }
        }
        self.changes() != before
    }

    fn run_script(&mut self, key: ScriptKey, script: &Script, begun: &mut Vec<ScriptKey>) {
        let (story, state) = (self.story, self.sequences.script(key));
        if matches!(state, Some(ScriptState::Stopped)) {
            return;
        }
        if !self.query().test(&script.when, key.context()) {
            self.stop_walks_of(key);
            return self.sequences.set_script(key, None);
        }
        let (mut fiber, is_new) = match state {
            Some(ScriptState::Waiting(fiber)) if self.query().is_asleep(fiber) => return,
            Some(ScriptState::Waiting(fiber)) => (fiber.clone(), false),
            None if begun.contains(&key) => return self.sequences.set_script(key, Some(ScriptState::Pausing(TICK))),
            None | Some(ScriptState::Pausing(0)) => (Fiber::pass_of(story, key, script), true),
            Some(_) => return,
        };
        // A load may have to go back to before this turn, if the turn takes the foreground.
        let may_take_foreground = story[script.block].ops.iter().filter_map(Op::flow).any(Flow::may_take_foreground);
        let earlier = may_take_foreground.then(|| self.snapshot());
        self.sequences.set_script(key, Some(ScriptState::Running));
        let before = self.changes();
        let mut turn = Turn { script: Some(key), background: true, ..Turn::default() };
        if let Err(runaway) = self.resume(&mut fiber, &mut turn) {
            return self.abandon(&mut fiber, runaway);
        }
        // A pass that did nothing is tried again whenever something else happens, and needs no timer.
        let was_idle = is_new && fiber.is_done() && self.changes() == before;
        if is_new && !was_idle {
            begun.push(key);
        }
        if fiber.is_done() && !was_idle {
            self.sequences.count_pass();
        }
        if turn.halt.is_some() || self.sequences.needs_foreground(&fiber, self.here()) {
            self.history.set_before(Some(earlier.unwrap_or_else(|| self.snapshot())));
            self.sequences.set_foreground(fiber);
        } else {
            self.sequences.shelve(story, key, fiber, None);
        }
    }

    /// Stops whoever a waiting script is walking.
    pub(super) fn stop_walks_of(&mut self, script: ScriptKey) {
        if let Some(fiber) = self.sequences.script(script).and_then(ScriptState::fiber) {
            fiber.each(|fiber| {
                if let Wait::Walk(who) = fiber.wait {
                    self.stage.stop_script_walk(who);
                }
            });
        }
    }

    /// Whether a script's fiber has to stop here: to take or leave the foreground, or because it was stopped.
    pub(super) fn script_must_yield(&self, fiber: &Fiber, turn: &Turn) -> bool {
        if self.sequences.needs_foreground(fiber, self.here()) {
            return turn.background;
        }
        // It goes straight on up to a timed command, so that nothing comes between untimed ones.
        (!turn.background || self.sequences.is_ousted(fiber))
            && fiber.next_op(self.story).is_some_and(Op::is_yield_point)
    }

    /// Makes `fiber` the foreground sequence. If it can be saved half-way, the game is kept as it is now, for a load that
    /// cannot resume it.
    pub fn begin_sequence(&mut self, fiber: Fiber) {
        let story = self.story;
        let is_bare = |frame: &Frame| match *frame {
            Frame::Step { step: Step::Leave { room, .. }, .. } => {
                let mut logics = story.logics_of(self.here()).chain(story.logics_of(room)).chain([&story.logic]);
                logics.all(|logic| logic.on_exit.is_none() && logic.on_enter.is_none() && logic.listeners.is_empty())
            }
            _ => false,
        };
        let before = (!fiber.frames.iter().all(is_bare)).then(|| self.snapshot());
        self.history.set_before(before);
        self.sequences.set_foreground(fiber);
    }

    /// Runs the foreground sequence until it waits or is over.
    pub(super) fn run_foreground(&mut self) {
        let Some(mut fiber) = self.sequences.take_foreground() else { return };
        let mut turn = Turn { script: fiber.script, ..Turn::default() };
        if let Err(runaway) = self.resume_foreground(&mut fiber, &mut turn) {
            self.abandon(&mut fiber, runaway);
        }
        match turn.script {
            // The pause leaves the player a moment of rest between two passes.
            Some(key) if !self.sequences.needs_foreground(&fiber, self.here()) => {
                self.sequences.shelve(self.story, key, fiber, Some(ScriptState::Pausing(TICK)));
            }
            None if fiber.is_done() => {}
            _ => return self.sequences.set_foreground(fiber),
        }
        self.come_to_rest();
    }

    /// Stops the foreground sequence, which has gone on for longer than any story does.
    pub(super) fn abandon_foreground(&mut self) {
        let Some(mut fiber) = self.sequences.take_foreground() else { return };
        let label = fiber.cursor().map_or("", |cursor| &self.story[self.story[cursor.block].label]);
        self.abandon(&mut fiber, Runaway(format!("stopped a sequence that would never end: {label}")));
        self.come_to_rest();
    }

    fn come_to_rest(&mut self) {
        self.sequences.come_to_rest();
        self.stage.lift_bars();
        self.history.set_before(None);
        self.outbox.stop_skipping();
        self.outbox.tell(Event::Rested);
    }
}
