//! The grammar of markup: tags in square brackets, as in Yarn Spinner.
//!
//! | Written | Does |
//! |---|---|
//! | `[name]…[/name]`, `[name=value]…[/name]` | marks what it encloses; `[/]` closes all that are open |
//! | `[name/]`, `[name key=value/]` | marks one place |
//! | `\[`, `\]`, `\\`, `[nomarkup]…[/nomarkup]` | shows as it is |
//!
//! Tags are found before placeholders are filled, so no value can be read as one.

use std::ops::Range;

use super::placeholders::{Segment, segments};
use crate::ids::Millis;

/// The tags that mean something without being declared.
pub const TAGS: [&str; 10] = ["b", "i", "color", "pause", "mood", "br", "nomarkup", "select", "plural", "ordinal"];
const LONGEST_PAUSE: Millis = 60_000;
const DEEPEST: usize = 32;
const LITERAL_END: &str = "[/nomarkup]";

/// Colours by the name of their tag.
pub type Palette = [(String, [u8; 3])];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Emphasis {
    pub bold: bool,
    pub italic: bool,
    pub color: Option<[u8; 3]>,
}

/// A text with its tags taken out. Places in it are in bytes, and each list is in their order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RichText {
    pub text: String,
    /// They do not overlap.
    pub spans: Vec<(Range<usize>, Emphasis)>,
    pub pauses: Vec<(usize, Millis)>,
    pub moods: Vec<(usize, String)>,
}

impl From<String> for RichText {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl RichText {
    /// `fill` is given each stretch between tags, and gives what shows. Also says what is wrong with the markup.
    pub fn read(source: &str, palette: &Palette, fill: impl FnMut(&str) -> String) -> (Self, Vec<String>) {
        let mut reader = Reader {
            rich: Self::default(),
            faults: Vec::new(),
            open: Vec::new(),
            stretch: String::new(),
            palette,
            fill,
        };
        reader.read(source);
        (reader.rich, reader.faults)
    }

