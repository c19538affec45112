//! Makes the best of JSON5 that is being typed: texts and brackets may be open, and commas and values missing.

use std::ops::Range;

use serde_json::{Map, Value};
use wayfare_compiler::diagnostics::{PROBE, Span};
use wayfare_compiler::syntax::json5;

/// Below the parser's limit, so that what is made here can be read again.
const DEEPEST: usize = 120;

enum Token {
    Sign(char),
    Text(String),
    Bare(String),
}

/// One step from a value to a part of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

/// A text in which the [`PROBE`] stands for the word at the cursor.
pub(crate) struct Cursor {
    pub root: Value,
    /// Leads to the value that has the probe, or to the object that has it in a key.
    pub path: Vec<Step>,
    pub in_key: bool,
    pub in_quotes: bool,
}

impl Cursor {
    /// Nothing if the word is in a comment.
    pub fn at(text: &str, word: Range<usize>) -> Option<Self> {
        let tokens = tokens(&[&text[..word.start], PROBE, &text[word.end..]].concat());
        let in_quotes = tokens.iter().any(|token| matches!(token, Token::Text(text) if text.contains(PROBE)));
        let (root, mut path) = (value(&mut &tokens[..], 0), Vec::new());
        let in_key = find(&root, &mut path)?;
        Some(Self { root, path, in_key, in_quotes })
    }
}

pub(crate) fn follow<'v>(root: &'v mut Value, path: &[Step]) -> Option<&'v mut Value> {
    path.iter().try_fold(root, |value, step| match step {
        Step::Key(key) => value.get_mut(key),
        Step::Index(index) => value.get_mut(index),
    })
}

/// Extends `path` to the probe, and says whether it is in a key.
fn find(value: &Value, path: &mut Vec<Step>) -> Option<bool> {
    let parts: Vec<_> = match value {
        Value::String(text) => return text.contains(PROBE).then_some(false),
        Value::Object(members) if members.keys().any(|key| key.contains(PROBE)) => return Some(true),
        Value::Object(members) => members.iter().map(|(key, part)| (Step::Key(key.clone()), part)).collect(),
        Value::Array(entries) => entries.iter().enumerate().map(|(index, part)| (Step::Index(index), part)).collect(),
        Value::Null | Value::Bool(_) | Value::Number(_) => return None,
    };
    for (step, part) in parts {
        path.push(step);
        if let Some(in_key) = find(part, path) {
            return Some(in_key);
        }
        path.pop();
    }
    None
}

fn tokens(mut rest: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '/' if rest.starts_with("//") => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            '{' | '}' | '[' | ']' | ',' | ':' => {
                tokens.push(Token::Sign(first));
                1
            }
            '\'' | '"' => {
                let (length, text) = quoted(rest, first);
                tokens.push(Token::Text(text));
                length
            }
            _ if first.is_whitespace() => first.len_utf8(),
            _ => {
                let ends = |letter: char| letter.is_whitespace() || "{}[],:'\"/".contains(letter);
                let after_first = first.len_utf8();
                let length = rest[after_first..].find(ends).map_or(rest.len(), |end| after_first + end);
                tokens.push(Token::Bare(rest[..length].to_owned()));
                length
            }
        };
        rest = &rest[length..];
    }
    tokens
}

/// The length and the value of the text that `rest` begins with. One that is being typed ends at the probe.
fn quoted(rest: &str, quote: char) -> (usize, String) {
    let mut letters = rest.char_indices().skip(1).peekable();
    let (mut end, mut is_closed) = (rest.len(), false);
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            if letters.next().is_some_and(|(_, escaped)| escaped == '\r') {
                letters.next_if(|&(_, next)| next == '\n');
            }
        } else if letter == quote || letter == '\n' || letter == '\r' {
            (end, is_closed) = (at, letter == quote);
            break;
        }
    }
    // The quote that seems to close it may be the one that opens the next text.
    let fits = |next: char| ",:]}/\r\n".contains(next);
    let is_sound = is_closed && rest[end + 1..].trim_start_matches([' ', '\t']).chars().next().is_none_or(fits);
    let probe = rest[..end].find(PROBE).filter(|_| !is_sound);
    let end = probe.map_or(end, |at| at + PROBE.len());
    let read = json5::parse(&format!("{}{quote}", &rest[..end]), Span::default()).ok();
    let mut text = read.as_ref().and_then(|node| node.text()).unwrap_or(&rest[1..end]).to_owned();
    if text.contains(PROBE) && text.rfind('{') > text.rfind('}') {
        text.push('}');
    }
    (end + usize::from(is_closed && probe.is_none()), text)
}

