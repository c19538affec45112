//! What the player reads. Each wording is stored once for each context.

use indexmap::IndexSet;
use wayfare_format::text::{Subject, placeholders};
use wayfare_format::*;

use super::Lowering;
use crate::diagnostics::Span;
use crate::locale::{ShownFlags, WORD_ROLE};
use crate::source_map::TextUse;
use crate::syntax::{Line, Word};

impl Lowering<'_, '_> {
    /// A text that nobody says. `role` is what it is, for translators.
    pub(crate) fn text(&mut self, line: &Line, role: &'static str) -> TextId {
        self.text_of(line, "", None, role)
    }

    /// A word that the player may type, as a text that can be translated.
    pub(super) fn answer_text(&mut self, word: Name, span: Span) -> TextId {
        self.store_text(&Line { text: self.story[word].into(), id: None, span }, "", None, "typed answer")
    }

    pub(crate) fn spoken(&mut self, line: &Line, speaker: Option<Name>) -> TextId {
        self.text_of(line, "", speaker, "line")
    }

    /// The author's text, or else the engine's.
    pub(crate) fn text_or(&mut self, line: Option<&Line>, built_in: &str, role: &'static str) -> TextId {
        self.text(line.unwrap_or(&built_in_line(built_in)), role)
    }

    pub(crate) fn text_of(&mut self, line: &Line, context: &str, speaker: Option<Name>, role: &'static str) -> TextId {
        self.check_placeholders(line);
        self.checked_text(line, context, speaker, role)
    }

    /// The same for a text whose placeholders have been lowered.
    pub(crate) fn checked_text(
        &mut self,
        line: &Line,
        context: &str,
        speaker: Option<Name>,
        role: &'static str,
    ) -> TextId {
        let text = self.store_text(line, context, speaker, role);
        self.mark_up(text, line, speaker, role);
        text
    }

    /// Makes a text of each word that a shown flag can hold, so that it is translated.
    pub(crate) fn flag_words(&mut self) {
        let words: IndexSet<_> = ShownFlags::of(self.story).words().map(|(_, word)| word).collect();
        for word in words {
            let line = Line {
                text: self.story[word].into(),
                id: None,
                span: self.words.get(&word).copied().unwrap_or_default(),
            };
            self.store_text(&line, "", None, WORD_ROLE);
        }
    }

    fn store_text(&mut self, line: &Line, context: &str, speaker: Option<Name>, role: &'static str) -> TextId {
        let context = line.id.as_deref().filter(|_| context.is_empty()).unwrap_or(context);
        let text = Text { source: line.text.to_string(), context: self.name(context) };
        let texts = &mut self.story.texts;
        let is_packed = self.library.is_packed();
        let id = *self.texts.entry(text).or_insert_with_key(|text| {
            // A typed line reuses the game's text of the same wording, so that it is translated.
            let known = is_packed.then(|| texts.iter().position(|other| other == text)).flatten();
            TextId::new(known.unwrap_or_else(|| {
                texts.push(text.clone());
                texts.len() - 1
            }))
        });
        self.map.texts.push(TextUse { text: id, span: line.span, speaker, owner: self.site.owner, role });
        id
    }

    fn check_placeholders(&mut self, line: &Line) {
        for placeholder in placeholders(&line.text) {
            match placeholder.subject {
                Subject::Flag(name) => _ = self.flag_to_read(&Word::new(name, line.span)),
                Subject::Count(item) => _ = self.item(&Word::new(item, line.span)),
                Subject::Expr(source) => {
                    let start = source.as_ptr().addr() - line.text.as_ptr().addr();
                    self.shown_expression(line, start..start + source.len());
                }
                Subject::Word(_) => {}
            }
        }
    }
}

pub(crate) fn built_in_line(text: &str) -> Line {
    Line { text: text.into(), id: None, span: Span::default() }
}
