//! The single values of content: words, texts, numbers, colours.

use std::ops::Deref;

use serde_json::json;
use unicode_normalization::UnicodeNormalization;
use wayfare_engine::Point;
use wayfare_format::Field;

use super::declaring::*;

/// No coordinate or size is further from 0.
pub(crate) const FARTHEST: i64 = 1_000_000;

/// Declares a shape that needs nothing but its own value.
macro_rules! scalar {
    ($shape:ty $([$($generics:tt)+])?, $expected:expr, $fits:pat, $schema:tt, |$node:ident| $read:expr) => {
        impl $(<$($generics)+>)? Shape for $shape {
            fn expected() -> String {
                $expected.into()
            }

            fn fits(value: &Json) -> bool {
                matches!(value, $fits)
            }

            fn read($node: &Node, reader: &mut Reader) -> Option<Self> {
                ($read).or_else(|| reader.refuse($node))
            }

            fn schema(_: &mut Definitions) -> serde_json::Value {
                json!($schema)
            }
        }
    };
}

/// An id or a name, in Unicode normal form C.
#[derive(Clone, Default)]
pub(crate) struct Word {
    pub text: Box<str>,
    pub span: Span,
}

impl Word {
    pub fn new(text: &str, span: Span) -> Self {
        Self { text: if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }, span }
    }

    /// Whether it stands for a value that was missing or at fault, and has been reported.
    pub fn is_lost(&self) -> bool {
        self.span == Span::default()
    }
}

impl Deref for Word {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl std::fmt::Display for Word {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

scalar!(Word, "a name in quotes", Json::Text(_), { "type": "string" }, |node| {
    node.text().map(|text| Self::new(text, node.span))
});

/// Something that the player reads, exactly as written.
#[derive(Clone, Default)]
pub(crate) struct Line {
    pub text: Box<str>,
    /// Tells translators this text from others of the same wording.
    pub id: Option<Word>,
    pub span: Span,
}

impl Shape for Line {
    fn expected() -> String {
        "a text".into()
    }

    /// An object with any other field is a command, or some other shape.
    fn fits(value: &Json) -> bool {
        match value {
            Json::Object(members) => {
                let keys = || members.iter().map(|member| &*member.key);
                keys().any(|key| key == "text") && keys().all(|key| key == "text" || key == "id")
            }
            other => matches!(other, Json::Text(_)),
        }
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        reader.lines.insert(node.span);
        if let Some(text) = node.text() {
            return Some(Self { text: text.into(), id: None, span: node.span });
        }
        let [id, text] = reader.fields(node, "a line", &[("id", true), ("text", false)]);
        let (id, text) = (reader.field(id), text?);
        let read = text.text().map(|words| Self { text: words.into(), id, span: text.span });
        read.or_else(|| reader.refuse(text))
    }

