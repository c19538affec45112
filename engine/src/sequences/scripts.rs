//! The state of each background script, and when one holds the foreground.

use wayfare_format::{Millis, Name, RoomId, Script, Story};

use super::{Fiber, Frame, Role, Sequences, Wait};
use crate::rules::{ScriptKey, opening_event, scripts_in};

#[derive(Clone, Debug)]
pub enum ScriptState {
    Waiting(Fiber),
    /// Its fiber is running, or is the foreground sequence.
    Running,
    /// It begins again after this long.
    Pausing(Millis),
    Done,
    Stopped,
}

impl ScriptState {
    pub(crate) fn fiber(&self) -> Option<&Fiber> {
        if let Self::Waiting(fiber) = self { Some(fiber) } else { None }
    }

    pub(super) fn next_wake(&self) -> Option<Millis> {
        match self {
            Self::Waiting(fiber) => fiber.next_wake(),
            Self::Pausing(left) => Some(*left),
            Self::Running | Self::Done | Self::Stopped => None,
        }
    }

    pub(super) fn elapse(&mut self, ms: Millis) {
        match self {
            Self::Waiting(fiber) => fiber.elapse(ms),
            Self::Pausing(left) => *left = left.saturating_sub(ms),
            Self::Running | Self::Done | Self::Stopped => {}
        }
    }
}

impl Fiber {
    /// A script's pass, at its beginning.
    pub(crate) fn pass_of(story: &Story, key: ScriptKey, script: &Script) -> Self {
        Self { script: Some(key), ..Self::of(Frame::of(story, script.block, key.context(), 0)) }
    }
}

impl Sequences {
    /// None for a script that is at its beginning.
    pub fn script(&self, key: ScriptKey) -> Option<&ScriptState> {
        self.scripts.get(&key)
    }

    /// The scripts that have begun, in all rooms and in no particular order.
    pub fn scripts(&self) -> impl Iterator<Item = (ScriptKey, &ScriptState)> {
        self.scripts.iter().map(|(&key, state)| (key, state))
    }

    /// With no state, the script is at its beginning.
    pub fn set_script(&mut self, key: ScriptKey, state: Option<ScriptState>) {
        match state {
            Some(state) => self.scripts.insert_mut(key, state),
            None => _ = self.scripts.remove_mut(&key),
        }
    }

    /// The `startScript` command.
    pub fn restart_script(&mut self, key: ScriptKey) {
        self.changes += u64::from(self.scripts.remove_mut(&key));
    }

    pub fn stop_script(&mut self, key: ScriptKey) {
        self.changes += u64::from(!matches!(self.script(key), Some(ScriptState::Stopped)));
        self.scripts.insert_mut(key, ScriptState::Stopped);
    }

    /// Counts a finished pass as a change, so that the scripts get another round.
    pub fn count_pass(&mut self) {
        self.changes += 1;
    }

    /// Takes a script's fiber back, unless the script was stopped or restarted meanwhile. A looping one that is done goes
    /// to `again`.
    pub fn shelve(&mut self, story: &Story, key: ScriptKey, fiber: Fiber, again: Option<ScriptState>) {
        if !matches!(self.script(key), Some(ScriptState::Running)) {
            return;
        }
        let state = match key.script(story) {
            _ if !fiber.is_done() => Some(ScriptState::Waiting(fiber)),
            Some(script) if script.loops => again,
            _ => Some(ScriptState::Done),
        };
        self.set_script(key, state);
    }

    /// A script holds the foreground while it is in a cutscene, a choice, a conversation or a change of room; for the
    /// rest of a pass in which it took the hero out of its own room; and, once stopped, to finish the listeners and
    /// routines that it is in. It lets go to wait for a condition or an event.
    pub fn needs_foreground(&self, fiber: &Fiber, current: RoomId) -> bool {
        let left_its_room = fiber.script.and_then(|key| key.room).is_some_and(|room| room != current);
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
    pub fn is_ousted(&self, fiber: &Fiber) -> bool {
        fiber.script.is_some_and(|key| !matches!(self.script(key), Some(ScriptState::Running)))
    }

    /// Ends the waits for `event` of the scripts that are alive in `room`.
    pub fn wake_scripts(&mut self, story: &Story, room: RoomId, event: Name) {
        for (key, script) in scripts_in(story, room) {
            match self.scripts.get_mut(&key) {
                Some(ScriptState::Waiting(fiber)) => self.changes += u64::from(fiber.hear(event)),
                Some(&mut ScriptState::Pausing(left)) if opening_event(story, script) == Some(event) => {
                    let mut fiber = Fiber { wait: Wait::Timer(left), ..Fiber::pass_of(story, key, script) };
                    fiber.jump(1);
                    self.scripts.insert_mut(key, ScriptState::Waiting(fiber));
                    self.changes += 1;
                }
                _ => {}
            }
        }
    }

    /// Ends the lines of the scripts that are alive in `room`.
    pub fn end_script_lines(&mut self, story: &Story, room: RoomId) {
        self.each_live_script(story, room, |script| {
            if let ScriptState::Waiting(Fiber { wait: Wait::Line(line), .. }) = script {
                line.left = 0;
            }
        });
    }

    /// The states of the scripts that are alive in `room`, in the order that they run.
    pub(super) fn live_scripts(&self, story: &Story, room: RoomId) -> impl Iterator<Item = &ScriptState> {
        scripts_in(story, room).into_iter().filter_map(|(key, _)| self.script(key))
    }

    pub fn each_live_script(&mut self, story: &Story, room: RoomId, mut visit: impl FnMut(&mut ScriptState)) {
        for (key, _) in scripts_in(story, room) {
            if let Some(script) = self.scripts.get_mut(&key) {
                visit(script);
            }
        }
    }
}
