//! Commands that speak, or start and end conversations.

use wayfare_format::*;

use super::Mentions;
use crate::symbols::{Draft, Lowering};
use crate::syntax::declaring::*;

forms! {
    /// A command that shows words.
    SpeechCommand "command" {
        Say {
            /// `[who, text]`: a character, an actor, an object or `'hero'` says a line. A text alone is the hero's.
            say: Either<Line, (Word, Line)>,
            /// Tells translators this line from others of the same wording.
            id: Option<Word>,
            /// The recording to play, from `audio.voices`.
            voice: Option<Word>,
            /// Which of the speaker's `portraits` shows.
            mood: Option<Word>,
        }
        Narrate {
            /// Shows a line that nobody says.
            narrate: Line,
            /// Tells translators this line from others of the same wording.
            id: Option<Word>,
            /// The recording to play, from `audio.voices`.
            voice: Option<Word>,
        }
        Toast {
            /// Shows a short notice, and goes on at once.
            toast: Line,
        }
        Talk {
            /// Starts the conversation of this actor or object.
            talk: Word,
        }
        Yarn {
            /// Runs the node of this title, from the Yarn files under `dialogue/`.
            yarn: Word,
        }
        EndTalk {
            /// Ends the conversation when the present topic is done.
            end_talk "endTalk": Yes,
        }
        Hint {
            /// Gives the room's next hint.
            hint: Yes,
        }
    }
}

impl SpeechCommand {
    pub(super) fn mention<'s>(&'s self, mentions: &mut Mentions<'s>) {
        if let Self::Say { voice: Some(voice), .. } | Self::Narrate { voice: Some(voice), .. } = self {
            mentions.sounds.push((SoundKind::Voice, voice));
        }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn speech_command(&mut self, draft: &mut Draft, command: &SpeechCommand, span: Span) -> Option<Op> {
        Some(match command {
            SpeechCommand::Unread => return None,
            SpeechCommand::Say { say: Either::Left(line), id, voice, mood } => self.say(None, line, id, voice, mood)?,
            SpeechCommand::Say { say: Either::Right((who, line)), id, voice, mood } => {
                self.say(Some(who), line, id, voice, mood)?
            }
            SpeechCommand::Narrate { narrate, id, voice } => {
                let narrator = self.name("narrator");
                let text = self.text_of(narrate, id.as_deref().unwrap_or_default(), Some(narrator), "line");
                let voice = voice.as_ref().and_then(|voice| self.sound(SoundKind::Voice, voice));
                Op::Stage(StageOp::Say { who: Ref::NARRATOR, text, voice, mood: None })
            }
            SpeechCommand::Toast { toast } => Op::Stage(StageOp::Toast(self.text(toast, "notice"))),
            SpeechCommand::Talk { talk } => {
                self.not_in_parallel(draft, "talk", span);
                Op::Flow(Flow::Talk(self.target(talk)?))
            }
            SpeechCommand::Yarn { yarn } => self.dialogue(draft, yarn)?,
            SpeechCommand::EndTalk { end_talk: Yes } => Op::Flow(Flow::EndTalk),
            SpeechCommand::Hint { hint: Yes } => Op::Flow(Flow::Hint),
        })
    }

    pub(crate) fn dialogue(&mut self, draft: &Draft, title: &Word) -> Option<Op> {
        self.not_in_parallel(draft, "yarn", title.span);
        let node = self.node(title)?;
        self.note_call(draft, node, title.span);
        Some(Op::Flow(Flow::Dialogue(node)))
    }

    pub(super) fn say(
        &mut self,
        who: Option<&Word>,
        line: &Line,
        id: &Option<Word>,
        voice: &Option<Word>,
        mood: &Option<Word>,
    ) -> Option<Op> {
        let speaker = who.map_or(Some(self.symbols.first_hero), |who| self.speaker(who));
        let text = self.text_of(line, id.as_deref().unwrap_or_default(), speaker, "line");
        let voice = voice.as_ref().and_then(|voice| self.sound(SoundKind::Voice, voice));
        let mood = mood.as_ref().map(|mood| {
            self.check_mood(mood, speaker);
            self.name(mood)
        });
        Some(Op::Stage(StageOp::Say { who: self.who(who)?, text, voice, mood }))
    }
}
