//! The syntax of expressions, such as `purse >= price * 2`. The operators and their order are those of Yarn Spinner.

use std::ops::Range;

use wayfare_format::{Operator, Term};

use crate::diagnostics::{Code, Report, Span};

const LONGEST: usize = 2000;
const DEEPEST: usize = 48;

/// A part of an expression, with the bytes that it is written in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tree {
    pub at: Range<usize>,
    pub form: Form,
}

impl Tree {
    /// Visits each part, after the parts inside it.
    pub fn each_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        if let Form::Call(_, parts) | Form::Apply(_, parts) = &mut self.form {
            for part in parts {
                part.each_mut(visit);
            }
        }
        visit(self);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Bool(bool),
    Int(i64),
    Fraction(f64),
    Text(String),
    /// A flag, without any `$`.
    Name(String),
    /// In Yarn, a word with no `$`: an enum's case, as `Food.Apple` or `.Apple`.
    Member(String),
    /// What a function of Yarn's about a node stands for.
    Lowered(Term),
    Call(String, Vec<Tree>),
    /// One operand or two.
    Apply(Operator, Vec<Tree>),
}

#[derive(Debug, PartialEq)]
pub(crate) struct Mistake {
    pub at: Range<usize>,
    pub message: String,
}

pub(crate) struct Parsed {
    pub tree: Tree,
    /// Each `and` that follows an `or` with no brackets. They go from left to right, which few would expect.
    pub surprises: Vec<Range<usize>>,
}

/// The binary operators, from those that bind most loosely. A longer sign comes before one that it begins with.
const LEVELS: &[&[(&str, Operator)]] = {
    use Operator::*;
    &[
        &[("and", And), ("&&", And), ("or", Or), ("||", Or), ("xor", Xor), ("^", Xor)],
        &[("==", Equal), ("is", Equal), ("eq", Equal), ("!=", Unequal), ("neq", Unequal)],
        &[
            ("<=", AtMost),
            (">=", AtLeast),
            ("<", Less),
            (">", Greater),
            ("lte", AtMost),
            ("gte", AtLeast),
            ("lt", Less),
            ("gt", Greater),
        ],
        &[("+", Add), ("-", Subtract)],
        &[("*", Multiply), ("/", Divide), ("%", Remainder)],
    ]
};

pub(crate) fn parse(text: &str) -> Result<Parsed, Mistake> {
    parse_as(text, false)
}

/// In Yarn a flag always has its `$`.
pub(crate) fn parse_yarn(text: &str) -> Result<Parsed, Mistake> {
    parse_as(text, true)
}

/// Warns of one of [`Parsed::surprises`].
pub(crate) fn warn_of_order(report: &mut Report, span: Span) {
    report
        .warning(Code::AndAfterOr, span, "\"a or b and c\" means \"(a or b) and c\"")
        .hint("add brackets to say which is meant");
}

fn parse_as(text: &str, is_yarn: bool) -> Result<Parsed, Mistake> {
    let mut parser = Parser { text, is_yarn, at: 0, depth: 0, surprises: Vec::new() };
    if text.chars().count() > LONGEST {
        return Err(parser.mistake(format!("an expression has at most {LONGEST} characters")));
    }
    let tree = parser.level(0)?;
    match parser.rest() {
        "" => Ok(Parsed { tree, surprises: parser.surprises }),
        _ => Err(parser.expected("an operator")),
    }
}

/// As in Yarn Spinner, a name may be in any script, and hold emoji.
pub(super) fn is_in_name(letter: char) -> bool {
    let is_a_sign = matches!(letter, '_' | '.' | '\u{200c}' | '\u{200d}' | '\u{3040}'..='\u{d7ff}' | '\u{10000}'..);
    letter.is_alphanumeric() || is_a_sign || unicode_normalization::char::is_combining_mark(letter)
}