fn is_at_key(tokens: &[Token]) -> bool {
    matches!(tokens, [Token::Text(_) | Token::Bare(_), Token::Sign(':'), ..])
}

/// Takes one value from the front. Where there is none, it takes nothing and gives null.
fn value(tokens: &mut &[Token], depth: usize) -> Value {
    if is_at_key(tokens) || matches!(tokens, [Token::Sign('}' | ']' | ','), ..]) {
        return Value::Null;
    }
    match tokens.split_off_first() {
        Some(Token::Sign('{')) if depth < DEEPEST => object(tokens, depth).into(),
        Some(Token::Sign('[')) if depth < DEEPEST => list(tokens, depth).into(),
        Some(Token::Text(text)) => text.as_str().into(),
        Some(Token::Bare(word)) => {
            json5::parse(word, Span::default()).map_or(word.as_str().into(), |node| (&node).into())
        }
        Some(Token::Sign(_)) | None => Value::Null,
    }
}

fn object(tokens: &mut &[Token], depth: usize) -> Map<String, Value> {
    let mut members = Map::new();
    // A bracket of another kind belongs to what is around the object; but the outermost one takes all that is left.
    while depth == 0 || !matches!(tokens, [Token::Sign('{' | '[' | ']'), ..]) {
        match tokens.split_off_first() {
            None => break,
            Some(Token::Sign('}')) if depth > 0 => break,
            Some(Token::Sign(_)) => {}
            Some(Token::Text(key) | Token::Bare(key)) => {
                let member = match tokens {
                    [Token::Sign(':'), ..] => {
                        tokens.split_off_first();
                        value(tokens, depth + 1)
                    }
                    _ => Value::Null,
                };
                // An entry that is null is not looked up.
                let member = if member.is_null() && key.contains(PROBE) { Value::Array(Vec::new()) } else { member };
                if !members.contains_key(key) || find(&member, &mut Vec::new()).is_some() {
                    members.insert(key.clone(), member);
                }
            }
        }
    }
    members
}

fn list(tokens: &mut &[Token], depth: usize) -> Vec<Value> {
    let mut entries = Vec::new();
    loop {
        match tokens {
            [Token::Sign(']'), ..] => {
                tokens.split_off_first();
                return entries;
            }
            [] | [Token::Sign('}'), ..] => return entries,
            [Token::Sign(',' | ':'), ..] => _ = tokens.split_off_first(),
            _ if is_at_key(tokens) => return entries,
            _ => entries.push(value(tokens, depth + 1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// What is made of a text with `|` for the cursor, which stays a `|`.
    fn repaired(text: &str) -> Value {
        let at = text.find('|').unwrap();
        serde_json::from_str(&Cursor::at(text, at..at + 1).unwrap().root.to_string().replace(PROBE, "|")).unwrap()
    }

    #[test]
    fn what_is_open_is_closed_and_what_follows_is_kept() {
        assert_eq!(repaired("{ a: { to: '|"), json!({ "a": { "to": "|" } }));
        assert_eq!(
            repaired("{ a: [{ b: '| }, { c: 'x' }], d: 1 }"),
            json!({ "a": [{ "b": "|" }, { "c": "x" }], "d": 1 })
        );
        assert_eq!(repaired("{ a: [{ b: |\n { c: 2 }\n d: 1 }"), json!({ "a": [{ "b": "|" }, { "c": 2 }], "d": 1 }));
        assert_eq!(repaired("{ a:\n | b: 'it\\'s' // }\n}"), json!({ "a": "|", "b": "it's" }));
        assert_eq!(repaired("{ a: 1\n | \n b: 'Has {flag:x}' }"), json!({ "a": 1, "|": [], "b": "Has {flag:x}" }));
        assert!(Cursor::at("{ /*  */ }", 5..5).is_none());
    }

    #[test]
    fn whatever_is_made_of_any_text_can_be_read() {
        let parts = ["{", "}", "[", "]", ",", ":", "'", "\"", "\\", "a", "é", "🎩", "1", "/", "*", "\n", "\r", " "];
        let (mut rng, mut found) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..5000 {
            let text: String = (0..rng.usize(..40)).map(|_| parts[rng.usize(..parts.len())]).collect();
            let at = text.floor_char_boundary(rng.usize(..=text.len()));
            if let Some(cursor) = Cursor::at(&text, at..at) {
                assert!(json5::parse(&cursor.root.to_string(), Span::default()).is_ok(), "{text}");
                found += 1;
            }
        }
        assert!(found > 100);
        assert!(Cursor::at(&"[".repeat(100_000), 99..99).is_some());
    }
}
