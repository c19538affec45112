//! Commands for routines, events and scripts, and the end of the game.

use wayfare_format::*;

use super::Condition;
use crate::diagnostics::{Code, Role, kind};
use crate::symbols::{Draft, Lowering};
use crate::syntax::Arguments;
use crate::syntax::declaring::*;

forms! {
    /// A command that starts, awaits or ends something.
    FlowCommand "command" {
        Call {
            /// Runs one of the game's `routines`, with the same `here` and `self`.
            call: Word,
            /// Its arguments.
            _with "with": Arguments,
        }
        Emit {
            /// Runs the listeners of this event at once, and wakes the scripts that wait for it.
            emit: Word,
        }
        WaitUntil {
            /// Waits until this condition holds. In scripts only.
            wait_until "waitUntil": Condition,
        }
        WaitEvent {
            /// Waits until this event is emitted. In scripts only.
            wait_event "waitEvent": Word,
        }
        StartScript {
            /// Starts this script of the room or the game. Another room's is `'room.id'`.
            start_script "startScript": Word,
        }
        StopScript {
            /// Stops this script until `startScript`.
            stop_script "stopScript": Word,
        }
        End {
            /// Ends the game: `true`, or the id of one of its `endings`.
            end: Either<Yes, Word>,
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn flow_command(&mut self, draft: &mut Draft, command: &FlowCommand, span: Span) -> Option<Op> {
        Some(match command {
            FlowCommand::Unread => return None,
            FlowCommand::Call { call, .. } => {
                let routine = self.find(Code::UnknownRoutine, "routine", call, |symbols| &symbols.routines)?;
                self.note_call(draft, routine, span);
                Op::Flow(Flow::Call(routine))
            }
            FlowCommand::Emit { emit } => {
                self.record(kind::EVENT, Role::Sets, emit);
                let event = self.name(emit);
                self.usage.emitted.insert(event);
                Op::Flow(Flow::Emit(event))
            }
            FlowCommand::WaitUntil { wait_until } => {
                self.only_in_scripts(draft.caller, "waitUntil", span);
                Op::Flow(Flow::WaitUntil(self.condition(wait_until)))
            }
            FlowCommand::WaitEvent { wait_event } => {
                self.only_in_scripts(draft.caller, "waitEvent", span);
                Op::Flow(Flow::WaitEvent(self.awaited(wait_event)))
            }
            FlowCommand::StartScript { start_script } => Op::Effect(Effect::StartScript(self.script(start_script)?)),
            FlowCommand::StopScript { stop_script } => Op::Effect(Effect::StopScript(self.script(stop_script)?)),
            FlowCommand::End { end } => {
                self.not_in_parallel(draft, "end", span);
                Op::Flow(Flow::End(match end {
                    Either::Left(Yes) => None,
                    Either::Right(id) => {
                        Some(self.find(Code::UnknownEnding, "ending", id, |symbols| &symbols.endings)?)
                    }
                }))
            }
        })
    }

    fn script(&mut self, word: &Word) -> Option<ScriptRef> {
        let name = self.name(word);
        // In a room its own script comes first, and elsewhere the game's.
        let is_own = self.site.contents.scripts.contains_key(&name);
        if is_own {
            self.record_local(kind::SCRIPT, word, None);
        } else if !word.contains('.') {
            self.record(kind::SCRIPT, Role::Uses, word);
        }
        match self.symbols.game_scripts.contains_key(&name) {
            true if !is_own || self.site.scope != Scope::Location => Some(ScriptRef::Game(name)),
            _ if is_own => Some(ScriptRef::Here(name)),
            _ if word.contains('.') => {
                let (room, id) = self.local(Code::UnknownScript, "script", word, |contents| &contents.scripts)?;
                Some(room.map_or(ScriptRef::Here(id), |room| ScriptRef::In(room, id)))
            }
            _ => {
                let known = self.site.contents.scripts.keys().chain(self.symbols.game_scripts.keys());
                self.unknown_among(Code::UnknownScript, "script", word, known.copied().collect());
                None
            }
        }
    }
}
