//! Which texts have markup, what is wrong with it, and the lettering that texts are given.

use wayfare_format::text::{Piece, RichText, TagKind, pieces, placeholders};
use wayfare_format::*;

use super::Lowering;
use crate::diagnostics::{Code, Span};
use crate::syntax::{Color, Line, Number, Word};

/// The roles of the texts that may have markup. Names and labels are put into other texts, and so have none.
const PROSE: [&str; 11] =
    ["line", "choice", "topic", "notice", "caption", "question", "credits", "card", "document", "sign", "panel"];

impl Lowering<'_, '_> {
    pub(super) fn mark_up(&mut self, text: TextId, line: &Line, speaker: Option<Name>, role: &'static str) {
        let (is_asked_for, is_prose) = (self.story.words.reads_markup, PROSE.contains(&role));
        if line.span == Span::default() {
            return;
        }
        if is_asked_for && is_prose {
            self.story.words.marked.insert(text);
        }
        if !line.text.contains('[') {
            return;
        }
        if is_asked_for && is_prose {
            return self.check_markup(line, speaker);
        }
        if let Some(tag) = surely_a_tag(&line.text) {
            let hint = match is_prose {
                true => "to have tags read, give the game speech: { markup: true }",
                false => "only lines, choices and other prose take markup",
            };
            self.report.warning(Code::Markup, line.span, format!("{tag} shows as it is written")).hint(hint);
        }
    }

    fn check_markup(&mut self, line: &Line, speaker: Option<Name>) {
        let (rich, faults) = RichText::read(&line.text, &self.story.words.palette, str::to_owned);
        for fault in faults {
            self.report
                .warning(Code::Markup, line.span, fault)
                .hint("the tags are b, i, color, pause, mood, br and those of speech.colors; '\\\\[' shows a bracket");
        }
        for placeholder in placeholders(&line.text) {
            if let Some(tag) = placeholder.forms().into_iter().find_map(surely_a_tag) {
                self.report
                    .warning(
                        Code::Markup,
                        line.span,
                        format!("{tag} is inside a placeholder, and shows as it is written"),
                    )
                    .hint("put the tags around the braces");
            }
        }
        for (_, mood) in rich.moods {
            self.check_mood(&Word::new(&mood, line.span), speaker);
        }
    }

    /// A line of the first hero's may be any hero's.
    pub(crate) fn check_mood(&mut self, mood: &Word, speaker: Option<Name>) {
        let (story, symbols) = (&*self.story, &self.symbols);
        let may_say = |id: &Name| match speaker {
            Some(speaker) if speaker == symbols.first_hero => symbols.heroes.contains_key(id),
            Some(speaker) if symbols.characters.contains_key(&speaker) => *id == speaker,
            _ => true,
        };
        let looks = || story.words.speakers.iter().filter(|(id, _)| may_say(id)).map(|(_, look)| look);
        if &**mood != "idle" && !looks().any(|look| look.has_mood(mood)) {
            self.report
                .warning(Code::UnknownMood, mood.span, format!("the speaker has no portrait for the mood \"{mood}\""))
                .suggest(mood, looks().flat_map(|look| &look.portraits).map(|portrait| portrait.0.as_str()));
        }
    }

    pub(crate) fn lettering(
        &mut self,
        font: &Option<Word>,
        size: Option<Number<1, 1000>>,
        color: Option<Color>,
    ) -> Lettering {
        Lettering {
            font: font.as_ref().filter(|font| self.may_name_file(font)).and_then(|font| self.font(font)),
            size: size.map(|size| size.0 as f32),
            color: color.map(|color| color.0),
        }
    }

    /// A command that is typed at a running game cannot, and is refused.
    pub(crate) fn may_name_file(&mut self, name: &Word) -> bool {
        if self.library.is_packed() {
            self.invalid(name.span, format!("a typed command cannot name the file \"{name}\""));
        }
        !self.library.is_packed()
    }
}

/// A tag that nobody would write to have it shown.
fn surely_a_tag(text: &str) -> Option<&str> {
    pieces(text).find_map(|piece| match piece {
        Piece::Tag(tag) => match (tag.kind, tag.name) {
            (TagKind::Closes, "b" | "i" | "color") | (TagKind::SelfClosing, "pause" | "mood" | "br") => {
                Some(tag.written)
            }
            _ => None,
        },
        Piece::Words(_) | Piece::Escape(_) | Piece::Bracket => None,
    })
}
