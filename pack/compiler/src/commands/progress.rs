//! Commands for second chances, the notebook and achievements.

use wayfare_format::*;

use super::not;
use crate::diagnostics::{Code, Role};
use crate::symbols::{Draft, Lowering};
use crate::syntax::declaring::*;

forms! {
    /// A command that records how far the player has got, or takes it back.
    ProgressCommand "command" {
        Savepoint {
            /// Keeps the story as it is now, in place of the last savepoint, for `retry` to go back to.
            savepoint: Yes,
        }
        Retry {
            /// Rolls the story back to the last savepoint, and goes on with the commands after that. With none, the
            /// game begins again.
            retry: Yes,
        }
        Note {
            /// Adds one of the game's `notes` to the journal, unless it is there.
            note: Word,
        }
        Achieve {
            /// Gives the player one of the game's `achievements`, for good.
            achieve: Word,
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn progress_command(&mut self, draft: &mut Draft, command: &ProgressCommand, span: Span) -> Option<Op> {
        Some(match command {
            ProgressCommand::Unread => return None,
            ProgressCommand::Savepoint { savepoint: Yes } => {
                self.not_in_parallel(draft, "savepoint", span);
                Op::Flow(Flow::Savepoint)
            }
            ProgressCommand::Retry { retry: Yes } => {
                self.not_in_parallel(draft, "retry", span);
                Op::Flow(Flow::Retry)
            }
            ProgressCommand::Note { note } => {
                let (tally, test) = (self.note_tally(note)?, draft.gap());
                draft.ops.extend([Op::Effect(Effect::Mark(tally)), Op::Stage(StageOp::Note(self.name(note)))]);
                draft.fill(test, Op::Flow(Flow::Unless(not(Cond::Tallied(tally)), draft.next())));
                return None;
            }
            ProgressCommand::Achieve { achieve } => {
                let known = self.story.achievements.iter().map(|achievement| achievement.id).collect();
                Op::Stage(StageOp::Achieve(self.one_among(Code::UnknownAchievement, "achievement", achieve, known)?))
            }
        })
    }

    /// What says whether a note has been added.
    pub(super) fn note_tally(&mut self, note: &Word) -> Option<Tally> {
        self.one_among(Code::UnknownNote, "note", note, self.story.notes.iter().map(|note| note.id).collect())?;
        Some(Tally { key: self.name(&format!("{NOTE_TALLY}{note}")), scope: Scope::Game })
    }

    fn one_among(&mut self, code: Code, what: &str, word: &Word, known: Vec<Name>) -> Option<Name> {
        self.record(what, Role::Uses, word);
        let found = self.story.names.find(word).filter(|id| known.contains(id));
        if found.is_none() {
            self.unknown_among(code, what, word, known);
        }
        found
    }
}
