//! The places at which a script can stand while the game is at rest.

use rustc_hash::FxHashSet;
use wayfare_engine::probe::{Context, Role};
use wayfare_format::{Effect, Flow, Millis, Name, Op, Ref, Script, ScriptRef, Story, Timing, Value};

use super::{Interned, TICK};
use crate::facts::{ScriptKey, number};
use crate::fiber::{Fiber, Frame, Wait};

/// Where a script stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ScriptPosition {
    Ready,
    /// Between two passes.
    Paused,
    Done,
    Stopped,
    Waiting(Fiber),
}

/// The places that one script can stand at; its cell holds an index.
pub(crate) struct ScriptPositions {
    pub(crate) places: Interned<ScriptPosition>,
    /// If it begins by waiting: that wait, which is as good as not having begun.
    pub(crate) opening: Option<Fiber>,
}

impl ScriptPositions {
    pub(crate) fn new(story: &Story, key: ScriptKey, script: &Script) -> Self {
        let waits = match story[script.block].ops.first().map(Op::timing) {
            Some(Timing::Fixed(1..) | Timing::Line { who: Ref::Hero, .. }) => true,
            Some(Timing::Line { who, .. }) => story.is_a_voice(who),
            _ => false,
        };
        let mut fiber = Fiber { wait: Wait::Timer(None), ..first_fiber(story, key, script) };
        fiber.jump(1);
        Self { places: Interned::default(), opening: waits.then_some(fiber) }
    }

    pub(crate) fn plain<'s>(&self, stand: &'s ScriptPosition) -> &'s ScriptPosition {
        match (&self.opening, stand) {
            (Some(_), ScriptPosition::Paused) => &ScriptPosition::Ready,
            (Some(opening), ScriptPosition::Waiting(fiber)) if fiber == opening => &ScriptPosition::Ready,
            _ => stand,
        }
    }

    pub fn value(&self, stand: &ScriptPosition) -> Option<Value> {
        self.places.get_index_of(self.plain(stand)).map(number)
    }

    /// The fiber that goes on when a timer fires at this place.
    pub(crate) fn timed(&self, index: usize) -> Option<&Fiber> {
        match &self.places[index] {
            ScriptPosition::Ready => self.opening.as_ref(),
            ScriptPosition::Waiting(fiber) => Some(fiber),
            _ => None,
        }
    }

    /// How long the script waits at this place, if it has one timer there that is always set for the same time.
    pub(crate) fn fixed_wait(&self, story: &Story, index: usize) -> Option<Millis> {
        let cursor = self.timed(index).filter(|fiber| matches!(fiber.wait, Wait::Timer(_)))?.cursor()?;
        match story[cursor.block].ops[cursor.pc.checked_sub(1)? as usize].timing() {
            Timing::Fixed(ms @ 1..) | Timing::Pose { ms: Some(ms @ 1..), .. } => Some(ms),
            _ => None,
        }
    }

    /// For each timer of a place, how long it lasts if that is fixed.
    pub(crate) fn timers(&self, story: &Story, index: usize) -> Vec<Option<Millis>> {
        let Some(fiber) = self.timed(index) else {
            return Vec::from_iter((self.places[index] == ScriptPosition::Paused).then_some(Some(TICK)));
        };
        let length = |branch: &Fiber| {
            let cursor = branch.cursor()?;
            let op = &story[cursor.block].ops[cursor.pc.checked_sub(1)? as usize];
            match op.timing() {
                Timing::Fixed(ms) | Timing::Pose { ms: Some(ms), .. } => Some(ms),
                // It may be that brief.
                Timing::Computed => Some(1),
                // It heard its event between two passes, and waits out the pause.
                _ => matches!(op, Op::Flow(Flow::WaitEvent(_))).then_some(TICK),
            }
        };
        fiber.all().into_iter().filter(|branch| matches!(branch.wait, Wait::Timer(_))).map(length).collect()
    }
}

/// The ids of the scripts that a `startScript` names.
pub(crate) fn restarted_scripts(story: &Story) -> FxHashSet<Name> {
    let started = |op: &Op| if let Op::Effect(Effect::StartScript(script)) = op { Some(*script) } else { None };
    story
        .ops()
        .filter_map(started)
        .map(|(ScriptRef::Game(id) | ScriptRef::Here(id) | ScriptRef::In(_, id))| id)
        .collect()
}

pub(crate) fn first_fiber(story: &Story, key: ScriptKey, script: &Script) -> Fiber {
    Fiber::of(Frame::of(story, Role::Plain, script.block, Context { room: key.room, this: None }, 0))
}