struct Parser<'a> {
    text: &'a str,
    is_yarn: bool,
    at: usize,
    depth: usize,
    surprises: Vec<Range<usize>>,
}

impl<'a> Parser<'a> {
    /// What is left, from the next thing that is no space.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    /// The name or number that comes next; empty if none does.
    fn word(&mut self) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(|letter| !is_in_name(letter)).unwrap_or(rest.len())]
    }

    fn takes(&mut self, sign: &str) -> bool {
        let is_next = if sign.starts_with(is_in_name) { self.word() == sign } else { self.rest().starts_with(sign) };
        self.at += if is_next { sign.len() } else { 0 };
        is_next
    }

    /// A mistake at whatever comes next.
    fn mistake(&mut self, message: String) -> Mistake {
        let len = self.word().len().max(self.rest().chars().next().map_or(0, char::len_utf8));
        Mistake { at: self.at..self.at + len, message }
    }

    fn expected(&mut self, what: &str) -> Mistake {
        let Mistake { at, .. } = self.mistake(String::new());
        let message = match &self.text[at.clone()] {
            "" => format!("expected {what}, and the expression ends"),
            "=" => format!("expected {what}, found \"=\": to compare, write \"==\""),
            found => format!("expected {what}, found \"{found}\""),
        };
        Mistake { at, message }
    }

    fn level(&mut self, level: usize) -> Result<Tree, Mistake> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        let (mut tree, mut follows_or) = (self.level(level + 1)?, false);
        while let Some(&(sign, operator)) = operators.iter().find(|(sign, _)| self.takes(sign)) {
            if follows_or && operator == Operator::And {
                self.surprises.push(self.at - sign.len()..self.at);
            }
            follows_or = matches!(operator, Operator::Or | Operator::Xor);
            let second = self.level(level + 1)?;
            tree = Tree { at: tree.at.start..second.at.end, form: Form::Apply(operator, vec![tree, second]) };
        }
        Ok(tree)
    }

    fn operand(&mut self) -> Result<Tree, Mistake> {
        if self.depth == DEEPEST {
            return Err(self.mistake(format!("an expression nests at most {DEEPEST} deep")));
        }
        self.rest();
        let start = self.at;
        self.depth += 1;
        let form = self.form()?;
        self.depth -= 1;
        Ok(Tree { at: start..self.text[..self.at].trim_end().len(), form })
    }

    fn form(&mut self) -> Result<Form, Mistake> {
        if self.takes("-") {
            return Ok(Form::Apply(Operator::Negate, vec![self.operand()?]));
        } else if self.takes("not") || self.takes("!") {
            return Ok(Form::Apply(Operator::Not, vec![self.operand()?]));
        } else if self.takes("(") {
            let inner = self.level(0)?;
            return if self.takes(")") { Ok(inner.form) } else { Err(self.expected("\")\"")) };
        } else if let Some(quote) = self.rest().chars().next().filter(|letter| "'\"".contains(*letter)) {
            return self.text(quote);
        }
        let is_a_flag = self.takes("$");
        let word = self.word();
        let is_an_operator = LEVELS.iter().flat_map(|level| level.iter()).any(|(sign, _)| *sign == word);
        if word.is_empty() || (is_an_operator && !is_a_flag) {
            return Err(self.expected(if is_a_flag { "the name of a flag" } else { "a value" }));
        }
        let form = match word {
            _ if is_a_flag => Form::Name(word.into()),
            "true" | "false" => Form::Bool(word == "true"),
            _ if self.is_yarn && word.trim_start_matches('.').starts_with(|it: char| !it.is_ascii_digit()) => {
                Form::Member(word.into())
            }
            _ if word.starts_with(|letter: char| letter.is_ascii_digit() || letter == '.') => self.number(word)?,
            _ => Form::Name(word.into()),
        };
        self.at += word.len();
        match form {
            Form::Name(function) | Form::Member(function) if !is_a_flag && self.takes("(") => {
                Ok(Form::Call(function, self.arguments()?))
            }
            form => Ok(form),
        }
    }

    fn number(&mut self, word: &str) -> Result<Form, Mistake> {
        let digits = word.replacen('.', "", 1);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.mistake(format!("\"{word}\" is not a number")));
        }
        let fraction = || word.parse().ok().filter(|number: &f64| *number < i64::MAX as f64).map(Form::Fraction);
        let form = word.parse().ok().map(Form::Int).or_else(fraction);
        form.ok_or_else(|| self.mistake(format!("the number {word} is too large")))
    }

    /// A backslash makes the next character part of the text.
    fn text(&mut self, quote: char) -> Result<Form, Mistake> {
        let (mut text, mut letters) = (String::new(), self.text[self.at..].char_indices().skip(1));
        while let Some((at, letter)) = letters.next() {
            match letter {
                _ if letter == quote => {
                    self.at += at + 1;
                    return Ok(Form::Text(text));
                }
                '\\' => text.extend(letters.next().map(|(_, escaped)| escaped)),
                _ => text.push(letter),
            }
        }
        Err(self.mistake(format!("this text has no closing {quote}")))
    }

    fn arguments(&mut self) -> Result<Vec<Tree>, Mistake> {
        let mut arguments = Vec::new();
        while !self.takes(")") {
            if !arguments.is_empty() && !self.takes(",") {
                return Err(self.expected("\",\" or \")\""));
            }
            arguments.push(self.level(0)?);
        }
        Ok(arguments)
    }
}

