//! Which scripts and listeners are alive in a room, and the limits of time and nesting that they run under.

use wayfare_format::{Field, Flow, Listener, Millis, Name, Op, RoomId, Script, ScriptRef, Story, Timing};

use super::{Context, logics_in};

/// How deep `emit`, `call` and `goto` may nest.
pub const DEPTH_LIMIT: u32 = 64;
/// The pause of a script that would begin twice in one instant.
pub const TICK: Millis = 20;

const MS_PER_CHARACTER: u32 = 50;
const SHORTEST_LINE: Millis = 1500;

/// How long a line lasts at the default pace. It depends on the source text alone.
pub fn reading_time(story: &Story, text: wayfare_format::TextId) -> Millis {
    let of_words = |words: &str| (words.chars().count() as u32).saturating_mul(MS_PER_CHARACTER).max(SHORTEST_LINE);
    if !story.has_markup(text) {
        return of_words(&story[text].source);
    }
    let line = story.read_markup(text, &story[text].source, str::to_owned);
    of_words(&line.text).saturating_add(line.pause_time())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct ScriptKey {
    /// None for one of the game's.
    pub room: Option<RoomId>,
    pub id: Name,
}

impl ScriptKey {
    /// The script that a command names, if there is one.
    pub fn named(story: &Story, script: ScriptRef, context: Context, current: RoomId) -> Option<Self> {
        let key = match script {
            ScriptRef::Game(id) => Self { room: None, id },
            ScriptRef::Here(id) => Self { room: Some(context.location(current)), id },
            ScriptRef::In(room, id) => Self { room: Some(room), id },
        };
        key.script(story).map(|_| key)
    }

    pub fn script(self, story: &Story) -> Option<&Script> {
        match self.room {
            Some(room) => story.logics_of(room).flat_map(|logic| &logic.scripts).find(|script| script.id == self.id),
            None => story.logic.scripts.iter().find(|script| script.id == self.id),
        }
    }

    pub fn context(self) -> Context {
        Context { room: self.room, this: None }
    }
}

/// The scripts of `room`, its type and the game, in the order that they run.
pub fn scripts_in(story: &Story, room: RoomId) -> Vec<(ScriptKey, &Script)> {
    let mut scripts: Vec<(ScriptKey, &Script)> = Vec::new();
    for (logic, context) in logics_in(story, room) {
        for script in &logic.scripts {
            let key = ScriptKey { room: context.room, id: script.id };
            if scripts.iter().all(|(known, _)| *known != key) {
                scripts.push((key, script));
            }
        }
    }
    scripts
}

/// The event that a script begins by waiting for. It hears that one even between two passes.
pub fn opening_event(story: &Story, script: &Script) -> Option<Name> {
    if let Some(&Op::Flow(Flow::WaitEvent(event))) = story[script.block].ops.first() { Some(event) } else { None }
}

/// Whether a script loops, and can get through a pass with no timed command of its own.
pub fn polls(story: &Story, script: &Script) -> bool {
    let ops = &story[script.block].ops;
    let (mut seen, mut open) = (vec![false; ops.len()], vec![0]);
    while let Some(pc) = open.pop().filter(|_| script.loops) {
        let Some(op) = ops.get(pc as usize) else { return true };
        if !std::mem::replace(&mut seen[pc as usize], true) {
            let may_be_instant = matches!(op.timing(), Timing::Instant | Timing::Fixed(0) | Timing::PropAnim { .. });
            if may_be_instant && !matches!(op, Op::Flow(Flow::WaitEvent(_))) {
                open.extend(op.successors(pc).iter().map(|way| way.to));
            }
        }
    }
    false
}

/// The listeners for an event in the order that they run: the room's, its type's, the game's.
pub fn listeners_in(story: &Story, room: RoomId, event: Name) -> impl DoubleEndedIterator<Item = (&Listener, Context)> {
    logics_in(story, room).flat_map(move |(logic, context)| {
        logic.listeners.iter().filter(move |listener| listener.event == event).map(move |listener| (listener, context))
    })
}

/// Whether each of `wanted` is among `fields`.
pub fn fields_match(wanted: &[(String, Field)], fields: &[(&str, Field)]) -> bool {
    wanted.iter().all(|(key, value)| fields.iter().any(|(name, field)| name == key && field == value))
}