    fn schema(definitions: &mut Definitions) -> serde_json::Value {
        let text = || json!({ "type": "string" });
        let named = define("NamedText", definitions, |_| {
            let about_id = "Tells translators this text from others of the same wording, and names its recording.";
            let mut schema =
                object_schema(vec![("id", &[about_id], text(), true), ("text", &["The words."], text(), false)]);
            schema["description"] = "Any text that the player reads may be written like this.".into();
            schema
        });
        define("Text", definitions, |_| json!({ "anyOf": [text(), named] }))
    }
}

/// A word that may be written as a number or a boolean: a state, a version.
#[derive(Default)]
pub(crate) struct Token(pub Word);

scalar!(
    Token,
    "a name or a number",
    Json::Text(_) | Json::Int(_) | Json::Float(_) | Json::Bool(_),
    { "type": ["string", "number", "boolean"] },
    |node| Some(Self(match node.text() {
        Some(text) => Word::new(text, node.span),
        None => Word::new(&serde_json::Value::from(node).to_string(), node.span),
    }))
);

scalar!(bool, "true or false", Json::Bool(_), { "type": "boolean" }, |node| {
    Some(matches!(node.value, Json::Bool(true)))
});

/// The `true` of `{ end: true }`.
#[derive(Default)]
pub(crate) struct Yes;

scalar!(Yes, "true", Json::Bool(true), { "const": true }, |_node| Some(Self));

fn number(node: &Node) -> Option<f64> {
    match node.value {
        Json::Int(value) => Some(value as f64),
        Json::Float(value) => Some(value),
        _ => None,
    }
}

fn whole(node: &Node) -> Option<i64> {
    match node.value {
        Json::Int(value) => Some(value),
        Json::Float(value) if value.fract() == 0.0 && value.abs() < 9e15 => Some(value as i64),
        _ => None,
    }
}

scalar!(i64, "a whole number", Json::Int(_) | Json::Float(_), { "type": "integer" }, |node| whole(node));

#[derive(Clone, Copy, Default)]
pub(crate) struct Number<const LEAST: i64, const MOST: i64>(pub f64);

scalar!(
    Number<LEAST, MOST> [const LEAST: i64, const MOST: i64],
    format!("a number from {LEAST} to {MOST}"),
    Json::Int(_) | Json::Float(_),
    { "type": "number", "minimum": LEAST, "maximum": MOST },
    |node| number(node).filter(|value| (LEAST as f64..=MOST as f64).contains(value)).map(Self)
);

/// A point, or the name of an entry or a marker; in some commands, of a target.
pub(crate) type Position = Either<Word, wayfare_engine::Point>;

pub(crate) type Coordinate = Number<{ -FARTHEST }, FARTHEST>;
pub(crate) type Seconds = Number<0, 1_000_000>;
pub(crate) type Duration = Number<0, 1_000_000_000>;

impl Duration {
    pub fn millis(self) -> u32 {
        self.0.round() as u32
    }
}

impl Seconds {
    pub fn millis(self) -> u32 {
        (self.0 * 1000.0).round() as u32
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Positive(pub f64);

impl Default for Positive {
    fn default() -> Self {
        Self(1.0)
    }
}

scalar!(
    Positive,
    format!("a number from 0.001 to {FARTHEST}"),
    Json::Int(_) | Json::Float(_),
    { "type": "number", "minimum": 0.001, "maximum": FARTHEST },
    |node| number(node).filter(|value| (0.001..=FARTHEST as f64).contains(value)).map(Self)
);

#[derive(Clone, Copy, Default)]
pub(crate) struct Count<const LEAST: u32>(pub u32);

scalar!(
    Count<LEAST> [const LEAST: u32],
    format!("a whole number from {LEAST} to {}", u32::MAX),
    Json::Int(_) | Json::Float(_),
    { "type": "integer", "minimum": LEAST },
    |node| whole(node).and_then(|value| u32::try_from(value).ok()).filter(|&value| value >= LEAST).map(Self)
);

#[derive(Clone, Copy, Default)]
pub(crate) struct Color(pub [u8; 3]);

scalar!(
    Color,
    "a colour such as '#ffb84d'",
    Json::Text(_),
    { "type": "string", "format": "color-hex", "pattern": "^#([0-9a-fA-F]{3}){1,2}$" },
    |node| node.text().and_then(|text| text.strip_prefix('#')).and_then(|digits| {
        let digits: Vec<_> = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
        match digits[..] {
            [r, g, b] => Some(Self([r * 17, g * 17, b * 17])),
            [r, rr, g, gg, b, bb] => Some(Self([r * 16 + rr, g * 16 + gg, b * 16 + bb])),
            _ => None,
        }
    })
);

/// What a flag may hold.
pub(crate) enum FlagValue {
    Bool(bool),
    Int(i64),
    Fraction(f64),
    Text(Word),
}

impl Default for FlagValue {
    fn default() -> Self {
        Self::Int(0)
    }
}

scalar!(
    FlagValue,
    "true, false, a number or a text",
    Json::Bool(_) | Json::Int(_) | Json::Float(_) | Json::Text(_),
    { "type": ["boolean", "number", "string"] },
    |node| match &node.value {
        Json::Bool(value) => Some(Self::Bool(*value)),
        Json::Text(text) => Some(Self::Text(Word::new(text, node.span))),
        _ => whole(node).map(Self::Int).or(number(node).filter(|it| it.abs() < 9e15).map(Self::Fraction)),
    }
);

/// What a field of an event or a hook is compared with.
pub(crate) struct FieldValue(pub Field, pub Span);

impl Default for FieldValue {
    fn default() -> Self {
        Self(Field::Null, Span::default())
    }
}

scalar!(
    FieldValue,
    "true, false, a number, a text or null",
    Json::Null | Json::Bool(_) | Json::Int(_) | Json::Float(_) | Json::Text(_),
    { "type": ["null", "boolean", "number", "string"] },
    |node| match &node.value {
        Json::Null => Some(Field::Null),
        Json::Bool(value) => Some(Field::Bool(*value)),
        Json::Text(text) => Some(Field::Text(Word::new(text, node.span).text.into())),
        _ => number(node).filter(|value| value.is_finite()).map(Field::Number),
    }
    .map(|field| Self(field, node.span))
);

/// Anything at all, as JSON.
#[derive(Default)]
pub(crate) struct Anything(pub String);

scalar!(Anything, "a value", _, {}, |node| Some(Self(serde_json::Value::from(node).to_string())));

impl Shape for Point {
    fn expected() -> String {
        "a point [x, y]".into()
    }

    fn fits(value: &Json) -> bool {
        matches!(value, Json::List(nodes) if nodes.len() == 2)
    }

    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        <(Coordinate, Coordinate)>::read(node, reader).map(|(x, y)| Self::new(x.0, y.0))
    }

    fn schema(definitions: &mut Definitions) -> serde_json::Value {
        define("Point", definitions, <[Coordinate; 2]>::schema)
    }
}
