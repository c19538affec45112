//! Yarn Spinner 3 files. A line with a mistake is reported and left out, and the rest is still read.

mod blocks;
mod commands;
mod nodes;
mod text;

use std::ops::Range;

use super::expression::{self, Tree};
use super::values::Word;
use crate::diagnostics::{Code, Finding, Report, Span};

/// One file. Declarations and enums hold for the whole game, wherever they stand.
#[derive(Default)]
pub(crate) struct Script {
    pub nodes: Vec<Node>,
    pub declarations: Vec<Declaration>,
    pub enums: Vec<Enum>,
    /// Those that are not Yarn's own.
    pub commands: Vec<Command>,
    /// Where each line that has no id could be given one.
    pub untagged: Vec<usize>,
    /// The lines that could not be read.
    pub lost: Vec<Span>,
}

#[derive(Default)]
pub(crate) struct Node {
    pub title: Word,
    pub subtitle: Option<Word>,
    /// Its `when` headers. With any, it is one of a group.
    pub whens: Vec<Guard>,
    /// It has the header `tracking: never`.
    pub is_untracked: bool,
    pub body: Vec<Statement>,
}

pub(crate) struct Declaration {
    pub name: Word,
    pub value: Expression,
    pub of_type: Option<Word>,
}

pub(crate) struct Enum {
    pub name: Word,
    pub cases: Vec<(Word, Option<Expression>)>,
}

pub(crate) enum Statement {
    Line(Line),
    Options(Vec<Item>),
    LineGroup(Vec<Item>),
    /// The first branch whose guard holds runs. An `else` has an empty guard.
    Branches(Vec<(Guard, Vec<Statement>)>),
    Set(Word, Expression),
    /// A function whose value is not used.
    Call(Expression),
    Jump(Destination),
    Detour(Destination),
    Return,
    Stop,
    /// In seconds.
    Wait(Expression),
    /// By its place in [`Script::commands`].
    Command(usize),
}

pub(crate) enum Destination {
    Named(Word),
    Computed(Expression),
}

/// An option, or a line of a line group, with what is indented under it.
pub(crate) struct Item {
    pub line: Line,
    pub body: Vec<Statement>,
}

/// `if`, `once` or `once if`.
#[derive(Default)]
pub(crate) struct Guard {
    pub span: Span,
    pub once: bool,
    pub test: Option<Expression>,
}

pub(crate) struct Line {
    /// Of its words alone.
    pub span: Span,
    pub parts: Vec<Part>,
    pub guard: Guard,
    /// Without their `#`.
    pub tags: Vec<Word>,
}

pub(crate) enum Part {
    /// In a line, they are spelt as in any of the game's texts.
    Words(String),
    /// A line's first colon, and its place in the file. What comes before it may be a speaker.
    Colon(usize),
    /// An expression in braces, and whether it stands inside a markup tag.
    Value(Expression, bool),
}

pub(crate) struct Command {
    pub span: Span,
    /// Its name, then its arguments.
    pub words: Vec<Argument>,
}

pub(crate) struct Argument {
    pub span: Span,
    pub parts: Vec<Part>,
    /// Some part of it is in quotes.
    pub is_quoted: bool,
    pub begins_with_quote: bool,
}

pub(crate) struct Expression {
    pub span: Span,
    /// The text at `span`, which the places in `tree` count from.
    pub source: String,
    pub tree: Tree,
}

impl Line {
    /// What follows `#kind:` in its first such tag.
    pub fn tag(&self, kind: &str) -> Option<Word> {
        self.tags.iter().find_map(|tag| {
            let value = tag.strip_prefix(kind)?.strip_prefix(':')?;
            Some(Word::new(value, tag.span.at(tag.span.bytes().start + kind.len() + 1..tag.span.bytes().end)))
        })
    }
}

impl Argument {
    /// Its text, if it has no expression.
    pub fn plain(&self) -> Option<&str> {
        match &self.parts[..] {
            [] => Some(""),
            [Part::Words(words)] => Some(words),
            _ => None,
        }
    }
}

