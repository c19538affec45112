//! JSON5, with the place of every value.
//!
//! The JSON-with-comments crates come close, but refuse keys that authors write, such as `true_ending`, and let an
//! unclosed string run over its line, which puts the error far from the mistake.

use unicode_normalization::char::is_combining_mark;

use crate::diagnostics::Span;

pub(crate) const DEEPEST: usize = 128;

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub value: Json,
}

#[derive(Clone, Debug)]
pub enum Json {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Box<str>),
    List(Box<[Node]>),
    /// In written order, repeated keys included.
    Object(Box<[Member]>),
}

#[derive(Clone, Debug)]
pub struct Member {
    pub key: Box<str>,
    pub key_span: Span,
    pub node: Node,
}

impl Node {
    pub fn members(&self) -> &[Member] {
        if let Json::Object(members) = &self.value { members } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.members().iter().find(|member| &*member.key == key).map(|member| &member.node)
    }

    pub fn text(&self) -> Option<&str> {
        if let Json::Text(text) = &self.value { Some(text) } else { None }
    }
}

#[derive(Debug)]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
    pub hint: Option<&'static str>,
}

/// The one value that `text` holds. `file` is any span of its file.
pub fn parse(text: &str, file: Span) -> Result<Node, SyntaxError> {
    parse_part(text, file.at(0..text.len()))
}

