//! The shape of a node's body: what is indented under an option, and what stands between `if` and `endif`.

use std::collections::VecDeque;

use super::nodes::MOST_MISTAKES;
use super::{Enum, Guard, Item, Parser, Statement, find_unquoted, split_name};

const DEEPEST: usize = 64;
const TAB: usize = 8;
const CLOSERS: [&str; 4] = ["elseif", "else", "endif", "endonce"];

/// One statement as it is written. Several commands may share a line.
#[derive(Clone, Copy)]
struct Entry<'a> {
    indent: usize,
    /// The least indent of the blank lines before it.
    gap: Option<usize>,
    written: &'a str,
    /// What stands between `<<` and `>>`, if it is a command.
    command: Option<&'a str>,
}

impl<'a> Entry<'a> {
    fn keyword(&self) -> &'a str {
        self.command.map_or("", |command| split_name(command).0)
    }
}

struct Body<'a> {
    entries: VecDeque<Entry<'a>>,
    depth: usize,
}

impl<'a> Body<'a> {
    /// Takes the next entry if it lies under an option of this indent, and passes `test`.
    fn take(&mut self, under: Option<usize>, test: impl Fn(&Entry) -> bool) -> Option<Entry<'a>> {
        self.entries.pop_front_if(|entry| under.is_none_or(|indent| entry.indent > indent) && test(entry))
    }
}