impl Expression {
    /// Where a part of it is written.
    pub fn span_of(&self, at: &Range<usize>) -> Span {
        let start = self.span.bytes().start;
        self.span.at(start + at.start..start + at.end)
    }
}

/// Visits each statement, those inside others too.
pub(crate) fn each_statement<'s>(body: &'s [Statement], visit: &mut impl FnMut(&'s Statement)) {
    for statement in body {
        visit(statement);
        for inner in statement.bodies() {
            each_statement(inner, visit);
        }
    }
}

impl Statement {
    /// The lines that it has itself.
    pub fn lines(&self) -> Vec<&Line> {
        match self {
            Self::Line(line) => vec![line],
            Self::Options(items) | Self::LineGroup(items) => items.iter().map(|item| &item.line).collect(),
            _ => Vec::new(),
        }
    }

    pub fn bodies(&self) -> Vec<&[Statement]> {
        match self {
            Self::Options(items) | Self::LineGroup(items) => items.iter().map(|item| &item.body[..]).collect(),
            Self::Branches(branches) => branches.iter().map(|branch| &branch.1[..]).collect(),
            _ => Vec::new(),
        }
    }

    pub fn guards(&self) -> Vec<&Guard> {
        match self {
            Self::Branches(branches) => branches.iter().map(|branch| &branch.0).collect(),
            _ => self.lines().into_iter().map(|line| &line.guard).collect(),
        }
    }
}

/// `file` is any span of the file that `text` is.
pub(crate) fn parse(text: &str, file: Span, report: &mut Report) -> Script {
    let mut parser = Parser { text, file, report, script: Script::default() };
    parser.nodes();
    parser.script
}

/// Every part of the text that it handles is a slice of `text`, and so knows its own place.
struct Parser<'a> {
    text: &'a str,
    file: Span,
    report: &'a mut Report,
    script: Script,
}

impl Parser<'_> {
    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn span(&self, part: &str) -> Span {
        self.file.at(self.offset(part)..self.offset(part) + part.len())
    }

    fn word(&self, part: &str) -> Word {
        Word::new(part, self.span(part))
    }

    fn mistake(&mut self, part: &str, message: impl Into<String>) -> &mut Finding {
        self.report.error(Code::Syntax, self.span(part), message)
    }

    /// Reports a mistake, for a part that is then left out.
    fn refuse<T>(&mut self, part: &str, message: impl Into<String>) -> Option<T> {
        self.mistake(part, message);
        None
    }

    fn expression(&mut self, source: &str) -> Option<Expression> {
        let source = source.trim();
        let parsed = match expression::parse_yarn(source) {
            Ok(parsed) => parsed,
            Err(mistake) => return self.refuse(&source[mistake.at], mistake.message),
        };
        for at in parsed.surprises {
            expression::warn_of_order(self.report, self.span(&source[at]));
        }
        Some(Expression { span: self.span(source), source: source.into(), tree: parsed.tree })
    }
}

/// Where `wanted` first comes in `text` outside double quotes. With a quote left open, quotes do not count.
fn find_unquoted(text: &str, wanted: &str) -> Option<usize> {
    let (mut letters, mut is_quoted) = (text.char_indices(), false);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' if is_quoted => _ = letters.next(),
            '"' => is_quoted = !is_quoted,
            _ if !is_quoted && text[at..].starts_with(wanted) => return Some(at),
            _ => {}
        }
    }
    text.find(wanted).filter(|_| is_quoted)
}

/// The name that `text` begins with, and the rest from its next sign.
fn split_name(text: &str) -> (&str, &str) {
    let (name, rest) = text.split_at(text.find(|letter| !expression::is_in_name(letter)).unwrap_or(text.len()));
    (name, rest.trim_start())
}

fn without_comment(text: &str) -> &str {
    text[..find_unquoted(text, "//").unwrap_or(text.len())].trim()
}