/// The one value in a `part` of a file's `text`.
pub fn parse_part(text: &str, part: Span) -> Result<Node, SyntaxError> {
    let mut parser = Parser { text: &text[..part.bytes().end], at: part.bytes().start, file: part };
    let node = parser.value(0)?;
    match parser.peek()? {
        None => Ok(node),
        Some(_) => Err(parser.expected("nothing more", Some("is there a closing bracket too many before this?"))),
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    file: Span,
}

fn starts_key(letter: char) -> bool {
    letter.is_alphabetic() || matches!(letter, '_' | '$')
}

fn continues_key(letter: char) -> bool {
    let joins = matches!(letter, '\u{200c}' | '\u{200d}' | '\u{203f}' | '\u{2040}');
    starts_key(letter) || letter.is_numeric() || joins || (!letter.is_ascii() && is_combining_mark(letter))
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    fn take_while(&mut self, keeps: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|letter| !keeps(letter)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn fault(&self, from: usize, message: impl Into<String>, hint: Option<&'static str>) -> SyntaxError {
        SyntaxError { span: self.file.at(from..self.at), message: message.into(), hint }
    }

    fn expected(&mut self, what: &str, hint: Option<&'static str>) -> SyntaxError {
        let from = self.at;
        let Some(letter) = self.rest().chars().next() else {
            return self.fault(from, format!("expected {what}, found the end of the file"), None);
        };
        self.at += letter.len_utf8();
        let found = match letter.is_control() || letter.is_whitespace() || ('\u{200b}'..='\u{200f}').contains(&letter) {
            true => format!("the invisible character U+{:04X}", u32::from(letter)),
            false => format!("`{letter}`"),
        };
        let hint = match letter {
            '‘' | '’' | '“' | '”' => Some("a text goes between straight quotes: ' or \""),
            '#' => Some("a comment begins with //"),
            _ => hint,
        };
        self.fault(from, format!("expected {what}, found {found}"), hint)
    }

    /// The next byte that is neither space nor comment.
    fn peek(&mut self) -> Result<Option<u8>, SyntaxError> {
        loop {
            let from = self.at;
            match self.text.as_bytes().get(from) {
                Some(b' ' | b'\t'..=b'\r') => self.at += 1,
                Some(b'/') if self.eat("//") => {
                    self.take_while(|letter| !matches!(letter, '\n' | '\r' | '\u{2028}' | '\u{2029}'));
                }
                Some(b'/') if self.eat("/*") => match self.rest().find("*/") {
                    Some(length) => self.at += length + 2,
                    None => return Err(self.fault(from, "this comment is never closed", Some("end it with */"))),
                },
                Some(0x80..) if !self.take_while(|c| c.is_whitespace() || c == '\u{feff}').is_empty() => {}
                next => return Ok(next.copied()),
            }
        }
    }

    fn value(&mut self, depth: usize) -> Result<Node, SyntaxError> {
        let next = self.peek()?;
        let from = self.at;
        let value = match next {
            Some(b'{' | b'[') if depth == DEEPEST => {
                return Err(self.fault(
                    from,
                    format!("this is nested too deeply: the limit is {DEEPEST} levels"),
                    None,
                ));
            }
            Some(b'{') => Json::Object(self.sequence(b'}', |parser| parser.member(depth + 1))?),
            Some(b'[') => Json::List(self.sequence(b']', |parser| parser.value(depth + 1))?),
            Some(b'"' | b'\'') => Json::Text(self.string()?),
            _ => self.literal()?,
        };
        Ok(Node { span: self.file.at(from..self.at), value })
    }

    fn sequence<T>(
        &mut self,
        close: u8,
        entry: impl Fn(&mut Self) -> Result<T, SyntaxError>,
    ) -> Result<Box<[T]>, SyntaxError> {
        let (open, mut entries, mut separated) = (self.at, Vec::new(), true);
        self.at += 1;
        loop {
            let after_entry = self.at;
            match self.peek()? {
                None => {
                    self.at = open + 1;
                    return Err(self.fault(open, format!("this `{}` is never closed", &self.text[open..=open]), None));
                }
                Some(next) if next == close => break,
                Some(b',') if !separated => (self.at, separated) = (self.at + 1, true),
                Some(_) if separated => {
                    entries.push(entry(self)?);
                    separated = false;
                }
                Some(next) => {
                    let glued = self.at == after_entry && self.text[..self.at].ends_with('\'');
                    let hint = match next {
                        b'}' | b']' => "the brackets before this do not pair up",
                        b'a'..=b'z' | b'A'..=b'Z' if glued => "write an apostrophe as \\' or use double quotes",
                        _ => "is a comma missing before this?",
                    };
                    return Err(self.expected(&format!("`,` or `{}`", char::from(close)), Some(hint)));
                }
            }
        }
        self.at += 1;
        Ok(entries.into())
    }

    fn member(&mut self, depth: usize) -> Result<Member, SyntaxError> {
        const QUOTE_IT: Option<&str> = Some("a key with - or . in it, or a digit first, goes in quotes");
        let from = self.at;
        let key = if self.rest().starts_with(['"', '\'']) { self.string()? } else { self.bare_key()? };
        if self.at == from {
            let is_digit = self.rest().starts_with(|letter: char| letter.is_ascii_digit());
            return Err(self.expected("a key", QUOTE_IT.filter(|_| is_digit)));
        }
        let key_span = self.file.at(from..self.at);
        match self.peek()? {
            Some(b':') => self.at += 1,
            next => return Err(self.expected("`:`", QUOTE_IT.filter(|_| matches!(next, Some(b'-' | b'.'))))),
        }
        Ok(Member { key, key_span, node: self.value(depth)? })
    }

    fn bare_key(&mut self) -> Result<Box<str>, SyntaxError> {
        if !self.rest().starts_with(|letter| starts_key(letter) || letter == '\\') {
            return Ok("".into());
        }
        let mut key = self.take_while(continues_key).to_owned();
        while self.rest().starts_with("\\u") {
            key.extend(self.escape()?);
            key += self.take_while(continues_key);
        }
        Ok(key.into())
    }

    fn string(&mut self) -> Result<Box<str>, SyntaxError> {
        let (from, quote, mut text) = (self.at, self.text.as_bytes()[self.at], String::new());
        self.at += 1;
        loop {
            let rest = self.rest();
            let plain = rest.bytes().position(|byte| byte == quote || matches!(byte, b'\\' | b'\n' | b'\r'));
            let plain = plain.unwrap_or(rest.len());
            self.at += plain;
            match rest.as_bytes().get(plain) {
                Some(b'\\') => {
                    text += &rest[..plain];
                    text.extend(self.escape()?);
                }
                Some(&next) if next == quote => {
                    self.at += 1;
                    return Ok(if text.is_empty() { rest[..plain].into() } else { (text + &rest[..plain]).into() });
                }
                _ => {
                    let hint = "close it on this line, or end the line with \\ to go on in the next";
                    return Err(self.fault(from, "this text is never closed", Some(hint)));
                }
            }
        }
    }

    /// What a backslash and the letters after it stand for; nothing, at the end of a line.
    fn escape(&mut self) -> Result<Option<char>, SyntaxError> {
        let from = self.at;
        self.at += 1;
        let Some(letter) = self.rest().chars().next() else { return Ok(None) };
        self.at += letter.len_utf8();
        let code = match letter {
            '\r' | '\n' | '\u{2028}' | '\u{2029}' => {
                let _ = letter == '\r' && self.eat("\n");
                return Ok(None);
            }
            'b' => Some(8),
            't' => Some(9),
            'n' => Some(10),
            'v' => Some(11),
            'f' => Some(12),
            'r' => Some(13),
            '0' if !self.rest().starts_with(|next: char| next.is_ascii_digit()) => Some(0),
            '0'..='9' => None,
            'x' => self.hex(2),
            'u' => match self.hex(4) {
                Some(high @ 0xd800..0xdc00) if self.eat("\\u") => {
                    let low = self.hex(4).filter(|low| (0xdc00..0xe000).contains(low));
                    low.map(|low| 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00))
                }
                code => code,
            },
            other => Some(other.into()),
        };
        let fault = || self.fault(from, "this escape stands for no character", Some("write a backslash as \\\\"));
        code.and_then(char::from_u32).map(Some).ok_or_else(fault)
    }

    fn hex(&mut self, length: usize) -> Option<u32> {
        let digits = self.rest().get(..length).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        self.at += length;
        u32::from_str_radix(digits, 16).ok()
    }

    fn literal(&mut self) -> Result<Json, SyntaxError> {
        let from = self.at;
        match self.take_while(|letter| continues_key(letter) || matches!(letter, '+' | '-' | '.')) {
            "" => Err(self.expected("a value", None)),
            "null" => Ok(Json::Null),
            "true" => Ok(Json::Bool(true)),
            "false" => Ok(Json::Bool(false)),
            word => number(word).ok_or_else(|| match word.starts_with(starts_key) {
                true => self.fault(from, "expected a value, found a bare word", Some("a text or an id goes in quotes")),
                false => self.fault(from, "this is no number", Some("write it as 12, -0.5, 1e3 or 0xff")),
            }),
        }
    }
}

fn number(word: &str) -> Option<Json> {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    match digits.as_bytes() {
        [b'0', b'x' | b'X', first, ..] if first.is_ascii_hexdigit() => {
            let size = i64::from_str_radix(&digits[2..], 16).ok()?;
            Some(Json::Int(if word.starts_with('-') { -size } else { size }))
        }
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9' | b'.', ..] | b"Infinity" | b"NaN" => {
            word.parse().map(Json::Int).or_else(|_| word.parse().map(Json::Float)).ok()
        }
        _ => None,
    }
}

