//! A line of dialogue: its words and expressions, then any condition, tags and comment.

use super::{Guard, Line, Parser, Part, find_unquoted};

impl Part {
    pub(super) fn add_words(parts: &mut Vec<Self>, more: &str) {
        match parts.last_mut() {
            Some(Self::Words(words)) => *words += more,
            _ => parts.push(Self::Words(more.into())),
        }
    }
}

impl<'a> Parser<'a> {
    pub(super) fn line(&mut self, written: &'a str) -> Option<Line> {
        let (parts, mut rest) = self.parts(written)?;
        let words = written[..written.len() - rest.len()].trim_end();
        if parts.is_empty() {
            self.mistake(written, "this line has no words").hint("to begin one with #, write \\#");
            return None;
        }
        let (mut guard, mut tags) = (None, Vec::new());
        let mut end = self.offset(words) + words.len();
        while !rest.is_empty() && !rest.starts_with("//") {
            let (part, after) = if let Some(tag) = rest.strip_prefix('#') {
                let tag = tag.split(|letter: char| letter.is_whitespace() || "#<".contains(letter)).next()?;
                let tag = tag.split("//").next()?;
                tags.push(self.word(tag));
                rest.split_at(1 + tag.len())
            } else if let Some(inside) = rest.strip_prefix("<<").filter(|_| guard.is_none()) {
                let Some(close) = find_unquoted(inside, ">>") else {
                    return self.refuse(rest, "this condition has no >>");
                };
                guard = Some(self.guard(inside[..close].trim())?);
                rest.split_at(close + 4)
            } else {
                self.mistake(rest, "a line's words come before its condition and its tags")
                    .hint("to show # or <<, write \\# or \\<\\<");
                return None;
            };
            (end, rest) = (self.offset(part) + part.len(), after.trim_start());
        }
        let line = Line { span: self.span(words), parts, guard: guard.unwrap_or_else(Guard::default), tags };
        if line.tag("line").or_else(|| line.tag("shadow")).is_none() {
            self.script.untagged.push(end);
        }
        Some(line)
    }

    /// The words and expressions that a line begins with, and the rest of it.
    fn parts(&mut self, mut rest: &'a str) -> Option<(Vec<Part>, &'a str)> {
        let (mut parts, mut has_colon, mut in_tag) = (Vec::new(), false, false);
        while let Some(letter) = rest.chars().next() {
            let (mut words, mut after) = rest.split_at(letter.len_utf8());
            match letter {
                '<' | '/' if after.starts_with(letter) => break,
                '#' if !in_tag => break,
                '{' => {
                    rest = self.value(rest, in_tag, &mut parts)?;
                    continue;
                }
                ':' if !in_tag && !std::mem::replace(&mut has_colon, true) => {
                    parts.push(Part::Colon(self.offset(rest)));
                    rest = after;
                    continue;
                }
                '[' | ']' => in_tag = letter == '[' && after.contains(']'),
                '\\' => {
                    words = match after.chars().next() {
                        Some('{') => "{'{'}",
                        Some('[' | ']' | '\\') => &rest[..2],
                        Some('"' | '%') if in_tag => &rest[..2],
                        Some('}' | '<' | '>' | '#' | '/' | ':' | '"' | '-' | '=') => &after[..1],
                        _ => {
                            self.mistake(words, "this backslash escapes nothing").hint("to show one, write \\\\");
                            return None;
                        }
                    };
                    after = &after[1..];
                }
                _ => {}
            }
            Part::add_words(&mut parts, words);
            rest = after;
        }
        if let Some(Part::Words(last)) = parts.last_mut() {
            last.truncate(last.trim_end().len());
        }
        parts.pop_if(|last| matches!(last, Part::Words(words) if words.is_empty()));
        Some((parts, rest))
    }

    /// Adds the expression in the braces that `text` begins with, and gives what follows them.
    pub(super) fn value(&mut self, text: &'a str, in_tag: bool, parts: &mut Vec<Part>) -> Option<&'a str> {
        let Some(close) = find_unquoted(text, "}") else {
            self.mistake(&text[..1], "this { is never closed").hint("to show one, write \\{");
            return None;
        };
        parts.push(Part::Value(self.expression(&text[1..close])?, in_tag));
        Some(&text[close + 1..])
    }
}
