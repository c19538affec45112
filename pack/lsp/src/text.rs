//! A file's text, with the protocol's positions in it: lines, and UTF-16 units in a line.

use std::ops::Range;
use std::sync::Arc;

use lsp_types::{Position, TextDocumentContentChangeEvent};
use unicode_normalization::char::is_combining_mark;

const MARK: char = '\u{feff}';

#[derive(Clone)]
pub(crate) struct Text {
    /// Without a byte order mark, as the compiler reads it.
    pub source: Arc<str>,
    /// Whether the editor's copy begins with one, which its positions count.
    has_mark: bool,
    line_starts: Vec<usize>,
}

impl Text {
    pub fn new(text: &str) -> Self {
        let source = text.strip_prefix(MARK).unwrap_or(text);
        let ends = source.match_indices(['\n', '\r']).filter(|&(at, _)| !source[at..].starts_with("\r\n"));
        let line_starts = std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect();
        Self { source: source.into(), has_mark: source.len() < text.len(), line_starts }
    }

    /// The bytes of a line, counted from 0, without its ending. Past the last line, the end of the text.
    pub fn line(&self, number: usize) -> Range<usize> {
        let start_of = |number: usize| self.line_starts.get(number).copied().unwrap_or(self.source.len());
        let start = start_of(number);
        start..start + self.source[start..start_of(number + 1)].trim_end_matches(['\r', '\n']).len()
    }

    /// The bytes of the line that `offset` is in.
    pub fn line_at(&self, offset: usize) -> Range<usize> {
        self.line(self.line_number(offset))
    }

    fn line_number(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// A position past the end of its line is that end.
    pub fn offset(&self, position: Position) -> usize {
        let line = self.line(position.line as usize);
        let mut units = usize::from(self.has_mark && position.line == 0);
        let reached = self.source[line.clone()].char_indices().find(|(_, letter)| {
            units += letter.len_utf16();
            units > position.character as usize
        });
        reached.map_or(line.end, |(at, _)| line.start + at)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.source.floor_char_boundary(offset);
        let line = self.line_number(offset);
        let before = &self.source[self.line_starts[line]..offset];
        let units = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position::new(line as u32, (units + usize::from(self.has_mark && line == 0)) as u32)
    }

    pub fn range(&self, bytes: &Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    pub fn changed(&self, change: &TextDocumentContentChangeEvent) -> Self {
        let Some(range) = change.range else { return Self::new(&change.text) };
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        let replaces_mark = range.start == Position::default() && range.end != range.start;
        let mut text = String::from_iter((self.has_mark && !replaces_mark).then_some(MARK));
        text.extend([&self.source[..start], &change.text, &self.source[end.max(start)..]]);
        Self::new(&text)
    }

    /// The id that `offset` is in or beside, which may be empty.
    pub fn word_at(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.source.split_at(offset);
        before.trim_end_matches(is_in_id).len()..self.source.len() - after.trim_start_matches(is_in_id).len()
    }
}

pub(crate) fn is_in_id(letter: char) -> bool {
    letter.is_alphanumeric() || "_-".contains(letter) || is_combining_mark(letter)
}

/// Where `word` stands in `text` as a whole id.
pub(crate) fn occurrences<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let found = text.match_indices(word).map(|(at, _)| at..at + word.len());
    found.filter(|at| !at.is_empty() && !text[..at.start].ends_with(is_in_id) && !text[at.end..].starts_with(is_in_id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf_16_units_and_the_editors_byte_order_mark() {
        let text = Text::new("\u{feff}a🎩b\r\né\rc\n");
        let at = |line, character| &text.source[text.offset(Position::new(line, character))..];
        assert_eq!(at(0, 4), "b\r\né\rc\n");
        assert_eq!(at(0, 99), "\r\né\rc\n");
        assert_eq!(at(1, 1), "\rc\n");
        assert_eq!(at(2, 0), "c\n");
        assert_eq!(at(u32::MAX, 0), "");
        assert_eq!(text.position("a🎩".len()), Position::new(0, 4));
        assert_eq!(text.position(text.source.len()), Position::new(3, 0));
    }
}
