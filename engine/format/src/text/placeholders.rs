//! The grammar of the placeholders in a text.
//!
//! | Written | Shows |
//! |---|---|
//! | `{flag:name}`, `{count:item}` | a flag's value, or how many of an item the hero holds |
//! | `{expr:purse - price}` | the value of an expression |
//! | `{word}` | a word that only some texts are given, such as `{name}` |
//! | `{count:coin\|coin\|coins}` | the plural form that fits the number, and not the number |
//! | `{'{'}`, `{"{"}`, `{'}'}`, `{"}"}` | the brace |
//!
//! Any other brace, and a placeholder that nothing fills, shows as it is written.

use super::PluralRule;

/// What a placeholder asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject<'a> {
    Flag(&'a str),
    Count(&'a str),
    Expr(&'a str),
    /// Whatever else stands between two braces.
    Word(&'a str),
}

impl<'a> Subject<'a> {
    /// Reads what stands between the braces, less any plural forms.
    pub fn parse(written: &'a str) -> Self {
        match written.split_once(':') {
            Some(("flag", name)) => Self::Flag(name),
            Some(("count", item)) => Self::Count(item),
            Some(("expr", source)) => Self::Expr(source),
            _ => Self::Word(written),
        }
    }
}

/// As it is written, without braces.
impl std::fmt::Display for Subject<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Flag(name) => write!(f, "flag:{name}"),
            Self::Count(item) => write!(f, "count:{item}"),
            Self::Expr(source) => write!(f, "expr:{source}"),
            Self::Word(word) => f.write_str(word),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placeholder<'a> {
    /// With its braces.
    pub written: &'a str,
    pub subject: Subject<'a>,
    forms: Option<&'a str>,
}

impl<'a> Placeholder<'a> {
    /// The plural forms that it chooses among; none if it shows the value itself.
    pub fn forms(&self) -> Vec<&'a str> {
        self.forms.map_or_else(Vec::new, |forms| forms.split('|').collect())
    }

    pub fn has_forms(&self) -> bool {
        self.forms.is_some()
    }

    /// Whether it looks meant to be filled, as `{nom}` does and `{1, 2, 3}` does not.
    fn has_name(&self) -> bool {
        let Subject::Word(word) = self.subject else { return true };
        word.contains(char::is_alphanumeric)
            && word
                .chars()
                .all(|letter| letter.is_alphanumeric() || letter.is_whitespace() || "_-.:：$".contains(letter))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment<'a> {
    Plain(&'a str),
    /// A brace in quotes.
    Brace {
        written: &'a str,
        shown: &'a str,
    },
    Placeholder(Placeholder<'a>),
}

impl<'a> Segment<'a> {
    pub fn written(&self) -> &'a str {
        match *self {
            Self::Plain(written) | Self::Brace { written, .. } | Self::Placeholder(Placeholder { written, .. }) => {
                written
            }
        }
    }

    /// The segment that `text` begins with; none if it is empty.
    fn first(text: &'a str) -> Option<Self> {
        let Some(rest) = text.strip_prefix('{') else {
            return text.split('{').next().filter(|plain| !plain.is_empty()).map(Self::Plain);
        };
        if let [open @ (b'\'' | b'"'), b'{' | b'}', close, b'}', ..] = rest.as_bytes()
            && open == close
        {
            return Some(Self::Brace { written: &text[..5], shown: &text[2..3] });
        }
        let end = rest.find(['{', '}']).unwrap_or(rest.len());
        if !rest[end..].starts_with('}') {
            return Some(Self::Plain(&text[..=end]));
        }
        let (written, inside) = (&text[..end + 2], &rest[..end]);
        let (subject, forms) =
            forms_start(inside).map_or((inside, None), |at| (&inside[..at], Some(&inside[at + 1..])));
        let placeholder = Placeholder { written, subject: Subject::parse(subject), forms };
        Some(if placeholder.has_name() { Self::Placeholder(placeholder) } else { Self::Plain(written) })
    }
}

/// Where the bar before a placeholder's plural forms is. In an expression, `||` and a bar in quotes belong to it.
fn forms_start(inside: &str) -> Option<usize> {
    if !inside.starts_with("expr:") {
        return inside.find('|');
    }
    let (mut letters, mut quote) = (inside.char_indices().peekable(), None);
    while let Some((at, letter)) = letters.next() {
        match (letter, quote) {
            ('\\', Some(_)) => _ = letters.next(),
            (_, Some(open)) if letter == open => quote = None,
            ('"' | '\'', None) => quote = Some(letter),
            ('|', None) if letters.next_if(|next| next.1 == '|').is_none() => return Some(at),
            _ => {}
        }
    }
    None
}

/// The parts of a text. Joined as they are written, they are the text.
pub fn segments(mut text: &str) -> impl Iterator<Item = Segment<'_>> {
    std::iter::from_fn(move || {
        let segment = Segment::first(text)?;
        text = &text[segment.written().len()..];
        Some(segment)
    })
}

pub fn placeholders(text: &str) -> impl Iterator<Item = Placeholder<'_>> {
    segments(text).filter_map(|segment| match segment {
        Segment::Placeholder(placeholder) => Some(placeholder),
        Segment::Plain(_) | Segment::Brace { .. } => None,
    })
}

/// The start of each placeholder that lacks its closing brace, such as `{flag:day`. A word counts if `is_word` says so.
pub fn unclosed(text: &str, is_word: impl Fn(&str) -> bool) -> impl Iterator<Item = &str> {
    segments(text).filter_map(move |segment| {
        let Segment::Plain(plain) = segment else { return None };
        let rest = plain.strip_prefix('{').filter(|rest| !rest.ends_with('}'))?;
        let name = rest.split(|letter: char| !letter.is_alphanumeric() && !"_-.:".contains(letter)).next()?;
        let name = name.trim_end_matches('.');
        (!matches!(Subject::parse(name), Subject::Word(word) if !is_word(word))).then(|| &plain[..=name.len()])
    })
}

/// What a placeholder stands for at the moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Filling {
    Number(i64),
    Text(String),
}

impl Filling {
    pub fn number(&self) -> Option<i64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Text(_) => None,
        }
    }
}

/// `text` as it shows. It takes one pass, so what `value` gives is never searched for more placeholders.
pub fn fill(text: &str, rule: &PluralRule, value: impl Fn(Subject) -> Option<Filling>) -> String {
    let mut filled = String::with_capacity(text.len());
    for segment in segments(text) {
        match segment {
            Segment::Plain(shown) | Segment::Brace { shown, .. } => filled += shown,
            Segment::Placeholder(placeholder) => match value(placeholder.subject) {
                None => filled += placeholder.written,
                Some(value) if placeholder.has_forms() => {
                    filled.extend(rule.choose(&placeholder.forms(), value.number()).copied());
                }
                Some(Filling::Number(number)) => filled += &number.to_string(),
                Some(Filling::Text(text)) => filled += &text,
            },
        }
    }
    filled
}
