//! Which way a text reads.

use std::borrow::Cow;

const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';
/// What ends a paragraph in Unicode's bidirectional algorithm.
const SEPARATORS: [char; 7] = ['\n', '\r', '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2029}'];

pub(super) fn is_mark(letter: char) -> bool {
    matches!(letter, LEFT_TO_RIGHT_MARK | RIGHT_TO_LEFT_MARK)
}

/// The blocks that Unicode keeps for scripts that read from the right.
fn reads_from_the_right(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefe}')
        || matches!(letter, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}

/// `text` with a mark before each paragraph that gives it its language's direction: the shaper alone would go by the
/// first letter.
///
/// A text that is not translated is in another language, which only its letters tell. A mark at its start overrules both.
pub(super) fn marked(text: &str, language_from_the_right: bool) -> Cow<'_, str> {
    if !language_from_the_right && !text.contains(|letter| reads_from_the_right(letter) || is_mark(letter)) {
        return text.into();
    }
    let letters = || text.chars().filter(|letter| letter.is_alphabetic());
    let right = letters().filter(|&letter| reads_from_the_right(letter)).count();
    let left = letters().count() - right;
    let from_the_right = if language_from_the_right { right > 0 || left == 0 } else { right > 2 * left };
    let usual = if from_the_right { RIGHT_TO_LEFT_MARK } else { LEFT_TO_RIGHT_MARK };
    let mark = text.chars().next().filter(|&first| is_mark(first)).unwrap_or(usual);
    let mut marked = String::new();
    for paragraph in text.replace("\r\n", "\n").split_inclusive(SEPARATORS) {
        marked.push(mark);
        marked += paragraph;
    }
    marked.into()
}
