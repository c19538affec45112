//! Commands that fill the screen with words: cards, documents and credits.

use wayfare_engine::probe::reading_time;
use wayfare_format::text::hex_color;
use wayfare_format::*;

use crate::diagnostics::{Code, Role, kind};
use crate::symbols::{Draft, Lowering};
use crate::syntax::declaring::*;

/// What a card takes to fade in and out, and to be noticed.
const CARD_EXTRA: Millis = 1500;
const CREDITS_LEAST: Millis = 6000;
const CREDITS_PER_LINE: Millis = 900;

forms! {
    /// A command that fills the screen with words.
    InterludeCommand "command" {
        Card {
            /// Shows a title card over the scene and the controls.
            card: Line,
            /// A smaller line under the title.
            subtitle: Option<Line>,
            /// How long it lasts. Default the time to read it, plus 1.5 s.
            ms: Option<Duration>,
            /// Art behind the text, as large as fits.
            image: Option<Word>,
            /// A colour, or `'none'` to let the scene show. Default black.
            background: Option<Word>,
            /// A file under `fonts/`.
            font: Option<Word>,
            /// The height of the title's letters, in room units.
            size: Option<Number<1, 1000>>,
            /// The colour of the text.
            color: Option<Color>,
        }
        Read {
            /// Opens one of the game's `documents`, and goes on when the player closes it.
            read: Word,
        }
        Credits {
            /// Rolls the game's `credits`, or these lines.
            credits: Either<Yes, Several<Line, 1>>,
            /// How long they roll. Default 6 s, plus 0.9 s a line.
            ms: Option<Duration>,
            /// Art behind the text, as large as fits.
            image: Option<Word>,
            /// A colour, or `'none'` to let the scene show. Default black.
            background: Option<Word>,
            /// A file under `fonts/`.
            font: Option<Word>,
            /// The height of the letters, in room units.
            size: Option<Number<1, 1000>>,
            /// The colour of the text.
            color: Option<Color>,
        }
    }
}

impl Lowering<'_, '_> {
    /// Each is a cutscene of one instruction, so that it takes the foreground and can be skipped.
    pub(super) fn interlude_command(&mut self, draft: &mut Draft, command: &InterludeCommand) -> Option<Op> {
        let interlude = match command {
            InterludeCommand::Unread => return None,
            InterludeCommand::Card { card, subtitle, ms, image, background, font, size, color } => {
                let title = self.text(card, "card");
                let subtitle = subtitle.as_ref().map(|subtitle| self.text(subtitle, "card"));
                let reading = subtitle.iter().chain([&title]).map(|&text| reading_time(self.story, text));
                Interlude {
                    kind: InterludeKind::Card,
                    title: Some(title),
                    texts: Vec::from_iter(subtitle),
                    ms: ms.map_or(reading.fold(CARD_EXTRA, Millis::saturating_add), Duration::millis),
                    is_paced: ms.is_none(),
                    lettering: self.lettering(font, *size, *color),
                    ..self.backdrop(image, background)
                }
            }
            InterludeCommand::Credits { credits, ms, image, background, font, size, color } => {
                let own: &[Line] = if let Either::Right(lines) = credits { lines } else { &[] };
                let count = if own.is_empty() { self.story.words.credit_lines } else { own.len() as u32 };
                Interlude {
                    kind: InterludeKind::Credits,
                    texts: own.iter().map(|line| self.text(line, "credits")).collect(),
                    ms: ms
                        .map_or(CREDITS_PER_LINE.saturating_mul(count).saturating_add(CREDITS_LEAST), Duration::millis),
                    lettering: self.lettering(font, *size, *color),
                    ..self.backdrop(image, background)
                }
            }
            InterludeCommand::Read { read } => self.document_named(read)?,
        };
        let end = draft.next() + 2;
        draft.ops.push(Op::Flow(Flow::Cutscene { end }));
        Some(Op::Stage(StageOp::Interlude(Box::new(interlude))))
    }

    fn document_named(&mut self, id: &Word) -> Option<Interlude> {
        self.record(kind::DOCUMENT, Role::Uses, id);
        self.usage.documents.insert(id.text.clone());
        let story = &*self.story;
        let found = story.words.documents.iter().find(|known| story[known.0] == **id).map(|known| known.1.clone());
        if found.is_none() {
            let known: Vec<_> = story.words.documents.iter().map(|known| story[known.0].to_owned()).collect();
            self.unknown(Code::UnknownDocument, "document", id, known.iter().map(String::as_str));
        }
        found
    }

    fn backdrop(&mut self, image: &Option<Word>, background: &Option<Word>) -> Interlude {
        let color = background.as_ref().map_or(Some([0; 3]), |color| hex_color(color));
        if let Some(wrong) = background.as_ref().filter(|word| color.is_none() && &*word.text != "none") {
            self.invalid(wrong.span, format!("expected a colour such as '#ffb84d' or 'none', found \"{wrong}\""));
        }
        let image = image.clone().filter(|image| self.may_name_file(image));
        Interlude { art: Vec::from_iter(self.still(&image)), background: color, centred: true, ..Interlude::default() }
    }
}