impl<'a> Parser<'a> {
    pub(super) fn body(&mut self, lines: &[&'a str]) -> Vec<Statement> {
        let (mut body, mut statements) = (Body { entries: self.entries(lines), depth: 0 }, Vec::new());
        loop {
            statements.extend(self.block(&mut body, None));
            let Some(stray) = body.entries.pop_front() else { return statements };
            if self.script.lost.len() >= MOST_MISTAKES {
                return statements;
            }
            self.mistake(stray.written, format!("this <<{}>> closes nothing", stray.keyword()));
            self.script.lost.push(self.span(stray.written));
        }
    }

    fn entries(&mut self, lines: &[&'a str]) -> VecDeque<Entry<'a>> {
        let (mut entries, mut gap) = (VecDeque::new(), None::<usize>);
        for line in lines {
            let mut rest = line.trim();
            let margin = line.chars().take_while(|letter| letter.is_whitespace());
            let indent = margin.map(|letter| if letter == '\t' { TAB } else { 1 }).sum();
            if rest.is_empty() {
                gap = Some(gap.map_or(indent, |least| least.min(indent)));
            }
            while !rest.is_empty() && !rest.starts_with("//") && self.script.lost.len() < MOST_MISTAKES {
                let Some(inside) = rest.strip_prefix("<<") else {
                    entries.push_back(Entry { indent, gap: gap.take(), written: rest, command: None });
                    break;
                };
                let Some(end) = find_unquoted(inside, ">>") else {
                    self.mistake(rest, "this command has no >> on its line");
                    self.script.lost.push(self.span(rest));
                    break;
                };
                let (written, after) = rest.split_at(end + 4);
                entries.push_back(Entry { indent, gap: gap.take(), written, command: Some(inside[..end].trim()) });
                rest = if after.trim_start().starts_with('#') { "" } else { after.trim_start() };
            }
        }
        entries
    }

    /// The statements up to one that closes a block, or that is not indented under an option at `under`.
    fn block(&mut self, body: &mut Body<'a>, under: Option<usize>) -> Vec<Statement> {
        let mut statements = Vec::new();
        body.depth += 1;
        while let Some(entry) = body.take(under, |entry| !CLOSERS.contains(&entry.keyword())) {
            if body.depth > DEEPEST {
                self.mistake(entry.written, format!("options and blocks nest at most {DEEPEST} deep"));
                self.script.lost.resize(MOST_MISTAKES, self.span(entry.written));
            }
            if self.script.lost.len() >= MOST_MISTAKES {
                body.entries.clear();
                break;
            }
            let mistakes = self.report.count();
            let statement = match (entry.command, entry.keyword()) {
                (Some(_), "if" | "once") => Some(self.branches(entry, body, under)),
                (Some(command), "enum") => self.enumeration(command, body).and(None),
                (Some(command), _) => self.command(entry.written, command),
                (None, _) if entry.written.starts_with("->") => {
                    Some(Statement::Options(self.items(entry, body, under)))
                }
                (None, _) if entry.written.starts_with("=>") => {
                    Some(Statement::LineGroup(self.items(entry, body, under)))
                }
                (None, _) => self.line(entry.written).map(Statement::Line),
            };
            if statement.is_none() && self.report.count() > mistakes {
                self.script.lost.push(self.span(entry.written));
            }
            statements.extend(statement);
        }
        body.depth -= 1;
        statements
    }

    /// A group of options or lines. A blank line ends it, unless that is itself indented under the last of them.
    fn items(&mut self, first: Entry<'a>, body: &mut Body<'a>, under: Option<usize>) -> Vec<Item> {
        let (arrow, mut items, mut next) = (&first.written[..2], Vec::new(), Some(first));
        while let Some(entry) = next {
            let line = self.line(entry.written[2..].trim_start());
            if line.is_none() {
                self.script.lost.push(self.span(entry.written));
            }
            let inside = self.block(body, Some(entry.indent));
            items.extend(line.map(|line| Item { line, body: inside }));
            next = body.take(under, |it| it.written.starts_with(arrow) && it.gap.is_none_or(|gap| gap > entry.indent));
        }
        items
    }

    /// An `if` or a `once`, with its other branches.
    fn branches(&mut self, first: Entry<'a>, body: &mut Body<'a>, under: Option<usize>) -> Statement {
        let (mut branches, mut entry, mut has_else) = (Vec::new(), first, false);
        let end = if first.keyword() == "if" { "endif" } else { "endonce" };
        loop {
            let command = entry.command.unwrap_or_default();
            let guard = match split_name(command) {
                (keyword, _) if has_else => self.refuse(command, format!("<<{keyword}>> cannot follow <<else>>")),
                ("else", "") => Some(Guard { span: self.span(command), ..Guard::default() }),
                ("else", _) => {
                    self.refuse(command, "<<else>> takes nothing more; for another test, write <<elseif ...>>")
                }
                _ => self.guard(command),
            };
            if guard.is_none() {
                self.script.lost.push(self.span(command));
            }
            has_else |= command == "else";
            branches.push((guard.unwrap_or_default(), self.block(body, under)));
            match body.take(under, |next| next.keyword() == end || ["else", "elseif"].contains(&next.keyword())) {
                Some(next) if next.keyword() != end => entry = next,
                None if self.script.lost.len() < MOST_MISTAKES => {
                    let finding = self.mistake(first.written, format!("this <<{}>> has no <<{end}>>", first.keyword()));
                    if under.is_some() {
                        finding.hint("under an option, all of it has to be indented");
                    }
                    self.script.lost.push(self.span(first.written));
                    return Statement::Branches(branches);
                }
                _ => return Statement::Branches(branches),
            }
        }
    }

    fn enumeration(&mut self, command: &'a str, body: &mut Body<'a>) -> Option<()> {
        let mut cases = Vec::new();
        while let Some(entry) = body.take(None, |entry| entry.keyword() == "case") {
            cases.push(self.case(entry.command.unwrap_or_default()));
        }
        if body.take(None, |entry| entry.keyword() == "endenum").is_none() {
            return self.refuse(command, "an enum has only <<case>> lines, and ends in <<endenum>>");
        }
        let name = match split_name(split_name(command).1) {
            (name, "") if !name.is_empty() && !name.contains('.') => self.word(name),
            _ => return self.refuse(command, "an enum needs a name of one word"),
        };
        if cases.is_empty() {
            return self.refuse(command, format!("the enum \"{name}\" has no cases"));
        }
        self.script.enums.push(Enum { name, cases: cases.into_iter().flatten().collect() });
        Some(())
    }
}