impl From<&Node> for serde_json::Value {
    fn from(node: &Node) -> Self {
        match &node.value {
            Json::Null => Self::Null,
            Json::Bool(value) => (*value).into(),
            Json::Int(value) => (*value).into(),
            Json::Float(value) => (*value).into(),
            Json::Text(text) => (&**text).into(),
            Json::List(nodes) => nodes.iter().collect(),
            Json::Object(members) => members.iter().map(|member| (&*member.key, &member.node)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn read(text: &str) -> Value {
        (&parse(text, Span::default()).unwrap()).into()
    }

    /// The text from where the error is.
    fn refused(text: &str) -> &str {
        &text[parse(text, Span::default()).unwrap_err().span.bytes().start..]
    }

    #[test]
    fn every_form_of_json5_is_read() {
        assert_eq!(read("[+1, -0x1F, .5, 5., 1e2, 0, -0.25E+1,]"), json!([1, -31, 0.5, 5.0, 100.0, 0, -2.5]));
        assert_eq!(read("'a\\\r\nb\\\nc\\x41\\u00e9\\ud83d\\ude00\\'\\q\\0\u{2028}'"), "abcAé😀'q\0\u{2028}");
        assert_eq!(
            read("\u{feff}/* a */ { true_ending: null, // b\r null\u{a0}: true, $é\\u0041: '\"', \"x y\": {}, } // c"),
            json!({ "true_ending": null, "null": true, "$éA": "\"", "x y": {} })
        );
        assert!(matches!(parse("-Infinity", Span::default()).unwrap().value, Json::Float(f64::NEG_INFINITY)));
    }

    #[test]
    fn what_is_not_json5_is_refused_where_it_goes_wrong() {
        assert_eq!(refused("{ a: 'one,\n b: 'two' }"), "'one,\n b: 'two' }");
        assert_eq!(refused("{ a: 'it's' }"), "s' }");
        assert_eq!(refused("{ a: 1 b: 2 }"), "b: 2 }");
        assert_eq!(refused("{ a-b: 1 }"), "-b: 1 }");
        assert_eq!(refused("{ a: [1, 2 }"), "}");
        assert_eq!(refused("{ a: [1, 2"), "[1, 2");
        assert_eq!(refused("[1,, 2]"), ", 2]");
        assert_eq!(refused("[010]"), "010]");
        assert_eq!(refused("['\\ud800']"), "\\ud800']");
        assert_eq!(refused("{} /* a"), "/* a");
        assert_eq!(refused("{}}"), "}");
        assert_eq!(refused(""), "");
    }

    #[test]
    fn nesting_stops_at_128_levels() {
        let nested = |levels: usize| "[".repeat(levels) + &"]".repeat(levels);
        assert!(parse(&nested(128), Span::default()).is_ok());
        assert!(parse(&nested(129), Span::default()).unwrap_err().message.contains("128"));
    }
}
