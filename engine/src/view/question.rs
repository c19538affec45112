//! The question that waits for a typed answer.

use wayfare_format::Wanted;

use super::View;
use crate::rules::longest_answer;

/// A question for the player to answer with [`Input::Type`](crate::Input::Type).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Question {
    /// It may be empty.
    pub prompt: String,
    /// The answer is a whole number.
    pub number: bool,
    /// In characters.
    pub max_length: usize,
}

impl View<'_> {
    pub fn question(&self) -> Option<Question> {
        let (ask, context) = self.asked()?;
        let prompt = ask.prompt.map(|prompt| self.shown(prompt, context)).unwrap_or_default();
        Some(Question {
            prompt,
            number: matches!(ask.wants, Wanted::Number { .. }),
            max_length: longest_answer(&ask.wants),
        })
    }
}
