//! The foreground sequence and the background scripts: where each has got to, and what it waits for.

mod fiber;
mod lines;
mod nodes;
mod scripts;

use std::sync::Arc;

pub use fiber::{Cursor, Fiber, Frame, Role, Speaker, Spoken, Step, Wait};
pub use nodes::leave_nodes;
pub use scripts::ScriptState;
use wayfare_format::{Millis, Pc, RoomId, Story, TextId};

use crate::event::TravelEvent;
use crate::facts::Map;
use crate::rules::ScriptKey;

#[derive(Clone, Default)]
pub(crate) struct Sequences {
    foreground: Option<Fiber>,
    /// The room and source of the foreground sequence, if it was typed in and so is in no bundle.
    typed: Option<Arc<(String, String)>>,
    /// The names of `a` and `b` of the action that the foreground sequence answers.
    replying: [Option<TextId>; 2],
    /// A script that is not here is at its beginning.
    scripts: Map<ScriptKey, ScriptState>,
    /// Travel events whose listeners have yet to run.
    unheard: Vec<TravelEvent>,
    changes: u64,
}

impl Sequences {
    /// Grows whenever the story starts, stops or wakes a script, and when one finishes a pass.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    pub fn foreground(&self) -> Option<&Fiber> {
        self.foreground.as_ref()
    }

    pub fn at_rest(&self) -> bool {
        self.foreground.is_none()
    }

    pub fn in_cutscene(&self) -> bool {
        self.foreground.as_ref().is_some_and(Fiber::in_cutscene)
    }

    /// The fiber that waits for the player to choose.
    pub fn choosing(&self) -> Option<&Fiber> {
        self.foreground.as_ref()?.choosing()
    }

    pub fn set_foreground(&mut self, fiber: Fiber) {
        self.foreground = Some(fiber);
    }

    /// Takes the foreground sequence out, to run it.
    pub fn take_foreground(&mut self) -> Option<Fiber> {
        self.foreground.take()
    }

    /// Forgets what belonged to a foreground sequence that is over.
    pub fn come_to_rest(&mut self) {
        (self.typed, self.replying) = Default::default();
    }

    /// Has the foreground sequence wait before its next instruction.
    pub fn hold_foreground(&mut self, wait: Wait) {
        if let Some(fiber) = &mut self.foreground {
            fiber.wait = wait;
        }
    }

    /// Has the fiber that waits for a choice go on at `to`.
    pub fn choose(&mut self, to: Pc) {
        let mut to = Some(to);
        self.each_foreground_fiber(|fiber| {
            if let Some(to) = to.take_if(|_| matches!(fiber.wait, Wait::Choice)) {
                fiber.wait = Wait::Nothing;
                fiber.jump(to);
            }
        });
    }

    /// Has the fiber that waits for a typed answer go on.
    pub fn answer(&mut self) {
        if let Some(cursor) = self.choosing().and_then(Fiber::cursor) {
            self.choose(cursor.pc);
        }
    }

    /// Lets the foreground's lines end without a tap, and says how long the first to end has left.
    pub fn release_lines(&mut self) -> Option<Millis> {
        let mut soonest: Option<Millis> = None;
        self.each_foreground_fiber(|fiber| {
            if let Wait::Line(line) = &mut fiber.wait {
                line.held = false;
                soonest = Some(soonest.map_or(line.left, |left| left.min(line.left)));
            }
        });
        soonest
    }

    pub fn each_foreground_fiber(&mut self, mut visit: impl FnMut(&mut Fiber)) {
        if let Some(foreground) = &mut self.foreground {
            foreground.each_mut(&mut visit);
        }
    }

    /// The lines on screen.
    pub fn spoken<'a>(&'a self, story: &'a Story, room: RoomId) -> Vec<&'a Spoken> {
        self.cued_lines(story, room).into_iter().map(|(line, _)| line).collect()
    }

    /// How long until a timer, a line or a pause runs out.
    pub fn next_wake(&self, story: &Story, room: RoomId) -> Option<Millis> {
        match &self.foreground {
            Some(fiber) => fiber.next_wake(),
            None => self.live_scripts(story, room).filter_map(ScriptState::next_wake).min(),
        }
    }

    /// Time passes for the foreground sequence, or at rest for the scripts that are alive in `room`.
    pub fn elapse(&mut self, story: &Story, room: RoomId, ms: Millis) {
        match &mut self.foreground {
            Some(fiber) => fiber.elapse(ms),
            None => self.each_live_script(story, room, |script| script.elapse(ms)),
        }
    }

    /// Has every line begin `ms` later by the clock.
    pub fn delay_lines(&mut self, ms: u64) {
        let mut delay = |fiber: &mut Fiber| {
            if let Wait::Line(line) = &mut fiber.wait {
                line.started = line.started.saturating_add(ms);
            }
        };
        self.each_foreground_fiber(&mut delay);
        for &key in self.scripts.clone().keys() {
            if let Some(ScriptState::Waiting(fiber)) = self.scripts.get_mut(&key) {
                fiber.each_mut(&mut delay);
            }
        }
    }

    pub fn typed(&self) -> Option<&(String, String)> {
        self.typed.as_deref()
    }

    pub fn set_typed(&mut self, room_and_source: Option<(String, String)>) {
        self.typed = room_and_source.map(Arc::new);
    }

    pub fn replying(&self) -> [Option<TextId>; 2] {
        self.replying
    }

    pub fn set_replying(&mut self, names: [Option<TextId>; 2]) {
        self.replying = names;
    }

    pub fn unheard(&self) -> &[TravelEvent] {
        &self.unheard
    }

    pub fn queue(&mut self, event: TravelEvent) {
        self.unheard.push(event);
    }

    /// Takes the latest event whose listeners have yet to run.
    pub fn pop_unheard(&mut self) -> Option<TravelEvent> {
        self.unheard.pop()
    }

    pub fn drop_unheard(&mut self) {
        self.unheard.clear();
    }
}