    pub fn pause_time(&self) -> Millis {
        self.pauses.iter().fold(0, |sum, pause| sum.saturating_add(pause.1))
    }
}

/// A part of a text with markup. Joined as they are written, they are the text.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece<'a> {
    /// Text, which may hold placeholders.
    Words(&'a str),
    /// A backslash and the sign that it shows.
    Escape(&'a str),
    /// An opening bracket that begins no tag.
    Bracket,
    Tag(Tag<'a>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tag<'a> {
    pub written: &'a str,
    pub kind: TagKind,
    /// Empty in `[/]`.
    pub name: &'a str,
    /// Values are without their quotes. That of `[name=value]` is under the tag's name.
    pub properties: Vec<(&'a str, &'a str)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TagKind {
    Opens,
    Closes,
    SelfClosing,
}

pub fn is_tag_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(is_in_name)
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_-".contains(letter)
}

/// Takes the letters that pass `test` off the front of `rest`.
fn take<'a>(rest: &mut &'a str, test: impl Fn(char) -> bool) -> &'a str {
    let (taken, left) = rest.split_at(rest.find(|letter| !test(letter)).unwrap_or(rest.len()));
    *rest = left;
    taken
}

/// Takes any spaces and then `sign` off the front of `rest`, and says whether the sign was there.
fn skip(rest: &mut &str, sign: char) -> bool {
    *rest = rest.trim_start();
    rest.strip_prefix(sign).map(|left| *rest = left).is_some()
}

impl<'a> Tag<'a> {
    /// The tag that `text` begins with.
    fn first(text: &'a str) -> Option<Self> {
        let mut rest = text.strip_prefix('[')?;
        let mut kind = if skip(&mut rest, '/') { TagKind::Closes } else { TagKind::Opens };
        rest = rest.trim_start();
        let (name, mut properties) = (take(&mut rest, is_in_name), Vec::new());
        if kind == TagKind::Opens {
            if name.is_empty() {
                return None;
            }
            if skip(&mut rest, '=') {
                properties.push((name, Self::value(&mut rest)?));
            }
            while rest.trim_start().starts_with(is_in_name) {
                rest = rest.trim_start();
                let key = take(&mut rest, is_in_name);
                skip(&mut rest, '=').then_some(())?;
                properties.push((key, Self::value(&mut rest)?));
            }
            if skip(&mut rest, '/') {
                kind = TagKind::SelfClosing;
            }
        }
        skip(&mut rest, ']').then(|| Self { written: &text[..text.len() - rest.len()], kind, name, properties })
    }

    fn value(rest: &mut &'a str) -> Option<&'a str> {
        if skip(rest, '"') {
            let close = rest.match_indices('"').map(|(at, _)| at).find(|&at| !rest[..at].ends_with('\\'))?;
            let value = &rest[..close];
            *rest = &rest[close + 1..];
            return Some(value);
        } else if let Some(Segment::Placeholder(placeholder)) = segments(rest).next() {
            *rest = &rest[placeholder.written.len()..];
            return Some(placeholder.written);
        }
        Some(take(rest, |letter| !letter.is_whitespace() && !"[]/".contains(letter))).filter(|value| !value.is_empty())
    }

    fn own_value(&self) -> Option<&'a str> {
        self.properties.iter().find(|property| property.0 == self.name).map(|property| property.1)
    }
}

impl<'a> Piece<'a> {
    pub fn written(&self) -> &'a str {
        match *self {
            Self::Words(written) | Self::Escape(written) | Self::Tag(Tag { written, .. }) => written,
            Self::Bracket => "[",
        }
    }

    fn first(text: &'a str) -> Option<Self> {
        Some(match text.as_bytes() {
            [] => return None,
            [b'\\', b'[' | b']' | b'\\', ..] => Self::Escape(&text[..2]),
            [b'[', ..] => Tag::first(text).map_or(Self::Bracket, Self::Tag),
            [b'{', ..] => match segments(text).next()? {
                Segment::Plain(_) => Self::Words(&text[..1]),
                whole @ (Segment::Brace { .. } | Segment::Placeholder(_)) => Self::Words(whole.written()),
            },
            [b'\\', ..] => Self::Words(&text[..1]),
            _ => Self::Words(&text[..text.find(['[', '{', '\\']).unwrap_or(text.len())]),
        })
    }
}

pub fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut is_literal = false;
    std::iter::from_fn(move || {
        let piece = match std::mem::take(&mut is_literal) {
            true => Piece::Words(&text[..text.find(LITERAL_END).unwrap_or(text.len())]),
            false => Piece::first(text)?,
        };
        is_literal = matches!(piece, Piece::Tag(Tag { name: "nomarkup", kind: TagKind::Opens, .. }));
        text = &text[piece.written().len()..];
        Some(piece)
    })
}

struct Reader<'a, F> {
    rich: RichText,
    faults: Vec<String>,
    /// Each open tag's name, and what it adds.
    open: Vec<(&'a str, Emphasis)>,
    /// The words since the last tag, not yet filled.
    stretch: String,
    palette: &'a Palette,
    fill: F,
}

impl<'a, F: FnMut(&str) -> String> Reader<'a, F> {
    fn read(&mut self, source: &'a str) {
        let (mut at, mut swallows) = (0, false);
        for piece in pieces(source) {
            let swallowed = std::mem::take(&mut swallows);
            match &piece {
                Piece::Words(words) => self.stretch += words.strip_prefix(' ').filter(|_| swallowed).unwrap_or(words),
                Piece::Escape(written) => self.stretch += &written[1..],
                Piece::Bracket => {
                    self.stretch.push('[');
                    let start: String = source[at..].chars().take(16).collect();
                    self.faults.push(format!("\"{start}\" begins no tag, and shows as it is written"));
                }
                // Play has chosen its form by now. Anything else that reads the text gets the form for other values.
                Piece::Tag(tag) if tag.form_kind().is_some() => {
                    self.stretch += &tag.form("other");
                    if tag.kind != TagKind::SelfClosing || tag.property("value").is_none() {
                        self.faults.push(format!("{} needs a value, and ends in /]", tag.written));
                    }
                }
                Piece::Tag(tag) => {
                    self.end_stretch();
                    swallows = tag.kind == TagKind::SelfClosing
                        && self.rich.text.chars().next_back().is_none_or(char::is_whitespace)
                        && !tag.properties.contains(&("trimwhitespace", "false"));
                    if let Err(fault) = self.follow(tag) {
                        self.faults.push(format!("{} {fault}", tag.written));
                    }
                }
            }
            at += piece.written().len();
        }
        self.end_stretch();
        for (name, _) in &self.open {
            if !["pause", "mood", "br"].contains(name) && self.knows(name) {
                self.faults.push(format!("[{name}] is never closed"));
            }
        }
    }