/// Where the byte at `offset` of a JSON5 string's value is written in `literal`, which has its quotes and escapes.
pub(crate) fn offset_in_literal(literal: &str, offset: usize) -> usize {
    let (mut at, mut read) = (1, 0);
    while let Some(rest) = literal.get(at..).filter(|rest| read < offset && rest.len() > 1) {
        let mut letters = rest.chars();
        let first = letters.next().unwrap_or_default();
        let code = |digits: usize| rest.get(2..2 + digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
        // Each half of a surrogate pair stands for two of the four bytes.
        let coded = |digits: usize| (2 + digits, code(digits).and_then(char::from_u32).map_or(2, char::len_utf8));
        let (written, meant) = match (first, letters.next().unwrap_or_default()) {
            ('\\', 'u') => coded(4),
            ('\\', 'x') => coded(2),
            ('\\', '\r') if rest[2..].starts_with('\n') => (3, 0),
            ('\\', line_end @ ('\n' | '\r' | '\u{2028}' | '\u{2029}')) => (1 + line_end.len_utf8(), 0),
            ('\\', escaped) => (1 + escaped.len_utf8(), escaped.len_utf8()),
            (letter, _) => (letter.len_utf8(), letter.len_utf8()),
        };
        (at, read) = (at + written, read + meant);
    }
    at.min(literal.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_run_of_pieces_is_parsed_or_refused_at_a_place_inside_it() {
        let pieces = [
            "(", ")", "a", "$b.c", "1", "2.5", "'é'", "\"", "\\", " ", "+", "-", "!", "not ", " or ", "<=", "min(", ",",
        ];
        let mut parsed = 0;
        for seed in 0..5000 {
            let mut dice = fastrand::Rng::with_seed(seed);
            let text: String = (0..dice.usize(1..8)).map(|_| pieces[dice.usize(..pieces.len())]).collect();
            let outcome = parse(&text);
            parsed += usize::from(outcome.is_ok());
            let at = outcome.map_or_else(|mistake| mistake.at, |parsed| parsed.tree.at);
            assert!(text.get(at).is_some(), "{text}");
        }
        assert!(parsed > 200);
    }

    #[test]
    fn a_place_is_found_behind_escapes() {
        let literal = r"'it\'s \u00e9 \ud83d\ude00 x'";
        assert_eq!(&literal[offset_in_literal(literal, "it's é 😀 ".len())..], "x'");
    }
}