    fn knows(&self, name: &str) -> bool {
        TAGS.contains(&name) || self.palette.iter().any(|known| known.0 == name)
    }

    fn end_stretch(&mut self) {
        let start = self.rich.text.len();
        self.rich.text += &(self.fill)(&std::mem::take(&mut self.stretch));
        let emphasis = self.open.iter().fold(Emphasis::default(), |outer, (_, inner)| Emphasis {
            bold: outer.bold || inner.bold,
            italic: outer.italic || inner.italic,
            color: inner.color.or(outer.color),
        });
        if emphasis != Emphasis::default() && self.rich.text.len() > start {
            self.rich.spans.push((start..self.rich.text.len(), emphasis));
        }
    }

    fn follow(&mut self, tag: &Tag<'a>) -> Result<(), &'static str> {
        match tag.kind {
            TagKind::Closes if tag.name.is_empty() => self.open.clear(),
            TagKind::Closes => {
                let opened = self.open.iter().rposition(|open| open.0 == tag.name).ok_or("closes nothing")?;
                self.open.remove(opened);
            }
            TagKind::Opens if self.open.len() == DEEPEST => return Err("is inside too many other tags"),
            TagKind::Opens => {
                let effect = self.effect(tag);
                self.open.push((tag.name, effect.unwrap_or_default()));
                effect?;
            }
            TagKind::SelfClosing if self.effect(tag)? != Emphasis::default() => return Err("encloses nothing"),
            TagKind::SelfClosing => {}
        }
        Ok(())
    }

    /// Does what a tag does at its own place, and gives what it adds to the words that it encloses.
    fn effect(&mut self, tag: &Tag) -> Result<Emphasis, &'static str> {
        let (mut emphasis, at, palette) = (Emphasis::default(), self.rich.text.len(), self.palette);
        let named = |name: &str| palette.iter().find(|known| known.0 == name).map(|known| known.1);
        match tag.name {
            "b" => emphasis.bold = true,
            "i" => emphasis.italic = true,
            "color" => {
                let color = tag.own_value().and_then(|value| named(value).or_else(|| hex_color(value)));
                emphasis.color = Some(color.ok_or("needs a colour, as in [color=#ff8040]")?);
            }
            "pause" => {
                let ms = tag.own_value().map_or(Some(1000), pause_length);
                self.rich.pauses.push((at, ms.ok_or("needs a time of at most a minute, as in [pause=500/]")?));
            }
            "mood" => self.rich.moods.push((at, tag.own_value().ok_or("needs a name, as in [mood=angry/]")?.into())),
            "br" => self.rich.text.push('\n'),
            "nomarkup" => {}
            name => emphasis.color = Some(named(name).ok_or("is no known tag, and does not show")?),
        }
        Ok(emphasis)
    }
}

/// A whole number is in milliseconds, and one with a point in seconds.
fn pause_length(value: &str) -> Option<Millis> {
    let ms = value.parse::<f64>().ok()? * if value.contains('.') { 1000.0 } else { 1.0 };
    (0.0..=f64::from(LONGEST_PAUSE)).contains(&ms).then(|| ms.round() as Millis)
}

/// `#rgb` or `#rrggbb`.
pub fn hex_color(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
    match digits.collect::<Option<Vec<_>>>()?[..] {
        [r, g, b] => Some([r * 17, g * 17, b * 17]),
        [r, rr, g, gg, b, bb] => Some([r * 16 + rr, g * 16 + gg, b * 16 + bb]),
        _ => None,
    }
}
